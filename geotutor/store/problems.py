"""Teachers' own problems, each with a tree that its teacher has confirmed."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select

from geotutor.store.access import has_id, require, teacher_for
from geotutor.store.actor import Actor
from geotutor.store.database import Database
from geotutor.store.errors import Forbidden
from geotutor.store.packing import packed
from geotutor.store.schema import teacher_problems
from solver.problem import Problem
from solver.trees.nodes import Tree
from solver.trees.parser import parse_tree


@dataclass(frozen=True)
class TeacherProblem:
    id: int
    problem: Problem
    tree: Tree


class Problems:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, actor: Actor, problem: Problem, tree: Tree) -> bool:
        """False if she already has this text with this tree."""
        with self._database.writing(f"problems {actor.id}") as connection:
            require(connection, actor, "teacher")
            row = packed(problem, tree)
            same = select(teacher_problems.c.id).filter_by(teacher_id=actor.id, fingerprint=row["fingerprint"])
            if connection.scalar(same):
                return False
            now = self._database.now()
            connection.execute(insert(teacher_problems).values(teacher_id=actor.id, added_at=now, **row))
            return True

    def mine(self, actor: Actor) -> list[TeacherProblem]:
        with self._database.reading() as connection:
            return _problems_of(connection, require(connection, actor, "teacher").id)

    def for_practice(self, actor: Actor) -> list[TeacherProblem]:
        """A student's teacher's problems, or a teacher's own."""
        with self._database.reading() as connection:
            return _problems_of(connection, teacher_for(connection, actor))

    def remove(self, actor: Actor, problem_id: int) -> None:
        """Work that was done on it stays, with its own copy of the problem."""
        with self._database.writing(f"problems {actor.id}") as connection:
            require(connection, actor, "teacher")
            own = delete(teacher_problems).where(has_id(teacher_problems, problem_id)).filter_by(teacher_id=actor.id)
            if not connection.execute(own).rowcount:
                raise Forbidden


def _problems_of(connection: Connection, teacher_id: int | None) -> list[TeacherProblem]:
    rows = connection.execute(select(teacher_problems).filter_by(teacher_id=teacher_id).order_by(teacher_problems.c.id))
    return [TeacherProblem(row.id, Problem.from_json(row.problem), parse_tree(row.tree)) for row in rows]
