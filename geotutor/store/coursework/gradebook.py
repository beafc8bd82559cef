"""What a whole class has done, for its teacher, and her own marks. Each answer costs the same few queries."""

from collections import defaultdict
from collections.abc import Mapping
from typing import get_args

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from geotutor.guide.moves import Move
from geotutor.question import Question
from geotutor.store.core.access import has_id, require, require_own_class, require_own_student
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.limits import NOTE
from geotutor.store.core.schema.coursework import (
    assigned_problems,
    attempts,
    names_hidden,
    results,
    teacher_marks,
    works,
)
from geotutor.store.core.schema.people import enrolments
from geotutor.store.coursework.assignments import assigned_questions, assignment_row, drawn_question
from geotutor.store.coursework.problems import lock_of
from geotutor.store.coursework.standings import Ruling, Standing, is_overruled, moves_where, standings_where


class Gradebook:
    def __init__(self, database: Database) -> None:
        self._database = database

    def standings(self, actor: Actor, assignment_id: int) -> dict[tuple[int, int], Standing]:
        """By student and assigned problem, for each that has been opened."""
        with self._database.reading() as connection:
            return standings_where(connection, _within(connection, actor, assignment_id))

    def papers(
        self, actor: Actor, assignment_id: int, problem_id: int | None = None
    ) -> dict[int, tuple[Question, list[Move]]]:
        """By work, the problem as that student was given it, and all that they did. For one problem, or for all."""
        with self._database.reading() as connection:
            wanted = [_within(connection, actor, assignment_id)]
            wanted += [has_id(assigned_problems, problem_id)] if problem_id else []
            moves, questions = moves_where(connection, *wanted), assigned_questions(connection, *wanted)
            query = select(works, results.c.problem_id).select_from(works.join(results).join(assigned_problems))
            return {
                work.id: (drawn_question(questions[work.problem_id], work), moves.get(work.id, []))
                for work in connection.execute(query.where(*wanted))
            }

    def mark(self, actor: Actor, moves_seen: Mapping[int, int], outcome: Ruling | None, comment: str = "") -> None:
        """Her word on these works, each with the number of moves that she saw. With nothing to say, it is taken off."""
        if outcome not in (None, *get_args(Ruling)):
            raise ValueError(f"{outcome!r} is not one of {get_args(Ruling)}")
        with self._database.writing(lock_of(actor)) as connection:
            require(connection, actor, "teacher")
            said = {"outcome": outcome, "comment": NOTE.check(comment.strip())}
            for work_id, seen in moves_seen.items():
                whose = select(results.c.person_id).join(works).where(has_id(works, work_id))
                if not (student := connection.scalar(whose)):
                    raise Forbidden
                require_own_student(connection, actor, student)
                connection.execute(delete(teacher_marks).filter_by(work_id=work_id))
                if any(said.values()):
                    connection.execute(insert(teacher_marks).values(work_id=work_id, moves_seen=seen, **said))

    def evidence(self, actor: Actor, class_id: int) -> dict[int, list[tuple[str, bool]]]:
        """By student, what `Works.evidence` gives for one."""
        moves = attempts.join(works).join(enrolments, enrolments.c.person_id == works.c.person_id)
        query = select(works.c.person_id, attempts.c.skill, attempts.c.correct).select_from(moves)
        query = query.where(attempts.c.skill.is_not(None), attempts.c.correct.is_not(None), ~is_overruled())
        found = defaultdict(list)
        with self._database.reading() as connection:
            require_own_class(connection, actor, class_id)
            theirs = query.where(enrolments.c.class_id == class_id).order_by(attempts.c.id)
            for student, skill, correct in connection.execute(theirs):
                found[student].append((skill, correct))
        return dict(found)

    def hides_names(self, actor: Actor) -> bool:
        with self._database.reading() as connection:
            require(connection, actor, "teacher")
            return bool(connection.execute(select(names_hidden).filter_by(person_id=actor.id)).first())

    def hide_names(self, actor: Actor, is_hidden: bool) -> None:
        """It is stored, so that no reload or new tab brings names back to a projector."""
        with self._database.writing(lock_of(actor)) as connection:
            require(connection, actor, "teacher")
            connection.execute(delete(names_hidden).filter_by(person_id=actor.id))
            if is_hidden:
                connection.execute(insert(names_hidden).values(person_id=actor.id))


def _within(connection: Connection, actor: Actor, assignment_id: int) -> ColumnElement[bool]:
    require_own_class(connection, actor, assignment_row(connection, assignment_id).class_id)
    return assigned_problems.c.assignment_id == assignment_id
