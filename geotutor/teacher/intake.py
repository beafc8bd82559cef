"""Importing items. All the solving comes first and one transaction last, so a failure leaves nothing half done."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from geotutor.importing import Item, Parsed, Skipped
from geotutor.marking.keys import gives_key
from geotutor.question import execution_of
from geotutor.service import service
from geotutor.service.second_opinion import reconsider_all
from geotutor.store import Actor, Store
from geotutor.store.core.limits import KEY, PROBLEM, SET_NAME
from geotutor.store.coursework.problems import Entry, TeacherProblem, identity
from geotutor.student.posed_figure import with_its_figure
from geotutor.teacher.sorting import solve_written, sorted_out
from kg.tables import Words
from solver.errors import InputError, TreeSyntaxError
from solver.reading.reader import EMPTY, read_problem
from solver.solution import Solution

BATCH = 32  # a class that is using the solver waits for no more than this

ALREADY_HERS = Words("You already have this problem.", "你已经有这道题了。")
REPEAT = Words("It repeats number {number}.", "和第 {number} 题重复。")


@dataclass(frozen=True)
class Imported:
    set_id: int | None  # None if nothing was new
    added: int
    entries: list[tuple[int, Entry]]  # the new ones, by their numbers in the file
    skipped: list[Skipped]
    differences: list[tuple[int, TeacherProblem]]  # by number, new ones of which she has another version


def import_items(
    store: Store, actor: Actor, name: str, parsed: Parsed, on_progress: Callable[[int, int], object] = lambda *_: None
) -> Imported:
    """Her new problems, and a set of the whole worksheet. `on_progress` hears how many of how many are solved."""
    SET_NAME.line(name)
    items, skipped = _usable(parsed.items)
    hers = defaultdict(list)
    for own in store.problems.mine(actor):
        hers[own.identity].append(own)
    had = [next((own for own in hers[_identity(item)] if _agrees(own, item)), None) for item in items]
    waiting = [item for item, own in zip(items, had, strict=True) if not own]
    entries: list[Entry] = []
    for start in range(0, len(waiting), BATCH):
        on_progress(start, len(waiting))
        for entry in _solved(waiting[start : start + BATCH]):  # one by one, as a language model may take seconds
            entries.append(entry)
            on_progress(len(entries), len(waiting))
    solved = iter(entries)
    set_id, added = store.sets.bring_in(actor, name, [own or next(solved) for own in had])
    skipped += [
        *parsed.skipped,
        *(Skipped(item.number, ALREADY_HERS) for item, own in zip(items, had, strict=True) if own),
    ]
    numbered = [(item.number, entry) for item, entry in zip(waiting, entries, strict=True)]
    newer = {new.question: new for _, new in store.problems.differences(actor)}
    differences = [(number, newer[entry.question]) for number, entry in numbered if entry.question in newer]
    return Imported(set_id, added, numbered, sorted(skipped, key=lambda one: one.number), differences)


def _identity(item: Item) -> str:
    return identity(item.text, item.pictures)


def _agrees(own: TeacherProblem, item: Item) -> bool:
    """Whether an item with the words of one of her problems says nothing against it."""
    execution = execution_of(own.question)
    if item.answer and not (_is_same_key(item.answer, own.question.answer) or gives_key(execution, item.answer)):
        return False
    written = _by_own_tree(item)
    if written and execution:
        return written.answers == execution.answers
    return not written or written.tree in own.readings


def _is_same_key(first: str | None, second: str | None) -> bool:
    return (first or "").casefold().split() == (second or "").casefold().split()


def _usable(items: Sequence[Item]) -> tuple[list[Item], list[Skipped]]:
    """The items that can be stored, and why the others can't. The same words with another key are no repeat."""
    usable: list[Item] = []
    places: dict[str, list[int]] = defaultdict(list)
    skipped = []
    for item in items:
        try:
            if not PROBLEM.check(item.text).strip():
                raise InputError("empty", EMPTY)
            KEY.check(item.answer or "")
            for place in places[_identity(item)]:
                first = usable[place]
                if not (first.answer and item.answer) or _is_same_key(first.answer, item.answer):
                    usable[place] = replace(first, answer=first.answer or item.answer)
                    raise InputError("repeat", REPEAT, number=first.number)
            places[_identity(item)].append(len(usable))
            usable.append(item)
        except InputError as error:
            skipped.append(Skipped(item.number, error.words))
    return usable, skipped


def _solved(items: Sequence[Item]) -> Iterator[Entry]:
    own = list(map(_by_own_tree, items))
    rest = reconsider_all(service().solve_all([item.text for item, found in zip(items, own, strict=True) if not found]))
    for item, found in zip(items, own, strict=True):
        solution = found or with_its_figure(next(rest), item.pictures, may_send=True)
        yield sorted_out(solution, item.answer, item.pictures)


def _by_own_tree(item: Item) -> Solution | None:
    """A file's tree that doesn't run costs nothing: the solver takes the item as if it had none."""
    try:
        solution = solve_written(item.tree, read_problem(item.text)) if item.tree else None
    except (InputError, TreeSyntaxError):
        return None
    return solution if solution and solution.readings else None
