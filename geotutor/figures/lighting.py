"""Which pieces, sides and labels of a problem's diagram a node of its tree is about."""

from functools import lru_cache

from geotutor.figures.solid_lighting import solid_spotlights
from solver.diagrams.diagram import Diagram
from solver.diagrams.figure_working import FigureWorking, Spotlight, work_out
from solver.errors import InputError
from solver.trees.execution import Execution
from solver.trees.nodes import Path, node_at
from solver.trees.queries import used_givens


def lit_by(execution: Execution, visiting: Path | None, is_choosing: bool = False) -> tuple[set[int], list[Spotlight]]:
    """The labels that the node's value comes from; and its own side, or its piece with that piece's sides.

    Someone who `is_choosing` a formula or a number is shown only which piece is meant.
    """
    problem = execution.problem
    if visiting is None or not problem.diagram:
        return set(), []
    lights = _spotlights(execution)
    pieces = [path for path, light in lights.items() if light.kind == "piece" and visiting[: len(path)] == path]
    is_side = visiting in lights and visiting not in pieces
    sides = [visiting] if is_side else [path for path in lights if path[:-1] == visiting and path]
    around = sorted(pieces, key=len)[-1:]
    if is_choosing:
        return set(), [lights[path] for path in around]
    labels = (problem.givens[given].label for given in used_givens(node_at(execution.tree, visiting), problem))
    return {label for label in labels if label is not None}, [lights[path] for path in (*around, *sides)]


def _spotlights(execution: Execution) -> dict[Path, Spotlight]:
    """They are not stored with a tree, so the diagram is worked again. A tree that a person changed has none."""
    if (diagram := execution.problem.diagram) and diagram.solid:
        return solid_spotlights(diagram, execution.tree)
    try:
        working = _worked(execution.problem.diagram, execution.problem.text)
    except InputError:
        return {}
    return working.spotlights if working.tree == execution.tree else {}


@lru_cache(maxsize=64)
def _worked(diagram: Diagram, text: str) -> FigureWorking:
    return work_out(diagram, text)
