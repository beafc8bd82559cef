"""A rate in the units that the text gives it. 8 m² to the litre is worked as that, and not as 8000/m."""

from dataclasses import dataclass
from fractions import Fraction

from kg.units import Unit
from solver.explaining.shares import runs_on
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Number, Path, has_unknown, is_call, node_at


@dataclass(frozen=True)
class AtRate:
    """An amount times a rate, or over one. Each scale turns a working value into the unit beside it."""

    place: int  # of the rate among the two arguments
    amount_unit: Unit
    amount_scale: Fraction
    unit: Unit  # of the result
    scale: Fraction
    is_as_asked: bool  # the result is an answer, and already in its unit


def split_rate(unit: Unit) -> tuple[Unit, Unit]:
    """$/m² as $ and m²."""
    top = Unit(tuple((name, power) for name, power in unit.powers if power > 0))
    return top, Unit(tuple((name, -power) for name, power in unit.powers if power < 0))


def at_rate(execution: Execution, path: Path) -> AtRate | None:
    """Only where the working units would have changed the rate."""
    node, parent, units = node_at(execution.tree, path), node_at(execution.tree, path[:-1]), execution.units
    if not (isinstance(node, Call) and is_call(node, "*", "/")) or has_unknown(node) or runs_on(node, 0):
        return None
    if path and isinstance(parent, Call) and runs_on(parent, path[-1]):
        return None
    for place in (1, 0) if node.name == "*" else (1,):
        rate, other = node.args[place], execution.unit_at((*path, 1 - place))
        if not (isinstance(rate, Number) and rate.unit.is_rate and units.scale(rate) != 1):
            continue
        top, bottom = split_rate(rate.unit)
        taken, made = (bottom, top) if node.name == "*" else (top, bottom)
        if other.powers and other.dimension == taken.dimension:
            into, out = (1 / units.scale(Number("1", unit)) for unit in (taken, made))
            is_as_asked = any(target.path == path and target.unit == made for target in execution.targets)
            return AtRate(place, taken, into, made, out, is_as_asked)
    return None


def is_converted(execution: Execution, path: Path) -> bool:
    """Whether the working changes the value of this number of the text."""
    leaf, rate = node_at(execution.tree, path), at_rate(execution, path[:-1]) if path else None
    return isinstance(leaf, Number) and execution.units.scale(leaf) != 1 and not (rate and rate.place == path[-1])


def needs_converting(execution: Execution, path: Path) -> bool:
    """Whether this answer is worked in one unit and asked for in another."""
    rate = at_rate(execution, path)
    is_scaled = any(target.path == path and target.scale != 1 for target in execution.targets)
    return is_scaled and not (rate and rate.is_as_asked)
