"""“This looks wrong”, which sends a problem and its tree to people who can check it."""

import streamlit as st

from geotutor.student.classroom import Classroom
from pages.parts.common.text import note, say, small
from solver.problem import Problem
from solver.trees.nodes import Tree


def flag_button(room: Classroom, problem: Problem, tree: Tree | None, key: str, is_for_teacher: bool = False) -> None:
    """Annotators see neither a teacher's pictures nor her own answers, so a problem with them is for her alone."""
    language, sent, is_student = problem.language, f"{key}-flagged-{tree}", "student" in room.actor.roles
    if is_for_teacher and not is_student:
        return
    if st.session_state.get(sent):
        told = say("Thank you. It has been sent for a person to check.", "谢谢！已经提交，会有人来检查。", language)
        note(
            "info",
            say("Thank you. Your teacher will see it.", "谢谢！老师会看到的。", language) if is_for_teacher else told,
        )
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        name = say("This looks wrong", "这道题好像不对", language)
        is_pressed = st.button(name, f"{key}-flag", icon=":material/flag:", type="tertiary")
        if is_student and not is_for_teacher:
            small(
                say(
                    "Press it to show this problem to your teacher and other staff.",
                    "点了以后，这道题会发给你的老师和其他老师看。",
                    language,
                )
            )
    if is_pressed:
        if is_for_teacher:
            room.store.flags.tell_teacher(room.actor, problem, tree)
        else:
            room.store.queue.flag(room.actor, problem, tree, "flagged")
        st.session_state[sent] = True
        st.rerun()
