"""Deciding on other people's corrections: in review, on assigned work, and in force."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from geotutor.corrections.correction import Correction
from geotutor.corrections.history import is_party_to
from geotutor.question import Question
from geotutor.store.review.consents import KeyChange
from geotutor.store.review.corrections import Review
from geotutor.student.classroom import Classroom
from pages.parts.annotator.past_decisions import act_now, show_annotation, show_history
from pages.parts.annotator.withdrawing import ask_before_withdrawing, withdraw_button
from pages.parts.common.lists import go_to, paged
from pages.parts.common.questions import show_question
from pages.parts.common.text import note, say, small


def show_key_changes(room: Classroom, changes: Sequence[KeyChange]) -> None:
    if not changes:
        note("good", say("No correction would change your assignments.", "没有会改变你的作业的更正。"))
    for place, change in paged(changes, "changes-page"):
        decide = partial(room.store.corrections.assigned.decide, room.actor, change.correction.revision_id)
        with st.container(border=True, gap="xsmall"):
            small(f"{change.class_name} · {change.assignment}")
            show_question(Question(change.old.problem))
            show_annotation("doubt", say("Your key", "你的答案"), change.old)
            author = change.correction.author
            show_annotation("info", say(f"Corrected by {author}", f"{author} 的更正"), change.new)
            if not change.new.execution:
                small(
                    say(
                        "If you accept, the tries so far stop counting. The problem stays in the assignment.",
                        "接受后，已有的作答不再计入，题目仍留在作业里。",
                    )
                )
            _buttons(
                f"key-{change.correction.revision_id}-{place}",
                {
                    say("Accept and mark again", "接受并重新批改"): partial(decide, True),
                    say("Keep my key", "保留我的答案"): partial(decide, False),
                },
            )


def show_reviews(room: Classroom, reviews: Sequence[Review]) -> None:
    corrections, actor = room.store.corrections, room.actor
    if not reviews:
        note("good", say("Nothing is waiting for review.", "没有待复核的更正。"))
    for _, review in paged(reviews, "reviews-page"):
        first, *others = (version.annotation for version in review.versions)
        with st.container(border=True, gap="xsmall"):
            show_question(Question(first.problem))
            if others and all(map(first.has_value_of, others)):
                small(say("The trees differ, but they have the same value.", "运算树不同，但结果相同。"))
            for other in review.contradicted:
                heading = say("In force for the same words", "说法相同的题，生效中") + f" · {other.author}"
                small(other.problem.text)
                show_annotation("good", heading, other.annotation)
            for version in review.versions:
                status = say("In force", "生效中") if version.is_in_force else say("Proposed", "待复核")
                heading = f"{status} · {', '.join(version.backers.values())}"
                show_annotation("good" if version.is_in_force else "doubt", heading, version.annotation)
                approve = partial(corrections.approve, actor, review.item_id, version.revision.id, review.seen)
                name = say("Keep this one", "保留这一个") if version.is_in_force else say("Approve", "批准")
                _buttons(f"version-{version.revision.id}-{review.seen}", {name: approve})
            name = say("None of these is right", "都不对") if others else say("Reject", "退回")
            may_reject = "teacher" in actor.roles or not is_party_to(review.versions, actor.id)
            _withdraw_or_edit(room, review.item_id, review.seen, name if may_reject else None)


def show_in_force(room: Classroom, corrections: Sequence[Correction]) -> None:
    words = st.text_input(say("Search", "搜索"), max_chars=200).casefold().split()
    found = [one for one in reversed(corrections) if all(word in one.problem.text.casefold() for word in words)]
    if not found:
        note("info", say("There are no corrections here yet.", "这里还没有更正。"))
    for _, correction in paged(found, "corrections-page"):
        history = room.store.corrections.history(room.actor, correction.item_id)
        with st.container(border=True, gap="xsmall"):
            show_question(Question(correction.problem))
            show_annotation("good", f"{correction.author} · {correction.made_at:%Y-%m-%d}", correction.annotation)
            _withdraw_or_edit(room, correction.item_id, history[-1].id, say("Withdraw", "撤回"))
            if room.store.queue.get(room.actor, correction.item_id).is_students:
                small(
                    say(
                        "A student typed this, so it goes when they are deleted.",
                        "这是学生输入的，删除学生时会一并删除。",
                    )
                )
                keep = partial(room.store.corrections.keep_for_school, room.actor, correction.item_id)
                _buttons(
                    f"keep-{correction.item_id}", {say("Keep it: it has nothing personal", "保留：没有个人信息"): keep}
                )
            with st.expander(say("History", "历史记录")):
                show_history(history)


def _withdraw_or_edit(room: Classroom, item_id: int, seen: int, withdraw: str | None) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        if withdraw:
            withdraw_button(withdraw, item_id, seen)
        if "annotator" in room.actor.roles and st.button(say("Edit", "修改"), f"edit-{seen}"):
            go_to("annotate", "edit", item=item_id)
    ask_before_withdrawing(room, item_id, seen)


def _buttons(key: str, acts: dict[str, partial[None]]) -> None:
    """The key names what was shown, so that a press on a stale page does nothing."""
    with st.container(horizontal=True, gap="xsmall"):
        pressed = [act for place, (name, act) in enumerate(acts.items()) if st.button(name, f"{key}-{place}")]
    for act in pressed:
        act_now(act)
