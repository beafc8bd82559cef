import streamlit as st

from geotutor.student.by_hand import goals_of
from kg.formulas import FORMULAS, QUANTITIES, SHAPES, formulas_of
from pages.parts.common.clicks import clickable_chart
from pages.parts.common.text import page_language, say, small
from pages.parts.solution.answer import show_reading
from pages.parts.solution.builder import work_out
from pages.parts.solution.charts import graph_chart
from solver.explaining.algebra import stated
from solver.explaining.naming import sentence_case
from solver.problem import Problem

language = page_language()
st.title(say("Formulas", "公式"), anchor=False)
shape = st.pills(
    say("Shape", "图形"),
    list(SHAPES),
    default="rectangle",
    required=True,
    format_func=lambda name: sentence_case(SHAPES[name].words.say(language)),
)
names = [formula.name for formula in formulas_of(shape)]


def pick(node: str) -> None:
    if node in names:
        st.session_state[f"formula-{shape}"] = node


graph_column, formula_column = st.columns(2, gap="large")
with formula_column:
    name = st.selectbox(
        say("Formula", "公式"),
        names,
        format_func=lambda n: sentence_case(FORMULAS[n].label.say(language)),
        key=f"formula-{shape}",
    )
    formula = FORMULAS[name]
    st.latex(stated(formula).latex, width="content")
    small(
        f"{formula.letter}: {formula.plain.say(language)}",
        *(
            f"{slot.letter}: {slot.label.say(language)}"
            + (f" — {term.words.say(language)}" if (term := QUANTITIES.get(slot.quantity)) else "")
            for slot in formula.arguments
        ),
    )
    goals = {sentence_case(goal.sought.say(language)): goal for goal in goals_of(formula)}
    goal = goals[st.radio(say("What do you want to find?", "要求什么？"), goals, key=f"sought-{name}")]
    entries: dict[str, str | None] = {
        blank.name: st.text_input(
            sentence_case(blank.label.say(language)),
            placeholder=say("A number, with its unit if you like", "一个数，可以带单位"),
            key=f"{name}-{blank.name}",
        )
        for blank in goal.blanks
    }
with graph_column:
    clickable_chart(graph_chart(names, language, opened=[name], highlighted=[name]), "formulas", pick)

if reading := work_out(goal, entries, Problem(language=language, pi="3.14" if language == "zh" else None)):
    show_reading(reading, "formula")
