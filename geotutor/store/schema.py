"""The tables as they are now. Every change here needs a migration, and a test holds the two together."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
)
from sqlalchemy.schema import SchemaItem

LOCAL_ID = 1  # the person on loopback, whom the first migration makes

# Named constraints, so that a later migration can alter them on either database.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


class Moment(TypeDecorator[datetime]):
    """A time, kept in UTC because SQLite forgets zones."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def numbered(name: str, *items: SchemaItem) -> Table:
    """A table whose ids rise and are never used again, so that an old link or Actor can't reach a newer row."""
    return Table(name, metadata, Column("id", Integer, primary_key=True), *items, sqlite_autoincrement=True)


def required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def owner(name: str, table: str, **options: Any) -> Column[Any]:
    """The row that this one belongs to, and is deleted with."""
    return Column(name, Integer, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, **options)


def problem_columns(*, needs_tree: bool = True) -> list[Column[Any]]:
    return [required("problem", JSON), Column("tree", Text, nullable=not needs_tree), required("fingerprint", Text)]


people = numbered("people", required("name", Text), Column("grade", Integer), required("created_at", Moment))
roles = Table(
    "roles", metadata, owner("person_id", "people", primary_key=True), required("role", Text, primary_key=True)
)
credentials = Table(
    "credentials",
    metadata,
    owner("person_id", "people", primary_key=True),
    required("login", Text, unique=True),
    required("secret_hash", Text),
)
sessions = Table(
    "sessions",
    metadata,
    required("token_hash", Text, primary_key=True),
    owner("person_id", "people", index=True),
    required("expires_at", Moment, index=True),
)
api_tokens = numbered(
    "api_tokens",
    owner("person_id", "people", index=True),
    required("token_hash", Text, unique=True),
    required("label", Text),
    required("created_at", Moment),
)
setup_codes = Table("setup_codes", metadata, required("code_hash", Text, primary_key=True))
guesses = Table(
    "guesses",
    metadata,
    required("login_hash", Text, primary_key=True),  # hashed, since people type passwords into the name's box
    required("failures", Integer),
    required("last_at", Moment, index=True),
)

classes = numbered(
    "classes",
    owner("teacher_id", "people", index=True),
    required("name", Text),
    required("code", Text, unique=True),
    required("grade", Integer),
    required("created_at", Moment),
)
enrolments = Table(
    "enrolments",
    metadata,
    owner("person_id", "people", primary_key=True),
    # No cascade: a class can't be deleted in a way that leaves its students' work behind with no teacher.
    Column("class_id", Integer, ForeignKey("classes.id"), nullable=False, index=True),
)
grade_overrides = Table(
    "grade_overrides",
    metadata,
    owner("teacher_id", "people", primary_key=True),
    required("grade", Integer, primary_key=True),
    required("formulas", JSON),
)

works = numbered(
    "works",
    owner("person_id", "people"),
    *problem_columns(),
    required("mode", Text),
    required("origin", Text),
    Column("skill", Text),
    required("state", Text),
    required("started_at", Moment),
    Column("ended_at", Moment),
    Index(None, "person_id", "fingerprint"),
)
attempts = numbered(
    "attempts",
    owner("work_id", "works"),
    required("position", Integer),
    required("task", Integer),
    required("kind", Text),
    required("typed", Text),
    required("verdict", Text),
    Column("mistake", Text),
    required("feedback", Text),
    Column("read_as", Text),
    Column("skill", Text),
    Column("correct", Boolean),
    required("made_at", Moment),
    UniqueConstraint("work_id", "position"),
)
teacher_problems = numbered(
    "teacher_problems",
    owner("teacher_id", "people"),
    *problem_columns(needs_tree=False),  # the fingerprint stays as it arrived, so that an edit can't admit a repeat
    Column("answer", Text),
    required("status", Text),
    Column("readings", JSON),
    Column("reason", JSON),
    required("added_at", Moment),
    UniqueConstraint("teacher_id", "fingerprint"),
)
problem_pictures = numbered(
    "problem_pictures", owner("problem_id", "teacher_problems", index=True), required("data", LargeBinary)
)
problem_sets = numbered(
    "problem_sets",
    owner("teacher_id", "people", index=True),
    required("name", Text),
    Column("confirmed_key", Text),  # a digest, so that any later change to the key undoes the confirmation
    required("created_at", Moment),
)
set_members = Table(
    "set_members",
    metadata,
    owner("set_id", "problem_sets", primary_key=True),
    owner("problem_id", "teacher_problems", primary_key=True, index=True),
    required("position", Integer),
)

# An assignment has its own copy of each problem, and each student's work its own copy with the numbers drawn.
assignments = numbered(
    "assignments",
    owner("class_id", "classes", index=True),
    required("name", Text),
    required("own_numbers", Boolean),
    required("solutions", Text),
    required("created_at", Moment),
)
assigned_problems = numbered(
    "assigned_problems",
    owner("assignment_id", "assignments", index=True),
    *problem_columns(needs_tree=False),
    Column("answer", Text),
)
assigned_pictures = numbered(
    "assigned_pictures", owner("problem_id", "assigned_problems", index=True), required("data", LargeBinary)
)
# Written with every move, so that a report reads one row for each student and problem and replays nothing.
results = Table(
    "results",
    metadata,
    owner("work_id", "works", primary_key=True),
    owner("problem_id", "assigned_problems"),
    owner("person_id", "people", index=True),
    required("outcome", Text),
    required("wrong_tries", Integer),
    Column("first_wrong", Text),
    Column("first_mistake", Text),
    Column("last_mistake", Text),
    UniqueConstraint("problem_id", "person_id"),
)
