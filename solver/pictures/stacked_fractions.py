"""Fractions printed over a bar. The line finder would take their halves for words of two lines, so they go first."""

import re
from dataclasses import dataclass

import cv2
import numpy as np

from solver.pictures.ocr import read_line
from solver.pictures.opening import Pixels
from solver.pictures.proofreading import SURE, UNREAD
from solver.pictures.specks import Speck, box_around

TERM = re.compile(r"[1-9]\d*π?|π")


@dataclass(frozen=True)
class StackedFraction:
    text: str  # 3/4
    bar: Speck
    box: Speck


def stacked_fractions(grey: Pixels, specks: list[Speck], size: float) -> list[StackedFraction]:
    """`size` is the height of a digit."""
    signs = [speck for speck in specks if 0.45 * size < speck.height < 1.4 * size and speck.width < 2.5 * size]
    bars = [s for s in specks if s.height < 0.3 * size and max(0.4 * size, 2.5 * s.height) < s.width < 6 * size]
    found = []
    for bar in bars:
        level = [sign for sign in signs if bar.left - 0.15 * size < sign.left and sign.right < bar.right + 0.15 * size]
        above = [sign for sign in level if -1 <= bar.top - sign.bottom < 0.55 * size]
        below = [sign for sign in level if -1 <= sign.top - bar.bottom < 0.55 * size]
        if not (above and below):
            continue
        halves = box_around(above), box_around(below)
        if all(abs(half.x - bar.x) < 0.25 * size for half in halves):
            # As wide as the bar, since blur can part a thin stroke from the rest of its digit.
            top, bottom = (
                _term(grey, box_around([half, half._replace(left=bar.left, right=bar.right)])) for half in halves
            )
            if {top, bottom} != {UNREAD}:  # or else they are the strokes of a Chinese character
                found.append(StackedFraction(f"{top}/{bottom}", bar, box_around([bar, *halves])))
    return found


def _term(grey: Pixels, half: Speck) -> str:
    print_ = half.of(grey, 1)
    margin, paper = half.height // 3, int(print_.max())
    spaced = cv2.copyMakeBorder(print_, margin, margin, 2 * margin, 2 * margin, cv2.BORDER_CONSTANT, value=(paper,))
    line = read_line(np.asarray(spaced, np.uint8))
    text = re.sub("^[l|I]$", "1", line.text.strip())
    return text if TERM.fullmatch(text) and line.confidence > SURE else UNREAD
