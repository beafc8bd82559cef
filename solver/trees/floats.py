"""A tree's value in floating point. This screens every tree cheaply, and bounds what SymPy is ever given."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kg.formulas import FORMULAS
from kg.tables import Words
from solver.errors import MAX_EXPONENT, MAX_VALUE, InputError
from solver.trees.definitions import argument_names, definition
from solver.trees.nodes import Call, Name, Number, Path, Tree

Array: TypeAlias = NDArray[np.float64]
Sides: TypeAlias = Callable[[Array], tuple[Array, Array]]
Scale: TypeAlias = Callable[[Tree, Path], Fraction]  # see Execution.scale

TOLERANCE = 1e-9
GRID = np.geomspace(1e-9, 1e13, 1500)
MAX_BRACKETS = 6  # places on the grid that are looked at closely

TOO_LARGE = Words(
    "A number in the working is too large: I stop at 10^30, and at powers above 12.",
    "计算中的数太大了：数不能超过10的30次方，指数不能超过12。",
)
UNDEFINED = Words(
    "The working divides by zero or takes the square root of a negative number.", "计算中出现了除以0或给负数开平方。"
)
NO_SOLUTION = Words("No single value fits all of these numbers at once.", "找不到一个同时符合这些条件的值。")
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
            if not math.isfinite(value) and isinstance(node, Call) and node.name in FORMULAS:
                raise InputError("exists", CANNOT_EXIST.filled(rule=FORMULAS[node.name].rule))
            if not math.isfinite(value):
                raise InputError("undefined", UNDEFINED)
            if abs(value) > MAX_VALUE:
                raise InputError("too_large", TOO_LARGE)
        return value

    def _solve(self, equation: Call, path: Path) -> float:
        def sides(x: Any, record: bool = False) -> tuple[Array, Array]:
            left, right = (self._visit(side, (*path, at), {"x": x}, record) for at, side in enumerate(equation.args))
            return left + 0 * x, right + 0 * x

        root = least_root(sides)
        if root is None:
            raise InputError("no_solution", NO_SOLUTION)
        sides(root, record=True)
        return root


def least_root(sides: Sides) -> float | None:
    """The least positive x that makes the sides equal; failing that zero, or the negative one nearest to it."""
    if _equal(*sides(np.array([0.731, 17.3, 419.0]))).all():
        return None  # every x fits
    if (root := _first_root(sides, GRID)) is not None:
        return root
    return 0.0 if _equal(*sides(np.zeros(1))).all() else _first_root(sides, -GRID)


def _equal(left: Array, right: Array) -> NDArray[np.bool_]:
    return np.isfinite(left - right) & (abs(left - right) <= TOLERANCE * np.maximum(abs(left), abs(right)))


def _first_root(sides: Sides, grid: Array) -> float | None:
    gap = np.subtract(*sides(grid))
    # A dip counts as well as a crossing: the curve may only touch zero, or cross it twice between two points.
    crosses = (gap[:-2] * gap[2:] < 0) & (gap[:-2] * gap[1:-1] <= 0)
    near = abs(gap)
    dips = (near[1:-1] < near[:-2] * 0.999) & (near[1:-1] <= near[2:])
    for place in np.flatnonzero(crosses | dips)[:MAX_BRACKETS]:
        root = _zoom(sides, grid[place], grid[place + 2])
        left, right = sides(np.array([root, root * 1.001]))
        if _equal(left, right)[0] or abs(left[0] - right[0]) < 1e-7 * abs(left[1] - right[1]):
            return root
    return None


def _zoom(sides: Sides, low: float, high: float) -> float:
    for _ in range(8):
        points = np.linspace(low, high, 129)
        gap = np.subtract(*sides(points))
        crossings = np.flatnonzero(gap[:-1] * gap[1:] <= 0)
        if crossings.size:
            low, high = points[crossings[0]], points[crossings[0] + 1]
        else:
            best = int(np.nan_to_num(abs(gap), nan=np.inf).argmin())
            low, high = points[max(best - 1, 0)], points[min(best + 1, 128)]
    return float((low + high) / 2)
