"""The diagrams that the drawing of a solid could be: which of its measures each label gives."""

import math
from collections.abc import Iterator
from dataclasses import replace

from solver.diagrams.diagram import Arc, Body, Diagram, FigureMark, Label, Point, Segment
from solver.diagrams.label_givens import UNIT_NOTE
from solver.diagrams.label_text import read_label
from solver.diagrams.plane import bearing, unit
from solver.diagrams.seeing.attachments import UNATTACHED, Placement, beside, is_exercise_number, label_for, lacks_unit
from solver.diagrams.seeing.interpretations import FAR, Interpretation, in_picture, is_strained, likeliest
from solver.diagrams.seeing.sighting import Sighting
from solver.diagrams.seeing.solids.dimensioning import Dimensioned
from solver.diagrams.seeing.solids.form import Drawing, Form, MeasuredLine
from solver.diagrams.seeing.solids.prisms import prisms
from solver.diagrams.seeing.solids.pyramids import pyramids
from solver.diagrams.seeing.solids.rounds import rounds
from solver.diagrams.seeing.strokes import Curve, Straight
from solver.diagrams.seeing.writing import POINT_NAME, Word

SYMBOLS = {"r": "radius", "R": "radius", "d": "diameter", "D": "diameter", "C": "base_perimeter", "V": "volume"}
SYMBOLS |= {"S": "base_area", "A": "base_area", "B": "base_area"}
ROUND = {"cylinder", "open_cylinder", "cone", "frustum", "sphere", "hemisphere"}
PYRAMIDS = {"pyramid", "square_pyramid", "rectangular_pyramid"}
PRISMS = {"cube", "open_cube", "cuboid", "open_box", "prism"}
RENAMED = {
    "cube": {"length": "edge", "width": "edge", "height": "edge"},
    "square_pyramid": {"length": "side", "width": "side"},
}
MAX_FORMS, KEPT_FORMS = 14, 3
UNEXPLAINED = 0.08  # the share of the drawing that may be something other than the solid and its measuring lines
MISFIT = 10  # the cost of explaining none of it


def solid_interpretations(sighting: Sighting, named: list[str]) -> list[Interpretation]:
    """`named` is the kinds of solid that the words name. There are none if no solid is drawn."""
    drawing = Drawing(sighting)
    forms = [Dimensioned(form, drawing, sighting) for form in _forms(drawing, sighting, {*named})[:MAX_FORMS]]
    forms.sort(key=lambda one: one.unexplained + 0.01 * len(one.form.bodies))
    found = [one for form in forms[:KEPT_FORMS] for one in _Measuring(form, named).interpretations()]
    return sorted(found, key=lambda one: one.cost)


def _forms(drawing: Drawing, sighting: Sighting, named: set[str]) -> list[Form]:
    """The largest first. Of several things in a picture, the words choose."""
    forms: list[Form] = []
    if not named or named & ROUND:
        curves = [curve for curve in sighting.strokes if isinstance(curve, Curve)]
        kinds = {kind.removeprefix("open_") for kind in named}
        forms += [form for form in rounds(drawing, curves) if not named or form.kind in ("", *kinds)]
    if not named or named & PRISMS:
        forms += prisms(drawing)
    if not named or named & PYRAMIDS:
        forms += pyramids(drawing)
    return sorted(forms, key=lambda form: -sum(abs(path[1:] - path[:-1]).sum() for path in form.paths()))


class _Measuring:
    def __init__(self, fitted: Dimensioned, named: list[str]) -> None:
        self.fitted, self.form, self.sighting, self.named = fitted, fitted.form, fitted.sighting, named
        self.spots: list[complex] = []
        self.lines: dict[Label, MeasuredLine] = {}

    def interpretations(self) -> Iterator[Interpretation]:
        words = [
            word
            for word in self.sighting.words
            if not is_exercise_number(word, self.sighting) and not POINT_NAME.fullmatch(word.text)
        ]
        options = [self._options(word) for word in words]
        strange = [
            min(
                (beside(word, line.start, line.end, self.sighting.height) for line in self.fitted.strangers),
                default=math.inf,
            )
            for word in words
        ]
        drawn, unexplained = self._drawn(), self.fitted.unexplained
        for cost, chosen in likeliest(options, 0)[:8]:
            labels = [option.label for option in chosen]
            solid, is_guessed = self._kind(labels)
            renamed = RENAMED.get(solid, {})
            diagram = replace(
                drawn,
                points=tuple(Point(spot.real, spot.imag) for spot in self.spots),
                segments=(*drawn.segments, *self._heights(labels)),
                labels=tuple(replace(one, quantity=renamed.get(one.quantity, one.quantity)) for one in labels),
                solid=solid,
            )
            is_astray = any(
                option.label.points and other < option.cost - 0.2 for option, other in zip(chosen, strange, strict=True)
            )
            is_unlike = is_astray or is_strained(chosen) or self._is_out_of_all_scale(chosen)
            is_whole = unexplained < UNEXPLAINED and not is_guessed
            yield Interpretation(
                in_picture(diagram, self.sighting.ink),
                cost + MISFIT * unexplained + 0.2 * len(self.form.bodies),
                is_whole,
                is_unlike,
            )

    def _kind(self, labels: list[Label]) -> tuple[str, bool]:
        """The solid's name, and whether that is a guess."""
        kind, named = self.form.kind, {*self.named}
        if kind == "cuboid" and named & {"cube", "open_cube"} and "cuboid" not in named:
            return "cube", False
        if kind != "rectangular_pyramid":
            return kind, False
        sides = [label for label in labels if label.quantity in ("length", "width")]
        if "square_pyramid" in named:
            return "square_pyramid", False
        is_guessed = len({label.quantity for label in sides}) == 1 or (self.form.is_guessed and kind not in named)
        return "square_pyramid" if len({label.text.replace(" ", "") for label in sides}) == 1 else kind, is_guessed

    def _point(self, spot: complex) -> int:
        within = 4 if self.form.rims else 0.1  # a far corner may be drawn just behind a near one
        place = next((place for place, other in enumerate(self.spots) if abs(other - spot) < within), len(self.spots))
        self.spots += [spot] * (place == len(self.spots))
        return place

    def _drawn(self) -> Diagram:
        """Without its points, since labels add to them. Half a rim is drawn as an arc of a circle."""
        form, point = self.form, self._point
        segments = [Segment(point(edge.start), point(edge.end), bool(edge.gap)) for edge in form.edges]
        bulges = [(rim, top, abs(rim.half), False) for rim, top in form.domes]
        for rim in form.rims:
            ways = (1j * unit(rim.half), -1j * unit(rim.half))
            front = max(ways, key=lambda way: (way * (0.3 + 1j).conjugate()).real)
            bulges += [(rim, way, rim.depth, way != front) for way in ways]
        arcs = [
            Arc(
                point(rim.centre - way * (abs(rim.half) ** 2 - depth**2) / (2 * depth)),
                point(rim.centre - 1j * way * abs(rim.half)),
                point(rim.centre + 1j * way * abs(rim.half)),
                is_hidden,
            )
            for rim, way, depth, is_hidden in bulges
        ]
        return Diagram(
            segments=tuple(segments),
            arcs=tuple(arcs),
            marks=tuple(FigureMark("right_angle", tuple(map(point, corner))) for corner in form.right_angles),
            bodies=tuple(Body(kind, tuple(map(point, spots))) for kind, spots in form.bodies),
        )

    def _heights(self, labels: list[Label]) -> list[Segment]:
        """The labelled lines across the end of a prism."""
        is_prism = any(kind == "prism" for kind, _ in self.form.bodies)
        inner = [one for one in labels if one in self.lines and self.lines[one].line not in self.form.edges]
        return [Segment(one.points[0], one.points[1], dashed=True) for one in inner if is_prism]

    def _options(self, word: Word) -> list[Placement]:
        """Likeliest first."""
        label, said = label_for(word), read_label(word.text)
        if UNIT_NOTE.fullmatch(word.text):
            return [Placement(replace(label, kind="note"), 0)]
        options = [Placement(label, UNATTACHED)]
        if not said or said.is_angle:
            return options
        label = replace(label, doubtful=label.doubtful or lacks_unit(word, self.sighting.words))
        power, is_named = said.unit.dimension.length, bool(self.form.kind)
        if power > 1 or (said.name in SYMBOLS and is_named and self.form.kind != "frustum"):
            quantity = SYMBOLS.get(said.name) or ("base_area" if power == 2 else "volume")
            is_doubted = label.doubtful or (quantity == "base_area" and not self._is_on_base(word))
            return [Placement(replace(label, kind="measure", quantity=quantity, doubtful=is_doubted), 0), *options]
        if said.name == "h" and self.form.kind in ("cylinder", "cone", "frustum", "cuboid"):
            options.append(Placement(replace(label, kind="measure", quantity="height"), 0.8))
        best: dict[object, Placement] = {}
        for cost, measure in sorted(self._costs(word), key=lambda item: item[0]):
            key = measure.quantity if is_named else frozenset(map(self._point, measure.line.ends)) if cost < 3 else None
            if key and key not in best and cost < UNATTACHED:
                placed = self._placed(label, measure)
                best[key] = Placement(placed, cost, measure.line.length * measure.is_true)
        return sorted([*options, *best.values()], key=lambda option: option.cost)

    def _costs(self, word: Word) -> Iterator[tuple[float, MeasuredLine]]:
        for shown in self.fitted.shown:
            # An arrowhead or an extension line can pass for an arrow from the label.
            cost = min(
                beside(one, shown.line.start, shown.line.end, self.sighting.height)
                for one in (word, replace(word, tip=None))
            )
            yield cost * (0.7 if shown.is_ruler else 1) + shown.cost, shown.measure
        for measure in self.form.measures:  # a number by a bare rim is probably its width, but that is a guess
            if measure.quantity == "diameter":
                yield (
                    FAR + 0.1 + 0.2 * beside(word, measure.line.start, measure.line.end, self.sighting.height),
                    measure,
                )

    def _placed(self, label: Label, measure: MeasuredLine) -> Label:
        ends = tuple(map(self._point, measure.line.ends))
        if self.form.kind:
            label = replace(label, kind="measure", quantity=measure.quantity, points=ends)
        elif measure.quantity == "height" and not measure.is_drawn:
            label = replace(label, kind="span", points=ends, direction=round(bearing(measure.line.direction) % 180, 1))
        else:
            label = replace(label, kind="length", points=ends)
        self.lines[label] = measure
        return label

    def _is_on_base(self, word: Word) -> bool:
        """An area may be that of the whole surface, unless it is written on a rim or points into one."""
        return any(
            Straight(rim.centre - rim.half, rim.centre + rim.half).distance(spot) < rim.depth
            for rim in self.form.rims
            for spot in (word.ink.middle, word.tip or word.ink.middle)
        )

    def _is_out_of_all_scale(self, chosen: tuple[Placement, ...]) -> bool:
        """Depths are drawn short, and by no fixed rule. Still, a lost decimal point shows."""
        lengths = [replace(one, drawn=self.lines[one.label].line.length) for one in chosen if one.label in self.lines]
        return is_strained(tuple(lengths), 5)
