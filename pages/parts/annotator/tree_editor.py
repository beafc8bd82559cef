"""The tree as boxes to choose and as a line to type, with the edits that the chosen box offers."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import get_args

import streamlit as st

from geotutor.annotator.editor import Direction, Editor, Origin
from geotutor.corrections.descriptions import part_name
from geotutor.corrections.edits import Edit, Edits, twins
from geotutor.store import Forbidden
from geotutor.store.core.limits import TREE
from pages.parts.annotator.keyboard import keyed
from pages.parts.common.clicks import clickable_chart
from pages.parts.common.text import page_language, say, small
from pages.parts.solution.charts import editable_chart
from solver.errors import InputError, TreeSyntaxError
from solver.trees.nodes import walk

ARROWS = dict(zip(get_args(Direction), "↑↓←→", strict=True))
state = st.session_state


def then(act: Callable[[], object]) -> Callable[[], None]:
    """A callback runs before the page is drawn, so a refusal is kept to be shown under the line."""

    def callback() -> None:
        try:
            act()
        except (Forbidden, InputError) as error:
            state.refused_edit = error.words

    return callback


def edits_at_selection(editor: Editor) -> Edits:
    return Edits(editor.last_annotation(), editor.selected, page_language(), state.get("together", True))


def show_tree(editor: Editor, edits: Edits) -> None:
    shown = editor.last_annotation()
    with st.container(horizontal=True, vertical_alignment="center", gap="xxsmall", wrap=False, key="tree-heading"):
        st.html(f'<p class="origin">{escape(_origin_name(editor))}</p>')
        for direction, arrow in ARROWS.items():
            path = editor.neighbour(direction)
            select = partial(setattr, editor, "selected", path)
            st.button(arrow, f"move-{direction}", on_click=select, disabled=path is None, type="tertiary")
    chart, places = editable_chart(shown, page_language(), edits.places)
    levels = Counter(len(path) for path, _ in walk(shown.tree))
    # Boxes are wider than they are tall, so a tree with many side by side fits its frame better lying down.
    chart.attr(rankdir="LR" if max(levels.values()) > max(len(levels), 4) else "TB", ranksep="0.12", nodesep="0.12")
    clickable_chart(chart, "editor", lambda node: setattr(editor, "selected", places.get(node, ())))


def _origin_name(editor: Editor) -> str:
    names: dict[Origin, str] = {
        "in_force": say("The correction in force", "生效中的更正"),
        "proposed": say("A tree that awaits review", "待复核的运算树"),
        "wording": say("A correction made on other numbers", "数不同的题的更正"),
        "file": say("The loaded file's tree", "载入文件里的运算树"),
        "flagged": say("The tree that was flagged", "被标记的运算树"),
        "model": say("The model's reading", "模型的理解"),
        "nothing": say("No tree yet", "还没有运算树"),
        "draft": say("Your draft from before", "你上次的草稿"),
        "reading": say("Another of the model's readings", "模型的另一种理解"),
        "suggestion": say("Found from the answer", "根据答案找到的"),
        "edited": say("Your edit", "你的修改"),
    }
    return names[editor.origin]


def show_edits(editor: Editor, edits: Edits) -> None:
    name = part_name(edits.node, page_language())
    groups = {
        "replace": (say(f"Replace {name} with", f"把{name}换成"), list(edits.replacements())),
        "wrap": (say("Wrap it in", "在外面套上"), list(edits.wraps())),
        "rearrange": (say("Swap or unwrap", "交换或去掉一层"), list(edits.rearrangements())),
    }
    every = sorted((edit for _, group in groups.values() for edit in group), key=lambda edit: not edit.is_likely)
    finding = say("Find any edit of the chosen box", "搜索这个方框的修改方式")
    _pick(
        editor, st.selectbox, finding, "find-edit", every, index=None, placeholder=finding, label_visibility="collapsed"
    )
    with st.container():  # there even when empty, so that nothing below is drawn afresh
        if (count := len(twins(edits.tree, editor.selected))) > 1:
            st.toggle(keyed(say(f"Change these {count} together", f"{count} 处一起修改"), "T"), True, key="together")
    for key, (heading, group) in groups.items():
        if likely := [edit for edit in group if edit.is_likely]:
            _pick(editor, st.pills, heading, key, likely, wrap=True)


def _pick(
    editor: Editor, widget: Callable[..., object], label: str, key: str, edits: Sequence[Edit], **options: object
) -> None:
    """A list that acts like a row of buttons. After a choice it is a new one, which gives the keys back to the page."""
    key, trees = f"{key}-{state.setdefault('picks', 0)}", {edit.name: edit.tree for edit in reversed(edits)}

    def chosen() -> None:
        state.picks += 1
        if state[key] in trees:
            editor.edit(trees[state[key]])

    widget(label, list(dict.fromkeys(edit.name for edit in edits)), key=key, on_change=then(chosen), **options)


def show_line(editor: Editor) -> None:
    key = f"line-{editor.item.id}"
    if state.get(key) != editor.draft.line:
        state[key] = editor.draft.line
    st.text_input(
        say("The same tree as text", "同一棵树的文字形式"),
        key=key,
        max_chars=TREE.most,
        autocomplete="off",
        live="600ms",
        label_visibility="collapsed",
        icon=":material/edit:",
        on_change=then(lambda: editor.write(state[key])),
    )


def show_line_status(editor: Editor, otherwise: str) -> None:
    """What is wrong with the line, or why the last action was refused."""
    refusal, pointed = state.pop("refused_edit", None), ""
    try:
        editor.annotation()
    except (TreeSyntaxError, InputError) as error:
        refusal, line = error.words, editor.draft.line
        if isinstance(error, TreeSyntaxError):
            at = error.position
            parts = line[max(at - 30, 0) : at], line[at : at + 1].strip() or "␣", line[at + 1 : at + 20]
            pointed = " <code>{}<mark>{}</mark>{}</code>".format(*map(escape, parts))
    if refusal:
        st.html(f'<p class="refusal" role="alert">{escape(refusal.say(page_language()))}{pointed}</p>')
    else:
        small(otherwise)
