"""Teachers' own problems. One that is set apart has no tree until its teacher approves it."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal, TypeAlias

from sqlalchemy import Connection, Select, delete, select, update

from geotutor.question import Question
from geotutor.store.core.access import has_id, require, teacher_for
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.schema.coursework import problem_pictures, teacher_problems
from geotutor.store.coursework.question_rows import add_pictures, add_rows, question_columns, questions_in
from kg.tables import Words
from solver.problem import Problem
from solver.trees.nodes import Tree
from solver.trees.parser import parse_tree

Status: TypeAlias = Literal["approved", "solved", "unsure", "refused", "disputed"]
READY: tuple[Status, ...] = ("approved", "solved")


@dataclass(frozen=True)
class Entry:
    question: Question
    status: Status = "approved"
    readings: tuple[Tree, ...] = ()  # what the solver offers for one that is set apart
    reason: Words | None = None  # why it was unsure, or refused

    @property
    def problem(self) -> Problem:
        return self.question.problem

    @property
    def tree(self) -> Tree | None:
        return self.question.tree

    @property
    def is_ready(self) -> bool:
        return self.status in READY


@dataclass(frozen=True, kw_only=True)
class TeacherProblem(Entry):
    id: int


def identity(text: str, pictures: Sequence[bytes] = ()) -> str:
    """The same for the same words and pictures, however they are spaced."""
    parts = [" ".join(text.split()).encode(errors="replace"), *pictures]
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def lock_of(actor: Actor) -> str:
    """Problems, sets and assigning share it, so that a key can't change while it is being confirmed or copied."""
    return f"problems {actor.id}"


WithdrawKey: TypeAlias = Callable[[Connection, Problem, str], None]  # takes a mended key out of the annotators' queue


class Problems:
    def __init__(self, database: Database, withdraw_key: WithdrawKey) -> None:
        self._database, self._withdraw_key = database, withdraw_key

    def add(self, actor: Actor, problem: Problem, tree: Tree) -> bool:
        """Approve this tree for this text. False if she already has."""
        entry = Entry(Question(problem, tree))
        with self._database.writing(lock_of(actor)) as connection:
            require(connection, actor, "teacher")
            [problem_id], added = add_entries(connection, actor.id, [entry], self._database.now())
            [own] = problems_in(connection, select(teacher_problems).filter_by(id=problem_id))
            if added or (own.status, own.tree) == ("approved", tree):
                return bool(added)
            self._revise(connection, actor, problem_id, Entry(replace(own.question, problem=problem, tree=tree)))
            return True

    def identities(self, actor: Actor) -> dict[str, int]:
        """The id of each of her problems, by its `identity` as it arrived and as it is worded now."""
        with self._database.reading() as connection:
            return _identities(connection, require(connection, actor, "teacher").id)

    def mine(self, actor: Actor) -> list[TeacherProblem]:
        with self._database.reading() as connection:
            return problems_in(connection, _all_of(require(connection, actor, "teacher").id))

    def for_practice(self, actor: Actor) -> list[tuple[Problem, Tree]]:
        """A student's teacher's problems, or a teacher's own: those that she has approved, and that need no picture."""
        with self._database.reading() as connection:
            approved = _all_of(teacher_for(connection, actor)).filter_by(status="approved")
            found = problems_in(connection, approved.where(~_has_pictures()))
            return [(own.problem, own.tree) for own in found if own.tree]

    def revise(self, actor: Actor, entries: Mapping[int, Entry]) -> None:
        """Replace the problems with these ids. Assignments keep the version that they were given."""
        with self._database.writing(lock_of(actor)) as connection:
            require(connection, actor, "teacher")
            for problem_id, entry in entries.items():
                self._revise(connection, actor, problem_id, entry)

    def remove(self, actor: Actor, problem_id: int) -> None:
        """Work that was done on it stays, with its own copy of the problem."""
        with self._database.writing(lock_of(actor)) as connection:
            require(connection, actor, "teacher")
            own = delete(teacher_problems).where(has_id(teacher_problems, problem_id)).filter_by(teacher_id=actor.id)
            if not connection.execute(own).rowcount:
                raise Forbidden

    def _revise(self, connection: Connection, actor: Actor, problem_id: int, entry: Entry) -> None:
        own = update(teacher_problems).where(has_id(teacher_problems, problem_id)).filter_by(teacher_id=actor.id)
        before = problems_in(connection, _all_of(actor.id).where(has_id(teacher_problems, problem_id)))
        if not connection.execute(own.values(_row(entry))).rowcount:
            raise Forbidden
        if before[0].status == "disputed" and (key := before[0].question.answer) not in (None, entry.question.answer):
            self._withdraw_key(connection, before[0].problem, key)
        connection.execute(delete(problem_pictures).filter_by(problem_id=problem_id))
        add_pictures(connection, problem_pictures, [(problem_id, entry.question)])


def add_entries(
    connection: Connection, teacher_id: int, entries: Sequence[Entry], now: datetime
) -> tuple[list[int], int]:
    """The id of each entry, whether it is new or she had it already, and how many are new."""
    known = _identities(connection, teacher_id)
    keys = [identity(entry.problem.text, entry.question.pictures) for entry in entries]
    new = {key: entry for key, entry in zip(keys, entries, strict=True) if key not in known}
    rows = [_row(entry) | {"fingerprint": key, "teacher_id": teacher_id, "added_at": now} for key, entry in new.items()]
    known.update(zip(new, add_rows(connection, teacher_problems, rows), strict=True))
    add_pictures(connection, problem_pictures, ((known[key], entry.question) for key, entry in new.items()))
    return [known[key] for key in keys], len(new)


def problems_in(connection: Connection, query: Select[Any]) -> list[TeacherProblem]:
    return [
        TeacherProblem(
            question,
            row.status,
            tuple(map(parse_tree, row.readings or ())),
            row.reason and Words(*row.reason),
            id=row.id,
        )
        for row, question in questions_in(connection, query, problem_pictures)
    ]


def _all_of(teacher_id: int | None) -> Select[Any]:
    return select(teacher_problems).filter_by(teacher_id=teacher_id).order_by(teacher_problems.c.id)


def _has_pictures() -> Any:
    return select(problem_pictures.c.id).where(problem_pictures.c.problem_id == teacher_problems.c.id).exists()


def _identities(connection: Connection, teacher_id: int) -> dict[str, int]:
    own = teacher_problems.c
    query = select(own.id, own.fingerprint, own.problem, _has_pictures().label("has_pictures"))
    rows = connection.execute(query.where(own.teacher_id == teacher_id)).all()
    worded = {identity(row.problem["text"]): row.id for row in rows if not row.has_pictures}
    return {row.fingerprint: row.id for row in rows} | worded


def _row(entry: Entry) -> dict[str, Any]:
    if entry.tree and not entry.is_ready:
        raise ValueError(f"a problem that is {entry.status} has readings, not a tree")
    columns = question_columns(entry.question)
    del columns["fingerprint"]
    return columns | {"status": entry.status, "readings": list(map(str, entry.readings)), "reason": entry.reason}
