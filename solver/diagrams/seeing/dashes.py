"""Dashed and dotted lines, from rows of small blots."""

import math
from dataclasses import dataclass
from itertools import combinations, compress

import networkx as nx
import numpy as np

from solver.diagrams.plane import slant
from solver.diagrams.seeing.ink import SIZE, Grid, Mask, grown, runs, sampled
from solver.diagrams.seeing.strokes import Curve, Straight, Stroke, fitted_circle, fitted_line

LONGEST_DASH = 60


@dataclass(frozen=True)
class Dash:
    middle: complex
    direction: complex
    length: float
    width: float

    @property
    def is_dot(self) -> bool:
        return self.length < 1.6 * self.width


def is_dot(blot: Grid) -> bool:
    """Whether it is a round spot that marks a point, which is larger than any full stop."""
    radius = math.sqrt(len(blot) / math.pi)
    reach = abs(blot - blot.mean())
    return bool(radius > 6.5 and reach.max() < 1.15 * radius and reach.min() < 1)


def as_dash(blot: Grid) -> Dash | None:
    """The blot as a solid bar, if it is one."""
    middle, direction = fitted_line(blot)
    local = (blot - middle) / direction
    length, width = (math.sqrt(12 * float(part.var()) + 1) for part in (local.real, local.imag))
    is_solid = len(blot) > 0.8 * length * width and np.ptp(local.imag) < 1.3 * width + 1
    return Dash(middle, direction, length, width) if is_solid and length < LONGEST_DASH and width < 13 else None


def find_dashed(small: list[Grid], mask: Mask, all_ink: Mask, layer: int) -> tuple[list[Stroke], list[Grid]]:
    """The dashed lines and arcs, and the blots that are no part of one."""
    dashes = {place: dash for place, blot in enumerate(small) if (dash := as_dash(blot))}
    pairs = [pair for pair in combinations(dashes, 2) if _follow(dashes[pair[0]], dashes[pair[1]])]
    pairs.sort(key=lambda pair: abs(dashes[pair[0]].middle - dashes[pair[1]].middle))
    near = grown(all_ink, 3)
    found: list[Stroke] = []
    taken: set[int] = set()
    chains = [[*chain] for chain in nx.connected_components(nx.Graph(pairs)) if len(chain) >= 5]
    for chain in chains:
        if curve := _dashed_curve([dashes[place] for place in chain], layer):
            found.append(curve)
            taken |= set(chain)
    # The other dashes of a short line may all touch its marks and its ends.
    for seed in [*pairs, *((place,) for place, dash in dashes.items() if dash.length > 2.2 * dash.width)]:
        if not {*seed} & taken and (line := _grown([dashes[place] for place in seed], dashes, near, mask, layer)):
            found.append(line)
            taken |= {place for place, blot in enumerate(small) if line.distance(blot).max() < line.width + 2}
    taken |= {place for chain in chains for place in chain}  # the hidden rim of a solid is neither straight nor round
    for place, blot in enumerate(small):  # dashes that cross each other, or that carry a tick
        is_on = [stroke.distance(blot) < stroke.width / 2 + 1.5 for stroke in found]
        if is_on and np.any(is_on, axis=0).mean() > 0.3 and _is_well_inside(blot, found):
            taken.add(place)
    return found, [blot for place, blot in enumerate(small) if place not in taken]


def _is_well_inside(blot: Grid, strokes: list[Stroke]) -> bool:
    middle = complex(blot.mean())
    nearest = min(strokes, key=lambda stroke: float(stroke.distance(middle)))
    return all(abs(middle - end) > 20 for end in nearest.ends)


def _follow(first: Dash, second: Dash) -> bool:
    step = second.middle - first.middle
    longer, shorter = max(first.length, second.length), min(first.length, second.length)
    gap = abs(step) - (longer + shorter) / 2
    is_alike = longer < 1.9 * shorter + 1 and abs(first.width - second.width) < 2.5
    is_aligned = all(dash.is_dot or slant(dash.direction, step) < 16 for dash in (first, second))
    return is_alike and is_aligned and 0 < gap < 1.3 * longer + 6


def _grown(seed: list[Dash], dashes: dict[int, Dash], near: Mask, mask: Mask, layer: int) -> Straight | None:
    first, members = seed[0], seed
    gap = abs(seed[-1].middle - first.middle) - (first.length + seed[-1].length) / 2 if seed[1:] else 0.6 * first.length
    middles = np.array([dash.middle for dash in dashes.values()])
    for _ in range(4):
        middle, direction = fitted_line(
            np.array([dash.middle + dash.direction * side * (not dash.is_dot) for dash in members for side in (-4, 4)])
        )
        path = middle + direction * np.arange(-SIZE, SIZE)
        stretches: list[list[int]] = []
        for start, stop in runs(sampled(near, path)):
            if not stretches or start - stretches[-1][1] > 1.3 * gap + 2:
                stretches.append([start, stop, 0])
            stretches[-1][1:] = stop, stretches[-1][2] + 1
        anchor = SIZE + ((first.middle - middle) / direction).real
        start, stop, _ = next((stretch for stretch in stretches if stretch[0] <= anchor < stretch[1]), (0, 1, 0))
        line = Straight(complex(path[start]), complex(path[stop - 1]), first.width, layer, gap)
        members = list(compress(dashes.values(), line.distance(middles) < 3))
        members = [dash for dash in members if dash.is_dot or slant(dash.direction, direction) < 12]
        if not members:
            return None
    inked = sampled(near, path[start:stop])
    beside = [sampled(mask, path[start:stop] + side * direction * (first.width / 2 + 3)) for side in (1j, -1j)]
    thin = [run for run in runs(inked & ~beside[0] & ~beside[1]) if run[1] - run[0] > 0.4 * first.length]
    is_enough = len(members) >= 5 if first.is_dot else len(members) >= 4 or min(len(thin), len(runs(inked))) >= 3
    return line if is_enough and line.length > 40 and sum(b - a for a, b in thin) > 0.3 * line.length else None


def _dashed_curve(chain: list[Dash], layer: int) -> Curve | None:
    middles = np.array([dash.middle for dash in chain])
    centre, radius = fitted_circle(middles)
    if not 20 < radius < SIZE or abs(abs(middles - centre) - radius).max() > 2:
        return None
    turns = np.sort(np.angle(middles - centre))
    gaps = np.diff(turns, append=turns[0] + math.tau)
    step, widest = float(np.median(gaps)), int(gaps.argmax())
    sweep = math.tau if gaps[widest] < 3.5 * step else math.tau - float(gaps[widest]) + 2 * step
    first = float(turns[(widest + 1) % len(turns)]) - step
    return Curve(centre, radius, first, sweep, chain[0].width, layer, step * radius) if sweep > 1.2 else None
