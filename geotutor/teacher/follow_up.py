"""A short set for the students who made one mistake: problems on which that same mistake can be made."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from geotutor.marking.goals import answer_goals
from geotutor.marking.misconceptions import MISCONCEPTIONS, mistake_name, mutants_of
from geotutor.practice.demands import SYMBOL, Depth, is_within, outline
from geotutor.practice.shelf import checked_execution, reads_well, shelf
from geotutor.practice.variants.versions import varied
from geotutor.question import Question
from geotutor.store import Actor, Store
from geotutor.store.core.limits import SET_NAME
from geotutor.store.coursework.assignments import Assigned
from geotutor.store.coursework.problems import Entry
from kg.tables import Language, Words
from solver.trees.execution import Execution

SIZE = 4
ROWS_TRIED = 60
NAME = Words("Follow-up: {mistake}", "巩固练习：{mistake}")


def make_follow_up(store: Store, actor: Actor, missed: Assigned, mistake: str, language: Language) -> int:
    """The new set's id. Nobody has read its answers, so she confirms its key like any other's."""
    seen = {own.problem.text for own in store.problems.mine(actor)} | {missed.question.problem.text}
    chosen = list(islice(_from_bank(missed, mistake, seen), SIZE - 1))
    again: list[Question] = []
    for seed in range(SIZE - len(chosen)):
        again.append(varied(missed.question, missed.id + seed, [missed.question, *again]))
    entries = [Entry(one, "approved" if one == missed.question else "solved") for one in (*again, *chosen)]
    return store.sets.create(
        actor, NAME.say(language, mistake=mistake_name(mistake, language))[: SET_NAME.most], entries
    )


def _from_bank(missed: Assigned, mistake: str, seen: set[str]) -> Iterator[Question]:
    """No deeper than the problem that they missed, and with no formula that it lacks."""
    (formulas, depth), language = outline(str(missed.question.tree)), missed.question.problem.language
    places = ((formula, level) for formula in sorted(formulas) for level in Depth if level <= depth)
    rows = list({row: None for place in places for row, used in shelf(language).get(place, ()) if used <= formulas})
    Random(missed.id).shuffle(rows)
    steps = SYMBOL.findall(str(missed.question.tree))
    rows.sort(key=lambda row: SYMBOL.findall(row.tree or "") != steps)  # the very same working first
    readable = (row for row in rows if row.text not in seen and reads_well(row.text, language))
    for row in islice(readable, ROWS_TRIED):
        if (execution := checked_execution(row)) and is_within(execution, formulas) and _invites(execution, mistake):
            yield Question(execution.problem, execution.tree)


def _invites(execution: Execution, mistake: str) -> bool:
    """A slip with units or rounding can be made anywhere."""
    made = [misconception for misconception in MISCONCEPTIONS if misconception.name == mistake]
    return not made or any(next(mutants_of(made[0], goal), None) for goal in answer_goals(execution))
