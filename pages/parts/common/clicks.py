"""Clicks that Streamlit can't tell us of: on a chart's node, on a table's cell, and the second of a double click."""

from collections.abc import Callable

import graphviz
import streamlit as st

HOOK = """
export default ({data, setTriggerValue}) => {
  const click = event => {
    const node = event.target.closest(data)
    if (node) setTriggerValue("node", node.value || node.id)
  }
  const live = document.createElement("style")
  live.textContent = `${data} { pointer-events: auto !important; }`
  document.addEventListener("click", click)
  document.head.append(live)
  return () => {
    document.removeEventListener("click", click)
    live.remove()
  }
}
"""
ONCE = "once-"  # in a button's key
# By the second click of a double click, the next item's button may be under the pointer.
SECOND_CLICKS = """
export default ({data}) => {
  const ignore = event => {
    if (event.detail < 2 || !event.target.closest(`[class*="st-key-${data}"]`)) return
    event.preventDefault()
    event.stopPropagation()
  }
  document.addEventListener("click", ignore, true)
  return () => document.removeEventListener("click", ignore, true)
}
"""


def clickable_chart(chart: graphviz.Digraph, key: str, on_click: Callable[[str], None]) -> None:
    """`on_click` gets the node's id, before the page is drawn again."""
    frame = f"clickable-{key}"
    with st.container(key=frame):
        st.graphviz_chart(chart)
    listen_for_clicks(f".st-key-{frame} g.node", key, on_click)


def listen_for_clicks(selector: str, key: str, on_click: Callable[[str], None]) -> None:
    """`on_click` gets the value of the button that was clicked, or the id of any other element."""
    hook, listen = f"hook-{key}", st.components.v2.component("node_click", js=HOOK)
    listen(key=hook, data=selector, on_node_change=lambda: on_click(st.session_state[hook].node))


def ignore_second_clicks(prefix: str = ONCE) -> None:
    """For the buttons whose keys start like this."""
    st.components.v2.component("second_clicks", js=SECOND_CLICKS)(key=f"second-clicks-{prefix}", data=prefix)
