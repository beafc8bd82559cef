"""Problems that an annotator should look at. It keeps no trace of who sent them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypeAlias, get_args

from sqlalchemy import insert, select, update

from geotutor.store.access import EVERYONE, require
from geotutor.store.actor import Actor
from geotutor.store.database import Database
from geotutor.store.limits import NOTE
from geotutor.store.packing import packed
from geotutor.store.schema import queue_items, queue_notes
from solver.problem import Problem
from solver.trees.nodes import Tree
from solver.trees.parser import parse_tree

Why: TypeAlias = Literal["flagged", "unsure"]
MAX_NOTES = 20  # on one item; later flags are still counted


@dataclass(frozen=True)
class QueueItem:
    id: int
    problem: Problem
    tree: Tree | None
    flagged: int  # how many times someone said that it looks wrong
    unsure: int  # how many times the solver was unsure of it
    notes: tuple[str, ...]
    added_at: datetime


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def flag(self, actor: Actor, problem: Problem, tree: Tree | None, why: Why, note: str = "") -> None:
        """Repeats of the same text and tree are counted on one item."""
        if why not in get_args(Why):
            raise ValueError(f"{why!r} is not one of {get_args(Why)}")
        with self._database.writing("queue") as connection:
            require(connection, actor, *EVERYONE)
            row, note = packed(problem, tree), NOTE.check(note.strip())
            item_id = connection.scalar(select(queue_items.c.id).filter_by(fingerprint=row["fingerprint"]))
            if item_id is None:
                new = insert(queue_items).values(**row, flagged=0, unsure=0, added_at=self._database.now())
                item_id = connection.scalar(new.returning(queue_items.c.id))
            connection.execute(update(queue_items).filter_by(id=item_id).values({why: queue_items.c[why] + 1}))
            notes = connection.scalars(select(queue_notes.c.note).filter_by(item_id=item_id)).all()
            if note and note not in notes and len(notes) < MAX_NOTES:
                connection.execute(insert(queue_notes).values(item_id=item_id, note=note))

    def items(self, actor: Actor, limit: int = 200) -> list[QueueItem]:
        """The most flagged first, then the most often unsure, then the oldest."""
        order = queue_items.c.flagged.desc(), queue_items.c.unsure.desc(), queue_items.c.id
        notes = defaultdict(list)
        with self._database.reading() as connection:
            require(connection, actor, "annotator")
            rows = connection.execute(select(queue_items).order_by(*order).limit(limit)).all()
            theirs = select(queue_notes).where(queue_notes.c.item_id.in_([row.id for row in rows]))
            for note in connection.execute(theirs.order_by(queue_notes.c.id)):
                notes[note.item_id].append(note.note)
        return [
            QueueItem(
                id=row.id,
                problem=Problem.from_json(row.problem),
                tree=parse_tree(row.tree) if row.tree else None,
                flagged=row.flagged,
                unsure=row.unsure,
                notes=tuple(notes[row.id]),
                added_at=row.added_at,
            )
            for row in rows
        ]
