import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

POND = "A pond is {} m across. Find its area."


@pytest.fixture
def geotutor(tmp_path):
    def run(*arguments, home="home"):
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3]), "GEOTUTOR_HOME": str(tmp_path / home)}
        environment.pop("GEOTUTOR_DATABASE", None)
        command = [sys.executable, "-m", "geotutor", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, env=environment, check=False)

    return run


def test_a_correction_answers_in_another_store_until_it_is_withdrawn(geotutor, tmp_path):
    assert geotutor("correct", "--tree", "circle_area({10}) / 8", POND.format(10)).returncode == 0
    (path := tmp_path / "out.jsonl").write_bytes(geotutor("corrections", "export").stdout)
    assert json.loads(geotutor("corrections", "import", path, "--json", home="other").stdout)["added"] == 1
    result = json.loads(geotutor("solve", POND.format(4), "--json", home="other").stdout)
    assert (result["status"], result["corrected"], result["answers"][0]["exact"]) == ("solved", True, "2*pi")
    assert [geotutor("corrections", "withdraw", POND.format(10)).returncode for _ in range(2)] == [0, 2]


@pytest.mark.parametrize(
    "tree, cause", [("circle_area({7})", b"7 is not in the problem"), ("circle_radius({10})", b"not the kind")]
)
def test_a_bad_tree_exits_2_with_one_line(geotutor, tree, cause):
    done = geotutor("correct", "--tree", tree, POND.format(10))
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, b"", 1)
    assert cause in done.stderr
