"""The workbench's keys. Each presses a control that is on the page, so keys and mouse do exactly the same."""

from html import escape

import streamlit as st

from pages.parts.common.text import say

# For each key, how the Streamlit key of its control begins.
CONTROLS = {
    "Enter": "save-",
    "a": "save-",
    "Shift+Enter": "anyway-",
    "s": "skip-",
    "u": "take-back",
    "z": "undo",
    "y": "redo",
    "e": "line-",
    "k": "answer-",
    "f": "find-edit",
    "t": "together",
    "n": "mend",
    "g": "figure-of-",
    "h": "history",
    "m": "none-missing",
    "p": "none-figure",
    "o": "none-scope",
    "x": "none-not_a_problem",
    **{f"Arrow{way.title()}": f"move-{way}" for way in ("up", "down", "left", "right")},
    **{str(digit): f"offer-{digit}-" for digit in range(1, 7)},
}
LISTEN = """
const POPOVER = '[data-testid="stPopoverBody"]'
const GLANCE = 400  // milliseconds: a decision on an item that appeared less long ago is a second press, or a bounce
const enterPopover = tries => setTimeout(() => {  // its boxes are drawn a moment after it opens
  const box = document.querySelector(`${POPOVER} :is(input, .site.labelled)`)
  box?.focus()
  if (tries && document.activeElement !== box) enterPopover(tries - 1)
}, 100)
export default ({data}) => {
  if (window.workbench?.item !== data.item) window.workbench = {item: data.item, since: performance.now()}
  const within = start => `.st-key-workbench [class*="st-key-${start}"]`
  const decisions = ["save-", "anyway-", "skip-"].map(within).join()
  const press = event => {
    const typing = event.target.closest?.("input:not([type=checkbox]), textarea")
    const plain = event.key?.length === 1 ? event.key.toLowerCase() : event.key ?? ""
    const name = plain === "Enter" && event.shiftKey ? "Shift+Enter" : plain
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return
    if (document.querySelector(POPOVER)) return
    if (typing && (name === "Escape" || (name === "Enter" && typing.closest(within("answer-"))))) {
      setTimeout(() => typing.blur())
      return
    }
    const isEnter = name.endsWith("Enter")
    if (typing ? !(isEnter && typing.closest(within("line-"))) : isEnter && event.target.closest?.("button, a")) return
    const frame = data.controls[name] && document.querySelector(within(data.controls[name]))
    const control = frame && [...frame.querySelectorAll("button, input")].find(one => one.offsetParent)
    if (!control || control.disabled) return
    event.preventDefault()
    if (event.repeat && !name.startsWith("Arrow")) return
    if (typing) typing.blur()  // which sends what was typed
    if (control.matches("input:not([type=checkbox])")) control.focus()
    else setTimeout(() => control.click(), typing ? 50 : 0)
    if (control.ariaHasPopup) enterPopover(20)
  }
  const click = event => {
    const isTooSoon = event.detail > 1 || performance.now() - window.workbench.since < GLANCE
    if (event.target.closest(decisions) && isTooSoon) event.stopPropagation()
  }
  const free = event => {  // a button that keeps the focus would take Enter for itself
    const button = event.target.closest?.(".st-key-workbench button, .st-key-toolbar button")
    const isBack = event.type === "keyup" && event.key === "Escape"
    if (button && (event.detail || isBack)) setTimeout(() => button.blur())
  }
  const listeners = [["keydown", press], ["click", click], ["click", free], ["keyup", free]]
  window.workbenchKeys?.abort()  // this runs again for each item, with no cleaning up in between
  const keys = window.workbenchKeys = new AbortController(), signal = keys.signal
  listeners.forEach(([kind, listener]) => document.addEventListener(kind, listener, {capture: true, signal}))
  return () => keys.abort()
}
"""


def listen_for_keys(item_id: int) -> None:
    listen = st.components.v2.component("workbench_keys", js=LISTEN)
    listen(key="key-listener", data={"controls": CONTROLS, "item": item_id})


def keyed(name: str, key: str) -> str:
    """A button's label, with its key."""
    return f"{name} `{key}`"


def list_other_keys() -> None:
    """Those that have no button to be written on."""
    keys = {
        "E": say("type the tree", "输入运算树"),
        "K": say("type the right answer", "输入正确答案"),
        "F": say("find an edit", "搜索修改方式"),
        "Esc": say("leave a box", "离开输入框"),
        "← ↑ ↓ →": say("choose a box of the tree", "选择运算树的方框"),
        "Tab": say("reach anything else", "转到其他按钮"),
    }
    st.html('<p class="keys">' + "".join(f"<span><kbd>{key}</kbd> {escape(keys[key])}</span>" for key in keys) + "</p>")
