"""Who may reach what. Every answer comes from the database, never from what an Actor says of itself."""

from sqlalchemy import ColumnElement, Connection, Table, false, select

from geotutor.store.core.actor import Actor, Role
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.schema.people import LOCAL_ID, classes, enrolments, people, roles
from kg.tables import Words

STAFF: tuple[Role, ...] = ("teacher", "annotator")
LEARNERS: tuple[Role, ...] = ("student", "teacher")  # a teacher may try what her students will do
EVERYONE: tuple[Role, ...] = ("student", *STAFF)
NEEDS_ACCOUNT = Words("Make the first account and sign in to do this.", "请先创建第一个账号并登录。")
PEOPLE_WITH_ROLES = select(people.c.name, roles.c.role, enrolments.c.class_id).select_from(
    people.join(roles).outerjoin(enrolments)
)


def has_id(table: Table, number: int) -> ColumnElement[bool]:
    """An id may come from a link, so one too large for the database simply matches nothing."""
    return table.c.id == number if 0 < number < 2**31 else false()


def load_actor(connection: Connection, person_id: int) -> Actor:
    rows = connection.execute(PEOPLE_WITH_ROLES.where(has_id(people, person_id))).all()
    if not rows:
        raise Forbidden
    return Actor(person_id, rows[0].name, frozenset(row.role for row in rows), rows[0].class_id)


def require(connection: Connection, actor: Actor, *allowed: Role) -> Actor:
    """The actor as the database knows them, if they have one of these roles."""
    known = load_actor(connection, actor.id)
    if known.roles.isdisjoint(allowed):
        raise Forbidden
    return known


def require_account(connection: Connection, actor: Actor, *allowed: Role) -> Actor:
    """As `require`, but not the local person, who must never gain a way in from the network."""
    if actor.id == LOCAL_ID:
        raise Forbidden(NEEDS_ACCOUNT)
    return require(connection, actor, *allowed)


def require_own_class(connection: Connection, actor: Actor, class_id: int | None) -> None:
    require(connection, actor, "teacher")
    if class_id is None or teacher_of(connection, class_id) != actor.id:
        raise Forbidden


def require_own_student(connection: Connection, actor: Actor, student_id: int) -> None:
    require_own_class(connection, actor, load_actor(connection, student_id).class_id)


def require_sight_of(connection: Connection, actor: Actor, person_id: int | None) -> int:
    """The id of the person whose work is asked for: the actor (also for None), or one of her students."""
    if person_id is None or person_id == actor.id:
        return require(connection, actor, *LEARNERS).id
    require_own_student(connection, actor, person_id)
    return person_id


def teacher_for(connection: Connection, actor: Actor) -> int | None:
    """Whose problems and presets the actor practises with: a student's teacher's, or a teacher's own."""
    known = require(connection, actor, *LEARNERS)
    return known.id if known.class_id is None else teacher_of(connection, known.class_id)


def teacher_of(connection: Connection, class_id: int) -> int | None:
    return connection.execute(select(classes.c.teacher_id).where(has_id(classes, class_id))).scalar_one_or_none()
