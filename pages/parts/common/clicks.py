"""A Graphviz chart whose nodes can be clicked, which Streamlit's own can't."""

from collections.abc import Callable

import graphviz
import streamlit as st

HOOK = """
export default ({data, setTriggerValue}) => {
  const click = event => {
    const node = event.target.closest(`.st-key-${data} g.node`)
    if (node) setTriggerValue("node", node.id)
  }
  document.addEventListener("click", click)
  return () => document.removeEventListener("click", click)
}
"""


def clickable_chart(chart: graphviz.Digraph, key: str, on_click: Callable[[str], None]) -> None:
    """`on_click` gets the node's id, before the page is drawn again."""
    frame, hook = f"clickable-{key}", f"hook-{key}"
    with st.container(key=frame):
        st.graphviz_chart(chart)
    listen = st.components.v2.component("node_click", js=HOOK)
    listen(key=hook, data=frame, on_node_change=lambda: on_click(st.session_state[hook].node))
