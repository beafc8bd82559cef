"""Which problems a set holds, and in what order."""

import streamlit as st

from geotutor.store.coursework.sets import ProblemSet
from geotutor.student.classroom import Classroom
from pages.parts.common.lists import asks_first, paged
from pages.parts.common.session import explained
from pages.parts.common.text import say
from pages.parts.teacher.approve import show_problem


def show_set_editor(room: Classroom, chosen: ProblemSet) -> None:
    store, actor, ids = room.store, room.actor, [own.id for own in chosen.problems]

    def arrange(order: list[int]) -> None:
        store.sets.arrange(actor, chosen.id, order)
        st.rerun()

    held = set(ids)
    others = {own.id: own.problem.text for own in reversed(store.problems.mine(actor)) if own.id not in held}
    with st.form(f"add-{chosen.id}", border=False, clear_on_submit=True):
        row = st.container(horizontal=True, vertical_alignment="bottom")
        labels = {own: f"{place}. {text[:150]}" for place, (own, text) in enumerate(others.items(), 1)}
        label, hint = say("Add from my problems", "从我的题目中添加"), say("Type to search", "输入文字搜索")
        added = row.multiselect(label, list(labels), format_func=labels.__getitem__, placeholder=hint)
        if row.form_submit_button(say("Add", "添加")):
            arrange(ids + added)
    for place, own in paged(chosen.problems, f"members-{chosen.id}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            number = sum(other.is_ready for other in chosen.problems[: place + 1])  # as on the key
            st.markdown(f"**{number}**" if own.is_ready else "**–**", width="content")
            for label, icon, to in (
                (say("Up", "上移"), "upward", place - 1),
                (say("Down", "下移"), "downward", place + 1),
            ):
                is_off = not 0 <= to < len(ids)
                if st.button(
                    label, f"{icon}-{own.id}", icon=f":material/arrow_{icon}:", type="tertiary", disabled=is_off
                ):
                    ids.insert(to, ids.pop(place))
                    arrange(ids)
            if st.button(
                say("Take out of the set", "移出题组"), f"out-{own.id}", icon=":material/close:", type="tertiary"
            ):
                arrange([other for other in ids if other != own.id])
        show_problem(room, own, chosen.id)
    with st.form(f"rename-{chosen.id}", border=False), explained():
        row = st.container(horizontal=True, vertical_alignment="bottom")
        name = row.text_input(say("The set's name", "题组名称"), chosen.name, width=320)
        if row.form_submit_button(say("Rename", "改名")):
            store.sets.rename(actor, chosen.id, name)
            st.rerun()
    warning = say("Its problems and its assignments stay.", "其中的题目和已布置的作业会保留。")
    if asks_first(say("Delete the set", "删除题组"), warning, f"remove-set-{chosen.id}"):
        store.sets.remove(actor, chosen.id)
        st.rerun()
