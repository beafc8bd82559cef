"""The way out of a dead end: the person says which shape it is and what is asked, and assigns the numbers."""

import streamlit as st

from geotutor.student.by_hand import Goal, goals_for, offers, solve_goal
from kg.formulas import SHAPES
from kg.tables import Language
from pages.parts.common.text import note, say
from solver.errors import InputError
from solver.explaining.naming import sentence_case
from solver.problem import Problem
from solver.solution import Reading


def build_reading(problem: Problem, key: str, language: Language | None = None) -> Reading | None:
    language = language or problem.language
    choose = say("Choose…", "请选择…", language)
    shape = st.selectbox(
        say("Which shape is it?", "是什么图形？", language),
        list(SHAPES),
        index=None,
        format_func=lambda name: sentence_case(SHAPES[name].words.say(language)),
        placeholder=choose,
        key=f"{key}-shape",
    )
    if not shape:
        return None
    goals = {sentence_case(goal.label(language)): goal for goal in goals_for(shape)}
    label = st.selectbox(
        say("What is asked?", "要求什么？", language), goals, index=None, placeholder=choose, key=f"{key}-{shape}"
    )
    if not label:
        return None
    entries = {
        blank.name: st.selectbox(
            sentence_case(blank.label.say(language)),
            offers(blank, problem),
            index=None,
            accept_new_options=True,
            placeholder=say("Choose or type a number", "选择或输入一个数", language),
            key=f"{key}-{label}-{blank.name}",
        )
        for blank in goals[label].blanks
    }
    return work_out(goals[label], entries, problem)


def work_out(goal: Goal, entries: dict[str, str | None], problem: Problem) -> Reading | None:
    """The reading, once every blank is filled. Where there is none, it says why."""
    filled = {name: entry for name, entry in entries.items() if entry and entry.strip()}
    if len(filled) < len(entries):
        return None
    heading = say("That doesn't work", "这样算不了", problem.language)
    try:
        solution = solve_goal(goal, filled, problem)
    except InputError as error:
        note("bad", heading, error.say(problem.language))
        return None
    if solution.reason:
        units = say("Give every number its unit.", "请给每个数都写上单位。", problem.language)
        note("bad", heading, units if solution.status == "unsure" else solution.reason.words.say(problem.language))
        return None
    return solution.readings[0]
