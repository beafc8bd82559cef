"""The geometry graph: formulas joined to their shapes and argument slots, and slots to what they measure."""

from collections.abc import Iterable

import networkx as nx

from kg.formulas import FORMULAS, OPERATORS, arity

ROOT = "root"  # the slot that a whole tree fills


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
