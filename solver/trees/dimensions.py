"""The dimension of every node, and the places where dimensions clash."""

from dataclasses import dataclass, field
from fractions import Fraction

from kg.formulas import ALL_OPERATORS, FORMULAS
from kg.units import DIMENSIONS, MEASURES, PLAIN, Dimension, Unit
from solver.trees.nodes import Call, Number, Path, Tree, X, has_unknown, numbers_in, walk

ANGLE = DIMENSIONS["angle"]
TURNS = ("90", "180", "360")


@dataclass(frozen=True)
class Clash:
    """Two things that should have one dimension do not. It is `certain` if no unread unit or rate could explain it."""

    path: Path
    certain: bool


@dataclass
class Dimensions:
    of: dict[Path, Dimension] = field(default_factory=dict)
    clashes: list[Clash] = field(default_factory=list)
    misfits: list[Path] = field(default_factory=list)  # such as 40° or $5 given as a length
    assumed: list[Path] = field(default_factory=list)  # plain numbers taken to have the unit that their place needs


def may_hide_unit(tree: Tree) -> bool:
    """Whether a leaf might really be a rate, or have a unit that was not read: anything but a plain length."""
    return any(
        leaf.given
        and not leaf.is_percent
        and not (len(leaf.unit.powers) == 1 and MEASURES[leaf.unit.powers[0][0]].kind == "length")
        for leaf in numbers_in(tree)
    )


def infer_dimensions(tree: Tree, about_angles: bool = False) -> Dimensions:
    """With `about_angles`, or an angle in the tree, the constants 90, 180 and 360 are angles."""
    about_angles |= any(
        (isinstance(node, Number) and node.unit.dimension.angle)
        or (isinstance(node, Call) and node.name in FORMULAS and FORMULAS[node.name].result == "angle")
        for _, node in walk(tree)
    )
    inference = _Inference(about_angles)
    inference.visit(tree, (), PLAIN)
    if sum(bool(leaf.unit.powers) for leaf in numbers_in(tree)) == 1 and len(numbers_in(tree)) > 1:
        # A lone unit among plain numbers may be no measure at all: "a layer of 18 centimeter cubes".
        inference.found.clashes = [Clash(clash.path, False) for clash in inference.found.clashes]
    return inference.found


class _Inference:
    def __init__(self, about_angles: bool) -> None:
        self.about_angles = about_angles
        self.found = Dimensions()
        self.unknowns: dict[Path, Dimension] = {}
        self.angle_mismatches = 0  # never a fault; they only settle whether x is an angle

    def visit(self, node: Tree, path: Path, unknown: Dimension) -> Dimension:
        if isinstance(node, Number):
            is_turn = self.about_angles and not node.given and node.literal in TURNS
            dimension = ANGLE if is_turn else node.unit.dimension
        elif isinstance(node, Call):
            if node.name == "solve":
                unknown = self.unknown_of(node, path)
            parts = [self.visit(argument, (*path, place), unknown) for place, argument in enumerate(node.args)]
            dimension = self.combine(node, path, parts)
            if node.name == "solve":
                dimension = unknown
        else:
            dimension = unknown if node == X else PLAIN
        self.found.of[path] = dimension
        return dimension

    def combine(self, node: Call, path: Path, parts: list[Dimension]) -> Dimension:
        if formula := FORMULAS.get(node.name):
            for place, slot in enumerate(formula.arguments):
                wanted = DIMENSIONS[slot.dimension]
                argument = node.args[place]
                if isinstance(argument, Number) and _is_other_kind(argument.unit, wanted):
                    self.found.misfits.append((*path, place))
                if parts[place].physical != wanted.physical:
                    self.mismatch(node.args[place], (*path, place), parts[place])
                self.angle_mismatches += parts[place].angle != wanted.angle
                if parts[place].is_plain:
                    self.found.of[(*path, place)] = wanted
            return DIMENSIONS[formula.result]
        match ALL_OPERATORS[node.name].dimension:
            case "product":
                return parts[0] * parts[1]
            case "quotient":
                return parts[0] / parts[1]
            case "root":
                return parts[0] ** Fraction(1, 2)
            case "power":
                return parts[0] ** constant_exponent(node.args[1])
            case "first":
                return parts[0]
            case "plain":
                return PLAIN
        left, right = parts
        self.angle_mismatches += left.angle != right.angle and has_unknown(node.args[0 if right.angle else 1])
        if left.physical != right.physical:
            odd = 0 if left.is_plain else 1
            if parts[odd].is_plain:
                self.mismatch(node.args[odd], (*path, odd), parts[odd])
            else:
                self.found.clashes.append(Clash(path, not may_hide_unit(node)))
        return right if left == PLAIN or (left.is_plain and not right.is_plain) else left

    def mismatch(self, node: Tree, path: Path, dimension: Dimension) -> None:
        if dimension.is_plain:
            self.found.assumed.append(path)
        else:
            self.found.clashes.append(Clash(path, not may_hide_unit(node)))

    def unknown_of(self, equation: Call, path: Path) -> Dimension:
        """The dimension of `x` that leaves the fewest clashes in its equation."""
        if path not in self.unknowns:
            units = [leaf.unit.dimension for leaf in numbers_in(equation) if not leaf.unit.dimension.is_plain]
            options = [PLAIN, *DIMENSIONS.values(), *units, *(a / b for a in units for b in units)]
            options += [a * b for a in units for b in units]
            self.unknowns[path] = min(list(dict.fromkeys(options))[:24], key=lambda o: self.cost(equation, path, o))
        return self.unknowns[path]

    def cost(self, equation: Call, path: Path, unknown: Dimension) -> float:
        trial = _Inference(self.about_angles)
        trial.unknowns = self.unknowns
        parts = [trial.visit(side, (*path, place), unknown) for place, side in enumerate(equation.args)]
        trial.combine(equation, path, parts)
        return 2 * len(trial.found.clashes) + len(trial.found.assumed) + trial.angle_mismatches / 100


def _is_other_kind(unit: Unit, wanted: Dimension) -> bool:
    is_known = bool(unit.powers) and not unit.is_rate and wanted != PLAIN
    return is_known and unit.dimension != wanted and not (unit.dimension.is_spatial and wanted.is_spatial)


def constant_exponent(exponent: Tree) -> Fraction:
    """An exponent that is a number or a fraction of two. Others only ever stand on plain numbers."""
    if isinstance(exponent, Number) and exponent.is_rational:
        return exponent.value
    if isinstance(exponent, Call) and exponent.name == "/" and constant_exponent(exponent.args[1]):
        return constant_exponent(exponent.args[0]) / constant_exponent(exponent.args[1])
    return Fraction(1)
