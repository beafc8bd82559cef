"""Boxes in which an annotator mends a number, a unit, or what the problem asks for."""

from functools import partial

import streamlit as st

from geotutor.annotator.editor import Editor
from geotutor.corrections.mends import KINDS, with_asked, with_number
from pages.parts.annotator.tree_editor import then
from pages.parts.common.text import page_language, say
from solver.explaining.values import given_amount
from solver.problem import Asked

state = st.session_state


def show_mends(editor: Editor) -> None:
    problem, language = editor.last_annotation().problem, page_language()
    suffix = f"{editor.item.id}-{hash(problem)}"  # the boxes follow an undo

    def mend_number(place: int) -> None:
        editor.mend(with_number(problem, place, state[f"number-{place}-{suffix}"]))

    def mend_asked(place: int) -> None:
        editor.mend(with_asked(problem, place, state[f"kind-{place}-{suffix}"], state[f"unit-{place}-{suffix}"]))

    for place, given in enumerate(problem.givens):
        if given.label is not None:  # the figure editor mends those
            continue
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.text(f"“{problem.text[slice(*given.span)]}” →", width=130)
            st.text_input(
                say(f"Number {place + 1}", f"第 {place + 1} 个数"),
                given_amount(given.leaf, problem.language).text,
                key=f"number-{place}-{suffix}",
                on_change=then(partial(mend_number, place)),
                label_visibility="collapsed",
                width=170,
            )
    kinds = {kind: words.say(language) for kind, words in KINDS.items()}
    for place, asked in enumerate(problem.asked or [Asked()]):
        with st.container(horizontal=True):
            change = then(partial(mend_asked, place))
            options = list(kinds | {asked.kind: ""})
            st.selectbox(
                say("It asks for", "要求的量"),
                options,
                options.index(asked.kind),
                lambda kind: kinds.get(kind, kind),
                f"kind-{place}-{suffix}",
                on_change=change,
                width=160,
            )
            unit = asked.unit.label(language) if asked.unit.powers else ""
            st.text_input(
                say("In this unit", "要求的单位"), unit, key=f"unit-{place}-{suffix}", on_change=change, width=200
            )
