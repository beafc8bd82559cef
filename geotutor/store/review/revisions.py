"""Reading and extending an item's history, and keeping what is in force in step with it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, FromClause, Row, delete, insert, select, update

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.correction import Correction, answering
from geotutor.corrections.history import ModelReading, Revision, awaits_review, since_withdrawal, standing
from geotutor.corrections.topics import topic_of
from geotutor.marking.keys import gives_key
from geotutor.store.core.limits import NAME, TAG
from geotutor.store.core.packing import packed
from geotutor.store.core.schema.review import consents, in_force, queue_items, revisions, switches
from geotutor.store.review.queue_items import item_row, optional_tree
from solver.problem import Problem
from solver.trees.parser import parse_tree

SECOND_REVIEW = "second review"


def needs_second_review(connection: Connection) -> bool:
    return connection.scalar(select(switches.c.name).filter_by(name=SECOND_REVIEW)) is not None


def histories(connection: Connection, *conditions: ColumnElement[bool]) -> dict[int, list[Revision]]:
    """By item, each with its oldest revision first."""
    found = defaultdict(list)
    rows = select(revisions).join(queue_items).where(*conditions).order_by(revisions.c.item_id, revisions.c.id)
    for row in connection.execute(rows):
        annotation = Annotation.from_columns(row.problem, row.tree) if row.tree else None
        prediction = ModelReading(optional_tree(row.prediction), row.model_version)
        found[row.item_id].append(
            Revision(row.id, row.action, annotation, prediction, row.author_id, row.author, row.made_at)
        )
    return dict(found)


def history_of(connection: Connection, item_id: int) -> list[Revision]:
    return histories(connection, queue_items.c.id == item_id).get(item_id, [])


def corrections_where(
    connection: Connection, *conditions: ColumnElement[bool], among: FromClause = in_force
) -> list[Correction]:
    """Of those that `among` names by `revision_id`, the oldest first."""
    rows = (
        select(revisions, queue_items.c.problem.label("read"))
        .select_from(queue_items.join(revisions).join(among, among.c.revision_id == revisions.c.id))
        .where(*conditions)
        .order_by(revisions.c.id)
    )
    return [
        Correction(
            row.item_id,
            row.id,
            Problem.from_json(row.read),
            Problem.from_json(row.problem),
            parse_tree(row.tree),
            row.author,
            row.made_at,
        )
        for row in connection.execute(rows)
    ]


def append(connection: Connection, item: Row[Any], added: Iterable[Revision]) -> None:
    """The revisions get their ids here."""
    for revision in added:
        annotation, prediction = revision.annotation, revision.prediction
        new = insert(revisions).values(
            item_id=item.id,
            action=revision.action,
            problem=annotation and annotation.problem.to_json(),
            tree=annotation and packed(annotation.problem, annotation.tree)["tree"],
            prediction=prediction.tree and str(prediction.tree),
            model_version=TAG.check(prediction.model_version),
            author_id=revision.author_id,
            author=NAME.check(revision.author),
            made_at=revision.made_at,
        )
        connection.execute(new)
    history = history_of(connection, item.id)
    live, versions = since_withdrawal(history), standing(history)
    connection.execute(delete(in_force).filter_by(item_id=item.id))
    if approved := [revision.id for revision in live if revision.action == "approved"]:
        connection.execute(insert(in_force).values(item_id=item.id, revision_id=approved[-1]))
    own = update(consents).where(consents.c.revision_id.in_([revision.id for revision in history]))
    connection.execute(own.values(is_lapsed=consents.c.revision_id.not_in(approved)))
    state = "review" if awaits_review(versions) else "done" if versions else "open"
    topic = topic_of(versions[0].annotation.tree) if versions else item.topic
    connection.execute(update(queue_items).filter_by(id=item.id).values(state=state, matches_key=False, topic=topic))
    settle_repeats(connection, item)


def is_answered(connection: Connection, item_id: int) -> bool:
    """Whether a correction answers the item, and gives its key if it has one."""
    row = item_row(connection, item_id)
    return _answered_by(row, corrections_where(connection, queue_items.c.wording == row.wording)) is not None


def settle_repeats(connection: Connection, item: Row[Any]) -> None:
    """Close the items that this one's correction now answers, and open those that no correction does any more."""
    same_wording = queue_items.c.wording == item.wording
    corrections = corrections_where(connection, same_wording)
    own = [correction.item_id for correction in corrections]
    repeats = select(queue_items).where(same_wording, queue_items.c.state != "review", queue_items.c.id.not_in(own))
    for row in connection.execute(repeats).all():
        answered_by = _answered_by(row, corrections)
        if answered_by in (None, item.id):
            state = "done" if answered_by else "open"
            connection.execute(update(queue_items).filter_by(id=row.id).values(state=state))


def _answered_by(row: Row[Any], corrections: Sequence[Correction]) -> int | None:
    if not (found := answering(corrections, Problem.from_json(row.problem))):
        return None
    correction, annotation = found
    return correction.item_id if not row.expected or gives_key(annotation.execution, row.expected) else None
