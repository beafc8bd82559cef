"""Import: paste or upload, look over what was found, and solve it."""

from collections import Counter
from pathlib import PurePath

import streamlit as st

from geotutor.store.core.limits import SET_NAME
from geotutor.student.classroom import Classroom
from geotutor.teacher.intake import Imported, import_items
from geotutor.teacher.preview import ImportDraft, draft_of, keep_draft
from pages.parts.common.lists import go_to
from pages.parts.common.session import explained
from pages.parts.common.text import note, say
from pages.parts.teacher.import_preview import show_preview, show_skipped


def show_importer(room: Classroom) -> None:
    if draft := draft_of(room.store, room.actor):
        status, body = st.container(), st.empty()
        with body.container():
            is_wanted = show_preview(room, draft)
        if is_wanted:
            body.empty()  # a click on anything would stop the import
            with status, explained():
                _import(room, draft)
            st.button(say("Back to the preview", "返回预览"))
        return
    if done := st.session_state.get("imported"):
        _outcome(done)
    _source(room)


def _source(room: Classroom) -> None:
    label = say(
        "Upload a worksheet, a chapter or an exam paper: Word, PDF, a photo, Excel, CSV, text, Markdown, LaTeX or GIFT",
        "上传练习卷、课本章节或试卷：Word、PDF、照片、Excel、CSV、文本、Markdown、LaTeX 或 GIFT",
    )
    if file := st.file_uploader(label, key=f"upload-{st.session_state.get('uploads')}"):
        with explained(), st.spinner(say("Reading it…", "正在读取……")):
            _begin(room, ImportDraft.of_file(file.getvalue(), file.name, PurePath(file.name).stem[: SET_NAME.most]))
    with st.form("paste", border=False), explained():
        example = say("1. A square has side 5 cm. Find its area.\n2. …", "1. 正方形的边长是5厘米，求面积。\n2. …")
        text = st.text_area(say("Or paste the problems", "或者粘贴题目"), height=180, placeholder=example)
        if st.form_submit_button(say("Read them", "读取题目"), type="primary"):
            _begin(room, ImportDraft.of_text(text, say("Worksheet", "练习卷")))


def _begin(room: Classroom, draft: ImportDraft) -> None:
    keep_draft(room.store, room.actor, draft)
    st.session_state.update(imported=None, preview=0, uploads=draft.edition)  # which empties the upload box
    st.rerun()


def _import(room: Classroom, draft: ImportDraft) -> None:
    bar = st.empty()

    def show(done: int, total: int) -> None:
        bar.progress(done / total, say(f"Solving: {done} of {total}", f"正在解题：{done} / {total}"))

    st.session_state.imported = import_items(room.store, room.actor, draft.name, draft.parsed, show)
    keep_draft(room.store, room.actor, None)
    st.rerun()


def _outcome(done: Imported) -> None:
    if not done.set_id:
        note("info", say("Nothing new was added", "没有新增题目"))
        show_skipped(done.skipped)
        return
    counts = Counter(entry.status for _, entry in done.entries)
    solved, apart = counts["solved"], counts.total() - counts["solved"]
    disputed = ", ".join(dict.fromkeys(str(number) for number, entry in done.entries if entry.status == "disputed"))
    note(
        "doubt" if apart else "good",
        say(f"Problems added: {done.added}", f"已导入 {done.added} 道题"),
        say(f"Solved: {solved}. For you to check: {apart}.", f"已解出 {solved} 道，{apart} 道需要你检查。"),
        disputed and say(f"Your key and the solver differ on: {disputed}.", f"答案和解题器不一致的题号：{disputed}。"),
    )
    show_skipped(done.skipped)
    with st.container(horizontal=True):
        if apart and st.button(say("Check them", "去检查"), type="primary"):
            go_to("problems", "check")
        if st.button(say("Open the set", "打开题组"), type="secondary" if apart else "primary"):
            go_to("sets", "key", set=done.set_id)
    st.divider()
