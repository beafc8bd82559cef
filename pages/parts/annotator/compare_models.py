"""The Compare page's drawings: a tree that may not run, attention over the words, and the entity graph."""

from collections.abc import Collection, Sequence
from html import escape

import graphviz
import streamlit as st

from geotutor.corrections.annotation import Annotation
from geotutor.service.compare_models import Entities, Opinion
from kg.formulas import OPERATORS
from pages.parts.common.text import note, page_language, say
from pages.parts.solution.charts import FILLS, editable_chart, new_chart, node_label
from solver.deciding.decision import REFUSALS
from solver.explaining.naming import node_name, slot_at
from solver.explaining.visits import ANSWER
from solver.problem import Problem
from solver.trees.nodes import Call, Path, Tree, is_no_answer, node_at, walk


def model_title(name: str) -> str:
    model, *switches = name.split("+")
    titles = {"tutor": say("The tutor", "辅导模型"), "s2g-kg": say("S2G with its graph", "S2G（带知识图谱）")}
    return " + ".join([titles.get(model, model.upper()), *switches])


def show_opinion(opinion: Opinion, problem: Problem, highlighted: Collection[Path]) -> None:
    language, candidate = page_language(), opinion.candidate
    st.html(f"<strong>{escape(model_title(opinion.model))}</strong>")
    if not candidate or is_no_answer(candidate.tree):
        why = REFUSALS[str(candidate.tree)] if candidate else opinion.refusal
        note("doubt", say("No tree", "没有运算树"), why.say(language) if why else "")
        return
    if candidate.failures:
        note("bad", say("This tree fails a check", "这棵树没有通过检查"), candidate.failures[0].words.say(language))
    else:
        note("info", say("Its answer", "它的答案"), *opinion.answers)
    st.graphviz_chart(editable_chart(Annotation(problem, candidate.tree), language, highlighted)[0])


def argument_title(tree: Tree, path: Path) -> str:
    """Like "length: 8 m". A step number keeps two of the same apart."""
    language, parent = page_language(), node_at(tree, path[:-1])
    role = ANSWER
    if slot := slot_at(tree, path):
        role = slot.label
    elif path and isinstance(parent, Call):
        role = OPERATORS[parent.name].arguments[path[-1]]
    step = [own for own, _ in walk(tree)].index(path) + 1
    return f"{step}. {role.say(language)}{say(': ', '：')}{node_name(node_at(tree, path), language)}"


def show_attention(words: Sequence[tuple[str, float]]) -> None:
    """The shading is relative to the strongest word, and each word has its share written under it."""
    strongest = max(weight for _, weight in words)
    cells = (
        f'<span style="padding:.15rem .35rem;border-radius:.3rem;text-align:center;'
        f'background:rgb(255 170 0 / {0.7 * weight / strongest:.2f})">{escape(word)}'
        f'<span class="small" style="display:block;font-size:.7rem">{weight:.0%}</span></span>'
        for word, weight in words
    )
    st.html(f'<div class="attention" style="display:flex;flex-wrap:wrap;gap:.2rem">{"".join(cells)}</div>')


def entity_chart(entities: Entities) -> graphviz.Digraph:
    """Only the words that are joined to a category."""
    chart, graph = new_chart("LR"), entities.graph
    chart.attr(ordering="", ranksep="0.7")
    joined = {place for category in graph.categories for place in category.members}
    with chart.subgraph(graph_attr={"rank": "same"}) as words:
        for place in sorted(joined):
            words.node(f"w{place}", node_label(entities.words[place]), fillcolor=FILLS["value"])
    for one, other in graph.repeats:
        if one in joined and other in joined:
            chart.edge(f"w{one}", f"w{other}", style="dashed")
    for number, category in enumerate(graph.categories):
        name = f"c{number}"
        chart.node(
            name, node_label(category.title, width=24), fillcolor=FILLS["formula" if category.is_phrase else "shape"]
        )
        for place in category.members:
            chart.edge(*((f"w{place}", name) if category.is_phrase else (name, f"w{place}")))
    return chart
