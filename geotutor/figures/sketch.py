"""The lines of a drawing before it has a size or any words. A point is a complex number, with y upwards."""

import cmath
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

Points: TypeAlias = tuple[complex, ...]
Sizes: TypeAlias = Mapping[str, float]  # by part
Move: TypeAlias = Callable[[complex], complex]

WIDTH, HEIGHT = 176, 136  # the room for a shape on its card, in pixels
WHOLE = "whole"  # the part that is all of a composite
TRUE_RATIO, MAX_RATIO = 4, 6  # lengths are to scale up to the first, and then close in on the second


@dataclass(frozen=True)
class Polyline:
    points: Points
    style: Literal["solid", "dashed", "thin", "dot"] = "solid"

    def moved(self, move: Move) -> "Polyline":
        return replace(self, points=tuple(map(move, self.points)))


@dataclass(frozen=True)
class Spot:
    """Where a measure goes. Nothing of it is drawn unless the tree has that measure."""

    line: Polyline
    aids: tuple[Polyline, ...] = ()
    vertex: complex | None = None  # of an angle

    def moved(self, move: Move) -> "Spot":
        vertex = None if self.vertex is None else move(self.vertex)
        return Spot(self.line.moved(move), tuple(aid.moved(move) for aid in self.aids), vertex)


@dataclass(frozen=True)
class Patch:
    points: Points
    tone: Literal["face", "shade", "paper"]


@dataclass(frozen=True)
class Sketch:
    outline: Points  # anticlockwise; of a solid, its base
    lines: Sequence[Polyline]
    spots: Mapping[str, Spot]
    faces: Sequence[Points] = ()  # of a solid, those in view
    patches: Sequence[Patch] = ()  # of a composite, painted one over another
    regions: Mapping[str, Sequence[Points]] = field(default_factory=dict)  # of a composite, by a piece's result

    def moved(self, move: Move) -> "Sketch":
        return Sketch(
            tuple(map(move, self.outline)),
            [line.moved(move) for line in self.lines],
            {part: spot.moved(move) for part, spot in self.spots.items()},
            [tuple(map(move, face)) for face in self.faces],
            [replace(patch, points=tuple(map(move, patch.points))) for patch in self.patches],
            {part: [tuple(map(move, outline)) for outline in region] for part, region in self.regions.items()},
        )


def legible(*sizes: float) -> list[float]:
    """The sizes with the smallest enlarged enough to be seen. Their order is kept.

    >>> legible(12, 3, 0.000000000000000001)
    [12.0, 3.0, 2.0]
    """
    ratios = (max(sizes) / size for size in sizes)
    squeeze = TRUE_RATIO * (MAX_RATIO - TRUE_RATIO)
    return [max(sizes) / (ratio if ratio <= TRUE_RATIO else MAX_RATIO - squeeze / ratio) for ratio in ratios]


def lengths(sizes: Sizes, **usual: float) -> list[float]:
    """These parts' lengths. One that the formula doesn't have keeps its usual proportion to the rest."""
    known = {part.replace("diameter", "radius"): size / 2 for part, size in sizes.items() if "diameter" in part}
    known |= sizes
    scale = next((known[part] / size for part, size in usual.items() if part in known), 1)
    return [known.get(part, size * scale) for part, size in usual.items()]


def bounds(points: Iterable[complex]) -> tuple[complex, complex]:
    xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def pixel(points: Iterable[complex]) -> float:
    """The length that comes out as one pixel when these points fill the card."""
    low, high = bounds(points)
    return max((high - low).real / WIDTH, (high - low).imag / HEIGHT)


def middle(points: Points) -> complex:
    return sum(points) / len(points)


def direction(vector: complex) -> complex:
    return vector / abs(vector)


def cross(first: complex, second: complex) -> float:
    return (first.conjugate() * second).imag


def ring(points: Points) -> Points:
    return (*points, points[0])


def area(points: Points) -> float:
    """Negative if the points run clockwise."""
    return sum(map(cross, points, ring(points)[1:])) / 2


def polar(radius: float, degrees: float) -> complex:
    return cmath.rect(radius, math.radians(degrees))


def arc(radius: float, start: float, end: float, centre: complex = 0) -> Points:
    steps = max(math.ceil(abs(end - start) / 5), 2)
    return tuple(centre + polar(radius, start + (end - start) * step / steps) for step in range(steps + 1))


def closed(outline: Points, spots: Mapping[str, Spot], *aids: Polyline) -> Sketch:
    return Sketch(outline, [Polyline(ring(outline)), *aids], spots)


def edge(start: complex, end: complex) -> Spot:
    return Spot(Polyline((start, end)))


def square_corner(vertex: complex, first: complex, second: complex, size: float) -> Polyline:
    """The mark of a right angle between two directions."""
    along, up = direction(first) * size, direction(second) * size
    return Polyline((vertex + along, vertex + along + up, vertex + up), "thin")


def altitude(foot: complex, top: complex, unit: float, *aids: Polyline) -> Spot:
    return Spot(Polyline((foot, top), "dashed"), (square_corner(foot, 1, top - foot, 8 * unit), *aids))


def angle_at(vertex: complex, first: complex, second: complex, radius: float) -> Spot:
    """The angle anticlockwise from one direction to another."""
    start, sweep = math.degrees(cmath.phase(first)), math.degrees(cmath.phase(second / first)) % 360
    if math.isclose(sweep, 90):
        return Spot(replace(square_corner(vertex, first, second, radius * 0.6), style="solid"), vertex=vertex)
    return Spot(Polyline(arc(radius, start, start + sweep, vertex)), vertex=vertex)


def spokes(radius: float, sizes: Sizes, suffix: str = "") -> dict[str, Spot]:
    """A circle's radius and diameter, kept apart so that neither is taken for the other."""
    centre = (Polyline((0, 0), "dot"),)
    end = polar(radius, 55 if f"diameter{suffix}" in sizes else 0)
    return {
        f"radius{suffix}": Spot(Polyline((0, end)), centre),
        f"diameter{suffix}": Spot(Polyline((-radius, radius)), centre),
    }
