"""Strokes joined at the points where they meet: the bare figure, with no marks or labels."""

import math
from dataclasses import replace
from itertools import combinations, pairwise

from solver.diagrams.diagram import Arc, Circle, Diagram, Point, Segment
from solver.diagrams.plane import along, circles_meet, crossing, line_meets_circle, slant
from solver.diagrams.seeing.arrows import LONG
from solver.diagrams.seeing.strokes import Curve, Straight, Stroke

ON, SAME = 7.0, 15.0  # how near a point is to a stroke that it lies on, and to another that it is one with
OVERSHOOT = 48  # a stroke seems to run on along a curve that it touches, or into a first dash


class Joints:
    def __init__(self, strokes: list[Stroke], dots: list[complex]) -> None:
        self.strokes = strokes
        self.spots: list[complex] = []
        lines = sorted((stroke for stroke in strokes if isinstance(stroke, Straight)), key=lambda line: -line.length)
        curves = [stroke for stroke in strokes if isinstance(stroke, Curve)]
        # A whole circle fixes its centre better than any lines do, and a short arc worse.
        self.centres = {curve: self.place(curve.centre) for curve in curves if not curve.ends}
        pairs = sorted(
            combinations(lines, 2),
            key=lambda pair: -slant(pair[0].direction, pair[1].direction) * min(pair[1].length, 200),
        )
        for one, other in pairs:
            if slant(one.direction, other.direction) > 5:
                self._meet([crossing(one.start, one.direction, other.start, other.direction)], one, other)
        for curve in (curve for curve in curves if curve.ends):
            chords = [
                line
                for line in lines
                if line.distance(curve.centre) < max(SAME, 0.16 * curve.radius) and abs(curve.sweep - math.pi) < 0.9
            ]
            foot = next(
                (line.start + along(curve.centre - line.start, line.direction) * line.direction for line in chords),
                curve.centre,
            )
            self.centres[curve] = self.place(foot, max(SAME, curve.radius * 0.2 / curve.sweep**2))
        self.hubs = [
            (point, self.spots[point]) for point in self.centres.values()
        ]  # where a line may stop a little short
        for dot in dots:
            near = [
                point for curve, point in self.centres.items() if abs(curve.centre - dot) < SAME + 0.12 * curve.radius
            ]
            self.hubs.append(
                (min(near, key=lambda point: abs(self.spots[point] - dot)) if near else self.place(dot), dot)
            )
        for curve in curves:
            for line in lines:
                self._meet(line_meets_circle(line.start, line.end, curve.centre, curve.radius, ON), curve, line)
        for first, second in combinations(curves, 2):
            self._meet(circles_meet(first.centre, first.radius, second.centre, second.radius, ON), first, second)

    def place(self, spot: complex, within: float = SAME) -> int:
        """The point there, which is added if there is none."""
        near = [point for point, other in enumerate(self.spots) if abs(other - spot) <= within]
        if not near:
            self.spots.append(spot)
        return min(near, key=lambda point: abs(self.spots[point] - spot), default=len(self.spots) - 1)

    def on(self, stroke: Stroke) -> list[int]:
        points = [
            point
            for point, spot in enumerate(self.spots)
            if _reaches(stroke, spot) or any(abs(spot - end) < SAME for end in stroke.ends)
        ]
        return list(dict.fromkeys([*points, *(point for point, spot in self.hubs if _reaches(stroke, spot, 22))]))

    def anchor(self, stroke: Stroke, end: complex, within: float = OVERSHOOT) -> int | None:
        """The point at which a stroke ends, or None if that end is free."""
        on = self.on(stroke)
        gaps = {point: abs(self.spots[point] - end) for point in on}
        gaps |= {point: min(gaps[point], abs(spot - end) - 12) for point, spot in self.hubs if point in on}
        nearest = min(on, key=gaps.__getitem__, default=None)
        return (
            nearest
            if nearest is not None
            and gaps[nearest] < min(within * (1.6 if isinstance(stroke, Curve) else 1), stroke.length / 2) + stroke.gap
            else None
        )

    def _meet(self, spots: list[complex], one: Stroke, other: Stroke) -> None:
        for spot in spots:
            if _reaches(one, spot) and _reaches(other, spot):
                self.place(spot, SAME if isinstance(one, Straight) else 1.5 * SAME)


def _reaches(stroke: Stroke, spot: complex, extra: float = 0) -> bool:
    """Whether the spot is on the stroke, or just past one of its ends."""
    if isinstance(stroke, Curve):
        aside = abs(abs(spot - stroke.centre) - stroke.radius)
    else:
        aside = abs(((spot - stroke.start) / stroke.direction).imag)
    return aside <= ON + 1 and float(stroke.distance(spot)) <= ON + 4 + 1.3 * stroke.gap + extra


def figure_strokes(strokes: list[Stroke], dots: list[complex]) -> list[Stroke]:
    """The strokes of the figure itself, without marks, pointers and scraps of writing."""
    kept = [
        stroke
        for stroke in strokes
        if stroke.length > (LONG if isinstance(stroke, Straight) else 1.7 * LONG) or stroke.gap
    ]
    kept += _closing_sides([stroke for stroke in strokes if stroke not in kept], kept)
    while True:
        joints = Joints(kept, dots)
        held = [stroke for stroke in kept if _is_held(stroke, joints)]
        if len(held) == len(kept):
            return kept
        kept = held


def _closing_sides(short: list[Stroke], long: list[Stroke]) -> list[Stroke]:
    """Short lines are sides only where they carry on from a corner that would otherwise be open."""

    def is_open(stroke: Stroke, end: complex) -> bool:
        return all(other is stroke or other.distance(end) > 11 + other.gap for other in long)

    open_ends = [(end, stroke) for stroke in long for end in stroke.ends if is_open(stroke, end)]
    lines = [line for line in short if isinstance(line, Straight) or (line.sweep > 1.4 and line.ends)]
    sides = [
        line
        for line in lines
        if any(abs(end - tip) < 11 and on.layer == line.layer for end in line.ends for tip, on in open_ends)
    ]
    sides += [
        line
        for line in lines
        if line not in sides
        and all(any(abs(end - tip) < 11 for side in sides for tip in side.ends) for end in line.ends)
    ]
    return [
        side
        for side in sides
        if all(any(other is not side and other.distance(end) < 9 for other in [*long, *sides]) for end in side.ends)
    ]


def _is_held(stroke: Stroke, joints: Joints) -> bool:
    anchors = {joints.anchor(stroke, end, 22 if stroke.length < 2 * LONG else OVERSHOOT) for end in stroke.ends}
    if isinstance(stroke, Straight):
        is_ray = stroke.length > 1.7 * LONG and bool(joints.on(stroke))
        return is_ray or (None not in anchors and len(anchors) == 2)
    if not stroke.ends:
        return stroke.radius > 26
    return None not in anchors and not _marks_an_angle(stroke, joints)


def _marks_an_angle(curve: Curve, joints: Joints) -> bool:
    """Whether it is a small arc between two arms that go on well beyond it."""
    lines = [stroke for stroke in joints.strokes if isinstance(stroke, Straight)]
    arms = [
        [line for line in lines if line.distance(end) < 12 and min(abs(end - tip) for tip in line.ends) > 20]
        for end in curve.ends
    ]
    return (
        curve.length < 3.5 * LONG
        and curve.radius < 110
        and any(
            one.distance(curve.centre) + other.distance(curve.centre) < 1.3 * curve.radius
            and min(one.length, other.length) > 2 * curve.radius
            for one in arms[0]
            for other in arms[1]
        )
    )


def without_extensions(strokes: list[Stroke], rulers: list[Straight], dots: list[complex]) -> list[Stroke]:
    """Cuts off the thin lines that run from the figure out to the tips of a dimension line."""
    for ruler in rulers:
        for tip in ruler.ends:
            joints, trimmed = Joints(strokes, dots), []
            for stroke in strokes:
                if (
                    isinstance(stroke, Straight)
                    and slant(stroke.direction, ruler.direction) > 80
                    and stroke.distance(tip) < 16
                ):
                    stroke = _trimmed(stroke, tip, joints) or replace(stroke, end=stroke.start)
                trimmed.append(stroke)
            strokes = [stroke for stroke in trimmed if stroke.length]
    return strokes


def _trimmed(line: Straight, tip: complex, joints: Joints) -> Straight | None:
    spots = sorted((joints.spots[point] for point in joints.on(line)), key=lambda spot: along(spot, line.direction))
    if len(spots) < 2:
        return None
    spots = [line.start + along(spot - line.start, line.direction) * line.direction for spot in spots]
    return (
        replace(line, start=spots[0]) if abs(tip - line.start) < abs(tip - line.end) else replace(line, end=spots[-1])
    )


def assembled(strokes: list[Stroke], dots: list[complex], arrow_tips: list[complex]) -> Diagram:
    joints = Joints(strokes, dots)

    def end_point(stroke: Stroke, end: complex) -> int:
        is_arrow = any(abs(end - tip) < 20 for tip in arrow_tips)
        anchor = joints.anchor(stroke, end, SAME if is_arrow else OVERSHOOT)
        return joints.place(end) if anchor is None else anchor

    ends = {stroke: [end_point(stroke, end) for end in stroke.ends] for stroke in strokes}
    solid = [stroke for stroke in strokes if isinstance(stroke, Straight) and not stroke.gap]
    segments = [Segment(ends[line][0], ends[line][1]) for line in solid if len({*ends[line]}) == 2]
    arcs, circles = [], []
    for stroke in strokes:
        if isinstance(stroke, Straight) and stroke.gap:
            segments += _dashed_parts(stroke, ends[stroke], solid, joints)
        elif isinstance(stroke, Curve) and len({*ends[stroke]}) == 2 and stroke.sweep < 0.95 * math.tau:
            arcs.append(Arc(joints.centres[stroke], ends[stroke][0], ends[stroke][1], bool(stroke.gap)))
        elif isinstance(stroke, Curve):
            circles.append(Circle(joints.centres[stroke], stroke.radius))
    points = tuple(Point(spot.real, spot.imag) for spot in joints.spots)
    return Diagram(points, tuple(segments), tuple(arcs), tuple(circles))


def _dashed_parts(line: Straight, ends: list[int], solid: list[Straight], joints: Joints) -> list[Segment]:
    """A dashed line seems to go on along the solid side that it extends."""
    points = sorted({*joints.on(line), *ends}, key=lambda point: along(joints.spots[point], line.direction))
    parts: list[Segment] = []
    for start, end in pairwise(points[points.index(ends[0]) : points.index(ends[1]) + 1]):
        if not any(max(side.distance(joints.spots[start]), side.distance(joints.spots[end])) < ON for side in solid):
            parts.append(Segment(parts.pop().start if parts and parts[-1].end == start else start, end, dashed=True))
    return parts
