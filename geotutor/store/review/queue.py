"""Problems that an annotator should look at. It keeps no trace of who sent them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, get_args

from sqlalchemy import func, insert, select, update

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.history import ModelReading
from geotutor.marking.keys import gives_key
from geotutor.store.core.access import EVERYONE, STAFF, require
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.limits import ANSWER, NOTE, TAG
from geotutor.store.core.packing import packed
from geotutor.store.core.schema.review import queue_items, queue_notes
from geotutor.store.review.desk import Desk
from geotutor.store.review.ordering import Filter, Why, most_useful
from geotutor.store.review.queue_items import LOCK, QueueItem, State, folded, item_row, row_for
from solver.problem import Problem
from solver.trees.nodes import Tree

MAX_NOTES = 20  # on one item; later flags are still counted


@dataclass(frozen=True)
class LoadedItem:
    """A problem from a file."""

    problem: Problem
    file_tree: Tree | None
    expected: str | None
    prediction: ModelReading
    confidence: float


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.desk = Desk(database)

    def flag(
        self, actor: Actor, problem: Problem, tree: Tree | None, why: Why, note: str = "", expected: str | None = None
    ) -> None:
        """Repeats of one text are counted on one item. A flag, or a new `expected` answer, opens a done item again."""
        if why not in get_args(Why):
            raise ValueError(f"{why!r} is not one of {get_args(Why)}")
        with self._database.writing(LOCK) as connection:
            require(connection, actor, *(STAFF if why == "disputed" or expected else EVERYONE))
            line, note = packed(problem, tree)["tree"], NOTE.check(note.strip())
            row = row_for(connection, problem, self._database.now())
            changes: dict[str, Any] = {why: queue_items.c[why] + 1}
            if why != "unsure" or not (row.flagged or row.disputed or row.source):
                changes |= {"tree": line, "matches_key": False}
            if expected:
                changes["expected"] = ANSWER.check(expected)
            if row.state == "done" and (why == "flagged" or expected not in (None, row.expected)):
                changes["state"] = "open"
            connection.execute(update(queue_items).filter_by(id=row.id).values(changes))
            notes = connection.scalars(select(queue_notes.c.note).filter_by(item_id=row.id)).all()
            if note and note not in notes and len(notes) < MAX_NOTES:
                connection.execute(insert(queue_notes).values(item_id=row.id, note=note))

    def load(self, actor: Actor, source: str, entries: Sequence[LoadedItem]) -> int:
        """All or none, and gives how many were added. A text that was loaded before, or is done, stays as it is."""
        rows = [_columns(entry) | {"source": TAG.check(source[: TAG.most])} for entry in entries]
        added = 0
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "annotator")
            for entry, changes in zip(entries, rows, strict=True):
                row = row_for(connection, entry.problem, self._database.now())
                if row.source or row.state != "open":
                    continue
                if row.flagged or row.disputed:  # what a person complained of stays in view
                    changes |= {"tree": row.tree, "matches_key": False, "expected": row.expected or entry.expected}
                changes["disputed"] += row.disputed
                connection.execute(update(queue_items).filter_by(id=row.id).values(changes))
                added += 1
        return added

    def items(self, actor: Actor, wanted: Filter | None = None, limit: int = 200) -> list[QueueItem]:
        """One for each wording that is open, the most useful first."""
        with self._database.reading() as connection:
            require(connection, actor, "annotator")
            return folded(connection, connection.execute(most_useful(actor.id, wanted or Filter()).limit(limit)).all())

    def get(self, actor: Actor, item_id: int) -> QueueItem:
        with self._database.reading() as connection:
            require(connection, actor, *STAFF)
            return folded(connection, [item_row(connection, item_id)])[0]

    def matching(self, actor: Actor, wanted: Filter, limit: int) -> list[QueueItem]:
        """Loaded items whose tree reaches their answer key, and which nobody has complained of."""
        with self._database.reading() as connection:
            require(connection, actor, "annotator")
            rows = select(queue_items).filter_by(state="open", matches_key=True).where(*wanted.conditions())
            return folded(connection, connection.execute(rows.order_by(queue_items.c.id).limit(limit)).all())

    def progress(self, actor: Actor, wanted: Filter) -> Counter[State]:
        with self._database.reading() as connection:
            require(connection, actor, "annotator")
            counts = select(queue_items.c.state, func.count()).where(*wanted.conditions()).group_by(queue_items.c.state)
            return Counter({row[0]: row[1] for row in connection.execute(counts)})


def _columns(entry: LoadedItem) -> dict[str, Any]:
    tree = entry.file_tree or entry.prediction.tree
    matches = bool(tree and entry.expected and gives_key(Annotation(entry.problem, tree).execution, entry.expected))
    return {
        "tree": packed(entry.problem, entry.prediction.tree)["tree"],
        "file_tree": packed(entry.problem, entry.file_tree)["tree"],
        "expected": entry.expected and ANSWER.check(entry.expected),
        "confidence": entry.confidence,
        "model_version": TAG.check(entry.prediction.model_version),
        "matches_key": matches,
        "disputed": int(bool(entry.expected) and not matches),
    }
