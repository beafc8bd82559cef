"""One assigned problem, for a student: first their own try, and the steps if they ask."""

import streamlit as st

from geotutor.store.coursework.assignments import Assigned
from geotutor.student.classroom import Classroom
from pages.parts.common.questions import show_question
from pages.parts.common.text import note, say, small
from pages.parts.solution.answer import show_reading
from pages.parts.solution.figures import show_figures
from pages.parts.solution.flag import ask_the_teacher, flag_button
from pages.parts.student.answer_box import answer_box
from pages.parts.student.lesson import show_feedback, show_lesson
from solver.solution import Reading


def show_assigned(room: Classroom, assigned: Assigned, wants_guide: bool = False) -> None:
    assigned = room.homework.opened(assigned)
    question, language, key = assigned.drawn, assigned.drawn.problem.language, f"assigned-{assigned.id}"
    if not assigned.work_id:
        with st.container(border=True):
            show_question(question)
        note("info", say("Do this one on paper, and show your teacher.", "这道题请在纸上完成，再给老师看。", language))
        return
    lesson = room.lesson(assigned.work_id) if question.tree else None
    is_guided = wants_guide or st.session_state.get(f"{key}-guided")
    if lesson and (is_guided or lesson.guide.position or lesson.guide.hints):
        show_lesson(room, lesson, question.pictures, has_solution=False)
    else:
        with st.container(border=True):
            show_question(question)
        working, drawing = st.columns([3, 2], gap="large")
        with working:
            _own_try(room, assigned, assigned.work_id, key)
        if lesson and not question.pictures:
            with drawing:
                show_figures(lesson.guide.execution, None, lesson.guide.hidden, captions=False)
    if not assigned.is_solution_open:
        if assigned.is_finished and lesson:
            small(say("Your teacher will open the whole solution later.", "完整的解答要等老师开放。", language))
    elif st.toggle(say("See the whole solution", "看完整的解答", language), key=f"{key}-solution"):
        room.homework.look_at_solution(assigned)
        if lesson:
            show_reading(Reading.of(lesson.guide.execution), key)
        else:
            note("info", say("Your teacher's answer", "老师的答案", language), big=[question.answer or ""])


def _own_try(room: Classroom, assigned: Assigned, work_id: int, key: str) -> None:
    language = assigned.drawn.problem.language
    moves = room.store.work.moves(room.actor, work_id)
    label = say("Your answer", "你的答案", language)
    if not assigned.is_finished and (typed := answer_box(label, key, len(moves), language)) is not None:
        room.homework.answer(assigned, typed)
        st.rerun()
    if tries := [move for move in moves if move.verdict]:
        show_feedback(tries[-1], language)
    if assigned.drawn.tree and st.button(
        say("Guide me", "带我做", language), f"{key}-guide", icon=":material/lightbulb:"
    ):
        st.session_state[f"{key}-guided"] = True
        st.rerun()
    if assigned.outcome == "wrong":
        if assigned.drawn.tree and not assigned.drawn.pictures:
            flag_button(room, assigned.drawn.problem, assigned.drawn.tree, f"work-{work_id}")
        else:
            ask_the_teacher(language)
