"""A diagram's lines together with those that the working needs, and the measures that they make."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, pairwise

import shapely

from solver.diagrams.faces import faces_of, outline, polygon_of
from solver.diagrams.incidence import Edge, Incidence, Round
from solver.diagrams.plane import corners_of, opening, signed_area
from solver.diagrams.reasoning.ways import Extent

Ring = tuple[int, ...]  # a polygon's corners, clockwise


def length(first: int, second: int) -> Extent:
    return Extent("length", (min(first, second), max(first, second)))


def radius(round: Round) -> Extent:
    return Extent("radius", (round.centre,), round)


class Construction:
    """Every radius to a point of a circle is taken as drawn, and so is each of the `helpers`."""

    def __init__(self, figure: Incidence, helpers: Sequence[tuple[int, int]] = ()) -> None:
        self.figure = figure
        self.spokes = [(round, point) for round in figure.rounds for point in figure.on_round(round)]
        pairs = [(segment.start, segment.end) for segment in figure.diagram.segments]
        pairs += [*helpers, *((round.centre, point) for round, point in self.spokes)]
        self.lines = figure.merged([figure.between(*pair) for pair in pairs])
        self.rays = figure.rays(self.lines)
        self.line_through = {
            pair: place
            for place, line in enumerate(self.lines)
            for a, b in combinations(line, 2)
            for pair in ((a, b), (b, a))
        }

    def direction(self, line: int) -> complex:
        return self.figure.vector(self.lines[line][0], self.lines[line][-1])

    def towards(self, vertex: int, point: int) -> int | None:
        """The first point on the way from the vertex to this one, if a line joins them."""
        if (vertex, point) not in self.line_through:
            return None
        line = self.lines[self.line_through[vertex, point]]
        return line[line.index(vertex) + (1 if line.index(point) > line.index(vertex) else -1)]

    def angle(self, first: int, vertex: int, second: int, is_reflex: bool = False) -> Extent:
        arms = sorted(point if (step := self.towards(vertex, point)) is None else step for point in (first, second))
        return Extent("reflex" if is_reflex else "angle", (arms[0], vertex, arms[1]))

    def drawn_angle(self, first: int, vertex: int, second: int) -> float:
        arms = []
        for point in (first, second):  # a whole line gives its direction more exactly than a short piece of it
            arm = self.figure.vector(vertex, point)
            whole = self.direction(self.line_through[vertex, point]) if (vertex, point) in self.line_through else arm
            arms.append(whole if opening(whole, arm) < 90 else -whole)
        return opening(*arms)

    def is_straight(self, first: int, vertex: int, second: int) -> bool:
        line = self.line_through.get((first, vertex))
        return line is not None and line == self.line_through.get((vertex, second))

    def inner_angle(self, before: int, vertex: int, after: int) -> Extent:
        """At a corner of a clockwise ring."""
        turns_left = signed_area([self.figure.spots[point] for point in (before, vertex, after)]) < 0
        return self.angle(before, vertex, after, turns_left)

    def clockwise(self, ring: Sequence[int]) -> Ring:
        ring = tuple(ring if signed_area([self.figure.spots[point] for point in ring]) > 0 else reversed(ring))
        first = ring.index(min(ring))
        return ring[first:] + ring[:first]

    def corners(self, ring: Sequence[int]) -> Ring:
        return self.clockwise(
            [at for before, at, after in corners_of(ring) if not self.is_straight(before, at, after)] or ring
        )

    def shape(self, ring: Sequence[int]) -> shapely.Geometry:
        return polygon_of([self.figure.spots[point] for point in ring])

    @cached_property
    def polygons(self) -> list[Ring]:
        """Every triangle and quadrilateral, and the faces and outlines that have more sides."""
        joined = {point: {b for a, b in self.line_through if a == point} for point in self.rays}
        rings: list[Sequence[int]] = []
        for first, third in combinations(sorted(joined), 2):
            shared = sorted(point for point in joined[first] & joined[third] if point > first)
            rings += [(first, second, third) for second in shared if third in joined[first] and second < third]
            rings += [(first, second, third, fourth) for second, fourth in combinations(shared, 2)]
        rings = [ring for ring in rings if not any(self.is_straight(*corner) for corner in corners_of(ring))]
        rings = [ring for ring in rings if len(ring) == 3 or self._is_simple(ring)]
        return list(dict.fromkeys([*map(self.clockwise, rings), *map(self.corners, self._straight_outlines())]))

    def is_drawn(self, ring: Ring) -> bool:
        """Whether all of its sides are solid lines of the diagram."""
        solid = {frozenset((edge.start, edge.end)) for edge in self.figure.edges if not edge.round and not edge.dashed}
        drawn = [
            [point for point in self.figure.between(a, b) if point in self._drawn_points]
            for _, a, b in corners_of(ring)
        ]
        return all(frozenset(pair) in solid for side in drawn for pair in pairwise(side))

    @cached_property
    def _drawn_points(self) -> set[int]:
        return {point for edge in self.figure.edges for point in (edge.start, edge.end)}

    def _is_simple(self, ring: Sequence[int]) -> bool:
        turns = [signed_area([self.figure.spots[point] for point in corner]) > 0 for corner in corners_of(ring)]
        return sum(turns) != 2

    def _straight_outlines(self) -> Iterator[list[int]]:
        straight = [edge for edge in self.figure.edges if not edge.round]
        for edges in (straight, [edge for edge in straight if not edge.dashed]):
            faces = faces_of(self.figure, edges)
            for border in [*(face.edges for face in faces), outline(face.edges for face in faces)]:
                yield from (ring for ring in loops(border) if len({*ring}) == len(ring) > 2)


def loops(edges: frozenset[Edge]) -> list[list[int]]:
    """The closed walks that these edges make, each as its points."""
    left, found = sorted(edges, key=lambda edge: (edge.start, edge.end)), []
    while left:
        ring, edge = [], left[0]
        while True:
            left.remove(edge)
            ring.append(edge.start)
            following = [other for other in left if other.start == edge.end]
            if edge.end == ring[0] or not following:
                break
            edge = following[0]
        found.append(ring)
    return found
