"""What one annotator has in hand: a lease on a wording, the items skipped, and drafts."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection, delete, insert, select

from geotutor.store.core.access import require
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.limits import TREE
from geotutor.store.core.schema.people import people
from geotutor.store.core.schema.review import drafts, leases, queue_items, skips
from geotutor.store.review.ordering import Filter, most_useful
from geotutor.store.review.queue_items import LOCK, item_row
from solver.problem import Problem

LEASE = timedelta(minutes=15)  # from the last thing done in the editor


@dataclass(frozen=True)
class TreeDraft:
    problem: Problem
    line: str  # it need not parse


class Desk:
    def __init__(self, database: Database) -> None:
        self._database = database

    def take(self, actor: Actor, wanted: Filter) -> int | None:
        """Lease the item that they had in hand, or else the most useful that nobody else holds."""
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "annotator")
            own = select(leases.c.wording).filter_by(person_id=actor.id)
            held = select(leases.c.wording).where(
                leases.c.person_id != actor.id, leases.c.expires_at > self._database.now()
            )
            free = most_useful(actor.id, wanted).where(queue_items.c.wording.not_in(held)).limit(1)
            row = connection.execute(free.where(queue_items.c.wording.in_(own))).first()
            if not (row := row or connection.execute(free).first()):
                return None
            self._lease(connection, actor, row.wording)
            item_id: int = row.id
            return item_id

    def hold(self, actor: Actor, item_id: int) -> str | None:
        """Take or renew the lease on an item that they opened. If someone else has it, gives that person's name."""
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "annotator")
            wording = item_row(connection, item_id).wording
            others = leases.c.person_id != actor.id, leases.c.expires_at > self._database.now()
            holders = select(people.c.name).join(leases).where(leases.c.wording == wording, *others)
            holder: str | None = connection.scalar(holders)
            if holder is None:
                self._lease(connection, actor, wording)
            return holder

    def skip(self, actor: Actor, item_id: int) -> None:
        """It goes to the end of their own queue, and nothing else about it changes."""
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "annotator")
            skip = {"person_id": actor.id, "wording": item_row(connection, item_id).wording}
            connection.execute(delete(skips).filter_by(**skip))
            connection.execute(insert(skips).values(**skip, skipped_at=self._database.now()))
            connection.execute(delete(leases).filter_by(person_id=actor.id))

    def unskip(self, actor: Actor, item_id: int) -> None:
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "annotator")
            wording = item_row(connection, item_id).wording
            connection.execute(delete(skips).filter_by(person_id=actor.id, wording=wording))

    def keep_draft(self, actor: Actor, item_id: int, draft: TreeDraft | None) -> None:
        """None drops it."""
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "annotator")
            own = {"person_id": actor.id, "item_id": item_row(connection, item_id).id}
            connection.execute(delete(drafts).filter_by(**own))
            if draft:
                line = TREE.check(draft.line)
                connection.execute(insert(drafts).values(**own, problem=draft.problem.to_json(), line=line))

    def draft(self, actor: Actor, item_id: int) -> TreeDraft | None:
        with self._database.reading() as connection:
            require(connection, actor, "annotator")
            own = select(drafts).filter_by(person_id=actor.id, item_id=item_row(connection, item_id).id)
            row = connection.execute(own).first()
            return TreeDraft(Problem.from_json(row.problem), row.line) if row else None

    def _lease(self, connection: Connection, actor: Actor, wording: str) -> None:
        connection.execute(delete(leases).where((leases.c.person_id == actor.id) | (leases.c.wording == wording)))
        expires_at = self._database.now() + LEASE
        connection.execute(insert(leases).values(person_id=actor.id, wording=wording, expires_at=expires_at))


def clear_desk(connection: Connection, person_id: int, item_id: int) -> None:
    """After a save."""
    connection.execute(delete(drafts).filter_by(person_id=person_id, item_id=item_id))
    connection.execute(delete(leases).filter_by(person_id=person_id))
