"""A teacher's classes, and who is in them."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from geotutor.store.core.access import require, require_own_class, require_own_student
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.hashing import new_code
from geotutor.store.core.limits import CLASS_NAME, checked_grade, fold
from geotutor.store.core.schema.people import classes, credentials, enrolments, people
from geotutor.store.people.logins import LOCK
from geotutor.store.people.throttle import forget_guesses

CODE_LENGTH = 8  # it is all that joining takes, so it must be too long to guess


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


class Classes:
    def __init__(self, database: Database) -> None:
        self._database = database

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

    def remove_student(self, actor: Actor, student_id: int) -> None:
        """With their login, their sessions and all their work."""
        with self._database.writing(LOCK) as connection:
            require_own_student(connection, actor, student_id)
            _remove_students(connection, enrolments.c.person_id == student_id)

    def remove(self, actor: Actor, class_id: int) -> None:
        """With its students and its assignments."""
        with self._database.writing(LOCK) as connection:
            require_own_class(connection, actor, class_id)
            _remove_students(connection, enrolments.c.class_id == class_id)
            connection.execute(delete(classes).filter_by(id=class_id))


def _remove_students(connection: Connection, enrolled: ColumnElement[bool]) -> None:
    ids = select(enrolments.c.person_id).where(enrolled)
    for login in connection.scalars(select(credentials.c.login).where(credentials.c.person_id.in_(ids))).all():
        forget_guesses(connection, login)
    connection.execute(delete(people).where(people.c.id.in_(ids)))
