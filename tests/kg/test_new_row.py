"""A formula is one row: add it to a copy of the table, and every part of the program knows it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ROW = {
    "name": "frustum_surface",
    "arguments": "radius_a:length radius_b:length slant:length",
    "result": "area",
    "expression": "frustum_lateral(radius_a,radius_b,slant)+circle_area(radius_a)+circle_area(radius_b)",
    "shape": "frustum",
    "finds": "surface",
    "first_grade": "10",
    "letters": "T R r l",
    "mistaken_for": "missing_faces=frustum_lateral(radius_a,radius_b,slant)",
    "name_en": "surface area of a frustum",
    "name_zh": "圆台的表面积",
    "arguments_en": "first radius|second radius|slant height",
    "arguments_zh": "一个底面的半径|另一个底面的半径|母线",
    "plain_en": "the whole of its outside",
    "plain_zh": "它所有表面的大小",
    "why_en": "Its outside is its curved side and two circles.",
    "why_zh": "它的表面是侧面加两个底面。",
}


def what_the_program_makes_of_it():
    from geotutor.corrections.annotation import Annotation
    from geotutor.corrections.edits import Edits
    from geotutor.figures import figures_of
    from geotutor.guide import Guide
    from geotutor.marking import mark
    from geotutor.practice.grades import DEFAULT_GRADES
    from solver.explaining.steps import worked_steps
    from solver.problem import Problem
    from solver.trees.execution import Execution
    from solver.trees.parser import parse_tree

    execution = Execution(parse_tree("frustum_surface(5[cm], 2[cm], 6[cm])"), Problem())
    guide = Guide(execution)
    edits = Edits(Annotation(Problem(), parse_tree("frustum_lateral(5[cm], 2[cm], 6[cm])")), ()).replacements()
    return {
        "exact": str(execution.answers[0].exact),
        "steps": [step.title for step in worked_steps(execution)],
        "choices": guide.current.choices,
        "finishes": Guide(execution, [guide.answer("71π cm²")]).finished,
        "marks": [(result.verdict, result.mistake) for result in (mark(t, execution) for t in ("223.05", "42π", "71"))],
        "edits": [str(edit.tree) for edit in edits],
        "figures": [figure.description for figure in figures_of(execution)],
        "grades": [grade for grade, formulas in DEFAULT_GRADES.items() if ROW["name"] in formulas],
    }


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    copy = tmp_path_factory.mktemp("tables")
    table = shutil.copytree(ROOT / "kg", copy / "kg") / "formulas.tsv"
    text = table.read_text(encoding="utf-8")
    row = "\t".join(ROW.get(column, "-") for column in text.splitlines()[0].split("\t"))
    table.write_text(f"{text}{row}\n", encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(copy), str(ROOT)])}
    return json.loads(subprocess.check_output([sys.executable, __file__], env=environment))


def test_it_is_executed_and_explained(seen):
    assert seen["exact"] == "71*pi"
    assert seen["steps"] == [
        "Find the curved area of the frustum",
        "Find the area of the larger circle",
        "Find the area of the smaller circle",
        "Find the surface area of the frustum",
    ]


def test_it_is_guided_marked_and_practised(seen):
    assert any(choice.startswith("Surface area of a frustum: T = ") for choice in seen["choices"])
    assert seen["finishes"]
    assert seen["marks"] == [["right", None], ["wrong", "missing_faces"], ["wrong", "missing_pi"]]
    assert seen["grades"] == [10]


def test_it_is_offered_in_the_editor_and_drawn_as_its_shape(seen):
    assert "frustum_surface(5[cm], 2[cm], 6[cm])" in seen["edits"]
    (figure,) = seen["figures"]
    assert figure.startswith("Frustum") and "slant height: 6 cm" in figure


if __name__ == "__main__":
    print(json.dumps(what_the_program_makes_of_it()))
