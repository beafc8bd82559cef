"""The network's matrix products in int8, for answering on a CPU.

The stored weights are int8 already. Each token gets a scale of its own, so that rounding is small, and so that a
problem's result doesn't depend on what shares its batch.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from solver.models.tutor.inputs import PADDING
from solver.models.tutor.layers import ENCODER_HEADS, WIDTH, Attention, EncoderLayer
from solver.models.tutor.network import Encoder, Network

HEAD_WIDTH = WIDTH // ENCODER_HEADS
TOKENS_AT_ONCE = 256  # more is no faster, and large temporaries of ever new sizes fragment the heap


class Int8Linear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        scale = weight.detach().abs().amax(1).clamp(min=1e-8) / 127
        self.columns = (weight.detach() / scale[:, None]).round().to(torch.int8).T
        self.scale, self.bias = scale / 127, bias.detach().clone()

    def forward(self, states: Tensor) -> Tensor:
        rows = states.reshape(-1, states.size(-1))
        largest = rows.abs().amax(1, keepdim=True).clamp_(min=1e-8)
        products = torch._int_mm((rows * (127 / largest)).round_().to(torch.int8), self.columns)
        scaled = products.float().mul_(largest)
        return torch.addcmul(self.bias, scaled, self.scale, out=scaled).view(*states.shape[:-1], -1)


class Int8Attention(Attention):
    def __init__(self, source: Attention) -> None:
        nn.Module.__init__(self)
        self.heads = source.heads
        weight, bias = source.in_proj_weight, source.in_proj_bias
        self.to_queries = Int8Linear(weight[:WIDTH], bias[:WIDTH])
        self.to_keys_values = Int8Linear(weight[WIDTH:], bias[WIDTH:])
        self.out_proj = _int8(source.out_proj)

    def _queries(self, states: Tensor) -> Tensor:
        return self.to_queries.forward(states)

    def _keys_values(self, states: Tensor) -> Tensor:
        return self.to_keys_values.forward(states)


class Int8EncoderLayer(nn.Module):
    def __init__(self, source: EncoderLayer) -> None:
        super().__init__()
        self.in_proj = Int8Linear(source.self_attn.in_proj_weight, source.self_attn.in_proj_bias)
        self.out_proj, self.linear1, self.linear2 = map(
            _int8, (source.self_attn.out_proj, source.linear1, source.linear2)
        )
        self.norm1, self.norm2 = source.norm1, source.norm2

    def forward(self, tokens: Tensor, lengths: list[int]) -> Tensor:
        """`tokens` (N, W) holds the texts end to end, so no work goes on padding."""
        projected = self.in_proj(tokens).view(-1, 3, ENCODER_HEADS, HEAD_WIDTH).permute(1, 2, 0, 3)
        projected[0].mul_(HEAD_WIDTH**-0.5)
        mixed = [  # on texts this short, plain products beat torch's fused attention
            queries.bmm(keys.mT).softmax(-1).bmm(values).transpose(0, 1)
            for queries, keys, values in projected.split(lengths, 2)
        ]
        tokens = self.norm1(self.out_proj(torch.cat(mixed).flatten(1)).add_(tokens))
        output: Tensor = self.norm2(self.linear2(functional.gelu(self.linear1(tokens))).add_(tokens))
        return output


class Int8Encoder(Encoder):
    def __init__(self, source: Encoder) -> None:
        nn.Module.__init__(self)
        self.word, self.position, self.norm = source.word, source.position, source.norm
        self.layers = nn.ModuleList(
            Int8EncoderLayer(layer) for layer in source.stack.layers if isinstance(layer, EncoderLayer)
        )

    def forward(self, ids: Tensor, features: Tensor) -> Tensor:
        is_real, words = ids != PADDING, self.embed(ids, features)
        states, done = [], 0
        for lengths in _runs(is_real.sum(1).tolist()):
            rows = slice(done, done + len(lengths))
            tokens, done = words[rows][is_real[rows]], rows.stop
            for layer in self.layers:
                tokens = layer(tokens, lengths)
            states.append(tokens)
        return words.masked_scatter_(is_real[..., None], torch.cat(states))


def _runs(lengths: list[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for length in lengths:
        if not runs or sum(runs[-1]) + length > TOKENS_AT_ONCE:
            runs.append([])
        runs[-1].append(length)
    return runs


def _int8(linear: nn.Module) -> Int8Linear:
    return Int8Linear(linear.get_parameter("weight"), linear.get_parameter("bias"))


def to_int8(network: Network) -> None:
    """Change a network in place. It can no longer be trained or saved."""
    network.encoder = Int8Encoder(network.encoder)
    for layer in network.decoder_layers:
        layer.self_attn, layer.multihead_attn = Int8Attention(layer.self_attn), Int8Attention(layer.multihead_attn)
        layer.linear1, layer.linear2 = _int8(layer.linear1), _int8(layer.linear2)
