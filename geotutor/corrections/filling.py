"""Filling a new node's slots with the likeliest things to hand, so that a tree never has a hole in it."""

from collections.abc import Iterator

from geotutor.corrections.label import Label
from kg.formulas import FORMULAS, OPERATORS, Argument, arity
from kg.units import DIMENSIONS
from solver.reading.roles import roles_of
from solver.trees.nodes import PI, Call, Number, Tree, is_call
from solver.trees.queries import used_givens

HALF_OR_TWICE = Number("2")


class Filler:
    def __init__(self, label: Label) -> None:
        givens, used = label.problem.givens, used_givens(label.tree, label.problem)
        self.givens: list[Tree] = [given.leaf for given in givens]
        self.unused: list[Tree] = [given.leaf for place, given in enumerate(givens) if place not in used]
        roles = zip(self.givens, roles_of(label.problem), strict=False)
        self.roles = {leaf: role.quantity for leaf, role in roles}

    def instead_of(self, node: Tree, name: str) -> Tree:
        """A formula or an operator on what `node` was working with."""
        if name in OPERATORS:
            return Call(name, (*(node.args or [node]), *self.unused, HALF_OR_TWICE)[: arity(name)])
        return self._formula(name, list(dict.fromkeys(_measurements(node))), {})

    def around(self, node: Tree, name: str) -> Tree:
        """A formula or an operator with `node` in the first slot that suits it."""
        if name in OPERATORS:
            return Call(name, (node, *self.unused * (name != "^"), HALF_OR_TWICE)[: arity(name)])
        slots = FORMULAS[name].arguments
        place = next((place for place, slot in enumerate(slots) if suits(node, slot)), 0)
        return self._formula(name, [], {place: node})

    def _formula(self, name: str, own: list[Tree], filled: dict[int, Tree]) -> Tree:
        slots, spare = FORMULAS[name].arguments, [*own, *self.unused]
        for is_by_name in (True, False):
            for place, slot in enumerate(slots):
                offered = (
                    part for part in spare if suits(part, slot) and (self._is_named(part, slot) or not is_by_name)
                )
                if place not in filled and (part := next(offered, None)):
                    spare.remove(part)
                    filled[place] = self._as(part, slot)
        for place, slot in enumerate(slots):
            filled.setdefault(place, next((leaf for leaf in self.givens if suits(leaf, slot)), HALF_OR_TWICE))
        return Call(name, tuple(filled[place] for place in range(len(slots))))

    def _is_named(self, part: Tree, slot: Argument) -> bool:
        role = "radius" if is_call(part, "circle_radius") else self.roles.get(part)
        return role == slot.quantity or {role, slot.quantity} == {"radius", "diameter"}

    def _as(self, part: Tree, slot: Argument) -> Tree:
        if slot.quantity == "diameter" and is_call(part, "circle_radius"):
            return part.args[0]
        return (
            Call("circle_radius", (part,)) if (slot.quantity, self.roles.get(part)) == ("radius", "diameter") else part
        )


def suits(node: Tree, slot: Argument) -> bool:
    """Whether it could fill the slot, as far as can be told without running it."""
    if isinstance(node, Number):
        return not node.is_percent and (not node.unit.powers or node.unit.dimension == DIMENSIONS[slot.dimension])
    return node.name not in FORMULAS or FORMULAS[node.name].result == slot.dimension


def _measurements(node: Tree) -> Iterator[Tree]:
    """A formula's arguments, or what plain arithmetic was done on, less its constants."""
    if is_call(node, *FORMULAS):
        yield from node.args
    elif node.args:
        for part in node.args:
            yield from _measurements(part)
    elif node != PI and (node.given if isinstance(node, Number) else node.name == "x"):
        yield node
