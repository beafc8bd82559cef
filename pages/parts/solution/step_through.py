"""The list of steps, with the figure, the tree and the graph beside it. All four follow one cursor.

Back and Next visit each argument of each step. Only this part of the page is drawn again, and no model runs.
"""

from collections.abc import Callable
from html import escape
from typing import Literal

import streamlit as st

from geotutor.figures import figures_of
from kg.tables import Language
from pages.parts.common.clicks import clickable_chart, listen_for_clicks
from pages.parts.common.text import problem_text, say, small
from pages.parts.solution.charts import tree_chart
from pages.parts.solution.figures import figure_html
from pages.parts.solution.neighbourhood import neighbourhood_chart
from solver.explaining.assumptions import assumptions
from solver.explaining.steps import Step, worked_steps
from solver.explaining.stops import Stop, stops_of
from solver.explaining.visits import Visit
from solver.trees.execution import Execution
from solver.trees.queries import formulas_in, used_givens


@st.fragment
def step_through(execution: Execution, key: str, show_answer: Callable[[], None]) -> None:
    problem, steps = execution.problem, worked_steps(execution)
    stops = stops_of(execution, steps)
    cursor = f"{key}-visit-{hash((execution.tree, problem.text))}"  # a new tree starts from its first stop
    at = st.session_state.get(cursor, 0)
    visit = stops[at].visit if stops else None

    answer_column, text_column = st.columns(2, gap="medium")
    with answer_column:
        show_answer()
    if problem.givens:
        with text_column, st.container(gap=None):
            problem_text(problem, used_givens(execution.tree, problem), visit.givens if visit else ())
            small(" ".join(assumptions(execution)))
    if not stops:
        return
    figures, formulas = figures_of(execution, visit.path if visit else None), formulas_in(execution.tree)
    columns = st.container(key=f"walk-{key}").columns([6, 5, 5] if figures or formulas else 2, gap="medium")
    with columns[0]:
        _controls(at, len(stops), key, cursor, problem.language)
        _steps(steps, stops, stops[at], key, cursor)
    if figures:
        columns[1].html(figure_html(*figures, captions=len(figures) > 1))
    if formulas:
        with columns[1], st.container(key=f"map-{key}", gap="xsmall"):
            st.header(say("The formula map", "公式图", problem.language), anchor=False)
            st.graphviz_chart(neighbourhood_chart(formulas, problem.language, visit.graph_nodes if visit else ()))
    with columns[-1]:
        _tree(execution, stops, visit, key, cursor)


def show_step(number: int, step: Step) -> None:
    box = st.container(gap=None)
    box.html(f'<p class="step">{number}. {escape(step.title)}</p><p class="small">{escape(step.why)}</p>')
    # Lines are aligned on their first sign, as in an exercise book.
    rows = [
        line.latex.replace(r" \approx ", r" &\approx ", 1)
        if " = " not in line.latex
        else line.latex.replace(" = ", " &= ", 1)
        for line in step.lines
    ]
    box.latex(r"\begin{aligned}" + r"\\[4pt]".join(rows) + r"\end{aligned}", width="content")


def _controls(at: int, count: int, key: str, cursor: str, language: Language) -> None:
    def button(label: str, name: str, to: int) -> None:
        kind: Literal["primary", "secondary"] = "primary" if to > at else "secondary"
        is_off, move = not 0 <= to < count, {cursor: min(max(to, 0), count - 1)}
        st.button(label, f"{key}-{name}", type=kind, disabled=is_off, on_click=st.session_state.update, args=(move,))

    with st.container(horizontal=True, vertical_alignment="center"):
        st.header(say("Steps", "步骤", language), anchor=False, width="stretch")
        st.text(say(f"{at + 1} of {count}", f"{at + 1} / {count}", language))
        button(say("‹ Back", "‹ 上一步", language), "back", at - 1)
        button(say("Next ›", "下一步 ›", language), "next", at + 1)


def _steps(steps: list[Step], stops: list[Stop], stop: Stop, key: str, cursor: str) -> None:
    """The step in hand is set out in full. Each of the others is a button, with its working on one line."""

    def show_folded(places: range) -> None:
        buttons = (
            f'<button class="folded" value="{place}"><span class="step">{place + 1}. {escape(steps[place].title)}'
            f'</span><span class="small">{escape("; ".join(steps[place].statements))}</span></button>'
            for place in places
        )
        if places:
            st.html("".join(buttons))

    def jump(place: str) -> None:
        st.session_state[cursor] = next((at for at, one in enumerate(stops) if str(one.step) == place), 0)

    with st.container(gap="xsmall", key=f"steps-{key}"):
        show_folded(range(stop.step))
        with st.container(gap="xsmall", key=f"in-hand-{key}"):
            show_step(stop.step + 1, steps[stop.step])
            if stop.visit:
                st.html(f'<p class="visit" role="status">{_visit_html(stop.visit, stop.is_argument)}</p>')
        show_folded(range(stop.step + 1, len(steps)))
    listen_for_clicks(f".st-key-steps-{key} button.folded", f"{key}-steps", jump)


def _visit_html(visit: Visit, is_argument: bool) -> str:
    """A step's own result needs no source: its working stands just above."""
    source = visit.source if is_argument or not visit.meaning else ""
    return f"<strong>{escape(visit.title)}</strong> {escape(visit.meaning)} {escape(source)}"


def _tree(execution: Execution, stops: list[Stop], visit: Visit | None, key: str, cursor: str) -> None:
    language = execution.problem.language
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header(say("The tree", "运算树", language), anchor=False, width="stretch")
        label = say("As plain arithmetic", "展开成四则运算", language)
        expanded = bool(formulas_in(execution.tree)) and st.toggle(label, key=f"{key}-expanded")
    chart, places = tree_chart(execution, visit.path if visit else None, expanded, visit.piece if visit else None)
    wholes = {stop.visit.path: at for at, stop in enumerate(stops) if stop.visit}  # a formula comes after its pieces

    def jump(node: str) -> None:
        if node in places and places[node] in wholes:
            st.session_state[cursor] = wholes[places[node]]

    clickable_chart(chart, f"{key}-tree", jump)
