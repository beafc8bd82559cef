import streamlit as st

from geotutor.practice.grades import GRADES
from geotutor.store.core.schema.people import LOCAL_ID
from kg.formulas import FORMULAS
from pages.parts.common.lists import asks_first, paged
from pages.parts.common.session import classroom, explained
from pages.parts.common.text import grade_name, note, page_language, say
from pages.parts.student.mastery import show_mastery
from pages.parts.teacher.start_class import class_fields, show_join, start_class

room = classroom()
store, actor = room.store, room.actor
st.title(say("Classes", "班级"), anchor=False)
classes, presets = st.tabs([say("Students", "学生"), say("Formulas for each grade", "各年级的公式")])
is_alone = actor.id == LOCAL_ID

with classes:
    if is_alone:
        start_class(room)
    for group in store.classes.mine(actor):
        with st.container(border=True):
            if is_alone:
                note("info", group.name)
            else:
                show_join(group)
            for _, student in paged(store.classes.students(actor, group.id), f"students-{group.id}", size=50):
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.text(student.name, width=160)
                    if st.button(say("Progress", "进度"), f"progress-{student.id}"):
                        st.query_params["student"] = str(student.id)
                    if st.button(say("Reset PIN", "重置 PIN 码"), f"pin-{student.id}"):
                        st.text(say("New PIN: ", "新 PIN 码：") + store.accounts.reset_pin(actor, student.id))
                    warning = say("Delete this student and all their work: ", "删除这名学生和全部作答：") + student.name
                    if asks_first(say("Delete", "删除"), warning, f"remove-student-{student.id}"):
                        store.classes.remove_student(actor, student.id)
                        st.rerun()
                if st.query_params.get("student") == str(student.id):
                    show_mastery(room, room.formulas(group.grade), student.id)
            with st.container(horizontal=True, vertical_alignment="bottom"):
                at = GRADES.index(group.grade)
                grade = st.selectbox(say("Grade", "年级"), GRADES, at, grade_name, key=f"grade-{group.id}", width=200)
                if grade != group.grade:
                    store.classes.set_grade(actor, group.id, grade)
                st.button(say("See who has joined", "刷新学生名单"), f"refresh-{group.id}", icon=":material/refresh:")
                warning = say(
                    "Its students, its assignments and all their work go too. This can't be undone.",
                    "班里的学生、作业和全部作答都会删除，而且无法恢复。",
                )
                if asks_first(say("Delete the class", "删除班级"), warning, f"remove-class-{group.id}"):
                    store.classes.remove(actor, group.id)
                    st.rerun()
    if not is_alone:
        with st.form("class", clear_on_submit=True), explained():
            name, grade = class_fields(room)
            if st.form_submit_button(say("Make the class", "创建班级"), type="primary"):
                store.classes.create(actor, name, grade)
                st.rerun()

with presets, explained():
    grade = st.selectbox(
        say("Grade to change", "要修改的年级"), GRADES, GRADES.index(room.grade()), grade_name, width=200
    )
    allowed = room.formulas(grade)
    chosen = st.multiselect(
        say("Practice uses only these formulas", "练习只会用到这些公式"),
        list(FORMULAS),
        allowed,
        lambda formula: FORMULAS[formula].label.say(page_language()),
        key=f"formulas-{grade}-{hash(tuple(allowed))}",
    )
    with st.container(horizontal=True):
        if st.button(say("Save", "保存"), type="primary", disabled=set(chosen) == set(allowed)):
            store.grades.override(actor, grade, chosen)
            st.rerun()
        if st.button(say("Back to the usual ones", "恢复默认")):
            store.grades.reset(actor, grade)
            st.rerun()
