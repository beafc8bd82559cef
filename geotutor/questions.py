"""An item of a worksheet, as it is printed, exported or put to a student."""

from dataclasses import dataclass

from solver.problem import Problem
from solver.trees.nodes import Tree


@dataclass(frozen=True)
class Question:
    problem: Problem
    tree: Tree | None = None  # None for an item that the solver can't take
    answer: str | None = None  # the teacher's own key, as she wrote it; it is the answer where there is no tree
    pictures: tuple[bytes, ...] = ()  # PNG or JPEG
