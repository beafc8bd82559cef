import streamlit as st

from geotutor.practice.grades import GRADES
from geotutor.store.core.schema.people import LOCAL_ID
from kg.formulas import FORMULAS
from pages.parts.common.session import classroom, explained
from pages.parts.common.text import grade_name, note, page_language, say
from pages.parts.teacher.roster import show_class_settings, show_students
from pages.parts.teacher.start_class import class_fields, offer_network, show_join, start_class

room = classroom()
store, actor = room.store, room.actor
st.title(say("Classes", "班级"), anchor=False)
classes, presets = st.tabs([say("Students", "学生"), say("Formulas for each grade", "各年级的公式")])
is_alone = actor.id == LOCAL_ID

with classes:
    if is_alone:
        start_class(room)
    else:
        offer_network()
    for group in store.classes.mine(actor):
        with st.container(border=True):
            if is_alone:
                note("info", group.name)
            else:
                show_join(group)
            show_students(room, group)
            show_class_settings(room, group)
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
