"""Moodle's GIFT format: a numerical question for each answer, with feedback for each likely mistake."""

import html
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice

from geotutor.figures import drawing_of
from geotutor.marking.goals import SCHOOL_PIS, Sought, answer_goals, cut_to, is_same, places_of, round_to
from geotutor.marking.keys import SPARE_SPACE, key_amounts, mark_by_key
from geotutor.marking.marks import RIGHT, WRONG, is_right
from geotutor.marking.misconceptions import MAX_MUTANTS, MISCONCEPTIONS, mutants_of
from geotutor.marking.written import Written
from geotutor.question import Question, data_address, execution_of, key_lines, key_parts
from kg.tables import Language, Words
from solver.explaining.steps import worked_steps
from solver.problem import Rounding
from solver.trees.execution import Execution
from solver.trees.nodes import Number, is_call

MAX_MISTAKES = 12
MAX_WORDS = 3  # of a key that Moodle can match; a longer one is for the teacher to read
ROUNDINGS = [*(Rounding("figures", digits) for digits in (3, 4)), *(Rounding("places", places) for places in range(4))]
# Moodle passes over comments, and importing the file again finds the problem's tree and key in them.
TREE_COMMENT, KEY_COMMENT = "// tree: ", "// key: "
# Moodle takes one plain number, so the question must say which, and in what unit.
TYPE_A_NUMBER = Words("(Type only a number{details}.)", "（只填一个数{details}。）")
HOW_TO_TYPE = re.compile(r"\n[(（](?:Type only a number|只填一个数).*\s*$")
ANSWER = Words("Answer: {answer}", "答案：{answer}")
WHICH = Words(": answer {place} of {count}", "：{count}个答案中的第{place}个")
AMOUNT = Words(": amount {place} of the 2 to compare", "：要比较的两个量中的第{place}个")
LABEL = Words(", {label}", "，{label}")
RATIO = Words(", the ratio's first term divided by its second", "，即比值")
IN_UNIT = Words(", in {unit}", "，单位是{unit}")
FIGURES = Words(", to at least 3 significant figures", "，至少保留3位有效数字")


@dataclass(frozen=True)
class Band:
    """The numbers within `tolerance` of `value`, and what Moodle says of them."""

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
    bodies = list(_worked(question, execution) if execution else _keyed(question))
    for place, (instruction, answers) in enumerate(bodies, 1):
        title = f"{number}.{place}" if len(bodies) > 1 else str(number)
        yield f"{comments}::geotutor {title}::{_text(question, instruction)}{{{answers}}}\n"


def _text(question: Question, instruction: str) -> str:
    text = "\n".join(filter(None, [question.problem.text, instruction]))
    if not (pictures := question.pictures or drawing_of(question.problem)):
        return "[plain]" + _escaped(text)
    images = "".join(f'<p><img alt="" src="{data_address(picture)}"></p>' for picture in pictures)
    return "[html]" + _escaped(html.escape(text, quote=False).replace("\n", "<br>") + images)


def _worked(question: Question, execution: Execution) -> Iterator[tuple[str, str]]:
    language, goals = execution.problem.language, answer_goals(execution)
    working = [f"{step.heads('; '.join(step.statements))} {step.why}".strip() for step in worked_steps(execution)]
    working.append(ANSWER.say(language, answer="; ".join(key_lines(question))))
    headings = {place: part.heading for part in key_parts(question) for place in part.places}
    for place, (goal, answer) in enumerate(zip(goals, execution.answers, strict=True)):
        which = AMOUNT if is_call(execution.tree, "compare") else WHICH
        label = " ".join(filter(None, [headings[place], goal.asked.form if goal.asked.form in ("x", "y") else ""]))
        unit = "%" if answer.is_percent else goal.unit.label(language) if goal.unit.powers else ""
        details = _details(which, place, len(goals), label, unit, language) + RATIO.say(language) * answer.is_ratio
        details += FIGURES.say(language) * (not goal.rounding and not _is_short(goal.value))
        lines = [*map(str, _bands(goal, language)), f"~#{_escaped(WRONG.say(language))}"]
        general = _escaped("\n".join(working))
        yield TYPE_A_NUMBER.say(language, details=details), "#\n" + "\n".join([*lines, f"####{general}"]) + "\n"


def _details(which: Words, place: int, count: int, label: str, unit: str, language: Language) -> str:
    details = which.say(language, place=place + 1, count=count) * (count > 1)
    return details + LABEL.say(language, label=label) * bool(label) + IN_UNIT.say(language, unit=unit) * bool(unit)


def _bands(goal: Sought, language: Language) -> list[Band]:
    """The right values, then the wrong ones. Moodle takes the first that matches."""
    values = [goal.value, *goal.values.values(), *goal.approximations]
    values = [round_to(value, goal.rounding) for value in values] if goal.rounding else values
    bands = _right_bands(values, lambda typed: is_right(Written(Number(typed)), goal), language)
    count = len(bands)
    for misconception in MISCONCEPTIONS:
        for _, mutant in islice(mutants_of(misconception, goal), MAX_MUTANTS):
            value = goal.values_of(mutant).get(goal.execution.floats.pi, 0)
            value = round_to(value, goal.rounding) if goal.rounding else value
            # Half of the third significant figure, as it earns no credit and only names the mistake.
            tolerance = 0 if goal.rounding or _is_short(value) else 0.005 * 10.0 ** math.floor(math.log10(abs(value)))
            wrong = Band(value, tolerance, misconception.feedback.say(language))
            is_new = all(abs(value - old.value) > tolerance + old.tolerance + 1e-9 for old in bands)
            bands += [wrong] * (is_new and 1e-6 < abs(value) < 1e12)
    return bands[: count + MAX_MISTAKES]


def _right_bands(values: Sequence[float], accepts: Callable[[str], bool], language: Language) -> list[Band]:
    """Each value and each rounding of it that our own marking accepts. One wide band would credit all between them."""
    found = [(value, 0 if is_same(value, round(value, 3)) else min(0.0001, abs(value) / 10**4)) for value in values]
    for value in values:
        found += [(round_to(value, rounding), 0) for rounding in ROUNDINGS] + [(cut_to(value, 2), 0)]
    bands: list[Band] = []
    for value, tolerance in dict.fromkeys(found):
        if not any(old.takes(value) for old in bands) and (not bands or accepts(_plain(value))):
            bands.append(Band(value, tolerance, RIGHT.say(language), is_right=True))
    return bands


def _is_short(value: float) -> bool:
    return is_same(value, round(value, 2))


def _keyed(question: Question) -> Iterator[tuple[str, str]]:
    """Without a tree: a numerical question for each amount in the teacher's answer, or a short answer, or an essay."""
    key, language, parts = question.answer or "", question.problem.language, key_parts(question)
    amounts = key_amounts(key, question.problem)
    if not amounts or any(amount.is_ratio for amount in amounts):
        yield "", _in_words(key)
        return
    for place, amount in enumerate(amounts):
        unit = "%" if amount.is_percent else amount.unit.label(language) if amount.unit.powers else ""
        label = parts[place].heading if len(parts) == len(amounts) else ""
        details = _details(WHICH, place, len(amounts), label, unit, language)
        details += FIGURES.say(language) * (not amount.decimal and not _is_short(amount.value()))
        lines = map(str, _amount_bands(amount, key if len(amounts) == 1 else amount.shown(language), question))
        yield TYPE_A_NUMBER.say(language, details=details), "#\n" + "\n".join(lines) + "\n"


def _amount_bands(amount: Written, key: str, question: Question) -> list[Band]:
    def accepts(typed: str) -> bool:
        return mark_by_key(typed, key, question.problem).verdict == "right"

    value, language = amount.value(), question.problem.language
    bands = _right_bands(list(dict.fromkeys(map(amount.value, SCHOOL_PIS))), accepts, language)
    half_place = 0.4999 * 10.0 ** -places_of(amount.decimal or "")
    if all(accepts(_plain(value + side * half_place)) for side in (-1, 1)):  # her 78.5 admits 78.54
        bands[0] = replace(bands[0], tolerance=half_place)
    return bands


def _in_words(key: str) -> str:
    if not key or len(re.findall(r"[A-Za-z]{2,}|[\u4e00-\u9fff]{1,4}", key)) > MAX_WORDS:
        return f"####{_escaped(key)}" * bool(key)
    spellings = dict.fromkeys([key, SPARE_SPACE.sub("", key), re.sub(r"^\((\w)\)$", r"\1", key)])
    # To Moodle * stands for any text, and -> makes a matching question: -*> still matches an arrow.
    return " ".join("=%100%" + _escaped(one).replace("*", r"\*").replace("->", "-*>") for one in spellings)


def _plain(value: float) -> str:
    return f"{Decimal(f'{value:.12g}'):f}"


def _escaped(text: str) -> str:
    return re.sub(r"\r\n?|\n", r"\\n", re.sub(r"[\\~=#{}:]", r"\\\g<0>", text))
