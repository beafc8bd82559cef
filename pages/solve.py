import streamlit as st

from geotutor.store.coursework.assignments import Assigned
from pages.parts.common.lists import go_to
from pages.parts.common.session import classroom
from pages.parts.common.text import note, say
from pages.parts.common.viewport import bring_into_view
from pages.parts.solution.answer import show_reading
from pages.parts.solution.choose_reading import settle
from pages.parts.solution.flag import flag_button
from pages.parts.student.assigned import show_assigned
from pages.parts.student.lesson import show_lesson
from pages.parts.student.picture_box import picture_input, show_figure, show_photo
from pages.parts.student.problem_box import (
    change_figure,
    is_guide_wanted,
    next_problem_button,
    open_problem,
    other_problems,
    problem_box,
    request,
)
from solver.solution import Reading, Solution

room, state = classroom(), st.session_state


def show_own_work(assigned: Assigned) -> None:
    """The steps are those of their own work, so that the report knows of the help."""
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


def note_shown(reading: Reading) -> None:
    if reading.tree not in state.setdefault("seen", set()):
        room.note_shown(reading)
        state.seen.add(reading.tree)


def show_solution(solution: Solution, key: str) -> None:
    wants_guide, is_sure = is_guide_wanted(room), solution.status == "solved"
    reading = settle(solution, key, lambda text: request(text, wants_guide), None if wants_guide else note_shown)
    if not reading:
        if solution.status == "refused" and solution.problem.masked:
            flag_button(room, solution.problem, None, key)
        return
    if wants_guide:
        state.guided = room.start_guide(reading, counts=is_sure).id, is_sure
        st.rerun()
    note_shown(reading)
    show_reading(reading, key, solution)
    with st.container(horizontal=True, vertical_alignment="center"):
        label = say("This is right: add it to practice", "解法正确，加入练习题")
        if "teacher" in room.actor.roles and not reading.problem.diagram and st.button(label, icon=":material/add:"):
            room.store.problems.add(room.actor, reading.problem, reading.tree)
            note("good", say("It is on the My problems page.", "已加入“我的题目”。"))
        flag_button(room, reading.problem, reading.tree, key)


if state.pop("has_just_arrived", False) and room.homework.has_work_to_do():
    go_to("my_work")
st.title(say("Solve a problem", "解一道题"), anchor=False)
with st.container():  # one slot, whether or not it has a refusal to show
    enquiry = open_problem(room)
key = f"round{state.get('round', 0)}"
guided = state.get("guided") if is_guide_wanted(room) else None

if enquiry and (guided or enquiry.assigned):
    with st.expander(say("Another problem", "换一道题"), key=f"{key}-another"):
        problem_box(room, is_compact=False)
        picture_input()
        other_problems(room, enquiry)
    with st.container(key="outcome"):
        if guided:
            show_lesson(room, room.lesson(*guided), onward=next_problem_button)
        elif enquiry.assigned and (assigned := room.homework.as_it_stands(enquiry.assigned)):
            show_own_work(assigned)
else:
    problem_box(room, is_compact=bool(enquiry and enquiry.solution.readings))
    if state.get("photo") or state.get("figure"):
        with st.container():
            show_photo(is_asked=bool(enquiry))
            show_figure(change_figure)
    with st.container(key="outcome"):
        if enquiry:
            show_solution(enquiry.solution, key)
    picture_input()
    other_problems(room, enquiry)
if enquiry:
    top = "outcome" if enquiry.solution.readings or guided or enquiry.assigned else "box"  # words to be mended
    top = "posed-figure" if enquiry.figure and not guided and enquiry.solution.reason else top
    bring_into_view(f".st-key-{top}", "outcome", (key, st.query_params.get("plan")))
