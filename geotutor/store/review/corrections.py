"""People's corrections: saving, reviewing and withdrawing them, and finding those that answer a problem."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, Row, delete, insert

from geotutor.corrections.annotation import Annotation, annotation_from
from geotutor.corrections.correction import Correction, answering
from geotutor.corrections.history import Action, ModelReading, Revision, Version, action_for, standing
from geotutor.store.core.access import STAFF, require
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.schema.review import queue_items, switches
from geotutor.store.review.archive import Archive
from geotutor.store.review.consents import Consents, bring_into_step, restore_keys
from geotutor.store.review.desk import clear_desk
from geotutor.store.review.queue_items import LOCK, item_row, optional_tree, row_for, text_key, wording_key
from geotutor.store.review.revisions import (
    SECOND_REVIEW,
    append,
    corrections_where,
    histories,
    history_of,
    needs_second_review,
)
from kg.tables import Words
from solver.errors import InputError
from solver.problem import Problem

LOOKUP = 2000  # problems in one query, which has a limit on its parameters
NOT_YOUR_OWN = Words("Someone else must approve a tree that you wrote.", "你写的运算树需要由别人来批准。")
CHANGED = Words(
    "Someone changed this while you were looking at it. Look again, and then decide.",
    "你查看的时候，有人修改了这道题。请再看一遍，然后决定。",
)


@dataclass(frozen=True)
class Review:
    item_id: int
    seen: int  # its last revision
    versions: list[Version]
    elsewhere: tuple[Correction, Annotation] | None  # what answers it for now, from other numbers in the same wording


class Corrections:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.assigned = Consents(database)
        self.archive = Archive(database)

    def for_wordings_of(self, problems: Sequence[Problem]) -> list[list[Correction]]:
        """For each problem, the corrections in force for its wording. Whoever may solve it may be told these."""
        keys = [(wording_key(problem), text_key(problem.text)) for problem in problems]
        found: dict[str, list[Correction]] = {}
        with self._database.reading() as connection:
            for start in range(0, len(keys), LOOKUP):
                wordings, texts = zip(*keys[start : start + LOOKUP], strict=True)
                # By its text too, which a later reader may mask in another way.
                related = queue_items.c.wording.in_(wordings) | queue_items.c.fingerprint.in_(texts)
                for correction in corrections_where(connection, related):
                    for key in (wording_key(correction.read), "=" + text_key(correction.read.text)):
                        found.setdefault(key, []).append(correction)
        return [list(dict.fromkeys(found.get(wording, []) + found.get("=" + text, []))) for wording, text in keys]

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

    def accept_matching(self, actor: Actor, item_ids: Sequence[int]) -> int:
        """Save the trees of those that still match their answer keys, and give how many that was."""
        wordings = []
        with self._database.writing(LOCK) as connection:
            known = require(connection, actor, "annotator")
            for item_id in item_ids:
                item = item_row(connection, item_id)
                if item.matches_key and item.state == "open":
                    annotation = annotation_from(Problem.from_json(item.problem), item.file_tree or item.tree)
                    self._save(
                        connection,
                        known,
                        item,
                        annotation,
                        ModelReading(optional_tree(item.tree), item.model_version),
                        0,
                    )
                    wordings.append(item.wording)
        bring_into_step(self._database, wordings)
        return len(wordings)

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
            return [
                Review(
                    item_id, history[-1].id, standing(history), _elsewhere(connection, item_row(connection, item_id))
                )
                for item_id, history in histories(connection, queue_items.c.state == "review").items()
            ]

    def approve(self, actor: Actor, item_id: int, revision_id: int, seen: int) -> None:
        """Settle a review. One's own tree needs someone else, unless a teacher settles it with second review off."""
        with self._database.writing(LOCK) as connection:
            known, item = require(connection, actor, *STAFF), item_row(connection, item_id)
            versions = standing(_unchanged_history(connection, item_id, seen))
            if not (chosen := next((version for version in versions if version.revision.id == revision_id), None)):
                raise Forbidden
            has_last_word = "teacher" in known.roles and not needs_second_review(connection)
            if not has_last_word and _action(connection, known, item, chosen.annotation, seen) != "approved":
                raise Forbidden(NOT_YOUR_OWN)
            self._add(connection, known, item, "approved", chosen.annotation, chosen.revision.prediction)
        bring_into_step(self._database, [item.wording])

    def withdraw(self, actor: Actor, item_id: int, seen: int) -> None:
        """Nothing of it stays in force or in review. The item is open again, and marks are as they were."""
        with self._database.writing(LOCK) as connection:
            known, item = require(connection, actor, *STAFF), item_row(connection, item_id)
            history = _unchanged_history(connection, item_id, seen)
            self._add(connection, known, item, "withdrawn", None, history[-1].prediction)
            restore_keys(connection, item.wording)
        bring_into_step(self._database, [item.wording])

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
    if text_key(annotation.problem.text) != item.fingerprint:
        raise ValueError("the annotation is for another problem")
    return annotation.checked()


def _action(connection: Connection, actor: Actor, item: Row[Any], annotation: Annotation, seen: int) -> Action:
    versions = standing(history_of(connection, item.id))
    if (found := _elsewhere(connection, item)) and not found[1].has_value_of(annotation):
        # Differing from someone's tree for other numbers is a disagreement too.
        [theirs, *_] = standing(history_of(connection, found[0].item_id))
        versions.append(replace(theirs, annotation=found[1], revision=replace(theirs.revision, id=0)))
    return action_for(annotation, actor.id, versions, seen, needs_second_review(connection))


def _elsewhere(connection: Connection, item: Row[Any]) -> tuple[Correction, Annotation] | None:
    corrections = corrections_where(connection, queue_items.c.wording == item.wording)
    found = answering(corrections, Problem.from_json(item.problem))
    return found if found and found[0].item_id != item.id else None


def _unchanged_history(connection: Connection, item_id: int, seen: int) -> list[Revision]:
    history = history_of(connection, item_id)
    if not history or history[-1].id != seen:
        raise InputError("changed", CHANGED)
    return history
