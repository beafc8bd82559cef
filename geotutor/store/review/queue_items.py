"""The items of the queue: one for each problem, with everything that has been said against it."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, TypeAlias

from sqlalchemy import Connection, Row, delete, insert, select, update

from geotutor.corrections.wording import identity_of, reader_version, wording_of
from geotutor.store.core.access import has_id
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.hashing import digest
from geotutor.store.core.limits import PROBLEM
from geotutor.store.core.schema.review import drafts, flags, in_force, queue_items, queue_pictures, revisions
from solver.problem import Problem
from solver.trees.nodes import Tree
from solver.trees.parser import parse_tree

LOCK = "queue"
MAX_NOTES = 20  # shown with one item
State: TypeAlias = Literal["open", "review", "done"]


@dataclass(frozen=True)
class QueueItem:
    """Its counts and notes include those of the other open items of its wording."""

    id: int
    problem: Problem
    tree: Tree | None  # the one that was flagged or predicted
    file_tree: Tree | None
    expected: str | None
    source: str | None
    state: State
    flagged: int  # how many times someone said that it looks wrong
    unsure: int  # how many times the solver was unsure of it
    disputed: int  # how many times an answer key disagreed
    repeats: int  # the other open items of its wording
    notes: tuple[str, ...]
    added_at: datetime
    is_students: bool  # a student typed it, so it is deleted with them


def text_key(text: str) -> str:
    return digest(json.dumps(text))


def problem_key(problem: Problem) -> str:
    return text_key(identity_of(problem))


def wording_key(problem: Problem) -> str:
    """It begins with the reader's version, which shows when a stored key is out of date."""
    return reader_version() + text_key(wording_of(problem))


def item_row(connection: Connection, item_id: int) -> Row[Any]:
    row = connection.execute(select(queue_items).where(has_id(queue_items, item_id))).first()
    if row is None:
        raise Forbidden
    return row


def find_row(connection: Connection, problem: Problem) -> Row[Any] | None:
    PROBLEM.check(problem.text)
    return connection.execute(select(queue_items).filter_by(fingerprint=problem_key(problem))).first()


def row_for(connection: Connection, problem: Problem, now: datetime, words_of: str = "school") -> Row[Any]:
    """This problem's item, which is added if it is new. Words that the school brings too are no longer a student's."""
    if row := find_row(connection, problem):
        if words_of == "school" != row.words_of:
            connection.execute(update(queue_items).filter_by(id=row.id).values(words_of=words_of))
        return row
    new = insert(queue_items).values(
        problem=problem.to_json(),
        fingerprint=problem_key(problem),
        words_of=words_of,
        wording=wording_key(problem),
        language=problem.language,
        state="open",
        flagged=0,
        unsure=0,
        disputed=0,
        matches_key=False,
        added_at=now,
    )
    return connection.execute(new.returning(queue_items)).one()


def keep_picture(connection: Connection, item_id: int, picture: bytes | None) -> None:
    """None takes it away."""
    connection.execute(delete(queue_pictures).filter_by(item_id=item_id))
    if picture:
        connection.execute(insert(queue_pictures).values(item_id=item_id, data=picture))


def withdraw_key(connection: Connection, problem: Problem, key: str | None) -> None:
    """Take back a teacher's disputed key. The item goes too, unless something else was said of it."""
    row = find_row(connection, problem)
    if row and row.expected == key and not row.source:
        connection.execute(delete(flags).filter_by(item_id=row.id, why="disputed"))
        connection.execute(update(queue_items).filter_by(id=row.id).values(expected=None, disputed=0))
        keep_picture(connection, row.id, None)
        close_if_unwanted(connection, row.id)


def close_if_unwanted(connection: Connection, item_id: int) -> None:
    """Delete an item that nobody complains of or works on. One with a correction stays, as done."""
    column = queue_items.c
    unwanted = column.id == item_id, column.flagged == 0, column.disputed == 0, column.source.is_(None)
    is_worked_on = column.id.in_(select(revisions.c.item_id)) | column.id.in_(select(drafts.c.item_id))
    connection.execute(delete(queue_items).where(*unwanted, ~is_worked_on))
    is_corrected = column.id.in_(select(in_force.c.item_id))
    connection.execute(update(queue_items).where(*unwanted, is_corrected, column.state == "open").values(state="done"))


def folded(connection: Connection, rows: Sequence[Row[Any]]) -> list[QueueItem]:
    column = queue_items.c
    related = column.wording.in_({row.wording for row in rows})
    counts = select(column.id, column.wording, column.flagged, column.unsure, column.disputed)
    waiting, notes = defaultdict(list), defaultdict(list)
    for other in connection.execute(counts.where(related, column.state == "open")):
        waiting[other.wording].append(other)
    noted = select(flags.c.item_id, flags.c.note).join(queue_items).where(related, flags.c.note != "")
    for flag in connection.execute(noted.order_by(flags.c.id)):
        notes[flag.item_id].append(flag.note)

    def item(row: Row[Any]) -> QueueItem:
        group = [row, *(other for other in waiting[row.wording] if other.id != row.id)]
        return QueueItem(
            id=row.id,
            problem=Problem.from_json(row.problem),
            tree=optional_tree(row.tree),
            file_tree=optional_tree(row.file_tree),
            expected=row.expected,
            source=row.source,
            state=row.state,
            flagged=sum(member.flagged for member in group),
            unsure=sum(member.unsure for member in group),
            disputed=sum(member.disputed for member in group),
            repeats=len(group) - 1,
            notes=tuple(dict.fromkeys(note for member in group for note in notes[member.id]))[:MAX_NOTES],
            added_at=row.added_at,
            is_students=row.words_of == "student",
        )

    return list(map(item, rows))


def optional_tree(line: str | None) -> Tree | None:
    return parse_tree(line) if line else None
