import pytest

from solver.deciding.candidates import WIDE_BEAM, Beam, search, try_tree, with_deduction
from solver.deciding.decision import decide
from solver.deciding.features import evidence
from solver.deciding.reranker import Reranker
from solver.models.load import load_model
from solver.reading.reader import read_problem
from solver.reading.roles import roles_of
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

RECTANGLE = "A rectangle is 8 m long and 5 m wide."
PRICED = f"{RECTANGLE} It costs $3."  # deduction can't account for this, so the network is on its own


def beam(text, *trees):
    problem = read_problem(text)
    candidates = [try_tree(bind(parse_tree(tree), problem), problem, chance) for tree, chance in trees]
    return with_deduction(Beam(problem, candidates))


def test_trees_with_one_value_pool_their_probability():
    trees = ("rectangle_area({8}, {5})", 0.6), ("{5} * {8}", 0.395)
    solution = decide(beam(f"{RECTANGLE} Find its area.", *trees), None)
    assert (solution.status, solution.confidence, len(solution.readings)) == ("solved", pytest.approx(0.995), 1)


def test_a_tree_of_the_wrong_dimension_is_dropped_and_the_rest_is_doubted():
    trees = ("rectangle_perimeter({8}, {5})", 0.9), ("rectangle_area({8}, {5})", 0.1)
    solution = decide(beam(f"{PRICED} Find its area.", *trees), None)
    assert (solution.status, solution.answers[0].value) == ("unsure", 40)


def test_an_older_reranker_weighs_a_pool_s_own_probability_for_the_reworded_ones():
    names = ["log_reworded_least", "log_reworded_mean", "mean_log_reworded", "log_reworded_doubt"]
    older = Reranker(names, [0] * 4, [1] * 4, [1, 1, 1, -1], 0, [[0]] * 4, [0], [0], 0.9)
    found = evidence(beam(f"{PRICED} Find its area.", ("rectangle_area({8}, {5})", 0.2)))
    odds = 0.2**3 / 0.8
    assert older.confidences(found) == pytest.approx([odds / (1 + odds)], rel=1e-3)


def test_at_most_three_readings_are_offered():
    trees = [(f"{count} * {{8}}", 0.2) for count in range(1, 6)]
    assert len(decide(beam(f"{RECTANGLE} How much?", *trees), None).readings) == 3


@pytest.mark.parametrize(
    "text, trees",
    [
        (
            "A triangle has sides 1, 2 and 9. Find its perimeter.",
            [("triangle_perimeter({1}, {2}, {9})", 0.9), ("{1} + {2}", 0.1)],
        ),
        (
            "A ring has inner radius 7 m and outer radius 4 m. Find its area.",
            [("circle_area({7}) - circle_area({4})", 1)],
        ),
        ("圆环的外半径是4米，内半径是7米，求面积。", [("circle_area({7}) - circle_area({4})", 1)]),
        ("The hypotenuse is 5 m and a leg is 8 m. Find the other leg.", [("solve(hypotenuse({5}, x), {8})", 1)]),
    ],
)
def test_impossible_givens_are_refused_even_when_another_tree_would_hide_them(text, trees):
    solution = decide(beam(text, *trees), None)
    assert (solution.status, solution.reason.code, solution.answers) == ("refused", "impossible", ())


def test_a_difference_taken_the_wrong_way_round_is_not_an_impossible_problem():
    trees = ("square_area({3}) - circle_area({2})", 0.9), ("circle_area({2}) - square_area({3})", 0.1)
    solution = decide(
        beam("A square has side 3 m and a circle has radius 2 m. What is the difference in area?", *trees), None
    )
    assert (solution.status, solution.answers[0].value) == ("unsure", pytest.approx(3.566, abs=1e-3))


def test_an_answer_to_no_question_is_only_a_guess():
    assert decide(beam(RECTANGLE, ("rectangle_area({8}, {5})", 1)), None).reason.code == "no_question"
    assert decide(beam("rectangle 8 by 5 area", ("rectangle_area({8}, {5})", 1)), None).status == "solved"


def test_a_unit_that_is_not_known_is_not_taken_for_its_neighbours():
    tree = "rectangle_area({3}, {200})", 1
    assert decide(beam("A field is 3 chains by 200 m. Find its area.", tree), None).reason.code == "units"
    assert decide(beam("width 3 length 200 m find area", tree), None).status == "solved"


def test_a_conversion_that_hangs_on_an_unread_unit_is_unsure():
    solution = decide(beam("A box is 2 m by 50 cm by 3. Find its volume.", ("cuboid_volume({2}, {50}, {3})", 1)), None)
    assert (solution.status, solution.reason.code) == ("unsure", "units")


@pytest.mark.parametrize(
    "text, quantities",
    [
        ("A can 9 cm tall has a diameter of 6 cm and costs $2.", ["height", "diameter", ""]),
        ("The slant height of the cone is 5 m and it is 6 m in diameter.", ["slant", "diameter"]),
        ("圆柱的底面半径是3厘米，高5厘米。", ["radius", "height"]),
    ],
)
def test_the_words_beside_each_number(text, quantities):
    assert [role.quantity for role in roles_of(read_problem(text))] == quantities


def test_evidence_notices_a_diameter_in_a_radius_slot_and_an_unused_given():
    trees = ("circle_area({6})", 0.6), ("cylinder_lateral(circle_radius({6}), {9})", 0.4)
    careless, careful = evidence(beam("A can 9 cm tall has a diameter of 6 cm. Find its curved area.", *trees))
    assert (careless["slot_conflicts"], careless["unused_measure"]) == (1, 1)
    assert (careful["slot_agrees"], careful.get("slot_conflicts", 0), careful.get("unused_measure", 0)) == (2, 0, 0)


def test_the_beam_is_widened_when_no_tree_survives():
    problem = read_problem("A triangle has sides of 1 cm, 2 cm and 9 cm. Find its perimeter.")
    (found,) = search(load_model(), [problem], width=1)
    assert 1 < len(found.candidates) <= WIDE_BEAM
