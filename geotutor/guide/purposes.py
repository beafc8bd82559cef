"""What a step of plain arithmetic finds, and what for, as in "Find half of 70 cm. That gives the base"."""

from collections.abc import Callable

from geotutor.marking.goals import Sought
from kg.formulas import OPERATORS
from kg.tables import Words
from solver.explaining.naming import node_name, slot_at
from solver.trees.nodes import Call, Number, Path, is_call, node_at

FIND = Words("Find {what}. {why}", "求{what}。{why}")
FOR_A_FORMULA = Words("That gives the {slot}, which we need for the {formula}.", "它就是求{formula}要用的{slot}。")
FOR_THE_ANSWER = Words("That gives what the question asks for.", "它就是题目要求的量。")
FOR_LATER = Words("A later step needs it.", "后面要用到它。")

COMMA = Words(", ", "、")
TOTAL = Words("the total of {a} and {b}", "{a}与{b}的和")
DIFFERENCE = Words("the difference when {b} is taken from {a}", "{a}减去{b}的差")
GAP = Words("the difference between {a} and {b}", "{a}与{b}的差")
ROOT = Words("the square root of {a}", "{a}的平方根")
PRODUCT = Words("the product of {a} and {b}", "{a}与{b}的积")
TWICE = Words("twice {b}", "{b}的2倍")
LOTS = Words("{a} lots of {b}", "{a}个{b}是多少")
SHARE_OF = Words("{a} of {b}", "{b}的{a}")
AT_A_RATE = Words("what {b} comes to at {a}", "按{a}算，{b}一共是多少")
HALF = Words("half of {a}", "{a}的一半")
EQUAL_SHARE = Words("one of {b} equal shares of {a}", "{a}平均分成{b}份后，每份是多少")
FITS = Words("how many times {b} goes into {a}", "{a}里面有几个{b}")
TIME_TAKEN = Words("how much is needed for {a} at {b}", "按{b}算，{a}需要多少")
QUOTIENT = Words("the result of dividing {a} by {b}", "{a}除以{b}的商")


def purpose_of(goal: Sought, shown: Callable[[Path], str]) -> str:
    """`shown` gives a node's value as the student has met it."""
    return FIND.say(goal.execution.problem.language, what=_what(goal, shown), why=_why(goal))


def _why(goal: Sought) -> str:
    tree, language = goal.execution.tree, goal.execution.problem.language
    if slot := slot_at(tree, goal.path):
        formula = node_name(node_at(tree, goal.path[:-1]), language)
        return FOR_A_FORMULA.say(language, slot=slot.label.say(language), formula=formula)
    is_answer = any(target.path == goal.path for target in goal.execution.targets) and not is_call(tree, "compare")
    return (FOR_THE_ANSWER if is_answer else FOR_LATER).say(language)


def _what(goal: Sought, shown: Callable[[Path], str]) -> str:
    node, language = goal.node, goal.execution.problem.language
    assert isinstance(node, Call)
    *firsts, last = paths = _operands(node, goal.path)
    if node.name == "sqrt":
        return ROOT.say(language, a=shown(last))
    if node.name not in ("+", "-", "*", "/"):
        return OPERATORS[node.name].frame.say(language).format(*map(shown, paths))
    subtraction = GAP if goal.value >= 0 else DIFFERENCE
    words = {"+": TOTAL, "-": subtraction, "*": PRODUCT}.get(node.name) or _division(goal, firsts[0], last)
    if node.name == "*" and len(paths) == 2:
        for a, b in (paths, paths[::-1]):
            if special := _multiplication(goal, a, b):
                return special.say(language, a=shown(a), b=shown(b))
    return words.say(language, a=COMMA.say(language).join(map(shown, firsts)), b=shown(last))


def _operands(node: Call, path: Path) -> list[Path]:
    """3 + 4 + 5 is one step, with three."""
    first, *others = [(*path, place) for place in range(len(node.args))]
    inner = node.args[0]
    runs_on = node.name in ("+", "*") and isinstance(inner, Call) and inner.name == node.name
    return [*(_operands(inner, first) if runs_on and isinstance(inner, Call) else [first]), *others]


def _multiplication(goal: Sought, a: Path, b: Path) -> Words | None:
    """The words for `a` acting on `b`, where the units or the number make that plain."""
    factor, (unit, other) = node_at(goal.execution.tree, a), map(goal.execution.unit_at, (a, b))
    if unit.is_rate and other.powers and not other.is_rate and not goal.unit.is_rate:
        return AT_A_RATE
    if unit.powers or not isinstance(factor, Number) or not factor.is_rational:
        return None
    if factor == Number("2"):
        return TWICE
    if factor.is_percent or ("/" in factor.literal and 0 < factor.value < 1):
        return SHARE_OF
    return LOTS if other.powers and factor.value.denominator == 1 and factor.value > 1 else None


def _division(goal: Sought, a: Path, b: Path) -> Words:
    execution = goal.execution
    top, bottom, divisor = execution.unit_at(a), execution.unit_at(b), execution.floats.of[b]
    if node_at(execution.tree, b) == Number("2"):
        return HALF
    if top.powers and top == bottom and execution.floats.of[a] >= divisor:
        return FITS
    if top.powers and not bottom.powers and divisor > 1 and divisor.is_integer():
        return EQUAL_SHARE
    return TIME_TAKEN if bottom.is_rate and not top.is_rate else QUOTIENT
