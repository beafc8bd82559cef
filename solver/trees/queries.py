"""Questions about a tree that need no run of it."""

import math
from collections.abc import Mapping

from kg.formulas import FORMULAS, Formula
from solver.problem import Problem
from solver.trees.definitions import argument_names, definition
from solver.trees.nodes import PI, Call, Name, Number, Tree, numbers_in, walk
from solver.trees.prefix import given_index


def formula_of(node: Tree) -> Formula | None:
    """The formula that this node applies, if it is one."""
    return FORMULAS.get(node.name) if isinstance(node, Call) else None


def formulas_in(tree: Tree) -> list[Formula]:
    """Each formula once, from the root down."""
    return list(dict.fromkeys(formula for _, node in walk(tree) if (formula := formula_of(node))))


def used_givens(tree: Tree, problem: Problem) -> set[int]:
    """The places, in `problem.givens`, of the numbers that the tree copies."""
    return {given_index(leaf, problem) for leaf in numbers_in(tree) if leaf.given}


def uses_pi(tree: Tree) -> bool:
    """Whether π stands in it: by name, in a number such as 49π, or inside a formula."""
    has_own = any(node == PI or (isinstance(node, Number) and node.has_pi) for _, node in walk(tree))
    return has_own or any(uses_pi(definition(formula.name)) for formula in formulas_in(tree))


def operators_of(formula: Formula) -> set[str]:
    """The operators that working a formula out takes, such as `sqrt` or `sin`."""
    return {node.name for _, node in walk(definition(formula.name)) if isinstance(node, Call)}


def degree(node: Tree, names: Mapping[str, float] | None = None) -> float:
    """The highest power of `x` once fractions are cleared; infinite if a power of it is not a whole number.

    >>> from solver.trees.parser import parse_tree
    >>> degree(parse_tree("solve(cylinder_volume(x, 2 * x), 50)").args[0])
    3
    """
    if not isinstance(node, Call) or node.name == "solve":
        return (names or {"x": 1}).get(node.name, 0) if isinstance(node, Name) else 0
    parts = [degree(argument, names) for argument in node.args]
    if not any(parts):
        return 0
    if node.name in FORMULAS:
        return degree(definition(node.name), dict(zip(argument_names(node.name), parts, strict=True)))
    if node.name == "^":
        power = node.args[1]
        is_whole = isinstance(power, Number) and power.is_rational and power.value.denominator == 1
        return parts[0] * abs(int(power.value)) if isinstance(power, Number) and is_whole else math.inf
    return sum(parts) if node.name in ("*", "/") else max(parts)


def size_of(leaf: Number) -> float:
    """In metres, kilograms and seconds, so that 2 m is more than 50 cm."""
    return leaf.size * float(leaf.unit.size)
