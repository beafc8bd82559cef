"""A teacher's classes, and who is in them."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import insert, select, update

from geotutor.store.access import require, require_own_class
from geotutor.store.actor import Actor
from geotutor.store.database import Database
from geotutor.store.hashing import new_code
from geotutor.store.limits import CLASS_NAME, checked_grade, fold
from geotutor.store.schema import classes, enrolments, people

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
