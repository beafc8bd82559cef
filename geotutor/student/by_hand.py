"""Setting a problem up by hand: a person gives the shape, what is known and what is wanted. Deduction does the rest."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from geotutor.marking.written import read_working
from kg.formulas import FORMULAS, Formula
from kg.objects import OBJECTS, ObjectKind
from kg.tables import Words, read_table, words_in
from kg.units import DIMENSIONS
from solver.deciding.decision import refusal
from solver.deducing import Fact, Goal, Relation, deduce, missing_fact, relations_of
from solver.deducing.search import contradicted
from solver.errors import InputError
from solver.explaining.values import given_amount
from solver.pipeline import solve_with_tree
from solver.problem import Asked, Problem
from solver.solution import Reason, Solution
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Tree

IT = "it"  # the one object that is set up
RESULT = "result"  # what a lone formula finds
ONE_NUMBER = Words("Type one number in each box, such as 5 or 2.5 cm.", "每个框里请填一个数，例如 5 或 2.5厘米。")
WRONG_KIND = Words("The {name} can't be measured in {unit}.", "{name}不能用{unit}作单位。")
ONE_MORE = Words("I need one more measurement, such as the {name}.", "还需要一个条件，比如{name}。")
MORE = Words("I need more measurements to find the {name}.", "要求{name}，还需要更多的条件。")
CLASH = Words("The {name} doesn't fit with the other measurements.", "{name}和其他条件对不上。")


@dataclass(frozen=True)
class Blank:
    """A quantity that a person may give, or ask for."""

    label: Words
    dimension: str


@dataclass(frozen=True)
class Setup:
    label: Words
    blanks: dict[str, Blank]
    relations: tuple[Relation, ...]


def setup_of(formula: Formula) -> Setup:
    """One formula alone, to use forwards or backwards."""
    blanks = {slot.name: Blank(slot.label, slot.dimension) for slot in formula.arguments}
    relation = Relation(Goal(IT, RESULT), Call(formula.name, tuple(Goal(IT, name).node for name in blanks)))
    return Setup(formula.label, {RESULT: Blank(formula.short, formula.result), **blanks}, (relation,))


@cache
def setups() -> dict[str, Setup]:
    """Every kind of object, and then each formula that is part of none, such as the distance between two points."""
    rows = read_table("object_quantities.tsv")

    def of_object(kind: ObjectKind) -> Setup:
        own = (row for row in rows if row["shape"] in ("-", kind.shape) and row["quantity"] in kind.quantities)
        blanks = {row["quantity"]: Blank(words_in(row, "name"), row["dimension"]) for row in own}
        return Setup(kind.label, blanks, relations_of(IT, kind.name))

    tied = {name for kind in OBJECTS.values() for tie in kind.ties for name in re.findall(r"(\w+)\(", tie.expression)}
    loose = {name: setup_of(formula) for name, formula in FORMULAS.items() if name not in tied}
    return {name: of_object(kind) for name, kind in OBJECTS.items()} | loose


def offers(blank: Blank, problem: Problem) -> dict[str, Tree]:
    """The text's numbers that could fill a blank, by their labels."""
    found: dict[str, Tree] = {}
    for leaf in (given.leaf for given in problem.givens):
        if not leaf.unit.powers or leaf.unit.dimension == DIMENSIONS[blank.dimension]:
            found.setdefault(given_amount(leaf, problem.language).text, leaf)
    return found


def solve_setup(setup: Setup, known: Mapping[str, str], wanted: str, problem: Problem) -> Solution:
    """Each `known` quantity is one of its offers, or a typed number. Raises InputError if one can't be read."""
    blanks, goal = setup.blanks, Goal(IT, wanted)
    facts = [
        Fact(IT, name, offers(blanks[name], problem).get(entry) or _typed(entry, blanks[name]))
        for name, entry in known.items()
    ]
    if clash := contradicted(facts, setup.relations, problem):
        return refusal(problem, Reason("impossible", CLASH.filled(name=blanks[clash.quantity].label)))
    [tree] = deduce(facts, setup.relations, [goal])
    if tree is None:
        lacking = missing_fact(facts, setup.relations, goal)
        words = (ONE_MORE if lacking else MORE).filled(name=blanks[(lacking or goal).quantity].label)
        return refusal(problem, Reason("missing", words))
    # The person has just said what is asked, so of the text's question only a unit that suits it still counts.
    dimension = DIMENSIONS[blanks[wanted].dimension]
    suited = (item for item in problem.asked if item.unit.powers and item.unit.dimension == dimension)
    asked = replace(next(suited, Asked()), part="", form="", label=blanks[wanted].label.say(problem.language))
    return solve_with_tree(tree, replace(problem, asked=(asked,)))


def _typed(text: str, blank: Blank) -> Tree:
    try:
        tree = read_working(text)
        unit = Execution(tree, Problem()).targets[0].unit
    except InputError as error:
        raise InputError("unreadable", ONE_NUMBER) if error.code in ("unreadable", "empty") else error from None
    if unit.powers and unit.dimension != DIMENSIONS[blank.dimension]:
        raise InputError("unit", WRONG_KIND.filled(name=blank.label, unit=Words(unit.label("en"), unit.label("zh"))))
    return tree
