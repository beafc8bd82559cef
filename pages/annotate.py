from pathlib import Path

import streamlit as st

from geotutor.annotator.sitting import Sitting
from geotutor.corrections.topics import topic_name
from geotutor.store.review.ordering import Filter, Reason
from kg.tables import Language
from pages.parts.annotator.keyboard import listen_for_keys
from pages.parts.annotator.loading import accept_in_bulk, load_problems
from pages.parts.annotator.queue_table import show_accuracy, show_queue
from pages.parts.annotator.workbench import show_workbench, undo_button
from pages.parts.common.lists import sections
from pages.parts.common.session import classroom
from pages.parts.common.text import note, page_language, say

room, state = classroom(), st.session_state
queue, actor = room.store.queue, room.actor
if "sitting" not in state or state.sitting.actor.id != actor.id:
    state.sitting = Sitting(room.store, actor)
sitting: Sitting = state.sitting


def open_item(item_id: int) -> None:
    state.update({"item-wanted": item_id, "annotate-section-wanted": "edit"})


def open_topic(topic: str) -> None:
    state.update({"topic": topic, "annotate-section-wanted": "edit"})
    sitting.leave()


def ask_filter() -> Filter:
    whys: dict[Reason | None, str] = {
        None: say("For any reason", "全部原因"),
        "flagged": say("Flagged", "被标记的"),
        "disputed": say("The key disagrees", "与参考答案不一致的"),
        "unsure": say("Unsure", "没把握的"),
        "loaded": say("Loaded from a file", "从文件载入的"),
    }
    languages: dict[Language | None, str] = {None: say("In either language", "全部语言"), "en": "English", "zh": "中文"}
    found = sorted({*queue.waiting_by_topic(actor), state.get("topic", "")} - {""})
    topics = {"": say("Any topic", "全部主题")} | {topic: topic_name(topic, page_language()) for topic in found}
    leave = sitting.leave
    return Filter(
        st.radio(say("Why it is here", "原因"), whys, format_func=whys.get, key="why", on_change=leave),
        st.radio(say("Language", "语言"), languages, format_func=languages.get, key="tongue", on_change=leave),
        st.text_input(say("With these words", "包含这些字词"), max_chars=200, key="words", on_change=leave),
        st.selectbox(say("Topic", "主题"), topics, format_func=topics.__getitem__, key="topic", on_change=leave)
        or None,
    )


def last_outcome() -> str:
    outcomes = {
        "approved": say("The last item was approved.", "上一题已批准。"),
        "proposed": say("The last item was sent to review.", "上一题已送交复核。"),
        "skipped": say("The last item was skipped.", "上一题已跳过。"),
    }
    return outcomes.get(sitting.decisions[-1].outcome, "") if sitting.decisions else ""


def show_progress() -> None:
    counts = queue.progress(actor, wanted)
    done, review, total = counts["done"], counts["review"], counts.total()
    told = say(f"{done} of {total} done", f"已完成 {done} / {total}")
    told += say(f", {review} in review", f"，{review} 道待复核") * bool(review)
    told += say(" (filtered)", "（已筛选）") * (wanted != Filter())
    counter.progress(done / max(total, 1), told)


def show_editor(wanted: Filter) -> None:
    if chosen := state.pop("item-wanted", None):
        sitting.open(chosen)
    if editor := sitting.in_hand(wanted):
        show_workbench(sitting, editor, last_outcome())
        return
    if queue.progress(actor, wanted)["open"]:
        note("info", say("Others have all the waiting items open.", "待办的题目都有人在修改。"), last_outcome())
    else:
        hint = say("Flagged problems arrive here. You can also load a file.", "被标记的题会来到这里，也可以载入文件。")
        note("good", say("Nothing is waiting.", "暂时没有。"), last_outcome(), hint)
    undo_button(sitting)
    listen_for_keys(0)


st.html(Path(__file__).parent / "parts" / "annotator" / "annotating.css")
views = {
    "edit": say("Edit", "修改"),
    "list": say("Queue", "队列"),
    "bulk": say("Accept in bulk", "批量接受"),
    "load": say("Files", "文件"),
    "accuracy": say("Accuracy", "正确率"),
}
with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar"):
    st.title(say("Annotate", "标注"), anchor=False, width="content")
    view = sections(views, "annotate-section")
    with st.popover(say("Filter", "筛选"), icon=":material/filter_list:"):
        wanted = ask_filter()
    counter = st.container(width=240).empty()
show_progress()

if view == "list":
    show_queue(room, wanted, open_item)
elif view == "bulk":
    sitting.leave()
    accept_in_bulk(sitting, wanted)
elif view == "load":
    load_problems(sitting)
elif view == "accuracy":
    show_accuracy(room, open_topic)
else:
    with st.container(key="workbench", gap="xsmall"):
        show_editor(wanted)
if refusal := state.pop("refused_edit", None):
    note("bad", refusal.say(page_language()))
show_progress()  # again, for what this run has changed
