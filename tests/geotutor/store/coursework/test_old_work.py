"""Work that format 0003 stored, and what that release made of it. Never regenerate the two files."""

import json
import sqlite3
from contextlib import closing
from dataclasses import astuple
from pathlib import Path
from types import SimpleNamespace

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, NullPool, create_engine, func, select

from geotutor.guide import progress
from geotutor.guide.plan import Stage, plan
from geotutor.guide.results import BY_KEY, result_of
from geotutor.store import Store
from geotutor.store.core import migrations
from geotutor.student.classroom import Classroom

FOLDER = Path(__file__).parents[1]
RECORD = json.loads((FOLDER / "format_0003_work.json").read_text(encoding="utf-8"))
PLANS = {
    "as it is": plan,
    "with fewer stages": lambda execution: [s for s in plan(execution) if s.kind != "argument"],
    "with more stages": lambda execution: [*plan(execution), Stage("state", execution.targets[-1].path)],
}


def copy_in_format_0003(path, url):
    """So that PostgreSQL runs the later migrations on the rows too."""
    config, tables = Config(), MetaData()
    config.set_main_option("script_location", str(Path(migrations.__file__).parent))
    old, new = (create_engine(address, poolclass=NullPool) for address in (f"sqlite:///{path}", url))
    with old.connect() as source, new.begin() as target:
        config.attributes["connection"] = target
        command.upgrade(config, "0003")
        tables.reflect(source)
        for table in tables.sorted_tables:
            target.execute(table.delete())
            if rows := source.execute(select(table)).mappings().all():
                target.execute(table.insert(), list(map(dict, rows)))
                if "id" in table.c:
                    last = max(row["id"] for row in rows)
                    target.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), last)))


@pytest.fixture
def old(path, url, clock):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FOLDER / "format_0003_work.sql").read_text(encoding="utf-8"))
        owners = dict(connection.execute("SELECT id, person_id FROM works"))
    if not url.startswith("sqlite"):
        copy_in_format_0003(path, url)
    with closing(Store(url, clock)) as store:
        ada = store.accounts.actor_for(store.accounts.sign_in("Ada", "ada password"))
        [group] = store.classes.mine(ada)
        actors = [
            store.accounts.actor_for(store.accounts.sign_in_student(group.code, n, "1234")) for n in RECORD["mastery"]
        ]
        rooms = {actor.id: Classroom(store, actor) for actor in actors}
        yield SimpleNamespace(store=store, ada=ada, rooms=rooms, room_of={w: rooms[n] for w, n in owners.items()})


@pytest.fixture
def use_plan(monkeypatch):
    def use(name):
        progress.shared_execution.cache_clear()
        monkeypatch.setattr(progress, "plan", PLANS[name])

    yield use
    progress.shared_execution.cache_clear()


def assert_marks_are_kept(old, record):
    for work_id, was in record.items():
        room = old.room_of[int(work_id)]
        work, moves = room.store.work.get(room.actor, int(work_id)), room.store.work.moves(room.actor, int(work_id))
        verdicts = "".join((move.verdict or move.kind)[0] for move in moves)
        assert (verdicts, list(astuple(result_of(moves)))) == (was["verdicts"], was["result"]), work_id
        assert (work.state == "finished") == (was["state"] == "finished"), work_id
        if work.tree != BY_KEY:
            guide = room.lesson(work.id).guide
            assert guide.finished == (was["state"] == "finished"), work_id
            assert not guide.finished or guide.has_slipped == was["slipped"], work_id


def next_right_move(guide):
    verdicts = [option.verdict for option in guide.current.options]
    return guide.choose(verdicts.index("right")) if verdicts else guide.answer(guide.current.result)


@pytest.mark.parametrize("name", PLANS)
def test_old_work_keeps_its_marks_results_and_mastery_and_can_be_finished(old, use_plan, name):
    use_plan(name)
    assert_marks_are_kept(old, RECORD["works"])
    for room in old.rooms.values():
        assert room.mastery() == pytest.approx(RECORD["mastery"][room.actor.name], abs=1e-6)

    for work_id, was in RECORD["works"].items():
        if was["state"] != "open" or "at" not in was:
            continue
        room = old.room_of[int(work_id)]
        lesson = room.lesson(int(work_id))
        kind, path = was["at"]
        left_at = Stage(kind, tuple(path)).key
        if name != "with fewer stages":
            assert (lesson.guide.stage, len(lesson.guide.hints)) == (left_at, was["hints"]), work_id
            assert lesson.guide.has_slipped == was["slipped"], work_id
            assert lesson.guide.can_go_on or not was["can_go_on"], work_id
        elif kind != "argument":
            assert lesson.guide.stage == left_at, work_id
        for _ in lesson.guide.tasks:
            if not lesson.guide.finished:
                room.play(lesson, next_right_move(lesson.guide))
                lesson = room.lesson(int(work_id))
        assert lesson.work.state == "finished", work_id


def test_withdrawing_an_old_correction_brings_the_first_marks_back(old):
    [correction] = old.store.corrections.approved(old.ada)
    old.store.corrections.withdraw(old.ada, correction.item_id, correction.revision_id)
    assert_marks_are_kept(old, RECORD["before the correction"])


def test_new_work_goes_on_from_the_same_stage_when_the_plan_changes(school, use_plan):
    room = Classroom(school.store, school.sam)
    work = school.store.work.start(school.sam, school.problem, school.tree, "guide", "typed", None)
    use_plan("with fewer stages")
    for _ in range(2):
        lesson = room.lesson(work.id)
        room.play(lesson, next_right_move(lesson.guide))
    for name in PLANS:
        use_plan(name)
        assert room.lesson(work.id).guide.stage == "formula"
        assert school.store.work.evidence(school.sam) == [("circle_radius", True)]
