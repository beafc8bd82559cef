"""Sketches for the formula table's `variety` column: kinds and parts of a shape that need a drawing of their own."""

import math
from collections.abc import Callable
from dataclasses import replace

from geotutor.figures.flat import MIN_CORNER, circle, rectangle, triangle
from geotutor.figures.sketch import (
    Polyline,
    Sizes,
    Sketch,
    Spot,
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
from geotutor.figures.solids import ROUND_DEPTH, cuboid


def right_triangle(sizes: Sizes) -> Sketch:
    if "angle" not in sizes:
        return triangle(sizes)
    slope = polar(1, min(max(sizes["angle"], 1.5 * MIN_CORNER), 90 - 1.5 * MIN_CORNER))
    corners = (0, slope.real, slope)
    unit, adjacent = pixel(corners), edge(0, slope.real)
    spots = {"hypotenuse": edge(0, slope), "adjacent": adjacent, "=b": adjacent, "=a": edge(slope.real, slope)}
    spots["angle"] = angle_at(0, 1, slope, 26 * unit)
    return closed(corners, spots, square_corner(slope.real, 1j, -1, 10 * unit))


def proportion(sizes: Sizes) -> Sketch:
    """Each figure's two lengths in a row. They may belong to a map or a photo as well as to triangles."""
    known, other = legible(*lengths(sizes, match_a=1, side=1.4))
    scales = legible(*lengths(sizes, match_a=1, match_b=1.6))
    width = (known + other) * max(scales)
    spots: dict[str, Spot] = {}
    ticks: list[Polyline] = []
    for parts, scale, level in zip((("match_a", "side"), ("match_b", "=q")), scales, (width * 0.35j, 0), strict=True):
        stops = [level + distance * scale for distance in (0, known, known + other)]
        spots |= {parts[0]: edge(*stops[:2]), parts[1]: edge(*stops[1:])}
        ticks += [Polyline((stop - width * 0.02j, stop + width * 0.02j)) for stop in stops]
    return Sketch((0,), ticks, spots)


def semicircle(sizes: Sizes) -> Sketch:
    return closed(arc(1, 0, 180), spokes(1, sizes))


def circular_ring(sizes: Sizes) -> Sketch:
    outer, inner = legible(*lengths(sizes, radius_a=1.6, radius_b=1))
    inner = min(inner, outer * 0.88)
    rims = arc(outer, 0, 360), arc(inner, 0, 360)
    turned = {part: spot.moved(lambda point: point * polar(1, 115)) for part, spot in spokes(inner, {}, "_b").items()}
    return Sketch((*rims[0], *rims[1][::-1]), [Polyline(rim) for rim in rims], spokes(outer, {}, "_a") | turned)


def segment(sizes: Sizes) -> Sketch:
    sector = circle(sizes)
    rim = sector.outline[1:]
    chord = edge(rim[0], rim[-1])
    return Sketch(rim, [*sector.lines, chord.line], {**sector.spots, "=c": chord})


def inscribed_angle(sizes: Sizes) -> Sketch:
    half = min(max(sizes.get("angle", 100), 3 * MIN_CORNER), 300) / 2
    left, right, unit = polar(1, -90 - half), polar(1, -90 + half), pixel(arc(1, 0, 360))
    spots = {"angle": angle_at(0, left, right, 14 * unit), "=α": angle_at(1j, left - 1j, right - 1j, 22 * unit)}
    return closed(arc(1, 0, 360)[:-1], spots, Polyline(ring((1j, left, 0, right))))


def hemisphere(sizes: Sizes) -> Sketch:
    def level(point: complex) -> complex:
        return point.real + point.imag * ROUND_DEPTH

    near, far = Polyline(arc(1, 180, 360)).moved(level), Polyline(arc(1, 0, 180), "dashed").moved(level)
    spots = {part: spot.moved(level) for part, spot in spokes(1, sizes).items()}
    return Sketch((*arc(1, 0, 180), *near.points[1:-1]), [Polyline(arc(1, 0, 180)), near, far], spots)


def tiled_rectangle(sizes: Sizes) -> Sketch:
    length, width = sizes.get("length_a", sizes.get("length", 1.6)), sizes.get("length_b", sizes.get("width", 1))
    drawn = rectangle({"length": length, "width": width})
    spots = {**drawn.spots, "length_a": drawn.spots["length"], "length_b": drawn.spots["width"]}
    if "side" not in sizes:
        return replace(drawn, spots=spots)
    corner, shorter = drawn.outline[3], min(drawn.outline[2].real, drawn.outline[2].imag)
    side = shorter * min(max(sizes["side"] / min(length, width), 0.25), 1)
    tile = Polyline((corner + side, corner + side * (1 - 1j), corner - side * 1j), "thin")
    return closed(drawn.outline, spots | {"side": Spot(Polyline((corner, corner + side)), (tile,))})


def packed_cuboid(sizes: Sizes) -> Sketch:
    """The edge is a small cube's, so it goes underneath."""
    drawn = cuboid(sizes)
    return replace(drawn, spots={part: spot for part, spot in drawn.spots.items() if part != "edge"})


def plane(sizes: Sizes) -> Sketch:
    """Points among their axes, or on one axis where the formula takes a single coordinate of each."""
    if "y_a" not in sizes:
        return _number_line(sizes)
    names = [name for name in "abc" if f"x_{name}" in sizes and f"y_{name}" in sizes]
    xs, ys = ([0.0, *(sizes[f"{axis}_{name}"] for name in names)] for axis in "xy")
    spans = [(max(values) - min(values)) or 1 for values in (xs, ys)]
    across, up = (shown / span for shown, span in zip(legible(*spans), spans, strict=True))
    points = tuple(complex(x * across, y * up) for x, y in zip(xs[1:], ys[1:], strict=True))
    margin = max(spans) * 0.12
    axes = [
        Polyline(((min(values) * scale - margin) * way, (max(values) * scale + margin) * way), "thin")
        for values, scale, way in ((xs, across, 1), (ys, up, 1j))
    ]
    spots = {"=d": edge(*points[:2])} if abs(points[1] - points[0]) > margin / 4 else {}
    for name, point in zip(names, points, strict=True):
        guides = {f"x_{name}": (point.imag * 1j, point), f"y_{name}": (point.real, point)}
        spots |= {
            part: Spot(Polyline(ends, "dashed")) for part, ends in guides.items() if abs(ends[1] - ends[0]) > margin
        }
    return Sketch(
        points, [*axes, Polyline(ring(points)), *(Polyline((point, point), "dot") for point in points)], spots
    )


def _number_line(sizes: Sizes) -> Sketch:
    start, end = (0, 1) if sizes.get("x_a", 0) <= sizes.get("x_b", 1) else (1, 0)
    share = sizes.get("part_a", 1) / ((sizes.get("part_a", 1) + sizes.get("part_b", 1)) or math.inf)
    between = start + (end - start) * min(max(share, 0.15), 0.85)

    def dot(place: float) -> Spot:
        return Spot(Polyline((place - 0.004, place + 0.004)), (Polyline((place, place), "dot"),))

    spots = {"x_a": dot(start), "x_b": dot(end), "=d": edge(0, 1), "=M": dot(between)}
    if 0 < share < 1:
        spots |= {"=P": dot(between), "part_a": edge(start, between), "part_b": edge(between, end)}
    return Sketch((0,), [Polyline((-0.12, 1.12))], spots)


VARIETIES: dict[tuple[str, str], Callable[[Sizes], Sketch]] = {
    ("triangle", "right"): right_triangle,
    ("triangle", "similar"): proportion,
    ("circle", "half"): semicircle,
    ("circle", "ring"): circular_ring,
    ("circle", "segment"): segment,
    ("circle", "inscribed"): inscribed_angle,
    ("sphere", "half"): hemisphere,
    ("rectangle", "tiled"): tiled_rectangle,
    ("cuboid", "tiled"): packed_cuboid,
    ("plane", ""): plane,
}
