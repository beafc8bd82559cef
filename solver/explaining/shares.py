"""Arithmetic that means more than its sign says: a share of a whole, the parts of a ratio, what is left of 1."""

from typing import TypeGuard

from solver.trees.nodes import Call, Number, Tree, has_unknown, is_call, walk

WHOLES = ("60", "100", "360")  # an hour's minutes, a hundred per cent, a turn's degrees


def runs_on(parent: Call, place: int) -> bool:
    """Whether an argument is written in its parent's line, as the 3 + 4 of 3 + 4 + 5 is."""
    if place or has_unknown(parent):
        return False
    return (parent.name in ("+", "*") and is_call(parent.args[0], parent.name)) or whole_of_share(parent) is not None


def whole_of_share(node: Tree) -> int | None:
    """Which factor is the whole in 30 cm × 3 ÷ (3 + 2). The 90 cm on the way is the length of nothing."""
    if not (is_call(node, "/") and is_call(node.args[0], "*")):
        return None
    product, divisor = node.args
    is_whole = isinstance(divisor, Number) and divisor == Number(divisor.literal) and divisor.literal in WHOLES
    for place in (0, 1):
        whole, part = product.args[place], product.args[1 - place]
        if is_count(part) and not is_call(whole, "*") and (part in terms_of(divisor) or (is_whole and part.given)):
            return place
    return None


def terms_of(node: Tree) -> list[Tree]:
    """The whole numbers that it adds up, if it does nothing else."""
    terms = [part for _, part in walk(node) if not is_call(part, "+")]
    return terms if len(terms) > 1 and all(map(is_count, terms)) else []


def is_count(node: Tree) -> TypeGuard[Number]:
    return isinstance(node, Number) and not node.unit.powers and node.literal.isdigit()


def is_share(node: Tree) -> bool:
    """A percentage or a proper fraction."""
    if not isinstance(node, Number) or node.unit.powers:
        return False
    return node.is_percent or ("/" in node.literal and 0 < node.size < 1)


def changes_the_whole(node: Tree) -> bool:
    """1 − 10%, or 1 + 1/4."""
    return is_call(node, "+", "-") and node.args[0] == Number("1") and is_share(node.args[1])
