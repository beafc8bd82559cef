"""The values that make two sides equal, found by trying a grid of sizes and then looking closer."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Sides: TypeAlias = Callable[[Array], tuple[Array, Array]]

TOLERANCE = 1e-9
GRID = np.geomspace(1e-9, 1e13, 1500)
COUNTS = np.arange(3.0, 1001.0)
MAX_BRACKETS = 8  # places on the grid that are looked at closely
NEAR_ZERO = 1e-4  # beside a root at zero, rounding errors look like more roots


def roots(sides: Sides) -> Iterator[float]:
    """The positive roots from the least up, then zero, then the negative ones. One may come twice."""
    if _equal(*sides(np.array([0.731, 17.3, 419.0]))).all():
        return  # every x fits
    left, right = sides(np.zeros(1))
    has_zero = bool(_equal(left, right)[0] or abs(left[0] - right[0]) < 1e-14)
    grid = GRID[GRID > NEAR_ZERO] if has_zero else GRID
    yield from _roots_on(sides, grid)
    if has_zero:
        yield 0.0
    yield from _roots_on(sides, -grid)


def whole_roots(sides: Sides) -> Iterator[float]:
    """For a number of sides. Below 3, the tangent in a polygon's area has roots without end."""
    yield from map(float, COUNTS[_equal(*sides(COUNTS))])


def _equal(left: Array, right: Array) -> NDArray[np.bool_]:
    return np.isfinite(left - right) & (abs(left - right) <= TOLERANCE * np.maximum(abs(left), abs(right)))


def _roots_on(sides: Sides, grid: Array) -> Iterator[float]:
    for low, high in islice(_brackets(sides, grid), MAX_BRACKETS):
        root = _zoom(sides, low, high)
        left, right = sides(np.array([root, root * 1.001]))
        if _equal(left, right)[0] or abs(left[0] - right[0]) < 1e-7 * abs(left[1] - right[1]):
            yield root


def _brackets(sides: Sides, grid: Array) -> Iterator[tuple[float, float]]:
    gap = np.subtract(*sides(grid))
    # A dip counts as well as a crossing: the curve may only touch zero, or cross it twice between two points.
    crosses = (gap[:-2] * gap[1:-1] <= 0) & (gap[:-2] != 0)
    near = abs(gap)
    dips = (near[1:-1] < near[:-2] * 0.999) & (near[1:-1] <= near[2:])
    for place in np.flatnonzero(crosses | dips):
        # Each crossing by itself, since one may be a jump: a tangent's at 90°, or a slope's where the run is zero.
        points = np.linspace(grid[place], grid[place + 2], 513)
        fine = np.subtract(*sides(points))
        inner = np.flatnonzero(fine[:-1] * fine[1:] <= 0)[:2]
        yield from [(points[at], points[at + 1]) for at in inner] or [(points[0], points[-1])]


def _zoom(sides: Sides, low: float, high: float) -> float:
    for _ in range(7):
        points = np.linspace(low, high, 129)
        gap = np.subtract(*sides(points))
        crossings = np.flatnonzero(gap[:-1] * gap[1:] <= 0)
        if crossings.size:
            low, high = points[crossings[0]], points[crossings[0] + 1]
        else:
            best = int(np.nan_to_num(abs(gap), nan=np.inf).argmin())
            low, high = points[max(best - 1, 0)], points[min(best + 1, 128)]
    return float((low + high) / 2)
