"""One item of the queue in the editor. Every part has a fixed place and size, so nothing moves from item to item."""

from collections.abc import Sequence
from functools import partial
from html import escape

import streamlit as st

from geotutor.annotator.editor import READINGS, Editor, Origin
from geotutor.annotator.sitting import Sitting
from geotutor.corrections.annotation import Annotation
from geotutor.corrections.descriptions import (
    NO_ANSWER_NAMES,
    difference,
    how_it_differs,
    short_value_of,
    value_of,
    working_of,
)
from geotutor.marking.keys import gives_key
from geotutor.practice.reuse import has_worked_number
from geotutor.store.core.limits import ANSWER
from geotutor.store.review.queue_items import QueueItem
from pages.parts.annotator.item_figure import figure_button, show_item_figure
from pages.parts.annotator.keyboard import keyed, list_other_keys, listen_for_keys
from pages.parts.annotator.mending import show_mends
from pages.parts.annotator.past_decisions import show_history
from pages.parts.annotator.tree_editor import (
    edits_at_selection,
    show_edits,
    show_line,
    show_line_status,
    show_tree,
    then,
)
from pages.parts.common.text import Tone, note, page_language, problem_text, say, small
from solver.deciding.candidates import try_tree
from solver.errors import InputError
from solver.trees.nodes import Name, is_no_answer
from solver.trees.queries import used_givens

NO_ANSWER_KEYS = dict(zip(NO_ANSWER_NAMES, "MPOX", strict=True))
LONG_TEXT = 280  # characters; past it the problem is set smaller, to stay whole in its box


def reasons(item: QueueItem) -> str:
    told = [
        item.flagged and say(f"Flagged: {item.flagged}.", f"被标记 {item.flagged} 次。"),
        item.unsure and say(f"Unsure: {item.unsure}.", f"没把握 {item.unsure} 次。"),
        item.disputed and say("An answer key disagrees.", "与参考答案不一致。"),
        item.source and say(f"From {item.source}.", f"来自 {item.source}。"),
        item.repeats and say(f"{item.repeats} more with these words.", f"还有 {item.repeats} 道题说法相同。"),
    ]
    return " ".join(reason for reason in told if isinstance(reason, str))


def show_workbench(sitting: Sitting, editor: Editor, news: str) -> None:
    """`news` is what became of the last item."""
    item, shown, edits = editor.item, editor.last_annotation(), edits_at_selection(editor)
    if holder := sitting.store.queue.desk.hold(sitting.actor, item.id):
        news += " " + say(
            f"{holder} has this one open. If you both save, both trees are kept.",
            f"{holder} 正在修改这道题。如果你们都保存，两棵树都会保留。",
        )
    reading, drawing, editing = st.columns([11, 18, 9], gap="small")
    with reading, st.container(gap="xsmall"):
        with st.container(key="problem-box", gap="xxsmall"):
            is_long = len(item.problem.text.encode()) > LONG_TEXT
            with st.container(key="long-problem" if is_long else "short-problem"):
                problem_text(shown.problem, used_givens(shown.tree, shown.problem))
            show_item_figure(editor)
            small(reasons(item), *(f"“{text}”" for text in item.notes))
        with st.container(key="outcome"):
            _outcome(editor, shown)
    with drawing, st.container(key="tree-box", gap=None):
        show_tree(editor, edits)
    with editing, st.container(key="edits", gap="xsmall"):
        show_edits(editor, edits)
    with st.container(gap="xxsmall"):
        show_line(editor)
        with st.container(key="status"):
            show_line_status(editor, news)
    _actions(sitting, editor)
    with st.container(horizontal=True, gap="xsmall", key="readings", vertical_alignment="center"):
        with st.container(key="readings-heading", width=200):
            small(say("The model's readings, and how they differ from this tree", "模型的各种理解，以及与这棵树的区别"))
        _offers(editor, editor.readings(), "reading", 1)
    suggestions = st.container(horizontal=True, gap="xsmall", key="suggestions", vertical_alignment="center")
    answer = _ask_answer(suggestions, item)
    _no_answers(editor, shown)
    list_other_keys()
    listen_for_keys(item.id)
    if answer and (editor.has_searched_for(answer) or not gives_key(shown.execution, answer)):
        with suggestions:  # last, since a search takes a moment
            _suggest(editor, answer)


def _outcome(editor: Editor, shown: Annotation) -> None:
    language, key = page_language(), editor.item.expected
    failures = try_tree(shown.tree, shown.problem).failures
    tone: Tone = "bad" if shown.fault else "doubt" if editor.objection else "good" if key else "info"
    lines = [f"✗ {check.words.say(language)}" for check in failures]
    if key and gives_key(shown.execution, key):
        lines.append(say(f"✓ It matches the key, {key}.", f"✓ 与参考答案 {key} 一致。"))
    elif key:
        lines.append(say(f"✗ The key says {key}.", f"✗ 参考答案是 {key}。"))
    elif shown.execution:
        lines.append(say("✓ It passes its checks.", "✓ 通过了检查。"))
    if has_worked_number(shown.tree):
        lines.append(say("A number of your own keeps it to these numbers.", "含有自己填的数，不会用于其他的数。"))
    if editor.origin != "model":
        lines.append(difference(shown, editor.predicted, language))
    value = working_of(shown.tree, language) if is_no_answer(shown.tree) else value_of(shown, language)
    note(tone, "?" if editor.origin == "nothing" else value, " ".join(lines))


def _actions(sitting: Sitting, editor: Editor) -> None:
    """Each decision's key has the item's id, so that a late press can't reach the next item unseen."""
    item_id, has_objection = editor.item.id, bool(editor.objection)
    with st.container(horizontal=True, gap="xsmall", key="actions"):
        name = keyed(say("Save", "保存") if editor.is_edited else say("Accept", "接受"), "Enter")
        # Not callbacks, which may run before the line's own has stored what was typed.
        saves = st.button(name, f"save-{item_id}", type="secondary" if has_objection else "primary", width=130)
        name = keyed(say("Save anyway", "仍然保存"), "Shift+Enter")
        insists = st.button(name, f"anyway-{item_id}", disabled=not has_objection)
        skips = st.button(keyed(say("Skip", "跳过"), "S"), f"skip-{item_id}")
        undo_button(sitting)
        st.space("stretch")
        st.button(
            keyed(say("Undo edit", "撤销修改"), "Z"), "undo", None, then(editor.undo), disabled=not editor.can_undo
        )
        st.button(keyed(say("Redo", "重做"), "Y"), "redo", None, then(editor.redo), disabled=not editor.can_redo)
        figure_button(editor)
        with st.popover(keyed(say("Mend a number", "修改读错的数"), "N"), key="mend"):
            show_mends(editor)
        with st.popover(keyed(say("History", "历史记录"), "H"), key="history", disabled=not editor.history):
            show_history(editor.history)
    if saves or insists or skips:
        then(partial(sitting.skip, editor) if skips else partial(sitting.save, editor, insists))()
        st.rerun()


def undo_button(sitting: Sitting) -> None:
    name, count = keyed(say("Undo last decision", "撤销上一个决定"), "U"), len(sitting.decisions)
    st.button(name, f"take-back-{count}", on_click=then(sitting.undo), disabled=not count)


def _ask_answer(row: st.delta_generator.DeltaGenerator, item: QueueItem) -> str:
    asking = say("The right answer", "正确答案")
    typed = row.text_input(
        asking,
        item.expected or "",
        ANSWER.most,
        f"answer-{item.id}",
        autocomplete="off",
        placeholder=asking,
        label_visibility="collapsed",
        icon=":material/search:",
        width=200,
    )
    return (typed or "").strip()


def _suggest(editor: Editor, answer: str) -> None:
    try:
        with st.spinner(say("Looking for trees that reach the answer…", "正在查找能算出答案的运算树……")):
            found = editor.suggestions(answer)
    except InputError as error:
        small(error.say(page_language()))
        return
    _offers(editor, found, "suggestion", READINGS + 1)
    if not found:
        small(say("No tree nearby reaches the answer.", "没有找到能算出答案的运算树。"))


def _offers(editor: Editor, offers: Sequence[Annotation], origin: Origin, first_digit: int) -> None:
    """A card's words are text, and its button lies over them, since a button's own label would be read as Markdown."""
    language, shown = page_language(), editor.last_annotation()
    for digit, offer in enumerate(offers, first_digit):
        value, is_shown = short_value_of(offer, language), offer.tree == shown.tree
        words = say("This tree", "就是这棵树") if is_shown else how_it_differs(offer.tree, shown.tree, language)
        words = say("Language model: ", "语言模型：") * editor.is_language_models(offer) + words
        with st.container(key=f"tile-{digit}", gap=None):
            card = f"<kbd>{digit}</kbd> <b>{escape(value)}</b> · {escape(words)}"
            st.html(f'<p class="offer{" shown" * is_shown}"><span>{card}</span></p>')
            take, key = then(partial(editor.take, offer, origin)), f"offer-{digit}-{editor.item.id}"
            st.button(say(f"Take tree {digit}", f"选用第 {digit} 棵"), key, on_click=take, width="stretch")


def _no_answers(editor: Editor, shown: Annotation) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="no-answers"):
        st.caption(say("It can't be answered:", "这道题无法解答："), width=200)
        for name, words in NO_ANSWER_NAMES.items():
            take = then(partial(editor.take, Annotation(shown.problem, Name(name))))
            st.button(keyed(words.say(page_language()), NO_ANSWER_KEYS[name]), name.replace(".", "-"), on_click=take)
