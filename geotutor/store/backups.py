"""A backup is an SQLite database, whichever kind the store is. Restoring one can move a school to PostgreSQL."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Table, delete, func, insert, select, text

from geotutor.store.core.errors import StoreError, StoreLocked
from geotutor.store.core.schema import metadata
from geotutor.store.store import Store

ROWS_AT_ONCE = 1000
SQLITE_HEADER = b"SQLite format 3\0"


def back_up(store: Store, path: Path) -> None:
    """The store as it was at one moment. People may go on working, and a failure leaves no file behind."""
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        partial = Path(scratch, "backup.db")
        partial.touch(mode=0o600)  # it holds children's work and password hashes
        with closing(_open(partial)) as copy, copy.database.writing("restore") as target, _snapshot(store) as source:
            _copy(source, target)
        partial.replace(path)


def restore(store: Store, path: Path) -> None:
    """Replace everything in the store, all or nothing. A backup of an older format is upgraded on the way."""
    with path.open("rb") as file:
        if file.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
            raise StoreError(f"{path} is not a geotutor backup")
    with tempfile.TemporaryDirectory() as scratch:
        copied = Path(scratch, path.name)
        for suffix in ("", "-wal"):  # a store's own file keeps its latest work in the second
            if Path(f"{path}{suffix}").exists():
                shutil.copyfile(f"{path}{suffix}", f"{copied}{suffix}")
        with closing(_open(copied)) as backup, _snapshot(backup) as source:
            if not _has_data(source):
                raise StoreError(f"{path} holds no geotutor data")
            with store.database.writing("restore") as target:
                if not store.database.is_sqlite:
                    target.execute(text(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE"))
                _copy(source, target)


def fault_in(database: Path) -> str | None:
    """Why an SQLite store can't be read whole, if it can't. Raises StoreLocked if it is merely in use."""
    try:
        with closing(_open(database)) as store, _snapshot(store) as connection:
            if (found := connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()) != "ok":
                return " ".join(found.split())
            for table in metadata.sorted_tables:
                for _ in connection.execute(select(table)):  # decoding each value finds what SQLite's check can't
                    pass
    except StoreLocked:
        raise
    except (StoreError, ValueError, TypeError) as error:
        return str(error)
    return None


def restore_over_damaged(database: Path, path: Path, aside: Path) -> None:
    """Build a new SQLite store from the backup. Only if that works does the damaged one move `aside`, as it is."""
    with tempfile.TemporaryDirectory(dir=database.parent) as scratch:
        fresh = Path(scratch, database.name)
        fresh.touch(mode=0o600)
        with closing(_open(fresh)) as store:
            restore(store, path)
        for suffix in ("", "-wal", "-shm"):
            if Path(f"{database}{suffix}").exists():
                shutil.move(f"{database}{suffix}", f"{aside}{suffix}")
        fresh.replace(database)


def has_data(store: Store) -> bool:
    with store.database.reading() as connection:
        return _has_data(connection)


def _has_data(connection: Connection) -> bool:
    counts = {name: connection.scalar(select(func.count()).select_from(t)) for name, t in metadata.tables.items()}
    # Every store has the local person, and a shared one may be waiting for its first account. A cache is no loss.
    always_there = {"people", "roles", "setup_codes", "tries", "proposed_trees"}
    return counts["people"] != 1 or any(counts[name] for name in counts.keys() - always_there)


def _open(path: Path) -> Store:
    return Store(URL.create("sqlite", database=str(path)))


@contextmanager
def _snapshot(store: Store) -> Iterator[Connection]:
    with store.database.reading() as connection:
        connection.exec_driver_sql(
            "BEGIN" if store.database.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        )
        yield connection


def _copy(source: Connection, target: Connection) -> None:
    for table in reversed(metadata.sorted_tables):
        target.execute(delete(table))
    for table in metadata.sorted_tables:
        rows = source.execute(select(table).order_by(*table.primary_key), execution_options={"yield_per": ROWS_AT_ONCE})
        for part in rows.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in part])
        if table.dialect_options["sqlite"]["autoincrement"]:
            _set_last_id(target, table, max(_last_id(source, table), _last_id(target, table)))


def _last_id(connection: Connection, table: Table) -> int:
    """It may be a deleted row's, and must still never be used again."""
    if connection.dialect.name == "sqlite":
        return connection.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": table.name}) or 0
    last = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))"
    return connection.scalar(text(last), {"name": table.name}) or 0


def _set_last_id(connection: Connection, table: Table, last: int) -> None:
    values = {"name": table.name, "last": last}
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    elif last:
        connection.execute(text("SELECT setval(pg_get_serial_sequence(:name, 'id'), :last)"), values)
