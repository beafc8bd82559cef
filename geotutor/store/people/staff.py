"""Teachers and annotators: listing them, resetting a forgotten password, and removing one who has left."""

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    PrimaryKeyConstraint,
    Table,
    UniqueConstraint,
    and_,
    delete,
    false,
    or_,
    select,
    true,
    update,
)

from geotutor.store.core.access import STAFF, load_actor, require_account
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.hashing import hash_secret, new_readable_secret
from geotutor.store.core.schema import metadata
from geotutor.store.core.schema.coursework import assigned_problems, set_members, teacher_problems
from geotutor.store.core.schema.people import people
from geotutor.store.people import logins
from geotutor.store.people.logins import LOCK
from geotutor.store.people.throttle import PROGRAM, Visitor, forget_guesses
from kg.tables import Words

WRONG_OWN_PASSWORD = Words("Your own password is not right.", "你自己的密码不对。")


class Staff:
    def __init__(self, database: Database) -> None:
        self._database = database

    def everyone(self) -> list[Actor]:
        """For the command line, whose user can read the database anyway."""
        with self._database.reading() as connection:
            return logins.staff_members(connection)

    def reset_from_terminal(self, person_id: int) -> str:
        """A new password, for the command line. It ends the person's sessions, and any wait."""
        password = new_readable_secret()
        secret_hash = hash_secret(password)
        with self._database.writing(LOCK) as connection:
            _require_staff(connection, person_id)
            logins.replace_secret(connection, person_id, secret_hash)
        return password

    def colleagues(self, actor: Actor) -> list[Actor]:
        with self._database.reading() as connection:
            require_account(connection, actor, "teacher")
            return [member for member in logins.staff_members(connection) if member.id != actor.id]

    def reset_password(self, actor: Actor, person_id: int, own_password: str, visitor: Visitor = PROGRAM) -> str:
        """A new password for a teacher to pass to her colleague."""
        self._confirm(actor, person_id, own_password, visitor)
        return self.reset_from_terminal(person_id)

    def remove(self, actor: Actor, person_id: int, own_password: str, visitor: Visitor = PROGRAM) -> None:
        """Delete a colleague's account. The actor takes over their classes, problems and sets."""
        self._confirm(actor, person_id, own_password, visitor)
        with self._database.writing(LOCK) as connection:
            _require_colleague(connection, actor, person_id)  # again, or two teachers could remove each other
            _hand_over_teaching(connection, person_id, actor.id)
            forget_guesses(connection, logins.login_of(connection, person_id))
            connection.execute(delete(people).filter_by(id=person_id))
        self._database.erase_deleted()

    def _confirm(self, actor: Actor, person_id: int, own_password: str, visitor: Visitor) -> None:
        """The password is asked again, because a teacher's computer is often left signed in near children."""
        with self._database.reading() as connection:
            _require_colleague(connection, actor, person_id)
            login = logins.login_of(connection, actor.id)
        with logins.proven(self._database, login, own_password, visitor, WRONG_OWN_PASSWORD):
            pass


def _require_staff(connection: Connection, person_id: int) -> None:
    require_account(connection, load_actor(connection, person_id), *STAFF)


def _require_colleague(connection: Connection, actor: Actor, person_id: int) -> None:
    require_account(connection, actor, "teacher")
    _require_staff(connection, person_id)
    if person_id == actor.id:
        raise Forbidden


def _hand_over_teaching(connection: Connection, leaver: int, heir: int) -> None:
    """Move each row that a teacher owns. Where both have one, such as the same problem, the heir's stands."""
    _keep_other_versions(connection, leaver, heir)
    for table in (table for table in metadata.sorted_tables if "teacher_id" in table.c):
        heirs = table.alias()
        twin = select(heirs).where(heirs.c.teacher_id == heir, _clash(table, heirs))
        if table is teacher_problems:
            pairs = twin.with_only_columns(table.c.id, heirs.c.id).where(table.c.teacher_id == leaver)
            for old, new in connection.execute(pairs).all():
                connection.execute(update(set_members).filter_by(problem_id=old).values(problem_id=new))
                connection.execute(update(assigned_problems).filter_by(source_id=old).values(source_id=new))
        connection.execute(update(table).where(table.c.teacher_id == leaver, ~twin.exists()).values(teacher_id=heir))


def _keep_other_versions(connection: Connection, leaver: int, heir: int) -> None:
    """A problem that both imported, and that one has changed, is two problems: neither's sets may be rewritten."""
    heirs = {row.fingerprint: row for row in connection.execute(select(teacher_problems).filter_by(teacher_id=heir))}
    for row in connection.execute(select(teacher_problems).filter_by(teacher_id=leaver)).all():
        twin = heirs.get(row.fingerprint)
        if twin and (twin.problem, twin.tree, twin.answer) != (row.problem, row.tree, row.answer):
            apart = update(teacher_problems).filter_by(id=row.id)
            connection.execute(apart.values(fingerprint=f"{row.fingerprint}:from {row.id}"))


def _clash(table: Table, other: FromClause) -> ColumnElement[bool]:
    """Whether two rows would break a uniqueness rule if one teacher owned both."""
    keys = [rule.columns for rule in table.constraints if isinstance(rule, PrimaryKeyConstraint | UniqueConstraint)]
    rests = [{column.name for column in key} - {"teacher_id"} for key in keys if "teacher_id" in key]
    return or_(false(), *(and_(true(), *(table.c[name] == other.c[name] for name in rest)) for rest in rests))
