"""Drawing new coordinates. Signs, zeros and order stay, and so does whatever the points make together."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from random import Random

from geotutor.practice.reuse import comparison, keeps_typed_numbers
from geotutor.practice.variants.numerals import numeral_of, rewritten
from geotutor.practice.variants.relations import keeps_signs_and_tidiness
from solver.problem import Problem
from solver.reading.reader import MASK
from solver.trees.execution import Execution
from solver.trees.nodes import numbers_in
from solver.trees.queries import formulas_in, used_givens

PAIR = re.compile(rf"\( ?({MASK}|[^(),<]{{1,8}}) ?, ?({MASK}|[^(),<]{{1,8}}) ?\)")
EQUATION = re.compile(rf"{MASK} ?[xy]\b|\b[xy] ?[-+=] ?(?:{MASK}|-?[xy]\b)")
BY_LENGTH = re.compile(
    r"\b(?:long|short|near|clos|far|furth|farth|great|larg|small)(?:er|est)\b|[最较更][长短近远大小]", re.I
)
NAMES_A_FIGURE = re.compile(
    r"angle|gon|square|rhomb|gram|trapez|kite|later|circle|collinear|parallel|perpend|[形圆]|共线|平行|垂直", re.I
)
Point = tuple[Fraction, Fraction]


def has_points(execution: Execution) -> bool:
    dimensions = {slot.dimension for formula in formulas_in(execution.tree) for slot in formula.arguments}
    return "coordinate" in dimensions or any(None not in pair for pair in _pairs(execution.problem))


class PointDrawer:
    def __init__(self, execution: Execution) -> None:
        self.old, problem = execution, execution.problem
        self.pairs, used = _pairs(problem), used_givens(execution.tree, problem)
        self.values = [given.leaf.value for given in problem.givens]
        self.numerals = {
            place: numeral_of(problem.givens[place], problem.text)
            for pair in self.pairs
            for place in pair
            if place is not None
        }
        others = [place for place, given in enumerate(problem.givens) if place not in self.numerals]
        # Equal numbers stay equal, as the tree may quote either of them.
        fixed = {self.values[place] for place in range(len(self.values)) if not self.numerals.get(place)}
        fixed |= {leaf.value for leaf in numbers_in(execution.tree) if not leaf.given}
        self.free = sorted(set(self.values) - fixed)
        # A radius or a line that the tree passes over was worked out for these very points.
        is_described = any(place not in used and not problem.givens[place].in_words for place in others)
        is_described |= bool(EQUATION.search(problem.masked)) and len(used) < len(self.values)
        self.can_draw = not is_described and any(self.values[place] in self.free for place in used)

    def draw(self, random: Random, reach: float) -> Problem | None:
        """Each number moves alone; or, which keeps any figure, all are scaled or all are slid along."""
        spread = round(2 + 2 * reach**2)
        factor, shift = Fraction(random.randint(1, 2 + spread), 2), random.randint(-spread, spread)
        way = random.choices(["alone", "scaled", "slid"], [8, 1, 1])[0]
        moved = {
            old: old * factor
            if way == "scaled"
            else old + (shift if way == "slid" else random.randint(-spread, spread))
            for old in self.free
        }
        if any(old * new <= 0 or (new - old).denominator > old.denominator for old, new in moved.items()):
            return None
        changes = {
            place: (numeral, abs(moved[old]))
            for place, numeral in self.numerals.items()
            if numeral and moved.get(old := self.values[place], old) != old
        }
        return rewritten(self.old.problem, changes) if changes else None

    def keeps_givens(self, problem: Problem) -> bool:
        values = [given.leaf.value for given in problem.givens]
        is_same_figure = all(map(int.__eq__, self._figure(self.values), self._figure(values)))
        return is_same_figure and keeps_typed_numbers(self.old.tree, self.old.problem, problem)

    def keeps_working(self, new: Execution, reach: float) -> bool:
        return keeps_signs_and_tidiness(self.old, new)

    def _figure(self, values: Sequence[Fraction]) -> Iterator[int]:
        """What must hold of the points: their order along each axis, their turns, and equal or square sides."""
        for axis in (0, 1):
            along = [values[place] for pair in self.pairs if (place := pair[axis]) is not None]
            yield from (comparison(float(a), float(b)) for a, b in combinations(along, 2))
        points = [(values[x], values[y]) for x, y in self.pairs if x is not None and y is not None]
        text = self.old.problem.masked
        points += [(Fraction(0), Fraction(0))] * bool(
            re.search(r"origin|原点|(?<![A-Za-z])[A-Z]*O[A-Z]*(?![a-z])", text)
        )
        yield from (comparison(_cross(_side(a, b), _side(a, c)), 0) for a, b, c in combinations(points, 3))
        is_figure, is_ranked = NAMES_A_FIGURE.search(text), BY_LENGTH.search(text)
        for first, second in combinations([_side(a, b) for a, b in combinations(points, 2)], 2):
            order = comparison(math.hypot(*first), math.hypot(*second))
            yield order if is_ranked else order == 0
            if is_figure:
                yield from (_cross(first, second) == 0, _cross(first, (-second[1], second[0])) == 0)


def _pairs(problem: Problem) -> list[tuple[int | None, int | None]]:
    """For each point in the text, the places of its coordinates among the givens. A letter has none."""

    def place(found: re.Match[str], axis: int) -> int | None:
        return problem.masked.count(MASK, 0, found.start(axis)) if found[axis] == MASK else None

    return [(place(found, 1), place(found, 2)) for found in PAIR.finditer(problem.masked)]


def _side(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


def _cross(first: Point, second: Point) -> float:
    return float(first[0] * second[1] - first[1] * second[0])
