"""A person's mastery of each formula, as bars and on the geometry graph."""

import streamlit as st

from geotutor.practice.mastery import MASTERED
from geotutor.student.classroom import Classroom
from kg.formulas import FORMULAS
from kg.tables import Words
from pages.parts.common.text import page_language, say, small
from pages.parts.solution.charts import graph_chart
from solver.explaining.naming import sentence_case

LEVELS = [  # the least mastery for each, its stars and words, and its fill
    (MASTERED, Words("★★★ mastered", "★★★ 已掌握"), "#b9ebc8"),
    (0.5, Words("★★☆ getting there", "★★☆ 快掌握了"), "#d6e6ff"),
    (0, Words("★☆☆ started", "★☆☆ 刚开始"), "#fff1c2"),
]
UNTRIED = Words("not tried yet", "还没练过"), "#eceff3"


def show_mastery(room: Classroom, formulas: list[str], person_id: int | None = None) -> None:
    language, mastery = page_language(), room.mastery(person_id)
    finished = room.store.work.count_finished(room.actor, person_id)
    levels = dict.fromkeys(formulas, UNTRIED)
    levels |= {
        name: next((words, fill) for least, words, fill in LEVELS if level >= least) for name, level in mastery.items()
    }
    small(say(f"Problems finished: {finished}", f"已完成 {finished} 道题"))
    bars = []
    for name, level in mastery.items():
        label = sentence_case(FORMULAS[name].label.say(language))
        bar = f'<progress value="{level:.2f}" aria-label="{label}"></progress>'
        bars.append(f"<span>{label}</span>{bar}<span>{levels[name][0].say(language)}</span>")
    st.html(f'<div class="skills">{"".join(bars)}</div>')
    if st.toggle(say("Show the map of formulas", "显示公式地图"), key=f"map-{person_id}"):
        remarks = {name: (words.say(language), fill) for name, (words, fill) in levels.items()}
        st.graphviz_chart(graph_chart(levels, language, remarks=remarks))
