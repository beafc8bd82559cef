"""Keeping the right thing in view, which matters most on a phone."""

from typing import Literal

import streamlit as st

SCROLL = """
export default ({data, parentElement}) => {
  if (parentElement.lastTurn === data.turn) return
  parentElement.lastTurn = data.turn
  const scroll = () => {
    const target = [...document.querySelectorAll(data.selector)].at(-1)
    if (!target) return
    const {top, bottom} = target.getBoundingClientRect()
    const lowest = data.edge === "start" ? top > innerHeight * 0.4 : bottom > innerHeight
    if (top < 60 || lowest) target.scrollIntoView({block: data.edge})
  }
  setTimeout(scroll, 150)  // once what was sent with it has been drawn
}
"""
CLOSE_MENU = """
export default () => {
  const close = event => {
    if (!event.target.closest('[data-testid="stSidebarNavLink"]')) return
    const menu = '[data-testid="stSidebar"][aria-expanded="true"]'
    setTimeout(() => document.querySelector(`${menu} [data-testid="stSidebarCollapseButton"] button`)?.click(), 50)
  }
  document.addEventListener("click", close, true)
  return () => document.removeEventListener("click", close, true)
}
"""


def bring_into_view(selector: str, key: str, turn: object, edge: Literal["start", "nearest"] = "start") -> None:
    """Scroll to the last element that matches, if it is out of sight, once for each new value of `turn`."""
    scroll = st.components.v2.component("bring_into_view", js=SCROLL)
    scroll(key=f"hook-view-{key}", data={"selector": selector, "turn": str(turn), "edge": edge})


def close_menu_after_a_choice() -> None:
    """On a phone the menu covers the page, and Streamlit leaves it open."""
    st.components.v2.component("close_menu", js=CLOSE_MENU)(key="hook-menu")
