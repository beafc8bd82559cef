"""The diagrams that the drawing of a solid could be: which of its measures each label gives."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from solver.diagrams.diagram import Diagram, Point, Segment
from solver.diagrams.label_givens import UNIT_NOTE
from solver.diagrams.label_text import read_label
from solver.diagrams.plane import slant
from solver.diagrams.seeing.attachments import UNATTACHED, Placement, beside, is_exercise_number, label_for
from solver.diagrams.seeing.ink import sampled, spots_of
from solver.diagrams.seeing.interpretations import Interpretation, in_picture, is_strained, likeliest
from solver.diagrams.seeing.sighting import Sighting
from solver.diagrams.seeing.solid_forms import Form, forms_in
from solver.diagrams.seeing.strokes import Straight, band
from solver.diagrams.seeing.writing import POINT_NAME, Word

SYMBOLS = {"r": "radius", "R": "radius", "d": "diameter", "D": "diameter", "C": "base_perimeter", "V": "volume"}
SYMBOLS |= {"S": "base_area", "A": "base_area", "B": "base_area"}
# The form that is looked for when the words name each kind of solid.
DRAWN_AS = {"cube": "cuboid", "pyramid": "rectangular_pyramid", "square_pyramid": "rectangular_pyramid"}
RENAMED = {
    "cube": {"length": "edge", "width": "edge", "height": "edge"},
    "square_pyramid": {"length": "side", "width": "side"},
}
UNEXPLAINED = 0.09  # the share of the drawing that may be something other than the solid and its measuring lines


def solid_interpretations(sighting: Sighting, named: list[str]) -> list[Interpretation]:
    """`named` is the kinds of solid that the words name. There are none if no simple solid is drawn."""
    wanted = {DRAWN_AS.get(kind, kind) for kind in named} | ({"cuboid"} if "prism" in named else set())
    forms = [form for form in forms_in(sighting.strokes, sighting.drawn) if not named or form.kind in wanted]
    if not forms:
        return []
    form = min(forms, key=lambda form: round(_unexplained(form, sighting), 2))
    kind = next((kind for kind in named if kind in RENAMED and DRAWN_AS[kind] == form.kind), form.kind)
    words = [
        word
        for word in sighting.words
        if not is_exercise_number(word, sighting) and not POINT_NAME.fullmatch(word.text)
    ]
    lines = [line for line in sighting.strokes if isinstance(line, Straight) and line.length > 30]
    options = [sorted(_options(word, form, lines, sighting), key=lambda option: option.cost) for word in words]
    points = tuple(Point(end.real, end.imag) for edge in form.edges for end in edge.ends)
    segments = tuple(Segment(2 * place, 2 * place + 1, bool(edge.gap)) for place, edge in enumerate(form.edges))
    is_whole, found = _unexplained(form, sighting) < UNEXPLAINED, []
    for cost, chosen in likeliest(options, 0):
        quantities = {option.label.quantity for option in chosen}
        sides = {option.label.text for option in chosen if option.label.quantity in ("length", "width")}
        is_square = kind == "rectangular_pyramid" and len(sides) == 1
        solid = "square_pyramid" if is_square else kind
        labels = tuple(
            replace(option.label, quantity=RENAMED.get(solid, {}).get(option.label.quantity, option.label.quantity))
            for option in chosen
        )
        diagram = in_picture(Diagram(points, segments, labels=labels, solid=solid), sighting.ink)
        is_guessed = is_square and not {"length", "width"} <= quantities
        found.append(Interpretation(diagram, cost, is_whole, is_strained(chosen) or is_guessed))
    return found


def _options(word: Word, form: Form, lines: list[Straight], sighting: Sighting) -> Iterator[Placement]:
    label, said = label_for(word), read_label(word.text)
    yield Placement(replace(label, kind="note"), 0) if UNIT_NOTE.fullmatch(word.text) else Placement(label, UNATTACHED)
    if not said or said.is_angle:
        return
    measure, power = replace(label, kind="measure"), said.unit.dimension.length
    if said.name in SYMBOLS or power > 1:
        quantity = SYMBOLS.get(said.name) or ("base_area" if power == 2 else "volume")
        yield Placement(replace(measure, quantity=quantity, doubtful=label.doubtful or quantity == "base_area"), 0)
        return
    best: dict[str, Placement] = {}
    for line in [*sighting.rulers, *lines, *_halves(form, lines, sighting)]:
        if quantity := form.quantity_of(line):
            is_edge = any(edge.distance(line.path()).max() < 6 for edge in form.edges)
            cost = (
                beside(word, line.start, line.end, sighting.height) * (0.7 if line in sighting.rulers else 1)
                + 0.3 * is_edge
            )
            is_true_to_scale = form.rims or min(slant(line.direction, 1), slant(line.direction, 1j)) < 5
            if quantity not in best or cost < best[quantity].cost:
                best[quantity] = Placement(
                    replace(measure, quantity=quantity), cost, line.length if is_true_to_scale else 0
                )
    yield from best.values()


def _halves(form: Form, lines: list[Straight], sighting: Sighting) -> Iterator[Straight]:
    """A label over one half of a drawn diameter may be for the radius."""
    for line in lines:
        if form.quantity_of(line) == "diameter" and line not in sighting.rulers:
            yield from (Straight((line.start + line.end) / 2, end) for end in line.ends)


def _extends(line: Straight, ruler: Straight) -> bool:
    return slant(line.direction, ruler.direction) > 86 and bool(line.distance(ruler.path()).min() < 30)


def _unexplained(form: Form, sighting: Sighting) -> float:
    """The share of the drawing that is neither the solid nor a line that measures it."""
    shape, rulers = sighting.drawn.shape, sighting.rulers
    lines = [line for line in sighting.strokes if isinstance(line, Straight)]
    extensions = [line for line in lines if any(_extends(line, ruler) for ruler in rulers)]
    measuring = [line for line in lines if form.quantity_of(line) and (form.rims or line.gap)]
    rims = [Straight(complex(a), complex(b), 6) for rim in form.rims for a, b in pairwise(rim)]
    known = band(
        [
            *form.edges,
            *measuring,
            *extensions,
            *rims,
            *(replace(ruler, width=12 + 4 * ruler.width) for ruler in rulers),
        ],
        shape,
        10,
    )
    spots = spots_of(sighting.drawn)
    return float(1 - np.mean(sampled(known, spots)))
