"""The baseline: the same network and search, in float32, with nothing kept from one step to the next."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import torch
from torch import Tensor

from solver.models.interface import Prediction
from solver.models.tutor.checkpoint import Checkpoint
from solver.models.tutor.decoding import TorchEngine
from solver.models.tutor.inputs import encode_problems, encode_trees
from solver.models.tutor.layers import KeysValues
from solver.models.tutor.model import TutorModel
from solver.models.tutor.network import Memory, Network
from solver.problem import Problem
from solver.trees.nodes import Tree
from solver.trees.prefix import to_prefix


class Forgetful(Network):
    def decode(
        self,
        memory: Memory,
        previous: Tensor,
        slots: Tensor,
        past: list[KeysValues] | None = None,
        earlier: Tensor | None = None,
    ) -> tuple[Tensor, list[KeysValues]]:
        """Its `past` holds only the decoder's inputs, so every step decodes each draft from its root."""
        new = previous.size(2)
        if past:
            olds = (torch.unflatten(old, 0, previous.shape[:2]) for old in past[0])
            previous, slots = (torch.cat([old, now], 2) for old, now in zip(olds, (previous, slots), strict=True))
        steps, _ = super().decode(memory, previous, slots)
        return steps[:, :, -new:], [(previous.flatten(0, 1), slots.flatten(0, 1))]


class PlainModel(TutorModel):
    def __init__(self, folder: Path, device: torch.device) -> None:
        checkpoint = Checkpoint.load(folder)
        checkpoint.network.__class__ = Forgetful
        super().__init__(checkpoint, folder, device)
        self.network = checkpoint.network
        self.precision = nullcontext

    def predict(self, problems: Sequence[Problem], width: int) -> list[list[Prediction]]:
        self.engine = TorchEngine(self.network)  # which works out the graph's vectors again
        return super().predict(problems, width)

    def score(self, problems: Sequence[Problem], trees: Sequence[Sequence[Tree]]) -> list[list[float]]:
        return [self._score_one(problem, own) for problem, own in zip(problems, trees, strict=True)]

    def _score_one(self, problem: Problem, trees: Sequence[Tree]) -> list[float]:
        with torch.inference_mode():
            prefixes = [[to_prefix(tree, problem) for tree in trees]]
            outputs, slots, real = encode_trees(prefixes, self.vocabulary, self.device)
            style = torch.zeros(1, dtype=torch.long, device=self.device)
            steps = self.network(encode_problems([problem], self.tokenizer, self.device), style, outputs, slots)
            totals: list[float] = (steps.gather(-1, outputs[..., None])[..., 0] * real).sum(-1)[0].tolist()
        return totals
