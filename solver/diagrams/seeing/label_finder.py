"""Which ink is writing."""

import re
from dataclasses import replace
from itertools import permutations

import cv2
import numpy as np

from solver.diagrams.label_text import read_label
from solver.diagrams.seeing.dashes import as_dash, is_dot
from solver.diagrams.seeing.ink import FigureInk, Grid, Mask, blots, painted, sampled
from solver.diagrams.seeing.strokes import thinned
from solver.diagrams.seeing.writing import SURE, PrintedGlyph, Word, WordReader, joined, print_height

ONE_SHAPE = "cosuvwxz"  # letters whose capital differs only in size
LIKE_MARKS = "1lI7LJoOjirt?CcUuVv0"  # a tick, a right angle, an arc or a dot can be read as one of these


class LabelFinder:
    """The words that stand clear of the drawing. Those that touch it are taken in once the drawing is known."""

    def __init__(self, ink: FigureInk, loose: list[list[Grid]], known: list[Word]) -> None:
        """`known` words have been read already, and their ink is not among the `loose` blots."""
        self.ink = ink
        self.depth = cv2.distanceTransform(ink.mask.view(np.uint8), cv2.DIST_L2, 5)
        self.middle_line = thinned(ink.mask)
        layers = [[glyph for glyph in map(PrintedGlyph, layer) if not is_dot(glyph.spots)] for layer in loose]
        letters = [[glyph for glyph in layer if not as_dash(glyph.spots)] for layer in layers]
        for word in known:
            own = int(np.argmax([sampled(layer, word.ink.spots).sum() for layer in ink.layers]))
            letters[own] += map(PrintedGlyph, blots(painted([word.ink.spots], ink.mask.shape)))
        self.pen = 0 if len(letters[0]) >= 0.5 * len(letters[-1]) else 1  # the layer with most of the writing
        self.height = print_height(letters[self.pen])
        self.height = max(self.height, 0.7 * min((min(word.ink.width, word.ink.height) for word in known), default=0))
        self.weight = float(np.median([self._weight(glyph) for glyph in letters[self.pen]] or [1]))
        drawing = ink.mask & ~painted([blot for layer in loose for blot in layer], ink.mask.shape)
        self.reader = WordReader(ink.strength, self.height, drawing)
        self.words = list(known)
        for place, layer in enumerate(layers):
            for cluster in self.reader.clusters([glyph for glyph in layer if self._may_be_glyph(glyph)]):
                self.words += [word for word in self.reader.words(cluster) if self._is_writing(word, place == self.pen)]

        self._join_units()
        tall = [word.ink.height for word in self.words if re.fullmatch(r"[\dA-IK-PR-Z. ]+(?:°|[cdkm]?m)?", word.text)]
        self.height = float(np.percentile(tall, 40)) if tall and min(tall) < 1.5 * self.height else self.height
        self.words = [self._in_its_case(word) for word in self.words]

    def _in_its_case(self, word: Word) -> Word:
        is_capital = word.text in (*ONE_SHAPE,) and word.ink.height > 0.87 * self.height
        return replace(word, text=word.text.upper()) if is_capital else word

    def _join_units(self) -> None:
        """A unit may stand further from its number than letters do from each other."""
        for first, second in permutations(self.words, 2):
            whole = read_label(f"{first.text} {second.text}")
            is_next = _is_beside(second.ink, first.ink, 2.2 * self.height) and second.ink.low.real > first.ink.low.real
            if (
                whole
                and whole.unit.powers
                and is_next
                and second.text[0].isalpha()
                and {first, second} <= {*self.words}
            ):
                word = Word(
                    f"{first.text} {second.text}",
                    min(first.confidence, second.confidence),
                    joined([first.ink, second.ink]),
                )
                self.words = [other for other in self.words if other not in (first, second)] + [word]

    def drop_line_ends(self, ends: list[complex]) -> None:
        """The bar or the arrowhead at the end of a dimension line can be read as a 1 or an X."""
        self.words = [
            word
            for word in self.words
            if word.text not in (*"1lIXxT",) or all(abs(word.ink.spots - end).min() > 9 for end in ends)
        ]

    def mask(self) -> Mask:
        return painted([word.ink.spots for word in self.words], self.ink.mask.shape)

    def take_in(self, spare: Mask) -> None:
        """Tries the ink that nothing else explains as the missing start or end of a word, or as a word by itself."""
        for glyph in map(PrintedGlyph, blots(spare & self.ink.layers[self.pen])):
            is_sized = 0.5 * self.height < glyph.height < 1.9 * self.height and glyph.width < 4 * self.height
            if not is_sized or len(glyph.spots) < self.height:
                continue
            beside = [word for word in self.words if _is_beside(glyph, word.ink, self.height)]
            if self._weight(glyph) < 0.6 * self.weight and not any(
                glyph.distance(word.ink.spots).min() == 0 for word in beside
            ):
                continue
            pieces = [PrintedGlyph(blot) for word in beside for blot in blots(painted([word.ink.spots], spare.shape))]
            longer = self.reader.word([glyph, *pieces])
            has_more = len(longer.text.replace(" ", "")) > sum(len(word.text.replace(" ", "")) for word in beside)
            is_in_line = "√" in longer.text or (
                _is_level(glyph, joined(pieces or [glyph]), self.height) and not as_dash(glyph.spots)
            )
            if beside and longer.is_understood and has_more and is_in_line and longer.confidence > 0.7:
                self.words = [word for word in self.words if word not in beside] + [longer]
                continue
            alone = self.reader.word([glyph]) if beside else longer
            is_letter = alone.text not in LIKE_MARKS or (alone.text in "J7" and alone.confidence > 0.98)
            if alone.is_understood and is_letter and alone.confidence > 0.9 and glyph.height < 1.3 * self.height:
                self.words.append(self._in_its_case(alone))

    def doubted(self, words: list[Word], unknown: Mask) -> list[Word]:
        """A word is doubted if there is ink that was not read just before it, after it or inside it."""
        scraps = [
            glyph
            for glyph in map(PrintedGlyph, blots(unknown & self.ink.layers[self.pen]))
            if self._may_be_glyph(glyph)
        ]
        return [
            replace(word, confidence=min(word.confidence, SURE - 0.1)) if self._is_cut(word, scraps) else word
            for word in words
        ]

    def _is_cut(self, word: Word, scraps: list[PrintedGlyph]) -> bool:
        ink = word.ink
        if len(word.text) > 2 and ink.height > 1.3 * ink.width:  # it is written up or down the page
            ink, *scraps = (PrintedGlyph(1j * glyph.spots.conjugate()) for glyph in (ink, *scraps))
        return any(
            0.3 * self.height < glyph.height < 1.2 * self.height > glyph.width > 0.2 * self.height
            and _is_beside(glyph, ink, 0.55 * self.height)
            and _is_level(glyph, ink, self.height)
            for glyph in scraps
        )

    def _weight(self, glyph: PrintedGlyph) -> float:
        """About half the width of its strokes."""
        ridge = glyph.spots[sampled(self.middle_line, glyph.spots)]
        return float(np.percentile(sampled(self.depth, ridge), 45)) if len(ridge) else 0.0

    def _may_be_glyph(self, glyph: PrintedGlyph) -> bool:
        size, is_bar = max(glyph.width, glyph.height), as_dash(glyph.spots) is not None
        is_minus = is_bar and glyph.height < 0.3 * glyph.width
        is_sparse = size > 0.9 * self.height and len(glyph.spots) < 0.13 * glyph.width * glyph.height
        is_hairline = (
            size > 0.66 * self.height
            and self._weight(glyph) < (0.8 if is_bar and size > 1.1 * self.height else 0.52) * self.weight
            and not is_minus
        )
        thickness = np.bincount((glyph.spots.real - glyph.low.real).astype(int))
        levels = np.bincount((glyph.spots.real - glyph.low.real).astype(int), glyph.spots.imag) / np.maximum(
            thickness, 1
        )
        is_shaft = (thickness < 2.2 * self.weight) & (abs(levels - np.median(levels)) < 1.5)
        has_shaft = glyph.width > 1.15 * self.height and is_shaft.mean() > 0.36 and not is_minus
        return glyph.height < (1.3 if is_bar else 1.75) * self.height and not (
            is_sparse or is_hairline or has_shaft or (is_minus and glyph.width > 2.6 * self.height)
        )

    def _is_writing(self, word: Word, is_usual_pen: bool) -> bool:
        if len(word.text) == 1:
            is_sized = 0.55 * self.height < word.ink.height < 1.5 * self.height
            if word.text in LIKE_MARKS:
                is_bar = word.text in "1lI" and word.ink.height < 0.8 * self.height
                return is_usual_pen and is_sized and not is_bar and word.confidence > SURE
            return is_sized and word.confidence > (0.5 if is_usual_pen else 0.9)
        if {*word.text} <= {*"1lI"} and (word.confidence < SURE or word.ink.height < 0.7 * self.height):  # dashes
            return False
        if word.is_understood:
            return word.confidence > 0.3
        return word.confidence > 0.4 and len(re.findall(r"[^\W1lI]", word.text)) >= 2


def _is_level(glyph: PrintedGlyph, word: PrintedGlyph, height: float) -> bool:
    return glyph.low.imag > word.low.imag - 0.3 * height and glyph.high.imag < word.high.imag + 0.15 * height


def _is_beside(glyph: PrintedGlyph, word: PrintedGlyph, height: float) -> bool:
    shared = min(glyph.high.imag, word.high.imag) - max(glyph.low.imag, word.low.imag)
    gap = max(glyph.low.real - word.high.real, word.low.real - glyph.high.real)
    return shared > 0.6 * min(glyph.height, word.height) and gap < 0.6 * height
