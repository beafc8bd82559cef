"""Sending a problem to the annotators. It may be from an exam, so it goes only if its teacher says so."""

import streamlit as st

from geotutor.store.coursework.problems import TeacherProblem
from geotutor.student.classroom import Classroom
from pages.parts.common.text import say, small


def send_to_annotators(room: Classroom, own: TeacherProblem) -> None:
    """For a problem whose key and solver disagree."""
    queue, key = room.store.queue, own.question.answer
    with st.container(horizontal=True, vertical_alignment="center"):
        if queue.has_dispute(room.actor, own.problem, key):
            if st.button(say("Take it back", "收回"), f"unsend-{own.id}", width=160):
                queue.take_back(room.actor, own.problem, key)
                st.rerun()
            small(say("The annotators have this problem and your key.", "标注员已收到这道题和你的答案。"))
        else:
            if st.button(say("Send to annotators", "发给标注员"), f"send-{own.id}", width=160):
                tree, picture = next(iter(own.readings), None), next(iter(own.question.pictures), None)
                queue.flag(room.actor, own.problem, tree, "disputed", expected=key, picture=picture)
                st.rerun()
            told = say("Other staff will see the problem and your key.", "其他教职员会看到这道题和你的答案。")
            small(told + say(" They will see its picture too.", "他们也会看到图片。") * bool(own.question.pictures))
