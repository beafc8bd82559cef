"""Problems that a teacher has changed since she assigned them. Nothing reaches the class until she agrees."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, Connection, delete, select, update

from geotutor.corrections.wording import identity_of
from geotutor.guide.new_key import marked_again
from geotutor.guide.results import BY_KEY
from geotutor.practice.reuse import may_reuse, with_numbers_of
from geotutor.question import Question, execution_of
from geotutor.store.core.access import has_id, require
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.hashing import digest
from geotutor.store.core.schema.coursework import (
    assigned_pictures,
    assigned_problems,
    assignments,
    results,
    teacher_problems,
    works,
)
from geotutor.store.core.schema.people import classes
from geotutor.store.core.schema.review import first_marks
from geotutor.store.coursework.assignments import drawn_question
from geotutor.store.coursework.problems import lock_of, problems_in, question_identity
from geotutor.store.coursework.question_rows import add_pictures, question_columns, questions_in
from geotutor.store.coursework.work import moves_of, rewrite_work
from solver.errors import InputError


@dataclass(frozen=True)
class MendedKey:
    problem_id: int  # of the assigned problem
    assignment: str
    class_name: str
    old: Question
    new: Question

    @property
    def version(self) -> str:
        return _version(self.new)

    @property
    def is_reworded(self) -> bool:
        """Then those who have opened it answered another question, and keep it and their marks."""
        if not (self.old.pictures or self.new.pictures):  # otherwise the diagram is only a reading of what they saw
            return identity_of(self.old.problem) != identity_of(self.new.problem)
        return self.old.problem.text != self.new.problem.text


class MendedKeys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def waiting(self, actor: Actor) -> list[MendedKey]:
        with self._database.reading() as connection:
            return _waiting(connection, actor)

    def decide(self, actor: Actor, problem_id: int, version: str, accepted: bool) -> None:
        """Give the class the version that she looked at and mark their answers again, or stop offering it."""
        with self._database.writing(lock_of(actor)) as connection:
            for mended in _waiting(connection, actor, has_id(assigned_problems, problem_id)):
                if mended.version == version and accepted:
                    _apply(connection, mended)
                elif mended.version == version:
                    connection.execute(update(assigned_problems).filter_by(id=problem_id).values(declined_key=version))


def _waiting(connection: Connection, actor: Actor, *conditions: ColumnElement[bool]) -> list[MendedKey]:
    require(connection, actor, "teacher")
    given = select(assigned_problems, assignments.c.name, classes.c.name.label("class_name"))
    given = given.select_from(assigned_problems.join(assignments).join(classes))
    given = given.where(classes.c.teacher_id == actor.id, *conditions).order_by(assigned_problems.c.id)
    hers = select(teacher_problems).filter_by(teacher_id=actor.id)
    hers = hers.where(teacher_problems.c.id.in_(select(assigned_problems.c.source_id)))
    sources = {own.id: own.question for own in problems_in(connection, hers) if own.is_ready}
    return [
        MendedKey(row.id, row.name, row.class_name, old, new)
        for row, old in questions_in(connection, given, assigned_pictures)
        if (new := sources.get(row.source_id)) and _version(new) not in (_version(old), row.declined_key)
    ]


def _version(question: Question) -> str:
    key = str(question.tree) if question.tree else question.answer
    return digest(json.dumps([question_identity(question), key]))


def _apply(connection: Connection, mended: MendedKey) -> None:
    whose = {"problem_id": mended.problem_id}
    columns = question_columns(mended.new) | {"declined_key": None}
    connection.execute(update(assigned_problems).filter_by(id=mended.problem_id).values(columns))
    connection.execute(delete(assigned_pictures).filter_by(**whose))
    add_pictures(connection, assigned_pictures, [(mended.problem_id, mended.new)])
    if mended.is_reworded or replace(mended.old, pictures=()) == replace(mended.new, pictures=()):
        return
    for work in connection.execute(select(works).join(results).filter_by(**whose)).all():
        old = drawn_question(mended.old, work)
        new = _with_own_numbers(mended.new, old)
        moves = marked_again(old, moves_of(connection, work.id), new)
        rewrite_work(connection, work.id, new.problem, new.tree or BY_KEY, moves)
        # Her key stands from now on, even if an annotator's earlier correction is withdrawn.
        connection.execute(delete(first_marks).filter_by(work_id=work.id))


def _with_own_numbers(new: Question, drawn: Question) -> Question:
    """The new key for one student's numbers. Where it can't be carried over, she reads their answers herself."""
    if drawn.problem.text == new.problem.text and (new.pictures or drawn.problem.diagram == new.problem.diagram):
        return new
    with suppress(InputError):
        if new.tree and may_reuse(new.tree, new.problem, drawn.problem):
            own = Question(drawn.problem, with_numbers_of(new.tree, new.problem, drawn.problem))
            if execution_of(own):
                return own
    return Question(drawn.problem)
