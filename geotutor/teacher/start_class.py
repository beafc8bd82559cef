"""Start class: the step from one person on one computer to a teacher with an account and a class."""

from urllib.parse import urlencode

import segno

from geotutor.store import Store
from geotutor.store.core.limits import CLASS_NAME, checked_grade
from geotutor.store.people.throttle import PROGRAM, Visitor
from kg.tables import Words
from solver.errors import InputError

HAS_ACCOUNTS = Words("There is an account here already. Sign in with it.", "这里已经有账号了，请直接登录。")


def make_first_teacher(
    store: Store, name: str, password: str, new_class: tuple[str, int] | None, visitor: Visitor = PROGRAM
) -> str:
    """Her session's token. The caller must know that she is at this computer: that stands in for the one-time code."""
    if new_class:  # refused now, and not once the account has been made
        CLASS_NAME.line(new_class[0]), checked_grade(new_class[1])
    if not (code := store.accounts.setup_code()):
        raise InputError("accounts", HAS_ACCOUNTS)
    token = store.accounts.create_first(code, name, password, visitor)
    if new_class and (teacher := store.accounts.actor_for(token)):
        store.classes.create(teacher, *new_class)
    return token


def join_link(base_url: str, class_code: str) -> str:
    return f"{base_url.rstrip('/')}/?{urlencode({'code': class_code})}"


def qr_picture(link: str) -> str:
    """As a data URL. Black on white in either theme, since some cameras can't read the reverse."""
    return segno.make_qr(link, error="m").png_data_uri(scale=10, border=3)
