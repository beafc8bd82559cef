"""The formula table's expressions, relations, conditions and mistakes, as trees."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from kg.formulas import FORMULAS
from solver.trees.nodes import Call, Name, Tree, rewrite
from solver.trees.parser import parse_tree

RATIOS = ("sin", "cos", "tan")
RESULT = "result"  # in a relation, the formula's own value


@dataclass(frozen=True)
class Condition:
    smaller: Tree
    larger: Tree
    allows_equal: bool


def argument_names(formula: str) -> list[str]:
    return [argument.name for argument in FORMULAS[formula].arguments]


def _parsed(cell: str, formula: str) -> Tree:
    return parse_tree(cell.replace("**", "^"), [*argument_names(formula), RESULT])


@cache
def as_written(formula: str) -> Tree:
    """The formula's expression as the table has it, which may use other formulas."""
    return _parsed(FORMULAS[formula].expression, formula)


@cache
def definition(formula: str) -> Tree:
    """The formula's expression in operators alone."""
    return expand(as_written(formula))


@cache
def relation(formula: str) -> tuple[Tree, Tree]:
    """The two sides of the equation that a textbook states: sin θ and opposite ÷ hypotenuse."""
    if not FORMULAS[formula].relation:
        return Name(RESULT), definition(formula)
    left, right = FORMULAS[formula].relation.split("=")
    return _parsed(left, formula), _parsed(right, formula)


@cache
def conditions(formula: str) -> tuple[Condition, ...]:
    parts = (re.split(r"(<=?)", text) for text in FORMULAS[formula].conditions)
    return tuple(Condition(_parsed(a, formula), _parsed(b, formula), sign == "<=") for a, sign, b in parts)


@cache
def mistaken_for(formula: str) -> tuple[tuple[str, Tree], ...]:
    """What students work out in its place, each with the code of that mistake."""
    return tuple((code, _parsed(expression, formula)) for code, expression in FORMULAS[formula].mistaken_for)


def filled_in(expression: Tree, formula: str, arguments: Sequence[Tree], result: Tree | None = None) -> Tree:
    """One of a formula's own trees, with these in place of its argument names."""
    filled = dict(zip(argument_names(formula), arguments, strict=True)) | ({RESULT: result} if result else {})
    return rewrite(expression, lambda node: filled.get(node.name, node) if isinstance(node, Name) else node)


def substitute(formula: str, arguments: Sequence[Tree]) -> Tree:
    """The formula's definition with these trees in its slots."""
    return filled_in(definition(formula), formula, arguments)


def expand(tree: Tree) -> Tree:
    """The same tree in plain arithmetic.

    >>> print(expand(parse_tree("circle_area(circle_radius(10))")))
    pi * (10 / 2) ^ 2
    """
    return rewrite(
        tree,
        lambda node: substitute(node.name, node.args) if isinstance(node, Call) and node.name in FORMULAS else node,
    )
