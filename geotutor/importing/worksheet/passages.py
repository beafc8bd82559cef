"""A document's lines as passages, each with its role: a numbered problem, a worked example, a heading, plain text."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from geotutor.importing.worksheet.lines import Line
from geotutor.importing.worksheet.numbering import SECTIONS, ItemNumber, first_label
from geotutor.importing.worksheet.outline import CHOICE
from geotutor.importing.worksheet.sentences import (
    BLANK,
    asks,
    has_givens,
    is_figure_label,
    is_whole,
    joined,
)

Role = Literal["numbered", "part", "text", "heading", "practice", "example", "solution", "aside"]

_COUNT = r"(?:[ :]*#?\d+(?:[.\-–]\d+)*[a-z]?\b)?"
_THEN = r"(?:\s*[:：.、)】\]\-–—]+\s*|\s*$|\t|(?<=\d)\s*(?![a-z\s\d.]))"
OPENERS: dict[Role, re.Pattern[str]] = {
    "example": re.compile(
        rf"\W{{0,2}}(?i:(?:worked |solved |guided )?(?:examples?|illustration)|sample problem|e\.g\.|theorem|definition"
        rf"|(?:典型)?例题?|典例){_COUNT}(?:(?<=例) ?[一二三四五六七八九十])?{_THEN}"
    ),
    "solution": re.compile(
        r"\W{0,2}(?i:(?:(?:worked|sample|possible) )?(?:solution|sol(?=\.))|explanation|proof"
        r"|解[析答]?|详解|分析|点[评睛]|思路点拨)(?:\s*[:：.】\]]+\s*|\s*$|\t|\s(?=[A-Z(\d\u4e00-\u9fff]))"
    ),
    "practice": re.compile(
        r"\W{0,2}(?i:(?:[\w.]+ ){0,3}exercises?(?! ?\d+(?:[.:)] ?\D|$))|(?:\w+ )?(?:problems|questions)|problem set"
        r"|(?:(?:\w+ ){0,2}(?:practice|review)|practise)(?: problems| questions| set)?|homework|your turn"
        r"|(?:now )?(?:try|do) (?:it|this|these)|check your \w+|figure it out"
        r"|\w{0,4}(?:练习|习题|训练|作业)[一二三四五六七八九十题]{0,3}|做一做|[练试]一[练试])"
        rf"{_COUNT}(?:\s*[:：.!】\]]*\s*$|\s*[:：】]+\s*(?:\d+\.\d+\s+)?(?=\D)|(?:(?<=\.\d)|(?<=\.\d\d))\s+(?=[A-Z]))"
    ),
}
_NAME = r"(?P<name>\d+(?:[.\-–]\d+)*)"
CAPTION = re.compile(rf"\(?(?:Fig(?:ure)?\.? ?|图 ?){_NAME}(?:[:.)]?$|[:.]? +(?=[A-Z])|[:.] )", re.I)
FIGURE_NAME = re.compile(rf"(?:\bFig(?:ure)?\.? ?|图 ?(?=[\d.\-–]+ ?(?:[，,。)）中是为]|所示))){_NAME}")
ABOUT_THE_PAPER = re.compile(r"\b(?:questions?|marks|candidates?|this paper|answer book\w*)\b|答题|试卷|考生", re.I)


@dataclass(eq=False)
class Stretch:
    role: Role
    lines: list[Line]
    label: ItemNumber | None = None
    is_exercise: bool = False  # it is numbered, in a list that sets problems

    @cached_property
    def text(self) -> str:
        return joined(*(line.text for line in self.lines))

    @property
    def words(self) -> str:
        """Its text without its label."""
        return self.text.removeprefix(self.label.written or str(self.value)).strip() if self.label else self.text

    @property
    def value(self) -> int:
        return self.label.value if self.label else 0

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def has_data(self) -> bool:
        return any(line.pictures or line.losses for line in self.lines) or has_givens(self.words)

    @property
    def is_question(self) -> bool:
        return asks(self.text) and self.has_data and _sets_problem([self])


def is_opener(text: str) -> bool:
    """Whether it starts a worked example, a solution or a set of exercises."""
    return any(opener.match(text) for opener in OPENERS.values())


def passages_of(lines: list[Line]) -> list[Stretch]:
    passages: list[Stretch] = []
    for above, line in zip([Line(""), *lines], lines, strict=False):
        label = line.label or first_label(line.text + " " * (len(line.text) < 9))
        if not label and (bare := re.match(r"(\d{1,3})(?:\t| (?=[A-Z][a-z]|A ))", line.text)):
            label = ItemNumber("number", int(bare[1]))
        role = _role(line, label)
        is_apart = line.follows_gap or line.is_unbroken or line.box != above.box or line.page != above.page
        is_closed = not passages or passages[-1].role in ("heading", "practice", "aside")
        is_apart &= not any(OPENERS[kind].fullmatch(above.text) for kind in ("example", "solution"))
        if role != "text" or is_closed or (is_apart and (line.text or line.page != above.page)):
            passages.append(Stretch(role, [], label))
        passages[-1].lines.append(line)
    for places in _numbered_lists(passages):
        is_exercise = _sets_problems(passages, places)
        for place in places:
            passages[place].is_exercise = is_exercise
    return passages


def _role(line: Line, label: ItemNumber | None) -> Role:
    text = line.text
    if line.is_aside or (CAPTION.match(text) and not (asks(text) or line.pictures or line.label)):
        return "aside"
    if not line.label and (role := next((role for role, opener in OPENERS.items() if opener.match(text)), None)):
        return role
    if label and label.kind == "number" and not (line.is_heading and _is_numbered_title(text, label)):
        return "numbered"
    if line.is_heading or (label and label.kind in SECTIONS and label.kind != "capital" and not is_whole(text)):
        return "heading"
    return "part" if label or CHOICE.match(text) else "text"


def _is_numbered_title(text: str, label: ItemNumber) -> bool:
    rest = text.removeprefix(label.written).strip()
    return bool(re.match(r"\d", text) and rest and not (asks(rest) or has_givens(rest)))


def _numbered_lists(passages: list[Stretch]) -> list[list[int]]:
    """The places of each list's entries. A list may go on after another, such as the steps of a solution."""
    lists: list[list[int]] = []
    for place, passage in enumerate(passages):
        if passage.role == "numbered":
            recent = [(each, passages[each[-1]].value) for each in lists[:-4:-1]]
            own = next((each for each, last in recent if passage.value == last + 1), None)
            own = own or next((each for each, last in recent[:1] if passage.value >= max(last, 2)), None)
            lists += [] if own else [[]]
            (own or lists[-1]).append(place)
    return lists


def _sets_problems(passages: list[Stretch], places: list[int]) -> bool:
    """Whether the list is an exercise, unlike the rules of an exam, a summary or the steps of a method."""
    before = [each for each in passages[max(places[0] - 3, 0) : places[0]] if each.role != "numbered"]
    firsts = {passages[place].value: place for place in reversed(places[:50])}
    entries = [_entry(passages, place) for place in sorted(firsts.values())]

    def share(test: Callable[[Stretch], object]) -> float:
        return sum(any(map(test, entry)) for entry in entries) / len(entries)

    is_under_solution = bool(before) and before[-1].role == "solution" and entries[0][0].value == 1
    if is_under_solution and (not before[-1].has_data or share(lambda each: "=" in each.text) > 0.5):
        return False
    has_stem = any(asks(each.text) and not is_whole(each.text) for each in before)
    is_drill = share(lambda each: each.has_data and (has_stem or is_figure_label(each.words))) > 0.5
    is_announced = any(each.role == "practice" for each in before) and share(lambda each: asks(each.words)) > 0
    return is_drill or is_announced or 3 * sum(map(_sets_problem, entries)) > len(entries)


def _entry(passages: list[Stretch], place: int) -> list[Stretch]:
    """A numbered passage with the paragraphs and parts that follow it, as far as its question."""
    entry = [passages[place]]
    for passage in passages[place + 1 : place + 8]:
        is_same = passage.role == "numbered" and passage.value == entry[0].value  # 2 (a)
        is_within = is_same or passage.role in ("text", "part") or (passage.role == "heading" and not passage.label)
        if not is_within or passage.page > entry[0].lines[-1].page or asks(entry[-1].words):
            break
        entry.append(passage)
    return entry


def _sets_problem(entry: list[Stretch]) -> bool:
    text = " ".join(each.words for each in entry)
    if re.search(r"[?？]", text) or BLANK.search(text):
        return True
    is_order = any(asks(each.words) for each in entry) and not ABOUT_THE_PAPER.search(text)
    return is_order and any(each.has_data for each in entry)
