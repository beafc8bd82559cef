"""The formula table's expressions and conditions, as trees."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from kg.formulas import FORMULAS
from solver.trees.nodes import Call, Name, Tree, rewrite
from solver.trees.parser import parse_tree


@dataclass(frozen=True)
class Condition:
    smaller: Tree
    larger: Tree
    allows_equal: bool


def argument_names(formula: str) -> list[str]:
    return [argument.name for argument in FORMULAS[formula].arguments]


@cache
def as_written(formula: str) -> Tree:
    """The formula's expression as the table has it, which may use other formulas."""
    return parse_tree(FORMULAS[formula].expression.replace("**", "^"), argument_names(formula))


@cache
def definition(formula: str) -> Tree:
    """The formula's expression in operators alone."""
    return expand(as_written(formula))


@cache
def conditions(formula: str) -> tuple[Condition, ...]:
    names = argument_names(formula)
    parts = (re.split(r"(<=?)", text) for text in FORMULAS[formula].conditions)
    return tuple(Condition(parse_tree(a, names), parse_tree(b, names), sign == "<=") for a, sign, b in parts)


def substitute(formula: str, arguments: Sequence[Tree]) -> Tree:
    """The formula's expression with these trees in its slots."""
    filled = dict(zip(argument_names(formula), arguments, strict=True))
    return rewrite(definition(formula), lambda node: filled.get(node.name, node) if isinstance(node, Name) else node)


def expand(tree: Tree) -> Tree:
    """The same tree in plain arithmetic.

    >>> print(expand(parse_tree("circle_area(circle_radius(10))")))
    pi * (10 / 2) ^ 2
    """
    return rewrite(
        tree,
        lambda node: substitute(node.name, node.args) if isinstance(node, Call) and node.name in FORMULAS else node,
    )
