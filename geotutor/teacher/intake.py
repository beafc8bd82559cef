"""Importing items. All the solving comes first and one transaction last, so a failure leaves nothing half done."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from geotutor.importing import Item, Parsed, Skipped
from geotutor.question import Question
from geotutor.service import service
from geotutor.store import Actor, Store
from geotutor.store.core.limits import KEY, PROBLEM, SET_NAME
from geotutor.store.coursework.problems import Entry, identity
from geotutor.teacher.sorting import solve_written, sorted_out, tell_annotators
from kg.tables import Words
from solver.errors import InputError, TreeSyntaxError
from solver.problem import Problem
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


def import_items(
    store: Store, actor: Actor, name: str, parsed: Parsed, on_progress: Callable[[int, int], object] = lambda *_: None
) -> Imported:
    """Her new problems, and a set of the whole worksheet. `on_progress` hears how many of how many are solved."""
    SET_NAME.line(name)
    items, skipped = _usable(parsed.items)
    hers = store.problems.identities(actor)
    new = {key: item for key, item in items.items() if key not in hers}
    entries: list[Entry] = []
    waiting = list(new.values())
    for start in range(0, len(waiting), BATCH):
        on_progress(start, len(waiting))
        entries += _solved(waiting[start : start + BATCH])
    solved = dict(zip(new, entries, strict=True))
    # The store matches an entry that she has by its words and pictures, and keeps her own version of it.
    whole = [
        solved.get(key) or Entry(Question(Problem(item.text), pictures=item.pictures), "refused")
        for key, item in items.items()
    ]
    set_id, added = store.sets.bring_in(actor, name, whole)
    tell_annotators(store, actor, entries)
    skipped += [*parsed.skipped, *(Skipped(item.number, ALREADY_HERS) for key, item in items.items() if key in hers)]
    numbered = [(item.number, entry) for item, entry in zip(waiting, entries, strict=True)]
    return Imported(set_id, added, numbered, sorted(skipped, key=lambda one: one.number))


def _usable(items: Sequence[Item]) -> tuple[dict[str, Item], list[Skipped]]:
    """The items that can be stored, by identity, and why the others can't."""
    usable: dict[str, Item] = {}
    skipped = []
    for item in items:
        try:
            if not PROBLEM.check(item.text).strip():
                raise InputError("empty", EMPTY)
            KEY.check(item.answer or "")
            if (first := usable.setdefault(identity(item.text, item.pictures), item)) is not item:
                raise InputError("repeat", REPEAT, number=first.number)
        except InputError as error:
            skipped.append(Skipped(item.number, error.words))
    return usable, skipped


def _solved(items: Sequence[Item]) -> list[Entry]:
    own = list(map(_by_own_tree, items))
    rest = iter(service().solve_all([item.text for item, found in zip(items, own, strict=True) if not found]))
    return [sorted_out(found or next(rest), item.answer, item.pictures) for item, found in zip(items, own, strict=True)]


def _by_own_tree(item: Item) -> Solution | None:
    """A file's tree that doesn't run costs nothing: the solver takes the item as if it had none."""
    try:
        solution = solve_written(item.tree, read_problem(item.text)) if item.tree else None
    except (InputError, TreeSyntaxError):
        return None
    return solution if solution and solution.readings else None
