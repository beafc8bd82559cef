import json
import subprocess
import sys

import pytest

from geotutor.cli import main


def call(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", ["geotutor", "mark", *arguments])
    with pytest.raises(SystemExit) as stop:
        main()
    return stop.value.code or 0, *capsys.readouterr()


@pytest.mark.parametrize(
    "arguments, verdict, mistake",
    [
        (["--tree", "triangle_area(8[in], 5[in])", "40"], "wrong", "missing_half"),
        (["--tree", "3 - 8", "-5"], "right", None),
        (["-2.5 m", "--tree", "3[m] - 1[m]"], "wrong", None),
        (["--tree", "3 - 8", ""], "ungraded", None),
        (["--tree", "square_area({2.5})", "--text", "Square, side 2.5 cm. Area to 1 d.p.?", "6.3"], "right", None),
    ],
)
def test_json(monkeypatch, capsys, arguments, verdict, mistake):
    code, out, _ = call(monkeypatch, capsys, *arguments, "--json")
    result = json.loads(out)
    assert (code, result["verdict"], result["mistake"]) == (0, verdict, mistake)


@pytest.mark.parametrize("tree", ["blob(3)", "3 +", "1 / 0", "9^9^9^9", "none.missing", "triangle_perimeter(1, 1, 5)"])
def test_a_bad_tree_exits_2_with_one_line(monkeypatch, capsys, tree):
    code, out, err = call(monkeypatch, capsys, "--tree", tree, "5")
    assert (code, out, len(err.splitlines())) == (2, "", 1)


def test_marking_does_not_import_torch():
    command = [sys.executable, "-X", "importtime", "-m", "geotutor", "mark", "--tree", "2 + 3", "5"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert result.stdout.startswith("right")
    assert "torch" not in result.stderr
