"""One reading of a problem, drawn in full: the answer and steps first, then the way through them."""

from html import escape

import streamlit as st

from pages.parts.common.text import note, problem_text, say, small
from pages.parts.solution.step_through import step_through
from solver.explaining.algebra import whole_formula
from solver.explaining.assumptions import assumptions
from solver.explaining.final_answers import ANSWER, final_answers
from solver.explaining.naming import sentence_case
from solver.explaining.steps import Step, comparison, worked_steps
from solver.solution import Reading
from solver.trees.queries import used_givens


def show_reading(reading: Reading, key: str, heading: str | None = None) -> None:
    """With a `heading` the answer is conditional: it rests on a choice that the person made."""
    execution, problem, language = reading.execution, reading.problem, reading.problem.language
    finals = final_answers(execution)
    note(
        "info" if heading else "good",
        heading or say("Answer", "答案", language),
        comparison(execution) or "",
        big=[final.line for final in finals],
        captions=[sentence_case(final.label) * (final.label != ANSWER.say(language)) for final in finals],
    )
    working, understanding = st.columns(2, gap="large")
    with working:
        st.subheader(say("Steps", "步骤", language), anchor=False)
        for number, step in enumerate(worked_steps(execution), 1):
            show_step(number, step)
    with understanding:
        if problem.givens:
            st.subheader(say("How I read it", "我是这样读题的", language), anchor=False)
            problem_text(problem, used_givens(execution.tree, execution.problem))
        small(*assumptions(execution))
        _checks(reading)
    step_through(execution, key)
    with st.expander(say("The whole solution as one formula", "用一个公式表示整个解法", language)):
        if whole := whole_formula(execution):
            for formula in whole.formulas:
                st.latex(formula.latex, width="content")
            small(*(letter.text for letter in whole.letters))
        else:
            small(say("This one has no short formula.", "这道题写不成一个简短的公式。", language))


def show_step(number: int, step: Step) -> None:
    box = st.container(gap=None)
    box.html(f'<p class="step">{number}. {escape(step.title)}</p><p class="small">{escape(step.why)}</p>')
    # Lines are aligned on their first sign, as in an exercise book.
    rows = [
        line.latex.replace(r" \approx ", r" &\approx ", 1)
        if " = " not in line.latex
        else line.latex.replace(" = ", " &= ", 1)
        for line in step.lines
    ]
    box.latex(r"\begin{aligned}" + r"\\[4pt]".join(rows) + r"\end{aligned}", width="content")


def _checks(reading: Reading) -> None:
    language = reading.problem.language
    with st.expander(say("What I checked", "我做了哪些检查", language)):
        small(
            *(f"✓ {check.words.say(language)}" for check in reading.checks),
            say("✓ Every step has a value that can be worked out.", "✓ 每一步都能算出结果。", language),
            say(
                "These checks show that the maths fits together. They can't show that I understood the story.",
                "这些检查只能说明计算是自洽的，不能保证我读懂了题意。",
                language,
            ),
        )
