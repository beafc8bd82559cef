"""Marking a whole typed answer: choosing its values, and matching them to what the problem asks."""

import math
import re
from contextlib import suppress
from dataclasses import replace

from geotutor.marking.goals import Sought, agrees, answer_goals, is_same
from geotutor.marking.marks import RIGHT, WRONG, Mark, is_right, mark_value
from geotutor.marking.multiple_choice import chosen_letter, text_of
from geotutor.marking.several_answers import SEVERAL, is_named_for, mark_parts
from geotutor.marking.which_is_greater import EQUAL, claimed_side, greater_side
from geotutor.marking.written import UNREADABLE, Written, read_values
from kg.tables import Words
from solver.errors import MAX_CHARACTERS, InputError
from solver.explaining.final_answers import final_answers
from solver.trees.execution import Execution
from solver.trees.nodes import is_call, numbers_in, walk

HEDGE = re.compile(r"\b(?:or|maybe|between)\b|或|还是", re.I)
BETWEEN_DIGITS = re.compile(r"(?<=\d)[,，](?=\d)")
SENTENCE = re.compile(r"\b(?!and\b)[a-z]{2}|=|(?![和与])[\u4e00-\u9fff]", re.I)
REMAINDER = re.compile(r"\d ?(?:r|rem|remainder|余|……)\.? ?\d", re.I)
NO_REMAINDER = Words("Write it as a decimal or a fraction, not with a remainder.", "请写成小数或分数，不要写余数。")
ONE_ANSWER = Words("I see more than one answer. Give just one.", "我看到了不止一个答案，请只写一个。")
NO_LETTER = Words("I can't match that letter to a value. Type the value itself.", "我对不上这个选项，请直接写出数值。")
BOTH_AMOUNTS = Words(
    "Work out the two amounts to compare, and give both with “and” between them.",
    "请算出要比较的两个量，都写出来，用逗号隔开。",
)
CLAIMS = (
    Words("the first is greater", "第一个更大"),
    Words("the second is greater", "第二个更大"),
    Words("they are equal", "两者相等"),
)


def mark(typed: str, execution: Execution) -> Mark:
    """Mark an answer to the problem. Nothing that a student types raises an error."""
    goals = answer_goals(execution)
    if is_call(execution.tree, "compare"):
        return _mark_comparison(typed, goals)
    if letter := chosen_letter(typed, execution.problem):
        return _mark_choice(*letter, goals)
    return mark_goals(typed, goals)


def is_reached(typed: str, goal: Sought) -> bool:
    """Whether the answer is right for this one goal. It is quick, as it looks for no mistake."""
    try:
        values = answers_in(typed, [goal])
    except InputError:
        return False
    return len(values) == 1 and is_right(values[0], goal)


def mark_goals(typed: str, goals: list[Sought]) -> Mark:
    language = goals[0].execution.problem.language
    if len(goals) == 1 and REMAINDER.search(typed[:MAX_CHARACTERS]):
        return Mark("ungraded", None, NO_REMAINDER.say(language), None)
    try:
        values = answers_in(typed, goals)
    except InputError as error:
        return Mark("ungraded", None, error.say(language), None)
    if len(goals) > 1 and 0 < len(values) <= len(goals):
        return mark_parts(values, goals)
    if len(values) == 1:
        return mark_value(values[0], goals[0])
    read_as = "; ".join(value.shown(language) for value in values) or None
    reason = UNREADABLE if not values else ONE_ANSWER if len(goals) == 1 else SEVERAL
    return Mark("ungraded", None, reason.say(language, count=len(goals)), read_as, is_incomplete=not values)


def answers_in(typed: str, goals: list[Sought]) -> list[Written]:
    """The values that are offered as answers, less repeats, earlier working, and the problem's own numbers."""
    execution = goals[0].execution
    values = read_values(typed, execution.problem)
    if len(values) < len(goals) and not any(goal.is_met_by(value) for goal in goals for value in values):
        with suppress(InputError):  # 36,26 is no decimal where two answers are due
            parted = read_values(BETWEEN_DIGITS.sub("; ", typed), execution.problem)
            values = parted if len(parted) == len(goals) else values
    if len(values) > len(goals):
        values = [v for at, v in enumerate(values) if not any(_restates(later, v) for later in values[at + 1 :])]
    if len(values) <= len(goals) or HEDGE.search(typed):
        return values
    if len(execution.targets) == 1 and (named := [value for value in values if is_named_for(value, goals[0], values)]):
        return named
    if not any(value.follows_working or SENTENCE.search(value.before + " " + value.after) for value in values):
        return values  # a bare list, which may be guesses
    givens = [given.leaf for given in execution.problem.givens] or numbers_in(execution.tree)
    known = [leaf.size * (100 if leaf.is_percent else 1) for leaf in givens]
    known += [execution.floats.of[path] for goal in goals for path, _ in walk(goal.node, goal.path)]
    fresh = [v for v in values if not _is_among(v, known) or any(goal.is_met_by(v) for goal in goals)]
    if len(fresh) > len(goals) and all(value.follows_working for value in fresh[: -len(goals)]):
        fresh = fresh[-len(goals) :]
    return fresh if len(fresh) == len(goals) else values


def _is_among(written: Written, known: list[float]) -> bool:
    return not written.follows_working and any(is_same(written.value(), number) for number in known)


def _restates(later: Written, earlier: Written) -> bool:
    """As in "25π, about 78.5" and "28 m² (280,000 cm²)"."""
    has_units = later.unit.powers and earlier.unit.powers
    if has_units and later.unit.dimension != earlier.unit.dimension:
        return False
    factor = float(earlier.unit.size / later.unit.size) if has_units else 1
    factor *= 100 ** (later.is_percent - earlier.is_percent)
    return agrees(later, {pi: earlier.value(pi) for pi in (math.pi, 3.14)}, factor)


def _mark_choice(letter: str, rest: str, goals: list[Sought]) -> Mark:
    """A letter is marked as the value that it stands for. With a value beside it, the two must agree."""
    problem = goals[0].execution.problem
    marks = {choice.letter.upper(): mark_goals(text_of(choice, problem), goals) for choice in problem.choices}
    if re.search(r"\d|π", rest):
        beside = mark_goals(rest, goals)
        is_agreed = (beside.verdict == "right") == (marks[letter].verdict == "right")
        return beside if is_agreed else Mark("ungraded", None, ONE_ANSWER.say(problem.language), None)
    if (ours := final_answers(goals[0].execution)[0].choice.upper()) == letter:
        return Mark("right", None, RIGHT.say(problem.language), letter)
    if not ours and [found.verdict for found in marks.values()].count("right") != 1:
        return Mark("ungraded", None, NO_LETTER.say(problem.language), letter)
    if marks[letter].verdict == "ungraded" or (ours and marks[letter].verdict == "right"):
        # Another option is the right one, however near this one comes.
        return Mark("wrong", None, WRONG.say(problem.language), letter)
    return replace(marks[letter], read_as=f"{letter} ({marks[letter].read_as})")


def _mark_comparison(typed: str, goals: list[Sought]) -> Mark:
    execution = goals[0].execution
    language = execution.problem.language
    claim = claimed_side(typed, execution) if len(typed) <= MAX_CHARACTERS else None
    amounts = mark_goals(typed, goals)
    if claim is None:
        return replace(amounts, feedback=BOTH_AMOUNTS.say(language)) if amounts.is_incomplete else amounts
    read_as = CLAIMS[claim].say(language)
    if claim != greater_side(execution) or (claim != EQUAL and _misstates_gap(typed, goals)):
        return Mark("wrong", None, WRONG.say(language), read_as)
    return Mark("right", None, RIGHT.say(language), read_as)


def _misstates_gap(typed: str, goals: list[Sought]) -> bool:
    """Whether "the first, by 3 cm²" has the wrong difference."""
    first, second = goals
    try:
        stated = re.search(r"(?:\bby |[大多小少长短]了?)(\D?\d.*)", typed)
        values = read_values(stated[1], first.execution.problem) if stated else []
    except InputError:
        return False
    pis = first.values | second.values
    gaps = {pi: abs(first.values.get(pi, first.value) - second.values.get(pi, second.value)) for pi in pis}
    return len(values) == 1 and not any(agrees(values[0], gaps, factor) for factor in first.factors(values[0]))
