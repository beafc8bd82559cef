import streamlit as st

from geotutor.practice.grades import GRADES
from pages.parts.common.session import classroom
from pages.parts.common.text import grade_name, note, page_language, say
from pages.parts.student.lesson import show_lesson
from pages.parts.student.mastery import show_mastery

room, state = classroom(), st.session_state
st.title(say("Practice", "练习"), anchor=False)
grade = st.selectbox(say("My grade", "我的年级"), GRADES, GRADES.index(room.grade()), grade_name, width=200)
if is_new_grade := grade != room.grade():
    room.store.grades.choose(room.actor, grade)
work = room.practice(page_language(), state.get("practice"), is_new_grade)
state.practice = work and work.id

if state.practice:
    lesson = room.lesson(state.practice)
    show_lesson(room, lesson)
    label = say("Next problem", "下一题") if lesson.guide.finished else say("Skip this one", "跳过这道题")
    if st.button(label, "next-problem", type="primary" if lesson.guide.finished else "tertiary"):
        work = room.start_practice(page_language())
        state.practice = work and work.id
        st.rerun()
else:
    note(
        "info",
        say(
            "There are no problems for this grade's formulas. Try another grade.",
            "这个年级的公式还没有题目，请换一个年级试试。",
        ),
    )

st.subheader(say("My progress", "我的进度"), anchor=False)
show_mastery(room, room.formulas())
