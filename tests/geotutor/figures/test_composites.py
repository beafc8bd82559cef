"""Shapes that the tree and the words both join are one figure, and no others are."""

import re

import pytest
import shapely

from geotutor.figures import figures_of, figures_to_guide, figures_to_pose
from geotutor.figures.card import BASE_FACE, HIGHLIGHT_FACE, PAPER
from geotutor.guide import Guide
from solver.problem import Problem
from solver.trees.execution import Execution
from solver.trees.nodes import walk
from solver.trees.parser import parse_tree
from tests.drawings import assert_legible, bold, elements, labels, points

PATH = "A path runs all round a lawn.", "rectangle_area({20} + 2 * {3}, {14} + 2 * {3}) - rectangle_area({20}, {14})"
SILO = "A silo has a hemispherical roof.", "cylinder_volume({4}, {13} - {4}) + hemisphere_volume({4})"
ROADS = "rectangle_area(80, 9) + rectangle_area(50, 9) - square_area(9)"
CUBE_AND_DOME = "cube_surface(9) - circle_area(3) + hemisphere_curved(3)"
JOINED = [
    (*PATH, "a rectangle with a rectangle inside"),
    ("A pond is dug in a lawn.", "rectangle_area(20, 12) - circle_area(3)", "a rectangle with a circle inside"),
    ("A square is inscribed.", "circle_area(8) - rhombus_area(16, 16)", "a circle with a square inside"),
    ("Four holes are punched.", "circle_area(9) - 4 * circle_area(1)", "a circle with 4 circles inside"),
    ("Find each corner left by an inscribed circle.", "square_area(8) - circle_area(4)", "a square with a circle in"),
    ("A cow is tied at each corner.", "square_area(8) - circle_area(4)", "a square with 4 quarter circles at its"),
    ("A corner is cut off.", "rectangle_area(9, 6) - square_area(2)", "a rectangle with a square at a corner"),
    ("A notch is cut.", "rectangle_area(9, 6) - rectangle_area(3, 2)", "a rectangle with a rectangle at its edge"),
    ("It has semicircular ends.", "rectangle_area(90, 60) + circle_area(30)", "a rectangle joined to 2 semicircles"),
    ("The front of a house.", "rectangle_area(9, 5) + triangle_area(9, 3)", "a rectangle joined to a triangle"),
    ("Two roads cross a field.", ROADS, "two paths that cross"),
    ("Two roads cross a field.", f"rectangle_area(80, 50) - ({ROADS})", "a rectangle with two paths across it"),
    (*SILO, "a cylinder with a hemisphere on top"),
    ("It has a hemispherical bottom.", SILO[1], "a hemisphere with a cylinder on top"),
    ("A cone is mounted on a hemisphere.", "cone_lateral(3, 5) + hemisphere_curved(3)", "a hemisphere with a cone on"),
    ("An ice-cream cone is filled.", "cone_volume(3, 9) + hemisphere_volume(3)", "a cone with a hemisphere on top"),
    ("A capsule.", "cylinder_volume(3, 12) + sphere_volume(3)", "a cylinder joined to 2 hemispheres"),
    ("A pipe.", "cylinder_volume(5, 20) - cylinder_volume(4, 20)", "a cylinder with a cylinder hollowed out"),
    ("A pipe.", "prism_volume(ring_area(5, 4), 20)", "a pipe"),
    ("A dome is fixed on top.", CUBE_AND_DOME, "a cube with a hemisphere on top"),
    ("A hollow is scooped out of the top.", CUBE_AND_DOME, "a cube with a hemisphere hollowed out"),
    ("Holes are drilled.", "cuboid_volume(16, 9, 4) - 5 * cone_volume(1, 2)", "a cuboid with 5 cones hollowed out"),
    ("A ball just fits in a box.", "cube_volume(8) - sphere_volume(4)", "a cube with a sphere inside"),
    ("A hollow ball is melted.", "sphere_volume(8) - sphere_volume(6)", "a sphere with a sphere hollowed out"),
]


def run(text, tree, language="en"):
    return Execution(parse_tree(tree), Problem(text, language))


def painted(figure, colour):
    outlines = (points(each) for each in elements(figure, "polygon") if each.get("fill") == colour)
    return shapely.union_all([shapely.Polygon([(at.real, at.imag) for at in outline]) for outline in outlines])


@pytest.mark.parametrize("text, tree, caption", JOINED)
def test_a_composite_is_one_legible_figure(text, tree, caption):
    [figure] = figures_of(run(text, tree))
    assert figure.caption.startswith(caption)
    assert figure.description.lower().startswith(caption)
    assert_legible(figure)
    [chinese] = figures_of(run(text, tree, "zh"), visiting=(0, 0))
    assert chinese.description.count("已突出显示") == 1 and not re.search("[a-z]", chinese.description)
    assert_legible(chinese)


@pytest.mark.parametrize(
    "text, tree",
    [
        ("Find the answer.", "rectangle_area(20, 12) - circle_area(3)"),
        ("How much larger is the lawn than the pond inside it?", "rectangle_area(20, 12) - circle_area(3)"),
        ("A pond is dug in a lawn.", "rectangle_area(20, 12) - circle_area(7)"),
        ("A pond is dug in a lawn.", "rectangle_area(20, 12) + circle_area(3)"),
        ("A hole is cut 2 cm from the top.", "rectangle_area(20, 12) - circle_area(3)"),
        ("A path runs round two sides.", "rectangle_area(14 + 1, 8 + 1) - rectangle_area(14, 8)"),
        ("Four coins' centres form a square, with a gap left.", "square_area(8) - circle_area(4)"),
        ("It has a semicircular bay.", "rectangle_area(6, 4) + semicircle_area(1)"),
        ("A cone on top of a cylinder.", "cylinder_volume(8, 3) + cone_volume(5, 12)"),
        ("A cylinder and a cone on a table are melted.", "cylinder_volume(3, 5) + cone_volume(3, 4)"),
        ("Find the total volume of a cylinder and a cone.", "cylinder_volume(3, 5) + cone_volume(3, 4)"),
        ("一个圆柱比等底等高的圆锥大多少？", "cylinder_volume(3, 5) - cone_volume(3, 5)"),
        ("A ball that just fits is lowered into a full can.", "cylinder_volume(3, 6) - sphere_volume(3)"),
        ("A toy fits in a case.", "cylinder_volume(3, 9) - cone_volume(3, 6) - hemisphere_volume(3)"),
    ],
)
def test_other_shapes_stay_apart(text, tree):
    assert len(figures_of(run(text, tree))) == tree.count("(")


@pytest.mark.parametrize("text, tree, _", JOINED[:8] + JOINED[11:12])
def test_the_shaded_share_is_the_share_that_the_tree_finds(text, tree, _):
    execution = run(text, tree)
    [figure] = figures_of(execution)
    whole = painted(figure, BASE_FACE)
    share = whole.difference(painted(figure, PAPER)).area / whole.area
    assert share == pytest.approx(execution.values[0] / execution.floats.of[0,], abs=0.01)


@pytest.mark.parametrize("text, is_tall", [("5 ft wide and 8 ft high", True), ("8 ft wide and 5 ft high", False)])
def test_a_wall_stands_as_the_words_say(text, is_tall):
    [figure] = figures_of(run(f"A wall {text} has a window.", "rectangle_area(5, 8) - rectangle_area(3, 2)"))
    left, top, right, bottom = painted(figure, BASE_FACE).bounds
    assert (bottom - top > right - left) == is_tall


def test_a_shared_measure_has_one_label_and_the_problems_own_numbers_are_shown():
    [silo], [path] = figures_of(run(*SILO)), figures_of(run(*PATH))
    assert labels(silo) == ["r = 4", "h = 9", "13", "whole volume = ?"]
    assert labels(path) == ["26", "20", "20", "14", "3", "shaded area = ?"]
    assert "width of the inner rectangle: 14; width of the border: 3" in path.description


@pytest.mark.parametrize(
    "problem, visiting, lit",
    [
        (SILO, (1, 0), "r = 4"),
        (SILO, (0, 1, 0), "13"),
        (SILO, (1,), "V (hemisphere) = ?"),
        (PATH, (0, 1, 1, 1), "3"),
        (PATH, (0, 0), "26"),
        (PATH, (), "shaded area = ?"),
    ],
)
def test_the_visited_measure_is_lit(problem, visiting, lit):
    assert bold(*figures_of(run(*problem), visiting)) == [lit]


def test_a_visited_piece_is_tinted_alone():
    inner, outer = (painted(*figures_of(run(*PATH), (place,)), HIGHLIGHT_FACE) for place in (1, 0))
    assert inner.area / outer.area == pytest.approx(20 * 14 / (26 * 20), abs=0.01)


def test_worked_sizes_are_kept_from_a_sheet_and_from_a_student_who_has_not_found_them():
    execution = run(*PATH)
    [posed] = figures_to_pose(execution)
    assert figures_to_guide(execution, None, [path for path, _ in walk(execution.tree)]) == [posed]
    assert labels(posed) == ["20", "14", "3"] and "26" not in posed.description


@pytest.mark.parametrize(
    "text, tree, first, last",
    [
        ("", "rectangle_perimeter(7[m], 4[m])", ["l = 7 m", "w = 4 m"], ["l = 7 m", "w = 4 m", "P = 22 m"]),
        ("", "solve(rectangle_area(x, 4[m]), 28[m^2])", ["l = ?", "w = 4 m", "A = 28 m²"], None),
        (*PATH, ["?", "20", "14", "3"], ["26", "20", "20", "14", "3", "shaded area = 240"]),
    ],
)
def test_a_guide_names_no_result_before_its_formula_is_chosen_and_ends_with_the_values(text, tree, first, last):
    execution, moves = run(text, tree), []

    def shown(guide):
        task = guide.current
        return labels(*figures_to_guide(execution, task and task.path, guide.hidden, bool(task and task.choices)))

    guide = Guide(execution)
    assert shown(guide) == first
    while task := guide.current:
        verdicts = [option.verdict for option in task.options]
        assert not (verdicts and any(label.startswith(("P", "A (")) for label in shown(guide)))
        moves.append(guide.choose(verdicts.index("right")) if verdicts else guide.answer(task.result))
        assert moves[-1].verdict == "right"
        guide = Guide(execution, moves)
    assert shown(guide) == (last or ["l = 7 m", *first[1:]])
