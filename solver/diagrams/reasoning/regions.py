"""A region's area, as table shapes added and taken away; and its perimeter."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import shapely

from solver.diagrams.faces import polygon_of
from solver.diagrams.incidence import Edge, Incidence, Round
from solver.diagrams.plane import corners_of, crossing, in_turn, off_segment, signed_area, slant, unit


@dataclass(frozen=True)
class Slice:
    """A sector of a circle, clockwise from one point to another. All of the circle, if they are the same."""

    round: Round
    start: int
    end: int
    sign: int


@dataclass(frozen=True)
class Region:
    """A region is its slices and its polygons, each added or taken away."""

    edges: frozenset[Edge]
    slices: list[Slice]
    polygons: list[tuple[int, tuple[int, ...]]]  # a sign, and the points around it, clockwise


def split_region(figure: Incidence, edges: frozenset[Edge]) -> Region:
    """Each arc of the outline is swapped for its two radii, and its sector makes up the difference."""
    slices = _slices(edges)
    walk = [(edge.start, edge.end) for edge in edges if not edge.round]
    for piece in slices:
        if piece.start != piece.end:
            first, last = (piece.start, piece.end)[:: piece.sign]
            walk += [(first, piece.round.centre), (piece.round.centre, last)]
    steps: Counter[tuple[int, int]] = Counter()
    for start, end in walk:
        points = figure.between(start, end)
        for a, b in pairwise(points):
            steps[a, b] += 1
            steps[b, a] -= 1
    polygons = []
    for ring in _simple_loops(figure, list(steps.elements())):
        area = signed_area([figure.spots[point] for point in ring])
        if abs(area) > figure.slack * figure.size / 8:
            polygons.append((1, tuple(ring)) if area > 0 else (-1, tuple(reversed(ring))))
    return Region(edges, slices, polygons)


def _slices(edges: frozenset[Edge]) -> list[Slice]:
    """Arcs of one circle that follow on from each other are one slice."""
    following: dict[tuple[Round, int], dict[int, int]] = defaultdict(dict)
    for edge in sorted(edges, key=lambda edge: (edge.start, edge.end)):
        if edge.round:
            forwards = edge if edge.clockwise else edge.reversed()
            following[edge.round, 1 if edge.clockwise else -1][forwards.start] = forwards.end
    slices = []
    for (round, sign), onward in following.items():
        while onward:
            start = end = next((point for point in onward if point not in onward.values()), min(onward))
            while end in onward:
                end = onward.pop(end)
            slices.append(Slice(round, start, end, sign))
    return slices


def _simple_loops(figure: Incidence, steps: list[tuple[int, int]]) -> Iterator[list[int]]:
    """Where loops touch, the walk goes as straight on as it can, so that a polygon stays whole."""
    steps = sorted(steps)
    while steps:
        path = [*steps.pop(0)]
        while len(path) > 1 and (onward := [step for step in steps if step[0] == path[-1]]):
            step = max(onward, key=lambda step: (unit(figure.vector(*step)) / unit(figure.vector(*path[-2:]))).real)
            steps.remove(step)
            if step[1] in path:
                start = path.index(step[1])
                yield path[start:]
                del path[start + 1 :]
            else:
                path.append(step[1])


def cuts(figure: Incidence, ring: Sequence[int]) -> list[tuple[int, int]]:
    """Lines from a polygon's corners, along or square to their sides, that would cut it into simpler shapes."""
    spots = [figure.spots[point] for point in ring]
    corners = [(a, at, b) for a, at, b in corners_of(spots) if slant(at - a, b - at) > 5]
    inside, found = polygon_of(spots), []
    for before, at, after in corners if len(corners) > 4 else ():
        for way in (unit(side) * 1j**turn for side in (at - before, after - at) for turn in range(4)):
            probe = at + 2 * figure.slack * way
            if not inside.contains(shapely.Point(probe.real, probe.imag)) or (
                min(slant(way, at - before), slant(way, after - at)) < 5
                and min(off_segment(probe, before, at), off_segment(probe, at, after)) < figure.slack / 2
            ):
                continue
            hits = [(crossing(at, way, a, b - a), a, b) for a, b in in_turn(spots) if slant(way, b - a) > 10]
            hits = [
                hit
                for hit in hits
                if off_segment(*hit) < figure.slack and ((hit[0] - at) / way).real > 2 * figure.slack
            ]
            if hits:
                spot, a, b = min(hits, key=lambda hit: abs(hit[0] - at))
                if slant(way, b - a) > 87 or any(abs(spot - corner[1]) < figure.slack for corner in corners):
                    found.append((figure.point_at(at), figure.point_at(spot)))
    return list(dict.fromkeys((min(pair), max(pair)) for pair in found if pair[0] != pair[1]))
