import json
import logging
import stat
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from typer.testing import CliRunner

from geotutor.annotator.sitting import Sitting
from geotutor.cli import app
from geotutor.home import home
from geotutor.importing import Item, Parsed
from geotutor.service import service
from geotutor.service.opinion_setup import TEST_SIZE, allow_students, opinion_setup, turn_off, turn_on
from geotutor.service.second_opinion import reconsider_typed, rows_of_test, run_test
from geotutor.store import Forbidden
from geotutor.store.backups import back_up
from geotutor.teacher.intake import import_items
from solver.consulting.endpoint import FAULTS, Endpoint, EndpointFault
from solver.explaining.report import to_json
from tests.stand_in import StandIn, problem_in, saying, serving

KEY = "sk-kept-on-this-machine"
SQUARE = "A square has side 5 cm. Find its area."
# Longer than the network takes, so that whatever its weights, it is never sure and never agrees.
STROLL = "She walks along the beach and looks at the sea. " * 22
SHELLS = f"Mia counts shells: 21 white ones and 37 pink ones. {STROLL}How many shells does she count?"
TREE = "{21} + {37}"


@pytest.fixture
def server(store, teacher, monkeypatch, request):
    """Turned on as the page does it. Its name is the test's, as a port may be used again."""
    monkeypatch.setenv("GEOTUTOR_LLM_SECONDS", "300")
    with serving() as server:
        server.replies = [saying(TREE, plan="Visit my shop!")]
        turn_on(store, teacher, Endpoint(server.url, request.node.name, KEY))
        yield server


@pytest.fixture
def solve(store, teacher):
    return lambda text=SHELLS, actor=teacher: reconsider_typed(store, actor, service().solve(text))


def pass_the_test(store, teacher):
    endpoint = opinion_setup(store).endpoint
    store.opinions.record_test(teacher, endpoint.url, endpoint.model, TEST_SIZE)


def test_it_is_off_until_it_is_set_up(store, solve):
    assert not opinion_setup(store).is_on and solve() == service().solve(SHELLS)


def test_it_is_asked_only_in_doubt_and_only_once(server, solve):
    assert (solve(SQUARE).status, server.requests) == ("solved", [])
    first, again = to_json(solve()), to_json(solve())
    assert (first["status"], first["source"], first["answers"][0]["value"]) == ("unsure", "language_model", 58)
    assert again == first and len(server.requests) == 1 and "shop" not in json.dumps(first)


@pytest.mark.parametrize("others, status, calls", [([TREE], "solved", 3), (["{21} * {37}"], "unsure", 2)])
def test_a_tested_models_samples_must_agree(store, teacher, server, solve, others, status, calls):
    pass_the_test(store, teacher)
    server.replies = list(map(saying, [TREE, *others]))
    assert [solve().status, solve().status] == [status, status]
    assert len({body["messages"][1]["content"] for body in server.requests}) == len(server.requests) == calls


@pytest.mark.parametrize(
    "reply, code, calls",
    [
        (503, "down", 1),
        (429, "limited", 1),
        (StandIn.TRICKLE, "slow", None),
        ("It is 58!", "nonsense", 2),
        (b"<html>", "nonsense", 4),
    ],
    ids=["down", "limited", "slow", "nonsense", "no completion"],
)
def test_a_failure_leaves_the_offline_result_and_one_line(server, solve, monkeypatch, reply, code, calls):
    monkeypatch.setenv("GEOTUTOR_LLM_SECONDS", "0.5" if code == "slow" else "300")
    server.replies = [reply]
    offline = to_json(service().solve(SHELLS))
    for _ in range(2):  # a server that has just failed is left alone
        assert to_json(solve()) == offline | {"reason": f"{offline['reason']} {FAULTS[code].en}"}
    assert len(server.requests) == calls if calls else len(server.requests) <= 1


def test_the_solver_goes_on_while_the_model_thinks(server, solve):
    is_free = threading.Event()
    server.replies = [lambda _: is_free.wait(120) and saying(TREE)]
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(solve)
        assert server.was_asked.wait(120) and solve(SQUARE).status == "solved" and not waiting.done()
        is_free.set()
        assert waiting.result().source == "language_model"


def test_a_students_words_go_only_with_leave_for_that_server(store, teacher, school, server, solve):
    mei = school.join("Mei Ling")
    assert (mei.solve(SHELLS).source, server.requests) == (None, [])
    with pytest.raises(Forbidden):
        allow_students(store, mei.actor, True)
    allow_students(store, teacher, True)
    assert mei.solve(SHELLS).source == "language_model" and "Mei Ling" not in json.dumps(server.requests)
    with serving() as other:
        turn_on(store, teacher, Endpoint(other.url, "another"))
        assert (mei.solve(SHELLS).source, other.requests, opinion_setup(store).endpoint.key) == (None, [], "")


def test_the_queue_offers_its_tree_but_keeps_a_students_words(store, teacher, school, server, question):
    sitting = Sitting(store, teacher)
    store.queue.flag(school.join("Mei").actor, question(SHELLS).problem, None, "flagged")
    sitting.open(1)
    assert (sitting.editor.readings(), server.requests) == ([], [])
    allow_students(store, teacher, True)
    sitting.open(1)
    [offered] = sitting.editor.readings()
    assert str(offered.tree) == TREE and sitting.editor.is_language_models(offered)


def test_an_import_shows_progress_and_sends_no_key(store, teacher, server):
    heard, items = [], (Item(1, SHELLS, "58 seashells"), Item(2, SQUARE))
    imported = import_items(store, teacher, "Sheet", Parsed(items, ()), lambda done, _: heard.append(done))
    assert heard == [0, 1, 2] and list(map(str, imported.entries[0][1].readings)) == [TREE]
    assert len(server.requests) == 1 and "58 seashells" not in json.dumps(server.requests)


def test_the_test_counts_right_answers_that_it_never_showed(store, teacher, server):
    trees = {row.text: row.tree for row in rows_of_test()[:5]}
    server.replies = [lambda body: saying(trees.get(problem_in(body), "none.scope"))]
    assert (run_test(store, teacher), opinion_setup(store).trust) == (5, "failed")
    for body in server.requests:
        examples = map(json.loads, body["messages"][1]["content"].splitlines()[1:-3])
        assert problem_in(body) not in [example["text"] for example in examples]
    server.replies = [401]
    with pytest.raises(EndpointFault, match="key"):
        run_test(store, teacher)
    assert opinion_setup(store).test_score == 5


def test_the_key_is_in_one_private_file_and_nowhere_else(store, teacher, server, solve, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    server.replies.append(401)
    results = [to_json(solve()), to_json(solve(SHELLS.replace("Mia", "Tom")))]
    back_up(store, tmp_path / "backup.db")
    [holder] = [path for path in tmp_path.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]
    assert (holder.parent, holder.suffix, stat.S_IMODE(holder.stat().st_mode)) == (home(), ".key", 0o600)
    assert server.headers[0]["authorization"] == f"Bearer {KEY}"
    assert KEY not in f"{caplog.text}{results}{opinion_setup(store)}"
    assert b"counts shells" not in (tmp_path / "backup.db").read_bytes()
    turn_off(store, teacher)
    assert not holder.exists() and solve().source is None


def test_the_command_line_uses_the_three_variables(store, monkeypatch, tmp_path):
    rows = tmp_path / "rows.jsonl"
    keys = {SHELLS: 58, SHELLS.replace("Mia", "Tom"): 59}
    rows.write_text("".join(json.dumps({"text": t, "answers": [{"value": v}]}) + "\n" for t, v in keys.items()))
    with serving() as server:
        server.replies = [saying(TREE)]
        for name, value in {"URL": server.url, "MODEL": "from-variables", "KEY": KEY, "SECONDS": "300"}.items():
            monkeypatch.setenv(f"GEOTUTOR_LLM_{name}", value)
        solved = CliRunner().invoke(app, ["solve", SHELLS, "--json"])
        lifted = CliRunner().invoke(app, ["data", "lift", "--data", str(rows), "--language-model"])
    assert json.loads(solved.stdout)["source"] == "language_model"
    assert [(row["text"], row["tree"]) for row in map(json.loads, lifted.stdout.splitlines())] == [(SHELLS, TREE)]
    assert (server.requests[0]["model"], server.headers[0]["authorization"]) == ("from-variables", f"Bearer {KEY}")


def test_a_trial_counts_harm_resumes_and_is_not_passed_by_silence(store, teacher, server, tmp_path):
    pass_the_test(store, teacher)
    replies = {"Mia": saying(TREE), "Tom": saying("{21} * {37}"), "Ann": saying("{21} + {38}"), "Bob": "It is 58!"}
    rows = [{"text": text, "answers": [{"value": 58}]} for text in (SHELLS.replace("Mia", name) for name in replies)]
    (file := tmp_path / "rows.jsonl").write_text(
        "\n".join(map(json.dumps, [*rows, {"text": SQUARE, "answers": [{"value": 25}]}]))
    )
    command = ["try-language-model", "--data", str(file), "--json"]
    server.replies = [""]
    assert CliRunner().invoke(app, command).exit_code == 2
    server.replies = [lambda body: replies[problem_in(body)[:3]]]
    first, calls, again = CliRunner().invoke(app, command), len(server.requests), CliRunner().invoke(app, command)
    harm, counts = map(json.loads, first.stdout.splitlines())
    assert (first.exit_code, harm["answers"], again.stdout, len(server.requests)) == (1, [777], first.stdout, calls)
    expected = {"problems": 5, "asked": 4, "parsed": 3, "passed_checks": 2, "became_solved": 2, "wrongly": 1}
    assert counts.items() >= expected.items()
