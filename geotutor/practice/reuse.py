"""Whether a tree still fits when its problem has other numbers. No check on the tree would notice if it did not."""

import math
import re
from collections.abc import Iterator
from itertools import combinations, pairwise, permutations

from kg.formulas import FORMULAS
from solver.problem import Problem
from solver.trees.nodes import CONSTANTS, Call, Number, Tree, numbers_in, walk
from solver.trees.prefix import given_index
from solver.trees.queries import size_of, used_givens

COMMON_KNOWLEDGE = (*CONSTANTS, "24", "52", "365", "1000", "3600")
# Words that choose among numbers by size, so that a number which the tree leaves out has still played its part.
BY_SIZE = re.compile(
    r"\b(?:(?:larg|small|long|short|great|bigg|high|low|tall|wid|narrow|cheap|heavi|light|fast|slow)e(?:r|st)|"
    r"(?:max|min)im(?:um|al)|most|least|median|hypotenuse|right[- ](?:angled )?triangle)\b|[最较]|直角三角形|中位数",
    re.I,
)
BETWEEN_LISTED = re.compile(r"(?:[\s,，、:：×x*和与]|and|or|by)*", re.I)


def may_reuse(tree: Tree, old: Problem, new: Problem) -> bool:
    """Whether a tree for `old` also solves `new`, which has the same wording."""
    return (
        len(old.givens) == len(new.givens)
        and _keeps_order_of_used(used_givens(tree, old), old, new)
        and not has_worked_number(tree)
        and keeps_typed_numbers(tree, old, new)
    )


def with_numbers_of(tree: Tree, old: Problem, new: Problem) -> Tree:
    """The tree with each number of `old` changed for the one in its place. A leaf keeps the unit that it was given."""
    if isinstance(tree, Call):
        return Call(tree.name, tuple(with_numbers_of(argument, old, new) for argument in tree.args))
    if not (isinstance(tree, Number) and tree.given):
        return tree
    leaf = new.givens[given_index(tree, old)].leaf
    return Number(leaf.literal, tree.unit, True, leaf.occurrence)


def keeps_order(old: Problem, new: Problem) -> bool:
    """Whether all the numbers, used or not, keep their order by size. A story with fresh numbers needs that."""
    return len(old.givens) == len(new.givens) and list(_order(old)) == list(_order(new))


def has_worked_number(tree: Tree) -> bool:
    """Whether someone typed a result of their own, like the radius in `circle_area(5)` for a circle 10 across."""
    measurements = [
        argument
        for _, node in walk(tree)
        if isinstance(node, Call) and node.name in FORMULAS
        for argument, slot in zip(node.args, FORMULAS[node.name].arguments, strict=True)
        if slot.dimension not in ("count", "angle")  # a hexagon's 6 and a corner's 90 come from the words
        and argument != Number("0")  # as does the 0 of an axis
    ]
    typed = [leaf for leaf in numbers_in(tree) if not leaf.given]
    return any(leaf.literal not in COMMON_KNOWLEDGE or leaf.unit.powers or leaf in measurements for leaf in typed)


def comparison(first: float, second: float) -> int:
    return 0 if math.isclose(first, second, abs_tol=1e-12) else 1 if first > second else -1


def _keeps_order_of_used(used: set[int], old: Problem, new: Problem) -> bool:
    """Sizes are compared only within one kind of quantity, and only among the numbers that the tree uses.

    The exception is a number that was picked from others by its size: out of a list, or as "the longest".
    """
    for pair in combinations(range(len(old.givens)), 2):
        (a, b), (c, d) = ([problem.givens[place].leaf for place in pair] for problem in (old, new))
        if used.isdisjoint(pair):
            continue
        is_one_kind = (a.unit.dimension, a.is_percent) == (b.unit.dimension, b.is_percent)
        if a.key == b.key and c.key != d.key and (is_one_kind or not (a.unit.powers and b.unit.powers)):
            return False  # the tree may point at either of two equal numbers
        is_compared = is_one_kind and (used.issuperset(pair) or BY_SIZE.search(old.text) or _are_listed(old, *pair))
        if is_compared and comparison(size_of(a), size_of(b)) != comparison(size_of(c), size_of(d)):
            return False
    return True


def _are_listed(problem: Problem, first: int, last: int) -> bool:
    """Whether no word says which is which, as in "sides of 3, 4 and 5 cm"."""
    gaps = ((one.span[1], other.span[0]) for one, other in pairwise(problem.givens[first : last + 1]))
    return all(BETWEEN_LISTED.fullmatch(problem.words_at(gap)) for gap in gaps)


def _order(problem: Problem) -> Iterator[int]:
    for first, second in combinations([given.leaf for given in problem.givens], 2):
        yield first.key == second.key
        if first.unit.dimension == second.unit.dimension:
            yield comparison(size_of(first), size_of(second))
        elif not (first.unit.powers and second.unit.powers):  # the bare one may share the other's unit
            yield comparison(float(first.value), float(second.value))


def keeps_typed_numbers(tree: Tree, old: Problem, new: Problem) -> bool:
    """A typed 3 may be a constant, or the gaps between 4 posts. Every way to reach it must reach it still."""
    typed = {float(leaf.value) for leaf in numbers_in(tree) if not leaf.given}
    used = used_givens(tree, old)
    pairs = zip(_within_one_step(old, used), _within_one_step(new, used), strict=True)
    return not typed or all(math.isclose(before, after) for before, after in pairs if round(before, 9) in typed)


def _within_one_step(problem: Problem, used: set[int]) -> Iterator[float]:
    """The givens themselves, and what one step of mental working makes of those that the tree leaves out."""
    values = [float(given.leaf.value) for given in problem.givens]
    for place, value in enumerate(values):
        yield from (value,) if place in used else (value, value / 2, value * 2, value - 1, value + 1, value**2)
    for (one, first), (other, second) in permutations(enumerate(values), 2):
        if not {one, other} <= used:
            yield from (first + second, first - second, first * second, first / second if second else 0)
