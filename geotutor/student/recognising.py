"""Whether what a student typed is one of their assigned problems, copied or retyped in other words."""

import math
import re
from fractions import Fraction

from geotutor.question import Question
from kg.formulas import FORMULAS
from solver.problem import Problem
from solver.solution import Solution
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Tree, numbers_in, walk

# The share of their words that two texts have in common.
COPIED, RETYPED, RETOLD = 0.7, 0.5, 0.3
EXTENDED = 0.8  # the share of a problem's words that stay when a further step is added to it


def is_assigned(typed: Solution, question: Question, has_any_numbers: bool) -> bool:
    """`has_any_numbers` is for a problem that each classmate has with numbers of their own."""
    mine, theirs = _words(question.problem), _words(typed.problem)
    likeness = len(mine & theirs) / (len(mine | theirs) or 1)
    is_copy = mine <= theirs and likeness >= COPIED
    if question.problem.diagram and not question.pictures:  # any number of figures share a drill's words
        return _has_answer_of(question, typed)
    if is_copy and has_any_numbers:
        return True
    if not _has_numbers_of(question, typed.problem):
        return False
    if is_copy or not question.tree:
        return is_copy or likeness >= (RETYPED if question.problem.givens else COPIED)
    wanted = _values(Execution(question.tree, question.problem), with_steps=False)
    # Another problem may pass through the same value by chance: a semicircle's perimeter, through a circle's.
    is_extended = len(mine & theirs) >= EXTENDED * len(mine)
    return any(
        (likeness >= RETOLD or _formulas(reading.tree) & _formulas(question.tree))
        and any(math.isclose(a, b, rel_tol=0.001) for a in wanted for b in _values(reading.execution, is_extended))
        for reading in typed.readings
    )


def _has_answer_of(question: Question, typed: Solution) -> bool:
    """From the numbers in its figure, whether they were drawn or put into words."""
    if not question.tree or not _needed(question) <= {given.leaf.value for given in typed.problem.givens}:
        return False
    [wanted, *_] = Execution(question.tree, question.problem).values
    return any(math.isclose(wanted, value, rel_tol=0.001) for one in typed.readings for value in one.execution.values)


def _values(execution: Execution, with_steps: bool) -> list[float]:
    paths = execution.floats.of if with_steps else [target.path for target in execution.targets]
    return [*execution.values, *(execution.floats.of[path] for path in paths)]


def _has_numbers_of(question: Question, typed: Problem) -> bool:
    offered = {given.leaf.value for given in typed.givens}
    return _needed(question) <= offered or typed.text.split() == question.problem.text.split()


def _needed(question: Question) -> set[Fraction]:
    """The numbers that its working uses, so that leaving out a distraction hides nothing."""
    used = numbers_in(question.tree) if question.tree else [given.leaf for given in question.problem.givens]
    needed = {leaf.value for leaf in used if leaf.given or question.pictures}
    return needed or {given.leaf.value for given in question.problem.givens}


def _words(problem: Problem) -> set[str]:
    """Numbers, their articles and the letters that label parts are left out."""
    return set(re.findall(r"[a-z]{2,}|[\u4e00-\u9fff]", (problem.masked or problem.text).casefold())) - {"an"}


def _formulas(tree: Tree) -> set[str]:
    return {node.name for _, node in walk(tree) if isinstance(node, Call) and node.name in FORMULAS}
