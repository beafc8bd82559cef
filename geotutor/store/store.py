"""The store as one object, and where it lives."""

import os
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from sqlalchemy import URL, inspect

from geotutor.home import home
from geotutor.store.core.database import Clock, Database, parse_url
from geotutor.store.core.errors import StoreError
from geotutor.store.core.migrations import upgrade
from geotutor.store.coursework.assignments import Assignments
from geotutor.store.coursework.gradebook import Gradebook
from geotutor.store.coursework.mended_keys import MendedKeys
from geotutor.store.coursework.problems import Problems
from geotutor.store.coursework.recent import RecentProblems
from geotutor.store.coursework.sets import Sets
from geotutor.store.coursework.work import Works
from geotutor.store.people.accounts import Accounts
from geotutor.store.people.classes import Classes
from geotutor.store.people.grades import Grades
from geotutor.store.people.staff import Staff
from geotutor.store.people.tokens import Tokens
from geotutor.store.review.corrections import Corrections
from geotutor.store.review.flags import Flags, forgetting_words_of
from geotutor.store.review.opinions import Opinions
from geotutor.store.review.queue import Queue
from geotutor.store.review.queue_items import withdraw_key
from geotutor.store.review.rekeying import rekey


def _now() -> datetime:
    return datetime.now(UTC)


class Store:
    """Opens a database, creating or upgrading its tables. Threads may share it."""

    def __init__(self, url: str | URL, clock: Clock = _now) -> None:
        self.database = Database(url, clock)
        upgrade(self.database)
        rekey(self.database)
        self.accounts = Accounts(self.database)
        self.staff = Staff(self.database)
        self.tokens = Tokens(self.database)
        self.classes = Classes(self.database, forgetting_words_of)
        self.grades = Grades(self.database)
        self.work = Works(self.database)
        self.recent = RecentProblems(self.database)
        self.problems = Problems(self.database, withdraw_key)
        self.sets = Sets(self.database)
        self.assignments = Assignments(self.database)
        self.mended_keys = MendedKeys(self.database)
        self.gradebook = Gradebook(self.database)
        self.queue = Queue(self.database)
        self.flags = Flags(self.database)
        self.corrections = Corrections(self.database)
        self.opinions = Opinions(self.database)

    def close(self) -> None:
        self.database.engine.dispose()


def store_url() -> URL:
    """The database that the environment names."""
    return parse_url(os.environ.get("GEOTUTOR_DATABASE") or URL.create("sqlite", database=str(home() / "geotutor.db")))


@cache
def open_store() -> Store:
    """This process's store."""
    return Store(store_url())


def open_existing_store() -> Store:
    """For commands that would only hide a mistyped setting if they made an empty store."""
    advice, url = "check GEOTUTOR_HOME and GEOTUTOR_DATABASE", store_url()
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        raise StoreError(f"there is no database {url.database}; {advice}")
    database = Database(url, _now)
    try:
        with database.reading() as connection:
            if not inspect(connection).has_table("alembic_version"):
                raise StoreError(f"the database {database.name} holds nothing of geotutor's; {advice}")
    finally:
        database.engine.dispose()
    return open_store()
