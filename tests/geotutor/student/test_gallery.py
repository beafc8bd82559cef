import math
from random import Random

import pytest

from geotutor.student.gallery import GALLERY, with_fresh_numbers
from geotutor.student.relabelling import moved, relabelled
from solver.diagrams.diagram import Label
from solver.diagrams.solving_figures import solve_diagram
from solver.errors import InputError

CASES = {
    "l_shape": ("4,,,3,10,8", 50),
    "t_shape": ("11,3,,6,4,,,", 57),
    "u_shape": ("3,5,5,,,8,11,", 63),
    "house": ("8,5,3,", 52),
    "stadium": ("9,6", 54 + 9 * math.pi),
    "frame": ("12,9,7,4", 80),
    "circle_in_square": ("10,", 100 - 25 * math.pi),
    "ring": ("6,4", 20 * math.pi),
    "right_triangle": ("8,,6", 24),
    "cube": ("3", 27),
    "cuboid": ("3,4,5", 60),
    "prism": ("6,4,10", 120),
    "cylinder": (",6,10", 90 * math.pi),
    "cone": ("3,,,5", 12 * math.pi),
    "square_pyramid": ("6,4,", 48),
    "sphere": ("3,", 36 * math.pi),
    "hemisphere": (",6", 18 * math.pi),
}


def filled(name):
    return GALLERY[name].filled([number and f"{number} cm" for number in CASES[name][0].split(",")])


def area(diagram):
    return solve_diagram(diagram, "Find the area.").answers[0].unrounded


@pytest.mark.parametrize("name", GALLERY)
def test_each_figure_is_solved_from_its_numbers(name):
    solution = solve_diagram(filled(name), GALLERY[name].question.en)
    assert (solution.status, solution.answers[0].unrounded) == ("solved", pytest.approx(CASES[name][1]))


@pytest.mark.parametrize("name", GALLERY)
def test_a_drill_is_solved_and_has_fresh_numbers(name):
    diagrams = [with_fresh_numbers(name, Random(seed)) for seed in range(3)]
    assert len(set(diagrams)) > 1
    assert {solve_diagram(diagram, GALLERY[name].question.zh).status for diagram in diagrams} == {"solved"}


def test_a_label_is_changed_moved_swapped_and_removed():
    shape = filled("l_shape")
    top, right, bottom, _ = shape.labels
    assert area(relabelled(shape, bottom, " 12  cm")) == 56
    assert area(moved(shape, right, Label("", "length", (1, 2)))) == 62
    assert area(moved(shape, top, right)) == 52
    assert solve_diagram(relabelled(shape, top, ""), "Find the area.").status == "refused"


@pytest.mark.parametrize("kind, text", [("length", "twelve-ish"), ("length", "40°"), ("angle", "4 cm")])
def test_a_label_that_cannot_stand_there_is_refused(kind, text):
    with pytest.raises(InputError, match=text):
        relabelled(filled("l_shape"), Label("", kind, (0, 1, 2)[: 2 + (kind == "angle")]), text)
