"""Cylinders, cones, frustums, spheres and hemispheres, alone or joined end to end."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from solver.diagrams.plane import along, heading, opening, slant, unit
from solver.diagrams.seeing.ink import runs, sampled
from solver.diagrams.seeing.solids.form import Drawing, Form, MeasuredLine, Rim, SpareInk
from solver.diagrams.seeing.solids.rims import Flanks, flanks_in, has_dome, rims_between
from solver.diagrams.seeing.strokes import Curve, Straight

MAX_SECTIONS, MAX_JOINED = 14, 3
SAME_PLACE = 22


@dataclass(frozen=True)
class Section:
    kind: str
    start: Rim
    end: Rim

    @property
    def axis(self) -> complex:
        return unit(self.end.centre - self.start.centre)

    @property
    def sides(self) -> list[Straight]:
        way = 1j * self.axis
        ends = [[rim.centre + side * abs(rim.half) * way for rim in (self.start, self.end)] for side in (1, -1)]
        return [] if self.kind == "hemisphere" else [Straight(start, end) for start, end in ends]

    def reversed(self) -> "Section":
        return Section(self.kind, self.end, self.start)


def rounds(drawing: Drawing, curves: list[Curve]) -> Iterator[Form]:
    large = sorted((curve for curve in curves if curve.radius > 70 and curve.sweep > 1.8), key=lambda one: -one.length)
    sections = [section for flanks in flanks_in(drawing.solid_lines) for section in _sections(flanks, drawing)]
    rims = [(rim, section.axis) for section in sections for rim in (section.start, section.end) if rim.half]
    for curve in large[:2]:
        bulge = heading(np.degrees(curve.first + curve.sweep / 2))
        upright = min((1j, 1), key=lambda axis: slant(axis, bulge)) if curve.ends else 1j
        axes = [bulge if curve.ends else 1, *(upright * heading(tilt) for tilt in (0, 4, -4))]
        equators = [
            (rim, axis)
            for radius in curve.radius * np.array([1, 1.03, 0.97] if curve.ends else [1])
            for axis in axes
            for rim in rims_between(Flanks(curve.centre, axis, radius, 0, 0, 0), drawing)
        ]
        circle = Rim(curve.centre, curve.radius, curve.radius)
        if not curve.ends or (sampled(drawing.away, circle.path()) < 9).mean() > 0.95:
            yield _sphere(circle, [rim for rim, _ in equators[:1]], drawing)
        else:
            rims += sorted(equators, key=lambda one: (not _is_closed(one[0], -bulge), -len(one[0].drawn)))[:3]
    sections += [
        Section("hemisphere", rim, Rim(rim.centre + top * abs(rim.half)))
        for rim, axis in rims
        for top in (axis, -axis)
        if has_dome(rim, top, drawing)
    ]
    for stack in _stacks(_distinct(sections)[:MAX_SECTIONS]):
        if _is_closed(stack[0].start, -stack[0].axis) and _is_closed(stack[-1].end, stack[-1].axis):
            yield _form(stack, drawing)


def _sections(flanks: Flanks, drawing: Drawing) -> Iterator[Section]:
    rims = rims_between(flanks, drawing)
    rims = [rim for rim in rims if abs(rim.half) > 0.22 * max(abs(other.half) for other in rims)]  # the ink of a tip
    found = [
        Section("cylinder" if abs(a.half - b.half) < 0.08 * abs(a.half) else "frustum", a, b)
        for a, b in combinations(rims, 2)
    ]
    if abs(flanks.slope) > 0.1:
        found += [Section("cone", rim, Rim(flanks.at(-flanks.half / flanks.slope))) for rim in rims]
    for section in found:
        levels = [along(rim.centre - flanks.origin, flanks.axis) for rim in (section.start, section.end)]
        sides = [
            [flanks.at(level) + side * flanks.axis * (flanks.half + flanks.slope * level) for level in levels]
            for side in (1j, -1j)
        ]
        if abs(levels[1] - levels[0]) > 30 and all(drawing.has(0.9 * a + 0.1 * b, b) for a, b in sides):
            yield section


def _distinct(sections: list[Section]) -> list[Section]:
    kept: list[Section] = []
    for one in sections:
        twins = [turned for other in kept if other.kind == one.kind for turned in (other, other.reversed())]
        if not any(_is_same(one.start, other.start) and _is_same(one.end, other.end) for other in twins):
            kept.append(one)
    return kept


def _is_same(one: Rim, other: Rim) -> bool:
    return abs(one.centre - other.centre) < SAME_PLACE and abs(abs(one.half) - abs(other.half)) < 6 + 0.08 * abs(
        one.half
    )


def _stacks(sections: list[Section]) -> Iterator[list[Section]]:
    """Each from the top down, or from the left."""
    sections = [one if along(one.axis, 0.4 + 1j) > 0 else one.reversed() for one in sections]
    stacks = [[one] for one in sections]
    for _ in range(MAX_JOINED):
        yield from stacks
        stacks = [[*stack, joined] for stack in stacks for one in sections if (joined := _joined(stack[-1], one))]


def _joined(first: Section, second: Section) -> Section | None:
    """The second, if it carries on from the first. A ring round one cylinder or cone is a water level, and no join."""
    one, other = first.end, second.start
    if (
        not (one.half and other.half)
        or abs(one.centre - other.centre) > SAME_PLACE
        or opening(first.axis, second.axis) > 9
    ):
        return None
    if not _is_same(one, other):
        return replace(second, start=replace(other, centre=one.centre))
    is_smooth = first.kind == second.kind == "hemisphere" or any(
        opening(a.direction, b.direction) < 5 for a, b in zip(first.sides, second.sides, strict=False)
    )
    return None if is_smooth else replace(second, start=one)


def _is_closed(rim: Rim, outwards: complex) -> bool:
    return not rim.half or any(along(way, outwards) > 0 for way in rim.drawn)


def _form(stack: list[Section], drawing: Drawing) -> Form:
    ends = list(dict.fromkeys(rim for section in stack for rim in (section.start, section.end)))
    rims, axis = [rim for rim in ends if rim.half], unit(ends[-1].centre - ends[0].centre)
    domes = [
        (one.start, one.axis) if one.start.half else (one.end, -one.axis) for one in stack if one.kind == "hemisphere"
    ]
    form = Form("", [side for section in stack for side in section.sides], [], rims, domes)
    spare, measures = drawing.spare(form.paths()), []
    kind = stack[0].kind if len(stack) == 1 else ""
    for section in stack:
        name = "height" if section.kind == "cylinder" else "slant"
        measures += [MeasuredLine(side, name, True, oddness=0.3) for side in section.sides]
    for first, second in combinations(dict.fromkeys(rim.centre for rim in ends), 2):
        line = Straight(first, second)
        is_part = not kind and not any((first, second) == (one.start.centre, one.end.centre) for one in stack)
        measures.append(
            MeasuredLine(
                line, "radius" if kind == "hemisphere" else "height", spare.has(line), True, 0.6 * is_part - 0.3
            )
        )
    for rim in rims:
        suffix = ("_a" if abs(rim.half) == max(abs(one.half) for one in rims) else "_b") * (kind == "frustum")
        measures += _widths(rim, spare, suffix, axis)
    bodies = [
        (one.kind, [spot for rim in sorted((one.start, one.end), key=lambda rim: not rim.half) for spot in _spots(rim)])
        for one in stack
    ]
    guides = [Straight(ends[0].centre - 60 * axis, ends[-1].centre + 60 * axis)]
    return replace(form, kind=kind, measures=measures, bodies=[] if kind else bodies, guides=guides)


def _spots(rim: Rim) -> list[complex]:
    return [rim.centre, rim.centre + rim.half] if rim.half else [rim.centre]


def _widths(rim: Rim, spare: SpareInk, suffix: str = "", axis: complex = 0) -> Iterator[MeasuredLine]:
    """The radii and diameters that are drawn in any direction, and those that a dimension line could stand for."""
    ends = rim.path(120)[:-1]
    shifts = np.array([0, 3, -3, 3j, -3j, 6j, -6j, 6, -6])[:, None]
    is_drawn = spare.joins(rim.centre + shifts, ends + shifts).any(axis=0)
    if axis:
        is_drawn &= np.array([slant(end - rim.centre, axis) > 14 for end in ends])
    first = int(is_drawn.argmin())  # so that no run is cut in two
    places = [((start + stop - 1) // 2 + first) % 120 for start, stop in runs(np.roll(is_drawn, -first))]
    for place in places[:4]:
        end, is_true = complex(ends[place]), abs(ends[place] - rim.centre) > 0.9 * abs(rim.half)
        is_whole = bool(np.roll(is_drawn, 62 - place)[:5].any())
        yield MeasuredLine(Straight(rim.centre, end), f"radius{suffix}", True, is_true, 0.35 * is_whole)
        if is_whole:
            yield MeasuredLine(Straight(2 * rim.centre - end, end), f"diameter{suffix}", True, is_true)
    yield MeasuredLine(Straight(rim.centre - rim.half, rim.centre + rim.half), f"diameter{suffix}")
    yield from (
        MeasuredLine(Straight(rim.centre, rim.centre + side), f"radius{suffix}") for side in (rim.half, -rim.half)
    )


def _sphere(circle: Rim, equators: list[Rim], drawing: Drawing) -> Form:
    form = Form("sphere", [], [], [circle, *equators])
    spare, upright = drawing.spare(form.paths()), replace(circle, half=1j * circle.half)
    return replace(form, measures=[measure for rim in (*form.rims, upright) for measure in _widths(rim, spare)])
