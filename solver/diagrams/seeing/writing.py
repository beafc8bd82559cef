"""The labels of a figure: blots gathered into words, turned upright, and read."""

import math
import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations

import cv2
import networkx as nx
import numpy as np

from solver.diagrams.label_givens import UNIT_NOTE
from solver.diagrams.label_text import read_label
from solver.diagrams.plane import heading
from solver.diagrams.seeing.ink import Grid, Mask, grown, painted, sampled
from solver.diagrams.seeing.strokes import fitted_line
from solver.pictures.ocr import PrintedLine, read_line

ALPHABET = (
    *"0123456789abdefghijklmnpqrtyABDEFGHIJKLMNPQRTY .,+=/?'°²³½¼¾√παβγ厘分毫千米单位",
    *("-−–—", "(（", ")）", ":：", "θΘϑӨөɵ", "xX×", "cC", "oO", "sS", "uU", "vV", "wW", "zZ"),
)
POINT_NAME = re.compile(r"[A-Z]'?")
SURE = 0.8  # the least confidence, in any one character, of a label that is not doubted
MAX_READS = 45  # bounds the time that a page of print can take


@dataclass(frozen=True, eq=False)
class PrintedGlyph:
    spots: Grid

    @cached_property
    def low(self) -> complex:
        return complex(self.spots.real.min(), self.spots.imag.min())

    @cached_property
    def high(self) -> complex:
        return complex(self.spots.real.max() + 1, self.spots.imag.max() + 1)

    @property
    def width(self) -> float:
        return (self.high - self.low).real

    @property
    def height(self) -> float:
        return (self.high - self.low).imag

    @property
    def middle(self) -> complex:
        return (self.low + self.high) / 2

    def distance(self, spots: Grid | complex) -> Grid:
        """From its box."""
        x, y = np.asarray(spots).real, np.asarray(spots).imag
        beside = np.maximum(0, np.maximum(self.low.real - x, x - self.high.real))
        distances: Grid = np.hypot(beside, np.maximum(0, np.maximum(self.low.imag - y, y - self.high.imag)))
        return distances


@dataclass(frozen=True, eq=False)
class Word:
    text: str
    confidence: float
    ink: PrintedGlyph  # all of its glyphs as one
    tip: complex | None = None  # where an arrow from it points

    @property
    def is_understood(self) -> bool:
        return bool(POINT_NAME.fullmatch(self.text) or UNIT_NOTE.fullmatch(self.text) or read_label(self.text))


def joined(glyphs: list[PrintedGlyph]) -> PrintedGlyph:
    return PrintedGlyph(np.concatenate([glyph.spots for glyph in glyphs]))


def print_height(glyphs: list[PrintedGlyph]) -> float:
    """The height of a digit, guessed from the glyphs that are no dots or bars."""
    sizes = [
        max(glyph.width, glyph.height)
        for glyph in glyphs
        if glyph.height > 8 and 0.25 < glyph.width / glyph.height < 1.7
    ]
    return float(np.percentile(sizes, 70, method="lower")) if sizes else 28.0


class WordReader:
    def __init__(self, strength: Grid, height: float, drawing: Mask) -> None:
        self.strength, self.height, self.drawing = strength, height, drawing
        self._words: dict[frozenset[PrintedGlyph], Word] = {}

    def clusters(self, glyphs: list[PrintedGlyph]) -> list[list[PrintedGlyph]]:
        return [
            sorted(cluster, key=lambda glyph: glyph.low.real)
            for cluster in nx.connected_components(self._links(glyphs))
        ]

    def _links(self, glyphs: list[PrintedGlyph]) -> "nx.Graph[PrintedGlyph]":
        """Glyphs that could be neighbours in a word. A link along a level row is the strongest."""
        links: nx.Graph[PrintedGlyph] = nx.Graph()
        links.add_nodes_from(glyphs)
        for first, second in combinations(glyphs, 2):
            beside = max(first.low.real - second.high.real, second.low.real - first.high.real, 0)
            above = max(first.low.imag - second.high.imag, second.low.imag - first.high.imag)
            is_level = above < -0.6 * min(first.height, second.height)
            gap = math.hypot(beside, max(above, 0)) / self.height
            if gap < 0.85:
                is_parted = sampled(self.drawing, np.linspace(first.middle, second.middle, 40)).any()
                if not is_parted or (is_level and gap < 0.45):
                    links.add_edge(first, second, weight=gap if is_level else 1.3 * gap + 0.25)
        return links

    def words(self, glyphs: list[PrintedGlyph]) -> list[Word]:
        """A cluster as one word; or as several, if that makes more sense of it."""
        whole = self.word(glyphs)
        if whole.text.isdigit() and (stacked := self._stacked(glyphs)):
            return stacked
        if len(glyphs) == 1 or (whole.is_understood and whole.confidence > 0.6) or re.search(r"[a-z]{4}", whole.text):
            return [whole]
        for stray, rest in ((glyphs[0], glyphs[1:]), (glyphs[-1], glyphs[:-1])):
            word, alone = self.word(rest), self.word([stray])
            if word.is_understood and word.confidence > 0.9:
                if (
                    len(rest) > 1
                    and POINT_NAME.fullmatch(alone.text)
                    and alone.confidence > 0.95
                    and alone.text not in "IL"
                ):
                    return [word, alone]
                if _is_scrap(alone, self.height):
                    return [word]
        tree = nx.minimum_spanning_tree(self._links(glyphs))
        first, second = max(tree.edges, key=lambda edge: tree.edges[edge]["weight"])
        gap = tree.edges[first, second]["weight"]
        tree.remove_edge(first, second)
        if gap > 0.22 or not whole.text or re.fullmatch(r"[A-Z]{2}", whole.text):
            halves = [sorted(half, key=lambda glyph: glyph.low.real) for half in nx.connected_components(tree)]
            parts = [word for half in halves for word in self.words(half)]
            is_cut_short = any(
                re.fullmatch(r"[a-z]{2,3}\.?|[-+=].+|.+[-+=]", word.text) and word.confidence > SURE for word in parts
            )
            if any(word.is_understood and word.confidence > SURE for word in parts) and not is_cut_short:
                return parts
        return [whole]

    def _stacked(self, glyphs: list[PrintedGlyph]) -> list[Word]:
        """Two level numbers, one above the other, can be read as one that is turned."""
        for cut in range(1, len(glyphs)):
            rows = sorted(glyphs, key=lambda glyph: glyph.middle.imag)
            if joined(rows[cut:]).low.imag - joined(rows[:cut]).high.imag > 0.25 * self.height:
                parts = [self.word(sorted(row, key=lambda glyph: glyph.low.real)) for row in (rows[:cut], rows[cut:])]
                is_level = all(glyph.height > 1.1 * glyph.width for glyph in glyphs)
                if is_level and all(part.text.isdigit() for part in parts):
                    return parts
        return []

    def word(self, glyphs: list[PrintedGlyph]) -> Word:
        key = frozenset(glyphs)
        if key not in self._words:
            self._words[key] = self._fraction(glyphs) or self.row(glyphs, self._turns(glyphs))
        return self._words[key]

    def row(self, glyphs: list[PrintedGlyph], turns: list[float]) -> Word:
        """The best reading at any of these slopes."""
        readings = []
        for turn in turns:
            readings.append(self._read(glyphs, turn))
            if readings[-1].is_understood and readings[-1].confidence > 0.9 and abs(turn) < 75:
                break
        best = max(readings, key=lambda word: (word.is_understood, word.confidence + 0.02 * len(word.text)))
        rivals = [word for word in readings if word.is_understood and word.text != best.text]
        is_close = any(word.confidence > best.confidence - 0.05 and len(word.text) >= len(best.text) for word in rivals)
        return replace(best, confidence=min(best.confidence, SURE - 0.1)) if is_close else best  # 16 upside down is 91

    def _turns(self, glyphs: list[PrintedGlyph]) -> list[float]:
        """The slopes at which the word may be written, likeliest first."""
        large = [glyph for glyph in glyphs if max(glyph.width, glyph.height) > 0.55 * self.height]
        if len(large) < 2:
            return [0.0]
        spots = joined(large).spots
        _, direction = fitted_line(np.array([glyph.middle for glyph in large]))
        slope = math.degrees(np.angle(direction))
        slope = min(np.arange(slope - 15, slope + 16, 3), key=lambda turn: np.ptp((spots / heading(turn)).imag))
        if np.ptp(spots.imag) < 1.2 * np.ptp((spots / heading(slope)).imag):
            return [0.0]
        return [float(slope), float(slope - math.copysign(180, slope))] if abs(slope) > 70 else [float(slope), 0.0]

    def _read(self, glyphs: list[PrintedGlyph], turn: float) -> Word:
        upright = [PrintedGlyph(glyph.spots / heading(turn)) for glyph in glyphs]
        last = max(range(len(glyphs)), key=lambda place: upright[place].high.real)
        rest = [glyph for place, glyph in enumerate(upright) if place != last]
        has_degree = bool(rest) and _is_degree_sign(upright[last], joined(rest), self.height)
        shown = [glyph for place, glyph in enumerate(glyphs) if not (has_degree and place == last)]
        is_one_row = (
            joined(upright).height
            < 1.5 * max(0.5 * self.height, *(glyph.height for glyph in upright)) + 0.3 * self.height
        )
        if len(self._words) > MAX_READS or not is_one_row:
            return Word("", 0, joined(glyphs))
        picture = self._picture(joined(shown), turn)
        line = _recognised(picture.tobytes(), len(picture))
        text = _mended(line.text.strip())
        # A unit is known from its letters together, but nothing else vouches for a digit.
        weighed = (
            sure if sign.isdigit() or len(text) == 1 else sure**0.15
            for sign, sure in zip(line.text, line.confidences, strict=True)
            if sign != " "
        )
        confidence = min(weighed, default=0)
        if has_degree:
            text = text[:-1] + "²" if re.search(r"\d ?[cdkm]?m$", text[:-1]) else text.lower().rstrip("°") + "°"
        return Word(text, confidence, joined(glyphs))

    def _picture(self, ink: PrintedGlyph, turn: float) -> Grid:
        """The word alone, black on white, and level."""
        own = np.where(grown(painted([ink.spots], self.strength.shape), 3), self.strength, 0).astype(np.float32)
        upright = PrintedGlyph(ink.spots / heading(turn))
        tall = max(upright.height, 0.9 * self.height)
        size = complex(upright.width + 0.7 * tall, 1.45 * tall)
        corner, step = (upright.middle - size / 2) * heading(turn), heading(turn)
        matrix = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]])
        level = cv2.warpAffine(
            own, matrix, (int(size.real), int(size.imag)), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        )
        picture: Grid = (255 - np.clip(level * 280 / max(float(level.max()), 1), 0, 255)).astype(np.uint8)
        return picture

    def _fraction(self, glyphs: list[PrintedGlyph]) -> Word | None:
        """A word with a stacked fraction in it, read piece by piece."""
        for bar in (glyph for glyph in glyphs if glyph.width > 2.5 * glyph.height):
            column = [
                glyph for glyph in glyphs if glyph is not bar and bar.low.real < glyph.middle.real < bar.high.real
            ]
            top = [glyph for glyph in column if glyph.high.imag <= bar.low.imag]
            bottom = [glyph for glyph in column if glyph.low.imag >= bar.high.imag]
            if top and bottom:
                before = [glyph for glyph in glyphs if glyph.middle.real <= bar.low.real]
                after = [glyph for glyph in glyphs if glyph.middle.real >= bar.high.real]
                parts = [self._read(part, 0) if part else Word("", 1, bar) for part in (before, top, bottom, after)]
                text = "{} {}/{} {}".format(*(part.text for part in parts)).strip()
                return Word(text, min(part.confidence for part in parts), joined(glyphs))
        return None


@lru_cache(maxsize=2 * MAX_READS)
def _recognised(picture: bytes, rows: int) -> PrintedLine:
    """A second look at a figure meets most of its words again."""
    return read_line(np.frombuffer(picture, np.uint8).reshape(rows, -1), ALPHABET)


def _is_scrap(word: Word, height: float) -> bool:
    """Whether one glyph is a bit of a line or of an arrow, and no character or degree sign."""
    is_ring = max(word.ink.width, word.ink.height) < 0.62 * height and 0.7 < word.ink.width / word.ink.height < 1.4
    return not is_ring and not (word.text.isalnum() and word.confidence > 0.5)


def _is_degree_sign(glyph: PrintedGlyph, rest: PrintedGlyph, height: float) -> bool:
    is_small_and_round = 0.15 * height < glyph.height < 0.62 * height and 0.78 < glyph.width / glyph.height < 1.4
    return (
        is_small_and_round
        and glyph.high.imag < rest.low.imag + 0.62 * rest.height
        and glyph.middle.real > rest.high.real - 3
    )


def _mended(text: str) -> str:
    """Undoes the confusions that a label's own grammar rules out."""
    text = re.sub(r"(?<=\d)[Oo](?![a-z]{2})", "0", text)
    text = re.sub(r"(?<=\d)([.,]) (?=\d)|(?<=\d) ([.,])(?=\d)", r"\1\2", text)
    text = re.sub(r"^[/I1|](?= ?=)", "l", text)
    text = text.removeprefix("-")  # no measure is negative: it is a dash of a line
    text = "O" if text == "0" else text
    text = re.sub(r"(?<=\d) f$", " ft", text)
    text = re.sub(r"(?<=\d)( ?[cdkm]) ?m$|(?<=\d)( ?c)n$", r"\1\2m", text)
    text = re.sub(r"(?<=[单位厘分毫千米]) | (?=[单位厘分毫千米])", "", text)
    text = re.sub(r"单位[.,:]?", "单位:", text)
    text = re.sub(r"(?<=\d) (?=\d)(?!\d+/)", "", text)
    text = re.sub(r"^(?:[A-Za-z]{2,4}|[csv])(?= ?=)", lambda name: name[0].upper(), text)
    return re.sub(r"(?<=\d)( ?[cm]?)M\b", r"\1m", text)
