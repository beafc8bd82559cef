import streamlit as st

from geotutor.server.identity import confirmed
from pages.parts.common.session import begin_session, classroom, explained, visitor
from pages.parts.common.text import note, say, small
from pages.parts.common.who import sign_out
from pages.parts.teacher.colleagues import add_colleague, show_colleagues

room = classroom()
store, actor = room.store, room.actor
st.title(say("Account", "账号"), anchor=False)
if st.session_state.pop("has_new_password", False):
    elsewhere = say("You are signed out on every other computer.", "其他电脑上的登录都已退出。")
    note("good", say("Your password has been changed", "密码已修改"), elsewhere)
if st.button(say("Sign out", "退出登录"), type="primary"):
    sign_out()

if actor.roles & {"teacher", "annotator"}:
    with st.expander(say("Change your password", "修改密码")), st.form("password", border=False), explained():
        old = st.text_input(say("Old password", "原密码"), type="password")
        new = st.text_input(say("New password", "新密码"), type="password")
        again = st.text_input(say("The new password again", "再输一遍新密码"), type="password")
        if st.form_submit_button(say("Change it", "修改")):
            session = store.accounts.change_password(actor, old, confirmed(new, again), visitor())
            begin_session(session, has_new_password=True)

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
    with st.expander(say("Add a teacher or an annotator", "添加教师或标注员")):
        add_colleague(room)
    st.subheader(say("Colleagues", "同事"), anchor=False)
    show_colleagues(room)
