"""The signs that a student may need to type. They go by grade and shape, so they don't hint at the formula."""

from geotutor.practice.demands import needs_roots
from kg.formulas import SHAPES
from solver.trees.execution import Execution
from solver.trees.nodes import numbers_in
from solver.trees.queries import formulas_in, uses_pi

ALL_SIGNS = "π²³√/×°"
PI_FROM, ALL_FROM = 7, 8  # grades


def signs_for(execution: Execution | None) -> str:
    """All of them, for a problem that has only a teacher's key."""
    formulas = formulas_in(execution.tree) if execution else []
    grade = max((formula.first_grade for formula in formulas), default=0)
    if not execution or grade >= ALL_FROM:
        return ALL_SIGNS
    tree, dimensions = execution.tree, execution.dimensions.of.values()
    power = max(abs(float(each.length)) for each in dimensions)
    is_needed = {
        "π": grade >= PI_FROM or uses_pi(tree),
        "²": bool(formulas) or power > 1,
        "³": any(SHAPES[each.shape].is_solid for each in formulas) or power > 2,
        "√": needs_roots(tree) or any(leaf.radicand > 1 for leaf in numbers_in(tree)),
        "°": any(each.angle for each in dimensions),
    }
    return "".join(sign for sign in ALL_SIGNS if is_needed.get(sign, True))
