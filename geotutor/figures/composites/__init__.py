"""Shapes that are drawn as one figure, where both the tree and the words say that they are one."""

from collections.abc import Sequence

from geotutor.figures.composites.attached import crossing_paths, with_ends
from geotutor.figures.composites.composite import Composite
from geotutor.figures.composites.cutouts import cut_out
from geotutor.figures.composites.hollows import hollowed
from geotutor.figures.composites.pieces import Sum, sums_of
from geotutor.figures.composites.stacks import stacked
from geotutor.figures.subjects import Subject
from solver.trees.execution import Execution

JOINS = (crossing_paths, cut_out, with_ends, stacked, hollowed)


def composites_of(execution: Execution, subjects: Sequence[Subject]) -> list[tuple[Composite, list[Sum]]]:
    """Each with the sums that measure it. Working that the tree repeats is one composite."""
    found: dict[object, tuple[Composite, list[Sum]]] = {}
    for total in sums_of(execution, subjects):
        if composite := next(filter(None, (join(total, execution.problem.text) for join in JOINS)), None):
            key = (
                composite.name.say("en", first="", rest=""),
                *((each.subject.path, each.count) for each in composite.pieces),
            )
            found.setdefault(key, (composite, []))[1].append(total)
    return list(found.values())
