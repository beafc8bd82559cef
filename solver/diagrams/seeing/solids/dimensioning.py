"""Where the measures of a solid are shown, and how much of the drawing that accounts for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solver.diagrams.plane import across, along, crossing, off_segment, slant
from solver.diagrams.seeing.ink import Mask, sampled, spots_of
from solver.diagrams.seeing.sighting import Sighting
from solver.diagrams.seeing.solids.form import CORNER, PARALLEL, Drawing, Form, MeasuredLine, covering
from solver.diagrams.seeing.strokes import Straight


@dataclass(frozen=True)
class Shown:
    """A line by which a measure's label would be written."""

    measure: MeasuredLine
    line: Straight
    cost: float
    is_ruler: bool = False


class Dimensioned:
    def __init__(self, form: Form, drawing: Drawing, sighting: Sighting) -> None:
        self.form, self.drawing, self.sighting = form, drawing, sighting
        own = [*form.paths(), *(measure.line.path() for measure in form.measures if measure.is_drawn)]
        self.own = covering(own, drawing.ink.shape, 15)
        self.others = [line for line in drawing.lines if self._share_on(self.own, line) < 0.6]

    @cached_property
    def shown(self) -> list[Shown]:
        found = [Shown(measure, measure.line, measure.oddness) for measure in self.form.measures if measure.is_drawn]
        lines = [*self.sighting.rulers, *(line for line in self.others if not self._is_extension(line))]
        for line in lines:
            fits = [fit for measure in self.form.measures if (fit := self._fit(measure, line))]
            # One stretch of a line stands for the measure that it fits best.
            found += [
                fit
                for fit in fits
                if all(
                    fit.cost < other.cost + 0.6 for other in fits if abs(_middle(fit.line) - _middle(other.line)) < 30
                )
            ]
        return found

    @cached_property
    def known(self) -> Mask:
        """The pixels of the solid, its dimension lines and their extensions, and the arrows from its labels."""
        rulers = [one.line for one in self.shown if one.is_ruler]
        thin = [*self.form.guides, *(line for line in self.drawing.lines if any(_meets(line, one) for one in rulers))]
        thin += [
            Straight(tip + 20 * (tip - end) / abs(tip - end), end)
            for one in self.shown
            for tip, end in zip(one.line.ends, one.measure.line.ends, strict=True)
            if one.is_ruler and one.cost < 0.5 and tip != end
        ]
        wide = [*rulers, *(Straight(word.ink.middle, word.tip) for word in self.sighting.words if word.tip)]
        shape = self.own.shape
        known: Mask = self.own | covering((line.path() for line in thin), shape, 13)
        return known | covering((line.path() for line in wide), shape, 44) | self.drawing.written

    @cached_property
    def unexplained(self) -> float:
        """As a share of the drawing's length."""
        return float(1 - sampled(self.known, spots_of(self.drawing.middle_line)).mean())

    @cached_property
    def strangers(self) -> list[Straight]:
        """Lines that a label could belong to, but that measure nothing known."""
        lines = [line for line in (*self.others, *self.sighting.rulers) if line.length > 70]
        spare = self.drawing.spare(self.form.paths())
        guides = [line for line in self.form.guides if not self.form.rims and spare.has(line)]
        return [*guides, *(line for line in lines if self._share_on(self.known, line) < 0.5)]

    def _share_on(self, mask: Mask, line: Straight) -> float:
        return float(sampled(mask, np.linspace(line.start, line.end, 24)).mean())

    def _is_extension(self, line: Straight) -> bool:
        return any(
            _meets(line, ruler) and slant(line.direction, ruler.direction) > 80 for ruler in self.sighting.rulers
        )

    def _fit(self, measure: MeasuredLine, line: Straight) -> Shown | None:
        """The stretch of a dimension line that stands for this measure."""
        own = measure.line
        if slant(own.direction, line.direction) > PARALLEL:
            return None
        is_ruler, stops = line in self.sighting.rulers, [0, line.length]
        if not is_ruler:  # several may run on as one line, with only their extensions to part them
            stops += [
                along(spot - line.start, line.direction)
                for other in self.drawing.lines
                if slant(other.direction, line.direction) > 25
                for spot in [crossing(line.start, line.direction, other.start, other.direction)]
                if max(off_segment(spot, *line.ends), off_segment(spot, *other.ends)) < 8
            ]
        fits = []
        for way in (1j * own.direction, *(axis for axis in self.form.axes if slant(axis, own.direction) > 15)):
            places = [
                along(crossing(end, way, line.start, line.direction) - line.start, line.direction) for end in own.ends
            ]
            nearest = [min(stops, key=lambda stop: abs(stop - place)) for place in places]
            fits.append(([abs(stop - place) for stop, place in zip(nearest, places, strict=True)], nearest, 0.0))
        if self.form.axes and is_ruler:  # beside a sloping edge it is often placed by eye
            tips = stops[:: 1 if along(own.direction, line.direction) > 0 else -1]
            fits.append(
                (
                    [abs(own.length - line.length) / 1.2] * 2,
                    tips,
                    abs(along(_middle(own) - _middle(line), own.direction)) / 150,
                )
            )
        misses, tips, extra = min(fits, key=lambda fit: sum(fit[0]) / 50 + fit[2])
        if max(misses) > 10 + (0.15 if is_ruler else 0.08) * own.length or abs(tips[0] - tips[1]) < 0.65 * own.length:
            return None
        is_parted = any(min(tips) + 30 < stop < max(tips) - 30 for stop in stops)
        aside = abs(across(_middle(own) - line.start, line.direction))
        cost = sum(misses) / (50 + 0.1 * own.length) + extra + aside / 700 + 0.5 * is_parted - 0.3 * is_ruler
        return Shown(
            measure, Straight(line.start + tips[0] * line.direction, line.start + tips[1] * line.direction), cost, True
        )


def _middle(line: Straight) -> complex:
    return (line.start + line.end) / 2


def _meets(line: Straight, ruler: Straight) -> bool:
    """Whether it ends just past a tip of the dimension line."""
    return slant(line.direction, ruler.direction) > 25 and any(
        off_segment(tip, *line.ends) < CORNER + 6 and min(abs(tip - end) for end in line.ends) < 60
        for tip in ruler.ends
    )
