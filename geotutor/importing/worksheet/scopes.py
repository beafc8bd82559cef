"""Which of the headings, stories and instructions above a problem apply to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from geotutor.importing.items import PartOrigin
from geotutor.importing.worksheet.lines import Line
from geotutor.importing.worksheet.numbering import ItemNumber, part_label
from geotutor.importing.worksheet.outline import NEW_SETTING
from geotutor.importing.worksheet.sentences import (
    CHINESE,
    QUANTITY,
    ROUND_SHAPES,
    asks,
    ends_sentence,
    has_givens,
    is_fragment,
    is_rider,
    is_title,
    is_whole,
    joined,
    shapes_in,
)
from solver.reading.cues import MENTIONS_PICTURE, sentences_in
from solver.reading.instructions import stated_pi, stated_rounding

RUNS_ON = re.compile(r"(?:\b(?:find|calculate|work out|of|is|with|its)|[求,，:：])$", re.I)
REFERS_BACK = re.compile(r"\b(?:its?|this|they|he|she)\b|[这它该他她]", re.I)


@dataclass(eq=False)
class Lead:
    """Text that stands over some problems."""

    line: Line
    number: int
    questions: range | None = None  # the ones that it says it is for
    is_taken: bool = False


@dataclass(frozen=True)
class Scope:
    """What a problem may take, at one place in the sheet."""

    parents: tuple[Line, ...] = ()  # what it is a part of, which it always takes
    facts: Lead | None = None
    stem: Lead | None = None
    heading: Lead | None = None
    riders: tuple[Lead, ...] = ()
    stem_riders: tuple[Lead, ...] = ()  # those that came with the stem, and end with it
    labels: tuple[ItemNumber, ...] = ()


def completed(own: Line, scope: Scope, number: int) -> tuple[list[Line], list[Line]]:
    """What it needs from its scope, to stand before it and after it. That is marked as taken."""
    above = list(_needed(own, scope, number)) if own.text or own.pictures or own.losses else []
    line, riders = run_together([*(lead.line for lead in above), own]), []
    for rider in (*scope.stem_riders, *scope.riders):
        if line.text and _covers(rider, number) and _suits(rider.line.text, line.text):
            line, rider.is_taken = run_together([line, rider.line]), True
            riders.append(rider.line)
    if scope.facts and scope.facts.is_taken and scope.facts not in above:
        scope.facts.questions = range(0)  # a new story has begun
    for lead in above:
        lead.is_taken = True
    return [lead.line for lead in above], riders


def _needed(own: Line, scope: Scope, number: int) -> Iterator[Lead]:
    text = own.text
    if scope.facts and _is_about(text, scope.facts, number):
        yield scope.facts
    stem, heading = scope.stem, scope.heading
    if not is_fragment(text) or (is_whole(text) and not stem):
        return
    if stem and _covers(stem, number):
        names_shape = heading and shapes_in(heading.line.text) and not QUANTITY.search(heading.line.text)
        if heading and names_shape and not shapes_in(joined(stem.line.text, text)) and not own.pictures:
            yield heading
        yield stem
    elif heading and (not text or _names_one_task(heading.line.text)):
        yield heading


def _names_one_task(heading: str) -> bool:
    """As "Area of circles" does, and "Year 6 area and perimeter" does not."""
    return len(QUANTITY.findall(heading)) == 1 and not has_givens(heading)


def _is_about(text: str, facts: Lead, number: int) -> bool:
    if facts.questions is not None:
        return number in facts.questions
    if facts.line.pictures and MENTIONS_PICTURE.search(facts.line.text) and not has_givens(text):
        return True
    if not has_givens(facts.line.text) or NEW_SETTING.match(text):
        return False
    things = set(re.findall(r"\bthe (\w{3,})", text.lower()))
    is_named = things & set(re.findall(r"\w+", facts.line.text.lower())) and not shapes_in(text) - shapes_in(
        facts.line.text
    )
    return bool(not has_givens(text) or is_named or REFERS_BACK.search(sentences_in(text)[0]))


def _covers(lead: Lead, number: int) -> bool:
    return lead.questions is None or number in lead.questions


def _overrules(text: str, rider: str) -> bool:
    """Whether the text says for itself what the rider would say."""
    is_exact = "terms of" in text or "保留π" in text
    about_pi = stated_pi(rider)[0] or "terms of" in rider
    about_rounding = stated_rounding(rider)[0]
    return bool(
        (about_pi and (is_exact or stated_pi(text)[0])) or (about_rounding and (is_exact or stated_rounding(text)[0]))
    )


def _suits(rider: str, text: str) -> bool:
    is_needless = re.search(r"π|\bpi\b|圆周率", rider) and not stated_rounding(rider)[0]
    return not (_overrules(text, rider) or (is_needless and not shapes_in(text) & ROUND_SHAPES))


def run_together(lines: list[Line]) -> Line:
    whole = lines[0]
    for line in lines[1:]:
        whole = replace(whole, text=_punctuated(whole.text, line)).plus(line)
    return whole


def as_part(shared: list[Line], own: Line, riders: list[Line], labels: list[ItemNumber]) -> PartOrigin:
    """The same text in passages, with each part's letter before its words."""
    lines = [*shared, own]
    letters = {
        line: part_label(line.label.kind, line.label.value).written
        for line in lines
        if line.label in labels and line.label
    }
    passages = [
        f"{letters.get(line, '')} {_punctuated(line.text, following)}".strip()
        for line, following in zip(lines, [*lines[1:], next(iter(riders), Line(""))], strict=True)
    ]
    return PartOrigin("".join(letters.values()), tuple(filter(None, passages)), tuple(rider.text for rider in riders))


def _for_one(stem: str) -> str:
    """On its own an item has one shape, and "each" would ask for several answers.

    >>> _for_one("Find the area of each circle."), _for_one("Find the area of each."), _for_one("求下列各圆的面积。")
    ('Find the area of the circle.', 'Find the area.', '求圆的面积。')
    """
    stem = re.sub(r"\b(of|[Ff]or) each (?!of\b)(?=[a-z])", r"\1 the ", stem)
    return re.sub(r" of each(?=[.:]|$)|下[列面]各", "", stem)


def _punctuated(text: str, line: Line) -> str:
    """With the stop or colon that it needs before the line that follows."""
    following = line.text
    text = re.sub(r"^(?:In|For) the following \w+, (\w)", lambda found: found[1].upper(), text)
    if (following or line.pictures) and is_fragment(following) and not (is_rider(following) or has_givens(text)):
        text = _for_one(text)
    if not (text and following) or RUNS_ON.search(text):
        return text
    stop, colon = "。：" if re.search(f"[{CHINESE}]", text) else ".:"
    if (asks(text) or is_title(text)) and not (asks(following) or is_rider(following) or text.endswith(("?", "？"))):
        return text.removesuffix(stop) + colon
    return text if ends_sentence(text) else text + stop
