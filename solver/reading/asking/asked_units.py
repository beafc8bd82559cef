"""The unit and the rounding that each question asks for."""

import re
from dataclasses import dataclass, replace

from kg.units import DIMENSIONS, NO_UNIT, Unit
from solver.problem import Asked, Doubt, Span
from solver.reading.asking.ask import Ask, Passage
from solver.reading.asking.lettering import Marker
from solver.reading.asking.nouns import ENGLISH_NOUN, kind_named
from solver.reading.cues import sentence_spans
from solver.reading.rounding import RoundingRule, rounding_to
from solver.reading.units import simple_unit, turns_per, unit_with_rate

IN_UNIT = re.compile(
    r"\b(?:in|into|to|number of) |(?<=[a-z] )\((?=[^()\d]{1,9}[23]?\))|(?:用|以|单位:?|合|[换化]算?成)", re.I
)
AND_IN = re.compile(r",? and (?:also |then )?in $")
ABOUT_ALL = re.compile(r"\banswers\b|\b(?:all|each|both|necessary|appropriate|needed)\b|[均都]", re.I)
ABOUT_ANSWER = re.compile(r"answer|round|give|result|express|结果|得数", re.I)


@dataclass(frozen=True)
class _Mention:
    unit: Unit
    span: Span


def with_units_and_rounding(
    passage: Passage, asks: list[Ask], markers: list[Marker], rules: list[RoundingRule]
) -> tuple[list[Ask], list[Doubt]]:
    """The doubts are about instructions that no answer could follow."""
    text = passage.text
    mentions = [m for m in _units_named(text) if not any(q.start <= m.span[0] < q.end for q in passage.quantities)]
    if not asks:
        asks = _implied(passage, mentions, rules)
    rules = [rule for rule in rules if not _describes_a_given(passage, asks, rule)]
    is_unitless = not any(
        quantity.unit.dimension.is_spatial for quantity in passage.quantities
    )  # "The grid is in metres."
    settled, doubts = [], []
    for ask in asks:
        scopes = _scopes(passage, ask, asks, markers)
        near = [mention for start, end in scopes for mention in mentions if start <= mention.span[0] < end]
        ask = _with_unit(
            passage, ask, near or [m for m in mentions if is_unitless and m.unit.dimension.is_spatial], asks
        )
        in_reach = [[rule for rule in rules if start <= rule.span[0] < end] for start, end in scopes]
        fitting = [[rule for rule in found if len(asks) == 1 or _applies(text, rule, ask)] for found in in_reach]
        if nearest := next(filter(None, fitting), None):
            ask, is_understood = _with_rounding(passage, ask, nearest)
            doubts += [] if is_understood else [Doubt("rounding", nearest[-1].span)]
        settled.append(ask)
    return settled, doubts


def _scopes(passage: Passage, ask: Ask, asks: list[Ask], markers: list[Marker]) -> list[Span]:
    """The stretches of text whose instructions hold for an ask, the closest first."""
    text = passage.text
    owns = [other.own for other in asks if other.clause == ask.clause]
    others = [other.clause for other in asks if other.clause != ask.clause]
    sentences = sentence_spans(text)
    sentence_start = max((start for start, _ in sentences if start <= ask.clause[0]), default=0)
    lead = max([sentence_start, *(end for _, end in others if end <= ask.clause[0])])
    starts = [*(start for start, _ in others), *(marker.start for marker in markers)]
    until = min((start for start in starts if start >= ask.clause[1]), default=len(text))
    scopes = [ask.own, (owns[-1][1], ask.clause[1]), (lead, owns[0][0]), (ask.clause[1], until)]
    first, last = asks[0].clause[0], asks[-1].clause[1]
    for start, end in sentences:
        is_before = end <= (markers[0].start if markers else first) and ABOUT_ANSWER.search(text, start, end)
        is_heading = end <= first and not passage.givens_in(0, end)
        is_after = start >= last - 1 and (not markers or ABOUT_ALL.search(text, start, end))
        if is_before or is_heading or is_after:
            scopes.append((start, end))
    is_note = re.compile(r"[(\[]").search(text, last - 1) if passage.language == "zh" and not markers else None
    return [*scopes, (is_note.start(), len(text))] if is_note else scopes


def _units_named(text: str) -> list[_Mention]:
    """The units of "in square feet" and "用分米作单位"."""
    mentions = []
    for lead in IN_UNIT.finditer(text):
        if turns := turns_per(text, lead.end()):
            mentions.append(_Mention(turns.unit, (lead.end(), turns.end)))
            continue
        found = unit_with_rate(text, lead.end())
        is_noun = re.match(r" ?\d| (?:of the|[a-z]+ (?:is|are))\b", text[found.end :]) and found.end - lead.end() < 2
        is_chinese = not lead[0].isascii()
        is_asked = not is_chinese or re.match(r"[作为做]单位|表示", text[found.end :])
        is_letter = lead[0] == "(" and (found.end - lead.end() < 2 or text[found.end : found.end + 1] != ")")
        if found.unit.powers and found.unit.powers[0][1] > 0 and is_asked and not (is_noun or is_letter):
            mentions.append(_Mention(found.unit, (lead.end(), found.end)))
    return mentions


def _implied(passage: Passage, mentions: list[_Mention], rules: list[RoundingRule]) -> list[Ask]:
    """A note with no question still says how to answer: "tank 60x30x40cm litres", "circle r 5 area 2dp"."""
    whole = 0, len(passage.text)
    unit = mentions[-1].unit if mentions else _stray_unit(passage)
    return [Ask((Asked(unit=unit),), whole, whole)] if unit.powers or rules else []


def _stray_unit(passage: Passage, start: int = 0) -> Unit:
    """A unit with no number, after the last number: "60x30x40cm litres", "cost per litre"."""
    text, tail = passage.text, max(start, passage.quantities[-1].end if passage.quantities else 0)
    for space in re.finditer(" ", text[tail:]):
        place = tail + space.end()
        if (found := simple_unit(text, place)) and str(found.unit) != "cent":
            if text[:place].endswith(" per "):
                return NO_UNIT.per(found.unit)
            is_counted = re.search(r"\b(?:an?|each|every|one|square|nearest) $", text[:place])
            is_size = found.unit.dimension.length > 1 and str(found.unit) != "cup" and found.end - place > 1
            if (is_size and not is_counted and text[place : found.end] != "square yard") or re.search(
                r"(?:_|= ?\?) $", text[:place]
            ):
                return found.unit
    return NO_UNIT


def _with_unit(passage: Passage, ask: Ask, mentions: list[_Mention], asks: list[Ask]) -> Ask:
    value = ask.values[0]
    if value.unit.powers or value.form:
        return ask
    suited = [mention for mention in mentions if _suits(value.kind, mention.unit)]
    if (
        len(suited) > 1
        and len(ask.values) == 1
        and AND_IN.fullmatch(passage.text, suited[0].span[1], suited[1].span[0])
    ):
        return replace(ask, values=tuple(replace(value, unit=mention.unit) for mention in suited[:2]))
    if suited:
        return ask.with_each(unit=suited[0].unit)
    if len(asks) > 1:
        mentions = [mention for mention in mentions if ask.own[0] <= mention.span[0] < ask.own[1]]
    units = [_raised(mention.unit, value.kind) for mention in mentions]
    units += [_stray_unit(passage, ask.clause[0])] if len(asks) == 1 and passage.language == "en" else []
    return ask.with_each(unit=next((unit for unit in units if unit.powers and _suits(value.kind, unit)), NO_UNIT))


def _suits(kind: str, unit: Unit) -> bool:
    if kind in ("count", "percent"):
        return False
    if unit.powers[0][1] < 0:
        return kind in ("", "money", "mass")
    return not kind or DIMENSIONS.get(kind) == Unit(unit.powers[:1]).dimension


def _raised(unit: Unit, kind: str) -> Unit:
    """An area "in metres" is in square metres."""
    if kind in ("area", "volume") and len(unit.powers) == 1 and unit.dimension == DIMENSIONS["length"]:
        return Unit(((unit.powers[0][0], int(DIMENSIONS[kind].length)),))
    return unit


def _describes_a_given(passage: Passage, asks: list[Ask], rule: RoundingRule) -> bool:
    """As in "The side is 12 cm, to the nearest centimetre. Find the area."."""
    start, end = next(span for span in sentence_spans(passage.text) if rule.span[0] < span[1])
    is_before = end <= asks[0].clause[0] and not ABOUT_ANSWER.search(passage.text, start, end)
    return bool(is_before and passage.givens_in(start, end) and passage.language == "en")


def _applies(text: str, rule: RoundingRule, ask: Ask) -> bool:
    """In "Round lengths to 1 d.p. and angles to the nearest degree", each rule is for one kind."""
    if ask.own[0] <= rule.span[0] < ask.own[1]:
        return True
    unit = ask.values[0].unit
    kind = ask.kind or next((name for name, size in DIMENSIONS.items() if unit.powers and size == unit.dimension), "")
    kind = kind or (
        "" if not re.fullmatch("[A-Za-z]", label := ask.values[0].label) else "angle" if label.isupper() else "length"
    )
    if rule.unit.powers:
        return _suits(kind, _raised(rule.unit, kind))
    about = re.search(
        r"(?:round(?:ing)?|give|and) (?:all |the |any )?(\w+s) (?:correct )?to (?:the )?$", text[: rule.span[0]], re.I
    )
    noun = about and ENGLISH_NOUN.fullmatch(about[1])
    return not noun or not kind or (kind_named(noun) or "length") == kind


def _with_rounding(passage: Passage, ask: Ask, rules: list[RoundingRule]) -> tuple[Ask, bool]:
    """The ask with its rounding, and whether that could be followed."""
    rule, unit = rules[0], ask.values[0].unit
    agree = all(other.rounding == rule.rounding for other in rules)
    step_unit = _raised(rule.unit, ask.kind)
    if step_unit.dimension.money and step_unit.size < 1 and not unit.powers:  # the nearest cent of so many dollars
        coins = [quantity.unit.powers[0][0] for quantity in passage.quantities if quantity.unit.dimension.money > 0]
        scale = step_unit.size / max((Unit.parse(coin).size for coin in coins), default=1)
    elif step_unit.powers and unit.powers and step_unit.dimension == unit.dimension:
        scale = step_unit.size / unit.size
    else:
        if step_unit.powers and not unit.powers and _suits(ask.kind, step_unit):
            ask = ask.with_each(unit=step_unit)
        is_minutes = step_unit.dimension.time and (ask.kind == "angle" or unit.dimension.angle or "°" in passage.text)
        return ask.with_each(rounding=rule.rounding), agree and not is_minutes
    rounding = rounding_to(rule.step * scale, rule.rounding.direction) if scale != 1 else rule.rounding
    return ask.with_each(rounding=rounding), agree and rounding is not None
