"""The sections of a teacher's home page."""

from collections.abc import Sequence
from datetime import date

import streamlit as st

from geotutor.question import Question, key_lines
from geotutor.store.review.flags import Flag
from geotutor.student.classroom import Classroom
from geotutor.teacher.overview import AssignmentStatus, Overview, flagged_work
from pages.parts.common.clicks import ONCE
from pages.parts.common.lists import go_to, paged
from pages.parts.common.questions import show_question
from pages.parts.common.text import note, say, small
from pages.parts.student.assigned import due_words
from pages.parts.teacher.report import stuck_words


def show_to_do(room: Classroom) -> None:
    problems = room.store.problems
    if waiting := sum(not own.is_ready for own in problems.mine(room.actor)) + len(problems.differences(room.actor)):
        label = say(f"Problems to check: {waiting}", f"待检查的题目：{waiting}")
        if st.button(label, icon=":material/fact_check:"):
            go_to("problems", "check")


def show_assignments(statuses: Sequence[AssignmentStatus], today: date) -> None:
    if not statuses:
        steps = say(
            "Import a worksheet, confirm its key, and assign it to a class.", "导入练习卷，确认答案，再布置给班级。"
        )
        note("info", say("Nothing is assigned yet", "还没有布置作业"), steps)
        with st.container(horizontal=True):
            if st.button(say("Import a worksheet", "导入练习卷"), type="primary"):
                go_to("problems", "import")
            if st.button(say("Go to my sets", "去看题组")):
                go_to("sets", "key")
    for _, status in paged(statuses, "assignments", size=6):
        given, size, done = status.assignment, len(status.report.names), status.handed_in
        with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"assignment-{given.id}"):
            with st.container(gap=None, width=300):
                st.text(given.name)
                small(" · ".join(filter(None, [status.group.name, due_words(given, status.is_overdue(today))])))
            progress = say(
                f"{done} of {size} have finished, and {status.begun} have begun",
                f"共 {size} 人，{done} 人完成，{status.begun} 人已开始",
            )
            st.progress(done / (size or 1), progress)
            if st.button(say("Open", "打开"), f"open-{given.id}"):
                go_to("report", "grid", group=status.group.id, assignment=given.id)


def show_flags(room: Classroom, flags: Sequence[Flag], overview: Overview) -> None:
    for _, flag in paged(flags, "flags", size=5):
        with st.container(border=True, key=f"flag-{flag.id}"):
            told = say("The annotators have it too.", "标注员也收到了。") * flag.is_queued
            heading = overview.names.get(flag.student_id, "") + say(" thinks this is wrong", "认为这道题不对")
            note("doubt", heading, flag.note, f"{flag.made_at.astimezone():%Y-%m-%d} {told}")
            show_question(Question(flag.problem))
            if answers := key_lines(Question(flag.problem, flag.tree)):
                small(say("The answer that geotutor has: ", "geotutor 的答案：") + "; ".join(answers))
            with st.container(horizontal=True):
                found = flagged_work(room.store, room.actor, flag, overview)
                if found and st.button(say("See their answers", "查看作答"), f"flagged-{flag.id}"):
                    status, problem = found
                    cell = f"{flag.student_id}-{problem.id}"
                    go_to("report", "grid", group=status.group.id, assignment=status.assignment.id, cell=cell)
                if st.button(say("I have seen it", "已查看"), f"{ONCE}seen-{flag.id}"):
                    room.store.flags.mark_seen(room.actor, flag.id)
                    st.rerun()


def show_recently_stuck(statuses: Sequence[AssignmentStatus]) -> None:
    found = [(status, student, stuck) for status in statuses for student, stuck in status.report.stuck().items()]
    if not found:
        note("good", say("Nobody is stuck on the last two weeks' work", "最近两周的作业没有人卡住"))
    for _, (status, student, stuck) in paged(found, "stuck", size=8):
        given, (problem, standing) = status.assignment, stuck[0]
        with st.container(horizontal=True, vertical_alignment="center", key=f"stuck-{given.id}-{student}"):
            if st.button(say("Look", "查看"), f"look-{given.id}-{student}"):
                go_to("report", "grid", group=status.group.id, assignment=given.id, cell=f"{student}-{problem.id}")
            with st.container(gap=None):
                numbers = ", ".join(str(one.number) for one, _ in stuck)
                st.text(status.report.names[student])
                small(" · ".join([given.name, say(f"number {numbers}", f"第 {numbers} 题"), stuck_words(standing)]))
