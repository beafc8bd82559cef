"""Which of a problem's givens may change, and what kind of number each is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from geotutor.practice.variants.fixed_numbers import TIES_TWO, counts_sides, is_pinned, ratios_in
from geotutor.practice.variants.numerals import WrittenNumber, numeral_of
from kg.formulas import FORMULAS
from solver.reading.roles import roles_of
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Number, is_call, numbers_in, walk
from solver.trees.prefix import given_index
from solver.trees.queries import used_givens

MAX_PARTS = 12  # in a figure, a count up to this is of its parts: 4 walls, 2 semicircles
MAX_MEASURES = 3  # lengths and angles that a triangle can be given freely
SPECIAL_ANGLES = (30, 45, 60, 90, 120, 135, 150, 180, 270, 360)
RIGHT_ANGLED = re.compile(r"\bright\b|hypotenuse|\blegs?\b|直角|斜边|Rt", re.I)


@dataclass(frozen=True)
class GivenSlot:
    leaf: Number
    numeral: WrittenNumber | None  # None if it must stay as it is
    power: int  # 1 for a length, 2 for an area, 3 for a volume, else 0
    is_used: bool
    is_delicate: bool = False  # an angle among lengths, a ratio's term or a count of sides: few other values work


def slots_of(execution: Execution) -> list[GivenSlot]:
    problem = execution.problem
    used, powers = used_givens(execution.tree, problem), _powers(execution)
    is_figure = any(is_call(node, *FORMULAS) for _, node in walk(execution.tree))
    has_lengths = sum(map(bool, powers)) > 1 or any(powers[place] for place in used)
    spare = [one for place, one in enumerate(problem.givens) if place not in used and not one.in_words]
    is_all_used = all(given.leaf.value == 90 for given in spare)
    terms = {place for ratio in ratios_in(problem) if is_all_used for place in ratio}
    angles = _free_angles(execution, powers) if is_all_used else set()
    slots = []
    for place, (given, power) in enumerate(zip(problem.givens, powers, strict=True)):
        leaf = given.leaf
        is_polygon = is_all_used and is_figure and not has_lengths and counts_sides(given, problem)
        is_delicate = (place in terms or is_polygon) and leaf.value != 1
        is_part_count = is_figure and not (power or leaf.unit.powers or leaf.is_percent) and leaf.value <= MAX_PARTS
        is_figures_angle = bool(leaf.unit.dimension.angle and has_lengths)
        is_fixed = not is_delicate and (
            is_part_count or (is_figures_angle and place not in angles) or is_pinned(given, problem, power > 0)
        )
        numeral = None if is_fixed else numeral_of(given, problem.text)
        slots.append(GivenSlot(leaf, numeral, power, place in used, is_delicate or is_figures_angle))
    fixed = {slot.leaf.value for slot in slots if not slot.numeral}
    return [replace(slot, numeral=None) if slot.leaf.value in fixed else slot for slot in slots]


def are_free(execution: Execution, slots: Sequence[GivenSlot]) -> bool:
    """Whether the givens are just the lengths of one formula, where 6 + 4 = 10 is only chance."""
    tree, words = execution.tree, execution.problem.masked
    if not (isinstance(tree, Call) and tree.name in FORMULAS) or TIES_TWO.search(words):
        return False
    if FORMULAS[tree.name].shape == "triangle" and len(tree.args) > 2 and RIGHT_ANGLED.search(words):
        return False
    are_lengths = all(slot.power == 1 and slot.is_used for slot in slots)
    return are_lengths and all(isinstance(argument, Number) for argument in tree.args)


def _free_angles(execution: Execution, powers: Sequence[int]) -> set[int]:
    """Those that a formula takes as it would any other. A 60° sector may hold an equilateral triangle."""
    problem = execution.problem
    taken = {
        given_index(leaf, problem)
        for _, node in walk(execution.tree)
        if isinstance(node, Call) and node.name in FORMULAS
        for argument, slot in zip(node.args, FORMULAS[node.name].arguments, strict=True)
        for leaf in numbers_in(argument)
        if slot.dimension == "angle" and leaf.given and leaf.unit.dimension.angle and leaf.value not in SPECIAL_ANGLES
    }
    measures = {problem.givens[place].leaf.key for place, power in enumerate(powers) if power or place in taken}
    return taken if len(measures) <= MAX_MEASURES and not problem.roots else set()


def _powers(execution: Execution) -> list[int]:
    """Each given's power of length: from its unit, or else from its place in the tree, or else from its name."""
    problem = execution.problem
    dimensions = [given.leaf.unit.dimension for given in problem.givens]
    has_units = any(dimension.is_spatial for dimension in dimensions)
    for path, node in walk(execution.tree):
        if isinstance(node, Number) and node.given and execution.dimensions.of[path].is_spatial:
            dimensions[given_index(node, problem)] = execution.dimensions.of[path]
    powers = [int(dimension.length) if dimension.is_spatial else 0 for dimension in dimensions]
    if any(powers) and not has_units:  # in "a right triangle with sides 3, 4 and 5", the unused 5 is a length too
        used = used_givens(execution.tree, problem)
        for place, (given, role) in enumerate(zip(problem.givens, roles_of(problem), strict=False)):
            is_bare = not (powers[place] or given.leaf.unit.powers or given.leaf.is_percent or given.in_words)
            if is_bare and role.quantity not in ("angle", "sides") and (role.quantity or place not in used):
                powers[place] = {"area": 2, "base_area": 2, "volume": 3}.get(role.quantity, 1)
    return powers
