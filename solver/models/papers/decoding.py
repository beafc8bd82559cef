"""Top-down tree decoding, a node at a time for a whole batch. Training and the beam search take the same steps.

A partial tree holds no tensors, only row numbers in one growing table. So each has its own stack, and forks for free.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from kg.formulas import arity
from solver.models.papers.design import Design
from solver.models.papers.layers import Additive, Dropout, StepLinear
from solver.models.papers.vocabulary import Input, Target, WordList


class OpenNode(NamedTuple):
    """A node that waits to be predicted."""

    state: int  # its row in the table
    parent: int = -1  # the step that made it; the root has none
    place: int = 0  # among its siblings


class Partial(NamedTuple):
    stack: tuple[OpenNode, ...]  # the top is first
    filled: tuple[OpenNode, ...] = ()  # in prefix order
    outputs: tuple[int, ...] = ()
    notes: tuple[int, ...] = ()  # rows that a network keeps about the tree so far


class Table:
    def __init__(self, rows: Tensor) -> None:
        self.rows = rows
        self.knowledge = range(0)  # where S2G keeps its graph's vectors

    def add(self, rows: Tensor) -> range:
        self.rows = torch.cat([self.rows, rows.to(self.rows.dtype)])
        return range(len(self.rows) - len(rows), len(self.rows))

    def __getitem__(self, numbers: Sequence[int]) -> Tensor:
        return rows_of(self.rows, numbers)


@dataclass(frozen=True)
class Attendable:
    """What the decoder can look at, with one row for each partial tree."""

    words: Tensor  # (rows, words, width)
    padding: Tensor
    keys: tuple[Tensor, ...]  # the words as each attention sees them
    leaves: Tensor  # (rows, constants + numbers, width)
    absent: Tensor
    leaf_keys: Tensor

    def __getitem__(self, rows: slice | list[int]) -> "Attendable":
        fields = {name: value[rows] for name, value in vars(self).items() if name != "keys"}
        return replace(self, keys=tuple(keys[rows] for keys in self.keys), **fields)


class StackTops(NamedTuple):
    """The node on top of each stack."""

    scores: Tensor  # (rows, outputs), log-probabilities
    source: Tensor  # what its children are made from
    attention: Tensor  # (rows, words)
    partials: list[Partial]
    scores_alone: Tensor | None = None  # for KA-S2T's child loss


class Followed(NamedTuple):
    log_probability: Tensor  # (problems,)
    child_log_probability: Tensor
    attention: list[list[Tensor]]  # [problem][node], over the padded words


class TreeNetwork(nn.Module):
    """A network says how to `start`, how to `predict` a node, and how to make its `children`."""

    def __init__(self, design: Design, vocabulary: WordList, features: int) -> None:
        """`features` is the width of what a node is predicted from."""
        super().__init__()
        self.design, self.vocabulary = design, vocabulary
        self.arities = [arity(symbol) for symbol in vocabulary.functions]
        self.dropout = Dropout()
        self.function_embedding = nn.Embedding(len(vocabulary.functions), design.width // 4)
        self.constants = nn.Parameter(torch.randn(len(vocabulary.constants), design.width))
        self.function_scores = StepLinear(features, len(vocabulary.functions))
        self.leaf_scores = Additive(features, design.width)

    def start(self, inputs: Sequence[Input]) -> tuple[Attendable, Table]:
        """Encode the texts. The table begins with each one's root state."""
        raise NotImplementedError

    def predict(self, memory: Attendable, table: Table, partials: list[Partial]) -> StackTops:
        raise NotImplementedError

    def child_states(self, source: Tensor, embedding: Tensor, count: int) -> Sequence[Tensor]:
        """The states of each row's first `count` children."""
        raise NotImplementedError

    def note(self, memory: Attendable, table: Table, partials: list[Partial]) -> list[Partial]:
        """Update the notes, now that each tree has one more output."""
        return partials

    def remember(self, inputs: Sequence[Input], states: Tensor, attentions: Sequence[Additive]) -> Attendable:
        """`states` has a row for each word, with the texts end to end. A number's vector is its word's row."""
        lengths = [len(text.words) for text in inputs]
        words = padded(states.float(), lengths)
        places = pad_sequence([torch.tensor(text.places, dtype=torch.long) for text in inputs], batch_first=True)
        numbers = words[torch.arange(len(inputs))[:, None], places].to(states.dtype)
        leaves = torch.cat([self.constants.to(states.dtype).expand(len(inputs), -1, -1), numbers], 1)
        return Attendable(
            words=words,
            padding=beyond(lengths, words.device),
            keys=tuple(padded(attention.keys(states), lengths) for attention in attentions),
            leaves=leaves,
            absent=beyond([len(self.constants) + len(text.places) for text in inputs], words.device),
            leaf_keys=self.leaf_scores.keys(self.dropout(leaves)),
        )

    def one_softmax(self, memory: Attendable, features: Tensor) -> Tensor:
        """Over the functions, the constants and the numbers to copy."""
        features = self.dropout(features)
        leaves = self.leaf_scores(features, memory.leaf_keys, memory.absent)
        return torch.cat([self.function_scores(features).float(), leaves], -1).log_softmax(-1)

    def arity(self, output: int) -> int:
        return self.arities[output] if output < len(self.arities) else 0

    def embed(self, functions: Sequence[int]) -> Tensor:
        return rows_of(self.function_embedding.weight, functions)

    def last_leaves(self, memory: Attendable, partials: list[Partial]) -> Tensor:
        """The vector of each tree's last output. Where that was a function, the row means nothing."""
        leaves = [max(partial.outputs[-1] - len(self.arities), 0) for partial in partials]
        return memory.leaves[list(range(len(partials))), leaves]

    def last_outputs(self, partials: list[Partial], functions: Tensor, leaves: Tensor) -> Tensor:
        """For each tree's last output, that function's row of `functions`, or else the tree's row of `leaves`."""
        rows = [p.outputs[-1] if self.arity(p.outputs[-1]) else len(functions) + row for row, p in enumerate(partials)]
        return rows_of(torch.cat([functions.to(leaves.dtype), leaves]), rows)

    def grow(self, table: Table, partials: list[Partial], source: Tensor, outputs: list[int]) -> list[Partial]:
        """Fill the top of each stack, and push as many children as its output takes."""
        parents = [row for row, output in enumerate(outputs) if self.arity(output)]
        states: dict[int, Sequence[int]] = {}
        if parents:
            functions = [outputs[row] for row in parents]
            embedding = self.embed(functions).to(source.dtype)
            children = self.child_states(rows_of(source, parents), embedding, max(map(self.arity, functions)))
            added = table.add(torch.cat(list(children)))
            states = {row: added[at :: len(parents)][: self.arity(outputs[row])] for at, row in enumerate(parents)}
        grown = []
        for row, ((top, *rest), filled, earlier, notes) in enumerate(partials):
            pushed = (OpenNode(state, len(filled), place) for place, state in enumerate(states.get(row, ())))
            grown.append(Partial((*pushed, *rest), (*filled, top), (*earlier, outputs[row]), notes))
        return grown

    def follow(self, inputs: Sequence[Input], targets: Sequence[Target]) -> Followed:
        """Teacher forcing. Where several outputs would do, the target is the one that the network likes best."""
        order = sorted(range(len(targets)), key=lambda row: -len(targets[row]))  # so finished trees drop off the end
        memory, table = self.start([inputs[row] for row in order])
        partials = [Partial((OpenNode(row),)) for row in range(len(order))]
        total = alone = torch.zeros(len(order), device=table.rows.device)
        attention: list[list[Tensor]] = [[] for _ in order]
        for node in range(len(targets[order[0]])):
            step = self.predict(memory, table, partials)
            rows, scores = order[: len(partials)], step.scores.tolist()
            outputs = [max(targets[row][node], key=own.__getitem__) for row, own in zip(rows, scores, strict=True)]
            chosen, owners = (torch.tensor(values, device=total.device) for values in (outputs, rows))
            total = total.index_add(0, owners, step.scores.gather(1, chosen[:, None])[:, 0])
            if step.scores_alone is not None:
                alone = alone.index_add(0, owners, step.scores_alone.gather(1, chosen[:, None])[:, 0])
            for row, weights in zip(rows, step.attention.detach(), strict=True):
                attention[row].append(weights)
            if partials := [
                partial for partial in self.grow(table, step.partials, step.source, outputs) if partial.stack
            ]:
                memory = memory[: len(partials)] if len(partials) < len(rows) else memory
                partials = self.note(memory, table, partials)
        return Followed(total, alone, attention)


def rows_of(matrix: Tensor, numbers: Sequence[int]) -> Tensor:
    return matrix.index_select(0, torch.tensor(numbers, dtype=torch.long, device=matrix.device))


def beyond(lengths: list[int], device: torch.device) -> Tensor:
    """True where a padded row has ended."""
    return torch.arange(max(lengths), device=device) >= torch.tensor(lengths, device=device)[:, None]


def padded(rows: Tensor, lengths: list[int]) -> Tensor:
    """(Σ lengths, width) to (len(lengths), longest, width). The padding repeats the first row, and is to be masked."""
    real = ~beyond(lengths, rows.device)
    places = (real.flatten().cumsum(0) - 1) * real.flatten()
    return rows.index_select(0, places).view(*real.shape, -1)
