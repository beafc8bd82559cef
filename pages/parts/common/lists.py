"""What the teachers' pages share: sections, long lists in pages, tables, and the way to another page."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import TypeVar

import streamlit as st

from pages.parts.common.text import say

T = TypeVar("T")


def page_file(name: str) -> Path:
    return Path(__file__).parents[2] / f"{name}.py"


def sections(labels: Mapping[str, str], key: str) -> str:
    """Like tabs, but only the one on show is worked out. The address holds it, so a reload and Back both work."""
    state, address = st.session_state, st.query_params
    if wanted := state.pop(f"{key}-wanted", None):
        address["section"] = wanted
    state[key] = address["section"] if address.get("section") in labels else next(iter(labels))
    chosen = st.segmented_control(
        say("Section", "栏目"),
        list(labels),
        format_func=labels.__getitem__,
        key=key,
        on_change=lambda: address.update(section=state[key]),
        required=True,
        label_visibility="collapsed",
    )
    return chosen or next(iter(labels))


def go_to(page: str, section: str | None = None, **chosen: object) -> None:
    """`chosen` goes into the address, where that page's `choose` boxes find it by their keys."""
    wanted = {"section": section, **chosen}
    st.switch_page(page_file(page), query_params={name: str(value) for name, value in wanted.items() if value})


def choose(label: str, names: Mapping[int, str], key: str, width: int = 320) -> int:
    """One of these ids. The address holds the choice, which also outlives a visit to another page."""
    state, address = st.session_state, st.query_params
    wanted = next((one for one in names if str(one) == address.get(key)), state.get(f"{key}-last"))
    state[key] = wanted if wanted in names else next(iter(names))
    chosen: int = st.selectbox(
        label,
        list(names),
        format_func=named_options(names).__getitem__,
        key=key,
        on_change=lambda: address.update({key: str(state[key])}),
        width=width,
    )
    state[f"{key}-last"] = chosen
    return chosen


def named_options(names: Mapping[int, str]) -> dict[int, str]:
    """A box tells its options apart by their labels, and two classes may have one name."""
    seen = list(names.values())
    return {one: name + "\u200b" * seen[:place].count(name) for place, (one, name) in enumerate(names.items())}


def paged(items: Sequence[T], key: str, size: int = 10) -> list[tuple[int, T]]:
    """The items on show, each with its place in the whole list."""
    starts = range(0, len(items), size)
    start = 0
    if len(starts) > 1:
        st.session_state[key] = min(st.session_state.get(key, 0), starts[-1])
        label = say("Showing", "正在显示")
        start = st.selectbox(label, starts, format_func=lambda at: f"{at + 1}–{at + size}", key=key, width=160)
    return list(enumerate(items[start : start + size], start))


def table(header: Sequence[str], rows: Iterable[str], kind: str) -> None:
    """The header is text. Each row is HTML, in which the caller has escaped all text."""
    head = "".join(f'<th scope="col">{escape(title)}</th>' for title in header)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    grid = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    st.html(f'<div class="sheet {kind}" tabindex="0">{grid}</div>')


def asks_first(label: str, warning: str, key: str, yes: str | None = None, icon: str = "delete") -> bool:
    """A button for what can't be undone. True once it is confirmed."""
    with st.popover(label, icon=f":material/{icon}:", key=f"{key}-asking"):
        st.text(warning)
        return st.button(yes or say("Yes, delete", "确定删除"), key, type="primary")
