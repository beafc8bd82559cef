"""The operation tree and the geometry graph, as Graphviz text that the browser lays out."""

import textwrap
from collections.abc import Collection, Mapping

import graphviz

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.descriptions import node_values, part_name
from kg.formulas import FORMULAS, SHAPES
from kg.graph import neighbourhood, slots_of
from kg.tables import Language
from solver.explaining.naming import node_name, slot_at, value_at
from solver.explaining.pieces import pieces_of
from solver.explaining.values import amount
from solver.trees.definitions import argument_names, definition
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Name, Path, Tree, has_unknown, node_at, walk

# Light fills with dark text, and grey lines, read on both themes.
FILLS = {"formula": "#d6e6ff", "operator": "#eceff3", "value": "#dcf5e3", "shape": "#eadcfb", "slot": "#dcf5e3"}
HIGHLIGHT = {"fillcolor": "#ffe08a", "color": "#d98a00", "penwidth": "4"}
GREY = "#888888"


def new_chart(direction: str) -> graphviz.Digraph:
    font = {"fontname": "Helvetica,Arial,sans-serif", "tooltip": " "}  # the default tooltip is the node's id
    return graphviz.Digraph(
        graph_attr={
            "bgcolor": "transparent",
            "rankdir": direction,
            "nodesep": "0.18",
            "ranksep": "0.32",
            "ordering": "out",
            **font,
        },
        node_attr={
            "shape": "box",
            "style": "filled,rounded",
            "color": GREY,
            "fontcolor": "#16181d",
            "fontsize": "13",
            "margin": "0.14,0.07",
            "height": "0.4",
            **font,
        },
        edge_attr={"color": GREY, "fontcolor": GREY, "arrowhead": "none", "fontsize": "12", **font},
    )


def node_label(*parts: str, width: int = 16) -> str:
    lines = [line for part in parts for line in textwrap.wrap(part, width)]
    return str(graphviz.nohtml(r"\n".join(graphviz.escape(line.replace("&", "&amp;")) for line in lines)))


def _fill(node: Tree) -> str:
    return FILLS["value" if not isinstance(node, Call) else "formula" if node.name in FORMULAS else "operator"]


def _slot_label(tree: Tree, path: Path, language: Language) -> str:
    slot = slot_at(tree, path)
    return node_label(slot.label.say(language), width=10) if slot else ""


def tree_chart(
    execution: Execution, visiting: Path | None, expanded: bool, piece: int | None = None
) -> tuple[graphviz.Digraph, dict[str, Path]]:
    """The chart, and the place in the tree that each of its nodes stands for.

    A formula made of formulas is opened one level; `piece` is the one being visited. Repeated working is drawn once.
    """
    chart, language = new_chart("TB"), execution.problem.language
    places: dict[str, Path] = {}
    drawn: dict[Tree, str] = {}

    def add(node: Tree, path: Path, is_whole: bool) -> str:
        name = f"n{len(places)}"
        places[name] = path
        value = value_at(execution, path) if is_whole and node.args else ""
        is_same = visiting is not None and node.args and node == node_at(execution.tree, visiting)
        is_visited = is_whole and piece is None and (path == visiting or (is_same and not has_unknown(node)))
        style = HIGHLIGHT if is_visited else {"fillcolor": _fill(node)}
        chart.node(name, node_label(node_name(node, language), value and f"= {value}"), id=name, **style)
        return name

    def draw(path: Path) -> str:
        node = node_at(execution.tree, path)
        if not node.args or has_unknown(node):
            return draw_new(node, path)
        if node not in drawn:
            drawn[node] = draw_new(node, path)
        return drawn[node]

    def draw_new(node: Tree, path: Path) -> str:
        if expanded and isinstance(node, Call) and node.name in FORMULAS:
            slots = {name: draw((*path, place)) for place, name in enumerate(argument_names(node.name))}
            return draw_arithmetic(definition(node.name), path, slots, is_whole=True)
        name = add(node, path, is_whole=True)
        parents: dict[int, list[str]] = {place: [] for place in range(len(node.args))}
        for number, each in enumerate(pieces_of(execution, path)):
            inner, value = f"n{len(places)}", amount(each.value, each.unit, execution.problem).text
            places[inner] = path
            style = HIGHLIGHT if (path, number) == (visiting, piece) else {"fillcolor": FILLS["formula"]}
            chart.node(inner, node_label(each.name, f"= {value}"), id=inner, **style)
            chart.edge(name, inner)
            for place in each.places:
                parents[place].append(inner)
        for place, above in parents.items():
            child = draw((*path, place))
            for parent in above or [name]:
                chart.edge(parent, child, label=_slot_label(execution.tree, (*path, place), language))
        return name

    def draw_arithmetic(node: Tree, path: Path, slots: dict[str, str], is_whole: bool = False) -> str:
        if isinstance(node, Name) and node.name in slots:
            return slots[node.name]  # drawn once, however often the formula uses it
        name = add(node, path, is_whole)
        for argument in node.args:
            chart.edge(name, draw_arithmetic(argument, path, slots))
        return name

    draw(())
    return chart, places


def editable_chart(
    annotation: Annotation, language: Language, selected: Collection[Path]
) -> tuple[graphviz.Digraph, dict[str, Path]]:
    """As `tree_chart`, for a tree that may fail its checks or have no value at all."""
    chart, nodes = new_chart("TB"), dict(walk(annotation.tree))
    names = {path: f"n{number}" for number, path in enumerate(nodes)}
    values = node_values(annotation)
    for path, node in nodes.items():
        style = HIGHLIGHT if path in selected else {"fillcolor": _fill(node)}
        value = values.get(path)
        chart.node(
            names[path], node_label(part_name(node, language), f"= {value}" if value else ""), id=names[path], **style
        )
        if path:
            chart.edge(names[path[:-1]], names[path], label=_slot_label(annotation.tree, path, language))
    return chart, {name: path for path, name in names.items()}


def graph_chart(
    formulas: Collection[str],
    language: Language,
    opened: Collection[str] = (),
    highlighted: Collection[str] = (),
    remarks: Mapping[str, tuple[str, str]] | None = None,
) -> graphviz.Digraph:
    """These formulas under their shapes, with the slots of the `opened` ones. A remark is a line of text and a fill."""
    chart, graph = new_chart("LR"), neighbourhood(formulas)

    def add(node: str, *words: str, fill: str | None = None) -> str:
        name = node.replace(":", "-")  # to Graphviz a colon names a port
        style = HIGHLIGHT if node in highlighted else {"fillcolor": fill or FILLS[graph.nodes[node]["kind"]]}
        chart.node(name, node_label(*words, width=20), id=name, **style)
        return name

    for shape in (node for node in graph if graph.nodes[node]["kind"] == "shape"):
        key = shape.removeprefix("shape:")
        parent = add(shape, SHAPES[key].words.say(language) if key in SHAPES else key)
        for name in graph[shape]:
            remark, fill = (remarks or {}).get(name, ("", None))
            chart.edge(parent, add(name, FORMULAS[name].label.say(language), remark, fill=fill))
            for slot, argument in zip(slots_of(name), FORMULAS[name].arguments, strict=True):
                if name in opened:
                    chart.edge(name, add(slot, argument.label.say(language)))
    return chart
