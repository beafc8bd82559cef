"""The knowledge graph around a solution: its shapes, their formulas and what those need, with the path in use lit."""

from collections.abc import Collection, Sequence

import graphviz

from kg.formulas import SHAPES, Formula
from kg.graph import neighbours_of, slots_of
from kg.tables import Language
from pages.parts.solution.charts import FILLS, HIGHLIGHT, new_chart, node_label

LIT = {"color": "#2f74e0", "penwidth": "2.5"}
UNLIT = {"fillcolor": "#f3f4f6", "fontcolor": "#555b66", "style": "filled,rounded,dashed"}


def neighbourhood_chart(used: Sequence[Formula], language: Language, visited: Collection[str]) -> graphviz.Digraph:
    """`visited` holds formulas and slots. Formulas of one shape share a node for a measure that they all need."""
    chart = new_chart("LR")
    chart.graph_attr.update(nodesep="0.08", ranksep="0.3")
    chart.node_attr.update(height="0.3", margin="0.1,0.04")
    del chart.graph_attr["ordering"]
    drawn: set[str] = set()

    def add(name: str, words: str, kind: str, is_used: bool) -> None:
        if name not in drawn:
            style = HIGHLIGHT if name in lit_now else {"fillcolor": FILLS[kind], **LIT} if is_used else UNLIT
            chart.node(name, node_label(words, width=30), **style)
        drawn.add(name)

    formulas = [*reversed(used), *neighbours_of(used)]
    measures = {
        slot: f"{formula.shape}-{argument.label.en}"
        for formula in formulas
        for slot, argument in zip(slots_of(formula.name), formula.arguments, strict=True)
    }
    lit_now = {measures.get(node, node) for node in visited}
    for formula in formulas:
        is_used = formula in used
        line = LIT if is_used else {"style": "dashed"}
        add(f"shape-{formula.shape}", SHAPES[formula.shape].words.say(language), "shape", True)
        add(formula.name, formula.label.say(language), "formula", is_used)
        chart.edge(f"shape-{formula.shape}", formula.name, **line)
        for slot, argument in zip(slots_of(formula.name), formula.arguments, strict=True):
            if is_used or measures[slot] in drawn:
                add(measures[slot], argument.label.say(language), "slot", is_used)
                chart.edge(formula.name, measures[slot], **line)
    return chart
