"""Steps, sentences and answers, for the later syllabus and for stories."""

from dataclasses import replace

import pytest

from data.rows import Row
from kg.units import NO_UNIT, Unit
from solver.explaining.algebra import whole_formula
from solver.explaining.final_answers import final_answers
from solver.explaining.naming import recipe
from solver.explaining.outline import outline
from solver.explaining.steps import worked_steps
from solver.explaining.values import shown_answer
from solver.explaining.visits import visits
from solver.problem import Asked, Choice, Problem
from solver.trees.execution import Execution
from solver.trees.nodes import Number
from solver.trees.parser import parse_tree

PLAIN = Problem()


def run(tree, problem=PLAIN):
    return Execution(parse_tree(tree), problem)


def lines_of(execution):
    return "|".join(line.text for step in worked_steps(execution) for line in step.lines)


@pytest.mark.parametrize(
    "tree, working",
    [
        ("solve(tangent_opposite(30[m], x), 20[m])", "tan θ = a/b|tan θ = 20/30|θ = tan⁻¹(20/30)| ≈ 33.69°"),
        ("sine_opposite(20[m], 60)", "sin θ = a/c|sin 60° = a/20|a = 20 × sin 60°| = 20 × (√3/2)| = 10√3 m"),
        ("solve(cosine_adjacent(x, 62), 7.4)", "cos θ = b/c|cos 62° = 7.4/c|c = 7.4 ÷ cos 62°| ≈ 15.76"),
        ("similar_side(6, 4, 10)", "q/p = b/a|q/6 = 10/4|q = 6 × 10 ÷ 4| = 15"),
        (
            "solve(sine_rule(8, 31, x), 12)",
            "b/sin B = a/sin A|12/sin B = 8/sin 31°|sin B = 12 × sin 31° ÷ 8|B = sin⁻¹(0.7726)| ≈ 50.58°",
        ),
        (
            "cosine_rule(5, 8, 120)",
            "c² = a² + b² − 2a × b × cos C|c² = 5² + 8² − 2 × 5 × 8 × cos 120°|c = √129",
        ),
        (
            "point_distance(-1, 4, 3, -2)",
            "d = √((x₂ − x₁)² + (y₂ − y₁)²)| = √((3 − (−1))² + (−2 − 4)²)| = √(4² + (−6)²)| = 2√13",
        ),
        ("solve(midpoint_coordinate(6, x), -6)", "M = (a + b) ÷ 2|(6 + b) ÷ 2 = −6|b = (−6) × 2 − 6| = −18"),
        (
            "other_root(solve(axis_distance(3, x), 5))",
            "d = |b − a|||b − 3| = 5|b = 5 + 3| = 8||b − 3| = 5|b = −5 + 3| = −2",
        ),
        (
            "ring_area(5, 3)",
            "A = πR²| = π × 5²| = 25π|A = πr²| = π × 3²| = 9π|A = πR² − πr²| = 25π − 9π| = 16π",
        ),
        (
            "similar_side(11[cm], 1[cm], 4[km])",
            "4 km = 400,000 cm|q/p = b/a|q/11 = 400,000/1|q = 11 × 400,000 ÷ 1| = 4,400,000 cm|4,400,000 cm = 44 km",
        ),
        ("0 - -3", "−(−3) = 3"),
        ("remainder(50, 8)", "50 − 6 × 8 = 2"),
        ("ceil(1344 / 33)", "1344 ÷ 33 = 448/11|40.73 → 41"),
    ],
)
def test_steps_read_as_a_textbooks(tree, working):
    assert lines_of(run(tree)) == working


def test_a_stated_root_has_a_step_of_its_own():
    execution = run("solve(tangent_opposite(x, 60), 30[m])", Problem(roots=((3, "1.73"),)))
    assert lines_of(execution).endswith("| = 10√3 m|√3 ≈ 1.73|10√3 m ≈ 17.3 m")


@pytest.mark.parametrize(
    "tree, shown",
    [
        ("equilateral_area(5[cm])", "25√3/4 cm² ≈ 10.83 cm²"),
        ("sphere_volume(2[cm])", "32π/3 cm³ ≈ 33.51 cm³"),
        ("square_diagonal(4.2)", "4.2√2 ≈ 5.94"),
        ("solve(circumference_diameter(x), 50)", "50/π ≈ 15.92"),
        ("solve(circumference_diameter(x), 15.7[cm])", "≈ 5 cm"),
        ("solve(rectangle_area(2 * x + 3, x), 10)", "(√89 − 3)/4 ≈ 1.61"),
        ("hypotenuse(6.9, 7.5)", "≈ 10.19"),
        ("solve(circle_area(x), 78.5)", "≈ 5"),
    ],
)
def test_exact_forms_are_those_that_a_textbook_prints(tree, shown):
    assert shown_answer(run(tree).answers[0], PLAIN).text == shown


@pytest.mark.parametrize(
    "text, tree, said",
    [
        (
            "A rectangular patio is 4 m by 3 m. Paving costs $12 per square metre. Find the cost.",
            "rectangle_area({4}, {3}) * {12}",
            "1 m² costs $12, and the area of the patio is 12 m².",
        ),
        (
            "A square lawn of side 16 m has a round pond of radius 3 m. What area is grass?",
            "square_area({16}) - circle_area({3})",
            "Take the area of the pond (9π m²) away from the area of the lawn (256 m²).",
        ),
        (
            "There are 11 bookcases. Each bookcase has 4 shelves. How many shelves are there?",
            "{11} * {4}",
            "There are 11 bookcases, with 4 shelves for each.",
        ),
        (
            "一块长方形菜地，长8米，宽5米，一半种白菜。",
            "rectangle_area({8}, {5}) / 2",
            "求菜地的面积（40平方米）的一半。",
        ),
        ("A zoo has 72 penguins and 9 seals. How many times as many penguins?", "{72} / {9}", ""),
    ],
)
def test_a_step_says_why_in_the_storys_words_or_says_nothing(execution_of, text, tree, said):
    assert worked_steps(execution_of(Row(text, tree=tree)))[-1].why == said


@pytest.mark.parametrize(
    "text, tree, title",
    [
        ("A tank is 5 m long, 3 m wide and 2 m high.", "cuboid_volume({5}, {3}, {2})", "volume of the tank"),
        ("A tank is 5 m long, 3 m wide and 2 m high.", "rectangle_area({5}, {3})", "area of the rectangle"),
        ("A goat is tied with a rope of 7 m.", "circle_area({7})", "area of the circle"),
        ("A roof has two slopes, each 42 ft by 16 ft.", "rectangle_area({42}, {16})", "area of the rectangle"),
        ("A semicircular rug has a radius of 2 m.", "circle_area({2}) / 2", "area of the circle"),
        ("A pond fills a square lawn of side 8 m.", "circle_area({8} / 2) * 1", "radius"),
    ],
)
def test_a_thing_is_named_only_where_the_formula_measures_all_of_it(execution_of, text, tree, title):
    assert worked_steps(execution_of(Row(text, tree=tree)))[0].title == f"Find the {title}"


@pytest.mark.parametrize(
    "label, title",
    [
        ("height of the tower", "Find the height of the tower"),
        ("AB", "Find AB"),
        ("how tall is the tower", "How tall is the tower?"),
        ("radius of the tank be", "Find the radius of the tank"),
        ("cos θ", "Find cos θ"),
        ("distance does it fly", "Find the total length"),
    ],
)
def test_the_last_step_takes_the_questions_words_where_they_make_a_title(label, title):
    assert worked_steps(run("2[m] + 3[m]", Problem(asked=(Asked(label=label),))))[-1].title == title


def test_visits_open_a_ring_and_go_through_repeated_working_once():
    stops = visits(run("ring_area(5, 3) * ring_area(5, 3)"))
    assert [(stop.path, stop.piece) for stop in stops] == [
        *(((0, 0), None), ((0, 1), None), ((0,), 0), ((0,), 1), ((0,), None)),
        *(((1,), None), ((), None)),
    ]
    assert (stops[3].title, stops[5].source) == ("Area of the smaller circle", "We found it earlier: 16π.")


@pytest.mark.parametrize(
    "tree, asked, finals",
    [
        ("8[cm] / 12[cm]", [Asked(form="ratio")], [("ratio", "2 : 3")]),
        ("circle_area(1) / square_area(2)", [Asked(form="ratio")], [("ratio", "π : 4")]),
        (
            "both(midpoint_coordinate(-4, 11), both(midpoint_coordinate(-3, -1), triangle_area(3, 4)))",
            [Asked(form="x", part="a"), Asked(form="y", part="a"), Asked(part="b")],
            [("point", "(a) (3.5, −2)"), ("area of the triangle", "(b) 6")],
        ),
        ("2 + 3", [Asked(label="number of ducks")], [("number of ducks", "5")]),
        ("2[m] + 3[m]", [Asked(label="height"), Asked(label="cost")], [("total length", "5 m")]),
    ],
)
def test_final_answers(tree, asked, finals):
    assert [(final.label, final.line) for final in final_answers(run(tree, Problem(asked=tuple(asked))))] == finals


@pytest.mark.parametrize(
    "tree, options, letter",
    [
        ("rectangle_area(2[m], 3[m])", "6[m] 6[cm^2] 60000[cm^2]", "C"),
        ("circle_area(7[cm])", "44 154 616", "B"),
        ("circle_area(7[cm])", "154 49pi", "B"),
        ("sphere_volume(21[cm])", "38808 4851", "A"),
        ("hypotenuse(5, 5)", "7.07 7.1 10", ""),
        ("75 / 2", "37 38", ""),
        ("8[cm] / 12[cm]", "3:2 4:6", "B"),
    ],
)
def test_the_letter_of_a_multiple_choice_goes_by_value_and_unit(tree, options, letter):
    def number(option):
        literal, _, unit = option.removesuffix("]").partition("[")
        return Number(literal, Unit.parse(unit) if unit else NO_UNIT)

    values = [tuple(map(number, option.split(":"))) for option in options.split()]
    problem = Problem(choices=tuple(Choice(name, (0, 0), each) for name, each in zip("ABC", values, strict=False)))
    problem = replace(problem, asked=(Asked(form="ratio" if ":" in options else ""),))
    assert final_answers(run(tree, problem))[0].choice == letter


@pytest.mark.parametrize(
    "tree, words",
    [
        ("solve(square_area(x), 49)", "side, when area of a square is 49"),
        ("solve(rectangle_area(2 * x, x), 50)", "width, when area of a rectangle (length 2 × width) is 50"),
        ("solve(3 * x + 1, 7)", "x, when 3 × x + 1 is 7"),
        ("slope(1, 2, 4, 8)", "slope of a line using (1, 2) and (4, 8)"),
    ],
)
def test_a_tree_in_words_names_its_unknown_and_pairs_its_points(tree, words):
    assert recipe(parse_tree(tree), "en") == words


@pytest.mark.parametrize(
    "tree, plan",
    [
        (
            "solve(point_distance(1, -2, 9, x), 10)",
            "We know that the distance between the points (1, −2) and (9, ?) is 10.",
        ),
        ("solve(rectangle_area(x, 8), 48)", "We know that the area of the rectangle (width 8) is 48."),
        ("square_area(solve(square_perimeter(x), 36))", "Find the side, given that the perimeter of the square is 36."),
    ],
)
def test_a_plan_says_what_each_number_is(tree, plan):
    assert outline(run(tree))[0] == plan


@pytest.mark.parametrize(
    "text, tree, steps",
    [
        (
            "A 30 cm rod is cut in the ratio 3 : 2. How long is the first piece?",
            "{30} * {3} / ({3} + {2})",
            ["Find the number of equal parts: 3 + 2 = 5", "How long is the first piece? 30 × 3 ÷ 5 = 18 cm"],
        ),
        (
            "4 pens cost $60. Find the cost of 7 pens.",
            "{60} * {7} / {4}",
            ["Multiply: 60 × 7 = $420", "Find the cost: 420 ÷ 4 = $105"],
        ),
        (
            "A litre of paint covers 8 m². How many litres does a wall of 80 m² take?",
            "{80} / {8}",
            ["How many litres does a wall of 80 m² take? 80 ÷ 8 = 10 L"],
        ),
        (
            "一块地40000平方米，每公顷收8吨。一共收多少吨？",
            "{40000} * {8}",
            ["一共收多少吨？40,000平方米 = 4公顷; 4 × 8 = 32吨"],
        ),
        (
            "What percent of 80 is 20?",
            "{20} / {80} * 100",
            ["Divide: 20 ÷ 80 = 0.25", "Find the percent: 0.25 × 100% = 25%"],
        ),
    ],
)
def test_shares_and_rates_are_worked_as_at_school(execution_of, text, tree, steps):
    worked = worked_steps(execution_of(Row(text, tree=tree)))
    assert [step.heads("; ".join(step.statements)) for step in worked] == steps


def test_a_pair_of_dimensions_is_told_apart(execution_of):
    text = "A rectangle is 3 m longer than it is wide, and its perimeter is 26 m. Find its dimensions."
    width = "solve(rectangle_perimeter(x + {3}, x), {26})"
    finals = final_answers(execution_of(Row(text, tree=f"both({width} + {{3}}, {width})")))
    assert [(final.label, final.text) for final in finals] == [("length", "8 m"), ("width", "5 m")]


def test_the_whole_formula_keeps_its_sine():
    assert whole_formula(run("sine_opposite(10[m], 30[deg])")).formulas[0].text == "c × sin θ"


def test_an_equation_with_a_common_multiple_in_it_has_no_whole_formula():
    assert whole_formula(run("solve(square_perimeter(x), common_multiple(8[cm], 6[cm]))")) is None
