"""One topic: its opening card, a round of problems, and the round's ending."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

import streamlit as st

from geotutor.guide.choices import formula_text
from geotutor.practice.rounds import ALL_STARS, GOOD_ENOUGH, ROUND, TopicProgress, Turn, up_next
from geotutor.practice.topics import Topic, worked_example
from geotutor.store.coursework.work import Work
from geotutor.student.course import Course
from kg.formulas import FORMULAS
from kg.tables import Words
from pages.parts.common.clicks import ONCE
from pages.parts.common.text import note, page_language, problem_text, say, small
from pages.parts.solution.figures import show_figures
from pages.parts.solution.step_through import show_step
from pages.parts.student.lesson import show_lesson
from pages.parts.student.path import go_to_topic, stars
from solver.explaining.steps import worked_steps
from solver.solution import Reading
from solver.trees.queries import formulas_in

ENDINGS = {  # by stars
    1: Words("You got to the end. Another round will make it stick.", "你坚持做完了。再练一轮，就更熟了。"),
    2: Words("Well done! You are nearly there.", "做得好！就快掌握了。"),
    3: Words("Brilliant! You have mastered it.", "太棒了！你已经掌握了。"),
}


def show_card(course: Course, progress: TopicProgress) -> None:
    topic, language = progress.topic, page_language()
    example = worked_example(topic, language)
    course.room.note_shown(Reading.of(example))
    _heading(topic)
    st.html(f'<p class="idea">{escape(topic.idea.say(language))}</p>')
    picture, working = st.columns([2, 3], gap="large")
    with picture:
        show_figures(example, captions=False)
        shown = [formula for formula in formulas_in(example.tree) if formula.name in topic.formulas]
        for formula in shown:
            note("info", formula_text(formula, language), say("Why? ", "为什么？") + formula.why.say(language))
    with working, st.container(border=True):
        st.header(say("Watch one first", "先看一道例题"), anchor=False)
        problem_text(example.problem)
        told = {formula.why.say(language) for formula in shown}
        for number, step in enumerate(worked_steps(example), 1):
            show_step(number, replace(step, why="") if step.why in told else step)
    allowed = course.room.formulas()
    if others := [FORMULAS[name] for name in topic.formulas if name in allowed and FORMULAS[name] not in shown]:
        with st.expander(say("Other formulas that you may need", "可能用到的其他公式")):
            for formula in others:
                note("info", formula_text(formula, language), formula.why.say(language))
    label = say("Carry on", "继续") if progress.under_way else say(f"My turn: {ROUND} problems", f"我来做 {ROUND} 道题")
    with st.container(key="begin"):
        st.button(label, f"{ONCE}begin", type="primary", on_click=_begin, args=(course, topic), width="stretch")


def show_round(course: Course, progress: TopicProgress) -> Work | None:
    """The problem that it shows."""
    topic, language = progress.topic, page_language()
    _heading(topic, has_reminder=True)
    if not (work := course.problem(topic, language)):
        advice = say("Try another topic.", "请换一个专题试试。")
        note(
            "info",
            say("There are no problems here for your class's formulas", "这个专题暂时没有适合你们班的题"),
            advice,
        )
        return None
    is_finished = work.state == "finished"
    is_last = is_finished and bool(progress.rounds) and not progress.under_way
    _bar(progress.rounds[-1] if is_last else progress.under_way, is_finished)

    def onward() -> None:
        key = f"{ONCE}onward-{work.id}"
        if is_last:
            label = say("See my stars", "看看我的星星")
            st.button(label, key, type="primary", on_click=go_to_topic, args=(topic.name, "end"), width="stretch")
        else:
            label, going = say("Next problem", "下一题"), (topic, language, work)
            st.button(label, key, type="primary", on_click=course.move_on, args=going, width="stretch")

    show_lesson(course.room, course.room.lesson(work.id), onward=onward)
    if not is_finished or f"work-{work.id}-again" in st.session_state:
        label, going = say("Skip this one", "跳过这道题"), (topic, language, work)
        st.button(label, f"{ONCE}skip-{work.id}", type="tertiary", on_click=course.move_on, args=going)
    return work


def show_ending(course: Course, progress: TopicProgress) -> None:
    topic, language, clean = progress.topic, page_language(), sum(turn.is_clean for turn in progress.rounds[-1])
    _heading(topic)
    score = say(f"{clean} of {ROUND} right first time, with no hint", f"{ROUND} 道题中有 {clean} 道没用提示就一次做对")
    words = f"<h2>{ENDINGS[progress.stars].say(language)}</h2><p>{score}</p>"
    st.html(f'<div class="ending" role="status">{stars(progress.stars)}{words}</div>')
    following = up_next([each for each in course.path() if each.topic is not topic])
    goes_on = bool(following) and progress.stars >= GOOD_ENOUGH
    with st.container(horizontal=True, horizontal_alignment="center"):
        if following:
            label = say("Next: ", "下一个：") + following.topic.title.say(language)
            going = (following.topic.name,)
            st.button(label, f"{ONCE}on", type="primary" if goes_on else "secondary", on_click=go_to_topic, args=going)
        again = say("Another round", "再练一轮")
        st.button(
            again, f"{ONCE}again", type="secondary" if goes_on else "primary", on_click=_begin, args=(course, topic)
        )
    if progress.stars == ALL_STARS:
        with st.container(key="later"):
            small(say("It will come back for review, so that you don't forget it.", "过些天会请你复习，免得忘记。"))


def _begin(course: Course, topic: Topic) -> None:
    if (work := course.latest(topic)) and work.state == "finished":
        course.move_on(topic, page_language(), work)
    go_to_topic(topic.name, "round")


def _heading(topic: Topic, has_reminder: bool = False) -> None:
    with st.container(horizontal=True, key="topic-links"):
        back = say("My path", "我的路线")
        st.button(back, "to-path", type="tertiary", icon=":material/arrow_back:", on_click=go_to_topic, args=(None,))
        if has_reminder:
            remind, icon = say("Remind me how", "再看看讲解"), ":material/menu_book:"
            st.button(remind, "to-card", type="tertiary", icon=icon, on_click=go_to_topic, args=(topic.name,))
    st.title(topic.title.say(page_language()), anchor=False)


def _bar(turns: Sequence[Turn], is_finished: bool) -> None:
    """A piece for each problem: ★ right first time, ✓ finished with help."""
    pieces = [("clean", "★") if turn.is_clean else ("helped", "✓") for turn in turns]
    pieces += [("now", str(len(turns) + 1))] * (not is_finished)
    pieces += [("", "")] * (ROUND - len(pieces))
    label = say(f"{len(turns)} of {ROUND} problems done", f"已完成 {len(turns)} 道，共 {ROUND} 道")
    values = f'aria-label="{label}" aria-valuenow="{len(turns)}" aria-valuemax="{ROUND}"'
    inside = "".join(f'<span class="{kind}">{sign}</span>' for kind, sign in pieces)
    st.html(f'<div class="round" role="progressbar" {values}>{inside}</div>')
