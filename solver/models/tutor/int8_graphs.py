"""The encoder and the decoder of `network.py` as ONNX graphs, with their large products in int8.

The stored weights are int8 already. Each token gets a scale of its own, so that rounding is small, and so that a
problem's result doesn't depend on what shares its batch.

Shapes: B problems, L tokens, K new steps for each problem, P past steps, V outputs, W the width.
"""

import numpy as np
import torch
from onnxruntime import InferenceSession
from torch import Tensor, nn

from solver.models.onnx_graph import Array, Graph, Value
from solver.models.tutor.layers import WIDTH, Attention, EncoderLayer
from solver.models.tutor.network import Network

ZERO = np.array(128, np.uint8)  # the fast kernels take unsigned states
STEP = np.array(1 / 127, np.float32)


def array(weights: Tensor) -> Array:
    return weights.detach().numpy().copy()


class Int8Graph(Graph):
    def __init__(self, has_signed_weights: bool) -> None:
        """Signed weights are twice as fast with VNNI, but without it their sums can overflow."""
        super().__init__()
        self.has_signed_weights = has_signed_weights

    def columns(self, weight: Tensor) -> tuple[Value, Value, Value]:
        """A weight's columns as bytes, the scale of each, and the byte that stands for zero."""
        scale = weight.detach().abs().amax(1).clamp(min=1e-8) / 127
        columns = array((weight / scale[:, None]).round().T)
        if self.has_signed_weights:
            return columns.astype(np.int8), array(scale), ""
        return (columns + ZERO).astype(np.uint8), array(scale), ZERO

    def product(self, states: str, weight: Tensor) -> str:
        """Without the bias, which some operators add in passing."""
        largest = self.add("ReduceMax", self.add("Abs", states), axes=[-1])
        rounded = self.add("QuantizeLinear", self.add("Div", states, largest), STEP, ZERO)
        columns, scale, zero = self.columns(weight)
        products = self.add("com.microsoft.MatMulIntegerToFloat", rounded, columns, STEP, scale, ZERO, zero)
        return self.add("Mul", products, largest)

    def norm(self, states: str, norm: nn.LayerNorm) -> str:
        return self.add("LayerNormalization", states, array(norm.weight), array(norm.bias), epsilon=norm.eps)

    def residual(self, states: str, branch: str, linear: nn.Module, norm: nn.LayerNorm) -> tuple[str, str]:
        """`states + linear(branch)`, after the norm and before it."""
        product, bias = self.product(branch, linear.get_parameter("weight")), array(linear.get_parameter("bias"))
        total = self.add("Add", self.add("Add", product, bias), states)
        return self.norm(total, norm), total

    def widened(self, states: str, linear: nn.Module) -> str:
        product = self.product(states, linear.get_parameter("weight"))
        return self.add("com.microsoft.BiasGelu", product, array(linear.get_parameter("bias")))

    def among(self, states: str, attention: Attention, *mask_and_past: str) -> list[str]:
        """Attention of the states to one another and to any past steps. With a past, also all the keys and values."""
        projected = self.add_many(3, "Split", self.product(states, attention.in_proj_weight), axis=-1)
        inputs: list[Value] = [*projected, array(attention.in_proj_bias), "", *mask_and_past]
        count = 3 if mask_and_past else 1
        return self.add_many(count, "com.microsoft.MultiHeadAttention", *inputs, num_heads=attention.heads)


def encoder_session(graph: Int8Graph, network: Network) -> InferenceSession:
    """From one text's `words` (1, L, W) to its states, and each decoder layer's keys and values (1, L, layers × 2W)."""
    states = graph.norm(graph.input("words"), network.encoder.norm)
    for layer in network.encoder.stack.layers:
        assert isinstance(layer, EncoderLayer)
        [mixed] = graph.among(states, layer.self_attn)
        states, _ = graph.residual(states, mixed, layer.self_attn.out_proj, layer.norm1)
        states, _ = graph.residual(states, graph.widened(states, layer.linear1), layer.linear2, layer.norm2)
    readers = [layer.multihead_attn for layer in network.decoder_layers]
    product = graph.product(states, torch.cat([reader.in_proj_weight[WIDTH:] for reader in readers]))
    text = graph.add("Add", product, array(torch.cat([reader.in_proj_bias[WIDTH:] for reader in readers])))
    return graph.session([states, text], torch.get_num_threads())


def decoder_session(graph: Int8Graph, network: Network) -> InferenceSession:
    """From `steps` (B, K, W) to their log-probabilities (B, K, V), and the keys and values of all P + K steps.

    `earlier` (B, 1, K, P + K) and `visible` (B, 1, K, L) are added to attention's scores, and `absent` to the copies'.
    """
    layers = network.decoder_layers
    earlier, visible = graph.input("earlier"), graph.input("visible")
    steps = graph.norm(graph.input("steps"), network.entry)
    normed, kept = graph.norm(steps, layers[0].norm1), []
    next_norms = [*(layer.norm1 for layer in layers[1:]), network.decoder.norm]
    for depth, (layer, next_norm) in enumerate(zip(layers, next_norms, strict=True)):
        past, text = ([graph.input(f"{name}{2 * depth + half}") for half in (0, 1)] for name in ("past", "text"))
        mixed, *present = graph.among(normed, layer.self_attn, earlier, *past)
        kept += present
        normed, steps = graph.residual(steps, mixed, layer.self_attn.out_proj, layer.norm2)
        reader = layer.multihead_attn
        queries = graph.product(normed, reader.in_proj_weight[:WIDTH])
        queries = graph.add("Add", queries, array(reader.in_proj_bias[:WIDTH]))
        mixed = graph.add("com.microsoft.MultiHeadAttention", queries, *text, "", "", visible, num_heads=reader.heads)
        normed, steps = graph.residual(steps, mixed, reader.out_proj, layer.norm3)
        normed, steps = graph.residual(steps, graph.widened(normed, layer.linear1), layer.linear2, next_norm)
    symbols = graph.add("Add", graph.add("MatMul", normed, array(network.output.weight.T)), array(network.output.bias))
    copies = graph.add("Add", graph.add("MatMul", normed, graph.input("pointers")), graph.input("absent"))
    return graph.session(
        [graph.add("LogSoftmax", graph.add("Concat", symbols, copies, axis=-1)), *kept], torch.get_num_threads()
    )
