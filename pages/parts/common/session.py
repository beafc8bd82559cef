"""Who this browser is. It is looked up on every run, because a session can be ended from elsewhere."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from geotutor.server import network
from geotutor.server.identity import BROWSER_COOKIE, COOKIE, identify, is_exposed, is_shared
from geotutor.store import Actor, Forbidden, SignInError, StoreError, open_store
from geotutor.store.people.throttle import Visitor
from geotutor.student.classroom import Classroom
from pages.parts.common.text import note, page_language, say
from solver.errors import InputError, ModelError

REMEMBER = """
export default ({data, setTriggerValue}) => {
  const request = {method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(data)}
  fetch("api/session", request).finally(() => data.is_awaited && setTriggerValue("done", true))
}
"""


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None


def bound_address() -> str | None:
    return _text(st.get_option("server.address"))


def _route() -> tuple[str | None, str | None, str | None]:
    return bound_address(), _text(st.context.ip_address), _text(st.context.headers.get("host"))


def is_shared_visit() -> bool:
    return is_shared(*_route())


def is_exposed_visit() -> bool:
    return is_exposed(*_route())


def visitor() -> Visitor:
    return Visitor(
        _text(st.context.ip_address) or network.LOOPBACK, _text(st.context.cookies.get(BROWSER_COOKIE)) or ""
    )


def _token() -> str | None:
    return _text(st.session_state.get("token") or st.context.cookies.get(COOKIE))


def current_actor() -> Actor | None:
    # From Start class until the server opens, she is still on loopback but her data is in her account.
    return identify(is_shared_visit() or "started_class" in st.session_state, _token())


def classroom() -> Classroom:
    if not (actor := current_actor()):
        raise Forbidden
    return Classroom(open_store(), actor)


def end_session() -> None:
    """Sign out. Nothing of the last person at this computer stays on the page."""
    if ended := _token():
        open_store().accounts.sign_out(ended)
    for key in list(st.session_state):
        if key != "language":
            del st.session_state[key]


def begin_session(token: str, **state: object) -> None:
    """Sign in, in place of anyone who was, and draw the page again with `state` as all that it remembers."""
    end_session()
    st.session_state.update(token=token, is_new_session=True, has_just_arrived=True, **state)
    st.query_params.pop("code", None)  # a join link has done its job
    st.rerun()


@contextmanager
def remembering_sign_in() -> Iterator[None]:
    """Streamlit can read cookies but not set them, so the browser asks a route to.

    It goes on asking until a page has been drawn to its end, since one that is cut short may never reach the browser.
    """
    is_awaited = st.session_state.get("started_class") == "waiting"
    with st.container(key="remembering"):
        if st.session_state.get("is_new_session") or is_awaited:
            remember = st.components.v2.component("remember_sign_in", js=REMEMBER)
            data = {"token": _token(), "is_awaited": is_awaited}
            remember(key="remember", data=data, on_done_change=_open_to_network)
    yield
    for key in ("is_new_session", "has_just_arrived"):
        st.session_state.pop(key, None)


def _open_to_network() -> None:
    """Only once her browser has its cookie, so that it comes back from the restart signed in."""
    if st.session_state.get("started_class") == "waiting":
        st.session_state.started_class = "open"
        network.open_to_network()


@contextmanager
def explained() -> Iterator[None]:
    """Show a refusal in plain words, where it happens."""
    try:
        yield
    except (Forbidden, SignInError, InputError) as error:
        note("bad", error.say(page_language()))


@contextmanager
def unsaved_explained() -> Iterator[None]:
    """Say that the server's own files have failed. Only the person at its computer is told how."""
    try:
        yield
    except (StoreError, ModelError) as error:
        logging.getLogger("geotutor").error(error)
        cause = say("The server can't reach its files. Please tell your teacher.", "服务器读写不了文件，请告诉老师。")
        note("bad", say("That was not saved", "刚才的操作没有保存"), cause if is_shared_visit() else str(error))
