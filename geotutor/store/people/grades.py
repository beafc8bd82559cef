"""The grade that each person practises at, and teachers' changes to the formulas of a grade."""

from collections.abc import Collection

from sqlalchemy import Delete, delete, func, insert, select, update

from geotutor.store.core.access import EVERYONE, require, teacher_for
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.limits import checked_grade
from geotutor.store.core.schema.people import classes, enrolments, grade_overrides, people
from kg.formulas import FORMULAS
from kg.tables import Words
from solver.errors import InputError

NO_FORMULAS = Words("Choose at least one formula.", "请至少选一个公式。")
UNKNOWN_FORMULA = Words("There is no formula called {name}.", "没有叫 {name} 的公式。")


class Grades:
    def __init__(self, database: Database) -> None:
        self._database = database

    def chosen(self, actor: Actor) -> int | None:
        """The actor's own choice, or else their class's grade, or else None."""
        with_class = people.outerjoin(enrolments).outerjoin(classes, enrolments.c.class_id == classes.c.id)
        grade = select(func.coalesce(people.c.grade, classes.c.grade)).select_from(with_class)
        with self._database.reading() as connection:
            require(connection, actor, *EVERYONE)
            return connection.execute(grade.where(people.c.id == actor.id)).scalar_one_or_none()

    def choose(self, actor: Actor, grade: int) -> None:
        with self._database.writing("grades") as connection:
            require(connection, actor, *EVERYONE)
            connection.execute(update(people).where(people.c.id == actor.id).values(grade=checked_grade(grade)))

    def overrides(self, actor: Actor) -> dict[int, frozenset[str]]:
        """The formulas of each grade that was changed: by a student's teacher, or by a teacher herself."""
        with self._database.reading() as connection:
            changed = select(grade_overrides).where(grade_overrides.c.teacher_id == teacher_for(connection, actor))
            # A formula may have left the table since it was chosen.
            return {row.grade: frozenset(row.formulas).intersection(FORMULAS) for row in connection.execute(changed)}

    def override(self, actor: Actor, grade: int, formulas: Collection[str]) -> None:
        with self._database.writing("grades") as connection:
            require(connection, actor, "teacher")
            if not formulas:
                raise InputError("formulas", NO_FORMULAS)
            if unknown := set(formulas).difference(FORMULAS):
                raise InputError("formulas", UNKNOWN_FORMULA, name=min(unknown))
            connection.execute(_removal(actor, grade))
            names = sorted(set(formulas))
            connection.execute(insert(grade_overrides).values(teacher_id=actor.id, grade=grade, formulas=names))

    def reset(self, actor: Actor, grade: int) -> None:
        with self._database.writing("grades") as connection:
            require(connection, actor, "teacher")
            connection.execute(_removal(actor, grade))


def _removal(actor: Actor, grade: int) -> Delete:
    return delete(grade_overrides).filter_by(teacher_id=actor.id, grade=checked_grade(grade))
