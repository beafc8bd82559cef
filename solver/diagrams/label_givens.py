"""The numbers on a diagram, as givens of its problem."""

import re
from dataclasses import dataclass, replace

from kg.units import NO_UNIT, Unit
from solver.diagrams.diagram import Diagram
from solver.diagrams.label_text import DEGREES, Inscription, read_label
from solver.problem import Given, Problem
from solver.reading.units import simple_unit
from solver.trees.nodes import Number, Tree, rewrite

UNIT_NOTE = re.compile(r"\(?(?:[Uu]nits?|单位) ?: ?(\w+)\)?")
ANGLES = ("angle", "reflex")
POWERS = {"area": 2, "base_area": 2, "surface": 2, "lateral": 2, "face": 2, "volume": 3}


@dataclass(frozen=True)
class Labelled:
    """A problem with its diagram, and what each label says, by its place."""

    problem: Problem
    said: dict[int, Inscription]  # with the problem's own leaves
    angle_names: dict[str, int]  # labels such as the 2 of "angle 2"
    unread: tuple[int, ...]  # labels that mean nothing here
    unit: Unit  # of the lengths that are written without one


def with_diagram(problem: Problem, diagram: Diagram, unit: Unit = NO_UNIT, angles_have_names: bool = False) -> Labelled:
    read = {place: found for place, label in enumerate(diagram.labels) if (found := read_label(label.text))}
    notes = {place: note for place, label in enumerate(diagram.labels) if (note := UNIT_NOTE.fullmatch(label.text))}
    noted = {place: named.unit for place, note in notes.items() if (named := simple_unit(note[1], 0))}
    units = {*noted.values()} or {unit} - {NO_UNIT}
    units = units or {
        u
        for u in [*(one.unit for one in read.values()), *(g.leaf.unit for g in problem.givens)]
        if u.dimension.length == 1
    }
    common = units.pop() if len(units) == 1 else NO_UNIT
    angles_have_names |= any(found.is_angle for found in read.values())
    givens, said, names = list(problem.givens), {}, {}
    for place, found in read.items():
        label = diagram.labels[place]
        if label.kind in ANGLES and angles_have_names and found.may_name_angle:
            names[label.text] = place
            continue
        if isinstance(found.tree, Number) and not found.unit.powers:
            power = POWERS.get(label.quantity, 1)
            own = DEGREES if label.kind in ANGLES else Unit(tuple((name, power) for name, _ in common.powers))
            found = replace(found, tree=replace(found.tree, unit=own))

        def entered(node: Tree, place: int = place) -> Tree:
            if isinstance(node, Number):
                node = replace(
                    node, occurrence=1 + max((g.leaf.occurrence for g in givens if g.leaf.key == node.key), default=0)
                )
                givens.append(Given(node, (len(problem.text),) * 2, label=place))
            return node

        said[place] = replace(found, tree=rewrite(found.tree, entered))
    unread = tuple(place for place in range(len(diagram.labels)) if place not in read and place not in noted)
    return Labelled(replace(problem, givens=tuple(givens), diagram=diagram), said, names, unread, common)
