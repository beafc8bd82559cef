from functools import partial

import streamlit as st

from geotutor.teacher.papers import unread_answers
from geotutor.teacher.report import assignment_report, class_names, skill_report
from geotutor.teacher.report_files import results_csv, skills_csv
from pages.parts.common.clicks import ignore_second_clicks
from pages.parts.common.lists import choose, sections
from pages.parts.common.session import classroom
from pages.parts.common.text import note, page_language, say
from pages.parts.teacher import report as views
from pages.parts.teacher.assign import show_settings
from pages.parts.teacher.handouts import download
from pages.parts.teacher.student_work import show_opened_cell, show_unread
from pages.parts.teacher.two_versions import offer_marking_again

room, language = classroom(), page_language()
store, actor = room.store, room.actor
st.title(say("Class report", "班级报告"), anchor=False)
if not (classes := {group.id: group.name for group in store.classes.mine(actor)}):
    note("info", say("No class yet", "还没有班级"), say("Make one on the Classes page.", "请先到“班级”页创建。"))
    st.stop()

with st.container(horizontal=True, vertical_alignment="bottom"):
    class_id = choose(say("Class", "班级"), classes, "group")
    assignments = {one.id: one for one in store.assignments.of_class(actor, class_id)}
    titles = {one.id: f"{one.name} ({one.created_at.astimezone():%Y-%m-%d})" for one in assignments.values()}
    given = assignments[choose(say("Assignment", "作业"), titles, "assignment")] if assignments else None
    is_hidden = views.hide_names_toggle(room)
labels = {
    "grid": say("Who has done what", "完成情况"),
    "problems": say("Problems", "各题分析"),
    "skills": say("Skills", "公式掌握"),
    "stuck": say("Who is stuck", "谁卡住了"),
}
with st.container(horizontal=True, vertical_alignment="center"):
    section = sections(labels, "report-section")
    st.button(say("Refresh", "刷新"), icon=":material/refresh:", type="tertiary")
    ignore_second_clicks()
with st.container():
    views.tell_of_corrections(room)
    offer_marking_again(room)
names = class_names(store, actor, class_id, is_hidden, language)
report = assignment_report(store, actor, given.id, names) if given and section != "skills" else None
as_csv = say("Download as CSV", "下载 CSV")

if not names:
    note("info", say("No student has joined this class yet", "还没有学生加入这个班级"))
elif section == "skills":
    views.show_heat_map(skills := skill_report(store, actor, class_id, names))
    download(as_csv, partial(skills_csv, skills, language), classes[class_id], "csv")
elif section == "stuck":
    views.show_stuck(report, skill_report(store, actor, class_id, names))
elif not (given and report):
    where = say("Assign a set on the Sets page.", "请到“题组”页布置。")
    note("info", say("Nothing is assigned yet", "还没有布置作业"), where)
else:
    if section == "grid":
        views.show_grid(report)
        show_unread(room, unread_answers(store, actor, report), names)
    else:
        views.show_problems(room, report, class_id)
    download(as_csv, partial(results_csv, store, actor, report, language), given.name, "csv")
if given and section == "grid":
    show_settings(room, given)
if report:
    show_opened_cell(room, report)
