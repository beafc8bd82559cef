import re
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import create_engine

from geotutor.store import Store, StoreError
from geotutor.store.core.schema import metadata
from geotutor.store.coursework.problems import Entry

OPEN_ON_CUE = """
import sys
from geotutor.store import Store

print("ready", flush=True)
for url in sys.stdin:
    print(Store(url.strip()).accounts.local_actor().id, flush=True)
"""


def definitions(path):
    """The clauses of each table's and index's SQL, in any order."""
    with closing(sqlite3.connect(path)) as connection:
        rows = connection.execute("SELECT name, sql FROM sqlite_master WHERE tbl_name != 'alembic_version'")
        return {
            name: {clause.strip() for clause in re.split(r",\s+(?![^(]*\))|,?\s*\n", sql or "")} for name, sql in rows
        }


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_the_migrations_give_exactly_the_schema(store, path, tmp_path):
    engine = create_engine(f"sqlite:///{tmp_path}/direct.db")
    metadata.create_all(engine)
    engine.dispose()
    assert definitions(path) == definitions(tmp_path / "direct.db")


def test_a_newer_database_is_refused_untouched(school, path, url, dump):
    run_sql(path, "UPDATE alembic_version SET version_num = '9999'")
    before = dump()
    with pytest.raises(StoreError, match=r"newer geotutor wrote it in format 9999.*upgrade geotutor"):
        Store(url)
    assert dump() == before


def test_a_failed_upgrade_leaves_nothing_behind(path, url, dump):
    run_sql(path, "CREATE TABLE attempts (of_another_program)")
    before = dump()
    with pytest.raises(StoreError, match="already exists"):
        Store(url)
    assert dump() == before


def test_two_processes_can_create_one_database_at_once(tmp_path, pytestconfig):
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": pytestconfig.rootpath}
    with ExitStack() as stack:
        pair = [stack.enter_context(subprocess.Popen([sys.executable, "-c", OPEN_ON_CUE], **options)) for _ in "ab"]
        assert [child.stdout.readline() for child in pair] == ["ready\n"] * 2
        for attempt in range(8):
            for child in pair:
                print(f"sqlite:///{tmp_path}/{attempt}.db", file=child.stdin, flush=True)
            assert [child.stdout.readline() for child in pair] == ["1\n"] * 2


def test_a_database_of_the_first_format_opens_whole(path, url, clock, founded):
    """The dump stands for schools' real files: never regenerate it, but add one for each new format."""
    run_sql(path, (Path(__file__).parents[1] / "format_0001.sql").read_text(encoding="utf-8"))
    _, sample = founded
    with closing(Store(url, clock)) as store:
        ada = store.accounts.actor_for(store.accounts.sign_in("Ada", "ada password"))
        ann = store.accounts.actor_for(store.accounts.sign_in("Ann", "ann password"))
        [room] = store.classes.mine(ada)
        mei = store.accounts.actor_for(store.accounts.sign_in_student(room.code, "Mei Lin", "1234"))
        work = store.work.unfinished(mei, "guide")

        assert [student.name for student in store.classes.students(ada, room.id)] == ["Mei Lin", "Sam"]
        assert (work.problem.text, work.tree) == (sample.problem.text, sample.tree)
        assert [str(given.leaf) for given in work.problem.givens] == ["{10}[cm]"]
        assert store.work.moves(ada, work.id) == [sample.move]
        assert store.problems.for_practice(mei) == [(work.problem, work.tree)]
        assert (store.grades.chosen(mei), store.grades.overrides(mei)) == (5, {5: {"square_area"}})
        assert [token.label for token in store.tokens.mine(ada)] == ["marking script"]
        assert [(item.flagged, item.notes) for item in store.queue.items(ann)] == [(1, ("The answer is too big.",))]
        assert store.work.latest_guide(mei, work.problem, work.tree) == work
        assert store.work.record(mei, work.id, 1, sample.move)
        with store.database.reading() as connection:
            assert connection.exec_driver_sql("PRAGMA foreign_key_check").all() == []


def test_a_database_with_assignments_and_corrections_opens_whole(path, url, clock, founded):
    run_sql(path, (Path(__file__).parents[1] / "format_0003.sql").read_text(encoding="utf-8"))
    _, sample = founded
    with closing(Store(url, clock)) as store:
        ada = store.accounts.actor_for(store.accounts.sign_in("Ada", "ada password"))
        [room] = store.classes.mine(ada)
        [assignment] = store.assignments.of_class(ada, room.id)
        [standing] = store.gradebook.standings(ada, assignment.id).values()
        moves = store.work.moves(ada, standing.work_id)
        assert (assignment.name, standing.grade, moves) == ("Circles", "wrong", [sample.move])
        assert list(store.sets.mine(ada)) == [assignment.set_id]

        [correction], [change] = store.corrections.approved(ada), store.corrections.assigned.waiting(ada)
        assert (str(correction.tree), change.old.tree) == ("circle_area({10}[cm])", sample.tree)
        assert store.work.get(ada, sample.work.id).tree == correction.tree
        store.corrections.withdraw(ada, correction.item_id, correction.revision_id)
        assert store.work.moves(ada, sample.work.id) == [sample.move]

        [own] = store.problems.mine(ada)
        store.problems.revise(ada, {own.id: Entry(replace(own.question, tree=correction.tree))})
        assert [mended.assignment for mended in store.mended_keys.waiting(ada)] == ["Circles"]
