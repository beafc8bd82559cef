"""Running a tree for a problem: units, values, answers and checks."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import sympy

from kg.units import DIMENSIONS, MEASURES, Dimension, Unit
from solver.problem import Asked, Problem, Rounding
from solver.trees.dimensions import Clash, Dimensions, infer_dimensions, may_hide_unit
from solver.trees.exact import ExactValues, is_exact, rational, with_stated_roots
from solver.trees.floats import FloatValues
from solver.trees.nodes import Number, Path, Tree, answer_paths, is_call, node_at, numbers_in, rewrite, walk
from solver.trees.working_units import WorkingUnits, is_familiar

CLOCK_HAND = re.compile(r"\b(?:hour|minute|second)s? hand|[时分秒]针", re.I)


@dataclass(frozen=True)
class Answer:
    value: float  # in `unit`, after any rounding that the problem asks for
    exact: sympy.Expr | None  # before rounding; None if it was found numerically
    unit: Unit
    unrounded: float
    is_percent: bool = False
    rounding: Rounding | None = None
    is_ratio: bool = False  # to be shown as 2 : 3


@dataclass(frozen=True)
class Target:
    """Where one answer is in the tree, and how it leaves the working units."""

    path: Path
    asked: Asked
    unit: Unit
    scale: Fraction
    clash: Clash | None


class Execution:
    """A tree run in floats. Exact values cost more, and are worked out when first asked for.

    Raises InputError if the tree has no value.
    """

    def __init__(self, tree: Tree, problem: Problem) -> None:
        self.problem = problem
        self.tree = _best_unit_reading(tree, problem)
        self.dimensions = _dimensions(self.tree, problem)
        self.units = WorkingUnits.choose(self.tree, problem.asked)
        self.targets = _targets(self.tree, self.dimensions, self.units, problem.asked)
        self.floats = FloatValues(float(problem.pi_value or math.pi), self.scale)
        self.values = [self.floats.run(node_at(self.tree, t.path), t.path) * float(t.scale) for t in self.targets]
        if problem.roots:
            self.values = [answer.unrounded for answer in self.answers]

    def scale(self, node: Tree, path: Path) -> Fraction:
        """For a leaf, what turns it into working units. For `ceil` and `floor`, how many wholes a working unit is."""
        if isinstance(node, Number):
            return self.units.scale(node)
        dimension = self.dimensions.of[path]
        return self.units.scale_to(
            dimension, self.units.answer_unit(node, dimension, _fitting(self.problem.asked, dimension))
        )

    def unit_at(self, path: Path) -> Unit:
        """The unit of a node's working value."""
        target = next((target for target in self.targets if target.path == path), None)
        return target.unit if target and target.scale == 1 else self.units.unit_of(self.dimensions.of[path])

    @cached_property
    def exact(self) -> dict[Path, sympy.Expr]:
        """Each node's value in working units."""
        values = ExactValues(self.problem.pi_value, self.scale, self.floats.of)
        for target in self.targets:
            values.run(node_at(self.tree, target.path), target.path)
        return values.of

    @cached_property
    def answers(self) -> tuple[Answer, ...]:
        answers = []
        for target in self.targets:
            value = with_stated_roots(self.exact[target.path] * rational(target.scale), self.problem.roots)
            rounding = self.problem.rounding_of(target.asked)
            # A float such as 2.675 lies just under its decimal, and would round down.
            decimal = Fraction(value.p, value.q) if value.is_Rational else Fraction(f"{float(value):.13g}")
            shown = rounded(decimal, rounding) if rounding else value
            is_percent = target.asked.kind == "percent" and Number("100") in numbers_in(node_at(self.tree, target.path))
            is_ratio = target.asked.form == "ratio" and not target.unit.powers and bool(value > 0)
            exact = value if is_exact(value) else None
            answers.append(Answer(float(shown), exact, target.unit, float(value), is_percent, rounding, is_ratio))
        return tuple(answers)

    @property
    def clashes(self) -> list[Clash]:
        return self.dimensions.clashes + [target.clash for target in self.targets if target.clash]

    @property
    def converts(self) -> bool:
        """Whether any value changes its unit on the way."""
        scales = [self.units.scale(leaf) for leaf in numbers_in(self.tree)] + [t.scale for t in self.targets]
        return any(scale != 1 for scale in scales)


def execute(tree: Tree, problem: Problem | None = None) -> tuple[Answer, ...]:
    """A tree's answers.

    >>> from solver.trees.parser import parse_tree
    >>> (answer,) = execute(parse_tree("rectangle_area(2[m], 50[cm])"))
    >>> answer.exact, str(answer.unit)
    (1, 'm^2')
    """
    return Execution(tree, problem or Problem()).answers


def rounded(value: Fraction, rounding: Rounding) -> Fraction:
    """Rounded as at school: a final 5 goes up, unless the problem says which way to round."""
    places = rounding.digits
    if rounding.kind == "figures" and value:
        places -= 1 + math.floor(math.log10(abs(value)))
    step = Fraction(10) ** -places * rounding.multiple
    steps = abs(value) / step
    whole = {"nearest": math.floor(steps + Fraction(1, 2)), "up": math.ceil(steps), "down": math.floor(steps)}
    return whole[rounding.direction] * step * (1 if value >= 0 else -1)


def _targets(tree: Tree, dimensions: Dimensions, units: WorkingUnits, asked: tuple[Asked, ...]) -> list[Target]:
    paths = answer_paths(tree)
    targets = []
    for place, path in enumerate(paths):
        dimension = dimensions.of[() if is_call(tree, "compare") else path]
        # Where the reader and the tree count the questions differently, only a unit that fits is taken.
        is_paired = len(asked) == len(paths) and not is_call(tree, "compare")
        item = asked[place] if is_paired else _fitting(asked, dimension)
        unit = units.answer_unit(tree if is_call(tree, "compare") else node_at(tree, path), dimension, item)
        clash = _answer_clash(node_at(tree, path), path, dimension, item)
        targets.append(Target(path, item, unit, units.scale_to(dimension, unit), clash))
    return targets


def _fitting(asked: tuple[Asked, ...], dimension: Dimension) -> Asked:
    units = [item for item in asked if item.unit.powers]
    fits = (a for a in units if a.unit.dimension == dimension.physical or (a.unit.powers[0][1] < 0 and dimension.money))
    return next(fits, Asked())


def _answer_clash(node: Tree, path: Path, dimension: Dimension, asked: Asked) -> Clash | None:
    top = Unit(asked.unit.powers[:1])
    wanted = top.dimension if top.powers else DIMENSIONS.get(asked.kind)
    if wanted is None or top.is_rate:
        return None if is_familiar(dimension) else Clash(path, False)
    if dimension.physical in (wanted.physical, asked.unit.dimension.physical if top.powers else None):
        return None
    # A count can be read off a measure ("how many metre rulers?"), and a ratio can be a scale with its unit unread.
    certain = dimension.is_spatial and asked.kind != "count" and not asked.unit.is_rate and not may_hide_unit(node)
    return Clash(path, certain)


def _dimensions(tree: Tree, problem: Problem) -> Dimensions:
    return infer_dimensions(tree, about_angles=bool(re.search(r"\bangle|∠|角(?!形)", problem.masked, re.I)))


def _best_unit_reading(tree: Tree, problem: Problem) -> Tree:
    """The tree with its units as read, unless it fits better when one of them is just a thing counted.

    In "8 hours a day" times the constant 7, a day is no measure of time: taking it as one would give 7/3.
    """
    leaves = numbers_in(tree)
    times = {str(leaf.unit) for leaf in leaves if leaf.unit.dimension.time}
    is_timed = any(item.kind == "time" or item.unit.dimension.time for item in problem.asked)
    is_turning = {item.kind for item in problem.asked} == {"angle"} or CLOCK_HAND.search(problem.masked)
    if times in ({"min"}, {"h"}, {"s"}) and is_turning and problem.asked and not is_timed:
        return _without(tree, times, everywhere=True)  # the 20 minutes of a clock hand are 20 of its 60 marks
    if not any(power < 0 or name in ("day", "week", "cup") for leaf in leaves for name, power in leaf.unit.powers):
        return tree
    if Number("7") in leaves:  # the tree turns weeks into days itself
        tree = _without(tree, ["week"], everywhere=True)
    # A tree that multiplies or divides by the 1 of "1 litre covers 12 m²" spells that rate out itself.
    factors = [part for _, node in walk(tree) if is_call(node, "*", "/") for part in node.args]
    ones = [part.unit for part in factors if isinstance(part, Number) and part.size == 1]
    tree = _without(tree, [name for unit in ones for name, power in unit.powers if power > 0], everywhere=False)

    units = [leaf.unit for leaf in numbers_in(tree)]
    under = sorted(
        {n for unit in units for n, power in unit.powers if power < 0 and MEASURES[n].kind in ("time", "volume")}
    )
    suspects = [
        unit.powers[-1][0] for unit in units if unit.dimension.is_plain and unit.is_rate and unit.powers[-1][0] in under
    ]
    weekdays = ["day", "week"] if Unit.parse("day/week") in units else suspects  # "5 days a week" may be just 5
    struck: list[Collection[str]] = [suspects, weekdays, (), *([name] for name in under), under]
    struck += [[name] for unit in units for name, _ in unit.powers if name in ("day", "week", "cup")]
    options = list(dict.fromkeys(_without(tree, names, everywhere=True) for names in struck))

    def faults(option: Tree) -> int:
        dimensions = _dimensions(option, problem)
        targets = _targets(option, dimensions, WorkingUnits.choose(option, problem.asked), problem.asked)
        return len(dimensions.clashes) + sum(target.clash is not None for target in targets)

    return min(options, key=faults) if len(options) > 1 else tree


def _without(tree: Tree, names: Collection[str], everywhere: bool) -> Tree:
    """The tree with these measures struck from under its rates, or from every unit."""

    def strike(node: Tree) -> Tree:
        if not isinstance(node, Number):
            return node
        kept = [(name, power) for name, power in node.unit.powers if name not in names or not (everywhere or power < 0)]
        return replace(node, unit=Unit(tuple(kept)))

    return rewrite(tree, strike)
