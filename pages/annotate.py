import streamlit as st

from geotutor.annotator.editor import Editor
from geotutor.service import predict, service
from geotutor.store.review.ordering import Filter, Reason
from kg.tables import Language
from pages.parts.annotator.item import ask_answer, show_item, show_tools
from pages.parts.annotator.queue import accept_in_bulk, load_problems, show_list
from pages.parts.annotator.tree_editor import then
from pages.parts.common.lists import sections
from pages.parts.common.session import classroom, explained
from pages.parts.common.text import note, say, small

room, state = classroom(), st.session_state
store, actor = room.store, room.actor


def open_item(item_id: int) -> None:
    state.update({"item-wanted": item_id, "annotate-section-wanted": "edit"})


def leave_item() -> None:
    state.editor = None


def editor_in_hand(wanted: Filter) -> Editor | None:
    if (chosen := state.pop("item-wanted", None)) or not state.get("editor"):
        state.editor = None
        if item_id := chosen or store.queue.desk.take(actor, wanted):
            problem = store.queue.get(actor, item_id).problem
            state.editor = Editor(store, actor, item_id, *predict(service(), problem))
    editor: Editor | None = state.editor
    return editor


def show_actions(editor: Editor) -> str:
    """Gives the right answer, as far as it has been typed."""
    item_id = editor.item.id  # in each key, so that a second press can't reach the next item unseen
    with st.container(horizontal=True, gap="xsmall"):
        label = say("Save", "保存") if editor.is_edited else say("Accept", "接受")
        if editor.last_annotation().is_impossible:  # more often the tree is wrong, so no key does this
            saves = st.button(say("Save as impossible", "保存为“题目不成立”"), f"impossible-{item_id}")
        else:
            saves = st.button(label, f"save-{item_id}", type="primary", shortcut="A")
        skips = st.button(say("Skip", "跳过"), f"skip-{item_id}", shortcut="S")
        st.button(say("Undo", "撤销"), "undo", on_click=then(editor.undo), disabled=not editor.can_undo, shortcut="Z")
        st.button(say("Redo", "重做"), "redo", on_click=then(editor.redo), disabled=not editor.can_redo, shortcut="Y")
        answer = ask_answer(editor)
    with st.container(), explained():
        if saves:
            is_approved = editor.save() == "approved"
            state.saved = say("Approved.", "已批准。") if is_approved else say("Sent to review.", "已送交复核。")
        elif skips:
            store.queue.desk.skip(actor, item_id)
            state.saved = say("Skipped.", "已跳过。")
        if saves or skips:
            state.last_item = item_id
            leave_item()
            st.rerun()
    return answer


st.title(say("Annotate", "标注"), anchor=False)
views = {
    "edit": say("Edit", "修改"),
    "list": say("Queue", "队列"),
    "bulk": say("Accept in bulk", "批量接受"),
    "load": say("Load", "载入"),
}
whys: dict[Reason | None, str] = {
    None: say("For any reason", "全部原因"),
    "flagged": say("Flagged", "被标记的"),
    "disputed": say("The key disagrees", "与参考答案不一致的"),
    "unsure": say("Unsure", "没把握的"),
    "loaded": say("Loaded from a file", "从文件载入的"),
}
languages: dict[Language | None, str] = {None: say("In either language", "全部语言"), "en": "English", "zh": "中文"}
with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    view = sections(views, "annotate-section")
    with st.popover(say("Filter", "筛选"), icon=":material/filter_list:"):
        wanted = Filter(
            st.radio(say("Why it is here", "原因"), whys, format_func=whys.get, key="why", on_change=leave_item),
            st.radio(say("Language", "语言"), languages, format_func=languages.get, key="tongue", on_change=leave_item),
            st.text_input(say("With these words", "包含这些字词"), max_chars=200, key="words", on_change=leave_item),
        )
    counts = store.queue.progress(actor, wanted)
    done, review, total = counts["done"], counts["review"], counts.total()
    told = say(f"{done} of {total} done", f"已完成 {done} / {total}")
    told += say(f", {review} in review", f"，{review} 道待复核") * bool(review)
    told += say(" (filtered)", "（已筛选）") * (wanted != Filter())
    st.container(width=200).progress(done / max(total, 1), told)
    if view == "edit" and (last := state.get("last_item")):
        st.button(
            say("Previous", "上一题"), icon=":material/arrow_back:", type="tertiary", on_click=open_item, args=(last,)
        )
if saved := state.pop("saved", None):
    st.toast(saved)

if view == "list":
    show_list(room, wanted, open_item)
elif view == "bulk":
    leave_item()
    accept_in_bulk(room, wanted)
elif view == "load":
    load_problems(room)
elif editor := editor_in_hand(wanted):
    with st.container(gap="xsmall"):
        if holder := store.queue.desk.hold(actor, editor.item.id):
            both = say("If you both save, both trees are kept.", "如果你们都保存，两棵树都会保留。")
            note("doubt", say(f"{holder} has this one open.", f"{holder} 正在修改这道题。"), both)
        if editor.is_resumed and editor.is_edited:
            small(
                say(
                    "This is your draft from before. Undo goes back to the start.",
                    "这是你上次的草稿，撤销可以回到最初。",
                )
            )
        show_item(editor)
    show_tools(editor, show_actions(editor))
elif counts["open"]:
    note("info", say("Others have all the waiting items open.", "待办的题目都有人在修改。"))
else:
    hint = say(
        "Flags and unsure answers arrive here. You can also load a file.",
        "被标记和没把握的题会来到这里，也可以载入文件。",
    )
    note("good", say("Nothing is waiting.", "暂时没有。"), hint)
