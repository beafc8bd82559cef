"""The lines that take an equation to its unknown, as a textbook sets them out."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
import sympy
from sympy import Expr

from solver.explaining.typeset import EQUALS, INVERSE, NEGATIVE, OVER, Math, as_fractions, typeset
from solver.explaining.values import decimal, value_tree
from solver.trees.definitions import RATIOS
from solver.trees.exact import UNKNOWN, is_exact, powers_of_unknown, rational
from solver.trees.floats import OPERATIONS
from solver.trees.nodes import Call, Number, Tree, is_call, size, walk

OPPOSITES = {"+": "-", "-": "+", "*": "/", "/": "*"}
MAX_SHORT = 3  # nodes: 20/30 may stand inside tan⁻¹, and anything longer is worked out first
WRITTEN_ONLY: dict[str, Callable[..., Any]] = {
    OVER: np.divide,
    NEGATIVE: np.negative,
    **{INVERSE + name: lambda ratio, name=name: np.degrees(getattr(np, f"arc{name}")(ratio)) for name in RATIOS},
}


def equation(left: Tree, right: Tree) -> Math:
    return typeset(left) + EQUALS + typeset(right)


def size_of_working(tree: Tree) -> float:
    """What a line of working comes to, as it is printed. Its only letter is π."""
    if not isinstance(tree, Call):
        return tree.size if isinstance(tree, Number) else math.pi
    with np.errstate(all="ignore"):
        return float((OPERATIONS | WRITTEN_ONLY)[tree.name](*map(size_of_working, tree.args)))


def isolate(unknown: Tree, side: Tree, other: Tree, is_negative: bool = False) -> Tree | None:
    """What `unknown` equals, found by undoing one operation at a time. None unless it stands exactly once.

    With `is_negative`, a square or an absolute value is undone to its negative value.
    """

    def holds(tree: Tree) -> int:
        return sum(node == unknown for _, node in walk(tree))

    if holds(side) + holds(other) != 1:
        return None
    if holds(other):
        side, other = other, side
    while isinstance(side, Call) and side != unknown:
        place = 0 if holds(side.args[0]) else 1
        rest = side.args[-1 - place]
        if side.name == "sqrt":
            other = Call("^", (other, Number("2")))
        elif side.name == "^" and not place and rest == Number("3"):
            other = Call("^", (other, Number("1/3")))
        elif side.name == "abs" or (side.name == "^" and not place and rest == Number("2")):
            other = other if side.name == "abs" else Call("sqrt", (other,))
            other = Call(NEGATIVE, (other,)) if is_negative else other
        elif side.name in RATIOS:
            other = Call(INVERSE + side.name, (other,))
        elif side.name == "/" and place and is_call(other, "/"):
            other = Call("/", (Call("*", (rest, other.args[1])), other.args[0]))
        elif side.name in OPPOSITES:
            is_second = place and side.name in "-/"
            other = Call(side.name, (rest, other)) if is_second else Call(OPPOSITES[side.name], (other, rest))
        else:
            return None
        side = side.args[place]
    return other


def rearranged(unknown: Tree, left: Tree, right: Tree, root: float) -> Tree | None:
    """The working that gives this root, and not the equation's other one."""
    for is_negative in (False, True):
        found = isolate(unknown, left, right, is_negative)
        if found and math.isclose(size_of_working(found), root, rel_tol=0.02, abs_tol=1e-9):
            return found
    return None


def through_ratio(unknown: Tree, left: Tree, right: Tree) -> tuple[Tree, Tree, list[Math]]:
    """For an unknown angle: the equation with its sine, cosine or tangent alone on the left, and the lines to there."""
    nodes = (node for side in (left, right) for _, node in walk(side))
    ratio = next((node for node in nodes if is_call(node, *RATIOS) and unknown in dict(walk(node)).values()), None)
    if not ratio or not (value := isolate(ratio, left, right)) or unknown in dict(walk(value)).values():
        return left, right, []
    lines = [] if ratio == left else [equation(ratio, value)]
    if size(value) > MAX_SHORT and math.isfinite(number := size_of_working(value)):
        value = decimal(number, figures=4)
    return ratio, as_fractions(value), lines


def collected(left: Expr, right: Expr, unknown: Tree, fractions: bool) -> tuple[Tree, Tree, bool] | None:
    """The equation with its unknowns gathered on the left, as 6x = 90, and whether its numbers are exact."""
    gap = sympy.expand(left - right)
    if gap.is_polynomial(UNKNOWN) and gap.subs(UNKNOWN, 0) != 0:
        terms = {power: factor for (power,), factor in sympy.Poly(gap, UNKNOWN).terms()}
    else:
        terms = powers_of_unknown(left, right) if is_exact(gap) else {}
    if len(terms) < 2:
        return None
    if not is_exact(gap):
        terms = {power: rational(Fraction(f"{float(factor):.4g}")) for power, factor in terms.items()}
    sign = -1 if terms[max(terms)].is_negative else 1
    letter = sympy.Symbol(str(unknown))
    gathered = sum(sign * factor * letter**power for power, factor in terms.items() if power)
    return value_tree(gathered, fractions), value_tree(-sign * terms[0], fractions), is_exact(gap)
