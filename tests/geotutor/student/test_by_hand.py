import pytest

from geotutor.student.by_hand import Goal, goals_for, offers, solve_goal
from kg.formulas import FORMULAS, SHAPES
from solver.errors import InputError
from solver.problem import Problem
from solver.reading.reader import read_problem

CYLINDER = Goal(FORMULAS["cylinder_volume"])


def test_every_formula_can_be_reached_from_its_shape():
    assert {goal.formula.name for shape in SHAPES for goal in goals_for(shape)} == set(FORMULAS)


def test_the_texts_numbers_fill_the_blanks_and_its_unit_is_kept():
    problem = read_problem("A $3 drum is 20 cm across and 50 cm tall. How many litres? Use 3.14 for pi.")
    assert list(offers(CYLINDER.blanks[1], problem)) == ["20 cm", "50 cm"]
    solution = solve_goal(CYLINDER, {"radius": "20 cm ÷ 2 (from the diameter)", "height": "50 cm"}, problem)
    assert (solution.answers[0].value, str(solution.answers[0].unit)) == (15.7, "L")


def test_any_argument_can_be_sought_from_typed_numbers():
    solution = solve_goal(Goal(FORMULAS["triangle_area"], 1), {"result": "1½ m²", "base": "50 cm"}, Problem())
    assert (solution.answers[0].value, str(solution.answers[0].unit)) == (6, "m")


@pytest.mark.parametrize("typed", ["abc", "2 or 3", "2+", "5 cubits", "5 kg", "9^9^9^9"])
def test_a_blank_that_is_not_one_measurement_is_not_guessed_at(typed):
    with pytest.raises(InputError):
        solve_goal(CYLINDER, {"radius": typed, "height": "2"}, Problem())
