"""What follows "Find" or "What is": one noun phrase or a list of them, and the values that each names."""

import re
from dataclasses import replace
from itertools import pairwise

from solver.problem import Asked, Span
from solver.reading.asking.ask import Ask, Passage, point
from solver.reading.asking.nouns import ANGLE, ENGLISH_NOUN, FILLER, LETTER, SIDE, TRIGONOMETRY, head_of
from solver.reading.asking.plurals import count_of
from solver.reading.cues import trimmed
from solver.reading.givens import LISTED

JOINT = re.compile(
    r"(?:,? (?:and|&|as well as)|[,;]|(?<=\w)&| (?=then ))(?: ?(?:also|then|hence|finally)\b,?)* ?", re.I
)
CONDITION = re.compile(
    r",? \b(?:if|when|given|where|in which|counting|assuming|so that|such that|using|taking|use|take)\b", re.I
)
MANNER = re.compile(
    r",? (?:(?:each|both) )?(?:(?:correct|rounded|accurate) to|to the nearest|to \w+ (?:d\.?p|dec|s\.?f|sig)|"
    r"in terms of|giving|leaving|as an? (?:\w+ )?(?:fraction|decimal)|in that order|respectively)",
    re.I,
)
# Each of these takes an "and" of its own: "the distance between A and B".
JOINING = re.compile(
    r"\b(?:between|(?:sum|total|difference|product|ratio|average|mean|mid-?point|intersection|join"
    r"|(?:short|long|larg|small)er) of|joining|"
    r"combined|(?:bounded|formed|enclosed|made) by|through)",
    re.I,
)
DESCRIBING = re.compile(r"\b(?:with|whose|having|has|have|that|which|of (?:radius|side|length|base|diameter))\b", re.I)
STATED = re.compile(
    r"(?: of(?: [\w']+){1,4}?)?(?: [A-Za-z]{1,3})?(?: (?:is|are|was|being|measures?|equals?)\b| ?=(?! ?[?_])|"
    r"(?: of| as|:)? ?[$£]?\d[\d./]*(?![\d./]* ?(?:d\.?p|s\.?f|dec|sig)))"
)
REPEATED_PREPOSITION = re.compile(r"(?:that )?(of|on|between|in(?= an? | its ))\b")
NEEDED = re.compile(r"the \w+ (?:needed|required|made|inside|(?:that )?it \w+s)\b")  # "the air it holds"
DETERMINER = re.compile(r"(?:the|its|his|her|their|an?) ", re.I)
LABEL_END = re.compile(
    r"[,;:?(]| (?:if|when|given|where|whose|with|having|which|that (?:has|is|measures)|using|correct|rounded|"
    r"to the nearest|to \w+ (?:d\.?p|dec|s\.?f|sig)|in terms|measuring|too|as an?|at [$£€₹R]|"
    r"in (?!the|an?\b|each|it|all|[A-Z])|of (?:radius|side|length|base|diameter|edge|height)s? \d)|(?: of| is)? \d",
)
A_POINT = re.compile(
    r"(?:(?:the|that|its|their|his|her|new|other|third|fourth|middle|final|missing|remaining"
    r"|opposite) )*(?:co-?ordinates|(?:mid|end)?-?point"
    r"|image|cent(?:re|er)|"
    r"centroid|vertex|corner|position|location|end|components|reflection|(?-i:[A-Z]'?)(?=[,.?]|$| if| and|\(x))"
    r"(?![\w-])",
    re.I,
)
EACH_SHAPE = re.compile(
    r"\b(?:circles|squares|cubes|spheres|hemispheres|semicircles|(?:equilateral|regular) \w+s) ", re.I
)


def listed_asks(passage: Passage, clause: Span, start: int) -> list[Ask]:
    """One ask for each noun phrase from `start` to the end of the clause."""
    text, end = passage.text, trimmed(passage.text, clause, " .?!,;:")[1]
    items = _items(passage, start, max(start, end))
    if len(items) == 1:
        values = values_of(passage, items[0])
        return _cases(passage, clause, items[0], values) or [Ask(values, clause, items[0])]
    tail = _shared_tail(text, items)
    owns = [*items[:-1], (items[-1][0], tail)]
    asks = [Ask(values_of(passage, own, in_list=True), clause, own) for own in owns]
    for place, ask in enumerate(asks[1:], 1):
        if borrows_head(passage, items[0], ask.own):  # "the slopes of AB and BC"
            head = text[items[0][0] : head_of(text, items[0][0])[1]]
            label = passage.label(f"{DETERMINER.sub('', head, 1)} of {passage.at(ask.own).removeprefix('of ')}")
            asks[place] = replace(ask, values=asks[0].values).with_each(label=label)
    return asks


def values_of(passage: Passage, span: Span, in_list: bool = False) -> tuple[Asked, ...]:
    words = passage.at(span)
    kind, _ = head_of(passage.text[: span[1]], span[0])
    bare = words[lead.end() :] if (lead := re.match(r"(?:the|its|his|her|their) ", words, re.I)) else words
    cut = None if bare[:1].isdigit() else LABEL_END.search(bare)
    label = passage.label(
        re.sub(r"(?: (?:of|an?|the|in|for|at|to|on|and))+$", "", bare[: cut.start()]) if cut else bare
    )
    if passage.has_points and (A_POINT.match(words) or passage.text[: span[0]].lower().endswith("locate ")):
        return point(label)
    if passage.has_points and re.match(r"(?:both|the (?:other )?two) (?:points|vertices)", words):
        return point(label) * 2
    if re.match(r"(?:the )?(?:\w+ )?ratio\b", words, re.I) or re.match(r"[A-Za-z]{1,3} ?: ?[A-Za-z]{1,2}\b", words):
        return (Asked("count", label=label if ":" not in words[:5] else passage.label(words), form="ratio"),)
    count = 1 if in_list and not re.match(r"both|.*dimensions", words) else count_of(words, passage)
    if kind is None and re.match(r"(?:the )?(?:size|measure)s? of .*angle", words):
        kind = "angle"
    return (Asked(kind or "", label=label),) * count


def _items(passage: Passage, start: int, end: int) -> list[Span]:
    text = passage.text
    items: list[Span] = []
    searched = start  # an "and" before here is spoken for
    for joint in JOINT.finditer(text, start, end):
        if (
            joint.start() == start
            or joint.end() >= end
            or text.count("(", start, joint.start()) > text.count(")", start, joint.start())
        ):
            continue
        if JOINING.search(text, searched, joint.start()) and not _opens_anew(text, start, joint):
            searched = joint.end() if "and" in joint[0] else searched
        elif _starts_item(passage, (start, joint.start()), joint, end):
            items.append((start, joint.start()))
            start = searched = joint.end()
    if items and re.match("both", passage.at(items[0])) and re.search(r", \w+(?: first)?$", passage.at(items[0])):
        return [(items[0][0], end)]  # "both sides, AB then BC"
    if (
        len(items) > 1
        and re.search(r"\b(?:both|sides|angles|lengths)\b", passage.at(items[0]))
        and text[items[0][1]] == ","
    ):
        items.pop(0)  # "the remaining sides, AB and BC"
    return [*items, (start, end)]


def _opens_anew(text: str, start: int, joint: re.Match[str]) -> bool:
    """In "the angle between the ribs and the length of each", the "and" is not that of "between"."""
    first, second = head_of(text, start)[0], head_of(text, joint.end())[0]
    so_far, rest = text[start : joint.start()], text[joint.end() :]
    is_whole = re.search(r"\b(?:between|sum of) (?:(?:the|its) (?:\w+ )?\w+[^s\W]s\b(?! of [^i])|them\b)", so_far)
    is_named = (
        second is not None
        and DETERMINER.match(rest)
        and (rest.startswith("its ") or re.match(r"(?:\w+ ){2,3}(?:of |between |[A-Z]{2}\b)", rest))
    )
    if is_named and second and re.match(r"(?:both )?(?:the )?mid-?point of", so_far):
        return True
    return bool(is_whole and is_named and (first or second not in ("", "angle")))


def _starts_item(passage: Passage, before: Span, joint: re.Match[str], end: int) -> bool:
    text, place = passage.text[:end], joint.end()
    kind, head_end = head_of(text, place)
    so_far = passage.at(before)
    is_symbol = kind is not None and not ENGLISH_NOUN.search(text, place, head_end)
    if kind is not None and STATED.match(text, head_end) and not re.match(r" of (?:an?|the) ", text[head_end:]):
        is_owned = text.startswith(" of ", head_end) and " is " not in text[head_end:]  # "…and the cost of 3 m of it"
        return is_owned and not re.search(r"\d", so_far) and not CONDITION.search(so_far)
    if joint[0].endswith("and ") and re.match(r"of an? ", text[place:]) and re.search(r" of an? ", so_far):
        return True
    if CONDITION.search(so_far) or DESCRIBING.search(so_far):
        return (
            bool(kind)
            and not is_symbol
            and bool(re.match("the |its |their ", text[place:]))
            and (joint[0].startswith(",") or not CONDITION.search(so_far) or text.startswith("its ", place))
        )
    if joint[0].strip() == "," and re.match(r"(?:\w+ ){1,3}(?:first|included)\b|\w+ then ", text[place:]):
        return False
    if joint[0].strip() == "," and not re.search(r"\band\b|&", text[place:]):
        is_remark = re.search(r"(?:\b[A-Za-z]|dimensions)$", so_far)
        if is_remark or (head_end < end - 12 and "," not in text[place:]):
            return False  # "the coordinates of M, the midpoint of AB"
    if is_symbol:
        is_named = re.search(r"(?:[A-Z]'?|\b[a-z]|[θαβ\d])(?: in \w+| first)?$", so_far)
        is_letter = (
            LETTER.match(text, place)
            and text[place].isupper()
            and not re.search(r"(?:^|s |∠|s of )[A-Za-z]'?$", so_far)
        )
        return (bool(is_named) or " of " not in so_far or not SIDE.match(text, place)) and not is_letter
    if kind is not None:
        is_part = re.search(
            r"\b(?:of|paint\w*|cover\w*) (?:\w+ ){0,3}(?:walls|top|base|bottom|sides|curved side|floor|ends)$", so_far
        )
        return not (is_part and kind == "") and (
            bool(kind) or " of " not in so_far or bool(DETERMINER.match(text, place))
        )
    if re.search(r"\bangles (?:[A-Z]{3}, )*[A-Z]{3}$|^[A-Z]{3}$", so_far) and re.match(r"[A-Z]{3}\b", text[place:]):
        return True
    if NEEDED.match(text, place):
        return True
    if "and" not in joint[0] and "then" not in joint[0]:
        return False
    if again := REPEATED_PREPOSITION.match(text, place):
        return f" {again[1]} " in so_far  # "the altitudes on KL and on KN"
    if borrows_head(passage, before, (place, end)):
        return True
    has_noun = re.match(rf"(?:the|its) (?:[\w-]+ ){{1,2}}(?:{ENGLISH_NOUN.pattern})", text[place:], re.I)
    is_bare = (
        " of " not in so_far
        and DETERMINER.match(so_far)
        and re.match("the |its ", text[place:])
        and len(so_far.split()) < 4
    )
    return bool(has_noun or is_bare)


def borrows_head(passage: Passage, first: Span, item: Span) -> bool:
    """Whether an item is only a second owner of the first one's noun: "the areas of the lid and the box"."""
    text = passage.text
    _, head_end = head_of(text, first[0])
    if not text.startswith(" of ", head_end) or head_end > first[1]:
        return False
    words = passage.at(item)
    if re.match(r"(?:that )?of ", words):
        return True
    is_plural = re.search(r"(?:[^su]s|ii)$", text[first[0] : head_end]) and "total" not in passage.at(first)
    is_symbol = any(symbol.match(words) for symbol in (SIDE, LETTER))
    return bool(is_symbol or (is_plural and head_of(text, item[0])[0] is None and DETERMINER.match(words)))


def _shared_tail(text: str, items: list[Span]) -> int:
    """Where the words begin that hold for the whole list: "of the square", "in cm", "if AB = 5"."""
    (first, first_end), (last, end) = items[0], items[-1]
    kind, head_end = head_of(text[:end], last)
    first_kind, first_head_end = head_of(text[:first_end], first)
    is_bare = first_head_end >= first_end
    if is_bare and kind is not None:
        rest = text[head_end:end]
        is_symbol = any(symbol.match(text, first) for symbol in (SIDE, ANGLE, TRIGONOMETRY, LETTER))
        is_owned = is_symbol or re.match(r"its |his |her |the \w+'s", text[first:]) or kind in ("money", "count")
        is_whole = re.match(r" of (?!its|each|[A-Z]{2}\b)", rest) and not (
            (noun := ENGLISH_NOUN.match(rest, _after_fillers(rest, 4))) and not rest[noun.end() :].strip()
        )
        if (re.match("(?: be)?,? in ", rest) and kind == first_kind) or (is_whole and not is_owned):
            return head_end
    manner = None if MANNER.search(text, first, last) else MANNER.search(text, last, end)
    return min((found.start() for found in (CONDITION.search(text, last, end), manner) if found), default=end)


def _after_fillers(text: str, place: int) -> int:
    while filler := FILLER.match(text, place):
        place = filler.end()
    return place


def _cases(passage: Passage, clause: Span, item: Span, values: tuple[Asked, ...]) -> list[Ask]:
    """One ask for each number in "the areas of circles with radius 2, 3 and 5 cm"."""
    shapes = EACH_SHAPE.search(passage.text, *item)
    if not shapes or re.search(
        r"total|sum|number|combined|differen|ratio|between|\bby\b|from", passage.text[item[0] : shapes.start()]
    ):
        return []
    givens = passage.givens_in(shapes.end(), item[1])
    gaps = [passage.text[one.end : other.start] for one, other in pairwise(givens)]
    if not gaps or not all(map(LISTED.fullmatch, gaps)) or len(passage.text[item[0] : shapes.start()].split()) > 6:
        return []
    has_own_units = givens[0].end > givens[0].numeral.end
    spans = [(given.start, given.end if has_own_units else given.numeral.end) for given in givens]
    return [
        Ask(values[:1], clause, span, role="case").with_each(
            label=f"{values[0].label} ({passage.label(passage.at(span))})"
        )
        for span in spans
    ]
