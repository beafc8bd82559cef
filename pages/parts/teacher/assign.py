"""Giving a set to a class, and an assignment's settings."""

from collections.abc import Sequence
from datetime import date

import streamlit as st

from geotutor.practice.variants.versions import ENOUGH, limit_of
from geotutor.question import Question
from geotutor.store.coursework.assignments import Assignment, Solutions
from geotutor.store.coursework.sets import ProblemSet
from geotutor.student.classroom import Classroom
from geotutor.teacher.report import class_names
from pages.parts.common.lists import asks_first, choose, go_to, named_options
from pages.parts.common.session import explained
from pages.parts.common.text import note, page_language, say, small

LIMITS_LOOKED_AT = 40  # problems; drawing for a whole textbook would keep her waiting


def show_assigning(room: Classroom, chosen: ProblemSet) -> None:
    store, actor = room.store, room.actor
    if not (classes := {group.id: group.name for group in store.classes.mine(actor)}):
        small(say("To assign this set, first make a class.", "要布置这个题组，请先创建班级。"))
        if st.button(say("Go to Classes", "去建班级"), type="primary"):
            go_to("classes")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        class_id = choose(say("Class", "班级"), classes, "group", width=200)
        due_on = _choose_due(None, "due")
        solutions = _choose_solutions("closed", "solutions")
    students = _choose_students(room, class_id, chosen.id)
    own_numbers = st.toggle(say("Each student gets their own numbers", "每人的数据不同"), key="own-numbers")
    limits = st.container()  # filled last, so that Assign need not wait for the drawing
    earlier = [given for given in store.assignments.of_class(actor, class_id) if given.set_id == chosen.id]
    if earlier:
        heading = (
            say("Assigned to ", "已布置给 ") + f"{classes[class_id]} · {earlier[0].created_at.astimezone():%Y-%m-%d}"
        )
        note("good", heading, say("Students find it under “My work”.", "学生可以在“我的作业”里看到。"))
    key = f"assign-{chosen.id}-{class_id}-{len(earlier)}"  # a second click, or an older tab, meets another button
    with st.container(horizontal=True), explained():
        if not earlier:
            is_wanted = st.button(say("Assign", "布置"), key, type="primary")
        else:
            if st.button(say("See the report", "查看报告"), type="primary"):
                go_to("report", group=class_id, assignment=earlier[0].id)
            warning = say(
                "They keep the first assignment, and get a second to do from the start.",
                "原来的作业会保留，学生会再收到一份，需要从头做。",
            )
            yes = say("Yes, make a second one", "确定再布置一份")
            is_wanted = asks_first(say("Assign it again", "再布置一次"), warning, key, yes, "replay")
        if is_wanted:
            store.assignments.assign(
                actor,
                chosen.id,
                class_id,
                own_numbers,
                solutions,
                due_on=due_on,
                students=students,
                repeats=len(earlier),
            )
            st.rerun()
    if own_numbers:
        with limits:
            show_limits(chosen.questions)


def show_limits(questions: Sequence[Question], wanted: int = ENOUGH) -> None:
    """Which problems can't have other numbers, or can have only a few, and why."""
    language, looked_at = page_language(), questions[:LIMITS_LOOKED_AT]
    lines = [
        f"{number}. {why.say(language)}" for number, one in enumerate(looked_at, 1) if (why := limit_of(one, wanted))
    ]
    if lines:
        note("doubt", say("These problems will not vary much, or at all", "这些题换不了数，或者只有很少几种"), *lines)
    if len(questions) > len(looked_at):
        small(say(f"I looked at the first {len(looked_at)}.", f"只检查了前 {len(looked_at)} 道。"))


def show_settings(room: Classroom, given: Assignment) -> None:
    assignments, actor = room.store.assignments, room.actor
    with st.container(horizontal=True, vertical_alignment="bottom"):
        # Each key holds the stored value, so that an older tab never writes its own back.
        if (due_on := _choose_due(given.due_on, f"due-{given.id}-{given.due_on}")) != given.due_on:
            assignments.set_due(actor, given.id, due_on)
            st.rerun()
        solutions = _choose_solutions(given.solutions, f"solutions-{given.id}-{given.solutions}")
        if solutions != given.solutions:
            assignments.set_solutions(actor, given.id, solutions)
            st.rerun()
        warning = say("The students' work on it goes too. The set stays.", "学生的作答也会删除，题组会保留。")
        if asks_first(say("Delete the assignment", "删除作业"), warning, f"unassign-{given.id}"):
            assignments.remove(actor, given.id)
            st.rerun()


def _choose_students(room: Classroom, class_id: int, set_id: int) -> list[int]:
    """A follow-up set arrives with its students in the address, as `students=set-student-student`."""
    names = class_names(room.store, room.actor, class_id, room.store.gradebook.hides_names(room.actor), page_language())
    meant_for, *listed = st.query_params.get("students", "").split("-")
    preset = [student for student in names if meant_for == str(set_id) and str(student) in listed]
    label, everyone = say("Only these students", "只布置给这些学生"), say("The whole class", "全班")
    key = f"students-{class_id}-{set_id}"
    return st.multiselect(label, list(names), preset, named_options(names).__getitem__, key, placeholder=everyone)


def _choose_due(now: date | None, key: str) -> date | None:
    return st.date_input(say("Due", "截止日期"), now, key=key, format="YYYY-MM-DD", width=160)


def _choose_solutions(now: Solutions, key: str) -> Solutions:
    labels: dict[Solutions, str] = {
        "closed": say("Closed until I open them", "等我开放"),
        "when_finished": say("Open as each student finishes a problem", "学生做完一题，开放一题"),
        "open": say("Open now", "现在开放"),
    }
    options = list(labels)
    label = say("Full solutions", "完整解答")
    return st.selectbox(label, options, options.index(now), labels.__getitem__, key=key, width=320)
