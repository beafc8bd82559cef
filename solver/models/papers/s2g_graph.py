"""The knowledge graph of the S2G paper: 26 nodes of geometry and 16 of arithmetic. The tutor's own is in `graph.py`."""

from collections.abc import Iterable
from itertools import combinations, product

import networkx as nx

from kg.graph import slots_of

ARITHMETIC = ("+", "-", "*", "/", "^")
HUB = ("geometry", "square", "cube", "circle", "triangle", "rectangle", "cuboid")
# A shape's group, what is measured on it, and what is worked out from that. A group's shapes share their quantities.
SHAPES = {
    "square": ("square", "side", "area perimeter"),
    "cube": ("square", "side", "volume surface"),
    "circle": ("circle", "radius diameter", "area circumference"),
    "triangle": ("triangle", "base height", "area"),
    "rectangle": ("rectangle", "length width", "area perimeter"),
    "cuboid": ("rectangle", "length width height", "volume surface"),
}
# The paper's Table 7, with the node for each argument.
S2G_FORMULAS = {
    "square_area": "square.side",
    "square_perimeter": "square.side",
    "cube_volume": "square.side",
    "circle_area": "circle.radius",
    "circumference_radius": "circle.radius",
    "circumference_diameter": "circle.diameter",
    "triangle_area": "triangle.base triangle.height",
    "rectangle_area": "rectangle.length rectangle.width",
    "rectangle_perimeter": "rectangle.length rectangle.width",
    "cuboid_volume": "rectangle.length rectangle.width rectangle.height",
    "cuboid_surface": "rectangle.length rectangle.width rectangle.height",
}


def argument_nodes(function: str) -> list[str]:
    return S2G_FORMULAS[function].split() if function in S2G_FORMULAS else slots_of(function)


def s2g_graph(functions: Iterable[str] = ()) -> "nx.Graph[str]":
    """A function that the paper lacks gets a node of its own, joined to one for each of its arguments.

    >>> graph = s2g_graph()
    >>> len(graph), len(graph.edges)
    (42, 89)
    """
    graph: nx.Graph[str] = nx.Graph()
    graph.add_edges_from(combinations(HUB, 2))
    for shape, (group, *names) in SHAPES.items():
        measured, results = ([f"{group}.{name}" for name in part.split()] for part in names)
        graph.add_edges_from([*product([shape], measured + results), *product(measured, results)])
    graph.add_edge("circle.radius", "circle.diameter")
    graph.add_edges_from(combinations(("arithmetic", *ARITHMETIC), 2))
    for function in (*ARITHMETIC, *functions):
        if function not in S2G_FORMULAS:
            graph.add_edges_from(product([function], slots_of(function)))
    return graph
