"""Who is signed in, shown on every page, because a school's computer passes from one child to the next."""

import streamlit as st

from geotutor.store import Actor
from pages.parts.common.lists import page_file
from pages.parts.common.session import end_session
from pages.parts.common.text import note, say


def show_who(actor: Actor) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="who"):
        st.text(say("Signed in as ", "已登录：") + actor.name)
        if st.button(say("Not you?", "不是你？"), "not-you", type="tertiary"):
            sign_out()


def sign_out() -> None:
    """The next person starts at the first page, with nothing of the last one's in the address."""
    end_session()
    st.switch_page(page_file("solve"))


def ask_who_opened_the_link(actor: Actor) -> None:
    """In place of the page, when a join link is opened in a browser that is still signed in."""
    st.title(say("Is this you?", "这是你吗？"), anchor=False)
    with st.container(width=480):
        note("doubt", say("Still signed in on this computer:", "这台电脑上还登录着："), big=[actor.name])
        with st.container(horizontal=True):
            st.button(say("No, I'm someone else", "不是，我是别人"), type="primary", on_click=end_session)
            st.button(say("Yes, that's me", "是我"), on_click=_leave_join_link)


def _leave_join_link() -> None:
    st.query_params.pop("code", None)
