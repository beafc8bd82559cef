"""One reading of a problem, drawn in full: the answer, the way to it, and what was checked."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from kg.tables import Language, Words
from pages.parts.common.text import note, say, small
from pages.parts.solution.step_through import step_through
from solver.explaining.algebra import whole_formula
from solver.explaining.final_answers import ANSWER, final_answers
from solver.explaining.naming import sentence_case
from solver.explaining.part_answers import PartAnswer, part_answers
from solver.explaining.steps import comparison
from solver.solution import Reading, Solution, Source

IF_SO = Words("If that is what it asks, the answer is", "如果题目是这个意思，答案是")
FROM_FIGURE = Words("I worked this out by rule, from the figure as drawn here.", "这是我按这里画的图形一步步推出来的。")
MODELS_FIGURE = Words(
    "Your school's language model read the picture, and I worked this out from what it saw.",
    "图是学校的语言模型看的，我按它看到的图形一步步推出了结果。",
)
BY_HAND = Words("You set this up, and I found the steps.", "条件是你填的，步骤是我推出来的。")
SOURCES: dict[Source, Words] = {
    "network": Words("My trained model read this, and I checked its maths.", "这是我的模型读出来的，计算已经检查过。"),
    "deduction": Words(
        "I worked this out by rule, from the problem's own words.", "这是我按题目的原话和公式一步步推出来的。"
    ),
    "language_model": Words(
        "Your school's language model read this, and I checked its maths.",
        "这是学校的语言模型读出来的，计算已经检查过。",
    ),
    "correction": Words(
        "A person checked this problem, so this is their correction and not my own reading.",
        "这道题已由人工检查，下面是更正后的结果，不是我自己的理解。",
    ),
}


def show_reading(reading: Reading, key: str, solution: Solution | None = None) -> None:
    """With the `solution` that it was settled from, it also says how sure that is, and where it came from."""
    execution, language = reading.execution, reading.problem.language
    step_through(execution, key, partial(_show_answer_and_source, reading, solution))
    checked, whole_tree = st.columns(2)
    with checked.expander(say("What I checked", "我做了哪些检查", language)):
        _show_checks(reading, solution)
    with whole_tree.expander(say("The whole solution as one formula", "用一个公式表示整个解法", language)):
        if whole := whole_formula(execution):
            for formula in whole.formulas:
                st.latex(formula.latex, width="content")
            small(*(letter.text for letter in whole.letters))
        else:
            small(say("This one has no short formula.", "这道题写不成一个简短的公式。", language))


def show_parts(parts: Sequence[PartAnswer], language: Language, is_chosen: bool = False) -> None:
    """`is_chosen` once the person has accepted the reading that the unsure parts rest on."""
    with st.container(horizontal=True, gap="xsmall", key=f"parts-{is_chosen}"):
        for part in parts:
            heading = f"({part.letter}) " * bool(part.letter) + sentence_case(part.label)
            if part.status == "solved":
                note("good", heading, say("✓ Solved", "✓ 已解出", language), big=[part.text])
            elif part.status == "refused":
                note("bad", heading, say("✗ I found no answer to this part.", "✗ 这一问我没有算出来。", language))
            elif is_chosen:
                note("info", heading, say("If that is what it asks", "如果题目是这个意思", language), big=[part.text])
            else:
                guess = Words("? Not sure. My best guess is {value}.", "? 不确定。我猜是{value}。")
                note("doubt", heading, guess.say(language, value=part.text))


def _is_best(reading: Reading, solution: Solution) -> bool:
    return bool(solution.readings) and reading is solution.readings[0]


def _show_answer(reading: Reading, solution: Solution | None) -> None:
    language = reading.problem.language
    if solution and _is_best(reading, solution) and (parts := part_answers(solution)):
        show_parts(parts, language, is_chosen=True)
        return
    finals, is_sure = final_answers(reading.execution), not solution or solution.status == "solved"
    labels = [sentence_case(final.label) for final in finals]
    is_alone = is_sure and len(finals) == 1
    note(
        "good" if is_sure else "info",
        labels[0] if is_alone else sentence_case((ANSWER if is_sure else IF_SO).say(language)),
        comparison(reading.execution) or "",
        big=[final.line for final in finals],
        captions=[] if is_alone else [label * (label.lower() != ANSWER.say(language)) for label in labels],
    )


def _show_answer_and_source(reading: Reading, solution: Solution | None) -> None:
    with st.container(gap="xxsmall"):
        _show_answer(reading, solution)
        if solution:
            is_offered = any(reading is offered for offered in solution.readings)
            source = SOURCES["correction" if solution.is_corrected else reading.source] if is_offered else BY_HAND
            if reading.problem.diagram and is_offered:
                source = MODELS_FIGURE if reading.source == "language_model" else FROM_FIGURE
            small(source.say(reading.problem.language))


def _show_checks(reading: Reading, solution: Solution | None) -> None:
    language = reading.problem.language
    findings = solution.findings if solution and _is_best(reading, solution) else ()
    small(
        *(f"{'✓' if found.passed else '?'} {found.words.say(language)}" for found in findings),
        *(f"✓ {check.words.say(language)}" for check in reading.checks),
        say("✓ Every step has a value that can be worked out.", "✓ 每一步都能算出结果。", language),
        say(
            "These checks catch many slips, but they can't prove that I understood the story.",
            "这些检查能发现很多错误，但不能保证我读懂了题意。",
            language,
        ),
    )
