"""Who is asking. Alone on loopback, one person has every role; anywhere else, everyone signs in."""

import ipaddress
import os
from urllib.parse import urlsplit

from geotutor.store import Actor, open_store
from kg.tables import Words
from solver.errors import InputError

COOKIE = "geotutor_session"


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def is_shared(bound: str | None, peer: str | None = None, host_header: str | None = None) -> bool:
    """The peer and the Host header catch a server that was bound some other way, or put behind a proxy unawares."""
    try:
        seen = [peer, host_header and urlsplit(f"//{host_header}").hostname]
    except ValueError:
        return True
    return bool(os.environ.get("GEOTUTOR_SHARED")) or not all(map(is_loopback, [bound, *filter(None, seen)]))


def identify(shared: bool, token: str | None) -> Actor | None:
    accounts = open_store().accounts
    if not shared:
        return accounts.local_actor()
    return accounts.actor_for(token) if token else None


def confirmed(password: str, again: str) -> str:
    """Nobody can reset a teacher's password, so a slip in typing it must be caught."""
    if password != again:
        raise InputError("password", Words("The two passwords are not the same.", "两次输入的密码不一样。"))
    return password
