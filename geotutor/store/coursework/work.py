"""A person's work on a problem, and each move in it. Only they write it; their teacher can read it too."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime
from typing import Any, Literal, TypeAlias

from sqlalchemy import Connection, Row, bindparam, func, insert, select, update

from geotutor.guide.moves import LOOK, Move
from geotutor.guide.results import is_finished, result_of
from geotutor.practice.rounds import Turn
from geotutor.store.core.access import LEARNERS, has_id, require, require_sight_of
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.limits import ANSWER, FEEDBACK, PROBLEM, TAG
from geotutor.store.core.packing import fingerprint, packed
from geotutor.store.core.schema.coursework import attempts, results, works
from geotutor.store.coursework.standings import is_overruled
from solver.problem import Problem
from solver.trees.nodes import Tree
from solver.trees.parser import parse_tree

# "shown" records only that the solution was looked at, and "again" is a second go at an assigned problem.
Mode: TypeAlias = Literal["practice", "guide", "assigned", "shown", "again"]
State: TypeAlias = Literal["open", "finished", "skipped"]
NOT_EVIDENCE = "not evidence"  # the origin of guided work that must not move mastery
MOVE_LIMITS = {"typed": ANSWER, "feedback": FEEDBACK, "read_as": FEEDBACK}  # its other texts are tags
MOVES = (
    select(*(attempts.c[field.name] for field in fields(Move)))
    .filter_by(work_id=bindparam("work_id"))
    .order_by(attempts.c.position)
)


@dataclass(frozen=True)
class Work:
    id: int
    problem: Problem
    tree: Tree
    mode: Mode
    origin: str  # where the problem came from, so that practice needn't repeat itself
    skill: str | None
    state: State


class Works:
    def __init__(self, database: Database) -> None:
        self._database = database

    def start(
        self,
        actor: Actor,
        problem: Problem,
        tree: Tree,
        mode: Mode,
        origin: str,
        skill: str | None,
        topic: str | None = None,
    ) -> Work:
        if mode not in ("practice", "guide", "again"):
            raise ValueError(f"work can't be started as {mode!r} here")
        with self._database.writing(f"work {actor.id}") as connection:
            require(connection, actor, *LEARNERS)
            return add_work(connection, actor.id, problem, tree, mode, origin, skill, self._database.now(), topic)

    def record(self, actor: Actor, work_id: int, position: int, move: Move) -> bool:
        """Commit the move that follows `position` earlier ones.

        False, with nothing stored, if that position is taken or the work has ended: a double click, or another tab.
        """
        with self._database.writing(f"work {actor.id}") as connection:
            work = _own_row(connection, actor, work_id)
            made = connection.execute(select(func.count()).where(attempts.c.work_id == work_id)).scalar_one()
            if not 0 <= position <= made:
                raise ValueError(f"the next move is at position {made}, not {position}")
            if position < made or work.state != "open":
                return False
            _add_move(connection, work, position, move, self._database.now())
            return True

    def finish(self, actor: Actor, work_id: int, *, skipped: bool = False) -> None:
        """Work that has already ended stays as it ended."""
        with self._database.writing(f"work {actor.id}") as connection:
            if _own_row(connection, actor, work_id).state == "open":
                ending = {"state": "skipped" if skipped else "finished", "ended_at": self._database.now()}
                connection.execute(update(works).filter_by(id=work_id).values(ending))

    def note_shown(self, actor: Actor, problem: Problem, tree: Tree) -> None:
        """Remember that they have seen this tree worked. Any open work on it takes the look as a move."""
        with self._database.writing(f"work {actor.id}") as connection:
            require(connection, actor, *LEARNERS)
            now, theirs = self._database.now(), select(works).filter_by(person_id=actor.id, tree=str(tree))
            if not (earlier := connection.execute(theirs).all()):
                shown = add_work(connection, actor.id, problem, tree, "shown", NOT_EVIDENCE, None, now)
                connection.execute(update(works).filter_by(id=shown.id).values(state="skipped", ended_at=now))
            for work in earlier:
                if work.state == "open" and LOOK not in (moves := moves_of(connection, work.id)):
                    _add_move(connection, work, len(moves), LOOK, now)

    def has_met(self, actor: Actor, tree: Tree) -> bool:
        """Whether they have worked on this tree or seen it worked, in whatever words."""
        return self._latest(actor, tree=str(tree)) is not None

    def get(self, actor: Actor, work_id: int) -> Work:
        with self._database.reading() as connection:
            return _work_from(_visible_row(connection, actor, work_id))

    def moves(self, actor: Actor, work_id: int) -> list[Move]:
        with self._database.reading() as connection:
            _visible_row(connection, actor, work_id)
            return moves_of(connection, work_id)

    def with_moves(self, actor: Actor, work_id: int) -> tuple[Work, list[Move]]:
        with self._database.reading() as connection:
            return _work_from(_visible_row(connection, actor, work_id)), moves_of(connection, work_id)

    def unfinished(self, actor: Actor, mode: Mode) -> Work | None:
        """The latest that is neither finished nor skipped."""
        return self._latest(actor, mode=mode, state="open")

    def latest(self, actor: Actor, mode: Mode) -> Work | None:
        """In whatever state."""
        return self._latest(actor, mode=mode)

    def latest_in_topic(self, actor: Actor, topic: str) -> Work | None:
        """In whatever state."""
        return self._latest(actor, topic=topic)

    def latest_guide(self, actor: Actor, problem: Problem, tree: Tree) -> Work | None:
        """The latest guided work on this text and tree, in whatever state."""
        return self._latest(actor, mode="guide", fingerprint=fingerprint(problem, tree))

    def recent_origins(self, actor: Actor, limit: int = 50) -> list[str]:
        """The newest first."""
        with self._database.reading() as connection:
            require(connection, actor, *LEARNERS)
            origins = select(works.c.origin).where(works.c.person_id == actor.id, works.c.mode != "shown")
            return list(connection.scalars(origins.order_by(works.c.id.desc()).limit(limit)))

    def evidence(self, actor: Actor, person_id: int | None = None) -> list[tuple[str, bool]]:
        """(skill, correct) for each move that has both, in the order that they were made."""
        telling = attempts.c.skill.is_not(None), attempts.c.correct.is_not(None), ~is_overruled()
        moves = select(attempts.c.skill, attempts.c.correct).join(works).where(*telling).order_by(attempts.c.id)
        with self._database.reading() as connection:
            theirs = moves.where(works.c.person_id == require_sight_of(connection, actor, person_id))
            return [(row.skill, row.correct) for row in connection.execute(theirs)]

    def turns(self, actor: Actor, person_id: int | None = None) -> list[Turn]:
        """The finished problems of the course, oldest first."""
        stumbles = select(attempts.c.id).where(
            attempts.c.work_id == works.c.id, (attempts.c.verdict == "wrong") | (attempts.c.kind == "hint")
        )
        finished = select(works.c.topic, ~stumbles.exists(), works.c.ended_at).filter_by(state="finished")
        with self._database.reading() as connection:
            theirs = works.c.person_id == require_sight_of(connection, actor, person_id)
            rows = connection.execute(finished.where(theirs, works.c.topic.is_not(None)).order_by(works.c.id))
            return [Turn(*row) for row in rows]

    def count_finished(self, actor: Actor, person_id: int | None = None) -> int:
        with self._database.reading() as connection:
            theirs = works.c.person_id == require_sight_of(connection, actor, person_id)
            return connection.execute(select(func.count()).where(theirs, works.c.state == "finished")).scalar_one()

    def _latest(self, actor: Actor, **wanted: str) -> Work | None:
        with self._database.reading() as connection:
            require(connection, actor, *LEARNERS)
            latest = select(works).filter_by(person_id=actor.id, **wanted).order_by(works.c.id.desc()).limit(1)
            row = connection.execute(latest).first()
            return _work_from(row) if row else None


def add_work(
    connection: Connection,
    person_id: int,
    problem: Problem,
    tree: Tree,
    mode: Mode,
    origin: str,
    skill: str | None,
    now: datetime,
    topic: str | None = None,
) -> Work:
    new = insert(works).values(
        person_id=person_id,
        **packed(problem, tree),
        mode=mode,
        origin=PROBLEM.check(origin),
        skill=skill and TAG.check(skill),
        topic=topic and TAG.check(topic),
        state="open",
        started_at=now,
    )
    return _work_from(connection.execute(new.returning(works)).one())


def rewrite_work(connection: Connection, work_id: int, problem: Problem, tree: Tree, moves: Sequence[Move]) -> None:
    """Give a work another tree, and each of its moves, in order, a new mark. Its state and its result follow."""
    changed = update(works).filter_by(id=work_id).values(packed(problem, tree))
    work = connection.execute(changed.returning(works)).one()
    for position, move in enumerate(moves):
        connection.execute(update(attempts).filter_by(work_id=work_id, position=position).values(asdict(move)))
    _take_stock(connection, work, datetime.now(UTC))


def _add_move(connection: Connection, work: Row[Any], position: int, move: Move, now: datetime) -> None:
    row = asdict(move)
    for name, value in row.items():
        if isinstance(value, str):
            MOVE_LIMITS.get(name, TAG).check(value)
    connection.execute(insert(attempts).values(work_id=work.id, position=position, made_at=now, **row))
    if work.mode == "assigned" or move.ending:
        _take_stock(connection, work, now)


def _take_stock(connection: Connection, work: Row[Any], now: datetime) -> None:
    """Store the work's result and state, so that a report or a page never has to replay it."""
    moves = moves_of(connection, work.id)
    connection.execute(update(results).filter_by(work_id=work.id).values(asdict(result_of(moves))))
    own = update(works).filter_by(id=work.id)
    if is_finished(moves):
        connection.execute(own.where(works.c.state != "finished").values(state="finished", ended_at=now))
    elif work.state == "finished":  # assigned work can be tried again, but old practice shouldn't come back
        undone = {"state": "open", "ended_at": None} if work.mode == "assigned" else {"state": "skipped"}
        connection.execute(own.values(undone))


def moves_of(connection: Connection, work_id: int) -> list[Move]:
    rows = connection.execute(MOVES, {"work_id": work_id})
    return [Move(*row) for row in rows]


def _visible_row(connection: Connection, actor: Actor, work_id: int) -> Row[Any]:
    row = connection.execute(select(works).where(has_id(works, work_id))).first()
    if row is None:
        raise Forbidden
    require_sight_of(connection, actor, row.person_id)
    return row


def _own_row(connection: Connection, actor: Actor, work_id: int) -> Row[Any]:
    row = _visible_row(connection, actor, work_id)
    if row.person_id != actor.id:
        raise Forbidden
    return row


def _work_from(row: Row[Any]) -> Work:
    problem, tree = Problem.from_json(row.problem), parse_tree(row.tree)
    return Work(row.id, problem, tree, row.mode, row.origin, row.skill, row.state)
