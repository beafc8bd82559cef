"""A set's whole key on one screen, for its teacher to confirm."""

from html import escape

import streamlit as st

from geotutor.marking.keys import gives_key
from geotutor.question import Question, execution_of
from geotutor.store.coursework.sets import ProblemSet
from geotutor.student.classroom import Classroom
from geotutor.teacher import approval
from pages.parts.common.lists import go_to, table
from pages.parts.common.questions import answer_and_working, pictures_html, pictures_of
from pages.parts.common.session import explained
from pages.parts.common.text import note, say
from pages.parts.teacher.approve import save

TO_THE_TOP = """<script>document.querySelector('[data-testid="stMain"]').scrollTo(0, 0)</script>"""  # where Assign is


def ask_to_confirm() -> None:
    note(
        "info",
        say("To assign this set, first read every answer in its key", "布置之前，请先核对每一个答案"),
        say(
            "The solver can be sure and still wrong. Students will be marked against this key.",
            "解题器即使有把握也可能出错，而学生的作业会按这份答案批改。",
        ),
    )


def show_key(room: Classroom, chosen: ProblemSet) -> None:
    _corrections(room, chosen)
    header = ["", say("Problem", "题目"), say("Answer", "答案")]
    table(header, (_row(number, question) for number, question in enumerate(chosen.questions, 1)), "key")
    if chosen.is_confirmed:
        note("good", say("You have confirmed this key", "你已确认这份答案"))
        if st.session_state.pop("has_just_confirmed", False):
            st.html(TO_THE_TOP, unsafe_allow_javascript=True)
        return
    with st.container(horizontal=True), explained():
        # The button belongs to this very key: a press on an older one's does nothing.
        if st.button(say("Every answer is right", "答案全部正确"), f"confirm-{chosen.key}", type="primary"):
            room.store.sets.confirm(room.actor, chosen.id, chosen.key)
            st.session_state.has_just_confirmed = True
            st.rerun()
        if st.button(say("One needs changing", "有的需要修改")):
            go_to("sets", "problems", set=chosen.id)


def _row(number: int, question: Question) -> str:
    answer, working = answer_and_working(question)
    execution, key = execution_of(question), question.answer
    agrees = say("✓ matches your key", "✓ 与你的答案一致") if execution and key and gives_key(execution, key) else ""
    return (
        f'<th scope="row">{number}</th><td>{escape(question.problem.text)}{pictures_html(pictures_of(question))}</td>'
        f'<td><b>{escape(answer)}</b><p class="small">{escape(working)}</p><p class="small">{agrees}</p></td>'
    )


def _corrections(room: Classroom, chosen: ProblemSet) -> None:
    ready = [own for own in chosen.problems if own.is_ready]
    for number, (own, corrected) in enumerate(zip(ready, approval.corrections_of(room.store, ready), strict=True), 1):
        if corrected:
            answer, working = answer_and_working(corrected.question)
            heading = say(f"A person has corrected number {number}", f"第 {number} 题有人工更正")
            note("doubt", heading, answer, working)
            if st.button(say("Use the correction", "采用更正"), f"corrected-{own.id}"):
                save(room, {own.id: corrected})
