"""Growing waits after wrong guesses. Call these under the accounts' lock.

The wait falls on the browser that guessed, so that a classmate can't lock anyone out. A guesser can clear cookies,
so each login also has a larger allowance for an address, and one in all. Neither applies in a browser where the
login's owner has signed in before. An address alone is never made to wait: a whole school may share one.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from geotutor.store.core.errors import SignInError
from geotutor.store.core.hashing import digest
from geotutor.store.core.schema.people import credentials, known_browsers, tries
from kg.tables import Words

FREE_GUESSES = 5  # at one login, from one browser
FREE_FOR_ADDRESS = 15  # at one login, from all the unknown browsers at one address
FREE_FOR_LOGIN = 30  # at one login, from all unknown browsers
FREE_FOR_BROWSER = 20  # at all logins, from one browser
FREE_JOINS = 5  # of one class, from one browser, which a few children may share
WAITS = (1, 2, 4, 8, 16, 32, 60)  # minutes; the last repeats
MEMORY = timedelta(days=1)

WAIT = Words(
    "Too many wrong tries. Wait {minutes} minute{s}, then try again.", "错的次数太多了。请等 {minutes} 分钟再试。"
)
WAIT_TO_JOIN = Words(
    "Many people have joined from this computer. Wait {minutes} minute{s}, or ask your teacher.",
    "已经有好几个人用这台电脑加入了。请等 {minutes} 分钟，或者找老师。",
)


@dataclass(frozen=True)
class Visitor:
    """Where a request comes from: an IP address, and the random cookie that tells browsers apart."""

    address: str
    browser: str = ""

    @property
    def browser_hash(self) -> str:
        """Visitors with no cookie count as one browser at each address."""
        return digest(f"browser:{self.browser}" if self.browser else f"address:{self.address}")


PROGRAM = Visitor("")  # a caller on the server itself, such as the demo


def count_guess(connection: Connection, login: str, visitor: Visitor, now: datetime) -> None:
    """Count a guess as wrong before it is checked, so that guesses sent together can't all slip through.

    Raises SignInError during a wait. That isn't counted, so hammering doesn't lengthen the wait.
    """
    at_login, from_browser = _at(login), tries.c.browser_hash == visitor.browser_hash
    allowances: list[tuple[ColumnElement[bool], int]] = [(at_login & from_browser, FREE_GUESSES)]
    if not _is_known(connection, login, visitor):
        from_address = tries.c.address_hash == digest(visitor.address)
        allowances += [
            (at_login & from_address, FREE_FOR_ADDRESS),
            (at_login, FREE_FOR_LOGIN),
            (from_browser, FREE_FOR_BROWSER),
        ]
    _count(connection, login, visitor, now, allowances, WAIT)


def count_join(connection: Connection, class_id: int, visitor: Visitor, now: datetime) -> None:
    """Raises SignInError if this browser must wait before it makes another student."""
    if visitor != PROGRAM:
        earlier = _at(_joining(class_id)) & (tries.c.browser_hash == visitor.browser_hash)
        _count(connection, _joining(class_id), visitor, now, [(earlier, FREE_JOINS)], WAIT_TO_JOIN)


def trust(connection: Connection, person_id: int, login: str, visitor: Visitor) -> None:
    """Remember the browser that a person signed in from, and forget its wrong guesses. Other browsers' stay."""
    connection.execute(delete(tries).where(_at(login), tries.c.browser_hash == visitor.browser_hash))
    if visitor.browser and not _is_known(connection, login, visitor):
        connection.execute(insert(known_browsers).values(person_id=person_id, browser_hash=visitor.browser_hash))


def forget_guesses(connection: Connection, login: str) -> None:
    connection.execute(delete(tries).where(_at(login)))


def forget_joins(connection: Connection, class_id: int) -> None:
    forget_guesses(connection, _joining(class_id))


def much_guessed(connection: Connection, logins: Iterable[str], now: datetime) -> set[str]:
    """The logins with enough wrong guesses that someone may have to wait."""
    recent = select(tries.c.login_hash).where(tries.c.made_at >= now - MEMORY).group_by(tries.c.login_hash)
    hashes = set(connection.scalars(recent.having(func.count() >= FREE_GUESSES)))
    return {login for login in logins if digest(login) in hashes}


def _count(
    connection: Connection,
    login: str,
    visitor: Visitor,
    now: datetime,
    allowances: Iterable[tuple[ColumnElement[bool], int]],
    refusal: Words,
) -> None:
    connection.execute(delete(tries).where(tries.c.made_at < now - MEMORY))
    if minutes := max(_minutes_to_wait(connection, earlier, free, now) for earlier, free in allowances):
        raise SignInError(refusal, minutes=minutes, s="s" * (minutes > 1))
    source = {"browser_hash": visitor.browser_hash, "address_hash": digest(visitor.address)}
    connection.execute(insert(tries).values(login_hash=digest(login), made_at=now, **source))


def _minutes_to_wait(connection: Connection, earlier: ColumnElement[bool], free: int, now: datetime) -> int:
    times: list[datetime] = list(connection.scalars(select(tries.c.made_at).where(earlier)))
    if len(times) < free:
        return 0
    wait = WAITS[min(len(times) - free, len(WAITS) - 1)]
    return max(0, math.ceil(wait - (now - max(times)) / timedelta(minutes=1)))


def _is_known(connection: Connection, login: str, visitor: Visitor) -> bool:
    owner = select(credentials.c.person_id).where(credentials.c.login == login).scalar_subquery()
    known = select(known_browsers).filter_by(person_id=owner, browser_hash=visitor.browser_hash)
    return connection.execute(known).first() is not None


def _at(login: str) -> ColumnElement[bool]:
    return tries.c.login_hash == digest(login)


def _joining(class_id: int) -> str:
    return f"join:{class_id}"
