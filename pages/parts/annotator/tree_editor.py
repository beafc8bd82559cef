"""The tree as boxes to click and as a line to type, with the edits that the chosen box offers."""

from collections.abc import Callable, Sequence
from html import escape

import streamlit as st

from geotutor.annotator.editor import Editor
from geotutor.corrections.descriptions import part_name
from geotutor.corrections.edits import Edit, Edits, twins
from geotutor.store import Forbidden
from geotutor.store.core.limits import TREE
from pages.parts.common.clicks import clickable_chart
from pages.parts.common.text import note, page_language, say
from pages.parts.solution.charts import editable_chart
from solver.errors import InputError, TreeSyntaxError
from solver.explaining.naming import sentence_case

state = st.session_state


def then(act: Callable[[], object]) -> Callable[[], None]:
    """A callback runs before the page is drawn, so a refusal is kept to be shown beside the line."""

    def callback() -> None:
        try:
            act()
        except (Forbidden, InputError) as error:
            state.refused_edit = error.words

    return callback


def edit_tree(editor: Editor) -> None:
    label, language = editor.last_annotation(), page_language()
    together = state.get("together", True)
    edits = Edits(label, editor.selected, language, together)
    drawing, panel = st.columns(2, gap="medium")
    with drawing:
        chart, places = editable_chart(label, language, edits.places)
        clickable_chart(chart, "editor", lambda node: setattr(editor, "selected", places.get(node, ())))
        if (count := len(twins(label.tree, editor.selected))) > 1:
            st.toggle(say(f"Change these {count} together", f"{count} 处一起修改"), True, key="together")
        _slots(editor, edits)
    with panel, st.container(key="edits", gap="xsmall"):
        name = part_name(edits.node, language)
        _offer(editor, "replace", say(f"Replace {name} with", f"把{name}换成"), list(edits.replacements()))
        _offer(editor, "wrap", say("Or wrap it in", "或者在外面套上"), list(edits.wraps()))
        _offer(editor, "rearrange", say("Or swap or unwrap", "或者交换、去掉一层"), list(edits.rearrangements()))
    with st.container():  # one slot whatever it holds, so that what is below stays open
        _line(editor)
        if refusal := state.pop("refused_edit", None):
            note("bad", refusal.say(language))


def _slots(editor: Editor, edits: Edits) -> None:
    """The way round the tree by keyboard, and on a screen too small for its boxes."""
    path, language = editor.selected, page_language()
    places = {f"↑ {say('Up', '上一层')}": path[:-1]} if path else {}
    for place, part in enumerate(edits.node.args):
        places[f"{sentence_case(edits.slot_name(place))}: {part_name(part, language)}"] = (*path, place)
    if places:
        _pick(
            st.pills,
            say("Click a box to change it, or go to", "点方框来修改它，或者转到"),
            "slot",
            list(places),
            lambda name: setattr(editor, "selected", places[name]),
        )


def _offer(editor: Editor, key: str, heading: str, edits: Sequence[Edit]) -> None:
    trees = {edit.name: edit.tree for edit in reversed(edits)}
    likely = list(dict.fromkeys(edit.name for edit in edits if edit.is_likely))
    others = list(dict.fromkeys(edit.name for edit in edits if edit.name not in likely))

    def apply(name: str) -> None:
        editor.edit(trees[name])

    if likely:
        _pick(st.pills, heading, key, likely, apply)
    if others:
        more = say("Something else: type to search", "其他：可以输入搜索")
        shown = "collapsed" if likely else "visible"
        _pick(st.selectbox, heading, f"{key}-any", others, apply, index=None, placeholder=more, label_visibility=shown)


def _pick(
    widget: Callable[..., object], label: str, key: str, names: list[str], act: Callable[[str], None], **options: object
) -> None:
    """A list that acts like a row of buttons. After a choice it is a new one, which gives the keys back to the page."""
    key = f"{key}-{state.setdefault('picks', 0)}"

    def chosen() -> None:
        state.picks += 1
        if state[key] in names:
            act(state[key])

    widget(label, names, key=key, on_change=then(chosen), **options)


def _line(editor: Editor) -> None:
    key = f"line-{editor.item.id}"
    if state.get(key) != editor.draft.line:
        state[key] = editor.draft.line
    st.text_input(
        say("The same tree as text", "同一棵树的文字形式"),
        key=key,
        max_chars=TREE.most,
        autocomplete="off",
        live="600ms",
        on_change=then(lambda: editor.write(state[key])),
    )
    try:
        editor.annotation()
    except (TreeSyntaxError, InputError) as error:
        line, pointed = editor.draft.line, ""
        if isinstance(error, TreeSyntaxError):
            at = error.position
            parts = line[max(at - 60, 0) : at], line[at : at + 1].strip() or "␣", line[at + 1 : at + 40]
            pointed = "<div><code>{}<mark>{}</mark>{}</code></div>".format(*map(escape, parts))
        st.html(f'<div class="note bad" role="alert">{escape(error.words.say(page_language()))}{pointed}</div>')
