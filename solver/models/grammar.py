"""Which symbols may come next, so that a decoder can only emit well-formed trees."""

from dataclasses import dataclass
from typing import NamedTuple

from kg.formulas import arity
from kg.graph import ROOT, slots_of
from solver.errors import MAX_DEPTH
from solver.trees.nodes import NO_ANSWERS

MAX_STEPS = 48


class Slot(NamedTuple):
    node: str  # in the graph
    depth: int
    equation: int | None  # the step of the nearest `solve` above it


class Situation(NamedTuple):
    """All that decides which symbols are allowed. There are few of these, so their masks can be cached."""

    is_root: bool
    takes_both: bool
    in_equation: bool
    needs_unknown: bool
    needs_equation: bool
    max_arity: int

    def allows(self, symbol: str) -> bool:
        if self.needs_equation:
            return symbol == "solve"
        if symbol == "other_root":  # with room for the equation that must follow
            return not self.needs_unknown and self.max_arity > arity("solve")
        if arity(symbol) > self.max_arity:
            return False
        if symbol in NO_ANSWERS or symbol == "compare":
            return self.is_root
        if symbol == "both":
            return self.takes_both
        if symbol == "x":
            return self.in_equation
        return not self.needs_unknown or (arity(symbol) > 0 and symbol != "solve")


@dataclass(frozen=True)
class Draft:
    """A tree part-way through its prefix form."""

    tokens: tuple[str, ...] = ()
    open_slots: tuple[Slot, ...] = (Slot(ROOT, 0, None),)  # the next to fill is first
    with_unknown: frozenset[int | None] = frozenset()  # the equations that already hold an x

    @property
    def situation(self) -> Situation:
        slot, *later = self.open_slots
        is_last_chance = all(other.equation != slot.equation for other in later)
        room = MAX_STEPS - len(self.tokens) - len(self.open_slots)
        return Situation(
            is_root=slot.node == ROOT,
            takes_both=slot.node in (ROOT, "both.1"),
            in_equation=slot.equation is not None,
            needs_unknown=slot.equation is not None and slot.equation not in self.with_unknown and is_last_chance,
            needs_equation=self.tokens[-1:] == ("other_root",),
            max_arity=0 if slot.depth >= MAX_DEPTH // 2 else min(room, 8),
        )

    def add(self, token: str) -> "Draft":
        slot, *later = self.open_slots
        equation = len(self.tokens) if token == "solve" else slot.equation
        children = (Slot(node, slot.depth + 1, equation) for node in slots_of(token))
        found = self.with_unknown | {equation} if token == "x" else self.with_unknown
        return Draft((*self.tokens, token), (*children, *later), found)


def slots_filled(tokens: list[str]) -> list[str]:
    """The graph node that each token fills."""
    waiting, nodes = [ROOT], []
    for token in tokens:
        nodes.append(waiting.pop())
        waiting += reversed(slots_of(token))
    return nodes
