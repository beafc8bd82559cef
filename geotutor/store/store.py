"""The store as one object, and where it lives."""

import os
from datetime import UTC, datetime
from functools import cache

from sqlalchemy import URL

from geotutor.home import home
from geotutor.store.core.database import Clock, Database
from geotutor.store.core.migrations import upgrade
from geotutor.store.coursework.assignments import Assignments
from geotutor.store.coursework.problems import Problems
from geotutor.store.coursework.reports import Reports
from geotutor.store.coursework.sets import Sets
from geotutor.store.coursework.work import Works
from geotutor.store.people.accounts import Accounts
from geotutor.store.people.classes import Classes
from geotutor.store.people.grades import Grades
from geotutor.store.people.tokens import Tokens
from geotutor.store.review.corrections import Corrections
from geotutor.store.review.items import withdraw_key
from geotutor.store.review.queue import Queue


class Store:
    """Opens a database, creating or upgrading its tables. Threads may share it."""

    def __init__(self, url: str | URL, clock: Clock = lambda: datetime.now(UTC)) -> None:
        self.database = Database(url, clock)
        upgrade(self.database)
        self.accounts = Accounts(self.database)
        self.tokens = Tokens(self.database)
        self.classes = Classes(self.database)
        self.grades = Grades(self.database)
        self.work = Works(self.database)
        self.problems = Problems(self.database, withdraw_key)
        self.sets = Sets(self.database)
        self.assignments = Assignments(self.database)
        self.reports = Reports(self.database)
        self.queue = Queue(self.database)
        self.corrections = Corrections(self.database)

    def close(self) -> None:
        self.database.engine.dispose()


@cache
def open_store() -> Store:
    """This process's store, as the environment names it."""
    return Store(os.environ.get("GEOTUTOR_DATABASE") or URL.create("sqlite", database=str(home() / "geotutor.db")))
