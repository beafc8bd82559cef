"""Connections and transactions, which behave alike on SQLite and PostgreSQL."""

import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import datetime
from pathlib import Path
from typing import TypeAlias

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from geotutor.store.core.errors import StoreError

Clock: TypeAlias = Callable[[], datetime]  # gives times with a zone
PATIENCE = 15  # seconds to wait for another process's write, or for a server to answer


class Database:
    def __init__(self, url: str | URL, clock: Clock) -> None:
        self.now = clock
        address = parse_url(url)
        self.is_sqlite = address.get_backend_name() == "sqlite"
        # A password may stand in the URL's query too, so messages leave that out.
        self.name = address.database if self.is_sqlite else address.set(query={}).render_as_string(hide_password=True)
        # SQLite's own waiting is by sleeping and retrying, which lets a busy class starve one of its students.
        self._turn: AbstractContextManager[object] = threading.Lock() if self.is_sqlite else nullcontext()
        try:
            self.engine = sqlite_engine(address) if self.is_sqlite else postgresql_engine(address)
        except ImportError as error:
            raise self.error(f"its driver is not installed ({error})") from error
        except (OSError, ArgumentError) as error:
            raise self.error(str(error)) from error

    def error(self, reason: str) -> StoreError:
        return StoreError(f"can't use the database {self.name}: {reason}")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._connected() as connection:
            yield connection

    @contextmanager
    def writing(self, lock: str, *, foreign_keys: bool = True) -> Iterator[Connection]:
        """One transaction, durable when the block ends and undone if it raises.

        Writers that name the same `lock` take turns, across processes, so each may look and then write.
        Without `foreign_keys`, SQLite can rebuild a table and not cascade the dropping of the old one.
        """
        with self._turn, self._connected() as connection:
            if self.is_sqlite:
                if not foreign_keys:
                    connection.detach()  # so that it never returns to the pool
                    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")  # SQLite has one lock for all names
            else:
                connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(lock.encode()))))
            yield connection
            connection.commit()

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except SQLAlchemyError as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise self.error(str(cause).partition("\n")[0]) from error


def parse_url(url: str | URL) -> URL:
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        raise StoreError("the database URL should look like sqlite:///PATH or postgresql://USER@HOST/NAME") from None
    if address.get_backend_name() not in ("sqlite", "postgresql"):
        raise StoreError(f"the database must be SQLite or PostgreSQL, not {address.get_backend_name()}")
    return address


def postgresql_engine(url: URL) -> Engine:
    url = url.update_query_dict({"connect_timeout": url.query.get("connect_timeout", str(PATIENCE))})
    # A writer that has waited for its lock must see what the one before it wrote.
    return create_engine(url, isolation_level="READ COMMITTED", pool_pre_ping=True, hide_parameters=True)


def sqlite_engine(url: URL) -> Engine:
    if not url.database or url.database == ":memory:":
        raise StoreError("an SQLite database needs a file: one in memory would lose the students' work")
    Path(url.database).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # With no isolation level the driver begins no transaction of its own, and `Database.writing` begins them all.
    engine = create_engine(url, connect_args={"timeout": PATIENCE, "isolation_level": None}, hide_parameters=True)
    event.listen(engine, "connect", lambda connection, _: prepare_sqlite(connection))
    return engine


def prepare_sqlite(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")  # a deleted student must not linger in the file's free pages
    deadline = time.monotonic() + PATIENCE
    while True:  # when two processes switch a new file to WAL at once, SQLite fails one without waiting
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
