"""Marking one written value against one goal."""

import math
import re
from dataclasses import dataclass
from typing import Literal

from geotutor.marking.goals import Sought, agrees, cut_to, is_same, places_of, round_to
from geotutor.marking.misconceptions import MISTAKES, diagnose
from geotutor.marking.written import RATIO_CUE, Written
from kg.tables import Words
from solver.problem import Rounding
from solver.trees.nodes import Number, Path

Verdict = Literal["right", "wrong", "ungraded"]

RIGHT = Words("That's right!", "答对了！")
WRONG = Words("Check your working, and try again.", "检查一下计算过程，再试一次。")
NOW_ROUND = Words("Nearly there. Now round it as the question asks.", "快好了。请按题目的要求取近似值。")
NOW_CONVERT = Words("That is the same amount. Now write it in {unit}.", "数量没错。请把它换算成以{unit}为单位。")
NOT_A_RATIO = Words(
    "I read that as a ratio, but the question asks for one number.", "我把它读成了一个比，但题目要的是一个数。"
)
NOW_SIMPLIFY = Words("That is the same ratio. Now write it in its simplest form.", "比值没错。请把它化成最简整数比。")
SIMPLEST = re.compile(r"simplest|lowest terms|simplif|最简|化简", re.I)
OTHER_PI = Words(
    "That's right! You took π as {yours}. I took it as {mine}, so my answer is a little different.",
    "答对了！你的π取{yours}，我取的是{mine}，所以我的答案略有不同。",
)
PI_NAMES = {math.pi: "3.14159…", 22 / 7: "22/7"}
WHICH_WAY = Words(
    "Check your rounding. The question says which way to round.", "检查一下近似值：题目说了该进还是该舍。"
)


@dataclass(frozen=True)
class Mark:
    verdict: Verdict  # "ungraded" costs no attempt
    mistake: str | None
    feedback: str
    read_as: str | None  # the answer as it was understood
    path: Path | None = None  # the node where the mistake was made
    parts: tuple["Mark", ...] = ()  # one for each answer that is due, where there are several
    is_incomplete: bool = False  # fewer values were given than are due


def is_right(written: Written, goal: Sought) -> bool:
    if (goal.is_conversion and goal.factors(written)[:1] != [1]) or _ratio_fault(written, goal):
        return False
    if not goal.rounding:
        return goal.is_met_by(written)
    return any(
        is_same(written.value(), wanted)
        for factor in goal.factors(written)
        for value in [*goal.values.values(), *goal.approximations]
        for wanted in (round_to(value, goal.rounding) * factor, round_to(value * factor, goal.rounding))
        if wanted or not round_to(value, goal.rounding)  # in a large enough unit everything rounds to 0
    )


def mark_value(written: Written, goal: Sought) -> Mark:
    language = goal.execution.problem.language
    read_as = written.shown(language)
    if is_right(written, goal):
        return Mark("right", None, _praise(written, goal), read_as)
    if fault := _ratio_fault(written, goal):
        return Mark("ungraded", None, fault.say(language), read_as)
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
    is_directed = slip == "rounding_slip" and goal.rounding and goal.rounding.direction != "nearest"
    feedback = WHICH_WAY if is_directed else MISTAKES[slip].feedback if slip else WRONG
    return Mark("wrong", slip, feedback.say(language), read_as)


def _praise(written: Written, goal: Sought) -> str:
    """With a word on why our answer differs, if the student took another value of pi."""
    language, mine = goal.execution.problem.language, goal.execution.floats.pi
    factors = goal.factors(written)
    exactly = [pi for pi, value in goal.values.items() if any(is_same(written.value(pi), value * f) for f in factors)]
    roughly = [pi for pi, value in goal.values.items() if any(agrees(written, {pi: value}, f) for f in factors)]
    if not (used := exactly or roughly) or mine in used:
        return RIGHT.say(language)
    return OTHER_PI.say(language, yours=PI_NAMES.get(used[0], used[0]), mine=PI_NAMES.get(mine, mine))


def _ratio_fault(written: Written, goal: Sought) -> Words | None:
    """2:30 is no answer in hours, and 4 : 6 is not yet the simplest form."""
    text = goal.execution.problem.text
    if not written.is_ratio:
        return None
    if goal.unit.powers or not (goal.asked.form == "ratio" or not text or RATIO_CUE.search(text)):
        return NOT_A_RATIO
    terms = [term.value for term in written.tree.args if isinstance(term, Number) and term.is_rational]
    is_simplest = len(terms) < 2 or (all(t.denominator == 1 for t in terms) and math.gcd(*map(int, terms)) == 1)
    return NOW_SIMPLIFY if not is_simplest and SIMPLEST.search(text) and goal.is_met_by(written) else None


def _unit_slip(written: Written, goal: Sought) -> str | None:
    """The right number with the wrong unit."""
    if not (written.unit.powers and agrees(written, goal.values, 1)):
        return None
    return "unit_scale" if goal.factors(written) else "unit_dimension"


def _is_cut_short(written: Written, goal: Sought) -> bool:
    if not goal.rounding or not goal.value or goal.factors(written)[:1] != [1]:
        return False
    places = goal.rounding.digits
    if goal.rounding.kind == "figures":
        places -= 1 + math.floor(math.log10(abs(goal.value)))
    return is_same(written.value(), cut_to(goal.value, places))


def _is_rough(written: Written, goal: Sought) -> bool:
    if not written.decimal or not written.value() or goal.factors(written)[:1] != [1]:
        return False
    return is_same(written.value(), round_to(goal.value, Rounding("places", places_of(written.decimal))))
