"""How each given is written, and writing another number in its place in the same style."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from solver.problem import Given, Problem, Span
from solver.reading.numbers import SMALL, decimal_literal
from solver.reading.reader import MASK

DIGITS = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.(?P<decimals>\d+))?", re.A)
ARTICLE = re.compile(r"(?:(?<![\w'’])a|(?:^|(?<=[.?!] ))A)n?(?= [$£€₹]?$)")


@dataclass(frozen=True)
class Numeral:
    """The digits or the word of a given, without its sign or unit."""

    span: Span
    text: str
    value: Fraction  # as written: 35 for 35%

    @property
    def places(self) -> int:
        return len(self.text.partition(".")[2])

    def can_write(self, value: Fraction) -> bool:
        """Never 1, nor 2 in words: "1 metres" and "two" without "both" would need other wording."""
        if self.text.isalpha():
            return value.denominator == 1 and 2 < value < len(SMALL)
        return value > 0 and value != 1 and (value * 10**self.places).denominator == 1

    def write(self, value: Fraction, is_money: bool) -> str:
        if self.text.isalpha():
            return SMALL[int(value)].capitalize() if self.text.istitle() else SMALL[int(value)]
        keeps_zeros = self.text.endswith("0") or (is_money and self.places == 2)
        places = self.places if keeps_zeros else len(decimal_literal(value).partition(".")[2])
        return f"{float(value):{',' * (',' in self.text)}.{places}f}"


def numeral_of(given: Given, text: str) -> Numeral | None:
    """None for what is not one plain number: a fraction, 2 ft 6 in, 3 million, 七五折."""
    value = given.leaf.value * (100 if given.leaf.is_percent else 1)
    if "/" in given.leaf.literal or not 0 < value < 10**9:
        return None
    if given.in_words:
        match = re.compile("[A-Za-z]+").match(text, *given.span)
        fits = match and match[0].lower() in SMALL[3:] and SMALL.index(match[0].lower()) == value
    else:
        match = DIGITS.search(text, *given.span)
        fits = match and Fraction(match[0].replace(",", "")) == value
    return Numeral(match.span(), match[0], value) if match and fits else None


def rewritten(problem: Problem, changes: Mapping[int, tuple[Numeral, Fraction]]) -> Problem:
    """The problem with new values for the givens at these places. Nothing is read again."""
    text, done = "", 0
    givens = []
    masked = problem.masked.split(MASK)
    for place, given in enumerate(problem.givens):
        start, end = given.span
        lead, body, leaf = problem.text[done:start], problem.text[start:end], given.leaf
        text += lead
        if place in changes:
            numeral, value = changes[place]
            written = numeral.write(value, bool(leaf.unit.dimension.money))
            body = problem.text[start : numeral.span[0]] + written + problem.text[numeral.span[1] : end]
            leaf = replace(leaf, literal=decimal_literal(value) + "%" * leaf.is_percent + "pi" * leaf.has_pi)
            text = with_article_for(value, text)
            if place < len(masked):
                masked[place] = with_article_for(value, masked[place])
        givens.append(replace(given, leaf=leaf, span=(len(text), len(text) + len(body))))
        text, done = text + body, end
    return replace(problem, text=text + problem.text[done:], givens=tuple(givens), masked=MASK.join(masked))


def with_article_for(value: Fraction, lead: str) -> str:
    first_group = f"{int(value):,}".partition(",")[0]
    starts_with_vowel = first_group.startswith("8") or first_group in ("11", "18")
    return ARTICLE.sub(lambda match: match[0][0] + "n" * starts_with_vowel, lead)
