"""What holds between the lengths of any figure.

Lines that are known to be parallel or square to one another make a frame with two axes. The gap between two points
along an axis is a measure, whether or not a line shows it. Gaps add up, and a sloping line is the hypotenuse of two.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, permutations

import networkx as nx
from networkx.utils import UnionFind

from solver.diagrams.plane import along, corners_of, heading, opening, slant, unit
from solver.diagrams.reasoning.angle_facts import Parallels
from solver.diagrams.reasoning.construction import Construction, length
from solver.diagrams.reasoning.ledger import Ledger
from solver.diagrams.reasoning.ways import Extent, Total, Way, call
from solver.trees.nodes import Tree, X

BACKWARDS = 3  # the cost of a formula that has to be solved


@dataclass(eq=False)
class Axis:
    direction: complex
    points: set[int]
    lines: list[int]  # those of its frame
    levels: "UnionFind[int]" = field(default_factory=UnionFind)  # points that are equally far along it
    across: "Axis | None" = None


class Frames:
    def __init__(self, built: Construction, ledger: Ledger, parallels: Parallels, lined_up: bool) -> None:
        self.built, self.ledger, self.parallels = built, ledger, parallels
        self.axes: list[Axis] = []
        spans = [label for label in built.figure.diagram.labels if label.kind == "span"]
        for lines in self._frames([heading(span.direction) for span in spans]):
            direction = unit(max(map(built.direction, lines), key=abs))
            points = {point for line in lines for point in built.lines[line]}
            points |= {point for span in spans if _fits(heading(span.direction), direction) for point in span.points}
            first, second = Axis(direction, points, lines), Axis(direction * 1j, points, lines)
            first.across, second.across = second, first
            self.axes += [first, second]
            for line in lines:
                (second if slant(built.direction(line), direction) < 45 else first).levels.union(*built.lines[line])
            for axis in (first, second) if lined_up and len(lines) > 2 else ():
                for pair in combinations(points, 2):
                    if abs(along(built.figure.vector(*pair), axis.direction)) < 0.6 * built.figure.slack:
                        axis.levels.union(*pair)
        for axis in self.axes:
            self._add_gaps(axis)
        for axis in self.axes[::2]:
            self._add_slopes(axis)

    def gap(self, axis: Axis, first: int, second: int) -> Extent:
        """How far apart two points are along an axis."""
        measure = Extent("gap", (first, second), axis.direction)
        self.ledger.equate(Extent("level", tuple(sorted((axis.levels[first], axis.levels[second]))), axis), measure)
        return measure

    def axis_along(self, first: int, second: int) -> Axis | None:
        """The axis that runs from one point to the other, if one is known to."""
        fitting = [
            axis
            for axis in self.axes
            if axis.across
            and {first, second} <= axis.points
            and axis.across.levels[first] == axis.across.levels[second]
        ]
        return max(fitting, key=lambda axis: len(axis.lines), default=None)

    def span(self, first: int, second: int, direction: complex) -> Extent:
        for axis in self.axes:
            if slant(axis.direction, direction) < 3 and {first, second} <= axis.points:
                return self.gap(axis, first, second)
        is_direct = slant(self.built.figure.vector(first, second), direction) < 3
        return length(first, second) if is_direct else Extent("gap", (first, second), direction)

    def _frames(self, spans: list[complex]) -> list[list[int]]:
        built = self.built
        turns: nx.DiGraph[int] = nx.DiGraph()  # between families of lines, where the angle is known
        turns.add_nodes_from(map(self.parallels.family, range(len(built.lines))))
        for one, other in combinations(list(turns), 2):
            if (angle := self.ledger.value(self.parallels.between(one, other))) is not None:
                twice = (unit(built.direction(other)) / unit(built.direction(one))) ** 2
                turns.add_edge(one, other, turn=math.copysign(angle, twice.imag))
                turns.add_edge(other, one, turn=-math.copysign(angle, twice.imag))
        frames = UnionFind(turns)
        for group in nx.weakly_connected_components(turns):
            bearings = {min(group): 0.0}
            for one, other in nx.bfs_edges(turns, min(group)):
                bearings[other] = bearings[one] + turns.edges[one, other]["turn"]
            for one, other in combinations(group, 2):
                if abs(math.remainder(bearings[one] - bearings[other], 90)) < 1e-6 and _fits(
                    built.direction(one), built.direction(other), 15
                ):
                    frames.union(one, other)
        for span in spans:  # a dimension line is drawn along, or square to, what it measures
            frames.union(*(family for family in turns if _fits(built.direction(family), span, 2)))
        lines = defaultdict(list)
        for line in range(len(built.lines)):
            lines[frames[self.parallels.family(line)]].append(line)
        return list(lines.values())

    def _add_gaps(self, axis: Axis) -> None:
        figure = self.built.figure
        for first, second in combinations(sorted(axis.points), 2):
            if axis.across and axis.across.levels[first] == axis.across.levels[second]:
                self.ledger.equate(length(first, second), self.gap(axis, first, second))
        place = {axis.levels[point]: along(figure.spots[point], axis.direction) for point in sorted(axis.points)}
        for a, b, c in combinations(sorted(place, key=place.__getitem__), 3):
            if min(place[b] - place[a], place[c] - place[b]) > figure.slack:  # otherwise their order is not known
                self.ledger.totals.append(Total((self.gap(axis, a, b), self.gap(axis, b, c)), self.gap(axis, a, c)))

    def _add_slopes(self, axis: Axis) -> None:
        built, other = self.built, axis.across
        assert other
        labelled = [label.points for label in built.figure.diagram.labels if label.kind == "length"]
        for first, second in combinations(sorted(axis.points), 2):
            line = built.line_through.get((first, second))
            arm = built.figure.vector(first, second) / axis.direction
            is_sloping = min(abs(arm.real), abs(arm.imag)) > built.figure.slack and self.axis_along(
                first, second
            ) not in (axis, other)
            if not is_sloping or (line is None and {first, second} not in map(set, labelled)):
                continue
            side, legs = length(first, second), (self.gap(axis, first, second), self.gap(other, first, second))
            self.ledger.ways += _pythagoras(*legs, side)
            self.ledger.right_triangles.append((*legs, side))
            for base in {self.parallels.family(base) for base in axis.lines} if line is not None else ():
                near, far = legs if slant(built.direction(base), axis.direction) < 45 else legs[::-1]
                self.ledger.ways += _trigonometry(self.parallels.between(line or 0, base), far, near, side)


def _fits(one: complex, other: complex, spare: float = 3) -> bool:
    return not spare < slant(one, other) < 90 - spare


def _pythagoras(a: Extent, b: Extent, c: Extent) -> Iterator[Way]:
    yield Way(c, (a, b), math.hypot, lambda *legs: call("hypotenuse", *legs))
    for sought, leg in ((a, b), (b, a)):
        yield Way(
            sought,
            (leg, c),
            lambda b, c: math.sqrt(c * c - b * b),
            lambda b, c: call("solve", call("hypotenuse", b, X), c),
            BACKWARDS,
        )


def _trigonometry(angle: Extent, opposite: Extent, adjacent: Extent, hypotenuse: Extent) -> Iterator[Way]:
    yield from _ratio("sine_opposite", opposite, hypotenuse, angle)
    yield from _ratio("cosine_adjacent", adjacent, hypotenuse, angle)
    yield from _ratio("tangent_opposite", opposite, adjacent, angle)


RATIOS = {
    "sine_opposite": (math.sin, math.asin),
    "cosine_adjacent": (math.cos, math.acos),
    "tangent_opposite": (math.tan, math.atan),
}


def _ratio(formula: str, top: Extent, bottom: Extent, angle: Extent) -> Iterator[Way]:
    ratio, inverse = RATIOS[formula]
    yield Way(top, (bottom, angle), lambda b, a: b * ratio(math.radians(a)), lambda *parts: call(formula, *parts))
    yield Way(
        bottom,
        (top, angle),
        lambda t, a: t / ratio(math.radians(a)),
        lambda t, a: call("solve", call(formula, X, a), t),
        BACKWARDS,
    )
    yield Way(
        angle,
        (top, bottom),
        lambda t, b: math.degrees(inverse(t / b)),
        lambda t, b: call("solve", call(formula, b, X), t),
        BACKWARDS + 1,
        ratio=formula,
    )


def add_triangle_rules(built: Construction, ledger: Ledger) -> None:
    """The sine and cosine rules, which cost more than anything that a right angle gives."""

    def sine(degrees: float) -> float:
        return math.sin(math.radians(degrees))

    def third_side(a: float, b: float, angle: float) -> float:
        return math.sqrt(a * a + b * b - 2 * a * b * sine(90 - angle))

    def enclosed(a: float, b: float, c: float) -> float:
        return math.degrees(math.acos((a * a + b * b - c * c) / (2 * a * b)))

    def enclosed_tree(a: Tree, b: Tree, c: Tree) -> Tree:
        return call("solve", call("cosine_rule", a, b, X), c)

    for ring in (ring for ring in built.polygons if len(ring) == 3):
        facing = [(length(a, b), built.angle(a, at, b)) for a, at, b in corners_of(ring)]
        for (a, at_a), (b, at_b), (c, at_c) in permutations(facing):
            ledger.ways.append(
                Way(
                    b,
                    (a, at_a, at_b),
                    lambda a, x, y: a * sine(y) / sine(x),
                    lambda *parts: call("sine_rule", *parts),
                    12,
                )
            )
            if a.points < b.points:
                ledger.ways.append(Way(c, (a, b, at_c), third_side, lambda *parts: call("cosine_rule", *parts), 12))
                ledger.ways.append(Way(at_c, (a, b, c), enclosed, enclosed_tree, 14))


def equate_by_symmetry(built: Construction, ledger: Ledger, parallels: Parallels) -> bool:
    """Isosceles triangles, parallelograms and congruent right triangles. Whether any gave something new."""

    def are_equal(first: Extent, second: Extent) -> bool:
        values = ledger.value(first), ledger.value(second)
        return ledger.root(first) == ledger.root(second) or (
            None not in values and math.isclose(values[0] or 0, values[1] or 0)
        )

    is_new = False
    for ring in built.polygons:
        if len(ring) == 3:
            for p, apex, q in corners_of(ring):
                legs, angles = (length(p, apex), length(apex, q)), (built.angle(apex, p, q), built.angle(apex, q, p))
                for cause, effect in ((legs, angles), (angles, legs)):
                    if are_equal(*cause) and not are_equal(*effect):
                        is_new |= ledger.equate(*effect)
        elif len(ring) == 4:
            sides = [(p, q) for _, p, q in corners_of(ring)]
            families = [parallels.family(built.line_through[side]) for side in sides]
            has_equal_sides = all(are_equal(length(*sides[side]), length(*sides[side + 2])) for side in (0, 1))
            if families[:2] == families[2:] or has_equal_sides:
                for side in (0, 1):
                    if not are_equal(length(*sides[side]), length(*sides[side + 2])):
                        is_new |= ledger.equate(length(*sides[side]), length(*sides[side + 2]))
                    if (
                        families[side] != families[side + 2]
                        and opening(built.figure.vector(*sides[side]), built.figure.vector(*sides[side + 2])) > 170
                    ):
                        parallels.add((families[side], families[side + 2]))
                        is_new = True
    for (a, b, c), (d, e, f) in combinations(ledger.right_triangles, 2):
        for same, rest in (((a, d), (b, e)), ((a, e), (b, d)), ((b, d), (a, e)), ((b, e), (a, d))):
            if are_equal(c, f) and are_equal(*same) and not are_equal(*rest):
                is_new |= ledger.equate(*rest)
    return is_new
