"""Growing waits after wrong guesses, for each login, whether or not anyone has it. Call under the accounts' lock."""

import math
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, insert, select

from geotutor.store.core.errors import SignInError
from geotutor.store.core.hashing import digest
from geotutor.store.core.schema.people import guesses
from kg.tables import Words

FREE_GUESSES = 5
WAITS = (1, 2, 4, 8, 16, 32, 60)  # minutes; the last repeats
MEMORY = timedelta(days=1)

WAIT_A_MINUTE = Words("Too many wrong tries. Wait 1 minute, then try again.", "错的次数太多了。请等 1 分钟再试。")
WAIT = Words(
    "Too many wrong tries. Wait {minutes} minutes, then try again.", "错的次数太多了。请等 {minutes} 分钟再试。"
)


def count_guess(connection: Connection, login: str, now: datetime) -> None:
    """Count a guess as wrong before it is checked, so that guesses sent together can't all slip through.

    Raises SignInError during a wait. That isn't counted, so hammering doesn't lengthen the wait.
    """
    connection.execute(delete(guesses).where(guesses.c.last_at < now - MEMORY))
    earlier = connection.execute(select(guesses).where(guesses.c.login_hash == digest(login))).first()
    if earlier and earlier.failures >= FREE_GUESSES:
        wait = WAITS[min(earlier.failures - FREE_GUESSES, len(WAITS) - 1)]
        minutes = math.ceil(wait - (now - earlier.last_at) / timedelta(minutes=1))
        if minutes > 0:
            raise SignInError(WAIT if minutes > 1 else WAIT_A_MINUTE, minutes=minutes)
    forget_guesses(connection, login)
    failures = earlier.failures + 1 if earlier else 1
    connection.execute(insert(guesses).values(login_hash=digest(login), failures=failures, last_at=now))


def forget_guesses(connection: Connection, login: str) -> None:
    connection.execute(delete(guesses).where(guesses.c.login_hash == digest(login)))
