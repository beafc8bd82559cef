"""Whether a tree uses a rule of thumb such as "5 miles = 8 km" as it is stated, in place of the exact conversion."""

from collections.abc import Iterator

from solver.problem import Span
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Number, Tree, numbers_in

# Whether each argument multiplies the result or divides it.
SIGNS = {"*": (1, 1), "/": (1, -1), "similar_side": (1, -1, 1), "ceil": (1,), "floor": (1,)}


def applies_rate(execution: Execution, first: Number, second: Number) -> bool:
    """It multiplies by the side that is in the answer's unit, and divides by the other.

    A side that is 1 may be left out, but then no exact conversion may be made as well.
    """
    signs = dict(_factors(execution.tree, 1))
    answer_units = {name for target in execution.targets for name, _ in target.unit.powers}
    for new, old in ((first, second), (second, first)):
        is_towards = not execution.converts or {name for name, _ in new.unit.powers} <= answer_units
        if signs.get(new) == 1 and signs.get(old) == -1 and is_towards:
            return True
        is_short = old.value == 1 and old not in signs and signs.get(new) == 1
        is_short |= new.value == 1 and new not in signs and signs.get(old) == -1
        if is_short and not execution.converts and {name for name, _ in new.unit.powers} <= answer_units:
            return True
    return False


def ignored_rate(execution: Execution) -> Span | None:
    """A rule of thumb that was read as a rate, such as 7.5 gal/ft³, where the tree converts exactly instead."""
    used = numbers_in(execution.tree)
    for given in execution.problem.givens:
        leaf = given.leaf
        is_rough = (
            leaf.unit.is_rate and leaf.unit.dimension.is_plain and 1e-4 < abs(leaf.size * leaf.unit.size - 1) < 0.25
        )
        if is_rough and leaf not in used and execution.converts:
            return given.span
    return None


def _factors(tree: Tree, sign: int) -> Iterator[tuple[Number, int]]:
    if isinstance(tree, Number):
        yield tree, sign
    elif isinstance(tree, Call) and tree.name in SIGNS:
        for argument, own in zip(tree.args, SIGNS[tree.name], strict=True):
            yield from _factors(argument, sign * own)
