"""Values as a pupil would write them: 25π, 2.5, 1/3, $4.50, 78.54 m²."""

import math
import re
from fractions import Fraction
from functools import reduce

import sympy
from sympy import Expr

from kg.tables import Language
from kg.units import Unit
from solver.explaining.typeset import EQUALS, NEGATIVE, OVER, ROUGHLY, Math, typeset
from solver.problem import Problem, Rounding
from solver.reading.numbers import decimal_literal
from solver.trees.definitions import RATIOS
from solver.trees.exact import exact_value, is_exact, rational
from solver.trees.execution import Answer, rounded
from solver.trees.nodes import PI, Call, Name, Number, Tree

MAX_PLACES = 6
MAX_DENOMINATOR = 100  # past this a fraction tells a child less than its decimal does
MAX_TERMS = 3
MAX_COMMON = 12  # denominator of a sum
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
    """Whether a textbook would print its exact form: 25√3/4 and 50/π, but not 15.7/π or 0.1√10,361."""
    terms = sympy.Add.make_args(value)
    if len(terms) > 1 and value.has(1 / sympy.pi):
        return False
    return is_exact(value) and len(terms) <= MAX_TERMS and all(map(_is_plain_term, terms))


def _is_plain_term(term: Expr) -> bool:
    number, rest = term.as_coeff_Mul()
    if not number.is_Rational or not (number.q <= MAX_DENOMINATOR or 10**MAX_PLACES % number.q == 0):
        return False
    if rest == 1 / sympy.pi:
        return bool(number.q == 1)
    root = rest / sympy.pi if rest.has(sympy.pi) else rest
    if root in (1, sympy.pi):  # not the 2430π/77 of a conversion
        return bool(rest == 1 or 360 % number.q == 0 or 10**MAX_PLACES % number.q == 0)
    if not (root.is_Pow and root.base.is_Integer and root.exp in (sympy.S.Half, sympy.Rational(1, 3))):
        return False
    is_small = root.base <= 10 and (number.q <= 16 or 100 % number.q == 0)
    is_rationalised = root.base < 200 and (number.q <= 4 or root.base % number.q == 0)
    return bool(is_small or is_rationalised or (number.q == 1 and root.base < 10_000))


def sign_for(value: Expr) -> Math:
    return EQUALS if is_shown_exactly(value) else ROUGHLY


def value_tree(value: Expr, fractions: bool = False) -> Tree:
    """A SymPy value as a tree that can be typeset; as a decimal if it is inexact or unwieldy."""
    if value.is_number and not is_shown_exactly(value):
        return decimal(float(value))
    if value.is_Rational:
        is_decimal = 10**MAX_PLACES % value.q == 0 and not (fractions and value.q <= MAX_DENOMINATOR)
        return Number(decimal_literal(Fraction(value.p, value.q)) if is_decimal else str(value))
    if value == sympy.pi or value.is_Symbol:
        return Name(str(value))
    if value.is_Add and value.is_number and (bottom := _denominator_under_root(value)) > 1:
        return Call(OVER, (value_tree((value * bottom).expand()), Number(str(bottom))))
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
    name = {"ceiling": "ceil", "Abs": "abs"}.get(type(value).__name__, type(value).__name__)
    arguments = (sympy.expand(part * 180 / sympy.pi) if name in RATIOS else part for part in value.args)
    return Call(name, tuple(value_tree(part, fractions) for part in arguments))


def _denominator_under_root(total: Expr) -> int:
    """The 4 of (√89 − 3)/4, which no textbook writes as √89/4 − 0.75."""
    terms = [term.as_coeff_Mul() for term in total.args]
    is_over = any(rest.is_Pow and number.q > 1 and number.q % 5 for number, rest in terms)
    common = math.lcm(*(number.q for number, _ in terms))
    return common if is_over and common <= MAX_COMMON and not total.has(sympy.pi) else 1


def _product(value: Expr, fractions: bool) -> Tree:
    coefficient, rest = value.as_coeff_Mul()
    if coefficient < 0:
        return Call(NEGATIVE, (value_tree(-value, fractions),))
    top, bottom = [], []
    for factor in sorted(rest.as_ordered_factors(), key=lambda factor: factor != sympy.pi):
        if factor.is_Pow and factor.exp.is_negative:
            bottom.append(value_tree(1 / factor, fractions))
        else:
            top.append(value_tree(factor, fractions))
    roots = [power.base for power in rest.atoms(sympy.Pow) if power.base.is_Integer]
    is_over = value.is_number and roots and (coefficient.q % 5 or roots[0] % coefficient.q == 0)  # 25√3/4, but 4.2√2
    number = value_tree(coefficient, fractions or bool(is_over))
    above, _, below = str(number).partition("/")
    top = [Number(above)] * (above != "1" or not top) + top
    bottom = [Number(below)] * bool(below) + bottom
    parts = [reduce(lambda a, b: Call("*", (a, b)), factors) for factors in (top, bottom) if factors]
    return Call(OVER if value.is_number else "/", tuple(parts)) if bottom else parts[0]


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
    tree = Call("*", (Number(factor.lstrip("-")), tree)) if factor.lstrip("-") else tree
    tree = Call(OVER, (tree, Number(bottom))) if bottom else tree
    return Call(NEGATIVE, (tree,)) if leaf.value < 0 else tree


def pi_tree(problem: Problem) -> Tree:
    return Number(problem.pi) if problem.pi else PI


def with_unit(tree: Tree, unit: Unit, language: Language) -> Math:
    label = unit.label(language) if unit.powers else ""
    sign = label[0] if label and label[0] in CURRENCY_SIGNS else ""
    if sign and isinstance(tree, Number) and re.fullmatch(r"\d+\.\d", tree.literal):
        tree = Number(tree.literal + "0")
    number = typeset(tree)
    number = number.bracketed(bool(label) and isinstance(tree, Call) and tree.name in ("+", "-"))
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

    if answer.is_ratio:
        return _ratio(answer)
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
    return written(exact) + (EQUALS if is_equal else ROUGHLY) + written(near)


def _ratio(answer: Answer) -> Math:
    """In its simplest terms, 2 : 3 or π : 4, or else to one."""
    terms: list[Tree] = [decimal(answer.unrounded), Number("1")]
    if answer.exact is not None and (answer.exact.is_Rational or is_shown_exactly(answer.exact)):
        terms = [value_tree(term) for term in sympy.fraction(sympy.together(answer.exact))]
    first, second = (term.bracketed(term.precedence < 2) for term in map(typeset, terms))
    return first + Math(" : ", " : ") + second


def _is_worth_showing(exact: Expr, answer: Answer) -> bool:
    """Nobody pays $22/7."""
    is_endless = exact.is_Rational and 10**MAX_PLACES % exact.q
    is_awkward = is_endless and (answer.is_percent or answer.unit.dimension.money)
    return is_shown_exactly(exact) and not is_awkward
