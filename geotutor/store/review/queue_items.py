"""The rows of the queue: one for each text, with everything that has been said against it."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, TypeAlias

from sqlalchemy import Connection, Row, case, insert, select, update

from geotutor.corrections.annotation import wording_of
from geotutor.store.core.access import has_id
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.hashing import digest
from geotutor.store.core.limits import PROBLEM
from geotutor.store.core.schema.review import queue_items, queue_notes
from solver.problem import Problem
from solver.trees.nodes import Tree
from solver.trees.parser import parse_tree

LOCK = "queue"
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


def text_key(text: str) -> str:
    return digest(json.dumps(text))


def wording_key(problem: Problem) -> str:
    return text_key(wording_of(problem))


def item_row(connection: Connection, item_id: int) -> Row[Any]:
    row = connection.execute(select(queue_items).where(has_id(queue_items, item_id))).first()
    if row is None:
        raise Forbidden
    return row


def row_for(connection: Connection, problem: Problem, now: datetime) -> Row[Any]:
    """This text's item, which is added if it is new."""
    key = text_key(PROBLEM.check(problem.text))
    if row := connection.execute(select(queue_items).filter_by(fingerprint=key)).first():
        return row
    new = insert(queue_items).values(
        problem=problem.to_json(),
        fingerprint=key,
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


def withdraw_key(connection: Connection, problem: Problem, key: str | None) -> None:
    """A teacher has given up the key that she disputed with. The item closes, unless something else was said of it."""
    column = queue_items.c
    disputed = update(queue_items).filter_by(fingerprint=text_key(problem.text), expected=key, source=None)
    is_settled = (column.state == "open") & (column.flagged == 0) & (column.unsure == 0)
    connection.execute(disputed.values(expected=None, disputed=0, state=case((is_settled, "done"), else_=column.state)))


def folded(connection: Connection, rows: Sequence[Row[Any]]) -> list[QueueItem]:
    column = queue_items.c
    related = column.wording.in_({row.wording for row in rows})
    counts = select(column.id, column.wording, column.flagged, column.unsure, column.disputed)
    waiting, notes = defaultdict(list), defaultdict(list)
    for other in connection.execute(counts.where(related, column.state == "open")):
        waiting[other.wording].append(other)
    for note in connection.execute(select(queue_notes).join(queue_items).where(related).order_by(queue_notes.c.id)):
        notes[note.item_id].append(note.note)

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
            notes=tuple(dict.fromkeys(note for member in group for note in notes[member.id])),
            added_at=row.added_at,
        )

    return list(map(item, rows))


def optional_tree(line: str | None) -> Tree | None:
    return parse_tree(line) if line else None
