import streamlit as st

from pages.parts.common.clicks import ignore_second_clicks
from pages.parts.common.lists import go_to, paged, sections
from pages.parts.common.session import classroom
from pages.parts.common.text import note, say, small
from pages.parts.teacher.approve import approve_in_bulk, show_problem
from pages.parts.teacher.handouts import export_buttons
from pages.parts.teacher.importer import show_importer
from pages.parts.teacher.two_versions import ask_about_differences, offer_marking_again

room = classroom()
st.title(say("My problems", "我的题目"), anchor=False)
labels = {"import": say("Import", "导入"), "check": say("To check", "待检查"), "ready": say("Ready", "可使用")}
with st.container(horizontal=True):
    section = sections(labels, "problems-section")
    ignore_second_clicks()
with st.container():  # one slot, so that what is below keeps its place
    ask_about_differences(room)
    offer_marking_again(room)

if section == "import":
    show_importer(room)
elif section == "check":
    if waiting := [own for own in room.store.problems.mine(room.actor) if not own.is_ready]:
        small(
            say(
                f"To check: {len(waiting)}. None of these reaches a student or a key until you approve it.",
                f"还有 {len(waiting)} 道题待检查。批准之前，它们不会发给学生，也不会出现在答案里。",
            )
        )
        approve_in_bulk(room, waiting)
    else:
        note("good", say("Nothing is waiting to be checked", "没有需要检查的题目"))
        if st.button(say("Go to my sets", "去看题组"), type="primary"):
            go_to("sets", "key")
    for _, own in paged(waiting, "waiting"):
        show_problem(room, own)
else:
    mine = room.store.problems.mine(room.actor)
    small(
        say(
            "Your students also practise the approved ones, with fresh numbers. Confirming a set's key approves it.",
            "已批准的题也会换上新数据，供学生练习。确认题组的答案就等于批准。",
        )
    )
    export_buttons(mine, say("My problems", "我的题目"))
    sought = st.text_input(say("Search", "搜索"), width=320).strip().casefold()
    found = [own for own in reversed(mine) if own.is_ready and sought in own.problem.text.casefold()]
    if not found:
        note("info", say("No problems here yet", "这里还没有题目"))
    for _, own in paged(found, "ready"):
        show_problem(room, own)
