"""Every item's history, out of the store and into it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select

from geotutor.corrections.correction import contradicted
from geotutor.corrections.history import Revision, effective, standing
from geotutor.store.core.access import STAFF, require
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.schema.review import queue_items, revisions
from geotutor.store.review.consents import bring_into_step, restore_keys
from geotutor.store.review.queue_items import LOCK, find_row, problem_key, row_for
from geotutor.store.review.revisions import append, corrections_where, histories, history_of, needs_second_review
from kg.tables import Words
from solver.problem import Problem

TEACHERS_ONLY = Words("While second review is on, only a teacher can import.", "开启复核后，只有老师能导入。")


@dataclass(frozen=True)
class Record:
    problem: Problem  # as it was read
    history: Sequence[Revision]


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    def records(self, actor: Actor) -> list[Record]:
        labelled = select(queue_items.c.id, queue_items.c.problem).where(
            queue_items.c.id.in_(select(revisions.c.item_id))
        )
        with self._database.reading() as connection:
            require(connection, actor, *STAFF)
            found = histories(connection)
            problems = {row.id: Problem.from_json(row.problem) for row in connection.execute(labelled)}
        return [Record(problems[item_id], history) for item_id, history in found.items()]

    def add(self, actor: Actor, records: Sequence[Record]) -> int:
        """All or none, and gives how many items gained something. Importing twice adds nothing."""
        wordings = []
        with self._database.writing(LOCK) as connection:
            if "teacher" not in require(connection, actor, *STAFF).roles and needs_second_review(connection):
                raise Forbidden(TEACHERS_ONLY)
            in_file = {problem_key(record.problem) for record in records}
            ours = [one for one in corrections_where(connection) if problem_key(one.read) not in in_file]
            for record in records:
                known = find_row(connection, record.problem)
                if new := _news(history_of(connection, known.id) if known else [], record.history):
                    item = known or row_for(connection, record.problem, self._database.now())
                    last = standing(record.history)[:1]
                    if last and contradicted(ours, record.problem, last[0].annotation):
                        new = _as_proposals(new)
                    append(connection, item, new)
                    restore_keys(connection, item.wording)
                    wordings.append(item.wording)
        bring_into_step(self._database, wordings)
        return len(wordings)


def _news(ours: Sequence[Revision], theirs: Sequence[Revision]) -> list[Revision]:
    """What theirs adds. Where both have gone on from what they share, their trees are only proposed."""
    known, told = ([(r.annotation, r.author, r.made_at) for r in history] for history in (ours, theirs))
    if told[: len(known)] == known:
        return list(theirs[len(known) :])
    return _as_proposals([revision for revision, key in zip(theirs, told, strict=True) if key not in known])


def _as_proposals(history: Sequence[Revision]) -> list[Revision]:
    return [replace(revision, action="proposed") for revision in effective(history) if revision.annotation]
