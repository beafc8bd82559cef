"""Shapes with random sizes, drawn to scale. A blank label will give its length."""

import math
from dataclasses import replace
from random import Random

from geotutor.figures.drafting import lengths, points, polygon, ring, square_corners
from geotutor.figures.sketch import polar
from solver.diagrams.diagram import Arc, Circle, Diagram, FigureMark, Label, Position, Segment

# Legs with a whole hypotenuse, the longer first. None makes a sliver.
LEGS = ((4, 3), (8, 6), (12, 9), (16, 12), (20, 15), (24, 18), (12, 5), (24, 10), (15, 8), (21, 20), (28, 21), (32, 24))


def _box(width: float, height: float, left: float = 0, top: float = 0) -> list[Position]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def rectangle(random: Random) -> Diagram:
    width = random.randint(5, 12)
    shape = polygon(*_box(width, random.randint(width // 3 + 1, width - 2)), labelled=(1, 2))
    return replace(shape, marks=square_corners((1, 0, 3), (0, 1, 2), (1, 2, 3), (2, 3, 0)))


def _square(side: int) -> Diagram:
    ticks = tuple(FigureMark("equal", (corner, (corner + 1) % 4)) for corner in range(4))
    return replace(polygon(*_box(side, side), labelled=(2,)), marks=(*ticks, *square_corners((2, 3, 0))))


def square(random: Random) -> Diagram:
    return _square(random.randint(2, 10))


def three_sides(random: Random) -> Diagram:
    short, middle, base = sorted(random.sample(range(8, 16), 3))
    along = (base**2 + short**2 - middle**2) / (2 * base)
    return polygon((0, 0), (base, 0), (along, -math.sqrt(short**2 - along**2)))


def _with_height(corners: list[Position], labelled: tuple[int, ...]) -> Diagram:
    """The height falls from the last corner to the first side."""
    shape, foot = polygon(*corners, labelled=labelled), len(corners)
    return replace(
        shape,
        points=(*shape.points, *points((corners[-1][0], 0))),
        segments=(*shape.segments, Segment(foot - 1, foot, dashed=True)),
        marks=square_corners((foot - 1, foot, 1)),
        labels=(*shape.labels, *lengths((foot - 1, foot))),
    )


def triangle(random: Random) -> Diagram:
    base, height = 2 * random.randint(5, 9), random.randint(6, 11)
    return _with_height([(0, 0), (base, 0), (base * random.uniform(0.25, 0.38), -height)], (0,))


def parallelogram(random: Random) -> Diagram:
    """Its sloping side is given too, as it is the usual thing to take for the height."""
    height, shift = random.choice(((4, 3), (8, 6), (12, 5), (12, 9)))
    base = height + shift + random.randint(1, 6)
    return _with_height([(0, 0), (base, 0), (base + shift, -height), (shift, -height)], (2, 3))


def trapezoid(random: Random) -> Diagram:
    top, height, (left, right) = random.randint(5, 10), 2 * random.randint(3, 5), random.sample(range(2, 6), 2)
    return _with_height([(0, 0), (left + top + right, 0), (left + top, -height), (left, -height)], (0, 2))


def _l_shape(arm: int, rise: int, reach: int, foot: int, labelled: tuple[int, ...]) -> Diagram:
    width, height = arm + reach, rise + foot
    return polygon((0, 0), (arm, 0), (arm, rise), (width, rise), (width, height), (0, height), labelled=labelled)


def two_rectangles(random: Random) -> Diagram:
    """An L with no side to be worked out first."""
    arm, foot = random.sample(range(2, 5), 2)
    return _l_shape(arm, random.randint(3, 6), random.randint(5, 8), foot, (0, 2, 3, 5))


def l_shape(random: Random) -> Diagram:
    arm, foot = random.sample(range(3, 7), 2)
    return _l_shape(arm, random.randint(4, 8), random.randint(7, 11), foot, (0, 3, 4, 5))


def t_shape(random: Random) -> Diagram:
    stem, wing, bar, drop = random.randint(4, 6), random.randint(3, 5), random.randint(2, 4), random.randint(5, 9)
    width, foot = stem + 2 * wing, bar + drop
    right = [(width, 0), (width, bar), (wing + stem, bar), (wing + stem, foot)]
    return polygon((0, 0), *right, (wing, foot), (wing, bar), (0, bar), labelled=(0, 1, 3, 4))


def u_shape(random: Random) -> Diagram:
    arm, gap, floor, depth = random.randint(2, 4), random.randint(7, 10), random.randint(2, 4), random.randint(5, 7)
    width, height = gap + 2 * arm, floor + depth
    notch = [(arm, 0), (arm, depth), (arm + gap, depth), (arm + gap, 0)]
    return polygon((0, 0), *notch, (width, 0), (width, height), (0, height), labelled=(1, 2, 5, 6))


def house(random: Random) -> Diagram:
    half, wall, roof = random.randint(5, 7), random.randint(6, 9), random.randint(3, 5)
    return Diagram(
        points((0, wall), (2 * half, wall), (2 * half, 0), (half, -roof), (0, 0), (half, 0)),
        (*ring(0, 1, 2, 3, 4), Segment(4, 2, dashed=True), Segment(3, 5, dashed=True)),
        marks=square_corners((3, 5, 2)),
        labels=lengths((0, 1), (1, 2), (5, 3)),
    )


def frame(random: Random) -> Diagram:
    width, height, border = random.randint(9, 14), random.randint(5, 8), random.randint(2, 3)
    return Diagram(
        points(*_box(width + 2 * border, height + 2 * border), *_box(width, height, border, border)),
        (*ring(0, 1, 2, 3), *ring(4, 5, 6, 7)),
        labels=lengths((0, 1), (1, 2), (4, 5), (5, 6)),
        shaded=((border / 2, border / 2),),
    )


def circle_by_radius(random: Random) -> Diagram:
    radius = random.randint(2, 15)
    labels = (Label("", "radius", (0, 1)),)
    return Diagram(points((0, 0), polar(radius, -35)), circles=(Circle(0, radius),), labels=labels)


def circle_by_diameter(random: Random) -> Diagram:
    return replace(circle_by_radius(random), labels=(Label("", "diameter", (0, 1)),))


def circle_in_square(random: Random) -> Diagram:
    shape = _square(side := 2 * random.randint(2, 14))
    corners = tuple(_box(0.9 * side, 0.9 * side, 0.05 * side, 0.05 * side))
    centre = points((side / 2, side / 2))
    return replace(shape, points=(*shape.points, *centre), circles=(Circle(4, side / 2),), shaded=corners)


def semicircle(random: Random) -> Diagram:
    radius = random.randint(2, 14)
    ends = points((-radius, 0), (radius, 0), (0, 0))
    return Diagram(ends, (Segment(0, 1),), (Arc(2, 0, 1),), labels=lengths((0, 1)))


def shaded_ring(random: Random) -> Diagram:
    outer = random.randint(6, 14)
    inner = random.randint(outer // 2 + 1, outer * 3 // 4)
    return Diagram(
        points((0, 0), polar(outer, -50), polar(inner, 180)),
        circles=(Circle(0, outer), Circle(0, inner)),
        labels=(Label("", "radius", (0, 1)), Label("", "radius", (0, 2))),
        shaded=((0, (outer + inner) / 2),),
    )


def stadium(random: Random) -> Diagram:
    radius = random.randint(2, 6)
    straight = 2 * radius + random.randint(1, 5)
    return Diagram(
        points(*_box(straight, 2 * radius), (straight, radius), (0, radius)),
        (Segment(0, 1), Segment(3, 2), Segment(1, 2, dashed=True), Segment(0, 3, dashed=True)),
        (Arc(4, 1, 2), Arc(5, 3, 0)),
        labels=lengths((0, 1), (1, 2)),
    )


def sector(random: Random) -> Diagram:
    radius, turn = 3 * random.randint(1, 6), random.choice((45, 60, 80, 100, 120, 135, 150))
    return Diagram(
        points((0, 0), (radius, 0), polar(radius, -turn)),
        (Segment(0, 1), Segment(0, 2)),
        (Arc(0, 2, 1),),
        labels=(*lengths((0, 1)), Label("", "angle", (1, 0, 2))),
    )


def right_triangle(across: float, up: float, *labels: Label) -> Diagram:
    """Its right angle is at 0, the end of its base at 1, and its top at 2."""
    return Diagram(points((0, 0), (across, 0), (0, -up)), ring(0, 1, 2), marks=square_corners((1, 0, 2)), labels=labels)


def two_legs(random: Random) -> Diagram:
    return right_triangle(2 * random.randint(4, 7), random.randint(4, 7), *lengths((0, 1), (0, 2)))
