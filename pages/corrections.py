import streamlit as st

from geotutor.annotator.exchange import exported, imported
from pages.parts.annotator.verdicts import show_in_force, show_key_changes, show_reviews
from pages.parts.annotator.withdrawing import show_notices, show_withdrawn
from pages.parts.common.lists import sections
from pages.parts.common.session import classroom
from pages.parts.common.text import note, say, small

room = classroom()
corrections, actor = room.store.corrections, room.actor
is_teacher = "teacher" in actor.roles
changes = corrections.assigned.waiting(actor) if is_teacher else []
notices = corrections.withdrawals.notices(actor) if is_teacher else []
withdrawn, for_her = corrections.withdrawals.undoable(actor), len(changes) + len(notices)
reviews, approved = corrections.reviews(actor), corrections.approved(actor)

st.title(say("Corrections", "更正"), anchor=False)
was_on = corrections.has_second_review(actor)
asking = say("Second review: another person must approve each correction", "复核：每条更正都要由另一个人批准")
if st.toggle(asking, was_on, key=f"second-review-{was_on}", disabled=not is_teacher) != was_on:
    corrections.set_second_review(actor, not was_on)
    st.rerun()

views = {"assigned": say(f"My assignments ({for_her})", f"我的作业（{for_her}）")} if is_teacher else {}
views |= {
    "review": say(f"In review ({len(reviews)})", f"待复核（{len(reviews)}）"),
    "approved": say(f"In force ({len(approved)})", f"生效中（{len(approved)}）"),
    "withdrawn": say(f"Withdrawn ({len(withdrawn)})", f"已撤回（{len(withdrawn)}）"),
    "file": say("Export and import", "导出和导入"),
}
if "corrections-section" not in st.session_state:
    st.session_state["corrections-section-wanted"] = "assigned" if for_her else "review" if reviews else "approved"
view = sections(views, "corrections-section")

if view == "assigned":
    show_notices(room, notices)
    show_key_changes(room, changes)
elif view == "review":
    show_reviews(room, reviews)
elif view == "approved":
    show_in_force(room, approved)
elif view == "withdrawn":
    show_withdrawn(room, withdrawn)
else:
    small(say("One line for each problem, with its whole history.", "每道题一行，包含完整的历史记录。"))
    data = exported(corrections.archive.records(actor))
    st.download_button(say("Export", "导出"), data, "corrections.jsonl", icon=":material/download:", disabled=not data)
    file = st.file_uploader(say("An export to import", "要导入的文件"))
    if file and st.button(say("Import", "导入"), type="primary"):
        st.session_state.imported = corrections.archive.add(actor, imported(file.getvalue()))
        st.rerun()  # for the counts above
    if (added := st.session_state.pop("imported", None)) is not None:
        note("good", say(f"Added {added}.", f"已加入 {added} 条。"))
