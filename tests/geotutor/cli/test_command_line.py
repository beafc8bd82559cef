import json
import os
import subprocess
import sys
from base64 import b64encode
from pathlib import Path
from random import Random

import pytest

from data.rows import DataError
from geotutor.importing.problem_files import read_problems
from tests.solver.diagrams.exercises import l_shape
from tests.solver.diagrams.printer import Printer

SQUARE, CHINESE = "A square has side 5 cm. Find its area.", "长方形长8米，宽5米，求它的面积。"


def geotutor(*arguments, cwd=None):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3]), "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "geotutor", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, cwd=cwd, check=False)


def test_solve_gives_one_json_line_for_each_problem_in_order(tmp_path):
    path = tmp_path / "problems.jsonl"
    path.write_text(
        "".join(json.dumps({"text": text}) + "\n" for text in (SQUARE, "9^9^9^9", CHINESE)), encoding="utf-8"
    )
    done = geotutor("solve", "--file", path, "--json", "--device", "cpu")
    square, refused, chinese = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr) == (0, "")
    assert square.keys() >= {"status", "tree", "confidence", "reason", "answers", "steps", "checks", "alternatives"}
    assert (square["answers"][0]["value"], square["answers"][0]["unit"]) == (25, "cm^2")
    assert (refused["status"], refused["answers"]) == ("refused", [])
    assert chinese["steps"][0]["title"] == "求面积"


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["solve"], "either a problem or --file"),
        (["solve", "--file", "absent.txt"], "absent.txt"),
        (["solve", SQUARE, "--model", "oracle"], "'oracle'"),
        (["solve", "--loud"], "--loud"),
        (["evaluate", "--data", "absent"], "'absent' is neither a file"),
        (["train", "--model", "oracle", "--data", "bank", "--out", "out"], "'oracle'"),
    ],
)
def test_a_bad_call_exits_2_with_one_line(tmp_path, arguments, cause):
    done = geotutor(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr


def test_train_then_evaluate_the_checkpoint(tmp_path):
    rows = tmp_path / "rows.jsonl"
    labelled = [{"text": SQUARE, "tree": "square_area({5}[cm])"}, {"text": CHINESE, "tree": "{8} + {5}"}]
    rows.write_text("\n".join(map(json.dumps, labelled)), encoding="utf-8")
    trained = geotutor("train", "--model", "tutor", "--data", rows, "--rate", "1e-7", "--out", tmp_path / "out")
    assert trained.returncode == 0, trained.stderr
    done = geotutor("evaluate", "--checkpoint", tmp_path / "out", "--data", rows, "--json")
    error, summary = map(json.loads, done.stdout.splitlines())
    assert (error["text"], error["expected"], error["answers"]) == (CHINESE, [13], [40])
    assert (summary["accuracy"], summary["count"], summary["by_language"]["en"]["accuracy"]) == (0.5, 2, 1)


@pytest.mark.parametrize("model, fold", [("tutor", 0), ("s2g-kg", 3)])
def test_a_model_is_not_scored_on_a_fold_that_it_was_trained_on(model, fold):
    done = geotutor("evaluate", "--model", model, "--data", "geometryqa", "--fold", str(fold))
    assert (done.returncode, f"trained on fold {fold}" in done.stderr) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("gap", ["\n", "\r\n", "\r\n\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, gap):
    (tmp_path / "sheet.txt").write_bytes(gap.join([SQUARE, CHINESE, ""]).encode(encoding))
    assert [problem.text for problem in read_problems(tmp_path / "sheet.txt")] == [SQUARE, CHINESE]


@pytest.mark.parametrize(
    "content, complaint",
    [
        (b"\n", "no problems"),
        (b"PK\3\4\0\0\x81", "not a text"),
        (b"1?\n" * 20_001, "20,000"),
        (b" " * 10_000_001, "10 MB"),
    ],
    ids=["empty", "binary", "too many", "too large"],
)
def test_a_file_that_cannot_be_used(tmp_path, content, complaint):
    (tmp_path / "sheet.txt").write_bytes(content)
    with pytest.raises(DataError, match=complaint):
        read_problems(tmp_path / "sheet.txt")


def test_a_figure_comes_from_a_file_or_in_a_json_line(tmp_path):
    exercise = l_shape(Random(2))
    (tmp_path / "figure").write_bytes(picture := Printer(exercise, Random(4)).picture())
    line = {"text": exercise.question, "pictures": [b64encode(picture).decode()]}
    (tmp_path / "a.jsonl").write_text(json.dumps(line), encoding="utf-8")
    for arguments in ([exercise.question, "--picture", tmp_path / "figure"], ["--file", tmp_path / "a.jsonl"]):
        result = json.loads(geotutor("solve", *arguments, "--json").stdout)
        assert (result["status"], result["answers"][0]["value"]) == ("solved", exercise.answer)
