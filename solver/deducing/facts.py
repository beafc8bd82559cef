"""What deduction works on: quantities of objects, the facts that give some of them, and the relations between them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from kg.objects import OBJECTS
from solver.trees.nodes import Name, Tree, rewrite, walk
from solver.trees.parser import parse_tree

JOINT = ":"  # between the object and the quantity, in the name that stands for them in a tree


class Goal(NamedTuple):
    """One quantity of one object, such as the cone's radius."""

    object: str
    quantity: str

    @property
    def node(self) -> Name:
        """What stands for it in a relation's expression."""
        return Name(f"{self.object}{JOINT}{self.quantity}")


@dataclass(frozen=True)
class Relation:
    """A quantity equals an expression, in which other quantities stand as their `node`."""

    result: Goal
    expression: Tree
    backwards: bool = True  # whether it may be solved for a quantity in the expression
    penalty: int = 0  # added to the length of trees that solve it, where that may pick the wrong one of two roots

    @cached_property
    def inputs(self) -> tuple[Goal, ...]:
        return quantities_in(self.expression)


class Fact(NamedTuple):
    object: str
    quantity: str
    tree: Tree  # it may name other quantities: the length is the width plus 3

    @property
    def relation(self) -> Relation:
        return Relation(Goal(self.object, self.quantity), self.tree)


def quantity_at(node: Tree) -> Goal | None:
    return Goal(*node.name.rsplit(JOINT, 1)) if isinstance(node, Name) and JOINT in node.name else None


def quantities_in(tree: Tree) -> tuple[Goal, ...]:
    return tuple(dict.fromkeys(goal for _, node in walk(tree) if (goal := quantity_at(node))))


def filled(tree: Tree, known: Mapping[Goal, Tree]) -> Tree:
    """The tree with what is known in place of the quantities that it names."""
    return rewrite(tree, lambda node: known.get(goal, node) if (goal := quantity_at(node)) else node)


def expression(text: str, **parts: Goal | Tree) -> Tree:
    """
    >>> print(expression("hypotenuse(a, b)", a=Goal("AB", "length"), b=Goal("BC", "length")))
    hypotenuse(AB:length, BC:length)
    """
    nodes = {f"_{name}": part.node if isinstance(part, Goal) else part for name, part in parts.items()}
    template = _parsed(text, tuple(parts))
    return rewrite(template, lambda node: nodes.get(node.name, node) if isinstance(node, Name) else node)


@cache
def _parsed(text: str, names: tuple[str, ...]) -> Tree:
    """Names get a leading underscore, since a quantity may share its name with a formula: the hypotenuse."""
    marked = re.sub(r"\b[a-z_]+\b(?!\()", lambda word: "_" * (word[0] in names) + word[0], text)
    return parse_tree(marked, [f"_{name}" for name in names])


@cache
def relations_of(name: str, kind: str) -> tuple[Relation, ...]:
    """The relations that hold within an object of this kind, which is a row of `kg/objects.tsv`."""
    own = {quantity: Goal(name, quantity) for quantity in OBJECTS[kind].quantities}
    return tuple(
        Relation(own[tie.quantity], expression(tie.expression, **own), tie.backwards) for tie in OBJECTS[kind].ties
    )
