"""What every model offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from solver.problem import Problem
from solver.trees.nodes import Tree


@dataclass(frozen=True)
class Prediction:
    tree: Tree
    log_probability: float


class Model(Protocol):
    folder: Path
    may_be_sure: bool  # whether its answers can be `solved`

    def check(self, problem: Problem) -> None:
        """Raise InputError if the problem is more than the model can take."""

    def predict(self, problems: Sequence[Problem], width: int) -> list[list[Prediction]]:
        """Up to `width` well-formed trees for each problem, likeliest first."""

    def score(self, problems: Sequence[Problem], trees: Sequence[Sequence[Tree]]) -> list[list[float]]:
        """The log-probability of each of a problem's trees."""
