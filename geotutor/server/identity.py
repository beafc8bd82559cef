"""Who is asking. Alone on loopback, one person has every role; anywhere else, everyone signs in."""

import ipaddress
import os
from pathlib import Path
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from geotutor.home import home
from geotutor.store import Actor, open_store
from kg.tables import Words
from solver.errors import InputError

COOKIE = "geotutor_session"
BROWSER_COOKIE = "geotutor_browser"  # tells browsers apart for the throttle, even when they share an address


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def is_exposed(bound: str | None, peer: str | None = None, host_header: str | None = None) -> bool:
    """Whether other computers can reach the server. The peer and the Host header give away an undeclared proxy."""
    try:
        seen = [peer, host_header and urlsplit(f"//{host_header}").hostname]
    except ValueError:
        return True
    return bool(os.environ.get("GEOTUTOR_SHARED")) or not all(map(is_loopback, [bound, *filter(None, seen)]))


def is_shared(bound: str | None, peer: str | None = None, host_header: str | None = None) -> bool:
    """Whether people must sign in."""
    return is_exposed(bound, peer, host_header) or _sign_in_marker().exists()


def require_sign_in(is_required: bool) -> None:
    """For a restored school, whose data is in its accounts, where the local person would see none of it."""
    if is_required:
        home().mkdir(parents=True, exist_ok=True)
        _sign_in_marker().touch()
    else:
        _sign_in_marker().unlink(missing_ok=True)


def _sign_in_marker() -> Path:
    return home() / "sign-in-required"


def is_secure(request: HTTPConnection) -> bool:
    return "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))


def identify(shared: bool, token: str | None) -> Actor | None:
    accounts = open_store().accounts
    if not shared:
        return accounts.local_actor()
    return accounts.actor_for(token) if token else None


def confirmed(password: str, again: str) -> str:
    """A new password is typed twice, unseen, so that a slip is caught."""
    if password != again:
        raise InputError("password", Words("The two passwords are not the same.", "两次输入的密码不一样。"))
    return password
