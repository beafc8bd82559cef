"""The audit: rules that hold a tree to the problem's words. They know nothing of the network, and never guess.

A finding that fails is a veto: the result is unsure, and the finding names the words.
"""

import math
import re
from collections.abc import Callable, Iterator

from kg.tables import Words
from solver.deciding.candidates import try_tree
from solver.deciding.negation import ignored_negation
from solver.deciding.qualifiers import ignored_qualifier
from solver.deciding.stated_rates import applies_rate, ignored_rate
from solver.deducing.account import Account
from solver.problem import Problem, Span
from solver.reading.cues import needs_picture
from solver.reading.reader import MASK
from solver.solution import Finding
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Number, has_unknown, is_call, walk
from solver.trees.prefix import given_index
from solver.trees.queries import formula_of, formulas_in, used_givens

DOUBTS = {
    "number": Words(
        "I'm not sure how to read “{words}”. Please check that number.", "我不确定“{words}”是什么数，请检查一下。"
    ),
    "unit": Words("I'm not sure what unit “{words}” is.", "我不确定“{words}”是什么单位。"),
    "rounding": Words("I didn't understand how to round: “{words}”.", "我没有看懂怎样取近似值：“{words}”。"),
    "lost": Words(
        "Part of the problem could not be read, where it says “{words}”.", "题目里“{words}”的地方没有读出来。"
    ),
}
UNANSWERED = Words("I found no answer to “{words}”.", "“{words}”这一问我没有算出来。")
ALL_ANSWERED = Words("Every question has its own answer.", "每一问都有答案。")
WRONG_SLOT = Words(
    "The problem gives “{words}” as one measurement, but my working uses it as another.",
    "题目里的“{words}”是一种量，我的算式却把它当成了另一种量。",
)
RIGHT_SLOTS = Words("Each number is used as what the problem calls it.", "每个数都按题目所说的意思使用。")
NOT_WHOLE = Words(
    "“{words}” asks for a count, but my answer is not a whole number.", "“{words}”问的是个数，可我的答案不是整数。"
)
NOT_ALLOWED_FOR = Words(
    "The problem says “{words}”, and my working may not allow for that.", "题目里有“{words}”，我的算式可能没有考虑到。"
)
NOT_REGULAR = Words(
    "My working needs all the sides of the “{words}” to be equal, and the problem doesn't say that they are.",
    "我的算式要求“{words}”的各边都相等，可题目没有这样说。",
)
SECOND_ROOT = Words(
    "A second value fits too: {value}. The problem may want both.", "还有一个值也符合条件：{value}。题目可能两个都要。"
)
PICTURE = Words(
    "The problem mentions a picture, which may show something that I need.", "题目提到了图，图里可能有我需要的条件。"
)
NO_MEASURE = Words("I think that a measurement is missing, such as the {name}.", "题目好像缺少条件，比如{name}。")
OUT_OF_ORDER = Words(
    "The problem says “{words}”, and my answers are not in that order.", "题目要求“{words}”，我的答案不是这个顺序。"
)
WRONG_SCALE = Words(
    "“{words}” is about lengths, but my working only divides one area or volume by another.",
    "“{words}”问的是长度的比，我的算式却只把面积或体积相除。",
)
DISPUTED = Words(
    "I worked it a second way, from the formulas and the problem's own words, and got a different answer.",
    "我又按公式和题目的原话推算了一遍，答案不一样。",
)
ALL_USED = Words("I used every number in the problem.", "题目里的每个数都用上了。")
SOME_UNUSED = Words("I didn't need “{words}”.", "“{words}”用不上。")
VOUCHED = Words(
    "I worked it a second way, from the formulas and the problem's own words, and got the same answer.",
    "我又按公式和题目的原话推算了一遍，答案相同。",
)

# What the words call a number, and the arguments that it can't then be.
CONFLICTS = {
    "diameter": ("radius", "height"),
    "radius": ("diameter", "slant"),
    "slant": ("height", "radius"),
    "hypotenuse": ("leg",),
    "circumference": ("radius", "diameter"),
    "perimeter": ("radius", "diameter", "side", "edge"),
    "height": ("diameter",),
}
JOINED_PAIR = re.compile(rf"(?<![×*+x] )(?<![×*+x]){MASK} ?[×*+] ?{MASK}(?! ?\w* ?[×*+x])")
SHADED = re.compile(r"shaded|colou?red|marked|阴影|涂色", re.I)
POLYGON = re.compile(r"\b(?:penta|hexa|hepta|octa|nona|deca|poly)gon\b|\w+-sided|(?<!正)[五六七八九十多]边形", re.I)
EQUAL_SIDES = re.compile(
    r"regular|equ(?:al|i)|same|(?:each|every) (?:side|(?:\w+ )?angle[^.?]*\d)|sides [^.]* each|"
    r"all (?:\w+ ){0,2}sides|sides (?:of|are|each)|(?:sides|edges) (?:\w+ ){0,2}all\b|each edge|正|相等|都|每条?边",
    re.I,
)
WHICH_ROOT = re.compile(
    r"positive|negative|quadrant|greater|larger|smaller|less|above|below|left|right of|[<>≤≥正负]|象限|[上下]方", re.I
)
ORDER = re.compile(
    r"(?P<rising>(?:small|short|less|low)e\w+ (?:\w+ )?first|(?:increas|ascend)ing order|从小到大)"
    r"|(?:larg|long|great|bigg)e\w+ (?:\w+ )?first|(?:decreas|descend)ing order|从大到小",
    re.I,
)
LINEAR_SCALE = re.compile(
    r"scale factor|ratio of (?:the|their) (?:corresponding )?(?:sides|radii|heights|edges)|相似比", re.I
)
PARTS_OF_THINGS = re.compile(
    r"times|revolutions?|turns?|rotations?|laps?|rounds?|circuits?|servings?|batches|average|mean|unit|\bper\b|each|"
    r"\b(?:ratio|fraction|factor|about|approximately)\b|倍|圈|周|比|分之|平均|约|占.*的",
    re.I,
)


def audit(execution: Execution, account: Account, is_vouched: bool = False) -> tuple[Finding, ...]:
    """What was checked, with the vetoes first."""
    findings = [finding for rule in RULES for finding in rule(execution, account)]
    if is_vouched:
        findings = [finding for finding in findings if finding.code != "figure"] + [Finding("vouch", True, VOUCHED)] * (
            not account.is_bare_sum
        )
    return tuple(sorted(findings, key=lambda finding: finding.passed))


def quoting(code: str, passed: bool, words: Words, problem: Problem, *spans: Span) -> Finding:
    quoted = [problem.words_at(span).strip() for span in spans]
    said = Words("”, “".join(quoted), "”“".join(quoted))
    return Finding(code, passed, words.filled(words=said), spans)


def _doubts(execution: Execution, account: Account) -> Iterator[Finding]:
    problem = execution.problem
    for doubt in problem.doubts:
        inside = [given.leaf for given in problem.givens if doubt.span[0] <= given.span[0] < doubt.span[1]]
        if not (doubt.code == "unit" and len(inside) == 2 and applies_rate(execution, *inside)):
            yield quoting(doubt.code, False, DOUBTS[doubt.code], problem, doubt.span)


def _products(execution: Execution, account: Account) -> Iterator[Finding]:
    """In "side √2 × 5 cm" the two numbers are one measurement, so a tree can't take just one of them."""
    problem = execution.problem
    used = used_givens(execution.tree, problem)
    for pair in JOINED_PAIR.finditer(problem.masked):
        first = problem.masked.count(MASK, 0, pair.start())
        one, other = problem.givens[first : first + 2]
        if (first in used) != (first + 1 in used) and one.leaf.key != other.leaf.key:
            yield quoting("number", False, DOUBTS["number"], problem, (one.span[0], other.span[1]))


def _questions(execution: Execution, account: Account) -> Iterator[Finding]:
    problem, answers = execution.problem, len(execution.targets)
    is_one_question = len(set(problem.asked)) == 1 and account.is_complete and len(account.goals) == answers
    if answers < len(problem.asked) and not is_call(execution.tree, "compare") and not is_one_question:
        yield quoting("unanswered", False, UNANSWERED, problem, problem.asked[-1].span or (0, len(problem.text)))
    elif len(problem.asked) > 1:
        yield Finding("unanswered", True, ALL_ANSWERED)


def _slots(execution: Execution, account: Account) -> Iterator[Finding]:
    problem, names, checked = execution.problem, dict(account.names), False
    for _, node in walk(execution.tree):
        if (formula := formula_of(node)) and formula.name != "similar_side":  # any length scales as a side does
            for leaf, slot in zip(node.args, formula.arguments, strict=True):
                if isinstance(leaf, Number) and leaf in names:
                    checked = True
                    has_twin = sum(given.leaf.key == leaf.key for given in problem.givens) > 1
                    if (
                        slot.quantity in CONFLICTS.get(names[leaf], ())
                        and not has_twin
                        and formula.shape == account.shape
                    ):
                        span = problem.givens[given_index(leaf, problem)].span
                        yield quoting("role", False, WRONG_SLOT, problem, span)
                        return
    if checked:
        yield Finding("role", True, RIGHT_SLOTS)


def _counts(execution: Execution, account: Account) -> Iterator[Finding]:
    problem = execution.problem
    for target, value in zip(execution.targets, execution.values, strict=True):
        asked = target.asked
        start, end = asked.span or (0, 0)
        is_rough = re.search(r"\b(?:about|approximately|roughly) $", problem.text[:start], re.I)
        is_of_things = asked.kind == "count" and not (is_rough or PARTS_OF_THINGS.search(problem.text, start, end))
        is_open = not problem.rounding_of(asked) and not asked.form and not target.unit.powers
        if asked.span and is_of_things and is_open and abs(value - round(value)) > 1e-6:
            yield quoting("not_whole", False, NOT_WHOLE, problem, asked.span)


def _negations(execution: Execution, account: Account) -> Iterator[Finding]:
    if not _is_deduced(execution, account) and (span := ignored_negation(execution.tree, execution.problem)):
        yield quoting("negation", False, NOT_ALLOWED_FOR, execution.problem, span)


def _is_deduced(execution: Execution, account: Account) -> bool | None:
    """Whether a complete account reaches these answers, in any order. None if there is no such account."""
    if not (account.is_complete and account.tree) or account.contradiction or execution.problem.diagram:
        return None
    deduced = try_tree(account.tree, execution.problem)
    if deduced.failures or not deduced.execution or len(deduced.values) != len(execution.values):
        return None
    pairs = zip(sorted(deduced.execution.values), sorted(execution.values), strict=True)
    return all(math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-9) for a, b in pairs)


def _second_way(execution: Execution, account: Account) -> Iterator[Finding]:
    is_rounded = is_call(execution.tree, "ceil", "floor")  # the words seldom say which way
    if not is_rounded and _is_deduced(execution, account) is False:
        yield Finding("disputed", False, DISPUTED)


def _order(execution: Execution, account: Account) -> Iterator[Finding]:
    problem, values = execution.problem, execution.values
    is_one_kind = len({target.unit for target in execution.targets}) == 1 and not any(a.form for a in problem.asked)
    if is_one_kind and (said := ORDER.search(problem.text)) and values != sorted(values, reverse=not said["rising"]):
        yield quoting("order", False, OUT_OF_ORDER, problem, said.span())


def _rates(execution: Execution, account: Account) -> Iterator[Finding]:
    if span := ignored_rate(execution):
        yield quoting("unit", False, NOT_ALLOWED_FOR, execution.problem, span)


def _qualifiers(execution: Execution, account: Account) -> Iterator[Finding]:
    if not _is_deduced(execution, account) and (span := ignored_qualifier(execution)):
        yield quoting("qualifier", False, NOT_ALLOWED_FOR, execution.problem, span)


def _scales(execution: Execution, account: Account) -> Iterator[Finding]:
    """Lengths don't grow in the ratio of areas or of volumes."""
    problem, tree = execution.problem, execution.tree
    powers = [leaf.unit.dimension.length if isinstance(leaf, Number) else 0 for leaf in tree.args]
    if is_call(tree, "/") and min(powers) > 1 and len(problem.asked) == 1 and (span := problem.asked[0].span):
        words = problem.words_at(span)
        if LINEAR_SCALE.search(words) and not re.search("area|volume|面积|体积", words, re.I):
            yield quoting("scale", False, WRONG_SCALE, problem, span)


def _assumptions(execution: Execution, account: Account) -> Iterator[Finding]:
    problem = execution.problem
    polygon = POLYGON.search(problem.text)
    is_regular = any(formula.name.startswith("regular_") for formula in formulas_in(execution.tree))
    if is_regular and polygon and not EQUAL_SIDES.search(problem.text):
        yield quoting("assumed", False, NOT_REGULAR, problem, polygon.span())
    is_all_in_words = len(used_givens(execution.tree, problem)) == len(problem.givens) > 1 and not SHADED.search(
        problem.text
    )
    if needs_picture(problem.text) and not problem.diagram and not is_all_in_words:
        yield Finding("figure", False, PICTURE)


def _roots(execution: Execution, account: Account) -> Iterator[Finding]:
    """A coordinate may be negative, so a given distance leaves it two values, unless the words choose one."""
    tree, problem = execution.tree, execution.problem
    is_coordinate = is_call(tree, "solve") and any(
        is_call(side, "point_distance") and has_unknown(side) for side in tree.args
    )
    is_open = is_coordinate and not WHICH_ROOT.search(problem.text)
    if is_open and (other := try_tree(Call("other_root", (tree,)), problem).execution):
        value = f"{other.values[0]:.6g}"
        yield Finding("second_root", False, SECOND_ROOT.filled(value=Words(value, value)))


def _facts(execution: Execution, account: Account) -> Iterator[Finding]:
    if account.is_literal and account.missing:
        yield Finding("missing", False, NO_MEASURE.filled(name=account.missing))


def _numbers(execution: Execution, account: Account) -> Iterator[Finding]:
    problem = execution.problem
    used = used_givens(execution.tree, problem)
    spare = [given.span for place, given in enumerate(problem.givens) if place not in used and not given.in_words]
    if spare:
        yield quoting("numbers", True, SOME_UNUSED, problem, *spare)
    elif len(problem.givens) > 1:
        yield Finding("numbers", True, ALL_USED)


RULES: list[Callable[[Execution, Account], Iterator[Finding]]] = [
    _doubts,
    _products,
    _questions,
    _facts,
    _slots,
    _counts,
    _negations,
    _qualifiers,
    _assumptions,
    _roots,
    _order,
    _rates,
    _scales,
    _second_way,
    _numbers,
]
