"""Sets of a teacher's problems, and her confirmation of each set's key."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from geotutor.question import Question
from geotutor.store.core.access import has_id, require
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.hashing import digest
from geotutor.store.core.limits import SET_NAME
from geotutor.store.core.schema.coursework import (
    assigned_problems,
    assignments,
    problem_sets,
    set_members,
    teacher_problems,
)
from geotutor.store.coursework.problems import (
    Entry,
    TeacherProblem,
    add_entries,
    lock_of,
    own_problem,
    problems_in,
    question_identity,
)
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
        parts = ((question_identity(one), str(one.tree), str(one.answer)) for one in self.questions)
        return digest(json.dumps(sorted(parts)))

    @property
    def is_confirmed(self) -> bool:
        return bool(self.questions) and self.confirmed_key == self.key


class Sets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, actor: Actor, name: str, entries: Sequence[Entry] = ()) -> int:
        with self._database.writing(lock_of(actor)) as connection:
            require(connection, actor, "teacher")
            set_id = _add_set(connection, actor, name, self._database.now())
            _fill(connection, set_id, add_entries(connection, actor.id, entries, self._database.now())[0])
            return set_id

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

    def holding(self, actor: Actor, problem_id: int) -> dict[int, str]:
        """The names of the sets that hold one of her problems, by id."""
        with self._database.reading() as connection:
            own_problem(connection, actor, problem_id)
            found = select(problem_sets).join(set_members).filter_by(problem_id=problem_id).order_by(problem_sets.c.id)
            return {row.id: row.name for row in connection.execute(found)}

    def include(self, actor: Actor, set_id: int, entry: Entry) -> bool:
        """Add it to the end of the set, and to her problems if she lacks it. False if the set has it already."""
        with self._database.writing(lock_of(actor)) as connection:
            _own_row(connection, actor, set_id)
            [problem_id], _ = add_entries(connection, actor.id, [entry], self._database.now())
            whose = {"set_id": set_id, "problem_id": problem_id}
            if connection.execute(select(set_members).filter_by(**whose)).first():
                return False
            last = connection.scalar(select(func.max(set_members.c.position)).filter_by(set_id=set_id))
            connection.execute(insert(set_members).values(**whose, position=(last or 0) + 1))
            return True

    def revise_within(self, actor: Actor, set_id: int, problem_id: int, entry: Entry) -> None:
        """This set gets a changed copy of the problem, and her other sets keep theirs."""
        with self._database.writing(lock_of(actor)) as connection:
            held = [own.id for own in load_set(connection, actor, set_id).problems]
            if problem_id not in held:
                raise Forbidden
            copy = Entry(entry.question, entry.status, entry.readings, entry.reason)
            [copy_id], _ = add_entries(connection, actor.id, [copy], self._database.now(), asks=False)
            connection.execute(delete(set_members).filter_by(set_id=set_id))
            _fill(connection, set_id, [copy_id if one == problem_id else one for one in held])
            given = assigned_problems.c.assignment_id.in_(select(assignments.c.id).filter_by(set_id=set_id))
            repointed = update(assigned_problems).where(given).filter_by(source_id=problem_id)
            connection.execute(repointed.values(source_id=copy_id))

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


def free_name(name: str, taken: Collection[str]) -> str:
    """Sets and assignments are chosen by name, so a second "Circles" becomes "Circles (2)"."""
    return name if name not in taken else next(other for n in count(2) if (other := f"{name} ({n})") not in taken)


def _free_name(connection: Connection, actor: Actor, name: str) -> str:
    taken = connection.scalars(select(problem_sets.c.name).filter_by(teacher_id=actor.id))
    return free_name(SET_NAME.line(name), set(taken))


def _fill(connection: Connection, set_id: int, problem_ids: Sequence[int]) -> None:
    places = enumerate(dict.fromkeys(problem_ids))
    if rows := [{"set_id": set_id, "problem_id": problem_id, "position": place} for place, problem_id in places]:
        connection.execute(insert(set_members), rows)
