"""The geometry graph: formulas joined to their shapes and argument slots, and slots to what they measure."""

from collections.abc import Iterable, Sequence

import networkx as nx

from kg.formulas import FORMULAS, OPERATORS, Formula, arity, formulas_of

ROOT = "root"  # the slot that a whole tree fills
GRADES_AHEAD = 2  # a child finding an area has no use for a least common multiple
MOST_NEIGHBOURS = 4  # more would crowd a chart


def slots_of(symbol: str) -> list[str]:
    """The graph nodes for a symbol's arguments, in order.

    >>> slots_of("cone_volume")
    ['cone_volume.radius', 'cone_volume.height']
    """
    if symbol in FORMULAS:
        return [f"{symbol}.{argument.name}" for argument in FORMULAS[symbol].arguments]
    return [f"{symbol}.{place}" for place in range(arity(symbol))]


def geometry_graph(formulas: Iterable[str] = FORMULAS) -> "nx.Graph[str]":
    """The graph of these formulas. Each node's `kind` is shape, formula, slot, quantity or dimension."""
    graph: nx.Graph[str] = nx.Graph()

    def join(node: str, kind: str, name: str) -> None:
        graph.add_node(f"{kind}:{name}", kind=kind)
        graph.add_edge(node, f"{kind}:{name}")

    for name in formulas:
        formula = FORMULAS[name]
        graph.add_node(name, kind="formula")
        join(name, "shape", formula.shape)
        join(name, "dimension", formula.result)
        for slot, argument in zip(slots_of(name), formula.arguments, strict=True):
            graph.add_node(slot, kind="slot")
            graph.add_edge(name, slot)
            join(slot, "quantity", argument.quantity)
            join(slot, "dimension", argument.dimension)
    return graph


def decoder_graph(formulas: Iterable[str], operators: Iterable[str] = OPERATORS) -> "nx.Graph[str]":
    """The geometry graph, with a node for every other slot that a decoder can fill."""
    graph = geometry_graph(formulas)
    graph.add_node(ROOT)
    graph.add_edges_from((operator, slot) for operator in operators for slot in slots_of(operator))
    return graph


def neighbourhood(formulas: Iterable[str]) -> "nx.Graph[str]":
    """These formulas with their shapes and slots: the part of the graph that a person can read."""
    graph = geometry_graph(formulas)
    graph.remove_nodes_from([node for node in graph if graph.nodes[node]["kind"] in ("quantity", "dimension")])
    return graph


def neighbours_of(formulas: Sequence[Formula]) -> list[Formula]:
    """A few other formulas of the same shapes: those of the same variety first, then those that are taught first.

    >>> [formula.name for formula in neighbours_of([FORMULAS["square_area"]])]
    ['square_perimeter']
    """
    varieties = {(formula.shape, formula.variety) for formula in formulas}
    shapes = dict.fromkeys(formula.shape for formula in formulas)
    needed = {slot.quantity for formula in formulas for slot in formula.arguments}

    latest = max((formula.first_grade for formula in formulas), default=0) + GRADES_AHEAD

    def is_near(other: Formula) -> bool:
        is_kin = not other.variety or (other.shape, other.variety) in varieties
        return other.first_grade <= latest and (is_kin or all(slot.quantity in needed for slot in other.arguments))

    found: list[Formula] = []
    for shape in shapes:
        others = [other for other in formulas_of(shape) if other not in formulas and is_near(other)]
        others.sort(key=lambda other: ((shape, other.variety) not in varieties, bool(other.variety), other.first_grade))
        found += others[: max(MOST_NEIGHBOURS // len(shapes), 1)]
    return found
