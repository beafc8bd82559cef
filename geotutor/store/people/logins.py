"""What teachers, annotators and students have in common: a login, a secret, and sessions."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, insert, select, update

from geotutor.store.core.access import STAFF, load_actor
from geotutor.store.core.actor import Actor, Role
from geotutor.store.core.database import Database
from geotutor.store.core.errors import SignInError
from geotutor.store.core.hashing import digest, is_secret, new_token
from geotutor.store.core.limits import CREDENTIAL, fold
from geotutor.store.core.schema.people import LOCAL_ID, credentials, known_browsers, people, roles, sessions
from geotutor.store.people.throttle import Visitor, count_guess, forget_guesses, trust
from kg.tables import Words

LOCK = "accounts"  # nothing is slowly hashed while it is held
STAFF_SESSION = timedelta(days=14)
STUDENT_SESSION = timedelta(hours=12)  # a school's computer has another child at it tomorrow


def staff_login(name: str) -> str:
    return f"staff:{fold(name)}"


def student_login(code: str, nickname: str) -> str:
    # The code is hashed to a fixed length, so that no code and nickname can spell another pair's login.
    return f"student:{digest(code)[:16]}:{fold(nickname)}"


def is_taken(connection: Connection, login: str) -> bool:
    return connection.scalar(select(credentials.c.person_id).where(credentials.c.login == login)) is not None


def login_of(connection: Connection, person_id: int) -> str:
    return str(connection.execute(select(credentials.c.login).where(credentials.c.person_id == person_id)).scalar_one())


def staff_members(connection: Connection) -> list[Actor]:
    """The teachers and annotators who have accounts, oldest first."""
    ids = select(roles.c.person_id).where(roles.c.role.in_(STAFF), roles.c.person_id != LOCAL_ID)
    return [load_actor(connection, person_id) for person_id in sorted(set(connection.scalars(ids)))]


def add_person(
    connection: Connection, name: str, granted: Collection[Role], login: str, secret_hash: str, now: datetime
) -> int:
    added = connection.execute(insert(people).values(name=name, created_at=now).returning(people.c.id))
    person_id: int = added.scalar_one()
    connection.execute(insert(roles), [{"person_id": person_id, "role": role} for role in set(granted)])
    connection.execute(insert(credentials).values(person_id=person_id, login=login, secret_hash=secret_hash))
    forget_guesses(connection, login)  # a child may well have tried to sign in before joining
    return person_id


@contextmanager
def proven(
    database: Database, login: str, secret: str, visitor: Visitor, wrong: Words
) -> Iterator[tuple[Connection, int]]:
    """A transaction and the person's id, if the secret is the login's. The guess is throttled."""
    CREDENTIAL.check(secret)
    lookup = select(credentials).where(credentials.c.login == login)
    with database.writing(LOCK) as connection:
        count_guess(connection, login, visitor, database.now())
        stored = connection.execute(lookup).first()
    if not is_secret(secret, stored.secret_hash if stored else None):
        raise SignInError(wrong)
    with database.writing(LOCK) as connection:
        if stored is None or connection.execute(lookup).first() != stored:  # it was reset while we were hashing
            raise SignInError(wrong)
        trust(connection, stored.person_id, login, visitor)
        yield connection, stored.person_id


def replace_secret(connection: Connection, person_id: int, secret_hash: str) -> None:
    """Whoever knew the old one is signed out, and the new one can be tried at once."""
    connection.execute(update(credentials).where(credentials.c.person_id == person_id).values(secret_hash=secret_hash))
    for table in (sessions, known_browsers):
        connection.execute(delete(table).filter_by(person_id=person_id))
    forget_guesses(connection, login_of(connection, person_id))


def open_session(connection: Connection, person_id: int, now: datetime) -> str:
    token = new_token()
    life = STUDENT_SESSION if "student" in load_actor(connection, person_id).roles else STAFF_SESSION
    connection.execute(delete(sessions).where(sessions.c.expires_at <= now))
    connection.execute(insert(sessions).values(token_hash=digest(token), person_id=person_id, expires_at=now + life))
    return token
