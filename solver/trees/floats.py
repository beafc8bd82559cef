"""A tree's value in floating point. This screens every tree cheaply, and bounds what SymPy is ever given."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from kg.formulas import FORMULAS
from kg.tables import Words
from solver.errors import MAX_EXPONENT, MAX_VALUE, InputError
from solver.trees.definitions import argument_names, definition
from solver.trees.nodes import Call, Name, Number, Path, Tree, X, has_unknown, is_call, walk
from solver.trees.queries import formula_of, operators_of
from solver.trees.root_finding import TOLERANCE, Array, roots, whole_roots

Scale: TypeAlias = Callable[[Tree, Path], Fraction]  # see Execution.scale

TOO_LARGE = Words(
    "A number in the working is too large: I stop at 10^30, and at powers above 12.",
    "计算中的数太大了：数不能超过10的30次方，指数不能超过12。",
)
UNDEFINED = Words(
    "The working divides by zero or takes the square root of a negative number.", "计算中出现了除以0或给负数开平方。"
)
NO_SOLUTION = Words("No single value fits all of these numbers at once.", "找不到一个同时符合这些条件的值。")
ONE_SOLUTION = Words("The equation has no other solution.", "这个方程没有别的解。")
CANNOT_EXIST = Words("This shape can't exist: {rule}.", "这样的图形不存在：{rule}。")


def _gcd(a: float, b: float) -> float:
    """The greatest length that measures both, which need not be whole: 0.4 for 1.2 and 2."""
    if not (math.isfinite(a) and math.isfinite(b)):
        return math.nan
    first, second = (Fraction(value).limit_denominator(10**6) for value in (a, b))
    return math.gcd(first.numerator, second.numerator) / math.lcm(first.denominator, second.denominator)


OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "sqrt": np.sqrt,
    "ceil": lambda value: np.ceil(value - TOLERANCE),  # 0.3 / 0.1 must not lose a whole tin
    "floor": lambda value: np.floor(value + TOLERANCE),
    "remainder": lambda a, b: np.maximum(a - b * np.floor(np.divide(a, b) + TOLERANCE), 0),
    "sin": lambda degrees: np.sin(np.radians(degrees)),
    "cos": lambda degrees: np.cos(np.radians(degrees)),
    "tan": lambda degrees: np.tan(np.radians(degrees)),
    "abs": np.abs,
    "gcd": lambda a, b: np.vectorize(_gcd)(a, b)[()],
    "lcm": lambda a, b: a * b / np.vectorize(_gcd)(a, b)[()],
}


class FloatValues:
    """Evaluates trees, and keeps each node's value in `of`."""

    def __init__(self, pi: float = math.pi, scale: Scale = lambda node, path: Fraction(1)) -> None:
        self.pi, self.scale = pi, scale
        self.of: dict[Path, float] = {}

    def run(self, tree: Tree, path: Path = ()) -> float:
        with np.errstate(all="ignore"):
            return float(self._visit(tree, path, {}, record=True))

    def of_expression(self, expression: Tree, names: Mapping[str, Any]) -> Any:
        """The value of a tree from the formula table."""
        if isinstance(expression, Call):
            return OPERATIONS[expression.name](*(self.of_expression(part, names) for part in expression.args))
        return float(expression.value) if isinstance(expression, Number) else names.get(expression.name, self.pi)

    def _visit(self, node: Tree, path: Path, names: Mapping[str, Any], record: bool) -> Any:
        if path in self.of:
            return self.of[path]
        if isinstance(node, Number):
            value = node.size * (self.pi / math.pi if node.has_pi else 1) * float(self.scale(node, path))
        elif isinstance(node, Name):
            value = names.get(node.name, self.pi)
        elif node.name == "solve":
            value = self._solve(node, path)
        elif node.name == "other_root":
            value = self._other_root(node.args[0], (*path, 0))
        else:
            parts = [self._visit(part, (*path, place), names, record) for place, part in enumerate(node.args)]
            if node.name == "^" and np.ndim(parts[1]) == 0 and abs(parts[1]) > MAX_EXPONENT:
                raise InputError("too_large", TOO_LARGE)
            if node.name in FORMULAS:
                arguments = dict(zip(argument_names(node.name), parts, strict=True))
                value = self.of_expression(definition(node.name), arguments)
            elif node.name in ("ceil", "floor"):
                wholes = float(self.scale(node, path))
                value = OPERATIONS[node.name](parts[0] * wholes) / wholes
            else:
                value = OPERATIONS[node.name](*parts)
        if record or np.ndim(value) == 0:
            self.of[path] = float(value)
            if not math.isfinite(value) and (formula := formula_of(node)) and formula.conditions:
                raise InputError("exists", CANNOT_EXIST.filled(rule=formula.rule))
            if not math.isfinite(value):
                raise InputError("undefined", UNDEFINED)
            if abs(value) > MAX_VALUE:
                raise InputError("too_large", TOO_LARGE)
        return value

    def _sides(self, equation: Tree, path: Path, x: Any, record: bool = False) -> tuple[Array, Array]:
        left, right = (self._visit(side, (*path, at), {"x": x}, record) for at, side in enumerate(equation.args))
        return left + 0 * x, right + 0 * x

    def _solve(self, equation: Call, path: Path) -> float:
        sides = partial(self._sides, equation, path)
        holders = [(f, node) for _, node in walk(equation) if (f := formula_of(node)) and has_unknown(node)]
        if any(operators_of(formula) & {"floor", "gcd", "lcm"} for formula, _ in holders):
            raise InputError("no_solution", NO_SOLUTION)  # many floors hold the same number of tiles
        slots = (slot for f, node in holders for slot, part in zip(f.arguments, node.args, strict=True) if part == X)
        is_count = any(slot.dimension == "count" for slot in slots)
        root = next(chain(whole_roots(sides) if is_count else (), roots(sides)), None)
        if root is None:
            raise InputError("no_solution", NO_SOLUTION)
        self._sides(equation, path, root, record=True)
        return root

    def _other_root(self, equation: Tree, path: Path) -> float:
        first = self._visit(equation, path, {}, record=True)
        fresh = FloatValues(self.pi, self.scale)  # this one has the first root's values on record
        found = roots(partial(fresh._sides, equation, path)) if is_call(equation, "solve") else ()
        other = next((root for root in found if not math.isclose(root, first, rel_tol=1e-6)), None)
        if other is None:
            raise InputError("undefined", ONE_SOLUTION)
        return other
