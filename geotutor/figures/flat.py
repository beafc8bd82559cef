"""Sketches of flat shapes, from the sizes of their parts."""

import math
from collections.abc import Callable
from dataclasses import replace

from geotutor.figures.sketch import (
    Points,
    Polyline,
    Sizes,
    Sketch,
    Spot,
    altitude,
    angle_at,
    arc,
    closed,
    edge,
    legible,
    lengths,
    pixel,
    polar,
    ring,
    spokes,
    square_corner,
)

MIN_ANGLE = 5  # degrees: any narrower, and two lines look like one
MIN_CORNER = 10  # of a triangle, which needs room inside
MAX_SIDES = 24  # more look like a circle


def rectangle(sizes: Sizes) -> Sketch:
    length, width = legible(*lengths(sizes, length=1.6, width=1))
    corners = (0, length, length + width * 1j, width * 1j)
    diagonal = Spot(Polyline((corners[0], corners[2]), "dashed"))
    spots = {"length": edge(*corners[:2]), "width": edge(*corners[1:3]), "diagonal": diagonal, "=d": diagonal}
    return closed(corners, spots, square_corner(corners[3], 1, -1j, 8 * pixel(corners)))


def square(sizes: Sizes) -> Sketch:
    (side,) = lengths(sizes, side=1)
    drawn = rectangle({"length": side, "width": side})
    return Sketch(drawn.outline, drawn.lines, {**drawn.spots, "side": drawn.spots["length"]})


def triangle(sizes: Sizes) -> Sketch:
    if "leg_a" in sizes:
        return _right_triangle(sizes)
    if "angle_a" in sizes:
        second = sizes.get("angle_b", (180 - sizes["angle_a"]) / 2)
        return _triangle_of_angles(sizes["angle_a"], second, 1, {"side": 1, "=b": 2})
    if "angle" in sizes:
        first, second = legible(*lengths(sizes, side_a=1.3, side_b=1))
        top = polar(second, min(max(sizes["angle"], 1.5 * MIN_CORNER), 180 - 3 * MIN_CORNER))
        spots = {"side_a": edge(0, first), "side_b": edge(0, top), "=c": edge(first, top)}
        return closed((0, first, top), spots | {"angle": _inner_angles((0, first, top), 20)[0]})
    if "side" in sizes:
        return _triangle_of_angles(60, 60, sizes["side"], {"side": 0})
    if {"a", "b", "c"} <= sizes.keys():
        base, right, left = sorted("abc", key=lambda part: -sizes[part])  # it lies on its longest side
        first = _angle_between(sizes[base], sizes[left], sizes[right])
        second = _angle_between(sizes[base], sizes[right], sizes[left])
        return _triangle_of_angles(first, second, sizes[base], {base: 0, right: 1, left: 2})
    base_length, height = legible(*lengths(sizes, base=1.4, height=1))
    foot = 0.65 * base_length
    corners = (0, base_length, foot + height * 1j)
    return closed(corners, {"base": edge(0, base_length), "height": altitude(foot, corners[2], pixel(corners))})


def _angle_between(first: float, second: float, opposite: float) -> float:
    cosine = (first**2 + second**2 - opposite**2) / (2 * first * second)
    return math.degrees(math.acos(min(max(cosine, -1), 1)))


def _right_triangle(sizes: Sizes) -> Sketch:
    across, up = legible(*lengths(sizes, leg_a=4, leg_b=3))
    corners = (0, across, up * 1j)
    spots = {"leg_a": edge(0, across), "leg_b": edge(0, up * 1j), "=c": edge(across, up * 1j)}
    return closed(corners, spots, square_corner(0, 1, 1j, 10 * pixel(corners)))


def _triangle_of_angles(first: float, second: float, base: float, sides: dict[str, int] | None = None) -> Sketch:
    angles = [max(angle, MIN_CORNER) for angle in (first, second, 180 - first - second)]
    left, right, top = (angle * 180 / sum(angles) for angle in angles)
    corners = (0, base, polar(base * math.sin(math.radians(right)) / math.sin(math.radians(top)), left))
    spots = {part: edge(*ring(corners)[place : place + 2]) for part, place in (sides or {}).items()}
    return closed(corners, spots | dict(zip(("angle_a", "angle_b", "=C"), _inner_angles(corners, 17), strict=True)))


def _inner_angles(corners: Points, pixels: float) -> list[Spot]:
    return [
        angle_at(corner, ring(corners)[place + 1] - corner, corners[place - 1] - corner, pixels * pixel(corners))
        for place, corner in enumerate(corners)
    ]


def parallelogram(sizes: Sizes) -> Sketch:
    if "side" in sizes:
        base, side = legible(*lengths(sizes, base=1.6, side=1))
        lean = polar(side, 62)
    else:
        base, height = legible(*lengths(sizes, base=1.6, height=1))
        lean = complex(min(height / 2, base * 0.4), height)
    corners = (0, base, base + lean, lean)
    spots = {"base": edge(0, base), "side": edge(base, base + lean)}
    return closed(corners, spots | {"height": altitude(lean.real, lean, pixel(corners))})


def rhombus(sizes: Sizes) -> Sketch:
    across, up = (size / 2 for size in legible(*lengths(sizes, diagonal_a=1.5, diagonal_b=1)))
    corners = (-up * 1j, across, up * 1j, -across)
    unit = pixel(corners)
    below, beside = -(up + 10 * unit) * 1j, across + 10 * unit
    # A label on a diagonal would seem to measure only the half that it is near, so each has a ruler outside.
    spots = {
        "diagonal_a": _ruler(-across, across, below, 4j * unit),
        "diagonal_b": _ruler(-up * 1j, up * 1j, beside, -4 * unit),
        "side": edge(*corners[1:3]),
    }
    diagonals = Polyline(corners[::2], "dashed"), Polyline(corners[1::2], "dashed")
    return closed(corners, spots, *diagonals, square_corner(0, 1, 1j, 7 * unit))


def _ruler(start: complex, end: complex, shift: complex, tick: complex) -> Spot:
    guides = tuple(Polyline((point - tick, point + shift - tick), "thin") for point in (start, end))
    return Spot(Polyline((start + shift, end + shift)), guides)


def trapezoid(sizes: Sizes) -> Sketch:
    top, bottom, height = legible(*lengths(sizes, base_a=1, base_b=1.7, height=1))
    left = (bottom - top) * 0.4
    corners = (0, bottom, left + top + height * 1j, left + height * 1j)
    foot = left if top < bottom else bottom * 0.2
    spots = {"base_a": edge(*corners[2:]), "base_b": edge(0, bottom)}
    return closed(corners, spots | {"height": altitude(foot, foot + height * 1j, pixel(corners))})


def polygon(sizes: Sizes) -> Sketch:
    """With too many sides, or a number that is still to be found, it shows three and trails off."""
    count = round(sizes.get("sides", 0))
    is_whole = 3 <= count <= MAX_SIDES and math.isclose(count, sizes["sides"])
    turn = 360 / count if is_whole else 45
    radius = sizes.get("side", 1) / (2 * math.sin(math.radians(turn / 2)))
    corners = tuple(polar(radius, -90 + turn * (place - 0.5)) for place in range(round(360 / turn)))
    foot = (corners[0] + corners[1]) / 2
    spots = {"side": edge(*corners[:2]), "apothem": altitude(foot, 0, pixel(corners), Polyline((0, 0), "dot"))}
    beyond = corners[1] + radius * 0.6
    outside = angle_at(corners[1], 1, corners[2] - corners[1], 16 * pixel(corners))
    spots |= {
        "=α": _inner_angles(corners, 15)[1],
        "=β": replace(outside, aids=(Polyline((corners[1], beyond), "thin"),)),
    }
    angles = (
        [] if "=S" not in sizes else [Polyline(spot.line.points, "thin") for spot in _inner_angles(corners, turn**0.6)]
    )
    if is_whole:
        return closed(corners, spots, *angles)
    shown, rest = (corners[-1], *corners[:3]), arc(radius, -90 + turn * 1.5, 270 - turn * 1.5)
    return Sketch((*shown, *rest[1:-1]), [Polyline(shown), Polyline(rest, "dashed"), *angles[:2]], spots)


def circle(sizes: Sizes) -> Sketch:
    (radius,) = lengths(sizes, radius=1)
    if "angle" not in sizes:
        return closed(arc(radius, 0, 360)[:-1], spokes(radius, sizes))
    sweep = max(sizes["angle"], MIN_ANGLE)
    rim = arc(radius, 0, sweep)
    unit = pixel(arc(radius, 0, 360) if "diameter" in sizes else (0, *rim))
    spots = {
        "radius": edge(0, radius),
        "diameter": Spot(Polyline((-radius, radius), "dashed"), (Polyline(arc(radius, sweep, 360), "thin"),)),
        "angle": angle_at(0, 1, polar(1, min(sweep, 359.9)), 17 * unit),
        "=L": Spot(Polyline(rim)),
    }
    return closed((0, *rim), spots)


def ellipse(sizes: Sizes) -> Sketch:
    across, up = legible(*lengths(sizes, semi_axis_a=1.6, semi_axis_b=1))
    outline = tuple(complex(point.real * across, point.imag * up) for point in arc(1, 0, 360)[:-1])
    spots = {"semi_axis_a": edge(0, across), "semi_axis_b": edge(0, up * 1j)}
    return closed(outline, spots, square_corner(0, 1, 1j, 7 * pixel(outline)))


def angle(sizes: Sizes) -> Sketch:
    """One angle, and beside it the angle that the formula finds."""
    given = sizes.get("angle", 50)
    whole = min(given + sizes.get("=β", 0), 359.9)
    split = min(max(given, MIN_ANGLE), whole - MIN_ANGLE) if "=β" in sizes else whole
    rays = [polar(1, degrees) for degrees in (0, split, whole)]
    unit = pixel((0, *rays))
    lines = [Polyline((0, ray)) for ray in rays]
    if math.isclose(whole, 90):
        lines.append(square_corner(0, 1, 1j, 10 * unit))
    spots = {"angle": angle_at(0, rays[0], rays[1], 30 * unit), "=β": angle_at(0, rays[1], rays[2], 23 * unit)}
    return Sketch((0,), lines, spots)


FLAT_SHAPES: dict[str, Callable[[Sizes], Sketch]] = {
    "square": square,
    "rectangle": rectangle,
    "triangle": triangle,
    "parallelogram": parallelogram,
    "rhombus": rhombus,
    "trapezoid": trapezoid,
    "polygon": polygon,
    "circle": circle,
    "ellipse": ellipse,
    "angle": angle,
}
