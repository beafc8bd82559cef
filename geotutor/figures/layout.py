"""Where the labels go: beside their lines if there is room, and otherwise at the end of a pointer. In pixels."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from geotutor.figures.sketch import Polyline, Spot, cross, direction, polar

Segment: TypeAlias = tuple[complex, complex]

FONT_SIZE = 13
LABEL_HEIGHT = 19
GAP = 3  # between a label and any line
CROSSING_COST = 32  # a pointer would rather be this much longer than cross one more line


@dataclass(frozen=True)
class Box:
    centre: complex
    width: float
    height: float = LABEL_HEIGHT

    @property
    def corners(self) -> Segment:
        half = complex(self.width, self.height) / 2
        return self.centre - half, self.centre + half

    def overlaps(self, other: "Box") -> bool:
        apart = self.centre - other.centre
        return (
            abs(apart.real) < (self.width + other.width) / 2 + GAP
            and abs(apart.imag) < (self.height + other.height) / 2 + GAP
        )

    def touches(self, segment: Segment, margin: float = GAP - 0.5) -> bool:
        """They are apart only if one of the box's axes, or the segment's normal, separates them."""
        across, up = self.width / 2 + margin, self.height / 2 + margin
        half, apart = (segment[1] - segment[0]) / 2, (segment[0] + segment[1]) / 2 - self.centre
        return (
            abs(apart.real) <= across + abs(half.real)
            and abs(apart.imag) <= up + abs(half.imag)
            and abs(cross(half, apart)) <= across * abs(half.imag) + up * abs(half.real)
        )

    def nearest(self, point: complex) -> complex:
        low, high = self.corners
        return complex(min(max(point.real, low.real), high.real), min(max(point.imag, low.imag), high.imag))


def label_width(text: str) -> float:
    """Enough for the text in bold and in a box, so that nothing moves when it is highlighted."""

    def ems(character: str) -> float:
        if unicodedata.east_asian_width(character) in "WF" or character in "mwMW%":
            return 1
        return 0.32 if character in " .,/il()²³" else 0.75 if character.isupper() else 0.6

    return sum(map(ems, text)) * FONT_SIZE + 6


class Layout:
    def __init__(self, lines: Iterable[Polyline], centre: complex) -> None:
        self.segments = [segment for line in lines for segment in pairwise(line.points)]
        self.centre = centre
        self.boxes: list[Box] = []

    def place(self, spot: Spot, width: float) -> tuple[Box, Polyline | None]:
        """A free place for a label, and its pointer if it needs one."""
        beside = _in_angle(spot, spot.vertex, width) if spot.vertex is not None else self._beside(spot, width)
        box = next((box for start, box in beside if self._is_free(box) and not self._crossings(start, box)), None)
        pointer = None
        if box is None:
            start, box = self._pointed_at(spot, width)
            pointer = Polyline((start, box.nearest(start)), "thin")
            self.segments += pairwise(pointer.points)
        self.boxes.append(box)
        return box, pointer

    def _beside(self, spot: Spot, width: float) -> Iterator[tuple[complex, Box]]:
        """Outside the shape before inside it, and the middle of the line before its ends."""
        for side in (1, -1):
            for share in (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74):
                point, normal = _along(spot.line, share)
                # A line through the centre has no outside, and is labelled above or to the right.
                is_outward = ((point - self.centre + 0.5 - 1j) / normal).real > 0
                outward = normal * side * (1 if is_outward else -1)
                box = _clear_of(point, outward, GAP + 1, width)
                yield point, box
                if 0.5 < abs(outward.real) < 0.99:  # a wide label may fit better level with its point
                    yield point, Box(point + abs(box.centre - point) / outward.real, width)

    def _pointed_at(self, spot: Spot, width: float) -> tuple[complex, Box]:
        best: tuple[float, complex, Box] | None = None
        gap = 10
        while best is None or gap < best[0]:
            for share in (0.5,) if spot.vertex is not None else (0.5, 0.7, 0.3):
                point, normal = _along(spot.line, share)
                for heading in (polar(1, degrees) for degrees in range(0, 360, 30)):
                    box = _clear_of(point, heading, gap, width)
                    if not self._is_free(box):
                        continue
                    pointer = (point, box.nearest(point))
                    length = abs(pointer[1] - point)
                    # A pointer that runs along its line looks like more of the line.
                    cost = length + 30 * cross(normal, pointer[1] - point) ** 2 / length**2 + 20 * abs(share - 0.5)
                    cost += CROSSING_COST * self._crossings(point, box)
                    cost += 10 * CROSSING_COST * sum(other.touches(pointer) for other in self.boxes)
                    if best is None or cost < best[0]:
                        best = cost, point, box
            gap += 7
        return best[1:]

    def _is_free(self, box: Box) -> bool:
        return not any(map(box.overlaps, self.boxes)) and not any(map(box.touches, self.segments))

    def _crossings(self, start: complex, box: Box) -> int:
        """How many lines lie between a label and the point that it names."""
        end = box.nearest(start)
        start += direction(end - start)  # off the point's own line
        return sum(
            cross(end - start, first - start) * cross(end - start, second - start) <= 0
            and cross(second - first, start - first) * cross(second - first, end - first) < 0
            for first, second in self.segments
        )


def _in_angle(spot: Spot, vertex: complex, width: float) -> Iterator[tuple[complex, Box]]:
    point, _ = _along(spot.line, 0.5)
    for gap in range(GAP, 45, 3):
        for turn in (0, 10, -10, 20, -20):
            yield point, _clear_of(point, direction(point - vertex) * polar(1, turn), gap, width)


def _along(line: Polyline, share: float) -> tuple[complex, complex]:
    """The point this far along a line of equal steps, and the normal there."""
    place, rest = divmod(share * (len(line.points) - 1), 1)
    start, end = line.points[int(place) : int(place) + 2]
    return start + (end - start) * rest, direction(end - start) * 1j


def _clear_of(point: complex, heading: complex, gap: float, width: float) -> Box:
    reach = (abs(heading.real) * width + abs(heading.imag) * LABEL_HEIGHT) / 2
    return Box(point + heading * (gap + reach), width)
