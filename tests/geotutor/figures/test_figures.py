import math
import re
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from geotutor.figures import figures_of
from kg.formulas import FORMULAS, SHAPES
from solver.errors import InputError
from solver.explaining.typeset import typeset
from solver.problem import Problem
from solver.trees.execution import Execution
from solver.trees.nodes import Name, is_call, walk
from solver.trees.parser import parse_tree
from tests.drawings import SVG, assert_legible, bold, elements, labels, measured_lines, points

UNMARKED = ("sides", "base_area", "base_perimeter", "perimeter")
UNITS = {"length": "[cm]", "area": "[cm^2]", "angle": "[deg]", "count": "", "coordinate": ""}


def draw(tree, language="en", text="", **options):
    return figures_of(Execution(parse_tree(tree), Problem(text, language)), **options)


def filled(formula, values):
    arguments = (f"{value}{UNITS[slot.dimension]}" for slot, value in zip(formula.arguments, values, strict=False))
    return f"{formula.name}({', '.join(arguments)})"


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("formula", FORMULAS.values(), ids=FORMULAS)
def test_every_formula_is_drawn_with_its_givens_and_without_its_result(formula, language):
    values = (8, 6) if formula.variety == "ring" else (6, 8, 9, 4, 3, 2)
    (figure,) = draw(filled(formula, values), language)
    assert figure.caption == formula.label.say(language)
    *givens, result = sorted(labels(figure), key=lambda label: "?" in label)
    assert result == f"{formula.letter} = ?"
    assert sorted(re.match(r"\S+ = \d", label)[0] for label in givens) == sorted(
        f"{typeset(Name(slot.letter)).text} = {value}" for slot, value in zip(formula.arguments, values, strict=False)
    )
    assert all(slot.label.say(language) in figure.description.lower() for slot in formula.arguments)
    on_the_shape = [slot for slot in formula.arguments if slot.quantity not in UNMARKED]
    assert len(measured_lines(figure)) >= len(on_the_shape) - (formula.name == "cubes_fit")
    assert {node.tag.removeprefix(SVG) for node in fromstring(figure.svg).iter()} <= {
        *("svg", "title", "rect", "g", "polygon", "polyline", "text", "tspan")
    }
    assert_legible(figure)


def test_every_shape_has_a_formula_that_draws_it():
    assert {formula.shape for formula in FORMULAS.values()} == set(SHAPES)


@pytest.mark.parametrize(
    "tree, shown",
    [
        ("3 + 4", []),
        ("triangle_perimeter(1, 2, 9)", []),
        ("square_area(2 - 5)", []),
        ("rectangle_area(2[m], 50[cm])", [["l = 2 m", "w = 50 cm", "A = ?"]]),
        ("circle_area(3[m] + 1[m]) - circle_area(3[m])", [["r = 4 m", "A = ?"], ["r = 3 m", "A = ?"]]),
        ("circle_area(3[m]) - circle_area(circle_radius(3[m]))", [["r = 3 m", "A = ?"], ["d = 3 m", "A = ?"]]),
        ("cylinder_volume(circle_radius(10[m]), 4[m])", [["d = 10 m", "h = 4 m", "V = ?"]]),
        ("both(circle_radius(8), circle_area(circle_radius(8)))", [["d = 8", "A = ?"]]),
        ("circle_diameter(solve(sphere_volume(x), 9))", [["r = ?", "d = ?", "V = 9"]]),
        ("both(rectangle_area(5, 3), rectangle_perimeter(3, 5))", [["l = 5", "w = 3", "A = ?", "P = ?"]]),
        (
            "cylinder_volume(5, 3) - cylinder_volume(3, 5)",
            [["r = 5", "h = 3", "V = ?"], ["r = 3", "h = 5", "V = ?"]],
        ),
        ("square_area(solve(square_perimeter(x), 36[m]))", [["a = ?", "P = 36 m", "A = ?"]]),
        ("solve(rectangle_perimeter(x + 4[m], x), 36[m])", [["l = ? + 4 m", "w = ?", "P = 36 m"]]),
        ("triangle_area(3, solve(hypotenuse(3, x), 5))", [["a = 3", "b = ?", "c = 5", "A = ?"]]),
        ("triangle_perimeter(3, 4, hypotenuse(3, 4))", [["a = 3", "b = 4", "c = ?", "P = ?"]]),
        ("cone_lateral(3, hypotenuse(3, 4))", [["a = 3", "b = 4", "c = ?"], ["r = 3", "l = ?", "S = ?"]]),
        ("prism_volume(triangle_area(6, 4), 15)", [["b = 6", "4", "h = 15", "B = ?", "V = ?"]]),
        ("both(2 + 3, square_area(2 + 3))", [["a = ?", "A = ?"]]),
        ("supplement(40)", [["α = 40°", "β = ?"]]),
    ],
)
def test_labels(tree, shown):
    assert [labels(figure) for figure in draw(tree)] == shown


@pytest.mark.parametrize(
    "tree, hidden, shown",
    [
        ("circle_area(3 + 1)", [(0,)], ["r = ?", "A = ?"]),
        ("circle_area(3)", [(0,)], ["r = 3", "A = ?"]),
        ("circle_area((3 + 1) * 2)", [(0, 0)], ["r = ?", "A = ?"]),
        ("(3 + 1) * circle_area(3 + 1)", [(0,)], ["r = ?", "A = ?"]),
        ("circle_area(circle_radius(8))", [(0,), ()], ["d = 8", "A = ?"]),
    ],
)
def test_hidden_values_are_kept_back(tree, hidden, shown):
    (figure,) = draw(tree, hidden=hidden)
    assert labels(figure) == shown
    assert "4" not in figure.description


@pytest.mark.parametrize(
    "tree, visiting, highlighted",
    [
        ("rectangle_area(5, 3)", None, []),
        ("rectangle_area(5, 3)", (1,), ["w = 3"]),
        ("rectangle_area(5, 3)", (), ["A = ?"]),
        ("rectangle_area(5, 3) * 2", (1,), []),
        ("rectangle_area(5, 1 + 2)", (1, 0), ["w = 3"]),
        ("cone_volume(circle_radius(8), 3)", (0, 0), ["d = 8"]),
        ("cone_volume(circle_radius(8), 3)", (0,), ["r = 8 ÷ 2"]),
        ("solve(square_area(x), 49)", (), ["a = ?"]),
        ("square_area(solve(square_perimeter(x), 36))", (0, 1), ["P = 36"]),
        ("both(rectangle_area(5, 3), rectangle_perimeter(3, 5))", (1, 0), ["w = 3"]),
        ("pyramid_volume(square_area(6), 7)", (0, 0), ["a = 6"]),
        ("pyramid_volume(square_area(6), 7)", (0,), ["B = ?"]),
    ],
)
def test_the_visited_measure_is_bold_boxed_and_thick(tree, visiting, highlighted):
    (figure,) = draw(tree, visiting=visiting)
    assert bold(figure) == highlighted
    assert len(elements(figure, "rect")) == 1 + len(highlighted)
    assert any(float(line.get("stroke-width")) == 4.5 for line in elements(figure, "polyline")) == bool(highlighted)
    assert figure.description.count("highlighted") == len(highlighted)


@pytest.mark.parametrize(
    "tree, ratio",
    [
        ("rectangle_area(2[m], 80[cm])", 2.5),
        ("triangle_area(3, 6)", 0.5),
        ("cylinder_volume(circle_radius(6), 4)", 1.5),
        ("triangle_perimeter(4, 5, 7)", 0.8),
        ("rectangle_area(1000000, 1)", 6),
    ],
)
def test_proportions(tree, ratio):
    first, second, *_ = (abs(line[-1] - line[0]) for line in measured_lines(*draw(tree)))
    assert first / second == pytest.approx(ratio, rel=0.01)


@pytest.mark.parametrize("degrees", [20, 75, 200])
def test_a_sector_has_its_true_angle(degrees):
    radius, _, rim = measured_lines(*draw(f"arc_length(5, {degrees})"))
    turn = (rim[0] - radius[0]) / (rim[-1] - radius[0])
    assert math.degrees(math.atan2(turn.imag, turn.real)) % 360 == pytest.approx(degrees, abs=0.5)


def test_a_visited_area_is_shaded_and_a_perimeter_is_not():
    def fill(tree, visiting):
        return elements(*draw(tree, visiting=visiting), "polygon")[0].get("fill")

    assert fill("square_area(3)", ()) != fill("square_area(3)", None) == fill("square_perimeter(3)", ())


def test_a_box_has_three_hidden_edges():
    lines = elements(*draw("cuboid_volume(5, 3, 4)"), "polyline")
    assert sum(len(points(line)) - 1 for line in lines if line.get("stroke-dasharray")) == 3


def test_sides_that_are_asked_for_cannot_be_counted():
    five, nine = (elements(*draw(f"solve(polygon_angle_sum(x), {total})"), "polygon")[0] for total in (540, 1260))
    assert points(five) == points(nine)


@pytest.mark.parametrize(
    "tree, text, corners",
    [
        ("pyramid_volume(triangle_area(3, 4), 5)", "", 3),
        ("prism_lateral(regular_polygon_perimeter(5, 2), 5)", "", 5),
        ("prism_volume(12, 5)", "A cuboid", 4),
        ("pyramid_volume(12, 5)", "一个圆锥", 72),
    ],
)
def test_a_solid_stands_on_its_own_base(tree, text, corners):
    assert len(points(elements(*draw(tree, text=text), "polygon")[-1])) == corners


@pytest.mark.parametrize("shape", [*SHAPES, "torus"])
def test_a_new_row_draws_if_its_shape_is_known(shape, monkeypatch):
    old = FORMULAS["square_area"]
    execution = Execution(parse_tree("square_area(3)"), Problem())
    figures_of(execution)  # the row's expression is parsed once, under its real argument's name
    slot = replace(old.arguments[0], name="girth", letter="<g&")
    monkeypatch.setitem(FORMULAS, old.name, replace(old, shape=shape, arguments=(slot,)))
    assert [labels(figure) for figure in figures_of(execution)] == [["<g& = 3", "A = ?"]] * (shape in SHAPES)


@settings(max_examples=80)
@given(
    st.sampled_from(list(FORMULAS.values())),
    st.lists(st.sampled_from(["0.0001", "1/3", "3", "7.25", "45", "89", "179", "360", "123456789"]), min_size=6),
    st.sampled_from(["en", "zh"]),
)
def test_awkward_sizes_stay_legible(formula, values, language):
    try:
        figures = draw(filled(formula, values), language)
    except InputError:
        return
    assert figures or formula.conditions
    for figure in figures:
        assert_legible(figure)


def test_bank_figures_are_legible(bank_rows, execution_of):
    for row in bank_rows:
        execution = execution_of(row)
        nodes = list(walk(execution.tree))
        figures = figures_of(execution, visiting=nodes[row.bucket % len(nodes)][0])
        assert bool(figures) == any(is_call(node, *FORMULAS) for _, node in nodes), row.tree
        for figure in figures:
            assert_legible(figure)
