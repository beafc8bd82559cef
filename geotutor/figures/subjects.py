"""The distinct shapes in a tree, each with everything that the tree says about it."""

from collections import Counter
from dataclasses import dataclass, replace

from geotutor.figures.measures import Measure, Measurer
from kg.formulas import FORMULAS, SHAPES, Formula
from solver.trees.definitions import argument_names, conditions
from solver.trees.nodes import Call, Path, Tree, node_at, walk


@dataclass
class Subject:
    path: Path
    formulas: list[Formula]
    arguments: list[Measure]
    results: list[Measure]
    passing: list[Measure]  # drawn only while visited, as the radius is on the way from a diameter
    base: "Subject | None" = None

    @property
    def shape(self) -> str:
        return self.formulas[0].shape

    @property
    def is_half(self) -> bool:
        return self.formulas[0].variety == "half"

    @property
    def is_right_triangle(self) -> bool:
        return any(measure.part == "leg_a" for measure in self.arguments)


def subjects_of(measurer: Measurer) -> list[Subject]:
    """In the order of working. A shape that can't exist is left out."""
    reader = _Reader(measurer)
    found = [reader.subject(path) for path, _ in walk(measurer.tree) if reader.is_free_shape(path)]
    # The subject that says most about a shape comes first, and takes in the others.
    found.sort(key=lambda new: (bool(new.formulas[0].restates), not new.is_right_triangle, turn_of(new.path)))
    subjects: list[Subject] = []
    for new in found:
        if not any(_take_restatement(host, new) or _take_same(host, new) for host in subjects):
            subjects.append(new)
    return sorted(subjects, key=lambda subject: turn_of(subject.path))


def turn_of(path: Path) -> tuple[float, ...]:
    return (*path, float("inf"))  # after its own arguments


class _Reader:
    def __init__(self, measurer: Measurer) -> None:
        self.execution, self.measurer = measurer.execution, measurer
        self.taken: set[Path] = set()  # formulas that are drawn as part of the one above them

    def is_free_shape(self, path: Path) -> bool:
        return path not in self.taken and self._formula_at(path) is not None

    def _formula_at(self, path: Path) -> Formula | None:
        node, floats = node_at(self.execution.tree, path), self.execution.floats
        if not (isinstance(node, Call) and node.name in FORMULAS):
            return None
        sizes = {name: floats.of[(*path, place)] for place, name in enumerate(argument_names(node.name))}
        for rule in conditions(node.name):
            smaller, larger = (floats.of_expression(side, sizes) for side in (rule.smaller, rule.larger))
            if smaller > larger or (smaller == larger and not rule.allows_equal):
                return None
        formula = FORMULAS[node.name]
        is_real = all(sizes[slot.name] > 0 or slot.dimension == "coordinate" for slot in formula.arguments)
        return formula if is_real else None

    def subject(self, path: Path) -> Subject:
        formula = self._formula_at(path)
        assert formula
        result = self.measurer.result(formula, path)
        if formula.restates:
            result = replace(result, part=formula.restates)
        subject = Subject(path, [formula], [], [result], [])
        for place, slot in enumerate(formula.arguments):
            below = (*path, place)
            measure, inner = self.measurer.argument(slot, below), self._formula_at(below)
            if inner and inner.restates == slot.quantity:
                self.taken.add(below)
                subject.passing.append(measure)
                given = self.measurer.argument(inner.arguments[0], (*below, 0))
                measure = replace(given, part=slot.name.replace(slot.quantity, given.part))
            elif inner and slot.name in ("base_area", "base_perimeter") and _can_be_base(inner):
                self.taken.add(below)
                subject.base = self.subject(below)
            subject.arguments.append(measure)
        return subject


def _can_be_base(formula: Formula) -> bool:
    """Whether it measures the whole of a flat shape, by lengths that can be marked on a solid."""
    is_marked = all(slot.dimension in ("length", "count") for slot in formula.arguments)
    return formula.describes_whole and not SHAPES[formula.shape].is_solid and is_marked


def _take_restatement(host: Subject, new: Subject) -> bool:
    """The diameter of a ball whose radius was found goes on the ball."""
    if not new.formulas[0].restates or _signature(new.arguments) - _signature(host.arguments):
        return False
    _join(host.arguments, new.arguments)
    if any(measure.part == new.results[0].part for measure in host.passing):
        _join(host.passing, new.results)
    else:
        _add_results(host, new)
    return True


def _take_same(host: Subject, new: Subject) -> bool:
    if host.shape != new.shape:
        return False
    if host.is_right_triangle and not new.is_right_triangle:
        # Its legs are a base and a height, and with the hypotenuse they are three sides.
        sides = [*host.arguments, host.results[0]][: max(len(new.arguments), 2)]
        if Counter(side.identity for side in sides) != Counter(measure.identity for measure in new.arguments):
            return False
        _join(host.results, new.arguments)
    elif _signature(host.arguments) != _signature(new.arguments) or host.is_half != new.is_half:
        return False
    _join(host.arguments, new.arguments)
    host.passing += [measure for measure in new.passing if measure.part not in {old.part for old in host.passing}]
    _join(host.passing, new.passing)
    if host.base and new.base:
        _take_same(host.base, new.base)
    _add_results(host, new)
    return True


def _signature(measures: list[Measure]) -> Counter[tuple[str, Tree]]:
    # Which side of a rectangle is its length is a matter of taste.
    return Counter((measure.part.replace("width", "length"), measure.identity) for measure in measures)


def _join(measures: list[Measure], others: list[Measure]) -> None:
    """Let each measure answer to the paths of its double as well."""
    for other in others:
        doubles = [place for place, measure in enumerate(measures) if measure.identity == other.identity]
        if doubles:
            place = min(doubles, key=lambda place: measures[place].part != other.part)
            measures[place] = measures[place].joined(other)


def _add_results(host: Subject, new: Subject) -> None:
    formula, result = new.formulas[0], new.results[0]
    if formula in host.formulas:
        place = host.formulas.index(formula)
        host.results[place] = host.results[place].joined(result)
    else:
        host.formulas.append(formula)
        host.results.append(result)
