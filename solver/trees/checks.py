"""The checks on an executed tree. They show that the mathematics is consistent, not that the story was understood."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from kg.formulas import Formula
from kg.tables import Words
from solver.trees.definitions import argument_names, conditions
from solver.trees.execution import Execution
from solver.trees.floats import CANNOT_EXIST
from solver.trees.nodes import Path, is_call, walk
from solver.trees.queries import formula_of
from solver.trees.root_finding import TOLERANCE

UNITS_FIT = Words(
    "Lengths, areas and volumes are each used in the right place.", "长度、面积和体积都用在了正确的位置。"
)
UNITS_CLASH = Words("The working mixes up lengths, areas and volumes.", "计算中把长度、面积或体积混在了一起。")
WRONG_KIND = Words("A formula was given the wrong kind of measurement.", "代入公式的量种类不对。")
KIND_FITS = Words("The answer is the kind of quantity that the question asks for.", "答案正是题目所问的那一种量。")
KIND_CLASHES = Words(
    "The answer is not the kind of quantity that the question asks for.", "答案不是题目所问的那一种量。"
)
POSITIVE = Words("Every length, area, volume and angle is more than zero.", "每个长度、面积、体积和角度都大于0。")
NOT_POSITIVE = Words(
    "These numbers make a length, area, volume or angle zero or less, so the shape can't exist.",
    "按这些数据，会有长度、面积、体积或角度等于或小于0，这样的图形不存在。",
)
EXISTS = Words("The shape can exist: {rule}.", "这样的图形存在：{rule}。")
WHOLE_SIDES = Words("a shape has a whole number of sides", "图形的边数必须是整数")
SATISFIES = Words("Putting the unknown back into its equation makes both sides equal.", "把未知数代回方程，两边相等。")
FAILS_EQUATION = Words("The unknown does not fit its equation when put back.", "把未知数代回方程，两边不相等。")


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    words: Words

    @property
    def blames_givens(self) -> bool:
        """Whether failing it means that the problem's own numbers are impossible."""
        return self.name in ("positive", "exists", "no_solution")


def run_checks(execution: Execution) -> list[Check]:
    """The checks that apply to this tree. A clash that an unread unit could explain neither passes nor fails."""
    checks = [*_dimension_checks(execution), *_existence(execution), *_positivity(execution), *_equations(execution)]
    return list(dict.fromkeys(checks))


def _dimension_checks(execution: Execution) -> Iterator[Check]:
    if execution.dimensions.misfits:
        yield Check("dimensions", False, WRONG_KIND)
        return
    if "length" not in execution.units.measures:
        return
    clashes = execution.dimensions.clashes
    if any(clash.certain for clash in clashes):
        yield Check("dimensions", False, UNITS_CLASH)
    elif not clashes:
        yield Check("dimensions", True, UNITS_FIT)
    for target in execution.targets:
        if target.clash and target.clash.certain:
            yield Check("asked", False, KIND_CLASHES)
        elif not target.clash and (target.asked.kind or target.asked.unit.powers):
            yield Check("asked", True, KIND_FITS)


def _formula_uses(execution: Execution) -> Iterator[tuple[Path, Formula, list[float]]]:
    for path, node in walk(execution.tree):
        if formula := formula_of(node):
            yield path, formula, [execution.floats.of[(*path, place)] for place in range(len(node.args))]


def _positivity(execution: Execution) -> Iterator[Check]:
    values = execution.floats.of
    sizes = []
    for path, formula, arguments in _formula_uses(execution):
        slots = zip(arguments, formula.arguments, strict=True)
        sizes += [size for size, slot in slots if slot.dimension != "coordinate"]
        if formula.result not in ("coordinate", "count"):  # a triangle has no diagonals
            sizes.append(values[path])
    passed = all(size > TOLERANCE / 100 for size in sizes)
    for target in execution.targets:
        if execution.dimensions.of[target.path].is_spatial:
            sizes.append(values[target.path])
            passed &= values[target.path] > -TOLERANCE  # "how much is left?" can be none
    if sizes:
        yield Check("positive", passed, POSITIVE if passed else NOT_POSITIVE)


def _existence(execution: Execution) -> Iterator[Check]:
    def verdict(passed: bool, rule: Words) -> Check:
        return Check("exists", passed, (EXISTS if passed else CANNOT_EXIST).filled(rule=rule))

    for _, formula, arguments in _formula_uses(execution):
        slots = list(zip(arguments, formula.arguments, strict=True))
        if formula.conditions and all(value > 0 or slot.dimension == "coordinate" for value, slot in slots):
            yield verdict(_meets_conditions(formula, arguments, execution), formula.rule)
        counts = [value for value, slot in slots if slot.dimension == "count"]
        if any(abs(count - round(count)) > 1e-6 for count in counts):
            yield verdict(False, WHOLE_SIDES)


def _meets_conditions(formula: Formula, arguments: list[float], execution: Execution) -> bool:
    names = dict(zip(argument_names(formula.name), arguments, strict=True))
    for condition in conditions(formula.name):
        smaller, larger = (
            execution.floats.of_expression(side, names) for side in (condition.smaller, condition.larger)
        )
        if not (condition.allows_equal if math.isclose(smaller, larger, rel_tol=TOLERANCE) else smaller < larger):
            return False
    return True


def _equations(execution: Execution) -> Iterator[Check]:
    for path, node in walk(execution.tree):
        if is_call(node, "solve"):
            left, right = (execution.floats.of[(*path, side)] for side in (0, 1))
            passed = math.isclose(left, right, rel_tol=1e-6, abs_tol=1e-6)
            yield Check("equation", passed, SATISFIES if passed else FAILS_EQUATION)
