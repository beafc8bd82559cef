"""Drawing new values for a problem's givens, and judging whether a draw is sensible."""

import math
from fractions import Fraction
from random import Random

from geotutor.practice.reuse import keeps_order, may_reuse
from geotutor.practice.variants.fixed_numbers import ABSTRACT, ratios_in, ties_lengths
from geotutor.practice.variants.numerals import WrittenNumber, rewritten
from geotutor.practice.variants.relations import MAX_GROWTH, keeps_relations, keeps_working
from geotutor.practice.variants.slots import SPECIAL_ANGLES, GivenSlot, are_free, slots_of
from kg.units import Dimension
from solver.problem import Problem
from solver.reading.numbers import decimal_literal
from solver.trees.execution import Execution

SPREAD = 0.3  # a gentle draw moves a number by about this share of itself; a bold one may halve or double it
KEPT = 0.15  # the chance that a number sits a draw out, as some have no other value that works
FARTHEST = 3  # times a real thing's size: a table may become three times as long, and no more
ABSTRACT_STEPS = 30  # "a square of side 5" can give a whole class a side each
SLOPES = (10, 80)  # degrees; a ladder or a line of sight stays between them


class Drawer:
    def __init__(self, execution: Execution) -> None:
        self.old, self.problem = execution, execution.problem
        self.slots, self.ratios = slots_of(execution), ratios_in(self.problem)
        self.is_abstract = bool(ABSTRACT.fullmatch(self.problem.masked))
        self.are_free = are_free(execution, self.slots)
        spatial = [slot for slot in self.slots if slot.power]
        some_unused = any(not slot.is_used for slot in spatial)
        self.lengths_are_tied = not self.are_free and (
            (some_unused and any(slot.power > 1 for slot in spatial))
            or ties_lengths(self.problem, len({slot.leaf.value for slot in spatial}), some_unused)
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

    def draw(self, random: Random, reach: float) -> Problem | None:
        """None if this draw changes nothing that the tree uses, or can't be written in the problem's style."""
        factors = self._factors(random, reach)
        changes = {}
        for place, (slot, factor) in enumerate(zip(self.slots, factors, strict=True)):
            if factor != 1:
                if not (slot.numeral and self._suits(slot.numeral, slot.numeral.value * factor, slot, reach)):
                    return None
                changes[place] = slot.numeral, slot.numeral.value * factor
        return rewritten(self.problem, changes) if any(self.slots[place].is_used for place in changes) else None

    def keeps_givens(self, problem: Problem) -> bool:
        common_factors = (
            {math.gcd(*(int(one.givens[place].leaf.value) for place in terms)) for one in (self.problem, problem)}
            for terms in self.ratios
        )
        return (
            all(len(factors) == 1 for factors in common_factors)  # a ratio stays in its lowest terms
            and keeps_order(self.problem, problem)
            and may_reuse(self.old.tree, self.problem, problem)
            and keeps_relations(self.old, problem, self.are_free)
        )

    def keeps_working(self, new: Execution, reach: float) -> bool:
        growth = ABSTRACT_STEPS if self.is_abstract and reach > 1 else MAX_GROWTH
        return keeps_working(self.old, new, growth, slack=int(reach > 1))

    def _factors(self, random: Random, reach: float) -> list[Fraction]:
        """What to multiply each given by: all of one kind alike, or each on its own."""
        scale = self._scale(random, reach)
        chosen = random.choice([slot for slot in self.slots if slot.numeral and slot.is_used])
        scales_together = random.random() < (0.2 if self.are_free else 0.5)
        spares_delicate = not chosen.is_delicate and random.random() < 0.5
        if scales_together and not chosen.power:  # a stated total grows with its parts
            return [scale if _are_alike(slot, chosen) else Fraction(1) for slot in self.slots]
        length_scale = scale if scales_together else Fraction(1)
        is_bound = [bool(slot.power) and (scales_together or self.lengths_are_tied) for slot in self.slots]
        by_value = {  # equal numbers stay equal
            slot.leaf.value: length_scale**slot.power for slot, bound in zip(self.slots, is_bound, strict=True) if bound
        }
        for slot in self.slots:
            is_drawn = slot.is_used and slot.leaf.value not in by_value and not (slot.is_delicate and spares_delicate)
            if slot.numeral and is_drawn and random.random() > KEPT:
                by_value[slot.leaf.value] = self._nearby(slot.numeral, random, reach) / slot.numeral.value
        return [
            length_scale**slot.power if bound else by_value.get(slot.leaf.value, Fraction(1))
            for slot, bound in zip(self.slots, is_bound, strict=True)
        ]

    def _scale(self, random: Random, reach: float) -> Fraction:
        old = random.choice([*self.whole_lengths, 2, 3, 4, 5, 10])
        if self.is_abstract and reach > 1 and random.random() < 0.5:  # 6, 8 and 10 are whole in steps of a half
            unit = math.gcd(*self.whole_lengths) or 1
            return Fraction(random.randint(*self._bounds(unit, reach)), unit)
        low, high = self._bounds(old, reach) if reach else (math.ceil(old * 2 / 3), old * 3 // 2)
        return Fraction(random.randint(low, high), old)

    def _nearby(self, numeral: WrittenNumber, random: Random, reach: float) -> Fraction:
        step = self._step(numeral.value, reach)
        old = int(numeral.value / step)
        spread = math.ceil(old * SPREAD)
        return step * random.randint(*(self._bounds(old, reach) if reach else (max(old - spread, 1), old + spread)))

    def _bounds(self, old: int, reach: float) -> tuple[int, int]:
        """From half to double at a reach of 1, and as far as may be at 2."""
        times = 2 + (FARTHEST - 2) * min(2 * (reach - 1), 1)
        further = ABSTRACT_STEPS * min(2 * (reach - 1), 1) if self.is_abstract else 0
        return math.ceil(old / times), round(max(old * times, old + further))

    def _suits(self, numeral: WrittenNumber, value: Fraction, slot: GivenSlot, reach: float) -> bool:
        is_free = slot.power < 2 and not self.lengths_are_tied
        if is_free and not reach and value % self._step(numeral.value, reach):
            return False
        if slot.is_delicate and slot.leaf.unit.dimension.angle and not _is_like_angle(numeral.value, value):
            return False
        if slot.power and self._cancels_pi(numeral.value) and not self._cancels_pi(value):
            return False
        keeps_decimals = value.denominator > 1 or numeral.value.denominator == 1 or self.lengths_are_tied
        return numeral.can_write(value) and keeps_decimals

    def _step(self, value: Fraction, reach: float) -> Fraction:
        """How round a number is: 240 moves in tens, 35 in fives, 2.5 in halves, and 21 in sevens under 22/7."""
        factor = 7 if self._cancels_pi(value) else 1
        value /= factor
        steps = (digit * Fraction(10) ** power for power in range(8, -9, -1) for digit in (5, 1))
        finest = Fraction(1, 10 ** len(decimal_literal(value).partition(".")[2]))
        coarsest = value / (32 if reach > 1 else 8 if reach else 4)
        return factor * max(finest, next((step for step in steps if step <= coarsest and value % step == 0), finest))

    def _cancels_pi(self, value: Fraction) -> bool:
        return self.problem.pi == "22/7" and value.numerator % 7 == 0


def _is_like_angle(old: Fraction, new: Fraction) -> bool:
    """Not special, and neither nearly flat nor nearly upright unless it was."""
    low, high = map(Fraction, SLOPES)
    is_in_range = min(old % 90, low) <= new % 90 <= max(old % 90, high) and old // 90 == new // 90
    return is_in_range and new not in SPECIAL_ANGLES


def _are_alike(slot: GivenSlot, other: GivenSlot) -> bool:
    kinds = [(one.leaf.unit.dimension, one.leaf.is_percent, one.power) for one in (slot, other)]
    return kinds[0] == kinds[1]
