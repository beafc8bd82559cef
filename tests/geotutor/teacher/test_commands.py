import json
import socket

import pytest
from typer.testing import CliRunner

from geotutor.benchmarks.school import measure
from geotutor.cli import app
from geotutor.store import open_store
from geotutor.teacher.report import assignment_report, class_names
from geotutor.teacher.start_class import make_first_teacher

SHEET = (
    "Areas\n\nQUESTION;Key\nA square has side 5 cm. Find its area.;25\n;\nA square has side 6 cm. Find its area.;24\n"
)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture
def sheet(tmp_path):
    (path := tmp_path / "areas.csv").write_text(SHEET, encoding="utf-16")
    return path


def test_import_twice_and_export(store, sheet):
    first, second = (json.loads(run("import", sheet, "--json").stdout) for _ in range(2))
    assert (first["added"], first["skipped"], first["set"]) == (2, [], "areas")
    assert first["disputed"] == [{"number": 6, "key": "24", "solver": "36 cm²"}]
    assert (second["added"], [one["number"] for one in second["skipped"]]) == (0, [4, 6])
    assert [json.loads(line)["status"] for line in run("export").stdout.splitlines()] == ["solved", "disputed"]
    for kind in ("csv", "gift"):
        text = run("export", "--format", kind).stdout
        assert "side 5" in text and "side 6" not in text


def test_with_accounts_the_commands_act_for_the_one_teacher_or_ask_which(store, sheet):
    head = store.accounts.actor_for(make_first_teacher(store, "Head", "a long password", None))
    assert run("import", sheet).exit_code == 0
    assert len(store.problems.mine(head)) == 2
    store.accounts.add(head, "Deputy", "a long password", ["teacher"])
    for flags in ((), ("--teacher", "Nobody")):
        refused = run("export", *flags)
        assert refused.exit_code == 2 and "Deputy" in refused.stderr
    assert [len(run("export", "--teacher", name).stdout.splitlines()) for name in ("head", "Deputy")] == [2, 0]


def test_the_demo_opens_beside_a_running_app(store, tmp_path, monkeypatch):
    ports = []
    monkeypatch.setattr("geotutor.teacher.demo.fill", lambda store: store.close())
    monkeypatch.setattr("geotutor.cli.teacher.serve", lambda port, browser: ports.append(port))
    with socket.create_server(("127.0.0.1", 0)) as running:
        monkeypatch.setattr("geotutor.cli.teacher.USUAL_PORT", usual := running.getsockname()[1])
        assert run("demo", tmp_path / "first", "--serve").exit_code == 0
    assert run("demo", tmp_path / "second", "--serve").exit_code == 0
    assert ports[0] != usual == ports[1]


def test_the_demo_fills_only_a_scratch_home_with_a_class_that_says_it_is_simulated(store, teacher, tmp_path):
    assert run("demo", tmp_path / "home").exit_code == 2
    open_store.cache_clear()
    assert run("demo", tmp_path / "demo").exit_code == 0
    assert store.classes.mine(teacher) == []
    demo = open_store()
    [group] = demo.classes.mine(teacher)
    names = class_names(demo, teacher, group.id, False, "en")
    report = assignment_report(demo, teacher, demo.assignments.of_class(teacher, group.id)[0].id, names)
    assert all("Simulated" in name for name in (group.name, *names.values()))
    assert report.totals().keys() == {"right", "helped", "wrong", "not_started"} and report.stuck()
    assert sorted(own.status for own in demo.problems.mine(teacher) if not own.is_ready) == ["disputed", "refused"]
    demo.close()


def test_the_benchmark_runs(store):
    found = measure(problems=1, students=1, tries=10)
    assert {"import_ratio", "report_ratio"} <= found.keys() and min(found.values()) > 0
