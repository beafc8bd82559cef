"""Sets as they were given to a class, and each student's way into them."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any, Literal, TypeAlias, get_args

from sqlalchemy import Connection, Row, delete, insert, select, update

from geotutor.guide.results import BY_KEY, Outcome, Result
from geotutor.question import Question
from geotutor.store.core.access import has_id, require, require_own_class
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.packing import packed
from geotutor.store.core.schema.coursework import (
    assigned_pictures,
    assigned_problems,
    assignments,
    results,
    teacher_problems,
    works,
)
from geotutor.store.core.schema.people import classes
from geotutor.store.coursework.problems import lock_of
from geotutor.store.coursework.question_rows import add_pictures, add_rows, question_columns, questions_in
from geotutor.store.coursework.sets import load_set
from geotutor.store.coursework.work import add_work
from kg.tables import Words
from solver.errors import InputError
from solver.problem import Problem
from solver.trees.nodes import Tree
from solver.trees.parser import parse_tree

Solutions: TypeAlias = Literal["closed", "when_finished", "open"]
Change: TypeAlias = Callable[[Problem, Tree], tuple[Problem, Tree] | None]
MAX_PROBLEMS = 200

NOT_CONFIRMED = Words("Confirm the set's key before you assign it.", "请先确认这个题组的答案，再布置。")
TOO_MANY = Words(
    "An assignment can have at most {most} problems. Make a smaller set.",
    "一次作业最多 {most} 道题，请把题组拆小一些。",
)


@dataclass(frozen=True)
class Assignment:
    id: int
    name: str
    own_numbers: bool
    solutions: Solutions
    created_at: datetime


@dataclass(frozen=True)
class Assigned:
    """One problem of an assignment, as it stands for one person."""

    id: int
    assignment: Assignment
    number: int
    question: Question  # as the teacher confirmed it
    drawn: Question  # with the student's own numbers, once they have opened it
    work_id: int | None = None
    outcome: Outcome = "not_started"
    is_finished: bool = False

    @property
    def is_on_paper(self) -> bool:
        return not (self.question.tree or self.question.answer)

    @property
    def is_solution_open(self) -> bool:
        solutions = self.assignment.solutions
        return solutions == "open" or (solutions == "when_finished" and self.is_finished)


class Assignments:
    def __init__(self, database: Database) -> None:
        self._database = database

    def assign(self, actor: Actor, set_id: int, class_id: int, own_numbers: bool, solutions: Solutions) -> int:
        """The class gets a copy of the set's problems, less those that are set apart."""
        with self._database.writing(lock_of(actor)) as connection:
            require_own_class(connection, actor, class_id)
            chosen = load_set(connection, actor, set_id)
            if len(chosen.questions) > MAX_PROBLEMS:
                raise InputError("limit", TOO_MANY, most=MAX_PROBLEMS)
            if not chosen.is_confirmed:
                raise InputError("key", NOT_CONFIRMED)
            row = {"class_id": class_id, "name": chosen.name, "own_numbers": own_numbers}
            row |= {"solutions": _checked(solutions), "created_at": self._database.now()}
            [assignment_id] = add_rows(connection, assignments, [row])
            rows = [question_columns(question) | {"assignment_id": assignment_id} for question in chosen.questions]
            ids = add_rows(connection, assigned_problems, rows)
            add_pictures(connection, assigned_pictures, zip(ids, chosen.questions, strict=True))
            return assignment_id

    def of_class(self, actor: Actor, class_id: int) -> list[Assignment]:
        """For its teacher or its students, the newest first."""
        with self._database.reading() as connection:
            _require_member(connection, actor, class_id)
            given = select(assignments).filter_by(class_id=class_id).order_by(assignments.c.id.desc())
            return [_assignment(row) for row in connection.execute(given)]

    def problems(self, actor: Actor, assignment_id: int) -> list[Assigned]:
        """In order, each with the actor's own standing."""
        own = (
            select(results, works.c.state, works.c.problem, works.c.tree)
            .join_from(results, works)
            .join(assigned_problems)
        )
        own = own.where(assigned_problems.c.assignment_id == assignment_id, results.c.person_id == actor.id)
        given = select(assigned_problems).filter_by(assignment_id=assignment_id).order_by(assigned_problems.c.id)
        with self._database.reading() as connection:
            row = assignment_row(connection, assignment_id)
            _require_member(connection, actor, row.class_id)
            begun = {work.problem_id: work for work in connection.execute(own)}
            questions = questions_in(connection, given, assigned_pictures)
        return [
            _with_work(Assigned(one.id, _assignment(row), number, question, question), begun.get(one.id))
            for number, (one, question) in enumerate(questions, 1)
        ]

    def begin(self, actor: Actor, problem_id: int, problem: Problem, tree: Tree | None) -> int:
        """The id of the student's work on an assigned problem. The first call fixes its numbers."""
        with self._database.writing(f"work {actor.id}") as connection:
            class_id = require(connection, actor, "student").class_id
            given = select(assigned_problems.c.problem).join(assignments).where(assignments.c.class_id == class_id)
            if not (original := connection.scalar(given.where(has_id(assigned_problems, problem_id)))):
                raise Forbidden
            whose = {"problem_id": problem_id, "person_id": actor.id}
            if begun := connection.scalar(select(results.c.work_id).filter_by(**whose)):
                return int(begun)
            now = self._database.now()
            work = add_work(connection, actor.id, problem, tree or BY_KEY, "assigned", original["text"], None, now)
            connection.execute(insert(results).values(work_id=work.id, **whose, **asdict(Result())))
            return work.id

    def set_solutions(self, actor: Actor, assignment_id: int, solutions: Solutions) -> None:
        with self._database.writing(lock_of(actor)) as connection:
            require_own_class(connection, actor, assignment_row(connection, assignment_id).class_id)
            connection.execute(update(assignments).filter_by(id=assignment_id).values(solutions=_checked(solutions)))

    def remove(self, actor: Actor, assignment_id: int) -> None:
        """With the students' work on it."""
        done = select(results.c.work_id).join(assigned_problems).filter_by(assignment_id=assignment_id)
        with self._database.writing(lock_of(actor)) as connection:
            require_own_class(connection, actor, assignment_row(connection, assignment_id).class_id)
            connection.execute(delete(works).where(works.c.id.in_(done)))
            connection.execute(delete(assignments).filter_by(id=assignment_id))


def rewrite_assigned(connection: Connection, teacher_id: int, change: Change) -> None:
    """Apply a correction that she accepts to her assignments, and to her own copies, which she may assign again."""
    given = assigned_problems.join(assignments).join(classes)
    hers = select(assigned_problems).select_from(given).where(classes.c.teacher_id == teacher_id)
    own = select(teacher_problems).filter_by(teacher_id=teacher_id)
    for table, query in ((assigned_problems, hers), (teacher_problems, own)):
        for row in connection.execute(query.where(table.c.tree.is_not(None))).all():
            if changed := change(Problem.from_json(row.problem), parse_tree(row.tree)):
                columns = packed(*changed) | ({"fingerprint": row.fingerprint} if table is teacher_problems else {})
                connection.execute(update(table).filter_by(id=row.id).values(columns))


def assignment_row(connection: Connection, assignment_id: int) -> Row[Any]:
    if not (row := connection.execute(select(assignments).where(has_id(assignments, assignment_id))).first()):
        raise Forbidden
    return row


def _require_member(connection: Connection, actor: Actor, class_id: int) -> None:
    if require(connection, actor, "student", "teacher").class_id != class_id:
        require_own_class(connection, actor, class_id)


def _assignment(row: Row[Any]) -> Assignment:
    return Assignment(row.id, row.name, row.own_numbers, row.solutions, row.created_at)


def _with_work(assigned: Assigned, work: Row[Any] | None) -> Assigned:
    if not work:
        return assigned
    problem, tree = Problem.from_json(work.problem), parse_tree(work.tree)
    key = assigned.question.answer if problem.text == assigned.question.problem.text else None
    drawn = Question(problem, None if tree == BY_KEY else tree, key, assigned.question.pictures)
    return replace(
        assigned, drawn=drawn, work_id=work.work_id, outcome=work.outcome, is_finished=work.state == "finished"
    )


def _checked(solutions: Solutions) -> Solutions:
    if solutions not in get_args(Solutions):
        raise ValueError(f"{solutions!r} is not one of {get_args(Solutions)}")
    return solutions
