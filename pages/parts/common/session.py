"""Who this browser is. It is looked up on every run, because a session can be ended from elsewhere."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from geotutor.server import network
from geotutor.server.identity import COOKIE, identify, is_shared
from geotutor.store import Actor, Forbidden, SignInError, open_store
from geotutor.student.classroom import Classroom
from pages.parts.common.text import note, page_language
from solver.errors import InputError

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


def is_shared_visit() -> bool:
    return is_shared(bound_address(), _text(st.context.ip_address), _text(st.context.headers.get("host")))


def _token() -> str | None:
    return _text(st.session_state.get("token") or st.context.cookies.get(COOKIE))


def current_actor() -> Actor | None:
    # From Start class until the server opens, she is still on loopback but her data is in her account.
    return identify(is_shared_visit() or "started_class" in st.session_state, _token())


def classroom() -> Classroom:
    if not (actor := current_actor()):
        raise Forbidden
    return Classroom(open_store(), actor)


def begin_session(token: str | None, starts_class: bool = False) -> None:
    """Sign in, or with None sign out. Either way, nothing of the last person at this computer stays on the page."""
    if ended := _token():
        open_store().accounts.sign_out(ended)
    for key in list(st.session_state):
        if key != "language":
            del st.session_state[key]
    st.session_state.update(token=token, is_new_session=bool(token), has_just_arrived=True)
    if starts_class:
        st.session_state.started_class = "waiting"
    st.rerun()


def remember_sign_in() -> None:
    """Streamlit can read cookies but not set them, so the browser asks a route to."""
    is_awaited = st.session_state.get("started_class") == "waiting"
    if st.session_state.pop("is_new_session", False) or is_awaited:
        remember = st.components.v2.component("remember_sign_in", js=REMEMBER)
        remember(key="remember", data={"token": _token(), "is_awaited": is_awaited}, on_done_change=_open_to_network)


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
