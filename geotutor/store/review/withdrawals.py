"""Whose marks a withdrawal changes: told to the person who is about to withdraw, and afterwards to their teachers."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.correction import answering
from geotutor.corrections.history import Revision, Version, effective, standing
from geotutor.store.core.access import STAFF, has_id, require
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.schema.coursework import attempts, works
from geotutor.store.core.schema.people import classes, enrolments, people
from geotutor.store.core.schema.review import first_keys, first_marks, queue_items, revisions, work_wordings
from geotutor.store.core.schema.review import withdrawal_notices as notices
from geotutor.store.review.consents import accepting
from geotutor.store.review.queue_items import LOCK, item_row
from geotutor.store.review.regrade import index_new_work
from geotutor.store.review.revisions import corrections_where, histories, history_of
from solver.problem import Problem


@dataclass(frozen=True)
class Effect:
    students: int  # whose work is marked again
    teachers: int  # whose answer keys go back to what they were
    own_students: tuple[str, ...]  # of those students, the ones whom the person asking teaches


@dataclass(frozen=True)
class Withdrawal:
    item_id: int
    revision: Revision
    versions: list[Version]  # what it took away


@dataclass(frozen=True)
class WithdrawalNotice:
    withdrawal: Withdrawal
    students: tuple[str, ...]
    changed_key: bool


class Withdrawals:
    def __init__(self, database: Database) -> None:
        self._database = database

    def effect(self, actor: Actor, item_id: int) -> Effect:
        """What withdrawing this item's correction would do."""
        with self._database.reading() as connection:
            require(connection, actor, *STAFF)
        index_new_work(self._database)
        with self._database.reading() as connection:
            touched = _touched(connection, item_row(connection, item_id))
            own = [student for teacher, student in touched if teacher == actor.id and student]
            names = connection.scalars(select(people.c.name).where(people.c.id.in_(own)).order_by(people.c.name))
            keys = sum(student is None for _, student in touched)
            return Effect(len(touched) - keys, keys, tuple(names))

    def undoable(self, actor: Actor) -> list[Withdrawal]:
        """Those after which nothing has been saved on the item, the newest first."""
        withdrawn = queue_items.c.id.in_(select(revisions.c.item_id).filter_by(action="withdrawn"))
        with self._database.reading() as connection:
            require(connection, actor, *STAFF)
            kept = {item_id: effective(history) for item_id, history in histories(connection, withdrawn).items()}
        found = [
            Withdrawal(item_id, history[-1], standing(history[:-1])) for item_id, history in kept.items() if history
        ]
        last = (one for one in found if one.revision.action == "withdrawn" and one.versions)
        return sorted(last, key=lambda one: -one.revision.id)

    def notices(self, actor: Actor) -> list[WithdrawalNotice]:
        """The withdrawals that changed her students' marks or her keys, until she has read them."""
        joined = notices.join(revisions).outerjoin(people, people.c.id == notices.c.student_id)
        hers = select(revisions.c.item_id, revisions.c.id, people.c.name).select_from(joined)
        names = defaultdict(list)
        with self._database.reading() as connection:
            require(connection, actor, "teacher")
            for row in connection.execute(hers.where(notices.c.teacher_id == actor.id).order_by(notices.c.id)).all():
                names[row.item_id, row.id].append(row.name)
            return [
                WithdrawalNotice(_withdrawal(connection, *ids), tuple(sorted(filter(None, told))), None in told)
                for ids, told in names.items()
            ]

    def mark_read(self, actor: Actor, revision_id: int) -> None:
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "teacher")
            which = notices.c.revision_id.in_(select(revisions.c.id).where(has_id(revisions, revision_id)))
            connection.execute(delete(notices).filter_by(teacher_id=actor.id).where(which))


@contextmanager
def leave_notices(connection: Connection, item: Row[Any]) -> Iterator[None]:
    """Surrounds the adding of a withdrawal to the item's history."""
    touched = _touched(connection, item)
    yield
    revision_id = connection.scalar(select(func.max(revisions.c.id)).filter_by(item_id=item.id))
    for teacher_id, student_id in touched:
        connection.execute(
            insert(notices).values(revision_id=revision_id, teacher_id=teacher_id, student_id=student_id)
        )


def _withdrawal(connection: Connection, item_id: int, revision_id: int) -> Withdrawal:
    *before, withdrawal = (revision for revision in history_of(connection, item_id) if revision.id <= revision_id)
    return Withdrawal(item_id, withdrawal, standing(before))


def _touched(connection: Connection, item: Row[Any]) -> set[tuple[int, int | None]]:
    """(teacher, student) for each student whose marks rest on the item's correction, and (teacher, None) for a key."""
    corrections = corrections_where(connection, queue_items.c.wording == item.wording)
    others = [correction for correction in corrections if correction.item_id != item.id]
    changed_keys = select(first_keys.c.teacher_id).filter_by(wording=item.wording)
    keyed = set(connection.scalars(changed_keys.intersect(accepting(queue_items.c.id == item.id))))
    touched: set[tuple[int, int | None]] = {(teacher_id, None) for teacher_id in keyed}
    tried = (
        select(works, classes.c.teacher_id, first_marks.c.work_id.label("marked_again"))
        .select_from(works.join(work_wordings).outerjoin(first_marks))
        .join(enrolments, enrolments.c.person_id == works.c.person_id)
        .join(classes)
        .where(work_wordings.c.wording == item.wording, works.c.id.in_(select(attempts.c.work_id)))
    )
    for work in connection.execute(tried):
        if work.teacher_id in keyed if work.mode == "assigned" else work.marked_again:
            problem = Problem.from_json(work.problem)
            now, then = answering(corrections, problem), answering(others, problem)
            stays = then and then[1].has_value_of(Annotation.from_columns(work.problem, work.tree))
            if now and now[0].item_id == item.id and not stays:
                touched.add((work.teacher_id, work.person_id))
    return touched
