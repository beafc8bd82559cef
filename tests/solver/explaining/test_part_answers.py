from dataclasses import astuple, replace

import pytest

from solver.explaining.part_answers import part_answers
from solver.reading.reader import read_problem
from solver.solution import Finding, Part, Reading, Solution
from solver.trees.execution import Execution
from solver.trees.parser import parse_tree

GARDEN = "A garden is 12 m by 7 m. (a) Find its area. (b) Find its height. (c) Find its perimeter."
TREE = "both(rectangle_area({12}[m], {7}[m]), rectangle_perimeter({12}[m], {7}[m]))"


@pytest.mark.parametrize(
    "last, veto, statuses",
    [
        ("solved", "unanswered", ("solved", "solved")),
        ("unsure", "unanswered", ("solved", "unsure")),
        ("solved", "lost", ("unsure", "unsure")),  # a doubt about the whole text
    ],
)
def test_each_part_has_its_own_letter_label_answer_and_status(last, veto, statuses):
    problem = read_problem(GARDEN)
    reading = Reading.of(Execution(parse_tree(TREE), replace(problem, asked=problem.asked[::2])))
    parts, findings = (Part("solved", 0), Part("refused", None), Part(last, 1)), (Finding(veto, False, None),)
    solution = Solution("unsure", problem, (reading,), 0.5, None, findings=findings, parts=parts)
    assert list(map(astuple, part_answers(solution))) == [
        ("a", "area", "84 m²", statuses[0]),
        ("b", "height", "", "refused"),
        ("c", "perimeter", "38 m", statuses[1]),
    ]
