"""Text to a `Problem`."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

from kg.tables import Language, Words
from solver.errors import MAX_CHARACTERS, MAX_NUMBERS, InputError
from solver.problem import Asked, Choice, Doubt, Given, Problem, Rounding, Span
from solver.reading.asking.ask import Ask, Passage
from solver.reading.asking.asked_units import with_units_and_rounding
from solver.reading.asking.lettering import Marker, part_markers
from solver.reading.asking.questions import find_asks
from solver.reading.choices import Listed, listed_choices
from solver.reading.doubts import find_doubts
from solver.reading.givens import Quantity, attach_units
from solver.reading.instructions import line_numbers, numbering, stated_pi, stated_roots
from solver.reading.numbers import find_numerals
from solver.reading.repairs import repaired
from solver.reading.rounding import rounding_rules
from solver.reading.tidy import tidy
from solver.reading.traced import Traced
from solver.trees.nodes import Number

MASK = "<n>"
EMPTY = Words("Type a problem first.", "请先输入一道题。")
TOO_LONG = Words(
    "That is longer than my limit of {limit:,} characters. Give me one problem at a time.",
    "题目超过了{limit}个字符的上限，请一次输入一道题。",
)
TOO_MANY_NUMBERS = Words(
    "That has more than my limit of {limit} numbers. Give me one problem at a time.",
    "题目里的数超过了{limit}个的上限，请一次输入一道题。",
)
OTHER_LANGUAGE = Words("I can only read problems in English or Chinese.", "我只能读懂中文或英文的题目。")
UNREADABLE = Words(
    "I can't read “{piece}” as a number. Write it as a plain number, such as 12.5, 3/4 or 5√2.",
    "我读不懂“{piece}”。请写成普通的数，例如12.5、3/4或5√2。",
)
# Reading only a part of one of these would give a confident, wrong answer.
NOT_PLAIN_NUMBER = re.compile(
    r"\d[\d.]* ?(?:\^|\*\*) ?[-(]?\d[\d^]*|\d[eE][-+]?\d+\b"  # 9^9, 3e8
    r"|\d*[√∛] ?[({]?\d+|\bsqrt ?[( ]\d+"  # ∛2, √(2 + 3)
    r"|\d+\.\d+\.\d[\d.]*|\d+\.\d{3},\d\d?(?![\d.])"  # 1.200.000, 1.200,5
)
BETWEEN_VALUES = re.compile(
    r"(?:[ ,;:()×和、]|and|by|about|[a-z] ?=|(?:square |cubic |sq\.? ?)?units?(?:\^[23])?|[a-z]{3,}s\b"
    r"|[个块条倍根张人])*"
)
# Short words that are common in other languages written in Latin letters, and are not English.
FOREIGN_WORDS = re.compile(
    r"\b(?:el|la|los|las|una?|del?|es|su|cu[aá]l|cu[aá]nt[oa]s?|que|tiene|le|les|une|est|et|du|quel(?:le)?|der|das"
    r"|eine?[ns]?|"
    r"ist|und|wie|mit|von|il|di|della|qual[e]?|uma?|tem|het|een|wat is de|"
    r"yang|adalah|berapa|bir|ve|jest|och|ang|của|là)\b",
    re.I,
)
ENGLISH_WORDS = re.compile(r"\b(?:the|is|of|and|what|how|find|has|its|with|are|by|to)\b", re.I)


def language_of(text: str) -> Language:
    return "zh" if len(re.findall(r"[\u4e00-\u9fff]", text)) > len(re.findall(r"[A-Za-z][a-z]{2,}", text)) else "en"


@dataclass(frozen=True)
class Analysis:
    """A problem, with the places in its tidied text that it was read from."""

    problem: Problem
    traced: Traced
    passage: Passage
    markers: tuple[Marker, ...]
    asks: tuple[Ask, ...]


def read_problem(text: str) -> Problem:
    """Raises InputError for text that is empty, past a limit, or in another language.

    >>> problem = read_problem("A square has side 2 ft 6 in. Find its area in square inches.")
    >>> str(problem.givens[0].leaf), str(problem.asked[0].unit)
    ('{2.5}[ft]', 'in^2')
    """
    return analyse(text).problem


@lru_cache(maxsize=64)  # a batch is read once to look for corrections, and again to solve it
def analyse(text: str) -> Analysis:
    if len(text) > MAX_CHARACTERS:
        raise InputError("too_long", TOO_LONG, limit=MAX_CHARACTERS)
    traced = repaired(tidy(text))
    options = listed_choices(traced.text)
    clean = traced.text[: options[0].start].rstrip() if options else traced.text
    _check_language(clean)
    language = language_of(clean)
    pi, pi_spans = stated_pi(traced.text)
    roots, root_spans = stated_roots(traced.text)
    lines = [span for span in line_numbers(text, traced) if span[1] < len(clean)]
    rules, markers = rounding_rules(clean), part_markers(clean, lines)
    skipped = pi_spans + root_spans + numbering(clean) + lines + [(marker.start, marker.end) for marker in markers]
    passage = Passage(clean, language, _quantities(clean, skipped + [rule.number for rule in rules if rule.number]))
    asks, doubts = with_units_and_rounding(passage, find_asks(passage, markers), markers, rules)
    doubts += find_doubts(passage, asks, rules)
    roundings = {value.rounding for ask in asks for value in ask.values}
    rounding = roundings.pop() if len(roundings) == 1 else None
    problem = Problem(
        text,
        language,
        givens=_givens(passage, traced),
        asked=tuple(_asked(ask, value, traced, rounding) for ask in asks for value in ask.values),
        pi="3.14" if not pi and language == "zh" and "π" not in traced.text else pi,
        rounding=rounding,
        masked=masked_text(passage, 0, len(clean)),
        roots=roots,
        choices=tuple(_choice(option, traced) for option in options),
        doubts=tuple(dict.fromkeys(Doubt(doubt.code, traced.origin(*doubt.span)) for doubt in doubts)),
    )
    return Analysis(problem, traced, passage, tuple(markers), tuple(asks))


def masked_text(passage: Passage, start: int, end: int) -> str:
    """A stretch of the text with a mask for each given."""
    numerals = [quantity.numeral for quantity in passage.quantities if start <= quantity.numeral.start < end]
    spans = zip([start, *(n.end for n in numerals)], [*(n.start for n in numerals), end], strict=True)
    # Typed angle brackets must never become one of the tokenizer's own marks, such as <n>.
    return MASK.join(passage.at(span).replace("<", "< ") for span in spans)


def _check_language(text: str) -> None:
    if not any(map(str.isalnum, text)):
        raise InputError("empty", EMPTY)
    scripts = Counter(unicodedata.name(c, "?").split()[0] for c in text if c.isalpha() and c not in "πθαβΔ")
    foreign_letters = scripts.total() - scripts["LATIN"] - scripts["CJK"]
    foreign_words = len(set(FOREIGN_WORDS.findall(text.lower())))
    if foreign_letters > scripts.total() / 5 or foreign_words > max(1, len(ENGLISH_WORDS.findall(text))):
        raise InputError("language", OTHER_LANGUAGE)


def _quantities(text: str, skipped: list[Span]) -> tuple[Quantity, ...]:
    numerals = list(find_numerals(text))
    rest = text
    for start, end in skipped + [(n.start, n.end) for n in numerals if re.search("sqrt", n.literal) or n.is_scientific]:
        rest = rest[:start] + "0".ljust(end - start, "0") + rest[end:]
    if piece := NOT_PLAIN_NUMBER.search(re.sub(r"(?<=[a-z])\^?[23]", "", rest)):
        raise InputError("unreadable", UNREADABLE, piece=piece[0][:20])
    kept = [n for n in numerals if not any(start < n.end and n.start < end for start, end in skipped)]
    quantities = attach_units(text, kept)
    if len(quantities) > MAX_NUMBERS:
        raise InputError("too_long", TOO_MANY_NUMBERS, limit=MAX_NUMBERS)
    return tuple(quantities)


def _givens(passage: Passage, traced: Traced) -> tuple[Given, ...]:
    givens: list[Given] = []
    for quantity in passage.quantities:
        leaf = Number(quantity.numeral.literal, quantity.unit, given=True)
        earlier = sum(given.leaf.key == leaf.key for given in givens)
        span = traced.origin(quantity.start, quantity.end)
        givens.append(Given(replace(leaf, occurrence=earlier + 1), span, quantity.numeral.in_words))
    return tuple(givens)


def _asked(ask: Ask, value: Asked, traced: Traced, common: Rounding | None) -> Asked:
    span = ask.own if ask.part and ask.own[0] < ask.own[1] else ask.clause
    return replace(value, span=traced.origin(*span), part=ask.part, rounding=None if common else value.rounding)


def _choice(option: Listed, traced: Traced) -> Choice:
    """Its numbers, unless other words could change what they mean: "2 + π", "more than 5"."""
    words = traced.text[slice(*option.span)]
    quantities = attach_units(words, list(find_numerals(words)))
    gaps = zip([0, *(q.end for q in quantities)], [*(q.start for q in quantities), len(words)], strict=True)
    is_plain = all(BETWEEN_VALUES.fullmatch(words[start:end]) for start, end in gaps)
    values = tuple(Number(quantity.numeral.literal, quantity.unit) for quantity in quantities) if is_plain else ()
    return Choice(option.letter, traced.origin(*option.span), values)
