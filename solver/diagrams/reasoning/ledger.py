"""The lengths and angles of a figure that are known so far, and the shortest working for each.

`solver.deducing` searches the named measures of a shape. A figure has hundreds of nameless ones, most of them equal
to others, and each way of attaching its labels must be checked for contradictions. So values are carried along here,
and a tree is built only for the measures that the answer needs.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from networkx.utils import UnionFind

from solver.diagrams.reasoning.ways import (
    Extent,
    Total,
    Way,
    added,
    by_elimination,
    call,
    fixed,
    remainder,
    sum_of,
    whole_way,
)
from solver.trees.nodes import Tree, X

ROUNDED = 0.025  # labels are rounded, so two ways to one length may differ by this share
MAX_COST = 150  # nodes


class Known(NamedTuple):
    value: complex  # in metres or degrees. While a letter is sought, the imaginary part is how many of it there are.
    cost: float
    way: Way


class Ledger:
    def __init__(self) -> None:
        self.ways: list[Way] = []
        self.totals: list[Total] = []
        self.known: dict[Extent, Known] = {}
        self.is_consistent = True
        self.stands_for: dict[int, tuple[Tree, Extent]] = {}  # by the identity of each subtree that was built
        self.right_triangles: list[tuple[Extent, Extent, Extent]] = []  # two legs and a hypotenuse
        self.regular: set[tuple[int, ...]] = set()  # polygons
        self._sets: UnionFind[Extent] = UnionFind()

    def root(self, measure: Extent) -> Extent:
        """The one measure that stands for all those equal to this one."""
        found: Extent = self._sets[measure]
        return found

    def equate(self, *measures: Extent) -> bool:
        """Whether that is news."""
        is_new = len({*map(self.root, measures)}) > 1
        self._sets.union(*measures)
        return is_new

    def value(self, measure: Extent) -> float | None:
        known = self.known.get(self.root(measure))
        return known.value.real if known else None

    def placed(self, measure: Extent) -> Extent:
        """The measure, or an equal one if it has no place in the figure, as a letter hasn't."""
        equals = [measure, *(other for other in list(self._sets) if self.root(other) == self.root(measure))]
        return next(
            (other for other in equals if other.kind in ("length", "gap", "angle", "reflex") and other.points), measure
        )

    def cost(self, measure: Extent) -> float:
        known = self.known.get(self.root(measure))
        return known.cost if known else math.inf

    def tree(self, measure: Extent, known: dict[Extent, Known] | None = None) -> Tree:
        way = (known or self.known)[self.root(measure)].way
        tree = replace(way.tree(*(self.tree(part, known) for part in way.inputs)))
        self.stands_for[id(tree)] = tree, measure
        return tree

    def settle(self, thoroughly: bool = False) -> None:
        """Work out all that follows. `thoroughly` also takes several sums together."""
        totals = self._distinct_totals()
        ways = [*self.ways, *(way for total in totals for way in self._ways_of(total))]
        self.known, self.is_consistent = self._spread(ways, {})
        while found := self._letter(ways, totals) or (
            by_elimination(totals, self.root, self.known) if thoroughly else []
        ):
            ways += found
            before = len(self.known)
            self.known, self.is_consistent = self._spread(ways, {})
            if len(self.known) == before:
                break

    def _distinct_totals(self) -> list[Total]:
        distinct: dict[object, Total] = {}
        for total in self.totals:
            whole = total.whole if isinstance(total.whole, int) else self.root(total.whole)
            distinct.setdefault((tuple(sorted(map(id, map(self.root, total.parts)))), whole), total)
        return list(distinct.values())

    def _groups(self, parts: Sequence[Extent]) -> list[list[Extent]]:
        groups = defaultdict(list)
        for part in parts:
            groups[self.root(part)].append(part)
        return list(groups.values())

    def _ways_of(self, total: Total) -> list[Way]:
        groups = self._groups(total.parts)
        ways = [remainder(group, [p for p in total.parts if p not in group], total.whole) for group in groups]
        if not isinstance(total.whole, int):
            ways.append(
                Way(
                    total.whole,
                    total.parts,
                    lambda *values: sum(values),
                    sum_of(total, groups),
                    len(total.parts) - 1,
                    True,
                )
            )
        return ways

    def _spread(self, ways: list[Way], start: dict[Extent, Known]) -> tuple[dict[Extent, Known], bool]:
        """Cheapest first, as Dijkstra's search goes."""
        known, is_consistent, order = dict(start), True, count()
        waiting: dict[Extent, list[int]] = defaultdict(list)
        inputs = [[self.root(part) for part in way.inputs] for way in ways]
        lacking = [len({*roots} - known.keys()) for roots in inputs]
        offers: list[tuple[float, int, complex, Way]] = []

        def offer(place: int) -> None:
            nonlocal is_consistent
            parts = [known[root] for root in inputs[place]]
            try:
                values = [part.value if ways[place].is_linear else part.value.real for part in parts]
                cost = ways[place].cost + sum(part.cost for part in parts)
                heapq.heappush(offers, (cost, next(order), ways[place].value(*values), ways[place]))
            except (ValueError, ZeroDivisionError):  # such as a leg longer than its hypotenuse
                is_consistent = False

        for place, roots in enumerate(inputs):
            for root in {*roots}:
                waiting[root].append(place)
            if not lacking[place]:
                offer(place)
        while offers:
            cost, _, value, way = heapq.heappop(offers)
            result = self.root(way.result)
            if result in known:
                # A way backwards magnifies the rounding of labels, and says nothing that its way forwards doesn't.
                if way.is_linear or way.cost <= 1:
                    sizes = [known[self.root(part)].value for part in way.inputs if way.is_linear]
                    is_consistent &= _agree(value.real, known[result].value.real, way.result, sizes)
            elif not value.imag and way.result.kind != "letter" and not _can_be(value.real, way.result):
                is_consistent = False
            elif cost <= MAX_COST:
                known[result] = Known(value, cost, way)
                for place in waiting[result]:
                    lacking[place] -= 1
                    if not lacking[place]:
                        offer(place)
        return known, is_consistent

    def _letter(self, ways: list[Way], totals: list[Total]) -> list[Way]:
        """Carry a letter through the sums, until one of them is an equation for it."""
        linear = [way for way in ways if way.is_linear]
        written = [way for way in self.ways if way.inputs and way.inputs[0].kind == "letter"]
        for letter in dict.fromkeys(way.inputs[0] for way in written if self.root(way.inputs[0]) not in self.known):
            start = {self.root(letter): Known(1j, 1, fixed(letter, 1j, X))}
            for way in written:  # a label's own expression comes before anything that could be worked out
                if way.inputs[0] == letter:
                    start.setdefault(self.root(way.result), Known(way.value(1j), way.cost, way))
            trial, _ = self._spread(linear, start | self.known)
            sides: list[tuple[tuple[Extent, ...], Way]] = [
                ((way.result,), way) for way in written if self.root(way.inputs[0]) in trial
            ]
            sides += [(total.parts, whole_way(total.whole)) for total in totals]
            equations = [found for parts, whole in sides if (found := self._equation(letter, parts, whole, trial))]
            if equations:
                return [min(equations, key=lambda way: way.cost)]
        return []

    def _equation(
        self, letter: Extent, parts: tuple[Extent, ...], whole: Way, trial: dict[Extent, Known]
    ) -> Way | None:
        with suppress(KeyError):
            left, right = ([trial[self.root(part)] for part in side] for side in (parts, whole.inputs))
            excess = sum(part.value for part in left) - whole.value(*(part.value for part in right))
            if abs(excess.imag) > 1e-9:

                def tree() -> Tree:
                    other = whole.tree(*(self.tree(part, trial) for part in whole.inputs))
                    return call("solve", added(self.tree(part, trial) for part in parts), other)

                cost = sum(part.cost + 1 for part in [*left, *right])
                return Way(letter, (), lambda: -excess.real / excess.imag, tree, cost, is_linear=True)
        return None


def _can_be(value: float, measure: Extent) -> bool:
    return 1e-9 < value < {"angle": 180, "reflex": 360}.get(measure.kind, math.inf)


def _agree(first: float, second: float, measure: Extent, terms: list[complex]) -> bool:
    if measure.kind in ("angle", "reflex"):
        return abs(first - second) <= 1.1
    return abs(first - second) <= ROUNDED * max(map(abs, (first, second, *terms)))
