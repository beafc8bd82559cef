"""The measure of a solid that a node of its tree stands for, whether or not it has a label."""

import shapely

from geotutor.figures.sketch import Points, Sketch
from geotutor.figures.solid_views import END, solid_view
from solver.diagrams.diagram import Diagram
from solver.diagrams.figure_working import Spotlight
from solver.explaining.naming import slot_at, slot_of_unknown
from solver.trees.nodes import Path, Tree, is_call, node_at, walk
from solver.trees.queries import formula_of

OF_THE_BASE = ("base_area", "base_perimeter")


def solid_spotlights(diagram: Diagram, tree: Tree) -> dict[Path, Spotlight]:
    """A formula's own names say what each node is, so this holds for a tree that a person changed too."""
    view = solid_view(diagram.solid, {label.quantity for label in diagram.labels})
    lights = {path: _light(view, tree, path) for path, _ in walk(tree)} if view.lines else {}
    return {path: light for path, light in lights.items() if light}


def _light(view: Sketch, tree: Tree, path: Path) -> Spotlight | None:
    node = node_at(tree, path)
    slot = slot_at(tree, path) or (slot_of_unknown(node) if is_call(node, "solve") else None)
    formula = formula_of(node)
    name = slot.name if slot else (formula.restates or formula.finds) if formula else ""
    if name in OF_THE_BASE:
        return Spotlight("piece", _positions(view.outline))
    if name in ("volume", "surface"):
        hull = shapely.MultiPoint([(at.real, at.imag) for line in view.lines for at in line.points]).convex_hull
        return Spotlight("piece", _positions(tuple(complex(*at) for at in shapely.get_coordinates(hull))))
    above = (slot_at(tree, path[:depth]) for depth in range(len(path)))
    if any(each and each.name in OF_THE_BASE for each in above) and any(part.startswith(END) for part in view.spots):
        name = END + name  # the height of a prism's end is not the prism's
    return Spotlight("length", _positions(view.spots[name].line.points)) if name in view.spots else None


def _positions(points: Points) -> tuple[tuple[float, float], ...]:
    """A sketch has y upwards, and a diagram downwards."""
    return tuple((complex(point).real, -complex(point).imag) for point in points)
