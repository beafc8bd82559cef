"""One problem from Explore, with a box for each given. The steps, figure and tree follow what is typed."""

import streamlit as st

from geotutor.practice.variants.typed import Trial, tried, written_givens
from geotutor.question import Question, key_of
from geotutor.student.classroom import Classroom
from geotutor.teacher.catalogue import Listing
from pages.parts.common.lists import go_to
from pages.parts.common.questions import show_pictures, show_question
from pages.parts.common.text import note, page_language, problem_text, say, small
from pages.parts.solution.answer import show_step
from pages.parts.solution.charts import tree_chart
from pages.parts.solution.figures import show_figures
from solver.errors import InputError
from solver.explaining.steps import comparison, worked_steps
from solver.solution import Reading
from solver.trees.queries import used_givens


def show_trial(room: Classroom, listing: Listing) -> None:
    question = listing.opened()
    if not question.tree:
        _without_working(question)
        return
    words, key = st.container(), f"given-{hash(listing.text)}"
    if question.problem.givens:
        small(say("Change any number, and press Enter.", "改动任意一个数，然后按回车。"))
    with st.container(horizontal=True):
        typed = [
            st.text_input(say(f"Number {place}", f"第 {place} 个数"), given, 40, f"{key}-{place}", width=140)
            for place, given in enumerate(written_givens(question.problem), 1)
        ]
    try:
        trial = tried(question, question.tree, typed)
    except InputError as error:
        with words:
            show_question(question)
        note("bad", error.say(page_language()))
        return
    reading = next(iter(trial.solution.readings), None)
    with words:
        problem_text(trial.solution.problem, used_givens(reading.tree, reading.problem) if reading else ())
        show_pictures(question.pictures)
    if reading:
        _answer(room, trial, reading, is_hers=listing.is_own and not trial.is_changed)
        _working(reading)
    elif reason := trial.solution.reason:
        note("bad", say("These numbers don't work", "这组数不成立"), reason.words.say(page_language()))


def _without_working(question: Question) -> None:
    show_question(question)
    answer = question.answer and say(f"Your answer: {question.answer}", f"你的答案：{question.answer}")
    note(
        "info",
        say("It has no working yet, so its numbers can't be changed here", "这道题还没有算式，不能在这里换数"),
        answer or "",
    )
    if st.button(say("Go to my problems", "前往“我的题目”")):
        go_to("problems")


def _answer(room: Classroom, trial: Trial, reading: Reading, is_hers: bool) -> None:
    answer, verdict = key_of(reading.execution), comparison(reading.execution) or ""
    doubts = [*trial.doubts, *([trial.solution.reason.words] if trial.solution.reason else [])]
    if doubts:
        heading = say(
            "This working may no longer fit the problem. If it does, the answer is",
            "这个解法可能不再适合这道题。如果仍然适合，答案是",
        )
        note("doubt", heading, verdict, *(doubt.say(page_language()) for doubt in doubts), big=[answer])
    else:
        note("good", say("Answer", "答案"), verdict, big=[answer])
    if is_hers:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        label, key = say("I have checked that it fits", "我已确认解法适合"), f"checked-{hash(reading.problem.text)}"
        is_trusted = not doubts or st.checkbox(label, key=key)
        is_wanted = st.button(say("Add to my problems", "加入我的题目"), icon=":material/add:", disabled=not is_trusted)
    if is_wanted and room.store.problems.add(room.actor, reading.problem, reading.tree):
        note("good", say("It is in your problems now.", "已加入“我的题目”。"))
    elif is_wanted:
        note("info", say("You already have this problem.", "你已经有这道题了。"))


def _working(reading: Reading) -> None:
    steps, drawings = st.columns(2, gap="large")
    with steps:
        st.subheader(say("Steps", "步骤"), anchor=False)
        for number, step in enumerate(worked_steps(reading.execution), 1):
            show_step(number, step)
    with drawings:
        show_figures(reading.execution)
        st.subheader(say("The tree", "运算树"), anchor=False)
        st.graphviz_chart(tree_chart(reading.execution, None, expanded=False)[0])
