import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.rows import Row
from geotutor.marking import mark
from geotutor.marking.misconceptions import MISCONCEPTIONS, SLIPS
from geotutor.student.gallery import GALLERY
from solver.diagrams.figure_working import work_out
from solver.explaining.values import shown_answer
from solver.problem import Problem
from solver.reading.reader import read_problem
from solver.trees.execution import Execution
from solver.trees.parser import parse_tree

TESTS = Path(__file__).parents[2]
CASES = [json.loads(line) for line in (TESTS / "cases/marking.jsonl").read_text(encoding="utf-8").splitlines()]
RUG, POND = "rectangle_area(7[m], 4[m])", "circle_area(circle_radius(10[cm]))"
PAIR = "both(rectangle_area(7[m], 4[m]), rectangle_perimeter(7[m], 4[m]))"
MATCH = "compare(square_area(5[cm]), rectangle_area(7[cm], 4[cm]))"
TO_ONE_PLACE = "square_area(2.5[cm]) | A square has side 2.5 cm. Find its area to 1 decimal place."
IN_SQUARE_CM = "3[m^2] | How many square centimetres are in 3 m²?"
SHARE = "5 / 20 * 100 | 5 of 20 pupils walk. What percent walk?"
SMALLER = MATCH + " | Square A has side 5 cm. Rectangle B is 7 cm by 4 cm. Which covers less?"


def run(problem):
    tree, _, text = problem.partition(" | ")
    name, _, numbers = tree.partition(" ")
    if name in GALLERY:
        working = work_out(GALLERY[name].filled(numbers.split(",")), text)
        return Execution(working.tree, working.problem)
    return Execution(parse_tree(tree), read_problem(text) if text else Problem())


def rows(table):
    return [(problem, typed) for problem, answers in table.items() for typed in answers]


RIGHT = {
    RUG: [
        *("the area is 28 sq m", "答：28平方米", "7x4=28", "7 x 4 = 28 m2", "twenty-eight square metres", "二十八"),
        *("7×4=28（平方米） 答：面积是28平方米。", "7 m × 4 m", "7m x 400cm", "28.0", "28.", "56/2", "7 times 4"),
        *(
            "The 7 by 4 rug covers 28 m²",
            "28 m² (280,000 cm²)",
            "28 = 7 × 4",
            "2(7+7)",
            "112/2/2",
            "28 sqm",
            "二十八平方米",
        ),
        *("ans28", "28 in area", "28 squared metres", "28 metres square", "$28$", "7×4=28,28平方米"),
        *("28 square units", "7+7+7+7", "7x2=14, 14x2=28", "area - 28", "(28)", "28 m squared", "一共二十八个"),
    ],
    POND: [
        "r=5 so A=78.5",
        *("79", "78.57", "78.53", "78.55", "π×5²", "pi*5^2 cm2", "3.14 x 25", "25π ≈ 78.5", "25π or 78.5", "22/7*25"),
        *("78.5 (1 d.p.)", "78.5 cm² (π = 3.14)", "A = πr² = 25π", "5^2π", "7854 mm²", "25pi", "π(5)^2"),
    ],
    "rectangle_area(1200[m], 50[m])": ["60,000", "60 000", "6 ha", "6万平方米", "sixty thousand"],
    "square_perimeter(12.5[cm])": ["（２０＋５）×２", "(20+5)x2 cm", "0.5 m", "0,5 m"],
    "square_area(6[cm])": ["6² cm²", "6 squared", "6**2", "6^3/6"],
    "square_perimeter(7.5[in])": ["2 ft 6 in", "2' 6\"", "2½ feet", '30"'],
    "90[min] + 45[min]": ["2 h 15 min", "2小时15分钟", "2.25 hours"],
    "square_diagonal(5[m])": ["5√2", "√50 m", "5 sqrt(2)", "5 root 2", "7.07", "7.1", "5根号2米", "10/√2"],
    "circle_area(20[m])": ["1257", "1260", "1256"],
    "1 / 3": ["0.33", "1/3", "2/6", "33.3%", "one third", "三分之一"],
    "1 - pi": ["1 − π ≈ −2.14"],
    "3 - 8": ["-5", "−5", "x = -5", "negative five", "-(2+3)", "负5"],
    "rectangle_area(2[m], 50[cm])": ["1", "10000", "10000 cm²"],
    "3[usd] + 50[cent]": ["$3.50", "350 cents", "350c", "3 dollars and 50 cents"],
    "2[gbp] + pi * 3[gbp]": ["£(2 + 3π)"],
    "3[yuan] + 0.5[yuan]": ["3元5角"],
    "3[gbp] * 4 | Pens cost £3. What do 4 cost?": ["12 pounds", "£12"],
    "100[km] / 2[h]": ["50 km/h", "50 km", "50 kph"],
    SHARE: ["25%", "25", "25 percent", "百分之二十五", "1/4"],
    TO_ONE_PLACE: ["6.3", "6.3 cm²", "6.25 ≈ 6.3"],
    IN_SQUARE_CM: ["30000", "30,000 cm²"],
    PAIR: [
        "28 and 22",
        "28, 22",
        "area 28 m², perimeter 22 m",
        "22 m and 28 m²",
        "(1) 28 (2) 22",
        "a) 28 b) 22",
        "28 and 22 m",
    ],
    MATCH: ["25 and 28", "28, 25", "the second", "B", "the rectangle", "the first is smaller", "the second, by 3 cm²"],
    SMALLER: ["A", "the square", "B is bigger", "the rectangle is bigger than the square"],
    "compare(square_area(6[m]), rectangle_area(9[m], 4[m]))": ["the same", "一样大"],
}
WRONG = {
    RUG: ["28.1", "27.9", "30", "7x4=29", "-28", "28%", "29 = 7 × 4"],
    POND: ["80", "78", "78.4"],
    "1234[m] + 1000[m]": ["2230", "2.2 km"],
    "square_area(6[cm])": ["62"],
    PAIR: ["28 and 23"],
    MATCH: ["the first", "equal", "25 and 29", "the second, by 4 cm²"],
    SMALLER: ["B", "the square is bigger"],
}
UNGRADED = {
    RUG: [
        *(
            " ",
            "7 +",
            "7 × (4 +)",
            "1/0",
            "√-4",
            "not 28",
            "more than 28",
            "28 or 7",
            "28, 22",
            "不知道",
            "πr²",
        ),
        *("9" * 31, "1+" * 150 + "1", "(" * 40 + "1" + ")" * 40, "2" * 3000, "2^13", "(9^12)^12", "__import__('os')"),
    ],
    TO_ONE_PLACE: ["6.25", "25/4"],
    POND + " | A circle is 10 cm across. Find its area to 2 decimal places.": ["25π", "79"],
    IN_SQUARE_CM: ["3 m²"],
    PAIR: ["28", "22 and 28"],
    MATCH: ["28", "yes", "not the first", "the first or the second"],
    "compare(6[usd] / 2[kg], 8[usd] / 4[kg]) | 2 kg cost $6 and 4 kg cost $8. Which gives more?": ["the second"],
}
MISTAKES = [
    ("house 8,5,3, | Find the area.", "40", "missing_piece"),
    ("frame 12,9,7,4 | Find the area of the shaded region.", "108", "missing_piece"),
    ("stadium 9,6 | Find the area.", "68.1", "missing_piece"),
    ("stadium 9,6 | Find the perimeter.", "48.85", "inner_edge"),
    ("house 8,5,3,5 | Find the perimeter.", "36", "inner_edge"),
    ("l_shape 4,,,3,10,8 | Find the perimeter.", "40", "inner_edge"),  # the cut across, which is not drawn
    ("l_shape 4,,,3,10,8 | 求周长。", "42", "inner_edge"),  # the perimeters of two rectangles
    (RUG, "11", "area_perimeter_swap"),
    (RUG, "22 m", "area_perimeter_swap"),
    ("circumference_diameter(10[m])", "78.5", "area_perimeter_swap"),
    ("rectangle_perimeter(7[m], 4[m])", "11", "half_perimeter"),
    ("5[m^2] * 3 ^ 2", "15", "linear_scaling"),
    (IN_SQUARE_CM, "300", "linear_conversion"),
    (IN_SQUARE_CM, "3", "unconverted_units"),
    ("rectangle_area(1.5[m], 80[cm]) | What is its area in square metres?", "12000", "unconverted_units"),
    (IN_SQUARE_CM, "0.0003", "conversion_direction"),
    ("circle_area(circle_radius(6))", "36π", "radius_diameter_swap"),
    ("circle_area(circle_radius(10)) - circle_area(circle_radius(6))", "64π", "radius_diameter_swap"),
    ("solve(circumference_radius(x), 31.4[m])", "10", "radius_diameter_swap"),
    ("circle_area(5[m]) / 2", "78.5", "missing_half"),
    ("pyramid_volume(10[m^2], 6[m])", "60", "missing_third"),
    ("sphere_surface(5[m])", "100", "missing_pi"),
    ("cone_lateral(3, 5)", "12π", "slant_height_swap"),
    ("cone_volume(3, 4)", "15π", "slant_height_swap"),
    ("parallelogram_area(8[m], 4[m]) | A parallelogram has base 8 m, side 5 m, height 4 m.", "40", "slant_height_swap"),
    ("cylinder_surface(3, 5)", "30π", "missing_faces"),
    ("cylinder_surface(3, 5)", "39π", "missing_faces"),
    ("cuboid_surface(5, 4, 3)", "47", "missing_faces"),
    ("cylinder_lateral(3, 5)", "48π", "extra_faces"),
    ("cube_volume(5[m])", "150", "volume_surface_swap"),
    ("cube_volume(5[m])", "15", "power_as_product"),
    ("cylinder_volume(3, 5)", "15π", "missing_power"),
    ("hypotenuse(6, 8)", "100", "missing_root"),
    ("hypotenuse(6, 8)", "14", "pythagoras_misused"),
    ("solve(hypotenuse(6, x), 10)", "11.66", "pythagoras_misused"),
    ("sine_opposite(10[m], 35[deg])", "8.19", "trig_ratio_swap"),
    ("solve(tangent_opposite(30[m], x), 20[m])", "41.8°", "trig_ratio_swap"),
    ("solve(tangent_opposite(30[m], x), 20[m])", "56.3°", "wrong_side"),
    ("solve(sine_opposite(x, 35[deg]), 10[m])", "5.74", "wrong_side"),
    ("sine_opposite(10[m], 40[deg])", "7.45", "radians_mode"),
    ("solve(tangent_opposite(30[m], x), 20[m])", "0.588", "radians_mode"),
    ("similar_side(6[cm], 4[cm], 10[cm])", "2.4", "inverted_ratio"),
    ("similar_side(6[cm], 4[cm], 10[cm])", "12", "added_for_scaled"),
    ("slope(1, 2, 5, 12)", "0.4", "rise_run_swap"),
    ("slope(1, 2, 5, 12)", "-2.5", "sign_slip"),
    ("point_distance(1, 2, 4, 6)", "7", "pythagoras_misused"),
    ("midpoint_coordinate(3, 11)", "14", "missing_half"),
    ("regular_interior_angle(8)", "45", "interior_exterior_swap"),
    ("inscribed_angle(80[deg])", "160", "centre_edge_swap"),
    ("semicircle_perimeter(7[m])", "7π", "missing_edges"),
    ("sector_area(6[m], 50[deg])", "36π", "whole_for_part"),
    ("ring_area(7[m], 4[m])", "9π", "squared_the_difference"),
    ("open_box_surface(5, 4, 3)", "94", "extra_faces"),
    ("squares_fit(11[cm], 8[cm], 3[cm])", "9", "pieces_for_wholes"),
    ("common_measure(12[m], 18[m])", "36", "factor_multiple_swap"),
    ("supplement(50[deg])", "40°", "angle_total"),
    ("ceil(50 / 8)", "6", "rounding_direction"),
    ("ceil(50 / 8)", "6.25", "not_whole"),
    ("(3 + 4) * 5", "7", "stopped_early"),
    ("12 / 3", "0.25", "reversed_division"),
    ("320 + 85", "235", "wrong_operation"),
    (TO_ONE_PLACE, "6.2", "rounding_slip"),
    ("1 / 3", "0.3", "rough_rounding"),
    (RUG, "28 kg", "unit_dimension"),
    (RUG, "28 ft²", "unit_scale"),
    (PAIR, "28 and 11", "half_perimeter"),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["answer"])
def test_cases(case):
    result = mark(case["answer"], run(case["tree"]))
    assert (result.verdict, result.mistake) == (case["verdict"], case["mistake"])


@pytest.mark.parametrize("problem, typed", rows(RIGHT))
def test_right(problem, typed):
    assert mark(typed, run(problem)).verdict == "right"


@pytest.mark.parametrize("problem, typed", rows(WRONG))
def test_wrong_for_no_known_reason(problem, typed):
    result = mark(typed, run(problem))
    assert (result.verdict, result.mistake) == ("wrong", None)


@pytest.mark.parametrize("problem, typed", rows(UNGRADED), ids=lambda text: text[:30])
def test_ungraded(problem, typed):
    assert mark(typed, run(problem)).verdict == "ungraded"


@pytest.mark.parametrize("problem, typed, mistake", MISTAKES)
def test_mistake_is_named_without_giving_any_number_away(problem, typed, mistake):
    result = mark(typed, run(problem))
    assert (result.verdict, result.mistake) == ("wrong", mistake)
    assert not any(map(str.isdigit, result.feedback.split(": ", 1)[-1]))


def test_a_forgotten_piece_is_named_by_its_shape():
    house = run("house 8,5,3, | Find the area.")
    assert "a triangle" in mark("40", house).feedback and "a rectangle" in mark("12", house).feedback
    assert mark("46", run("l_shape 4,,,3,10,8 | Find the perimeter.")).mistake != "inner_edge"  # an outer side twice


def test_every_mistake_has_a_case_and_is_documented():
    names = {misconception.name for misconception in [*MISCONCEPTIONS, *SLIPS]}
    manual = (TESTS.parent / "docs/reference/marking.md").read_text(encoding="utf-8")
    assert names == {mistake for *_, mistake in MISTAKES}
    assert [name for name in names if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("typed, read_as", [("2,5 cm", "2.5 cm"), ("6² cm²", "6² cm²"), ("7x4", "7 × 4"), ("?", None)])
def test_says_how_it_read_the_answer(typed, read_as):
    assert mark(typed, run(RUG)).read_as == read_as


def test_feedback_is_in_the_language_of_the_problem():
    assert "直径当成了半径" in mark("314", run(POND + " | 圆的直径是10厘米，求面积。")).feedback


def test_the_shown_answer_is_right_and_another_is_not(bank_rows, execution_of):
    for row in bank_rows[::5]:
        execution = execution_of(row)
        shown = "; ".join(shown_answer(answer, execution.problem).text for answer in execution.answers)
        other = "; ".join(f"{answer.value * 1.37 + 1.9:.4f}" for answer in execution.answers)
        assert mark(shown, execution).verdict == "right", (row.text, shown)
        assert mark(other, execution).verdict != "right", (row.text, other)


PIECES = [
    *"0127.,+-*/^()x=%π√²½$ :",
    "m",
    " cm",
    "ft",
    " or ",
    "米",
    "二十",
    "分之",
    "sqrt",
    "one",
    " per ",
    "first",
    " by ",
]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20), st.sampled_from([POND, MATCH])
)
def test_anything_typed_gets_feedback(typed, problem):
    assert mark(typed, run(problem)).feedback


@pytest.mark.parametrize(
    "typed, verdict", [("3.4", "right"), ("3.4万", "right"), ("34000元", "right"), ("3.4元", "wrong")]
)
def test_an_answer_asked_for_in_ten_thousands(execution_of, typed, verdict):
    row = Row("计划4万元，节约15%，实际多少万元？", tree="{40000} * (1 - {15%})")
    assert mark(typed, execution_of(row)).verdict == verdict
