import re

import pytest

from geotutor.figures import figures_to_pose
from geotutor.printing import worked_key, worksheet
from geotutor.question import Question
from solver.errors import InputError
from solver.reading.reader import read_problem
from solver.trees.nodes import numbers_in
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind


def question(text, tree=None, answer=None):
    problem = read_problem(text)
    return Question(problem, tree and bind(parse_tree(tree), problem), answer)


LADDER = question("A 13 ft ladder stands 5 ft from a wall. How high is it?", "solve(hypotenuse({5}, x), {13})")
PROOF = question("Name the <script>shape</script> at http://a.example", answer="a <b>kite</b>")


def described(page):
    return re.findall(r'class="figure" alt="([^"]*)"', page)


def test_only_the_key_has_answers():
    sheet, key = (make("Week 3", [[LADDER, PROOF]], "en") for make in (worksheet, worked_key))
    assert "12 ft" in key and "kite" in key and "√" in key
    assert "By Pythagoras" in key and "By Pythagoras" not in sheet
    assert "12 ft" not in sheet and "kite" not in sheet
    (figure,) = described(sheet)
    assert "5 ft" in figure and "13 ft" in figure and "to be found" in figure


@pytest.mark.parametrize("make", [worksheet, worked_key])
def test_a_page_stands_alone_and_text_stays_text(make):
    page = make("</title><script>", [[LADDER, PROOF]], "zh")
    assert "<script" not in page and "<b>kite" not in page and "&lt;script&gt;shape" in page
    assert all(address.startswith("data:") for address in re.findall(r'(?:src|href)="([^"]*)"', page))
    assert "url(" not in page and "答" in page


@pytest.mark.parametrize("count", [0, 5])
def test_one_to_four_versions(count):
    with pytest.raises(InputError, match="four"):
        worksheet("Week 3", [[LADDER]] * count, "en")


@pytest.mark.parametrize(
    "text, tree, figures",
    [
        ("How much fence goes round a 7 m square?", "square_perimeter({7})", ["Square. Side: 7 m."]),
        ("A pond is 10 m across. Find its area.", "circle_area(5[m])", []),
        ("A 9 m square loses 2 m each way. Find its area.", "square_area({9} - {2})", []),
    ],
)
def test_a_figure_gives_away_neither_the_method_nor_a_step(text, tree, figures):
    assert described(worksheet("Week 3", [[question(text, tree)]], "en")) == figures


def test_a_worksheets_figures_hold_only_the_trees_own_numbers(bank_rows, execution_of):
    drawn = 0
    for execution in map(execution_of, bank_rows[:200]):
        literals = " ".join(leaf.literal for leaf in numbers_in(execution.tree))
        for figure in figures_to_pose(execution):
            drawn += 1
            shown = set(re.findall(r"\d+", figure.description.replace(",", "")))
            assert shown <= set(re.findall(r"\d+", literals)), figure.description
    assert drawn > 50
