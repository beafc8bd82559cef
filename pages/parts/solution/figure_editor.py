"""A redrawn diagram whose sides and angles can be tapped, or reached with Tab, to give, change or move a label."""

import cmath
from html import escape

import streamlit as st

from geotutor.figures.redrawing import Handle, Redrawn, redrawn
from geotutor.question import data_address
from geotutor.student.relabelling import moved, relabelled
from pages.parts.common.clicks import listen_for_clicks
from pages.parts.common.session import explained
from pages.parts.common.text import note, page_language, say, small
from solver.diagrams.diagram import Diagram
from solver.diagrams.label_text import MAX_LABEL

FOR_TAPS = 'tabindex="-1" aria-hidden="true"'  # the keyboard has the label's own button
# The box takes the keyboard when a site is chosen, so that typing replaces its label.
FOCUS = """
export default ({data}) => {
  let tries = 0
  const timer = setInterval(() => {
    const target = data && document.querySelector(data)
    if (target || ++tries > 40) clearInterval(timer)
    target?.focus({preventScroll: target.matches(".site")})
    target?.select?.()
  }, 50)
  return () => clearInterval(timer)
}
"""


def edit_figure(diagram: Diagram, key: str) -> Diagram | None:
    """The mended diagram, in the run in which a person changed it."""
    state, drawn = st.session_state, redrawn(diagram, page_language(), with_blanks=True)
    version = f"{key}-{abs(hash(diagram))}"  # a choice or a late click means nothing in another diagram
    handles = {f"{version}-{place}": handle for place, handle in enumerate(drawn.handles)}
    chosen, moving = handles.get(state.get(f"{key}-chosen", "")), handles.get(state.get(f"{key}-moving", ""))

    st.html(_tappable(drawn, handles, chosen or moving))
    listen_for_clicks(f'.site[value^="{key}-"]', key, lambda value: state.update({f"{key}-chosen": value}))
    if chosen:
        state[f"{key}-last"] = _place_of(chosen)
    elif last := state.pop(f"{key}-last", None):  # or the keyboard would start again from the top of the page
        _focus(key, next((f'.site[value="{at}"]:not(.strip)' for at in handles if _place_of(handles[at]) == last), ""))
    with st.container(), explained():
        if chosen and moving:
            state.update({f"{key}-chosen": "", f"{key}-moving": ""})
            return moved(diagram, moving.site.label, chosen.site.label)
        if moving:
            text = moving.site.label.text
            note("info", say(f"Tap the place where {text} belongs.", f"点一下 {text} 应该在的位置。"))
            st.button(say("Cancel", "取消"), f"{key}-stay", on_click=state.update, args=({f"{key}-moving": ""},))
        elif chosen:
            return _label_box(diagram, chosen, key)
        else:
            small(say("Tap a side, a corner or a label to change it.", "点一下边、角或标注，就可以修改。"))
    return None


def _label_box(diagram: Diagram, handle: Handle, key: str) -> Diagram | None:
    state, label = st.session_state, handle.site.label
    chosen = state[f"{key}-chosen"]
    with st.form(f"{chosen}-form", border=False):
        example = "40°" if label.kind in ("angle", "reflex") else "12 cm"
        text = st.text_input(
            handle.name, label.text, MAX_LABEL, f"{chosen}-text", placeholder=example, autocomplete="off"
        )
        with st.container(horizontal=True):
            is_saved = st.form_submit_button(say("Save", "保存"), type="primary")
            if label.text:
                move = {f"{key}-chosen": "", f"{key}-moving": chosen}
                st.form_submit_button(say("Move", "移动"), on_click=state.update, args=(move,))
            is_removed = bool(label.text) and st.form_submit_button(say("Remove", "删除"))
            st.form_submit_button(say("Cancel", "取消"), on_click=state.update, args=({f"{key}-chosen": ""},))
    _focus(chosen, f".st-key-{chosen}-text input")
    if not (is_saved or is_removed):
        return None
    mended = relabelled(diagram, label, "" if is_removed else text)
    state[f"{key}-chosen"] = ""
    return mended


def _place_of(handle: Handle) -> object:
    """The same whether or not it has a label."""
    label = handle.site.label
    return label.kind, frozenset(label.points), label.quantity


def _focus(key: str, selector: str) -> None:
    st.components.v2.component("focus", js=FOCUS)(key=f"hook-{key}-focus", data=selector)


def _tappable(drawn: Redrawn, handles: dict[str, Handle], chosen: Handle | None) -> str:
    """Real buttons lie over the image: one along each straight side, and over those, one for each label or blank."""
    strips, buttons = [], []

    def at(point: complex, width: float) -> str:
        left, top = point.real / drawn.size.real, point.imag / drawn.size.imag
        return f"left:{left:.2%};top:{top:.2%};width:{width / drawn.size.real:.2%}"

    for value, handle in handles.items():
        label, is_chosen = handle.site.label, " chosen" * (handle is chosen)
        if handle.side:
            start, end = handle.side
            style = f"{at((start + end) / 2, abs(end - start))};rotate:{cmath.phase(end - start):.3f}rad"
            strips.append(f'<button class="site strip{is_chosen}" value="{value}" style="{style}" {FOR_TAPS}></button>')
        kind = "labelled" if label.text else f"blank {label.kind}"
        name = escape(f"{handle.name}: {label.text or say('no label', '没有标注')}")
        style = at(handle.box.centre, handle.box.width + 4)
        buttons.append(
            f'<button class="site {kind}{is_chosen}" value="{value}" style="{style}" aria-label="{name}"></button>'
        )
    image = f'<img alt="{escape(drawn.description)}" src="{data_address(drawn.svg.encode())}">'
    return f'<div class="editable">{image}{"".join(strips + buttons)}</div>'
