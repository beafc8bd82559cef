"""A class's students, and its settings.

A setting is saved only when its own control is changed, and each control's key holds the stored value. So a tab that
was opened earlier shows the newer value, and never writes its old one back.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from geotutor.practice.grades import GRADES
from geotutor.store.people.classes import SchoolClass, Student
from geotutor.store.people.joining import MAX_PLACES
from geotutor.student.classroom import Classroom
from geotutor.student.course import Course
from pages.parts.common.lists import asks_first, paged
from pages.parts.common.session import explained
from pages.parts.common.text import grade_name, note, say, small
from pages.parts.student.mastery import show_mastery
from pages.parts.student.path import STYLE, show_trail


def show_students(room: Classroom, group: SchoolClass) -> None:
    classes, actor = room.store.classes, room.actor
    locked_out = classes.locked_out(actor, group.id)
    for _, student in paged(classes.students(actor, group.id), f"students-{group.id}", size=50):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(student.name, width=160)
            if st.button(say("Progress", "进度"), f"progress-{student.id}"):
                st.query_params["student"] = str(student.id)
            _reset_pin(room, student)
            warning = say("Delete this student and all their work: ", "删除这名学生和全部作答：") + student.name
            if asks_first(say("Delete", "删除"), warning, f"remove-student-{student.id}"):
                classes.remove_student(actor, student.id)
                st.rerun()
            if student.id in locked_out and st.button(
                say("Too many wrong PINs: unlock", "PIN 码错太多次：解锁"), f"unlock-{student.id}", type="primary"
            ):
                room.store.accounts.unlock(actor, student.id)
                st.rerun()
        if pin := st.session_state.get(key := f"new-pin-{student.id}"):
            note("good", say("New PIN for ", "新 PIN 码：") + student.name, big=[pin])
            st.button(say("Hide it", "隐藏"), f"hide-{key}", on_click=st.session_state.pop, args=(key, None))
        if st.query_params.get("student") == str(student.id):
            st.html(STYLE)
            show_trail(Course(room).path(group.grade, student.id), is_own=False)
            show_mastery(room, room.formulas(group.grade), student.id)


def _reset_pin(room: Classroom, student: Student) -> None:
    warning = say("This student is signed out, and the old PIN stops working: ", "这名学生会退出登录，旧 PIN 码失效：")
    shown = f"new-pin-{student.id}"
    key = f"pin-{student.id}-{st.session_state.get(shown)}"  # a new key closes the question, and stops a second click
    label, yes = say("Reset PIN", "重置 PIN 码"), say("Yes, make a new PIN", "确定重置")
    if asks_first(label, warning + student.name, key, yes=yes, icon="key"):
        st.session_state[shown] = room.store.accounts.reset_pin(room.actor, student.id)
        st.rerun()


def show_class_settings(room: Classroom, group: SchoolClass) -> None:
    classes, actor = room.store.classes, room.actor
    rules, joined = classes.joining(actor, group.id), len(classes.students(actor, group.id))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        saved = _saving(f"grade-{group.id}-{group.grade}", partial(classes.set_grade, actor, group.id))
        st.selectbox(say("Grade", "年级"), GRADES, GRADES.index(group.grade), grade_name, width=200, **saved)
        saved = _saving(f"places-{group.id}-{rules.places}", partial(classes.set_places, actor, group.id))
        st.number_input(say("Places", "名额"), 1, MAX_PLACES, rules.places, width=140, **saved)
        saved = _saving(f"open-{group.id}-{rules.is_open}", partial(classes.set_open, actor, group.id))
        st.toggle(say("New students can join", "允许新同学加入"), rules.is_open, **saved)
    small(say(f"{joined} of {rules.places} places are taken.", f"已加入 {joined} 人，共 {rules.places} 个名额。"))
    with st.container(horizontal=True):
        st.button(say("See who has joined", "刷新学生名单"), f"refresh-{group.id}", icon=":material/refresh:")
        warning = say(
            "Its students, its assignments and all their work go too. This can't be undone.",
            "班里的学生、作业和全部作答都会删除，而且无法恢复。",
        )
        if asks_first(say("Delete the class", "删除班级"), warning, f"remove-class-{group.id}"):
            classes.remove(actor, group.id)
            st.rerun()


def _saving(key: str, save: Callable[[Any], None]) -> dict[str, Any]:
    def on_change() -> None:
        with explained():
            save(st.session_state[key])

    return {"key": key, "on_change": on_change}
