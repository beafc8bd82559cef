"""Working out the stored wording keys again, when a store is opened with a reader other than the one that made them."""

from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, Row, Table, delete, select, update

from geotutor.corrections.topics import topic_of
from geotutor.corrections.wording import reader_version
from geotutor.store.core.database import Database
from geotutor.store.core.schema.review import drafts, first_keys, leases, queue_items, revisions, skips, work_wordings
from geotutor.store.review.queue_items import LOCK, optional_tree, wording_key
from solver.errors import InputError
from solver.problem import Problem
from solver.reading.reader import read_problem
from solver.trees.prefix import bind

column = queue_items.c


def rekey(database: Database) -> None:
    """All or nothing. The texts are read before the lock is taken, so that other processes are not held up."""
    with database.reading() as connection:
        items = connection.execute(select(queue_items).where(_is_stale(queue_items))).all()
        keys = connection.execute(select(first_keys).where(_is_stale(first_keys))).all()
        has_work = connection.execute(select(work_wordings).where(_is_stale(work_wordings)).limit(1)).first()
    if not (items or keys or has_work):
        return
    wordings = {row.id: wording_key(Problem.from_json(row.problem)) for row in items}
    readings = {row.id: _read_again(row) for row in items}
    with database.writing(LOCK) as connection:
        worked_on = set(connection.scalars(select(revisions.c.item_id).union(select(drafts.c.item_id))))
        for row in items:
            changes = {"wording": wordings[row.id], "topic": topic_of(optional_tree(row.file_tree or row.tree))}
            changes |= {} if row.id in worked_on else readings[row.id]
            connection.execute(update(queue_items).filter_by(id=row.id, wording=row.wording).values(changes))
        for row in keys:
            own = update(first_keys).filter_by(teacher_id=row.teacher_id, fingerprint=row.fingerprint)
            connection.execute(own.values(wording=wording_key(Problem.from_json(row.problem))))
        renamed = {row.wording: wordings[row.id] for row in items}
        skipped = {
            (skip.person_id, renamed[skip.wording]): skip
            for skip in connection.execute(select(skips))
            if skip.wording in renamed
        }
        for (person_id, wording), skip in skipped.items():
            connection.execute(delete(skips).filter_by(person_id=person_id, wording=wording))
            own = update(skips).filter_by(person_id=person_id, wording=skip.wording)
            connection.execute(own.values(wording=wording))
        for table in (skips, leases, work_wordings):  # work is indexed again when a correction needs it
            connection.execute(delete(table).where(_is_stale(table)))


def _is_stale(table: Table) -> ColumnElement[bool]:
    return ~table.c.wording.startswith(reader_version())


def _read_again(row: Row[Any]) -> dict[str, Any]:
    """An item gains from the better reader, unless its tree, or a match with its key, rests on the old one."""
    old, tree = Problem.from_json(row.problem), optional_tree(row.tree)
    if not (old.diagram or row.file_tree or row.matches_key):
        with suppress(InputError):
            new = read_problem(old.text)
            return {"problem": new.to_json(), "tree": tree and str(bind(tree, new))}
    return {}
