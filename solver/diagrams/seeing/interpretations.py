"""The diagrams that a sighting could be, likeliest first."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import median

from solver.diagrams.diagram import Diagram, FigureMark, Label, Point
from solver.diagrams.incidence import Incidence
from solver.diagrams.label_text import read_label
from solver.diagrams.plane import opening
from solver.diagrams.seeing.attachments import Attacher, Placement
from solver.diagrams.seeing.ink import FigureInk
from solver.diagrams.seeing.sighting import Sighting
from solver.trees.nodes import Number
from solver.trees.queries import size_of

BEAM = 60
FAR, DISPROPORTION = 2.6, 2.7
IDLE_RULER = 1.2  # the cost of a dimension line with no label


@dataclass(frozen=True)
class Interpretation:
    diagram: Diagram  # in the pixels of the picture
    cost: float
    is_whole: bool = True  # all of the drawing was made out
    is_strained: bool = False  # a label is far from its place, or its number is out of all proportion


def interpretations(sighting: Sighting, angles_have_names: bool) -> list[Interpretation]:
    attacher = Attacher(sighting, angles_have_names)
    options = [attacher.options(word) for word in attacher.words]
    found = []
    for cost, chosen in likeliest(options, len(attacher.spans)):
        diagram = replace(attacher.diagram, labels=tuple(option.label for option in chosen))
        diagram = replace(diagram, marks=(*diagram.marks, *_equal_angles(sighting, attacher.figure, diagram.labels)))
        found.append(Interpretation(in_picture(diagram, sighting.ink), cost, sighting.is_whole, is_strained(chosen)))
    return found


def likeliest(options: list[list[Placement]], rulers: int) -> list[tuple[float, tuple[Placement, ...]]]:
    """One option for each label, with no two on the same thing."""
    beam: list[tuple[float, tuple[Placement, ...]]] = [(0.0, ())]
    for choices in options:
        longer = [
            (cost + option.cost, (*chosen, option))
            for cost, chosen in beam
            for option in choices
            if not any(_clash(option, other) for other in chosen)
        ]
        beam = sorted(longer, key=lambda item: item[0])[:BEAM]
    scored = [
        (
            cost + _out_of_scale(chosen) + IDLE_RULER * (rulers - len({option.ruler for option in chosen} - {None})),
            chosen,
        )
        for cost, chosen in beam
    ]
    return sorted(scored, key=lambda item: item[0])


def _clash(one: Placement, other: Placement) -> bool:
    first, second = one.label, other.label
    letters = {said.letter if (said := read_label(label.text)) else "" for label in (first, second)}
    if (
        len(letters) == 1
        and letters != {""}
        and {first.kind, second.kind} & {"angle", "reflex"}
        and {first.kind, second.kind} & {"length", "span"}
    ):
        return True
    if first.kind in ("loose", "note") or first.kind != second.kind:
        return False
    if first.kind == "measure":
        return first.quantity == second.quantity and first.text != second.text
    is_same = first.points in (second.points, second.points[::-1]) and first.direction == second.direction
    return is_same and (one.ruler is None) == (other.ruler is None)


def is_strained(chosen: tuple[Placement, ...], most: float = DISPROPORTION) -> bool:
    """A lost decimal point, or a stray 1, makes a number that its side is not drawn anything like."""
    scales = _scales(chosen)
    is_far = any(option.cost > FAR and option.label.kind != "loose" for option in chosen)
    return is_far or max(scales, default=0) - min(scales, default=0) > math.log(most)


def _out_of_scale(chosen: tuple[Placement, ...]) -> float:
    """Figures need not be to scale, but most are nearly so, which tells a whole side from a part of it."""
    scales = _scales(chosen)
    return sum(min(2.2 * abs(scale - median(scales)), 1.3) for scale in scales)


def _scales(chosen: tuple[Placement, ...]) -> list[float]:
    said = [(read_label(option.label.text), option.drawn) for option in chosen if option.drawn]
    lengths = [(one.tree, drawn) for one, drawn in said if one and isinstance(one.tree, Number)]
    has_units = all(number.unit.powers for number, _ in lengths)
    return [math.log((size_of(number) if has_units else number.size) / drawn) for number, drawn in lengths]


def _equal_angles(sighting: Sighting, figure: Incidence, labels: tuple[Label, ...]) -> list[FigureMark]:
    """An arc may only show where a label belongs. Arcs say "equal" where at most one of them has a label."""
    groups = defaultdict(list)
    for (first, vertex, second), count in sighting.arcs_in.items():
        groups[count].append((first, vertex, second))
    marks = []
    for count, angles in groups.items():
        drawn = [
            opening(figure.vector(vertex, first), figure.vector(vertex, second)) for first, vertex, second in angles
        ]
        valued = [label for label in labels if label.points in angles and "°" in label.text]
        if len(angles) > 1 and len(valued) <= 1 and all(abs(one - other) < 4 for one, other in combinations(drawn, 2)):
            marks += [FigureMark("equal_angle", angle, count) for angle in angles]
    return marks


def in_picture(diagram: Diagram, ink: FigureInk) -> Diagram:
    def moved(x: float, y: float) -> tuple[float, float]:
        return ink.in_picture(complex(x, y))

    return replace(
        diagram,
        points=tuple(Point(*moved(point.x, point.y), point.name) for point in diagram.points),
        circles=tuple(replace(circle, radius=round(circle.radius / ink.scale, 1)) for circle in diagram.circles),
        labels=tuple(
            replace(label, box=label.box and (*moved(*label.box[:2]), *moved(*label.box[2:])))
            for label in diagram.labels
        ),
        shaded=tuple(moved(*spot) for spot in diagram.shaded),
        size=ink.size,
    )
