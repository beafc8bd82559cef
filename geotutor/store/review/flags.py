"""Students' flags as their own teacher sees them, and what becomes of a student's words when the student is deleted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, delete, func, insert, or_, select, update

from geotutor.store.core.access import has_id, require, require_own_student
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.limits import NOTE
from geotutor.store.core.packing import packed
from geotutor.store.core.schema.coursework import works
from geotutor.store.core.schema.people import classes, enrolments, people
from geotutor.store.core.schema.review import (
    first_keys,
    first_marks,
    flags,
    in_force,
    leases,
    queue_items,
    revisions,
    skips,
)
from geotutor.store.review.queue_items import LOCK, optional_tree, problem_key, wording_key
from geotutor.store.review.revisions import settle_repeats
from solver.problem import Problem
from solver.trees.nodes import Tree

column = queue_items.c


@dataclass(frozen=True)
class Flag:
    id: int
    student_id: int
    problem: Problem
    tree: Tree | None
    note: str
    made_at: datetime
    is_queued: bool  # the annotators have it too


class Flags:
    def __init__(self, database: Database) -> None:
        self._database = database

    def tell_teacher(self, actor: Actor, problem: Problem, tree: Tree | None, note: str = "") -> None:
        """For what only she can check. It never reaches the annotators."""
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "student")
            flag = {
                "problem": problem.to_json(),
                "tree": packed(problem, tree)["tree"],
                "note": NOTE.check(note.strip()),
            }
            new = insert(flags).values(person_id=actor.id, why="flagged", made_at=self._database.now(), **flag)
            connection.execute(new)

    def of_students(self, actor: Actor) -> list[Flag]:
        """Those that she has not marked as seen, the newest first, with one for each student and problem."""
        hers = select(enrolments.c.person_id).join(classes).where(classes.c.teacher_id == actor.id)
        unseen = select(flags).where(flags.c.person_id.in_(hers), ~flags.c.is_seen).order_by(flags.c.id.desc())
        found: dict[tuple[int, str], Flag] = {}
        with self._database.reading() as connection:
            require(connection, actor, "teacher")
            for row in connection.execute(unseen):
                problem, tree = Problem.from_json(row.problem), optional_tree(row.tree)
                flag = Flag(row.id, row.person_id, problem, tree, row.note, row.made_at, row.item_id is not None)
                found.setdefault((row.person_id, problem_key(problem)), flag)
        return list(found.values())

    def mark_seen(self, actor: Actor, flag_id: int) -> None:
        """With the student's earlier flags of that problem."""
        with self._database.writing(LOCK) as connection:
            if not (row := connection.execute(select(flags).where(has_id(flags, flag_id))).first()):
                raise Forbidden
            require_own_student(connection, actor, row.person_id or 0)
            earlier = connection.execute(select(flags).filter_by(person_id=row.person_id).where(flags.c.id <= row.id))
            keys = {one.id: problem_key(Problem.from_json(one.problem)) for one in earlier}
            same = [one for one, key in keys.items() if key == keys[row.id]]
            connection.execute(update(flags).where(flags.c.id.in_(same)).values(is_seen=True))


@contextmanager
def forgetting_words_of(connection: Connection, students: Sequence[int]) -> Iterator[None]:
    """Surrounds their deletion. An item that only they typed goes, with its notes, drafts, history and correction."""
    theirs = Counter(connection.scalars(select(flags.c.item_id).where(flags.c.person_id.in_(students))))
    _mark_older_items(connection, students)
    yield
    for item_id, count in theirs.items():
        connection.execute(update(queue_items).filter_by(id=item_id).values(flagged=column.flagged - count))
    still_flagged = select(flags.c.item_id).where(flags.c.item_id.is_not(None), flags.c.person_id.is_not(None))
    unclaimed = select(queue_items).filter_by(words_of="student").where(column.id.not_in(still_flagged))
    if rows := connection.execute(unclaimed).all():
        in_use = _wordings_in_use(connection)
        corrected = set(connection.scalars(select(in_force.c.item_id)))
        for row in rows:
            if not (row.id in corrected and row.wording in in_use):
                connection.execute(delete(queue_items).filter_by(id=row.id))
                settle_repeats(connection, row)
    for table in (leases, skips):
        connection.execute(delete(table).where(table.c.wording.not_in(select(column.wording))))


def _mark_older_items(connection: Connection, students: Sequence[int]) -> None:
    """Senders were not always recorded. Such an item is taken for theirs if they worked on its text, or else if it
    came while they were here and no annotator has saved anything on it."""
    typed = connection.scalars(select(works.c.problem).where(works.c.person_id.in_(students), works.c.mode == "guide"))
    joined = select(func.min(people.c.created_at)).where(people.c.id.in_(students)).scalar_subquery()
    signs: list[ColumnElement[bool]] = [
        column.fingerprint.in_({problem_key(Problem.from_json(problem)) for problem in typed}),
        (column.added_at >= joined) & column.id.not_in(select(revisions.c.item_id)),
    ]
    connection.execute(update(queue_items).filter_by(words_of="unknown").where(or_(*signs)).values(words_of="student"))


def _wordings_in_use(connection: Connection) -> set[str]:
    """Those on which a correction has changed someone else's marks or key. Such words are not one student's alone."""
    marked = connection.scalars(select(first_marks.c.problem)).all()
    keyed = connection.scalars(select(first_keys.c.wording)).all()
    return {*keyed, *(wording_key(Problem.from_json(problem)) for problem in marked)}
