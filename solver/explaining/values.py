"""Values as a pupil would write them: 25π, 2.5, 1/3, $4.50, 78.54 m²."""

import math
import re
from fractions import Fraction
from functools import reduce

import sympy
from sympy import Expr

from kg.tables import Language
from kg.units import Unit
from solver.explaining.typeset import ROUGHLY, Math, typeset
from solver.problem import Problem, Rounding
from solver.reading.numbers import decimal_literal
from solver.trees.exact import exact_value, is_exact, rational
from solver.trees.execution import Answer, rounded
from solver.trees.nodes import PI, Call, Name, Number, Tree

MAX_PLACES = 6
MAX_DENOMINATOR = 100  # past this a fraction tells a child less than its decimal does
CURRENCY_SIGNS = "$£€₹"


def decimal(value: float, places: int | None = None, figures: int = 3) -> Number:
    """To two decimal places, or to `figures` figures if it is small."""
    rounding = Rounding("places", 2) if abs(value) >= 10 ** (figures - 3) or not value else Rounding("figures", figures)
    if places is not None:
        rounding = Rounding("places", places)
    literal = decimal_literal(rounded(Fraction(f"{value:.13g}"), rounding))
    whole, _, rest = literal.partition(".")
    return Number(f"{whole}.{rest.ljust(places, '0')}" if places and places > 0 else literal)


def uses_fractions(problem: Problem) -> bool:
    return any("/" in given.leaf.literal for given in problem.givens)


def is_shown_exactly(value: Expr) -> bool:
    return is_exact(value) and all(
        number.q <= MAX_DENOMINATOR or 10**MAX_PLACES % number.q == 0 for number in value.atoms(sympy.Rational)
    )


def value_tree(value: Expr, fractions: bool = False) -> Tree:
    """A SymPy value as a tree that can be typeset; as a decimal if it is inexact or unwieldy."""
    if value.is_number and not is_shown_exactly(value):
        return decimal(float(value))
    if value.is_Rational:
        is_decimal = 10**MAX_PLACES % value.q == 0 and not (fractions and value.q <= MAX_DENOMINATOR)
        return Number(decimal_literal(Fraction(value.p, value.q)) if is_decimal else str(value))
    if value == sympy.pi or value.is_Symbol:
        return Name(str(value))
    if value.is_Add:
        first, *rest = sorted(value.as_ordered_terms(), key=lambda term: term.could_extract_minus_sign())
        tree = value_tree(first, fractions)
        for term in rest:
            is_negative = term.could_extract_minus_sign()
            tree = Call("-" if is_negative else "+", (tree, value_tree(-term if is_negative else term, fractions)))
        return tree
    if value.is_Pow and not value.exp.is_negative:
        base = value_tree(value.base, fractions)
        return Call("sqrt", (base,)) if value.exp == sympy.S.Half else Call("^", (base, value_tree(value.exp, True)))
    if value.is_Mul or value.is_Pow:
        return _product(value, fractions)
    return Call("ceil" if isinstance(value, sympy.ceiling) else "floor", (value_tree(value.args[0], fractions),))


def _product(value: Expr, fractions: bool) -> Tree:
    coefficient, rest = value.as_coeff_Mul()
    top, bottom = [], []
    for factor in sorted(rest.as_ordered_factors(), key=lambda factor: factor != sympy.pi):
        if factor.is_Pow and factor.exp.is_negative:
            bottom.append(value_tree(1 / factor, fractions))
        else:
            top.append(value_tree(factor, fractions))
    number = value_tree(coefficient, fractions)
    above, _, below = str(number).partition("/")
    top = [Number(above)] * (above != "1" or not top) + top
    bottom = [Number(below)] * bool(below) + bottom
    parts = [reduce(lambda a, b: Call("*", (a, b)), factors) for factors in (top, bottom) if factors]
    return Call("/", tuple(parts)) if bottom else parts[0]


def leaf_tree(leaf: Number) -> Tree:
    """A number as the text gave it, without its unit."""
    return (
        Number(leaf.literal)
        if leaf.is_rational
        else _surd(leaf)
        if leaf.radicand > 1
        else value_tree(exact_value(leaf))
    )


def _surd(leaf: Number) -> Tree:
    """Unsimplified, so that the text's √12 is not shown as 2√3."""
    top, _, bottom = leaf.literal.partition("/")
    factor = top.partition("sqrt")[0]
    tree: Tree = Call("sqrt", (Number(str(leaf.radicand)),))
    tree = Call("*", (Number(factor if factor != "-" else "-1"), tree)) if factor else tree
    return Call("/", (tree, Number(bottom))) if bottom else tree


def pi_tree(problem: Problem) -> Tree:
    return Number(problem.pi) if problem.pi else PI


def with_unit(tree: Tree, unit: Unit, language: Language) -> Math:
    label = unit.label(language) if unit.powers else ""
    sign = label[0] if label and label[0] in CURRENCY_SIGNS else ""
    if sign and isinstance(tree, Number) and re.fullmatch(r"\d+\.\d", tree.literal):
        tree = Number(tree.literal + "0")
    number = typeset(tree)
    number = number.bracketed(bool(label) and isinstance(tree, Call) and tree.name in "+-/")
    label = label.removeprefix(sign)
    if number.text == "1":
        label = re.sub(r"^(\w{3,})s$", r"\1", label)
    space = "" if not label or label[0] in "°/" or language == "zh" else " "
    return _upright(sign) + number + _upright(space + label)


def _upright(label: str) -> Math:
    latex = rf"\text{{{label}}}".replace("$", r"\$") if label else ""
    for mark, raised in (("²", "2"), ("³", "3"), ("°", r"\circ")):
        latex = latex.replace(mark, rf"}}^{{{raised}}}\text{{")
    return Math(label, latex.replace(r"\text{}", ""))


def amount(value: Expr, unit: Unit, problem: Problem) -> Math:
    return with_unit(value_tree(value, uses_fractions(problem) and not unit.dimension.money), unit, problem.language)


def given_amount(leaf: Number, language: Language) -> Math:
    return with_unit(leaf_tree(leaf), leaf.unit, language)


def shown_answer(answer: Answer, problem: Problem) -> Math:
    """The answer exactly and as a decimal, where the two differ: 16π m² ≈ 50.27 m²."""

    def written(tree: Tree) -> Math:
        return with_unit(tree, answer.unit, problem.language) + (
            Math("%", r"\%") if answer.is_percent else Math("", "")
        )

    places = None
    if rounding := answer.rounding:
        is_figures = rounding.kind == "figures" and answer.value
        places = rounding.digits - (1 + math.floor(math.log10(abs(answer.value))) if is_figures else 0)
    near = decimal(answer.value, places)
    if answer.exact is None or not _is_worth_showing(answer.exact, answer):
        return Math("≈ ", r"\approx ") + written(near)
    exact = value_tree(answer.exact, uses_fractions(problem) and not answer.unit.dimension.money)
    is_equal = bool(answer.exact == rational(near.value))
    if rounding and is_equal:
        return written(near)
    if isinstance(exact, Number) and "/" not in exact.literal:
        return Math("≈ ", r"\approx ") + written(near) if rounding else written(exact)
    return written(exact) + (Math(" = ", " = ") if is_equal else ROUGHLY) + written(near)


def _is_worth_showing(exact: Expr, answer: Answer) -> bool:
    """Nobody pays $22/7, and a root of π tells a child nothing."""
    is_endless = exact.is_Rational and 10**MAX_PLACES % exact.q
    has_root_of_pi = any(power.base.has(sympy.pi) and not power.exp.is_Integer for power in exact.atoms(sympy.Pow))
    is_awkward = has_root_of_pi or (is_endless and (answer.is_percent or answer.unit.dimension.money))
    return is_shown_exactly(exact) and not is_awkward
