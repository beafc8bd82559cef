import pytest

from geotutor.figures import figure_in_letters
from geotutor.student.by_hand import RESULT, offers, setup_of, setups, solve_setup
from kg.formulas import FORMULAS
from kg.objects import OBJECTS
from solver.errors import InputError
from solver.problem import Problem
from solver.reading.reader import read_problem
from solver.trees.queries import formulas_in


def answer(solution):
    return solution.answers[0].value, str(solution.answers[0].unit)


def test_every_formula_can_be_reached_and_every_quantity_has_a_name_of_its_own():
    relations = [relation for setup in setups().values() for relation in setup.relations]
    assert {formula.name for one in relations for formula in formulas_in(one.expression)} == set(FORMULAS)
    for name, kind in OBJECTS.items():
        blanks = setups()[name].blanks
        assert set(blanks) == set(kind.quantities)
        for words in zip(*(blank.label for blank in blanks.values()), strict=True):
            assert len(set(words)) == len(words), name


def test_every_formula_is_drawn_before_any_number_is_known():
    for formula in FORMULAS.values():
        assert "= ?" not in figure_in_letters(formula, "en").svg
    assert figure_in_letters(FORMULAS["cone_volume"], "en").description == "Cone. r: radius; h: height."


def test_deduction_finds_the_steps_from_the_texts_numbers_and_keeps_its_unit():
    problem = read_problem("A $3 drum is 20 cm across and 50 cm tall. How many litres? Use 3.14 for pi.")
    drum = setups()["cylinder"]
    assert list(offers(drum.blanks["height"], problem)) == ["20 cm", "50 cm"]
    solution = solve_setup(drum, {"diameter": "20 cm", "height": "50 cm"}, "volume", problem)
    assert str(solution.tree) == "cylinder_volume(circle_radius({20}[cm]), {50}[cm])"
    assert answer(solution) == (15.7, "L")


def test_any_argument_can_be_sought_from_typed_numbers():
    triangle = setup_of(FORMULAS["triangle_area"])
    assert answer(solve_setup(triangle, {RESULT: "1½ m²", "base": "50 cm"}, "height", Problem())) == (6, "m")


@pytest.mark.parametrize(
    "shape, known, wanted, said",
    [
        ("rectangle", {"length": "8"}, "area", "one more measurement, such as the width"),
        ("cuboid", {"length": "8"}, "diagonal", "more measurements to find the diagonal"),
        ("circle", {"radius": "5", "diameter": "12"}, "area", "doesn't fit"),
    ],
)
def test_what_is_missing_or_at_odds_is_named(shape, known, wanted, said):
    assert said in solve_setup(setups()[shape], known, wanted, Problem()).reason.words.en


@pytest.mark.parametrize("typed", ["abc", "2 or 3", "2+", "5 blorps", "5 kg", "9^9^9^9"])
def test_a_blank_that_is_not_one_measurement_is_not_guessed_at(typed):
    with pytest.raises(InputError):
        solve_setup(setups()["cylinder"], {"radius": typed, "height": "2"}, "volume", Problem())
