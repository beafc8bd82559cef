"""Pyramids on a square or a rectangle: an apex above the middle of three corners of the base."""

from collections.abc import Iterator
from itertools import combinations

from solver.diagrams.plane import across, in_turn, off_segment, slant
from solver.diagrams.seeing.solids.form import CORNER, Drawing, Form, MeasuredLine, is_level_or_upright
from solver.diagrams.seeing.strokes import Straight

MAX_FEET = 9


def pyramids(drawing: Drawing) -> Iterator[Form]:
    for apex in drawing.corners:
        falling = [line for line in drawing.solid_lines if min(abs(end - apex) for end in line.ends) < 2.5 * CORNER]
        feet = [
            corner
            for corner in drawing.corners
            if corner.imag > apex.imag + 60 and any(off_segment(corner, *line.ends) < CORNER for line in falling)
        ]
        feet = sorted(feet, key=lambda foot: -abs(foot - apex))[:MAX_FEET]
        for left, front, right in combinations(sorted(feet, key=lambda foot: foot.real), 3):
            is_upright = abs(((left + right) / 2 - apex).real) < 0.1 * abs(right - left) + 0.07 * abs(front - apex)
            edges = [(left, front), (front, right), *((apex, foot) for foot in (left, front, right))]
            if is_upright and across(front - left, right - left) > CORNER and all(drawing.has(*edge) for edge in edges):
                yield _pyramid(drawing, apex, [left, front, right, left + right - front])


def _pyramid(drawing: Drawing, apex: complex, base: list[complex]) -> Form:
    middle = sum(base) / 4
    sides = [Straight(a, b, gap=8 * (base[3] in (a, b))) for a, b in in_turn(base)]
    rising = [Straight(corner, apex, gap=8 * (corner == base[3])) for corner in base]
    spare = drawing.spare(edge.path() for edge in (*sides, *rising))
    names = ("length", "width") if slant(sides[0].direction, 1) < slant(sides[1].direction, 1) else ("width", "length")
    measures = [
        MeasuredLine(side, name, not side.gap, is_level_or_upright(side.direction), 0.3)
        for side, name in zip(sides, names * 2, strict=True)
    ]
    measures += [MeasuredLine(edge, "edge", True, False, 0.8) for edge in rising[:3]]
    height = Straight(middle, apex)
    measures.append(MeasuredLine(height, "height", spare.has(height), oddness=-0.3))
    slants = [Straight((side.start + side.end) / 2, apex) for side in sides]
    measures += [
        MeasuredLine(line, "slant", True, False)
        for line in slants
        if height.distance(line.start) > CORNER and spare.has(line)
    ]
    guides = [Straight(middle, end) for end in (*base, *(line.start for line in slants))]
    has_back = any(map(drawing.spare(edge.path() for edge in (*sides[:2], *rising[:3])).has, sides[2:]))
    axes = (sides[0].direction, sides[1].direction)
    return Form("rectangular_pyramid", [*sides, *rising], measures, guides=guides, axes=axes, is_guessed=not has_back)
