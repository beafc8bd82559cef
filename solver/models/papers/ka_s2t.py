"""KA-S2T's decoder (Wu et al., 2020, §2.5): a binary tree whose nodes see the whole of the tree so far.

Eq. 1 to 4 are in `ka_encoder.py`, and the loss (eq. 9 and 10) is in `solver/training/papers/run.py`.
"""

from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid
from torch_geometric.nn import SimpleConv
from torch_geometric.utils import scatter

from solver.models.papers.decoding import Attendable, Partial, StackTops, Table, TreeNetwork, rows_of
from solver.models.papers.design import PRINTED, Design
from solver.models.papers.ka_encoder import KnowledgeAwareEncoder, squashing
from solver.models.papers.layers import Additive, Gate, StepLinear, joined
from solver.models.papers.vocabulary import Input, WordList

HOPS = 2


class KAS2T(TreeNetwork):
    def __init__(self, design: Design, vocabulary: WordList) -> None:
        width, self.aggregates = design.width, not design.has("no-aggregation")
        own = (1 + self.aggregates) * width  # [s; r]
        query = width if design.has("tanh-children") else own
        super().__init__(design, vocabulary, features=query + width)
        self.encoder = KnowledgeAwareEncoder(design, len(vocabulary.words))
        self.attention, self.squash = Additive(query, width), squashing(design)
        self.split = StepLinear(query + width + width // 4, 2 * width)  # W_left and W_right, side by side
        if design.has("tanh-children"):
            self.goal = Gate(own, width)
        if not design.has("one-softmax"):
            self.constant_scores = StepLinear(query + width, len(vocabulary.constants))
            self.copy_gate = StepLinear(query + 2 * width, 1)
        if self.aggregates:
            self.neighbours, self.hop = SimpleConv("mean"), StepLinear(width, width)
        if self.aggregates and not design.has(PRINTED):
            # At the usual scale, two means and two products would leave a sibling a twentieth of its size.
            nn.init.xavier_uniform_(self.hop.weight, nn.init.calculate_gain("tanh"))
        self.sees_outputs = self.aggregates and (design.has("token-aggregation") or not design.has(PRINTED))
        if self.sees_outputs:
            self.function_vectors = nn.Parameter(torch.randn(len(vocabulary.functions), width))
        if not (design.has(PRINTED) or design.has("no-child-loss")):
            self.child_head = StepLinear(width, len(vocabulary.functions) + width)

    def start(self, inputs: Sequence[Input]) -> tuple[Attendable, Table]:
        memory = self.remember(inputs, self.encoder(inputs), [self.attention])
        root = memory.words.masked_fill(memory.padding[..., None], -torch.inf).max(1).values  # s₁
        return memory, Table(root.to(memory.leaves.dtype))

    def predict(self, memory: Attendable, table: Table, partials: list[Partial]) -> StackTops:
        state = table[[partial.stack[0].state for partial in partials]]
        query = self._query(state, self._tree_context(table, partials) if self.aggregates else None)
        context, weights = self.attention.attend(query, memory.keys[0], memory.words, memory.padding)  # eq. 7
        features, alone = joined(query, context), None
        if partials[0].outputs and self.training and not self.design.has("no-child-loss"):
            alone = self._scores_alone(memory, state)
        return StackTops(self._scores(memory, features), features, weights, partials, alone)

    def child_states(self, source: Tensor, embedding: Tensor, count: int) -> Sequence[Tensor]:
        both: Tensor = self.split(self.dropout(joined(source, embedding)))
        return (both.tanh() if self.design.has("tanh-children") else self.squash(both)).chunk(2, -1)  # eq. 5

    def note(self, memory: Attendable, table: Table, partials: list[Partial]) -> list[Partial]:
        """Each output's own vector. The released code aggregates those, and keeps the result for the next step."""
        if not self.sees_outputs:
            return partials
        newest = table.add(self.last_outputs(partials, self.function_vectors, self.last_leaves(memory, partials)))
        if not self.design.has("token-aggregation"):
            return [
                partial._replace(notes=(*partial.notes, new)) for partial, new in zip(partials, newest, strict=True)
            ]
        nodes = table[[row for partial, new in zip(partials, newest, strict=True) for row in (*partial.notes, new)]]
        rows = iter(table.add(self._aggregate(nodes, [[slot.parent for slot in p.filled] for p in partials])))
        return [partial._replace(notes=tuple(next(rows) for _ in partial.filled)) for partial in partials]

    def _query(self, state: Tensor, tree: Tensor | None) -> Tensor:
        query = state if tree is None else joined(state, tree)
        return self.goal(query) if self.design.has("tanh-children") else query

    def _tree_context(self, table: Table, partials: list[Partial]) -> Tensor:
        """rₜ: the current node's row, once the states of all the nodes so far are aggregated."""
        if self.design.has("token-aggregation"):
            if not partials[0].outputs:
                return table.rows.new_zeros(len(partials), self.design.width)
            return table[[partial.notes[partial.stack[0].parent] for partial in partials]]
        trees = [(*partial.filled, partial.stack[0]) for partial in partials]
        states = table[[slot.state for tree in trees for slot in tree]]
        if self.sees_outputs and partials[0].outputs:
            states = states + _written_below(table, partials)
        aggregated = self._aggregate(states, [[slot.parent for slot in tree] for tree in trees])
        return rows_of(aggregated, [end - 1 for end in accumulate(map(len, trees))])

    def _aggregate(self, nodes: Tensor, parents: list[list[int]]) -> Tensor:
        """Eq. 8. D⁻¹A takes the mean of a node, its parent and its children."""
        pairs = [(node, node) for node in range(len(nodes))]
        for start, tree in zip(accumulate(map(len, parents), initial=0), parents, strict=False):
            for child, parent in enumerate(tree[1:], 1):
                pairs += [(start + child, start + parent), (start + parent, start + child)]
        edges = torch.tensor(pairs, device=nodes.device).T
        for _ in range(HOPS):
            nodes = self.hop(self.neighbours(nodes, edges))
            nodes = nodes.relu() if self.design.has("token-aggregation") else self.squash(nodes)
        return nodes

    def _scores_alone(self, memory: Attendable, state: Tensor) -> Tensor:
        """Eq. 10: a child's state must tell its output without c or r."""
        if self.design.has(PRINTED):
            nothing = torch.zeros_like(state)
            return self._scores(memory, joined(self._query(state, nothing if self.aggregates else None), nothing))
        functions, query = self.child_head(self.dropout(state)).float().tensor_split([len(self.arities)], -1)
        leaves = (memory.leaves * query[:, None]).sum(-1) * self.design.width**-0.5
        return joined(functions, leaves.masked_fill(memory.absent, -1e9)).log_softmax(-1)

    def _scores(self, memory: Attendable, features: Tensor) -> Tensor:
        """Eq. 6: (1 − β) P_gen over operators and constants, beside β P_copy over the text's numbers."""
        if self.design.has("one-softmax"):
            return self.one_softmax(memory, features)
        features, first = self.dropout(features), len(self.constants)
        generate = joined(self.function_scores(features), self.constant_scores(features)).float().log_softmax(-1)
        absent = memory.absent[:, first:]
        copy = self.leaf_scores(features, memory.leaf_keys[:, first:], absent).log_softmax(-1)
        count = (~absent).sum(1, keepdim=True)
        mean = memory.leaves[:, first:].masked_fill(absent[..., None], 0).sum(1) / count.clamp(min=1)
        gate = self.copy_gate(joined(features, mean)).float().masked_fill(count == 0, -1e9)  # β = σ(gate)
        return joined(logsigmoid(-gate) + generate, logsigmoid(gate) + copy)


def _written_below(table: Table, partials: list[Partial]) -> Tensor:
    """For each node, the mean vector of the outputs at and below it; zero for the one that is open.

    A state is made before its node's output is chosen, so states alone can't tell a right child what its sibling took.
    """
    outputs, owners, start = [], [], 0
    for partial in partials:
        for node, output in enumerate(partial.notes):
            while node >= 0:
                outputs.append(output)
                owners.append(start + node)
                node = partial.filled[node].parent
        start += len(partial.filled) + 1
    means: Tensor = scatter(
        table[outputs], torch.tensor(owners, device=table.rows.device), dim_size=start, reduce="mean"
    )
    return means
