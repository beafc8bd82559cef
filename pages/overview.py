from datetime import date

import streamlit as st

from geotutor.teacher.overview import overview_of
from geotutor.teacher.papers import unread_answers
from pages.parts.common.clicks import ignore_second_clicks
from pages.parts.common.session import classroom
from pages.parts.common.text import page_language, say
from pages.parts.teacher.overview import show_assignments, show_flags, show_recently_stuck, show_to_do
from pages.parts.teacher.report import hide_names_toggle, tell_of_corrections
from pages.parts.teacher.student_work import show_unread
from pages.parts.teacher.two_versions import offer_marking_again

room, today = classroom(), date.today()
st.title(say("Overview", "教学概览"), anchor=False)
with st.container(horizontal=True, vertical_alignment="center"):
    hide_names_toggle(room)
    st.button(say("Refresh", "刷新"), icon=":material/refresh:", type="tertiary")
    ignore_second_clicks()
overview = overview_of(room.store, room.actor, today, page_language())
with st.container():
    tell_of_corrections(room)
    offer_marking_again(room)
    show_to_do(room)

st.subheader(say("Assignments", "作业"), anchor=False)
show_assignments(overview.assignments, today)
if unread := [group for one in overview.assignments for group in unread_answers(room.store, room.actor, one.report)]:
    count = sum(map(len, unread))
    st.subheader(say(f"Answers to read: {count}", f"待批阅的答案：{count}"), anchor=False)
    show_unread(room, unread, overview.names)
if flags := room.store.flags.of_students(room.actor):
    st.subheader(say(f"Students' flags: {len(flags)}", f"学生的反馈：{len(flags)}"), anchor=False)
    show_flags(room, flags, overview)
if overview.assignments:
    st.subheader(say("Who is stuck", "谁卡住了"), anchor=False)
    show_recently_stuck([one for one in overview.assignments if one.is_recent(today)])
