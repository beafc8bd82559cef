"""The tensors: a pretrained encoder, a GCN over the geometry graph, and a general-tree decoder.

Shapes: B problems, L tokens, N numbers, K trees for each problem, T steps, W the width.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.nn import GCNConv

from solver.errors import MAX_NUMBERS
from solver.models.grammar import MAX_STEPS
from solver.models.tutor.inputs import PADDING, Inputs
from solver.models.tutor.layers import WIDTH, DecoderLayer, EncoderLayer, KeysValues, SlicedDropout
from solver.models.tutor.vocabulary import Vocabulary


class Stack(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(EncoderLayer() for _ in range(12))


class Encoder(nn.Module):
    """MiniLM's twelve BERT layers. Its one token-type vector is folded into the positions."""

    def __init__(self, pieces: int) -> None:
        super().__init__()
        self.word = nn.Embedding(pieces, WIDTH)
        self.position = nn.Embedding(512, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.dropout = SlicedDropout()
        self.stack = Stack()

    def embed(self, ids: Tensor, features: Tensor) -> Tensor:
        words: Tensor = self.norm(self.word(ids) + features + self.position.weight[: ids.size(1)])
        return words

    def forward(self, ids: Tensor, features: Tensor) -> Tensor:
        states: Tensor = self.dropout(self.embed(ids, features))
        for layer in self.stack.layers:
            states = layer(states, (ids != PADDING)[:, None, None])
        return states


class Decoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(DecoderLayer() for _ in range(3))
        self.norm = nn.LayerNorm(WIDTH)


@dataclass(frozen=True)
class Memory:
    """All that the decoder needs of the text, worked out once."""

    text: list[KeysValues]  # for each decoder layer
    visible: Tensor  # (B, 1, 1, L)
    outputs: Tensor  # (B, symbols + N, W): how each output is fed back in
    pointers: Tensor  # (B, N, W)
    absent: Tensor  # (B, N)

    def select(self, rows: Tensor) -> "Memory":
        text = [(keys[rows], values[rows]) for keys, values in self.text]
        return Memory(text, self.visible[rows], self.outputs[rows], self.pointers[rows], self.absent[rows])

    def embed(self, outputs: Tensor) -> Tensor:
        """(B, K, T) -> (B, K, T, W)"""
        return self.outputs[torch.arange(len(outputs), device=outputs.device)[:, None, None], outputs]


class Network(nn.Module):
    edges: Tensor

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.encoder = Encoder(vocabulary.pieces)
        self.form, self.rank, self.kind = (nn.Embedding(n, WIDTH, padding_idx=0) for n in (8, MAX_NUMBERS + 1, 9))
        self.node = nn.Embedding(len(vocabulary.nodes), WIDTH)
        self.gcn = nn.ModuleList(GCNConv(WIDTH, WIDTH) for _ in range(2))
        self.register_buffer("edges", torch.tensor(vocabulary.edges).T, persistent=False)
        self.symbol = nn.Embedding(len(vocabulary.symbols), WIDTH)
        self.style = nn.Embedding(2, WIDTH)
        self.position = nn.Embedding(MAX_STEPS, WIDTH)
        self.copied, self.pointer = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.output = nn.Linear(WIDTH, len(vocabulary.symbols))
        self.entry = nn.LayerNorm(WIDTH)
        self.decoder = Decoder()
        for table in (self.form, self.rank, self.kind):
            nn.init.zeros_(table.weight)  # so that a pretrained encoder starts undisturbed

    def graph(self) -> Tensor:
        """A vector for each node of the graph (S2G, eq. 4), with a residual connection."""
        hidden = self.gcn[0](self.node.weight, self.edges).relu()
        vectors: Tensor = self.node.weight + self.gcn[1](hidden, self.edges)
        return vectors

    def encode(self, inputs: Inputs) -> Memory:
        form, rank, kind = inputs.features.unbind(-1)
        states = self.encoder(inputs.ids, self.form(form) + self.rank(rank) + self.kind(kind))
        numbers = states.gather(1, inputs.places[..., None].expand(-1, -1, WIDTH))
        return Memory(
            text=[layer.multihead_attn.keys_values(states) for layer in self.decoder_layers],
            visible=(inputs.ids != PADDING)[:, None, None],
            outputs=torch.cat([self.symbol.weight.expand(len(states), -1, -1), self.copied(numbers)], 1),
            pointers=self.pointer(numbers),
            absent=inputs.places == 0,
        )

    def decode(
        self,
        memory: Memory,
        previous: Tensor,
        slots: Tensor,
        past: list[KeysValues] | None = None,
        earlier: Tensor | None = None,
    ) -> tuple[Tensor, list[KeysValues]]:
        """Log-probabilities (B, K, T, symbols + N), from the vectors of the last output and of the slot to fill.

        `earlier` (B, 1, T, T) marks the steps that lead to each step, itself included, where they branch as a trie.
        """
        start = past[0][0].size(2) if past else 0
        places = slice(start, start + slots.size(2)) if earlier is None else earlier.sum(-1) - 1
        steps = self.entry(previous + slots + self.position.weight[places])
        present = []
        for depth, layer in enumerate(self.decoder_layers):
            steps, seen = layer(steps, memory.text[depth], memory.visible, past[depth] if past else None, earlier)
            present.append(seen)
        goals = self.decoder.norm(steps)
        copies = torch.einsum("bktw,bnw->bktn", goals, memory.pointers) / WIDTH**0.5
        scores = torch.cat([self.output(goals), copies.masked_fill(memory.absent[:, None, None], -1e4)], -1)
        return scores.float().log_softmax(-1), present

    def forward(self, inputs: Inputs, styles: Tensor, outputs: Tensor, slots: Tensor) -> Tensor:
        """Teacher-forced log-probabilities, for styles (B,) and outputs and slots (B, K, T)."""
        memory = self.encode(inputs)
        first = self.style(styles)[:, None, None].expand(-1, outputs.size(1), -1, -1)
        previous = torch.cat([first, memory.embed(outputs[..., :-1])], 2)
        return self.decode(memory, previous, functional.embedding(slots, self.graph()))[0]

    @property
    def decoder_layers(self) -> list[DecoderLayer]:
        return [layer for layer in self.decoder.layers if isinstance(layer, DecoderLayer)]
