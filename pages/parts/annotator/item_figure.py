"""A queue item's figure: small beside its words, and in the figure editor."""

from functools import partial

import streamlit as st

from geotutor.annotator.editor import Editor
from geotutor.figures import drawing_of
from pages.parts.annotator.keyboard import keyed
from pages.parts.annotator.tree_editor import then
from pages.parts.common.questions import show_pictures
from pages.parts.common.text import say, small
from pages.parts.solution.figure_editor import edit_figure


def show_item_figure(editor: Editor) -> None:
    show_pictures([*editor.pictures, *drawing_of(editor.last_annotation().problem)])


def figure_button(editor: Editor) -> None:
    if not (diagram := editor.last_annotation().problem.diagram):
        return
    popover = st.popover(keyed(say("Mend the figure", "修改图形"), "G"), key=f"figure-of-{editor.item.id}")
    with popover, st.container(horizontal=True, key="item-figure"):
        if editor.pictures:
            with st.container(width=300):
                small(say("The picture", "原图"))
                show_pictures(editor.pictures)
        with st.container(width=330):
            if mended := edit_figure(diagram, f"item-{editor.item.id}"):
                then(partial(editor.redraw, mended))()
                st.rerun()
