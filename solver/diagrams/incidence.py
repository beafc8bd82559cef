"""Which points of a diagram lie on which lines and circles."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise

import numpy as np

from solver.diagrams.diagram import Diagram
from solver.diagrams.plane import (
    across,
    along,
    bearing,
    circles_meet,
    crossing,
    heading,
    in_turn,
    line_meets_circle,
    off_segment,
    slant,
)

TOUCHING = 0.012  # of the figure's size


@dataclass(frozen=True)
class Round:
    """A circle, whether all of it is drawn or only some arcs."""

    centre: int
    radius: float


@dataclass(frozen=True)
class Edge:
    """A drawn stretch between two neighbouring points."""

    start: int
    end: int
    round: Round | None = None
    clockwise: bool = True
    dashed: bool = False

    def reversed(self) -> "Edge":
        return Edge(self.end, self.start, self.round, not self.clockwise if self.round else True, self.dashed)


class Incidence:
    """The diagram's points keep their numbers. Crossings that it does not list are added after them."""

    def __init__(self, diagram: Diagram) -> None:
        self.diagram = diagram
        self.spots = [complex(point.x, point.y) for point in diagram.points]
        reach = [self.spots[c.centre] + c.radius * corner for c in diagram.circles for corner in (1 + 1j, -1 - 1j)]
        extent = np.array([*self.spots, *reach] or [0j])
        self.size = max(float(np.ptp(extent.real)), float(np.ptp(extent.imag)), 1e-9)
        self.slack = TOUCHING * self.size
        self.names = {point.name: place for place, point in enumerate(diagram.points) if point.name}
        self.rounds: list[Round] = []
        # Each drawn arc as its circle, the bearing at which it starts, its sweep, and whether it is dashed.
        self.sweeps = [(self._round(circle.centre, circle.radius), 0.0, 360.0, False) for circle in diagram.circles]
        self._arc_ends: dict[Round, set[int]] = defaultdict(set)
        for arc in diagram.arcs:
            first, last = (self.spots[end] - self.spots[arc.centre] for end in (arc.start, arc.end))
            sweep = (bearing(last) - bearing(first)) % 360 or 360
            self.sweeps.append(
                (self._round(arc.centre, (abs(first) + abs(last)) / 2), bearing(first), sweep, arc.dashed)
            )
            self._arc_ends[self.sweeps[-1][0]] |= {arc.start, arc.end}
        self._add_crossings()

    def point_at(self, spot: complex) -> int:
        """The point there, which is added if there is none."""
        nearest = min(range(len(self.spots)), key=lambda point: abs(self.spots[point] - spot))
        if abs(self.spots[nearest] - spot) <= 2 * self.slack:
            return nearest
        self.spots.append(spot)
        return len(self.spots) - 1

    def vector(self, start: int, end: int) -> complex:
        return self.spots[end] - self.spots[start]

    def between(self, start: int, end: int) -> list[int]:
        """The points on a segment, in order, with its ends."""
        first, last = self.spots[start], self.spots[end]
        inner = [
            point
            for point, spot in enumerate(self.spots)
            if off_segment(spot, first, last) <= self.slack < min(abs(spot - first), abs(spot - last))
        ]
        return [start, *sorted(inner, key=lambda point: abs(self.spots[point] - first)), end]

    def on_round(self, round: Round) -> list[int]:
        """The points on the drawn parts of a circle, clockwise."""
        points = {point for point, spot in enumerate(self.spots) if self.is_on(round, spot)} | self._arc_ends[round]
        return sorted(points, key=lambda point: bearing(self.vector(round.centre, point)))

    def sweep(self, edge: Edge) -> float:
        """How many degrees a curved edge turns through."""
        assert edge.round
        first, last = (bearing(self.vector(edge.round.centre, end)) for end in (edge.start, edge.end))
        return (last - first if edge.clockwise else first - last) % 360 or 360

    def path(self, edge: Edge) -> list[complex]:
        """Positions along an edge, without its end."""
        if not edge.round:
            return [self.spots[edge.start]]
        centre, first = self.spots[edge.round.centre], bearing(self.vector(edge.round.centre, edge.start))
        turns = np.linspace(0, self.sweep(edge), 25)[1:-1] * (1 if edge.clockwise else -1)
        return [self.spots[edge.start], *(centre + edge.round.radius * heading(first + turn) for turn in turns)]

    @cached_property
    def edges(self) -> list[Edge]:
        straight: dict[tuple[int, int], bool] = {}
        for segment in self.diagram.segments:
            for pair in pairwise(self.between(segment.start, segment.end)):
                ends = min(pair), max(pair)
                straight[ends] = straight.get(ends, True) and segment.dashed
        edges = [Edge(*ends, dashed=dashed) for ends, dashed in straight.items() if ends[0] != ends[1]]
        for round in self.rounds:
            for start, end in in_turn(self.on_round(round)):
                middle = bearing(self.vector(round.centre, start)) + self.sweep(Edge(start, end, round)) / 2
                drawn = [
                    dashed for on, first, sweep, dashed in self.sweeps if on == round and (middle - first) % 360 < sweep
                ]
                if drawn:
                    edges.append(Edge(start, end, round, dashed=all(drawn)))
        return edges

    @cached_property
    def lines(self) -> list[list[int]]:
        """Each drawn line's points, in order. Segments that continue each other make one line."""
        return self.merged([self.between(segment.start, segment.end) for segment in self.diagram.segments])

    def merged(self, pieces: list[list[int]]) -> list[list[int]]:
        lines: list[list[int]] = []
        for piece in pieces:
            for line in [line for line in lines if self._continues(line, piece)]:
                lines.remove(line)
                piece = self._in_order({*line, *piece}, self.vector(line[0], line[-1]))
            if piece[0] != piece[-1]:
                lines.append(piece)
        return lines

    def rays(self, lines: list[list[int]]) -> dict[int, list[int]]:
        """For each point, the next point along each line that leaves it, clockwise."""
        neighbours = defaultdict(list)
        for line in lines:
            for first, second in pairwise(line):
                neighbours[first].append(second)
                neighbours[second].append(first)
        return {at: sorted(ends, key=lambda end: bearing(self.vector(at, end))) for at, ends in neighbours.items()}

    def _in_order(self, points: set[int], direction: complex) -> list[int]:
        return sorted(points, key=lambda point: along(self.spots[point], direction))

    def _continues(self, line: list[int], piece: list[int]) -> bool:
        shared = len({*line} & {*piece})
        if shared != 1:
            return shared > 1
        first, *inner, last = self._in_order({*line, *piece}, self.vector(line[0], line[-1]))
        is_straight = slant(self.vector(line[0], line[-1]), self.vector(piece[0], piece[-1])) < 6
        return is_straight and all(
            abs(across(self.vector(first, point), self.vector(first, last))) <= self.slack for point in inner
        )

    def _round(self, centre: int, radius: float) -> Round:
        for round in self.rounds:
            if round.centre == centre and abs(round.radius - radius) <= 2 * self.slack:
                return round
        self.rounds.append(Round(centre, radius))
        return self.rounds[-1]

    def is_on(self, round: Round, spot: complex) -> bool:
        arm = spot - self.spots[round.centre]
        spare = float(np.degrees(self.slack / max(round.radius, self.slack)))
        return abs(abs(arm) - round.radius) <= 1.4 * self.slack and any(
            on == round and (bearing(arm) - first + spare) % 360 <= sweep + 2 * spare
            for on, first, sweep, _ in self.sweeps
        )

    def add_crossing(self, one: tuple[int, int], other: tuple[int, int]) -> None:
        """Makes a point of the place where two segments cross, if they do."""
        a, b, c, d = (self.spots[point] for point in (*one, *other))
        if slant(b - a, d - c) > 8 and not {*one} & {*other}:
            spot = crossing(a, b - a, c, d - c)
            if max(off_segment(spot, a, b), off_segment(spot, c, d)) <= self.slack / 2:
                self._add_meeting(spot)

    def _add_crossings(self) -> None:
        for pair in combinations([(segment.start, segment.end) for segment in self.diagram.segments], 2):
            self.add_crossing(*pair)
        segments = [(self.spots[segment.start], self.spots[segment.end]) for segment in self.diagram.segments]
        for round in self.rounds:
            for a, b in segments:
                for spot in line_meets_circle(a, b, self.spots[round.centre], round.radius, self.slack):
                    if off_segment(spot, a, b) <= self.slack / 2 and self.is_on(round, spot):
                        self._add_meeting(spot)
        for one, other in combinations(self.rounds, 2):
            for spot in circles_meet(
                self.spots[one.centre], one.radius, self.spots[other.centre], other.radius, self.slack
            ):
                if self.is_on(one, spot) and self.is_on(other, spot):
                    self._add_meeting(spot)
        for round in self.rounds:  # a circle needs two points to be made of edges
            while len(points := self.on_round(round)) < 2 and round.radius > 2 * self.slack:
                arm = self.vector(points[0], round.centre) if points else round.radius
                self.spots.append(self.spots[round.centre] + arm)
                if not self.is_on(round, self.spots[-1]):
                    break

    def _add_meeting(self, spot: complex) -> None:
        if all(abs(spot - other) > 3 * self.slack for other in self.spots):
            self.spots.append(spot)
