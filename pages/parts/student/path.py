"""The topics of a grade as a trail, with a picture and stars at each stop."""

from base64 import b64encode
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from html import escape
from pathlib import Path

import streamlit as st

from geotutor.figures import figures_of
from geotutor.figures.emblem import emblem_of
from geotutor.practice.grades import GRADES
from geotutor.practice.rounds import ALL_STARS, ROUND, TopicProgress, up_next
from geotutor.practice.topics import Topic, worked_example
from geotutor.student.course import Course
from pages.parts.common.clicks import ONCE, listen_for_clicks
from pages.parts.common.text import grade_name, note, page_language, say
from pages.parts.student.mastery import show_mastery
from solver.trees.nodes import walk

STYLE = Path(__file__).with_name("course.css")
BADGES = {  # by what a topic is about, to tell apart those with the same shape
    "fraction": "½",
    "decimal": "0.5",
    "units": "cm",
    "backwards": "?",
    "pieces": "+",
    "equation": "x",
    "root": "√",
    "quadratic": "x²",
}
TO_THE_TOP = """
export default ({data}) => {
  if (window.shownInPractice !== data) document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0)
  window.shownInPractice = data
}
"""


def go_to_topic(name: str | None, view: str | None = None) -> None:
    """With no name, to the path."""
    kept = {key: value for key, value in st.query_params.items() if key not in ("topic", "view")}
    st.query_params.from_dict(kept | {key: value for key, value in (("topic", name), ("view", view)) if value})


def scroll_to_top(shown: str) -> None:
    """Whenever `shown` changes."""
    st.components.v2.component("to_the_top", js=TO_THE_TOP)(key="to-the-top", data=shown)


def stars(count: int) -> str:
    label = say(f"{count} of {ALL_STARS} stars", f"{count} 颗星，满分 {ALL_STARS} 颗")
    shapes = "".join(f'<i class="{"won" * (place < count)}">★</i>' for place in range(ALL_STARS))
    return f'<span class="stars" role="img" aria-label="{label}">{shapes}</span>'


def show_path(course: Course) -> None:
    room, language = course.room, page_language()
    st.title(say("Practice", "练习"), anchor=False)
    grade = st.selectbox(say("My grade", "我的年级"), GRADES, GRADES.index(room.grade()), grade_name, width=200)
    if grade != room.grade():
        room.store.grades.choose(room.actor, grade)
    if not (path := course.path()):
        advice = say("Try another grade.", "请换一个年级试试。")
        note("info", say("There are no topics for this grade's formulas", "这个年级的公式还没有专题"), advice)
        return
    if reviews := course.reviews(datetime.now(UTC)):
        st.header(say("Do you still remember?", "还记得吗？"), anchor=False)
        with st.container(horizontal=True):
            for each in reviews:
                title, name = each.topic.title.say(language), each.topic.name
                st.button(title, f"{ONCE}review-{name}", icon=":material/replay:", on_click=go_to_topic, args=(name,))
    show_trail(path)
    listen_for_clicks("button.stop", "trail", go_to_topic)
    with st.expander(say("My formulas", "我的公式")):
        show_mastery(room, room.formulas())


def show_trail(path: Sequence[TopicProgress], is_own: bool = True) -> None:
    """Only a person's own has stops to click."""
    won, most, following = sum(each.stars for each in path), ALL_STARS * len(path), up_next(path) if is_own else None
    total = say(f"{won} of {most} stars", f"已得 {won} 颗星，共 {most} 颗")
    meter = f'<progress value="{won}" max="{most}" aria-label="{total}"></progress><b>{total}</b>'
    stops = "".join(f"<li>{_stop(each, each is following, is_own)}</li>" for each in path)
    st.html(f'<div class="tally">{meter}</div><ol class="trail">{stops}</ol>')


def _stop(progress: TopicProgress, is_next: bool, is_own: bool) -> str:
    topic, done = progress.topic, len(progress.under_way)
    call = say(f"Carry on: {done} of {ROUND}", f"继续：{done}/{ROUND}") if done else say("Start here", "从这里开始")
    state = "next" if is_next else "done" if progress.stars else ""
    badge = "".join(f'<span class="badge" aria-hidden="true">{BADGES[kind]}</span>' for kind in topic.about & {*BADGES})
    inside = (
        f'<span class="disc"><img alt="" src="{_emblem(topic)}">{badge}</span><span class="sign">'
        f"<b>{escape(topic.title.say(page_language()))}</b>{stars(progress.stars)}"
        f"{f'<em>{call}</em>' * is_next}</span>"
    )
    tag = "button" if is_own else "div"
    return f'<{tag} class="stop {state}" value="{topic.name}">{inside}</{tag}>'


@cache
def _emblem(topic: Topic) -> str:
    example = worked_example(topic, "en")
    figure = figures_of(example, hidden=[path for path, _ in walk(example.tree)])[-1]
    return "data:image/svg+xml;base64," + b64encode(emblem_of(figure).encode()).decode()
