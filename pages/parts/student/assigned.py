"""One assigned problem, for a student: first their own try, and the steps if they ask."""

import re
from collections.abc import Sequence
from functools import partial

import streamlit as st

from geotutor.guide.moves import Move
from geotutor.question import execution_of, key_lines
from geotutor.store.coursework.assignments import Assigned, Assignment
from geotutor.student.classroom import Classroom, Lesson
from geotutor.student.part_marks import part_marks, whole_answer
from geotutor.student.signs import signs_for
from pages.parts.common.questions import pictures_of, show_pictures, show_question
from pages.parts.common.text import note, problem_text, say, small
from pages.parts.solution.answer import show_reading
from pages.parts.solution.figures import show_guide_figures
from pages.parts.solution.flag import flag_button
from pages.parts.student.answer_box import answer_box, answer_boxes
from pages.parts.student.lesson import show_feedback, show_lesson
from solver.solution import Reading

MARKDOWN = re.compile(r"[^\w\s(),'∠△²³°…]|_")


def due_words(given: Assignment, is_overdue: bool) -> str:
    if not (day := given.due_on):
        return ""
    when = say(f"{day:%a} {day.day} {day:%b}", f"{day.month}月{day.day}日")
    return say(f"Was due on {when}", f"已于{when}截止") if is_overdue else say(f"Due on {when}", f"{when}截止")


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
    is_ruled_on = _teachers_word(assigned) and assigned.is_finished  # her mark stands, whatever the guide would say
    if lesson and not is_ruled_on and (is_guided or lesson.guide.position or lesson.guide.hints):
        show_lesson(room, lesson, question.pictures, has_solution=False, play=partial(_play, room, assigned))
    else:
        with st.container(border=True):
            problem_text(question.problem)
            show_pictures(question.pictures if lesson else pictures_of(question))  # or its figure is at the side
        working, drawing = st.columns([3, 2], gap="large")
        with working:
            _own_try(room, assigned, assigned.work_id, key)
        if lesson and not question.pictures:
            with drawing:
                show_guide_figures(lesson.guide, is_lit=False)
    if not assigned.is_solution_open:
        if assigned.is_finished and lesson:
            small(say("Your teacher will open the whole solution later.", "完整的解答要等老师开放。", language))
    elif st.toggle(say("See the whole solution", "看完整的解答", language), key=f"{key}-solution"):
        room.homework.look_at_solution(assigned)
        if lesson:
            show_reading(Reading.of(lesson.guide.execution), key)
        else:
            note("info", say("Your teacher's answer", "老师的答案", language), big=key_lines(question))


def _play(room: Classroom, assigned: Assigned, lesson: Lesson, move: Move) -> None:
    """A click redraws only the lesson, unless the teacher has changed something since the page was drawn."""
    if not (now := room.homework.as_it_stands(assigned)):
        st.rerun()
    mark = now.standing.mark
    if not (mark and mark.outcome and now.is_finished):
        room.play(lesson, move)
    if (mark, now.assignment) != (assigned.standing.mark, assigned.assignment):
        st.rerun()


def _teachers_word(assigned: Assigned) -> bool:
    """Shows her mark and her comment. True if she has given a mark."""
    if not (mark := assigned.standing.mark):
        return False
    language = assigned.drawn.problem.language
    if not mark.outcome:
        note("info", say("Your teacher says", "老师说", language), mark.comment)
    elif mark.outcome != "wrong":
        note("good", say("✓ Your teacher marked this right", "✓ 老师判这道题对", language), mark.comment)
    elif assigned.outcome == "wrong":
        note("bad", say("✗ Your teacher marked this wrong", "✗ 老师判这道题错", language), mark.comment)
    elif mark.comment:
        note(
            "info",
            say("About your earlier answer, your teacher says", "对你之前的答案，老师说", language),
            mark.comment,
        )
    return bool(mark.outcome)


def _ask(assigned: Assigned, moves: Sequence[Move], key: str) -> str | None:
    """A box for the answer, or one for each part that isn't right yet. Gives what was typed, as one answer."""
    language, parts = assigned.drawn.problem.language, part_marks(assigned.drawn, moves)
    ticks = {"right": "✓", "wrong": "✗", "ungraded": "?"}
    if lines := [f"{ticks[part.verdict]} {part.key.heading}:  {part.read_as}" for part in parts if part.verdict]:
        st.text("\n".join(lines))
    if assigned.is_finished:
        return None
    # A heading may quote the problem, and a box's label is read as Markdown.
    labels = {str(at): MARKDOWN.sub(" ", part.key.heading) for at, part in enumerate(parts) if part.verdict != "right"}
    signs = signs_for(execution_of(assigned.drawn))
    if not labels:
        return answer_box(say("Your answer", "你的答案", language), key, len(moves), language, signs)
    typed = answer_boxes(labels, key, len(moves), language, signs)
    return whole_answer(parts, [typed.get(str(at), part.read_as) for at, part in enumerate(parts)]) if typed else None


def _own_try(room: Classroom, assigned: Assigned, work_id: int, key: str) -> None:
    language = assigned.drawn.problem.language
    moves = room.store.work.moves(room.actor, work_id)
    if (typed := _ask(assigned, moves, key)) is not None:
        room.homework.answer(assigned, typed)
        st.rerun()
    mark = assigned.standing.mark
    tries = [move for move in moves[mark.moves_seen if mark and mark.outcome else 0 :] if move.verdict]
    if tries and assigned.outcome == "unread":
        heading = say("Saved for your teacher to read", "已保存，等老师批阅", language)
        note("info", heading, tries[-1].feedback, big=[tries[-1].typed])
    elif tries:
        show_feedback(tries[-1], language)
    if (
        assigned.drawn.tree
        and not assigned.is_finished
        and st.button(say("Guide me", "带我做", language), f"{key}-guide", icon=":material/lightbulb:")
    ):
        st.session_state[f"{key}-guided"] = True
        st.rerun()
    if assigned.outcome == "wrong":
        is_for_teacher = not assigned.drawn.tree or bool(assigned.drawn.pictures)
        flag_button(room, assigned.drawn.problem, assigned.drawn.tree, f"work-{work_id}", is_for_teacher)
