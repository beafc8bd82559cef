import pytest

from data.rows import Row
from geotutor.student.plans import plans_of, question_between
from solver.solution import Reading, Solution

PIZZA = "A pizza is 30 cm across. It is cut into 8 slices. How big is it?"
WHOLE = "circle_area(circle_radius({30}))"


@pytest.fixture
def plans(execution_of):
    def offer(text, *trees):
        readings = tuple(Reading.of(execution_of(Row(text, tree=tree))) for tree in trees)
        return plans_of(Solution("unsure", readings[0].problem, readings, 0.5, None))

    return offer


@pytest.mark.parametrize(
    "text, trees, question",
    [
        (PIZZA, [WHOLE, WHOLE + " / {8}"], "The whole thing, or one of 8 equal parts?"),
        (
            PIZZA,
            [WHOLE, "circumference_diameter({30})", WHOLE + " / {8}"],
            "The whole thing, the distance around it, or one of 8 equal parts?",
        ),
        (
            "A pond is 30 m. Find its area.",
            [WHOLE, "circle_area({30})"],
            "30 m is the diameter, or 30 m is the radius?",
        ),
        ("70 ride in vans of 8. How many vans?", ["ceil({70} / {8})", "floor({70} / {8})"], "Round up, or round down?"),
        (
            "A pen by a wall is 12 m by 8 m. How much fence?",
            ["{12} + 2 * {8}", "2 * {12} + {8}"],
            "12 m + 2 × 8 m, or 2 × 12 m + 8 m?",
        ),
        (
            "水池底面半径4米，深0.7米，水深0.5米，有多少水？",
            ["cylinder_volume({4}, {0.7})", "cylinder_volume({4}, {0.5})"],
            "高 0.7米，还是高 0.5米？",
        ),
        (PIZZA, [WHOLE], "Does this plan fit the problem?"),
    ],
)
def test_the_question_is_the_point_on_which_the_readings_differ(plans, text, trees, question):
    assert question_between(plans(text, *trees)) == question


@pytest.mark.parametrize("silly", ["ellipse_area({30}, {8})", "rectangle_area({30}, {30})", f"{WHOLE} + {WHOLE}"])
def test_what_no_teacher_would_offer_is_left_out(plans, silly):
    assert len(plans(PIZZA, WHOLE + " / {8}", silly)) == 1


def test_a_plan_is_two_lines_with_no_result(plans):
    [plan] = plans(PIZZA, WHOLE + " / {8}")
    assert plan.lines == ["Find the area of the pizza (diameter 30 cm).", "Work out the area of the pizza ÷ 8."]
