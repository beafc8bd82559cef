"""Lifting public geometry problems into formula trees: the beam is searched for one that gives the published answer."""

from collections.abc import Iterator, Sequence
from typing import Any

from data.rows import Row
from kg.formulas import FORMULAS
from solver.deciding.candidates import Candidate, search
from solver.errors import InputError
from solver.evaluation import reaches
from solver.models.interface import Model
from solver.problem import Problem
from solver.reading.reader import read_problem
from solver.trees.nodes import is_call, numbers_in, size, walk

BATCH, WIDTH = 16, 24
LEAST_LIKELY = 1e-4


def lift(model: Model, rows: Sequence[Row]) -> Iterator[dict[str, Any] | None]:
    """For each row, a row in the bank's format, or None where no tree was found."""
    readable: list[tuple[Row, Problem]] = []
    for row in sorted(rows, key=lambda row: len(row.text)):
        try:
            problem = read_problem(row.text)
            model.check(problem)
            readable.append((row, problem))
        except InputError:
            yield None
    for start in range(0, len(readable), BATCH):
        batch = readable[start : start + BATCH]
        for (row, problem), beam in zip(batch, search(model, [problem for _, problem in batch], WIDTH), strict=True):
            found = next((c for c in beam.candidates if _is_believable(c) and reaches(c.execution, row.answers)), None)
            answers = [{"value": answer.value, "unit": answer.unit} for answer in row.answers]
            lifted = {"lang": problem.language, "text": row.text, "tree": str(found and found.tree), "answers": answers}
            yield lifted if found else None


def _is_believable(candidate: Candidate) -> bool:
    """A wrong tree can hit the right value by luck; an unlikely one with clashing units probably has."""
    if not candidate.execution or candidate.failures or candidate.probability < LEAST_LIKELY:
        return False
    has_formula = any(is_call(node, *FORMULAS) for _, node in walk(candidate.tree))
    is_sound = not candidate.execution.clashes and any(leaf.given for leaf in numbers_in(candidate.tree))
    return candidate.probability > 0.2 or (is_sound and (has_formula or size(candidate.tree) <= 7))
