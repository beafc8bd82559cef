"""The units that a tree is worked in, and the unit that each answer is given in."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from kg.formulas import FORMULAS
from kg.units import BASES, DIMENSIONS, MEASURES, MULTIPLES, NO_UNIT, Dimension, Unit
from solver.problem import Asked
from solver.trees.dimensions import constant_exponent
from solver.trees.nodes import Call, Number, Tree, is_call, numbers_in, walk
from solver.trees.queries import formulas_in

FAR_LARGER = 10_000


@dataclass(frozen=True)
class WorkingUnits:
    """One measure for each base quantity, taken from the problem."""

    measures: dict[str, str]
    given: tuple[Unit, ...]

    @staticmethod
    def choose(tree: Tree, asked: tuple[Asked, ...]) -> "WorkingUnits":
        given = tuple(dict.fromkeys(leaf.unit for leaf in numbers_in(tree) if leaf.unit.powers))
        wanted = {name for item in asked for name, _ in item.unit.powers}
        # "per m²" or "per hour" decides the unit, so that a rate keeps the value that the child can see.
        under = {name for unit in given for name, power in unit.powers if power < 0}
        measures = {}
        for base in BASES:
            names = {name for unit in given for name, _ in unit.powers if MEASURES[name].base == base}
            if base == "length":
                names = _lengths_for(names, tree)
                if _is_flow(tree, given) and not names & wanted & {"km", "mi"}:
                    names = {{"km": "m", "mi": "ft"}.get(name, name) for name in names}
                names = _without_far_larger(names)
            if names:
                measures[base] = max(sorted(names), key=lambda n: (n in under, n in wanted, MEASURES[n].size))
        return WorkingUnits(measures, given)

    def size(self, base: str, power: Fraction | int) -> Fraction:
        """The size of the working unit of `base` to this power, or 1 if it has none."""
        if base not in self.measures:
            return Fraction(1)
        measure = MEASURES[self.measures[base]]
        exponent = Fraction(power) / DIMENSIONS[measure.kind].power(base)
        return measure.size ** int(exponent) if exponent.denominator == 1 else Fraction(1)

    def scale(self, leaf: Number) -> Fraction:
        """What turns a leaf's value into working units."""
        scale = leaf.unit.size
        for base in self.measures:
            if power := leaf.unit.dimension.power(base):
                scale /= self.size(base, power)
        return scale

    def scale_to(self, dimension: Dimension, unit: Unit) -> Fraction:
        """What turns a working value into `unit`, on those base quantities where the two agree."""
        scale = 1 / Unit(tuple(item for item in unit.powers if item[0] in MULTIPLES)).size
        for base in self.measures:
            part = Unit(tuple((name, power) for name, power in unit.powers if MEASURES[name].base == base))
            if part.powers and part.dimension.power(base) == dimension.power(base):
                scale *= self.size(base, dimension.power(base)) / part.size
        return scale

    def unit_of(self, dimension: Dimension) -> Unit:
        """The working unit for a value of this dimension, if it has one that a person would write."""
        if dimension.is_plain:
            return Unit.parse("deg") if dimension.angle == 1 else NO_UNIT
        if not is_familiar(dimension):
            return NO_UNIT
        powers = []
        for base in BASES:
            if power := dimension.power(base):
                if base not in self.measures:
                    return NO_UNIT
                name = self.measures[base]
                exponent = Fraction(power) / DIMENSIONS[MEASURES[name].kind].power(base)
                if exponent.denominator != 1 or (abs(exponent) > 1 and MEASURES[name].kind != "length"):
                    return NO_UNIT
                powers.append((name, int(exponent)))
        return Unit(tuple(sorted(powers, key=lambda item: -item[1])))

    def answer_unit(self, node: Tree, dimension: Dimension, asked: Asked) -> Unit:
        """The unit asked for; otherwise the one that the givens' own units make."""
        top = Unit(tuple(item for item in asked.unit.powers if item[1] > 0))
        if top.powers:
            return asked.unit if dimension.physical == asked.unit.dimension.physical else top
        if asked.unit.powers and dimension.physical == asked.unit.dimension.physical:
            return asked.unit  # revolutions per minute
        if asked.unit.powers and (top := self.unit_of(dimension / asked.unit.dimension)).powers and not top.is_rate:
            return Unit(top.powers + asked.unit.powers)  # "per litre"
        if asked.kind in ("count", "percent"):
            return NO_UNIT
        if asked.kind == "angle" and dimension.is_plain:
            return Unit.parse("deg")
        has_count = any(leaf.given and not leaf.unit.powers for leaf in numbers_in(node))
        if dimension.money == 1 and (not is_familiar(dimension) or (has_count and dimension.time)):
            return self.unit_of(DIMENSIONS["money"])  # a price whose "per" or whose hours were not read
        natural = self._natural(node)
        if dimension.length > 1 and _is_flow(node, self.given) and (unit := self.unit_of(dimension)).powers:
            return unit
        merged: Counter[str] = Counter()
        for name, power in natural.items():
            merged[self.measures["length"] if MEASURES[name].kind == "length" else name] += power
        is_single = asked.kind in ("length", "area", "volume")  # litres over cm² is then a depth, not a rate
        for powers in (natural, merged):
            names = [name for name, power in powers.items() if power and MEASURES[name].base == "length"]
            if len(names) > 1 and (is_single or len({MEASURES[name].kind for name in names}) == 1):
                continue
            unit = Unit(tuple(sorted(((n, p) for n, p in powers.items() if p), key=lambda item: -item[1])))
            if not dimension.is_plain and unit.dimension == dimension.physical and unit.is_writable:
                return unit
        same = [unit for unit in self.given if unit.dimension == dimension.physical and not dimension.is_plain]
        return max([*same, self.unit_of(dimension)], key=lambda unit: unit.size if unit.powers else 0)

    def _natural(self, node: Tree) -> Counter[str]:
        """The units left when those of the leaves cancel: miles × inches ÷ miles is in inches."""
        if isinstance(node, Number):
            return Counter({name: power for name, power in node.unit.powers if name != "deg"})
        if not isinstance(node, Call):
            return Counter()
        if node.name in FORMULAS:
            names = [name for leaf in numbers_in(node) for name, _ in leaf.unit.powers]
            edges = [MEASURES[name].edge for name in names if MEASURES[name].kind == "length"]
            power = int(DIMENSIONS[FORMULAS[node.name].result].length)
            return Counter({max(edges, key=lambda name: MEASURES[name].size): power} if edges else {})
        parts = [self._natural(argument) for argument in node.args]
        if node.name == "*":
            parts[0].update(parts[1])
        elif node.name == "/":
            parts[0].subtract(parts[1])
        elif node.name == "^" and (exponent := float(constant_exponent(node.args[1]))) in (2, 3):
            return Counter({name: own * int(exponent) for name, own in parts[0].items()})
        elif node.name in ("+", "-", "compare"):
            # Of equal units the named one wins: mL rather than cm³.
            return max(parts, key=lambda part: (any(part.values()), Unit(tuple(part.items())).size, -part.total()))
        elif node.name not in ("ceil", "floor", "remainder"):
            return Counter()
        return parts[0]


def is_familiar(dimension: Dimension) -> bool:
    """A quantity, or one quantity per another: not metres times dollars, nor a length to the fourth."""
    powers = [dimension.power(base) for base in BASES]
    return (
        sum(power > 0 for power in powers) <= 1
        and sum(power < 0 for power in powers) <= 1
        and dimension.length in range(-3, 4)
        and all(power in (-1, 0, 1) for power in powers[1:])
    )


def _without_far_larger(names: set[str]) -> set[str]:
    """A map's scale is worked in cm, as at school, rather than in 0.00001 km."""
    least = min((MEASURES[name].size for name in names if MEASURES[name].kind == "length"), default=None)
    return {name for name in names if least is None or MEASURES[name].size < least * FAR_LARGER}


def _is_flow(tree: Tree, given: tuple[Unit, ...]) -> bool:
    """Whether water runs through a shape at so many km an hour, where nobody wants cubic kilometres."""
    long = [unit for unit in given if any(name in ("km", "mi") for name, _ in unit.powers)]
    short = [unit for unit in given if unit.dimension.is_spatial and unit not in long]
    has_section = any(formula.result != "length" for formula in formulas_in(tree)) or any(
        unit.dimension.length > 1 and not unit.is_rate and MEASURES[unit.powers[0][0]].kind != "volume"
        for unit in short
    )
    return bool(long and short) and has_section and all(unit.dimension.time < 0 for unit in long)


def _lengths_for(names: set[str], tree: Tree) -> set[str]:
    """Litres stay litres in plain arithmetic; geometry needs a unit of length."""
    kinds = {MEASURES[name].kind for name in names}
    if "length" in kinds:
        return {name for name in names if MEASURES[name].kind == "length"}
    if len(kinds) == 1 and not any(is_call(node, "sqrt", *FORMULAS) for _, node in walk(tree)):
        return names
    return {MEASURES[name].edge for name in names}
