"""S2G (Tsai et al., 2021): a node may be a formula, and has one child for each of its arguments.

The encoder (eq. 1 to 3) is in `gts.py`, the choice of output (eq. 8) in `search.py`, and the loss (eq. 12) in
`solver/training/papers/run.py`.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch_geometric.nn import GCNConv

from solver.models.papers.decoding import Attendable, Partial, StackTops, Table, TreeNetwork
from solver.models.papers.design import Design
from solver.models.papers.gts import GRUEncoder, Subtrees
from solver.models.papers.layers import Additive, Dropout, Gate, StepLinear, joined
from solver.models.papers.recurrent import GRU
from solver.models.papers.s2g_graph import argument_nodes, s2g_graph
from solver.models.papers.vocabulary import Input, WordList


class Knowledge(nn.Module):
    """§3.2: a vector z for each argument of each function."""

    edges: Tensor

    def __init__(self, functions: Sequence[str], width: int) -> None:
        super().__init__()
        graph = s2g_graph(functions)
        nodes = {node: place for place, node in enumerate(graph)}
        self.arguments = [[nodes[node] for node in argument_nodes(function)] for function in functions]
        edges = torch.tensor([[nodes[one], nodes[other]] for one, other in graph.to_directed().edges])
        self.register_buffer("edges", edges.T.contiguous(), persistent=False)
        self.features = nn.Parameter(torch.randn(len(nodes), width // 4))  # X
        self.first, self.second = GCNConv(width // 4, width), GCNConv(width, width)
        self.root, self.dropout = nn.Linear(width, width), Dropout()

    def forward(self, summary: Tensor) -> Tensor:
        """A z for each text's root, which fills no argument, and then Z."""
        hidden = self.dropout(self.first(self.features, self.edges).relu())
        nodes = self.second(hidden, self.edges).relu()  # eq. 4
        return torch.cat([self.root(summary).relu(), nodes])


class S2G(TreeNetwork):
    def __init__(self, design: Design, vocabulary: WordList) -> None:
        width, small = design.width, design.width // 4
        has_graph, by_state = design.model == "s2g-kg", design.has("state-query")
        super().__init__(design, vocabulary, features=(2 + has_graph) * width + (0 if by_state else small))
        self.encoder = GRUEncoder(len(vocabulary.words), width)
        self.attention = Additive(width if by_state else small, width)
        self.knowledge = Knowledge(vocabulary.functions, width) if has_graph else None
        if has_graph:
            self.knowledge_attention = Additive(width, width)
        if by_state:
            self.goal = Gate(width, width)
        else:
            self.start_embedding, self.leaf_embedding = nn.Parameter(torch.randn(small)), StepLinear(width, small)
        self.subtrees = Subtrees(width) if design.has("siblings") else None
        is_plain = design.has("plain-children")
        self.cell = GRU(small if is_plain else small + width, width)
        self.projection = StepLinear(2 * width if is_plain else width, width)

    def start(self, inputs: Sequence[Input]) -> tuple[Attendable, Table]:
        states, summary = self.encoder.read(inputs)  # s₀ is the summary
        if self.knowledge is None:
            return self.remember(inputs, states, [self.attention]), Table(summary)
        table = Table(summary)
        table.knowledge = table.add(self.knowledge(summary))
        return self.remember(inputs, states, [self.attention, self.knowledge_attention]), table

    def predict(self, memory: Attendable, table: Table, partials: list[Partial]) -> StackTops:
        states = table[[partial.stack[0].state for partial in partials]]
        goal = self.goal(states) if self.design.has("state-query") else states
        if self.subtrees is not None:
            goal = self.subtrees.goals(goal, states, table, partials)
        features = [goal] if self.design.has("state-query") else [goal, self._last_output(memory, partials)]
        context, weights = self.attention.attend(features[-1], memory.keys[0], memory.words, memory.padding)  # eq. 5
        features.append(context)
        if self.knowledge is not None:
            meaning = table[[self._meaning(self.knowledge, table, partial) for partial in partials]]  # z
            guided, weights = self.knowledge_attention.attend(meaning, memory.keys[1], memory.words, memory.padding)
            features.append(guided)  # eq. 6
        return StackTops(self.one_softmax(memory, joined(*features)), joined(goal, context), weights, partials)  # eq. 7

    def child_states(self, source: Tensor, embedding: Tensor, count: int) -> Sequence[Tensor]:
        """Eq. 9: the first child comes from its parent, and each later one from its sibling."""
        is_plain = self.design.has("plain-children")
        state, context = source.chunk(2, -1)
        if is_plain:
            state = self.projection(self.dropout(source))
        projected = self.cell.input(self.dropout(embedding if is_plain else joined(embedding, context)))
        children = []
        for _ in range(count):
            state = self.cell.step(projected, state)  # eq. 10
            state = state if is_plain else self.projection(state).relu()  # eq. 11
            children.append(state)
        return children

    def note(self, memory: Attendable, table: Table, partials: list[Partial]) -> list[Partial]:
        return partials if self.subtrees is None else self.subtrees.note(self, memory, table, partials)

    def _last_output(self, memory: Attendable, partials: list[Partial]) -> Tensor:
        """e(yₜ₋₁). A leaf's is its own vector, narrowed to the width of a function's."""
        if not partials[0].outputs:
            return self.start_embedding.to(memory.leaves.dtype).expand(len(partials), -1)
        return self.last_outputs(
            partials, self.function_embedding.weight, self.leaf_embedding(self.last_leaves(memory, partials))
        )

    @staticmethod
    def _meaning(knowledge: Knowledge, table: Table, partial: Partial) -> int:
        state, parent, place = partial.stack[0]
        if parent < 0:
            return table.knowledge[state]
        return table.knowledge[knowledge.arguments[partial.outputs[parent]][place] - len(knowledge.features)]
