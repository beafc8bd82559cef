"""Finding the exercises in a chapter or an exam paper. Prose, worked examples and cover pages are set aside.

A plain worksheet passes through whole. A document counts as a book only if it has much prose or several examples.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import takewhile

from geotutor.importing.worksheet.lines import Line
from geotutor.importing.worksheet.numbering import ItemNumber, first_label
from geotutor.importing.worksheet.outline import ANSWER, HINT
from geotutor.importing.worksheet.passages import FIGURE_NAME, OPENERS, Role, Stretch, passages_of
from geotutor.importing.worksheet.sentences import (
    BLANK,
    QUESTION_RANGE,
    asks,
    has_givens,
    is_figure_label,
    is_rider,
    is_stem,
    is_whole,
)
from solver.reading.cues import MENTIONS_PICTURE, sentences_in

LONG = 80  # characters: a paragraph of prose, and not a title or an instruction
MUCH_PROSE = 500
BODY = ("text", "part")


def exercises_in(lines: list[Line]) -> tuple[list[Line], list[Stretch]]:
    """The lines to read as a worksheet, and the passages that are set aside."""
    passages = passages_of(lines)
    has_exercises = any(map(_starts_exercise, passages))
    sorter = _Sorter(_is_book(passages, has_exercises), has_exercises, _pages_of_problems(passages))
    for place, passage in enumerate(passages):
        sorter.take(passage, passages[place + 1 : place + 6])
    return [_without_figure_numbers(line) for line in sorter.kept], sorter.aside


def _starts_exercise(passage: Stretch) -> bool:
    return passage.is_exercise or passage.role == "practice"


def _is_book(passages: list[Stretch], has_exercises: bool) -> bool:
    prose, is_in_question = 0, False
    for passage, following in zip(passages, [*passages[1:], None], strict=False):
        if passage.role in BODY and len(passage.text) > LONG and not is_in_question:
            is_story = following and following.role in BODY and asks(following.text) and len(following.text) < 2 * LONG
            prose += 0 if is_story or _ends_by_asking(passage.text) else len(passage.text)
        is_in_question = passage.role in ("numbered", "solution") or (is_in_question and passage.role in BODY)
        is_in_question = is_in_question and not asks(passage.text)
    is_wordy = prose > MUCH_PROSE and prose > sum(len(passage.text) for passage in passages) / 8
    has_chapters = any(each.role == "practice" and re.search(r"\d\.\d", each.text[:30]) for each in passages)
    has_examples = sum(passage.role == "example" for passage in passages) > 1
    return is_wordy or (has_chapters and prose > 0) or (has_exercises and has_examples)


def _pages_of_problems(passages: list[Stretch]) -> range | None:
    """Those before are a cover, instructions or a sheet of formulas; those after are blank, or small print."""
    if not any(passage.is_exercise for passage in passages):
        return None
    first = next(each for each in passages if _starts_exercise(each) or (not each.label and each.is_question))
    last = next(each for each in reversed(passages) if each.label or each.has_data or asks(each.text) or each is first)
    return range(first.page, last.lines[-1].page + 1)


@dataclass
class _Sorter:
    """Takes the passages in order, and keeps track of what they stand under."""

    is_book: bool
    has_exercises: bool
    pages: range | None
    kept: list[Line] = field(default_factory=list)
    aside: list[Stretch] = field(default_factory=list)
    under: Stretch | None = None  # the opener or numbered passage that the next ones belong to
    has_asked: bool = False  # whether that has put its question yet
    is_wanted: bool = True
    last_number: int | None = None  # of the problems that were kept
    last_part: ItemNumber | None = None

    def take(self, passage: Stretch, ahead: list[Stretch]) -> None:
        if self._has_left_box(passage):
            self.under = None
        if passage.role == "heading" and self._state == "numbered" and not self.has_asked and _asks_next(ahead):
            passage = Stretch("text", [replace(line, is_heading=False) for line in passage.lines])  # only bold
        is_outside = passage.role == "aside" or (self.pages is not None and passage.page not in self.pages)
        is_kept = not is_outside and self._wants(passage, ahead)
        self.has_asked |= asks(passage.text) or is_whole(passage.text)
        if is_kept:
            self.kept += self._as_kept(passage, ahead)
            return
        self.aside.append(passage)
        if self.under and self.under.role == "solution" and self.under.is_exercise:
            self.kept += [line for line in passage.lines if ANSWER.match(line.text)]
        elif not (self.is_book or self.under or self.last_number):  # a cover may say which π to use
            self.kept += [Line(text, follows_gap=True) for text in sentences_in(passage.words) if is_rider(text)]

    def _has_left_box(self, passage: Stretch) -> bool:
        """A banner holds only a title, and a box that runs over a page goes on with the next part."""
        if not (self.under and self.under.lines[0].box) or passage.lines[0].box == self.under.lines[0].box:
            return False
        return (self.has_asked or self._state == "solution") and not (passage.role == "part" and self.is_wanted)

    @property
    def _state(self) -> Role | None:
        return self.under.role if self.under else None

    def _begin(self, passage: Stretch | None, is_wanted: bool) -> bool:
        self.under, self.has_asked, self.is_wanted = passage, False, is_wanted
        return is_wanted

    def _wants(self, passage: Stretch, ahead: list[Stretch]) -> bool:
        match passage.role:
            case "practice":
                return self._begin(passage, True)
            case "example":  # on a sheet of nothing else, they are its problems
                self.last_part = None
                return self._begin(passage, not (self.has_exercises or self.is_book) and passage.is_question)
            case "solution":
                is_key = self.is_wanted and _is_only_answer(passage, ahead)
                passage.is_exercise = bool(self.under and self.under.is_exercise)
                self._begin(passage, False)
                return is_key
            case "heading":
                return self._wants_heading(passage, ahead)
            case "numbered":
                return self._wants_numbered(passage, ahead)
        return self._wants_text(passage, ahead)

    def _wants_heading(self, passage: Stretch, ahead: list[Stretch]) -> bool:
        if self._state == "example" and not self.has_asked:  # its title
            return False
        is_under_practice = self._state == "practice" and not self.has_asked
        is_wanted = not self.is_book or is_under_practice or any(map(_starts_exercise, ahead))
        self._begin(self.under if is_under_practice else None, is_under_practice or not self.is_book)
        return is_wanted and not (passage.label and passage.label.kind == "number")

    def _wants_numbered(self, passage: Stretch, ahead: list[Stretch]) -> bool:
        is_next = self.last_number is not None and passage.value == self.last_number + 1
        if self._state in ("example", "solution") and not (passage.is_exercise or (is_next and not self.is_book)):
            return False
        if self._state == "example" and not self.has_asked and any(each.role == "solution" for each in ahead):
            return False
        is_rule = self.has_exercises and self.last_number is None and _is_rule(passage)
        if not passage.is_exercise and (self.is_book or is_rule):
            return self._begin(None, False)
        self.last_number, self.last_part = passage.value, None
        return self._begin(passage, True)

    def _wants_text(self, passage: Stretch, ahead: list[Stretch]) -> bool:
        if _leads_in(passage, ahead):
            return self.is_wanted or self._begin(None, True)
        if self._state in ("example", "solution") and not self.is_wanted:
            if not self._resumes(passage):
                return False
            self._begin(replace(passage, role="numbered", is_exercise=True), True)
        elif not self.under:
            self.is_wanted = not self.is_book or (not self.has_exercises and _ends_by_asking(passage.text))
        elif self.is_book and self.has_asked and _is_prose(passage, ahead):
            self._begin(None, False)
        self.last_part = passage.label if passage.label and self.is_wanted else self.last_part
        return self.is_wanted

    def _resumes(self, passage: Stretch) -> bool:
        """Whether this is the next part, or the next problem, after a solution."""
        if label := passage.label:
            last = self.last_part
            return bool(last and (last.kind, last.value + 1) == (label.kind, label.value)) and asks(passage.words)
        is_over = self.has_asked or self._state == "solution"
        return not self.is_book and is_over and passage.is_question and "=" not in passage.text

    def _as_kept(self, passage: Stretch, ahead: list[Stretch]) -> list[Line]:
        first, *rest = passage.lines
        opener = OPENERS[passage.role].match(first.text) if passage.role in OPENERS else None
        if opener and passage.role == "solution":
            return [replace(first, text=f"Answer: {passage.text[opener.end() :]}", follows_gap=False)]
        if passage.role == "text" and self._state == "practice" and self.is_book and _starts_parts(ahead):
            return [Line("", label=ItemNumber("number", 1), page=first.page), *passage.lines]
        if not opener or passage.label or (passage.role == "practice" and not self.is_book and is_stem(first.text)):
            return passage.lines
        text, numbers = first.text[opener.end() :], re.findall(r"\d+", opener[0])
        title = re.sub(r"[\d\W]+", " ", opener[0]).strip()
        # A section of its own keeps these numbers apart from those of the exercise before.
        name = re.search(r"\d+\.\d+", opener[0])
        section = ItemNumber("section", 0, title, name[0] if name and not text else "")
        lines = [Line("", label=section, page=first.page)] * self.is_book
        lines.append(Line(title, follows_gap=True, is_heading=True, page=first.page))
        is_one_problem = self.is_book and text and not first_label(text)
        label = ItemNumber("number", int(numbers[-1]) if numbers else 1) if is_one_problem else None
        if label:
            lines.append(Line("", label=label, page=first.page))
        return [*lines, *[replace(first, text=text, is_heading=False)] * bool(text or first.pictures), *rest]


def _starts_parts(ahead: list[Stretch]) -> bool:
    return bool(ahead) and ahead[0].role == "part" and ahead[0].value == 1


def _is_only_answer(solution: Stretch, ahead: list[Stretch]) -> bool:
    """Whether it is one short line. The first line of longer working is not the answer."""
    texts = [text for line in solution.lines if (text := OPENERS["solution"].sub("", line.text, 1))]
    goes_on = ahead and ahead[0].role in ("text", "part") and not asks(ahead[0].text) and has_givens(ahead[0].text)
    if len(texts) != 1 or goes_on:
        return False
    return len(texts[0]) < 60 and len(re.findall(r"[A-Za-z]{4,}|[\u4e00-\u9fff]{4}", texts[0])) < 3


def _asks_next(ahead: list[Stretch]) -> bool:
    """Whether a question, or its first part, comes before the next number, and is not an instruction for that."""
    body = list(takewhile(lambda each: each.role in BODY, ahead))
    asking = (place for place, each in enumerate(body) if asks(each.words) and not is_stem(each.words))
    return any(body[place].label or not _needs_stem(ahead[place + 1 :]) for place in asking)


def _needs_stem(ahead: list[Stretch]) -> bool:
    return bool(ahead) and ahead[0].role == "numbered" and is_figure_label(ahead[0].words)


def _is_rule(passage: Stretch) -> bool:
    """A numbered sentence with nothing to work out: "2. Use black ink."."""
    is_task = asks(passage.words) or BLANK.search(passage.text) or passage.lines[-1].pictures
    return not is_task and passage.text.endswith((".", "。", "；"))


def _leads_in(passage: Stretch, ahead: list[Stretch]) -> bool:
    """Whether it is an instruction for the exercises just below."""
    following = next((each for each in ahead if each.role != "text"), None)
    if passage.role != "text" or not (following and following.role == "numbered" and following.is_exercise):
        return False
    text = passage.text
    is_order = asks(text) and not has_givens(text) and not text.endswith(("?", "？")) and len(text) < 2 * LONG
    return is_order or is_rider(text) or bool(QUESTION_RANGE.search(text))


def _is_prose(passage: Stretch, ahead: list[Stretch]) -> bool:
    """Whether the book's own text starts again here, under a question that has been put."""
    text = passage.text
    following = next((each for each in ahead if each.role != "text"), None)
    is_within = following and (following.role == "part" or (following.is_exercise and following.value > 1))
    is_needed = (
        is_rider(text)
        or _ends_by_asking(text)
        or ANSWER.match(text)
        or HINT.match(text)
        or MENTIONS_PICTURE.search(text[:30])
    )
    is_question = asks(text) and len(sentences_in(text)) == 1
    return (
        passage.role == "text"
        and len(text) > LONG / 2
        and not (is_within or is_needed or is_question or text.startswith("("))
    )


def _ends_by_asking(text: str) -> bool:
    """As a problem does. Prose asks in passing, and then goes on to answer."""
    sentences = [sentence for sentence in sentences_in(text) if not is_rider(sentence)]
    return is_whole(text) and (len(sentences) < 4 or asks(sentences[-1]) or bool(BLANK.search(sentences[-1])))


def _without_figure_numbers(line: Line) -> Line:
    """Away from its book a figure has no number, and the solver would take that for a given."""
    text = FIGURE_NAME.sub(lambda found: "图" if found[0].startswith("图") else "the figure", line.text)
    if text == line.text:
        return line
    return replace(
        line, text=re.sub(r"(^|[.?] )the figure", r"\1The figure", text.replace("(the figure", "(see the figure"))
    )
