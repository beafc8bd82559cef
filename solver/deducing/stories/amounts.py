"""Prices, rates and counts, applied by their dimensions. The units allow only one way to multiply and divide them."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple

from kg.units import Dimension
from solver.deducing.search import value_of
from solver.deducing.tokens import Token
from solver.trees.nodes import Call, Number, Tree

MOST_AMOUNTS = 4


class Powers(NamedTuple):
    """A dimension in which turns and things count as units: a wheel's circumference is a length per turn."""

    length: int = 0
    mass: int = 0
    time: int = 0
    money: int = 0
    turns: int = 0
    things: int = 0

    @staticmethod
    def of(dimension: Dimension) -> "Powers":
        return Powers(int(dimension.length), int(dimension.mass), int(dimension.time), int(dimension.money))


class Factor(NamedTuple):
    tree: Tree
    readings: tuple[Powers, ...]  # "covers 15 m²" may be of all, or of each
    signs: tuple[int, ...] = (1, -1)  # it may multiply, and it may divide


def factor_of(amount: Token, may_be_each: bool, is_alone: bool) -> Factor:
    leaf = amount.tree
    assert isinstance(leaf, Number)
    powers = Powers.of(leaf.unit.dimension)
    if amount.meaning == "share":
        return Factor(leaf, (powers,), (1,))
    if leaf.value == 1 and powers.length > 1 and not is_alone:
        return Factor(leaf, (powers,), (-1,))  # 1 m³ weighs 2 t
    if amount.meaning == "turns":
        return Factor(leaf, (powers._replace(turns=1),))
    if max(powers) <= 0:  # 8 pillars; 4 plants to the square metre
        return Factor(leaf, (powers._replace(things=1),))
    return Factor(leaf, (powers, powers._replace(things=-1)) if may_be_each and not leaf.unit.is_rate else (powers,))


def balanced(factors: Sequence[Factor], target: Powers) -> Iterator[Tree]:
    """Each way to use every factor once, and be left with the target."""
    if not 0 < len(factors) <= MOST_AMOUNTS:
        return
    for signs in product(*(factor.signs for factor in factors)):
        above, below = ([f.tree for f, sign in zip(factors, signs, strict=True) if sign == side] for side in (1, -1))
        for readings in product(*(factor.readings for factor in factors)):
            columns = zip(*readings, strict=True)
            if above and tuple(sum(map(math.prod, zip(column, signs, strict=True))) for column in columns) == target:
                yield Call("/", (_product(above), _product(below))) if below else _product(above)
                break


def the_only(trees: Sequence[Tree]) -> Tree | None:
    """The first, if they all have one value."""
    values = {f"{value_of(tree) or 0:.7g}" for tree in trees} if len(trees) > 1 else {""}
    return trees[0] if trees and len(values) == 1 else None


def _product(trees: list[Tree]) -> Tree:
    return reduce(lambda a, b: Call("*", (a, b)), trees)
