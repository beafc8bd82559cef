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
  for (const wait of [150, 700]) setTimeout(scroll, wait)  // the rest of the page may still be on its way
}
"""
SMALL_SCREENS = """
export default () => {
  const close = event => {
    if (!event.target.closest('[data-testid="stSidebarNavLink"]')) return
    // The button is gone by then if Streamlit has closed the menu itself, as it does on some phones.
    setTimeout(() => document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click(), 50)
  }
  document.addEventListener("click", close, true)
  // A long line of maths scrolls sideways, which a keyboard can do only if it can reach it.
  const reach = () => document.querySelectorAll(".katex-display:not([tabindex])").forEach(line => line.tabIndex = 0)
  reach()
  const watcher = new MutationObserver(reach)
  watcher.observe(document.body, {childList: true, subtree: true})
  return () => {
    document.removeEventListener("click", close, true)
    watcher.disconnect()
  }
}
"""


def bring_into_view(selector: str, key: str, turn: object, edge: Literal["start", "nearest"] = "start") -> None:
    """Scroll to the last element that matches, if it is out of sight, once for each new value of `turn`."""
    scroll = st.components.v2.component("bring_into_view", js=SCROLL)
    scroll(key=f"hook-view-{key}", data={"selector": selector, "turn": str(turn), "edge": edge})


def suit_small_screens() -> None:
    """Close the menu after a choice, since on a phone it covers the page, and let the keyboard scroll long maths."""
    st.components.v2.component("small_screens", js=SMALL_SCREENS)(key="hook-menu")
