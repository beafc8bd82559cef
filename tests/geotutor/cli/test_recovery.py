"""`account`, `backup` and `restore`, as a school uses them on a bad day."""

import sqlite3
import sys
from contextlib import closing

import pytest

from geotutor.cli import main
from geotutor.server.identity import is_shared
from geotutor.store import open_store
from geotutor.teacher.start_class import make_first_teacher


def close_store():
    if open_store.cache_info().currsize:
        open_store().close()
    open_store.cache_clear()


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GEOTUTOR_HOME", str(tmp_path / "home"))
    open_store.cache_clear()
    yield tmp_path / "home"
    close_store()


@pytest.fixture
def geotutor(home, monkeypatch, capsys):
    """Runs a command. Gives its exit code, its output and its errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["geotutor", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        close_store()
        return ended.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture
def monday(geotutor, tmp_path):
    make_first_teacher(open_store(), "Ada Lee", "a long password", ("Oak", 5))
    assert geotutor("backup", tmp_path / "monday.db")[0] == 0
    return tmp_path / "monday.db"


def classes_of_ada(password="a long password"):
    store = open_store()
    return [
        group.name
        for group in store.classes.mine(store.accounts.actor_for(store.accounts.sign_in("Ada Lee", password)))
    ]


def test_a_teacher_who_forgot_her_password_gets_her_class_back(geotutor, monday):
    assert geotutor("account", "list")[:2] == (0, "Ada Lee\tteacher, annotator\n")
    assert geotutor("account", "reset", "Bo")[0] == geotutor("account", "reset", "x" * 999)[0] == 2
    assert classes_of_ada(geotutor("account", "reset", "ada lee")[1].strip()) == ["Oak"]


@pytest.mark.parametrize("is_an_empty_file", [False, True])
def test_a_store_that_does_not_exist_is_an_error_and_is_not_made(geotutor, home, tmp_path, is_an_empty_file):
    if is_an_empty_file:
        home.mkdir()
        (home / "geotutor.db").touch()
    for command in (["backup", tmp_path / "copy.db"], ["account", "list"]):
        code, _, errors = geotutor(*command)
        assert (code, "GEOTUTOR_HOME" in errors) == (2, True)
    assert (home.exists(), (tmp_path / "copy.db").exists()) == (is_an_empty_file, False)


@pytest.mark.parametrize("damage", ["text", "cut short", "zeroed pages", "lost table", "bad value"])
def test_a_damaged_store_is_set_aside_and_restored(geotutor, home, monday, tmp_path, damage):
    file = home / "geotutor.db"
    whole = file.read_bytes()
    if script := {"lost table": "DROP TABLE sessions", "bad value": "UPDATE people SET created_at = 'x'"}.get(damage):
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(script)
    else:
        spoilt = {"text": b"notes" * 99, "cut short": whole[:20_000]}
        file.write_bytes(spoilt.get(damage, whole[:-40_960] + bytes(40_960)))
    damaged = file.read_bytes()
    (tmp_path / "bad.db").write_bytes(whole[:20_000])
    assert "--replace" in geotutor("restore", monday)[2]
    assert (geotutor("restore", tmp_path / "bad.db", "--replace")[0], file.read_bytes()) == (2, damaged)

    assert geotutor("restore", monday, "--replace")[0] == 0
    assert [aside.read_bytes() for aside in home.glob("damaged-*.db")] == [damaged]
    assert classes_of_ada() == ["Oak"]


def test_a_school_restored_on_a_new_computer_asks_for_sign_in(geotutor, monday, tmp_path, monkeypatch):
    monkeypatch.setenv("GEOTUTOR_HOME", str(tmp_path / "new"))
    open_store().classes.create(open_store().accounts.local_actor(), "Alone", 5)
    geotutor("backup", tmp_path / "alone.db")
    geotutor("restore", monday, "--replace")
    assert is_shared("127.0.0.1") and classes_of_ada() == ["Oak"]
    geotutor("restore", tmp_path / "alone.db", "--replace")
    assert not is_shared("127.0.0.1")
