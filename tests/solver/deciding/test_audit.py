import pytest

from solver.deciding.candidates import Beam, try_tree, with_deduction
from solver.deciding.decision import decide
from solver.deciding.parts import with_parts
from solver.reading.parts import single_questions
from solver.reading.reader import read_problem
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

MILES = "Take 5 miles = 8 km. How many km is 30 miles?"
GALLONS = "One cubic foot is about 7.5 gallons. How many gallons fill a 2 ft cube?"
EXTERNAL = "P divides the join of (1, 0) and (7, 0) externally in the ratio 3 : 2. Find its x-coordinate."
NORMAL = "The line through (0, 1) and (4, k) is normal to a line of slope 2. Find k."


def decided(problem, *trees):
    """As if the network had given these trees, with these probabilities."""
    problem = read_problem(problem) if isinstance(problem, str) else problem
    candidates = [try_tree(bind(parse_tree(tree), problem), problem, chance) for tree, chance in trees]
    return decide(with_deduction(Beam(problem, candidates)), None)


@pytest.mark.parametrize(
    "text, tree, code, words",
    [
        ("A lawn is 8 m by 3 m. Find its area. What is turf at $2?", "rectangle_area({8}, {3})", "unanswered", "turf"),
        ("A square has side √2 × 5 cm. Find its area.", "square_area({sqrt2})", "number", "√2 × 5"),
        ("A mat is [?] 8 m by 3 m. Find its area.", "rectangle_area({8}, {3})", "lost", "[?]"),
        ("A circular lid of diameter 8 m costs $2. Find its area.", "circle_area({8})", "role", "8 m"),
        ("70 children ride in vans of 8. How many vans are needed?", "{70} / {8}", "not_whole", "How many vans"),
        ("A door is 2 m by 1 m. 40% is painted. What area is unpainted?", "{2} * {1} * {40%}", "negation", "unpainted"),
        ("Of 50 hens, 20% do not lay. How many do not lay?", "{50} * (1 - {20%})", "negation", "not lay"),
        ("All of a 3 m cube except the top is oiled. What area is oiled?", "cube_surface({3})", "negation", "except"),
        ("An octagon has a 4 m wall. Find its perimeter.", "regular_polygon_perimeter(8, {4})", "assumed", "octagon"),
        (GALLONS, "cube_volume({2})", "unit", "7.5 gallons"),
        (EXTERNAL, "section_coordinate({1}, {7}, {3}, {2})", "qualifier", "externally"),
        (NORMAL, "solve(slope({0}, {1}, {4}, x), {2})", "qualifier", "normal to"),
        ("Two spokes make 70°. Find the reflex angle between them.", "supplement({70})", "qualifier", "reflex"),
        ("Radii of 6 m meet at 80°. How long is the major arc?", "arc_length({6}, {80})", "qualifier", "major"),
        (MILES, "{30} / {8} * {5}", "unit", "5 miles"),
        ("Solids of 2 m³ and 16 m³ are similar. What is the scale factor?", "{16} / {2}", "scale", "scale factor"),
        ("Share 10 and 4 less 1. Find both, smaller first.", "both({10} - {1}, {4} - {1})", "order", "smaller first"),
    ],
)
def test_a_veto_makes_a_certain_tree_unsure_and_names_the_words(text, tree, code, words):
    solution = decided(text, (tree, 1))
    assert (solution.status, solution.reason.code) == ("unsure", code)
    assert words in solution.problem.words_at(solution.reason.spans[0])
    assert words in solution.reason.words.en


@pytest.mark.parametrize(
    "text, tree",
    [
        ("A door is 2 m by 1 m. 40% is painted. What area is unpainted?", "{2} * {1} * (1 - {40%})"),
        ("Of 50 hens, 20% do not lay. How many do not lay?", "{50} * {20%}"),
        ("70 children ride in vans of 8. How many vans are needed?", "ceil({70} / {8})"),
        (MILES, "{30} * {8} / {5}"),
        (GALLONS, "cube_volume({2}) * {7.5}"),
        (EXTERNAL, "section_coordinate({1}, {7}, {3}, 0 - {2})"),
        (NORMAL, "solve(slope({0}, {1}, {4}, x) * {2}, 0 - 1)"),
        ("Two spokes make 70°. Find the reflex angle between them.", "360 - {70}"),
        ("A jug holds 2 L and a sip is 30 mL. About how many sips is that?", "{2} / {30}"),
        ("A disc of radius 5 m has a red spot of radius 1 m. What area is not red?", "ring_area({5}, {1})"),
        ("A seven-sided tile has edges that are all 3 cm. Find its perimeter.", "regular_polygon_perimeter(7, {3})"),
        (
            "Find the tangent from (6, 8) to the circle of radius 5 about the origin.",
            "solve(hypotenuse({5}, x), point_distance(0, 0, {6}, {8}))",
        ),
        ("A door is 2 m by 1 m. 40% is bare and the rest is painted. What area is unpainted?", "{2} * {1} * {40%}"),
        ("A class has 18 girls, 4 boys and 2 adults. How many are girls, not boys or adults?", "{18}"),
        ("小明买了3支笔，每支2元。小红没买，她想买5支。没买的笔要多少元？", "{5} * {2}"),
        ("Each interior angle of a polygon is 170°. How many sides has it?", "solve(regular_interior_angle(x), {170})"),
        ("梯形的上底与下底的和是28厘米，高是4厘米，面积是多少？", "{28} * {4} / 2"),
    ],
)
def test_the_right_tree_is_not_vetoed(text, tree):
    assert decided(text, (tree, 1)).status == "solved"


def test_turns_come_out_per_the_period_that_is_asked_for():
    solution = decided("A cart does 9 km/h on tyres 2 m round. How many turns per minute is that?", ("{9} / {2}", 1))
    assert (solution.status, solution.answers[0].value) == ("solved", 75)


def test_a_distance_leaves_a_coordinate_two_values_unless_the_words_choose():
    tree = ("solve(point_distance({1}, {2}, {9}, x), {10})", 1)
    reason = decided("P(1, 2) is 10 from Q(9, y). Find y.", tree).reason
    assert reason.code == "second_root" and "-4" in reason.words.en
    assert decided("P(1, 2) is 10 from Q(9, y). Find y, if it is positive.", tree).status == "solved"


def test_a_tree_that_a_complete_account_disputes_is_unsure():
    solution = decided("How much fencing goes round a field 9 m by 4 m?", ("rectangle_area({9}, {4})", 1))
    assert (solution.status, solution.reason.code) == ("unsure", "disputed")


def test_a_shaded_region_needs_its_figure():
    text = "In the figure, the square has side 8 cm. Find the shaded area."
    assert decided(text, ("square_area({8})", 1)).reason.code == "figure"


def test_too_few_measurements_are_not_made_up():
    solution = decided("A rhombus has side 7 cm. Find its area.", ("square_area({7})", 1))
    assert (solution.status, solution.reason.code) == ("unsure", "missing")


CONE = "The height and radius of a cone are 9 cm and 2 cm respectively. Find its volume."
RIGHT, SWAPPED = "cone_volume({2}, {9})", "cone_volume({9}, {2})"


def test_a_vouch_solves_what_the_network_hesitates_over():
    solution = decided(CONE, (SWAPPED, 0.6), (RIGHT, 0.3))
    assert (solution.status, solution.source) == ("solved", "network")
    assert str(solution.tree) == "cone_volume({2}[cm], {9}[cm])"
    assert "vouch" in [finding.code for finding in solution.findings]


def test_a_deduction_that_the_beam_lacks_leads_but_is_not_vouched_for():
    solution = decided(CONE, (SWAPPED, 0.999))
    assert (solution.status, solution.source) == ("unsure", "deduction")
    assert str(solution.tree) == "cone_volume({2}[cm], {9}[cm])"


@pytest.mark.parametrize("chance, status", [(0.7, "solved"), (0.2, "unsure")])
def test_a_story_is_vouched_for_only_as_the_networks_first_choice(chance, status):
    trees = sorted([("rectangle_area({3}, {2})", chance), ("2 * {3} * {2}", 0.9 - chance)], key=lambda item: -item[1])
    assert decided("Zoë's rug is 3 m by 2 m. Find its area.", *trees).status == status


@pytest.mark.parametrize(
    "text, tree",
    [
        ("A circle has radius 4 cm and diameter 11 cm. Find its area.", "circle_area({4})"),
        ("A triangle has sides 1, 2 and 9. Find its perimeter.", "{1} + {2} + {9}"),
    ],
)
def test_facts_that_are_vouched_for_can_be_impossible(text, tree):
    assert decided(text, (tree, 1)).reason.code == "impossible"


def test_a_wrong_tree_does_not_make_a_problem_impossible():
    text = "A plank is 90 cm and a pole is 2 m. By what length does the pole beat the plank?"
    assert decided(text, ("{90} - {2}", 0.99)).reason.code == "no_tree"
    assert decided(text, ("{90} - {2}", 0.99), ("{90} + {2}", 0.001)).status == "unsure"


LAWN = read_problem("A lawn is 8 m by 5 m. (a) Find its area. (b) Turf costs only $3 per m². Find the cost.")
AREA, COST = "rectangle_area({8}, {5})", "rectangle_area({8}, {5}) * {3}"


def in_parts(whole, *singles):
    return with_parts(decided(LAWN, whole), list(map(decided, single_questions(LAWN), singles)))


def test_a_question_that_the_whole_tree_lost_is_answered_alone():
    solution = in_parts((COST, 1), (AREA, 1), (COST, 1))
    assert (solution.status, [answer.value for answer in solution.answers]) == ("solved", [40, 120])


def test_each_part_has_its_own_status_and_the_whole_is_solved_only_if_all_are():
    solution = in_parts((COST, 1), (AREA, 1), (COST, 0.6))
    assert (solution.status, [part.status for part in solution.parts]) == ("unsure", ["solved", "unsure"])


def test_a_part_with_no_answer_is_named_and_the_other_keeps_its_own_letter():
    solution = in_parts(("none.missing", 1), (AREA, 1), ("none.missing", 1))
    assert (solution.status, solution.reason.code) == ("unsure", "unanswered")
    assert [(part.status, part.answer) for part in solution.parts] == [("solved", 0), ("refused", None)]
    assert [asked.part for asked in solution.readings[0].problem.asked] == ["a"]


def test_a_part_on_which_the_two_ways_disagree_is_unsure():
    solution = in_parts((f"both({AREA}, {COST})", 1), (AREA, 1), (f"{COST} * 2", 1))
    assert [part.status for part in solution.parts] == ["solved", "unsure"]
