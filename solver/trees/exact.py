"""A tree's exact value in SymPy, built from parsed nodes alone.

The tree has already been run in floats. Where exact work could take long, a value becomes a SymPy Float instead.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations

import sympy
from sympy import Expr
from sympy.core.function import AppliedUndef

from kg.formulas import FORMULAS
from kg.tables import Words
from solver.errors import MAX_EXACT_DIGITS, MAX_EXPONENT, InputError
from solver.trees.definitions import argument_names, definition
from solver.trees.floats import Scale
from solver.trees.nodes import Call, Name, Number, Path, Tree, has_unknown
from solver.trees.queries import degree

UNKNOWN = sympy.Symbol("x", positive=True)
MAX_RADICALS = 3
MAX_OPERATIONS = 40
MAX_DEGREE = 9
MAX_RECOGNISED = 100  # the largest denominator
TOO_LONG = Words("The exact answer would have more than 200 digits.", "精确的结果会超过200位数字。")


def _in_degrees(function: Callable[[Expr], Expr]) -> Callable[[Expr], Expr]:
    """Exact for the angles whose values a textbook lists, and a decimal for the rest."""

    def ratio(degrees: Expr) -> Expr:
        if degrees.is_number and not (degrees.is_Integer and (degrees % 30 == 0 or degrees % 45 == 0)):
            return function(sympy.Float(math.radians(float(degrees))))
        return function(degrees * sympy.pi / 180)

    return ratio


def _of_rationals(function: Callable[[Expr, Expr], Expr]) -> Callable[[Expr, Expr], Expr]:
    """SymPy would take anything else for a polynomial, and give 1."""
    return lambda a, b: function(a, b) if a.is_Rational and b.is_Rational else sympy.Function(function.__name__)(a, b)


OPERATIONS: dict[str, Callable[..., Expr]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b,
    "^": lambda a, b: a**b,
    "sqrt": sympy.sqrt,
    "ceil": sympy.ceiling,
    "floor": sympy.floor,
    "remainder": lambda a, b: a - b * sympy.floor(a / b),
    "sin": _in_degrees(sympy.sin),
    "cos": _in_degrees(sympy.cos),
    "tan": _in_degrees(sympy.tan),
    "abs": lambda value: sympy.Abs(value, evaluate=value.is_number),  # x may turn out negative after all
    "gcd": _of_rationals(sympy.gcd),
    "lcm": _of_rationals(sympy.lcm),
}


def rational(value: Fraction) -> Expr:
    return sympy.Rational(value.numerator, value.denominator)


def exact_value(leaf: Number, pi: Expr = sympy.pi) -> Expr:
    return rational(leaf.value) * (pi if leaf.has_pi else 1) * sympy.sqrt(leaf.radicand)


def with_stated_roots(value: Expr, roots: Sequence[tuple[int, str]]) -> Expr:
    """The value under "take √3 = 1.73". As in a textbook, that goes in last: 30 ÷ √3 is 10√3, and so 17.3."""
    stated = {}
    for radicand, decimal in roots:
        outside, root = sympy.sqrt(radicand).as_coeff_Mul()
        if root != 1:
            stated[root] = rational(Fraction(decimal)) / outside
    for (one, first), (other, second) in combinations(list(stated.items()), 2):
        stated.setdefault(one * other, first * second)  # √6, from √2 and √3
    return value.xreplace(stated)


def is_exact(value: Expr) -> bool:
    return not value.has(sympy.Float)


def pi_of(stated: Fraction | None) -> Expr:
    return rational(stated) if stated else sympy.pi


def of_expression(expression: Tree, names: Mapping[str, Expr], pi: Expr) -> Expr:
    """The value of a tree from the formula table."""
    if isinstance(expression, Call):
        return apply(expression.name, [of_expression(part, names, pi) for part in expression.args], pi)
    return exact_value(expression) if isinstance(expression, Number) else names.get(expression.name, pi)


def apply(name: str, parts: list[Expr], pi: Expr) -> Expr:
    """An operator or a formula, applied to SymPy values."""
    if name in FORMULAS:
        return of_expression(definition(name), dict(zip(argument_names(name), parts, strict=True)), pi)
    return OPERATIONS[name](*parts)


class ExactValues:
    """Evaluates trees, and keeps each node's value in `of`. Nodes inside an equation keep their `x`."""

    def __init__(self, pi: Fraction | None, scale: Scale, floats: Mapping[Path, float]) -> None:
        self.pi = pi_of(pi)
        self.scale, self.floats = scale, floats
        self.of: dict[Path, Expr] = {}

    def run(self, node: Tree, path: Path = ()) -> Expr:
        if isinstance(node, Number):
            value = exact_value(node, self.pi) * rational(self.scale(node, path))
        elif isinstance(node, Name):
            value = UNKNOWN if node.name == "x" else self.pi
        else:
            parts = [self.run(part, (*path, place)) for place, part in enumerate(node.args)]
            value = self._combine(node, path, parts)
        if any(max(abs(number.p), number.q) >= 10**MAX_EXACT_DIGITS for number in value.atoms(sympy.Rational)):
            raise InputError("too_large", TOO_LONG)
        self.of[path] = value
        return value

    def _combine(self, node: Call, path: Path, parts: list[Expr]) -> Expr:
        estimate = _recognised(self.floats[path])
        if node.name in ("ceil", "floor") and not has_unknown(node):
            wholes = rational(self.scale(node, path))
            if parts[0].is_Rational:
                return apply(node.name, [parts[0] * wholes], self.pi) / wholes
            return sympy.Integer(round(self.floats[path] * float(wholes))) / wholes
        if node.name in ("solve", "other_root"):
            equation, at = (node, path) if node.name == "solve" else (node.args[0], (*path, 0))
            left, right = self.of[(*at, 0)], self.of[(*at, 1)]
            root = _exact_root(left, right, self.floats[path]) if is_low_degree(equation) else None
            return _tidy(root, estimate) if root is not None else estimate
        if has_unknown(node):
            return apply(node.name, parts, self.pi) if degree(node) <= MAX_DEGREE else sympy.Function("f")(UNKNOWN)
        if not all(map(is_exact, parts)) or (node.name == "^" and not _is_tame_power(*parts)):
            return estimate
        return _tidy(apply(node.name, parts, self.pi), estimate)


def _recognised(value: float) -> Expr:
    """A value found in floats. One that is a simple fraction to twelve places is that fraction: tan⁻¹ √3 is 60."""
    simple = Fraction(value).limit_denominator(MAX_RECOGNISED)
    is_same = abs(value) < 1e5 and abs(simple - Fraction(value)) <= 1e-13 * abs(value)
    return rational(simple) if is_same else sympy.Float(value)


def _is_tame_power(base: Expr, exponent: Expr) -> bool:
    terms = max((len(part.args) for part in base.atoms(sympy.Add)), default=1)
    return bool(exponent.is_Rational and exponent.q <= MAX_EXPONENT and (terms <= 2 or abs(exponent) <= 3))


def _is_small(value: Expr, operations: int = MAX_OPERATIONS) -> bool:
    radicals = [power for power in value.atoms(sympy.Pow) if not power.exp.is_Integer]
    return len(radicals) <= MAX_RADICALS and bool(sympy.count_ops(value) <= operations)


def _tidy(value: Expr, estimate: Expr) -> Expr:
    if value.is_Rational:
        return value
    if not (is_exact(value) and _is_small(value)):
        return estimate
    if any(power.exp.is_negative and power.base.is_Add and not power.has(sympy.pi) for power in value.atoms(sympy.Pow)):
        value = sympy.radsimp(value)  # 2 ÷ (√3 − 1) is √3 + 1
    value = sympy.expand(value)
    return value if _is_small(value) and value.is_finite else estimate


def is_low_degree(equation: Tree) -> bool:
    return sum(map(degree, equation.args)) <= MAX_DEGREE


def _exact_root(left: Expr, right: Expr, estimate: float) -> Expr | None:
    if not is_exact(left - right) or not _is_small(left - right, 2 * MAX_OPERATIONS):
        return None
    return root_near(left, right, estimate, {})


def powers_of_unknown(left: Expr, right: Expr) -> dict[int, Expr]:
    """The equation as a polynomial that equals zero: the factor of each power of x. Empty if it is not one."""
    if not (left - right).is_rational_function(UNKNOWN):
        left, right = left**2, right**2  # Pythagoras
    numerator = sympy.together(left - right).as_numer_denom()[0]
    if not numerator.is_polynomial(UNKNOWN):
        return {}
    terms = {power: factor for (power,), factor in sympy.Poly(numerator, UNKNOWN).terms()}
    return {power - min(terms): factor for power, factor in terms.items()}


def root_near(left: Expr, right: Expr, estimate: float, letters: Mapping[Expr, float]) -> Expr | None:
    """The root that is `estimate` when the letters have these values, for a quadratic or a pure power."""
    if (left - right).atoms(AppliedUndef):  # a gcd of letters
        return None
    terms = powers_of_unknown(left, right)
    roots = [sympy.Integer(0)]
    if len(terms) == 2:
        root = (-terms[0] / terms[max(terms)]) ** sympy.Rational(1, max(terms))
        roots += [root, -root]
    elif max(terms, default=0) == 2:
        a, b, c = terms[2], terms[1], terms[0]
        roots += [(-b + sign * sympy.sqrt(b**2 - 4 * a * c)) / (2 * a) for sign in (1, -1)]
    values = ((root, complex(root.subs(letters))) for root in roots)
    return next((r for r, v in values if not v.imag and math.isclose(v.real, estimate, rel_tol=1e-6)), None)
