"""What was read from her file, beside its pages, for her to mend before importing it."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from geotutor.importing import Item, Skipped
from geotutor.importing.formats.pdf import page_picture
from geotutor.importing.items import GAP
from geotutor.question import data_address
from geotutor.student.classroom import Classroom
from geotutor.teacher.preview import ImportDraft, keep_draft
from pages.parts.common.lists import paged
from pages.parts.common.questions import show_pictures
from pages.parts.common.session import explained
from pages.parts.common.text import note, page_language, say, small

SKIPS_SHOWN = 200


def show_preview(room: Classroom, draft: ImportDraft) -> bool:
    """True once she asks for the import."""
    parsed = draft.parsed
    _summary(draft)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = _holding("draft-name", draft.name)
        rename = partial(_copy, key, draft, "name")
        st.text_input(say("Name for this set", "题组名称"), key=key, width=320, on_change=rename)
        is_wanted = st.button(say("Solve and import", "解题并导入"), type="primary", disabled=not parsed.items)
        if st.button(say("Cancel", "取消")):
            keep_draft(room.store, room.actor, None)
            st.rerun()
    if draft.pdf:
        _by_page(draft)
    else:
        _set_aside(draft, list(enumerate(parsed.set_aside)), is_open=not parsed.items)
        for place, item in paged(parsed.items, "preview", size=20):
            _item(draft, place, item)
    return is_wanted


def _holding(key: str, value: object) -> str:
    """The key of a box that shows the draft's value, which another tab may have changed."""
    st.session_state[key] = value
    return key


def _copy(key: str, draft: ImportDraft, attribute: str) -> None:
    setattr(draft, attribute, st.session_state[key])


def _summary(draft: ImportDraft) -> None:
    parsed = draft.parsed
    if draft.pdf and not draft.pages:
        pages = parsed.page_count
        note(
            "info",
            say(f"This PDF has {pages} pages. Choose the ones to read.", f"这个 PDF 共 {pages} 页，请选择要读取的页。"),
        )
        return
    count, keyed = len(parsed.items), sum(bool(item.answer) for item in parsed.items)
    note(
        "info",
        say(f"Problems found: {count}. With an answer: {keyed}.", f"找到 {count} 道题，其中 {keyed} 道有答案。"),
        say("Nothing is saved yet. Mend any that were read wrongly.", "还没有保存。读错的题可以先在下面修改。"),
    )
    show_skipped(parsed.skipped)
    if parsed.left_out:
        with st.expander(say("Titles, headers and instructions that I left out", "没有导入的标题、页眉和说明")):
            small(*parsed.left_out[:SKIPS_SHOWN])


def _by_page(draft: ImportDraft) -> None:
    parsed = draft.parsed
    if parsed.page_count > 1:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _choose_pages(draft)
            _turn_pages(draft)
    paper, reading = st.columns(2, gap="medium")
    alt = say(f"Page {draft.page} of your file", f"文件的第 {draft.page} 页")
    paper.html(f'<img class="paper" alt="{alt}" src="{data_address(page_picture(draft.pdf, draft.page))}">')
    with reading:
        here = [(place, item) for place, item in enumerate(parsed.items) if item.page == draft.page]
        for _, (place, item) in paged(here, "preview", size=40):
            _item(draft, place, item)
        if draft.pages and not here:
            small(say("No problem starts on this page.", "没有从这一页开始的题目。"))
        _set_aside(draft, [pair for pair in enumerate(parsed.set_aside) if pair[1].page == draft.page], not here)


def _choose_pages(draft: ImportDraft) -> None:
    count = draft.parsed.page_count
    with (
        st.popover(
            say("Choose pages", "选择页码"),
            type="secondary" if draft.pages else "primary",
            key=f"pages-{draft.edition}",
        ),
        st.form("pages", border=False),
        explained(),
    ):
        label = say(f"Pages to read, from 1 to {count}", f"要读取的页（1 到 {count}）")
        wanted = st.text_input(label, placeholder="3-5, 9")
        small(
            say(
                "Include the page of answers, if any. This starts the preview again.",
                "如有答案页，请一并填上。预览会重新开始。",
            )
        )
        if st.form_submit_button(say("Read these pages", "读取这些页"), type="primary"):
            with st.spinner(say("Reading it…", "正在读取……")):
                draft.read_pages(wanted)
            st.rerun()


def _turn_pages(draft: ImportDraft) -> None:
    pages = draft.pages or range(1, draft.parsed.page_count + 1)
    at, counts = pages.index(draft.page), Counter(item.page for item in draft.parsed.items)

    def named(page: int) -> str:
        found = say(f" (problems: {counts[page]})", f"（{counts[page]} 道题）")
        return say(f"Page {page}", f"第 {page} 页") + found * bool(draft.pages)

    def arrow(label: str, icon: str, place: int) -> None:
        turn = partial(setattr, draft, "page", pages[place % len(pages)])
        st.button(label, icon=f":material/{icon}:", on_click=turn, disabled=not 0 <= place < len(pages))

    arrow(say("Previous", "上一页"), "chevron_left", at - 1)
    key = _holding(f"page-{draft.edition}", draft.page)
    turn = partial(_copy, key, draft, "page")
    st.selectbox(
        say("Page", "页码"), pages, format_func=named, key=key, on_change=turn, width=210, label_visibility="collapsed"
    )
    arrow(say("Next", "下一页"), "chevron_right", at + 1)


def _item(draft: ImportDraft, place: int, item: Item) -> None:
    """Its keys hold the edition, so a second click, or a click in an older tab, can't reach another item."""
    edition = draft.edition
    key = f"item-{edition}-{place}"
    text_key, answer_key = _holding(f"{key}-text", item.text), _holding(f"{key}-answer", item.answer or "")

    def save() -> None:
        if draft.edition == edition:
            draft.edit(place, st.session_state[text_key], st.session_state[answer_key])

    with st.container(border=True, gap="xsmall"):
        st.text_area(say(f"Number {item.label}", f"第 {item.label} 题"), key=text_key, height="content", on_change=save)
        if GAP in item.text:
            note("doubt", say(f"Type what belongs in place of {GAP}.", f"请在 {GAP} 处补上原文。"))
        show_pictures(item.pictures)
        with st.container(horizontal=True, vertical_alignment="center"):
            label = say("Your answer, if you have one", "你的答案（可不填）")
            st.text_input(
                label, key=answer_key, placeholder=label, label_visibility="collapsed", width=220, on_change=save
            )
            is_last = place == len(draft.parsed.items) - 1
            buttons = [
                (draft.split, say("Split", "拆分"), "call_split", False),
                (draft.merge, say("Merge with next", "与下一题合并"), "call_merge", is_last),
                (draft.leave_out, say("Leave out", "不导入"), "close", False),
            ]
            pressed = [
                change
                for change, label, icon, is_off in buttons
                if st.button(label, f"{key}-{icon}", icon=f":material/{icon}:", type="tertiary", disabled=is_off)
            ]
        for change in pressed:
            _apply(change, place)


def _apply(change: Callable[[int], None], place: int) -> None:
    with explained():
        change(place)
        st.rerun()


def _set_aside(draft: ImportDraft, passages: list[tuple[int, Item]], is_open: bool) -> None:
    if not passages:
        return
    count = len(passages)
    with st.expander(say(f"Not taken as problems: {count}", f"没有当作题目的段落：{count}"), expanded=is_open):
        for _, (place, passage) in paged(passages, "set-aside", size=30):
            with st.container(horizontal=True, vertical_alignment="center"):
                small(passage.text)
                key = f"back-{draft.edition}-{place}"
                if st.button(say("Take back", "加入题目"), key, icon=":material/add:", type="tertiary"):
                    _apply(draft.take_back, place)


def show_skipped(skipped: Sequence[Skipped]) -> None:
    if not skipped:
        return
    with st.expander(
        say(f"Left out, or read in part: {len(skipped)}", f"未导入或未读全：{len(skipped)} 项"),
        expanded=len(skipped) <= 5,
    ):
        lines = (
            (say(f"Number {one.number}: ", f"第 {one.number} 项：") if one.number else "")
            + one.reason.say(page_language())
            for one in skipped[:SKIPS_SHOWN]
        )
        small(*lines, *["…"] * (len(skipped) > SKIPS_SHOWN))
