"""A teacher's own answers: checking the solver against one, and marking a student against one."""

import math
import re
from contextlib import suppress
from difflib import SequenceMatcher

from geotutor.marking import Mark, mark
from geotutor.marking.answers import BETWEEN_DIGITS, answers_in
from geotutor.marking.goals import SCHOOL_PIS, agrees, answer_goals, places_of
from geotutor.marking.marks import RIGHT, WRONG, is_right
from geotutor.marking.respelling import PART, cleaned
from geotutor.marking.several_answers import SEVERAL, in_order_of
from geotutor.marking.written import BLANK, UNREADABLE, Written, read_values
from kg.formulas import SHAPES
from kg.tables import Words
from solver.errors import MAX_CHARACTERS, InputError
from solver.problem import Problem
from solver.trees.execution import Execution

WORD = re.compile(r"[^\W\d_a-z]{1,4}|[a-z]+")  # Chinese has no spaces, and its words and units are short
CLAIM = re.compile(r"\b(?:yes|no|not|true|false|because|than)\b|[是不否对错能够因<>]", re.I)
SPARE_SPACE = re.compile(r"(?<!\d) | (?!\d)")  # the space in 1 1/2 is not spare
SIMILAR = 0.6  # a misspelling, or the same thing said a little differently

NOT_THE_KEY = Words("That isn't your teacher's answer. Try again.", "这和老师的答案不一样，再试一次。")
FOR_THE_TEACHER = Words(
    "I can't tell if that is right. It is saved, and your teacher can read it.",
    "我判断不了这个答案对不对。已经保存，老师可以看到。",
)


def gives_key(execution: Execution | None, key: str) -> bool:
    """Whether the key would be marked right, or lacks only the rounding that the problem asks for.

    This is the one check for teachers and annotators. None stands for a tree with no value.
    """
    with suppress(InputError):  # the key can't be read, or the exact value is past its limit
        if execution is None:
            return False
        goals = answer_goals(execution)
        if (len(goals) > 1 or execution.problem.choices) and mark(key, execution).verdict == "right":
            return True
        values = answers_in(key, goals)
        pairs = zip(values, goals, strict=False)
        return len(values) == len(goals) and all(
            is_right(value, goal) or (goal.rounding and goal.is_met_by(value)) for value, goal in pairs
        )
    return False


def mark_by_key(typed: str, key: str, problem: Problem) -> Mark:
    """Amounts are compared by value. Words are wrong only where that is plain; the rest is left to the teacher.

    >>> [mark_by_key(typed, "1.5 m", Problem()).verdict for typed in ("150 cm", "3/2", "1.5 cm", "long")]
    ['right', 'right', 'wrong', 'ungraded']
    """
    language = problem.language
    try:
        said, wanted = _plain(typed[:MAX_CHARACTERS], problem), _plain(key, problem)
    except InputError as error:
        return Mark("ungraded", None, error.say(language), None)
    if not said:
        return Mark("ungraded", None, BLANK.say(language), None)
    if SPARE_SPACE.sub("", said) == SPARE_SPACE.sub("", wanted):
        return Mark("right", None, RIGHT.say(language), None)
    if amounts := key_amounts(key, problem):
        return _mark_amounts(typed, amounts, problem)
    is_one_word = all(WORD.fullmatch(text) for text in (said, wanted))
    is_same_kind = said.isascii() == wanted.isascii() and (len(said) == 1) == (len(wanted) == 1)
    if is_one_word and is_same_kind and SequenceMatcher(None, said, wanted).ratio() < SIMILAR:
        return Mark("wrong", None, NOT_THE_KEY.say(language), None)
    return Mark("ungraded", None, FOR_THE_TEACHER.say(language), None)


def _plain(text: str, problem: Problem) -> str:
    """Less an article, a choice's brackets, and a shape that the question has named: "an isosceles triangle"."""
    words = " ".join(cleaned(text).casefold().split()).strip(" .。!")
    words = re.sub(rf"^; {PART}([a-z])$|^\(?([a-z])\)$", r"\1\2", re.sub(r"^(?:an?|the) (?=[a-z]{3})", "", words))
    named = (name for shape in SHAPES.values() for name in shape.words if name in problem.text.casefold())
    return next((words.removesuffix(name).strip() for name in named if words[1:].endswith(name)), words)


def key_amounts(key: str, problem: Problem) -> list[Written]:
    """The key's values, if they are all that it says."""
    if not re.search(r"\d", key) or CLAIM.search(key):
        return []
    try:
        values = read_values(key, problem)
    except InputError:
        return []
    return values if len(WORD.findall(key.casefold())) <= 3 * len(values) else []


def _mark_amounts(typed: str, amounts: list[Written], problem: Problem) -> Mark:
    language = problem.language
    try:
        values = read_values(typed, problem)
        if len(values) < len(amounts):  # 36,26 is no decimal where two answers are due
            parted = read_values(BETWEEN_DIGITS.sub("; ", typed), problem)
            is_one_of_them = any(_is_same_amount(value, amount) for value in values for amount in amounts)
            values = parted if len(parted) == len(amounts) and not is_one_of_them else values
    except InputError as error:
        return Mark("ungraded", None, error.say(language), None)
    read_as = "; ".join(value.shown(language) for value in values) or None
    if len(values) != len(amounts):
        reason = UNREADABLE if not values else SEVERAL if len(values) < len(amounts) else FOR_THE_TEACHER
        return Mark("ungraded", None, reason.say(language, count=len(amounts)), read_as)
    values = in_order_of(values, amounts)
    if all(map(_is_same_amount, values, amounts)):
        return Mark("right", None, RIGHT.say(language), read_as)
    if all(any(_is_same_amount(value, amount) for value in values) for amount in amounts):
        return Mark("ungraded", None, FOR_THE_TEACHER.say(language), read_as)  # the order may not matter
    return Mark("wrong", None, WRONG.say(language), read_as)


def _is_same_amount(value: Written, key: Written) -> bool:
    has_units = value.unit.powers and key.unit.powers
    if (has_units and value.unit.dimension != key.unit.dimension) or (value.is_ratio and key.unit.powers):
        return False
    factor = float(key.unit.size / value.unit.size) if has_units else 1
    factors = [factor * 100 ** (value.is_percent - key.is_percent), *[factor] * key.is_percent]
    is_rounded = bool(key.decimal and places_of(key.decimal))  # her 78.5 admits 78.54 and 25π
    return any(
        agrees(value, {pi: key.value(pi) for pi in SCHOOL_PIS}, factor)
        or (is_rounded and agrees(key, {pi: value.value(pi) for pi in (math.pi, 3.14)}, 1 / factor))
        for factor in factors
    )
