"""“This looks wrong”, which sends a problem and its tree to the annotators."""

import streamlit as st

from geotutor.student.classroom import Classroom
from kg.tables import Language
from pages.parts.common.text import note, say, small
from solver.problem import Problem
from solver.trees.nodes import Tree


def flag_button(room: Classroom, problem: Problem, tree: Tree | None, key: str) -> None:
    language, sent = problem.language, f"{key}-flagged-{tree}"
    if st.session_state.get(sent):
        note(
            "info",
            say("Thank you. It has been sent for a person to check.", "谢谢！已经提交，会有人来检查。", language),
        )
    elif st.button(
        say("This looks wrong", "这道题好像不对", language), f"{key}-flag", icon=":material/flag:", type="tertiary"
    ):
        room.store.queue.flag(room.actor, problem, tree, "flagged")
        st.session_state[sent] = True
        st.rerun()


def ask_the_teacher(language: Language) -> None:
    """In place of the flag where only she can check: annotators see neither her pictures nor her own answers."""
    small(
        say("If you think that I marked this wrongly, tell your teacher.", "如果你觉得我判错了，请告诉老师。", language)
    )
