"""What searching and scoring ask of the network, and how torch gives it. `int8.py` gives it faster on a CPU.

Shapes: B problems, K drafts for each, T steps, V outputs (the symbols, then the text's numbers).
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import torch
from torch import Tensor

from solver.models.onnx_graph import Array
from solver.models.tutor.inputs import Inputs
from solver.models.tutor.layers import KeysValues
from solver.models.tutor.network import Memory, Network

START = -1  # stands for the last output before a tree has any


class Decoding(Protocol):
    """A batch of encoded problems, with the steps that have been decoded so far."""

    def step(self, previous: Array, slots: Array, parents: Array) -> Array:
        """Log-probabilities (B, K, V), from each draft's last output, open slot and place at the step before (B, K)."""

    def whole(self, previous: Array, slots: Array, earlier: Array) -> Array:
        """Log-probabilities (B, T, V) of all of a trie's steps. `earlier` (B, T, T) marks those that lead to each."""

    def select(self, rows: list[int]) -> "Decoding":
        """The same for only these problems."""


class Engine(Protocol):
    def encode(self, inputs: Inputs) -> Decoding: ...


class TorchEngine:
    def __init__(self, network: Network) -> None:
        self.network = network
        with torch.inference_mode():
            self.graph = network.graph()

    def encode(self, inputs: Inputs) -> Decoding:
        return TorchDecoding(self, self.network.encode(inputs))


@dataclass
class TorchDecoding:
    engine: TorchEngine
    memory: Memory
    past: list[KeysValues] | None = None
    places: Array | None = None  # (B, K): each draft's row in `past`

    def step(self, previous: Array, slots: Array, parents: Array) -> Array:
        if self.past and self.places is not None:
            rows = self._tensor(np.take_along_axis(self.places, parents, 1)).flatten()
            self.past = [(keys[rows], values[rows]) for keys, values in self.past]
        self.places = np.arange(previous.size).reshape(previous.shape)
        vectors = self._vectors(previous[..., None], slots[..., None])
        steps, self.past = self.engine.network.decode(self.memory, *vectors, self.past)
        return steps[:, :, 0].cpu().numpy()

    def whole(self, previous: Array, slots: Array, earlier: Array) -> Array:
        vectors = self._vectors(previous[:, None], slots[:, None])
        steps, _ = self.engine.network.decode(self.memory, *vectors, earlier=self._tensor(earlier[:, None]))
        return steps[:, 0].cpu().numpy()

    def select(self, rows: list[int]) -> Decoding:
        places = None if self.places is None else self.places[rows]
        return TorchDecoding(self.engine, self.memory.select(self._tensor(np.array(rows))), self.past, places)

    def _vectors(self, previous: Array, slots: Array) -> tuple[Tensor, Tensor]:
        outputs, style = self._tensor(previous), self.engine.network.style.weight[0]
        vectors = torch.where((outputs == START)[..., None], style, self.memory.embed(outputs))
        return vectors, self.engine.graph[self._tensor(slots)]

    def _tensor(self, array: Array) -> Tensor:
        return torch.as_tensor(array, device=self.engine.graph.device)
