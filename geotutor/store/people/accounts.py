"""Making accounts and signing in. Whatever signs a person in returns a session's token, for `actor_for`."""

import string
from collections.abc import Collection

from sqlalchemy import Connection, delete, insert, select, update

from geotutor.store.core.access import STAFF, load_actor, require_account, require_own_student
from geotutor.store.core.actor import Actor, Role
from geotutor.store.core.database import Database
from geotutor.store.core.errors import SignInError
from geotutor.store.core.hashing import digest, hash_secret, new_code, new_readable_secret
from geotutor.store.core.limits import NAME, PASSWORD, checked_pin, fold, fold_code
from geotutor.store.core.schema import metadata
from geotutor.store.core.schema.people import (
    LOCAL_ID,
    api_tokens,
    enrolments,
    people,
    roles,
    sessions,
    setup_codes,
)
from geotutor.store.people import logins
from geotutor.store.people.joining import class_to_join
from geotutor.store.people.logins import LOCK, staff_login, student_login
from geotutor.store.people.lookalikes import looks_like_any
from geotutor.store.people.throttle import PROGRAM, Visitor, count_guess, count_join, forget_guesses, trust
from kg.tables import Words
from solver.errors import InputError

SETUP_LOGIN = "setup"

WRONG_PASSWORD = Words("The name or the password is not right.", "名字或密码不对。")
WRONG_OLD_PASSWORD = Words("The old password is not right.", "原来的密码不对。")
WRONG_PIN = Words(
    "The class code, nickname or PIN is not right. If this is your first time, press “I'm new”. "
    "If you forgot your PIN, ask your teacher.",
    "班级码、昵称或 PIN 码不对。第一次来请点“我是新同学”。如果忘了 PIN 码，请找老师。",
)
WRONG_SETUP_CODE = Words(
    "That is not the code that the terminal printed last, or it has been used.",
    "这不是终端最近一次显示的设置码，或者它已经用过了。",
)
NAME_TAKEN = Words(
    "There is already an account with that name, or one very like it.", "已经有账号用了相同或很像的名字。"
)
NICKNAME_TAKEN = Words(
    "Someone in this class has that nickname. If it is you, press “I've joined before”. If not, pick another one.",
    "班里已经有人用了这个昵称。如果是你，请点“我加入过了”；如果不是，请换一个。",
)
BAD_ROLES = Words("An account is a teacher, an annotator, or both.", "账号必须是教师、标注员，或两者都是。")


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def local_actor(self) -> Actor:
        """The one person on loopback. They have every role, and no login."""
        with self._database.reading() as connection:
            return load_actor(connection, LOCAL_ID)

    def teachers(self) -> list[Actor]:
        """Those with accounts, for the command line, whose user can read the database anyway."""
        with self._database.reading() as connection:
            return [member for member in logins.staff_members(connection) if "teacher" in member.roles]

    def needs_setup(self) -> bool:
        with self._database.reading() as connection:
            return not _has_staff(connection)

    def setup_code(self) -> str | None:
        """A one-time code for the terminal alone to show, in place of any earlier one. None once an account exists."""
        code = new_readable_secret()
        with self._database.writing(LOCK) as connection:
            if _has_staff(connection):
                return None
            connection.execute(delete(setup_codes))
            connection.execute(insert(setup_codes).values(code_hash=digest(fold_code(code))))
            forget_guesses(connection, SETUP_LOGIN)
        return code

    def create_first(self, code: str, name: str, password: str, visitor: Visitor = PROGRAM) -> str:
        """Make the first account, a teacher and annotator, give it the local person's data, and sign it in."""
        name, password, code = NAME.line(name), PASSWORD.check(password), fold_code(code)
        with self._database.writing(LOCK) as connection:
            count_guess(connection, SETUP_LOGIN, visitor, self._database.now())
        secret_hash = hash_secret(password)
        with self._database.writing(LOCK) as connection:
            if not connection.execute(delete(setup_codes).where(setup_codes.c.code_hash == digest(code))).rowcount:
                raise SignInError(WRONG_SETUP_CODE)
            now = self._database.now()
            person_id = logins.add_person(connection, name, STAFF, staff_login(name), secret_hash, now)
            _hand_over_local_data(connection, person_id)
            trust(connection, person_id, staff_login(name), visitor)
            return logins.open_session(connection, person_id, now)

    def add(self, actor: Actor, name: str, password: str, granted: Collection[Role]) -> Actor:
        """A teacher adds a teacher, an annotator, or someone who is both."""
        with self._database.reading() as connection:
            require_account(connection, actor, "teacher")
        if not granted or not set(granted) <= set(STAFF):
            raise InputError("roles", BAD_ROLES)
        name, secret_hash = NAME.line(name), hash_secret(PASSWORD.check(password))
        with self._database.writing(LOCK) as connection:
            login, others = staff_login(name), [member.name for member in logins.staff_members(connection)]
            if logins.is_taken(connection, login) or looks_like_any(name, others):
                raise SignInError(NAME_TAKEN)
            person_id = logins.add_person(connection, name, granted, login, secret_hash, self._database.now())
            return load_actor(connection, person_id)

    def sign_in(self, name: str, password: str, visitor: Visitor = PROGRAM) -> str:
        return self._sign_in(staff_login(name), password, visitor, WRONG_PASSWORD)

    def change_password(self, actor: Actor, old: str, new: str, visitor: Visitor = PROGRAM) -> str:
        """Ends all the actor's sessions, and returns a new one."""
        with self._database.reading() as connection:
            require_account(connection, actor, *STAFF)
            login = logins.login_of(connection, actor.id)
        secret_hash = hash_secret(PASSWORD.check(new))
        with logins.proven(self._database, login, old, visitor, WRONG_OLD_PASSWORD) as (connection, person_id):
            logins.replace_secret(connection, person_id, secret_hash)
            trust(connection, person_id, login, visitor)
            return logins.open_session(connection, person_id, self._database.now())

    def join(self, code: str, nickname: str, pin: str, visitor: Visitor = PROGRAM) -> str:
        """Make a student in the class with this code, and sign them in."""
        code, nickname, pin = fold_code(code), NAME.line(nickname), checked_pin(pin)
        secret_hash, login = hash_secret(pin), student_login(code, nickname)
        with self._database.writing(LOCK) as connection:
            if logins.is_taken(connection, login):
                raise SignInError(NICKNAME_TAKEN)
            class_id, now = class_to_join(connection, code, nickname), self._database.now()
            count_join(connection, class_id, visitor, now)
            person_id = logins.add_person(connection, nickname, ["student"], login, secret_hash, now)
            connection.execute(insert(enrolments).values(person_id=person_id, class_id=class_id))
            trust(connection, person_id, login, visitor)
            return logins.open_session(connection, person_id, now)

    def sign_in_student(self, code: str, nickname: str, pin: str, visitor: Visitor = PROGRAM) -> str:
        return self._sign_in(student_login(fold_code(code), nickname), fold(pin), visitor, WRONG_PIN)

    def unlock(self, actor: Actor, student_id: int) -> None:
        """End a student's wait after wrong guesses. Their PIN stays."""
        with self._database.writing(LOCK) as connection:
            require_own_student(connection, actor, student_id)
            forget_guesses(connection, logins.login_of(connection, student_id))

    def reset_pin(self, actor: Actor, student_id: int) -> str:
        """A new PIN for the teacher to pass on. It ends the student's sessions, and any wait."""
        with self._database.reading() as connection:
            require_own_student(connection, actor, student_id)
        pin = new_code(6, string.digits)
        secret_hash = hash_secret(pin)
        with self._database.writing(LOCK) as connection:
            logins.replace_secret(connection, student_id, secret_hash)
        return pin

    def actor_for(self, token: str) -> Actor | None:
        """Whose session or API token this is, if it is still good. Ask on every request: sessions can be ended."""
        hashed, now = digest(token), self._database.now()
        by_session = select(sessions.c.person_id).where(sessions.c.token_hash == hashed, sessions.c.expires_at > now)
        by_api_token = select(api_tokens.c.person_id).where(api_tokens.c.token_hash == hashed)
        with self._database.reading() as connection:
            person_id = connection.scalar(by_session.union_all(by_api_token))
            return None if person_id is None else load_actor(connection, person_id)

    def sign_out(self, token: str) -> None:
        with self._database.writing(LOCK) as connection:
            connection.execute(delete(sessions).where(sessions.c.token_hash == digest(token)))

    def _sign_in(self, login: str, secret: str, visitor: Visitor, wrong: Words) -> str:
        with logins.proven(self._database, login, secret, visitor, wrong) as (connection, person_id):
            return logins.open_session(connection, person_id, self._database.now())


def _has_staff(connection: Connection) -> bool:
    staff = select(roles.c.person_id).where(roles.c.role.in_(STAFF), roles.c.person_id != LOCAL_ID)
    return connection.scalar(staff.limit(1)) is not None


def _hand_over_local_data(connection: Connection, person_id: int) -> None:
    """It follows the foreign keys, so that a table added later is handed over too."""
    for table in metadata.sorted_tables:
        for key in table.foreign_keys:
            if key.references(people) and table is not roles:
                connection.execute(update(table).where(key.parent == LOCAL_ID).values({key.parent: person_id}))
    grade = connection.scalar(select(people.c.grade).where(people.c.id == LOCAL_ID))
    connection.execute(update(people).where(people.c.id == person_id).values(grade=grade))
