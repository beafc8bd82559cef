"""Marking a whole typed answer: choosing its values, and matching them to what the problem asks."""

import math
import re
from dataclasses import replace
from itertools import permutations

from geotutor.marking.goals import Goal, agrees, answer_goals, is_same
from geotutor.marking.marks import RIGHT, WRONG, Mark, is_right, mark_value
from geotutor.marking.which_is_greater import EQUAL, claimed_side, greater_side
from geotutor.marking.written import UNREADABLE, Written, read_values
from kg.tables import Words
from solver.errors import MAX_CHARACTERS, InputError
from solver.trees.execution import Execution
from solver.trees.nodes import is_call, numbers_in, walk

MAX_REORDERED = 4
HEDGE = re.compile(r"\b(?:or|maybe|between)\b|或|还是", re.I)
REMAINDER = re.compile(r"\d ?(?:r|rem|remainder|余|……)\.? ?\d", re.I)
NO_REMAINDER = Words("Write it as a decimal or a fraction, not with a remainder.", "请写成小数或分数，不要写余数。")
ONE_ANSWER = Words("I see more than one answer. Give just one.", "我看到了不止一个答案，请只写一个。")
SEVERAL = Words(
    "The question asks for {count} answers. Give them all, in order, with “and” between them.",
    "这道题有{count}个答案，请按顺序都写出来，用逗号隔开。",
)
IN_ORDER = Words("Give your answers in the order that the question asks for them.", "请按题目提问的顺序写答案。")
ONE_OF = Words("Answer {place}: {feedback}", "第{place}个答案：{feedback}")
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
    return mark_goals(typed, goals)


def is_reached(typed: str, goal: Goal) -> bool:
    """Whether the answer is right for this one goal. It is quick, as it looks for no mistake."""
    try:
        values = answers_in(typed, [goal])
    except InputError:
        return False
    return len(values) == 1 and is_right(values[0], goal)


def mark_goals(typed: str, goals: list[Goal]) -> Mark:
    language = goals[0].execution.problem.language
    if len(goals) == 1 and REMAINDER.search(typed[:MAX_CHARACTERS]):
        return Mark("ungraded", None, NO_REMAINDER.say(language), None)
    try:
        values = answers_in(typed, goals)
    except InputError as error:
        return Mark("ungraded", None, error.say(language), None)
    read_as = "; ".join(value.shown(language) for value in values) or None
    if len(values) != len(goals):
        reason = UNREADABLE if not values else ONE_ANSWER if len(goals) == 1 else SEVERAL
        return Mark("ungraded", None, reason.say(language, count=len(goals)), read_as)
    if len(goals) == 1:
        return mark_value(values[0], goals[0])
    if all(map(is_right, values, goals)):
        return Mark("right", None, RIGHT.say(language), read_as)
    if len(goals) <= MAX_REORDERED and any(all(map(is_right, order, goals)) for order in permutations(values)):
        # Units can show which answer is which; bare numbers could be a radius and a diameter mixed up.
        is_clear = len({value.unit.dimension for value in values}) == len(values)
        if is_clear or is_call(goals[0].execution.tree, "compare"):
            return Mark("right", None, RIGHT.say(language), read_as)
        return Mark("ungraded", None, IN_ORDER.say(language), read_as)
    marks = list(map(mark_value, values, goals))
    worst = min(marks, key=lambda found: ("wrong", "ungraded", "right").index(found.verdict))
    feedback = ONE_OF.say(language, place=marks.index(worst) + 1, feedback=worst.feedback)
    return replace(worst, feedback=feedback, read_as=read_as)


def answers_in(typed: str, goals: list[Goal]) -> list[Written]:
    """The values that are offered as answers, less repeats, earlier working, and the problem's own numbers."""
    execution = goals[0].execution
    values = read_values(typed, execution.problem)
    if len(values) > len(goals):
        values = [v for at, v in enumerate(values) if not any(_restates(later, v) for later in values[at + 1 :])]
    if len(values) <= len(goals) or HEDGE.search(typed):
        return values
    givens = [given.leaf for given in execution.problem.givens] or numbers_in(execution.tree)
    known = [float(leaf.value) * (100 if leaf.is_percent else 1) for leaf in givens]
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


def _mark_comparison(typed: str, goals: list[Goal]) -> Mark:
    execution = goals[0].execution
    language = execution.problem.language
    claim = claimed_side(typed, execution) if len(typed) <= MAX_CHARACTERS else None
    amounts = mark_goals(typed, goals)
    if claim is None:
        is_incomplete = amounts.feedback in (UNREADABLE.say(language), SEVERAL.say(language, count=2))
        return replace(amounts, feedback=BOTH_AMOUNTS.say(language)) if is_incomplete else amounts
    read_as = CLAIMS[claim].say(language)
    if claim != greater_side(execution) or (claim != EQUAL and _misstates_gap(typed, goals)):
        return Mark("wrong", None, WRONG.say(language), read_as)
    return Mark("right", None, RIGHT.say(language), read_as)


def _misstates_gap(typed: str, goals: list[Goal]) -> bool:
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
