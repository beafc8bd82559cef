"""The parts that all three papers use."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor, nn

BLOCK = 64


class Dropout(nn.Module):
    """The papers' rate of 0.5. One random draw decides eight units, as drawing is slow on a CPU."""

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return x
        draws = torch.empty(x.numel() // 8 + 1, dtype=torch.int64, device=x.device).random_(-(2**63), None)
        return x * (draws.view(torch.uint8)[: x.numel()] & 2).view(x.shape).to(x.dtype)  # 0 or 2


class StepLinear(nn.Linear):
    """A linear layer that is used at every word, or at every node.

    Autograd would build its whole weight gradient at each use, which costs more than the use itself. Inside
    `gathered_gradients` the uses are noted, and the gradient is one matrix product at the end.
    """

    gathering: "tuple[Tensor, _Uses] | None" = None

    def forward(self, input: Tensor) -> Tensor:
        if self.gathering is None:
            return super().forward(input)
        ticket, uses = self.gathering
        output: Tensor = _Use.apply(input.to(uses.weight.dtype), ticket, uses)  # type: ignore[no-untyped-call]
        return output


@contextmanager
def gathered_gradients(network: nn.Module, dtype: torch.dtype) -> Iterator[None]:
    """For one forward pass of training, whose products are taken in `dtype`."""
    layers = [layer for layer in network.modules() if isinstance(layer, StepLinear)]
    for layer in layers:
        uses = _Uses(layer.weight.detach().to(dtype), layer.bias.detach().to(dtype))
        layer.gathering = _Gather.apply(layer.weight, layer.bias, uses), uses  # type: ignore[no-untyped-call]
    try:
        yield
    finally:
        for layer in layers:
            layer.gathering = None


@dataclass
class _Uses:
    weight: Tensor
    bias: Tensor
    inputs: list[Tensor] = field(default_factory=list)
    gradients: list[Tensor] = field(default_factory=list)


class _Use(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, input: Tensor, ticket: Tensor, uses: _Uses) -> Tensor:
        ctx.input, ctx.uses = input.detach(), uses
        return (in_blocks(input) @ uses.weight.T).add_(uses.bias)[: len(input)]

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        ctx.uses.inputs.append(ctx.input)
        ctx.uses.gradients.append(gradient)
        return (in_blocks(gradient) @ ctx.uses.weight)[: len(gradient)], None, None


class _Gather(torch.autograd.Function):
    """Every use takes this one's empty ticket as an input, so autograd comes here after the last of them."""

    @staticmethod
    def forward(ctx: Any, weight: Tensor, bias: Tensor, uses: _Uses) -> Tensor:
        ctx.uses = uses
        return weight.new_empty(0)

    @staticmethod
    def backward(ctx: Any, ticket: Tensor) -> tuple[Tensor, Tensor, None]:
        gradients = in_blocks(torch.cat(ctx.uses.gradients))
        return gradients.T @ in_blocks(torch.cat(ctx.uses.inputs)), gradients.sum(0), None


def in_blocks(rows: Tensor) -> Tensor:
    """Many rows, filled up with zeros to one of a few sizes: a CPU compiles its bfloat16 product for each new size."""
    return nn.functional.pad(rows, (0, 0, 0, -len(rows) % BLOCK)) if len(rows) > BLOCK else rows


def joined(*parts: Tensor) -> Tensor:
    """[a; b] in the papers."""
    return torch.cat(parts, -1)


class Gate(nn.Module):
    """tanh(W₁x) ⊙ σ(W₂x), after dropout."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.both, self.dropout = StepLinear(inputs, 2 * width), Dropout()

    def forward(self, *parts: Tensor) -> Tensor:
        value, gate = self.both(self.dropout(joined(*parts))).chunk(2, -1)
        gated: Tensor = value.tanh() * gate.sigmoid()
        return gated


class Additive(nn.Module):
    """vᵀ tanh(W[q; k]) for each key k, by way of tanh x = 2σ(2x) − 1, which a CPU finds ten times as fast."""

    def __init__(self, query: int, width: int) -> None:
        super().__init__()
        self.query, self.key = StepLinear(query, width), StepLinear(width, width)
        self.v = nn.Parameter(torch.empty(width).uniform_(-(width**-0.5), width**-0.5))

    def keys(self, vectors: Tensor) -> Tensor:
        """The keys' half of the product, which is taken once a problem."""
        keys: Tensor = 2 * self.key(vectors.flatten(0, -2)).float()
        return keys.view(vectors.shape)

    def forward(self, query: Tensor, keys: Tensor, absent: Tensor) -> Tensor:
        squashed: Tensor = (keys + 2 * self.query(query).float()[:, None]).sigmoid_()  # (rows, keys, width)
        with torch.autocast(keys.device.type, enabled=False):
            return (2 * (squashed @ self.v) - self.v.sum()).masked_fill(absent, -1e9)

    def attend(self, query: Tensor, keys: Tensor, values: Tensor, absent: Tensor) -> tuple[Tensor, Tensor]:
        """Bahdanau's attention: the context vector, and the weights."""
        weights = self(query, keys, absent).softmax(-1)
        with torch.autocast(keys.device.type, enabled=False):
            return (weights[:, None] @ values)[:, 0].to(query.dtype), weights
