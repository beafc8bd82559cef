"""A teacher's classes, and who is in them."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import TypeAlias

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from geotutor.store.core.access import require, require_own_class, require_own_student
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.hashing import new_code
from geotutor.store.core.limits import CLASS_NAME, checked_grade, fold
from geotutor.store.core.schema.people import classes, credentials, enrolments, joining_rules, people
from geotutor.store.people.joining import MAX_PLACES, JoiningRules, rules_of
from geotutor.store.people.logins import LOCK
from geotutor.store.people.throttle import forget_guesses, forget_joins, much_guessed
from kg.tables import Words
from solver.errors import InputError

CODE_LENGTH = 8  # it is all that joining takes, so it must be too long to guess
BAD_PLACES = Words("A class can have from 1 to {most} places.", "班级名额必须在 1 到 {most} 之间。")


@dataclass(frozen=True)
class SchoolClass:
    id: int
    name: str
    code: str
    grade: int


@dataclass(frozen=True)
class Student:
    id: int
    name: str
    joined_at: datetime


# Surrounds the deletion of these students, and takes what they typed out of the annotators' queue.
Forgetting: TypeAlias = Callable[[Connection, Sequence[int]], AbstractContextManager[None]]


class Classes:
    def __init__(self, database: Database, forgetting: Forgetting) -> None:
        self._database, self._forgetting = database, forgetting

    def create(self, actor: Actor, name: str, grade: int) -> SchoolClass:
        with self._database.writing("classes") as connection:
            require(connection, actor, "teacher")
            name, grade, code = CLASS_NAME.line(name), checked_grade(grade), new_code(CODE_LENGTH)
            row = {"teacher_id": actor.id, "name": name, "code": code, "grade": grade}
            added = insert(classes).values(**row, created_at=self._database.now()).returning(classes.c.id)
            return SchoolClass(connection.execute(added).scalar_one(), name, code, grade)

    def mine(self, actor: Actor) -> list[SchoolClass]:
        with self._database.reading() as connection:
            require(connection, actor, "teacher")
            own = select(classes).where(classes.c.teacher_id == actor.id).order_by(classes.c.id)
            return [SchoolClass(row.id, row.name, row.code, row.grade) for row in connection.execute(own)]

    def students(self, actor: Actor, class_id: int) -> list[Student]:
        """In order of nickname."""
        with self._database.reading() as connection:
            require_own_class(connection, actor, class_id)
            rows = connection.execute(select(people).join(enrolments).where(enrolments.c.class_id == class_id))
            return sorted((Student(row.id, row.name, row.created_at) for row in rows), key=lambda one: fold(one.name))

    def set_grade(self, actor: Actor, class_id: int, grade: int) -> None:
        with self._database.writing("classes") as connection:
            require_own_class(connection, actor, class_id)
            connection.execute(update(classes).where(classes.c.id == class_id).values(grade=checked_grade(grade)))

    def locked_out(self, actor: Actor, class_id: int) -> set[int]:
        """The students whose PINs have been guessed wrongly so often today that they may have to wait."""
        enrolled = select(enrolments.c.person_id).filter_by(class_id=class_id)
        with self._database.reading() as connection:
            require_own_class(connection, actor, class_id)
            rows = connection.execute(select(credentials).where(credentials.c.person_id.in_(enrolled)))
            ids = {row.login: row.person_id for row in rows}
            return {ids[login] for login in much_guessed(connection, ids, self._database.now())}

    def joining(self, actor: Actor, class_id: int) -> JoiningRules:
        with self._database.reading() as connection:
            require_own_class(connection, actor, class_id)
            return rules_of(connection, class_id)

    def set_open(self, actor: Actor, class_id: int, is_open: bool) -> None:
        """Opening also ends the wait of a computer from which many have joined."""
        with self._database.writing(LOCK) as connection:
            require_own_class(connection, actor, class_id)
            _save_rules(connection, class_id, replace(rules_of(connection, class_id), is_open=is_open))
            if is_open:
                forget_joins(connection, class_id)

    def set_places(self, actor: Actor, class_id: int, places: int) -> None:
        """Those who have joined stay, even if there are more of them."""
        with self._database.writing(LOCK) as connection:
            require_own_class(connection, actor, class_id)
            if not 1 <= places <= MAX_PLACES:
                raise InputError("places", BAD_PLACES, most=MAX_PLACES)
            _save_rules(connection, class_id, replace(rules_of(connection, class_id), places=places))

    def remove_student(self, actor: Actor, student_id: int) -> None:
        """With their login, their sessions and all their work."""
        with self._database.writing(LOCK) as connection:
            require_own_student(connection, actor, student_id)
            _remove_students(connection, enrolments.c.person_id == student_id, self._forgetting)
        self._database.erase_deleted()

    def remove(self, actor: Actor, class_id: int) -> None:
        """With its students and its assignments."""
        with self._database.writing(LOCK) as connection:
            require_own_class(connection, actor, class_id)
            _remove_students(connection, enrolments.c.class_id == class_id, self._forgetting)
            connection.execute(delete(classes).filter_by(id=class_id))
        self._database.erase_deleted()


def _save_rules(connection: Connection, class_id: int, rules: JoiningRules) -> None:
    connection.execute(delete(joining_rules).filter_by(class_id=class_id))
    connection.execute(insert(joining_rules).values(class_id=class_id, **asdict(rules)))


def _remove_students(connection: Connection, enrolled: ColumnElement[bool], forgetting: Forgetting) -> None:
    ids = select(enrolments.c.person_id).where(enrolled)
    for login in connection.scalars(select(credentials.c.login).where(credentials.c.person_id.in_(ids))).all():
        forget_guesses(connection, login)
    with forgetting(connection, connection.scalars(ids).all()):
        connection.execute(delete(people).where(people.c.id.in_(ids)))
