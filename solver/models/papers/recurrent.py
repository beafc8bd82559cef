"""The two-layer bidirectional encoders. They compute what `nn.GRU` and `nn.LSTM` do, but train faster on a CPU."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence

from solver.models.papers.gru_scan import GRUScan
from solver.models.papers.layers import Dropout, StepLinear, joined


class Cell(nn.Module):
    gates: int

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.width = width
        self.input, self.hidden = StepLinear(inputs, self.gates * width), StepLinear(width, self.gates * width)
        for weight in self.parameters():
            nn.init.uniform_(weight, -(width**-0.5), width**-0.5)

    def run(self, inputs: Tensor, sizes: list[int]) -> Tensor:
        """Over packed sequences, of which `sizes[t]` are still going at step t."""
        raise NotImplementedError


class GRU(Cell):
    gates = 3

    def step(self, projected: Tensor, state: Tensor) -> Tensor:
        """For use in a decoder. `projected` has been through `input`."""
        parts = [2 * self.width, self.width]
        gates, new = projected.split_with_sizes(parts, -1)
        old_gates, old = self.hidden(state).split_with_sizes(parts, -1)
        reset, keep = (gates + old_gates).sigmoid_().chunk(2, -1)
        return torch.lerp(torch.addcmul(new, reset, old).tanh_(), state.to(keep.dtype), keep)

    def run(self, inputs: Tensor, sizes: list[int]) -> Tensor:
        projected = self.input(inputs)
        weight, bias = self.hidden.weight.to(projected.dtype), self.hidden.bias.to(projected.dtype)
        states: Tensor = GRUScan.apply(projected, weight, bias, sizes)  # type: ignore[no-untyped-call]
        return states


class LSTM(Cell):
    gates = 4

    def run(self, inputs: Tensor, sizes: list[int]) -> Tensor:
        steps = self.input(inputs).split(sizes)
        state = memory = steps[0].new_zeros(sizes[0], self.width)
        states = []
        for projected in steps:
            write, keep, new, show = (projected + self.hidden(_first(state, len(projected)))).chunk(4, -1)
            memory = torch.addcmul(keep.sigmoid() * _first(memory, len(projected)), write.sigmoid(), new.tanh())
            state = show.sigmoid() * memory.tanh()
            states.append(state)
        return torch.cat(states)


class Bidirectional(nn.Module):
    def __init__(self, cell: type[Cell], words: int, embedding: int, width: int) -> None:
        super().__init__()
        self.embedding, self.dropout = nn.Embedding(words, embedding), Dropout()
        self.cells = nn.ModuleList(cell(inputs, width) for inputs in (embedding, embedding, 2 * width, 2 * width))

    def forward(self, texts: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """Each word's forward and backward state, with the texts laid end to end: (words, width) twice."""
        device = self.embedding.weight.device
        words = torch.cat(list(texts)).to(device)
        places = torch.arange(len(words)).split_with_sizes([len(text) for text in texts])
        onward = pack_sequence(list(places), enforce_sorted=False)
        backward = pack_sequence([text.flip(0) for text in places], enforce_sorted=False)
        sizes, orders = onward.batch_sizes.tolist(), (onward.data.to(device), backward.data.to(device))
        states = [self.embedding(words)]
        cells = [cell for cell in self.cells if isinstance(cell, Cell)]
        for layer in (cells[:2], cells[2:]):
            inputs = self.dropout(joined(*states))
            states = [
                cell.run(inputs.index_select(0, order), sizes).index_select(0, order.argsort())
                for cell, order in zip(layer, orders, strict=True)
            ]
        return states[0], states[1]


def _first(rows: Tensor, count: int) -> Tensor:
    return rows if len(rows) == count else rows[:count]
