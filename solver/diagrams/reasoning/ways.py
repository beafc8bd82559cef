"""The measures of a figure, and the ways in which one follows from others."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from solver.trees.nodes import Call, Number, Tree


class Extent(NamedTuple):
    kind: str  # length, gap, radius, angle, reflex, letter, or one that only links others
    points: tuple[int, ...] = ()
    tag: object = None  # a gap's axis, a radius's circle, or a letter


@dataclass(frozen=True)
class Way:
    """How one measure follows from others."""

    result: Extent
    inputs: tuple[Extent, ...]
    value: Callable[..., complex]
    tree: Callable[..., Tree]
    cost: float = 1
    is_linear: bool = False
    ratio: str = ""  # for an angle from two sides, the formula that ties them


@dataclass(frozen=True)
class Total:
    """Some measures add up to another, or to a number of degrees."""

    parts: tuple[Extent, ...]
    whole: Extent | int


def number(value: int | Fraction) -> Number:
    return Number(str(value))


def call(name: str, *arguments: Tree) -> Call:
    return Call(name, arguments)


def added(terms: Iterable[Tree]) -> Tree:
    return reduce(lambda left, right: call("+", left, right), terms)


def times(factor: int | Fraction, tree: Tree) -> Tree:
    tree = tree if factor.numerator == 1 else call("*", number(factor.numerator), tree)
    return tree if factor.denominator == 1 else call("/", tree, number(factor.denominator))


def fixed(result: Extent, value: complex, tree: Tree, cost: float = 1) -> Way:
    return Way(result, (), lambda: value, lambda: tree, cost, is_linear=True)


def by_elimination(totals: list[Total], root: Callable[[Extent], Extent], known: Container[Extent]) -> list[Way]:
    """Measures that no one sum gives, but several do: the steps of a staircase add up to its height."""
    pivots: dict[Extent, dict[Extent | None, float]] = {}
    for total in sorted(totals, key=lambda total: sum(root(part) not in known for part in total.parts)):
        row: dict[Extent | None, float] = defaultdict(float)
        for part in total.parts:
            row[root(part)] += 1
        row[None if isinstance(total.whole, int) else root(total.whole)] -= (
            total.whole if isinstance(total.whole, int) else 1
        )
        for pivot in [name for name in row if name in pivots]:
            row = _minus(row, pivots[pivot], row.get(pivot, 0))
        if sought := next((name for name in row if name and name not in known and row[name]), None):
            row = {name: share / row[sought] for name, share in row.items()}
            pivots = {
                name: _minus(other, row, other[sought]) if sought in other else other for name, other in pivots.items()
            }
            pivots[sought] = row
    return [
        _combination(sought, {name: -share for name, share in row.items() if name != sought and share})
        for sought, row in pivots.items()
        if all(name in (None, sought) or name in known for name in row)
    ]


def _minus(
    row: dict[Extent | None, float], other: dict[Extent | None, float], factor: float
) -> dict[Extent | None, float]:
    shares = ((name, row.get(name, 0) - factor * other.get(name, 0)) for name in row | other)
    return {name: share for name, share in shares if abs(share) > 1e-9}


def _combination(result: Extent, shares: dict[Extent | None, float]) -> Way:
    inputs = tuple(name for name in shares if name)
    factors = [
        Fraction(share).limit_denominator(1000) for share in (*(shares[name] for name in inputs), shares.get(None, 0))
    ]

    def tree(*parts: Tree) -> Tree:
        terms = [(factor, times(abs(factor), part)) for factor, part in zip(factors, parts, strict=False)]
        terms = [(factors[-1], number(abs(factors[-1]))), *terms]
        gains = added(term for factor, term in terms if factor > 0)
        return reduce(lambda left, right: call("-", left, right), (term for factor, term in terms if factor < 0), gains)

    def value(*values: complex) -> complex:
        return sum(float(factor) * part for factor, part in zip(factors, (*values, 1), strict=True))

    return Way(result, inputs, value, tree, 3 * len(shares), is_linear=True)


def whole_way(whole: Extent | int) -> Way:
    if isinstance(whole, int):
        return fixed(Extent("angle"), whole, number(whole))
    return Way(whole, (whole,), lambda value: value, lambda tree: tree)


def sum_of(total: Total, groups: list[list[Extent]]) -> Callable[..., Tree]:
    return lambda *parts: times(len(parts), parts[0]) if len(groups) == 1 else added(parts)


def remainder(sought: list[Extent], others: list[Extent], whole: Extent | int) -> Way:
    """What is left of the whole, shared between the equal parts that are sought."""
    start = whole_way(whole)

    def value(*values: complex) -> complex:
        return (start.value(*values[len(others) :]) - sum(values[: len(others)])) / len(sought)

    def tree(*parts: Tree) -> Tree:
        taken = parts[: len(others)]
        if whole == 180 and len(taken) == 2 and len({part.points[1] for part in others}) == 2 and len(sought) == 1:
            return (
                call("complement", *(part for part in taken if part != number(90)))
                if taken.count(number(90)) == 1
                else call("triangle_third_angle", *taken)
            )
        if whole == 180 and len(taken) == 1 == len(sought):
            return call("supplement", *taken)
        rest = reduce(lambda left, right: call("-", left, right), taken, start.tree(*parts[len(others) :]))
        return times(Fraction(1, len(sought)), rest)

    return Way(sought[0], (*others, *start.inputs), value, tree, len(others) + 2 * (len(sought) > 1), is_linear=True)
