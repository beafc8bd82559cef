"""The school's settings for a language model, and a cache of the trees that it has proposed."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta

from sqlalchemy import delete, insert, select, update

from geotutor.corrections.correction import Correction
from geotutor.store.core.access import STAFF, has_id, load_actor, require
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.schema.consulting import language_model, proposed_trees
from geotutor.store.core.schema.review import queue_items
from geotutor.store.review.revisions import corrections_where

LOCK = "language model"
KEPT_FOR = timedelta(days=90)


@dataclass(frozen=True)
class OpinionSettings:
    """What was allowed, and how the Test went, hold only for this address and this model."""

    url: str = ""
    model: str = ""
    is_on: bool = False
    is_for_students: bool = False  # what they type may be sent
    test_score: int | None = None
    is_for_pictures: bool = False


class Opinions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def settings(self) -> OpinionSettings:
        with self._database.reading() as connection:
            row = connection.execute(select(language_model)).first()
        return OpinionSettings(**row._asdict()) if row else OpinionSettings()

    def save(self, actor: Actor, settings: OpinionSettings) -> None:
        """For the whole school, as corrections are."""
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "teacher")
            connection.execute(delete(language_model))
            connection.execute(insert(language_model).values(asdict(settings)))

    def record_test(self, actor: Actor, url: str, model: str, score: int) -> None:
        """A Test takes minutes, in which someone may have chosen another model. The cache goes, as the one behind
        the same name may have changed."""
        with self._database.writing(LOCK) as connection:
            require(connection, actor, "teacher")
            connection.execute(update(language_model).filter_by(url=url, model=model).values(test_score=score))
            connection.execute(delete(proposed_trees))

    def is_staff(self, actor: Actor) -> bool:
        with self._database.reading() as connection:
            return not load_actor(connection, actor.id).roles.isdisjoint(STAFF)

    def is_schools_item(self, item_id: int) -> bool:
        """Whether an item of the queue is known not to hold a student's words."""
        with self._database.reading() as connection:
            schools = select(queue_items.c.id).filter_by(words_of="school").where(has_id(queue_items, item_id))
            return connection.scalar(schools) is not None

    def schools_corrections(self) -> list[Correction]:
        with self._database.reading() as connection:
            return corrections_where(connection, queue_items.c.words_of == "school")

    def cached(self, request_hash: str) -> list[str]:
        with self._database.reading() as connection:
            return connection.scalar(select(proposed_trees.c.trees).filter_by(request_hash=request_hash)) or []

    def keep(self, request_hash: str, trees: Sequence[str]) -> None:
        now, column = self._database.now(), proposed_trees.c
        with self._database.writing(LOCK) as connection:
            outdated = (column.request_hash == request_hash) | (column.made_at < now - KEPT_FOR)
            connection.execute(delete(proposed_trees).where(outdated))
            connection.execute(insert(proposed_trees).values(request_hash=request_hash, trees=list(trees), made_at=now))
