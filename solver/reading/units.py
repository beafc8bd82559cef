"""Recognising a unit, or a rate, at a given place in tidied text."""

import re
from dataclasses import dataclass

from kg.units import MEASURES, MULTIPLES, NO_UNIT, Unit

_SPELT = {name: measure for name, measure in MEASURES.items() if name not in MULTIPLES}
SPELLINGS = {name: re.compile(measure.spellings, re.I) for name, measure in _SPELT.items()}
_ALL = [spelling for measure in _SPELT.values() for spelling in re.split(r"\|(?![^(]*\))", measure.spellings)]
_ANY = "|".join(sorted(_ALL, key=len, reverse=True))
_LENGTH = "|".join(measure.spellings for measure in MEASURES.values() if measure.kind == "length")
_END = r"(?:(?<![A-Za-z])|(?![A-Za-z]|'[a-z]|-shirt)|(?=(?:x|by)\s?\d))"

# A numeral such as 两 is a number only before one of these. 分, 度 and 时 are too often parts of other words.
CHINESE_UNIT = r"(?:平方|立方)?(?:[千分厘毫]?米|公里|公顷|亩|毫?升|[千毫]?克|公斤|吨|元|分钟|个?小时|秒|度(?![假过数]))"

SIMPLE = re.compile(
    rf"(?:(?:(?P<square>square[- ]?|sq\.? ?|平方)|(?P<cubic>cubic[- ]?|cu\.? ?|立方))(?={_LENGTH}))?"
    rf"(?P<word>{_ANY}){_END}"
    r"(?:\.? ?\^ ?(?P<raised>[23])(?!\d)|(?<=[a-z])(?P<glued>[23])(?![\d]|\.\d|/\d| ?(?:[cm]?m|in|ft)\b)"
    r"|\.? (?P<after>squared|cubed)| (?P<short>sq)\b)?"
    r"(?: ?\((?:sq\.? ?|cu\.? ?)?[A-Za-z°$]{1,3}\.?(?:\^?[23])?\))?",
    re.I,
)
SHORTHAND = {
    "mph": "mi/h",
    "kph": "km/h",
    "kmph": "km/h",
    "mpg": "mi/gal",
    "rpm": "1/min",
    "lpm": "L/min",
    "平米": "m^2",
}
SHORTHAND |= {"平方": "m^2", "立方": "m^3"}
SHORT = re.compile(rf"(?:{'|'.join(SHORTHAND)})(?![A-Za-z单])", re.I)
EACH = r"(?:per|each|every|an?)"
TO_THE = r" to the (?=(?:(?:square|sq\.?|cubic) [a-z]+|gallon|lit[er]{2}|acre|hectare)(?:[.,;?]|$| and| in| of| on))"
PER = re.compile(rf"\.? ?/ ?|{TO_THE}|\.? (?:(?:for|in|on|to|to cover|covers?) )?{EACH}[- ]|每", re.I)
# "80 mL of paint per square metre", "76 times a minute"
PER_AFTER_THINGS = re.compile(
    rf"(?: (?!and\b|but\b|or\b|with\b|at\b|long\b|wide\b|high\b|{EACH}\b)[A-Za-z]+){{1,4}}?"
    rf"(?: (?:per|each|every|(?<!for )(?<!in )(?<!of )(?<!by )(?<!to )an?) |{TO_THE})|[\u4e00-\u9fff]?/",
    re.I,
)
TURNS_PER = re.compile(r"(?:revolutions|revs|rotations|turns|times) (?:per|an?|each|every) ", re.I)
LEADING_PER = re.compile(
    r"\b(?:each|every|per) |^ ?an? (?=.* (?:covers|holds|weighs|costs|contains|needs|takes)\b)|"
    r"^ ?an? (?=cubic \w+ (?:of \w+ )?(?:is|equals)(?: about| approximately| roughly)? $)|"
    r"每|(?<![\d个第这那])一(?=天(?!\())|时速|分速",
    re.I,
)
LETTERS = re.compile(r"(?<![A-Za-z\d])(?<!\d )[A-Z]+(?![a-z])")
CURRENCY = re.compile(r"(?:[$£€₹¥₦৳₱]|\b(?:Rs|Tk|K?Shs?|INR|USD|(?-i:RM))\.?|\b(?P<rand>(?-i:R))) ?$", re.I)
PRICED = re.compile(r"cost|price|\bpa(?:y|id)|spen[dt]|\bbuy|bought|sell|sold|charge|earn|save|money|\brand", re.I)
NOT_INCHES = re.compile(
    r" (?:the|a|an|each|every|his|her|its|their|my|your|our|this|that|these|all|total|one|another|it|them|which|cash|"
    r"coins|class|stock|order|terms|maths?|science|history|art|spelling|(?-i:[A-Z][a-z]+))\b",
    re.I,
)


@dataclass(frozen=True)
class Found:
    unit: Unit
    end: int


def simple_unit(text: str, place: int) -> Found | None:
    """The unit that starts exactly at `place`: `cm`, `sq. ft`, `m2`, `立方分米`."""
    match = SIMPLE.match(text, place)
    if not match:
        short = SHORT.match(text, place)
        return short and Found(Unit.parse(SHORTHAND[short[0].lower()]), short.end())
    name = _meaning(match, text)
    if not name:
        return None
    if MEASURES[name].kind != "length":
        return Found(Unit(((name, 1),)), match.end("word") if match["glued"] else match.end())
    after = (match["after"] or match["short"] or "").lower()
    power = 2 if match["square"] or after.startswith("sq") else 3 if match["cubic"] or after else 1
    return Found(Unit(((name, int(match["raised"] or match["glued"] or power)),)), match.end())


def _meaning(match: re.Match[str], text: str) -> str | None:
    """Which measure a spelling names here, if any."""
    word, rest = match["word"], text[match.end("word") :]
    name = next((name for name, spelling in SPELLINGS.items() if spelling.fullmatch(word)), None)
    if len(word) == 1 and word.isascii() and _is_a_variable(word, text[: match.start()], rest):
        return None
    if word == "sec" and re.match(r" ?(?:\^ ?2 ?)?(?:[θαβ∠]|theta|[A-Zx]\b(?! [a-z]{3,} [a-z]))", rest):
        return None  # a secant
    if word in "$£€₹¥" and re.match(r" ?\d", rest):
        return None  # the sign of the next number, as in "four $5 bills"
    if word.isupper() and _names_points(word, text, match.start("word")):
        return None
    if name == "in" and word.lower() == "in" and not (match["square"] or match["cubic"]):
        is_glued = text[: match.start()][-1:] in tuple("0123456789-")
        has_metric = re.search(r"\d ?(?:[ck]?m|mm)\b", text) and not re.search(r"\binch", text, re.I)
        if re.search(r"(?<![\d.])1 $", text[: match.start()]) and re.match(r" \d+(?![\d/]| ?(?:in|ft))", rest):
            return None  # a slope of 1 in 12
        if not is_glued and (
            NOT_INCHES.match(rest) or (has_metric and re.match(r" (?!by|x\b|and|long|wide)[a-z]", rest))
        ):
            return None
    if word == "分" and (not re.search("时|秒|分钟|速|每分", text) or re.search("考|成绩|得分|平均分[是为]", text)):
        return None  # marks in a test
    if word.lower() == "second" and re.search(r"(?:\bto|\bthe|\bin) $", text[: match.start()]):
        return None
    if name == "deg" and re.match(r" ?(?:[CF]\b(?! ?=)|celsius|fahrenheit|电)", rest, re.I):
        return None
    if (
        name == "lb"
        and word.lower().startswith("pound")
        and not re.search(r"weigh|mass|\$|dollar|ounce|\boz|\blb|pounds? of|ton", text, re.I)
    ):
        return "gbp" if re.search(r"£|pence|\dp\b|cost|pay|price|spen[dt]|money", text, re.I) else name
    if name == "t" and re.fullmatch("tons?", word, re.I) and re.search(r"pound|\blb", text, re.I):
        return "ton"
    if (
        name == "oz"
        and re.search(r"\b(?:cups?|pints?|quarts?|gallons?)\b", text)
        and not re.search(r"pound|\blb", text)
    ):
        return "floz"
    if name in ("pt", "qt", "gal", "floz") and re.search(r"£|\dp\b|pence|imperial|\bUK\b|British|petrol", text):
        return name if re.search(r"\bU\.?S\b|American", text) else f"uk{name}"
    if name == "stone" and not re.search(r"weigh|mass", text, re.I):
        return None
    if name == "are" and word.lower() == "are" and not re.search(r"\b1 $", text[: match.start()]):
        return None
    if name == "cup" and not re.search(r"\b(?:pints?|quarts?|gallons?|fl\.? ?oz|fluid ounces?|cups? of)\b", text, re.I):
        return None
    if name == "cup" and re.search(r"\b(?:m?l|(?:milli)?lit[er]{2}s?|cm)\b", text, re.I):
        return None  # beside metric units or sizes, a cup is a thing to be filled
    return name


def _names_points(word: str, text: str, place: int) -> bool:
    """Whether capitals such as KL, PT or M belong to a lettered figure, unlike those of "500 ML"."""
    if len(word) > 1 and re.match(r" ?[=⊥∥]", text[place + len(word) :]):
        return True
    follows_number = re.search(r"\d ?$", text[:place])
    if len(word) == 1 and not follows_number and (word != "L" or text.startswith("(", place + 1)):
        return True
    others = {letter for run in LETTERS.finditer(text) if run.start() != place for letter in run[0]}
    return (len(word) > 1 and set(word) <= others) if follows_number else bool(set(word) & others)


def _is_a_variable(letter: str, before: str, rest: str) -> bool:
    """The l of "V=300 l=10", the h of "r 2 h 9" and the t of (t, 2t); not the L of "2 L = ___ mL" or of "1 L 30 mL"."""
    if letter in "ghpst" and before[-1:].isdigit() and _stands_alone(letter, before + " " + rest):
        return True
    blank = re.match(r" ?= ?(?:_+|\?) ", rest)
    is_conversion = blank and SIMPLE.fullmatch(rest[blank.end() :].rstrip(".? "))
    is_named = re.match(r" ?[=:]", rest) and not is_conversion
    is_labelling = letter in "hl" and re.match(r" \d+(?![\d.]| ?(?:min|m[lL]))", rest)
    return bool(
        is_named or is_labelling or letter == "P" or (letter == "p" and before.endswith(" ") and "£" not in before)
    )


def _stands_alone(letter: str, text: str) -> bool:
    """Whether a letter is also asked for, or is a coordinate."""
    asked = rf"\b(?:[Vv]alues? of|[Ff]ind|[Ss]olve for) (?:[a-z] and )?{letter}(?= ?[.,?]| and| if| such| for|$)"
    return bool(re.search(rf"{asked}|\({letter},|, {letter}\)", text))


def currency_before(text: str, place: int) -> tuple[Unit, int] | None:
    """The currency whose sign stands before the number at `place`, and where the sign starts."""
    sign = CURRENCY.search(text, max(0, place - 6), place)
    if sign and sign["rand"]:  # R 5 may be a radius
        return (Unit.parse("rand"), sign.start()) if PRICED.search(text) else None
    currency = sign and simple_unit(sign[0].strip(" ."), 0)
    return (currency.unit, sign.start()) if sign and currency else None


def unit_with_rate(text: str, place: int, top: Unit = NO_UNIT) -> Found:
    """The unit after a number that ends at `place`, with any "per …". `top` is a currency sign that came before."""
    found = Found(top, place)
    if not top.powers:
        found = simple_unit(text, place + (text[place : place + 1] in (" ", "-"))) or found
    if found.unit.is_rate:
        return found
    for pattern in (PER, PER_AFTER_THINGS):
        per = pattern.match(text, found.end)
        bottom = per and simple_unit(text, per.end())
        if per and bottom and _can_be_per(found.unit, bottom.unit, per[0], text[per.end() :], pattern is PER):
            return Found(found.unit.per(bottom.unit), bottom.end if pattern is PER else found.end)
    return found


def turns_per(text: str, place: int) -> Found | None:
    """The 1/min of "revolutions per minute" or "rpm"."""
    lead = TURNS_PER.match(text, place)
    found = simple_unit(text, lead.end() if lead else place)
    if found and lead and found.unit.dimension.time > 0:
        return Found(NO_UNIT.per(found.unit), found.end)
    return found if found and text[place : found.end].lower() == "rpm" else None


def _can_be_per(top: Unit, bottom: Unit, joint: str, rest: str, is_adjacent: bool) -> bool:
    if bottom.is_rate or bottom.dimension.angle or bottom == top or re.match(r"\. [A-Z]", joint):
        return False
    if re.match(r"cent\b", rest) or (re.match(r"in\b", rest) and not re.search(r"/|per $", joint)):
        return False  # "3 turns each in opposite directions"
    if re.search(r"\ban? $", joint, re.I):  # "a" is a rate less often than "per" is
        if re.match(r"second (?!for|through|from|in|and|how)|\w+ (?:long|wide|high|deep|thick|apart)\b", rest):
            return False
        if bottom.powers[0][0] == "yd":  # "fence a yard"
            return bool(top.dimension.money) and is_adjacent and len(joint.split()) == 1
        return is_adjacent or bottom.dimension.length != 1
    return True


def per_before(clause: str) -> Unit | None:
    """The unit in a leading "each square metre takes" or "每小时行", from the words before a number."""
    units = []
    for each in LEADING_PER.finditer(clause):
        if each[0] in ("时速", "分速"):
            units.append(Unit.parse("h" if each[0] == "时速" else "min"))
        elif (found := simple_unit(clause + " ", each.end())) and not found.unit.is_rate:
            is_noun = each[0].strip().lower() in ("a", "an") and str(found.unit) in ("yd", "yd^2", "s", "cup", "ft")
            if not (is_noun or found.unit.dimension.angle or re.match(r"(?:in|cent)\b", clause[each.end() :])):
                units.append(found.unit)
    # A unit has one "per". Of "per hectare per day", the days are the more likely to be a plain count.
    return min(units, key=lambda unit: unit.dimension.time, default=None)
