"""The queue as a table, and the model's accuracy by topic. A row of either leads to the editor."""

from collections.abc import Callable, Iterable, Sequence
from html import escape

import streamlit as st

from geotutor.annotator.accuracy import accuracy_by_topic
from geotutor.corrections.descriptions import short_value_of
from geotutor.corrections.topics import topic_name
from geotutor.store.review.ordering import Filter
from geotutor.store.review.queue import ListedItem, Listing
from geotutor.student.classroom import Classroom
from pages.parts.annotator.workbench import reasons
from pages.parts.common.lists import table
from pages.parts.common.text import note, page_language, say, small

ROWS = 25
LISTEN = """
export default ({setTriggerValue}) => {
  const click = event => {
    const button = event.target.closest(".sheet.queue button")
    if (button) setTriggerValue("row", button.value)
  }
  document.addEventListener("click", click)
  return () => document.removeEventListener("click", click)
}
"""
state = st.session_state


def show_queue(room: Classroom, wanted: Filter, open_item: Callable[[int], None]) -> None:
    names: dict[Listing, str] = {
        "open": say("Waiting", "待办"),
        "drafts": say("With a draft", "有草稿"),
        "review": say("In review", "待复核"),
        "done": say("Done", "已完成"),
        "all": say("All", "全部"),
    }
    label, listings = say("Status", "状态"), list(names)
    listing = st.pills(
        label, listings, default=listings[0], format_func=names.__getitem__, required=True, label_visibility="collapsed"
    )
    page = f"queue-start-{listing}-{hash(wanted)}"
    start = state.get(page, 0)
    found = room.store.queue.listed(room.actor, wanted, listing, start, ROWS + 1)
    if found:
        header = say("Status", "状态"), say("Problem", "题目"), say("Answer", "结果"), say("Key", "参考答案")
        rows = (_row(listed, names[listed.item.state]) for listed in found[:ROWS])
        _table([*header, say("Draft by", "草稿作者")], rows, lambda item_id: open_item(int(item_id)))
    else:
        note("info", say("There is nothing here.", "这里没有题目。"))
    if start or len(found) > ROWS:
        with st.container(horizontal=True):
            for name, to in ((say("Earlier", "上一页"), start - ROWS), (say("Later", "下一页"), start + ROWS)):
                is_there = 0 <= to < start + len(found)
                st.button(name, on_click=state.__setitem__, args=(page, to), disabled=not is_there)


def _row(listed: ListedItem, status: str) -> str:
    item = listed.item
    answer = short_value_of(listed.annotation, page_language()) if listed.annotation else ""
    problem = (
        f'<button value="{item.id}">{escape(item.problem.text)}</button><p class="small">{escape(reasons(item))}</p>'
    )
    cells = status, problem, escape(answer), escape(item.expected or ""), escape(", ".join(listed.drafted_by))
    return "".join(f"<td>{cell}</td>" for cell in cells)


def show_accuracy(room: Classroom, open_topic: Callable[[str], None]) -> None:
    if not (scores := accuracy_by_topic(room.store, room.actor)):
        note("info", say("Nothing has been annotated or is waiting.", "还没有已标注或待办的题目。"))
        return
    right, annotated = sum(score.right for score in scores), sum(score.annotated for score in scores)
    note(
        "info",
        say(
            f"The model was right on {right} of {annotated} annotated.", f"已标注 {annotated} 道，模型答对 {right} 道。"
        ),
        say(
            "The queue gathers its mistakes, so it does better on other problems. Topics with most to gain come first.",
            "队列里集中了模型的错误，它在其他题目上会做得更好。最值得标注的主题排在前面。",
        ),
    )
    rows = []
    for score in scores:
        name, share = escape(topic_name(score.topic, page_language())), score.right / max(score.annotated, 1)
        accuracy = f'<meter value="{share:.2f}"></meter>{share:.0%}' if score.annotated else "–"
        topic = f'<button value="{escape(score.topic)}">{name}</button>' if score.waiting else name
        rows.append(
            "".join(f"<td>{cell}</td>" for cell in (topic, score.annotated, score.right, accuracy, score.waiting))
        )
    header = say("Topic", "主题"), say("Annotated", "已标注"), say("Model right", "模型答对"), say("Accuracy", "正确率")
    _table([*header, say("Waiting", "待办")], rows, open_topic)
    small(say("Choose a topic to annotate its waiting items.", "点击主题，标注它的待办题目。"))


def _table(header: Sequence[str], rows: Iterable[str], on_click: Callable[[str], None]) -> None:
    table(header, rows, "queue")
    listen = st.components.v2.component("row_click", js=LISTEN)
    listen(key="row-hook", on_row_change=lambda: on_click(state["row-hook"].row))
