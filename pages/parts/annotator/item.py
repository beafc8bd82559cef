"""One item of the queue in the editor: why it is here, what its tree gives, and the quick ways to put it right."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from geotutor.annotator.editor import Editor
from geotutor.corrections.annotation import Annotation
from geotutor.corrections.descriptions import NO_ANSWER_NAMES, difference, summary_of, value_of, working_of
from geotutor.corrections.mends import KINDS, with_asked, with_number
from geotutor.marking.keys import gives_key
from geotutor.practice.reuse import has_worked_number
from geotutor.store.core.limits import ANSWER
from geotutor.store.review.queue_items import QueueItem
from pages.parts.annotator.history import show_history
from pages.parts.annotator.tree_editor import edit_tree, then
from pages.parts.common.session import explained
from pages.parts.common.text import Tone, note, page_language, problem_text, say, small
from solver.deciding.candidates import try_tree
from solver.explaining.values import given_amount
from solver.problem import Asked
from solver.trees.nodes import Name, is_no_answer
from solver.trees.queries import used_givens

state = st.session_state


def reasons(item: QueueItem) -> str:
    told = [
        item.flagged and say(f"Flagged: {item.flagged}.", f"被标记 {item.flagged} 次。"),
        item.unsure and say(f"Unsure: {item.unsure}.", f"没把握 {item.unsure} 次。"),
        item.disputed and say("An answer key disagrees.", "与参考答案不一致。"),
        item.source and say(f"From {item.source}.", f"来自 {item.source}。"),
        item.repeats and say(f"{item.repeats} more with these words.", f"还有 {item.repeats} 道题说法相同。"),
    ]
    return " ".join(reason for reason in told if isinstance(reason, str))


def show_item(editor: Editor) -> None:
    label, item = editor.last_annotation(), editor.item
    problem_text(label.problem, used_givens(label.tree, label.problem))
    small(reasons(item), *(f"“{text}”" for text in item.notes))
    _outcome(editor, label)


def ask_answer(editor: Editor) -> str:
    asking, item = say("The right answer, if you know it", "正确答案（如果知道）"), editor.item
    return st.text_input(
        asking,
        item.expected or "",
        ANSWER.most,
        f"answer-{item.id}",
        autocomplete="off",
        placeholder=asking,
        label_visibility="collapsed",
        icon=":material/search:",
        width=280,
    )


def show_tools(editor: Editor, answer: str) -> None:
    label = editor.last_annotation()
    searching = st.container(key="suggestions")
    with st.container(key="readings"):  # there even when empty, so that the line keeps the keyboard's focus
        if readings := editor.other_readings():
            _labels(editor, "reading", say("The model's other readings:", "模型的其他理解："), readings)
    edit_tree(editor)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(say("It can't be answered:", "这道题无法解答："), width="content")
        for name, words in NO_ANSWER_NAMES.items():
            take = partial(editor.take, Annotation(label.problem, Name(name)))
            st.button(words.say(page_language()), name, on_click=then(take))
    with st.expander(say("Mend a number or unit that was misread", "修改读错的数或单位")):
        _mend(editor, label)
    if editor.history:
        with st.expander(say("History", "历史记录")):
            show_history(editor.history)
    if answer.strip() and not gives_key(label.execution, answer):  # last, since a search takes a moment
        with searching, explained():
            with st.spinner(say("Looking for trees that reach the answer…", "正在查找能算出答案的运算树……")):
                found = editor.suggestions(answer)
            heading = say("These reach the answer:", "这些能算出答案：")
            _labels(
                editor,
                "suggestion",
                heading if found else say("No tree nearby reaches the answer.", "没有找到能算出答案的运算树。"),
                found,
            )


def _outcome(editor: Editor, label: Annotation) -> None:
    language, key = page_language(), editor.item.expected
    candidate = try_tree(label.tree, label.problem)
    tone: Tone = "bad" if label.fault else "doubt" if candidate.failures else "info"
    lines = [f"✗ {check.words.say(language)}" for check in candidate.failures]
    if label.is_impossible:
        lines.append(
            say("If you save it, students are told that it is impossible.", "保存后，学生会看到这道题不成立。")
        )
    elif label.execution:
        lines.append(say("✓ It passes its checks.", "✓ 通过了检查。"))
    if key and gives_key(label.execution, key):
        tone = "good"
        lines.append(say(f"✓ It matches the key, {key}.", f"✓ 与参考答案 {key} 一致。"))
    elif key:
        tone = "bad" if label.fault else "doubt"
        lines.append(say(f"✗ The key says {key}.", f"✗ 参考答案是 {key}。"))
    if has_worked_number(label.tree):
        lines.append(
            say("It has a number of your own, so it won't answer other numbers.", "含有自己填的数，不会用于其他的数。")
        )
    value = working_of(label.tree, language) if is_no_answer(label.tree) else value_of(label, language)
    with st.container(key="outcome"):
        note(tone, value, " ".join(lines), difference(label, editor.predicted, language))


def _labels(editor: Editor, key: str, heading: str, labels: Sequence[Annotation]) -> None:
    language = page_language()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(heading, width="content")
        for place, label in enumerate(labels):
            working = working_of(label.tree, language)
            # Suggestions all have one value, so it is their working that tells them apart.
            name = working if key == "suggestion" else summary_of(label, language)
            take = then(partial(editor.take, label))
            st.button(name, f"{key}-{editor.item.id}-{place}", working if name != working else None, take, wrap=True)


def _mend(editor: Editor, label: Annotation) -> None:
    problem, language = label.problem, page_language()
    suffix = f"{editor.item.id}-{hash(problem)}"  # the boxes follow an undo

    def mend_number(place: int) -> None:
        editor.mend(with_number(problem, place, state[f"number-{place}-{suffix}"]))

    def mend_asked(place: int) -> None:
        editor.mend(with_asked(problem, place, state[f"kind-{place}-{suffix}"], state[f"unit-{place}-{suffix}"]))

    for place, given in enumerate(problem.givens):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.text(f"“{problem.text[slice(*given.span)]}” →", width=130)
            st.text_input(
                say(f"Number {place + 1}", f"第 {place + 1} 个数"),
                given_amount(given.leaf, problem.language).text,
                key=f"number-{place}-{suffix}",
                on_change=then(partial(mend_number, place)),
                label_visibility="collapsed",
                width=170,
            )
    kinds = {kind: words.say(language) for kind, words in KINDS.items()}
    for place, asked in enumerate(problem.asked or [Asked()]):
        with st.container(horizontal=True):
            change = then(partial(mend_asked, place))
            options = list(kinds | {asked.kind: ""})
            st.selectbox(
                say("It asks for", "要求的量"),
                options,
                options.index(asked.kind),
                lambda kind: kinds.get(kind, kind),
                f"kind-{place}-{suffix}",
                on_change=change,
                width=160,
            )
            unit = asked.unit.label(language) if asked.unit.powers else ""
            st.text_input(
                say("In this unit", "要求的单位"), unit, key=f"unit-{place}-{suffix}", on_change=change, width=200
            )
