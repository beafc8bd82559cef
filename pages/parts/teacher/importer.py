"""Import: paste or upload, look over what was found, and solve it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath

import streamlit as st

from geotutor.importing import Item, Parsed, Skipped, read_file, read_pasted
from geotutor.store.core.limits import SET_NAME
from geotutor.student.classroom import Classroom
from geotutor.teacher import preview
from geotutor.teacher.intake import Imported, import_items
from pages.parts.common.lists import go_to, paged
from pages.parts.common.questions import show_pictures
from pages.parts.common.session import explained
from pages.parts.common.text import note, page_language, say, small

SKIPS_SHOWN = 200


def show_importer(room: Classroom) -> None:
    state = st.session_state
    if state.get("draft"):
        status, body = st.container(), st.empty()
        with body.container():
            is_wanted = _preview(state.draft)
        if is_wanted:
            body.empty()  # a click on anything would stop the import
            with status, explained():
                _import(room, state.draft_name, state.draft)
            st.button(say("Back to the preview", "返回预览"))
        return
    if done := state.get("imported"):
        _outcome(done)
    _source()


def _source() -> None:
    state = st.session_state
    kinds = say("Word, PDF, Excel, CSV, text or JSON lines", "Word、PDF、Excel、CSV、文本或 JSON lines")
    file = st.file_uploader(say("Upload a worksheet: ", "上传练习卷：") + kinds, key=f"upload-{state.get('edition')}")
    with explained():
        if file:
            _begin(read_file(file.getvalue(), file.name), PurePath(file.name).stem[: SET_NAME.most])
    with st.form("paste", border=False), explained():
        example = say("1. A square has side 5 cm. Find its area.\n2. …", "1. 正方形的边长是5厘米，求面积。\n2. …")
        text = st.text_area(say("Or paste the problems", "或者粘贴题目"), height=180, placeholder=example)
        if st.form_submit_button(say("Read them", "读取题目"), type="primary"):
            _begin(read_pasted(text), say("Worksheet", "练习卷"))


def _begin(parsed: Parsed, name: str) -> None:
    st.session_state.update(draft_name=name, imported=None, preview=0)
    _redraw(parsed)


def _redraw(draft: Parsed | None) -> None:
    """The boxes are keyed by place, so a new order of items needs new boxes."""
    st.session_state.update(draft=draft, edition=st.session_state.get("edition", 0) + 1)
    st.rerun()


def _preview(draft: Parsed) -> bool:
    """True once she asks for the import."""
    state, count, keyed = st.session_state, len(draft.items), sum(bool(item.answer) for item in draft.items)
    note(
        "info",
        say(f"Problems found: {count}. With an answer: {keyed}.", f"找到 {count} 道题，其中 {keyed} 道有答案。"),
        say("Nothing is saved yet. Mend any that were read wrongly.", "还没有保存。读错的题可以先在下面修改。"),
    )
    _skipped(draft.skipped)
    if draft.left_out:
        with st.expander(say("Text that I didn't take for problems", "没有当作题目的文字")):
            small(*draft.left_out[:SKIPS_SHOWN])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        state.setdefault(name_key := f"name-{state.edition}", state.draft_name)
        state.draft_name = st.text_input(say("Name for this set", "题组名称"), key=name_key, width=320)
        is_wanted = st.button(say("Solve and import", "解题并导入"), type="primary", disabled=not count)
        if st.button(say("Cancel", "取消")):
            _redraw(None)
    items, changes = list(draft.items), []
    for place, item in paged(draft.items, "preview", size=20):
        with st.container(border=True, gap="xsmall"):
            text, answer, change = _item(item, f"item-{state.edition}-{place}", is_last=place == count - 1)
            changes += [(st.container(), partial(change, place=place))] if change else []
        items = preview.edited(items, place, text, answer)
    state.draft = replace(draft, items=tuple(items))
    for where, wanted in changes:  # only now, so that what she has typed in any other box is kept
        with where, explained():
            _redraw(replace(draft, items=tuple(wanted(items))))
    return is_wanted


def _item(item: Item, key: str, is_last: bool) -> tuple[str, str, Callable[..., list[Item]] | None]:
    st.session_state.setdefault(f"{key}-text", item.text)
    st.session_state.setdefault(f"{key}-answer", item.answer or "")
    label = say(f"Number {item.number}", f"第 {item.number} 题")
    text = st.text_area(label, key=f"{key}-text", height="content")
    show_pictures(item.pictures)
    with st.container(horizontal=True, vertical_alignment="center"):
        label = say("Your answer, if you have one", "你的答案（可不填）")
        answer = st.text_input(label, key=f"{key}-answer", placeholder=label, label_visibility="collapsed", width=240)
        buttons = [
            (preview.split, say("Split", "拆分"), "call_split", False),
            (preview.merged, say("Merge with next", "与下一题合并"), "call_merge", is_last),
            (preview.dropped, say("Leave out", "不导入"), "close", False),
        ]
        pressed = [
            change
            for change, label, icon, is_off in buttons
            if st.button(label, f"{key}-{icon}", icon=f":material/{icon}:", type="tertiary", disabled=is_off)
        ]
    return text, answer, next(iter(pressed), None)


def _import(room: Classroom, name: str, draft: Parsed) -> None:
    bar = st.empty()

    def show(done: int, total: int) -> None:
        bar.progress(done / total, say(f"Solving: {done} of {total}", f"正在解题：{done} / {total}"))

    st.session_state.imported = import_items(room.store, room.actor, name, draft, show)
    _redraw(None)


def _outcome(done: Imported) -> None:
    if not done.set_id:
        note("info", say("Nothing new was added", "没有新增题目"))
        _skipped(done.skipped)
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
    _skipped(done.skipped)
    with st.container(horizontal=True):
        if apart and st.button(say("Check them", "去检查"), type="primary"):
            go_to("problems", "check")
        if st.button(say("Open the set", "打开题组"), type="secondary" if apart else "primary"):
            go_to("sets", "key", set=done.set_id)
    st.divider()


def _skipped(skipped: Sequence[Skipped]) -> None:
    if not skipped:
        return
    with st.expander(say(f"Left out: {len(skipped)}", f"未导入：{len(skipped)} 项"), expanded=len(skipped) <= 5):
        lines = (
            (say(f"Number {one.number}: ", f"第 {one.number} 项：") if one.number else "")
            + one.reason.say(page_language())
            for one in skipped[:SKIPS_SHOWN]
        )
        small(*lines, *["…"] * (len(skipped) > SKIPS_SHOWN))
