"""People's corrections: saving, reviewing and withdrawing them, and finding those that answer a problem."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from geotutor.corrections.annotation import Annotation, annotation_from
from geotutor.corrections.correction import Correction, contradicted
from geotutor.corrections.history import (
    Action,
    ModelReading,
    Revision,
    Version,
    action_for,
    effective,
    is_party_to,
    standing,
    standing_against,
)
from geotutor.store.core.access import STAFF, require
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.schema.review import queue_items, switches, withdrawal_notices
from geotutor.store.review.archive import Archive
from geotutor.store.review.consents import Consents, bring_into_step, restore_keys
from geotutor.store.review.desk import clear_desk
from geotutor.store.review.queue import IS_FOR_BULK
from geotutor.store.review.queue_items import LOCK, item_row, optional_tree, row_for, wording_key
from geotutor.store.review.regrade import index_new_work
from geotutor.store.review.revisions import (
    SECOND_REVIEW,
    append,
    corrections_where,
    histories,
    history_of,
    needs_second_review,
)
from geotutor.store.review.withdrawals import Withdrawals, leave_notices
from kg.tables import Words
from solver.errors import InputError
from solver.problem import Problem

LOOKUP = 2000  # problems in one query, which has a limit on its parameters
NOT_YOUR_OWN = Words("Someone else must approve a tree that you wrote.", "你写的运算树需要由别人来批准。")
IN_DISPUTE = Words(
    "One of these trees is yours, so someone else must decide.", "其中有你写的运算树，所以要由别人来决定。"
)
NOT_YOURS_TO_UNDO = Words("Only the person who decided this can undo it.", "只有做这个决定的人才能撤销它。")
CHANGED = Words(
    "Someone changed this while you were looking at it. Look again, and then decide.",
    "你查看的时候，有人修改了这道题。请再看一遍，然后决定。",
)


@dataclass(frozen=True)
class Review:
    item_id: int
    seen: int  # its last revision
    versions: list[Version]
    contradicted: list[Correction]  # those in force for other numbers in the same wording, which a version differs from


class Corrections:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.assigned = Consents(database)
        self.archive = Archive(database)
        self.withdrawals = Withdrawals(database)

    def for_wordings_of(self, problems: Sequence[Problem]) -> list[list[Correction]]:
        """For each problem, the corrections in force for its wording. Whoever may solve it may be told these."""
        keys = list(map(wording_key, problems))
        found: dict[str, dict[Correction, None]] = {}
        with self._database.reading() as connection:
            for start in range(0, len(keys), LOOKUP):
                for correction in corrections_where(
                    connection, queue_items.c.wording.in_(keys[start : start + LOOKUP])
                ):
                    found.setdefault(wording_key(correction.read), {})[correction] = None
        return [list(found.get(key, ())) for key in keys]

    def approved(self, actor: Actor) -> list[Correction]:
        """Those in force, the oldest first."""
        with self._database.reading() as connection:
            require(connection, actor, *STAFF)
            return corrections_where(connection)

    def history(self, actor: Actor, item_id: int) -> list[Revision]:
        with self._database.reading() as connection:
            require(connection, actor, *STAFF)
            return history_of(connection, item_row(connection, item_id).id)

    def save(self, actor: Actor, item_id: int, annotation: Annotation, prediction: ModelReading, seen: int) -> Action:
        """Approve it, or send it to review. `seen` is the id of the last revision that the editor showed, or 0."""
        with self._database.writing(LOCK) as connection:
            known, item = require(connection, actor, "annotator"), item_row(connection, item_id)
            action = self._save(connection, known, item, annotation, prediction, seen)
            clear_desk(connection, actor.id, item_id)
        bring_into_step(self._database, [item.wording])
        return action

    def accept_matching(
        self, actor: Actor, shown: Mapping[int, Annotation], ticked: Sequence[int]
    ) -> dict[int, Action]:
        """Save the ticked trees that are still as they were shown. The others are never offered in bulk again."""
        saved, wordings = {}, []
        with self._database.writing(LOCK) as connection:
            known = require(connection, actor, "annotator")
            for item_id, annotation in shown.items():
                own = queue_items.c.id == item_id
                if not (item := connection.execute(select(queue_items).where(own, IS_FOR_BULK)).first()):
                    continue
                if item_id not in ticked:
                    connection.execute(update(queue_items).where(own).values(matches_key=False))
                elif annotation == annotation_from(Problem.from_json(item.problem), item.file_tree or item.tree):
                    prediction = ModelReading(optional_tree(item.tree), item.model_version)
                    saved[item_id] = self._save(connection, known, item, annotation, prediction, 0)
                    wordings.append(item.wording)
        bring_into_step(self._database, wordings)
        return saved

    def overrule(self, actor: Actor, read: Problem, annotation: Annotation, prediction: ModelReading) -> None:
        """Approve it with no review, as only someone who could turn review off may. `read` is the unmended problem."""
        with self._database.writing(LOCK) as connection:
            known = require(connection, actor, "teacher")
            item = row_for(connection, read, self._database.now())
            self._add(connection, known, item, "approved", _checked(annotation, item), prediction)
        bring_into_step(self._database, [item.wording])

    def reviews(self, actor: Actor) -> list[Review]:
        with self._database.reading() as connection:
            require(connection, actor, *STAFF)
            found = histories(connection, queue_items.c.state == "review")
            return [_review(connection, item_row(connection, item_id), history) for item_id, history in found.items()]

    def approve(self, actor: Actor, item_id: int, revision_id: int, seen: int) -> None:
        """Settle a review. One's own tree needs someone else, unless a teacher settles it with second review off."""
        with self._database.writing(LOCK) as connection:
            known, item = require(connection, actor, *STAFF), item_row(connection, item_id)
            versions = standing(_unchanged_history(connection, item_id, seen))
            if not (chosen := next((version for version in versions if version.revision.id == revision_id), None)):
                raise Forbidden
            is_agreed = _action(connection, known, item, chosen.annotation, seen) == "approved"
            if not (is_agreed or _has_last_word(connection, known)):
                raise Forbidden(NOT_YOUR_OWN)
            self._add(connection, known, item, "approved", chosen.annotation, chosen.revision.prediction)
        bring_into_step(self._database, [item.wording])

    def withdraw(self, actor: Actor, item_id: int, seen: int) -> None:
        """Nothing of it stays in force or in review. The item is open again, and marks are as they were."""
        index_new_work(self._database)
        with self._database.writing(LOCK) as connection:
            known, item = require(connection, actor, *STAFF), item_row(connection, item_id)
            history = _unchanged_history(connection, item_id, seen)
            if is_party_to(standing(history), actor.id) and not _has_last_word(connection, known):
                raise Forbidden(IN_DISPUTE)
            with leave_notices(connection, item):
                self._add(connection, known, item, "withdrawn", None, history[-1].prediction)
            restore_keys(connection, item.wording)
        bring_into_step(self._database, [item.wording])

    def undo(self, actor: Actor, item_id: int, revision_id: int) -> None:
        """Cancel the item's latest decision, with its effect on marks. A teacher may undo anyone's withdrawal."""
        with self._database.writing(LOCK) as connection:
            known, item = require(connection, actor, *STAFF), item_row(connection, item_id)
            last = next(reversed(effective(history_of(connection, item_id))), None)
            if not last or last.id != revision_id:
                raise InputError("changed", CHANGED)
            if last.author_id != actor.id and not (last.action == "withdrawn" and "teacher" in known.roles):
                raise Forbidden(NOT_YOURS_TO_UNDO)
            self._add(connection, known, item, "undone", None, last.prediction)
            connection.execute(delete(withdrawal_notices).filter_by(revision_id=last.id))
            restore_keys(connection, item.wording)
        bring_into_step(self._database, [item.wording])

    def keep_for_school(self, actor: Actor, item_id: int) -> None:
        """Say that a student's words hold nothing personal, so that the correction outlives the student."""
        with self._database.writing(LOCK) as connection:
            require(connection, actor, *STAFF)
            own = update(queue_items).filter_by(id=item_row(connection, item_id).id)
            connection.execute(own.values(words_of="school"))

    def has_second_review(self, actor: Actor) -> bool:
        with self._database.reading() as connection:
            require(connection, actor, *STAFF)
            return needs_second_review(connection)

    def set_second_review(self, actor: Actor, is_on: bool) -> None:
        """For the whole school, as corrections are."""
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "teacher")
            connection.execute(delete(switches).filter_by(name=SECOND_REVIEW))
            if is_on:
                connection.execute(insert(switches).values(name=SECOND_REVIEW))

    def _save(
        self,
        connection: Connection,
        actor: Actor,
        item: Row[Any],
        annotation: Annotation,
        prediction: ModelReading,
        seen: int,
    ) -> Action:
        action = _action(connection, actor, item, _checked(annotation, item), seen)
        self._add(connection, actor, item, action, annotation, prediction)
        return action

    def _add(
        self,
        connection: Connection,
        actor: Actor,
        item: Row[Any],
        action: Action,
        annotation: Annotation | None,
        prediction: ModelReading,
    ) -> None:
        append(
            connection, item, [Revision(0, action, annotation, prediction, actor.id, actor.name, self._database.now())]
        )


def _checked(annotation: Annotation, item: Row[Any]) -> Annotation:
    read = Problem.from_json(item.problem)
    if (annotation.problem.text, bool(annotation.problem.diagram)) != (read.text, bool(read.diagram)):
        raise ValueError("the annotation is for another problem")
    return annotation.checked()


def _has_last_word(connection: Connection, actor: Actor) -> bool:
    return "teacher" in actor.roles and not needs_second_review(connection)


def _action(connection: Connection, actor: Actor, item: Row[Any], annotation: Annotation, seen: int) -> Action:
    found = histories(connection, queue_items.c.wording == item.wording)
    standing_now, colleagues = [], set()
    for item_id, history in found.items():
        for version in standing_against(history, actor.id):
            if version.is_in_force:
                standing_now.append(_as_correction(item_row(connection, item_id), version))
                colleagues |= {item_id} if version.backers.keys() - {actor.id} else set()
    against = {one.item_id for one in contradicted(standing_now, Problem.from_json(item.problem), annotation)}
    needs_another = needs_second_review(connection) or bool(against & colleagues)
    return action_for(annotation, actor.id, found.get(item.id, []), seen, needs_another)


def _as_correction(item: Row[Any], version: Version) -> Correction:
    saved, revision, read = version.annotation, version.revision, Problem.from_json(item.problem)
    return Correction(item.id, revision.id, read, saved.problem, saved.tree, revision.author, revision.made_at)


def _review(connection: Connection, item: Row[Any], history: Sequence[Revision]) -> Review:
    others = corrections_where(connection, queue_items.c.wording == item.wording, queue_items.c.id != item.id)
    versions, read = standing(history), Problem.from_json(item.problem)
    against = (one for version in versions for one in contradicted(others, read, version.annotation))
    return Review(item.id, history[-1].id, versions, list(dict.fromkeys(against)))


def _unchanged_history(connection: Connection, item_id: int, seen: int) -> list[Revision]:
    history = history_of(connection, item_id)
    if not history or history[-1].id != seen:
        raise InputError("changed", CHANGED)
    return history
