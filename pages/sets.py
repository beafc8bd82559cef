import streamlit as st

from pages.parts.common.clicks import ignore_second_clicks
from pages.parts.common.lists import choose, go_to, sections
from pages.parts.common.session import classroom, explained
from pages.parts.common.text import note, say
from pages.parts.teacher.assign import show_assigning
from pages.parts.teacher.figure_sets import offer_figure_set
from pages.parts.teacher.handouts import export_buttons, print_buttons
from pages.parts.teacher.key_sheet import ask_to_confirm, show_key
from pages.parts.teacher.set_editor import show_set_editor
from pages.parts.teacher.two_versions import ask_about_differences, offer_marking_again

room = classroom()
store, actor = room.store, room.actor
st.title(say("Sets", "题组"), anchor=False)
names = store.sets.mine(actor)
with st.container(horizontal=True, vertical_alignment="bottom"):
    chosen = store.sets.get(actor, choose(say("Set", "题组"), names, "set")) if names else None
    if st.button(say("Import a worksheet", "导入练习卷"), type="secondary" if names else "primary"):
        go_to("problems", "import")
    new_set = st.popover(say("New set", "新建题组"), key=f"new-set-{len(names)}")
    with new_set, st.form("new-set", border=False, clear_on_submit=True), explained():
        name = st.text_input(say("Its name", "名称"))
        if st.form_submit_button(say("Make the set", "创建题组"), type="primary"):
            go_to("sets", "problems", set=store.sets.create(actor, name))
    offer_figure_set(room, f"figure-set-{len(names)}")
    ignore_second_clicks()

if not chosen:
    note("info", say("No sets yet", "还没有题组"), say("Each import makes one.", "每次导入都会生成一个题组。"))
else:
    with st.container():  # one slot, so that what is below keeps its place
        ask_about_differences(room)
        offer_marking_again(room)
        if chosen.is_confirmed:
            with st.container(border=True, key="assigning"):
                show_assigning(room, chosen)
        elif chosen.questions:
            ask_to_confirm()
    labels = {
        "key": say("Key", "答案"),
        "problems": say("Problems", "题目"),
        "files": say("Print and export", "打印与导出"),
    }
    section = sections(labels, "sets-section")
    if section != "problems" and (apart := len(chosen.problems) - len(chosen.questions)):
        note(
            "doubt",
            say(f"Still to check in this set: {apart}", f"这个题组还有 {apart} 道题待检查"),
            say("They are left out until you approve them.", "批准之前，它们不会被布置或打印。"),
        )
        if st.button(say("Check them", "去检查")):
            go_to("problems", "check")
    if section == "problems" or not chosen.problems:
        show_set_editor(room, chosen)
    elif section == "key" and chosen.questions:
        show_key(room, chosen)
    elif chosen.questions:
        st.subheader(say("Print", "打印"), anchor=False)
        print_buttons(chosen)
        st.subheader(say("Export", "导出"), anchor=False)
        export_buttons(chosen.problems, chosen.name)
