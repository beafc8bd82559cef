"""Settling on one reading of a solution, with the person's help where the solver is unsure or has refused."""

from collections.abc import Callable
from html import escape
from string import ascii_uppercase

import streamlit as st

from geotutor.figures import figures_of
from geotutor.student.doubts import RETYPED, THINK, retyped
from geotutor.student.plans import Plan, plans_of, question_between
from kg.tables import Language
from pages.parts.common.text import doubted_text, note, say
from pages.parts.solution.answer import show_parts
from pages.parts.solution.builder import build_reading
from pages.parts.solution.figures import figure_html
from solver.errors import MAX_CHARACTERS
from solver.explaining.naming import sentence_case
from solver.explaining.part_answers import part_answers
from solver.problem import Problem
from solver.solution import Reading, Reason, Solution
from solver.trees.nodes import walk

MOST_FIGURES = 2


def settle(
    solution: Solution, key: str, ask_again: Callable[[str], None], on_answers: Callable[[Reading], None] | None
) -> Reading | None:
    """`ask_again` gets the text once they have mended it. Without `on_answers`, no part's answer is shown."""
    if not solution.reason:
        return solution.readings[0]
    language, reason, parts = solution.problem.language, solution.reason, part_answers(solution)
    if solution.status == "refused":
        return _build_instead(solution, reason, key)
    if on_answers and parts and all(part.status != "unsure" for part in parts):
        _show_doubt(solution.problem, reason, key, ask_again)
        return solution.readings[0]  # what it answers is solved, so there is nothing to choose
    plans = dict(zip(ascii_uppercase, plans_of(solution), strict=False))
    if chosen := plans.get(letter := st.query_params.get("plan", "")):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(say("You chose: ", "你选的是：", language) + _title(chosen, letter))
            st.button(say("Choose again", "重新选", language), on_click=_forget_plan)
        return chosen.reading
    if on_answers and parts:
        on_answers(solution.readings[0])
        show_parts(parts, language)
    _show_doubt(solution.problem, reason, key, ask_again)
    st.html(f"<h2>{escape(question_between(list(plans.values())))}</h2>")
    with st.container(key="plans"):
        for letter, plan in plans.items():
            _show_plan(plan, letter, key)
    with st.expander(say("None of these? ", "都不是？", language) + _set_it_up(language)):
        return build_reading(solution.problem, f"{key}-builder")


def _forget_plan() -> None:
    st.query_params.pop("plan", None)


def _set_it_up(language: Language) -> str:
    return say("Set it up yourself", "自己来填条件", language)


def _build_instead(solution: Solution, reason: Reason, key: str) -> Reading | None:
    language, message, built = solution.problem.language, st.container(), None
    if reason.code != "empty":
        with st.expander(_set_it_up(language), expanded=True):
            built = build_reading(solution.problem, f"{key}-builder")
    if not built:
        checked = say("A person checked this problem.", "这道题已由人工检查。", language) * solution.is_corrected
        with message:
            heading = say("I can't answer this yet", "这道题我还答不了", language)
            note("bad", heading, reason.words.say(language), checked)
    return built


def _show_doubt(problem: Problem, reason: Reason, key: str, ask_again: Callable[[str], None]) -> None:
    """Why it is unsure. Where the audit names the words, they are marked and asked about."""
    language, think = problem.language, THINK.get(reason.code)
    if reason.spans:
        doubted_text(problem, reason.spans)
    note("doubt", reason.words.say(language), think.say(language) if think and reason.spans else "")
    if not reason.spans or reason.code not in RETYPED:
        return
    span, box = reason.spans[0], f"{key}-retyped"
    with st.form(f"{key}-mend", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        label = RETYPED[reason.code].say(language)
        st.text_input(label, problem.words_at(span), MAX_CHARACTERS, box, autocomplete="off", width=420)
        st.form_submit_button(
            say("Try again", "再试一次", language),
            on_click=lambda: ask_again(retyped(problem, span, st.session_state[box])),
        )


def _title(plan: Plan, letter: str) -> str:
    return sentence_case(plan.headline) or say(f"Plan {letter}", f"思路 {letter}", plan.reading.problem.language)


def _show_plan(plan: Plan, letter: str, key: str) -> None:
    execution, language = plan.reading.execution, plan.reading.problem.language
    figures = figures_of(execution, hidden=[path for path, _ in walk(execution.tree)])[:MOST_FIGURES]
    lines = "".join(f"<li>{escape(line)}</li>" for line in plan.lines)
    words = f'<div class="plan"><strong>{escape(_title(plan, letter))}</strong><ol>{lines}</ol></div>'
    with st.container(key=f"card-plan-{letter}", gap="xsmall"):
        st.html(words + figure_html(*figures))
        label = say(f"Use plan {letter}", f"用思路 {letter}", language)
        st.button(label, f"{key}-plan-{letter}", on_click=st.query_params.update, args=({"plan": letter},))
