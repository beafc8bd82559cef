"""Making a set of figure drills."""

import secrets

import streamlit as st

from geotutor.student.classroom import Classroom
from geotutor.teacher.ready_sets import FIGURE_TOPICS, MOST_FIGURES, make_figure_set
from pages.parts.common.clicks import ONCE
from pages.parts.common.lists import go_to
from pages.parts.common.session import explained
from pages.parts.common.text import page_language, say, small


def offer_figure_set(room: Classroom, key: str) -> None:
    language = page_language()
    names = {
        f"{say(f'Grade {topic.grade}', f'{topic.grade} 年级')} · {topic.title.say(language)}": topic
        for topic in FIGURE_TOPICS
    }
    with st.popover(say("Figure drills", "看图练习"), key=key), st.form(f"{key}-form", border=False), explained():
        small(
            say(
                "Each problem is a labelled figure, with fresh numbers.", "每道题都是一个标好数据的图形，数据随机生成。"
            )
        )
        chosen = st.multiselect(say("Topics", "专题"), list(names), placeholder=say("Choose some", "请选择"), width=340)
        count = st.number_input(say("How many problems", "题目数量"), 1, MOST_FIGURES, 10, width=160)
        if st.form_submit_button(say("Make the drills", "生成练习"), type="primary", key=f"{ONCE}{key}"):
            topics, seed = [names[name] for name in chosen], secrets.randbits(31)
            go_to("sets", "key", set=make_figure_set(room.store, room.actor, topics, count, language, seed))
