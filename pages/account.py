import streamlit as st

from geotutor.server.identity import confirmed
from geotutor.store import Role
from pages.parts.common.session import begin_session, classroom, explained
from pages.parts.common.text import note, say, small

room = classroom()
store, actor = room.store, room.actor
st.title(say("Account", "账号"), anchor=False)
small(say("Signed in as ", "已登录：") + actor.name)
if st.button(say("Sign out", "退出登录"), type="primary"):
    begin_session(None)

if actor.roles & {"teacher", "annotator"}:
    with st.expander(say("Change your password", "修改密码")), st.form("password", border=False), explained():
        old = st.text_input(say("Old password", "原密码"), type="password")
        new = st.text_input(say("New password", "新密码"), type="password")
        again = st.text_input(say("The new password again", "再输一遍新密码"), type="password")
        if st.form_submit_button(say("Change it", "修改")):
            begin_session(store.accounts.change_password(actor, old, confirmed(new, again)))

    with st.expander(say("API tokens", "API 令牌")):
        with st.form("new-token", border=False, clear_on_submit=True), explained():
            label = st.text_input(say("What the token is for", "令牌的用途"))
            if st.form_submit_button(say("Make a token", "生成令牌")):
                st.code(store.tokens.create(actor, label), language=None)
                small(say("Copy it now: it is shown only once.", "请现在复制，它只显示这一次。"))
        for token in store.tokens.mine(actor):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(f"{token.label} ({token.created_at:%Y-%m-%d})")
                if st.button(say("Revoke", "撤销"), f"revoke-{token.id}"):
                    store.tokens.revoke(actor, token.id)
                    st.rerun()

if "teacher" in actor.roles:
    with (
        st.expander(say("Add a teacher or an annotator", "添加教师或标注员")),
        st.form("colleague", border=False),
        explained(),
    ):
        roles: dict[Role, str] = {"teacher": say("Teacher", "教师"), "annotator": say("Annotator", "标注员")}
        name = st.text_input(say("Their name", "对方的名字"))
        password = st.text_input(say("Their first password", "初始密码"), type="password")
        granted = st.pills(
            say("Roles", "角色"), roles, format_func=roles.__getitem__, selection_mode="multi", default="teacher"
        )
        if st.form_submit_button(say("Add", "添加")):
            note(
                "good",
                say("Added: ", "已添加：")
                + store.accounts.add(actor, name, password, [role for role in roles if role in granted]).name,
            )
