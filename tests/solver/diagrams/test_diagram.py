import json

import pytest

from solver.diagrams.diagram import Arc, Circle, Diagram, FigureMark, Label, Point, Segment
from solver.problem import Given, Problem
from solver.trees.nodes import Number

DIAGRAM = Diagram(
    (Point(0, 0, "A"), Point(40, 0), Point(0, 40)),
    (Segment(0, 1), Segment(0, 2, dashed=True)),
    (Arc(0, 1, 2),),
    (Circle(0, 10),),
    (FigureMark("right_angle", (1, 0, 2)),),
    (Label("4", "length", (0, 1), box=(15, -9, 25, -1)),),
    shaded=((20, 20),),
)


def test_a_problem_keeps_its_diagram_through_json():
    problem = Problem("Find the area.", givens=(Given(Number("4", given=True), (14, 14), label=0),), diagram=DIAGRAM)
    assert Problem.from_json(json.loads(json.dumps(problem.to_json()))) == problem


def test_a_problem_with_no_diagram_is_saved_without_one():
    stored = Problem("4", givens=(Given(Number("4", given=True), (0, 1)),)).to_json()
    assert "diagram" not in stored and "label" not in stored["numbers"][0]


@pytest.mark.parametrize("stored", [{"segments": [{"start": 0, "end": 1}]}, {"points": [3]}, {"colour": "red"}, []])
def test_other_json_is_refused(stored):
    with pytest.raises(ValueError, match="diagram"):
        Diagram.from_json(stored)
