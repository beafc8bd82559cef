"""How each piece of assigned work stands: the marks that it was given, with the teacher's word over them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Literal, TypeAlias

from sqlalchemy import ColumnElement, Connection, select

from geotutor.guide.moves import Move
from geotutor.guide.results import BY_KEY, Outcome, Result, is_finished
from geotutor.store.core.schema.coursework import assigned_problems, attempts, results, teacher_marks, works

Grade: TypeAlias = Outcome | Literal["unread"]  # unread: an answer that only the teacher can mark
Ruling: TypeAlias = Literal["right", "helped", "wrong"]
CREDITED: tuple[Grade, ...] = ("right", "helped")


@dataclass(frozen=True)
class TeacherMark:
    outcome: Ruling | None  # None for a comment alone
    comment: str
    moves_seen: int  # how many moves the student had made when she looked


@dataclass(frozen=True)
class Standing:
    work_id: int | None = None  # None until the student opens the problem
    result: Result = field(default_factory=Result)  # from the marks alone
    grade: Grade = "not_started"
    is_finished: bool = False
    mark: TeacherMark | None = None
    ended_at: datetime | None = None

    @property
    def is_handed_in(self) -> bool:
        """Whether the student has nothing more to do for now."""
        return self.is_finished or self.grade == "unread"


NOT_OPENED = Standing()


def standings_where(connection: Connection, *conditions: ColumnElement[bool]) -> dict[tuple[int, int], Standing]:
    """By student and assigned problem. Moves are read only where a teacher has marked them, or may have to."""
    rows = results.join(works).join(assigned_problems).outerjoin(teacher_marks, teacher_marks.c.work_id == works.c.id)
    is_keyed = works.c.tree == str(BY_KEY)
    moves = moves_where(connection, *conditions, is_keyed | works.c.id.in_(select(teacher_marks.c.work_id)))
    columns = results.c.person_id, results.c.problem_id, works.c.id, works.c.state, works.c.ended_at, is_keyed
    hers = teacher_marks.c.outcome.label("ruling"), teacher_marks.c.comment, teacher_marks.c.moves_seen
    query = select(*columns, *hers, *(results.c[one.name] for one in fields(Result))).select_from(rows)
    found = {}
    for student, problem, work, state, ended_at, keyed, ruling, comment, seen, *rest in connection.execute(
        query.where(*conditions)
    ):
        result, mark = Result(*rest), None if seen is None else TeacherMark(ruling, comment, seen)
        grade = _grade(result, moves.get(work, ()), mark, keyed)
        found[student, problem] = Standing(
            work, result, grade, state == "finished" or grade in CREDITED, mark, ended_at
        )
    return found


def moves_where(connection: Connection, *conditions: ColumnElement[bool]) -> dict[int, list[Move]]:
    """By work, for the assigned work that meets the conditions."""
    rows = attempts.join(works).join(results).join(assigned_problems)
    query = select(attempts.c.work_id, *(attempts.c[one.name] for one in fields(Move))).select_from(rows)
    found = defaultdict(list)
    for work, *move in connection.execute(query.where(*conditions).order_by(attempts.c.work_id, attempts.c.position)):
        found[work].append(Move(*move))
    return dict(found)


def is_overruled() -> ColumnElement[bool]:
    """For a query of works. A mark that a teacher has changed is no evidence of mastery."""
    changed = select(teacher_marks.c.work_id).join(results, results.c.work_id == teacher_marks.c.work_id)
    return works.c.id.in_(changed.where(teacher_marks.c.outcome != results.c.outcome))


def last_answer(moves: Sequence[Move]) -> Move | None:
    return next((move for move in reversed(moves) if move.kind == "answer" and move.typed.strip()), None)


def _grade(result: Result, moves: Sequence[Move], mark: TeacherMark | None, is_keyed: bool) -> Grade:
    outcome: Outcome = result.outcome
    if mark and mark.outcome:
        moves = moves[mark.moves_seen :]  # a student whom she marked wrong may try again
        outcome = "helped" if mark.outcome == "wrong" and is_finished(moves) else mark.outcome
    last = last_answer(moves)
    return "unread" if is_keyed and outcome not in CREDITED and last and last.verdict == "ungraded" else outcome
