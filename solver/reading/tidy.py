"""One spelling for the many ways that people type the same thing, with every character traced to its origin."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import opencc

from solver.problem import Span

SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
LOOKALIKES = {"−": "-", "–": "-", "‐": "-", "‑": "-", "⁄": "/", "∶": ":", "º": "°", "˚": "°", "′": "'", "″": '"'}
LOOKALIKES |= {"’": "'", "‘": "'", "“": '"', "”": '"', "∏": "π", "Π": "π", "ℓ": "L", "²": "^2", "³": "^3"}
LOOKALIKES |= {"㎡": "m^2", "㎠": "cm^2", "㎢": "km^2", "㎟": "mm^2", "㎥": "m^3", "㎤": "cm^3"}
LOOKALIKES |= {chr(0x2460 + n): f"({n + 1}) " for n in range(9)}  # ①, which NFKC would glue to the next number
LATEX = {"pi": "π", "times": "×", "cdot": "×", "div": "÷", "circ": "°", "degree": "°", "angle": "∠", "approx": "≈"}
LATEX |= {"triangle": "△", "sqrt": "√", "%": "%", "$": "$", "left": "", "right": ""}
TAIWANESE = {"公分": "厘米", "公尺": "米", "公厘": "毫米", "公升": "升", "公克": "克", "公吨": "吨"}


@dataclass(frozen=True)
class Traced:
    """A text, and for each of its characters the span of the original that it came from."""

    text: str
    origins: tuple[Span, ...]

    def sub(self, pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> "Traced":
        pieces: list[str] = []
        origins: list[Span] = []
        done = 0
        for match in re.finditer(pattern, self.text):
            new = match.expand(replacement) if isinstance(replacement, str) else replacement(match)
            pieces += [self.text[done : match.start()], new]
            origins += [*self.origins[done : match.start()], *[self.origin(*match.span())] * len(new)]
            done = match.end()
        return Traced("".join(pieces) + self.text[done:], (*origins, *self.origins[done:]))

    def origin(self, start: int, end: int) -> Span:
        return self.origins[start][0], self.origins[end - 1][1]


def tidy(original: str) -> Traced:
    """
    >>> tidy("A rug is 1½ m  by ４ m²").text
    'A rug is 1 1/2 m by 4 m^2'
    """
    text = Traced(original, tuple((place, place + 1) for place in range(len(original))))
    text = _without_markup(text)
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
    if len(re.findall(r"\b[A-Z]{2,}\b", text.text)) > max(2, len(re.findall(r"\b[A-Z]?[a-z]{2,}\b", text.text))):
        text = text.sub(r"[A-Z]", lambda match: match[0].lower())  # the encoder never saw text in capitals
    return text


def _without_markup(text: Traced) -> Traced:
    text = text.sub(r"<sup>(\d)</sup>", r"^\1").sub(r"</?(?:b|i|u|p|em|strong|br|span|div)\b[^<>]{0,80}>|&nbsp;", " ")
    text = text.sub(r"(?<=[a-z])\*\*(?=[23])", "^").sub(r"(?<!\d)\*\*|\*\*(?!\d)", "")
    if not re.search(r"\\|\^\{", text.text):
        return text
    if not re.search(r"(?<!\\)\$\d[\d.,]* [a-z]{2,} ", text.text):  # otherwise they are prices
        text = text.sub(r"(?<!\\)\$", "")
    text = text.sub(r"\\[()\[\]]", "").sub(r"\\[,;:! ]", " ").sub(r"\^\{?\\circ\}?", "°")
    text = text.sub(r"\\(?:text|mathrm|textrm|mbox)\{([^{}]*)\}", r" \1").sub(r"\^\{(\d)\}", r"^\1")
    text = text.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r" \1/\2")
    return text.sub(r"\\([a-z]+|[%$])", lambda match: LATEX.get(match[1], match[0]))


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
