"""The school's other teachers and annotators: adding one, resetting a password, and removing one."""

import streamlit as st

from geotutor.store import Actor, Role
from geotutor.student.classroom import Classroom
from pages.parts.common.session import explained, visitor
from pages.parts.common.text import note, say, small


def _role_names() -> dict[Role, str]:
    return {"teacher": say("Teacher", "教师"), "annotator": say("Annotator", "标注员")}


def add_colleague(room: Classroom) -> None:
    roles = _role_names()
    with st.form("colleague", border=False), explained():
        name = st.text_input(say("Their name", "对方的名字"))
        password = st.text_input(say("Their first password", "初始密码"), type="password", autocomplete="new-password")
        granted = st.pills(
            say("Roles", "角色"), roles, format_func=roles.__getitem__, selection_mode="multi", default="teacher"
        )
        if st.form_submit_button(say("Add", "添加")):
            added = room.store.accounts.add(room.actor, name, password, [role for role in roles if role in granted])
            note("good", say("Added: ", "已添加：") + added.name)


def show_colleagues(room: Classroom) -> None:
    colleagues = room.store.staff.colleagues(room.actor)
    if not colleagues:
        small(say("Nobody else has an account.", "还没有别的账号。"))
    for colleague in colleagues:
        with st.container(horizontal=True, vertical_alignment="center"):
            roles = ", ".join(name for role, name in _role_names().items() if role in colleague.roles)
            st.text(f"{colleague.name} ({roles})", width=280)
            _reset_password(room, colleague)
            _remove(room, colleague)


def _reset_password(room: Classroom, colleague: Actor) -> None:
    warning = say("They are signed out, and their old password stops working.", "对方会退出登录，旧密码失效。")
    with st.popover(say("Reset password", "重置密码"), icon=":material/key:"), explained():
        if own := _own_password(f"reset-{colleague.id}", warning, say("Yes, make a new password", "确定重置")):
            password = room.store.staff.reset_password(room.actor, colleague.id, own, visitor())
            shown_once = say("Pass it on now: it is shown only once.", "请现在转告对方，它只显示这一次。")
            note("good", say("New password for ", "新密码：") + colleague.name, shown_once, big=[password])


def _remove(room: Classroom, colleague: Actor) -> None:
    warning = say(
        "Their account is deleted, and their classes, problems and sets become yours.",
        "对方的账号会被删除，班级、题目和题组都会转给你。",
    )
    with st.popover(say("Remove", "移除"), icon=":material/delete:", key=f"removing-{colleague.id}"), explained():
        if own := _own_password(f"remove-{colleague.id}", warning, say("Yes, remove them", "确定移除")):
            room.store.staff.remove(room.actor, colleague.id, own, visitor())
            st.rerun()


def _own_password(key: str, warning: str, yes: str) -> str | None:
    with st.form(key, border=False, clear_on_submit=True):
        small(warning)
        password = st.text_input(say("Your own password", "你自己的密码"), type="password")
        if not st.form_submit_button(yes, type="primary"):
            return None
    if not password:
        note("bad", say("Type your own password first.", "请先输入你自己的密码。"))
    return password
