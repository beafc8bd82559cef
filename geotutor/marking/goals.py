"""A value that a student should reach, and what counts as reaching it: units, values of pi, and rounding."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import sympy

from geotutor.marking.typed_arithmetic import RATIOS
from geotutor.marking.written import Written
from kg.units import MEASURES, MULTIPLES, Unit
from solver.errors import InputError
from solver.problem import Asked, Rounding
from solver.trees.exact import rational, with_stated_roots
from solver.trees.execution import Execution, rounded
from solver.trees.floats import FloatValues, Scale
from solver.trees.nodes import Number, Path, Tree, is_call, node_at, numbers_in
from solver.trees.queries import formulas_in, operators_of, uses_pi
from solver.trees.working_units import WorkingUnits

SCHOOL_PIS = (math.pi, 3.14, 22 / 7, 3.142, 3.1416)
SCHOOL_ROOTS = (2, 3, 5, 6, 7)
Values = dict[float, float]  # by the value of pi that gives each


@dataclass(frozen=True)
class Sought:
    execution: Execution
    path: Path
    unit: Unit
    scale: Fraction = Fraction(1)  # from working units to `unit`
    rounding: Rounding | None = None
    is_unit_fixed: bool = False  # a number without a unit can only be in `unit`
    is_conversion: bool = False  # changing to `unit` is the whole task

    @property
    def node(self) -> Tree:
        return node_at(self.execution.tree, self.path)

    @property
    def asked(self) -> Asked:
        """What the problem says of it. A step on the way has only the defaults."""
        return next((target.asked for target in self.execution.targets if target.path == self.path), Asked())

    @cached_property
    def exact(self) -> sympy.Expr:
        return self.execution.exact[self.path] * rational(self.scale)

    @cached_property
    def value(self) -> float:
        is_answer = any(target.path == self.path for target in self.execution.targets)
        return float(with_stated_roots(self.exact, self.execution.problem.roots if is_answer else ()))

    @cached_property
    def approximations(self) -> list[float]:
        """What comes of using sin 35° = 0.574 or √3 = 1.73. Where rounding is asked for, they need four places."""
        found = [float(self.exact)]
        for places in (4,) if self.rounding else (4, 3, 2):
            roots = tuple((root, f"{math.sqrt(root):.{places}f}") for root in SCHOOL_ROOTS)
            found.append(float(with_stated_roots(self.exact, roots)))
            if places > 2 and any(not operators_of(formula).isdisjoint(RATIOS) for formula in formulas_in(self.node)):
                with suppress(InputError):
                    tables = _FromTables(self.execution.floats.pi, self._scale, places)
                    found.append(tables.run(self.node, self.path) * float(self.scale))
        return [value for value in dict.fromkeys(found) if not is_same(value, self.value)]

    @cached_property
    def values(self) -> Values:
        return self.values_of(self.node) | {self.execution.floats.pi: self.value}

    def values_of(self, tree: Tree) -> Values:
        """What this tree would give in the goal's place, in the goal's unit. Empty if it has no value."""
        has_pi = uses_pi(tree)
        values = {}
        for pi in dict.fromkeys([self.execution.floats.pi, *SCHOOL_PIS * has_pi]):
            with suppress(InputError):
                values[pi] = FloatValues(pi, self._scale).run(tree, self.path) * float(self.scale)
        return values

    def _scale(self, node: Tree, path: Path) -> Fraction:
        is_known = isinstance(node, Number) or path in self.execution.dimensions.of
        return self.execution.scale(node, path) if is_known else Fraction(1)

    def factors(self, written: Written) -> list[float]:
        """The ways from the goal's unit to the student's, likeliest first. Empty if they measure unlike things."""
        is_times_100 = Number("100") in numbers_in(self.node)
        if not self.unit.powers:
            asks_percent = self.asked.kind == "percent"
            if written.is_percent:
                return [1] if is_times_100 and asks_percent else [100, *[1] * is_times_100]
            return [1, 0.01 if is_times_100 else 100] if asks_percent else [1]
        if written.is_percent:
            return []
        if not written.unit.powers:
            if multiples := [MEASURES[name].size for name, _ in self.unit.powers if name in MULTIPLES]:
                return [1, float(multiples[0])]  # 3.4万 is read as 34000
            return [1] if self.is_unit_fixed else [1, *self.factors_to_given_units]
        if written.unit.dimension == self.unit.dimension:
            return [float(self.unit.size / written.unit.size)]
        # "$5" will do for $5/m², and the reader may have missed the "per" that the student saw.
        mine, theirs = _top(self.unit), _top(written.unit)
        if self.unit.is_rate != written.unit.is_rate and mine.dimension == theirs.dimension:
            return [float(mine.size / theirs.size)]
        return [1] if self.execution.clashes or not mine.powers or not theirs.powers else []

    @cached_property
    def factors_to_given_units(self) -> list[float]:
        """With 2 m by 50 cm and no unit asked for, 10000 is as good as 1."""
        dimension = self.unit.dimension
        givens = (WorkingUnits.choose(leaf, ()).unit_of(dimension) for leaf in numbers_in(self.node))
        return [float(self.unit.size / unit.size) for unit in dict.fromkeys(givens) if unit.powers]

    def is_met_by(self, written: Written) -> bool:
        """Whether the value is right, leaving aside any rounding that the problem asks for."""
        factors = self.factors(written)
        if any(agrees(written, self.values, factor) for factor in factors):
            return True
        # Rounding an approximation again soon reaches values that are simply wrong.
        close = [value * factor for value in self.approximations for factor in factors]
        digits = written.decimal or ""
        return any(
            is_same(written.value(), value)
            or (places_of(digits) > 0 and _is_sensible(digits, value) and figures_of(digits) >= 3)
            for value in close
        )


class _FromTables(FloatValues):
    """Works with sines, cosines and tangents rounded to so many places, as a student copies them down."""

    def __init__(self, pi: float, scale: Scale, places: int) -> None:
        super().__init__(pi, scale)
        self.places = places

    def of_expression(self, expression: Tree, names: Mapping[str, Any]) -> Any:
        value = super().of_expression(expression, names)
        is_looked_up = is_call(expression, *RATIOS) and np.ndim(value) == 0  # an angle being sought is an array
        return round(float(value), self.places) if is_looked_up else value


@lru_cache(maxsize=256)  # a goal keeps the values that it has worked out
def answer_goals(execution: Execution) -> list[Sought]:
    is_rounded = not is_call(execution.tree, "compare")
    return [
        Sought(
            execution,
            target.path,
            target.unit,
            target.scale,
            execution.problem.rounding_of(target.asked) if is_rounded else None,
            is_unit_fixed=bool(target.asked.unit.powers),
            is_conversion=target.scale != 1 and isinstance(node_at(execution.tree, target.path), Number),
        )
        for target in execution.targets
    ]


def agrees(written: Written, values: Values, factor: float) -> bool:
    """Whether the student's number is one of these values times `factor`, exactly or sensibly rounded."""
    for pi, value in values.items():
        if is_same(written.value(pi), value * factor):
            return True
        is_exact_whole = _ends_within(value, 0) and _ends_within(value * factor, 6)
        if written.decimal and not is_exact_whole and _is_sensible(written.decimal, value * factor):
            return True
    return False


def is_same(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=1e-11, abs_tol=1e-12)


def round_to(value: float, rounding: Rounding) -> float:
    return float(rounded(Fraction(f"{value:.12g}"), rounding))


def cut_to(value: float, places: int) -> float:
    """With its later digits dropped, not rounded."""
    step = Fraction(10) ** -places
    return float(math.trunc(Fraction(f"{value:.12g}") / step) * step)


def places_of(decimal: str) -> int:
    return len(decimal.partition(".")[2])


def figures_of(decimal: str) -> int:
    return len(decimal.replace(".", "").lstrip("-0"))


def _is_sensible(decimal: str, value: float) -> bool:
    typed, places = float(decimal), places_of(decimal)
    if abs(typed - value) > 0.1 * abs(value):  # most are far off, and rounding exactly is slow
        return False
    figures = figures_of(decimal)
    if not places and _ends_within(value, 2):
        return False  # 38 for 37.5 is more likely a slip than a rounding
    if is_same(typed, round_to(value, Rounding("places", places))):
        return figures >= 2 or math.isclose(typed, value, rel_tol=0.01)
    if places:
        return places >= 2 and figures >= 2 and is_same(typed, cut_to(value, places))  # as read off a calculator
    return is_same(typed, round_to(value, Rounding("figures", max(3, len(decimal.strip("-0"))))))


def _ends_within(value: float, places: int) -> bool:
    return is_same(value, round(value, places))


def _top(unit: Unit) -> Unit:
    return Unit(tuple(part for part in unit.powers if part[1] > 0))
