"""Teachers' own problems. One that is set apart has no tree until its teacher approves it."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import count
from typing import Any, Literal, TypeAlias

from sqlalchemy import Connection, Select, delete, select, update

from geotutor.question import Question
from geotutor.store.core.access import has_id, require, teacher_for
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.schema.coursework import assigned_problems, problem_pictures, set_members, teacher_problems
from geotutor.store.coursework.question_rows import add_pictures, add_rows, question_columns, questions_in
from kg.tables import Words
from solver.problem import Problem
from solver.trees.nodes import Tree
from solver.trees.parser import parse_tree

Status: TypeAlias = Literal["approved", "solved", "unsure", "refused", "disputed"]
READY: tuple[Status, ...] = ("approved", "solved")
Keep: TypeAlias = Literal["new", "old", "both"]  # of two versions of a problem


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

    @property
    def identity(self) -> str:
        return question_identity(self.question)


@dataclass(frozen=True, kw_only=True)
class TeacherProblem(Entry):
    id: int
    arrived_as: str = field(default="", compare=False)  # its identity before any edit
    differs_from: int | None = None  # her earlier version of it, until she says which to keep


def identity(text: str, pictures: Sequence[bytes] = ()) -> str:
    """The same for the same words and pictures, however they are spaced."""
    parts = [" ".join(text.split()).encode(errors="replace"), *pictures]
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def question_identity(question: Question) -> str:
    """Drills share their words, so a diagram counts, unless it is only a reading of the pictures."""
    diagram = question.problem.diagram
    drawn = [json.dumps(diagram.to_json(), sort_keys=True).encode()] if diagram else []
    return identity(question.problem.text, question.pictures or drawn)


def lock_of(actor: Actor) -> str:
    """Problems, sets and assigning share it, so that a key can't change while it is being confirmed or copied."""
    return f"problems {actor.id}"


WithdrawKey: TypeAlias = Callable[[Connection, Problem, str], None]  # takes a mended key out of the annotators' queue


class Problems:
    def __init__(self, database: Database, withdraw_key: WithdrawKey) -> None:
        self._database, self._withdraw_key = database, withdraw_key

    def add(self, actor: Actor, problem: Problem, tree: Tree) -> bool:
        """Approve this tree for this text. False if she already has.

        It settles a problem of hers that was set apart. Beside one with another answer, it is a second version.
        """
        entry = Entry(Question(problem, tree))
        with self._database.writing(lock_of(actor)) as connection:
            require(connection, actor, "teacher")
            for own in problems_in(connection, _all_of(actor.id)):
                if own.identity == entry.identity and (own.tree == tree or not own.is_ready):
                    self._revise(connection, actor, own.id, Entry(replace(own.question, problem=problem, tree=tree)))
                    return own.status != "approved"
            return bool(add_entries(connection, actor.id, [entry], self._database.now())[1])

    def mine(self, actor: Actor) -> list[TeacherProblem]:
        with self._database.reading() as connection:
            return problems_in(connection, _all_of(require(connection, actor, "teacher").id))

    def differences(self, actor: Actor) -> list[tuple[TeacherProblem, TeacherProblem]]:
        """Each problem that she has in two versions and has not chosen between: the old, and then the new."""
        with self._database.reading() as connection:
            hers = _all_of(require(connection, actor, "teacher").id)
            newer = problems_in(connection, hers.where(teacher_problems.c.differs_from.is_not(None)))
            older = hers.where(teacher_problems.c.id.in_([own.differs_from for own in newer]))
            by_id = {own.id: own for own in problems_in(connection, older)}
        return [(by_id[own.differs_from], own) for own in newer if own.differs_from in by_id]

    def settle(self, actor: Actor, new_id: int, keep: Keep) -> None:
        """The version that she keeps takes the other's place in all her sets. Asking twice changes nothing."""
        with self._database.writing(lock_of(actor)) as connection:
            new = own_problem(connection, actor, new_id)
            connection.execute(update(teacher_problems).filter_by(id=new_id).values(differs_from=None))
            older = problems_in(connection, _all_of(actor.id).filter_by(id=new.differs_from))
            if older and keep != "both":
                kept, dropped = (new, older[0]) if keep == "new" else (older[0], new)
                self._give_up_key(connection, dropped, kept)
                replace_everywhere(connection, dropped.id, kept.id)
                connection.execute(delete(teacher_problems).filter_by(id=dropped.id))

    def for_practice(self, actor: Actor) -> list[tuple[Problem, Tree]]:
        """A student's teacher's problems, or a teacher's own: those that she has approved, and that need no picture."""
        with self._database.reading() as connection:
            approved = _all_of(teacher_for(connection, actor)).filter_by(status="approved")
            found = problems_in(connection, approved.where(~_has_pictures()))
            return [(own.problem, own.tree) for own in found if own.tree]

    def revise(self, actor: Actor, entries: Mapping[int, Entry]) -> None:
        """Replace the problems with these ids, in all her sets. An assignment keeps its version until she agrees."""
        with self._database.writing(lock_of(actor)) as connection:
            require(connection, actor, "teacher")
            for problem_id, entry in entries.items():
                self._revise(connection, actor, problem_id, entry)

    def remove(self, actor: Actor, problem_id: int) -> None:
        """Work that was done on it stays, with its own copy of the problem."""
        with self._database.writing(lock_of(actor)) as connection:
            own_problem(connection, actor, problem_id)
            connection.execute(delete(teacher_problems).filter_by(id=problem_id))

    def _revise(self, connection: Connection, actor: Actor, problem_id: int, entry: Entry) -> None:
        self._give_up_key(connection, own_problem(connection, actor, problem_id), entry)
        connection.execute(update(teacher_problems).filter_by(id=problem_id).values(_row(entry)))
        connection.execute(delete(problem_pictures).filter_by(problem_id=problem_id))
        add_pictures(connection, problem_pictures, [(problem_id, entry.question)])

    def _give_up_key(self, connection: Connection, before: Entry, after: Entry) -> None:
        if before.status == "disputed" and (key := before.question.answer) not in (None, after.question.answer):
            self._withdraw_key(connection, before.problem, key)


def add_entries(
    connection: Connection, teacher_id: int, entries: Sequence[Entry], now: datetime, *, asks: bool = True
) -> tuple[list[int], int]:
    """The id of each entry, whether it is new or she had it already, and how many are new.

    A new one never changes an old one. If it `asks`, one with the words of an old one is noted as differing from it.
    """
    hers = problems_in(connection, _all_of(teacher_id))
    known = {_content(own): own.id for own in hers}
    earlier = {own.arrived_as: own.id for own in hers} | {own.identity: own.id for own in hers}
    taken = set(connection.scalars(select(teacher_problems.c.fingerprint).filter_by(teacher_id=teacher_id)))
    ids, had = [], {own.id for own in hers}
    for entry in entries:
        if isinstance(entry, TeacherProblem) and entry.id in had:
            ids.append(entry.id)
            continue
        if (content := _content(entry)) not in known:
            spellings = (entry.identity + f":{copy}" * bool(copy) for copy in count())
            taken.add(fingerprint := next(one for one in spellings if one not in taken))
            row = _row(entry) | {"teacher_id": teacher_id, "added_at": now, "fingerprint": fingerprint}
            row["differs_from"] = earlier.get(entry.identity) if asks else None
            [known[content]] = add_rows(connection, teacher_problems, [row])
            add_pictures(connection, problem_pictures, [(known[content], entry.question)])
            earlier.setdefault(entry.identity, known[content])
        ids.append(known[content])
    return ids, len(set(ids) - had)


def replace_everywhere(connection: Connection, old_id: int, new_id: int) -> None:
    """Sets and assignments that come from one problem come from the other from now on."""
    holding_new = select(set_members.c.set_id).filter_by(problem_id=new_id)
    members = update(set_members).filter_by(problem_id=old_id).where(set_members.c.set_id.not_in(holding_new))
    connection.execute(members.values(problem_id=new_id))
    connection.execute(update(assigned_problems).filter_by(source_id=old_id).values(source_id=new_id))
    others = update(teacher_problems).filter_by(differs_from=old_id).where(teacher_problems.c.id != new_id)
    connection.execute(others.values(differs_from=new_id))


def own_problem(connection: Connection, actor: Actor, problem_id: int) -> TeacherProblem:
    hers = _all_of(require(connection, actor, "teacher").id)
    if not (found := problems_in(connection, hers.where(has_id(teacher_problems, problem_id)))):
        raise Forbidden
    return found[0]


def problems_in(connection: Connection, query: Select[Any]) -> list[TeacherProblem]:
    return [
        TeacherProblem(
            question,
            row.status,
            tuple(map(parse_tree, row.readings or ())),
            row.reason and Words(*row.reason),
            id=row.id,
            arrived_as=row.fingerprint.partition(":")[0],
            differs_from=row.differs_from,
        )
        for row, question in questions_in(connection, query, problem_pictures)
    ]


def _all_of(teacher_id: int | None) -> Select[Any]:
    return select(teacher_problems).filter_by(teacher_id=teacher_id).order_by(teacher_problems.c.id)


def _has_pictures() -> Any:
    return select(problem_pictures.c.id).where(problem_pictures.c.problem_id == teacher_problems.c.id).exists()


def _content(entry: Entry) -> tuple[object, ...]:
    return entry.identity, entry.tree, entry.question.answer, entry.is_ready


def _row(entry: Entry) -> dict[str, Any]:
    if entry.tree and not entry.is_ready:
        raise ValueError(f"a problem that is {entry.status} has readings, not a tree")
    columns = question_columns(entry.question)
    del columns["fingerprint"]
    return columns | {"status": entry.status, "readings": list(map(str, entry.readings)), "reason": entry.reason}
