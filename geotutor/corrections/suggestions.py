"""Trees that reach a known answer: the model's own first, then small edits. One may reach it by luck."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from geotutor.corrections.edits import Edit, Edits
from geotutor.corrections.label import Label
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


def reaching(answer: str, current: Label, readings: Sequence[Tree]) -> list[Label]:
    """`readings` are the model's trees, likeliest first. Raises InputError if the answer can't be read."""
    problem = current.problem
    if not (values := read_values(answer, problem)):
        raise InputError("unreadable", UNREADABLE)
    tried: set[Tree] = set()

    def fresh(trees: Iterable[Tree]) -> Iterator[Label]:
        for tree in trees:
            if tree not in tried and (used_givens(tree, problem) or not problem.givens):
                tried.add(tree)
                yield Label(problem, tree)

    def hits(trees: Iterable[Tree]) -> list[Label]:
        labels = islice(fresh(trees), max(MAX_TRIED - len(tried), 0))
        near = ((label, run) for label in labels if (run := label.execution) and _is_near(run, values))
        return [label for label, run in near if not run.clashes and gives_key(run, answer)]

    def edited(trees: Iterable[Tree], only_likely: bool) -> Iterator[Tree]:
        edits = chain.from_iterable(_every_edit(Label(problem, tree)) for tree in trees)
        return (edit.tree for edit in edits if edit.is_likely or not only_likely)

    def plainest(label: Label) -> tuple[int, bool, int]:
        has_formula = any(is_call(node, *FORMULAS) for _, node in walk(label.tree))
        return -len(used_givens(label.tree, problem)), not has_formula, size(label.tree)

    seeds = [current.tree, *readings[:READINGS_EDITED]]
    found = hits(readings)
    nearby = hits(edited(seeds, only_likely=True))
    if not (found or nearby):
        nearby = hits(edited(seeds[:1], only_likely=False)) + hits(edited(edited(seeds, True), True))
    ranked = sorted(found + nearby, key=lambda label: (plainest(label)[:2], label not in found, plainest(label)))
    return ranked[:MAX_SUGGESTIONS]


def _every_edit(label: Label) -> Iterator[Edit]:
    for path, _ in walk(label.tree):
        edits = Edits(label, path)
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
