"""Saved trees and their history in words, and carrying out a decision on one."""

from collections.abc import Callable, Sequence

import streamlit as st

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.descriptions import value_of, working_of
from geotutor.corrections.history import Revision
from pages.parts.common.session import explained
from pages.parts.common.text import Tone, note, page_language, say, small


def show_annotation(tone: Tone, heading: str, annotation: Annotation) -> None:
    language = page_language()
    note(tone, heading, f"{value_of(annotation, language)} ← {working_of(annotation.tree, language)}")


def act_now(act: Callable[[], None]) -> None:
    """The page is then drawn again, so that every list and count on it is fresh."""
    with explained(), st.spinner(say("Marking again…", "正在重新批改……")):
        act()
        st.rerun()


def show_history(history: Sequence[Revision]) -> None:
    """The newest first."""
    language = page_language()
    actions = {
        "approved": say("approved", "批准"),
        "proposed": say("sent to review", "送交复核"),
        "withdrawn": say("withdrew it", "撤回"),
        "undone": say("undid the decision before", "撤销了上一个决定"),
    }
    for revision in reversed(history):
        annotation, prediction = revision.annotation, revision.prediction
        predicted = working_of(prediction.tree, language) if prediction.tree else say("nothing", "无")
        note(
            "info",
            f"{revision.made_at:%Y-%m-%d %H:%M} UTC · {revision.author} · {actions[revision.action]}",
            working_of(annotation.tree, language) if annotation else "",
        )
        small(
            say(f"The model ({prediction.model_version}) had: ", f"模型（{prediction.model_version}）的理解：")
            + predicted
        )
