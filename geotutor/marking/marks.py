"""Marking one written value against one goal."""

import math
from dataclasses import dataclass
from typing import Literal

from geotutor.marking.goals import Goal, agrees, cut_to, is_same, places_of, round_to
from geotutor.marking.misconceptions import MISTAKES, diagnose
from geotutor.marking.written import Written
from kg.tables import Words
from solver.problem import Rounding
from solver.trees.nodes import Path

Verdict = Literal["right", "wrong", "ungraded"]

RIGHT = Words("That's right!", "答对了！")
WRONG = Words("Check your working, and try again.", "检查一下计算过程，再试一次。")
NOW_ROUND = Words("Nearly there. Now round it as the question asks.", "快好了。请按题目的要求取近似值。")
NOW_CONVERT = Words("That is the same amount. Now write it in {unit}.", "数量没错。请把它换算成以{unit}为单位。")


@dataclass(frozen=True)
class Mark:
    verdict: Verdict  # "ungraded" costs no attempt
    mistake: str | None
    feedback: str
    read_as: str | None  # the answer as it was understood
    path: Path | None = None  # the node where the mistake was made


def is_right(written: Written, goal: Goal) -> bool:
    if goal.is_conversion and goal.factors(written)[:1] != [1]:
        return False
    if not goal.rounding:
        return goal.is_met_by(written)
    return any(
        is_same(written.value(), wanted)
        for factor in goal.factors(written)
        for value in goal.values.values()
        for wanted in (round_to(value, goal.rounding) * factor, round_to(value * factor, goal.rounding))
        if wanted or not round_to(value, goal.rounding)  # in a large enough unit everything rounds to 0
    )


def mark_value(written: Written, goal: Goal) -> Mark:
    language = goal.execution.problem.language
    read_as = written.shown(language)
    if is_right(written, goal):
        return Mark("right", None, RIGHT.say(language), read_as)
    slip = _unit_slip(written, goal)
    if _is_cut_short(written, goal):
        slip = "rounding_slip"
    elif goal.is_met_by(written):
        is_unconverted = goal.is_conversion and goal.factors(written)[:1] != [1]
        reminder = NOW_CONVERT if is_unconverted else NOW_ROUND
        return Mark("ungraded", None, reminder.say(language, unit=goal.unit.label(language)), read_as)
    if not slip and (found := diagnose(written, goal)):
        misconception, path = found
        return Mark("wrong", misconception.name, misconception.feedback.say(language), read_as, path)
    slip = slip or ("rough_rounding" if _is_rough(written, goal) else None)
    return Mark("wrong", slip, (MISTAKES[slip].feedback if slip else WRONG).say(language), read_as)


def _unit_slip(written: Written, goal: Goal) -> str | None:
    """The right number with the wrong unit."""
    if not (written.unit.powers and agrees(written, goal.values, 1)):
        return None
    return "unit_scale" if goal.factors(written) else "unit_dimension"


def _is_cut_short(written: Written, goal: Goal) -> bool:
    if not goal.rounding or not goal.value or goal.factors(written)[:1] != [1]:
        return False
    places = goal.rounding.digits
    if goal.rounding.kind == "figures":
        places -= 1 + math.floor(math.log10(abs(goal.value)))
    return is_same(written.value(), cut_to(goal.value, places))


def _is_rough(written: Written, goal: Goal) -> bool:
    if not written.decimal or not written.value() or goal.factors(written)[:1] != [1]:
        return False
    return is_same(written.value(), round_to(goal.value, Rounding("places", places_of(written.decimal))))
