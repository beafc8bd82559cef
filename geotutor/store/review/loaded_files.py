"""Files of problems in the queue: loading one, loading it again with mended keys, and taking it out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, case, func, select, update

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.history import ModelReading
from geotutor.corrections.topics import topic_of
from geotutor.marking.keys import gives_key
from geotutor.store.core.access import require
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.limits import ANSWER, TAG
from geotutor.store.core.packing import packed
from geotutor.store.core.schema.review import flags, queue_items
from geotutor.store.review.queue_items import LOCK, close_if_unwanted, find_row, keep_picture, row_for
from geotutor.store.review.revisions import is_answered
from solver.problem import Problem
from solver.trees.nodes import Tree

column = queue_items.c


@dataclass(frozen=True)
class LoadedItem:
    """A problem from a file."""

    problem: Problem
    file_tree: Tree | None
    expected: str | None
    prediction: ModelReading
    confidence: float
    is_answered: bool = False  # by a correction, so it only matters if it mends an item that is already here
    picture: bytes | None = None  # that its diagram was read from


@dataclass(frozen=True)
class LoadedFile:
    name: str
    items: int
    waiting: int


class LoadedFiles:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, actor: Actor, name: str, items: Sequence[LoadedItem]) -> tuple[int, int]:
        """All or none. Gives how many were added, and how many that were loaded before got another key or tree."""
        prepared = [_columns(item) | {"source": TAG.check(name[: TAG.most])} for item in items]
        added = mended = 0
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "annotator")
            for item, changes in zip(items, prepared, strict=True):
                row = find_row(connection, item.problem)
                if row and row.source:
                    mended += _mend(connection, row, changes)
                elif not item.is_answered:
                    row = row_for(connection, item.problem, self._database.now())
                    if row.state == "open" or (item.expected and not row.expected):
                        _fill(connection, row, changes, row.disputed)
                        added += 1
                        if item.picture:
                            keep_picture(connection, row.id, item.picture)
        return added, mended

    def loaded(self, actor: Actor) -> list[LoadedFile]:
        waiting = func.sum(case((column.state == "open", 1), else_=0))
        files = select(column.source, func.count(), waiting).where(column.source.is_not(None)).group_by(column.source)
        with self._database.reading() as connection:
            require(connection, actor, "annotator")
            return [LoadedFile(*row) for row in connection.execute(files.order_by(column.source))]

    def remove(self, actor: Actor, name: str) -> int:
        """Gives how many items it had. Those with a history, a draft or a complaint stay, without the file's key."""
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "annotator")
            rows = connection.execute(select(queue_items).filter_by(source=TAG.check(name))).all()
            for row in rows:
                disputed = _teachers_disputes(connection, row)
                cleared = {"source": None, "file_tree": None, "matches_key": False, "disputed": disputed}
                own = update(queue_items).filter_by(id=row.id)
                connection.execute(own.values(**cleared, expected=row.expected if disputed else None))
                if not disputed:
                    keep_picture(connection, row.id, None)
                close_if_unwanted(connection, row.id)
            return len(rows)


def _mend(connection: Connection, row: Row[Any], changes: dict[str, Any]) -> bool:
    disputed = _teachers_disputes(connection, row)
    has_new_key = changes["expected"] not in (None, row.expected) and not disputed
    if is_mended := has_new_key or changes["file_tree"] not in (None, row.file_tree):
        _fill(connection, row, changes, disputed)
    return is_mended


def _fill(connection: Connection, row: Row[Any], changes: dict[str, Any], teachers_disputes: int) -> None:
    kept = {"disputed": changes["disputed"] + teachers_disputes}
    if row.flagged or teachers_disputes:  # what a person complained of stays in view
        kept |= {"tree": row.tree, "matches_key": False}
    if teachers_disputes or not changes["expected"]:
        kept["expected"] = row.expected
    own = update(queue_items).filter_by(id=row.id)
    connection.execute(own.values(changes | kept))
    if row.state != "review" and not (row.state == "open" and row.flagged):
        connection.execute(own.values(state="done" if is_answered(connection, row.id) else "open"))


def _teachers_disputes(connection: Connection, row: Row[Any]) -> int:
    disputes = select(func.count()).select_from(flags).filter_by(item_id=row.id, why="disputed")
    return connection.execute(disputes).scalar_one()


def _columns(item: LoadedItem) -> dict[str, Any]:
    tree = item.file_tree or item.prediction.tree
    matches = bool(tree and item.expected and gives_key(Annotation(item.problem, tree).execution, item.expected))
    return {
        "tree": packed(item.problem, item.prediction.tree)["tree"],
        "file_tree": packed(item.problem, item.file_tree)["tree"],
        "expected": item.expected and ANSWER.check(item.expected),
        "confidence": item.confidence,
        "model_version": TAG.check(item.prediction.model_version),
        "matches_key": matches,
        "disputed": int(bool(item.expected) and not (matches or item.is_answered)),
        "topic": topic_of(tree),
    }
