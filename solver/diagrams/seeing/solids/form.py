"""A solid that the drawing may show, and the ink that it is tested against."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, pairwise

import cv2
import numpy as np

from solver.diagrams.plane import along, crossing, slant
from solver.diagrams.seeing.ink import Grid, Mask, sampled
from solver.diagrams.seeing.sighting import Sighting
from solver.diagrams.seeing.strokes import Straight, thinned

PARALLEL = 6  # degrees
CORNER = 14  # how near two lines come where they meet
ASTRAY = 6  # how far a drawn edge may be from its true place
WIDEST_GAP = 30  # between dashes


@dataclass(frozen=True)
class MeasuredLine:
    line: Straight  # where it lies on the solid
    quantity: str = ""  # its name, if the solid has one
    is_drawn: bool = False  # otherwise only a dimension line can show it
    is_true: bool = True  # it is not foreshortened
    oddness: float = 0  # the cost of labelling it directly


@dataclass(frozen=True)
class Rim:
    """A circle, seen as an ellipse. A tip is a rim of no width."""

    centre: complex
    half: complex = 0  # from the centre to one side
    depth: float = 0
    drawn: tuple[complex, ...] = ()  # the directions in which its halves bulge, where they are seen

    def path(self, count: int = 72) -> Grid:
        turns = np.linspace(0, 2 * np.pi, count + 1)
        spots: Grid = self.centre + self.half * (np.cos(turns) + 1j * np.sin(turns) * self.depth / abs(self.half))
        return spots


@dataclass(frozen=True)
class Form:
    kind: str  # a row of kg/objects.tsv, or "" if it is given by its bodies
    edges: list[Straight]
    measures: list[MeasuredLine]
    rims: list[Rim] = field(default_factory=list)
    domes: list[tuple[Rim, complex]] = field(default_factory=list)  # each with the direction of its top
    bodies: list[tuple[str, list[complex]]] = field(default_factory=list)  # as `Body` has them
    right_angles: list[tuple[complex, complex, complex]] = field(default_factory=list)
    guides: list[Straight] = field(default_factory=list)  # lines that are often drawn, and give no measure
    axes: tuple[complex, ...] = ()  # a dimension line may be moved off its measure along these
    is_guessed: bool = False  # its hidden side could have another shape

    def paths(self) -> list[Grid]:
        turns = np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 30))
        domes = [rim.centre + abs(rim.half) * top * turns for rim, top in self.domes]
        return [*(edge.path() for edge in self.edges), *(rim.path() for rim in self.rims), *domes]


class Drawing:
    def __init__(self, sighting: Sighting) -> None:
        self.ink, self.middle_line = sighting.drawn, thinned(sighting.drawn)
        straight = [line for line in sighting.strokes if isinstance(line, Straight) and line.length > 30]
        self.lines = sorted(straight, key=lambda line: -line.length)
        self.written = np.zeros(self.ink.shape, bool)  # a label may blot out the line behind it
        for low, high in ((word.ink.low - 10 - 10j, word.ink.high + 10 + 10j) for word in sighting.words):
            self.written[max(0, int(low.imag)) : int(high.imag), max(0, int(low.real)) : int(high.real)] = True
        away = cv2.distanceTransform((~self.middle_line).view(np.uint8), cv2.DIST_L2, 3)
        self.away = np.minimum(away, np.where(self.written, np.float32(3), np.float32(2 * ASTRAY)))

    @cached_property
    def solid_lines(self) -> list[Straight]:
        """The longest first. One that a label cuts in two is made whole."""
        lines: list[Straight] = []
        for line in [line for line in self.lines if not line.gap][:36]:
            for other in [other for other in lines if slant(other.direction, line.direction) < 3]:
                tips = sorted((*line.ends, *other.ends), key=lambda end: along(end, other.direction))
                whole, gap = replace(other, start=tips[0], end=tips[3]), np.linspace(tips[1], tips[2], 9)
                if whole.distance(gap).max() < 3 and sampled(self.written, gap).mean() > 0.4:
                    lines.remove(other)
                    line = whole
            lines.append(line)
        return sorted(lines, key=lambda line: -line.length)

    @cached_property
    def corners(self) -> list[complex]:
        found: list[complex] = []
        for one, other in combinations(self.solid_lines, 2):
            if slant(one.direction, other.direction) > 9:
                spot = crossing(one.start, one.direction, other.start, other.direction)
                is_new = all(abs(spot - corner) > CORNER for corner in found)
                if is_new and max(one.distance(spot), other.distance(spot)) < CORNER:
                    found.append(spot)
        return found

    def has(self, *path: complex) -> bool:
        """Whether all of this path is drawn, if only in close dashes."""
        parts = [np.linspace(start, end, int(abs(end - start) / 4) + 2) for start, end in pairwise(path)]
        return bool((sampled(self.away, np.concatenate(parts)) > ASTRAY).mean() < 0.06)

    def spare(self, paths: Iterable[Grid]) -> "SpareInk":
        return SpareInk(self, covering(paths, self.ink.shape, 11))


class SpareInk:
    """What is drawn besides a solid's own edges."""

    def __init__(self, drawing: Drawing, covered: Mask) -> None:
        self.is_unknown = covered | drawing.written
        self.is_inked = (drawing.away < 2.5) & ~self.is_unknown

    def joins(self, starts: Grid, ends: Grid) -> Grid:
        """Whether a line, whole or dashed, runs from each start to each end."""
        count = max(8, int(abs(ends - starts).max() / 3))
        spots = starts[..., None] + (ends - starts)[..., None] * np.linspace(0.06, 0.94, count)
        inked, known = sampled(self.is_inked, spots), ~sampled(self.is_unknown, spots)
        windows = np.lib.stride_tricks.sliding_window_view(known & ~inked, min(count, WIDEST_GAP // 4), axis=-1)
        is_enough = inked.sum(axis=-1) >= np.maximum(0.55 * known.sum(axis=-1), 0.25 * count)
        joined: Grid = is_enough & ~windows.all(axis=-1).any(axis=-1)
        return joined

    def has(self, line: Straight) -> bool:
        shifts = np.arange(-9, 10, 3) * 1j * line.direction
        return bool(self.joins(line.start + shifts[:, None], line.end + shifts[None, :]).any())


def covering(paths: Iterable[Grid], shape: tuple[int, ...], width: int) -> Mask:
    image = np.zeros(shape, np.uint8)
    cv2.polylines(
        image, [np.stack([path.real, path.imag], 1).round().astype(np.int32) for path in paths], False, 1, width
    )
    return image.view(bool)


def is_level_or_upright(direction: complex) -> bool:
    return not PARALLEL < slant(direction, 1) < 90 - PARALLEL
