"""Similar triangles: two with the same angles have their sides in proportion."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from solver.diagrams.plane import corners_of
from solver.diagrams.reasoning.construction import Construction, Ring, length
from solver.diagrams.reasoning.ledger import Ledger
from solver.diagrams.reasoning.ways import Extent, Total, Way, call

MAX_TRIANGLES = 12
LOOKS_ALIKE, CLEARLY = (
    12,
    4,
)  # degrees: how far matching angles may be drawn apart, and by how much the best match leads


def equate_corners(built: Construction, ledger: Ledger, first: Sequence[int], second: Sequence[int]) -> None:
    for one, other in zip(corners_of(first), corners_of(second), strict=True):
        ledger.equate(built.angle(*one), built.angle(*other))


def equate_by_look(built: Construction, ledger: Ledger) -> bool:
    """The words "the triangles are similar" don't match their corners. Whether the drawing clearly does."""
    triangles = [ring for ring in built.polygons if len(ring) == 3 and built.is_drawn(ring)]
    if len(triangles) != 2:
        return False

    def misfit(ring: Ring) -> float:
        pairs = zip(corners_of(triangles[0]), corners_of(ring), strict=True)
        return max(abs(built.drawn_angle(*one) - built.drawn_angle(*other)) for one, other in pairs)

    best, second, *_ = sorted(permutations(triangles[1]), key=misfit)
    equate_corners(built, ledger, triangles[0], best)
    return misfit(best) < min(LOOKS_ALIKE, misfit(second) - CLEARLY)


def add_proportions(built: Construction, ledger: Ledger) -> bool:
    """Whether any two triangles are known to have two angles the same."""

    def are_equal(one: Extent, other: Extent) -> bool:
        value = ledger.value(one)
        return ledger.root(one) == ledger.root(other) or bool(value and math.isclose(value, ledger.value(other) or 0))

    triangles, count = [ring for ring in built.polygons if len(ring) == 3][:MAX_TRIANGLES], len(ledger.ways)
    for small, large in combinations(sorted(triangles, key=lambda ring: built.shape(ring).area), 2):
        for match in permutations(large):
            pairs = zip(corners_of(small), corners_of(match), strict=True)
            if sum(are_equal(built.angle(*one), built.angle(*other)) for one, other in pairs) >= 2:
                rows = [[length(a, b) for a, _, b in corners_of(ring)] for ring in (small, match)]
                rows += _overhangs(built, ledger, small, match)
                ledger.ways += [way for pair in permutations(rows, 2) for way in _in_proportion(ledger, *pair)]
    return len(ledger.ways) > count


def _overhangs(built: Construction, ledger: Ledger, small: Ring, large: Ring) -> list[list[Extent]]:
    """Where a parallel cuts one triangle from the other, what each side gains is in the same proportion."""
    shared = [point for point, other in zip(small, large, strict=True) if point == other]
    if len(shared) != 1 or any(
        built.towards(shared[0], a) != built.towards(shared[0], b) for a, b in zip(small, large, strict=True)
    ):
        return []
    gains = []
    for (a, at, b), (c, _, d) in zip(corners_of(small), corners_of(large), strict=True):
        if at == shared[0]:
            gains.append(Extent("gain", (a, b, c, d)))
            ledger.totals.append(Total((length(a, b), gains[-1]), length(c, d)))
        else:
            gains.append(length(b, d) if a == shared[0] else length(a, c))
    return [gains]


def _in_proportion(ledger: Ledger, sides: list[Extent], matches: list[Extent]) -> Iterator[Way]:
    for at, other in permutations(range(3), 2):
        inputs = (sides[at], sides[other], matches[other])
        yield Way(matches[at], inputs, lambda side, a, b: side * b / a, lambda *parts: call("similar_side", *parts))
        if ledger.root(matches[at]) == ledger.root(sides[other]):  # as the altitude to a hypotenuse is
            yield Way(
                matches[at],
                inputs[::2],
                lambda a, b: math.sqrt(a * b),
                lambda *parts: call("sqrt", call("*", *parts)),
                2,
            )
