import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from sqlalchemy import insert

from geotutor.store import Store, StoreError, open_store
from geotutor.store.core import database
from geotutor.store.core.errors import StoreLocked
from geotutor.store.core.schema.people import roles


def test_sqlite_is_durable_and_checks_its_keys(store, path):
    with store.database.reading() as connection:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas] == ["wal", 2, 1]
    with pytest.raises(StoreError, match="FOREIGN KEY"), store.database.writing("test") as connection:
        connection.execute(insert(roles).values(person_id=999, role="teacher"))


@pytest.mark.parametrize(
    "variable, value, file",
    [
        ("GEOTUTOR_HOME", "{}/new/我的 100%?", "new/我的 100%?/geotutor.db"),
        ("GEOTUTOR_DATABASE", "sqlite:///{}/named.db", "named.db"),
    ],
)
def test_the_environment_names_the_database(tmp_path, monkeypatch, request, variable, value, file):
    monkeypatch.delenv("GEOTUTOR_DATABASE", raising=False)
    monkeypatch.setenv(variable, value.format(tmp_path))
    open_store.cache_clear()
    request.addfinalizer(open_store.cache_clear)
    with closing(open_store()) as store:
        assert open_store() is store
    assert (tmp_path / file).is_file()


@pytest.mark.parametrize(
    "address, message",
    [
        ("sqlite:///{}/notes.txt", "notes.txt: file is not a database"),
        ("sqlite:///{}/notes.txt/school.db", "school.db: .*notes.txt"),
        ("sqlite:///{}", "unable to open"),
        ("sqlite://", "needs a file"),
        ("hunter2", "should look like"),
        ("mysql://ada:hunter2@/school", "not mysql"),
        ("postgresql+nosuchdriver://ada:hunter2@/school?password=hunter2", "nosuchdriver"),
    ],
)
def test_a_database_that_cannot_be_opened_gives_one_line_with_no_password(tmp_path, address, message):
    (tmp_path / "notes.txt").write_text("not a database " * 100, encoding="utf-8")
    with pytest.raises(StoreError, match=message) as caught:
        Store(address.format(tmp_path))
    assert "\n" not in str(caught.value) and "hunter2" not in str(caught.value)


def test_a_full_disk_is_reported_and_the_store_goes_on(path, school):
    def cap_pages(count):  # one thread keeps using one pooled connection
        with school.store.database.reading() as connection:
            connection.exec_driver_sql(f"PRAGMA max_page_count = {count}").all()

    cap_pages(1)
    started = 0
    with pytest.raises(StoreError, match="disk is full"):
        for started in range(100):
            school.store.work.start(school.sam, school.problem, school.tree, "practice", str(started), None)
    cap_pages(10_000)
    school.store.work.start(school.sam, school.problem, school.tree, "practice", "later", None)
    assert len(school.store.work.recent_origins(school.sam)) == started + 1


def test_a_failed_read_is_a_store_error(school, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("DROP TABLE queue_items")
    with pytest.raises(StoreError, match="no such table"):
        school.store.queue.items(school.ann)


def test_the_errors_import_nothing_heavy(pytestconfig):
    script = "import sys, geotutor.store.core.errors; print(*{'sqlalchemy', 'sympy', 'argon2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=pytestconfig.rootpath).strip() == b""


def test_postgres_is_another_name_for_postgresql():
    assert str(database.parse_url("postgres://ada@localhost/school")) == "postgresql+psycopg://ada@localhost/school"


def test_waits_for_a_locked_database_do_not_add_up(store, url, monkeypatch):
    """The lock is let go after twenty waits' time. Writers who waited one after another would then get through."""
    monkeypatch.setattr(database, "PATIENCE", 0.2)
    together = threading.Barrier(30)

    def write(_):
        together.wait()
        with pytest.raises(StoreLocked), store.database.writing("shared"):
            pass

    with closing(Store(url)) as other, ThreadPoolExecutor(30) as pool:
        with other.database.writing("shared"):
            writers = [pool.submit(write, n) for n in range(30)]
            wait(writers, timeout=20 * database.PATIENCE)
        for writer in writers:
            writer.result()
    with store.database.writing("shared"):
        pass


@pytest.mark.parametrize("is_being_read", [False, True])
def test_a_deleted_student_leaves_no_trace_on_the_disk(school, path, monkeypatch, is_being_read):
    def on_disk():
        return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*")).lower()

    monkeypatch.setattr(database, "READERS_PATIENCE", 0)
    store = school.store
    student = store.accounts.actor_for(store.accounts.join(school.adas.code, "Zebedee", "1234"))
    assert b"zebedee" in on_disk()
    with closing(sqlite3.connect(path)) as reader:
        if is_being_read:
            reader.execute("BEGIN").execute("SELECT count(*) FROM people").fetchall()
        store.classes.remove_student(school.ada, student.id)
    if is_being_read:
        store.grades.choose(school.ada, 6)
    assert b"zebedee" not in on_disk()
