"""A photo or scan of a page, to its lines of print and the places of its drawings."""

from dataclasses import dataclass

import cv2
import networkx as nx
import numpy as np

from kg.tables import Words
from solver.errors import InputError
from solver.pictures.insets import Inset, blanks, stacked_fractions
from solver.pictures.ocr import Corners, find_lines
from solver.pictures.opening import Pixels
from solver.pictures.proofreading import UNREAD, proofread
from solver.pictures.specks import Speck, specks_in
from solver.pictures.straightening import cut_out, evenly_lit, tilt_of, turned

MAX_LINES = 250
MAX_SPECKS = 20_000
HAIRLINE = 0.28  # of the darkness of the digits beside it: what blur leaves of a thin fraction bar
# In heights of a digit.
WORD_GAP = 1.2
DRAWING = 2.6

TOO_BUSY = Words(
    "There is too much in that picture. Take it closer, so that it shows only a few problems.",
    "这张图片里的内容太多了。请靠近一些，只拍几道题。",
)


@dataclass(frozen=True)
class PhotoLine:
    text: str
    box: Speck


@dataclass(frozen=True)
class Photo:
    pixels: Pixels  # level and evenly lit. The boxes are in these pixels.
    size: float  # the height of a digit
    lines: list[PhotoLine]
    drawings: list[Speck]


def read_photo(pixels: Pixels) -> Photo:
    """Raises InputError if it holds far more than a page of problems."""
    lit = evenly_lit(pixels)
    tilt = tilt_of(lit)
    page = turned(lit, tilt)
    grey = np.asarray(cv2.cvtColor(page, cv2.COLOR_RGB2GRAY), np.uint8)
    specks = specks_in(grey, max(pixels.shape) / 40)
    if len(specks) > MAX_SPECKS:
        raise InputError("too_large", TOO_BUSY)
    size = float(np.percentile([speck.height for speck in specks if 5 < speck.height < 200] or [20], 80))
    insets = stacked_fractions(grey, specks_in(grey, max(pixels.shape) / 40, HAIRLINE), size)
    # Counting such faint ink can join a bar to its digits, so the rest is searched again without it.
    unclaimed = [speck for speck in specks if not any(_holds(inset.box, speck) for inset in insets)]
    insets += [*stacked_fractions(grey, unclaimed, size), *blanks(unclaimed, size)]
    for inset in insets:  # or the line finder would take the halves of a fraction for words of two lines
        inset.box.of(grey, 1)[:] = np.percentile(inset.box.of(grey, 4), 80)
    boxes = find_lines(np.dstack([grey] * 3))
    if len(boxes) > MAX_LINES:
        raise InputError("too_large", TOO_BUSY)
    taken = [*map(_upright, boxes), *(inset.box for inset in insets)]
    spare = [speck for speck in specks if not any(_holds(box, speck) for box in taken)]
    beyond = turned(np.pad(np.zeros(np.subtract(pixels.shape[:2], 2), np.uint8), 1, constant_values=255), tilt)
    cut = [speck for speck in specks if 0.4 * size < speck.height < 2 * size and speck.of(beyond).max() > 127]
    lines = [_read(grey, *row, cut) for row in _rows([*boxes, *_missed(spare, taken, size)], insets, size)]
    drawings = [speck for speck in specks if speck.height > DRAWING * size or speck in spare]
    drawings = [speck for speck in drawings if max(speck.width, speck.height) > size / 3 and not speck.of(beyond).any()]
    return Photo(page, size, [line for line in lines if line.text], drawings)


def _missed(spare: list[Speck], lines: list[Speck], size: float) -> list[Corners]:
    """The line finder may pass over a lone digit or sign at the end of a line, or under it."""
    wordy = [line for line in lines if line.width > 5 * size]
    letters = [speck for speck in spare if 0.55 * size < speck.height < 1.4 * size and speck.width < 1.5 * size]
    return [
        _corners(Speck(speck.left - margin, speck.top - margin, speck.right + margin, speck.bottom + margin))
        for speck in letters
        if any(_holds(line, speck, 1.5 * size) for line in wordy) and (margin := round(size / 3))
    ]


def _rows(boxes: list[Corners], insets: list[Inset], size: float) -> list[tuple[list[Corners], list[Inset]]]:
    """The boxes and insets that run on from each other."""
    pieces = [*boxes, *(_in_line(inset.bar, size) for inset in insets)]
    starts, ends = ([piece[side].mean(axis=0) for piece in pieces] for side in ([0, 3], [1, 2]))
    graph = nx.empty_graph(len(pieces))
    for first, (start, end) in enumerate(zip(starts, ends, strict=True)):
        for second, (x, y) in enumerate(starts):
            level = np.interp(x, (start[0], end[0]), (start[1], end[1]))
            if start[0] < x < end[0] + WORD_GAP * size and abs(y - level) < 0.5 * size:
                graph.add_edge(first, second)
    return [
        ([pieces[place] for place in row], [insets[place - len(boxes)] for place in row if place >= len(boxes)])
        for row in map(sorted, nx.connected_components(graph))
    ]


def _read(grey: Pixels, boxes: list[Corners], insets: list[Inset], cut: list[Speck]) -> PhotoLine:
    """`cut` is the letters that touch the edge of the photo: what follows them is not in it."""
    by_x = sorted(cv2.boxPoints(cv2.minAreaRect(np.concatenate(boxes))).tolist())
    (top_left, bottom_left), (top_right, bottom_right) = (
        sorted(end, key=lambda at: at[1]) for end in (by_x[:2], by_x[2:])
    )
    corners = np.array([top_left, top_right, bottom_right, bottom_left], np.float32)
    text = proofread(cut_out(grey, corners), [(each.bar.x - top_left[0], each.text) for each in insets])
    box = _upright(corners)
    if text and any(_holds(box, speck) for speck in cut):
        text += f" {UNREAD}"
    return PhotoLine(text, box)


def _in_line(bar: Speck, size: float) -> Corners:
    """The room that an inset takes in its line."""
    return _corners(Speck(bar.left, round(bar.y - 0.8 * size), bar.right, round(bar.y + 0.7 * size)))


def _upright(corners: Corners) -> Speck:
    """As high as the line is at its middle, however it leans."""
    top, bottom = corners[:2, 1].mean(), corners[2:, 1].mean()
    return Speck(round(corners[:, 0].min()), round(top), round(corners[:, 0].max()), round(bottom))


def _corners(box: Speck) -> Corners:
    left, top, right, bottom = box
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32)


def _holds(box: Speck, speck: Speck, margin: float = 0) -> bool:
    return box.left - margin <= speck.x <= box.right + margin and box.top - margin <= speck.y <= box.bottom + margin
