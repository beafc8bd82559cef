"""The places on a figure that each label could belong to, and how unlikely each is."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

import numpy as np

from solver.diagrams.diagram import Diagram, Label, Point
from solver.diagrams.incidence import Incidence
from solver.diagrams.label_givens import UNIT_NOTE
from solver.diagrams.label_text import Inscription, read_label
from solver.diagrams.plane import across, along, bearing, crossing, heading, off_segment, slant, unit
from solver.diagrams.seeing.sighting import Sighting
from solver.diagrams.seeing.strokes import Straight
from solver.diagrams.seeing.writing import POINT_NAME, SURE, Word
from solver.trees.nodes import Number

UNATTACHED = 4.0  # the cost of leaving a label loose; a likely place costs under 1
SHOWN = 5  # places kept for each label
EXERCISE_NUMBER = re.compile(r"\(?\d{1,3}[.)]|\(?[a-h]\)")
OF_THE_WHOLE = {"A": "area", "S": "area", "AREA": "area", "P": "perimeter", "C": "perimeter", "PERIMETER": "perimeter"}


@dataclass(frozen=True)
class Placement:
    label: Label
    cost: float
    drawn: float = 0  # the length in pixels of what it measures
    ruler: Straight | None = None


def label_for(word: Word) -> Label:
    return Label(
        word.text,
        box=(word.ink.low.real, word.ink.low.imag, word.ink.high.real, word.ink.high.imag),
        doubtful=word.confidence < SURE,
    )


def lacks_unit(word: Word, words: list[Word]) -> bool:
    """Whether it is a bare number where others have units, so that its unit or its degree sign has been lost."""
    said, others = read_label(word.text), (read_label(other.text) for other in words)
    is_bare = said is not None and isinstance(said.tree, Number) and not said.unit.powers
    return is_bare and any(other and other.unit.dimension.length for other in others)


def is_exercise_number(word: Word, sighting: Sighting) -> bool:
    """The "12." that is printed at the top corner of a figure."""
    rows, columns = sighting.ink.mask.shape
    is_in_corner = word.ink.middle.imag < 0.4 * rows and min(word.ink.low.real, columns - word.ink.high.real) < 45
    return is_in_corner and bool(EXERCISE_NUMBER.fullmatch(word.text))


def beside(word: Word, start: complex, end: complex, height: float) -> float:
    """How badly a label sits as the length of this stretch."""
    line, middle = Straight(start, end), word.tip or word.ink.middle
    gap = float(np.min(line.distance(word.tip or word.ink.spots[::5])))
    off_middle = abs(along(middle - (start + end) / 2, end - start))
    outside = max(0, off_middle - line.length / 2)
    return (1.8 if word.tip else 0.9) * gap / height + 2.6 * off_middle / (line.length + height) + outside / height


class Attacher:
    def __init__(self, sighting: Sighting, angles_have_names: bool) -> None:
        self.sighting, self.height = sighting, sighting.height
        self.words = [word for word in sighting.words if not is_exercise_number(word, sighting)]
        self.angles_have_names = angles_have_names
        self.has_degrees = any("°" in word.text for word in self.words)
        self.figure = Incidence(sighting.diagram)
        self.rays = self.figure.rays(self.figure.lines)
        self.points = list(sighting.diagram.points)
        self.spans = {ruler: span for ruler in sighting.rulers if (span := self._span(ruler))}
        self._name_points()

    @property
    def diagram(self) -> Diagram:
        """The figure with its points named, and with no labels yet."""
        return replace(self.sighting.diagram, points=tuple(self.points))

    def options(self, word: Word) -> list[Placement]:
        """Likeliest first. The last leaves it loose."""
        label, said = label_for(word), read_label(word.text)
        if UNIT_NOTE.fullmatch(word.text) or (said and len(said.name) == 2 and said.name.isupper()):
            return [Placement(replace(label, kind="note"), 0)]
        if said and said.name in OF_THE_WHOLE:
            return [Placement(replace(label, kind="measure", quantity=OF_THE_WHOLE[said.name]), 0)]
        options: list[Placement] = []
        if lacks_unit(word, self.words) and not self.angles_have_names:
            label = replace(label, doubtful=True)
        if said and not said.is_angle and said.unit.dimension.length < 2:
            is_name = said.may_name_angle and self.angles_have_names
            extra = 1.5 * is_name + 2 * (said.letter in ("θ", "α", "β", "γ"))
            options += [replace(option, cost=option.cost + extra) for option in self._lengths(word, label)]
        if said and (said.is_angle or not said.unit.powers):
            is_expected = said.is_angle or (said.may_name_angle and self.angles_have_names)
            extra = 0 if is_expected else 0.35 if said.letter else 1.6
            options += [replace(option, cost=option.cost + extra) for option in self._angles(word, label, said)]
        best = {option.label: option for option in sorted(options, key=lambda option: -option.cost)}
        likely = sorted(
            (option for option in best.values() if option.cost < UNATTACHED), key=lambda option: option.cost
        )
        return [*likely[:SHOWN], Placement(label, UNATTACHED)]

    def _name_points(self) -> None:
        spots, names = self.figure.spots, [word for word in self.words if POINT_NAME.fullmatch(word.text)]
        pairs = [
            (float(word.ink.distance(spot)), place, point)
            for place, word in enumerate(names)
            for point, spot in enumerate(spots)
        ]
        for distance, place, point in sorted(pairs):
            word = names[place]
            is_new = word.text not in (other.name for other in self.points)
            if distance < 1.6 * self.height + 12 and word in self.words and not self.points[point].name and is_new:
                self.points[point] = replace(self.points[point], name=word.text)
                self.words.remove(word)
        for word in (word for word in names if word in self.words):
            for line in self.figure.lines:  # it may name a ray by a point that is not marked
                start, end = spots[line[0]], spots[line[-1]]
                if (
                    word in self.words
                    and off_segment(word.ink.middle, start, end) < 1.3 * self.height
                    and word.text not in "CSVWXZ"
                ):
                    foot = start + along(word.ink.middle - start, end - start) * unit(end - start)
                    self.points.append(Point(foot.real, foot.imag, word.text))
                    self.words.remove(word)
        self.words = [
            replace(word, text=word.text.lower()) if word.text in (*"CSVWXZ",) else word for word in self.words
        ]

    def _span(self, ruler: Straight) -> tuple[Label, float] | None:
        """What a dimension line measures: the points of the figure that are level with its tips."""
        spots = self.figure.spots
        rims = [
            spots[round.centre] + side * round.radius * ruler.direction
            for round in self.figure.rounds
            for side in (1, -1)
        ]
        rims = [spot for spot in rims if any(self.figure.is_on(round, spot) for round in self.figure.rounds)]
        ends = []
        for tip in ruler.ends:
            misses = {spot: abs(along(spot - tip, ruler.direction)) for spot in (*spots, *rims)}
            least = min(misses.values())
            ends.append([spot for spot, miss in misses.items() if miss < min(least + 7, 24)])
        pairs = [
            (first, second) for first in ends[0] for second in ends[1] if along(second - first, ruler.direction) > 12
        ]
        if not pairs:
            return None

        def strain(pair: tuple[complex, complex]) -> float:
            is_direct = slant(pair[1] - pair[0], ruler.direction) < 2.5
            return sum(
                abs(spot - tip) + 20 * (spot not in spots) for spot, tip in zip(pair, ruler.ends, strict=True)
            ) + 150 * (not is_direct)

        first, second = min(pairs, key=strain)
        points = tuple(self._point(spot) for spot in (first, second))
        if slant(second - first, ruler.direction) < 2.5 and any({*points} <= {*line} for line in self.figure.lines):
            return Label("", "length", points), abs(second - first)
        return Label("", "span", points, round(bearing(ruler.direction) % 180, 1)), along(
            second - first, ruler.direction
        )

    def _point(self, spot: complex) -> int:
        point = self.figure.point_at(spot)
        if point == len(self.points):
            self.points.append(Point(spot.real, spot.imag))
        return point

    def _beside(self, word: Word, start: complex, end: complex) -> float:
        middle = word.tip or word.ink.middle
        foot = start + min(max(along(middle - start, end - start), 0), abs(end - start)) * unit(end - start)
        return beside(word, start, end, self.height) + 0.9 * self._walls(middle, foot)

    def _walls(self, spot: complex, target: complex) -> int:
        """How many edges of the figure lie between."""
        walls = 0
        for edge in self.figure.edges:
            path = [*self.figure.path(edge), self.figure.spots[edge.end]]
            for a, b in pairwise(path):
                if across(a - spot, target - spot) * across(b - spot, target - spot) < 0:
                    reach = along(crossing(spot, target - spot, a, b - a) - spot, target - spot)
                    walls += 3 < reach < abs(target - spot) - 12
        return walls

    def _lengths(self, word: Word, label: Label) -> Iterator[Placement]:
        spots = self.figure.spots
        for ruler, (span, drawn) in self.spans.items():
            cost = 0.7 * self._beside(word, *ruler.ends) - 0.3
            yield Placement(replace(span, text=label.text, box=label.box, doubtful=label.doubtful), cost, drawn, ruler)
        for line in self.figure.lines:
            if (
                off_segment(word.tip or word.ink.middle, spots[line[0]], spots[line[-1]])
                < word.ink.width / 2 + 4 * self.height
            ):
                for first, second in combinations(line, 2):
                    cost = self._beside(word, spots[first], spots[second]) + self._oddness(line, first, second)
                    is_parted = abs(line.index(first) - line.index(second)) > 1
                    cost += 0.6 * (is_parted and word.tip is not None)  # an arrow points at one piece
                    yield Placement(
                        replace(label, kind="length", points=(first, second)), cost, abs(spots[second] - spots[first])
                    )

    def _oddness(self, line: list[int], first: int, second: int) -> float:
        """A label is seldom for a stretch that is part dashed, or that ends where a circle touches.

        A height or a radius is drawn in order to be labelled.
        """
        inner = line[line.index(first) : line.index(second) + 1]
        styles = {edge.dashed for edge in self.figure.edges if not edge.round and {edge.start, edge.end} <= {*inner}}
        centres = {round.centre for round in self.figure.rounds}
        idle = [
            end
            for end in (first, second)
            if end not in (line[0], line[-1], *centres) and sum(end in other for other in self.figure.lines) == 1
        ]
        is_helper = styles == {True} or any(end in centres or len(self.rays[end]) == 1 for end in (line[0], line[-1]))
        return 1.0 * (len(styles) > 1) + 0.3 * len(idle) - 0.4 * is_helper

    def _angles(self, word: Word, label: Label, said: Inscription) -> Iterator[Placement]:
        figure, spot = self.figure, word.tip or word.ink.middle
        is_name = said.may_name_angle and (self.angles_have_names or self.has_degrees)
        value = said.tree.size if isinstance(said.tree, Number) and not is_name else None
        for vertex, ends in self.rays.items():
            arm = spot - figure.spots[vertex]
            for place, first in enumerate(ends):
                for skipped, second in enumerate((ends[place + 1 :] + ends[:place])[:3]):
                    start = bearing(figure.vector(vertex, first))
                    sweep = (bearing(figure.vector(vertex, second)) - start) % 360
                    turn = (bearing(arm) - start + 8) % 360 - 8
                    if abs(sweep - 180) < 4 or turn > sweep + 8:
                        continue
                    cost = self._inside(word, vertex, start, sweep) + 0.5 * abs(turn / sweep - 0.5) + 1.0 * skipped
                    cost += 0.7 * (sweep > 180) - 0.25 * ((first, vertex, second) in self.sighting.arcs_in)
                    if value is not None:
                        cost += min(abs(value - sweep) / 25, 1.6) + 3 * ((value > 180) != (sweep > 180))
                    elif sweep > 180:
                        cost += 0.8
                    yield Placement(
                        replace(label, kind="reflex" if sweep > 180 else "angle", points=(first, vertex, second)), cost
                    )

    def _inside(self, word: Word, vertex: int, start: float, sweep: float) -> float:
        """How badly a label sits in this angle. It is written as near to the vertex as it fits, or outside an arc."""
        corner, spot = self.figure.spots[vertex], word.tip or word.ink.middle
        way = heading(start + sweep / 2)
        if word.tip:
            near, room = abs(spot - corner), 10 / math.sin(math.radians(min(sweep, 180) / 2))
        else:
            near = float(abs(word.ink.spots - corner).min())
            breadth = min(abs(word.ink.width * way.imag) + abs(word.ink.height * way.real), 2 * self.height)
            room = 0.55 * breadth / math.tan(math.radians(min(sweep, 170) / 2))
        cost = (0.6 * max(0.0, near - room) + 0.1 * near) / self.height + 1.2 * self._walls(spot, corner)
        arcs = [
            abs(near - round.radius) / self.height + 0.3
            for round in self.figure.rounds
            if round.centre == vertex and near > round.radius
        ]
        return min([cost, *arcs])
