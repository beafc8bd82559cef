"""Sketches of solids. Nearly all are two rims joined by faces, and one routine finds the edges that are hidden."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby, pairwise

from geotutor.figures.flat import MAX_SIDES, circle, polygon, rectangle, triangle
from geotutor.figures.sketch import (
    Move,
    Points,
    Polyline,
    Sizes,
    Sketch,
    Spot,
    altitude,
    arc,
    area,
    bounds,
    edge,
    legible,
    lengths,
    middle,
    pixel,
    polar,
    ring,
    spokes,
)
from kg.formulas import SHAPES

DEPTH = polar(0.55, 38)  # where one step away from the viewer lands on the page
ROUND_DEPTH = 0.32j  # a circle looks wrong if it leans
MANY_SIDED_DEPTH = 0.13 + 0.36j  # just enough lean to part the far edges from the near ones
BASE = "base."  # before the parts of a solid's base


def on_floor(depth: complex, lift: float = 0) -> Move:
    return lambda point: point.real + point.imag * depth + lift * 1j


def _moved(spots: dict[str, Spot], move: Move) -> dict[str, Spot]:
    return {part: spot.moved(move) for part, spot in spots.items()}


def _is_round(rim: Points) -> bool:
    return len(rim) > MAX_SIDES


def _depth_for(rim: Points) -> complex:
    return ROUND_DEPTH if _is_round(rim) else MANY_SIDED_DEPTH if len(rim) > 4 else DEPTH


def between_rims(far: Points, near: Points) -> tuple[list[Polyline], list[Points]]:
    """The edges and visible faces of a convex solid. The end `near` faces the viewer; it may be one point."""
    sides = [(*low, *high[::-1]) for low, high in zip(pairwise(ring(far)), pairwise(ring(near)), strict=True)]
    seen = [area(side) > 0 for side in sides]
    lines = [Polyline(ring(near))] if len(set(near)) > 1 else []
    for is_seen, run in groupby(range(len(far)), seen.__getitem__):
        places = list(run)
        lines.append(Polyline(ring(far)[places[0] : places[-1] + 2], "solid" if is_seen else "dashed"))
    for place in range(len(far)):
        if seen[place] != seen[place - 1] or not _is_round(far):
            lines.append(Polyline((far[place], near[place]), "solid" if seen[place] or seen[place - 1] else "dashed"))
    return lines, [near, *(side for side, is_seen in zip(sides, seen, strict=True) if is_seen)]


def cuboid(sizes: Sizes) -> Sketch:
    length, width, height = legible(*lengths(sizes, length=1.6, width=1, height=1))
    plan = (0, length, length + width * 1j, width * 1j)
    bottom, top = (tuple(map(on_floor(DEPTH, lift), plan)) for lift in (0, height))
    lines, faces = between_rims(bottom, top)
    spots = {"length": edge(*bottom[:2]), "width": edge(*bottom[1:3]), "height": edge(bottom[0], top[0])}
    diagonal = Spot(
        Polyline((bottom[1], top[3]) if abs(length - height) > length / 2 else (bottom[2], top[0]), "dashed")
    )
    return Sketch(bottom, lines, spots | {"edge": spots["length"], "diagonal": diagonal, "=d": diagonal}, faces)


def cube(sizes: Sizes) -> Sketch:
    return cuboid(dict.fromkeys(("length", "width", "height"), *lengths(sizes, edge=1)))


def _turned(lower: float, upper: float, height: float) -> Sketch:
    """A solid with round ends of these radii."""
    plan = arc(1, 0, 360)[:-1]
    bottom = tuple(on_floor(ROUND_DEPTH)(point * lower) for point in plan)
    top = tuple(on_floor(ROUND_DEPTH, height)(point * upper) for point in plan)
    lines, faces = between_rims(bottom, top)
    side = Spot(max(lines[-2:], key=lambda line: line.points[0].real))  # the right of the two that bound it
    axis = altitude(0, height * 1j, pixel(bottom + top), Polyline((0, lower), "thin"))
    return Sketch(bottom, lines, {"height": side if lower == upper else axis, "slant": side}, faces)


def _with(sketch: Sketch, spots: dict[str, Spot]) -> Sketch:
    return replace(sketch, spots={**sketch.spots, **spots})


def rise(sizes: Sizes, run: float, usual: float) -> float:
    """The height, or what the slant height makes it."""
    if "slant" in sizes and "height" not in sizes:
        return math.sqrt(max(sizes["slant"] ** 2 - run**2, (sizes["slant"] / 100) ** 2))
    return sizes.get("height", usual)


def cylinder(sizes: Sizes) -> Sketch:
    radius, height = lengths(sizes, radius=1, height=2)
    across, height = legible(2 * radius, height)
    spots = _moved(spokes(across / 2, sizes), on_floor(ROUND_DEPTH, height))
    return _with(_turned(across / 2, across / 2, height), spots)


def cone(sizes: Sizes) -> Sketch:
    (radius,) = lengths(sizes, radius=1)
    across, height = legible(2 * radius, rise(sizes, radius, 2 * radius))
    height = max(height, across * 0.3)  # or the tip would sink into the base
    return _with(_turned(across / 2, 0, height), _moved(spokes(across / 2, sizes), on_floor(ROUND_DEPTH)))


def frustum(sizes: Sizes) -> Sketch:
    lower, upper = lengths(sizes, radius_a=1.6, radius_b=1)
    lower, upper, height = legible(lower, upper, rise(sizes, lower - upper, lower))
    height = max(height, (lower + upper) * 0.4)  # or the two ends would overlap
    spots = _moved(spokes(lower, sizes, "_a"), on_floor(ROUND_DEPTH))
    return _with(
        _turned(lower, upper, height), spots | _moved(spokes(upper, sizes, "_b"), on_floor(ROUND_DEPTH, height))
    )


def sphere(sizes: Sizes) -> Sketch:
    outline, level = arc(1, 0, 360), on_floor(ROUND_DEPTH)
    equator = Polyline(arc(1, 180, 360)).moved(level), Polyline(arc(1, 0, 180), "dashed").moved(level)
    return Sketch(outline[:-1], [Polyline(outline), *equator], spokes(1, sizes))


def plain_base(shape: str, sizes: Sizes, text: str) -> Sketch:
    """A base known only by its area or perimeter: of the kind that the problem names, if it names one."""

    def names(*shapes: str) -> bool:
        return any(SHAPES[name].cues.search(text) for name in shapes)

    if names("cylinder" if shape == "prism" else "cone"):
        base = circle({})
    elif names("triangle"):
        base = triangle({})
    elif names("polygon") or (shape == "prism" and not names("cuboid", "cube", "rectangle", "square")):
        base = polygon({"sides": 6, "side": 1})
    else:
        base = rectangle({"length": 1, "width": 1})
    if "base_area" in sizes:
        scale = math.sqrt(sizes["base_area"] / area(base.outline))
    else:
        around = sum(abs(end - start) for start, end in pairwise(ring(base.outline)))
        scale = sizes.get("base_perimeter", 4 * sizes.get("height", 1)) / around
    return base.moved(lambda point: point * scale)


def _height_over(base: Sketch, sizes: Sizes) -> tuple[float, float]:
    """How wide the base is, and a legible height for it."""
    low, high = bounds(base.outline)
    width = max((high - low).real, (high - low).imag)
    shown_width, height = legible(width, sizes.get("height", sizes.get("slant", width)))
    return width, height * width / shown_width


def _base_spots(base: Sketch, lines: list[Polyline]) -> dict[str, Spot]:
    """The base's own measures. One that lies along a hidden edge is dashed like it."""
    behind = [{*pair} for line in lines if line.style == "dashed" for pair in pairwise(line.points)]
    return {
        BASE + part: replace(spot, line=replace(spot.line, style="dashed")) if {*spot.line.points} in behind else spot
        for part, spot in base.spots.items()
    }


def prism(sizes: Sizes, base: Sketch) -> Sketch:
    """It stands on a round, oblong or many-sided base. Any other faces the viewer, where its true shape shows."""
    width, height = _height_over(base, sizes)
    is_round = _is_round(base.outline)
    if is_round or len(base.outline) > 4 or "length" in base.spots:
        depth = _depth_for(base.outline)
        bottom, top = base.moved(on_floor(depth)), base.moved(on_floor(depth, height))
        far, near, marked = bottom.outline, top.outline, top if is_round else bottom
        place = (max if is_round else min)(range(len(far)), key=lambda place: far[place].real)
    else:
        away = min(height, 3 * width) * DEPTH  # any longer, and its end would be too small to label
        far, near, marked = tuple(point + away for point in base.outline), base.outline, base
        place = max(range(len(far)), key=lambda place: (near[place] / DEPTH * 1j).real)
    lines, faces = between_rims(far, near)
    spots = _base_spots(marked, lines) | {"height": edge(far[place], near[place])}
    return Sketch(marked.outline, [*lines, *marked.lines[1:]], spots, faces)


def pyramid(sizes: Sizes, base: Sketch) -> Sketch:
    width, height = _height_over(base, sizes)
    floor = base.moved(on_floor(_depth_for(base.outline)))
    foot = middle(floor.outline)
    tip = foot + max(height, width * 0.35) * 1j  # or it would sink into the base
    lines, faces = between_rims(floor.outline, (tip,) * len(floor.outline))
    unit = pixel((*floor.outline, tip))
    axis = altitude(foot, tip, unit, Polyline((foot, foot + 14 * unit), "thin"))
    spots = {"height": axis, "slant": Spot(Polyline((middle(floor.outline[:2]), tip), "dashed"))}
    return Sketch(floor.outline, [*lines, *floor.lines[1:]], _base_spots(floor, lines) | spots, faces)


SOLIDS: dict[str, Callable[[Sizes], Sketch]] = {
    "cube": cube,
    "cuboid": cuboid,
    "cylinder": cylinder,
    "cone": cone,
    "frustum": frustum,
    "sphere": sphere,
}
SOLIDS_ON_A_BASE: dict[str, Callable[[Sizes, Sketch], Sketch]] = {"prism": prism, "pyramid": pyramid}
