"""The tables of people, their sign-in and their classes."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    Table,
    Text,
)

from geotutor.store.core.schema.columns import Moment, metadata, numbered, owner, required

LOCAL_ID = 1  # the person on loopback, whom the first migration makes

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
tries = numbered(  # the last day's wrong guesses and joins
    "tries",
    required("login_hash", Text, index=True),  # hashed, since people type passwords into the name's box
    required("browser_hash", Text, index=True),
    required("address_hash", Text),
    required("made_at", Moment, index=True),
)
known_browsers = Table(
    "known_browsers",
    metadata,
    owner("person_id", "people", primary_key=True),
    required("browser_hash", Text, primary_key=True),
)

classes = numbered(
    "classes",
    owner("teacher_id", "people", index=True),
    required("name", Text),
    required("code", Text, unique=True),
    required("grade", Integer),
    required("created_at", Moment),
)
joining_rules = Table(  # a class with no row is open, with the usual number of places
    "joining_rules",
    metadata,
    owner("class_id", "classes", primary_key=True),
    required("is_open", Boolean),
    required("places", Integer),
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
