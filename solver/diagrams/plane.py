"""Sums with positions as drawn. A position is a complex number, whose angle grows clockwise since y points down."""

import cmath
import math
from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def bearing(vector: complex) -> float:
    """In degrees, from 0 to 360."""
    return math.degrees(cmath.phase(vector)) % 360


def heading(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def along(vector: complex, direction: complex) -> float:
    return (vector / unit(direction)).real


def across(vector: complex, direction: complex) -> float:
    """Positive on the right hand of `direction`."""
    return (vector / unit(direction)).imag


def opening(first: complex, second: complex) -> float:
    """The angle between two directions, from 0 to 180."""
    return abs(math.degrees(cmath.phase(unit(first) / unit(second))))


def slant(first: complex, second: complex) -> float:
    """The angle between two lines, from 0 to 90."""
    return 90 - abs(90 - opening(first, second))


def off_segment(spot: complex, start: complex, end: complex) -> float:
    """The distance to the nearest part of a segment."""
    reach = min(max(along(spot - start, end - start), 0), abs(end - start))
    return abs(spot - start - reach * unit(end - start))


def crossing(start: complex, direction: complex, other_start: complex, other_direction: complex) -> complex:
    """Where two lines meet. They must not be parallel."""
    return start + direction * across(other_start - start, other_direction) / across(direction, other_direction)


def in_turn(ring: Sequence[Item]) -> Iterator[tuple[Item, Item]]:
    """Each item with the next, and the last with the first."""
    return zip(ring, [*ring[1:], *ring[:1]], strict=True)


def corners_of(ring: Sequence[Item]) -> Iterator[tuple[Item, Item, Item]]:
    """Each item between its two neighbours."""
    return ((ring[place - 1], item, ring[(place + 1) % len(ring)]) for place, item in enumerate(ring))


def signed_area(ring: Sequence[complex]) -> float:
    """Positive if the ring runs clockwise."""
    return sum((start.conjugate() * end).imag for start, end in in_turn(ring)) / 2


def line_meets_circle(start: complex, end: complex, centre: complex, radius: float, slack: float) -> list[complex]:
    """Where the whole line meets it: once, if it touches to within `slack`."""
    direction = unit(end - start)
    foot = start + along(centre - start, direction) * direction
    if abs(abs(foot - centre) - radius) <= slack:
        return [foot]
    half = math.sqrt(max(radius**2 - abs(foot - centre) ** 2, 0))
    return [foot - half * direction, foot + half * direction] if half else []


def circles_meet(centre: complex, radius: float, other: complex, other_radius: float, slack: float) -> list[complex]:
    apart = abs(other - centre)
    if apart <= slack:
        return []
    reach = (apart**2 + radius**2 - other_radius**2) / (2 * apart)
    if min(abs(apart - radius - other_radius), abs(apart - abs(radius - other_radius))) <= slack:
        return [centre + math.copysign(radius, reach) * unit(other - centre)]
    half = math.sqrt(max(radius**2 - reach**2, 0))
    return [centre + complex(reach, side) * unit(other - centre) for side in (half, -half)] if half else []
