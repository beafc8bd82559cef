import pytest

from data.rows import Row
from solver.explaining.algebra import whole_formula
from solver.explaining.assumptions import assumptions
from solver.explaining.naming import gist, recipe
from solver.explaining.steps import comparison, worked_steps
from solver.explaining.values import shown_answer
from solver.explaining.visits import visits
from solver.trees.nodes import is_call, node_at, walk

RING = Row("The radii of a ring are 5 m and 3 m. Find its area.", tree="circle_area({5}) - circle_area({3})")


@pytest.mark.parametrize(
    "text, tree, working",
    [
        (RING.text, RING.tree, "A = πr²| = π × 5²| = 25π m²|A = πr²| = π × 3²| = 9π m²|25π − 9π = 16π m²"),
        ("Area 48 m², width 6 m.", "solve(rectangle_area(x, {6}), {48})", "A = l × w|l = A ÷ w| = 48 ÷ 6| = 8 m"),
        (
            "Perimeter 90 m, twice as long as wide.",
            "solve(rectangle_perimeter(2 * x, x), {90})",
            "P = 2 × (l + w)|2 × (2w + w) = 90|6w = 90|w = 90 ÷ 6| = 15 m",
        ),
        (
            "A rug is 2 m by 50 cm. How many square centimetres?",
            "rectangle_area({2}, {50})",
            "2 m = 200 cm|A = l × w| = 200 × 50| = 10,000 cm²",
        ),
        ("A cube holds 8 L.", "solve(cube_volume(x), {8})", "8 L = 8 dm³|V = a³|a = ∛V| = ∛8| = 2 dm"),
        ("半径2厘米，求面积。", "circle_area({2})", "A = πr²| = 3.14 × 2²| = 12.56平方厘米"),
        ("Side 2.5 cm, to 1 decimal place.", "square_area({2.5})", "A = a²| = 2.5²| = 6.25 cm²|6.25 cm² ≈ 6.3 cm²"),
    ],
)
def test_worked_steps(execution_of, text, tree, working):
    steps = worked_steps(execution_of(Row(text, tree=tree)))
    assert "|".join(line.text for step in steps for line in step.lines) == working


@pytest.mark.parametrize(
    "text, tree, shown",
    [
        (RING.text, RING.tree, "16π m² ≈ 50.27 m²"),
        ("3 pens at $1.50", "{3} * {1.5}", "$4.50"),
        ("a side of 1/3 ft", "square_perimeter({1/3})", "4/3 ft ≈ 1.33 ft"),
        ("What percent of 80 is 20?", "{20} / {80} * 100", "25%"),
        ("side 4 cm, to 2 decimal places", "square_area({4})", "16.00 cm²"),
    ],
)
def test_shown_answers(execution_of, text, tree, shown):
    execution = execution_of(Row(text, tree=tree))
    assert shown_answer(execution.answers[0], execution.problem).text == shown


def test_a_comparison_says_which_is_greater_and_by_how_much(execution_of):
    execution = execution_of(Row("A 5 m square, or 30 m²?", tree="compare(square_area({5}), {30})"))
    assert comparison(execution) == "The second (30 m²) is greater, by 5 m²."


def test_each_argument_is_visited_with_its_words_and_graph_node(execution_of):
    stops = visits(execution_of(RING))
    assert [(stop.path, stop.givens) for stop in stops] == [
        ((0, 0), {0}),
        ((0,), {0}),
        ((1, 0), {1}),
        ((1,), {1}),
        ((), {0, 1}),
    ]
    assert (stops[0].title, stops[0].graph_nodes) == ("Radius", {"circle_area.radius"})
    assert "centre to the edge" in stops[0].meaning
    assert "25π m²" in stops[1].source


@pytest.mark.parametrize(
    "row, formula",
    [
        (RING, "π × (r₁² − r₂²)"),
        (Row("Volume 90 cm³.", tree="solve(sphere_volume(x), {90})"), "∛(3V ÷ (4π))"),
        (Row("10 cm across", tree="circle_area(circle_radius({10}))"), "πd² ÷ 4"),
    ],
)
def test_the_whole_solution_as_one_formula(execution_of, row, formula):
    assert whole_formula(execution_of(row)).formulas[0].text == formula


def test_a_reading_in_a_childs_words(execution_of):
    execution = execution_of(Row("A garden is 8 m by 5 m.", tree="rectangle_perimeter({8}, {5})"))
    assert gist(execution) == "the distance around the garden"
    assert recipe(execution.tree, "en") == "perimeter of a rectangle (length 8 m, width 5 m)"


def test_every_bank_tree_is_explained_in_words_of_its_own_language(bank_rows, execution_of):
    for row in bank_rows:
        execution = execution_of(row)
        steps, stops = worked_steps(execution), visits(execution)
        has_working = any(node.args and not is_call(node, "both") for _, node in walk(execution.tree))
        assert steps or not has_working, row.text
        assert {node_at(execution.tree, stop.path) for stop in stops} == {
            node for _, node in walk(execution.tree) if not is_call(node, "both", "compare")
        }
        for words in [gist(execution), *(step.title for step in steps), *(stop.title for stop in stops)]:
            assert "_" not in words
            assert any("一" <= letter <= "鿿" for letter in words) == (execution.problem.language == "zh"), row.text
        whole = whole_formula(execution)
        assert whole is None or len(whole.formulas) == len(row.answers)


@pytest.mark.parametrize(
    "text, tree, last_line",
    [
        ("3 pens cost $10.", "{10} / {3}", "10 ÷ 3 = $10/3 ≈ $3.33"),
        ("130 children, 40 to a bus.", "ceil({130} / {40})", "3.25 → 4"),
        ("Is 3/8 or 2/5 more?", "compare({3/8}, {2/5})", "0.375 < 0.4"),
    ],
)
def test_the_last_step_is_one_that_a_child_can_read(execution_of, text, tree, last_line):
    assert worked_steps(execution_of(Row(text, tree=tree)))[-1].lines[-1].text == last_line


def test_a_number_that_was_rewritten_is_shown_as_it_was_read(execution_of):
    execution = execution_of(Row("A rug is 3 m 20 cm by 1,200 cm.", tree="rectangle_area({3.2}, {1200})"))
    assert assumptions(execution) == ["I used: 3.2 m, 1200 cm.", "“3 m 20 cm” is 3.2 m."]
