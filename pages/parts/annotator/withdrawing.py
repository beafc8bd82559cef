"""Withdrawing a correction: asking first, telling teachers afterwards, and putting it back."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from geotutor.question import Question
from geotutor.store.review.withdrawals import Withdrawal, WithdrawalNotice
from geotutor.student.classroom import Classroom
from pages.parts.annotator.past_decisions import act_now, show_annotation
from pages.parts.common.lists import paged
from pages.parts.common.questions import show_question
from pages.parts.common.text import note, say, small

ASKING = "asking-to-withdraw"


def withdraw_button(name: str, item_id: int, seen: int) -> None:
    st.button(name, f"withdraw-{seen}", on_click=st.session_state.__setitem__, args=(ASKING, (item_id, seen)))


def ask_before_withdrawing(room: Classroom, item_id: int, seen: int) -> None:
    """Shown once this item's button has been pressed."""
    if st.session_state.get(ASKING) != (item_id, seen):
        return
    corrections = room.store.corrections
    effect = corrections.withdrawals.effect(room.actor, item_id)
    names = say(", ", "、").join(effect.own_students)
    lines = [
        say(
            f"Students whose work is marked again: {effect.students}.", f"有 {effect.students} 名学生的作答会重新批改。"
        )
        if effect.students
        else say("No student's marks change.", "不会改变学生的成绩。"),
        say(f"Yours: {names}.", f"其中你的学生：{names}。") * bool(names),
        say(f"Teachers whose keys change back: {effect.teachers}.", f"有 {effect.teachers} 位老师的答案会改回去。")
        * bool(effect.teachers),
        say("Their teachers are told.", "会通知相关的老师。") * bool(effect.students or effect.teachers),
        say("You can undo it under Withdrawn.", "之后可以在“已撤回”里撤销。"),
    ]
    note("doubt", say("Withdraw it for the whole school?", "要为全校撤回吗？"), *lines)
    with st.container(horizontal=True, gap="xsmall"):
        agrees = st.button(say("Yes, withdraw", "确定撤回"), f"withdraw-{seen}-yes", type="primary")
        st.button(
            say("Cancel", "取消"), f"withdraw-{seen}-no", on_click=st.session_state.__setitem__, args=(ASKING, None)
        )
    if agrees:
        act_now(partial(corrections.withdraw, room.actor, item_id, seen))


def show_withdrawn(room: Classroom, withdrawals: Sequence[Withdrawal]) -> None:
    if not withdrawals:
        note("info", say("Nothing has been withdrawn.", "没有已撤回的更正。"))
    for _, withdrawal in paged(withdrawals, "withdrawn-page"):
        with st.container(border=True, gap="xsmall"):
            _show(withdrawal)
            revision = withdrawal.revision
            may_undo = revision.author_id == room.actor.id or "teacher" in room.actor.roles
            if may_undo and st.button(say("Undo the withdrawal", "撤销撤回"), f"put-back-{revision.id}"):
                act_now(partial(room.store.corrections.undo, room.actor, withdrawal.item_id, revision.id))


def show_notices(room: Classroom, notices: Sequence[WithdrawalNotice]) -> None:
    for notice in notices:
        revision_id, names = notice.withdrawal.revision.id, say(", ", "、").join(notice.students)
        with st.container(border=True, gap="xsmall"):
            note(
                "doubt",
                say("A correction was withdrawn", "有一条更正被撤回了"),
                say(f"Marked again: {names}.", f"已重新批改：{names}。") * bool(names),
                say("Your key is back to what it was.", "你的答案已改回原来的。") * notice.changed_key,
            )
            _show(notice.withdrawal)
            if st.button(say("I've seen this", "知道了"), f"notice-{revision_id}"):
                act_now(partial(room.store.corrections.withdrawals.mark_read, room.actor, revision_id))


def _show(withdrawal: Withdrawal) -> None:
    revision = withdrawal.revision
    for place, version in enumerate(withdrawal.versions):
        if not place:
            show_question(Question(version.annotation.problem))
        show_annotation("info", ", ".join(version.backers.values()), version.annotation)
    small(say(f"Withdrawn by {revision.author}", f"由 {revision.author} 撤回") + f" · {revision.made_at:%Y-%m-%d}")
