import json
import sys

import pytest

from geotutor.cli import main
from geotutor.service.compare_models import compare, entities, untrained_models

APPLES = "有{}个红色苹果和{}个绿色苹果，一共有多少个？"


@pytest.fixture
def geotutor(tmp_path, monkeypatch, capsys):
    """Runs a command in a new home, beside a file of ten rows."""
    rows = [{"text": APPLES.format(a, a + 9), "tree": f"{{{a}}} + {{{a + 9}}}"} for a in range(2, 12)]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    monkeypatch.setenv("GEOTUTOR_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)

    def run(command):
        monkeypatch.setattr(sys, "argv", ["geotutor", *command.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return run


def test_a_trained_fold_counts_towards_the_table_and_appears_for_comparing(geotutor, tmp_path):
    assert "ka-s2t" in untrained_models()
    assert geotutor("train --model ka-s2t --data rows.jsonl --fold 3 --epochs 1")[0] == 0
    (weights,) = tmp_path.glob("papers/**/weights.safetensors")
    written = weights.stat().st_mtime_ns

    command = "reproduce --data rows.jsonl --model ka-s2t --fold 3 --fold 4 --epochs 1"
    line = json.loads(geotutor(f"{command} --json")[1])
    assert (line["model"], line["folds"], line["count"], line["published"]) == ("ka-s2t", [3, 4], 4, None)
    assert line["interval"][0] <= line["accuracy"] <= line["interval"][1]
    assert "only fold 3, 4 of 5" in geotutor(command)[1]
    assert weights.stat().st_mtime_ns == written

    scored = geotutor(f"evaluate --checkpoint {weights.parent.relative_to(tmp_path)} --data rows.jsonl --fold 3 --json")
    assert json.loads(scored[1].splitlines()[-1])["count"] == 2

    comparison = compare(APPLES.format(20, 30))
    opinions = {opinion.model: opinion for opinion in comparison.opinions}
    assert list(opinions) == ["tutor", "s2g-kg", "ka-s2t"]
    assert opinions["ka-s2t"].candidate
    assert entities(comparison.problem, "en").is_trained


@pytest.mark.parametrize(
    "command, cause",
    [
        ("reproduce --data absent", "'absent' is neither a file"),
        ("reproduce --model tutor", "no paper's model 'tutor'"),
        ("reproduce --fold 5", "--fold"),
        ("train --model s2g+no-phrases --data rows.jsonl", "no switch 'no-phrases'"),
        ("train --model gts --data rows.jsonl --freeze 2", "--freeze"),
        ("train --data rows.jsonl", "--out"),
        ("train --data geometryqa --fold 1 --out out", "needs --fresh"),
        ("solve 长5米，宽3米，面积是多少？ --model gts", "geotutor train --model gts"),
    ],
)
def test_a_bad_call_exits_2_with_one_line(geotutor, command, cause):
    code, printed, complaint = geotutor(command)
    assert (code, printed, complaint.count("\n")) == (2, "", 1)
    assert cause in complaint
