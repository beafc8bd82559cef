"""Instructions on rounding: places, significant figures, the nearest step, up and down."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from kg.units import NO_UNIT, Unit
from solver.problem import Rounding, Span
from solver.reading.cues import sentence_spans
from solver.reading.numbers import CHINESE_DIGITS, WORDS
from solver.reading.units import unit_with_rate

_COUNT = r"(?<![\d.])(?P<count>\d{1,2}|\b(?:zero|one|two|three|four|five|six)|[一二两三四五])"
PLACES = re.compile(
    rf"(?:{_COUNT}(?:st|nd|rd|th)?|\b(?P<ordinal>first|second|third))[- ]?"
    r"(?:decimal(?: places?| digits?| points?|s)?|dec\.? pl\w*|places(?=[.)]|$)|d\.? ?ps?\b"
    r"|(?:places?|digits?) (?:of|after(?: the)?) decimals?|位小数)"
    r"|小数点后第?(?P<after>[\d一二两三四五])位",
    re.I,
)
FIGURES = re.compile(rf"{_COUNT}[- ]?(?:significant|sig\.? ?(?:figs?|digits)|s\.? ?f\b|[位个]有效数字)", re.I)
STEPS = {"ten[- ]thousandth": "1/10000", "thousand?th": "1/1000", "hundre?d?th": "1/100", "tenth": "1/10"}
STEPS |= {"half": "1/2", "quarter": "1/4", "fourth": "1/4", "eighth": "1/8", "sixteenth": "1/16", "third": "1/3"}
STEPS |= {"million": "1000000", "hundred thousand": "100000", "ten thousand": "10000", "thousand": "1000"}
STEPS |= {"hundred": "100", "fifty": "50", "twenty": "20", "ten": "10", "five": "5", "whole": "1", "integer": "1"}
STEPS |= {"千分位": "1/1000", "百分位": "1/100", "十分位": "1/10", "个位": "1", "十位|整十": "10", "百位|整百": "100"}
STEPS |= {"千位|整千(?![米克瓦])": "1000", "万位|整万": "10000", "整数?": "1"}
NEAREST = re.compile(
    r"(?:\b(?:nearest|closest|next(?: highest| higher)?(?= whole| integer| full))\b"
    r"|\bround(?:ed)? to(?: the)?(?= \w+ths?\b)|"
    r"精确到|保留到?|四舍五入到|(?<!上|下)取(?=整)) ?"
    r"(?:one[- ]|multiple of |[$£€₹](?=\d))?"
    rf"(?:(?P<number>\d[\d,]{{0,9}}(?:[./]\d{{1,6}})?)(?P<th>ths?)?(?![\d位个])"
    rf"|(?P<word>{'|'.join(STEPS)})s?(?![a-z]))?"
    r"(?:(?: of)? an?\b)?",
    re.I,
)
WHOLE = re.compile(r"\b(?:to|as) (?:an?|the) (?:whole|integer)\b|\bto (?:whole numbers|integers)\b", re.I)
_ROUND = r"\bround(?:ed|ing)?(?: (?:your|the|final|answers?|it|this|them|results?|each|all)){0,3}"
DIRECTION = re.compile(
    rf"(?P<up>{_ROUND} up(?:wards?)?\b|\bnext (?:highest |higher )?(?:whole|integer)|进一法|向上取整)"
    rf"|{_ROUND} down(?:wards?)?\b|\btruncated? (?=to|your|the ans|it)|去尾法|向下取整",
    re.I,
)
MENTION = re.compile(
    rf"(?<!not )(?<!n't )(?<!all )(?<!way )(?<!-){_ROUND}(?: off)? to\b(?! an? (?:\w+ )?(?:\w*circle|height|radius"
    r"|depth))"
    r"|\b(?:to|at) the nearest\b|\b(?:correct|accurate) (?:up ?)?to\b|"
    r"\bsignificant (?:fig|dig)|\bdecimal places?\b|\bdegree of accuracy|精确到"
    r"|保留(?!\W?[π根分]|圆周率|准确|作图|痕迹)",
    re.I,
)
# Anywhere else, "round it to" is where a string goes, and why.
OPENING = re.compile(r"(?:^|[.,;:?(]|\b(?:and|then|but|please|to|must|should|i|you|we|now|also)) ?$", re.I)
WHOLE_THINGS = re.compile(r" ?(?:(?:square|cubic|sq\.?) )?(?:units?|number|percent|per cent|%|year|month|degree)", re.I)
LANDMARK = re.compile(r" (?:wall|corner|edge|side|point|town|shop|vertex|end|port|road|shore|bank|house)\b", re.I)


@dataclass(frozen=True)
class RoundingRule:
    rounding: Rounding
    span: Span
    number: Span | None = None  # the part of it that would otherwise be a given
    unit: Unit = NO_UNIT  # of "the nearest centimetre"

    @property
    def step(self) -> Fraction:
        return self.rounding.multiple * Fraction(10) ** -self.rounding.digits


def rounding_rules(text: str) -> list[RoundingRule]:
    """
    >>> [rule.step for rule in rounding_rules("Give x to 2 d.p. and y to the nearest half metre.")]
    [Fraction(1, 100), Fraction(1, 2)]
    """
    rules = [_counted("places", match) for match in PLACES.finditer(text)]
    rules += [_counted("figures", match) for match in FIGURES.finditer(text)]
    for match in NEAREST.finditer(text):
        is_free = not any(match.start() < rule.span[1] and rule.span[0] <= match.end() for rule in rules)
        if is_free and (rule := _nearest(text, match)):
            rules.append(rule)
    if not rules and re.search("round|answer", text, re.I):
        rules = [RoundingRule(Rounding("places", 0), match.span()) for match in WHOLE.finditer(text)]
    for turn in DIRECTION.finditer(text):
        rules = _turned(text, rules, turn)
    return sorted(rules, key=lambda rule: rule.span)


def unread_rounding(text: str, rules: list[RoundingRule]) -> list[Span]:
    """Words about rounding that no rule accounts for."""
    unread = []
    for mention in MENTION.finditer(text):
        is_read = any(rule.span[0] - 30 < mention.end() and mention.start() < rule.span[1] + 15 for rule in rules)
        is_around = re.match("round (?:it|them) to", mention[0]) and not OPENING.search(text, 0, mention.start())
        if not (is_read or is_around or LANDMARK.match(text, mention.end())):
            rest = re.match(r"[^.,;?)。]{0,24}[a-z]*", text[mention.end() :])
            unread.append((mention.start(), mention.end() + (rest.end() if rest else 0)))
    return unread[:1]


def rounding_to(step: Fraction, direction: Literal["nearest", "up", "down"] = "nearest") -> Rounding | None:
    """The rounding to multiples of `step`, if a decimal can show them."""
    digits = next((digits for digits in range(-9, 10) if (step * Fraction(10) ** digits).denominator == 1), None)
    if digits is None or not step:
        return None
    return Rounding("places", digits, direction, int(step * Fraction(10) ** digits))


def _counted(kind: Literal["places", "figures"], match: re.Match[str]) -> RoundingRule:
    group = match.lastgroup or 0
    word = match[group].lower()
    count = int(word) if word.isdigit() else (WORDS | CHINESE_DIGITS | {"first": 1, "second": 2, "third": 3})[word]
    return RoundingRule(Rounding(kind, max(count, kind == "figures")), match.span(), match.span(group))


def _nearest(text: str, match: re.Match[str]) -> RoundingRule | None:
    found = unit_with_rate(text, match.end())
    unit = found.unit if found.unit.powers and found.unit.powers[0][1] > 0 else NO_UNIT
    if match["number"]:
        top, _, bottom = match["number"].replace(",", "").partition("/")
        step = Fraction(top) / (int(bottom or 1) or 1)
        step = 1 / step if match["th"] and step > 1 else step
    elif match["word"]:
        step = next(
            Fraction(size) for word, size in STEPS.items() if re.match(rf"(?i:{word})", text[match.start("word") :])
        )
    else:
        thing = re.match(r" ?([a-z]{3,})", text[match.end() :])
        is_counted = thing and f"{thing[1]}s" in text and not LANDMARK.match(text, match.end() - 1)  # the nearest tile
        is_order = re.search(r"(?:\b(?:to|at) (?:the )?|[(,] ?|^)$", text[: match.start()], re.I)
        if not (unit.powers or WHOLE_THINGS.match(text, match.end()) or (is_counted and is_order)):
            return None
        step = Fraction(1)
    rounding = rounding_to(step)
    span = match.start(), found.end if unit.powers else match.end()
    number = match.span() if match["number"] or match["word"] else None
    return RoundingRule(rounding, span, number, unit) if rounding else None


def _turned(text: str, rules: list[RoundingRule], turn: re.Match[str]) -> list[RoundingRule]:
    """The rules, with those of the sentence that says "round up" or "round down" going that way."""
    direction: Literal["up", "down"] = "up" if turn["up"] else "down"
    start, end = next(span for span in sentence_spans(text) if turn.start() < span[1])
    near = [rule for rule in rules if start <= rule.span[0] < end] or (rules if len(rules) == 1 else [])
    if not near:
        return [*rules, RoundingRule(Rounding("places", 0, direction), turn.span())]
    return [replace(r, rounding=replace(r.rounding, direction=direction)) if r in near else r for r in rules]
