"""A GRU's pass over packed sequences, with its gradient written out.

Autograd would take some thirty small operations a word. Here all that doesn't wait for the next word is done at once.
`inputs` have been through the input weights, and `sizes[t]` sequences are still going at step t.
"""

from typing import Any

import torch
from torch import Tensor

from solver.models.papers.layers import in_blocks


class GRUScan(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, weight: Tensor, bias: Tensor, sizes: list[int]) -> Tensor:
        width = weight.size(1)
        state, kept = inputs.new_zeros(sizes[0], width), []
        for step in inputs.split_with_sizes(sizes):
            before = state[: len(step)]
            hidden = (before @ weight.T).add_(bias)
            gates, old = (step[:, :-width] + hidden[:, :-width]).sigmoid_(), hidden[:, -width:]
            new = torch.addcmul(step[:, -width:], gates[:, :width], old).tanh_()
            state = torch.lerp(new, before, gates[:, width:])
            kept.append((state, before, gates, old, new))
        states, *parts = map(torch.cat, zip(*kept, strict=True))
        ctx.save_for_backward(weight, *parts)
        ctx.sizes = sizes
        return states

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        weight, before, gates, old, new = ctx.saved_tensors
        (reset, keep), (rest_of_reset, rest) = gates.chunk(2, 1), (1 - gates).chunk(2, 1)
        by_new = rest * (1 - new * new)
        by_old = by_new * reset
        # How the state moves with each third of `hidden`. The loop multiplies in the state's own gradient.
        hidden = torch.stack([by_old * old * rest_of_reset, (before - new) * keep * rest, by_old], 1)
        states, passed = gradient.clone(), gradient[:0]
        steps = zip(*(rows.split_with_sizes(ctx.sizes) for rows in (states, hidden, keep)), strict=True)
        for state, own, share in reversed(list(steps)):
            state[: len(passed)].add_(passed)
            passed = (own.mul_(state[:, None]).flatten(1) @ weight).addcmul_(state, share)
        weights, biases = in_blocks(hidden.flatten(1)).T @ in_blocks(before), hidden.flatten(1).sum(0)
        torch.mul(by_new, states, out=hidden[:, 2])
        return hidden.flatten(1), weights, biases, None
