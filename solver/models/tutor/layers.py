"""The transformer layers of the encoder and the decoder, written so that a CPU trains them quickly.

Shapes: B problems, L tokens, K trees for each problem, T steps, W the width.
"""

from functools import cache

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH, ENCODER_HEADS, DECODER_HEADS, DROPOUT = 384, 12, 6, 0.1
KeysValues = tuple[Tensor, Tensor]


class SlicedDropout(nn.Module):
    """On a CPU, drawing a mask costs more than the layer that it follows, so this takes a random slice of one."""

    def forward(self, states: Tensor) -> Tensor:
        if not self.training or states.device.type != "cpu":
            return functional.dropout(states, DROPOUT, self.training)
        count = states.numel()
        mask = _long_mask(2 << count.bit_length(), states.dtype)
        start = int(torch.randint(len(mask) - count, ()))
        return states * mask[start : start + count].view_as(states)


@cache
def _long_mask(length: int, dtype: torch.dtype) -> Tensor:
    kept = torch.rand(length, generator=torch.Generator().manual_seed(0)) >= DROPOUT
    return (kept / (1 - DROPOUT)).to(dtype)


class Attention(nn.Module):
    """Multi-head attention whose keys and values can be kept from step to step, as torch's own can't."""

    def __init__(self, heads: int = DECODER_HEADS) -> None:
        super().__init__()
        self.heads = heads
        self.in_proj_weight = nn.Parameter(nn.init.xavier_uniform_(torch.empty(3 * WIDTH, WIDTH)))
        self.in_proj_bias = nn.Parameter(torch.zeros(3 * WIDTH))
        self.out_proj: nn.Module = nn.Linear(WIDTH, WIDTH)

    def keys_values(self, states: Tensor) -> KeysValues:
        keys, values = self._keys_values(states).chunk(2, -1)
        return self._split(keys), self._split(values)

    def forward(self, states: Tensor, seen: KeysValues, mask: Tensor | None = None) -> Tensor:
        """`mask` marks what each query may see."""
        return self._attend(self._split(self._queries(states)), *seen, mask)

    def among(self, states: Tensor, mask: Tensor) -> Tensor:
        """Attention of the states to one another, with one product for queries, keys and values."""
        projected = functional.linear(states, self.in_proj_weight, self.in_proj_bias)
        queries, keys, values = torch.unflatten(projected, -1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        return self._attend(queries, keys, values, mask)

    def _attend(self, queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None) -> Tensor:
        if self.training and queries.device.type == "cpu":  # the fused kernel's backward pass is slow on short texts
            scores = queries @ keys.mT * queries.size(-1) ** -0.5
            mixed = (scores if mask is None else scores + torch.where(mask, 0, -1e4).to(scores)).softmax(-1) @ values
        else:
            mixed = functional.scaled_dot_product_attention(queries, keys, values, attn_mask=mask)
        output: Tensor = self.out_proj(mixed.transpose(1, 2).flatten(2))
        return output

    def _queries(self, states: Tensor) -> Tensor:
        return functional.linear(states, self.in_proj_weight[:WIDTH], self.in_proj_bias[:WIDTH])

    def _keys_values(self, states: Tensor) -> Tensor:
        return functional.linear(states, self.in_proj_weight[WIDTH:], self.in_proj_bias[WIDTH:])

    def _split(self, states: Tensor) -> Tensor:
        return torch.unflatten(states, -1, (self.heads, -1)).transpose(1, 2)  # (B, L, W) -> (B, heads, L, W / heads)


class EncoderLayer(nn.Module):
    """A BERT layer, with dropout only on its two residual branches."""

    def __init__(self) -> None:
        super().__init__()
        self.self_attn = Attention(ENCODER_HEADS)
        self.linear1, self.linear2 = nn.Linear(WIDTH, 1536), nn.Linear(1536, WIDTH)
        self.norm1, self.norm2 = (nn.LayerNorm(WIDTH, eps=1e-12) for _ in range(2))
        self.dropout = SlicedDropout()

    def forward(self, states: Tensor, visible: Tensor) -> Tensor:
        states = self.norm1(states + self.dropout(self.self_attn.among(states, visible)))
        output: Tensor = self.norm2(states + self.dropout(self.linear2(functional.gelu(self.linear1(states)))))
        return output


class DecoderLayer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.self_attn, self.multihead_attn = Attention(), Attention()
        self.linear1: nn.Module = nn.Linear(WIDTH, 1024)
        self.linear2: nn.Module = nn.Linear(1024, WIDTH)
        self.norm1, self.norm2, self.norm3 = (nn.LayerNorm(WIDTH) for _ in range(3))
        self.dropout = SlicedDropout()

    def forward(
        self, steps: Tensor, text: KeysValues, visible: Tensor, past: KeysValues | None, earlier: Tensor | None
    ) -> tuple[Tensor, KeysValues]:
        """steps (B, K, T, W). With `past`, T is the one new step."""
        own = self.norm1(steps).flatten(0, 1)
        keys, values = self.self_attn.keys_values(own)
        if past:
            keys, values = torch.cat([past[0], keys], 2), torch.cat([past[1], values], 2)
        elif earlier is None:
            earlier = torch.ones(own.size(1), own.size(1), dtype=torch.bool, device=own.device).tril()
        steps = steps + self.dropout(self.self_attn(own, (keys, values), earlier)).view_as(steps)
        # All K trees of a problem query its one copy of the text.
        steps = steps + self.dropout(self.multihead_attn(self.norm2(steps).flatten(1, 2), text, visible)).view_as(steps)
        return steps + self.dropout(self.linear2(functional.gelu(self.linear1(self.norm3(steps))))), (keys, values)
