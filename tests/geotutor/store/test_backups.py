import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from sqlalchemy import select

from geotutor.store import Store, StoreError
from geotutor.store.backups import back_up, restore
from geotutor.store.core.schema import metadata


def contents(store):
    with store.database.reading() as connection:
        tables = metadata.tables.items()
        return {name: connection.execute(select(t).order_by(*t.primary_key)).all() for name, t in tables}


@pytest.fixture(params=["sqlite", "postgresql"])
def other(request, tmp_path):
    url = request.getfixturevalue("postgresql") if request.param == "postgresql" else f"sqlite:///{tmp_path}/other.db"
    with closing(Store(url)) as store:
        yield store


def test_a_school_moves_whole_and_goes_on_working(school, other, tmp_path):
    gone = school.store.work.start(school.sam, school.problem, school.tree, "guide", "typed", None)
    school.store.classes.remove_student(school.ada, school.sam.id)
    back_up(school.store, tmp_path / "backup")
    restore(other, tmp_path / "backup")
    assert contents(other) == contents(school.store)
    mei = other.accounts.actor_for(other.accounts.sign_in_student(school.adas.code, "Mei Lin", "1234"))
    assert other.work.start(mei, school.problem, school.tree, "guide", "typed", None).id > gone.id


def test_a_backup_made_while_students_work_is_of_one_moment(school, tmp_path):
    store, is_done = school.store, threading.Event()

    def keep_working():
        while not is_done.is_set():
            work = store.work.start(school.mei, school.problem, school.tree, "guide", "typed", None)
            store.work.record(school.mei, work.id, 0, school.move)

    (student := threading.Thread(target=keep_working)).start()
    try:
        back_up(store, tmp_path / "backup")
    finally:
        is_done.set()
        student.join()
    with closing(Store(f"sqlite:///{tmp_path}/backup")) as copy:
        kept = contents(copy)
    assert 0 <= len(kept["works"]) - len(kept["attempts"]) <= 1
    assert len(kept["works"]) < len(contents(store)["works"])


@pytest.mark.parametrize("damage", ["text", "cut short", "another program's"])
def test_a_bad_backup_changes_nothing(school, tmp_path, damage):
    file, before = tmp_path / "backup", contents(school.store)
    if damage == "another program's":
        with closing(sqlite3.connect(file)) as connection:
            connection.execute("CREATE TABLE recipes (name)")
    else:
        back_up(school.store, file)
        file.write_bytes(b"my notes" if damage == "text" else file.read_bytes()[:20_000])
    with pytest.raises(StoreError, match="backup"):
        restore(school.store, file)
    assert contents(school.store) == before


def test_restoring_over_data_needs_leave_and_sets_it_aside(school, url, tmp_path, monkeypatch, pytestconfig):
    def geotutor(*arguments):
        command = [sys.executable, "-m", "geotutor", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)

    monkeypatch.setenv("GEOTUTOR_DATABASE", url)
    monkeypatch.setenv("GEOTUTOR_HOME", str(tmp_path / "home"))
    assert geotutor("backup", tmp_path / "monday").returncode == 0
    school.store.classes.create(school.ada, "Tuesday", 5)
    assert "--replace" in geotutor("restore", tmp_path / "monday").stderr
    assert geotutor("restore", tmp_path / "monday", "--replace").returncode == 0
    assert [group.name for group in school.store.classes.mine(school.ada)] == ["5A"]
    with closing(Store(f"sqlite:///{next((tmp_path / 'home').glob('before-restore-*'))}")) as aside:
        assert {group.name for group in aside.classes.mine(school.ada)} == {"5A", "Tuesday"}
