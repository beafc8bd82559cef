"""Arrowheads and ticks on a line, and the dimension lines and pointers that they make."""

from dataclasses import dataclass, replace
from itertools import combinations, pairwise

import cv2
import numpy as np

from solver.diagrams.plane import across, along, crossing, slant, unit
from solver.diagrams.seeing.ink import Grid, Mask, blots, grown, runs, sampled
from solver.diagrams.seeing.strokes import Straight, Stroke, thinned
from solver.diagrams.seeing.writing import Word

REACH = 56  # how far from a line its marks are looked for
LONG = 64  # no mark is as long as this


@dataclass(frozen=True)
class Head:
    tip: float  # along its line
    way: int  # 1 if it points to the line's end, and -1 to its start


def heads_and_ticks(line: Straight, spare: Mask) -> tuple[list[Head], list[float]]:
    """`spare` is the ink that is neither writing nor a long stroke."""
    steps = np.arange(-8, line.length + 8)
    offsets = np.arange(line.width / 2 + 1.5, REACH)
    reaches, stubs = [], []
    for side in (1j, -1j):
        strip = sampled(spare, line.start + line.direction * (steps + side * offsets[:, None]))
        reach, feet = np.zeros(len(steps)), []
        for blot in blots(strip):
            if blot.imag.min() <= 2:
                np.maximum.at(reach, blot.real.astype(int), blot.imag + 1)
                if (
                    3 <= blot.imag.max() < len(offsets) - 1
                    and np.ptp(blot.real) < 0.7 * blot.imag.max() + line.width + 2
                ):
                    feet.append(float(blot.real[blot.imag <= blot.imag.min() + 1].mean()) - 8)
        reaches.append(reach)
        stubs.append(feet)
    ticks = [
        foot for foot in stubs[0] if 16 < foot < line.length - 16 and any(abs(foot - other) < 7 for other in stubs[1])
    ]
    both = cv2.morphologyEx(np.minimum(*reaches)[None], cv2.MORPH_OPEN, np.ones((1, 5), np.uint8))[0]
    heads = []
    for start, stop in runs(both > 0):
        skew = float(np.average(np.linspace(-1, 1, stop - start), weights=both[start:stop]))
        if abs(skew) > 0.09 and both[start:stop].max() >= 2 and stop - start > 0.7 * both[start:stop].max():
            heads.append(Head(start - 8, -1) if skew > 0 else Head(stop - 8, 1))
    return heads, [tick for tick in ticks if not any(abs(tick - head.tip) < 14 for head in heads)]


def small_heads(line: Straight, ink: Mask) -> list[Head]:
    """Solid arrowheads that hardly stand out from a thick line, found where it swells on both sides."""
    path, offsets = line.start + line.direction * np.arange(line.length), np.arange(0, 20, 0.5)[:, None]
    sides = [sampled(ink, path + side * line.direction * offsets).cumprod(axis=0).sum(axis=0) / 2 for side in (1j, -1j)]
    swelling = np.minimum(*(side - np.median(side) for side in sides))
    heads = []
    for start, stop in runs(swelling >= 1):
        skew = float(np.average(np.linspace(-1, 1, stop - start), weights=swelling[start:stop]))
        if 2 <= swelling[start:stop].max() < (stop - start) / 1.5 and abs(skew) > 0.1:
            heads.append(Head(start, -1) if skew > 0 else Head(stop, 1))
    return heads


def join_across_words(strokes: list[Stroke], words: list[Word]) -> tuple[list[Stroke], list[Straight]]:
    """Lines that a label interrupts are made whole. Gives all the strokes, and those that were joined."""
    strokes, joined = list(strokes), []
    for word in words:
        reach = abs(word.ink.high - word.ink.low) / 2
        halves = [
            line
            if abs(line.end - word.ink.middle) < abs(line.start - word.ink.middle)
            else replace(line, start=line.end, end=line.start)
            for line in strokes
            if isinstance(line, Straight)
        ]
        halves = [
            half
            for half in halves
            if word.ink.distance(half.end) < 48
            and abs(across(word.ink.middle - half.end, half.direction)) < 0.5 * reach
        ]
        for first, second in combinations(halves, 2):
            whole = replace(first, end=second.start, gap=max(first.gap, second.gap))
            is_around = (
                along(word.ink.middle - first.end, whole.direction)
                > 0
                < along(second.end - word.ink.middle, whole.direction)
            )
            if (
                is_around
                and first.layer == second.layer
                and max(whole.distance(first.end), whole.distance(second.end)) < 3
            ):
                strokes = [stroke for stroke in strokes if {*stroke.ends} not in ({*first.ends}, {*second.ends})] + [
                    whole
                ]
                joined.append(whole)
                break
    return strokes, joined


def dimension_lines(
    line: Straight, heads: list[Head], bars: list[float], others: list[Stroke], words: list[Word], is_interrupted: bool
) -> list[Straight]:
    """The stretches of a line that measure something, each from tip to tip."""
    crossings = [
        (along(spot - line.start, line.direction), other)
        for other in others
        if isinstance(other, Straight) and slant(line.direction, other.direction) > 10 and other.layer == line.layer
        if max(
            line.distance(spot := crossing(line.start, line.direction, other.start, other.direction)),
            other.distance(spot),
        )
        < 7 + other.gap
    ]
    bars = [
        *bars,
        *(place for place, other in crossings if _is_bar(other, line, line.start + place * line.direction, others)),
    ]
    meetings = [place for place, other in crossings if other.length > LONG and place not in bars]
    tips = [head.tip for head in heads]
    for place, (first, second) in enumerate(pairwise(heads)):
        if first.way > second.way and second.tip - first.tip < 50:  # two stretches meet head to head
            tips[place] = tips[place + 1] = (first.tip + second.tip) / 2
    tips = [0 if tip < 28 else line.length if tip > line.length - 28 else tip for tip in tips]
    stretches = [
        (tips[place], tips[place + 1])
        for place, (first, second) in enumerate(pairwise(heads))
        if first.way < second.way
    ]
    is_labelled = any(
        abs(along(word.ink.middle - (line.start + line.end) / 2, line.direction)) < 0.42 * line.length
        and line.distance(word.ink.spots).min() < 40
        for word in words
    )
    is_afloat = (
        line.length > 1.5 * LONG
        and is_labelled
        and not meetings
        and len(heads) != 1
        and not _ends_on_figure(line, others)
    )
    is_barred = line.length > LONG and min(bars, default=99) < 9 and max(bars) > line.length - 9
    corners = [end for other in others if other.length > LONG for end in other.ends]
    is_side = all(any(abs(end - corner) < 8 for corner in corners) for end in line.ends)
    if not line.gap and (is_afloat or is_barred or (is_interrupted and not stretches and not is_side)):
        stretches = [(0, line.length)]
    parts: list[tuple[float, float]] = []
    for start, stop in stretches:
        if not any(start + 30 < meeting < stop - 30 for meeting in meetings):
            inner = sorted(place for place in [*bars, *tips] if start + 30 < place < stop - 30)
            parts += pairwise([start, *inner, stop])
    return [
        replace(line, start=line.start + start * line.direction, end=line.start + stop * line.direction)
        for start, stop in parts
        if stop - start > 32
    ]


def _ends_on_figure(line: Straight, others: list[Stroke]) -> bool:
    return any(
        other.length > LONG
        and other.distance(np.linspace(line.start, line.end, 60)).min() < 9 + other.gap
        and not any(_is_bar(other, line, end, others) for end in line.ends if isinstance(other, Straight))
        for other in others
    )


def _is_bar(bar: Straight, line: Straight, spot: complex, others: list[Stroke]) -> bool:
    """Whether it crosses the line squarely at this spot, and stops just beyond."""
    stub = min(bar.ends, key=lambda end: abs(end - spot))
    is_free = all(
        other is bar or other.length < 40 or other.distance(np.linspace(stub, (stub + spot) / 2, 5)).min() > 6
        for other in others
    )
    return slant(bar.direction, line.direction) > 84 and 7 < abs(stub - spot) < 50 and is_free and not bar.gap


def with_pointers(words: list[Word], spare: Mask, height: float) -> tuple[list[Word], list[Grid]]:
    """The words, each with the place that an arrow from it points to; and the ink of those arrows."""
    words, used = list(words), []
    depth = cv2.distanceTransform(spare.view(np.uint8), cv2.DIST_L2, 5)
    middle_line = thinned(spare)
    for group in blots(grown(spare, 15)):  # an arrow is in pieces where it crossed a line
        spots = group[sampled(spare, group)]
        ridge = spots[sampled(middle_line, spots)]
        if len(ridge) < max(20, 0.7 * height) or not words:
            continue
        head = complex(ridge[sampled(depth, ridge).argmax()])
        tail = complex(ridge[abs(ridge - head).argmax()])
        shaft = ridge[abs(ridge - head) > 0.5 * abs(tail - head)]
        place = min(
            range(len(words)),
            key=lambda at: float(words[at].ink.distance(shaft).min()) + 9 * (len(words[at].text) == 1),
        )
        has_head = sampled(depth, ridge).max() > 1.35 * np.percentile(sampled(depth, ridge), 35) + 0.6
        to_tail, to_head = (float(np.min(words[place].ink.distance(part))) for part in (shaft, head))
        if has_head and to_tail < 0.9 * height and to_head > to_tail + 0.3 * height and abs(head - tail) > 0.7 * height:
            neck = ridge[(abs(ridge - head) > 12) & (abs(ridge - head) < 34)]
            way = unit(head - complex(neck.mean())) if len(neck) else 0
            words[place] = replace(words[place], tip=head + 12 * way)
            used.append(spots)
    return words, used
