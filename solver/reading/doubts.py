"""Words that could change an answer, and that the reader did not understand. Places are in the tidied text."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise

from kg.units import Unit
from solver.problem import Doubt, Span
from solver.reading.asking.ask import Ask, Passage
from solver.reading.numbers import WORDS
from solver.reading.repairs import MEASURED
from solver.reading.rounding import RoundingRule, unread_rounding
from solver.reading.units import simple_unit
from solver.trees.nodes import Number

_SHORT_UNIT = r"(?:[cdkm]?m|ft|inch(?:es)?|feet|(?:centi|kilo|milli)?met[er]{2}s?|kg|lit[er]{2}s?)(?![a-z])"
DAMAGED_NUMBER = re.compile(
    rf"(?<![A-Za-z∠\d])\d+(?:(?![xX])[A-Z]|[#@?�_])\d* ?(?={_SHORT_UNIT})(?<![LMG] )"  # 1S cm, 2?5 m
    r"|(?<![A-Za-z∠△\d])[lI]\d\d+|\d*\.\d+(?:\.{3}|\u0307| ?recurring| repeating)|\d\.?\\[a-z]+\d*"  # l25, 0.333...
    r"|\d�|�\d|(?<=\dm)[14-9](?!\d|\.\d| ?[cdm]m)|√\d+π"  # 1m5
    rf"|(?<=[a-z] )\d \d\d?(?= {_SHORT_UNIT}(?:\.(?! ?[a-z])|,| and\b| long| wide| high| by\b))"  # side 1 2 cm
)
OTHER_UNITS = re.compile(
    r"(?:(?<=\d)|(?<=\d )|(?<=π )|(?<=\bin )|(?<=many )|(?<=per ))"
    r"(?:square |cubic )?(?:bushels?|pecks?|fathoms?|cubits?|"
    r"perch(?:es)?|roods?|t(?:ea|able)spoons?|tsp|tbsp|carats?|knots(?! in)|bighas?|gunthas?|light[- ]years?"
    r"|long tons?|"
    r"hundredweights?|cwt|nanomet\w+|(?:mega|hecto|deca)lit\w+|acre[- ]f\w+|board f\w+)\b|(?:(?<=\d)|(?<=多少))"
    r"(?:平方|立方)?[顷仞斗](?![头子块])"
    r"|(?<=square )(?:rods?|chains?|leagues?)\b",
    re.I,
)
RADIANS = re.compile(r"\bradians?\b|(?:(?<=[\dπ])|(?<=[\dπ] ))rads?\b|弧度(?!数)", re.I)
# What may follow a number or an "in" without being a unit.
NO_UNIT_WORD = re.compile(
    r"(?:an?|and|or|by|is|are|was|were|in|on|at|to|of|as|if|so|the|its?|his|her|their|that|this|these|those|which|what|"
    r"when|where|while|with|without|for|from|into|then|than|but|each|every|all|both|more|less|times|longer|shorter|"
    r"greater|larger|smaller|has|have|had|will|can|find|how|respectively|units?|terms|total|such|order|exact|simplest|"
    r"simplified|surd|radical|decimals?|fractions?|standard|scientific|lowest|plus|minus|pi|sq|square|cubic|equal|"
    r"percent|per|one|two|between|front|full|question|contact|use|using|words|real|layers|rows|columns|shade|shadow"
    r"|sunlight|turn|sequence|succession|reverse|general|detail|advance|[a-z]+ing|[a-z]+ed|"
    rf"{MEASURED}s?|long|wide|high|tall|deep|slant|side|angles?|sides|faces?|walls?|circles?|triangles?)",
    re.I,
)
NAMED = re.compile(rf"(?:\b{MEASURED}(?: is| are| =)?|\b(?:an?|has|with) {MEASURED} of) $", re.I)
EQUALS = re.compile(
    r" ?(?:[=≈~]|is(?: about| approximately| roughly)?|equals|(?:is )?equal to|to the|as|约?等于|约?合) ?"
)
IN_WORD = re.compile(
    r"(?<!ed)(?<! is)(?<! are)(?<!rise)(?<!ease)(?<!ange)(?<!ence)(?<!drop)"
    r"(?<!fall) in(?:to)? (?P<unit>(?P<power>square |cubic |sq\.? )?(?P<word>[a-z]{2,})(?:\^?[23])?)"
    r"(?= ?(?:[.,?)]|$)| (?:of|to|correct|if|when)\b)"
)
ANSWER_IN = re.compile(r" ?(?:give|express|write|state|leave)? ?(?:your |the )?answers? in [^.]*", re.I)
CHINESE_POWER = re.compile(r"多少(?:平方|立方)[\u4e00-\u9fff]")
BRITISH_OR_US = {"pt", "qt", "gal", "floz"}
AMERICAN = re.compile(
    r"\$|\bU\.?S\b|American|dollar|liter|meter|gasoline|\bgas\b|\bcups?\b|\b(?:ft|feet|foot|inch|in\b[.^])"
)


def find_doubts(passage: Passage, asks: list[Ask], rules: list[RoundingRule]) -> list[Doubt]:
    text = passage.text
    units = [*(quantity.unit for quantity in passage.quantities), *(value.unit for ask in asks for value in ask.values)]
    numbers = [
        *(found.span() for found in DAMAGED_NUMBER.finditer(text)),
        *_misspelt_numbers(passage),
        *(span for span in _two_commas(text) if passage.givens_in(*span)),
    ]
    unknown = [*_unknown_beside(passage, units), *_unknown_asked(passage, asks), *_other_units(passage, units)]
    unclear = [*_stated_rates(passage), *_ambiguous(passage, units)]
    doubts = [Doubt("lost", lost.span()) for lost in re.finditer(r"\[\?\]", text)]
    doubts += [Doubt("number", span) for span in numbers]
    doubts += [Doubt("unit", span) for span in unknown + unclear]
    return doubts + [Doubt("rounding", span) for span in unread_rounding(text, rules)]


def _misspelt_numbers(passage: Passage) -> Iterator[Span]:
    """A word like a number, where only a number could stand: "side sevn cm", "twenty thre metres"."""
    text = passage.text
    for word in re.finditer(
        rf"(?<=[a-z][ -])[a-z]{{3,10}}(?= {_SHORT_UNIT}|[- ](?:{'|'.join(WORDS)}) {_SHORT_UNIT})", text
    ):
        is_known = (
            word[0] in WORDS
            or NO_UNIT_WORD.fullmatch(word[0])
            or re.search(r"ths?$|^(?:third|weigh|hour|even|line)", word[0])
        )
        if not is_known and get_close_matches(word[0], WORDS, 1, 0.8):
            yield word.span()


def _two_commas(text: str) -> Iterator[Span]:
    """Beside 3,5 m, the number 2,125 m may be a little over two, or over two thousand."""
    if re.search(rf"(?<![\d,])\d+,\d\d? ?{_SHORT_UNIT}", text):
        yield from (found.span() for found in re.finditer(r"(?<![\d,])[1-9]\d{0,2},\d{3}(?![\d,.]\d|\d)", text))


def _unknown_beside(passage: Passage, units: list[Unit]) -> Iterator[Span]:
    """A measure in an unknown unit. Alone it does no harm: it matters beside a second unit."""
    text, found = passage.text, {}
    for quantity in passage.quantities:
        word = re.match(
            r" ?(?:(?:square|cubic|sq\.?) )?([A-Za-z]{2,})\b( (?:long|wide|high|tall|deep|thick)\b)?",
            text[quantity.end :],
        )
        if quantity.unit.powers or quantity.numeral.in_words or not word or not word[1].islower():
            continue
        is_measure = word[2] or (
            NAMED.search(text[: quantity.start])
            and re.match(r"[.,;?]| and\b| by\b|$", text[quantity.end + word.end() :])
        )
        if is_measure and not NO_UNIT_WORD.fullmatch(word[1]) and quantity.numeral.literal[-1] != "%":
            found[re.sub("(?:(?<=[hx])e)?s$", "", word[1])] = quantity.start, quantity.end + word.end(1)
    is_explained = all(
        re.search(rf"(?:^|[a-z.] |\b1 ){word}|{word}s? (?:is|are|of|measur)", text, re.I) for word in found
    )
    if not is_explained and (len(found) > 1 or any(unit.dimension.is_spatial for unit in units)):
        yield from found.values()


def _unknown_asked(passage: Passage, asks: list[Ask]) -> Iterator[Span]:
    """The last word of "Find its area in tatami", where a measure is asked for and no unit was found."""
    text = passage.text
    for ask in (ask for ask in asks if not ask.values[0].unit.powers and ask.kind not in ("count", "percent")):
        start, end = ask.clause
        rider = ANSWER_IN.match(text, end)
        for found in IN_WORD.finditer(text, start, rider.end() if rider else end):
            word = found["word"]
            if simple_unit(text, found.start("unit")):  # it suits no answer, as in "its length in litres"
                is_unknown = len(asks) == 1 and bool(ask.kind)
            else:
                is_elsewhere = len(re.findall(rf"\b{word.rstrip('s')}", text, re.I)) > 1
                is_measure = ask.kind in ("length", "area", "volume", "mass") or found.start() >= end or found["power"]
                is_unknown = bool(is_measure) and not (is_elsewhere or NO_UNIT_WORD.fullmatch(word))
            if is_unknown:
                yield found.span("unit")
        if "单位" not in text:
            yield from (found.span() for found in CHINESE_POWER.finditer(text, start, end))


def _other_units(passage: Passage, units: list[Unit]) -> Iterator[Span]:
    """Units that the table lacks, where one might have to be turned into another."""
    text = passage.text
    found = list(OTHER_UNITS.finditer(text))
    is_converted = len({match[0].rstrip("s") for match in found}) > 1 or any(
        unit.dimension.length or unit.dimension.mass for unit in units
    )
    yield from (match.span() for match in found[:1] if is_converted)
    yield from (match.span() for match in list(RADIANS.finditer(text))[:1])


def _stated_rates(passage: Passage) -> Iterator[Span]:
    """A rule of thumb such as "5 miles = 8 km", where the executor would convert exactly. A map's scale is none."""
    for first, second in pairwise(passage.quantities):
        units = first.unit, second.unit
        if (
            all(unit.powers for unit in units)
            and first.unit != second.unit
            and first.unit.dimension == second.unit.dimension
        ):
            sizes = [Number(quantity.numeral.literal).size * quantity.unit.size for quantity in (first, second)]
            is_off = sizes[1] and 1e-4 < abs(sizes[0] / sizes[1] - 1) < 0.25
            if is_off and EQUALS.fullmatch(passage.text, first.end, second.start):
                yield first.start, second.end


def _ambiguous(passage: Passage, units: list[Unit]) -> Iterator[Span]:
    """A pint, a gallon or a ton, whose size depends on the country, and which must be turned into another unit."""
    text = passage.text
    names = {name for unit in units for name, _ in unit.powers}
    is_stated = re.search(r"[=≈]|\b(?:equals?|is about|per gallon)\b", text)
    if names & BRITISH_OR_US and names & {"L", "mL", "cL", "cm", "m"} and not AMERICAN.search(text) and not is_stated:
        yield from (
            found.span() for found in list(re.finditer(r"\b(?:pint|quart|gal(?:lon)?|fluid ounce)s?\b", text))[:1]
        )
    is_mixed = names & {"lb", "stone"} and (names & {"kg", "g", "stone"} or "£" in text)
    is_unclear = is_mixed or (names & {"kg", "g"} and "$" in text and names & {"ft", "yd", "mi"})
    if is_unclear and not is_stated and (ton := re.search(r"(?<!metric )(?<!short )\btons?\b", text)):
        yield ton.span()
