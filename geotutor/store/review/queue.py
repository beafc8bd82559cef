"""The problems that annotators should look at. Nothing that they are shown says who sent one."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

from sqlalchemy import Connection, func, insert, select, update

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.correction import answering
from geotutor.corrections.history import standing
from geotutor.corrections.topics import topic_of
from geotutor.store.core.access import EVERYONE, STAFF, require
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.limits import ANSWER, NOTE
from geotutor.store.core.packing import packed
from geotutor.store.core.schema.coursework import works
from geotutor.store.core.schema.people import LOCAL_ID, people
from geotutor.store.core.schema.review import drafts, flags, queue_items, queue_pictures
from geotutor.store.review.desk import Desk
from geotutor.store.review.loaded_files import LoadedFiles
from geotutor.store.review.ordering import Filter, Why, most_useful
from geotutor.store.review.queue_items import (
    LOCK,
    QueueItem,
    State,
    find_row,
    folded,
    item_row,
    keep_picture,
    row_for,
    withdraw_key,
)
from geotutor.store.review.revisions import corrections_where, histories
from solver.problem import Problem
from solver.trees.nodes import Tree

Listing: TypeAlias = State | Literal["drafts", "all"]
column = queue_items.c
DRAFTED = queue_items.join(drafts).join(people)
# A draft means that somebody doubts the tree.
IS_FOR_BULK = (column.state == "open") & column.matches_key & column.id.not_in(select(drafts.c.item_id))


@dataclass(frozen=True)
class ListedItem:
    item: QueueItem
    annotation: Annotation | None  # its own saved tree, or the correction that closed it, or the tree that it came with
    drafted_by: tuple[str, ...]


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.desk = Desk(database)
        self.files = LoadedFiles(database)

    def flag(
        self,
        actor: Actor,
        problem: Problem,
        tree: Tree | None,
        why: Why,
        note: str = "",
        expected: str | None = None,
        picture: bytes | None = None,
    ) -> None:
        """Repeats of one text are counted on one item. A flag, or a new `expected` answer, opens a done item again.

        Nobody chooses to send an unsure result, so a student's or teacher's is only counted, on an item already here.
        """
        if why not in get_args(Why):
            raise ValueError(f"{why!r} is not one of {get_args(Why)}")
        with self._database.writing(LOCK) as connection:
            known = require(connection, actor, *(STAFF if why == "disputed" or expected or picture else EVERYONE))
            stored, note, now = packed(problem, tree), NOTE.check(note.strip()), self._database.now()
            if why == "unsure" and known.id != LOCAL_ID and known.roles != {"annotator"}:
                if row := find_row(connection, problem):
                    connection.execute(update(queue_items).filter_by(id=row.id).values(unsure=column.unsure + 1))
                return
            row = row_for(connection, problem, now, _whose_words(connection, known, problem))
            changes: dict[str, Any] = {why: column[why] + 1}
            if why != "unsure" or not (row.flagged or row.disputed or row.source):
                changes |= {"tree": stored["tree"], "matches_key": False, "topic": topic_of(tree)}
            if expected:
                changes["expected"] = ANSWER.check(expected)
            if row.state == "done" and (why == "flagged" or expected not in (None, row.expected)):
                changes["state"] = "open"
            connection.execute(update(queue_items).filter_by(id=row.id).values(changes))
            if picture:
                keep_picture(connection, row.id, picture)
            if why != "unsure":
                flag = {"problem": stored["problem"], "tree": stored["tree"], "note": note, "made_at": now}
                connection.execute(insert(flags).values(person_id=actor.id, item_id=row.id, why=why, **flag))

    def has_dispute(self, actor: Actor, problem: Problem, key: str | None) -> bool:
        """Whether a teacher has sent this problem, with this key, to the annotators."""
        with self._database.reading() as connection:
            require(connection, actor, "teacher")
            row = find_row(connection, problem)
            return bool(row and row.disputed and row.expected == key)

    def take_back(self, actor: Actor, problem: Problem, key: str | None) -> None:
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "teacher")
            withdraw_key(connection, problem, key)

    def items(self, actor: Actor, wanted: Filter | None = None, limit: int = 200) -> list[QueueItem]:
        """One for each wording that is open, the most useful first."""
        with self._database.reading() as connection:
            require(connection, actor, "annotator")
            return folded(connection, connection.execute(most_useful(actor.id, wanted or Filter()).limit(limit)).all())

    def listed(self, actor: Actor, wanted: Filter, listing: Listing, start: int, limit: int) -> list[ListedItem]:
        """Open items in the order that they will be served, and the others with the newest first."""
        rows = select(queue_items).where(*wanted.conditions()).order_by(column.id.desc())
        if listing == "open":
            rows = most_useful(actor.id, wanted)
        elif listing == "drafts":
            rows = rows.where(column.id.in_(select(drafts.c.item_id)))
        elif listing != "all":
            rows = rows.filter_by(state=listing)
        with self._database.reading() as connection:
            require(connection, actor, "annotator")
            found = connection.execute(rows.offset(start).limit(limit)).all()
            shown = column.id.in_([row.id for row in found])
            saved = histories(connection, shown)
            corrections = corrections_where(connection, column.wording.in_({row.wording for row in found}))
            drafters = connection.execute(select(column.id, people.c.name).select_from(DRAFTED).where(shown)).all()
            items = folded(connection, found)

        def annotation_of(item: QueueItem) -> Annotation | None:
            if versions := standing(saved.get(item.id, [])):
                return versions[0].annotation
            if item.state == "done" and (answer := answering(corrections, item.problem)):
                return answer[1]
            return Annotation(item.problem, tree) if (tree := item.file_tree or item.tree) else None

        return [
            ListedItem(item, annotation_of(item), tuple(row.name for row in drafters if row.id == item.id))
            for item in items
        ]

    def get(self, actor: Actor, item_id: int) -> QueueItem:
        with self._database.reading() as connection:
            require(connection, actor, *STAFF)
            return folded(connection, [item_row(connection, item_id)])[0]

    def pictures(self, actor: Actor, item_id: int) -> list[bytes]:
        """What its diagram was read from, if a teacher sent that or it was in a loaded file."""
        with self._database.reading() as connection:
            require(connection, actor, *STAFF)
            own = select(queue_pictures.c.data).filter_by(item_id=item_row(connection, item_id).id)
            return list(connection.scalars(own))

    def matching(self, actor: Actor, wanted: Filter, limit: int) -> list[QueueItem]:
        """Loaded items whose tree reaches their answer key, and which nobody has complained of or begun to change."""
        with self._database.reading() as connection:
            require(connection, actor, "annotator")
            rows = select(queue_items).where(IS_FOR_BULK, *wanted.conditions())
            return folded(connection, connection.execute(rows.order_by(column.id).limit(limit)).all())

    def progress(self, actor: Actor, wanted: Filter) -> Counter[State]:
        return self._counted(actor, "state", *wanted.conditions())

    def waiting_by_topic(self, actor: Actor) -> Counter[str]:
        return self._counted(actor, "topic", column.state == "open")

    def _counted(self, actor: Actor, by: str, *conditions: Any) -> Counter[Any]:
        with self._database.reading() as connection:
            require(connection, actor, "annotator")
            counts = select(column[by], func.count()).where(*conditions).group_by(column[by])
            return Counter({row[0]: row[1] for row in connection.execute(counts)})


def _whose_words(connection: Connection, sender: Actor, problem: Problem) -> str:
    """A student's own, unless practice or a teacher gave them the problem."""
    given = select(works.c.id).where(
        works.c.person_id == sender.id, works.c.mode != "guide", works.c.problem["text"].as_string() == problem.text
    )
    return "student" if "student" in sender.roles and not connection.scalar(given.limit(1)) else "school"
