"""What a problem asks of a student: how deep it goes, and whether it stays within what they have been taught."""

import re
from collections.abc import Collection
from enum import IntEnum

from kg.formulas import FORMULAS, SHAPES
from solver.trees.definitions import definition
from solver.trees.dimensions import constant_exponent
from solver.trees.execution import Execution
from solver.trees.nodes import Tree, is_call, walk
from solver.trees.queries import degree, operators_of, uses_pi

MAX_SHORT_STEPS = 3
SYMBOL = re.compile(r"[a-z_]+(?=\()| [-+*/^] ")
SHAPE_NAMED = {name: shape for shape, term in SHAPES.items() for name in (term.words.en.split()[0], term.words.zh)}
SHAPE_NAME = re.compile("(?<![a-z])(?:" + "|".join(sorted(SHAPE_NAMED, key=len, reverse=True)) + ")")


class Depth(IntEnum):
    ONE_FORMULA = 0
    A_FEW_STEPS = 1
    LONG_OR_BACKWARDS = 2


def outline(tree: str) -> tuple[set[str], Depth]:
    """A printed tree's formulas and depth. Parsing every tree of the bank would take seconds."""
    steps = SYMBOL.findall(tree)
    if "solve" in steps or len(steps) > MAX_SHORT_STEPS:
        depth = Depth.LONG_OR_BACKWARDS
    else:
        depth = Depth.ONE_FORMULA if len(steps) == 1 else Depth.A_FEW_STEPS
    return {step for step in steps if step in FORMULAS}, depth


def is_within(execution: Execution, formulas: Collection[str]) -> bool:
    """Whether it needs only these formulas and their shapes. Roots and π come with the first formula that has them."""
    tree = execution.tree
    taught = [FORMULAS[name] for name in formulas]
    shapes = {SHAPE_NAMED[name] for name in SHAPE_NAME.findall(execution.problem.masked.lower())}
    return (
        outline(str(tree))[0] <= set(formulas)
        and shapes - {"angle"} <= {formula.shape for formula in taught}  # a right angle is no topic of its own
        and (not uses_pi(tree) or any(uses_pi(definition(formula.name)) for formula in taught))
        and (not needs_roots(tree) or any("sqrt" in operators_of(formula) for formula in taught))
    )


def needs_roots(tree: Tree) -> bool:
    """Whether it takes a root, or solves for an unknown that is squared or cubed."""
    return any(
        is_call(node, "sqrt")
        or (is_call(node, "^") and constant_exponent(node.args[1]).denominator > 1)
        or (is_call(node, "solve") and max(degree(side) for side in node.args) > 1)
        for _, node in walk(tree)
    )
