"""Labels that were missed or read in pieces, found again by the OCR's own detector.

Gathering blots into words fails on thin type, on Chinese characters, and on print that touches a line. The detector
doesn't, but it passes over lone letters and may run two labels together. So it only mends what the blots gave.
"""

import re
from dataclasses import replace

import cv2
import numpy as np

from solver.diagrams.label_givens import UNIT_NOTE
from solver.diagrams.plane import heading
from solver.diagrams.seeing.ink import FigureInk, Grid, Mask, blots, grown, painted, sampled, square
from solver.diagrams.seeing.strokes import Straight, Stroke, band
from solver.diagrams.seeing.writing import SURE, PrintedGlyph, Word, WordReader
from solver.pictures.ocr import Corners, find_labels

GLANCE = 448  # pixels: labels are still tall enough for the detector
MAX_BOXES, TALLEST = 16, 170
CLEAR = 0.9  # the least confidence of a second reading


def reread(ink: FigureInk, pen: Mask, words: list[Word], strokes: list[Stroke]) -> list[Word]:
    """The words that replace those in their place: better readings, or the same in doubt if much print is unread.

    `pen` is the layer that has the writing.
    """
    scale = GLANCE / max(pen.shape)
    page = np.clip(255 - 1.6 * ink.strength * grown(pen, 3), 0, 255).astype(np.uint8)
    glance = cv2.resize(page, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    mended: list[Word] = []
    for corners in find_labels(np.asarray(glance, np.uint8))[:MAX_BOXES]:
        box = cv2.fillPoly(np.zeros(pen.shape, np.uint8), [(corners / scale).round().astype(np.int32)], 1).astype(bool)
        if min(map(abs, _sides(corners))) > TALLEST * scale or any(sampled(box, new.ink.spots).any() for new in mended):
            continue
        before = _words_at(box, words)
        pieces = _print_in(box, pen, strokes, before)
        unread = sum(map(len, pieces)) - sum(len(word.ink.spots) for word in before)
        if not pieces or (
            len(before) == 1 and unread < 12 and before[0].is_understood and before[0].confidence > CLEAR
        ):
            continue
        if not all(sampled(box, word.ink.spots).mean() > 0.8 for word in before):
            spots = np.concatenate(pieces)
            corners = np.asarray(
                cv2.boxPoints(cv2.minAreaRect(np.stack([spots.real, spots.imag], 1).astype(np.float32)))
            )
        if (word := _read(ink, pieces, corners)) and (better := _judged(word, before)):
            mended.append(better)
        elif unread > 0.45 * sum(map(len, pieces)) and word and _signs([word]) > _signs(before):
            mended += [replace(old, confidence=SURE - 0.1) for old in before if _digits(old) and old.confidence > SURE]
    return mended


def _sides(corners: Corners) -> list[complex]:
    return [complex(*(corners[at + 1] - corners[at])) for at in (0, 1)]


def _words_at(box: Mask, words: list[Word]) -> list[Word]:
    """The detector may find only the unit of a label that is turned, so a unit takes the number next to it."""
    inside = [word for word in words if sampled(box, word.ink.spots).mean() > 0.15]
    if "".join(sorted(word.text for word in inside)) not in ("cm", "dm", "mm", "km", "in", "ft"):
        return inside
    reach = 1.3 * max(min(word.ink.width, word.ink.height) for word in inside)
    numbers = [word for word in words if word.text.isdigit()]
    return (
        inside + [one for one in numbers if any(one.ink.distance(word.ink.spots).min() < reach for word in inside)][:1]
    )


def _print_in(box: Mask, pen: Mask, strokes: list[Stroke], words: list[Word]) -> list[Grid]:
    """The ink in a box, without the lines that run into it."""
    roomy = grown(box, 9)
    paths = [np.linspace(one.start, one.end, 20) if isinstance(one, Straight) else one.path() for one in strokes]
    outside = [1 - sampled(roomy, path).mean() for path in paths]
    passing = [one for one, share in zip(strokes, outside, strict=True) if share > 0.3 and share * one.length > 16]
    known = painted([word.ink.spots for word in words], pen.shape)
    clear = pen & roomy & ~band(passing, pen.shape, 2) | known
    clear |= pen & cv2.morphologyEx(clear.view(np.uint8), cv2.MORPH_CLOSE, square(9)).astype(bool)  # crossed glyphs
    edge = roomy & grown(~roomy, 3) & ~known
    return [
        blot
        for blot in blots(clear)
        if len(blot) > 5 and sampled(box | known, blot).mean() > 0.7 and not sampled(edge, blot).any()
    ]


def _read(ink: FigureInk, pieces: list[Grid], corners: Corners) -> Word | None:
    long, short = sorted(_sides(corners), key=abs, reverse=True)
    slope = (float(np.angle(long, deg=True)) + 90) % 180 - 90 if abs(long) > 1.35 * abs(short) else 0.0
    height = float(np.ptp((np.concatenate(pieces) / heading(slope)).imag))
    turns = [slope] if abs(slope) < 70 else [slope, slope - np.copysign(180, slope), *[0.0] * (len(pieces) < 3)]
    return WordReader(ink.strength, height, ink.mask).row([*map(PrintedGlyph, pieces)], turns) if height > 9 else None


def _judged(word: Word, before: list[Word]) -> Word | None:
    """The new reading, if it is the better one. It is doubted if it overturns a number that was clear."""
    # Alone, a 1, a 4 or a 7 is more often a tick or a right angle's mark.
    is_label = re.search(r"[235689θ]|\d.|.\d", word.text) or UNIT_NOTE.fullmatch(word.text)
    is_surer = word.confidence > max((old.confidence for old in before if _digits(old)), default=CLEAR) + 0.05
    if not (word.is_understood and is_label and (word.confidence > CLEAR or is_surer)):
        return None
    clear = [old for old in before if old.is_understood and old.confidence > SURE]
    numbers = [old for old in clear if _digits(old)]
    if len(clear) == len(before) == 1 and len(word.text.replace(" ", "")) <= len(clear[0].text.replace(" ", "")):
        return None
    is_apart = any(
        one.ink.distance(other.ink.spots).min() > 0.4 * max(min(old.ink.width, old.ink.height) for old in numbers)
        and (len(one.text) > 1 or len(other.text) > 1 or word.text.isdigit())
        for one in numbers
        for other in numbers
    )
    if is_apart:
        return None
    is_overturned = len(numbers) == 1 and _digits(numbers[0]) not in _digits(word)
    if len(numbers) == len(before) == 1 and _signs([word]) <= _signs(before):  # it has gained only a 1, or a tick
        if _digits(word) == _digits(before[0]) and "°" not in word.text:
            return None
        is_overturned = True
    return replace(word, confidence=SURE - 0.1) if is_overturned else word


def _signs(words: list[Word]) -> int:
    """How many characters there are that no piece of a line could pass for."""
    return sum(len(re.findall(r"[^\W1lI]", word.text)) for word in words)


def _digits(word: Word) -> str:
    return re.sub(r"\D", "", word.text)
