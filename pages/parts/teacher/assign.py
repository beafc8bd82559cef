"""Giving a set to a class, and choosing when its solutions open."""

import streamlit as st

from geotutor.store.coursework.assignments import Assignment, Solutions
from geotutor.store.coursework.sets import ProblemSet
from geotutor.student.classroom import Classroom
from pages.parts.common.lists import asks_first, choose, go_to
from pages.parts.common.session import explained
from pages.parts.common.text import note, say, small


def show_assigning(room: Classroom, chosen: ProblemSet) -> None:
    store, actor = room.store, room.actor
    st.subheader(say("Assign it", "布置作业"), anchor=False)
    if not (classes := {group.id: group.name for group in store.classes.mine(actor)}):
        small(say("You have no class yet.", "你还没有班级。"))
        if st.button(say("Go to Classes", "去建班级"), type="primary"):
            go_to("classes")
        return
    class_id = choose(say("Class", "班级"), classes, "group")
    numbers = {
        False: say("The same numbers for everyone", "所有人的数据相同"),
        True: say("Each student's own numbers, where the problem allows", "每人的数据不同（题目允许时）"),
    }
    own_numbers = st.radio(say("Numbers", "数据"), list(numbers), format_func=numbers.__getitem__)
    solutions = _choose_solutions("closed", "solutions")
    namesakes = (given.id for given in store.assignments.of_class(actor, class_id) if given.name == chosen.name)
    versions = ([one.question for one in store.assignments.problems(actor, given)] for given in namesakes)
    is_given = chosen.questions in versions
    if is_given:
        note(
            "good",
            say("Assigned to ", "已布置给 ") + classes[class_id],
            say("Students find it under “My work”.", "学生可以在“我的作业”里看到。"),
        )
    with st.container(horizontal=True), explained():
        if is_given and st.button(say("See the report", "查看报告"), type="primary"):
            go_to("report", group=class_id)
        label = say("Assign it again", "再布置一次") if is_given else say("Assign", "布置")
        if st.button(label, type="secondary" if is_given else "primary"):  # a double click meets another button
            store.assignments.assign(actor, chosen.id, class_id, own_numbers, solutions)
            st.rerun()


def show_settings(room: Classroom, given: Assignment) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        solutions = _choose_solutions(given.solutions, f"solutions-{given.id}-{given.solutions}")
        if solutions != given.solutions:
            room.store.assignments.set_solutions(room.actor, given.id, solutions)
            st.rerun()
        warning = say("The students' work on it goes too. The set stays.", "学生的作答也会删除，题组会保留。")
        if asks_first(say("Delete the assignment", "删除作业"), warning, f"unassign-{given.id}"):
            room.store.assignments.remove(room.actor, given.id)
            st.rerun()


def _choose_solutions(now: Solutions, key: str) -> Solutions:
    labels: dict[Solutions, str] = {
        "closed": say("Closed until I open them", "等我开放"),
        "when_finished": say("Open as each student finishes a problem", "学生做完一题，开放一题"),
        "open": say("Open now", "现在开放"),
    }
    options = list(labels)
    label = say("Full solutions", "完整解答")
    return st.selectbox(label, options, options.index(now), labels.__getitem__, key=key, width=320)
