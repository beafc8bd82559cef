"""Settling on one reading of a solution, with the person's help where the solver is unsure or has refused."""

import streamlit as st

from pages.parts.common.text import note, say, small
from pages.parts.solution.builder import build_reading
from solver.explaining.naming import gist, recipe, sentence_case
from solver.solution import Reading, Solution


def settle(solution: Solution, key: str) -> Reading | None:
    if solution.is_corrected:
        mark = say(
            "A person checked this problem, so this is their correction and not my own reading.",
            "这道题已由人工检查，下面是更正后的结果，不是我自己的理解。",
            solution.problem.language,
        )
        small(f"✓ {mark}")
    if not solution.reason:
        return solution.readings[0]
    language, reason = solution.problem.language, solution.reason
    message = st.container()
    if solution.status == "unsure":
        with message:
            note(
                "doubt",
                reason.words.say(language),
                say("Is one of these what it asks?", "题目问的是下面哪一个？", language),
            )
        if chosen := _choose(solution, key):
            return chosen
    built = None
    if reason.code != "empty":
        label = say("Set it up yourself: choose the shape and the numbers", "自己来列式：选择图形和数据", language)
        label = say("None of these? ", "都不是？", language) * (solution.status == "unsure") + label
        with st.expander(label, expanded=solution.status == "refused"):
            built = build_reading(solution.problem, f"{key}-builder")
    if solution.status == "refused" and not built:
        with message:
            note("bad", say("I can't answer this yet", "这道题我还答不了", language), reason.words.say(language))
    return built


def _choose(solution: Solution, key: str) -> Reading | None:
    language, choice = solution.problem.language, f"{key}-choice"
    gists = [gist(reading.execution) for reading in solution.readings]
    for place, reading in enumerate(solution.readings):
        way = say(f" (way {place + 1})", f"（算法{place + 1}）", language) * (gists.count(gists[place]) > 1)
        is_chosen = st.session_state.get(choice) == place
        with st.container(border=True, gap="small"):
            st.button(
                sentence_case(gists[place]) + way,
                f"{choice}-{place}",
                type="primary" if is_chosen else "secondary",
                icon=":material/check:" if is_chosen else None,
                on_click=st.session_state.update,
                args=({choice: None if is_chosen else place},),
            )
            small(sentence_case(recipe(reading.tree, language)))
    chosen: int | None = st.session_state.get(choice)
    return None if chosen is None else solution.readings[chosen]
