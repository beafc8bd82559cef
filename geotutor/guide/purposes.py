"""What a step of plain arithmetic finds, and what for, as in "Find half of 70 cm. That gives the base"."""

from collections.abc import Callable

from geotutor.marking.goals import Sought
from kg.tables import Words
from solver.explaining.naming import operation_in_words
from solver.explaining.rates import at_rate
from solver.explaining.shares import changes_the_whole, is_share, runs_on, whole_of_share
from solver.explaining.working import is_percentage
from solver.trees.nodes import Call, Number, Path, node_at

FIND = Words("Find {what}.", "求{what}。")
GIVES = Words(" That gives the {name}.", "它就是{name}。")

COMMA = Words(", ", "、")
TOTAL = Words("the total of {a} and {b}", "{a}与{b}的和")
DIFFERENCE = Words("the difference when {b} is taken from {a}", "{a}减去{b}的差")
GAP = Words("the difference between {a} and {b}", "{a}与{b}的差")
OPPOSITE = Words("the opposite of {b}", "{b}的相反数")
AS_PERCENTAGE = Words("{a} as a percentage", "{a}写成百分数是多少")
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


def purpose_of(goal: Sought, shown: Callable[[Path], str], name: str) -> str:
    """`shown` gives a node's value as the student has met it. `name` is what the result is, if that can be told."""
    language = goal.execution.problem.language
    return FIND.say(language, what=_what(goal, shown)) + GIVES.say(language, name=name) * bool(name)


def _what(goal: Sought, shown: Callable[[Path], str]) -> str:
    node, language = goal.node, goal.execution.problem.language
    assert isinstance(node, Call)
    *firsts, last = paths = _operands(node, goal.path)
    if node.name == "sqrt":
        return ROOT.say(language, a=shown(last))
    if node.name not in ("+", "-", "*", "/"):
        return operation_in_words(node, [shown(path) for path in paths], language, are_values=True)
    if (place := whole_of_share(node)) is not None:
        taken, count = (goal.execution.floats.of[path] for path in (paths[1 - place], last))
        return SHARE_OF.say(language, a=f"{taken:g}/{count:g}", b=shown(paths[place]))
    if node.name == "-" and node.args[0] == Number("0"):
        return OPPOSITE.say(language, b=shown(last))
    if (
        node.name == "*"
        and node.args[1] == Number("100")
        and len(paths) == 2
        and is_percentage(goal.execution, goal.path)
    ):
        return AS_PERCENTAGE.say(language, a=shown(paths[0]))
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
    return [*(_operands(inner, first) if runs_on(node, 0) and isinstance(inner, Call) else [first]), *others]


def _multiplication(goal: Sought, a: Path, b: Path) -> Words | None:
    """The words for `a` acting on `b`, where the units or the number make that plain."""
    factor, (unit, other) = node_at(goal.execution.tree, a), map(goal.execution.unit_at, (a, b))
    is_rate = (factor.unit if isinstance(factor, Number) else unit).is_rate
    if is_rate and other.powers and not other.is_rate and not goal.unit.is_rate:
        return AT_A_RATE
    if is_share(factor) or (changes_the_whole(factor) and goal.execution.floats.of[a] < 1):
        return SHARE_OF
    if unit.powers or not isinstance(factor, Number) or not factor.is_rational:
        return None
    if factor == Number("2"):
        return TWICE
    return LOTS if other.powers and factor.value.denominator == 1 and factor.value > 1 else None


def _division(goal: Sought, a: Path, b: Path) -> Words:
    execution = goal.execution
    top, bottom, divisor = execution.unit_at(a), execution.unit_at(b), execution.floats.of[b]
    if node_at(execution.tree, b) == Number("2"):
        return HALF
    if at_rate(execution, goal.path):
        return TIME_TAKEN
    if top.powers and top == bottom and execution.floats.of[a] >= divisor:
        return FITS
    if top.powers and not bottom.powers and divisor > 1 and divisor.is_integer():
        return EQUAL_SHARE
    return TIME_TAKEN if bottom.is_rate and not top.is_rate else QUOTIENT
