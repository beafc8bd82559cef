"""One problem from Explore, with a box for each given. The steps, figure and tree follow what is typed."""

import streamlit as st

from geotutor.practice.variants.typed import Trial, given_names, tried, written_givens
from geotutor.question import Question, key_lines
from geotutor.store.coursework.problems import Entry
from geotutor.student.classroom import Classroom
from geotutor.teacher.catalogue import Listing
from geotutor.teacher.sorting import reading_of
from pages.parts.common.lists import go_to, named_options
from pages.parts.common.questions import show_pictures, show_question
from pages.parts.common.session import explained
from pages.parts.common.text import note, page_language, problem_text, say, small
from pages.parts.solution.charts import tree_chart
from pages.parts.solution.figures import show_figures
from pages.parts.solution.step_through import show_step
from solver.errors import InputError
from solver.explaining.steps import worked_steps
from solver.solution import Reading
from solver.trees.queries import used_givens


def show_trial(room: Classroom, listing: Listing) -> None:
    question = listing.opened()
    if not question.tree:
        _without_working(question)
        return
    if question.problem.diagram and (reading := reading_of(question.tree, question.problem)):
        problem_text(question.problem)  # its numbers are changed on its figure, under My problems
        show_pictures(question.pictures)
        note("good", say("Answer", "答案"), big=key_lines(question))
        _keep(room, question, is_hers=True, is_trusted=True)
        _working(reading)
        return
    words, key = st.container(), f"given-{hash(listing.text)}"
    if question.problem.givens:
        small(say("Change any number, and press Enter.", "改动任意一个数，然后按回车。"))
    names = given_names(question.problem, question.tree, page_language())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = [
            st.text_input(name, given, 40, f"{key}-{place}", width=160)
            for place, (name, given) in enumerate(zip(names, written_givens(question.problem), strict=True))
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
        _answer(room, trial, reading, question if listing.is_own and not trial.is_changed else None)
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


def _answer(room: Classroom, trial: Trial, reading: Reading, hers: Question | None) -> None:
    question = hers or Question(reading.problem, reading.tree)
    answers = key_lines(question)
    doubts = [*trial.doubts, *([trial.solution.reason.words] if trial.solution.reason else [])]
    if doubts:
        heading = say(
            "This working may no longer fit the problem. If it does, the answer is",
            "这个解法可能不再适合这道题。如果仍然适合，答案是",
        )
        note("doubt", heading, *(doubt.say(page_language()) for doubt in doubts), big=answers)
    else:
        note("good", say("Answer", "答案"), big=answers)
    label, key = say("I have checked that it fits", "我已确认解法适合"), f"checked-{hash(reading.problem.text)}"
    _keep(room, question, is_hers=bool(hers), is_trusted=not doubts or st.checkbox(label, key=key))


def _keep(room: Classroom, question: Question, is_hers: bool, is_trusted: bool) -> None:
    store, actor, state = room.store, room.actor, st.session_state
    sets, outcome = store.sets.mine(actor), None
    ids = {name: set_id for set_id, name in named_options(sets).items()}
    with st.container(horizontal=True, vertical_alignment="bottom"), explained():
        options, hint = list(ids), say("Choose, or type a new name", "选择，或输入新名称")
        place = options.index(state.last_set) if state.get("last_set") in ids else None
        name = st.selectbox(say("Set", "题组"), options, place, placeholder=hint, accept_new_options=True, width=260)
        label = say("Add to the set", "加入题组")
        if st.button(label, type="primary", icon=":material/add:", disabled=not (is_trusted and name)) and name:
            state.last_set = name
            is_new = store.sets.include(actor, ids.get(name) or store.sets.create(actor, name), Entry(question))
            outcome = say("It is now in ", "已加入：") if is_new else say("It was already in ", "它已经在这个题组里：")
            outcome += name
        label = say("Add to my problems", "加入我的题目")
        if question.tree and not is_hers and st.button(label, disabled=not is_trusted):
            is_new = store.problems.add(actor, question.problem, question.tree)
            outcome = (
                say("It is in your problems now.", "已加入“我的题目”。")
                if is_new
                else say("You already have this problem.", "你已经有这道题了。")
            )
    if outcome:
        note("good", outcome)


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
