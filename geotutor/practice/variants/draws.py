"""Drawing new values for a problem's givens. Whether a draw is sensible is judged elsewhere."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from geotutor.practice.variants.fixed_numbers import is_pinned, ties_lengths
from geotutor.practice.variants.numerals import Numeral, numeral_of, rewritten
from kg.formulas import FORMULAS
from kg.units import Dimension
from solver.problem import Problem
from solver.reading.numbers import decimal_literal
from solver.reading.roles import roles_of
from solver.trees.execution import Execution
from solver.trees.nodes import Number, is_call, walk
from solver.trees.prefix import given_index
from solver.trees.queries import used_givens

SPREAD = 0.3  # a gentle draw moves a number by about this share of itself; a bold one may halve or double it
KEPT = 0.15  # the chance that a number sits a draw out, as some have no other value that works
MAX_PARTS = 12  # in a figure, a count up to this is of its parts: 4 walls, 2 semicircles


@dataclass(frozen=True)
class Slot:
    """A given, and how it may change."""

    leaf: Number
    numeral: Numeral | None  # None if it must stay as it is
    power: int  # 1 for a length, 2 for an area, 3 for a volume, else 0
    is_used: bool


class Drawer:
    def __init__(self, execution: Execution) -> None:
        self.problem = execution.problem
        self.slots = _slots(execution)
        spatial = [slot for slot in self.slots if slot.power]
        some_unused = any(not slot.is_used for slot in spatial)
        self.lengths_are_tied = (some_unused and any(slot.power > 1 for slot in spatial)) or ties_lengths(
            self.problem, len({slot.leaf.value for slot in spatial}), some_unused
        )
        # A cube of 125 cm³ is next tidy at 216 cm³: a factor of 6/5, which only its edge suggests.
        self.whole_lengths = [
            round(value)
            for path, value in execution.floats.of.items()
            if execution.dimensions.of[path] == Dimension(length=1) and value > 1 and math.isclose(value, round(value))
        ]

    @property
    def can_draw(self) -> bool:
        return any(slot.numeral and slot.is_used for slot in self.slots)

    def draw(self, random: Random, boldly: bool) -> Problem | None:
        """None if this draw changes nothing that the tree uses, or can't be written in the problem's style."""
        factors = self._factors(random, boldly)
        changes = {}
        for place, (slot, factor) in enumerate(zip(self.slots, factors, strict=True)):
            if factor != 1:
                if not (slot.numeral and self._suits(slot.numeral, slot.numeral.value * factor, slot, boldly)):
                    return None
                changes[place] = slot.numeral, slot.numeral.value * factor
        return rewritten(self.problem, changes) if any(self.slots[place].is_used for place in changes) else None

    def _factors(self, random: Random, boldly: bool) -> list[Fraction]:
        """What to multiply each given by: all of one kind alike, or each on its own."""
        scale = self._scale(random, boldly)
        chosen = random.choice([slot for slot in self.slots if slot.numeral and slot.is_used])
        scales_together = random.random() < 0.5
        if scales_together and not chosen.power:  # a stated total grows with its parts
            return [scale if _are_alike(slot, chosen) else Fraction(1) for slot in self.slots]
        length_scale = scale if scales_together else Fraction(1)
        is_bound = [bool(slot.power) and (scales_together or self.lengths_are_tied) for slot in self.slots]
        by_value = {  # equal numbers stay equal
            slot.leaf.value: length_scale**slot.power for slot, bound in zip(self.slots, is_bound, strict=True) if bound
        }
        for slot in self.slots:
            if slot.numeral and slot.is_used and slot.leaf.value not in by_value and random.random() > KEPT:
                by_value[slot.leaf.value] = self._nearby(slot.numeral, random, boldly) / slot.numeral.value
        return [
            length_scale**slot.power if bound else by_value.get(slot.leaf.value, Fraction(1))
            for slot, bound in zip(self.slots, is_bound, strict=True)
        ]

    def _scale(self, random: Random, boldly: bool) -> Fraction:
        old = random.choice([*self.whole_lengths, 2, 3, 4, 5, 10])
        low, high = (old / 2, old * 2) if boldly else (old * 2 / 3, old * 3 / 2)
        return Fraction(random.randint(math.ceil(low), math.floor(high)), old)

    def _nearby(self, numeral: Numeral, random: Random, boldly: bool) -> Fraction:
        step = self._step(numeral.value, boldly)
        old = int(numeral.value / step)
        reach = math.ceil(old * SPREAD)
        low, high = (math.ceil(old / 2), old * 2) if boldly else (max(old - reach, 1), old + reach)
        return step * random.randint(low, high)

    def _suits(self, numeral: Numeral, value: Fraction, slot: Slot, boldly: bool) -> bool:
        is_free = slot.power < 2 and not self.lengths_are_tied
        if is_free and not boldly and value % self._step(numeral.value, boldly):
            return False
        if slot.power and self._cancels_pi(numeral.value) and not self._cancels_pi(value):
            return False
        keeps_decimals = value.denominator > 1 or numeral.value.denominator == 1 or self.lengths_are_tied
        return numeral.can_write(value) and keeps_decimals

    def _step(self, value: Fraction, boldly: bool) -> Fraction:
        """How round a number is: 240 moves in tens, 35 in fives, 2.5 in halves, and 21 in sevens under 22/7."""
        factor = 7 if self._cancels_pi(value) else 1
        value /= factor
        steps = (digit * Fraction(10) ** power for power in range(8, -9, -1) for digit in (5, 1))
        finest = Fraction(1, 10 ** len(decimal_literal(value).partition(".")[2]))
        coarsest = value / (8 if boldly else 4)
        return factor * max(finest, next((step for step in steps if step <= coarsest and value % step == 0), finest))

    def _cancels_pi(self, value: Fraction) -> bool:
        return self.problem.pi == "22/7" and value.numerator % 7 == 0


def _are_alike(slot: Slot, other: Slot) -> bool:
    kinds = [(one.leaf.unit.dimension, one.leaf.is_percent, one.power) for one in (slot, other)]
    return kinds[0] == kinds[1]


def _slots(execution: Execution) -> list[Slot]:
    problem = execution.problem
    used, powers = used_givens(execution.tree, problem), _powers(execution)
    is_figure = any(is_call(node, *FORMULAS) for _, node in walk(execution.tree))
    # A 60° sector may hold an equilateral triangle, and a 30° one may not.
    angles_fix_lengths = sum(map(bool, powers)) > 1 or any(powers[place] for place in used)
    slots = []
    for place, (given, power) in enumerate(zip(problem.givens, powers, strict=True)):
        leaf = given.leaf
        is_part_count = is_figure and not (power or leaf.unit.powers or leaf.is_percent) and leaf.value <= MAX_PARTS
        is_fixed = (
            is_part_count or (leaf.unit.dimension.angle and angles_fix_lengths) or is_pinned(given, problem, power > 0)
        )
        slots.append(Slot(leaf, None if is_fixed else numeral_of(given, problem.text), power, place in used))
    fixed = {slot.leaf.value for slot in slots if not slot.numeral}
    return [replace(slot, numeral=None) if slot.leaf.value in fixed else slot for slot in slots]


def _powers(execution: Execution) -> list[int]:
    """Each given's power of length: from its unit, or else from its place in the tree, or else from its name."""
    problem = execution.problem
    dimensions = [given.leaf.unit.dimension for given in problem.givens]
    has_units = any(dimension.is_spatial for dimension in dimensions)
    for path, node in walk(execution.tree):
        if isinstance(node, Number) and node.given and execution.dimensions.of[path].is_spatial:
            dimensions[given_index(node, problem)] = execution.dimensions.of[path]
    powers = [int(dimension.length) if dimension.is_spatial else 0 for dimension in dimensions]
    if any(powers) and not has_units:  # in "a right triangle with sides 3, 4 and 5", the unused 5 is a length too
        used = used_givens(execution.tree, problem)
        for place, (given, role) in enumerate(zip(problem.givens, roles_of(problem), strict=False)):
            is_bare = not (powers[place] or given.leaf.unit.powers or given.leaf.is_percent or given.in_words)
            if is_bare and role.quantity not in ("angle", "sides") and (role.quantity or place not in used):
                powers[place] = {"area": 2, "base_area": 2, "volume": 3}.get(role.quantity, 1)
    return powers
