"""The box that an answer is typed in, with keys for the signs that a phone's keyboard hides."""

from collections.abc import Mapping

import streamlit as st

from kg.tables import Language, Words
from pages.parts.common.clicks import ignore_second_clicks
from pages.parts.common.text import say
from pages.parts.common.viewport import bring_into_view
from solver.errors import MAX_CHARACTERS

SIGNS = {
    "π": Words("pi", "圆周率"),
    "²": Words("squared", "平方"),
    "³": Words("cubed", "立方"),
    "√": Words("square root", "根号"),
    "/": Words("fraction bar", "分数线"),
    "×": Words("times", "乘号"),
    "°": Words("degrees", "度"),
}
KEYS_STYLE = """
.keys { display: flex; gap: 0.3rem; }
button { flex: 0 1 2.75rem; height: 2.75rem; padding: 0; font: inherit; font-size: 1.2rem; color: inherit;
  background: #80808018; border: 1px solid #80808060; border-radius: 0.5rem; cursor: pointer; }
"""
KEYS = """
export default ({data, parentElement}) => {
  parentElement.querySelector(".keys").replaceChildren(...data.signs.map(([sign, name]) => {
    const textContent = "²³".includes(sign) ? `□${sign}` : sign
    const key = Object.assign(document.createElement("button"), {type: "button", textContent, ariaLabel: name})
    key.onmousedown = event => event.preventDefault()  // the box keeps its focus, and a phone its keyboard
    key.onclick = () => {
      const boxes = [...document.querySelectorAll(`[class*="st-key-${data.box}"] input`)]
      if (!boxes.includes(document.activeElement)) boxes[0].focus()
      document.execCommand("insertText", false, sign)  // as if typed, so that Streamlit sees it
    }
    return key
  }))
}
"""


def turn_key(key: str, turn: int) -> str:
    """For a button that is good for one move, so that a second click or a stale tab can't make the next."""
    return f"{key}-turn{turn}"


def checked_answer(key: str, turn: int) -> str | None:
    """What `answer_box` is about to give, for a caller that must know before it draws."""
    return st.session_state.get(f"{key}-typed") if st.session_state.get(turn_key(key, turn)) else None


def answer_box(label: str, key: str, turn: int, language: Language, signs: str) -> str | None:
    """What was typed, on the run in which it is checked. `turn` counts the moves so far."""
    typed = answer_boxes({"": label}, key, turn, language, signs)
    return typed[""] if typed else None


def answer_boxes(
    labels: Mapping[str, str], key: str, turn: int, language: Language, signs: str
) -> dict[str, str] | None:
    """Several that are checked together. Each has a name of its own, which is fit for a widget's key."""
    with (
        st.form(f"{key}-answer", border=False, clear_on_submit=True),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        most = MAX_CHARACTERS // len(labels) - 10 * (len(labels) > 1)  # they are joined and lettered
        typed = {
            name: st.text_input(label, key=f"{key}-typed{name}", max_chars=most, autocomplete="off")
            for name, label in labels.items()
        }
        is_checked = st.form_submit_button(say("Check", "检查", language), key=turn_key(key, turn), type="primary")
    keys = st.components.v2.component("answer_keys", html='<div class="keys"></div>', css=KEYS_STYLE, js=KEYS)
    keys(
        key=f"{key}-keys", data={"box": f"{key}-typed", "signs": [(sign, SIGNS[sign].say(language)) for sign in signs]}
    )
    ignore_second_clicks(f"{key}-turn")
    if turn:
        bring_into_view(".note:is(.good, .bad, .doubt)", key, turn, "nearest")  # the feedback on that move
    return typed if is_checked else None
