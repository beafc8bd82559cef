"""A problem's words as tokens of a few kinds, the same for both languages. `lexicon.tsv` holds the words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from kg.objects import OBJECTS
from kg.tables import read_table
from solver.problem import Problem
from solver.reading.reader import MASK
from solver.reading.units import simple_unit, unit_with_rate
from solver.trees.nodes import Number, Tree

# Each kind is one character, so that a run of tokens can be matched by a regular expression.
CODES = {
    "number": "n",
    "letter": "v",  # x
    "capitals": "P",  # ABC
    "object": "s",
    "quantity": "q",  # radius
    "adjective": "j",  # the long of "5 m long"
    "modifier": "m",  # other, smaller, inner
    "more": ">",
    "less": "<",
    "exceeds": "e",
    "factor": "h",  # twice, half
    "times": "t",
    "sum": "S",
    "ratio": "r",
    "function": "T",
    "right": "R",
    "similar": "~",
    "parallel": "I",
    "perpendicular": "L",
    "on": "@",
    "straight": "Q",  # BCD is a straight line
    "produced": "V",
    "splits": "b",  # a ray bisects an angle, or lies inside it
    "origin": "Z",
    "divides": "d",
    "regular": "g",
    "cyclic": "y",
    "collinear": "C",
    "reflected": "M",
    "axis": "X",
    "open": "O",
    "not": "N",
    "ask": "A",
    "blank": "_",
    "link": "=",
    "and": "&",
    "break": ";",
    "by": "x",
    "plus": "U",
    "minus": "D",
    "colon": ":",
    "bracket": "B",
    "stop": "E",
    "filler": " ",  # it can't change the mathematics
    "mathematical": "!",  # it can, and no rule reads it
    "story": "w",  # any other word
    "line": "l",  # a fence or a rope. Only a story has this kind and the next.
    "turn": "u",  # a lap or a revolution
}
GREEK = "θαβ"  # letters that always name an angle
FUNCTIONS = ("sin", "cos", "tan", "cosec", "sec", "cot")
POLYGONS = {"quadrilateral|四边形": 4, "pentagon|五边形": 5, "hexagon|六边形": 6, "heptagon|七边形": 7}
POLYGONS |= {"octagon|八边形": 8, "nonagon|九边形": 9, "decagon|十边形": 10, "dodecagon|十二边形": 12}
PUNCTUATION = "-'\"“”‘’[]_…"
ARTICLE = re.compile(
    r"(?:^|(?<=[.?!:)] ))(?:A|I)(?= (?!(?:and|is|are|to|lies|on|has)\b)[a-z<])|I(?= [a-z])|A(?= [A-Z][a-z]{2})"
)
CAPITALS = re.compile(r"(?![CLT]SA\b)[A-Z]{1,6}(?![a-z])")
LETTER = re.compile(r"(?:[b-hj-zθαβ]|a(?= ?[=,.?)+°]| and\b| if\b|$))(?![A-Za-z'∠]| ∠| the | its )")
WORD_END = "(?:(?<![a-z])|(?![a-z]))"
STORY_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ž]+|[^\W\d_]")


@dataclass(frozen=True)
class Token:
    code: str
    words: str
    meaning: str = ""
    tree: Tree | None = None  # a number's, or a named polygon's count of sides
    letters: str = ""  # the points that name it
    modifier: str = ""
    count: int = 0  # how many a quantity stands for: 2 for "two sides", 0 if it isn't said
    parts: tuple["Token", ...] = ()
    place: int = 0  # where it starts in the masked text

    @property
    def end(self) -> int:
        """Where it ends in the masked text, without any unit."""
        if self.parts:
            return max(part.end for part in self.parts)
        return self.place + len(MASK if self.tree and self.code != "s" else self.words)

    @property
    def is_plural(self) -> bool:
        return self.count > 1 or bool(re.search(r"(?:(?<!radiu)(?<!s)s|radii|ices)$", self.words, re.I))


Entry: TypeAlias = tuple[str, str, re.Pattern[str]]  # a code, a meaning, and the words that have them


class Lexicon:
    def __init__(self, rows: list[dict[str, str]]) -> None:
        rows = sorted(rows, key=lambda row: row["kind"] == "mathematical")  # the catch-all comes last
        self._anywhere, self._at_chinese = self._entries(rows, ("en", "zh")), self._entries(rows, ("zh",))

    @staticmethod
    def _entries(rows: list[dict[str, str]], tongues: tuple[str, ...]) -> list[Entry]:
        return [
            (CODES[row["kind"]], row["meaning"].strip("-"), re.compile(f"(?:{words}){WORD_END}", re.I))
            for row in rows
            if (words := "|".join(row[tongue] for tongue in tongues if row[tongue] != "-"))
        ]

    def at(self, text: str, place: int) -> list[Token]:
        """Every entry that matches here, in the table's order."""
        return [
            Token(code, match[0], meaning, place=place)
            for code, meaning, pattern in (self._at_chinese if text[place] >= "一" else self._anywhere)
            if (match := pattern.match(text, place)) and match[0]
        ]


def _object_rows() -> list[dict[str, str]]:
    named = {kind.name: kind.cues for kind in OBJECTS.values() if kind.cues}
    named |= {f"polygon {sides}": words.replace("|", "(?:s|al)?|") for words, sides in POLYGONS.items()}
    return [{"kind": "object", "meaning": meaning, "en": "-", "zh": words} for meaning, words in named.items()]


LEXICON = Lexicon([*read_table("lexicon.tsv", Path(__file__).parent), *_object_rows()])


def tokens_of(problem: Problem, further: Lexicon | None = None) -> list[Token]:
    """Without fillers and units. Where several entries match, the longest wins, and then the first.

    A `further` lexicon comes before the usual one.
    """
    return [token for token in _scan(problem, further) if token.code != " "]


def _scan(problem: Problem, further: Lexicon | None) -> Iterator[Token]:
    text, givens, place, last = problem.masked, iter(problem.givens), 0, ""
    while place < len(text):
        if text.startswith(MASK, place) and not (further and further.at(text, place)):
            given = next(givens)
            start, place, last = place, place + len(MASK), "n"
            said = problem.words_at(given.span)
            yield Token("n", said, "word" * given.in_words, given.leaf, place=start)
            place = unit_with_rate(text, place).end if given.leaf.unit.powers else place
            place += bool(re.match(r"\. [a-z]|\.[,?]", text[place:]) and text[place - 1].isalpha())  # 9 in. less
        elif text[place] == " ":
            place += 1
        else:
            token = _word_at(text, place, follows_number=last == "n")
            if further:
                token = max([*further.at(text, place), token], key=lambda option: len(option.words))
            if not all(given.in_words for given in list(islice(givens, token.words.count(MASK)))):
                token = replace(token, code="!")  # "its four walls" may hold a number, but only one in words
            place, last = place + len(token.words), token.code if token.code != " " else last
            yield token


@lru_cache(maxsize=512)  # a story is read twice
def _word_at(text: str, place: int, follows_number: bool) -> Token:
    options = LEXICON.at(text, place)
    unit = simple_unit(text, place)
    if unit and (unit.unit.dimension.is_spatial or unit.unit.dimension.angle):
        words, before = text[place : unit.end], text[:place]
        if re.search(r"(?:\)|[>\s][a-z]|\b(?:in|many)) $", before) and not before.endswith(" a "):
            return Token(" ", words)  # (x + 6) m; in square feet
        if len(words) > 1 and not words.endswith(" in") and not words.isupper():
            options.append(Token(" ", words))
    if ARTICLE.match(text, place):
        return Token(" ", text[place])
    if follows_number and re.match(rf"x ?{MASK}", text[place:]):
        return Token("x", "x", place=place)
    if (capitals := CAPITALS.match(text, place)) and set(re.findall(r"\b[A-Z]{2,}", text)) != {"TV"}:
        options.insert(0, Token("P", capitals[0], letters=capitals[0], place=place))
    if letter := LETTER.match(text, place):
        options.insert(0, Token("v", letter[0], letter[0], place=place))
    if word := STORY_WORD.match(text, place):
        is_part = re.search(r"\b(?:its|whose) $", text[:place], re.I)
        options.append(Token("w", word[0], modifier="its" if is_part else "", place=place))
    best = max(
        options,
        key=lambda token: len(token.words),
        default=Token(" " if text[place] in PUNCTUATION else "!", text[place], place=place),
    )
    kind, _, sides = best.meaning.partition(" ")
    return Token("s", best.words, kind, Number(sides), place=place) if sides else best
