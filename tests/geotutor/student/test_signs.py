import pytest

from geotutor.student.signs import signs_for
from solver.problem import Problem
from solver.trees.execution import Execution
from solver.trees.parser import parse_tree


@pytest.mark.parametrize(
    "tree, signs",
    [
        ("rectangle_perimeter(3[m], 2[m])", "²/×"),
        ("cuboid_surface(3[m], 2[m], 1[m])", "²³/×"),
        ("supplement(70[deg])", "²/×°"),
        ("circle_radius(8[m])", "π²/×"),
        ("solve(square_area(x), 50[m^2])", "²√/×"),
        ("hypotenuse(3, 4)", "π²³√/×°"),
    ],
)
def test_the_keys_go_by_grade_and_shape(tree, signs):
    assert signs_for(Execution(parse_tree(tree), Problem())) == signs
