"""The tables of teachers' problems, sets and assignments, and of students' work."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Date,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
    false,
)

from geotutor.store.core.schema.columns import Moment, metadata, numbered, owner, problem_columns, required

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
    Column("topic", Text),
    Index(None, "person_id", "fingerprint"),
)
attempts = numbered(
    "attempts",
    owner("work_id", "works"),
    required("position", Integer),
    required("kind", Text),
    required("typed", Text),
    required("verdict", Text),
    Column("mistake", Text),
    required("feedback", Text),
    Column("read_as", Text),
    Column("skill", Text),
    Column("correct", Boolean),
    required("made_at", Moment),
    required("stage", Text, server_default="unplaced"),
    Column("ending", Text),
    UniqueConstraint("work_id", "position"),
)
recent_problems = numbered(
    "recent_problems",
    owner("person_id", "people"),
    required("problem", JSON),
    required("fingerprint", Text),
    required("asked_at", Moment),
    UniqueConstraint("person_id", "fingerprint"),
)
teacher_problems = numbered(
    "teacher_problems",
    owner("teacher_id", "people"),
    *problem_columns(needs_tree=False),  # the fingerprint is of the words as they arrived, then :1 for a copy
    Column("answer", Text),
    required("status", Text),
    Column("readings", JSON),
    Column("reason", JSON),
    required("added_at", Moment),
    Column("differs_from", Integer),  # an earlier version, which may since have been deleted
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
    Column("set_id", Integer),  # it may since have been deleted, as may a problem's source
    Column("due_on", Date),
    required("is_for_some", Boolean, server_default=false()),  # for its assignees, and not the whole class
)
assignees = Table(
    "assignees",
    metadata,
    owner("assignment_id", "assignments", primary_key=True),
    owner("person_id", "people", primary_key=True),
)
assigned_problems = numbered(
    "assigned_problems",
    owner("assignment_id", "assignments", index=True),
    *problem_columns(needs_tree=False),
    Column("answer", Text),
    Column("source_id", Integer),
    Column("declined_key", Text),  # a digest of the later version that she chose not to give the class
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
teacher_marks = Table(  # kept apart from the results, so that marking a work again never undoes her word
    "teacher_marks",
    metadata,
    owner("work_id", "works", primary_key=True),
    Column("outcome", Text),
    required("comment", Text),
    required("moves_seen", Integer),
)
names_hidden = Table("names_hidden", metadata, owner("person_id", "people", primary_key=True))  # teachers who hide them
