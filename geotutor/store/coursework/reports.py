"""What a whole class has done, for its teacher. Each answer is one query, however large the class."""

from collections import defaultdict
from dataclasses import fields

from sqlalchemy import select

from geotutor.guide.results import Result
from geotutor.store.core.access import require_own_class
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.schema.coursework import assigned_problems, attempts, results, works
from geotutor.store.core.schema.people import enrolments
from geotutor.store.coursework.assignments import assignment_row


class Reports:
    def __init__(self, database: Database) -> None:
        self._database = database

    def results(self, actor: Actor, assignment_id: int) -> dict[tuple[int, int], tuple[int, Result]]:
        """The work's id and its result, by student and assigned problem, for each that has been opened."""
        where = results.c.person_id, results.c.problem_id, results.c.work_id
        query = select(*where, *(results.c[field.name] for field in fields(Result))).join(assigned_problems)
        with self._database.reading() as connection:
            require_own_class(connection, actor, assignment_row(connection, assignment_id).class_id)
            rows = connection.execute(query.where(assigned_problems.c.assignment_id == assignment_id))
            return {(student, problem): (work, Result(*rest)) for student, problem, work, *rest in rows}

    def evidence(self, actor: Actor, class_id: int) -> dict[int, list[tuple[str, bool]]]:
        """By student, what `Works.evidence` gives for one."""
        moves = attempts.join(works).join(enrolments, enrolments.c.person_id == works.c.person_id)
        query = select(works.c.person_id, attempts.c.skill, attempts.c.correct).select_from(moves)
        query = query.where(attempts.c.skill.is_not(None), attempts.c.correct.is_not(None)).order_by(attempts.c.id)
        found = defaultdict(list)
        with self._database.reading() as connection:
            require_own_class(connection, actor, class_id)
            for student, skill, correct in connection.execute(query.where(enrolments.c.class_id == class_id)):
                found[student].append((skill, correct))
        return dict(found)
