"""Who this browser is. It is looked up on every run, because a session can be ended from elsewhere."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from geotutor.classroom import Classroom
from geotutor.sharing import COOKIE, identify, is_shared
from geotutor.store import Actor, Forbidden, SignInError, open_store
from pages.parts.text import note, page_language
from solver.errors import InputError

REMEMBER = """
export default ({data}) => {
  fetch("api/session", {method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(data)})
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
    return identify(is_shared_visit(), _token())


def classroom() -> Classroom:
    if not (actor := current_actor()):
        raise Forbidden
    return Classroom(open_store(), actor)


def begin_session(token: str | None) -> None:
    """Sign in, or with None sign out. Either way, nothing of the last person at this computer stays on the page."""
    if ended := _token():
        open_store().accounts.sign_out(ended)
    for key in list(st.session_state):
        if key != "language":
            del st.session_state[key]
    st.session_state.update(token=token, is_new_session=bool(token))
    st.rerun()


def remember_sign_in() -> None:
    """Streamlit can read cookies but not set them, so the browser asks a route to."""
    if st.session_state.pop("is_new_session", False):
        st.components.v2.component("remember_sign_in", js=REMEMBER)(data={"token": _token()})


@contextmanager
def explained() -> Iterator[None]:
    """Show a refusal in plain words, where it happens."""
    try:
        yield
    except (Forbidden, SignInError, InputError) as error:
        note("bad", error.say(page_language()))
