"""One student's work on one problem, the answers that wait to be read, and the teacher's marks on either."""

from collections.abc import Mapping, Sequence

import streamlit as st

from geotutor.question import key_lines
from geotutor.store.core.limits import NOTE
from geotutor.store.coursework.assignments import Assigned
from geotutor.store.coursework.standings import Ruling
from geotutor.student.classroom import Classroom
from geotutor.student.part_marks import part_marks
from geotutor.teacher.papers import VERDICT_SIGNS, Paper, others_like, papers_of, rule_on
from geotutor.teacher.report import OUTCOMES, AssignmentReport
from pages.parts.common.clicks import ONCE
from pages.parts.common.lists import paged
from pages.parts.common.questions import show_question
from pages.parts.common.session import explained
from pages.parts.common.text import Tone, note, page_language, say, small
from solver.explaining.naming import sentence_case

TONES: dict[str, Tone] = {"right": "good", "helped": "good", "wrong": "bad", "unread": "doubt"}


def show_opened_cell(room: Classroom, report: AssignmentReport) -> None:
    """The address says which is open, as `cell=student-problem`."""
    cells = {f"{student}-{problem.id}": (student, problem) for student in report.names for problem in report.problems}
    if found := cells.get(st.query_params.get("cell", "")):
        student, problem = found
        title = say(f"Number {problem.number}", f"第 {problem.number} 题")
        st.dialog(title, width="medium", on_dismiss=_close_cell)(_cell)(room, report, student, problem)


def show_unread(room: Classroom, groups: Sequence[Sequence[Paper]], names: Mapping[int, str]) -> None:
    for _, group in paged(groups, "unread", size=5):
        first = group[0]
        with st.container(border=True, key=f"unread-{first.standing.work_id}"), explained():
            small(f"{first.problem.assignment.name} · {first.problem.number}")
            show_question(first.given)
            small(say("Your key: ", "你的答案：") + ("; ".join(key_lines(first.given)) or "—"))
            note("doubt", ", ".join(names[paper.student] for paper in group), big=[first.answer])
            _ruling_form(room, group, ("right", "wrong"))


def _close_cell() -> None:
    st.query_params.pop("cell", None)


def _cell(room: Classroom, report: AssignmentReport, student: int, problem: Assigned) -> None:
    with explained():
        language, papers = page_language(), papers_of(room.store, room.actor, report, problem)
        if not (paper := papers.get((student, problem.id))):
            note("info", report.names[student], say("They haven't opened this one.", "还没有打开这道题。"))
            return
        grade, mark = paper.standing.grade, paper.standing.mark
        remarks = [sentence_case(OUTCOMES[grade].say(language))]
        remarks += [say("your mark", "你批改的")] * bool(mark and mark.outcome)
        remarks += [say("after the due date", "晚于截止日期")] * report.is_late(student, problem)
        note(TONES.get(grade, "info"), report.names[student], " · ".join(remarks))
        show_question(paper.given)
        typed, key = st.columns(2)
        with typed:
            small(say("What they typed", "学生的作答"))
            st.text("\n".join(paper.transcript(language)) or "—")
        with key:
            small(say("The right answer", "正确答案"))
            signs = [VERDICT_SIGNS.get(part.verdict or "", "·") + " " for part in part_marks(paper.given, paper.moves)]
            lines = key_lines(paper.given)
            st.text("\n".join(map(str.__add__, signs or [""] * len(lines), lines)) or "—")
        group = [paper]
        if others := others_like(paper, papers.values()):
            label = say(f"Also the {len(others)} with the same answer", f"同时批改答案相同的另外 {len(others)} 人")
            group += others * st.checkbox(label, True, key=f"alike-{paper.standing.work_id}")
        _ruling_form(room, group, ("right", "helped", "wrong"), is_open=True)


def _ruling_form(room: Classroom, group: Sequence[Paper], offered: Sequence[Ruling], is_open: bool = False) -> None:
    # The buttons belong to these very answers: a press on a page that is out of date marks nothing.
    key = f"{ONCE}{hash(tuple((paper.standing, len(paper.moves)) for paper in group))}"
    before = group[0].standing.mark if is_open else None
    labels = {
        "right": say("✓ Right", "✓ 对"),
        "helped": say("◐ Right, with help", "◐ 经帮助答对"),
        "wrong": say("✗ Wrong", "✗ 错"),
    }
    with st.form(f"form-{key}", border=False, enter_to_submit=False):
        label = say("A comment that the student will see", "给学生的评语（学生能看到）")
        comment = st.text_input(
            label, before.comment if before else "", NOTE.most, f"comment-{key}", autocomplete="off"
        )
        choices: list[tuple[str, Ruling | None, str]] = [(labels[ruling], ruling, comment) for ruling in offered]
        if is_open:
            choices.append((say("Only comment", "只写评语"), before.outcome if before else None, comment))
        if before:
            choices.append((say("Take my mark off", "撤销我的批改"), None, ""))
        with st.container(horizontal=True):
            for place, (text, ruling, said) in enumerate(choices):
                if st.form_submit_button(text, key=f"{key}-{place}"):
                    rule_on(room.store, room.actor, group, ruling, said)
                    _close_cell()
                    st.rerun()
