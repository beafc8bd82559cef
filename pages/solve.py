import streamlit as st

from geotutor.student.examples import EXAMPLES
from pages.parts.common.lists import go_to
from pages.parts.common.session import classroom
from pages.parts.common.text import note, page_language, say
from pages.parts.solution.answer import show_reading
from pages.parts.solution.choose_reading import settle
from pages.parts.solution.flag import flag_button
from pages.parts.student.assigned import show_assigned
from pages.parts.student.lesson import show_lesson

room, state = classroom(), st.session_state


def use_example() -> None:
    if state.example:
        state.update(problem=state.example.text, example=None, is_example=True)


if state.pop("has_just_arrived", False) and room.homework.has_work_to_do():
    go_to("my_work")
if "round" not in state:  # a new visit goes on with a guided problem that was left half done
    state.update(round=0, seen=set())
    if left := room.half_done_guide():
        work, is_sure = left
        state.update(typed=work.problem.text, guided=(work.tree, work.id, is_sure))
state.setdefault("problem", state.get("typed", ""))  # Streamlit forgets a box while another page is open

st.title(say("Solve a problem", "解一道题"), anchor=False)
with st.form("ask", border=False):
    st.text_area(
        say("Type a maths problem, in English or Chinese", "输入一道数学题（中文或英文）"), key="problem", height=100
    )
    with st.container(horizontal=True):
        wants_answer = st.form_submit_button(say("Show me", "看解答"), type="primary")
        wants_guide = room.can_learn and st.form_submit_button(say("Guide me", "带我做"))
st.pills(
    say("Or try one of these", "也可以试试这些题"),
    EXAMPLES,
    format_func=lambda example: example.label.say(page_language()),
    key="example",
    on_change=use_example,
)

if state.pop("is_example", False) or wants_answer or wants_guide:
    state.round += state.problem != state.get("typed")  # a new problem gets new widgets
    solved, assigned = room.solve_or_hold(state.problem)
    state.update(typed=state.problem, solution=solved, assigned=assigned, wants_guide=wants_guide, guided=None)

solution, key = state.get("solution"), f"round{state.round}"
if state.get("assigned"):  # the steps are those of their own work, so that the report knows of the help
    solution, assigned = None, room.homework.as_it_stands(state.assigned)
    if assigned:
        if not assigned.is_solution_open:
            note(
                "info",
                say("This looks like a problem in your work: ", "这很像你作业里的题：") + assigned.assignment.name,
                say("I can't show its solution yet.", "现在还不能看它的解答。"),
                say(
                    "Below is the one that your teacher gave you. It may not be the same as the one that you typed.",
                    "下面是老师布置给你的那道题，可能和你输入的不完全一样。",
                ),
            )
        show_assigned(room, assigned, wants_guide=True)
reading, is_sure = solution and settle(solution, key), bool(solution and solution.status == "solved")
if reading and state.wants_guide and (not state.guided or state.guided[0] != reading.tree):
    state.guided = reading.tree, room.start_guide(reading, counts=is_sure).id, is_sure

if state.get("guided") and (reading or not solution):
    show_lesson(room, room.lesson(*state.guided[1:]))
elif reading:
    if reading.tree not in state.seen:
        room.note_shown(reading)
        state.seen.add(reading.tree)
    chosen = say("If that is what it asks, the answer is", "如果题目是这个意思，答案是", reading.problem.language)
    show_reading(reading, key, None if is_sure else chosen)
    if "teacher" in room.actor.roles and st.button(
        say("This is right: add it to practice", "解法正确，加入练习题"), icon=":material/add:"
    ):
        room.store.problems.add(room.actor, reading.problem, reading.tree)
        note("good", say("It is on the My problems page.", "已加入“我的题目”。"))
    flag_button(room, reading.problem, reading.tree, key)
elif solution and solution.status == "refused" and solution.problem.masked:
    flag_button(room, solution.problem, None, key)
