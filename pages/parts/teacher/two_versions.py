"""Asking a teacher where one problem has two versions: hers and a file's, or her mended one and an assignment's."""

import streamlit as st

from geotutor.question import Question, key_lines
from geotutor.store.coursework.problems import Keep
from geotutor.student.classroom import Classroom
from pages.parts.common.clicks import ONCE
from pages.parts.common.lists import paged
from pages.parts.common.questions import show_question
from pages.parts.common.text import note, say, small


def ask_about_differences(room: Classroom) -> None:
    store, actor = room.store, room.actor
    choices: dict[Keep, str] = {
        "new": say("Use the new one in every set", "所有题组都用新的"),
        "old": say("Use the earlier one in every set", "所有题组都用原来的"),
        "both": say("Keep both", "两个都保留"),
    }
    for _, (old, new) in paged(store.problems.differences(actor), "differences", size=3):
        with st.container(border=True, key=f"difference-{new.id}"):
            note("doubt", say("You have two versions of this problem. Which is right?", "这道题有两个版本，用哪一个？"))
            for column, own, title in zip(
                st.columns(2), (old, new), (say("Earlier", "原来的"), say("New", "新的")), strict=True
            ):
                with column:
                    _version(" · ".join([title, *store.sets.holding(actor, own.id).values()]), own.question)
            with st.container(horizontal=True):
                for keep, label in choices.items():
                    if st.button(label, f"{ONCE}keep-{new.id}-{keep}"):
                        store.problems.settle(actor, new.id, keep)
                        st.rerun()


def offer_marking_again(room: Classroom) -> None:
    store, actor = room.store, room.actor
    for _, mended in paged(store.mended_keys.waiting(actor), "mended", size=3):
        with st.container(border=True, key=f"mended-{mended.problem_id}"):
            if mended.is_reworded:
                effect = say(
                    "Students who have opened it keep the old words and their marks.",
                    "已经打开这道题的学生保留原题和成绩。",
                )
                accept = say("Give the class the new words", "给这个班换成新题")
            else:
                effect = say("Their answers are still marked by the old key.", "学生的作答目前仍按原来的答案批改。")
                accept = say("Mark it again with the new key", "按新答案重新批改")
            heading = say("You have changed a problem that is assigned: ", "你修改了一道已布置的题：")
            note("doubt", f"{heading}{mended.assignment} · {mended.class_name}", effect)
            assigned, now = st.columns(2)
            with assigned:
                _version(say("As assigned", "布置时"), mended.old)
            with now:
                _version(say("Now", "现在"), mended.new)
            with st.container(horizontal=True):
                for label, accepted in ((accept, True), (say("Leave the assignment as it is", "作业保持不变"), False)):
                    key = f"{ONCE}mended-{mended.problem_id}-{mended.version}-{accepted}"
                    if st.button(label, key, type="primary" if accepted else "secondary"):
                        store.mended_keys.decide(actor, mended.problem_id, mended.version, accepted)
                        st.rerun()


def _version(title: str, question: Question) -> None:
    small(title)
    show_question(question)
    note("info", say("Answer", "答案"), *key_lines(question) or ["—"])
