"""Back and Next, or a click on a node, visit each argument. Only this part is drawn again, and no model runs."""

import streamlit as st

from kg.formulas import FORMULAS
from pages.parts.common.clicks import clickable_chart
from pages.parts.common.session import current_actor
from pages.parts.common.text import note, problem_text, say, small
from pages.parts.solution.charts import graph_chart, tree_chart
from pages.parts.solution.figures import show_figures
from solver.explaining.visits import Visit, visits
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Path, walk
from solver.trees.queries import used_givens


@st.fragment
def step_through(execution: Execution, key: str) -> None:
    language, stops = execution.problem.language, visits(execution)
    cursor = f"{key}-visit-{hash((execution.tree, execution.problem.text))}"  # a new tree starts from its first stop
    at = st.session_state.get(cursor, 0)

    def go(to: int) -> None:
        st.session_state[cursor] = to

    st.subheader(say("Step through it", "一步一步看", language), anchor=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            say("Back", "上一步", language),
            f"{key}-back",
            icon=":material/arrow_back:",
            disabled=at == 0,
            on_click=go,
            args=(max(at - 1, 0),),
        )
        st.button(
            say("Next", "下一步", language),
            f"{key}-next",
            icon=":material/arrow_forward:",
            disabled=at == len(stops) - 1,
            on_click=go,
            args=(min(at + 1, len(stops) - 1),),
        )
        st.caption(say(f"{at + 1} of {len(stops)}", f"第 {at + 1} 步，共 {len(stops)} 步", language))
    visit = stops[at]
    words, drawing = st.columns(2, gap="large")
    with words:
        note("info", visit.title, visit.meaning, visit.source)
        if execution.problem.givens:
            problem_text(execution.problem, used_givens(execution.tree, execution.problem), visit.givens)
    with drawing:
        show_figures(execution, visit.path)
    actor = current_actor()
    is_staff = bool(actor and actor.roles & {"teacher", "annotator"})
    if st.toggle(say("Show the tree and the graph", "显示运算树和公式图", language), is_staff, key=f"{key}-charts"):
        _charts(execution, stops, at, key, cursor)


def _charts(execution: Execution, stops: list[Visit], at: int, key: str, cursor: str) -> None:
    language = execution.problem.language
    formulas = [node.name for _, node in walk(execution.tree) if isinstance(node, Call) and node.name in FORMULAS]
    tree_column, graph_column = st.columns(2, gap="large")
    with tree_column:
        st.markdown(f"**{say('The tree', '运算树', language)}**")
        expanded = st.toggle(say("As plain arithmetic", "展开成四则运算", language), key=f"{key}-expanded")
        chart, places = tree_chart(execution, stops[at].path, expanded, stops[at].piece)

        wholes: dict[Path | None, int] = {stop.path: n for n, stop in enumerate(stops)}  # after its pieces

        def jump(node: str) -> None:
            st.session_state[cursor] = wholes.get(places.get(node), at)

        clickable_chart(chart, f"{key}-tree", jump)
        small(say("Click a box to go to it.", "点一下方框，就能跳到那一步。", language))
    if formulas:
        with graph_column, st.container(key=f"{key}-graph"):
            st.markdown(f"**{say('The formulas in use', '用到的公式', language)}**")
            st.graphviz_chart(graph_chart(formulas, language, formulas, stops[at].graph_nodes))
