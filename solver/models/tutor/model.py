"""The `tutor` network behind the interface that all models share."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path

import torch

from kg.tables import Words
from solver.errors import MAX_TOKENS, InputError
from solver.models.devices import has_vnni
from solver.models.interface import Prediction
from solver.models.tutor.checkpoint import Checkpoint
from solver.models.tutor.decoding import Decoding, Engine, TorchEngine
from solver.models.tutor.inputs import encode_problems, token_ids
from solver.models.tutor.int8 import Int8Engine
from solver.models.tutor.scoring import score_trees
from solver.models.tutor.search import beam_search
from solver.problem import Problem
from solver.trees.nodes import Tree
from solver.trees.prefix import from_prefix, to_prefix

TOO_MANY_TOKENS = Words(
    "That is longer than my limit of {limit} word pieces (about 120 words). Leave out what the sum doesn't need.",
    "题目超过了{limit}个词的上限（约250个字），请删去和计算无关的内容。",
)


class TutorModel:
    may_be_sure = True

    def __init__(
        self, checkpoint: Checkpoint, folder: Path, device: torch.device, engine: Engine | None = None
    ) -> None:
        self.folder, self.device = folder, device
        self.vocabulary, self.tokenizer = checkpoint.vocabulary, checkpoint.tokenizer
        self.engine = engine or TorchEngine(checkpoint.network.to(device).eval())
        self.precision: Callable[[], AbstractContextManager[object]] = (
            partial(torch.autocast, "cuda", torch.float16) if device.type == "cuda" else nullcontext
        )

    @staticmethod
    def load(folder: Path, device: torch.device) -> "TutorModel":
        """In the cheapest arithmetic that the device does well."""
        checkpoint = Checkpoint.load(folder)
        engine = Int8Engine(checkpoint.network, has_vnni(device)) if device.type == "cpu" else None
        return TutorModel(checkpoint, folder, device, engine)

    def check(self, problem: Problem) -> None:
        if len(token_ids(problem, self.tokenizer)) > MAX_TOKENS:
            raise InputError("too_long", TOO_MANY_TOKENS, limit=MAX_TOKENS)

    def encode(self, problems: Sequence[Problem]) -> Decoding:
        return self.engine.encode(encode_problems(problems, self.tokenizer, self.device))

    def predict(self, problems: Sequence[Problem], width: int) -> list[list[Prediction]]:
        with torch.inference_mode(), self.precision():
            beams = beam_search(self.encode(problems), self.vocabulary, len(problems), width)
        return [
            [Prediction(from_prefix(draft.tokens, problem), score) for score, draft in beam]
            for problem, beam in zip(problems, beams, strict=True)
        ]

    def score(self, problems: Sequence[Problem], trees: Sequence[Sequence[Tree]]) -> list[list[float]]:
        prefixes = [[to_prefix(tree, problem) for tree in own] for problem, own in zip(problems, trees, strict=True)]
        with torch.inference_mode(), self.precision():
            return score_trees(self.encode(problems), self.vocabulary, prefixes)
