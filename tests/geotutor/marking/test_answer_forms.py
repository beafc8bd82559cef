"""Several answers, points, ratios, multiple choices, and the values of trigonometry."""

import pytest

from geotutor.marking import mark
from geotutor.marking.keys import gives_key, mark_by_key
from geotutor.marking.written import read_working
from solver.errors import InputError
from solver.problem import Asked, Problem, Rounding
from solver.trees.execution import execute

PAIR = "both(rectangle_area(9[m], 4[m]), rectangle_perimeter(9[m], 4[m]))"
MIDDLE = "both(midpoint_coordinate(1, 5), midpoint_coordinate(0, -4))"
POINT = Asked(form="x"), Asked(form="y")
OPTIONS = "Find the area. A. 22 m² B. 28 m² C. 11 m²"


def verdicts(execution, *answers):
    return [mark(typed, execution).verdict for typed in answers]


@pytest.mark.parametrize(
    "typed",
    [
        *("36,26", "36，26", "perimeter 26 area 36", "P = 26, A = 36", "26 perimeter, 36 area", "b) 26 a) 36"),
        *("(i) 36 (ii) 26", "1. 36 2. 26", "a=36, b=26", "周长26，面积36", "（2）26（1）36", "26 and area 36"),
        "perimeter = 2(9+4) = 26; area = 9x4 = 36",
    ],
)
def test_answers_are_matched_to_their_parts(run, typed):
    assert [part.verdict for part in mark(typed, run(PAIR)).parts] == ["right", "right"]


@pytest.mark.parametrize(
    "typed, verdict, parts",
    [
        ("a) 36 b) 13", "wrong", ["right", "wrong"]),
        ("area 26 perimeter 36", "wrong", ["wrong", "wrong"]),
        ("perimeter 26", "ungraded", ["ungraded", "right"]),
        ("b) 25", "wrong", ["ungraded", "wrong"]),
    ],
)
def test_each_part_has_its_verdict_under_its_name(run, typed, verdict, parts):
    result = mark(typed, run(PAIR))
    assert (result.verdict, [part.verdict for part in result.parts]) == (verdict, parts)
    assert f"Perimeter of the rectangle: {result.parts[1].feedback}" in result.feedback


def test_a_measure_that_was_not_asked_for_is_passed_over_but_a_list_of_guesses_is_not(run):
    rug = run("rectangle_area(9[m], 4[m])")
    assert verdicts(rug, "perimeter 26 area 36", "perimeter 36 area 26", "9, 36, 4") == ["right", "wrong", "ungraded"]


def test_each_part_has_its_own_rounding(run):
    asked = Asked(rounding=Rounding("places", 0, "up")), Asked(rounding=Rounding("places", 1))
    execution = run("both(50 / 8, 50 / 8)", asked=asked)
    assert verdicts(execution, "7, 6.3", "6, 6.3", "7, 6.25") == ["right", "wrong", "ungraded"]
    assert "five or more" not in mark("6, 6.3", execution).feedback


def test_points(run):
    execution = run(MIDDLE, asked=POINT)
    assert set(verdicts(execution, "(3, -2)", "(3,-2)", "M(3, −2)", "y = -2, x = 3", "the point (3, -2)")) == {"right"}
    assert verdicts(execution, "(-2, 3)", "(3,2)", "3") == ["wrong", "wrong", "ungraded"]


def test_zero_and_negatives(run):
    assert verdicts(run("5 - 5"), "0", "zero", "零", "-0", "0.1") == ["right"] * 4 + ["wrong"]
    assert verdicts(run("slope(0, 2, 3, 0)"), "-2/3", "-0.67", "2/3") == ["right", "right", "wrong"]


def test_ratios(run):
    ratio = run("8 / 12 | There are 8 boys and 12 girls. Find the ratio of boys to girls.")
    assert verdicts(ratio, "2 : 3", "8:12", "2 to 3", "2比3", "2/3", "3:2") == ["right"] * 5 + ["wrong"]
    simplest = run("8 / 12 | There are 8 boys and 12 girls. Find their ratio in its simplest form.")
    assert verdicts(simplest, "4:6", "8:12 = 2:3") == ["ungraded", "right"]
    assert verdicts(run("150[min] / 60"), "2:30", "5:2") == ["ungraded"] * 2


def test_the_letter_of_a_multiple_choice(run):
    execution = run(f"rectangle_area(7[m], 4[m]) | {OPTIONS}")
    assert set(verdicts(execution, "B", "(b)", "I think it's B.", "选B", "B) 28 m²", "28", "A = 28")) == {"right"}
    assert verdicts(execution, "C", "A. 28", "A or B", "not B", "D") == ["wrong"] + ["ungraded"] * 4
    assert mark("a", execution).mistake == "area_perimeter_swap"
    assert gives_key(execution, "B") and not gives_key(execution, "A")


def test_values_copied_from_a_calculator_or_a_table(run):
    height = run("sine_opposite(200[m], 35[deg])")  # 114.715…
    assert verdicts(height, "114.7", "114.72", "200 sin 35", "200 × 0.574 = 114.8", "114.2") == ["right"] * 4 + [
        "wrong"
    ]
    surd = run("tangent_opposite(50[m], 60[deg])")  # 86.602…
    assert verdicts(surd, "50√3", "150/√3 m", "86.6", "86.5", "86.3") == ["right"] * 4 + ["wrong"]
    assert verdicts(run("tangent_opposite(50[m], 60[deg])", roots=((3, "1.7"),)), "85", "50√3") == ["right"] * 2


def test_an_answer_with_another_pi_is_told_why_ours_differs(run):
    circle = run("circle_area(5[m])")
    assert ["3.14 " in mark(typed, circle).feedback.replace(". ", " ") for typed in ("78.5", "25π", "78.54")] == [
        1,
        0,
        0,
    ]


def test_one_check_of_a_key(run):
    circle = run("circle_area(5[m]) | A circle has radius 5 m. Find its area to 1 decimal place.")
    assert [gives_key(circle, key) for key in ("25π", "78.5", "78.9", "log 78.5", "")] == [
        True,
        True,
        False,
        False,
        False,
    ]
    assert not gives_key(None, "5")


@pytest.mark.parametrize(
    "key, typed, verdict",
    [
        ("1 1/2", "11/2", "wrong"),
        ("1 1/2", "1.5", "right"),
        ("28", "half of 28", "wrong"),
        ("4", "4x", "ungraded"),
        ("2 : 3", "2:3", "right"),
        ("36, 26", "36,26", "right"),
        ("area 36, perimeter 26", "perimeter 26 area 36", "right"),
    ],
)
def test_a_teachers_key(key, typed, verdict):
    assert mark_by_key(typed, key, Problem()).verdict == verdict


@pytest.mark.parametrize(
    "working, value",
    [("√25", 5), ("2(3+4)", 14), ("1 1/2 × 4", 6), ("(3 + 4) cm", 7), ("2 × rectangle_area(7 m, 4 m)", 56)],
)
def test_a_teachers_sum_is_read_as_a_students_is(working, value):
    assert execute(read_working(working))[0].value == value


@pytest.mark.parametrize("working", ["5 apples", "3 4", "7 x 4 = 29", "log 5", ""])
def test_a_teachers_sum_has_nothing_left_over(working):
    with pytest.raises(InputError):
        read_working(working)
