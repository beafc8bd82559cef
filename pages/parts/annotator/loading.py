"""Loading files of problems into the queue, taking them out, and accepting their trees in bulk."""

from collections.abc import Iterator

import streamlit as st

from data.rows import DataError
from geotutor.annotator.load_queue import GEOMETRYQA, Loaded, gathered, geometryqa, items_to_load
from geotutor.annotator.sitting import Sitting
from geotutor.corrections.annotation import annotation_from
from geotutor.corrections.descriptions import value_of, working_of
from geotutor.importing import Parsed, read_file
from geotutor.question import Question
from geotutor.service import service
from geotutor.store.review.ordering import Filter
from pages.parts.annotator.tree_editor import then
from pages.parts.common.lists import asks_first
from pages.parts.common.questions import show_question
from pages.parts.common.session import explained
from pages.parts.common.text import note, page_language, say, small

IN_BULK, REMARKS = 25, 20


def accept_in_bulk(sitting: Sitting, wanted: Filter) -> None:
    items, language = sitting.store.queue.matching(sitting.actor, wanted, IN_BULK), page_language()
    if sitting.decisions and (last := sitting.decisions[-1]).outcome == "bulk":
        count = len(last.revisions)
        with st.container(horizontal=True, vertical_alignment="center"):
            note("good", say(f"Saved {count}.", f"已保存 {count} 道。"))
            st.button(say("Undo", "撤销"), f"undo-bulk-{len(sitting.decisions)}", on_click=then(sitting.undo))
    if not items:
        note("info", say("No waiting item matches its answer key.", "没有与参考答案一致的待办题目。"))
        return
    small(
        say(
            "These reach their keys. Untick any that does so by luck, and it will wait for the editor instead.",
            "这些都算出了参考答案。碰巧算对的请取消勾选，它会留给编辑器处理。",
        )
    )
    shown = {item.id: annotation_from(item.problem, str(item.file_tree or item.tree)) for item in items}

    def accept() -> None:  # as a callback, it has the trees that were on the page
        sitting.accept_in_bulk(shown, [item_id for item_id in shown if st.session_state[f"bulk-item-{item_id}"]])

    with st.form(f"bulk-{items[0].id}-{len(items)}", border=False):
        for item in items:
            tree = shown[item.id]
            whose = (
                say("The file's tree", "文件里的运算树") if item.file_tree else say("The model's reading", "模型的理解")
            )
            with st.container(border=True, gap="xsmall"):
                show_question(Question(item.problem))
                small(f"{value_of(tree, language)} ← {working_of(tree.tree, language)} · {whose}")
                st.checkbox(say("Accept", "接受"), True, f"bulk-item-{item.id}")
        st.form_submit_button(say("Accept those ticked", "接受勾选的题目"), type="primary", on_click=then(accept))


def load_problems(sitting: Sitting) -> None:
    file = st.file_uploader(
        say("A file of problems, with answers or trees if it has them", "题目文件，可以带答案或运算树")
    )
    small(say("To mend a file's keys, correct it and load it again.", "要修改文件里的答案，改好后重新载入即可。"))
    with st.container(horizontal=True):
        loads_file = st.button(say("Load the file", "载入文件"), type="primary", disabled=not file)
        loads_set = st.button(say("Load GeometryQA", "载入 GeometryQA"))
    with st.container(), explained():
        if file and loads_file:
            _load(sitting, file.name, read_file(file.getvalue(), file.name))
        elif loads_set:
            _load_geometryqa(sitting)
    _loaded_files(sitting)


def _load_geometryqa(sitting: Sitting) -> None:
    try:
        parsed = geometryqa()
    except DataError:
        advice = say("To see how to add it, run this on the server:", "要了解如何添加，请在服务器上运行：")
        missing = say("GeometryQA is not on this server", "服务器上没有 GeometryQA")
        note("bad", missing, f"{advice} geotutor corrections load geometryqa")
    else:
        _load(sitting, GEOMETRYQA, parsed)


def _load(sitting: Sitting, source: str, parsed: Parsed) -> None:
    bar = st.progress(0.0, say("Solving…", "正在解题……"))

    def watched() -> Iterator[Loaded]:
        for done, found in enumerate(items_to_load(parsed.items, service()), 1):
            bar.progress(done / len(parsed.items), f"{done} / {len(parsed.items)}")
            yield found

    items, remarks = gathered(parsed, watched())
    added, mended = sitting.store.queue.files.load(sitting.actor, source, items)
    sitting.leave()  # the item in hand may have a new key
    bar.empty()
    lines = [f"{remark.number}: {remark.reason.say(page_language())}" for remark in remarks[:REMARKS]]
    if (more := len(remarks) - REMARKS) > 0:
        lines.append(say(f"And {more} more.", f"还有 {more} 条。"))
    told = say(f"Added {added} to the queue.", f"已向队列加入 {added} 道题。")
    told += say(f" Mended the keys or trees of {mended}.", f"更新了 {mended} 道题的答案或运算树。") * bool(mended)
    note("good" if added or mended else "info", told, *lines)


def _loaded_files(sitting: Sitting) -> None:
    files = sitting.store.queue.files
    warning = say(
        "Its problems leave the queue. Corrections stay, and so do problems with a draft or a flag.",
        "它的题目会从队列中移除。已有的更正，以及有草稿或被标记的题目会保留。",
    )
    for file in files.loaded(sitting.actor):
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            counts = say(f"{file.waiting} of {file.items} waiting", f"共 {file.items} 道，{file.waiting} 道待办")
            st.text(f"{file.name} · {counts}", width="stretch")
            if asks_first(say("Remove", "移除"), warning, f"unload-{hash(file.name)}", say("Yes, remove", "确定移除")):
                files.remove(sitting.actor, file.name)
                sitting.leave()
                st.rerun()
