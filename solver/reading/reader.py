"""Text to a `Problem`."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace
from functools import lru_cache

from kg.tables import Language, Words
from solver.errors import MAX_CHARACTERS, MAX_NUMBERS, InputError
from solver.problem import Given, Problem
from solver.reading.givens import Quantity, attach_units
from solver.reading.instructions import numbering, stated_pi, stated_rounding, without_choices
from solver.reading.numbers import find_numerals
from solver.reading.question import read_question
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
    "I can't read “{piece}” as a number. Write it as a plain number, with no powers or roots.",
    "我读不懂“{piece}”。请把乘方、根号写成普通的数。",
)
# Reading only a part of one of these would give a confident, wrong answer.
NOT_PLAIN_NUMBER = re.compile(
    r"\d[\d.]* ?(?:\^|\*\*) ?[-(]?\d[\d^]*|\d[eE][-+]?\d+\b"  # 9^9, 3e8
    r"|\d*[√∛] ?[({]?\d+|\bsqrt ?[( ]\d+"  # 5√2
    r"|\d+\.\d+\.\d[\d.]*|\d+\.\d{3},\d\d?(?![\d.])"  # 1.200.000, 1.200,5
)
# Short words that are common in other languages written in Latin letters, and are not English.
FOREIGN_WORDS = re.compile(
    r"\b(?:el|la|los|las|una?|del?|es|su|cu[aá]l|cu[aá]nt[oa]s?|que|tiene|le|les|une|est|et|du|quel(?:le)?|der|das|eine?[ns]?|"
    r"ist|und|wie|mit|von|il|di|della|qual[e]?|uma?|tem|het|een|wat is de|"
    r"yang|adalah|berapa|bir|ve|jest|och|ang|của|là)\b",
    re.I,
)
ENGLISH_WORDS = re.compile(r"\b(?:the|is|of|and|what|how|find|has|its|with|are|by|to)\b", re.I)


def language_of(text: str) -> Language:
    return "zh" if len(re.findall(r"[\u4e00-\u9fff]", text)) > len(re.findall(r"[A-Za-z]{3,}", text)) else "en"


@lru_cache(maxsize=64)  # a batch is read once to look for corrections, and again to solve it
def read_problem(text: str) -> Problem:
    """Raises InputError for text that is empty, past a limit, or in another language.

    >>> problem = read_problem("A square has side 2 ft 6 in. Find its area in square inches.")
    >>> str(problem.givens[0].leaf), str(problem.asked[0].unit)
    ('{2.5}[ft]', 'in^2')
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError("too_long", TOO_LONG, limit=MAX_CHARACTERS)
    traced = tidy(text)
    clean = without_choices(traced.text)
    _check_readable(clean)
    language = language_of(clean)
    pi, pi_spans = stated_pi(traced.text)
    rounding, rounding_spans = stated_rounding(traced.text)
    skipped = pi_spans + rounding_spans + numbering(clean)
    numerals = [n for n in find_numerals(clean) if not any(start < n.end and n.start < end for start, end in skipped)]
    quantities = attach_units(clean, numerals)
    if len(quantities) > MAX_NUMBERS:
        raise InputError("too_long", TOO_MANY_NUMBERS, limit=MAX_NUMBERS)
    if not pi and language == "zh" and "π" not in clean:
        pi = "3.14"
    asked = read_question(clean, language, quantities[-1].end if quantities else 0)
    return Problem(text, language, _givens(quantities, traced), asked, pi, rounding, _masked(clean, quantities))


def _check_readable(text: str) -> None:
    if not any(map(str.isalnum, text)):
        raise InputError("empty", EMPTY)
    scripts = Counter(unicodedata.name(c, "?").split()[0] for c in text if c.isalpha() and c not in "πθαβΔ")
    foreign_letters = scripts.total() - scripts["LATIN"] - scripts["CJK"]
    foreign_words = len(set(FOREIGN_WORDS.findall(text.lower())))
    if foreign_letters > scripts.total() / 5 or foreign_words > max(1, len(ENGLISH_WORDS.findall(text))):
        raise InputError("language", OTHER_LANGUAGE)
    if piece := NOT_PLAIN_NUMBER.search(re.sub(r"(?<=[a-z])\^?[23]", "", text)):
        raise InputError("unreadable", UNREADABLE, piece=piece[0][:20])


def _givens(quantities: list[Quantity], traced: Traced) -> tuple[Given, ...]:
    givens: list[Given] = []
    for quantity in quantities:
        leaf = Number(quantity.numeral.literal, quantity.unit, given=True)
        earlier = sum(given.leaf.key == leaf.key for given in givens)
        span = traced.origin(quantity.start, quantity.end)
        givens.append(Given(replace(leaf, occurrence=earlier + 1), span, quantity.numeral.in_words))
    return tuple(givens)


def _masked(text: str, quantities: list[Quantity]) -> str:
    ends = [0, *(quantity.numeral.end for quantity in quantities)]
    starts = [*(quantity.numeral.start for quantity in quantities), len(text)]
    # Typed angle brackets must never become one of the tokenizer's own marks, such as <n>.
    return MASK.join(text[end:start].replace("<", "< ") for end, start in zip(ends, starts, strict=True))
