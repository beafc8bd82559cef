"""Marking an answer to "which is greater?" that names one side: "the first", "B is smaller", "圆大"."""

import re

from geotutor.marking.goals import answer_goals
from kg.formulas import FORMULAS, SHAPES
from solver.reading.tidy import tidy
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Tree, is_call, numbers_in, walk
from solver.trees.prefix import given_index

EQUAL = 2  # an outcome, beside 0 and 1 for the side that is greater
SAME = re.compile(r"\b(?:same|equal|neither)\b|一样|相等|相同|同样", re.I)
MORE = re.compile(
    r"\b(?:great|bigg|larg|long|tall|heavi)e(?:r|st)\b|\b(?:more|most)\b|大(?![小约])|多(?!少)|[更个条]长", re.I
)
LESS = re.compile(r"\b(?:small|short|few|light)e(?:r|st)\b|\b(?:less|least)\b|(?<!大)小|(?<!多)少|短", re.I)
DENIAL = re.compile(r"\b(?:not|or)\b|n't|不|没|或", re.I)
ORDINALS = re.compile(r"\b(?:first|1st)\b|第[一1]|前者", re.I), re.compile(r"\b(?:second|2nd)\b|第[二2]|后者", re.I)
LABELS = re.compile(r"\bA\b(?! (?!is|has)[a-z])|^a$|甲", re.A), re.compile(r"\bB\b|^b$|乙", re.A)


def greater_side(execution: Execution) -> int:
    first, second = (goal.value for goal in answer_goals(execution))
    return EQUAL if abs(first - second) <= 1e-9 * abs(first) else int(second > first)


def claimed_side(typed: str, execution: Execution) -> int | None:
    """The side that the student says is greater, or None where that isn't certain."""
    text = tidy(typed).text
    if DENIAL.search(text):
        return None
    if SAME.search(text):
        return EQUAL
    named = sorted((found.start(), side) for side, name in _names(execution) if (found := name.search(text)))
    is_ambiguous = len({side for _, side in named}) > 1 and not re.search(r"\bthan\b|比", text)
    # Of two rates, "more" may mean either way up: more for your money is a lower price for each.
    if not named or is_ambiguous or any(is_call(side, "/") and _is_rate(side) for side in execution.tree.args):
        return None
    question = re.split(r"[.。;] ?(?=\D)", tidy(execution.problem.text).text)[-1] or "greater"
    for words in (text, question):
        if bool(MORE.search(words)) != bool(LESS.search(words)):
            return named[0][1] if MORE.search(words) else 1 - named[0][1]
    return None


def _is_rate(division: Tree) -> bool:
    return any(leaf.given or leaf.unit.powers for leaf in numbers_in(division.args[1]))


def _names(execution: Execution) -> list[tuple[int, re.Pattern[str]]]:
    """What each side may be called: its place in the text, its label there, or its shape."""
    problem, sides = execution.problem, execution.tree.args
    leaves = [{leaf for leaf in numbers_in(side) if leaf.given and problem.givens} for side in sides]
    starts = [min((given_index(leaf, problem) for leaf in leaves[at] - leaves[1 - at]), default=-1) for at in (0, 1)]
    order = (1, 0) if starts[0] > starts[1] >= 0 else (0, 1)
    names = list(zip(order, ORDINALS, strict=True))
    first, second = (label.search(problem.text) for label in LABELS)
    if not problem.text or (first and second and first.start() < second.start()):
        names += zip(order, LABELS, strict=True)
    shapes = [{FORMULAS[n.name].shape for _, n in walk(s) if isinstance(n, Call) and n.name in FORMULAS} for s in sides]
    if all(len(found) == 1 for found in shapes) and shapes[0] != shapes[1]:
        names += [(at, SHAPES[min(found)].cues) for at, found in enumerate(shapes)]
    return names
