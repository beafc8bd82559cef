"""One thing that a text asks, and the text that it is looked for in. Places are in the tidied text."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

from kg.tables import Language
from solver.problem import Asked, Span
from solver.reading.givens import Quantity
from solver.reading.tidy import POINT

# A "case" is one of "radius (a) 2 cm (b) 3 cm", and "again" asks the last question anew: "What about 4 cm?"
AskRole: TypeAlias = Literal["", "case", "again"]
LABEL_LENGTH = {"en": 72, "zh": 26}


@dataclass(frozen=True)
class Ask:
    """In "Find its area and perimeter" there are two, with one clause. A point is one, with two values."""

    values: tuple[Asked, ...]
    clause: Span  # from the asking word to the end of the question
    own: Span  # the words of the clause that belong to no other ask
    part: str = ""
    role: AskRole = ""

    @property
    def kind(self) -> str:
        return self.values[0].kind

    def with_each(self, **changes: object) -> "Ask":
        return replace(self, values=tuple(replace(value, **changes) for value in self.values))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Passage:
    text: str
    language: Language
    quantities: tuple[Quantity, ...]

    def at(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def givens_in(self, start: int, end: int) -> list[Quantity]:
        """Without the number words that only count, as in "one side" or "the two angles"."""
        inside = (quantity for quantity in self.quantities if start <= quantity.numeral.start < end)
        return [quantity for quantity in inside if quantity.unit.powers or not quantity.numeral.in_words]

    @cached_property
    def has_points(self) -> bool:
        return bool(POINT.search(self.text) or re.search(r"\(-?[\d./]+ ?; ?-?[\d./]+\)|\borigin\b|原点", self.text))

    @cached_property
    def ratio_terms(self) -> int:
        """How many terms its longest ratio has, or 0."""
        ratios = re.findall(r"\d[\d.]*(?: ?: ?\d[\d.]*)+", self.text)
        return max((ratio.count(":") + 1 for ratio in ratios), default=0)

    def label(self, words: str) -> str:
        """Words fit to stand beside an answer: cut short at a word, and with powers raised."""
        words, limit = words.strip(" ,.:;?!。=_").replace("^2", "²").replace("^3", "³"), LABEL_LENGTH[self.language]
        if len(words) <= limit:
            return words
        return "…" + words[-limit:] if self.language == "zh" else words[:limit].rsplit(" ", 1)[0].rstrip(",") + "…"


def point(label: str) -> tuple[Asked, ...]:
    return Asked(label=label, form="x"), Asked(label=label, form="y")
