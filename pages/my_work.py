from datetime import date

import streamlit as st

from geotutor.student.homework import still_to_do
from pages.parts.common.session import classroom
from pages.parts.common.text import note, say, small
from pages.parts.student.assigned import due_words, show_assigned

room, address = classroom(), st.query_params  # the address holds the place, so that a reload keeps it
assignments = room.homework.assignments()
chosen = next((one for one in assignments if str(one.id) == address.get("work")), None)
st.title(say("My work", "我的作业"), anchor=False)


def turn_to(work: int | None, number: int | None = None) -> None:
    address.update(work=str(work or ""), problem=str(number or ""))
    st.rerun()


if not assignments:
    note("info", say("Your teacher hasn't given you any work yet.", "老师还没有布置作业。"))
for given in [] if chosen else assignments:
    problems = room.homework.problems(given.id)
    left, done = still_to_do(problems), sum(one.standing.is_handed_in for one in problems)
    with st.container(border=True):
        count = say(f"{done} of {done + len(left)} done", f"共 {done + len(left)} 题，已完成 {done} 题")
        due = due_words(given, bool(left and given.due_on and given.due_on < date.today()))
        numbers = ", ".join(str(one.number) for one in problems if one.standing.mark)
        marked = numbers and say(f"Your teacher has looked at number {numbers}.", f"老师批阅了第 {numbers} 题。")
        note("info" if left else "good", given.name, count, due, marked)
        label = say("Look again", "再看看") if not left else say("Go on", "继续") if done else say("Start", "开始")
        if st.button(label, f"open-{given.id}", type="primary" if left else "secondary"):
            turn_to(given.id, left[0].number if left else 1)

if chosen:
    problems = room.homework.problems(chosen.id)
    shown = next((one for one in problems if str(one.number) == address.get("problem")), problems[0])
    small(chosen.name)
    with st.container(horizontal=True, gap="xsmall", key="numbers"):
        for one in problems:
            sign = {"wrong": " ✗", "unread": " …"}.get(one.outcome, " ✓" if one.is_finished else "")
            if st.button(f"{one.number}{sign}", f"number-{one.id}", type="primary" if one is shown else "secondary"):
                turn_to(chosen.id, one.number)
    show_assigned(room, shown)
    later = [one for one in problems[shown.number :] if not one.standing.is_handed_in]
    following = next(iter(later + [one for one in still_to_do(problems) if one is not shown]), None)
    if not still_to_do(problems) and not following:
        note("good", say("You have done them all. Well done!", "全部做完了，真棒！"))
    with st.container(horizontal=True):
        is_done = shown.standing.is_handed_in or shown.is_on_paper
        if following and st.button(say("Next problem", "下一题"), type="primary" if is_done else "secondary"):
            turn_to(chosen.id, following.number)
        if st.button(say("All my work", "全部作业"), type="tertiary"):
            turn_to(None)
