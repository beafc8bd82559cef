"""The same problem with fresh numbers: draw, and draw again until the problem is as sensible as it was."""

from dataclasses import dataclass
from random import Random

from geotutor.practice.reuse import has_worked_number, may_reuse, with_numbers_of
from geotutor.practice.variants.draws import Drawer
from geotutor.practice.variants.fixed_numbers import has_choices
from geotutor.practice.variants.relations import keeps_relations, keeps_working
from kg.tables import Words
from solver.errors import InputError
from solver.problem import Problem
from solver.trees.checks import run_checks
from solver.trees.execution import Execution
from solver.trees.prefix import bind

GENTLE_DRAWS, BOLD_DRAWS = 150, 150

REASONS = {
    "failed_check": Words("The working for this problem doesn't pass its checks.", "这道题的算式没有通过检查。"),
    "choices": Words("The choices would not fit new numbers.", "换了数，选项就对不上了。"),
    "typed_number": Words(
        "The working uses a number that isn't in the problem, so I can't tell how it should change.",
        "算式里有一个题目中没有的数，我不知道它该怎么变。",
    ),
    "fixed_numbers": Words("The words of this problem only fit these numbers.", "这道题的说法只适合原来的数。"),
    "no_fit": Words("I found no other numbers that work out as neatly.", "没有找到同样合适的另一组数。"),
}


@dataclass(frozen=True)
class NoVariant:
    code: str  # a key of REASONS

    @property
    def reason(self) -> Words:
        return REASONS[self.code]


def variant_of(execution: Execution, seed: int) -> Execution | NoVariant:
    """The same seed gives the same variant. Its text, spans and leaves are built from the stored problem."""
    if not passes_checks(execution):
        return NoVariant("failed_check")
    if has_choices(execution.problem.text):
        return NoVariant("choices")
    if has_worked_number(execution.tree) or not _has_only_own_givens(execution):
        return NoVariant("typed_number")
    drawer = Drawer(execution)
    if not drawer.can_draw:
        return NoVariant("fixed_numbers")
    random = Random(seed)
    tried = set()
    for attempt in range(GENTLE_DRAWS + BOLD_DRAWS):
        problem = drawer.draw(random, boldly=attempt >= GENTLE_DRAWS)
        if problem and problem.text not in tried:
            tried.add(problem.text)
            if variant := _if_sensible(execution, problem):
                return variant
    return NoVariant("no_fit")


def passes_checks(execution: Execution) -> bool:
    return all(check.passed for check in run_checks(execution))


def _has_only_own_givens(execution: Execution) -> bool:
    try:
        bind(execution.tree, execution.problem)
    except InputError:
        return False
    return True


def _if_sensible(old: Execution, problem: Problem) -> Execution | None:
    if not (may_reuse(old.tree, old.problem, problem) and keeps_relations(old, problem)):
        return None
    try:
        new = Execution(with_numbers_of(old.tree, old.problem, problem), problem)
        return new if passes_checks(new) and keeps_working(old, new) and new.answers else None
    except InputError:
        return None
