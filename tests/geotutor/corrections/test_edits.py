import random

import pytest

from geotutor.corrections.annotation import Annotation, annotation_from
from geotutor.corrections.descriptions import node_values, value_of
from geotutor.corrections.edits import Edits
from geotutor.corrections.mends import with_asked, with_number
from geotutor.corrections.suggestions import reaching
from solver.errors import InputError
from solver.reading.reader import read_problem
from solver.trees.nodes import walk
from solver.trees.parser import parse_tree

POND = "A round pond has a diameter of 10 m. Find its area."
GARDEN = "A rectangular garden is 12 m long and 5 m wide. Fence costs $3 a metre. Find the cost."
TIN = "A cylinder has height 9 cm and radius 2 cm. Find its volume."
TABLES = "Two circles, each 2 m across, lie on a 3 m by 4 m rug. How much is left?"
SQUARE = "A square has area 49 cm². Find its side."


def offered(annotation, path, together=True):
    edits = Edits(annotation, path, together=together)
    return [*edits.replacements(), *edits.wraps(), *edits.rearrangements()]


@pytest.mark.parametrize(
    "text, line, path, name, expected",
    [
        (POND, "circle_area({10})", (0,), "radius of a circle (…)", "circle_area(circle_radius({10}))"),
        (POND, "circumference_diameter({10})", (), "area of a circle", "circle_area(circle_radius({10}))"),
        (
            POND,
            "circle_area(circle_radius({10}))",
            (),
            "circumference from the diameter",
            "circumference_diameter({10})",
        ),
        (POND, "circle_area(circle_radius({10}))", (0,), "keep only 10 m (diameter)", "circle_area({10})"),
        (POND, "circle_area({10})", (), "… ÷ 2", "circle_area({10}) / 2"),
        (POND, "none.missing", (), "area of a circle", "circle_area(circle_radius({10}))"),
        (
            GARDEN,
            "rectangle_area({12}, {5}) * {3}",
            (0,),
            "perimeter of a rectangle",
            "rectangle_perimeter({12}, {5}) * {3}",
        ),
        (GARDEN, "rectangle_perimeter({12}, {5})", (), "… × $3/m", "rectangle_perimeter({12}, {5}) * {3}"),
        (GARDEN, "2 * ({12} + {5})", (), "perimeter of a rectangle", "rectangle_perimeter({12}, {5})"),
        (GARDEN, "{12} + {5}", (), "subtract", "{12} - {5}"),
        (GARDEN, "{12} * {12}", (1,), "5 m", "{12} * {5}"),
        (TIN, "cylinder_volume({9}, {2})", (), "swap radius and height", "cylinder_volume({2}, {9})"),
        (TIN, "{9} * {2}", (), "volume of a cylinder", "cylinder_volume({2}, {9})"),
        (SQUARE, "square_area({49})", (0,), "the unknown", "solve(square_area(x), {49})"),
        (SQUARE, "solve(square_area(x), {49})", (0, 0), "49 cm²", "square_area({49})"),
        (
            TABLES,
            "{3} * {4} - circle_area({2@2}) - circle_area({2@2})",
            (1, 0),
            "radius of a circle (…)",
            "{3} * {4} - circle_area(circle_radius({2@2})) - circle_area(circle_radius({2@2}))",
        ),
    ],
)
def test_a_common_mend_is_one_click_on_show(text, line, path, name, expected):
    problem = read_problem(text)
    likely = {edit.name: edit.tree for edit in offered(annotation_from(problem, line), path) if edit.is_likely}
    assert likely[name] == annotation_from(problem, expected).tree


def test_a_repeated_subtree_can_be_edited_alone():
    annotation = annotation_from(read_problem(POND), "circle_area({10}) - circle_area({10})")
    [edit] = [edit for edit in offered(annotation, (1, 0), together=False) if edit.name == "… ÷ 2"]
    assert str(edit.tree) == "circle_area({10}[m]) - circle_area({10}[m] / 2)"


@pytest.mark.parametrize(
    "text, line",
    [
        (GARDEN, "both({12} * {5}, both({12} + {5}, {3} * {5}))"),
        (SQUARE, "both(solve(square_area(x), {49}), square_perimeter(solve(square_area(x), {49})))"),
        (SQUARE, "both(solve({49}, x), {49})"),
        (SQUARE, "compare(solve({49}, x * x), {49})"),
    ],
)
def test_every_edit_keeps_several_answers_at_the_root(text, line):
    annotation = annotation_from(read_problem(text), line)
    for path, _ in walk(annotation.tree):
        for edit in offered(annotation, path):
            assert parse_tree(str(edit.tree)), edit.name


def test_any_edit_of_any_tree_can_be_written_read_back_and_shown(bank_rows, execution_of):
    chance = random.Random(0)
    for row in bank_rows[:60]:
        problem = execution_of(row).problem
        annotation = annotation_from(problem, row.tree)
        for _ in range(4):
            path, _ = chance.choice(list(walk(annotation.tree)))
            tree = chance.choice(offered(annotation, path)).tree
            if "^" in str(tree):  # a large number may have become an exponent, which the line refuses
                break
            if "{" not in str(tree):  # a line with no braces is taken as typed, so its numbers become givens
                break
            annotation = annotation_from(annotation.problem, str(tree))
            assert annotation.tree == tree
            assert value_of(annotation, "en") and node_values(annotation).keys() <= dict(walk(tree)).keys()


@pytest.mark.parametrize(
    "text, line, answer, expected",
    [
        (POND, "circle_area({10})", "78.5 m²", "circle_area(circle_radius({10}))"),
        (GARDEN, "rectangle_area({12}, {5})", "$102", "rectangle_perimeter({12}, {5}) * {3}"),
        (SQUARE, "square_perimeter({49})", "7", "solve(square_area(x), {49})"),
    ],
)
def test_the_right_answer_suggests_its_tree_with_no_help_from_a_model(text, line, answer, expected):
    problem = read_problem(text)
    assert reaching(answer, annotation_from(problem, line), [])[0] == annotation_from(problem, expected)


def test_a_near_miss_is_not_offered_and_does_not_hide_the_exact_tree():
    problem = read_problem("A pole 200 m tall leans 4 m. Another is 50 m tall. How tall are 4 of those together?")
    near = annotation_from(problem, "hypotenuse({200}, {4})")  # 200.04
    found = reaching("200", near, [near.tree])
    assert found and all(one.execution.values == [pytest.approx(200, abs=1e-9)] for one in found)


def test_an_answer_that_is_no_number_says_so():
    with pytest.raises(InputError):
        reaching("big", annotation_from(read_problem(POND), "circle_area({10})"), [])


def test_mending_a_number_renumbers_its_equals_and_the_tree_follows():
    annotation = annotation_from(read_problem(GARDEN), "rectangle_area({12}, {5})")
    mended = annotation.with_problem(with_number(annotation.problem, 0, " 5 ft"))
    assert str(mended.tree) == "rectangle_area({5}[ft], {5@2}[m])"
    assert value_of(Annotation(with_asked(mended.problem, 0, "area", "cm2"), mended.tree), "en") == "76,200 cm²"


@pytest.mark.parametrize("typed", ["", "five-ish", "3 by 4", "3 smoots"])
def test_a_mend_that_is_not_one_number_is_refused(typed):
    with pytest.raises(InputError, match="one number"):
        with_number(read_problem(POND), 0, typed)
