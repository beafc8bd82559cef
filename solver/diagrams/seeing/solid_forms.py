"""Recognising the drawing of one simple solid, and telling what a line on it measures."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np

from solver.diagrams.plane import across, along, crossing, in_turn, opening, slant, unit
from solver.diagrams.seeing.ink import Grid, Mask, grown, sampled
from solver.diagrams.seeing.strokes import Curve, Straight, Stroke

PARALLEL, JOINED, EDGE = 5, 24, 55  # degrees; how near two ends meet; and the shortest edge


@dataclass(frozen=True)
class Form:
    kind: str  # a row of kg/objects.tsv
    edges: list[Straight]
    quantity_of: Callable[[Straight], str]  # "" if the line measures nothing
    rims: tuple[Grid, ...] = ()  # positions around each round edge


def forms_in(strokes: list[Stroke], ink: Mask) -> Iterator[Form]:
    """Every solid that the strokes might show, the least easily mistaken first."""
    lines = sorted(
        (line for line in strokes if isinstance(line, Straight) and line.length > EDGE), key=lambda line: -line.length
    )
    solid, near = [line for line in lines if not line.gap][:14], grown(ink, 5)
    yield from _cylinders(solid, near)
    yield from _cones(solid, near)
    yield from _spheres([curve for curve in strokes if isinstance(curve, Curve)], near)
    yield from _prisms(lines)
    yield from _cuboids(lines)
    yield from _pyramids(lines)


def _alike(first: float, second: float, spare: float = 0.14) -> bool:
    return abs(first - second) <= spare * max(first, second)


def _both_ways(line: Straight) -> tuple[Straight, Straight]:
    return line, Straight(line.end, line.start, line.width, line.layer, line.gap)


def _rim(first: complex, second: complex, outwards: complex, near: Mask) -> Grid | None:
    """The flat ellipse from one position to another, if its outer half is drawn."""
    turns, half = np.linspace(0, math.tau, 120), (second - first) / 2
    shifts = np.arange(-120, 25, 3)[
        :, None, None
    ]  # a side runs on along the rim that it touches, or as an extension line
    depths = np.arange(max(8, 0.07 * abs(half)), max(9, 0.62 * abs(half)), 2.5)[None, :, None]
    rims = first + half + half * np.cos(turns) + outwards * (shifts + depths * np.sin(turns))
    inked = sampled(near, rims)
    shares = inked[..., :60].mean(axis=2) + 0.1 * inked[..., 60:].mean(axis=2) - abs(shifts[..., 0]) / 1500
    best = np.unravel_index(shares.argmax(), shares.shape)
    return rims[best] if inked[best][:60].mean() > 0.85 else None


def _across_round(line: Straight, axis: complex, width: float) -> str:
    is_across = slant(line.direction, axis) > 90 - PARALLEL
    if is_across and _alike(line.length, width):
        return "diameter"
    return "radius" if is_across and _alike(line.length, width / 2, 0.25) else ""


def _cylinders(lines: list[Straight], near: Mask) -> Iterator[Form]:
    for one, other in combinations(lines, 2):
        other = min(_both_ways(other), key=lambda line: opening(line.direction, one.direction))
        axis, width = one.direction, across(other.start - one.start, one.direction)
        if slant(axis, other.direction) > 3 or abs(width) < 40:
            continue
        # An extension line may carry a side on, so the ends are where both sides are drawn.
        start, stop = max(0, along(other.start - one.start, axis)), min(one.length, along(other.end - one.start, axis))
        ends = [(one.start + place * axis, way * axis) for place, way in ((start, -1), (stop, 1))]
        rims = [
            rim
            for spot, way in ends
            if stop - start > 40 and (rim := _rim(spot, spot + 1j * width * axis, way, near)) is not None
        ]
        if len(rims) == 2 and abs(rims[0].mean() - rims[1].mean()) > 30:
            height = abs(rims[0].mean() - rims[1].mean())

            def quantity_of(
                line: Straight,
                axis: complex = axis,
                width: float = abs(width),
                height: float = height,
                sides: tuple[Straight, ...] = (one, *_both_ways(other)),
            ) -> str:
                is_upright = slant(line.direction, axis) < PARALLEL and (
                    _alike(line.length, height, 0.25) or line in sides
                )
                return "height" if is_upright else _across_round(line, axis, width)

            yield Form("cylinder", [one, other], quantity_of, tuple(rims))


def _cones(lines: list[Straight], near: Mask) -> Iterator[Form]:
    for pair in combinations(lines, 2):
        for one, other in ((a, b) for a in _both_ways(pair[0]) for b in _both_ways(pair[1])):
            if (
                abs(one.start - other.start) > 2 * JOINED
                or not _alike(one.length, other.length)
                or not 12 < opening(one.direction, other.direction) < 160
            ):
                continue
            apex, axis = (
                crossing(one.start, one.direction, other.start, other.direction),
                unit(one.direction + other.direction),
            )
            reach = (abs(one.end - apex) + abs(other.end - apex)) / 2
            rims = (
                _rim(apex + (reach + extra) * one.direction, apex + (reach + extra) * other.direction, axis, near)
                for extra in (0, -14, -28)
            )
            if (rim := next((rim for rim in rims if rim is not None), None)) is not None:

                def quantity_of(
                    line: Straight,
                    axis: complex = axis,
                    rim: Grid = rim,
                    apex: complex = apex,
                    sides: tuple[Straight, ...] = pair,
                ) -> str:
                    if slant(line.direction, axis) < PARALLEL and _alike(line.length, abs(rim.mean() - apex), 0.3):
                        return "height"
                    is_slant = any(
                        slant(line.direction, side.direction) < PARALLEL and _alike(line.length, side.length, 0.2)
                        for side in sides
                    )
                    return "slant" if is_slant else _across_round(line, axis, abs(rim[0] - rim[60]))

                yield Form("cone", list(pair), quantity_of, (rim,))


def _spheres(curves: list[Curve], near: Mask) -> Iterator[Form]:
    for curve in (curve for curve in curves if curve.radius > 120 and curve.sweep > 2.8):

        def quantity_of(line: Straight, radius: float = curve.radius) -> str:
            return (
                "diameter" if _alike(line.length, 2 * radius) else "radius" if _alike(line.length, radius, 0.25) else ""
            )

        left, right = curve.centre - curve.radius, curve.centre + curve.radius
        rims = [rim for way in (1j, -1j) if (rim := _rim(left, right, way, near)) is not None][:1]
        yield Form("hemisphere" if curve.ends else "sphere", [], quantity_of, (curve.path(), *rims))


def _families(lines: list[Straight]) -> list[list[Straight]]:
    """Lines that are parallel and equally long, the largest family first."""
    families: list[list[Straight]] = []
    for line in lines:
        family = next((family for family in families if _matches(line, family[0])), None)
        if family is None:
            families.append(family := [])
        family.append(line)
    return sorted(families, key=lambda family: -len(family))


def _matches(line: Straight, edge: Straight) -> bool:
    return slant(line.direction, edge.direction) < PARALLEL and abs(line.length - edge.length) < 0.14 * edge.length + 16


def _named(names: dict[str, Straight]) -> Callable[[Straight], str]:
    return lambda line: next((name for name, edge in names.items() if _matches(line, edge)), "")


def _cuboids(lines: list[Straight]) -> Iterator[Form]:
    for three in combinations([family for family in _families(lines) if len(family) >= 3][:5], 3):
        if all(slant(one[0].direction, other[0].direction) > 12 for one, other in combinations(three, 2)):
            length, width, height = sorted((family[-1] for family in three), key=lambda edge: slant(edge.direction, 1))
            yield Form(
                "cuboid",
                [edge for family in three for edge in family],
                _named({"length": length, "width": width, "height": height}),
            )


def _triangles(lines: list[Straight]) -> Iterator[tuple[Straight, ...]]:
    """Each from corner to corner, since a side may run a little past one as an extension line."""
    for sides in combinations(lines, 3):
        if all(slant(a.direction, b.direction) > 10 for a, b in combinations(sides, 2)):
            corners = [crossing(a.start, a.direction, b.start, b.direction) for a, b in in_turn(sides)]
            trimmed = tuple(Straight(corners[place - 1], corners[place]) for place in range(3))
            if all(
                side.distance(cut.path()).max() < JOINED and cut.length > max(EDGE, side.length - 4 * JOINED)
                for side, cut in zip(sides, trimmed, strict=True)
            ):
                yield trimmed


def _prisms(lines: list[Straight]) -> Iterator[Form]:
    for sides in _triangles([line for line in lines if not line.gap]):
        corners = [end for side in sides for end in side.ends]
        leaving = [
            line
            for line in lines
            if not any(side.distance(line.path()).max() < 2.5 * JOINED for side in sides)
            and any(abs(end - corner) < JOINED for end in line.ends for corner in corners)
        ]
        edges = next(iter(_families(leaving)), [])
        if len(edges) < 2 or any(slant(edges[0].direction, side.direction) < PARALLEL for side in sides):
            continue
        legs = next(
            (pair for pair in combinations(sides, 2) if slant(pair[0].direction, pair[1].direction) > 87.5), None
        )
        base = min(sides, key=lambda side: slant(side.direction, 1))
        if legs:
            names = {
                "end_leg_a": legs[0],
                "end_leg_b": legs[1],
                "end_hypotenuse": next(side for side in sides if side not in legs),
            }
        else:
            first, second = (side for side in sides if side is not base)
            reach = max((across(corner - base.start, base.direction) for corner in corners), key=abs)
            names = {"end_base": base, "end_side_a": first, "end_side_b": second}
            names["end_height"] = Straight(base.start, base.start + 1j * reach * base.direction)
        own = [line for line in lines if any(_matches(line, edge) for edge in (*sides, edges[0]))]
        yield Form("prism", [*sides, *own], _named({"height": edges[0], **names}))


def _pyramids(lines: list[Straight]) -> Iterator[Form]:
    apex = min(
        (
            end
            for line in lines
            if not line.gap and slant(line.direction, 1) > 20 and slant(line.direction, 1j) > 4
            for end in line.ends
        ),
        key=lambda end: end.imag,
        default=0j,
    )
    falling = [line for line in lines if min(abs(end - apex) for end in line.ends) < 2 * JOINED]
    feet = [max(line.ends, key=lambda end: abs(end - apex)) for line in falling]
    base = [
        line
        for line in lines
        if line not in falling
        and all(any(abs(end - foot) < 1.5 * JOINED for foot in feet) or line.gap for end in line.ends)
    ]
    for front, side in permutations([line for line in base if not line.gap], 2):
        first, second = min(
            ((a, b) for a in _both_ways(front) for b in _both_ways(side)),
            key=lambda pair: abs(pair[0].start - pair[1].start),
        )
        if abs(first.start - second.start) > JOINED or slant(front.direction, 1) > slant(side.direction, 1):
            continue
        middle = (first.end + second.end) / 2
        if abs((middle - apex).real) > 0.12 * front.length + 10:
            continue
        names = {"length": front, "width": side, "height": Straight(apex, complex(apex.real, middle.imag))}
        slants = [Straight(apex, (edge.start + edge.end) / 2) for edge in (first, second)]
        slants += [Straight(apex, 2 * middle - line.end) for line in slants]

        def quantity_of(line: Straight, names: dict[str, Straight] = names, slants: list[Straight] = slants) -> str:
            is_slant = any(_matches(line, one) and one.distance(line.path()).max() < JOINED for one in slants)
            is_axis = names["height"].distance(line.path()).max() < JOINED
            return "slant" if is_slant and not is_axis else _named(names)(line)

        corners = (first.start, first.end, second.end, 2 * middle - first.start)
        rising = [
            line
            for line, foot in zip(falling, feet, strict=True)
            if min(abs(foot - corner) for corner in corners) < 1.5 * JOINED
        ]
        yield Form("rectangular_pyramid", [*rising, *base], quantity_of)
