"""Giving each number its unit: the one beside it, the parts of a compound measure, or one stated once for several."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from kg.units import DIMENSIONS, NO_UNIT, Unit
from solver.reading.numbers import Numeral, decimal_literal
from solver.reading.units import Found, currency_before, per_before, simple_unit, unit_with_rate

MARKS = {"''": "in", '"': "in", "'": "ft"}
MARK = re.compile(r"(?:''|\"|')(?![a-wyz])")
TERM_IN_BRACKETS = re.compile(r"\([\d./]*[a-z] ?[-+] ?$")
OF_A = re.compile(r" of an? ")
NAMES_A_THING = re.compile(
    r"second \w|yard (?!long|wide|of|on)|day|week|cup|(?:square |cubic )?\w+[- ](?:long|stick|rule|bottle|jug|tin|can)"
)
BELOW_ZERO = re.compile(r"(?:°? ?[CF]\b| celsius| fahrenheit| degrees (?:[CF]|celsius|fahrenheit))? below zero", re.I)
SMALLER = {"ft": ("in",), "yd": ("ft", "in"), "mi": ("yd", "ft"), "km": ("m",), "m": ("dm", "cm", "mm")}
SMALLER |= {"dm": ("cm", "mm"), "cm": ("mm",), "t": ("kg",), "kg": ("g",), "g": ("mg",), "lb": ("oz",)}
SMALLER |= {"kL": ("L",), "L": ("mL",), "gal": ("qt", "pt"), "qt": ("pt", "cup"), "h": ("min", "s"), "min": ("s",)}
SMALLER |= {"yuan": ("jiao",), "stone": ("lb",), "zhang": ("chi",), "chi": ("cun",), "rand": ("cent",)}
SMALLER |= {"day": ("h",), "week": ("day",), "usd": ("cent",), "gbp": ("cent",), "inr": ("cent",), "eur": ("cent",)}
REMAINDERS: list[tuple[list[str], re.Pattern[str], Callable[[str], Fraction]]] = [  # after which units; [] for any
    (
        [],
        re.compile(r"( and a half(?= ?(?:[.,?]|$|long|wide|high|tall|deep))|半(?![径圆球]))"),
        lambda _: Fraction(1, 2),
    ),
    (["m", "yuan"], re.compile(r"(?<=[米元])(\d{1,2})(?=[,。?;的高长宽]|$)"), lambda digits: Fraction(f"0.{digits}")),
    (
        ["ft"],
        re.compile(r" ?(\d|1[01])(?= (?:tall|high|long|wide)|[.,?](?!\d)|$)"),
        lambda inches: Fraction(int(inches), 12),
    ),
    (
        ["m"],
        re.compile(r"(?:(?<=\dm)|(?<=m) (?=\d\d (?:long|wide|high|tall)))(\d\d)(?![\d.]\d|\d| ?[cm]m| ?[x×])"),
        lambda cm: Fraction(int(cm), 100),
    ),
    (["kg", "km"], re.compile(r"(?<=\dk[gm])(\d{3})(?!\d| ?[gm]\b)"), lambda digits: Fraction(int(digits), 1000)),
    (["h"], re.compile(r"(?<=\dh)([0-5]\d)(?!\d| ?min)"), lambda minutes: Fraction(int(minutes), 60)),
    (
        ["deg"],
        re.compile(r" ?([0-5]?\d(?:['分]| minutes)(?: ?[0-5]?\d(?:\"|''|秒))?)(?!钟)"),
        lambda rest: _sixtieths(rest),
    ),
]
BY = re.compile(r"[- ]?(?:by|x|×|\*)[- ]?", re.I)
LISTED = re.compile(r"-?(?:, ?(?:and |or )?| and | or | to |、|和|与| ?& ?)", re.I)
RATE_VERB = re.compile(
    r"(?: of(?: \w+){1,3})? (?:covers?|holds|weighs|costs|has a mass of)\b|.{0,5}(?:重|可以?[涂刷铺装])"
)
HOLDS = re.compile(r"(?: of \w+)? (?:is|equals|holds|contains)(?: about| approximately| roughly)? ")
ALL_IN = re.compile(r"\b(?:lengths|measurements|dimensions|sides) (?:are )?(?:all |given )?in |\(单位:? ?", re.I)
CLOCK_HAND = re.compile(r"\b(?:hour|minute|second)s?[- ]hand|[时分秒]针", re.I)
ASKS_FOR_ANGLE = re.compile(r"(?:what|the) angle|many degrees|多少度|\) ?度|_度", re.I)
CLAUSE_END = re.compile(r"[.?!;,] |[。?!;,](?=\D)|\band\b")


@dataclass(frozen=True)
class Quantity:
    numeral: Numeral  # its place is what gets masked
    unit: Unit
    start: int  # with its currency sign, its unit and the rest of a compound measure
    end: int


def attach_units(text: str, numerals: list[Numeral]) -> list[Quantity]:
    quantities: list[Quantity] = []
    for numeral in numerals:
        if not quantities or numeral.start >= quantities[-1].end:  # otherwise it is the 2 of m2
            quantities.append(_with_remainder(text, _with_unit(text, numeral)))
    return _on_a_dial(text, _with_leading_rates(text, _share_units(text, _merge_compounds(text, quantities))))


def _with_unit(text: str, numeral: Numeral) -> Quantity:
    if numeral.literal.endswith("%"):
        return Quantity(numeral, NO_UNIT, numeral.start, numeral.end)
    start, top = numeral.start, NO_UNIT
    if currency := currency_before(text, numeral.start):
        top, start = currency
    share = OF_A.match(text, numeral.end) if "/" in numeral.literal else None
    is_quoted = re.search(r"(?:^|[ (\u4e00-\u9fff])[\"']$", text[max(0, numeral.start - 2) : numeral.start])
    if not is_quoted and (mark := MARK.match(text, numeral.end)):
        found = Found(Unit.parse(MARKS[mark[0]]), mark.end())
    elif TERM_IN_BRACKETS.search(text[: numeral.start]) and text.startswith(")", numeral.end):
        return Quantity(numeral, unit_with_rate(text, numeral.end + 1).unit, start, numeral.end)  # (3x + 2) cm
    elif share and simple_unit(text, share.end()) and not NAMES_A_THING.match(text, share.end()):
        found = unit_with_rate(text, share.end() - 1)  # 2/3 of a foot
    else:
        found = unit_with_rate(text, numeral.end, top)
    if below := BELOW_ZERO.match(text, found.end):
        return Quantity(replace(numeral, literal="-" + numeral.literal.lstrip("-")), found.unit, start, below.end())
    if (
        numeral.in_words
        and re.match(r" (?:in|second|foot of)\b(?!\.)", text[numeral.end :])
        and "/" not in numeral.literal
    ):
        found = Found(NO_UNIT, numeral.end)  # "one in the corner"
    return Quantity(numeral, found.unit, start, found.end)


def _with_remainder(text: str, quantity: Quantity) -> Quantity:
    """A last part that has no unit of its own: 12 inches and a half, 2米半, 1米5, 5 ft 10, 40°30'."""
    numeral = quantity.numeral
    if not numeral.literal.isdigit() or len(quantity.unit.powers) != 1:
        return quantity
    for names, pattern, size in REMAINDERS:
        if str(quantity.unit) in (names or [str(quantity.unit)]) and (match := pattern.match(text, quantity.end)):
            value = int(numeral.literal) + size(match[1])
            return replace(quantity, numeral=replace(numeral, literal=decimal_literal(value)), end=match.end())
    return quantity


def _sixtieths(words: str) -> Fraction:
    return sum((Fraction(int(part), 60**n) for n, part in enumerate(re.findall(r"\d+", words), 1)), Fraction())


def _merge_compounds(text: str, quantities: list[Quantity]) -> list[Quantity]:
    """2 ft 6 in is one given, in the larger unit."""
    merged: list[Quantity] = []
    for quantity in quantities:
        if merged and _continues(text, merged, quantity):
            first = merged[-1]
            value = (
                Fraction(first.numeral.literal)
                + Fraction(quantity.numeral.literal) * quantity.unit.size / first.unit.size
            )
            merged[-1] = replace(
                first, numeral=replace(first.numeral, literal=decimal_literal(value)), end=quantity.end
            )
        else:
            merged.append(quantity)
    return merged


def _continues(text: str, before: list[Quantity], second: Quantity) -> bool:
    first = before[-1]
    if len(first.unit.powers) != 1 or len(second.unit.powers) != 1 or first.unit.dimension != second.unit.dimension:
        return False
    (larger, power), (smaller, _) = first.unit.powers[0], second.unit.powers[0]
    gap = text[first.end : second.start]
    if power < 0 or smaller not in SMALLER.get(larger, ()) or not re.fullmatch(r"\.? ?|-|零| and ", gap):
        return False
    if not (first.numeral.is_plain and second.numeral.is_plain) or "-" in first.numeral.literal:
        return False
    is_under_one = 0 < Fraction(second.numeral.literal) * second.unit.size < first.unit.size
    if gap == " and " and first.unit.dimension.length == 1:
        return is_under_one and larger == "ft" and not re.match(r"\.? (?:deep|thick|wide)", text[second.end :])
    if len(before) > 1 and BY.fullmatch(text, before[-2].end, first.start):
        # In "8x4ft 10in deep" the word "deep" claims the 10 in for itself.
        is_under_one &= not re.match(r"\.? ?(?:deep|thick|high|tall|depth|height)", text[second.end :])
    return is_under_one and (first.numeral.literal.isdigit() or text[first.numeral.start : first.numeral.end].isdigit())


def _share_units(text: str, quantities: list[Quantity]) -> list[Quantity]:
    """In "9 by 12 feet" and "3, 4 and 5 cm" the last unit serves them all."""
    shared = list(quantities)
    for place in reversed(range(len(shared) - 1)):
        this, following = shared[place], shared[place + 1]
        gap = text[this.end : following.start]
        takes = not this.unit.powers and not this.numeral.literal.endswith("%")
        is_bound = re.match(r" ?[<≤]", text[following.end :])  # "cos x = 3/5 and 0° < x < 90°"
        is_listed = LISTED.fullmatch(gap) and not following.unit.dimension.money and not is_bound
        if takes and (is_listed or (BY.fullmatch(gap) and following.unit.dimension.length == 1)):
            shared[place] = replace(this, unit=following.unit)
    has_one_unit = len({quantity.unit for quantity in shared if quantity.unit.dimension.length == 1}) == 1
    for place in range(1, len(shared)) if has_one_unit else ():  # "12 cm by 5"
        before, this = shared[place - 1], shared[place]
        if not this.unit.powers and before.unit.dimension.length == 1 and BY.fullmatch(text, before.end, this.start):
            shared[place] = replace(this, unit=before.unit)
    if (
        (note := ALL_IN.search(text))
        and (found := simple_unit(text, note.end()))
        and not any(q.unit.powers and not q.unit.dimension.angle for q in shared)
    ):
        shared = [
            q if q.unit.powers or q.numeral.in_words or "%" in q.numeral.literal else replace(q, unit=found.unit)
            for q in shared
        ]
    return shared


def _with_leading_rates(text: str, quantities: list[Quantity]) -> list[Quantity]:
    rated: list[Quantity] = []
    for place, quantity in enumerate(quantities):
        lead = text[quantities[place - 1].end if place else 0 : quantity.start]
        clauses = CLAUSE_END.split(lead + "x")
        if place and len(clauses) == 1 and rated[-1].unit.is_rate:
            clauses = [""]  # the "per" was the last number's
        per = per_before(clauses[-1][:-1])
        if place and len(clauses) == 1 and _is_one_of(rated[-1], quantity) and RATE_VERB.match(lead):
            per = rated[-1].unit
        if place and _is_what_it_holds(rated[-1], quantity) and HOLDS.fullmatch(lead):
            per = rated[-1].unit
        is_share = not quantity.unit.powers and re.search("[%/]", quantity.numeral.literal)
        is_free = not quantity.unit.is_rate and not is_share
        rated.append(
            replace(quantity, unit=quantity.unit.per(per)) if per and is_free and per != quantity.unit else quantity
        )
    return rated


def _on_a_dial(text: str, quantities: list[Quantity]) -> list[Quantity]:
    """For the angle that a clock's hand turns, its minutes are only marks on the dial."""
    times = {quantity.unit for quantity in quantities if quantity.unit.dimension == DIMENSIONS["time"]}
    if len(times) != 1 or not (CLOCK_HAND.search(text) and ASKS_FOR_ANGLE.search(text)):
        return quantities
    return [replace(quantity, unit=NO_UNIT) if quantity.unit in times else quantity for quantity in quantities]


def _is_one_of(first: Quantity, second: Quantity) -> bool:
    """Whether two quantities could be "1 litre covers 12 m²"."""
    units = first.unit, second.unit
    is_simple = all(unit.powers and not unit.is_rate for unit in units)
    return first.numeral.literal == "1" and is_simple and first.unit.dimension != second.unit.dimension


def _is_what_it_holds(first: Quantity, second: Quantity) -> bool:
    """Whether two quantities could be "one cubic foot is about 7.5 gallons"."""
    is_cube = first.numeral.literal == "1" and [power for _, power in first.unit.powers] == [3]
    is_liquid = [power for _, power in second.unit.powers] == [1] and second.unit.dimension == DIMENSIONS["volume"]
    return is_cube and is_liquid
