"""Cuboids and other prisms: a drawn polygon, and the same polygon moved along some parallel edges."""

from collections.abc import Iterator
from itertools import islice, pairwise

import networkx as nx
import numpy as np
import shapely

from solver.diagrams.faces import polygon_of
from solver.diagrams.plane import across, along, corners_of, crossing, in_turn, off_segment, slant, unit
from solver.diagrams.seeing.ink import grown
from solver.diagrams.seeing.markings import square_in
from solver.diagrams.seeing.solids.form import CORNER, PARALLEL, Drawing, Form, MeasuredLine, is_level_or_upright
from solver.diagrams.seeing.strokes import Straight

MAX_DIRECTIONS, MAX_ENDS, MAX_CORNERS = 6, 40, 12
SHORTEST_EDGE = 26


def prisms(drawing: Drawing) -> Iterator[Form]:
    found: list[list[complex]] = []
    for direction in _directions(drawing.solid_lines):
        for near in _polygons(drawing, direction):
            for far in _far_ends(drawing, near, direction):
                corners = [*near, *far]
                is_new = not any(
                    len(other) == len(corners) and abs(np.subtract.outer(corners, other)).min(axis=1).max() < 2 * CORNER
                    for other in found
                )
                if is_new and _is_drawn(drawing, near, far):
                    found.append(corners)
                    yield (_cuboid if _is_box(near, far) else _prism)(drawing, near, far)


def _directions(lines: list[Straight]) -> list[complex]:
    """Those that several lines share."""
    shared: list[complex] = []
    for line in lines:
        is_shared = sum(slant(line.direction, other.direction) < PARALLEL for other in lines) > 1
        if is_shared and all(slant(line.direction, other) >= PARALLEL for other in shared):
            shared.append(line.direction)
    return shared[:MAX_DIRECTIONS]


def _polygons(drawing: Drawing, direction: complex) -> Iterator[list[complex]]:
    """The closed outlines that have no side in this direction."""
    sides: nx.Graph[complex] = nx.Graph()
    for line in drawing.solid_lines:
        if slant(line.direction, direction) > PARALLEL:
            on = [corner for corner in drawing.corners if off_segment(corner, line.start, line.end) < CORNER]
            sides.add_edges_from(pairwise(sorted(on, key=lambda corner: along(corner, line.direction))))
    for ring in islice(nx.simple_cycles(nx.k_core(sides, 2), MAX_CORNERS + 4), MAX_ENDS):
        ring = [at for before, at, after in corners_of(ring) if off_segment(at, before, after) > 0.7 * CORNER]
        if 3 <= len(ring) <= MAX_CORNERS and min(abs(a - b) for a, b in in_turn(ring)) > SHORTEST_EDGE:
            shape = shapely.Polygon([(corner.real, corner.imag) for corner in ring])
            if shape.is_valid and shape.area > 2000:
                yield ring


def _far_ends(drawing: Drawing, near: list[complex], direction: complex) -> Iterator[list[complex]]:
    """An edge leaves each of the two outermost corners. A figure drawn by eye misses the true places a little."""
    outermost = [choose(near, key=lambda corner: across(corner, direction)) for choose in (min, max)]
    first, second = (
        [
            shift
            for shift in (other - corner for other in drawing.corners)
            if abs(shift) > SHORTEST_EDGE and abs(across(shift, direction)) < 6 + 0.1 * abs(shift)
        ]
        for corner in outermost
    )
    for shift in [(a + b) / 2 for a in first for b in second if abs(a - b) < CORNER + 0.1 * abs(a)]:
        moved = [corner + shift for corner in near]
        nearest = [min(drawing.corners, key=lambda corner: abs(corner - spot)) for spot in moved]
        far = [a if abs(a - b) < 10 + 0.05 * abs(shift) else b for a, b in zip(nearest, moved, strict=True)]
        yield [corner + 0.5 * (corner in near) for corner in far] if len({*far}) == len(far) else moved


def _is_drawn(drawing: Drawing, near: list[complex], far: list[complex]) -> bool:
    """Whether every edge is there that the near end does not hide."""
    front, shift = polygon_of(near).buffer(-2), far[0] - near[0]
    for (a, b), (c, d) in zip(in_turn(near), in_turn(far), strict=True):
        is_open = not front.intersects(polygon_of([a, b, d, c])) and abs(across(shift, b - a)) > CORNER
        if is_open and not all(drawing.has(*edge) for edge in ((a, c), (c, d), (d, b))):
            return False
    outermost = [choose(range(len(near)), key=lambda at: across(near[at], shift)) for choose in (min, max)]
    return all(drawing.has(near[at], far[at]) for at in outermost)


def _is_box(near: list[complex], far: list[complex]) -> bool:
    sides = [b - a for a, b in in_turn(near)]
    is_parallelogram = len(near) == 4 and all(slant(sides[at], sides[at + 2]) < 9 for at in (0, 1))
    return is_parallelogram and any(slant(edge, 1j) < 9 for edge in (*sides, far[0] - near[0]))


def _edges(near: list[complex], far: list[complex]) -> list[Straight]:
    """The sides of each end, and then the edges between them. Those behind the solid have a gap."""
    front, shift = polygon_of(near).buffer(-3), far[0] - near[0]
    edges = [Straight(a, b) for a, b in in_turn(near)]
    for a, b, depth in (*((a, b, 1) for a, b in in_turn(far)), *((a, b, 0.5) for a, b in zip(near, far, strict=True))):
        towards = (a + b) / 2 - depth * shift * np.linspace(0, 1, 20)
        edges.append(Straight(a, b, gap=8 * bool(shapely.contains_xy(front, towards.real, towards.imag).any())))
    return edges


def _along(drawing: Drawing, edge: Straight, quantity: str = "") -> MeasuredLine:
    is_drawn = not edge.gap or drawing.has(*edge.ends)
    return MeasuredLine(edge, quantity, is_drawn, is_level_or_upright(edge.direction), 0.9 if edge.gap else 0.3)


def _cuboid(drawing: Drawing, near: list[complex], far: list[complex]) -> Form:
    edges = _edges(near, far)
    axes = sorted((edges[at].direction for at in (0, 1, 8)), key=lambda direction: slant(direction, 1))
    names = dict(zip(("length", "width", "height"), axes, strict=True))
    measures = [
        _along(drawing, edge, min(names, key=lambda name: slant(names[name], edge.direction))) for edge in edges
    ]
    spare = drawing.spare(edge.path() for edge in edges)
    diagonals = [Straight(near[at], far[at - 2]) for at in range(4)]
    measures += [MeasuredLine(line, "diagonal", True, False) for line in diagonals if spare.has(line)]
    return Form("cuboid", edges, measures, axes=tuple(axes))


def _prism(drawing: Drawing, near: list[complex], far: list[complex]) -> Form:
    edges, ink = _edges(near, far), grown(drawing.ink, 3)
    measures, spare = [_along(drawing, edge) for edge in edges], drawing.spare(edge.path() for edge in edges)
    for end in (near, far):
        heights: list[MeasuredLine] = []
        for line, is_plumb in _heights(drawing, end, far[0] - near[0]):
            is_drawn = spare.has(line)
            if (is_drawn or is_plumb) and all(other.line.distance(line.path()).max() > CORNER for other in heights):
                heights.append(MeasuredLine(line, "", is_drawn, is_level_or_upright(line.direction), -0.3))
        measures += heights
    squares = [
        (a, at, b)
        for end in (near, far)
        for a, at, b in corners_of(end)
        if len(end) < 5 and _may_be_square(a - at, b - at, far[0] - near[0])
        if square_in(at, unit(a - at), unit(b - at), min(abs(a - at), abs(b - at)), drawing.ink, ink)
    ]
    axes = tuple(edge.direction for edge in (*edges[: len(near)], edges[-1]))
    return Form("", edges, measures, bodies=[("prism", [*near, *far])], right_angles=squares, axes=axes)


def _may_be_square(one: complex, other: complex, shift: complex) -> bool:
    """Hidden edges that cross a corner can look like a mark."""
    return slant(one, other) > 84 or any(slant(edge, 1j) < PARALLEL for edge in (one, other, shift))


def _heights(drawing: Drawing, end: list[complex], shift: complex) -> Iterator[tuple[Straight, bool]]:
    """Lines that may be heights of an end, each down to its foot, and whether a dimension line could stand for it."""
    sides = [Straight(a, b) for a, b in in_turn(end)]
    ground = min(sides, key=lambda side: (slant(side.direction, 1) > PARALLEL, -(side.start + side.end).imag))
    plumb = 1j * ground.direction if slant(ground.direction, 1) < PARALLEL else 1j
    for side in sorted(sides, key=lambda side: side is not ground):
        for corner in (corner for corner in end if abs(across(corner - side.start, side.direction)) > 2 * CORNER):
            ways = [plumb, 1j * side.direction, *[(side.start + side.end) / 2 - corner] * (len(end) == 3)]
            for way in (way for way in ways if slant(way, side.direction) > 25):
                line = Straight(corner, crossing(corner, way, side.start, side.direction))
                is_plumb = way == plumb and side is ground
                is_side = any(other.distance(line.path()).max() < CORNER for other in sides)
                if not is_side and (is_plumb or side.distance(line.end) < CORNER):
                    yield line, is_plumb
    for line in drawing.lines:  # between parallel sides it may stand anywhere
        tops, feet = ([side for side in sides if side.distance(tip) < CORNER + line.gap] for tip in line.ends)
        for top, foot in ((top, foot) for top in tops for foot in feet if top is not foot):
            is_across = slant(top.direction, foot.direction) < PARALLEL < 25 < slant(line.direction, foot.direction)
            if is_across and slant(line.direction, shift) > PARALLEL:
                tips = (crossing(line.start, line.direction, side.start, side.direction) for side in (top, foot))
                yield Straight(next(tips), next(tips)), False
