"""How each given is written, and writing another number in its place in the same style."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from solver.problem import Asked, Given, Problem, Span
from solver.reading.numbers import SMALL, decimal_literal
from solver.reading.reader import MASK
from solver.trees.nodes import Number

DIGITS = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.(?P<decimals>\d+))?", re.A)
ARTICLE = re.compile(r"(?:(?<![\w'’])a|(?:^|(?<=[.?!] ))A)n?(?= [$£€₹]?$)")


@dataclass(frozen=True)
class WrittenNumber:
    """The digits or the word of a given, without its sign or unit."""

    span: Span
    text: str
    value: Fraction  # as written: 35 for 35%, 3 for −3, and 5 for 5√2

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


def numeral_of(given: Given, text: str) -> WrittenNumber | None:
    """None for what is not one plain number: a fraction, 2 ft 6 in, 3 million, 七五折."""
    value = abs(given.leaf.value) * (100 if given.leaf.is_percent else 1)
    if "/" in given.leaf.literal or not 0 < value < 10**9:
        return None
    if given.in_words:
        match = re.compile("[A-Za-z]+").match(text, *given.span)
        fits = match and match[0].lower() in SMALL[3:] and SMALL.index(match[0].lower()) == value
    else:
        match = DIGITS.search(text, *given.span)
        fits = match and Fraction(match[0].replace(",", "")) == value
    return WrittenNumber(match.span(), match[0], value) if match and fits else None


def with_value(leaf: Number, written: Fraction) -> Number:
    """The leaf with other digits. Its sign, percent, π, root and unit stay."""
    tail = "%" * leaf.is_percent + "pi" * leaf.has_pi + f"sqrt{leaf.radicand}" * (leaf.radicand > 1)
    return replace(leaf, literal="-" * (leaf.value < 0) + decimal_literal(written) + tail)


def rewritten(problem: Problem, changes: Mapping[int, tuple[WrittenNumber, Fraction]]) -> Problem:
    """The problem with new values for the givens at these places. Nothing is read again."""
    edits: dict[Span, str] = {}
    givens, masked = [], problem.masked.split(MASK)
    seen: Counter[object] = Counter()
    for place, given in enumerate(problem.givens):
        leaf = given.leaf
        if place in changes:
            numeral, value = changes[place]
            edits[numeral.span] = numeral.write(value, bool(leaf.unit.dimension.money))
            leaf = with_value(leaf, value)
            if article := ARTICLE.search(problem.text, 0, given.span[0]):
                edits[article.span()] = _article(article[0], value)
            if place < len(masked):
                masked[place] = with_article_for(value, masked[place])
        seen[leaf.key] += 1
        givens.append(replace(given, leaf=replace(leaf, occurrence=seen[leaf.key])))
    return respelled(replace(problem, givens=tuple(givens), masked=MASK.join(masked)), edits)


def respelled(problem: Problem, edits: Mapping[Span, str]) -> Problem:
    """The problem with new words in these spans, which don't overlap. Every span that it holds follows the text."""
    text = problem.text
    for start, end in sorted(edits, reverse=True):
        text = text[:start] + edits[start, end] + text[end:]

    def moved(span: Span) -> Span:
        start, end = (at + sum(len(new) - (b - a) for (a, b), new in edits.items() if b <= at) for at in span)
        return start, end

    def label(asked: Asked) -> str:
        """It is in the text's own words, which may hold a number: "water in a 750 m stretch"."""
        start, end = asked.span or (0, 0)
        new = {problem.text[a:b]: words for (a, b), words in edits.items() if start <= a < end}
        return DIGITS.sub(lambda number: new.get(number[0], number[0]), asked.label)

    return replace(
        problem,
        text=text,
        givens=tuple(replace(given, span=moved(given.span)) for given in problem.givens),
        asked=tuple(replace(one, span=one.span and moved(one.span), label=label(one)) for one in problem.asked),
        choices=tuple(replace(choice, span=moved(choice.span)) for choice in problem.choices),
        doubts=tuple(replace(doubt, span=moved(doubt.span)) for doubt in problem.doubts),
    )


def with_article_for(value: Fraction, lead: str) -> str:
    return ARTICLE.sub(lambda match: _article(match[0], value), lead)


def _article(old: str, value: Fraction) -> str:
    first_group = f"{int(value):,}".partition(",")[0]
    return old[0] + "n" * (first_group.startswith("8") or first_group in ("11", "18"))
