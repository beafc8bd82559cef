"""The same problem with fresh numbers: draw, and draw again until the problem is as sensible as it was."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from geotutor.figures.drills import drill_of
from geotutor.practice.reuse import has_worked_number, with_numbers_of
from geotutor.practice.variants.draws import Drawer
from geotutor.practice.variants.fixed_numbers import has_choices
from geotutor.practice.variants.options import can_follow, with_new_options
from geotutor.practice.variants.points import PointDrawer, has_points
from kg.tables import Words
from solver.errors import InputError
from solver.trees.checks import run_checks
from solver.trees.execution import Execution
from solver.trees.prefix import bind

# How far each draw may move a number: 0 is gently, 1 may halve or double it, and from there it goes on growing.
REACHES = (*[0.0] * 150, *[1.0] * 150, *(1 + step / 300 for step in range(1, 301)))
NEAR = 300  # the draws that may give a first variant; the rest are for when those have all been taken

REASONS = {
    "failed_check": Words("The working for this problem doesn't pass its checks.", "这道题的算式没有通过检查。"),
    "figure": Words("Its picture may show its numbers.", "图上可能标有原来的数。"),
    "unread": Words("It has a number that I could not read.", "题目里有一个我没读懂的数。"),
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


def variant_of(execution: Execution, seed: int, taken: Iterable[Execution] = ()) -> Execution | NoVariant:
    """One whose answer none of `taken` has, or else the fewest. The same seed gives the same variant."""
    if code := _obstacle(execution):
        return NoVariant(code)
    uses, least_used = Counter(map(answer_of, taken)), None
    for variant in variants_of(execution, seed, goes_far=bool(uses)):
        if not uses[answer_of(variant)]:
            return variant
        if not least_used or uses[answer_of(variant)] < uses[answer_of(least_used)]:
            least_used = variant
    return least_used or NoVariant("no_fit")


def variants_of(execution: Execution, seed: int, goes_far: bool = True) -> Iterator[Execution]:
    """Each with another answer, the nearest first. Text, spans and leaves are built from the stored problem."""
    if drill := drill_of(execution.problem):
        yield from drill.problems(execution.problem.language, Random(seed))
        return
    drawer, random = _drawer(execution), Random(seed)
    tried, answers = set(), set()
    for reach in REACHES if goes_far else REACHES[:NEAR]:
        problem = drawer.draw(random, reach)
        if not problem or problem.text in tried:
            continue
        tried.add(problem.text)
        try:
            if not drawer.keeps_givens(problem):
                continue
            new = Execution(with_numbers_of(execution.tree, execution.problem, problem), problem)
            if answer_of(new) in answers or not (
                drawer.keeps_working(new, reach) and passes_checks(new) and new.answers
            ):
                continue
            variant = with_new_options(execution, new, random) if problem.choices else new
        except InputError:
            continue
        if variant:
            answers.add(answer_of(variant))
            yield variant


def answer_of(execution: Execution) -> tuple[str, ...]:
    """The same for equal answers."""
    return tuple(f"{value:.9g}" for value in execution.values)


def passes_checks(execution: Execution) -> bool:
    return all(check.passed for check in run_checks(execution))


def _drawer(execution: Execution) -> Drawer | PointDrawer:
    return PointDrawer(execution) if has_points(execution) else Drawer(execution)


def _obstacle(execution: Execution) -> str | None:
    problem = execution.problem
    if not passes_checks(execution):
        return "failed_check"
    if problem.diagram:
        return None if drill_of(problem) else "figure"
    if any(doubt.code in ("number", "lost") for doubt in problem.doubts):
        return "unread"
    if (problem.choices or has_choices(problem.text)) and not can_follow(execution):
        return "choices"
    if has_worked_number(execution.tree) or not _has_only_own_givens(execution):
        return "typed_number"
    return None if _drawer(execution).can_draw else "fixed_numbers"


def _has_only_own_givens(execution: Execution) -> bool:
    try:
        bind(execution.tree, execution.problem)
    except InputError:
        return False
    return True
