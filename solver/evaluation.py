"""Whether an answer is right, and a model's figures on a set."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from data.rows import DataError, Expected, Row
from kg.units import Unit, UnitError
from solver.errors import InputError, TreeSyntaxError
from solver.problem import unit_name
from solver.reading.reader import read_problem
from solver.solution import Solution
from solver.trees.execution import Execution, execute, rounded
from solver.trees.floats import FloatValues
from solver.trees.nodes import Tree, is_no_answer, size
from solver.trees.parser import parse_tree

TOLERANCE = 1e-3
PUBLISHED_TOLERANCE = 1e-4
PERCENT_WORDS = ("%", "percent", "per cent", "百分", "率", "几成", "几折")


def reaches(execution: Execution | None, expected: Sequence[Expected]) -> bool:
    """Within 0.1%, allowing the rounding that is asked for, and a percent as 85 or 0.85. No tree reaches no answers."""
    if not execution:
        return not expected
    if len(execution.values) != len(expected):
        return False
    problem = execution.problem
    for value, target, answer in zip(execution.values, execution.targets, expected, strict=True):
        if answer.unit and target.unit.powers:
            unit = Unit.parse(answer.unit)
            value *= float(target.unit.size / unit.size) if unit.dimension == target.unit.dimension else 1
        forms = [value, float(rounded(Fraction(value), problem.rounding))] if problem.rounding else [value]
        if not answer.unit and not target.unit.powers and any(word in problem.text.lower() for word in PERCENT_WORDS):
            forms += [value / 100, value * 100]
        if not any(math.isclose(form, answer.value, rel_tol=TOLERANCE, abs_tol=1e-9) for form in forms):
            return False
    return True


def matches_published(tree: Tree, expected: Sequence[Expected]) -> bool:
    """The papers' stricter rule: plain arithmetic with pi as 3.14, and an absolute tolerance."""
    try:
        return abs(FloatValues(pi=3.14).run(tree) - expected[0].value) < PUBLISHED_TOLERANCE
    except InputError:
        return False


def interval(right: int, count: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share.

    >>> [round(end, 3) for end in interval(50, 100)]
    [0.404, 0.596]
    """
    z = 1.96
    centre, spread = right + z**2 / 2, z * math.sqrt(right * (count - right) / count + z**2 / 4)
    return max((centre - spread) / (count + z**2), 0), min((centre + spread) / (count + z**2), 1)


def with_answers(row: Row) -> Row:
    """The row with its tree's own answers, if it stores none. Raises DataError for a label that can't be read."""
    try:
        for answer in row.answers:
            Unit.parse(answer.unit or "m")
        tree = parse_tree(row.tree) if row.tree else None
    except (TreeSyntaxError, UnitError) as error:
        raise DataError(f"in {row.source}, {row.text[:50]!r}: {error}") from error
    if row.answers or not row.lacks_answers or not tree or is_no_answer(tree):
        return row
    try:
        answers = execute(tree, read_problem(row.text))
    except InputError:
        return row
    return replace(row, answers=tuple(Expected(answer.unrounded, unit_name(answer.unit)) for answer in answers))


@dataclass(frozen=True)
class Outcome:
    row: Row
    solution: Solution
    set_name: str = ""

    @property
    def is_right(self) -> bool:
        """An unsure result counts by its best reading. A problem with no answer is right when it is refused."""
        readings = self.solution.readings
        return reaches(readings[0].execution if readings else None, self.row.answers)

    @property
    def is_solved(self) -> bool:
        return self.solution.status == "solved"

    @property
    def tree_size(self) -> str:
        nodes = size(parse_tree(self.row.tree)) if self.row.tree and self.row.answers else 0
        return "no tree" if not nodes else "1-4 nodes" if nodes < 5 else "5-8 nodes" if nodes < 9 else "9+ nodes"

    def to_json(self) -> dict[str, Any]:
        solution = self.solution
        return {
            "set": self.set_name,
            "text": self.row.text,
            **({"picture": self.row.picture.name} if self.row.picture else {}),
            "expected": [answer.value for answer in self.row.answers],
            "expected_tree": self.row.tree or self.row.equation or "",
            "status": solution.status,
            "confidence": round(solution.confidence, 4),
            "answers": [answer.value for answer in solution.answers],
            "tree": str(solution.tree or (solution.reason and solution.reason.code)),
        }


def figures(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    def share(hits: Iterable[bool]) -> float | None:
        marks = list(hits)
        return round(sum(marks) / len(marks), 4) if marks else None

    answerable = [outcome for outcome in outcomes if outcome.row.answers]
    return {
        "accuracy": share(outcome.is_right for outcome in outcomes),
        "count": len(outcomes),
        "answerable": len(answerable),
        "answerable_accuracy": share(outcome.is_right for outcome in answerable),
        "coverage": share(outcome.is_solved for outcome in answerable),
        "solved": sum(outcome.is_solved for outcome in outcomes),
        "precision": share(outcome.is_right for outcome in outcomes if outcome.is_solved),
        "held_back": share(not outcome.is_solved for outcome in outcomes if not outcome.row.answers),
    }


def figures_by(outcomes: Sequence[Outcome], group: Callable[[Outcome], str]) -> dict[str, dict[str, Any]]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[group(outcome)].append(outcome)
    return {name: figures(groups[name]) for name in sorted(groups)}
