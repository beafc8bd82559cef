"""The views of the class report. Every colour comes with a sign or a number, so none needs to be told apart."""

from html import escape

import streamlit as st

from geotutor.guide.results import Outcome
from geotutor.marking.misconceptions import mistake_name
from geotutor.store.coursework.assignments import Assigned
from geotutor.student.classroom import Classroom
from geotutor.teacher.report import OUTCOMES, AssignmentReport, ProblemSummary, SkillReport
from kg.formulas import FORMULAS
from pages.parts.common.lists import choose, table
from pages.parts.common.text import note, page_language, problem_text, say, small
from solver.explaining.naming import sentence_case

SIGNS: dict[Outcome, str] = {"right": "✓", "helped": "◐", "wrong": "✗", "started": "…", "not_started": "·"}
SHORT = 70  # characters of a problem that are enough to recognise it


def show_grid(report: AssignmentReport) -> None:
    words = {outcome: name.say(page_language()) for outcome, name in OUTCOMES.items()}
    cells = {one: f'<td class="{one}" title="{words[one]}">{sign}</td>' for one, sign in SIGNS.items()}
    totals = report.totals()
    keys = (f'<span class="{one}">{sign} {words[one]}: {totals[one]}</span>' for one, sign in SIGNS.items())
    st.html(f'<p class="legend">{"".join(keys)}</p>')
    rows = (
        _name(name) + "".join(cells[report.result(student, problem).outcome] for problem in report.problems)
        for student, name in report.names.items()
    )
    table([say("Student", "学生"), *(str(problem.number) for problem in report.problems)], rows, "grid")
    small(
        say(
            "Right is at the first try, alone. Helped is right after a wrong try, a hint or the steps.",
            "“独立答对”指第一次就自己答对；“经帮助答对”指答错过，或用了提示、步骤之后答对。",
        )
    )


def show_answers(room: Classroom, report: AssignmentReport) -> None:
    """All that one student typed for one problem."""
    if not report.problems or not st.toggle(say("Read a student's answers", "查看某个学生的作答")):
        return
    with st.container(horizontal=True):
        student = choose(say("Student", "学生"), report.names, "student")
        problem_id = choose(say("Problem", "题目"), {one.id: _short(one) for one in report.problems}, "assigned")
    if not (found := report.works.get((student, problem_id))):
        small(say("They haven't opened this one.", "还没有打开这道题。"))
        return
    problem_text(room.store.work.get(room.actor, found[0]).problem)
    signs = {"right": "✓", "wrong": "✗", "ungraded": "?"}
    for move in room.store.work.moves(room.actor, found[0]):
        why = f" ({mistake_name(move.mistake, page_language())})" if move.mistake else ""
        step = say("took a hint", "看了提示") if move.kind == "hint" else say("went on with it", "带着这个数继续")
        st.text(f"{signs[move.verdict]} {move.typed}{why}" if move.verdict else f"– {step}")


def show_problems(report: AssignmentReport) -> None:
    header = [
        "",
        say("Problem", "题目"),
        say("Right first time", "首次答对"),
        say("Commonest wrong answers", "最常见的错误答案"),
    ]
    table(header, (_problem_row(report.summary(problem)) for problem in report.problems), "key problems")
    if any(problem.assignment.own_numbers for problem in report.problems):
        small(say("Numbers differ by student, so each mistake has one example.", "每人的数据不同，每种错误只举一例。"))


def show_stuck(report: AssignmentReport | None, skills: SkillReport) -> None:
    language, stuck = page_language(), report.stuck() if report else {}
    students = list(dict.fromkeys([*stuck, *filter(skills.weak, skills.names)]))
    if not students:
        note("good", say("Nobody is stuck", "没有人卡住"))
        return
    rows = []
    for student in students:
        tries = [
            f'{escape(_short(problem))}<p class="small">'
            + say(f"{result.wrong_tries} wrong tries", f"答错 {result.wrong_tries} 次")
            + (f" · {mistake_name(result.last_mistake, language)}" if result.last_mistake else "")
            + "</p>"
            for problem, result in stuck.get(student, ())
        ]
        weak = "<br>".join(map(_skill, skills.weak(student)))
        rows.append(f"{_name(skills.names[student])}<td>{''.join(tries)}</td><td>{weak}</td>")
    header = [
        say("Student", "学生"),
        say("Still wrong in this assignment", "这次作业仍未答对"),
        say("Weak formulas", "薄弱的公式"),
    ]
    table(header, rows, "key")


def show_heat_map(report: SkillReport) -> None:
    if not (skills := report.skills):
        note("info", say("Nobody has tried a formula yet", "还没有人练过公式"))
        return
    rows = (
        _name(name) + "".join(_level(report.mastery[student].get(skill)) for skill in skills)
        for student, name in report.names.items()
    )
    table([say("Student", "学生"), *map(_skill, skills)], rows, "grid heat")
    small(
        say(
            "The chance, in percent, that a student knows the formula, from their first tries in all their work.",
            "数字是学生掌握该公式的可能性（百分数），根据所有作业和练习中的首次作答估计。",
        )
    )


def _problem_row(summary: ProblemSummary) -> str:
    problem, right, tried = summary.problem, summary.right_first_time, summary.tried
    share = f'<b>{right / tried:.0%}</b><p class="small">{right} / {tried}</p>' if tried else "—"
    wrong = (
        f"<b>{escape(answer.shown[:SHORT])}</b> "
        + say(f"({answer.count} student{'s' * (answer.count > 1)})", f"（{answer.count} 人）")
        + f'<p class="small">{mistake_name(answer.mistake, page_language())}</p>'
        for answer in summary.wrong_answers
    )
    text = escape(problem.question.problem.text)
    return f'<th scope="row">{problem.number}</th><td>{text}</td><td>{share}</td><td>{"".join(wrong)}</td>'


def _level(mastery: float | None) -> str:
    return "<td>·</td>" if mastery is None else f'<td class="level{min(int(mastery * 5), 4)}">{int(mastery * 100)}</td>'


def _name(name: str) -> str:
    return f'<th scope="row">{escape(name)}</th>'


def _skill(name: str) -> str:
    return sentence_case(FORMULAS[name].label.say(page_language()))


def _short(problem: Assigned) -> str:
    text = problem.question.problem.text
    return f"{problem.number}. {text[:SHORT]}{'…' * (len(text) > SHORT)}"
