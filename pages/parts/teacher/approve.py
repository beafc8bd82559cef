"""One of a teacher's problems, with the ways to approve it or put it right."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

import streamlit as st

from geotutor.marking.keys import gives_key
from geotutor.question import key_of
from geotutor.store.coursework.problems import Entry, TeacherProblem
from geotutor.student.classroom import Classroom
from geotutor.teacher import approval
from geotutor.teacher.sorting import unread_words, with_mended_figure
from pages.parts.common.questions import answer_and_working, show_pictures, show_question
from pages.parts.common.session import explained
from pages.parts.common.text import note, page_language, problem_text, say, small
from pages.parts.solution.builder import build_reading
from pages.parts.solution.figure_editor import edit_figure
from pages.parts.teacher.send_dispute import send_to_annotators
from solver.explaining.naming import recipe, sentence_case
from solver.solution import Reading

Save: TypeAlias = Callable[[Entry], None]


def save(room: Classroom, entries: Mapping[int, Entry]) -> None:
    room.store.problems.revise(room.actor, entries)
    st.rerun()


def approve_in_bulk(room: Classroom, waiting: list[TeacherProblem]) -> None:
    """Where her own key already settles the answer. She still reads each one when she confirms a set's key."""
    waiting = [own for own in waiting if not unread_words(own.question)]
    backed = [own for own in waiting if own.status == "unsure" and own.question.answer]
    keyed = [own for own in waiting if own.status == "refused" and own.question.answer]
    with st.container(horizontal=True):
        label = say(f"Approve the {len(backed)} unsure that match my key", f"批准与我的答案一致的 {len(backed)} 道题")
        if len(backed) > 1 and st.button(label):
            save(room, {own.id: approval.with_reading(own, approval.readings_of(own)[0]) for own in backed})
        label = say(f"Use my answers for the {len(keyed)} unsolved", f"解不了的 {len(keyed)} 道题都用我的答案")
        if len(keyed) > 1 and st.button(label):
            save(room, {own.id: approval.with_answer_only(own, own.question.answer or "") for own in keyed})


def show_problem(room: Classroom, own: TeacherProblem, set_id: int | None = None) -> None:
    """`set_id` is the set that she is looking at."""
    key = f"own-{own.id}-{hash(own)}"  # a changed problem gets fresh boxes
    with st.container(border=True, key=f"problem-{own.id}"), explained():
        _question(room, own)
        if own.is_ready:
            answer, working = answer_and_working(own.question)
            state = say("Approved", "已批准") if own.status == "approved" else say("Solved", "已解出")
            small(*f"{state}: {answer}".splitlines(), working)
        else:
            _why_apart(own)
            _offers(room, own, key)
            if own.status == "disputed" and (own.problem.diagram or not own.question.pictures):
                send_to_annotators(room, own)
        _other_ways(room, own, key, set_id)


def _question(room: Classroom, own: TeacherProblem) -> None:
    """With its figure in the editor, beside the picture that it was read from."""
    if not own.problem.diagram:
        show_question(own.question)
        return
    problem_text(own.problem)
    given, drawn = st.columns(2, gap="medium") if own.question.pictures else (None, st.container())
    if given:
        with given:
            small(say("Your picture", "你的图片"))
            show_pictures(own.question.pictures)
    with drawn:
        if given:
            small(say("The figure, as I read it", "我读到的图形"))
        if mended := edit_figure(own.problem.diagram, f"own-{own.id}-figure"):
            entry = with_mended_figure(own.question, mended)
            if entry.is_ready and not own.is_ready:  # it is about to leave the list of those to check
                told = say("The figure is solved now, and the problem is ready.", "图形已经解出，这道题可以使用了。")
                st.toast(told, icon=":material/check:", duration="long")
            save(room, {own.id: entry})


def _why_apart(own: TeacherProblem) -> None:
    headings = {
        "disputed": say("Your key and the solver disagree", "你的答案和解题器不一致"),
        "unsure": say("The solver is unsure", "解题器没有把握"),
        "refused": say("The solver can't take this one", "解题器做不了这道题"),
    }
    reason = own.reason.say(page_language()) if own.reason else ""
    note("bad" if own.status == "disputed" else "doubt", headings[own.status], reason)


def _offers(room: Classroom, own: TeacherProblem, key: str) -> None:
    for place, reading in enumerate(approval.readings_of(own)):
        _offer(own, reading, f"{key}-reading-{place}", lambda entry: save(room, {own.id: entry}))
    if answer := own.question.answer:
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button(say("Use my answer", "用我的答案"), f"{key}-mine", width=160):
                save(room, {own.id: approval.with_answer_only(own, answer)})
            with st.container(gap=None):
                st.text(answer)
                small(say("From your key. It has no steps or hints.", "来自你的答案，没有步骤和提示。"))
    elif own.status == "refused" and st.button(
        say("Keep it: I'll mark it on paper", "保留，我在纸上批改"), f"{key}-paper"
    ):
        save(room, {own.id: approval.on_paper(own)})


def _offer(own: TeacherProblem, reading: Reading, key: str, keep: Save) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button(say("Approve this", "批准这个解法"), key, width=160):
            keep(approval.with_reading(own, reading))
        with st.container(gap=None):
            is_hers = own.question.answer and gives_key(reading.execution, own.question.answer)
            verdict = (
                say(" (matches your key)", "（与你的答案一致）")
                if is_hers
                else say(" (not your key)", "（与你的答案不同）")
            )
            st.text(key_of(reading.execution) + verdict * bool(own.question.answer))
            small(sentence_case(recipe(reading.tree, page_language())))


def _other_ways(room: Classroom, own: TeacherProblem, key: str, set_id: int | None) -> None:
    ways = {
        _give_answer: say("Give only the answer", "只给答案"),
        _build: say("Build the working", "自己列式"),
        _reword: say("Edit the words", "修改题目"),
        _attach: say("Picture", "图片"),
        _remove: say("Delete", "删除"),
    }
    labels = {label: way for way, label in ways.items()}
    label = say("Change this problem", "修改这道题")
    if chosen := st.pills(label, list(labels), key=f"{key}-way", label_visibility="collapsed"):
        labels[chosen](room, own, key, _saver(room, own, key, None if labels[chosen] is _remove else set_id))


def _saver(room: Classroom, own: TeacherProblem, key: str, set_id: int | None) -> Save:
    """Where other sets hold the problem, she says whether the change is for them too."""
    others = [name for one, name in room.store.sets.holding(room.actor, own.id).items() if one != set_id]
    if others:
        small(
            (
                say("It is also in: ", "它也在这些题组里：")
                if set_id
                else say("This changes it in: ", "改动会影响这些题组：")
            )
            + ", ".join(others)
        )
    reach = {
        True: say("Change it only in this set", "只改这个题组"),
        False: say("Change it in every set", "所有题组都改"),
    }
    label = say("Where to change it", "修改范围")
    if not (set_id and others) or not st.radio(
        label, list(reach), 0, reach.__getitem__, f"{key}-reach", horizontal=True, label_visibility="collapsed"
    ):
        return lambda entry: save(room, {own.id: entry})

    def save_here(entry: Entry) -> None:
        room.store.sets.revise_within(room.actor, set_id, own.id, entry)
        st.rerun()

    return save_here


def _give_answer(room: Classroom, own: TeacherProblem, key: str, keep: Save) -> None:
    with st.form(f"{key}-answer", border=False):
        answer = st.text_input(say("The answer", "答案"), own.question.answer or "", placeholder="24 cm²")
        with st.container(horizontal=True):
            if st.form_submit_button(say("Approve with this answer", "用这个答案批准"), type="primary"):
                keep(approval.with_answer_only(own, answer))
            if st.form_submit_button(say("No answer: I'll mark it on paper", "没有答案，我在纸上批改")):
                keep(approval.on_paper(own))


def _build(room: Classroom, own: TeacherProblem, key: str, keep: Save) -> None:
    reading = build_reading(own.problem, f"{key}-builder", page_language())
    label = say("Or type the whole sum, and press Enter", "或者输入完整的算式，再按回车")
    if working := st.text_input(label, key=f"{key}-sum", placeholder="8 cm × 5 cm − 2 cm × 2 cm").strip():
        reading = approval.typed_working(working, own.problem)
    if reading:
        _offer(own, reading, f"{key}-built", keep)


def _reword(room: Classroom, own: TeacherProblem, key: str, keep: Save) -> None:
    with st.form(f"{key}-words", border=False):
        text = st.text_area(say("The problem", "题目"), own.problem.text)
        answer = st.text_input(say("Your answer, if you have one", "你的答案（可不填）"), own.question.answer or "")
        if st.form_submit_button(say("Save and solve again", "保存并重新解题"), type="primary"):
            entry = approval.solved_again(own, text, answer)
            keep(entry)


def _attach(room: Classroom, own: TeacherProblem, key: str, keep: Save) -> None:
    if own.question.pictures and st.button(say("Take the pictures off", "移除图片"), f"{key}-detach"):
        keep(approval.without_pictures(own))
    file = st.file_uploader(say("Attach a picture", "添加图片"), key=f"{key}-picture")
    if file and (entry := approval.with_picture(own, file.getvalue())).question != own.question:
        keep(entry)


def _remove(room: Classroom, own: TeacherProblem, key: str, keep: Save) -> None:
    small(
        say("It leaves your sets. Work that is already assigned keeps it.", "它会从题组中移除，已布置的作业不受影响。")
    )
    if st.button(say("Yes, delete", "确定删除"), f"{key}-remove", type="primary"):
        room.store.problems.remove(room.actor, own.id)
        st.rerun()
