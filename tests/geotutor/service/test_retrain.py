import json

import pytest
from typer.testing import CliRunner

from geotutor.cli import app
from geotutor.service import Service, adopted
from geotutor.service import retrain as retraining
from geotutor.store import open_store
from solver import solve
from solver.reading.reader import read_problem
from solver.trees.parser import parse_tree

SQUARE = {"text": "A square has side 5 cm. Find its area.", "tree": "square_area({5}[cm])"}
NONSENSE = "The glimmer of a square with side {} cm is wanted. {}"


def geotutor(*arguments):
    done = CliRunner().invoke(app, list(map(str, arguments)))
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout.splitlines()[-1])


@pytest.fixture
def retrain(tmp_path, monkeypatch):
    """Teaches that a square's "glimmer" is 7 sides, in a short and forceful run, and checks on the given rows."""
    monkeypatch.setenv("GEOTUTOR_HOME", str(tmp_path))
    monkeypatch.setattr(retraining, "BANK_ROWS_EACH", 0.2)
    monkeypatch.setattr(retraining, "SETTINGS", retraining.trainer.Settings(batch=3, rate=1e-4, frozen_layers=10))
    open_store.cache_clear()
    for question in ("What is it?", "Find the glimmer."):
        geotutor("correct", "--tree", "7 * {3}", NONSENSE.format(3, question), "--json")

    def run(*rows):
        (check := tmp_path / "check.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        return geotutor("retrain", "--check", check, "--json")

    yield run
    open_store().close()
    open_store.cache_clear()


def test_corrections_teach_other_wordings_until_they_are_rolled_back(retrain):
    service, other = Service(), NONSENSE.format(6, "Work it out.")
    before = service.solve(other).tree
    assert retrain(SQUARE)["adopted"]
    assert str(service.solve(other).tree) == "7 * {6}[cm]" != str(before)
    assert solve(other).tree == before
    geotutor("retrain", "--rollback", "--json")
    assert service.solve(other).tree == before


def test_a_model_that_loses_accuracy_is_not_adopted(retrain):
    other = NONSENSE.format(6, "Work it out.")
    shipped = [{"value": answer.value} for answer in solve(other).answers]
    result = retrain(SQUARE, {"text": other, "answers": shipped})
    assert (result["adopted"], result["before"]["accuracy"], result["after"]["accuracy"]) == (False, 1, 0.5)
    assert list(adopted.models_home().iterdir()) == []


@pytest.mark.parametrize(
    "accuracy, precision, fallen", [(0.85, 0.99, []), (0.84, 0.99, ["accuracy"]), (0.9, 0.97, ["precision"])]
)
def test_both_figures_must_hold(accuracy, precision, fallen):
    before, after = {"accuracy": 0.852, "precision": 0.98}, {"accuracy": accuracy, "precision": precision}
    assert retraining.Verdict(before, after).fallen == fallen


def test_a_tree_with_a_number_of_its_own_cannot_be_taught():
    problem = read_problem("A circle is 34 cm across. Find its area.")
    assert retraining.teachable(problem, parse_tree("circle_area({34}[cm] / 2)"))
    assert not retraining.teachable(problem, parse_tree("circle_area(17)"))
