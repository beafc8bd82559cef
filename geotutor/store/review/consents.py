"""Corrections of assigned problems, which change nothing until the class's teacher accepts them."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Select, delete, insert, select

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.correction import Correction, answering
from geotutor.store.core.access import has_id, require
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.schema.coursework import assigned_problems, assignments
from geotutor.store.core.schema.people import classes
from geotutor.store.core.schema.review import consents, first_keys, queue_items, revisions
from geotutor.store.coursework.assignments import rewrite_assigned
from geotutor.store.review.queue_items import LOCK, problem_key, wording_key
from geotutor.store.review.regrade import IS_ACCEPTED, accepted_by, corrected_annotation, mark_again
from geotutor.store.review.revisions import corrections_where
from solver.problem import Problem
from solver.trees.nodes import Tree


@dataclass(frozen=True)
class KeyChange:
    correction: Correction
    assignment: str
    class_name: str
    old: Annotation
    new: Annotation


class Consents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def waiting(self, actor: Actor) -> list[KeyChange]:
        """The answers in her assignments that a correction would change, where she has not yet decided."""
        hers = select(assigned_problems, assignments.c.name, classes.c.name.label("class_name"))
        hers = hers.select_from(assigned_problems.join(assignments).join(classes)).order_by(assigned_problems.c.id)
        by_wording = defaultdict(list)
        with self._database.reading() as connection:
            require(connection, actor, "teacher")
            for correction in corrections_where(connection):
                by_wording[wording_key(correction.read)].append(correction)
            decided = set(connection.scalars(select(consents.c.revision_id).filter_by(teacher_id=actor.id)))
            rows = connection.execute(hers.where(classes.c.teacher_id == actor.id)).all() if by_wording else []
        changes = []
        for row in rows:
            problem = Problem.from_json(row.problem)
            if row.tree and (found := answering(by_wording[wording_key(problem)], problem)):
                (correction, new), old = found, Annotation.from_columns(row.problem, row.tree)
                if correction.revision_id not in decided and not new.has_value_of(old):
                    changes.append(KeyChange(correction, row.name, row.class_name, old, new))
        return changes

    def decide(self, actor: Actor, revision_id: int, accepted: bool) -> None:
        """For all of her assignments. The correction must still be in force."""
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "teacher")
            if not (found := corrections_where(connection, has_id(revisions, revision_id))):
                raise Forbidden
            whose = {"teacher_id": actor.id, "revision_id": revision_id}
            connection.execute(delete(consents).filter_by(**whose))
            connection.execute(insert(consents).values(**whose, accepted=accepted))
            wording = connection.execute(select(queue_items.c.wording).filter_by(id=found[0].item_id)).scalar_one()
            _rewrite_keys(connection, actor.id, wording)
        mark_again(self._database, [wording])


def restore_keys(connection: Connection, wording: str) -> None:
    """After a withdrawal or an undo, for every teacher whose keys had changed or who accepts a correction."""
    changed = select(first_keys.c.teacher_id).filter_by(wording=wording)
    for teacher_id in connection.scalars(changed.union(accepting(queue_items.c.wording == wording))).all():
        _rewrite_keys(connection, teacher_id, wording)


def accepting(items: ColumnElement[bool]) -> Select[tuple[int]]:
    """The teachers who accept a correction of one of these items."""
    joined = consents.join(revisions).join(queue_items)
    return select(consents.c.teacher_id).select_from(joined).where(IS_ACCEPTED, items)


def _rewrite_keys(connection: Connection, teacher_id: int, wording: str) -> None:
    accepted = accepted_by(connection, teacher_id, wording)
    rows = connection.execute(select(first_keys).filter_by(teacher_id=teacher_id, wording=wording))
    kept = {row.fingerprint: Annotation.from_columns(row.problem, row.tree) for row in rows}

    def change(problem: Problem, tree: Tree) -> tuple[Problem, Tree] | None:
        now, own = Annotation(problem, tree), kept.get(problem_key(problem))
        if not own and wording_key(problem) != wording:
            return None
        first = own or now
        wanted = corrected_annotation(first, accepted)
        wanted = wanted if wanted.execution else first  # only she can take a problem out of an assignment
        # A figure with other labels is another problem, so her key is kept under that one too.
        for key in {problem_key(first.problem), problem_key(wanted.problem)} if wanted != first else ():
            whose = {"teacher_id": teacher_id, "fingerprint": key}
            if not connection.execute(select(first_keys).filter_by(**whose)).first():
                connection.execute(insert(first_keys).values(**whose, wording=wording, **first.to_json()))
                kept[key] = first
        return None if wanted == now else (wanted.problem, wanted.tree)

    rewrite_assigned(connection, teacher_id, change)


def _forget_restored_keys(connection: Connection, wording: str) -> None:
    """Once the marks are restored too, so that a key which she changes later is never put back."""
    is_restored = first_keys.c.teacher_id.not_in(accepting(queue_items.c.wording == wording))
    connection.execute(delete(first_keys).filter_by(wording=wording).where(is_restored))


def bring_into_step(database: Database, wordings: list[str]) -> None:
    """After any change to what is in force."""
    mark_again(database, wordings)
    with database.writing(LOCK) as connection:
        for wording in set(wordings) & set(connection.scalars(select(first_keys.c.wording))):
            _forget_restored_keys(connection, wording)
