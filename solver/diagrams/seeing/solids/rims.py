"""The rims of round solids: half ellipses that reach from one side to the other."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from solver.diagrams.plane import across, along, slant, unit
from solver.diagrams.seeing.ink import Grid, sampled
from solver.diagrams.seeing.solids.form import Drawing, Rim
from solver.diagrams.seeing.strokes import Straight

MAX_FLANKS = 8
STRAYS = 2.3  # the mean distance from a drawn rim to its ink
FLATTEST, ROUNDEST = 9, 0.64  # a rim's depth: in pixels, and as a share of its half width
TURNS = np.linspace(0.12, np.pi - 0.12, 22)


@dataclass(frozen=True)
class Flanks:
    """Two lines that mirror each other about an axis."""

    origin: complex
    axis: complex
    half: float  # how far each is from the origin
    slope: float  # how much further for each step along the axis
    low: float  # how far along the axis both are drawn
    high: float

    def at(self, level: float) -> complex:
        return self.origin + level * self.axis


def flanks_in(lines: list[Straight]) -> list[Flanks]:
    found = [flanks for pair in combinations(lines[:28], 2) for flanks in _mirrored(*pair)]
    longest = sorted(found, key=lambda one: (one.low - one.high) * (1 + one.slope**2))[:MAX_FLANKS]
    widest = sorted((one for one in found if abs(one.slope) < 0.03), key=lambda one: -one.half)[:2]  # a flat disc's
    return list(dict.fromkeys([*longest, *widest]))


def _mirrored(one: Straight, other: Straight) -> Iterator[Flanks]:
    for way in (1, -1):
        axis = unit(one.direction + way * other.direction)
        is_parallel = slant(one.direction, other.direction) < 3
        if slant(axis, one.direction) > 72 or (not is_parallel and 9 < slant(axis, 1) < 81):
            continue
        spans = [sorted(along(end, axis) for end in line.ends) for line in (one, other)]
        low, high = max(span[0] for span in spans), min(span[1] for span in spans)
        if high - low < max(30, 0.45 * max(span[1] - span[0] for span in spans)):
            continue
        middle = (low + high) / 2
        first, second = (
            line.start + line.direction * (middle - along(line.start, axis)) / along(line.direction, axis)
            for line in (one, other)
        )
        half = abs(second - first) / 2
        slope = across(one.direction, axis) / along(one.direction, axis) * np.sign(across(first - second, axis))
        if half > 18 and half - abs(slope) * (high - middle) > -25:
            yield Flanks((first + second) / 2, axis, half, float(slope), low - middle, high - middle)


def rims_between(flanks: Flanks, drawing: Drawing) -> list[Rim]:
    """In order along the axis. Two halves at one level are one rim."""
    halves = sorted((half for way in (1, -1) for half in _halves(flanks, way, drawing)), key=lambda half: half[0])
    rims: list[Rim] = []
    for _, half in halves:
        twin = next((at for at, rim in enumerate(rims) if abs(rim.centre - half.centre) < 12 + 0.4 * rim.depth), None)
        if twin is None:
            rims.append(half)
        else:
            rims[twin] = replace(rims[twin], drawn=(*rims[twin].drawn, *half.drawn))
    return sorted(rims, key=lambda rim: along(rim.centre, flanks.axis))


def _halves(flanks: Flanks, way: int, drawing: Drawing) -> Iterator[tuple[float, Rim]]:
    """Those that bulge one way along the axis, each with how far it strays from the ink."""
    widest = flanks.half + abs(flanks.slope) * (flanks.high + 30)
    crowns: Grid = np.arange(flanks.low - 45 - ROUNDEST * widest, flanks.high + 45 + ROUNDEST * widest, 2)
    crowns = crowns[sampled(drawing.away, flanks.origin + crowns * flanks.axis) <= 3][:, None, None]
    depths = np.arange(0, ROUNDEST * widest, 3)[None, :, None]
    levels = crowns - way * depths
    sides = flanks.half + flanks.slope * levels
    # A sloping side is drawn either to the end of the ellipse, or so as to touch it.
    touching = np.sqrt(np.maximum(sides**2 - (flanks.slope * depths) ** 2, 0))
    halves = np.concatenate([sides, touching], axis=2) if abs(flanks.slope) > 0.3 else sides
    local = (levels[..., None] + way * depths[..., None] * np.sin(TURNS)) + 1j * halves[..., None] * np.cos(TURNS)
    strays = sampled(drawing.away, flanks.origin + flanks.axis * local).mean(axis=3)
    is_possible = (
        (halves > 22) & (depths <= ROUNDEST * halves) & (levels > flanks.low - 45) & (levels < flanks.high + 45)
    )
    strays = np.where(is_possible, strays, np.inf)
    while strays.size and strays.min() < STRAYS:
        # Several depths fit one half almost equally well. The other half decides, if it is drawn.
        close = np.nonzero(
            (strays < strays.min() + 0.6) & (abs(crowns - crowns.flat[strays.min(axis=(1, 2)).argmin()]) < 5)
        )
        backs = local[close] - 2 * way * depths[0, close[1]] * np.sin(TURNS)
        others = sampled(drawing.away, flanks.origin + flanks.axis * backs).mean(axis=1)
        choice = int((strays[close] + 0.5 * np.minimum(others, 4)).argmin())
        crown, depth, _ = best = tuple(places[choice] for places in close)
        if depths[0, depth, 0] >= FLATTEST:  # otherwise a straight line explains that ink better
            centre, half = flanks.at(float(levels[crown, depth, 0])), 1j * flanks.axis * float(halves[best])
            yield float(strays[best]), Rim(centre, half, float(depths[0, depth, 0]), (way * flanks.axis,))
        strays[abs(crowns[:, 0, 0] - crowns[crown, 0, 0]) < 14] = np.inf


def has_dome(rim: Rim, top: complex, drawing: Drawing) -> bool:
    shifts, swells = np.arange(-12, 13, 3)[:, None, None], np.linspace(0.9, 1.1, 11)[None, :, None]
    domes: Grid = rim.centre + rim.half * np.cos(TURNS) + top * (shifts + abs(rim.half) * swells * np.sin(TURNS))
    return bool(sampled(drawing.away, domes).mean(axis=2).min() < STRAYS + 0.4)
