"""Asking about a problem: the box, the examples and the recent ones. The address says which problem is open."""

import streamlit as st

from geotutor.student.classroom import Classroom
from geotutor.student.enquiry import Enquiry, ask, reopen
from geotutor.student.examples import EXAMPLES, picture_of
from geotutor.student.posed_figure import PosedFigure
from pages.parts.common.session import explained
from pages.parts.common.text import page_language, say
from pages.parts.solution.figures import figure_html
from pages.parts.student.picture_box import take_new_picture

RECENT_SHOWN = 6


def request(text: str | None = None, wants_guide: bool = False) -> None:
    """For a callback: open this problem, or the one in the box, when the page is drawn."""
    st.session_state.requested = st.session_state.problem if text is None else text, wants_guide


def open_problem(room: Classroom) -> Enquiry | None:
    """The problem just asked, or the one that the address names. Call it before the box is drawn."""
    state, address = st.session_state, st.query_params
    if "problem" not in state and "problem" not in address:  # Streamlit forgets a box while another page is open
        _pick_up(room)
    if taken := take_new_picture():
        _start_from(*taken)
    with explained():
        if requested := state.pop("requested", None):
            state.problem, wants_guide = requested
            _begin(enquiry := ask(room, state.problem, state.get("figure")))
            _set_address(enquiry.number, wants_guide)
        elif address.get("problem", "") != (state.enquiry.number if state.get("enquiry") else ""):
            _begin(reopen(room, address.get("problem", "")))
            state.photo = None
            _resume_guide(room)
    current: Enquiry | None = state.get("enquiry")
    state.setdefault("problem", current.solution.problem.text if current else "")
    return current


def next_problem_button() -> None:
    """Back to an empty box, with the examples under it."""
    label = say("Try another problem", "再做一道题")
    st.button(label, "start-afresh", type="primary", width="stretch", on_click=_start_afresh)


def _start_afresh() -> None:
    st.session_state.photo = None
    _start_from("", None)


def is_guide_wanted(room: Classroom) -> bool:
    return room.can_learn and st.query_params.get("mode") == "guide"


def _pick_up(room: Classroom) -> None:
    """Go on with what was open before a visit to another page or, on a new visit, with a half-done guide."""
    state = st.session_state
    if state.get("enquiry"):
        _set_address(state.enquiry.number, bool(state.guided))
    elif "round" not in state and (left := room.half_done_guide()):
        _set_address(str(room.store.recent.add(room.actor, left[0].problem)), wants_guide=True)


def _begin(enquiry: Enquiry | None) -> None:
    state = st.session_state
    state.update(enquiry=enquiry, guided=None, round=state.get("round", 0) + 1)  # a new problem gets new widgets
    state.problem = enquiry.solution.problem.text if enquiry else ""
    state.figure = enquiry and enquiry.figure


def _start_from(text: str | None, figure: PosedFigure | None) -> None:
    """Nothing is solved until they have checked it. With no `text`, what they typed for this figure stays."""
    state = st.session_state
    if text is not None or state.get("enquiry"):
        _begin(None)
        state.problem = text or ""
    state.figure = figure
    _set_address("", wants_guide=False)


def change_figure(figure: PosedFigure | None) -> None:
    """An open problem is solved again at once."""
    st.session_state.figure = figure
    if st.session_state.get("enquiry"):
        request()


def _try_example(text: str) -> None:
    st.session_state.update(figure=None, photo=None)
    request(text)


def _resume_guide(room: Classroom) -> None:
    state = st.session_state
    if state.enquiry and is_guide_wanted(room) and (left := room.half_done_guide()):
        work, is_sure = left
        state.guided = (work.id, is_sure) if work.problem.text == state.problem else None


def _set_address(number: str, wants_guide: bool) -> None:
    wanted = {"lang": st.query_params.get("lang"), "problem": number, "mode": "guide" * wants_guide}
    st.query_params.from_dict({name: value for name, value in wanted.items() if value})


def problem_box(room: Classroom, is_compact: bool) -> None:
    """Once a problem is open, the box takes one row and leaves the screen to the answer."""
    with st.form("ask", border=False), st.container(horizontal=is_compact, vertical_alignment="center", key="box"):
        st.text_area(
            say("Type a maths problem, in English or Chinese", "输入一道数学题（中文或英文）"),
            key="problem",
            height=68 if is_compact else 130,
            placeholder=say("A rug is 3 m by 2 m. Find its area.", "一块地毯长3米，宽2米，面积是多少？"),
            label_visibility="collapsed" if is_compact else "visible",
        )
        with st.container(horizontal=True, width="content"):
            st.form_submit_button(say("Show me", "看解答"), type="primary", on_click=request)
            if room.can_learn:
                st.form_submit_button(say("Guide me", "带我做"), on_click=request, args=(None, True))


def other_problems(room: Classroom, current: Enquiry | None) -> None:
    language = page_language()
    st.header(say("Try one of these", "试试这些题"), anchor=False)
    with st.container(horizontal=True, key="example"):
        for place, example in enumerate(EXAMPLES):
            with st.container(key=f"card-example-{place}", gap=None):
                st.html(figure_html(picture_of(example, language)))
                label, text = example.label.say(language), example.text.say(language)
                st.button(
                    label, f"example-{place}", type="tertiary", width="stretch", on_click=_try_example, args=(text,)
                )
    kept = room.store.recent.mine(room.actor).items()
    recent = [(str(number), problem) for number, problem in kept if not current or str(number) != current.number]
    if not recent:
        return
    st.header(say("Your recent problems", "你最近问过的题"), anchor=False)
    for number, problem in recent[:RECENT_SHOWN]:
        with st.container(horizontal=True, vertical_alignment="center", key=f"card-recent-{number}"):
            st.text(problem.text, width="stretch")
            st.button(say("Open", "打开"), f"recent-{number}", on_click=_set_address, args=(number, False))
    st.button(say("Clear this list", "清空列表"), type="tertiary", on_click=room.store.recent.clear, args=(room.actor,))
