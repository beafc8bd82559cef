from functools import partial

import streamlit as st

from geotutor.teacher.report import assignment_report, class_names, skill_report
from geotutor.teacher.report_files import results_csv, skills_csv
from pages.parts.common.lists import choose, sections
from pages.parts.common.session import classroom
from pages.parts.common.text import note, page_language, say
from pages.parts.teacher.assign import show_settings
from pages.parts.teacher.handouts import download
from pages.parts.teacher.report import show_answers, show_grid, show_heat_map, show_problems, show_stuck

room, language, state = classroom(), page_language(), st.session_state
store, actor = room.store, room.actor
st.title(say("Class report", "班级报告"), anchor=False)
if not (classes := {group.id: group.name for group in store.classes.mine(actor)}):
    note("info", say("No class yet", "还没有班级"), say("Make one on the Classes page.", "请先到“班级”页创建。"))
    st.stop()
if store.corrections.assigned.waiting(actor):
    where = say("Accept or decline it under Improve → Corrections.", "请到“改进 → 更正”页接受或拒绝。")
    note("doubt", say("Someone has corrected an answer that you assigned", "你布置的作业里有答案被更正了"), where)

with st.container(horizontal=True, vertical_alignment="bottom"):
    class_id = choose(say("Class", "班级"), classes, "group")
    assignments = {one.id: one for one in store.assignments.of_class(actor, class_id)}
    titles = {one.id: f"{one.name} ({one.created_at.astimezone():%Y-%m-%d})" for one in assignments.values()}
    given = assignments[choose(say("Assignment", "作业"), titles, "assignment")] if assignments else None
    state.setdefault("hide", state.get("was_hidden", False))  # names mustn't come back on a projector unasked
    state.was_hidden = st.toggle(say("Hide names", "隐藏姓名"), key="hide")
labels = {
    "grid": say("Who has done what", "完成情况"),
    "problems": say("Problems", "各题分析"),
    "skills": say("Skills", "公式掌握"),
    "stuck": say("Who is stuck", "谁卡住了"),
}
with st.container(horizontal=True, vertical_alignment="center"):
    section = sections(labels, "report-section")
    st.button(say("Refresh", "刷新"), icon=":material/refresh:", type="tertiary")
names = class_names(store, actor, class_id, state.was_hidden, language)
report = assignment_report(store, actor, given.id, names) if given and section != "skills" else None

if not names:
    note("info", say("No student has joined this class yet", "还没有学生加入这个班级"))
elif section == "skills":
    show_heat_map(skills := skill_report(store, actor, class_id, names))
    download(say("Download as CSV", "下载 CSV"), partial(skills_csv, skills, language), classes[class_id], "csv")
elif section == "stuck":
    show_stuck(report, skill_report(store, actor, class_id, names))
elif not (given and report):
    note(
        "info",
        say("Nothing is assigned yet", "还没有布置作业"),
        say("Assign a set on the Sets page.", "请到“题组”页布置。"),
    )
else:
    if section == "grid":
        show_grid(report)
        show_answers(room, report)
    else:
        show_problems(report)
    download(say("Download as CSV", "下载 CSV"), partial(results_csv, report, language), given.name, "csv")
if given and section == "grid":
    show_settings(room, given)
