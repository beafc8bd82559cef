"""Our encoder beside the same one in float32, and in int8 as ONNX Runtime's own tools would leave it."""

from collections.abc import Callable
from copy import copy
from functools import cache

import numpy as np
import torch
from torch import Tensor

from solver.models.devices import CPU, has_vnni
from solver.models.load import model_folder
from solver.models.onnx_graph import Array
from solver.models.tutor.checkpoint import Checkpoint
from solver.models.tutor.inputs import Inputs, encode_problems
from solver.models.tutor.int8 import Int8Engine
from solver.models.tutor.int8_graphs import ZERO, Int8Graph, array, encoder_session
from solver.models.tutor.layers import Attention
from solver.problem import Problem


class UsualGraph(Int8Graph):
    """The fused operators of the usual recipe, which give all of a text's tokens one scale."""

    def product(self, states: str, weight: Tensor) -> str:
        return self.add("com.microsoft.DynamicQuantizeMatMul", states, *self.columns(weight))

    def among(self, states: str, attention: Attention, *mask_and_past: str) -> list[str]:
        rounded, step, zero = self.add_many(3, "DynamicQuantizeLinear", states)
        columns, scale, _ = self.columns(attention.in_proj_weight)
        zeros = "" if self.has_signed_weights else np.full(len(attention.in_proj_weight), ZERO)
        inputs = rounded, columns, array(attention.in_proj_bias), step, scale, "", zero, zeros
        return [self.add("com.microsoft.QAttention", *inputs, num_heads=attention.heads)]


class Encoders:
    """Each gives a text's states (1, L, W), and works out the decoder's keys and values of them."""

    def __init__(self) -> None:
        checkpoint = Checkpoint.load(model_folder("tutor"))
        self.network, self.tokenizer = checkpoint.network.eval(), checkpoint.tokenizer
        ours = Int8Engine(self.network, has_vnni(CPU))
        peer = copy(ours)
        peer.encoder = encoder_session(UsualGraph(has_vnni(CPU)), self.network)
        self.by_name: dict[str, Callable[[Inputs], Array]] = {
            "float32": self._in_float32,
            "ours": lambda inputs: ours.read(inputs.ids[0].numpy(), inputs.features[0].numpy())[0],
            "peer": lambda inputs: peer.read(inputs.ids[0].numpy(), inputs.features[0].numpy())[0],
        }

    def inputs(self, problem: Problem) -> Inputs:
        return encode_problems([problem], self.tokenizer, CPU)

    def _in_float32(self, inputs: Inputs) -> Array:
        network, (form, rank, kind) = self.network, inputs.features.unbind(-1)
        with torch.inference_mode():
            states = network.encoder(inputs.ids, network.form(form) + network.rank(rank) + network.kind(kind))
            for layer in network.decoder_layers:
                layer.multihead_attn.keys_values(states)
        return array(states)


encoders = cache(Encoders)
