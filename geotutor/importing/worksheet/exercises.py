"""Finding the exercises in a chapter or an exam paper. Prose, worked examples and cover pages are set aside.

A plain worksheet passes through whole. A document counts as a book only if it has much prose or several examples.
"""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from geotutor.importing.worksheet.lines import Line
from geotutor.importing.worksheet.numbering import SECTIONS, Label, first_label
from geotutor.importing.worksheet.outline import ANSWER, CHOICE
from geotutor.importing.worksheet.sentences import (
    BLANK,
    QUESTION_RANGE,
    asks,
    has_givens,
    is_rider,
    is_stem,
    is_whole,
    joined,
)
from solver.reading.cues import MENTIONS_PICTURE, sentences_in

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
LONG = 80  # characters: a paragraph of prose, and not a title or an instruction
MUCH_PROSE = 500


@dataclass(eq=False)
class Passage:
    role: Role
    lines: list[Line]
    label: Label | None = None
    is_exercise: bool = False  # it is numbered, in a list that sets problems

    @cached_property
    def text(self) -> str:
        return joined(*(line.text for line in self.lines))

    @property
    def has_picture(self) -> bool:
        return any(line.pictures or line.losses for line in self.lines)


def is_opener(text: str) -> bool:
    """Whether it starts a worked example, a solution or a set of exercises."""
    return any(opener.match(text) for opener in OPENERS.values())


def exercises_in(lines: list[Line]) -> tuple[list[Line], list[Passage]]:
    """The lines to read as a worksheet, and the passages that are set aside."""
    passages = _passages(lines)
    _find_lists(passages)
    sorter = _Sorter(passages, _is_book(passages), _first_page(passages))
    for place, passage in enumerate(passages):
        sorter.take(passage, passages[place + 1 : place + 5])
    return [_without_figure_numbers(line) for line in sorter.kept], sorter.aside


def _passages(lines: list[Line]) -> list[Passage]:
    passages: list[Passage] = []
    for above, line in zip([Line(""), *lines], lines, strict=False):
        label = line.label or first_label(line.text + " " * (len(line.text) < 9))
        if not label and (bare := re.match(r"(\d{1,3})(?:\t| (?=[A-Z][a-z]|A ))", line.text)):
            label = Label("number", int(bare[1]))
        role = _role(line, label)
        is_apart = line.follows_gap or line.is_unbroken or line.box != above.box or line.page != above.page
        is_closed = not passages or passages[-1].role in ("heading", "practice", "aside")
        is_apart &= not any(OPENERS[kind].fullmatch(above.text) for kind in ("example", "solution"))
        if role != "text" or is_closed or (is_apart and (line.text or line.page != above.page)):
            passages.append(Passage(role, [], label))
        passages[-1].lines.append(line)
    return passages


def _role(line: Line, label: Label | None) -> Role:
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


def _is_numbered_title(text: str, label: Label) -> bool:
    rest = text.removeprefix(label.written).strip()
    return bool(re.match(r"\d", text) and rest and not (asks(rest) or has_givens(rest)))


def _find_lists(passages: list[Passage]) -> None:
    """Marks the numbered passages that set problems, unlike the rules of an exam, a summary or a method's steps."""
    lists: list[list[int]] = []
    for place, passage in enumerate(passages):
        if passage.role == "numbered":
            counted = [(each, _value(passages[each[-1]])) for each in lists[:-4:-1]]
            value = _value(passage)
            own = next((each for each, last in counted if value == last + 1), None)
            own = own or next((each for each, last in counted[:1] if value >= last and value > 1), None)
            lists += [] if own else [[]]
            (own or lists[-1]).append(place)
    for places in lists:
        before = [each for each in passages[max(places[0] - 3, 0) : places[0]] if each.role != "numbered"]
        entries = [_entry(passages, place) for place in places[:50]]
        sets = sum(_sets_problem(entry) for entry in entries)
        has_data = sum(any(each.has_picture or has_givens(_unlabelled(each)) for each in entry) for entry in entries)
        is_drill = 2 * has_data > len(entries) and any(asks(each.text) and not is_whole(each.text) for each in before)
        is_announced = any(each.role == "practice" for each in before) and any(asks(e[0].text) for e in entries)
        is_method = (
            bool(before)
            and before[-1].role == "solution"
            and _value(entries[0][0]) == 1
            and not has_givens(before[-1].text)
        )
        for place in places:
            passages[place].is_exercise = (3 * sets > len(entries) or is_drill or is_announced) and not is_method


def _value(passage: Passage) -> int:
    return passage.label.value if passage.label else 0


def _unlabelled(passage: Passage) -> str:
    return (
        passage.text.removeprefix(passage.label.written or str(passage.label.value)) if passage.label else passage.text
    )


def _entry(passages: list[Passage], place: int) -> list[Passage]:
    """A numbered passage with the paragraphs and parts that follow it."""
    entry = [passages[place]]
    for passage in passages[place + 1 : place + 8]:
        if passage.role not in ("text", "part") or passage.lines[0].page > entry[0].lines[-1].page:
            break
        entry.append(passage)
        if asks(passage.text):
            break
    return entry


def _sets_problem(entry: list[Passage]) -> bool:
    text = " ".join(map(_unlabelled, entry))
    has_data = has_givens(text) or any(each.has_picture for each in entry)
    is_rule = (
        re.search(r"\b(?:questions?|marks?|paper|candidates?|minutes)\b|答题|试卷|考生", text, re.I) and "?" not in text
    )
    return (
        any(asks(_unlabelled(each).strip()) or BLANK.search(each.text) for each in entry) and has_data and not is_rule
    )


def _is_book(passages: list[Passage]) -> bool:
    prose, is_in_question = 0, False
    for passage, following in zip(passages, [*passages[1:], None], strict=False):
        is_text = passage.role in ("text", "part")
        is_story = _ends_by_asking(passage.text) or (
            following and following.role in ("text", "part") and asks(following.text)
        )
        prose += len(passage.text) * (is_text and len(passage.text) > LONG and not (is_story or is_in_question))
        is_in_question = (passage.role in ("numbered", "solution") or (is_in_question and is_text)) and not asks(
            passage.text
        )
    is_wordy = prose > MUCH_PROSE and prose > sum(len(passage.text) for passage in passages) / 8
    has_exercises = any(passage.is_exercise or passage.role == "practice" for passage in passages)
    has_chapters = any(each.role == "practice" and re.search(r"\d\.\d", each.text[:30]) for each in passages)
    return (
        is_wordy
        or (has_chapters and prose > 0)
        or (has_exercises and sum(passage.role == "example" for passage in passages) > 1)
    )


def _first_page(passages: list[Passage]) -> int:
    """The page of the first problem. Those before it are a cover, instructions or a sheet of formulas."""
    first = next((place for place, passage in enumerate(passages) if passage.is_exercise), 0)
    earlier = (each for each in passages[:first] if each.role != "numbered" and _is_question(each))
    return next(earlier, passages[first]).lines[0].page if passages else 0


def _is_question(passage: Passage) -> bool:
    return asks(passage.text) and _sets_problem([passage])


@dataclass
class _Sorter:
    passages: list[Passage]
    is_book: bool
    first_page: int
    kept: list[Line] = field(default_factory=list)
    aside: list[Passage] = field(default_factory=list)
    under: Passage | None = None  # the opener or numbered passage that the next ones belong to
    has_asked: bool = False  # whether that has put its question yet
    question_parts: list[Label] = field(default_factory=list)
    is_wanted: bool = True
    has_problems: bool = False

    def take(self, passage: Passage, ahead: list[Passage]) -> None:
        if self._has_left_box(passage):
            self.under = None
        is_kept = passage.role != "aside" and passage.lines[0].page >= self.first_page and self._wants(passage, ahead)
        self.has_asked |= asks(passage.text) or is_whole(passage.text)
        if is_kept:
            self.kept += self._as_kept(passage, ahead)
            self.has_problems |= passage.role == "numbered"
            return
        self.aside.append(passage)
        self.kept += [line for line in passage.lines if self._is_key_to_question(line, passage)]
        if not (self.is_book or self.has_problems) and self._state not in ("example", "solution"):
            riders = [text for text in sentences_in(_unlabelled(passage).strip()) if is_rider(text)]
            self.kept += [Line(text, follows_gap=True) for text in riders]

    def _has_left_box(self, passage: Passage) -> bool:
        """A banner holds only a title, and a box that runs over a page goes on with the next part."""
        if not (self.under and self.under.lines[0].box) or passage.lines[0].box == self.under.lines[0].box:
            return False
        return (self.has_asked or self._state == "solution") and not (passage.role == "part" and self.is_wanted)

    @property
    def _state(self) -> Role | None:
        return self.under.role if self.under else None

    def _begin(self, passage: Passage | None, is_wanted: bool) -> bool:
        self.under, self.has_asked, self.is_wanted = passage, False, is_wanted
        return is_wanted

    def _wants(self, passage: Passage, ahead: list[Passage]) -> bool:
        match passage.role:
            case "practice":
                return self._begin(passage, True)
            case "example":
                self.question_parts = []
                is_only_kind = not any(each.is_exercise or each.role == "practice" for each in self.passages)
                return self._begin(passage, is_only_kind and not self.is_book and _is_question(passage))
            case "solution":
                is_key = self.is_wanted and self._state != "solution" and _is_only_answer(passage, ahead)
                passage.is_exercise = bool(self.under and self.under.is_exercise)
                return (self._begin(passage, False) or is_key) and not (self.is_book and not passage.is_exercise)
            case "heading":
                if self._state == "example" and not self.has_asked:  # its title
                    return False
                self._begin(self.under if self._state == "practice" and not self.has_asked else None, True)
                is_over_exercises = any(each.is_exercise or each.role == "practice" for each in ahead)
                is_numbered = passage.label and passage.label.kind == "number"
                return not is_numbered and (not self.is_book or is_over_exercises or self.under is not None)
            case "numbered":
                return self._wants_numbered(passage, ahead)
        return self._wants_text(passage, ahead)

    def _wants_numbered(self, passage: Passage, ahead: list[Passage]) -> bool:
        is_solved_below = any(each.role == "solution" for each in ahead) and self._state == "example"
        if (self._state in ("example", "solution") and not passage.is_exercise) or (
            is_solved_below and not self.has_asked
        ):
            return False
        is_rule = not self.has_problems and any(each.is_exercise for each in self.passages) and not asks(passage.text)
        self.question_parts = []
        return self._begin(passage, passage.is_exercise or not (self.is_book or (is_rule and _is_rule(passage))))

    def _wants_text(self, passage: Passage, ahead: list[Passage]) -> bool:
        if _leads_in(passage, ahead):
            return self.is_wanted or self._begin(None, True)
        if self._state in ("example", "solution") and not self.is_wanted:
            return self._resumes(passage) and self._begin(None, True)
        if passage.label and self.is_wanted:
            self.question_parts.append(passage.label)
        if not self.under:
            is_alone = not any(each.is_exercise or each.role == "practice" for each in self.passages)
            self.is_wanted = not self.is_book or (is_alone and _is_question(passage))
        elif self.is_book and self.has_asked and _is_prose(passage, ahead):
            self._begin(None, False)
        return self.is_wanted

    def _resumes(self, passage: Passage) -> bool:
        """Whether this is the next part, or the next problem, after a solution."""
        if passage.label:
            last = self.question_parts[-1] if self.question_parts else None
            is_next = last and (last.kind, last.value + 1) == (passage.label.kind, passage.label.value)
            return bool(is_next) and asks(passage.text)
        is_over = self.has_asked or self._state == "solution"
        return not self.is_book and is_over and _is_question(passage) and "=" not in passage.text

    def _is_key_to_question(self, line: Line, passage: Passage) -> bool:
        is_under_exercise = self._state == "solution" and self.under is not None and self.under.is_exercise
        return is_under_exercise and bool(ANSWER.match(line.text)) and not OPENERS["solution"].match(line.text)

    def _as_kept(self, passage: Passage, ahead: list[Passage]) -> list[Line]:
        first, *rest = passage.lines
        opener = OPENERS[passage.role].match(first.text) if passage.role in OPENERS else None
        if opener and passage.role == "solution":
            return [replace(first, text=f"Answer: {passage.text[opener.end() :]}", follows_gap=False)]
        if passage.role == "text" and self._state == "practice" and self.is_book and _starts_parts(ahead):
            return [Line("", label=Label("number", 1), page=first.page), *passage.lines]
        if not opener or passage.label or (passage.role == "practice" and not self.is_book and is_stem(first.text)):
            return passage.lines
        text, numbers = first.text[opener.end() :], re.findall(r"\d+", opener[0])
        title = re.sub(r"[\d\W]+", " ", opener[0]).strip()
        # A section of its own keeps these numbers apart from those of the exercise before.
        name = re.search(r"\d+\.\d+", opener[0])
        section = Label("section", 0, title, name[0] if name and not text else "")
        lines = [Line("", label=section, page=first.page)] * self.is_book
        lines.append(Line(title, follows_gap=True, is_heading=True, page=first.page))
        is_one_problem = self.is_book and text and not first_label(text)
        label = Label("number", int(numbers[-1]) if numbers else 1) if is_one_problem else None
        if label:
            lines.append(Line("", label=label, page=first.page))
        return [*lines, *[replace(first, text=text, is_heading=False)] * bool(text or first.pictures), *rest]


def _starts_parts(ahead: list[Passage]) -> bool:
    return bool(ahead) and ahead[0].role == "part" and _value(ahead[0]) == 1


def _is_only_answer(solution: Passage, ahead: list[Passage]) -> bool:
    """Whether it is one short line. The first line of longer working is not the answer."""
    texts = [text for line in solution.lines if (text := OPENERS["solution"].sub("", line.text, 1))]
    goes_on = ahead and ahead[0].role in ("text", "part") and not asks(ahead[0].text) and has_givens(ahead[0].text)
    if len(texts) != 1 or goes_on:
        return False
    return len(texts[0]) < 60 and len(re.findall(r"[A-Za-z]{4,}|[\u4e00-\u9fff]{4}", texts[0])) < 3


def _is_rule(passage: Passage) -> bool:
    """A numbered line before the first problem, with nothing to work out: "2. Use black ink"."""
    return not (passage.has_picture or BLANK.search(passage.text)) and passage.text.rstrip().endswith((".", "。", "；"))


def _leads_in(passage: Passage, ahead: list[Passage]) -> bool:
    """Whether it is an instruction for the exercises just below."""
    following = next((each for each in ahead if each.role != "text"), None)
    if passage.role != "text" or not (following and following.role == "numbered" and following.is_exercise):
        return False
    text = passage.text
    is_order = asks(text) and not has_givens(text) and not text.endswith(("?", "？")) and len(text) < 2 * LONG
    return is_order or is_rider(text) or bool(QUESTION_RANGE.search(text))


def _is_prose(passage: Passage, ahead: list[Passage]) -> bool:
    """Whether the book's own text starts again here, under a question that has been put."""
    text = passage.text
    following = next((each for each in ahead if each.role != "text"), None)
    is_within = following and (following.role == "part" or (following.is_exercise and _value(following) > 1))
    is_needed = is_rider(text) or _ends_by_asking(text) or ANSWER.match(text) or MENTIONS_PICTURE.search(text[:30])
    return passage.role == "text" and len(text) > LONG / 2 and not (is_within or is_needed or text.startswith("("))


def _ends_by_asking(text: str) -> bool:
    """As a problem does. Prose asks in passing, and then goes on to answer."""
    sentences = [sentence for sentence in sentences_of(text) if not is_rider(sentence)]
    return is_whole(text) and (len(sentences) < 4 or asks(sentences[-1]) or bool(BLANK.search(sentences[-1])))


def _without_figure_numbers(line: Line) -> Line:
    """Away from its book a figure has no number, and the solver would take that for a given."""
    text = FIGURE_NAME.sub(lambda found: "图" if found[0].startswith("图") else "the figure", line.text)
    if text == line.text:
        return line
    return replace(
        line, text=re.sub(r"(^|[.?] )the figure", r"\1The figure", text.replace("(the figure", "(see the figure"))
    )
