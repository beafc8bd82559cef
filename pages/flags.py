import streamlit as st

from pages.parts.session import classroom
from pages.parts.text import problem_text, say, small
from solver.explaining.naming import recipe

room = classroom()
items = room.store.queue.items(room.actor)
st.title(say("Flags", "待查题目"), anchor=False)
small(
    say(
        "Problems that someone said look wrong, and those that the solver was unsure of.",
        "有人觉得不对的题，以及解题器没有把握的题。",
    )
)
if not items:
    st.info(say("Nothing is waiting.", "暂时没有。"))
for item in items:
    with st.container(border=True):
        problem_text(item.problem)
        if item.tree:
            small(recipe(item.tree, item.problem.language))
            st.code(str(item.tree), language=None, wrap_lines=True)
        small(
            say(
                f"Flagged: {item.flagged}. Unsure: {item.unsure}.",
                f"被标记 {item.flagged} 次，没把握 {item.unsure} 次。",
            ),
            *item.notes,
        )
