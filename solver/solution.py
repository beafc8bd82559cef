"""What solving a problem gives."""

from dataclasses import dataclass
from typing import Literal

from kg.tables import Words
from solver.problem import Problem
from solver.trees.checks import Check, run_checks
from solver.trees.execution import Answer, Execution
from solver.trees.nodes import Tree


@dataclass(frozen=True)
class Reading:
    """One way of understanding a problem: a tree that ran and passed its checks."""

    execution: Execution
    answers: tuple[Answer, ...]
    checks: tuple[Check, ...]
    confidence: float

    @staticmethod
    def of(execution: Execution, confidence: float = 1.0) -> "Reading":
        """Raises InputError if the exact answer is past its limit."""
        return Reading(execution, execution.answers, tuple(run_checks(execution)), confidence)

    @property
    def tree(self) -> Tree:
        return self.execution.tree

    @property
    def problem(self) -> Problem:
        return self.execution.problem


@dataclass(frozen=True)
class Reason:
    code: str
    words: Words


@dataclass(frozen=True)
class Solution:
    status: Literal["solved", "unsure", "refused"]
    problem: Problem
    readings: tuple[Reading, ...]  # best first; none if refused
    confidence: float
    reason: Reason | None  # why it is not solved
    is_corrected: bool = False  # its tree is a person's, and not the model's

    @property
    def tree(self) -> Tree | None:
        return self.readings[0].tree if self.readings else None

    @property
    def answers(self) -> tuple[Answer, ...]:
        return self.readings[0].answers if self.readings else ()
