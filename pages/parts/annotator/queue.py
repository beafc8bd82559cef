"""The queue as a list, accepting in bulk, and loading problems into it."""

from collections.abc import Callable, Iterator

import streamlit as st

from data.rows import DataError
from geotutor.annotator.load_queue import GEOMETRYQA, Loaded, entries_for, gathered, geometryqa
from geotutor.corrections.annotation import annotation_from
from geotutor.corrections.descriptions import value_of, working_of
from geotutor.importing import Parsed, read_file
from geotutor.service import service
from geotutor.store.review.ordering import Filter
from geotutor.student.classroom import Classroom
from pages.parts.annotator.item import reasons
from pages.parts.common.text import note, page_language, problem_text, say, small

LISTED, IN_BULK, REMARKS = 30, 25, 20


def show_list(room: Classroom, wanted: Filter, open_item: Callable[[int], None]) -> None:
    items = room.store.queue.items(room.actor, wanted, LISTED)
    if not items:
        note("good", say("Nothing is waiting.", "暂时没有。"))
    for item in items:
        with st.container(border=True, gap="xsmall"):
            problem_text(item.problem)
            small(reasons(item))
            st.button(say("Open", "打开"), f"open-{item.id}", on_click=open_item, args=(item.id,))
    if len(items) == LISTED:
        small(
            say(
                f"These are the {LISTED} most useful. Search to find another.",
                f"这是最有用的 {LISTED} 道，其他的请搜索。",
            )
        )


def accept_in_bulk(room: Classroom, wanted: Filter) -> None:
    items, language = room.store.queue.matching(room.actor, wanted, IN_BULK), page_language()
    if not items:
        note("info", say("No waiting item matches its answer key.", "没有与参考答案一致的待办题目。"))
        return
    small(
        say(
            "These reach their keys. Untick any that does so by luck.", "这些都算出了参考答案。碰巧算对的，请取消勾选。"
        )
    )
    with st.form(f"bulk-{items[0].id}-{len(items)}", border=False):
        ticked = []
        for item in items:
            label = annotation_from(item.problem, str(item.file_tree or item.tree))
            with st.container(border=True, gap="xsmall"):
                problem_text(item.problem)
                small(f"{value_of(label, language)} ← {working_of(label.tree, language)}")
                ticked += [item.id] * st.checkbox(say("Accept", "接受"), True, f"bulk-item-{item.id}")
        if st.form_submit_button(say("Accept those ticked", "接受勾选的题目"), type="primary"):
            count = room.store.corrections.accept_matching(room.actor, ticked)
            st.session_state.saved = say(f"Saved {count}.", f"已保存 {count} 道。")
            st.rerun()


def load_problems(room: Classroom) -> None:
    asking = say("A file of problems, with answers or trees if it has them", "题目文件，可以带答案或运算树")
    if (file := st.file_uploader(asking)) and st.button(say("Load the file", "载入文件"), type="primary"):
        _load(room, file.name, read_file(file.getvalue(), file.name))
    if st.button(say("Load GeometryQA", "载入 GeometryQA")):
        try:
            _load(room, GEOMETRYQA, geometryqa())
        except DataError as error:
            note("bad", say("GeometryQA is not on this server", "服务器上没有 GeometryQA"), str(error))


def _load(room: Classroom, source: str, parsed: Parsed) -> None:
    bar = st.progress(0.0, say("Solving…", "正在解题……"))

    def watched() -> Iterator[Loaded]:
        for done, found in enumerate(entries_for(parsed.items, service()), 1):
            bar.progress(done / len(parsed.items), f"{done} / {len(parsed.items)}")
            yield found

    entries, remarks = gathered(parsed, watched())
    added = room.store.queue.load(room.actor, source, entries)
    bar.empty()
    lines = [f"{remark.number}: {remark.reason.say(page_language())}" for remark in remarks[:REMARKS]]
    if (more := len(remarks) - REMARKS) > 0:
        lines.append(say(f"And {more} more.", f"还有 {more} 条。"))
    note("good" if added else "info", say(f"Added {added} to the queue.", f"已向队列加入 {added} 道题。"), *lines)
