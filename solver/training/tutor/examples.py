"""Rows as the examples that a network learns from."""

import math
from dataclasses import dataclass
from fractions import Fraction

from data.notation import fraction_of, in_plain_signs
from data.rows import Row
from data.sets import is_geometry
from kg.formulas import FORMULAS
from solver.deciding.candidates import try_tree
from solver.errors import InputError, TreeSyntaxError
from solver.evaluation import TOLERANCE, reaches
from solver.models.grammar import MAX_STEPS
from solver.problem import Problem
from solver.reading.reader import read_problem
from solver.trees.floats import FloatValues
from solver.trees.nodes import CONSTANTS, PI, Number, Tree, is_call, numbers_in, rewrite, size, walk
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

TREE_LANGUAGE, FOREIGN = 0, 1  # the network's two styles. It only ever predicts in the first.


@dataclass(frozen=True)
class Example:
    problem: Problem
    tree: Tree  # its leaves are the problem's own
    style: int = TREE_LANGUAGE
    any_copy: bool = False  # an equation doesn't say which of two equal numbers it means


def example_from(row: Row) -> Example | None:
    """None if the row has no tree that the network could emit for the text as it is read."""
    try:
        problem = read_problem(row.text)
        example = Example(problem, bind(parse_tree(row.tree), problem)) if row.tree else _from_equation(row, problem)
    except (InputError, TreeSyntaxError):
        return None
    if not example or size(example.tree) > MAX_STEPS:
        return None
    return example if all(leaf.given or str(leaf) in CONSTANTS for leaf in numbers_in(example.tree)) else None


def equation_tree(equation: str) -> Tree:
    """A public set's equation as a tree of plain numbers.

    >>> print(equation_tree("x=[1(1/2)+(3/4)]*80%"))
    ({3/2} + {3/4}) * 80%
    """
    return parse_tree(in_plain_signs(equation, lambda found: f"{{{fraction_of(found)}}}"))


def _from_equation(row: Row, problem: Problem) -> Example | None:
    if not row.equation:
        return None
    tree = rewrite(
        equation_tree(row.equation), lambda node: _leaf_for(node, problem) if isinstance(node, Number) else node
    )
    # Bare arithmetic for geometry, conversion factors and ratios for percents all break the tree language's ways.
    uses_formula = any(is_call(node, *FORMULAS) for _, node in walk(tree))
    candidate = try_tree(tree, problem)
    is_percent = any(asked.kind == "percent" for asked in problem.asked)
    is_bare_geometry = not uses_formula and (is_geometry(row) or any(node == PI for _, node in walk(tree)))
    if not (is_bare_geometry or is_percent or candidate.failures) and reaches(candidate.execution, row.answers):
        return Example(problem, tree, any_copy=True)
    if math.isclose(FloatValues(pi=3.14).run(tree), row.answers[0].value, rel_tol=TOLERANCE):
        return Example(problem, tree, FOREIGN, any_copy=True)
    return None


def _leaf_for(number: Number, problem: Problem) -> Tree:
    equal = [given.leaf for given in problem.givens if given.leaf.value == number.value and not given.leaf.has_pi]
    if equal:
        return equal[0]
    if number.value == Fraction("3.14"):
        return PI
    if number.value.denominator > 1 and str(number.value.numerator) in CONSTANTS and number.given:
        return parse_tree(str(number.value))  # a (1/2) that the text only implies
    return Number(str(number.value))
