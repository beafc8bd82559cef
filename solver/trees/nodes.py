"""The nodes of an operation tree, and its printed form."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, TypeAlias

from kg.formulas import OPERATORS
from kg.units import NO_UNIT, Unit

CONSTANTS = ("0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "12", "60", "90", "100", "180", "360")
NO_ANSWERS = ("none.missing", "none.figure", "none.scope", "none.not_a_problem")
PRECEDENCE = {name: operator.precedence for name, operator in OPERATORS.items() if operator.precedence}

Path: TypeAlias = tuple[int, ...]  # the argument taken at each level, from the root down


@dataclass(frozen=True)
class Number:
    """A leaf. `literal` is like 12, 4.5, 3/4, 25%, 49pi, 32pi/3, 5sqrt2 or sqrt3/2."""

    literal: str
    unit: Unit = NO_UNIT
    given: bool = False  # a number from the text, written in braces
    occurrence: int = 1  # which of the text's equal numbers it is
    args: ClassVar[tuple["Tree", ...]] = ()

    @cached_property
    def value(self) -> Fraction:
        """The value, or the coefficient if it is a multiple of pi or of a root."""
        top, _, bottom = re.sub(r"pi|sqrt\d+|%", "", self.literal).partition("/")
        return Fraction(top if top.strip("-") else top + "1") / Fraction(bottom or 1) / (100 if self.is_percent else 1)

    @cached_property
    def radicand(self) -> int:
        """The 2 of 5sqrt2; 1 if it has no root."""
        return int(found[1]) if (found := re.search(r"sqrt(\d+)", self.literal)) else 1

    @property
    def key(self) -> tuple[Fraction, bool, int]:
        """The same for equal numbers, however they are spelled and whatever their units: 0.5, 1/2 and 50%."""
        return self.value, self.has_pi, self.radicand

    @property
    def size(self) -> float:
        """The whole value, with its pi or its root, in its own unit."""
        return float(self.value) * (math.pi if self.has_pi else 1) * math.sqrt(self.radicand)

    @property
    def is_rational(self) -> bool:
        """Whether `value` is all of it."""
        return not self.has_pi and self.radicand == 1

    @property
    def is_percent(self) -> bool:
        return self.literal.endswith("%")

    @property
    def has_pi(self) -> bool:
        return "pi" in self.literal

    def __str__(self) -> str:
        text = self.literal + (f"@{self.occurrence}" if self.occurrence > 1 else "")
        return ("{" + text + "}" if self.given else text) + (f"[{self.unit}]" if self.unit.powers else "")


@dataclass(frozen=True)
class Name:
    """`pi`, the unknown `x`, a `none.…` label, or an argument in a formula's own expression."""

    name: str
    args: ClassVar[tuple["Tree", ...]] = ()

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Call:
    """An operator or a formula, applied to its arguments."""

    name: str
    args: tuple["Tree", ...]

    @cached_property
    def numbers(self) -> tuple[Number, ...]:
        return tuple(leaf for argument in self.args for leaf in numbers_in(argument))

    def __str__(self) -> str:
        if self.name not in PRECEDENCE:
            return f"{self.name}({', '.join(map(str, self.args))})"
        left, right = (f"({arg})" if needs_brackets(self, side) else str(arg) for side, arg in enumerate(self.args))
        return f"{left} {self.name} {right}"


Tree: TypeAlias = Number | Name | Call
X, PI = Name("x"), Name("pi")


def needs_brackets(parent: Call, side: int) -> bool:
    child = parent.args[side]
    if not isinstance(child, Call) or child.name not in PRECEDENCE:
        return False
    difference = PRECEDENCE[child.name] - PRECEDENCE[parent.name]
    return difference < 0 or (difference == 0 and side == (0 if parent.name == "^" else 1))


def is_call(tree: Tree, *names: str) -> bool:
    return isinstance(tree, Call) and tree.name in names


def is_no_answer(tree: Tree) -> bool:
    return isinstance(tree, Name) and tree.name in NO_ANSWERS


def walk(tree: Tree, path: Path = ()) -> Iterator[tuple[Path, Tree]]:
    """Every node in prefix order."""
    waiting = [(path, tree)]
    while waiting:
        path, tree = waiting.pop()
        yield path, tree
        if tree.args:
            waiting += reversed([((*path, place), argument) for place, argument in enumerate(tree.args)])


def node_at(tree: Tree, path: Path) -> Tree:
    for place in path:
        tree = tree.args[place]
    return tree


def numbers_in(tree: Tree) -> list[Number]:
    if isinstance(tree, Call):
        return list(tree.numbers)
    return [tree] if isinstance(tree, Number) else []


def size(tree: Tree) -> int:
    return 1 + sum(map(size, tree.args))


def rewrite(tree: Tree, change: Callable[[Tree], Tree]) -> Tree:
    """Apply `change` to every node, leaves first."""
    if isinstance(tree, Call):
        tree = Call(tree.name, tuple(rewrite(argument, change) for argument in tree.args))
    return change(tree)


def has_unknown(tree: Tree) -> bool:
    """Whether it holds an `x` that belongs to a `solve` further up."""
    return tree == X or (not is_call(tree, "solve") and any(map(has_unknown, tree.args)))


def joined(answers: Sequence[Tree]) -> Tree:
    """One tree with these answers, in order."""
    return answers[0] if len(answers) == 1 else Call("both", (answers[0], joined(answers[1:])))


def answer_paths(tree: Tree, path: Path = ()) -> list[Path]:
    """Where the answers are: the root, or the arguments of `both` and `compare`."""
    if not is_call(tree, "both", "compare"):
        return [path]
    return [found for place, argument in enumerate(tree.args) for found in answer_paths(argument, (*path, place))]
