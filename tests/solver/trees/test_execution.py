import contextlib
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.formulas import FORMULAS
from kg.units import Unit
from solver.deciding.candidates import try_tree
from solver.errors import InputError
from solver.problem import Asked, Problem, Rounding, unit_name
from solver.reading.reader import read_problem
from solver.trees.checks import run_checks
from solver.trees.definitions import expand
from solver.trees.execution import Execution, execute
from solver.trees.nodes import Call, Number, X
from solver.trees.parser import parse_tree


def answers(tree, question=None):
    found = execute(parse_tree(tree), read_problem(question) if question else None)
    return "; ".join(f"{answer.exact} {unit_name(answer.unit) or ''}".strip() for answer in found)


@pytest.mark.parametrize(
    "tree, question, expected",
    [
        ("circle_area(5[m]) - circle_area(3[m])", None, "16*pi m^2"),
        ("hypotenuse(1[cm], 1[cm])", None, "sqrt(2) cm"),
        ("rectangle_area(2[m], 50[cm])", None, "1 m^2"),
        ("cuboid_volume(50[cm], 40[cm], 30[cm])", "How many litres?", "60 L"),
        ("circle_area(7[cm])", "Find the area. Take π = 22/7.", "154 cm^2"),
        ("circle_area(2[cm])", "求面积。", "314/25 cm^2"),
        ("rectangle_area(6[m], 3[m]) / square_area(30[cm])", None, "200"),
        ("rectangle_area(6[yd], 9[ft]) * 2[usd/yd^2]", None, "36 usd"),
        ("40000[yuan] * (1 - 15%)", "实际费用多少万元？", "17/5 wan*yuan"),
        ("15000000 * 5 / 6", "生产多少万套？", "1250 wan"),
        ("330[mi] / 11[gal]", None, "30 mi/gal"),
        ("210[mi] * 1[in] / 60[mi]", None, "7/2 in"),
        ("5[L] * 12[min]", "How many litres?", "60 L"),
        ("600[L] / 5[L]", "How many minutes?", "120 min"),
        ("8[h/day] * 7", "How many hours?", "56 h"),
        ("8[h/day] * 2[week]", "How many hours?", "112 h"),
        ("18[mi] * 5[day/week]", "How many miles?", "90 mi"),
        ("5[usd/day] * 3[week] * 7", "How much money?", "105 usd"),
        ("ceil(rectangle_area(5[m], 3[m]) * 0.3[L/m^2])", None, "5 L"),
        ("floor(0.3 / 0.1)", None, "3"),
        ("solve(rectangle_area(x, 6[m]), 48[m^2])", None, "8 m"),
        ("solve(rectangle_area(x, x + 3[m]), 40[m^2])", None, "5 m"),
        ("solve(rectangle_area(x, 10 - x), 25)", None, "5"),
        ("solve(x * (201 - x), 10100)", None, "100"),
        ("solve(hypotenuse(5[ft], x), 13[ft])", None, "12 ft"),
        ("solve(sphere_volume(x), 36pi[cm^3])", None, "3 cm"),
        ("solve(triangle_third_angle(x, x), 40[deg])", None, "70 deg"),
        ("solve(polygon_angle_sum(x), 720[deg])", None, "6"),
        ("solve(x + 9, 4)", None, "-5"),
        ("solve(x * solve(x + 1, 3), 10)", None, "5"),
        ("both(square_perimeter(5[m]), square_area(5[m]))", None, "20 m; 25 m^2"),
        ("compare(3[m], 295[cm])", None, "3 m; 59/20 m"),
    ],
)
def test_exact_answers(tree, question, expected):
    assert answers(tree, question) == expected


def test_a_cubic_is_solved_numerically():
    (answer,) = execute(parse_tree("solve(cuboid_volume(x, x + 1, x + 2), 100)"))
    assert answer.exact is None
    assert answer.value * (answer.value + 1) * (answer.value + 2) == pytest.approx(100)


@pytest.mark.parametrize(
    "tree, instruction, value",
    [
        ("2.5 ^ 2", "1 decimal place", 6.3),
        ("2.675", "2 decimal places", 2.68),
        ("100 * pi", "2 significant figures", 310),
    ],
)
def test_a_final_five_rounds_up(tree, instruction, value):
    assert execute(parse_tree(tree), read_problem(f"Find it to {instruction}."))[0].value == value


@pytest.mark.parametrize(
    "tree, code",
    [
        ("9^9^9^9", "too_large"),
        ("(((((((2^12)^12)^12)^12)^12)^12)^12)^12", "too_large"),
        ("((1.000001^12)^12)^12", "too_large"),
        ("1 / (2 - 2)", "undefined"),
        ("sqrt(1 - 2)", "undefined"),
        ("solve(x, x)", "no_solution"),
        ("solve(1 / (x - 2), 0)", "no_solution"),
        ("solve(hypotenuse(8, x), 5)", "no_solution"),
    ],
)
def test_trees_with_no_value(tree, code):
    with pytest.raises(InputError) as error:
        execute(parse_tree(tree))
    assert error.value.code == code


@pytest.mark.parametrize(
    "tree, question, failed",
    [
        ("triangle_perimeter(1[cm], 2[cm], 9[cm])", "Solve it.", "exists"),
        ("triangle_perimeter(1[cm], 2[cm], 3[cm])", "Solve it.", "exists"),
        ("triangle_area_heron(1[cm], 2[cm], 9[cm])", "Solve it.", "exists"),
        ("triangle_third_angle(100[deg], 90[deg])", "Solve it.", "exists"),
        ("cone_lateral(5[cm], 3[cm])", "Solve it.", "exists"),
        ("solve(polygon_angle_sum(x), 1000[deg])", "Solve it.", "exists"),
        ("square_area(-4[cm])", "Solve it.", "positive"),
        ("solve(rectangle_perimeter(x, 12[m]), 20[m])", "Solve it.", "positive"),
        ("circle_area(3[m]) - circle_area(5[m])", "Solve it.", "positive"),
        ("rectangle_area(square_area(2[m]), 3[m])", "Solve it.", "dimensions"),
        ("hypotenuse(41[deg], 76[deg])", "Solve it.", "dimensions"),
        ("cone_volume(8[cm], 7[usd])", "Solve it.", "dimensions"),
        ("square_area(2[m]) + 3[m]", "Solve it.", "dimensions"),
        ("rectangle_perimeter(2[m], 3[m])", "Find the area.", "asked"),
        ("rectangle_area(2[m], 3[m])", "Find the cost.", "asked"),
    ],
)
def test_a_check_fails(tree, question, failed):
    assert try_tree(parse_tree(tree), read_problem(question)).failures[0].name == failed


def test_every_row_gives_its_stored_answers_and_passes_its_checks(bank_rows):
    for row in bank_rows:
        execution = Execution(parse_tree(row.tree), read_problem(row.text))
        assert all(check.passed for check in run_checks(execution)), row.text
        for answer, stored in zip(execution.answers, row.answers, strict=True):
            unit = Unit.parse(stored.unit) if stored.unit and answer.unit.powers else answer.unit
            scale = answer.unit.size / unit.size if unit.dimension == answer.unit.dimension else 1
            assert answer.unrounded * scale == pytest.approx(stored.value, rel=1e-6), row.text


@pytest.mark.parametrize("name", FORMULAS)
def test_a_formula_agrees_with_its_expansion_and_can_be_solved_for_any_argument(name):
    arguments = tuple(map(Number, "657391"))[: len(FORMULAS[name].arguments)]
    arguments = arguments[::-1] if name in ("cone_lateral", "cone_surface") else arguments
    tree = Call(name, arguments)
    assert execute(tree)[0].exact == execute(expand(tree))[0].exact
    for place, argument in enumerate(arguments):
        equation = Call("solve", (Call(name, (*arguments[:place], X, *arguments[place + 1 :])), tree))
        if FORMULAS[name].variety == "tiled":
            with pytest.raises(InputError, match="No single value"):
                execute(equation)
        elif execute(equation)[0].value != pytest.approx(argument.size):
            assert execute(Call("other_root", (equation,)))[0].value == pytest.approx(argument.size)


@pytest.mark.parametrize(
    "tree, exact",
    [
        ("sine_opposite(10, 60)", "5*sqrt(3)"),
        ("sine_opposite(10, 35)", "None"),
        ("solve(tangent_opposite(5, x), 5sqrt3)", "60"),
        ("solve(tangent_opposite(x, 60) - x, 20)", "10 + 10*sqrt(3)"),
        ("solve(cosine_rule(3, 5, x), 7)", "120"),
        ("sine_opposite(10, solve(tangent_opposite(4, x), 3))", "6"),
        ("other_root(solve(sine_rule(5, 30, x), 5sqrt2))", "135"),
        ("solve(midpoint_coordinate(x, 6), 3)", "0"),
        ("solve(midpoint_coordinate(x, 2000000), 1000000)", "0"),
        ("solve(midpoint_coordinate(x, 6), -4)", "-14"),
        ("solve(slope(1000, 3, x, 4), 2)", "2001/2"),
        ("solve(slope(1, 2, 4, x), 0)", "2"),
        ("solve(vertices_area(1, 1, 2, 3, x, -6), 0)", "-5/2"),
        ("solve(point_distance(x, 4, -3, 4), 5)", "2"),
        ("other_root(solve(point_distance(x, 4, -3, 4), 5))", "-8"),
        ("other_root(solve(point_distance(x, 0, 1, 1), 2))", "1 - sqrt(3)"),
        ("other_root(solve(axis_distance(x, 3), 3))", "0"),
        ("0 - -3", "3"),
        ("remainder(50, 8)", "2"),
        ("remainder(0.3, 0.1)", "0"),
        ("common_measure(7.2, 4.5)", "9/10"),
        ("square_area({3sqrt3/2})", "27/4"),
    ],
)
def test_exact_values_of_the_later_syllabus(tree, exact):
    assert str(execute(parse_tree(tree))[0].exact) == exact


def test_a_steep_angle_is_found_beside_the_jump_in_the_tangent():
    assert execute(parse_tree("solve(tangent_opposite(1, x), 500)"))[0].value == pytest.approx(89.8854086)


def test_an_equation_with_one_root_has_no_other():
    with pytest.raises(InputError, match="no other solution"):
        execute(parse_tree("other_root(solve(2 * x, 6))"))


def test_a_stated_root_goes_into_the_simplified_answer():
    problem = Problem(roots=((3, "1.73"), (8, "2.82")))
    answers = execute(parse_tree("both(solve(tangent_opposite(x, 60), 30), square_diagonal(10))"), problem)
    assert [answer.value for answer in answers] == [17.3, 14.1]


def test_each_answer_has_its_own_rounding():
    roundings = Rounding("places", 0, "up"), Rounding("places", 1, multiple=5), None
    problem = Problem(asked=tuple(Asked(rounding=each) for each in roundings), rounding=Rounding("places", 1, "down"))
    assert [answer.value for answer in execute(parse_tree("both(2.1, both(2.3, 2.19))"), problem)] == [3, 2.5, 2.1]


@pytest.mark.parametrize(
    "tree, kind, value, unit",
    [
        ("6[L] / rectangle_area(20[cm], 15[cm])", "length", 20, "cm"),
        ("600[cm^3] / 5[mm]", "", 1200, "cm^2"),
        ("rectangle_area(3[m], 40[m]) * 2[km/h] * 1[min]", "volume", 4000, "m^3"),
        ("20[min] / 60 * 360", "angle", 120, "deg"),
        ("6[cm^2] * (2[km] / 1[cm]) ^ 2", "area", 24, "km^2"),
        ("remainder(2[m], 30[cm])", "length", 0.2, "m"),
    ],
)
def test_the_unit_of_an_answer_is_one_that_a_person_would_write(tree, kind, value, unit):
    (answer,) = execute(parse_tree(tree), Problem(asked=(Asked(kind),)))
    assert (answer.value, str(answer.unit)) == (pytest.approx(value), unit)


LEAVES = st.sampled_from(["0", "1", "2", "12", "0.5", "7[cm]", "3[L]", "2[usd/m^2]", "40[deg]", "pi"])
TREES = st.recursive(
    LEAVES,
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from("+-*/^"), inner).map(lambda parts: "({} {} {})".format(*parts)),
        st.tuples(st.sampled_from(["sqrt", "ceil", "circle_area"]), inner).map(lambda parts: "{}({})".format(*parts)),
        st.tuples(inner, st.sampled_from("+*/"), inner).map(lambda parts: "solve({} {} x, {})".format(*parts)),
    ),
    max_leaves=7,
)


@given(TREES)
def test_exact_values_agree_with_floats(text):
    with contextlib.suppress(InputError):
        execution = Execution(parse_tree(text), Problem())
        assert math.isclose(execution.answers[0].unrounded, execution.values[0], rel_tol=1e-6, abs_tol=1e-6)
