"""One line of print, read and then checked against its ink. A number that may be wrong is followed by `[?]`.

The recogniser is sure of itself when it reads 5² as 52, or misses a decimal point, so its confidence is not enough.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

import cv2
import numpy as np

from solver.pictures.ocr import read_line
from solver.pictures.opening import Pixels
from solver.pictures.specks import Speck, specks_in

UNREAD = "[?]"  # the reader doubts any text that has one
SURE, LEGIBLE = 0.8, 0.5  # the confidence that a digit needs, and that any other letter does
STRETCH = 1.4  # of the second reading: a wider line leaves room for narrow signs
RAISED = dict(zip("0123456789oO。", "°¹²³⁴⁵⁶⁷⁸⁹°°°", strict=True))
HIGH_SIGNS = "°⁰¹²³⁴⁵⁶⁷⁸⁹'\"′″‘’“”*^"
NUMBER = re.compile(r"[π√]*\d+(?:[.,/]\d+)*[π°%]?|[π√½⅓⅔¼¾⅛]")
UNIT_POWER = re.compile(r"(?<![A-Za-z])(?:[cdkm]?m|ft|in|yd)[23](?!\d|\.\d|[A-Za-z])")
MISREAD_PI = re.compile(
    r"(\b(?:[Uu]s|[Tt]ak)(?:e|ing) (?=\S+ (?:=|≈|as)))[ITnΠп]{1,2}(?:\[\?\])?|π[IT]\b|[兀Πп]|元(?=取3\.14)"
)
# Two numbers with only a space or a stop between them, or a letter that looks like a digit among digits.
MISPRINT = re.compile(r"(?<=\d) (?!\d+/\d|\d{3}\b)\d+|(?<![A-Za-z])[lIO|]\.?\d+|\d[lIO|]+(?![A-Za-z])|\d [.,] ?\d+")


@dataclass
class _Sign:
    text: str
    x: float
    confidence: float = 1
    is_doubted: bool = False


def proofread(line: Pixels, inserts: Iterable[tuple[float, str]] = ()) -> str:
    """`line` is grey. `inserts` are what was taken out of it, each with its distance from the left."""
    read = read_line(line)
    signs = list(map(_Sign, read.text, read.places, read.confidences))
    if re.search(r"\d", read.text):
        _compare(signs, read_line(np.asarray(cv2.resize(line, None, fx=STRETCH, fy=1), np.uint8)).text)
    _check_against_ink([sign for sign in signs if sign.text != " "], line)
    for power in UNIT_POWER.finditer("".join(sign.text for sign in signs)):
        signs[power.end() - 1].text = RAISED[power[0][-1]]
    for sign in signs:  # a power's confidence is shared with its level twin, and so says little
        sign.is_doubted |= sign.confidence < (LEGIBLE if sign.text.isalpha() else SURE * bool(NUMBER.match(sign.text)))
    inserts = list(inserts)
    for found in MISPRINT.finditer("".join(sign.text for sign in signs)):
        if not any(signs[max(found.start() - 1, 0)].x < x < signs[found.end() - 1].x for x, _ in inserts):
            signs[found.end() - 1].is_doubted = True
    signs += [_Sign(f" {text} ", x) for x, text in inserts]
    text = "".join(sign.text + "\0" * sign.is_doubted for sign in sorted(signs, key=lambda sign: sign.x))
    text = re.sub(r"\0(?:[\dA-Za-z\0]|[.,](?=\0?\d))*", lambda found: found[0].replace("\0", "") + UNREAD, text)
    return _spaced(MISREAD_PI.sub(r"\1π", text))


def _spaced(text: str) -> str:
    """
    >>> _spaced("is2 3/4 , or  3/2 π by ____ _"), _spaced("高是 2/3 米")
    ('is 2 3/4, or (3/2)π by ____', '高是2/3米')
    """
    text = re.sub(r"(?<=[a-z]{2})(?=\d)", " ", re.sub("_(?: *_)+", "____", text))
    text = re.sub(r"(?<![\d.])(\d+/\d+) +(?=π)", r"(\1)", " ".join(text.split()))
    text = re.sub(r"(?<=[a-z][,:] )1(?= ?= ?\d)", "l", text)
    text = re.sub(r"(?<![\d] )\bm ∠", "m∠", text.replace("∆", "△"))
    return re.sub(r" (?=[,.?;](?!\d))|(?<=[\u3001-\u9fff，？]) | (?=[\u3001-\u9fff，？])", "", text)


def _compare(signs: list[_Sign], again: str) -> None:
    """Doubts the numbers that a second reading doesn't repeat."""
    first, second = (list(NUMBER.finditer(_levelled(text))) for text in ("".join(s.text for s in signs), again))
    matcher = SequenceMatcher(None, [found[0] for found in first], [found[0] for found in second], autojunk=False)
    for change, start, end, other, _ in matcher.get_opcodes():
        if change == "insert":
            signs[min(second[other].start(), len(signs) - 1)].is_doubted = True
        elif change != "equal":
            for found in first[start:end]:
                signs[found.end() - 1].is_doubted = True


def _levelled(text: str) -> str:
    """Whether a digit is raised is for the ink to say."""
    return re.sub("[¹²³⁴-⁹]", lambda found: unicodedata.normalize("NFKC", found[0]), text)


def _check_against_ink(signs: list[_Sign], line: Pixels) -> None:
    height = len(line)
    specks = specks_in(line, height, 0.42)
    specks = [speck for speck in specks if 0.12 * height < speck.y < 0.92 * height]  # not the neighbouring lines'
    letters = [speck for speck in specks if speck.height > 0.28 * height]
    if len(signs) < 2 or not letters:
        return
    for speck in specks:
        near = sorted(letters, key=lambda letter: abs(letter.x - speck.x))[:9]
        size = float(np.percentile([letter.height for letter in near], 85))
        lift = (float(np.percentile([letter.bottom for letter in near], 60)) - speck.bottom) / size
        is_alone = not any(_shares_columns(speck, other) for other in specks if other is not speck)
        is_high = lift > 0.28 and 0.3 < speck.height / size < 0.85 and speck.width > 0.2 * size
        if is_high and _is_bare_under(speck, line, round(lift * size)):
            _raise(signs, speck, specks, size)
        elif is_alone and abs(lift) < 0.2 and max(speck.width, speck.height) < 0.3 * size:
            for sign in _digits_around(signs, speck):
                sign.is_doubted = True


def _is_bare_under(speck: Speck, line: Pixels, depth: int) -> bool:
    """Blur can break a digit in two, whose top then looks raised."""
    under = Speck(speck.left + speck.width // 4, speck.bottom + 2, speck.right, speck.bottom + max(depth, 3)).of(line)
    paper, ink = float(np.percentile(line, 75)), float(speck.of(line).min())
    return bool(under.size) and float(under.min()) > paper - 0.35 * (paper - ink)


def _shares_columns(speck: Speck, other: Speck) -> bool:
    return min(speck.right, other.right) - max(speck.left, other.left) > 0.4 * min(speck.width, other.width)


def _raise(signs: list[_Sign], speck: Speck, specks: list[Speck], size: float) -> None:
    """Makes a power or a degree sign of the character that was read at this speck, which stands above the line."""
    place = min(range(len(signs)), key=lambda place: abs(signs[place].x - speck.x))
    sign, before = signs[place], signs[max(place - 1, 0)]
    if any(other.text in HIGH_SIGNS and abs(other.x - speck.x) < 0.6 * size for other in signs):
        return
    is_its_own = min(specks, key=lambda other: max(other.left - sign.x, sign.x - other.right)) is speck
    is_last = not any(after.text.isdecimal() and after.x - sign.x < size for after in signs[place + 1 : place + 2])
    if sign.text in RAISED and place and (before.text.isalnum() or before.text == ")") and is_its_own and is_last:
        is_odd = RAISED[sign.text] not in "²³°" or (RAISED[sign.text] == "°" and not before.text.isdecimal())
        sign.text, sign.is_doubted = RAISED[sign.text], sign.is_doubted or is_odd
    elif any(other.text > "\u3000" and abs(other.x - speck.x) < 0.7 * size for other in signs):
        return  # a stroke of a Chinese character
    elif sign.text.isdecimal() or (sign.text == "m" and sign.x < speck.left and speck.height > 0.45 * size):
        sign.is_doubted = True


def _digits_around(signs: list[_Sign], dot: Speck) -> Iterator[_Sign]:
    """A digit that follows a dot which was not read."""
    for before, after in pairwise(signs):
        if before.x < dot.x < after.x and after.text.isdecimal() and before.text.isdecimal():
            is_read = any(sign.text in ".,，．" and abs(sign.x - dot.x) < after.x - before.x for sign in signs)
            yield from [after] * (not is_read)
