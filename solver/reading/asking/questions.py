"""Every question in a text, in order, through its sentences and its lettered parts."""

import re
from dataclasses import replace

from solver.problem import Span
from solver.reading.asking.ask import Ask, AskRole, Passage
from solver.reading.asking.chinese_asks import chinese_asks, chinese_items
from solver.reading.asking.english_asks import SAME, english_asks, noted_asks
from solver.reading.asking.lettering import Marker
from solver.reading.asking.noun_phrases import listed_asks, values_of
from solver.reading.asking.nouns import ENGLISH_NOUN
from solver.reading.cues import sentence_spans, trimmed

NO_VALUE = re.compile(
    r"(?:explain|draw|sketch|show|prove|justify|describe|name|label|check|why|make)\b|画|证明|说明|为什么", re.I
)
EACH = re.compile(r"\b(?:each|following|these|below)\b|下列|下面|各", re.I)
JOINT_AT_END = re.compile(r"(?:[ ,;.?。、和及]|\band\b)*$")


def find_asks(passage: Passage, markers: list[Marker]) -> list[Ask]:
    ends = [*(marker.start for marker in markers), len(passage.text)]
    asks = _in_section(passage, (0, ends[0]), False)
    stem: list[Ask] = []
    for place, marker in enumerate(markers):
        section = trimmed(passage.text, (marker.end, ends[place + 1]))
        if marker.opens_list:
            stem = _stem(passage, asks, marker)
            asks = asks[: len(asks) - len(stem)]
        found = _in_section(passage, section, bool(asks))
        if not found or (stem and all(not ask.values[0].label for ask in found)):
            found = _continued(passage, stem, section)
        asks += [replace(ask, part=marker.name) for ask in found]
    if not asks and passage.language == "en":
        asks = noted_asks(passage)
    return _with_repeats_filled(_without_restatements(passage, _with_whole_clauses(asks)))


def _in_section(passage: Passage, section: Span, has_asked: bool) -> list[Ask]:
    read = chinese_asks if passage.language == "zh" else english_asks
    asks: list[Ask] = []
    for sentence in sentence_spans(passage.text, *section):
        asks += read(passage, sentence, has_asked or bool(asks))
    return asks


def _stem(passage: Passage, asks: list[Ask], marker: Marker) -> list[Ask]:
    """The question that the parts go on to finish: "Find the area of", "For each circle, find its radius"."""
    if not asks:
        return []
    clause = asks[-1].clause
    is_unfinished = not re.search(r"[.?。]", passage.text[clause[1] - 1 : marker.start])
    is_general = EACH.search(passage.text, 0, marker.start) and not passage.givens_in(0, marker.start)
    return [ask for ask in asks if ask.clause == clause] if is_unfinished or is_general else []


def _continued(passage: Passage, stem: list[Ask], section: Span) -> list[Ask]:
    """The asks of a part that has no question word of its own."""
    text = passage.text
    first = next(iter(sentence_spans(text, *section)), section)
    joint = JOINT_AT_END.search(text, *first)
    own = first[0], joint.start() if joint else first[1]
    if own[0] == own[1] or NO_VALUE.match(text, own[0]):
        return []
    clause = (stem[0].clause[0] if stem else own[0]), first[1]
    stem_label = (
        re.sub(r"(?: of| for|的)?(?: the)?$|^(?:the|its|following|each)\b.*", "", stem[0].values[0].label)
        if stem
        else ""
    )
    if passage.language == "zh":
        items = chinese_items(passage, own, own[0])
    else:
        items = [Ask(values_of(passage, own), own, own)] if stem_label else listed_asks(passage, own, own[0])
    is_named = items[0].kind and not re.match(r"[^\d]{0,16}\d", passage.at(own))
    if stem_label and (stem[0].kind or stem[0].values[0].unit.powers or not is_named):
        role: AskRole = "case" if passage.givens_in(*own) else ""
        words = passage.label(passage.at(own))
        return [
            Ask(ask.values, clause, own, role=role).with_each(label=f"{ask.values[0].label} ({words})") for ask in stem
        ]
    return [replace(item, clause=clause) for item in items if stem or is_named]


def _with_whole_clauses(asks: list[Ask]) -> list[Ask]:
    """The parts that finish one stem share a clause, which runs to the end of the last."""
    ends = {ask.clause[0]: ask.clause[1] for ask in asks}
    return [replace(ask, clause=(ask.clause[0], ends[ask.clause[0]])) for ask in asks]


def _without_restatements(passage: Passage, asks: list[Ask]) -> list[Ask]:
    """A heading such as "Find the missing side" is no question when the problem goes on to ask "Find BC"."""
    if len(asks) > 1 and asks[0].clause != asks[1].clause and _is_heading(passage, asks[0], asks[1]):
        asks = asks[1:]
    kept = asks[:1]
    for ask in asks[1:]:
        if not _restates(passage, kept[-1], ask):
            kept.append(ask)
        elif (ask.kind and not kept[-1].kind and not kept[-1].values[0].unit.powers) or kept[-1].values[0].form == "x":
            kept[-1] = (
                kept[-1]
                if len(ask.values) == len(kept[-1].values) and kept[-1].values[0].form
                else replace(kept[-1], values=ask.values)
            )
        elif ask.values[0].unit.powers:
            kept[-1] = kept[-1].with_each(unit=ask.values[0].unit)
    return kept


def _is_heading(passage: Passage, first: Ask, second: Ask) -> bool:
    is_before_facts = not passage.givens_in(0, first.clause[1]) and passage.givens_in(first.clause[1], second.clause[1])
    is_aim = re.match(r"(?:use|using|learn|practi[cs]e)\b[^.]* to $", passage.text[: first.clause[0]], re.I)
    is_topic = is_aim and re.fullmatch(r"\w+ \w+\.", passage.at(first.clause))  # "Use layers to find volume."
    agrees = is_topic or not first.kind or not second.kind or first.kind == second.kind
    is_added = re.search(r"\b(?:also|then|and|too)\b", passage.text[second.clause[0] - 6 : second.clause[0]], re.I)
    has_own_facts = re.search(r"gon\b|边形", passage.text[: first.clause[1]])
    return bool(is_before_facts and agrees and not (first.part or is_added or has_own_facts))


def _restates(passage: Passage, first: Ask, second: Ask) -> bool:
    """Whether the second only says the first again: "How high is it? It is ___ m high."."""
    if first.clause == second.clause or second.role or second.part != first.part:
        return False
    if passage.givens_in(first.clause[1], second.clause[1]):
        return False
    words, label = passage.at(second.clause), second.values[0].label
    if "__" in words and "__" not in passage.at(first.clause) and passage.language == "en":
        return True
    if re.fullmatch(r"both|them", label) or (
        len(label) == 1
        and re.search(rf"\b{re.escape(label)} ?: ?1|1 ?: ?{re.escape(label)}\b", passage.at(first.clause))
    ):
        return True
    is_added = re.search(r"\b(?:also|then|and|hence),? $", passage.text[: second.clause[0]], re.I) or " too" in words
    is_other = first.kind and second.kind and first.kind != second.kind
    if re.match(r"give|state|write|express|\w+ the (?:unknown|missing)", words, re.I) and not (is_added or is_other):
        return True  # "Which polygon is it? Give its number of sides."
    is_bare = ENGLISH_NOUN.fullmatch(label) and re.fullmatch(rf".*\b{re.escape(label)}\W*", words)
    is_next = len(passage.text[first.clause[1] : second.clause[0]]) < 4
    return bool(is_bare and is_next and first.values[0].label.startswith(label + " of a"))


def _with_repeats_filled(asks: list[Ask]) -> list[Ask]:
    filled: list[Ask] = []
    for ask in asks:
        if ask.kind == SAME and filled:
            values = filled[-1].values if ask.role else filled[-1].values[:1] * len(ask.values)
            ask = replace(ask, values=values).with_each(label=ask.values[0].label)
        filled.append(ask.with_each(kind="") if ask.kind == SAME else ask)
    return filled
