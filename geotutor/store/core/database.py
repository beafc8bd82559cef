"""Connections and transactions, which behave alike on SQLite and PostgreSQL."""

import logging
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TypeAlias

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from geotutor.store.core.errors import StoreError, StoreLocked

Clock: TypeAlias = Callable[[], datetime]  # gives times with a zone
PATIENCE = 15  # seconds that one request waits in all: for other writers, or for a server to answer
READERS_PATIENCE = 2  # seconds that erasing waits for readers, during which nobody can write


class Database:
    def __init__(self, url: str | URL, clock: Clock) -> None:
        self.now = clock
        address = parse_url(url)
        self.is_sqlite = address.get_backend_name() == "sqlite"
        # A password may stand in the URL's query too, so messages leave that out.
        self.name = address.database if self.is_sqlite else address.set(query={}).render_as_string(hide_password=True)
        # SQLite's own waiting is by sleeping and retrying, which lets a busy class starve one of its students.
        self._writer = threading.Lock()
        self._log_holds_deleted = False
        try:
            self.engine = sqlite_engine(address) if self.is_sqlite else postgresql_engine(address)
        except ImportError as error:
            raise self.error(f"its driver is not installed ({error})") from error
        except (OSError, ArgumentError) as error:
            raise self.error(str(error)) from error

    def error(self, reason: str, kind: type[StoreError] = StoreError) -> StoreError:
        return kind(f"can't use the database {self.name}: {reason}")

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
        with self._turn() as deadline, self._connected() as connection:
            if self.is_sqlite:
                if not foreign_keys:
                    connection.detach()  # so that it never returns to the pool
                    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                with _waiting_until(connection, deadline):
                    connection.exec_driver_sql("BEGIN IMMEDIATE")  # SQLite has one lock for all names
            else:
                connection.execute(select(func.set_config("lock_timeout", str(_milliseconds_to(deadline)), True)))
                connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(lock.encode()))))
            yield connection
            connection.commit()
            if self._log_holds_deleted:
                self._empty_log(connection, time.monotonic())

    def erase_deleted(self) -> None:
        """Leave no copy of deleted rows in SQLite's file or its write-ahead log. PostgreSQL is left to vacuum itself.

        The rows are already gone, so a failure here is logged and not raised.
        """
        if not self.is_sqlite:
            return
        self._log_holds_deleted = True
        try:
            with self._turn(), self._connected() as connection:
                connection.exec_driver_sql("VACUUM")  # secure_delete misses copies made when rows moved between pages
                self._empty_log(connection, time.monotonic() + READERS_PATIENCE)
        except StoreError as error:
            logging.getLogger("geotutor").warning("deleted rows may linger on the disk: %s", error)

    def _empty_log(self, connection: Connection, deadline: float) -> None:
        """A long read, such as a backup, holds the log. Then each later write tries again."""
        with suppress(DBAPIError), _waiting_until(connection, deadline):
            is_held = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
            self._log_holds_deleted = bool(is_held)

    @contextmanager
    def _turn(self) -> Iterator[float]:
        """Wait behind this process's other SQLite writers. Gives the deadline, which that wait counts towards."""
        deadline = time.monotonic() + PATIENCE
        if self.is_sqlite and not self._writer.acquire(timeout=PATIENCE):
            raise self.error("database is locked", StoreLocked)
        try:
            yield deadline
        finally:
            if self.is_sqlite:
                self._writer.release()

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except SQLAlchemyError as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            kind = StoreLocked if _is_busy(cause) else StoreError
            raise self.error(str(cause).partition("\n")[0], kind) from error


def _is_busy(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY") or getattr(error, "sqlstate", "") == "55P03"


def _milliseconds_to(deadline: float) -> int:
    return max(1, round(1000 * (deadline - time.monotonic())))  # to PostgreSQL, 0 means for ever


@contextmanager
def _waiting_until(connection: Connection, deadline: float) -> Iterator[None]:
    connection.exec_driver_sql(f"PRAGMA busy_timeout = {_milliseconds_to(deadline)}")
    try:
        yield
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {round(1000 * PATIENCE)}")


def parse_url(url: str | URL) -> URL:
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        raise StoreError("the database URL should look like sqlite:///PATH or postgresql://USER@HOST/NAME") from None
    if address.get_backend_name() == "postgres":  # libpq's other spelling, which hosting services give out
        address = address.set(drivername=f"postgresql+{address.drivername.partition('+')[2] or 'psycopg'}")
    if address.get_backend_name() not in ("sqlite", "postgresql"):
        raise StoreError(f"the database must be SQLite or PostgreSQL, not {address.get_backend_name()}")
    return address


def postgresql_engine(url: URL) -> Engine:
    url = url.update_query_dict({"connect_timeout": url.query.get("connect_timeout", str(PATIENCE))})
    # A writer that has waited for its lock must see what the one before it wrote.
    return create_engine(
        url, isolation_level="READ COMMITTED", pool_pre_ping=True, pool_timeout=PATIENCE, hide_parameters=True
    )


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
            if not _is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
