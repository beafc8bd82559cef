"""One spelling for the many ways that people type the same thing, with every character traced to its origin."""

import re
import unicodedata
from functools import cache
from string import ascii_uppercase

import opencc

from solver.reading.markup import without_markup
from solver.reading.traced import Traced

SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
LOOKALIKES = {"−": "-", "–": "-", "‐": "-", "‑": "-", "⁄": "/", "∶": ":", "º": "°", "˚": "°", "′": "'", "″": '"'}
LOOKALIKES |= {"’": "'", "‘": "'", "“": '"', "”": '"', "∏": "π", "Π": "π", "ℓ": "L", "²": "^2", "³": "^3"}
LOOKALIKES |= {"㎡": "m^2", "㎠": "cm^2", "㎢": "km^2", "㎟": "mm^2", "㎥": "m^3", "㎤": "cm^3"}
LOOKALIKES |= {chr(0x2460 + n): f"({n + 1}) " for n in range(9)}  # ①, which NFKC would glue to the next number
LOOKALIKES |= {chr(0x24D0 + n): f"({letter}) " for n, letter in enumerate("abcdefgh")}  # ⓐ
TAIWANESE = {"公分": "厘米", "公尺": "米", "公厘": "毫米", "公升": "升", "公克": "克", "公吨": "吨"}
SHOUTED = re.compile(
    r"\b(?:THE|FIND|AREA|WHAT|HOW|HAS|ITS|AND|WITH|SIDE|LONG|WIDE|[A-Z]*[AEIOU][A-Z]*[AIOU][A-Z]{3,})\b"
)
_HAT = r"(?:[ÂĈÊĜĤÎĴÔŜÛŴŶẐ]|[A-Z]\u0302)"
HATTED = re.compile(rf"(?<!\w)(?:[A-Z]{_HAT}[A-Z]|{_HAT})(?=\d|\b|\W|$)(?![a-z°])")  # an angle, in South Africa
_COORDINATE = r" ?(?:- ?)?(?:\d+(?:[./]\d+)?|[a-z]) ?"
POINT = re.compile(rf"\({_COORDINATE},{_COORDINATE}\)")
SEMICOLON_POINT = re.compile(r"\( ?(?:- ?)?[\d,]+ ?; ?(?:- ?)?[\d,]+ ?\)")  # where the comma is the decimal point
PLOTTED = re.compile(r"point|coordinate|origin|点|坐标", re.I)


def tidy(original: str) -> Traced:
    """
    >>> tidy("A rug is 1½ m  by ４ m²").text
    'A rug is 1 1/2 m by 4 m^2'
    """
    text = without_markup(Traced.of(original))
    # NFKC would turn 1½ into 11⁄2 and 3² into 32, so these go first.
    text = text.sub(r"(?<=\d)[¼-¾⅐-⅞]", r" \g<0>")
    text = text.sub(r"[⁰¹²³⁴-⁹⁻]+", lambda match: "^" + match[0].translate(SUPERSCRIPTS))
    text = text.sub(r"(?<=\d)，(?=\d)", ", ")  # a Chinese comma parts a list; it never groups digits
    text = text.sub(r"[^ -~]", lambda match: _plain(match[0]))
    text = text.sub(r"\s{2,}", " ").sub(r"^ | $", "")
    simplified = _simplifier().convert(text.text)
    if len(simplified) == len(text.text):
        text = Traced(simplified, text.origins)
    text = text.sub("|".join(TAIWANESE), lambda match: TAIWANESE[match[0]])
    text = text.sub(r"(?:(?<=[A-Z]{3})|(?<=[A-Z]{3} ))(?:[~∼]|\|\|\|)(?= ?(?:[△Δ]|[Tt]riangle|[A-Z]{3}))", "∽")
    text = text.sub(r"(?:(?<=[A-Z])|(?<=[A-Z] ))(?:\|\||//|‖)(?= ?[A-Z])", "∥")
    text = text.sub(HATTED, lambda match: "∠" + unicodedata.normalize("NFD", match[0]).replace("\u0302", ""))
    return _with_plain_points(_without_shouting(text))


def _without_shouting(text: Traced) -> Traced:
    """The encoder never saw text in capitals. The letters of a figure, such as ABC and AB, are not shouting."""
    capitals = re.findall(r"\b[A-Z]{2,}\b", text.text)
    is_mostly_capitals = len(capitals) > max(2, len(re.findall(r"\b[A-Z]?[a-z]{2,}\b", text.text)))
    if not is_mostly_capitals or not SHOUTED.search(text.text):
        return text
    points = {letter for word in capitals if len(word) > 2 and word in ascii_uppercase for letter in word}
    return text.sub(r"[A-Z]+", lambda match: match[0] if set(match[0]) <= points else match[0].lower())


def _with_plain_points(text: Traced) -> Traced:
    """The comma of (8,12) parts two numbers, and the minus of ( - 3 , 4 ) is a sign."""
    pairs = [pair.span() for pair in SEMICOLON_POINT.finditer(text.text)]
    text = text.sub(
        r",|- ", lambda m: {",": ".", "- ": "-"}[m[0]] if any(a < m.start() < b for a, b in pairs) else m[0]
    )
    points = [point.span() for point in POINT.finditer(text.text)]
    if len(points) == 1 and re.search(r"(?<![A-Z])\([1-9]\d*,\d{3}\)", text.text) and not PLOTTED.search(text.text):
        return text  # (1,200)

    def spaced(match: re.Match[str]) -> str:
        is_inside = any(start < match.start() < end for start, end in points)
        return {",": ", ", "- ": "-"}[match[0]] if is_inside else match[0]

    return text.sub(r",(?! )|- ", spaced) if points else text


def _plain(character: str) -> str:
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cf", "Cs"):
        return ""
    if unicodedata.category(character) == "Nd":
        return str(unicodedata.digit(character))
    normal = LOOKALIKES.get(character) or unicodedata.normalize("NFKC", character)
    return normal.replace("⁄", "/")


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")
