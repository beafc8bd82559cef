"""GTS (Xie and Sun, 2019), the baseline of both papers: goals are split top-down, and subtrees merged bottom-up."""

from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor, nn

from solver.models.papers.decoding import Attendable, Partial, StackTops, Table, TreeNetwork, rows_of
from solver.models.papers.design import Design
from solver.models.papers.layers import Additive, Gate, joined
from solver.models.papers.recurrent import GRU, Bidirectional
from solver.models.papers.vocabulary import Input, WordList


class GRUEncoder(Bidirectional):
    """S2G's too, whose equations these are."""

    def __init__(self, words: int, width: int) -> None:
        super().__init__(GRU, words, width // 4, width)

    def read(self, inputs: Sequence[Input]) -> tuple[Tensor, Tensor]:
        """The words' states, and each text's summary."""
        onward, backward = self([text.words for text in inputs])  # eq. 1 and 2
        ends = list(accumulate(len(text.words) for text in inputs))
        summary = rows_of(backward, [0, *ends[:-1]]) + rows_of(onward, [end - 1 for end in ends])  # eq. 3
        return onward + backward, summary


class Subtrees(nn.Module):
    """A later child's goal takes in its finished sibling, t. The notes are a stack of finished subtrees' vectors."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.later, self.merge = Gate(2 * width, width), Gate(width // 4 + 2 * width, width)

    def goals(self, first: Tensor, states: Tensor, table: Table, partials: list[Partial]) -> Tensor:
        """`first`, except that a later child has gate([t; s])."""
        rows = [row for row, partial in enumerate(partials) if partial.stack[0].place]
        if not rows:
            return first
        later = self.later(table[[partials[row].notes[-1] for row in rows]], rows_of(states, rows))
        return first.index_copy(0, torch.tensor(rows, device=first.device), later)

    def note(self, network: TreeNetwork, memory: Attendable, table: Table, partials: list[Partial]) -> list[Partial]:
        """A leaf is a finished subtree. If it is a last child it finishes its parent, and so on upward."""
        ended = {row: len(p.outputs) - 1 for row, p in enumerate(partials) if not network.arity(p.outputs[-1])}
        notes = [list(partial.notes) for partial in partials]
        vectors = rows_of(network.last_leaves(memory, partials), list(ended))
        while ended:
            closing = {}
            for (row, node), vector in zip(ended.items(), table.add(vectors), strict=True):
                notes[row].append(vector)
                _, parent, place = partials[row].filled[node]
                if place == network.arity(partials[row].outputs[parent]) - 1:
                    closing[row] = parent
            if ended := closing:
                functions = [partials[row].outputs[parent] for row, parent in closing.items()]
                children = [
                    [notes[row].pop() for _ in range(network.arity(function))][::-1]
                    for row, function in zip(closing, functions, strict=True)
                ]
                vectors = self._fold(network.embed(functions).to(vectors.dtype), children, table)
        return [partial._replace(notes=tuple(own)) for partial, own in zip(partials, notes, strict=True)]

    def _fold(self, embedding: Tensor, children: list[list[int]], table: Table) -> Tensor:
        """gate([e(op); t_left; t_right]), from the left over any number of children. An only child is both."""
        merged = table[[own[0] for own in children]]
        for place in range(1, max(2, *map(len, children))):
            folded = self.merge(embedding, merged, table[[own[min(place, len(own) - 1)] for own in children]])
            going = torch.tensor([place < max(len(own), 2) for own in children], device=merged.device)
            merged = torch.where(going[:, None], folded, merged)
        return merged


class GTS(TreeNetwork):
    def __init__(self, design: Design, vocabulary: WordList) -> None:
        width = design.width
        super().__init__(design, vocabulary, features=2 * width)
        self.encoder = GRUEncoder(len(vocabulary.words), width)
        self.goal, self.subtrees = Gate(width, width), Subtrees(width)
        self.attention = Additive(width, width)
        self.split = Gate(2 * width + width // 4, 2 * width)  # the left child's gate and the right's, side by side

    def start(self, inputs: Sequence[Input]) -> tuple[Attendable, Table]:
        states, summary = self.encoder.read(inputs)
        return self.remember(inputs, states, [self.attention]), Table(summary)

    def predict(self, memory: Attendable, table: Table, partials: list[Partial]) -> StackTops:
        states = table[[partial.stack[0].state for partial in partials]]
        goal = self.subtrees.goals(self.goal(states), states, table, partials)  # q
        context, weights = self.attention.attend(goal, memory.keys[0], memory.words, memory.padding)
        features = joined(goal, context)
        return StackTops(self.one_softmax(memory, features), features, weights, partials)

    def child_states(self, source: Tensor, embedding: Tensor, count: int) -> Sequence[Tensor]:
        both: Tensor = self.split(source, embedding)  # gate([q; c; e(op)])
        return both.chunk(2, -1)

    def note(self, memory: Attendable, table: Table, partials: list[Partial]) -> list[Partial]:
        return self.subtrees.note(self, memory, table, partials)
