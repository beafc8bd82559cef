"""The parts of a problem whose numbers are not givens: pi, rounding, numbering, marks and multiple choices."""

import re
from fractions import Fraction

from solver.problem import Rounding, Span
from solver.reading.numbers import CHINESE_DIGITS, WORDS
from solver.reading.units import simple_unit

_PI = r"(?:π|(?<![a-z])pie?(?![a-z])|圆周率(?: ?\(?π\)?)?)"
_PI_VALUE = r"(?P<value>\(?22 ?/ ?7\)?|3 1/7|3[.,]1\d{0,12}|3(?![.,/]?\d))"
STATED_PI = [
    re.compile(
        rf"{_PI}\)? ?(?:[=≈~:]|is|as|to be|of|equals?(?: to)?|的?值?(?:约?[取为是按]|约?等于))?"
        rf" ?(?:about |approximately )?{_PI_VALUE}",
        re.I,
    ),
    re.compile(rf"{_PI_VALUE} (?:for|as|in place of)(?: (?:the|an?) (?:value|approximation) (?:of|for))? {_PI}", re.I),
    re.compile(r"\b(?:use|using|take) (?P<value>3\.14\d{0,9}|22/7)(?!\d| ?(?:[ckm]?m|met|lit|kg|ft|feet|inch))", re.I),
]
_COUNT = r"(?P<count>\d{1,2}|one|two|three|four|five|[一二两三四五])"
DIGITS = [
    (
        "places",
        re.compile(
            rf"(?<![\d.]){_COUNT}[- ]?(?:decimal(?: places?| digits?|s)?|d\.? ?p\b|places? of decimals?|位小数)", re.I
        ),
    ),
    ("places", re.compile(rf"小数点后第?{_COUNT}位")),
    ("figures", re.compile(rf"(?<![\d.]){_COUNT}[- ]?(?:significant|sig\.? ?figs?|s\.? ?f\b|[位个]有效数字)", re.I)),
]
PLACES = {"thousandth": 3, "hundredth": 2, "tenth": 1, "thousand": -3, "hundred": -2, "ten": -1, "cent": 2, "penny": 2}
PLACES |= {"千分位": 3, "百分位": 2, "十分位": 1, "个位": 0, "十位": -1, "百位": -2, "整百": -2, "整十": -1, "整": 0}
NEAREST = re.compile(
    r"(?:nearest|closest) (?:(?P<power>0\.0*1|10*)(?![\d.]\d|\d)|(?P<word>(?:one[- ])?[a-z]+))"
    rf"|(?:精确到|保留到?)(?:(?P<chinese>{'|'.join(word for word in PLACES if not word.isascii())})"
    r"|(?P<step>0\.0*1|10*)(?![\d位]))",
    re.I,
)
NUMBERING = re.compile(
    r"^(?:(?:Q|Question|Problem|Exercise|Ex|No|Example|Task|#|例|练习)\.? ?\d{1,3}[a-z]?(?:\.\d+)?\b[.):、]?|第\d+题"
    r"|\(\d{1,2}\)|\d{1,3}[a-z]?(?:\.(?!\d)|[)、](?!\d)))"
    r"|[(\[](?:total:? (?:for question \d+ is )?)?\d+ ?(?:marks?|points?|pts|分)[)\]]|\b\d+ marks?\.?$|\[\d\]"
    r"|(?<=[.?!:;。 ])\([1-9]\)",
    re.I,
)
_OPTION = r" ?[.):、] ?[$£€₹]?\d"
CHOICES = re.compile(rf"(?<![A-Za-z∠])\(?[Aa]{_OPTION}.{{0,30}}?\(?[Bb]{_OPTION}.{{0,30}}?\(?[Cc]{_OPTION}.{{0,60}}$")


def without_choices(text: str) -> str:
    """Multiple choices come last, so cutting them off moves nothing else."""
    return CHOICES.sub("", text).rstrip()


def stated_pi(text: str) -> tuple[str | None, list[Span]]:
    for pattern in STATED_PI:
        for match in pattern.finditer(text):
            rest = text[match.end("value") :].lstrip()
            is_measure = simple_unit(rest, 0) and not re.match(r"in\b", rest)
            if is_measure and "=" not in match[0]:
                continue  # "the pie is 3 cm thick"
            if "=" in match[0] or not re.search(
                r"(?<![a-z^])\d$", text[: match.start()]
            ):  # "49π is 3 times…" states nothing
                value = re.sub(r"[() ]", "", match["value"].replace("3 1/7", "22/7")).replace(",", ".")
                return value, [match.span("value")]
    return None, []


def stated_rounding(text: str) -> tuple[Rounding | None, list[Span]]:
    for kind, pattern in DIGITS:
        if match := pattern.search(text):
            word = match["count"].lower()
            count = int(word) if word.isdigit() else WORDS.get(word) or CHINESE_DIGITS[word]
            rounding = Rounding("places", count) if kind == "places" else Rounding("figures", max(count, 1))
            return rounding, [match.span("count")]
    if not (match := NEAREST.search(text)):
        return None, []
    if step := match["power"] or match["step"]:
        size = Fraction(step[:12])
        return Rounding("places", len(str(size.denominator)) - len(str(size.numerator))), [match.span()]
    word = re.sub("^one[- ]", "", (match["word"] or match["chinese"]).lower())
    if word in PLACES:
        return Rounding("places", PLACES[word]), [match.span()]
    is_instruction = re.search(r"\b(?:to|the|at) (?:the )?$", text[: match.start()], re.I)
    is_place = word in ("wall", "corner", "edge", "side", "point", "town", "shop", "half", "quarter")
    return (Rounding("places", 0), []) if is_instruction and not is_place else (None, [])


def numbering(text: str) -> list[Span]:
    return [match.span() for match in NUMBERING.finditer(text)]
