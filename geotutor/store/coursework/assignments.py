"""Sets as they were given to a class, and each student's way into them."""

from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass
from datetime import date, datetime
from typing import Any, Literal, TypeAlias, get_args

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select, update

from geotutor.corrections.wording import identity_of
from geotutor.guide.results import BY_KEY, Result
from geotutor.question import Question
from geotutor.store.core.access import has_id, require, require_own_class
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.packing import packed
from geotutor.store.core.schema.coursework import (
    assigned_pictures,
    assigned_problems,
    assignees,
    assignments,
    results,
    teacher_problems,
    works,
)
from geotutor.store.core.schema.people import classes, enrolments
from geotutor.store.coursework.problems import lock_of
from geotutor.store.coursework.question_rows import add_pictures, add_rows, question_columns, questions_in
from geotutor.store.coursework.sets import free_name, load_set
from geotutor.store.coursework.standings import NOT_OPENED, Grade, Standing, standings_where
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
ALREADY_GIVEN = Words("This class already has this set.", "这个班已经布置过这个题组了。")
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
    set_id: int | None = None
    due_on: date | None = None
    students: frozenset[int] | None = None  # None for the whole class, with any who join later

    def is_for(self, student: int) -> bool:
        return self.students is None or student in self.students


@dataclass(frozen=True)
class Assigned:
    """One problem of an assignment, as it stands for one person."""

    id: int
    assignment: Assignment
    number: int
    question: Question  # as the teacher confirmed it
    drawn: Question  # with the student's own numbers, once they have opened it
    standing: Standing = NOT_OPENED

    @property
    def work_id(self) -> int | None:
        return self.standing.work_id

    @property
    def outcome(self) -> Grade:
        return self.standing.grade

    @property
    def is_finished(self) -> bool:
        return self.standing.is_finished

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

    def assign(
        self,
        actor: Actor,
        set_id: int,
        class_id: int,
        own_numbers: bool,
        solutions: Solutions,
        *,
        due_on: date | None = None,
        students: Collection[int] = (),
        repeats: int = 0,
    ) -> int:
        """The class, or only these `students`, get a copy of the set's problems, less those that are set apart.

        `repeats` is how often she knows the class to have had the set, so that a second click or tab makes no copy.
        """
        with self._database.writing(lock_of(actor)) as connection:
            require_own_class(connection, actor, class_id)
            chosen, earlier = load_set(connection, actor, set_id), _assignments_of(connection, class_id)
            if not set(students) <= set(
                connection.scalars(select(enrolments.c.person_id).filter_by(class_id=class_id))
            ):
                raise Forbidden
            if len(chosen.questions) > MAX_PROBLEMS:
                raise InputError("limit", TOO_MANY, most=MAX_PROBLEMS)
            if not chosen.is_confirmed:
                raise InputError("key", NOT_CONFIRMED)
            if sum(given.set_id == set_id for given in earlier) > repeats:
                raise InputError("repeat", ALREADY_GIVEN)
            row = {"class_id": class_id, "name": free_name(chosen.name, {given.name for given in earlier})}
            row |= {"own_numbers": own_numbers, "solutions": _checked(solutions), "created_at": self._database.now()}
            row |= {"set_id": set_id, "due_on": due_on, "is_for_some": bool(students)}
            [assignment_id] = add_rows(connection, assignments, [row])
            whose = {"assignment_id": assignment_id}
            for student in set(students):
                connection.execute(insert(assignees).values(person_id=student, **whose))
            ready = [own for own in chosen.problems if own.is_ready]
            rows = [question_columns(own.question) | whose | {"source_id": own.id} for own in ready]
            ids = add_rows(connection, assigned_problems, rows)
            add_pictures(connection, assigned_pictures, zip(ids, chosen.questions, strict=True))
            return assignment_id

    def of_class(self, actor: Actor, class_id: int) -> list[Assignment]:
        """All of them for its teacher, and their own for a student. The newest first."""
        with self._database.reading() as connection:
            return _visible(connection, actor, class_id)

    def problems(self, actor: Actor, assignment_id: int) -> list[Assigned]:
        """In order, each with the actor's own standing."""
        within, theirs = assigned_problems.c.assignment_id == assignment_id, results.c.person_id == actor.id
        with self._database.reading() as connection:
            given = _visible_assignment(connection, actor, assignment_id)
            standings = standings_where(connection, within, theirs)
            own = select(works, results.c.problem_id).select_from(works.join(results).join(assigned_problems))
            begun = {work.problem_id: work for work in connection.execute(own.where(within, theirs))}
            questions = assigned_questions(connection, within)
        return [
            Assigned(
                problem_id,
                given,
                number,
                question,
                drawn_question(question, begun[problem_id]) if problem_id in begun else question,
                standings.get((actor.id, problem_id), NOT_OPENED),
            )
            for number, (problem_id, question) in enumerate(questions.items(), 1)
        ]

    def drawn_so_far(self, actor: Actor, problem_id: int) -> list[Question]:
        """The numbers that the class has drawn, with no word of whose they are, so that the next can differ."""
        with self._database.reading() as connection:
            question = _students_question(connection, actor, problem_id)
            drawn = connection.execute(select(works).join(results).filter_by(problem_id=problem_id))
            return [drawn_question(question, work) for work in drawn]

    def begin(self, actor: Actor, problem_id: int, problem: Problem, tree: Tree | None) -> int:
        """The id of the student's work on an assigned problem. The first call fixes its numbers."""
        with self._database.writing(f"work {actor.id}") as connection:
            original = _students_question(connection, actor, problem_id).problem
            whose = {"problem_id": problem_id, "person_id": actor.id}
            if begun := connection.scalar(select(results.c.work_id).filter_by(**whose)):
                return int(begun)
            now = self._database.now()
            work = add_work(connection, actor.id, problem, tree or BY_KEY, "assigned", original.text, None, now)
            connection.execute(insert(results).values(work_id=work.id, **whose, **asdict(Result())))
            return work.id

    def set_solutions(self, actor: Actor, assignment_id: int, solutions: Solutions) -> None:
        with self._database.writing(lock_of(actor)) as connection:
            require_own_class(connection, actor, assignment_row(connection, assignment_id).class_id)
            connection.execute(update(assignments).filter_by(id=assignment_id).values(solutions=_checked(solutions)))

    def set_due(self, actor: Actor, assignment_id: int, due_on: date | None) -> None:
        with self._database.writing(lock_of(actor)) as connection:
            require_own_class(connection, actor, assignment_row(connection, assignment_id).class_id)
            connection.execute(update(assignments).filter_by(id=assignment_id).values(due_on=due_on))

    def remove(self, actor: Actor, assignment_id: int) -> None:
        """With the students' work on it."""
        done = select(results.c.work_id).join(assigned_problems).filter_by(assignment_id=assignment_id)
        with self._database.writing(lock_of(actor)) as connection:
            require_own_class(connection, actor, assignment_row(connection, assignment_id).class_id)
            connection.execute(delete(works).where(works.c.id.in_(done)))
            connection.execute(delete(assignments).filter_by(id=assignment_id))
        self._database.erase_deleted()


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


def assigned_questions(connection: Connection, *conditions: ColumnElement[bool]) -> dict[int, Question]:
    query = select(assigned_problems).where(*conditions).order_by(assigned_problems.c.id)
    return {row.id: question for row, question in questions_in(connection, query, assigned_pictures)}


def drawn_question(question: Question, work: Row[Any]) -> Question:
    """As one student has it. The teacher's own answer holds only for her own numbers."""
    problem, tree = Problem.from_json(work.problem), parse_tree(work.tree)
    key = question.answer if identity_of(problem) == identity_of(question.problem) else None
    return Question(problem, None if tree == BY_KEY else tree, key, question.pictures)


def _assignments_of(connection: Connection, class_id: int) -> list[Assignment]:
    chosen = connection.execute(select(assignees).join(assignments).filter_by(class_id=class_id)).all()
    return [
        Assignment(
            *(row.id, row.name, row.own_numbers, row.solutions, row.created_at, row.set_id, row.due_on),
            frozenset(one.person_id for one in chosen if one.assignment_id == row.id) if row.is_for_some else None,
        )
        for row in connection.execute(
            select(assignments).filter_by(class_id=class_id).order_by(assignments.c.id.desc())
        )
    ]


def _visible(connection: Connection, actor: Actor, class_id: int) -> list[Assignment]:
    if require(connection, actor, "student", "teacher").class_id == class_id:
        return [given for given in _assignments_of(connection, class_id) if given.is_for(actor.id)]
    require_own_class(connection, actor, class_id)
    return _assignments_of(connection, class_id)


def _visible_assignment(connection: Connection, actor: Actor, assignment_id: int) -> Assignment:
    for given in _visible(connection, actor, assignment_row(connection, assignment_id).class_id):
        if given.id == assignment_id:
            return given
    raise Forbidden


def _students_question(connection: Connection, actor: Actor, problem_id: int) -> Question:
    require(connection, actor, "student")
    wanted = has_id(assigned_problems, problem_id)
    _visible_assignment(
        connection, actor, connection.scalar(select(assigned_problems.c.assignment_id).where(wanted)) or 0
    )
    return assigned_questions(connection, wanted)[problem_id]


def _checked(solutions: Solutions) -> Solutions:
    if solutions not in get_args(Solutions):
        raise ValueError(f"{solutions!r} is not one of {get_args(Solutions)}")
    return solutions
