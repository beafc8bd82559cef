"""Each function gives what a student with one misconception might work out in place of a node."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeAlias

from geotutor.marking.goals import Sought
from kg.formulas import formulas_of, restating
from kg.units import MEASURES, NO_UNIT, Unit
from solver.reading.roles import roles_of
from solver.trees.definitions import RATIOS, definition, filled_in, mistaken_for, substitute
from solver.trees.nodes import PI, Call, Number, Tree, X, has_unknown, is_call, numbers_in, rewrite, walk
from solver.trees.queries import degree, formula_of

Mutation: TypeAlias = Callable[[Tree, Sought], Iterator[Tree]]

ONE, TWO, THREE = Number("1"), Number("2"), Number("3")
RADIAN = Number(f"{math.degrees(1):.13f}")
SCALING = re.compile(r"^$|times|scale|doubl|tripl|enlarg|similar|ratio|倍|比|扩大|缩小", re.I)
MISTAKEN_FOR = {"+": "-*", "-": "+", "*": "+/", "/": "*-"}
TURNS = [Number("90"), Number("180"), Number("360")]


def left_units_unconverted(node: Tree, goal: Sought) -> Iterator[Tree]:
    if node is goal.node:
        bare = rewrite(node, lambda leaf: replace(leaf, unit=NO_UNIT) if isinstance(leaf, Number) else leaf)
        yield bare
        yield from (_call("/", tree, Number(str(goal.scale))) for tree in (node, bare))


def answered_in_a_given_unit(node: Tree, goal: Sought) -> Iterator[Tree]:
    """1.5 m by 80 cm worked rightly in cm², where m² is asked for."""
    if node is goal.node and goal.is_unit_fixed and not goal.is_conversion:
        yield from (_call("*", node, Number(f"{factor:.15f}")) for factor in goal.factors_to_given_units)


def converted_like_a_length(node: Tree, goal: Sought) -> Iterator[Tree]:
    """1 m² taken as 100 cm²."""
    leaf_scale = goal.execution.units.scale(node) if isinstance(node, Number) else 1
    changes = [(node.unit, leaf_scale)] if isinstance(node, Number) else []
    for unit, scale in changes + [(goal.unit, goal.scale)] * (node is goal.node):
        if scale != 1 and (power := _power_of_length(unit)) > 1:
            for used in range(1, power):
                yield _call("*", node, _call("^", Number(str(scale)), Number(f"{used - power}/{power}")))


def converted_backwards(node: Tree, goal: Sought) -> Iterator[Tree]:
    if node is goal.node and goal.scale != 1:
        yield _call("/", node, Number(str(goal.scale**2)))
    if isinstance(node, Number) and (scale := goal.execution.units.scale(node)) != 1:
        yield _call("/", node, Number(str(scale**2)))


def listed_as(code: str) -> Mutation:
    """What the formula table's `mistaken_for` column lists under this code."""

    def mutate(node: Tree, goal: Sought) -> Iterator[Tree]:
        if formula := formula_of(node):
            listed = (expression for name, expression in mistaken_for(formula.name) if name == code)
            yield from (filled_in(expression, formula.name, node.args) for expression in listed)

    return mutate


def took_diameter_as_radius(node: Tree, goal: Sought) -> Iterator[Tree]:
    if (formula := formula_of(node)) and formula.restates == "radius":
        yield node.args[0]


def mixed_up_radius_and_diameter(node: Tree, goal: Sought) -> Iterator[Tree]:
    if (formula := formula_of(node)) and formula.restates:
        yield node.args[0]
        if opposite := restating(formula.arguments[0].quantity):
            yield _call(opposite.name, *node.args)
        return
    for place in _places(node, "radius"):
        yield _with(node, place, _call("/", node.args[place], TWO))
    for place in _places(node, "diameter"):
        yield _with(node, place, _call("*", node.args[place], TWO))


def found_perimeter_for_area(node: Tree, goal: Sought) -> Iterator[Tree]:
    if (formula := formula_of(node)) and formula.result == "area":
        yield from _siblings(node, ("area",), ("perimeter",))
        yield from listed_as("area_perimeter_swap")(node, goal)


def found_area_for_perimeter(node: Tree, goal: Sought) -> Iterator[Tree]:
    if (formula := formula_of(node)) and formula.result == "length":
        yield from _siblings(node, ("perimeter",), ("area",))
        yield from listed_as("area_perimeter_swap")(node, goal)


def swapped_volume_and_surface(node: Tree, goal: Sought) -> Iterator[Tree]:
    yield from _siblings(node, ("volume",), ("surface", "lateral"))
    yield from _siblings(node, ("surface", "lateral"), ("volume",))


def worked_in_radians(node: Tree, goal: Sought) -> Iterator[Tree]:
    def as_radians(part: Tree) -> Tree:
        return _with(part, 0, _call("*", part.args[0], RADIAN)) if is_call(part, *RATIOS) else part

    yield from _misremembered(node, as_radians)


def forgot_to_halve(node: Tree, goal: Sought) -> Iterator[Tree]:
    yield from _without_divisor(node, TWO)


def forgot_the_third(node: Tree, goal: Sought) -> Iterator[Tree]:
    yield from _without_divisor(node, THREE)


def forgot_pi(node: Tree, goal: Sought) -> Iterator[Tree]:
    yield from _misremembered(node, lambda part: ONE if part == PI else part)


def swapped_slant_and_height(node: Tree, goal: Sought) -> Iterator[Tree]:
    yield from listed_as("slant_height_swap")(node, goal)
    problem, used = goal.execution.problem, numbers_in(node)
    for given, role in zip(problem.givens, roles_of(problem), strict=False):
        slot = {"slant": "height", "side": "height", "height": "slant"}.get(role.quantity, "")
        if given.leaf not in used:
            yield from (_with(node, place, given.leaf) for place in _places(node, slot))


def scaled_like_a_length(node: Tree, goal: Sought) -> Iterator[Tree]:
    is_power = is_call(_in_operators(node), "^") or (is_call(node, "*") and len(set(node.args)) == 1)
    is_factor = is_power and not any(leaf.unit.powers for leaf in numbers_in(node))
    if is_factor and SCALING.search(text := goal.execution.problem.text) and (text or node is not goal.node):
        yield node.args[0]


def multiplied_by_the_power(node: Tree, goal: Sought) -> Iterator[Tree]:
    yield from _misremembered(node, lambda part: _call("*", *part.args) if is_call(part, "^") else part)


def forgot_the_power(node: Tree, goal: Sought) -> Iterator[Tree]:
    if not is_call(_in_operators(node), "sqrt"):
        yield from _misremembered(node, lambda part: part.args[0] if is_call(part, "^") else part)


def forgot_the_root(node: Tree, goal: Sought) -> Iterator[Tree]:
    inside = _in_operators(node)
    if is_call(inside, "sqrt"):
        yield inside.args[0]
    if is_call(node, "solve") and any(formula_of(side) and X in side.args and degree(side) == 2 for side in node.args):
        yield _call("^", node, TWO)


def used_another_angle_total(node: Tree, goal: Sought) -> Iterator[Tree]:
    for total in TURNS:

        def swap(part: Tree, total: Tree = total) -> Tree:
            return total if part in TURNS else part

        if (formula := formula_of(node)) and formula.result == "angle":
            yield from _misremembered(node, swap)
        elif is_call(node, "-") and any(dimension.angle for dimension in goal.execution.dimensions.of.values()):
            yield _with(node, 0, swap(node.args[0]))


def rounded_the_wrong_way(node: Tree, goal: Sought) -> Iterator[Tree]:
    if is_call(node, "ceil", "floor"):
        yield _call("floor" if is_call(node, "ceil") else "ceil", *node.args)


def left_a_part_of_a_whole(node: Tree, goal: Sought) -> Iterator[Tree]:
    if is_call(node, "ceil", "floor"):
        yield node.args[0]


def stopped_early(node: Tree, goal: Sought) -> Iterator[Tree]:
    if node is goal.node:
        yield from (part for path, part in walk(node) if path and isinstance(part, Call) and not has_unknown(part))


def used_another_operation(node: Tree, goal: Sought) -> Iterator[Tree]:
    if isinstance(node, Call):
        for other in MISTAKEN_FOR.get(node.name, ""):
            yield _call(other, *node.args)
            yield _call(other, *reversed(node.args))


def divided_backwards(node: Tree, goal: Sought) -> Iterator[Tree]:
    if is_call(node, "/"):
        yield _call("/", *reversed(node.args))


def _call(name: str, *arguments: Tree) -> Call:
    return Call(name, arguments)


def _places(node: Tree, quantity: str) -> list[int]:
    formula = formula_of(node)
    return [place for place, slot in enumerate(formula.arguments) if slot.quantity == quantity] if formula else []


def _with(node: Tree, place: int, argument: Tree) -> Tree:
    return (
        replace(node, args=(*node.args[:place], argument, *node.args[place + 1 :])) if isinstance(node, Call) else node
    )


def _siblings(node: Tree, finds: tuple[str, ...], instead: tuple[str, ...]) -> Iterator[Tree]:
    """If its formula finds one of `finds`: those that find one of `instead` for the same figure, on the same sizes."""
    if not (formula := formula_of(node)) or formula.finds not in finds:
        return
    arguments = [_call("/", *node.args, TWO)] if _places(node, "diameter") else node.args
    for other in formulas_of(formula.shape):
        is_alike = [slot.dimension for slot in other.arguments] == [slot.dimension for slot in formula.arguments]
        is_same_figure = other.variety == formula.variety and other.arguments[0].quantity != "diameter"
        if other.finds in instead and is_alike and is_same_figure:
            yield _call(other.name, *arguments)


def _in_operators(node: Tree) -> Tree:
    """A formula's definition on its own arguments; any other node as it is."""
    return substitute(formula.name, node.args) if (formula := formula_of(node)) else node


def _without_divisor(node: Tree, divisor: Tree) -> Iterator[Tree]:
    inside = _in_operators(node)
    if is_call(inside, "/") and inside.args[1] == divisor:
        yield _call("*", node, divisor)


def _misremembered(node: Tree, change: Callable[[Tree], Tree]) -> Iterator[Tree]:
    """The node's own formula or operation with a change made in it, and its arguments as they were."""
    if not (formula := formula_of(node)):
        yield change(node)
        return
    if (changed := rewrite(definition(formula.name), change)) != definition(formula.name):
        yield filled_in(changed, formula.name, node.args)


def _power_of_length(unit: Unit) -> int:
    is_metres = len(unit.powers) == 1 and MEASURES[unit.powers[0][0]].kind == "length"
    return unit.powers[0][1] if is_metres else 0
