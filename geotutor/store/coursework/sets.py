"""Sets of a teacher's problems, and her confirmation of each set's key."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from geotutor.question import Question
from geotutor.store.core.access import has_id, require
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.hashing import digest
from geotutor.store.core.limits import SET_NAME
from geotutor.store.core.schema.coursework import problem_sets, set_members, teacher_problems
from geotutor.store.coursework.problems import Entry, TeacherProblem, add_entries, identity, lock_of, problems_in
from kg.tables import Words
from solver.errors import InputError

KEY_CHANGED = Words("The key has changed since you looked. Check it again.", "答案在你查看之后有改动，请重新核对。")


@dataclass(frozen=True)
class ProblemSet:
    id: int
    name: str
    problems: list[TeacherProblem]  # in order, with those that are set apart
    confirmed_key: str | None

    @property
    def questions(self) -> list[Question]:
        """What may be printed or assigned."""
        return [own.question for own in self.problems if own.is_ready]

    @property
    def key(self) -> str:
        """It changes with any question or answer, but not with their order."""
        parts = ((identity(one.problem.text, one.pictures), str(one.tree), str(one.answer)) for one in self.questions)
        return digest(json.dumps(sorted(parts)))

    @property
    def is_confirmed(self) -> bool:
        return bool(self.questions) and self.confirmed_key == self.key


class Sets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, actor: Actor, name: str) -> int:
        with self._database.writing(lock_of(actor)) as connection:
            require(connection, actor, "teacher")
            return _add_set(connection, actor, name, self._database.now())

    def bring_in(self, actor: Actor, name: str, entries: Sequence[Entry]) -> tuple[int | None, int]:
        """Add the entries that she lacks, and a set of them all, or nothing. Gives its id and how many are new."""
        with self._database.writing(lock_of(actor)) as connection:
            require(connection, actor, "teacher")
            problem_ids, added = add_entries(connection, actor.id, entries, self._database.now())
            if not added:
                return None, 0
            set_id = _add_set(connection, actor, name, self._database.now())
            _fill(connection, set_id, problem_ids)
            return set_id, added

    def mine(self, actor: Actor) -> dict[int, str]:
        """Names by id, the newest first."""
        with self._database.reading() as connection:
            own = select(problem_sets).filter_by(teacher_id=require(connection, actor, "teacher").id)
            return {row.id: row.name for row in connection.execute(own.order_by(problem_sets.c.id.desc()))}

    def get(self, actor: Actor, set_id: int) -> ProblemSet:
        with self._database.reading() as connection:
            return load_set(connection, actor, set_id)

    def arrange(self, actor: Actor, set_id: int, problem_ids: Sequence[int]) -> None:
        """The set holds these of her problems from now on, in this order."""
        with self._database.writing(lock_of(actor)) as connection:
            _own_row(connection, actor, set_id)
            hers = connection.scalars(select(teacher_problems.c.id).filter_by(teacher_id=actor.id))
            if not set(problem_ids) <= set(hers):
                raise Forbidden
            connection.execute(delete(set_members).filter_by(set_id=set_id))
            _fill(connection, set_id, problem_ids)

    def rename(self, actor: Actor, set_id: int, name: str) -> None:
        with self._database.writing(lock_of(actor)) as connection:
            if _own_row(connection, actor, set_id).name != SET_NAME.line(name):
                renamed = update(problem_sets).filter_by(id=set_id).values(name=_free_name(connection, actor, name))
                connection.execute(renamed)

    def confirm(self, actor: Actor, set_id: int, key: str) -> None:
        """She has read the whole `key`, which approves what the solver was sure of."""
        with self._database.writing(lock_of(actor)) as connection:
            if load_set(connection, actor, set_id).key != key:
                raise InputError("key", KEY_CHANGED)
            connection.execute(update(problem_sets).filter_by(id=set_id).values(confirmed_key=key))
            members = teacher_problems.c.id.in_(select(set_members.c.problem_id).filter_by(set_id=set_id))
            solved = update(teacher_problems).where(members).filter_by(status="solved")
            connection.execute(solved.values(status="approved"))

    def remove(self, actor: Actor, set_id: int) -> None:
        """Its problems and its assignments stay."""
        with self._database.writing(lock_of(actor)) as connection:
            _own_row(connection, actor, set_id)
            connection.execute(delete(problem_sets).filter_by(id=set_id))


def load_set(connection: Connection, actor: Actor, set_id: int) -> ProblemSet:
    row = _own_row(connection, actor, set_id)
    members = select(teacher_problems).join(set_members).where(set_members.c.set_id == set_id)
    problems = problems_in(connection, members.order_by(set_members.c.position))
    return ProblemSet(row.id, row.name, problems, row.confirmed_key)


def _own_row(connection: Connection, actor: Actor, set_id: int) -> Row[Any]:
    require(connection, actor, "teacher")
    own = select(problem_sets).where(has_id(problem_sets, set_id)).filter_by(teacher_id=actor.id)
    if not (row := connection.execute(own).first()):
        raise Forbidden
    return row


def _add_set(connection: Connection, actor: Actor, name: str, now: datetime) -> int:
    new = insert(problem_sets).values(teacher_id=actor.id, name=_free_name(connection, actor, name), created_at=now)
    return int(connection.execute(new.returning(problem_sets.c.id)).scalar_one())


def _free_name(connection: Connection, actor: Actor, name: str) -> str:
    """She chooses among her sets by name, so a second "Circles" becomes "Circles (2)"."""
    name = SET_NAME.line(name)
    taken = set(connection.scalars(select(problem_sets.c.name).filter_by(teacher_id=actor.id)))
    return name if name not in taken else next(other for n in count(2) if (other := f"{name} ({n})") not in taken)


def _fill(connection: Connection, set_id: int, problem_ids: Sequence[int]) -> None:
    places = enumerate(dict.fromkeys(problem_ids))
    if rows := [{"set_id": set_id, "problem_id": problem_id, "position": place} for place, problem_id in places]:
        connection.execute(insert(set_members), rows)
