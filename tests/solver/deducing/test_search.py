import math
import random

import pytest

from kg.objects import OBJECTS
from solver.deducing import Fact, Goal, Relation, deduce, missing_fact, relations_of
from solver.deducing.facts import expression
from solver.deducing.search import contradicted, value_of
from solver.problem import Problem
from solver.trees.parser import parse_tree


def facts(kind, **trees):
    names = {name: Goal("it", name) for name in OBJECTS[kind].quantities}
    return [Fact("it", quantity, expression(tree, **names)) for quantity, tree in trees.items()]


def found(kind, goal, **trees):
    return deduce(facts(kind, **trees), relations_of("it", kind), [Goal("it", goal)])[0]


@pytest.mark.parametrize(
    "kind, goal, given, tree",
    [
        ("circle", "perimeter", {"diameter": "10"}, "circumference_diameter(10)"),
        ("circle", "area", {"perimeter": "6"}, "circle_area(solve(circumference_radius(x), 6))"),
        ("cone", "lateral", {"radius": "3", "height": "4"}, "cone_lateral(3, hypotenuse(3, 4))"),
        ("rhombus", "side", {"perimeter": "20"}, "20 / 4"),
        ("rectangle", "width", {"length": "width + 3", "perimeter": "26"}, "solve(rectangle_perimeter(x + 3, x), 26)"),
    ],
)
def test_the_shortest_tree_is_found(kind, goal, given, tree):
    assert found(kind, goal, **given) == parse_tree(tree)


def test_two_relations_settle_two_sides_and_the_length_is_the_longer():
    assert value_of(found("rectangle", "length", area="300", perimeter="70")) == pytest.approx(20)


@pytest.mark.parametrize("bases", [("6", "12"), ("12", "6")])
def test_either_base_may_be_the_longer(bases):
    tree = found("isosceles_trapezoid", "area", base_a=bases[0], base_b=bases[1], leg="5")
    assert value_of(tree) == pytest.approx(36)


def test_a_relation_joins_two_objects():
    relations = [*relations_of("ball", "sphere"), *relations_of("rod", "cylinder")]
    relations.append(Relation(Goal("rod", "volume"), Goal("ball", "volume").node))
    given = [Fact("ball", "radius", parse_tree("3")), Fact("rod", "radius", parse_tree("2"))]
    assert deduce(given, relations, [Goal("rod", "height")]) == [
        parse_tree("solve(cylinder_volume(2, x), sphere_volume(3))")
    ]


def test_too_few_facts_give_no_tree_and_name_what_is_missing():
    given, relations = facts("cylinder", radius="3"), relations_of("it", "cylinder")
    assert deduce(given, relations, [Goal("it", "volume")]) == [None]
    assert missing_fact(given, relations, Goal("it", "volume")) == Goal("it", "height")
    assert found("rectangle", "area", perimeter="24") is None


@pytest.mark.parametrize("diameter, is_contradicted", [("12[cm]", True), ("10[cm]", False), ("100[mm]", False)])
def test_facts_that_disagree_are_noticed(diameter, is_contradicted):
    given = facts("circle", radius="5[cm]", diameter=diameter)
    assert bool(contradicted(given, relations_of("it", "circle"), Problem())) == is_contradicted


@pytest.mark.parametrize(
    "kind, free",
    [("cone", "radius height"), ("cylinder", "radius height"), ("sector", "radius angle"), ("cube", "edge")],
)
def test_every_route_back_returns_the_measure_that_it_started_from(kind, free):
    chance, names = random.Random(0), free.split()
    start = {name: str(chance.randint(3, 40)) for name in names}
    routes = 0
    for other in set(OBJECTS[kind].quantities) - set(names):
        given = {name: start[name] for name in names[1:]} | {other: f"{value_of(found(kind, other, **start)):.9f}"}
        if back := found(kind, names[0], **given):
            routes += 1
            assert math.isclose(value_of(back), int(start[names[0]]), rel_tol=1e-6), other
    assert routes >= 5
