"""The straight lines and circular arcs in a layer of ink."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, TypeAlias

import cv2
import numpy as np

from solver.diagrams.plane import opening, unit
from solver.diagrams.seeing.ink import SIZE, Grid, Mask, grown, runs, sampled, spots_of

CLOSE = 1.8  # how far the middle of the ink strays from a true line
SHORTEST = 16
MAX_SEEDS = 500  # a figure has far fewer; a photo of something else has thousands


@dataclass(frozen=True)
class Straight:
    start: complex
    end: complex
    width: float = 3
    layer: int = 0
    gap: float = 0  # between its dashes, if it has them

    @cached_property
    def length(self) -> float:
        return abs(self.end - self.start)

    @cached_property
    def direction(self) -> complex:
        return unit(self.end - self.start)

    @property
    def ends(self) -> tuple[complex, ...]:
        return self.start, self.end

    def distance(self, spots: Grid | complex) -> Grid:
        local: Any = (spots - self.start) / self.direction
        distances: Grid = np.abs(local - np.minimum(np.maximum(local.real, 0), self.length))
        return distances

    def path(self) -> Grid:
        return np.array([self.start, self.end], complex)


@dataclass(frozen=True)
class Curve:
    centre: complex
    radius: float
    first: float  # radians
    sweep: float  # clockwise; a whole circle has tau
    width: float = 3
    layer: int = 0
    gap: float = 0

    @property
    def length(self) -> float:
        return self.radius * self.sweep

    @property
    def ends(self) -> tuple[complex, ...]:
        turns = () if self.sweep >= math.tau else (self.first, self.first + self.sweep)
        return tuple(self.centre + self.radius * complex(math.cos(turn), math.sin(turn)) for turn in turns)

    def distance(self, spots: Grid | complex) -> Grid:
        radial: Grid = np.abs(np.abs(spots - self.centre) - self.radius)
        if not self.ends:
            return radial
        is_beside = (np.angle(spots - self.centre) - self.first) % math.tau <= self.sweep
        return np.where(is_beside, radial, np.minimum(*(np.abs(spots - end) for end in self.ends)))

    def path(self) -> Grid:
        spots: Grid = self.centre + self.radius * np.exp(1j * (self.first + np.linspace(0, self.sweep, 90)))
        return spots


Stroke: TypeAlias = Straight | Curve


def find_strokes(mask: Mask, all_ink: Mask, layer: int) -> list[Stroke]:
    """Longest first. Each is kept only if it explains ink that no longer one did."""
    skeleton = thinned(mask)
    tracer = _Follower(spots_of(skeleton), mask, all_ink, layer)
    candidates: list[Stroke] = []
    covered = {is_curved: np.zeros(mask.shape, np.uint8) for is_curved in (False, True)}
    for is_curved, seed in sorted(_seeds(skeleton), key=lambda item: -len(item[1]))[:MAX_SEEDS]:
        if sampled(covered[is_curved], seed).mean() < 0.8:
            stroke = tracer.curve(seed) if is_curved else tracer.straight(seed)
            if stroke:
                candidates.append(stroke)
                _draw(covered[is_curved], stroke, 4)
    if not candidates:
        return []
    distances = np.array([stroke.distance(tracer.spots) for stroke in candidates])
    explains = distances < np.array([[max(CLOSE, stroke.width / 2 - 1)] for stroke in candidates])
    is_free = np.ones(len(tracer.spots), bool)
    kept: list[Stroke] = []
    while (gains := (explains & is_free).sum(axis=1)).max() >= 0.6 * SHORTEST:
        best = int(gains.argmax())
        if gains[best] >= 0.28 * candidates[best].length:
            kept.append(candidates[best])
            is_free &= distances[best] > candidates[best].width / 2 + 2
        explains[best] = False
    return kept


def band(strokes: list[Stroke], shape: tuple[int, ...], spare: float = 3) -> Mask:
    """The pixels that these strokes cover."""
    image = np.zeros(shape, np.uint8)
    for stroke in strokes:
        _draw(image, stroke, stroke.width + spare)
    return image.view(bool)


def fitted_line(spots: Grid) -> tuple[complex, complex]:
    """A position on the best line through the spots, and its direction."""
    middle = complex(spots.mean())
    return middle, unit(complex(np.sqrt(((spots - middle) ** 2).sum())))


def fitted_circle(spots: Grid) -> tuple[complex, float]:
    middle = complex(spots.mean())
    local = spots - middle
    terms = np.stack([2 * local.real, 2 * local.imag, np.ones(len(local))], axis=1)
    x, y, rest = np.linalg.lstsq(terms, abs(local) ** 2)[0]
    return middle + complex(x, y), math.sqrt(max(rest + x * x + y * y, 0))


def thinned(mask: Mask) -> Mask:
    """The middle line of the ink, by Zhang and Suen's thinning."""
    image = np.pad(mask, 1).astype(np.uint8)
    flat, row = image.ravel(), image.shape[1]
    around = np.array([-row, 1 - row, 1, row + 1, row, row - 1, -1, -row - 1])
    places, count = np.flatnonzero(flat), -1
    while len(places) != count:
        count = len(places)
        for removable in _thinning_tables():
            goes = removable[flat[places[:, None] + around] @ (1 << np.arange(8))]
            flat[places[goes]] = 0
            places = places[~goes]
    return image[1:-1, 1:-1].astype(bool)


@cache
def _thinning_tables() -> tuple[Grid, Grid]:
    ring = (np.arange(256)[:, None] >> np.arange(8)) & 1  # the neighbours, clockwise from the north
    north, east, south, west = ring[:, ::2].T
    is_rim = ((ring < np.roll(ring, -1, axis=1)).sum(axis=1) == 1) & (ring.sum(axis=1) >= 3) & (ring.sum(axis=1) <= 6)
    return is_rim & (east * south * (north | west) == 0), is_rim & (north * west * (east | south) == 0)


def _draw(image: Grid, stroke: Stroke, width: float) -> None:
    path = stroke.path() * 16  # OpenCV takes sixteenths of a pixel as whole numbers
    corners = np.stack([path.real, path.imag], axis=1).round().astype(np.int32)
    cv2.polylines(image, [corners], False, 1, max(1, round(width)), shift=4)


def _seeds(skeleton: Mask) -> Iterator[tuple[bool, Grid]]:
    """Pieces that look straight, and gently bending runs of them."""
    for contour in cv2.findContours(skeleton.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        spots = contour[:, 0, 0] + 1j * contour[:, 0, 1]
        bends = _bends(spots, 0, len(spots) - 1)
        yield from ((False, spots[start + 2 : end - 1]) for start, end in pairwise(bends) if end - start >= 10)
        for first, second, third in zip(bends, bends[1:], bends[2:], strict=False):
            before, after = spots[second] - spots[first], spots[third] - spots[second]
            if 4 < opening(before, after) < 55 and third - first >= 24 and 0.25 < abs(before) / max(abs(after), 1) < 4:
                yield True, spots[first + 2 : third - 1]


def _bends(spots: Grid, first: int, last: int) -> list[int]:
    """Douglas and Peucker's corners of a path, as places in it."""
    bends, waiting = {first, last}, [(first, last)]
    while waiting:
        start, end = waiting.pop()
        if end - start > 6:
            strays = Straight(complex(spots[start]), complex(spots[end])).distance(spots[start:end])
            if strays.max() > 2.2:
                middle = start + int(strays.argmax())
                bends.add(middle)
                waiting += [(start, middle), (middle, end)]
    return sorted(bends)


class _Follower:
    """Grows a seed for as far as the ink carries it."""

    def __init__(self, spots: Grid, mask: Mask, all_ink: Mask, layer: int) -> None:
        self.spots, self.mask, self.layer = spots, mask, layer
        self.all_ink = grown(all_ink, 9)  # a pale line fades out beside a dark one
        self.foreign = grown(all_ink & ~mask, 9)
        self.near = cv2.dilate(mask.view(np.uint8), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))).view(bool)

    def straight(self, seed: Grid) -> Straight | None:
        anchor, members = complex(seed[len(seed) // 2]), seed
        reach = SIZE + SIZE // 2
        for _ in range(3):
            middle, direction = fitted_line(members)
            middle += direction * ((anchor - middle) / direction).real
            start, stop = self._run(middle + direction * np.arange(-reach, reach), reach)
            line = Straight(middle + direction * (start - reach + 1), middle + direction * (stop - reach - 2))
            members = self.spots[line.distance(self.spots) < CLOSE]
            if stop - start < SHORTEST or len(members) < 8:
                return None
        path = np.linspace(line.start, line.end, 30)
        return Straight(line.start, line.end, self._width(path, 1j * direction), self.layer)

    def curve(self, seed: Grid) -> Curve | None:
        anchor, members = complex(seed[len(seed) // 2]), seed
        for _ in range(6):
            centre, radius = fitted_circle(members)
            if not 14 < radius < 1.2 * SIZE:
                return None
            steps = int(math.tau * radius)
            turns = np.angle(anchor - centre) + np.arange(-steps, steps) * math.tau / steps
            start, stop = self._run(centre + radius * np.exp(1j * turns), steps)
            sweep = math.tau if stop - start > 0.97 * steps else (stop - start) * math.tau / steps
            curve = Curve(centre, radius, float(turns[start]), sweep)
            members = self.spots[curve.distance(self.spots) < CLOSE + 0.4]
            if len(members) < 12:
                return None
        bulge = radius * (1 - math.cos(min(sweep, math.pi) / 2))
        if sweep < math.radians(28) or bulge < 9 or len(members) < 0.62 * curve.length:
            return None
        if 2.4 < sweep < math.tau and (whole := self._nearly_round(centre, radius)):
            return whole
        path = curve.path()[::3]
        return Curve(centre, radius, curve.first, sweep, self._width(path, (path - centre) / radius), self.layer)

    def _nearly_round(self, centre: complex, radius: float) -> Curve | None:
        """A circle that was stretched a little, by a careless resizing or by a camera."""
        for spare in (0.05, 0.035, 0.025):
            members = self.spots[abs(abs(self.spots - centre) - radius) < spare * radius]
            centre, radius = fitted_circle(members)
        rim = centre + radius * np.exp(1j * np.linspace(0, math.tau, 120))
        is_whole = (
            len(np.unique(np.angle(members - centre, deg=True) // 4)) >= 82
            and sampled(grown(self.all_ink, 11), rim).all()
        )
        return Curve(centre, radius, 0, math.tau, 0.05 * radius + 2, self.layer) if is_whole and radius > 80 else None

    def _run(self, path: Grid, anchor: int) -> tuple[int, int]:
        """The inked stretch around a place on the path. It goes on under a dot or a line of another colour."""
        own, other = sampled(self.near, path), sampled(self.all_ink, path)
        stretches: list[tuple[int, int]] = []
        for start, stop in runs(own):
            gap = other[stretches[-1][1] : start] if stretches else None
            if (
                gap is not None
                and len(gap) < 130
                and sampled(self.foreign, path[stretches[-1][1] : start]).mean() > 0.5 - 9 / len(gap)
                and gap.all()
            ):
                start = stretches.pop()[0]
            stretches.append((start, stop))
        return next(((start, stop) for start, stop in stretches if start <= anchor < stop), (anchor, anchor))

    def _width(self, path: Grid, normals: Grid | complex) -> float:
        offsets = np.arange(-9, 9.1, 0.5)[:, None]
        return max(1.5, float(np.percentile(sampled(self.mask, path + offsets * normals).sum(axis=0), 35)) / 2)
