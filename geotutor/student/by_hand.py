"""Building a tree by hand: a person says which formula, what is asked, and which number goes where."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from geotutor.marking.written import read_working
from kg.formulas import Formula, formulas_of, restating
from kg.tables import Language, Words
from kg.units import DIMENSIONS
from solver.errors import InputError
from solver.explaining.naming import recipe
from solver.explaining.values import given_amount
from solver.pipeline import solve_with_tree
from solver.problem import Problem
from solver.solution import Solution
from solver.trees.definitions import expand
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Tree, X

BACKWARDS = Words("{argument}, from the {formula}", "已知{formula}，求{argument}")
RESTATED = Words("{working} (from the {quantity})", "{working}（由{quantity}求出）")
ONE_NUMBER = Words("Type one number in each box, such as 5 or 2.5 cm.", "每个框里请填一个数，例如 5 或 2.5厘米。")
WRONG_KIND = Words("The {name} can't be measured in {unit}.", "{name}不能用{unit}作单位。")


@dataclass(frozen=True)
class Blank:
    """A number that the person must supply."""

    name: str
    label: Words
    dimension: str
    quantity: str = ""


@dataclass(frozen=True)
class Goal:
    """A formula, and what is sought: its result, or the argument at this place."""

    formula: Formula
    place: int | None = None

    @property
    def sought(self) -> Words:
        return self.formula.label if self.place is None else self.formula.arguments[self.place].label

    def label(self, language: Language) -> str:
        if self.place is None:
            return self.sought.say(language)
        return BACKWARDS.say(language, argument=self.sought.say(language), formula=self.formula.label.say(language))

    @property
    def blanks(self) -> list[Blank]:
        slots = (slot for place, slot in enumerate(self.formula.arguments) if place != self.place)
        blanks = [Blank(slot.name, slot.label, slot.dimension, slot.quantity) for slot in slots]
        return blanks if self.place is None else [Blank("result", self.formula.label, self.formula.result), *blanks]

    def tree(self, filled: Mapping[str, Tree]) -> Tree:
        call = Call(self.formula.name, tuple(filled.get(slot.name, X) for slot in self.formula.arguments))
        return call if self.place is None else Call("solve", (call, filled["result"]))


def goals_of(formula: Formula) -> list[Goal]:
    return [Goal(formula), *(Goal(formula, place) for place in range(len(formula.arguments)))]


def goals_for(shape: str) -> list[Goal]:
    """Every formula forwards, then every one backwards."""
    goals = [goal for formula in formulas_of(shape) for goal in goals_of(formula)]
    return sorted(goals, key=lambda goal: goal.place is not None)


def offers(blank: Blank, problem: Problem) -> dict[str, Tree]:
    """The text's numbers that could fill a blank, by their labels."""
    wanted = DIMENSIONS[blank.dimension]
    leaves = [g.leaf for g in problem.givens if not g.leaf.unit.powers or g.leaf.unit.dimension == wanted]
    found: dict[str, Tree] = {}
    for number in leaves:
        found.setdefault(given_amount(number, problem.language).text, number)
    if formula := restating(blank.quantity):
        other = formula.arguments[0].label.say(problem.language)
        for tree in [Call(formula.name, (leaf,)) for leaf in found.values()]:
            found[RESTATED.say(problem.language, working=recipe(expand(tree), problem.language), quantity=other)] = tree
    return found


def solve_goal(goal: Goal, entries: Mapping[str, str], problem: Problem) -> Solution:
    """`entries` holds, for each blank, one of its offers or a typed number. Raises InputError if one can't be read."""
    filled = {b.name: offers(b, problem).get(entries[b.name]) or _typed(entries[b.name], b) for b in goal.blanks}
    dimension = goal.formula.result if goal.place is None else goal.formula.arguments[goal.place].dimension
    # The person has just said what is asked, so of the text's question only a unit that suits it still counts.
    asked = tuple(item for item in problem.asked if item.unit.powers and item.unit.dimension == DIMENSIONS[dimension])
    return solve_with_tree(goal.tree(filled), replace(problem, asked=asked[:1]))


def _typed(text: str, blank: Blank) -> Tree:
    try:
        tree = read_working(text)
        unit = Execution(tree, Problem()).targets[0].unit
    except InputError as error:
        raise InputError("unreadable", ONE_NUMBER) if error.code in ("unreadable", "empty") else error from None
    if unit.powers and unit.dimension != DIMENSIONS[blank.dimension]:
        raise InputError("unit", WRONG_KIND.filled(name=blank.label, unit=Words(unit.label("en"), unit.label("zh"))))
    return tree
