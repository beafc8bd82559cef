"""Guide me: one task at a time, with the answer hidden. Until the last move, a click redraws only the lesson."""

from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from geotutor.guide import Guide, Move, Task
from geotutor.marking.marks import RIGHT
from geotutor.student.classroom import Classroom, Lesson
from geotutor.student.signs import signs_for
from kg.tables import Language
from pages.parts.common.questions import show_pictures
from pages.parts.common.session import current_actor, explained, unsaved_explained
from pages.parts.common.text import Tone, note, problem_text, say, small
from pages.parts.solution.answer import show_reading
from pages.parts.solution.figures import show_guide_figures
from pages.parts.solution.flag import flag_button
from pages.parts.student.answer_box import answer_box, checked_answer, turn_key
from solver.solution import Reading


def show_lesson(
    room: Classroom,
    lesson: Lesson,
    pictures: Sequence[bytes] = (),
    has_solution: bool = True,
    onward: Callable[[], None] | None = None,
    play: Callable[[Lesson, Move], object] | None = None,
) -> None:
    """`onward` draws the way to the next problem, just under the ending. `play` stands in for the room's."""
    again = f"work-{lesson.work.id}-again"
    if again in st.session_state:
        lesson = room.lesson(st.session_state[again], lesson.guide.is_sure)
    guide, problem = lesson.guide, lesson.work.problem
    language, key = problem.language, f"work-{lesson.work.id}"
    with st.container(border=True):
        problem_text(problem)
        show_pictures(pictures)
    if not guide.is_sure and not guide.finished:
        note(
            "doubt",
            say("I'm not sure that I read this problem rightly", "我不确定这道题理解得对不对", language),
            say(
                "These steps follow one way to read it. If they don't fit, trust the problem.",
                "下面的步骤只是一种理解。如果和题意不符，以题目为准。",
                language,
            ),
        )
    if not guide.finished:
        _work_on(room, lesson.work.id, guide.is_sure, play or room.play)
    else:
        with _show_progress(guide):
            _show_ending(room, lesson, again, onward)
    label = say("See the whole solution", "看完整的解答", language)
    if has_solution and guide.finished and st.toggle(label, key=f"{key}-whole"):
        show_reading(Reading.of(guide.execution), key)
    flag_button(room, problem, lesson.work.tree, key, is_for_teacher=bool(pictures))


@st.fragment
def _work_on(room: Classroom, work_id: int, is_sure: bool, play: Callable[[Lesson, Move], object]) -> None:
    """The click is played before anything is drawn, so that the lesson is drawn once."""
    with unsaved_explained(), explained():
        if current_actor() != room.actor:  # a fragment runs without the entry, which would have checked
            st.rerun()
        lesson, key = room.lesson(work_id, is_sure), f"work-{work_id}"
        with st.container(), unsaved_explained(), explained():  # the lesson stays under a failure, for another try
            if move := _move_made(lesson, key):
                play(lesson, move)
                lesson = room.lesson(work_id, is_sure)
        if not lesson.guide.current:
            st.rerun()  # the page around the lesson shows the result too
        with _show_progress(lesson.guide):
            _ask(lesson, lesson.guide.current, key)


def _move_made(lesson: Lesson, key: str) -> Move | None:
    """What the buttons of `_ask` stand for, if one was just pressed."""
    guide, turn, pressed = lesson.guide, turn_key(key, len(lesson.moves)), st.session_state.get
    if not guide.current:
        return None
    if (typed := checked_answer(key, len(lesson.moves))) is not None:
        return guide.answer(typed)
    if pressed(f"{turn}-hint") and guide.can_hint:
        return guide.hint()
    if pressed(f"{turn}-go-on") and guide.can_go_on:
        return guide.go_on()
    return next((guide.choose(at) for at in range(len(guide.current.choices)) if pressed(f"{turn}-choice-{at}")), None)


def _show_progress(guide: Guide) -> DeltaGenerator:
    """The figure and the steps so far. Gives the column that the working goes on in."""
    working, drawing = st.columns([3, 2], gap="large")
    with drawing:
        show_guide_figures(guide)
    with working.container():  # one slot whatever it holds, so that the answer box below keeps the keyboard's focus
        small(*(f"{'→' if at in guide.carried else '✓'} {line}" for at, line in enumerate(guide.done)))
        if guide.last_advance and not guide.finished:
            show_feedback(guide.last_advance, guide.execution.problem.language)
    return working


def _show_ending(room: Classroom, lesson: Lesson, again: str, onward: Callable[[], None] | None) -> None:
    guide, language, key = lesson.guide, lesson.work.problem.language, f"work-{lesson.work.id}"
    last, summary = guide.last_advance, guide.summary or ""
    remark = last.feedback if last and last.feedback != RIGHT.say(language) and not guide.has_slipped else ""
    if guide.is_sure and not guide.has_slipped:
        note("good", "", summary, remark, big=[say("✓ Right!", "✓ 做对了！", language)])
    else:
        note("info" if guide.is_sure else "doubt", summary, remark)
    if onward:
        onward()
    label = say("Try it again", "再做一遍", language)
    if guide.has_slipped and st.button(label, f"{key}-retry", icon=":material/replay:"):
        st.session_state[again] = room.try_again(lesson.work).id
        st.rerun()


def show_feedback(move: Move, language: Language) -> None:
    headings: dict[str, tuple[Tone, str]] = {
        "right": ("good", say("✓ Right", "✓ 对了", language)),
        "wrong": ("bad", say("✗ Not yet", "✗ 还不对", language)),
        "ungraded": ("doubt", say("? That doesn't count as a try", "? 这次不算答错", language)),
    }
    tone, heading = headings.get(move.verdict, ("info", ""))
    read_as = move.read_as and say(
        f"I read your answer as {move.read_as}.", f"我把你的答案读作 {move.read_as}。", language
    )
    note(tone, heading, move.feedback, read_as or "")


def _ask(lesson: Lesson, task: Task, key: str) -> None:
    guide, language = lesson.guide, lesson.work.problem.language
    turn = turn_key(key, len(lesson.moves))
    with st.container():
        count = say(
            f"Step {guide.position + 1} of {len(guide.tasks)}",
            f"第 {guide.position + 1} 步，共 {len(guide.tasks)} 步",
            language,
        )
        note("info", " · ".join(filter(None, [task.part, count])), task.prompt)
        with st.container(horizontal=True, gap="xsmall", key="choices"):
            for index, choice in enumerate(task.choices):
                st.button(choice, f"{turn}-choice-{index}", disabled=choice in guide.ruled_out)
        if guide.last_try and guide.last_try.kind == "choice":
            show_feedback(guide.last_try, language)
    label = say("Or, if you know the answer, type it", "如果已经会算了，也可以直接写答案", language)
    if not task.choices:
        label = say("Your answer", "你的答案", language) + (f" ({task.unit})" if task.unit else "")
    answer_box(label, key, len(lesson.moves), language, signs_for(guide.execution))
    if guide.last_try and guide.last_try.kind != "choice":  # beside the box, on a phone too
        show_feedback(guide.last_try, language)
    with st.container(horizontal=True):
        hint = say("Hint", "提示", language)
        st.button(hint, f"{turn}-hint", icon=":material/lightbulb:", disabled=not guide.can_hint)
        if guide.can_go_on:
            st.button(say("Go on with my answer", "先用我的答案往下做", language), f"{turn}-go-on")
    for number, hint in enumerate(guide.hints, 1):
        note("doubt", say(f"Hint {number}", f"提示 {number}", language), hint)
