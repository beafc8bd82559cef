"""The small signs on a figure: right angles, arcs in angles, ticks and arrows on sides."""

import math
from collections import defaultdict
from itertools import combinations

import numpy as np

from solver.diagrams.diagram import FigureMark
from solver.diagrams.incidence import Incidence
from solver.diagrams.plane import bearing, in_turn, opening, slant, unit
from solver.diagrams.seeing.arrows import heads_and_ticks, small_heads
from solver.diagrams.seeing.ink import Mask, grown, runs, sampled
from solver.diagrams.seeing.strokes import Straight

LARGEST_SQUARE = 84


def right_angles(figure: Incidence, ink: Mask) -> list[tuple[FigureMark, list[Straight]]]:
    """Each little square in a corner, with its two sides."""
    near, found = grown(ink, 3), []
    for vertex, ends in figure.rays(figure.lines).items():
        for first, second in combinations(ends, 2):
            one, other = unit(figure.vector(vertex, first)), unit(figure.vector(vertex, second))
            if abs(opening(one, other) - 90) > 12:
                continue
            room = min(_arm_length(figure, vertex, end) for end in (first, second))
            if sides := square_in(figure.spots[vertex], one, other, room, ink, near):
                found.append((FigureMark("right_angle", (first, vertex, second)), sides))
    return found


def square_in(corner: complex, one: complex, other: complex, room: float, ink: Mask, near: Mask) -> list[Straight]:
    """The two sides of the mark between these arms, if there is one. On a solid it is sheared as they are."""
    sizes, steps = np.arange(9, max(10, min(LARGEST_SQUARE, 0.62 * room)))[:, None], np.linspace(0.3, 1, 12)
    sides = np.hstack([sizes * (one + steps * other), sizes * (other + steps * one)])
    fits = [
        np.minimum(*(half.mean(axis=1) for half in np.hsplit(sampled(near, corner + shift + sides), 2)))
        for shift in (0, 1.5 * (one - other), 1.5 * (other - one))
    ]
    inside = corner + sizes * np.array([0.6 * one + 0.45 * other, 0.45 * one + 0.6 * other])
    for start, stop in runs((np.max(fits, axis=0) > 0.9) & (sampled(ink, inside).mean(axis=1) < 1))[:1]:
        size = float(sizes[(start + stop) // 2, 0])
        tip = corner + size * (one + other)
        if not any(sampled(ink, tip + way * np.arange(9, 22)).all() for way in (one, other)):
            return [Straight(corner + size * way, tip, 6) for way in (one, other)]
    return []


def _arm_length(figure: Incidence, vertex: int, towards: int) -> float:
    line = next(line for line in figure.lines if vertex in line and towards in line)
    return abs(figure.vector(vertex, line[-1] if line.index(towards) > line.index(vertex) else line[0]))


def angle_arcs(figure: Incidence, spare: Mask) -> dict[tuple[int, int, int], int]:
    """How many arcs are drawn in each angle, which runs clockwise from its first arm to its second."""
    near, counts = grown(spare, 5), {}
    radii = np.arange(14, 120)[:, None]
    for vertex, ends in figure.rays(figure.lines).items():
        for first, second in in_turn(ends):
            start = bearing(figure.vector(vertex, first))
            sweep = (bearing(figure.vector(vertex, second)) - start) % 360
            ways = np.exp(1j * np.radians(start + sweep * np.linspace(0.22, 0.78, 9)))
            room = 0.7 * min(_arm_length(figure, vertex, end) for end in (first, second))
            # An arc drawn by eye is not quite centred on its vertex, so each ray may meet it a little apart.
            crossed = [
                [(a + b) / 2 for a, b in runs(ray)]
                for ray in (sampled(near, figure.spots[vertex] + radii * ways) & (radii < room)).T
            ]
            if sweep > 8 and all(crossed) and np.ptp([ray[0] for ray in crossed]) < 5 + 0.12 * crossed[4][0]:
                fine = sampled(spare, figure.spots[vertex] + radii * ways) & (abs(radii - 22 - crossed[4][0]) < 24)
                counts[first, vertex, second] = max(1, min(len(runs(ray)) for ray in fine.T))
    return counts


def side_marks(figure: Incidence, spare: Mask, ink: Mask, width: float) -> list[FigureMark]:
    """Ticks and parallel arrows. A mark alone says nothing, and is left out."""
    ticked: dict[int, list[dict[tuple[int, int], float]]] = defaultdict(list)
    arrowed: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for points in figure.lines:
        line = Straight(figure.spots[points[0]], figure.spots[points[-1]], width)
        places = {point: abs(figure.spots[point] - line.start) for point in points}
        heads, ticks = heads_and_ticks(line, spare)
        heads = heads or [
            head for head in small_heads(line, ink) if all(abs(head.tip - place) > 45 for place in places.values())
        ]
        ticks = [tick for tick in ticks if all(abs(tick - head.tip) > 20 for head in heads)]
        for group in _bunches([tick for tick in ticks if min(abs(tick - place) for place in places.values()) > 12]):
            middle = sum(group) / len(group)
            around = [(a, b) for a, b in combinations(points, 2) if places[a] < middle < places[b]]
            off_middle = {(a, b): abs((middle - places[a]) / (places[b] - places[a]) - 0.5) for a, b in around}
            ticked[len(group)].append(
                {(a, b): off + 0.08 * (points.index(b) - points.index(a)) for (a, b), off in off_middle.items()}
            )
        if inner := [head for head in heads if 40 < head.tip < line.length - 40]:
            arrowed[len(inner)].append((points[0], points[-1]))
    marks = [
        FigureMark("equal", ends, count)
        for count, group in ticked.items()
        if group[1:]
        for ends in _alike(group, figure)
    ]
    for count, lines in arrowed.items():
        if lines[1:] and all(
            slant(figure.vector(*one), figure.vector(*other)) < 8 for one, other in combinations(lines, 2)
        ):
            marks += [FigureMark("parallel", ends, count) for ends in lines]
    return marks


def _alike(ticks: list[dict[tuple[int, int], float]], figure: Incidence) -> list[tuple[int, int]]:
    """For each tick, the stretch that it is near the middle of, such that all are drawn about equally long."""

    def cost(tick: dict[tuple[int, int], float], ends: tuple[int, int], size: float) -> float:
        return tick[ends] + 1.5 * abs(math.log(abs(figure.vector(*ends)) / size))

    sizes = [abs(figure.vector(*ends)) for tick in ticks for ends in tick]
    size = min(sizes, key=lambda size: sum(min(cost(tick, ends, size) for ends in tick) for tick in ticks))
    return [min(tick, key=lambda ends: cost(tick, ends, size)) for tick in ticks]


def _bunches(places: list[float]) -> list[list[float]]:
    groups: list[list[float]] = []
    for place in sorted(places):
        if not groups or place - groups[-1][-1] > 26:
            groups.append([])
        groups[-1].append(place)
    return groups
