"""Moodle's GIFT format: a numerical question for each answer, with feedback for each likely mistake."""

import html
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from geotutor.marking.goals import Goal, answer_goals, is_same, round_to
from geotutor.marking.marks import RIGHT, WRONG
from geotutor.marking.misconceptions import MAX_MUTANTS, MISCONCEPTIONS, mutants_of
from geotutor.marking.written import read_values
from geotutor.question import Question, data_address, execution_of, key_of, working_of
from kg.tables import Language, Words
from solver.errors import InputError
from solver.problem import Rounding
from solver.trees.execution import Execution
from solver.trees.nodes import is_call

MAX_MISTAKES = 12
THREE_FIGURES = Rounding("figures", 3)
# Moodle passes over comments, and importing the file again finds the problem's tree and key in them.
TREE_COMMENT, KEY_COMMENT = "// tree: ", "// key: "
# Moodle takes one plain number, so the question must say which, and in what unit.
TYPE_A_NUMBER = Words("(Type only a number{details}.)", "（只填一个数{details}。）")
HOW_TO_TYPE = re.compile(r"\n[(（](?:Type only a number|只填一个数).*\s*$")
ANSWER = Words("Answer: {answer}", "答案：{answer}")
WHICH = Words(": answer {place} of {count}", "：{count}个答案中的第{place}个")
AMOUNT = Words(": amount {place} of the 2 to compare", "：要比较的两个量中的第{place}个")
IN_UNIT = Words(", in {unit}", "，单位是{unit}")
FIGURES = Words(", to at least 3 significant figures", "，至少保留3位有效数字")


@dataclass(frozen=True)
class Choice:
    value: float
    tolerance: float
    feedback: str
    is_right: bool = False

    def takes(self, number: float) -> bool:
        return abs(number - self.value) <= self.tolerance

    def __str__(self) -> str:
        credit = "" if self.is_right else "%0%"
        return f"={credit}{_plain(self.value)}:{_plain(self.tolerance)}#{_escaped(self.feedback)}"


def to_gift(questions: Sequence[Question]) -> str:
    return "\n".join(block for number, question in enumerate(questions, 1) for block in _blocks(number, question))


def _blocks(number: int, question: Question) -> Iterator[str]:
    execution = execution_of(question)
    notes = ((TREE_COMMENT, execution and str(question.tree)), (KEY_COMMENT, question.answer))
    comments = "".join(f"{name}{_escaped(note)}\n" for name, note in notes if note)
    bodies = list(_worked(execution) if execution else [_keyed(question)])
    for place, (instruction, answers) in enumerate(bodies, 1):
        title = f"{number}.{place}" if len(bodies) > 1 else str(number)
        yield f"{comments}::geotutor {title}::{_text(question, instruction)}{{{answers}}}\n"


def _text(question: Question, instruction: str) -> str:
    text = "\n".join(filter(None, [question.problem.text, instruction]))
    if not question.pictures:
        return "[plain]" + _escaped(text)
    images = "".join(f'<p><img alt="" src="{data_address(picture)}"></p>' for picture in question.pictures)
    return "[html]" + _escaped(html.escape(text, quote=False).replace("\n", "<br>") + images)


def _worked(execution: Execution) -> Iterator[tuple[str, str]]:
    language, goals = execution.problem.language, answer_goals(execution)
    working = [f"{title}: {'; '.join(lines)}" for title, lines in working_of(execution)]
    working.append(ANSWER.say(language, answer=key_of(execution)))
    for place, (goal, answer) in enumerate(zip(goals, execution.answers, strict=True), 1):
        which = AMOUNT if is_call(execution.tree, "compare") else WHICH
        unit = "%" if answer.is_percent else goal.unit.label(language) if goal.unit.powers else ""
        details = which.say(language, place=place, count=len(goals)) * (len(goals) > 1)
        details += IN_UNIT.say(language, unit=unit) * bool(unit)
        details += FIGURES.say(language) * _is_rough(goal)
        lines = [*map(str, _choices(goal, language)), f"~#{_escaped(WRONG.say(language))}"]
        general = _escaped("\n".join(working))
        yield TYPE_A_NUMBER.say(language, details=details), "#\n" + "\n".join([*lines, f"####{general}"]) + "\n"


def _choices(goal: Goal, language: Language) -> list[Choice]:
    """The right value under each school value of pi, then the wrong ones. Moodle takes the first that matches."""
    choices: list[Choice] = []
    for value in [goal.value, *goal.values.values()]:
        right = _choice(value, goal, RIGHT.say(language), is_right=True)
        typed = (right.value, round_to(right.value, THREE_FIGURES)) if _is_rough(goal) else (right.value,)
        choices += [right] * any(not any(old.takes(number) for old in choices) for number in typed)
    count = len(choices)
    for misconception in MISCONCEPTIONS:
        for _, mutant in islice(mutants_of(misconception, goal), MAX_MUTANTS):
            value = goal.values_of(mutant).get(goal.execution.floats.pi, 0)
            wrong = _choice(value, goal, misconception.feedback.say(language))
            is_new = all(abs(wrong.value - old.value) > wrong.tolerance + old.tolerance for old in choices)
            choices += [wrong] * (is_new and 1e-6 < wrong.value < 1e12)
    return choices[: count + MAX_MISTAKES]


def _choice(value: float, goal: Goal, feedback: str, is_right: bool = False) -> Choice:
    if goal.rounding:
        return Choice(round_to(value, goal.rounding), 0, feedback, is_right)
    return Choice(value, _tolerance(value, _is_rough(goal) or not _is_short(value)), feedback, is_right)


def _is_rough(goal: Goal) -> bool:
    """Whether the student has to round it, and is not told how."""
    return not goal.rounding and not _is_short(goal.value)


def _is_short(value: float) -> bool:
    return is_same(value, round(value, 2))


def _tolerance(value: float, is_rough: bool) -> float:
    """Half of the third significant figure; or, for a value that can be typed in full, less than a hundredth."""
    third = 0.005 * 10.0 ** math.floor(math.log10(abs(value) or 1))
    return third if is_rough else min(third, 0.005)


def _keyed(question: Question) -> tuple[str, str]:
    """Without a tree: a numerical question if the teacher's answer is one number, else a short answer or an essay."""
    if not question.answer:
        return "", ""
    language = question.problem.language
    try:
        values = read_values(question.answer, question.problem)
    except InputError:
        values = []
    if len(values) != 1 or not re.match(r"[-−$£€≈ ]*[\dπ][^:,;]*$|[$£€]?[\d,.]+[^\d:]*$", question.answer):
        return "", f"=%100%{_escaped(question.answer)}"
    (written,) = values
    unit = "%" if written.is_percent else written.unit.label(language) if written.unit.powers else ""
    value = written.value()
    right = Choice(value, _tolerance(value, not _is_short(value)), RIGHT.say(language), is_right=True)
    return TYPE_A_NUMBER.say(language, details=IN_UNIT.say(language, unit=unit) * bool(unit)), f"#{right}"


def _plain(value: float) -> str:
    return f"{Decimal(f'{value:.12g}'):f}"


def _escaped(text: str) -> str:
    return re.sub(r"\r\n?|\n", r"\\n", re.sub(r"[\\~=#{}:]", r"\\\g<0>", text))
