"""Figures with a side or an angle marked x, drawn to scale. A blank label will give its length or its angle."""

import math
from dataclasses import replace
from random import Random

from geotutor.figures.drafting import lengths, points, polygon, square_corners
from geotutor.figures.drills.shapes import LEGS, right_triangle
from geotutor.figures.sketch import cross, polar
from solver.diagrams.diagram import Diagram, FigureMark, Label, Segment

BASE, UPRIGHT, HYPOTENUSE = (0, 1), (0, 2), (1, 2)


def _angle(arm: int, vertex: int, other: int, text: str = "") -> Label:
    return Label(text, "angle", (arm, vertex, other))


def _in_x(degrees: int, times: int, x: int) -> str:
    return f"({times}x + {degrees - times * x})°"


def hypotenuse(random: Random) -> Diagram:
    return right_triangle(*random.choice(LEGS), *lengths(BASE, UPRIGHT), Label("x", "length", HYPOTENUSE))


def leg(random: Random) -> Diagram:
    return right_triangle(*random.choice(LEGS), *lengths(BASE, HYPOTENUSE), Label("x", "length", UPRIGHT))


def _by_ratio(random: Random, given: tuple[int, int], sought: tuple[int, int]) -> Diagram:
    corner = polar(1, random.choice([*range(28, 43), *range(48, 56)]))
    corner *= random.randint(6, 25) / {BASE: corner.real, UPRIGHT: corner.imag, HYPOTENUSE: 1}[given]
    return right_triangle(corner.real, corner.imag, *lengths(given), _angle(0, 1, 2), Label("x", "length", sought))


def by_sine(random: Random) -> Diagram:
    return _by_ratio(random, HYPOTENUSE, UPRIGHT)


def by_cosine(random: Random) -> Diagram:
    return _by_ratio(random, HYPOTENUSE, BASE)


def by_tangent(random: Random) -> Diagram:
    return _by_ratio(random, BASE, UPRIGHT)


def angle_from_sides(random: Random) -> Diagram:
    return right_triangle(random.randint(10, 15), random.randint(7, 9), *lengths(BASE, UPRIGHT), _angle(0, 1, 2, "x"))


def _on_a_line(turn: int, first: str, second: str) -> Diagram:
    spots = points((0, 0), (10, 0), polar(9, -turn), (-10, 0))
    return Diagram(spots, (Segment(3, 1), Segment(0, 2)), labels=(_angle(1, 0, 2, first), _angle(2, 0, 3, second)))


def on_a_line(random: Random) -> Diagram:
    return _on_a_line(random.choice([*range(35, 80), *range(101, 146)]), "", "x")


def in_a_right_angle(random: Random) -> Diagram:
    spots = points((0, 0), (10, 0), polar(10, -random.choice([*range(28, 42), *range(49, 63)])), (0, -10))
    arms, labels = (Segment(0, 1), Segment(0, 2), Segment(0, 3)), (_angle(1, 0, 2), _angle(2, 0, 3, "x"))
    return Diagram(spots, arms, marks=square_corners((1, 0, 3)), labels=labels)


def equation_on_a_line(random: Random) -> Diagram:
    x, turn = random.randint(8, 24), random.randint(55, 78)
    return _on_a_line(turn, _in_x(turn, 2, x), _in_x(180 - turn, random.randint(3, 4), x))


def crossing(random: Random) -> Diagram:
    x, turn = random.randint(6, 17), random.randint(55, 78)
    arms = polar(10, turn / 2), polar(10, -turn / 2)
    labels = _angle(1, 0, 2, _in_x(turn, 3, x)), _angle(3, 0, 4, _in_x(turn, 2, x))
    return Diagram(points((0, 0), *arms, -arms[0], -arms[1]), (Segment(1, 3), Segment(2, 4)), labels=labels)


def _with_angles(*inside: int) -> list[complex]:
    """The corners of a polygon with these angles, and sides that are about equal."""
    corners, way = [0j], 1 + 0j
    for angle in inside[1:-1]:
        corners.append(corners[-1] + 10 * way)
        way *= polar(1, angle - 180)
    back = polar(1, -inside[0])
    return [*corners, back * cross(way, corners[-1]) / cross(way, back)]


def _polygon(inside: list[int], texts: list[str]) -> Diagram:
    count = len(inside)
    labels = (_angle((at - 1) % count, at, (at + 1) % count, text) for at, text in enumerate(texts))
    return replace(polygon(*_with_angles(*inside)), labels=tuple(labels))


def _triangle_angles(random: Random) -> list[int]:
    first, second = random.randint(40, 54), random.randint(60, 78)
    return [first, second, 180 - first - second]


def in_a_triangle(random: Random) -> Diagram:
    return _polygon(_triangle_angles(random), ["", "", "x"])


def equation_in_a_triangle(random: Random) -> Diagram:
    inside, x = _triangle_angles(random), random.randint(8, 19)
    return _polygon(inside, [_in_x(inside[0], 2, x), _in_x(inside[1], 3, x), _in_x(inside[2], 2, x)])


def outside_a_triangle(random: Random) -> Diagram:
    shape = polygon(*_with_angles(*_triangle_angles(random)))
    labels = _angle(2, 0, 1), _angle(0, 2, 1), _angle(2, 1, 3, "x")
    return Diagram((*shape.points, *points((14, 0))), (*shape.segments, Segment(1, 3)), labels=labels)


def between_parallels(random: Random) -> Diagram:
    shift = 5 / math.tan(math.radians(random.randint(48, 76)))
    across = (5 - shift / 2, -2.5), (5 + 1.5 * shift, 7.5), (5, 0), (5 + shift, 5)
    return Diagram(
        points((0, 0), (14, 0), (0, 5), (14, 5), *across),
        (Segment(0, 1), Segment(2, 3), Segment(4, 5)),
        marks=(FigureMark("parallel", (6, 1)), FigureMark("parallel", (2, 7))),
        labels=(_angle(4, 6, 0), _angle(6, 7, 3, "x")),
    )


def in_a_quadrilateral(random: Random) -> Diagram:
    inside = [random.randint(68, 80), random.randint(74, 84), random.randint(96, 102)]
    return _polygon([*inside, 360 - sum(inside)], ["", "", "", "x"])


def in_a_pentagon(random: Random) -> Diagram:
    inside = [random.randint(98, 106), random.randint(104, 114), random.randint(98, 110), random.randint(106, 116)]
    return _polygon([*inside, 540 - sum(inside)], ["", "", "", "", "x"])
