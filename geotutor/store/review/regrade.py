"""Bringing students' marks into step with the corrections of a wording. Doing it twice changes nothing."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.correction import Correction, answering
from geotutor.corrections.remarking import Marked, marked_by
from geotutor.corrections.wording import identity_of
from geotutor.guide import Move
from geotutor.store.core.access import load_actor, teacher_of
from geotutor.store.core.database import Database
from geotutor.store.core.schema.coursework import attempts, works
from geotutor.store.core.schema.review import consents, first_keys, first_marks, queue_items, work_wordings
from geotutor.store.coursework.work import NOT_EVIDENCE, moves_of, rewrite_work
from geotutor.store.review.queue_items import LOCK, problem_key, text_key, wording_key
from geotutor.store.review.revisions import corrections_where
from solver.problem import Problem
from solver.trees.nodes import is_no_answer

IS_ACCEPTED = consents.c.accepted & ~consents.c.is_lapsed
INDEXED_AT_ONCE = 1000


def mark_again(database: Database, wordings: Sequence[str]) -> None:
    """Each work has a transaction of its own, so that a class can go on working meanwhile."""
    index_new_work(database)
    with database.reading() as connection:
        found = select(works.c.id, works.c.person_id).join(work_wordings).order_by(works.c.id)
        touched = [
            (wording, row)
            for wording in dict.fromkeys(wordings)
            for row in connection.execute(found.where(work_wordings.c.wording == wording))
        ]
    for wording, (work_id, person_id) in touched:
        with database.writing(f"work {person_id}") as connection:
            work = connection.execute(select(works).filter_by(id=work_id)).first()
            if work and not is_no_answer(Annotation.from_columns(work.problem, work.tree).tree):  # else a key marks it
                _mark_work(connection, work, wording)


def accepted_by(connection: Connection, teacher_id: int | None, wording: str) -> list[Correction]:
    """For each item, the latest correction that she has accepted."""
    hers = consents.c.teacher_id == teacher_id, IS_ACCEPTED, queue_items.c.wording == wording
    return list({found.item_id: found for found in corrections_where(connection, *hers, among=consents)}.values())


def corrected_annotation(annotation: Annotation, corrections: Sequence[Correction]) -> Annotation:
    """What the corrections make of it. One that gives the same answer leaves it alone."""
    found = answering(corrections, annotation.problem)
    return found[1] if found and not found[1].has_value_of(annotation) else annotation


def index_new_work(database: Database) -> None:
    """Work is indexed when a correction first needs it, which costs a student's move nothing."""
    new = select(works.c.id).outerjoin(work_wordings).where(work_wordings.c.work_id.is_(None))
    known: dict[str, str] = {}  # reading is slow, and most work differs from some other only in its numbers
    keys = {}
    with database.reading() as connection:
        for row in connection.execute(new.add_columns(works.c.problem, works.c.mode, works.c.person_id)).all():
            problem = Problem.from_json(row.problem)
            masked = problem.masked if problem.masked and not problem.diagram else identity_of(problem)
            keys[row.id] = known[masked] = known.get(masked) or wording_key(problem)
            if problem.diagram and row.mode == "assigned":  # it may have begun under a correction of its labels
                own = {"teacher_id": _teacher_of(connection, row.person_id), "fingerprint": problem_key(problem)}
                keys[row.id] = connection.scalar(select(first_keys.c.wording).filter_by(**own)) or keys[row.id]
    ids = list(keys)
    for start in range(0, len(ids), INDEXED_AT_ONCE):
        with database.writing(LOCK) as connection:
            still_new = new.where(works.c.id.in_(ids[start : start + INDEXED_AT_ONCE]))
            if found := connection.scalars(still_new.with_for_update(read=True, key_share=True, of=works)).all():
                connection.execute(insert(work_wordings), [{"work_id": one, "wording": keys[one]} for one in found])


def _mark_work(connection: Connection, work: Row[Any], wording: str) -> None:
    now = Marked(Annotation.from_columns(work.problem, work.tree), tuple(moves_of(connection, work.id)))
    kept = connection.execute(select(first_marks).filter_by(work_id=work.id)).first()
    first = (
        Marked(Annotation.from_columns(kept.problem, kept.tree), tuple(Move(**move) for move in kept.moves))
        if kept
        else now
    )
    if work.mode == "assigned":
        teacher_id = _teacher_of(connection, work.person_id)
        corrections = accepted_by(connection, teacher_id, wording)
        uncorrected = _teachers_own(connection, teacher_id, work.origin, first.annotation)
    else:
        corrections, uncorrected = corrections_where(connection, queue_items.c.wording == wording), first.annotation
    read = uncorrected if first.annotation.problem.diagram else first.annotation  # a correction is of the first labels
    found = answering(corrections, read.problem)
    wanted = corrected_annotation(read, corrections) if found else uncorrected
    if wanted == now.annotation and (not kept or (found and wanted != first.annotation)):
        return
    again = marked_by(wanted, first, now, counts=work.origin != NOT_EVIDENCE)
    if wanted == first.annotation or not found:
        connection.execute(delete(first_marks).filter_by(work_id=work.id))
    elif not kept:
        moves = list(map(asdict, first.moves))
        connection.execute(insert(first_marks).values(work_id=work.id, **first.annotation.to_json(), moves=moves))
    if again != now:
        rewrite_work(connection, work.id, again.annotation.problem, again.annotation.tree, again.moves)
        # It was finished when the student made the move that now ends it, so marking again never makes work late.
        ending = select(attempts.c.made_at).where(attempts.c.work_id == work.id, attempts.c.ending.is_not(None))
        if ended_at := connection.scalar(ending.limit(1)):
            connection.execute(update(works).filter_by(id=work.id, state="finished").values(ended_at=ended_at))
    if again.annotation != wanted and work.mode != "assigned":  # it has no answer to go on to
        connection.execute(update(works).filter_by(id=work.id, state="open").values(state="skipped"))


def _teacher_of(connection: Connection, student_id: int) -> int | None:
    return teacher_of(connection, load_actor(connection, student_id).class_id or 0)


def _teachers_own(connection: Connection, teacher_id: int | None, assigned_text: str, first: Annotation) -> Annotation:
    """Work that began under a correction, since withdrawn, goes back to the teacher's own key with the rest."""
    assigned = problem_key(first.problem) if first.problem.diagram else text_key(assigned_text)
    old_key = select(first_keys).filter_by(teacher_id=teacher_id, fingerprint=assigned)
    if not (row := connection.execute(old_key).first()):
        return first
    key = Annotation.from_columns(row.problem, row.tree)
    restored = key if key.problem.text == first.problem.text else key.with_problem(first.problem)
    return first if restored.has_value_of(first) else restored
