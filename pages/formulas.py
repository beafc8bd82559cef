from typing import Any

import streamlit as st

from geotutor.figures import figure_in_letters
from geotutor.student.by_hand import RESULT, setup_of
from kg.formulas import FORMULAS, QUANTITIES, SHAPES, formulas_of
from pages.parts.common.clicks import clickable_chart
from pages.parts.common.text import page_language, say, small
from pages.parts.solution.answer import show_reading
from pages.parts.solution.builder import work_out
from pages.parts.solution.charts import graph_chart
from pages.parts.solution.figures import figure_html
from solver.explaining.algebra import stated
from solver.explaining.naming import sentence_case
from solver.problem import Problem

language, state = page_language(), st.session_state
# Streamlit forgets a widget whose words change, or that is off the page, so their values are kept apart from them.
chosen: dict[str, str] = state.setdefault("formulas-chosen", {})


def kept(name: str, usual: str) -> dict[str, Any]:
    """The arguments that tie a widget to its kept value."""
    key = f"formulas-{name}-{language}"
    state[key] = chosen.get(name, usual)
    return {"key": key, "on_change": lambda: chosen.update({name: state[key]})}


st.title(say("Formulas", "公式"), anchor=False)
shape = st.pills(
    say("Shape", "图形"),
    list(SHAPES),
    required=True,
    format_func=lambda name: sentence_case(SHAPES[name].words.say(language)),
    **kept("shape", "rectangle"),
)
names = [formula.name for formula in formulas_of(shape)]


def pick(node: str) -> None:
    if node in names:
        chosen[f"of-{shape}"] = node


formula_column, figure_column = st.columns([3, 2], gap="large")
with formula_column:
    name = st.selectbox(
        say("Formula", "公式"),
        names,
        format_func=lambda n: sentence_case(FORMULAS[n].label.say(language)),
        **kept(f"of-{shape}", names[0]),
    )
    formula = FORMULAS[name]
    st.latex(r"\Large " + stated(formula).latex, width="content")
    small(
        formula.why.say(language),
        f"{formula.letter}: {formula.plain.say(language)}",
        *(
            f"{slot.letter}: {slot.label.say(language)}"
            + (f" — {term.words.say(language)}" if (term := QUANTITIES.get(slot.quantity)) else "")
            for slot in formula.arguments
        ),
    )
    setup = setup_of(formula)
    labels = {part: sentence_case(blank.label.say(language)) for part, blank in setup.blanks.items()}
    question = say("What do you want to find?", "要求什么？")
    wanted = st.radio(question, labels, format_func=labels.__getitem__, horizontal=True, **kept(f"{name}?", RESULT))
    with st.container(horizontal=True):
        example = say("Such as 5, or 5 cm", "例如 5 或 5厘米")
        entries = {
            part: st.text_input(label, placeholder=example, autocomplete="off", **kept(f"{name}.{part}", ""))
            for part, label in labels.items()
            if part != wanted
        }
if figure := figure_in_letters(formula, language):
    figure_column.html(figure_html(figure))

if reading := work_out(setup, entries, wanted, Problem(language=language, pi="3.14" if language == "zh" else None)):
    show_reading(reading, "formula")
st.header(say("More formulas for this shape", "这个图形的其他公式"), anchor=False)
clickable_chart(graph_chart(names, language, opened=[name], highlighted=[name]), "formulas", pick)
