"""Picking a figure from the gallery, and typing its numbers."""

from functools import cache
from random import Random

import streamlit as st

from geotutor.figures import figure_of_diagram
from geotutor.student.gallery import GALLERY, BlankFigure, with_fresh_numbers
from kg.tables import Language
from pages.parts.common.session import explained
from pages.parts.common.text import page_language, say, small
from pages.parts.solution.figures import figure_html
from solver.diagrams.diagram import Diagram
from solver.diagrams.label_text import MAX_LABEL
from solver.explaining.naming import sentence_case

PICKED = "gallery-picked"


def pick_figure() -> tuple[BlankFigure, Diagram] | None:
    """The figure and its diagram, in the run in which its numbers are given."""
    state, language = st.session_state, page_language()
    if not (name := state.get(PICKED)):
        with st.container(horizontal=True, key="gallery"):
            for name, blank in GALLERY.items():
                with st.container(key=f"card-gallery-{name}", gap=None):
                    st.html(_drawing(name, language, is_lettered=False))
                    label = sentence_case(blank.name.say(language))
                    st.button(
                        label,
                        f"gallery-{name}",
                        type="tertiary",
                        width="stretch",
                        on_click=state.update,
                        args=({PICKED: name},),
                    )
        return None
    blank = GALLERY[name]
    drawing, numbers = st.columns([2, 3], gap="medium")
    drawing.html(_drawing(name, language, is_lettered=True))
    with numbers, st.form(f"blanks-{name}", border=False), explained():
        small(
            say("Type the lengths that your problem gives. Leave the others empty.", "填上题目给出的长度，其余的空着。")
        )
        with st.container(horizontal=True):
            texts = [
                st.text_input(label.text, max_chars=MAX_LABEL, placeholder="… cm", autocomplete="off", width=96)
                for label in blank.lettered.labels
            ]
        with st.container(horizontal=True):
            is_done = st.form_submit_button(say("Use this figure", "用这个图形"), type="primary")
            is_drill = st.form_submit_button(say("Give me numbers to practise", "出一道练习题"))
            st.form_submit_button(say("Pick another", "换一个"), on_click=state.update, args=({PICKED: None},))
        if is_done or is_drill:
            diagram = with_fresh_numbers(name, Random()) if is_drill else blank.filled(texts)
            state[PICKED] = None
            return blank, diagram
    return None


@cache
def _drawing(name: str, language: Language, is_lettered: bool) -> str:
    blank = GALLERY[name]
    diagram = blank.lettered if is_lettered else blank.filled([""] * len(blank.diagram.labels))
    return figure_html(figure_of_diagram(diagram, language))
