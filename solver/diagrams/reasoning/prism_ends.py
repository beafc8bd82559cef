"""The area and perimeter of a prism's end, which is turned to face the reader and worked as a flat figure."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from solver.deducing.facts import Fact
from solver.deducing.one_object import IT
from solver.diagrams.diagram import Diagram, Label, Point, Segment
from solver.diagrams.label_givens import Labelled
from solver.diagrams.plane import across, in_turn, off_segment, slant, unit
from solver.diagrams.reasoning.brief import brief_of
from solver.diagrams.reasoning.flat_working import Attempt, Trust
from solver.diagrams.reasoning.groundwork import Groundwork

UPRIGHT = 8  # degrees


@dataclass(frozen=True)
class PrismEnd:
    facts: list[Fact]
    lengthways: list[int]  # the labels that give the distance between the ends
    is_consistent: bool
    assumed: set[str]  # the quantities that rest on the look of the drawing
    unplaced: list[int]  # labels on lines of neither kind


def prism_end(labelled: Labelled, is_regular: bool) -> PrismEnd:
    diagram = labelled.problem.diagram
    assert diagram
    end = _End(diagram)
    lengthways = [place for place, label in enumerate(diagram.labels) if end.is_lengthways(label)]
    flat, is_guessed = end.facing()
    said = {place: one for place, one in labelled.said.items() if flat.labels[place].kind != "loose"}
    facts, assumed, is_consistent = [], set(), True
    for name in ("area", "perimeter"):
        brief = brief_of(f"Find the {name}{' of the regular polygon' * is_regular}.")
        ground = Groundwork(brief, replace(labelled, problem=replace(labelled.problem, diagram=flat), said=said))
        for trust in (Trust.LEVELS, Trust.SIZES):
            attempt = Attempt(ground, trust)
            if trees := attempt.trees():
                facts.append(Fact(IT, f"base_{name}", trees[0]))
                assumed |= {f"base_{name}"} if is_guessed or trust == Trust.SIZES else set()
                is_consistent &= attempt.ledger.is_consistent or trust == Trust.SIZES
                break
    lines = [place for place, label in enumerate(diagram.labels) if label.kind not in ("loose", "note", "measure")]
    return PrismEnd(facts, lengthways, is_consistent, assumed, [at for at in lines if at not in (*said, *lengthways)])


class _End:
    def __init__(self, diagram: Diagram) -> None:
        self.diagram, self.spots = diagram, [complex(point.x, point.y) for point in diagram.points]
        corners = diagram.bodies[0].points
        self.near, self.far = corners[: len(corners) // 2], corners[len(corners) // 2 :]
        self.corners = [self.spots[point] for point in self.near]
        self.shift = self.spots[self.far[0]] - self.corners[0]
        self.slack = 0.03 * max(abs(corner - self.corners[0]) for corner in self.corners)

    def is_lengthways(self, label: Label) -> bool:
        return label.kind == "length" and {*label.points} in map(set, zip(self.near, self.far, strict=True))

    def facing(self) -> tuple[Diagram, bool]:
        """The near end with the labels of both, and whether its right angles are a guess."""
        spots, segments = list(self.corners), [Segment(a, b) for a, b in in_turn(range(len(self.corners)))]
        labels, heights = [], []
        for label in self.diagram.labels:
            ends = self._brought_forward(label) if label.kind == "length" and not self.is_lengthways(label) else None
            if not ends:
                labels.append(replace(label, kind="loose", points=()))
                continue
            spots += [end for end in ends if end not in spots]
            first, second = (spots.index(end) for end in ends)
            labels.append(replace(label, points=(first, second)))
            if not any(max(off_segment(end, *side) for end in ends) < self.slack for side in in_turn(self.corners)):
                foot = ends[0] if ends[0] not in self.corners and ends[1] in self.corners else ends[1]
                base = min(in_turn(self.corners), key=lambda side: abs(across(foot - side[0], side[1] - side[0])))
                heights += [(base[1] - base[0], ends[1] - ends[0])] * (foot not in self.corners)
                segments.append(Segment(first, second, dashed=True))
                if off_segment(foot, *base) > self.slack:
                    nearest = min(base, key=lambda corner: abs(corner - foot))
                    segments.append(Segment(spots.index(nearest), spots.index(foot), dashed=True))
        turned, is_guessed = self._turning(heights, [label.points for label in labels if label.points])
        points = tuple(Point(spot.real, spot.imag) for spot in map(turned, spots))
        return Diagram(points, tuple(segments), labels=tuple(labels)), is_guessed

    def _brought_forward(self, label: Label) -> list[complex] | None:
        """The ends of a line on either end of the prism, as they lie on the near one."""
        for corners, shift in ((self.near, 0j), (self.far, self.shift)):
            others = {*self.near, *self.far} - {*corners}
            ends = [
                self.corners[corners.index(point)] if point in corners else self.spots[point] - shift
                for point in label.points
            ]
            is_level = [any(abs(across(end - a, b - a)) < self.slack for a, b in in_turn(self.corners)) for end in ends]
            if all(is_level) and not others & {*label.points}:
                return ends
        return None

    def _turning(
        self, heights: list[tuple[complex, complex]], labelled: list[tuple[int, ...]]
    ) -> tuple[Callable[[complex], complex], bool]:
        """An end that is seen at a slant is sheared, so that two lines that are square in space become so."""
        sides = [b - a for a, b in in_turn(self.corners)]
        is_lying = slant(self.shift, 1j) > UPRIGHT
        plumb = [side for side in sides if slant(side, 1j) < UPRIGHT and is_lying]
        level = [side for side in sides if slant(side, 1) < UPRIGHT]
        other = [side for side in sides if slant(side, sides[0]) > UPRIGHT]
        for base, height in heights:
            return _squaring(base, height), is_lying and slant(height, 1j) > UPRIGHT < 90 - slant(base, height)
        for mark in self.diagram.marks:
            first, vertex, second = (self.spots[mark.points[at]] for at in (0, 1, -1))
            if mark.kind == "right_angle":
                return _squaring(first - vertex, second - vertex), False
        if len(sides) > 4 and all(slant(side, other[0]) < UPRIGHT for side in other):
            return _squaring(sides[0], other[0]), False
        if is_lying and level:
            return _squaring(level[0], plumb[0] if plumb else 1j * level[0]), False
        if plumb:
            sloping = [(a, b) for a, b in in_turn(self.corners) if b - a not in plumb]
            a, b = max(sloping, key=lambda side: (side[0] + side[1]).imag)
            return _squaring(b - a, plumb[0]), len(sides) == 3 > len(labelled)
        if len(sides) == 3 and len(labelled) == 2 and max(map(max, labelled)) < 3:
            return _squaring(*(self.corners[a] - self.corners[b] for a, b in labelled)), True
        values, axes = np.linalg.eigh(np.cov([(corner.real, corner.imag) for corner in self.corners], rowvar=False))
        short, long = (complex(*axis) * np.sqrt(value / values[1]) for axis, value in zip(axes.T, values, strict=True))
        return _in_terms_of(long, short) if len(sides) > 4 else _in_terms_of(1, 1j), False  # as round as it can be


def _squaring(*pair: complex) -> Callable[[complex], complex]:
    return _in_terms_of(unit(pair[0]), unit(pair[1])) if slant(*pair) > UPRIGHT else _in_terms_of(1, 1j)


def _in_terms_of(x: complex, y: complex) -> Callable[[complex], complex]:
    return lambda spot: complex(across(spot, y) / across(x, y), across(spot, x) / across(y, x))
