import math
from dataclasses import replace
from random import Random

import pytest

from solver.diagrams.diagram import Body, Circle, Diagram, FigureMark, Label, Segment
from solver.diagrams.figure_working import work_out
from solver.diagrams.label_text import read_label
from solver.diagrams.solving_figures import solve_diagram
from solver.explaining.report import to_json
from solver.trees.nodes import node_at
from solver.trees.prefix import bind
from tests.solver.diagrams.exercises import AREA, KINDS, PERIMETER, points, polar, ring, side, square_corner

CORNERS = points((0, 0), (8, 0), (0, 6), names="CAB")
RIGHT = Diagram(CORNERS, ring(3), marks=(square_corner(1, 0, 2),), labels=(side(8, 0, 1), side(6, 0, 2)))
L_SHAPE = Diagram(
    points((0, 0), (10, 0), (10, 3), (4, 3), (4, 8), (0, 8)),
    ring(6),
    labels=(side(10, 0, 1), side(3, 1, 2), side(4, 4, 5), side(8, 5, 0)),
)
STAIRS = Diagram(
    points((0, 0), (9, 0), (9, 2), (6, 2), (6, 5), (2, 5), (2, 7), (0, 7)),
    ring(8),
    labels=(side(9, 0, 1), side(7, 7, 0)),
)
RING = Diagram(
    points((0, 0), (5, 0), (0, 3)),
    circles=(Circle(0, 5), Circle(0, 3)),
    labels=(Label("5 m", "radius", (0, 1)), Label("3 m", "radius", (0, 2))),
    shaded=((-4, 0.5),),
)
HEXAGON = Diagram(points(*(polar(4, 60 * corner) for corner in range(6))), ring(6), labels=(side(4, 0, 1),))
CROSSING = Diagram(
    points((-5, -3), (5, 3), (-5, 3), (5, -3), (0, 0)),
    (Segment(0, 1), Segment(2, 3)),
    labels=(Label("1", "angle", (1, 4, 3)), Label("2", "angle", (1, 4, 2))),
)
ISOSCELES = Diagram(
    points((0, 0), (6, 0), (3, 8), names="BCA"),
    ring(3),
    marks=(FigureMark("equal", (0, 2)), FigureMark("equal", (1, 2))),
    labels=(Label("40°", "angle", (0, 2, 1)),),
)
ALTITUDE = Diagram(
    points((0, 0), (13, 0), (4, 6), (4, 0), names="ABCD"),
    (*ring(3), Segment(2, 3)),
    marks=(square_corner(0, 2, 1), square_corner(2, 3, 1)),
    labels=(side(4, 0, 3), side(9, 3, 1)),
)
PAIR = Diagram(
    points((0, 0), (8, 0), (2, 4), (12, 0), (24, 0), (15, 6), names="ABCDEF"),
    (*ring(3), Segment(3, 4), Segment(4, 5), Segment(5, 3)),
    labels=(side(8, 0, 1), side(7, 1, 2), side(12, 3, 4)),
)
TOWER = Diagram(
    points((0, 0), (3, 0), (0, 5), (3, 5), (0, 9)),
    labels=(side(3, 0, 1), side(5, 1, 3), side(5, 3, 4)),
    bodies=(Body("cylinder", (0, 1, 2, 3)), Body("cone", (2, 3, 4))),
)
CAKE = Diagram(
    points((0, 0), (5, 0), (0, 2), (5, 2), (3, 2), (0, 6), (3, 6)),
    labels=(side(5, 0, 1), side(3, 5, 6), side(2, 1, 3), Label("6 cm", "span", (1, 6), 90)),
    bodies=(Body("cylinder", (0, 1, 2, 3)), Body("cylinder", (2, 4, 5, 6))),
)


def relabelled(diagram, *labels):
    return replace(diagram, labels=labels)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_gives_the_schoolbook_answer_with_steps(kind):
    for seed in range(2):
        exercise = kind(Random(seed))
        solution = solve_diagram(exercise.diagram, exercise.question)
        assert solution.status == "solved" and to_json(solution)["steps"]
        assert solution.answers[0].unrounded == pytest.approx(exercise.answer)
        assert bind(solution.tree, solution.problem) == solution.tree


@pytest.mark.parametrize(
    "diagram, question, answers",
    [
        (RIGHT, "Find the length of the hypotenuse.", [10]),
        (RIGHT, "Find the missing side.", [10]),
        (RIGHT, "Find sin A.", [0.6]),
        (RIGHT, "Find angle A.", [math.degrees(math.atan(0.75))]),
        (RIGHT, "Find the area and perimeter of triangle ABC.", [24, 24]),
        (RIGHT, "如图，求AB的长。", [10]),
        (relabelled(RIGHT, side(8, 0, 1)), "If AB = 10 cm, find BC.", [6]),
        (relabelled(RIGHT, side(8, 0, 1), Label("h", "length", (0, 2))), "The area is 24 cm². Find h.", [6]),
        (relabelled(RIGHT, side(80, 0, 1, unit=" mm"), side(6, 0, 2)), "Find the area in cm².", [24]),
        (L_SHAPE, "Find the area of the garden.", [50]),
        (L_SHAPE, "求下面图形的周长。", [36]),
        (STAIRS, PERIMETER, [32]),
        (RING, "求阴影部分的面积。", [16 * 3.14]),
        (HEXAGON, "Find the area of the regular hexagon.", [24 * math.sqrt(3)]),
        (CROSSING, "Angle 1 = 2x and angle 2 = 3x + 25. Find angle 1.", [62]),
        (ISOSCELES, "Find the measure of angle B.", [70]),
        (ALTITUDE, "Find CD.", [6]),
        (PAIR, "△ABC ∼ △DEF. Find EF.", [10.5]),
        (PAIR, "两个三角形相似，求EF的长。", [10.5]),
        (TOWER, "The solid is made from a cone and a cylinder. Find its volume.", [57 * math.pi]),
        (TOWER, "求下面组合体的表面积。", [54 * 3.14]),
        (CAKE, "Find the volume and the surface area.", [86 * math.pi, 94 * math.pi]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_words_give_the_goal_and_more_facts(diagram, question, answers):
    solution = solve_diagram(diagram, question)
    assert solution.status == "solved", solution.reason
    assert [answer.unrounded for answer in solution.answers] == pytest.approx(answers)


@pytest.mark.parametrize(
    "diagram, question, code",
    [
        (replace(RIGHT, marks=()), "Find AB.", "figure_marked"),
        (HEXAGON, AREA, "figure_marked"),
        (relabelled(RIGHT, *RIGHT.labels, side(12, 1, 2)), AREA, "figure_consistent"),
        (relabelled(RIGHT, *RIGHT.labels, Label("3 cm")), AREA, "figure_labels"),
        (relabelled(RIGHT, RIGHT.labels[0], replace(RIGHT.labels[1], doubtful=True)), AREA, "figure_print"),
        (L_SHAPE, "Find the area if each side is doubled.", "figure_words"),
        (L_SHAPE, "Find half the area.", "figure_words"),
        (L_SHAPE, "Turf costs $5 per square metre. Find the area.", "figure_words"),
        (replace(RING, shaded=()), AREA, "figure_words"),
        (STAIRS, AREA, "figure_undetermined"),
        (PAIR, "Find EF.", "figure_marked"),
        (TOWER, "Find the volume of the cone.", "figure_words"),
        (TOWER, "The solid is made from a cone and a cylinder. Find the volume of the cone.", "figure_words"),
        (RIGHT, "Find the area of the shaded region.", "figure_undetermined"),
        (RIGHT, "Find the volume.", "figure_undetermined"),
        (Diagram(), AREA, "figure_undetermined"),
        (RIGHT, "", "no_question"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubt_rules_out_solved(diagram, question, code):
    solution = solve_diagram(diagram, question)
    assert solution.status != "solved" and solution.reason.code == code


def test_a_composite_is_cut_into_table_shapes_that_can_be_lit():
    working = work_out(L_SHAPE, AREA)
    assert str(working.tree).count("rectangle_area") == 2 and " - " in str(working.tree)
    for path, light in working.spotlights.items():
        if light.kind == "piece":
            sides = [working.spotlights[(*path, place)].positions for place in (0, 1)]
            assert len(light.positions) == 4 and all({*ends} <= {*light.positions} for ends in sides)
        elif not node_at(working.tree, path).args:
            assert math.dist(*light.positions) == node_at(working.tree, path).size
    assert sum(light.kind == "piece" for light in working.spotlights.values()) == 2


def test_a_stored_body_must_have_its_points():
    assert Diagram.from_json(TOWER.to_json()) == TOWER and "bodies" not in RIGHT.to_json()
    with pytest.raises(ValueError, match="body"):
        Diagram.from_json(replace(TOWER, bodies=(Body("cylinder", (0, 1)),)).to_json())


def test_a_ring_is_one_formula():
    assert str(work_out(RING, "Find the shaded area.").tree) == "ring_area({5}[m], {3}[m])"


@pytest.mark.parametrize(
    "text, tree",
    [
        ("1,200 m", "{1200}[m]"),
        ("0,125", "{0.125}"),
        ("4π", "{4pi}"),
        ("√3/2", "{sqrt3/2}"),
        ("5(x+7)", "{5} * (x + {7})"),
    ],
)
def test_a_label_is_read(text, tree):
    assert str(read_label(text).tree) == tree


@pytest.mark.parametrize("text", ["", "0", "3 + 4", "x + y", "12 kg", "1.2.3", "(2x", "007", "1/0", "9" * 50])
def test_a_label_is_not_read_in_part(text):
    assert read_label(text) is None
