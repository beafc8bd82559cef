"""The problems that a person last asked about. Nobody else can read them, not even their teacher."""

import json

from sqlalchemy import delete, insert, select, update

from geotutor.store.core.access import require
from geotutor.store.core.actor import Actor, Role
from geotutor.store.core.database import Database
from geotutor.store.core.hashing import digest
from geotutor.store.core.limits import PROBLEM
from geotutor.store.core.schema.coursework import recent_problems
from solver.problem import Problem

KEPT = 20
ANYONE: tuple[Role, ...] = ("student", "teacher", "annotator")
NEWEST_FIRST = recent_problems.c.asked_at.desc(), recent_problems.c.id.desc()


class RecentProblems:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, actor: Actor, problem: Problem) -> int:
        """Its id. A problem that is asked again keeps its id, and moves to the front."""
        PROBLEM.check(problem.text)
        stored = problem.to_json()
        own = {"person_id": actor.id, "fingerprint": digest(json.dumps(stored))}
        with self._database.writing(f"recent {actor.id}") as connection:
            require(connection, actor, *ANYONE)
            again = update(recent_problems).filter_by(**own).values(asked_at=self._database.now())
            if not connection.execute(again).rowcount:
                connection.execute(insert(recent_problems).values(**own, problem=stored, asked_at=self._database.now()))
            ids = select(recent_problems.c.id).filter_by(person_id=actor.id)
            number: int = connection.execute(ids.filter_by(**own)).scalar_one()
            oldest = connection.scalars(ids.order_by(*NEWEST_FIRST).offset(KEPT)).all()
            connection.execute(delete(recent_problems).where(recent_problems.c.id.in_(oldest)))
            return number

    def mine(self, actor: Actor) -> dict[int, Problem]:
        """By id, the newest first."""
        with self._database.reading() as connection:
            require(connection, actor, *ANYONE)
            rows = connection.execute(select(recent_problems).filter_by(person_id=actor.id).order_by(*NEWEST_FIRST))
            return {row.id: Problem.from_json(row.problem) for row in rows}

    def clear(self, actor: Actor) -> None:
        with self._database.writing(f"recent {actor.id}") as connection:
            require(connection, actor, *ANYONE)
            connection.execute(delete(recent_problems).filter_by(person_id=actor.id))
