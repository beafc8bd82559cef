"""KA-S2T's encoder (Wu et al., 2020, §2.2 to 2.4): a BiLSTM, then graph attention over the entity graph."""

from collections.abc import Callable, Sequence
from itertools import accumulate

import torch
from torch import Tensor, nn
from torch_geometric.nn import GATConv
from torch_geometric.utils import scatter

from solver.models.papers.decoding import beyond, padded, rows_of
from solver.models.papers.design import PRINTED, Design
from solver.models.papers.layers import Dropout, StepLinear, in_blocks, joined
from solver.models.papers.recurrent import LSTM, Bidirectional
from solver.models.papers.vocabulary import Input

HEADS, SLOPE, GAIN = 8, 0.1, 1.414


def squashing(design: Design) -> Callable[[Tensor], Tensor]:
    """The paper's σ, centred: tanh x = 2σ(2x) − 1, and the layers on either side can take in the difference.

    A sigmoid's outputs all lie near a half, so dropout after one adds far more noise than there is signal.
    """
    return torch.sigmoid if design.has(PRINTED) else torch.tanh


class KnowledgeAwareEncoder(nn.Module):
    def __init__(self, design: Design, words: int) -> None:
        super().__init__()
        width, self.has_knowledge = design.width, not design.has("no-knowledge")
        self.sequence = Bidirectional(LSTM, words, width // 4, width // 2)
        # Noise here would reach the root's state through a maximum, and shift it between training and use.
        self.dropout = Dropout() if design.has(PRINTED) else nn.Identity()
        self.squash = squashing(design)
        layers = [GATConv(width, width // HEADS, HEADS, negative_slope=SLOPE) for _ in range(2 * self.has_knowledge)]
        for layer in layers:
            for weight in (layer.lin.weight, layer.att_src[0], layer.att_dst[0]):
                nn.init.xavier_uniform_(weight, GAIN)
        self.graph_layers = nn.ModuleList(layers)
        self.transformer = Transformer(width) if design.has("transformer") else None
        # Eq. 4 is twice as wide as the decoder. The transformer fills half of its own input with positions.
        self.projection = StepLinear(
            (1 + self.has_knowledge) * width, width if self.transformer is None else width // 2
        )

    def forward(self, inputs: Sequence[Input]) -> Tensor:
        """h^ka: a row for each word, with the texts end to end."""
        nodes = joined(*self.sequence([text.words for text in inputs]))  # eq. 1
        words = len(nodes)
        if self.has_knowledge:
            (members, categories), edges = _edges(inputs, nodes.device)
            nodes = torch.cat(
                [nodes, scatter(nodes.index_select(0, members), categories - words, reduce="mean")]
            )  # §2.4
            known = in_blocks(nodes)
            for layer in self.graph_layers:
                known = self.squash(layer(self.dropout(known), edges)).to(nodes.dtype)  # eq. 2; it adds the self-loops
            nodes = joined(nodes, known[: len(nodes)])  # eq. 4
        if self.transformer is None:
            return self.projection(nodes[:words])  # type: ignore[no-any-return]  # eq. 3
        return self.transformer(self.projection(nodes), inputs)[:words]  # type: ignore[no-any-return]


def _edges(inputs: Sequence[Input], device: torch.device) -> tuple[Tensor, Tensor]:
    """The batch as one graph, words before categories: its word-to-category edges, and all its edges both ways."""
    starts = [0, *accumulate(len(text.words) for text in inputs)]
    memberships, repeats, node = [], [], starts.pop()
    for start, text in zip(starts, inputs, strict=True):
        assert text.graph is not None
        repeats += [(start + one, start + other) for one, other in text.graph.repeats]
        for category in text.graph.categories:
            memberships += [(start + place, node) for place in category.members]
            node += 1
    edges = torch.tensor(memberships + repeats, dtype=torch.long, device=device).view(-1, 2).T
    return edges[:, : len(memberships)], torch.cat([edges, edges.flip(0)], 1)


class Transformer(nn.Module):
    """One pre-norm layer over a problem's words and categories. It is in the released code, and not in the paper."""

    HEADS, KEY = 16, 12

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm, self.dropout = nn.LayerNorm(width), Dropout()
        self.heads, self.output = StepLinear(width, self.HEADS * 2 * self.KEY + width), StepLinear(width, width)
        self.feed = nn.Sequential(nn.LayerNorm(width), StepLinear(width, width), nn.ReLU(), StepLinear(width, width))

    def forward(self, nodes: Tensor, inputs: Sequence[Input]) -> Tensor:
        words = [row for row, text in enumerate(inputs) for _ in range(len(text.words))]
        categories = [row for row, text in enumerate(inputs) if text.graph for _ in text.graph.categories]
        owners = torch.tensor(words + categories, device=nodes.device)
        order, sizes = owners.argsort(stable=True), owners.bincount().tolist()
        real = ~beyond(sizes, nodes.device)
        rates = 1e4 ** -torch.linspace(0, 1, nodes.size(1) // 2, device=nodes.device)
        angles = real.nonzero()[:, 1:] * rates
        nodes = joined(nodes.index_select(0, order), angles.sin(), angles.cos())
        heads = padded(self.heads(self.norm(nodes)), sizes).view(*real.shape, self.HEADS, -1).transpose(1, 2)
        queries, keys, values = heads.tensor_split([self.KEY, 2 * self.KEY], -1)
        scores = (queries * self.KEY**-0.5 @ keys.mT).masked_fill_(~real[:, None, None], -torch.inf)
        attended = (scores.softmax(-1) @ values).transpose(1, 2).flatten(2)[real]
        nodes = nodes + self.dropout(self.output(attended))
        nodes = nodes + self.dropout(self.feed(nodes))
        return rows_of(nodes.to(attended.dtype), order.argsort().tolist())
