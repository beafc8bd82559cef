"""The views of the class report. Every colour comes with a sign or a number, so none needs to be told apart."""

from html import escape

import streamlit as st

from geotutor.corrections.wording import identity_of
from geotutor.marking.misconceptions import mistake_name
from geotutor.practice.variants.typed import written_givens
from geotutor.question import key_lines
from geotutor.store.coursework.assignments import Assigned
from geotutor.store.coursework.standings import Grade, Standing
from geotutor.student.classroom import Classroom
from geotutor.teacher.follow_up import make_follow_up
from geotutor.teacher.papers import Paper, papers_of
from geotutor.teacher.report import OUTCOMES, AssignmentReport, ProblemSummary, SkillReport, WrongAnswer
from kg.formulas import FORMULAS
from pages.parts.common.clicks import ONCE, listen_for_clicks
from pages.parts.common.lists import go_to, paged, table
from pages.parts.common.questions import pictures_of, show_pictures
from pages.parts.common.text import note, page_language, say, small
from solver.explaining.naming import sentence_case

SIGNS: dict[Grade, str] = {"right": "✓", "helped": "◐", "wrong": "✗", "unread": "?", "started": "…", "not_started": "·"}
SHORT = 70  # characters of a problem that are enough to recognise it


def hide_names_toggle(room: Classroom) -> bool:
    gradebook, state = room.store.gradebook, st.session_state
    state.hide = gradebook.hides_names(room.actor)
    return st.toggle(
        say("Hide names", "隐藏姓名"), key="hide", on_change=lambda: gradebook.hide_names(room.actor, state.hide)
    )


def tell_of_corrections(room: Classroom) -> None:
    if room.store.corrections.assigned.waiting(room.actor):
        where = say("Accept or decline it under Improve → Corrections.", "请到“改进 → 更正”页接受或拒绝。")
        note("doubt", say("Someone has corrected an answer that you assigned", "你布置的作业里有答案被更正了"), where)
    if room.store.corrections.withdrawals.notices(room.actor):
        heading = say("A withdrawn correction has changed your marks or keys", "一条更正被撤回，你的成绩或答案有变动")
        note("doubt", heading, say("Read about it under Improve → Corrections.", "详情见“改进 → 更正”页。"))


def show_grid(report: AssignmentReport) -> None:
    words, totals = {grade: name.say(page_language()) for grade, name in OUTCOMES.items()}, report.totals()
    keys = (f'<span class="{one}">{sign} {words[one]}: {totals[one]}</span>' for one, sign in SIGNS.items())
    st.html(f'<p class="legend">{"".join(keys)}</p>')

    def row(student: int, name: str) -> str:
        score = report.score(student)
        cells = [_name(name), f'<td class="score">{score}</td><td class="score">{score.alone}</td>']
        for problem in report.problems:
            grade = report.standing(student, problem).grade
            told = f'title="{words[grade]}" aria-label="{escape(name)}, {problem.number}: {words[grade]}"'
            button = f'<button value="{student}-{problem.id}" {told}>{SIGNS[grade]}</button>'
            cells.append(f'<td class="{grade}">{button}</td>')
        return "".join(cells)

    header = [say("Student", "学生"), say("Score", "得分"), say("First try", "首次答对")]
    header += [str(problem.number) for problem in report.problems]
    table(header, (row(student, name) for student, name in report.names.items()), "grid")
    listen_for_clicks(".sheet.grid td button", "grid", lambda cell: st.query_params.update(cell=cell))
    small(
        say(
            "Click a square to see that student's answers, and to change the mark. "
            "Helped is right after a wrong try, a hint or the steps. The score counts right and helped.",
            "点一个格子，可以查看这名学生的作答并修改批改结果。"
            "“经帮助答对”指答错过，或用了提示、步骤之后答对。得分包括独立答对和经帮助答对。",
        )
    )


def show_problems(room: Classroom, report: AssignmentReport, class_id: int) -> None:
    for _, problem in paged(report.problems, "analysed", size=20):
        summary, is_varied = report.summary(problem), problem.assignment.own_numbers
        papers = papers_of(room.store, room.actor, report, problem) if is_varied else {}
        hers = identity_of(problem.question.problem)
        papers = {cell: one for cell, one in papers.items() if identity_of(one.given.problem) != hers}
        with st.container(border=True, key=f"summary-{problem.number}"):
            words, mistakes = st.columns(2, gap="medium")
            with words, st.container(gap="xxsmall"):
                st.text(f"{problem.number}. {problem.question.problem.text}")
                show_pictures(pictures_of(problem.question))
                small(*key_lines(problem.question))
                if versions := len({identity_of(paper.given.problem) for paper in papers.values()}):
                    small(
                        say(
                            f"These are your numbers. Different ones given so far: {versions}.",
                            f"这里是你的原题。学生目前拿到了 {versions} 种数据。",
                        )
                    )
            with mistakes, st.container(gap="xsmall"):
                st.html(_success(summary))
                for place, answer in enumerate(summary.wrong_answers):
                    st.html(_wrong_answer(answer, papers.get((answer.students[0], problem.id))))
                    label = say("Make them a follow-up set", "给他们出一组巩固练习")
                    key = f"{ONCE}follow-up-{problem.id}-{place}"
                    if answer.mistake and st.button(label, key, icon=":material/playlist_add:", type="tertiary"):
                        made = make_follow_up(room.store, room.actor, problem, answer.mistake, page_language())
                        go_to(
                            "sets",
                            "key",
                            set=made,
                            group=class_id,
                            students="-".join(map(str, [made, *answer.students])),
                        )


def stuck_words(standing: Standing) -> str:
    tries, mistake = standing.result.wrong_tries, standing.result.last_mistake
    why = f" · {mistake_name(mistake, page_language())}" if mistake else ""
    return say(f"{tries} wrong tries", f"答错 {tries} 次") + why


def show_stuck(report: AssignmentReport | None, skills: SkillReport) -> None:
    stuck = report.stuck() if report else {}
    students = list(dict.fromkeys([*stuck, *filter(skills.weak, skills.names)]))
    if not students:
        note("good", say("Nobody is stuck", "没有人卡住"))
        return
    rows = []
    for student in students:
        tries = [
            f'{escape(_short(problem))}<p class="small">{stuck_words(standing)}</p>'
            for problem, standing in stuck.get(student, ())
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


def _success(summary: ProblemSummary) -> str:
    right, tried, unread = summary.right_first_time, summary.tried, summary.unread
    share = f"<b>{right / tried:.0%}</b> ({right} / {tried})" if tried else "—"
    waiting = say(f" · {unread} to read", f" · {unread} 份待批阅") * bool(unread)
    return f"<div>{say('Right first time: ', '首次答对：')}{share}{waiting}</div>"


def _wrong_answer(answer: WrongAnswer, paper: Paper | None) -> str:
    """With own numbers, an answer means nothing without the numbers of the student who gave it."""
    count, shown = len(answer.students), f"<b>{escape(answer.shown[:SHORT])}</b>"
    who = say(f"{count} student{'s' * (count > 1)}", f"{count} 人")
    if paper:
        given, right = escape(", ".join(written_givens(paper.given.problem))), escape("; ".join(key_lines(paper.given)))
        shown = say(
            f"{shown}, from a student who was given {given}. Their right answer is {right}.",
            f"{shown}（这名学生的数据是 {given}，正确答案是 {right}）",
        )
    mistake = sentence_case(mistake_name(answer.mistake, page_language()))
    return f'<div class="wrong-answer">✗ {mistake} · {who}<p class="small">{shown}</p></div>'


def _level(mastery: float | None) -> str:
    return "<td>·</td>" if mastery is None else f'<td class="level{min(int(mastery * 5), 4)}">{int(mastery * 100)}</td>'


def _name(name: str) -> str:
    return f'<th scope="row">{escape(name)}</th>'


def _skill(name: str) -> str:
    return sentence_case(FORMULAS[name].label.say(page_language()))


def _short(problem: Assigned) -> str:
    text = problem.question.problem.text
    return f"{problem.number}. {text[:SHORT]}{'…' * (len(text) > SHORT)}"
