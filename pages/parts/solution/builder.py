"""The way out of a dead end: the person says which shape it is, what is wanted and what is known."""

from collections.abc import Mapping

import streamlit as st

from geotutor.student.by_hand import Setup, offers, setups, solve_setup
from kg.tables import Language
from pages.parts.common.text import note, say
from solver.errors import InputError
from solver.explaining.naming import sentence_case
from solver.problem import Problem
from solver.solution import Reading


def build_reading(problem: Problem, key: str, language: Language | None = None) -> Reading | None:
    tongue = language or problem.language
    shape = st.selectbox(
        say("Which shape is it?", "是什么图形？", tongue),
        list(setups()),
        index=None,
        format_func=lambda name: sentence_case(setups()[name].label.say(tongue)),
        placeholder=say("Choose…", "请选择…", tongue),
        key=f"{key}-shape",
        width=420,
    )
    if not shape:
        return None
    setup, key = setups()[shape], f"{key}-{shape}"
    labels = {name: sentence_case(blank.label.say(tongue)) for name, blank in setup.blanks.items()}
    question = say("What do you want to find?", "要求什么？", tongue)
    wanted = st.pills(question, labels, format_func=labels.__getitem__, key=f"{key}-wanted")
    if not wanted:
        return None
    known = st.pills(
        say("What do you know? Pick each one.", "已知什么？可以选多个。", tongue),
        [name for name in labels if name != wanted],
        selection_mode="multi",
        format_func=labels.__getitem__,
        key=f"{key}-{wanted}-known",
    )
    with st.container(horizontal=True):
        entries = {
            name: st.selectbox(
                labels[name],
                offers(setup.blanks[name], problem),
                index=None,
                accept_new_options=True,
                placeholder=say("Choose or type a number", "选择或输入一个数", tongue),
                key=f"{key}-entry-{name}",
                width=240,
            )
            for name in known
        }
    return work_out(setup, entries, wanted, problem)


def work_out(setup: Setup, entries: Mapping[str, str | None], wanted: str, problem: Problem) -> Reading | None:
    """The reading, once every box is filled. Where there is none, it says why."""
    known, language = {name: entry for name, entry in entries.items() if entry and entry.strip()}, problem.language
    if not known or len(known) < len(entries):
        return None
    heading = say("That doesn't work", "这样算不了", language)
    try:
        solution = solve_setup(setup, known, wanted, problem)
    except InputError as error:
        note("bad", heading, error.say(language))
        return None
    if not solution.reason:
        return solution.readings[0]
    if solution.reason.code == "missing":
        note("info", solution.reason.words.say(language))
    elif solution.status == "unsure":
        note("bad", heading, say("Give every number its unit.", "请给每个数都写上单位。", language))
    else:
        note("bad", heading, solution.reason.words.say(language))
    return None
