"""Trees that reach a known answer: the model's own first, then small edits. One may reach it by luck."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.edits import Edit, Edits
from geotutor.marking.goals import Sought, answer_goals, is_same, places_of
from geotutor.marking.keys import gives_key
from geotutor.marking.written import UNREADABLE, Written, read_values
from kg.formulas import FORMULAS
from solver.errors import InputError
from solver.trees.execution import Execution
from solver.trees.nodes import Tree, is_call, size, walk
from solver.trees.queries import used_givens

MAX_SUGGESTIONS = 3
MAX_WORK = 20_000  # nodes run: about 2,500 small trees
EQUATION_WORK = 40  # finding a root runs both sides many times
READINGS_EDITED = 3


def reaching(answer: str, current: Annotation, readings: Sequence[Tree]) -> list[Annotation]:
    """`readings` are the model's trees, likeliest first. Raises InputError if the answer can't be read."""
    problem = current.problem
    if not (values := read_values(answer, problem)):
        raise InputError("unreadable", UNREADABLE)
    tried: set[Tree] = set()
    work = 0
    near_misses: list[Annotation] = []

    def fresh(trees: Iterable[Tree]) -> Iterator[Annotation]:
        nonlocal work
        for tree in trees:
            if work >= MAX_WORK:
                return
            if tree not in tried and (used_givens(tree, problem) or not problem.givens):
                tried.add(tree)
                work += sum(EQUATION_WORK if is_call(node, "solve") else 1 for _, node in walk(tree))
                yield Annotation(problem, tree)

    def hits(trees: Iterable[Tree]) -> list[Annotation]:
        near = ((one, run) for one in fresh(trees) if (run := one.execution) and _is_near(run, values))
        reached = [(one, run) for one, run in near if not run.clashes and gives_key(run, answer)]
        near_misses.extend(one for one, run in reached if _is_near_miss(run, values))
        return [one for one, _ in reached if one not in near_misses]

    def edited(trees: Iterable[Tree], only_likely: bool) -> Iterator[Tree]:
        edits = chain.from_iterable(_every_edit(Annotation(problem, tree)) for tree in trees)
        return (edit.tree for edit in edits if edit.is_likely or not only_likely)

    def plainest(annotation: Annotation) -> tuple[bool, int, bool, int]:
        has_formula = any(is_call(node, *FORMULAS) for _, node in walk(annotation.tree))
        is_rounded = not _is_unrounded(annotation, values)
        return is_rounded, -len(used_givens(annotation.tree, problem)), not has_formula, size(annotation.tree)

    seeds = [current.tree, *readings[:READINGS_EDITED]]
    found = hits(readings)
    nearby = hits(edited(seeds, only_likely=True))
    if not (found or nearby):
        nearby = hits(edited(seeds[:1], only_likely=False)) + hits(edited(edited(seeds, True), True))
    if not (found or nearby):  # 79 may be the model's 78.54, but an edit that gives 200.04 for 200 is luck
        found = [one for one in near_misses if one.tree in readings]
    ranked = sorted(
        found + nearby, key=lambda annotation: (plainest(annotation)[:3], annotation not in found, plainest(annotation))
    )
    return ranked[:MAX_SUGGESTIONS]


def _every_edit(annotation: Annotation) -> Iterator[Edit]:
    for path, _ in walk(annotation.tree):
        edits = Edits(annotation, path)
        yield from chain(edits.replacements(), edits.wraps(), edits.rearrangements())


def _is_unrounded(annotation: Annotation, values: Sequence[Written]) -> bool:
    goals = answer_goals(run) if (run := annotation.execution) else []
    return all(_is_met_exactly(written, goals) for written in values)


def _is_met_exactly(written: Written, goals: Sequence[Sought]) -> bool:
    return any(
        is_same(written.value(pi), value * factor)
        for goal in goals
        for pi, value in goal.values.items()
        for factor in goal.factors(written)
    )


def _is_near_miss(execution: Execution, values: Sequence[Written]) -> bool:
    """Whether the answer is a whole number that the value only rounds to, where no rounding was asked for."""
    goals = answer_goals(execution)
    wholes = [written for written in values if written.decimal and not places_of(written.decimal)]
    return not any(goal.rounding for goal in goals) and not all(_is_met_exactly(whole, goals) for whole in wholes)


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
