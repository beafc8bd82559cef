"""What the recogniser can't read within a line: a fraction over a bar, and a blank to fill in."""

import re
from dataclasses import dataclass

import cv2
import numpy as np

from solver.pictures.ocr import read_line
from solver.pictures.opening import Pixels
from solver.pictures.proofreading import STRETCH, SURE, UNREAD
from solver.pictures.specks import Speck, box_around

TERM = re.compile(r"[1-9]\d*π?|π")


@dataclass(frozen=True)
class Inset:
    text: str  # 3/4, or ____
    bar: Speck  # at the height of the middle of its line
    box: Speck


def blanks(specks: list[Speck], size: float) -> list[Inset]:
    """Rules that carry on from the foot of a word, with nothing written on them."""
    letters = [speck for speck in specks if 0.3 * size < speck.height < 1.5 * size]
    found = []
    for rule in (speck for speck in specks if speck.height < 0.35 * size and 1.2 * size < speck.width < 15 * size):
        level = [letter for letter in letters if -0.2 * size < rule.y - letter.bottom < 0.5 * size]
        before = [letter for letter in level if -2 < rule.left - letter.right < 5 * size]
        if len(before) > 2 and not any(rule.left < letter.x < rule.right for letter in level):
            rise = round(0.6 * size)
            found.append(Inset("____", rule._replace(top=rule.top - rise, bottom=rule.bottom - rise), rule))
    return found


def stacked_fractions(grey: Pixels, specks: list[Speck], size: float) -> list[Inset]:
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
            # All the room by the bar, since blur can part a thin stroke from the rest of its digit.
            upper, lower = (
                bar._replace(bottom=bar.top - 2, top=halves[0].top),
                bar._replace(top=bar.bottom + 2, bottom=halves[1].bottom),
            )
            top, bottom = (_term(grey, box_around(pair)) for pair in zip(halves, (upper, lower), strict=True))
            if {top, bottom} != {UNREAD}:  # or else they are the strokes of a Chinese character
                doubt = UNREAD * (bottom == "1")  # nobody prints that, but a 7 or a 4 can look like it
                found.append(Inset(f"{top}/{bottom}{doubt}", bar, box_around([bar, *halves])))
    return found


def _term(grey: Pixels, half: Speck) -> str:
    print_ = half.of(grey, 1)
    margin, paper = half.height // 3, int(print_.max())
    spaced = cv2.copyMakeBorder(print_, margin, margin, 2 * margin, 2 * margin, cv2.BORDER_CONSTANT, value=(paper,))
    lines = [read_line(np.asarray(cv2.resize(spaced, None, fx=wider, fy=1), np.uint8)) for wider in (1, STRETCH)]
    first, second = (re.sub("^[l|I]$", "1", line.text.strip()) for line in lines)
    return first if TERM.fullmatch(first) and first == second and lines[0].confidence > SURE else UNREAD
