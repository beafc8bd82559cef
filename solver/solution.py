"""What solving a problem gives."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from kg.tables import Words
from solver.problem import Problem, Span
from solver.trees.checks import Check, run_checks
from solver.trees.execution import Answer, Execution
from solver.trees.nodes import Tree

Status: TypeAlias = Literal["solved", "unsure", "refused"]
Source: TypeAlias = Literal["correction", "network", "deduction", "language_model"]


@dataclass(frozen=True)
class Reading:
    """One way of understanding a problem: a tree that ran and passed its checks."""

    execution: Execution
    answers: tuple[Answer, ...]
    checks: tuple[Check, ...]
    confidence: float
    source: Source = "network"

    @staticmethod
    def of(execution: Execution, confidence: float = 1.0, source: Source = "network") -> "Reading":
        """Raises InputError if the exact answer is past its limit."""
        return Reading(execution, execution.answers, tuple(run_checks(execution)), confidence, source)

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
    spans: tuple[Span, ...] = ()  # the words in doubt, where they can be named


@dataclass(frozen=True)
class Finding:
    """One thing that the audit checked, in plain words."""

    code: str
    passed: bool
    words: Words
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Part:
    """How one value that is asked for fared. Parts are in the order of `Problem.asked`."""

    status: Status
    answer: int | None  # its place among the best reading's answers; None if it has none


@dataclass(frozen=True)
class Solution:
    status: Status
    problem: Problem
    readings: tuple[Reading, ...]  # best first; none if refused
    confidence: float
    reason: Reason | None  # why it is not solved
    is_corrected: bool = False  # a person gave its tree, or said that it has none
    findings: tuple[Finding, ...] = ()  # what the audit found of the best reading
    parts: tuple[Part, ...] = ()  # none, if one value is asked for. The whole is `solved` only if they all are.

    @property
    def source(self) -> Source | None:
        """Who proposed the best reading."""
        if self.is_corrected:
            return "correction"
        return self.readings[0].source if self.readings else None

    @property
    def tree(self) -> Tree | None:
        return self.readings[0].tree if self.readings else None

    @property
    def answers(self) -> tuple[Answer, ...]:
        return self.readings[0].answers if self.readings else ()
