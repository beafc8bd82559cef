"""Filling a new node's slots with the likeliest things to hand, so that a tree never has a hole in it."""

from collections.abc import Iterator

from geotutor.corrections.annotation import Annotation
from kg.formulas import FORMULAS, OPERATORS, Argument, arity, restating
from kg.units import DIMENSIONS
from solver.reading.roles import roles_of
from solver.trees.nodes import PI, Call, Number, Tree, answer_paths, is_call, node_at
from solver.trees.queries import formula_of, used_givens

HALF_OR_TWICE = Number("2")


class Filler:
    def __init__(self, annotation: Annotation) -> None:
        givens, used = annotation.problem.givens, used_givens(annotation.tree, annotation.problem)
        self.givens: list[Tree] = [given.leaf for given in givens]
        self.unused: list[Tree] = [given.leaf for place, given in enumerate(givens) if place not in used]
        roles = zip(self.givens, roles_of(annotation.problem), strict=False)
        self.roles = {leaf: role.quantity for leaf, role in roles}

    def instead_of(self, node: Tree, name: str) -> Tree:
        """A formula or an operator on what `node` was working with."""
        if name in OPERATORS:
            answers = [node_at(node, path) for path in answer_paths(node)]  # `both` can't stand inside a sum
            parts = answers if is_call(node, "both") else node.args or [node]
            return Call(name, (*parts, *self.unused, HALF_OR_TWICE)[: arity(name)])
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
        role, restated = self._role(part), restating(slot.quantity)
        return role == slot.quantity or bool(restated and role == restated.arguments[0].quantity)

    def _role(self, part: Tree) -> str | None:
        return formula.restates if (formula := formula_of(part)) else self.roles.get(part)

    def _as(self, part: Tree, slot: Argument) -> Tree:
        """A diameter halved, for a radius's slot; or as it was before halving, for a diameter's."""
        restated = restating(slot.quantity)
        if not restated or self._role(part) != restated.arguments[0].quantity:
            return part
        return part.args[0] if part.args else Call(restated.name, (part,))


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
