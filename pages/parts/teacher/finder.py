"""Explore's search: its filters, the problems that pass them, and the graph that sets them with a click."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from geotutor.practice.topics import TOPICS, Topic
from geotutor.student.classroom import Classroom
from geotutor.teacher.catalogue import MANY_STEPS, Listing, Search, bank_listings, own_listings
from geotutor.teacher.ready_sets import LEVELS, make_topic_set
from kg.formulas import FORMULAS, SHAPES, formulas_of
from kg.tables import Language
from pages.parts.common.clicks import ONCE, clickable_chart, ignore_second_clicks
from pages.parts.common.lists import go_to
from pages.parts.common.session import explained
from pages.parts.common.text import note, page_language, say, small
from pages.parts.solution.charts import FILLS, graph_chart
from solver.explaining.naming import sentence_case

PAGE = 8


def keep_search() -> None:
    """Streamlit forgets a widget that is not drawn, as the filters aren't while a problem is open."""
    first = dict.fromkeys(("topic", "shape", "formula", "steps", "source")) | {"words": "", "language": page_language()}
    for name, value in first.items():
        st.session_state[f"find-{name}"] = st.session_state.get(f"find-{name}", value)


def show_finder(room: Classroom) -> None:
    search, source = _filters()
    own = [] if source == "bank" else own_listings(room.store.problems.mine(room.actor))
    listings = [*own, *(() if source == "own" else bank_listings())]
    results, graph = st.columns([3, 2], gap="large")
    with results:
        if search.topic:
            _offer_set(room, TOPICS[search.topic], search.language or page_language())
        _results(search.among(listings), (search, source))
    with graph:
        _graph(search, listings)


def _filters() -> tuple[Search, str | None]:
    state, language = st.session_state, page_language()

    def pick(name: str, label: str, options: Mapping[Any, str], width: int = 130) -> None:
        anything = say("Any", "不限")
        choices = {None: anything, **options}
        st.selectbox(
            label, list(choices), format_func=choices.__getitem__, key=f"find-{name}", placeholder=anything, width=width
        )

    example = say("For example: garden fence", "例如：花坛 篱笆")
    st.text_input(
        say("Search for words", "搜索题目文字"), key="find-words", placeholder=example, icon=":material/search:"
    )
    formulas = formulas_of(state["find-shape"]) if state["find-shape"] else list(FORMULAS.values())
    if state["find-formula"] not in [formula.name for formula in formulas]:
        state["find-formula"] = None
    many = say(f"{MANY_STEPS} or more", f"{MANY_STEPS} 步及以上")
    with st.container(horizontal=True):
        topics = {name: _topic_name(topic) for name, topic in TOPICS.items()}
        pick("topic", say("Topic or Common Core code", "专题或 Common Core 编号"), topics, 400)
        pick("shape", say("Shape", "图形"), {n: sentence_case(s.words.say(language)) for n, s in SHAPES.items()}, 160)
        pick("formula", say("Formula", "公式"), {f.name: sentence_case(f.label.say(language)) for f in formulas}, 160)
        pick("steps", say("Steps", "步数"), {n: str(n) for n in range(1, MANY_STEPS)} | {MANY_STEPS: many})
        pick("language", say("Written in", "题目语言"), {"en": say("English", "英文"), "zh": say("Chinese", "中文")})
        pick("source", say("From", "来源"), {"bank": say("The bank", "题库"), "own": say("My problems", "我的题目")})
    search = Search(*(state[f"find-{name}"] for name in ("words", "shape", "formula", "steps", "language", "topic")))
    return search, state["find-source"]


def _topic_name(topic: Topic) -> str:
    grade = say(f"Grade {topic.grade}", f"{topic.grade} 年级")
    return f"{grade} · {topic.title.say(page_language())} · {topic.code}"


def _offer_set(room: Classroom, topic: Topic, language: Language) -> None:
    label = say("Make a set to assign or print", "生成题组，用来布置或打印")
    if st.button(label, f"{ONCE}topic-set", type="primary", icon=":material/playlist_add:"):
        with explained():
            go_to("sets", "key", set=make_topic_set(room.store, room.actor, topic, language, secrets.randbits(31)))
    count = len(LEVELS)
    small(
        say(f"Up to {count} problems of this topic, the easiest first.", f"从这个专题选最多 {count} 道题，由易到难。")
    )
    ignore_second_clicks()


def _results(found: Sequence[Listing], asked: object) -> None:
    state = st.session_state
    if state.get("find-asked") != asked:
        state.update({"find-asked": asked, "find-start": 0})
    if not found:
        hint = say("Try fewer words, or set a filter back to “Any”.", "试试少写几个词，或者把筛选条件改回“不限”。")
        note("info", say("No problem matches", "没有符合条件的题"), hint)
        return
    start = min(state["find-start"], (len(found) - 1) // PAGE * PAGE)
    end = min(start + PAGE, len(found))
    small(say(f"{start + 1}–{end} of {len(found):,}", f"第 {start + 1}–{end} 道，共 {len(found)} 道"))
    for place, listing in enumerate(found[start:end]):
        with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"found-{place}"):
            with st.container(gap=None):
                st.text(listing.text)
                small(_summary(listing))
            st.button(
                say("Open", "打开"), f"open-{place}", on_click=st.query_params.update, kwargs={"open": listing.address}
            )
    with st.container(horizontal=True):
        for label, to in ((say("Previous", "上一页"), start - PAGE), (say("Next", "下一页"), start + PAGE)):
            st.button(label, disabled=not 0 <= to < len(found), on_click=state.update, args=({"find-start": to},))


def _summary(listing: Listing) -> str:
    steps = listing.steps
    working = say(f"{steps} step{'s' * (steps != 1)}", f"{steps} 步") if steps else say("no working", "没有算式")
    formulas = [FORMULAS[name].label.say(page_language()) for name in listing.formulas]
    placed = [_topic_name(topic)] if (topic := listing.topic) else []
    return sentence_case(" · ".join([say("yours", "我的题目")] * listing.is_own + formulas + [working] + placed))


def _graph(search: Search, listings: Sequence[Listing]) -> None:
    def choose(node: str) -> None:
        chosen = search.after_click(node)
        st.session_state.update({"find-shape": chosen.shape, "find-formula": chosen.formula})

    shapes = [search.shape] if search.shape else reversed(SHAPES)  # Graphviz stacks them from the bottom
    names = [formula.name for shape in shapes for formula in formulas_of(shape)]
    counts = search.formula_counts(listings)
    remarks = {name: (f"({counts[name]:,})", FILLS["formula" if counts[name] else "operator"]) for name in names}
    highlighted = [search.formula or f"shape:{search.shape}"]
    small(say("Click to filter; click again to undo.", "点一个图形或公式来筛选，再点一次就取消。"))
    with st.container(height="content" if search.shape else 760, border=False):
        clickable_chart(graph_chart(names, page_language(), (), highlighted, remarks), "explore", choose)
