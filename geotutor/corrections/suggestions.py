"""Trees that reach a known answer: the model's own first, then small edits. One may reach it by luck."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.edits import Edit, Edits
from geotutor.marking.goals import answer_goals
from geotutor.marking.keys import gives_key
from geotutor.marking.written import UNREADABLE, Written, read_values
from kg.formulas import FORMULAS
from solver.errors import InputError
from solver.trees.execution import Execution
from solver.trees.nodes import Tree, is_call, size, walk
from solver.trees.queries import used_givens

MAX_SUGGESTIONS = 3
MAX_TRIED = 2500
READINGS_EDITED = 3


def reaching(answer: str, current: Annotation, readings: Sequence[Tree]) -> list[Annotation]:
    """`readings` are the model's trees, likeliest first. Raises InputError if the answer can't be read."""
    problem = current.problem
    if not (values := read_values(answer, problem)):
        raise InputError("unreadable", UNREADABLE)
    tried: set[Tree] = set()

    def fresh(trees: Iterable[Tree]) -> Iterator[Annotation]:
        for tree in trees:
            if tree not in tried and (used_givens(tree, problem) or not problem.givens):
                tried.add(tree)
                yield Annotation(problem, tree)

    def hits(trees: Iterable[Tree]) -> list[Annotation]:
        annotations = islice(fresh(trees), max(MAX_TRIED - len(tried), 0))
        near = (
            (annotation, run) for annotation in annotations if (run := annotation.execution) and _is_near(run, values)
        )
        return [annotation for annotation, run in near if not run.clashes and gives_key(run, answer)]

    def edited(trees: Iterable[Tree], only_likely: bool) -> Iterator[Tree]:
        edits = chain.from_iterable(_every_edit(Annotation(problem, tree)) for tree in trees)
        return (edit.tree for edit in edits if edit.is_likely or not only_likely)

    def plainest(annotation: Annotation) -> tuple[int, bool, int]:
        has_formula = any(is_call(node, *FORMULAS) for _, node in walk(annotation.tree))
        return -len(used_givens(annotation.tree, problem)), not has_formula, size(annotation.tree)

    seeds = [current.tree, *readings[:READINGS_EDITED]]
    found = hits(readings)
    nearby = hits(edited(seeds, only_likely=True))
    if not (found or nearby):
        nearby = hits(edited(seeds[:1], only_likely=False)) + hits(edited(edited(seeds, True), True))
    ranked = sorted(
        found + nearby, key=lambda annotation: (plainest(annotation)[:2], annotation not in found, plainest(annotation))
    )
    return ranked[:MAX_SUGGESTIONS]


def _every_edit(annotation: Annotation) -> Iterator[Edit]:
    for path, _ in walk(annotation.tree):
        edits = Edits(annotation, path)
        yield from chain(edits.replacements(), edits.wraps(), edits.rearrangements())


def _is_near(execution: Execution, values: Sequence[Written]) -> bool:
    """A test in floats, which spares nearly every tree its exact value."""
    return all(
        any(
            math.isclose(value * factor, written.value(), rel_tol=0.5 if goal.rounding else 0.05)
            for written in values
            for factor in goal.factors(written)
        )
        for value, goal in zip(execution.values, answer_goals(execution), strict=True)
    )
