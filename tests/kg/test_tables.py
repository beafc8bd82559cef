import networkx as nx
import pytest

from geotutor.marking.misconceptions import MISTAKES
from kg.formulas import ALL_OPERATORS, FORMULAS, QUANTITIES, SHAPES
from kg.graph import geometry_graph, neighbourhood
from kg.units import DIMENSIONS, Unit, UnitError
from solver.trees import exact, floats
from solver.trees.definitions import conditions, mistaken_for, substitute
from solver.trees.dimensions import infer_dimensions
from solver.trees.nodes import Number

UNITS = {"length": "m", "area": "m^2", "angle": "deg"}


@pytest.mark.parametrize("formula", FORMULAS.values(), ids=FORMULAS)
def test_a_row_is_complete_and_its_expression_has_its_dimension(formula):
    assert formula.shape in SHAPES
    assert all(slot.quantity in QUANTITIES or slot.name in "abc" for slot in formula.arguments)
    assert len({formula.letter, *(slot.letter for slot in formula.arguments)}) == len(formula.arguments) + 1
    assert bool(conditions(formula.name)) == (formula.rule.en != "-")
    assert {code for code, _ in mistaken_for(formula.name)} <= set(MISTAKES)
    leaves = [
        Number("5", Unit.parse(UNITS[s.dimension])) if s.dimension in UNITS else Number("5") for s in formula.arguments
    ]
    found = infer_dimensions(substitute(formula.name, leaves))
    assert (found.of[()].physical, found.clashes) == (DIMENSIONS[formula.result].physical, [])


def test_both_executors_know_every_operator():
    structural = {"solve", "other_root", "both", "compare"}
    assert set(floats.OPERATIONS) == set(exact.OPERATIONS) == set(ALL_OPERATORS) - structural
    assert all(len(operator.arguments) == operator.arity for operator in ALL_OPERATORS.values())


def test_the_graph_joins_formulas_through_what_they_share():
    graph = geometry_graph()
    assert nx.is_connected(geometry_graph(name for name in FORMULAS if FORMULAS[name].shape != "plane"))
    assert {"circle_area.radius", "cone_volume.radius"} <= set(graph["quantity:radius"])
    assert set(neighbourhood(["cone_volume"])) == {
        "shape:cone",
        "cone_volume",
        "cone_volume.radius",
        "cone_volume.height",
    }


@pytest.mark.parametrize(
    "larger, count, smaller",
    [
        ("mi", 5280, "ft"),
        ("gal", 231, "in^3"),
        ("gal", 4, "qt"),
        ("qt", 2, "pt"),
        ("pt", 2, "cup"),
        ("cup", 8, "floz"),
        ("acre", 43560, "ft^2"),
        ("ha", 15, "mu"),
        ("kL", 1000, "dm^3"),
        ("ton", 2000, "lb"),
        ("lb", 16, "oz"),
        ("week", 168, "h"),
        ("g/cm^3", 1000, "kg/m^3"),
    ],
)
def test_unit_sizes_are_exact(larger, count, smaller):
    assert Unit.parse(larger).size == count * Unit.parse(smaller).size
    assert Unit.parse(larger).dimension == Unit.parse(smaller).dimension


@pytest.mark.parametrize("name", ["", "1", "L^2", "m^4", "m/", "m/s/s"])
def test_unknown_units(name):
    with pytest.raises(UnitError):
        Unit.parse(name)
