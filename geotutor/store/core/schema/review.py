"""The tables of the queue and of corrections."""

from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Integer, LargeBinary, Table, Text, false

from geotutor.store.core.schema.columns import Moment, metadata, numbered, owner, required

queue_items = numbered(
    "queue_items",
    required("problem", JSON),  # as it was read
    Column("tree", Text),  # the one that was flagged or predicted
    required("fingerprint", Text, unique=True),  # of the text
    required("wording", Text, index=True),
    required("language", Text),
    required("state", Text, index=True),
    required("flagged", Integer),
    required("unsure", Integer),
    required("disputed", Integer),
    Column("expected", Text),  # the answer key
    Column("source", Text),  # the file or set that it was loaded from
    Column("file_tree", Text),
    Column("confidence", Float),
    Column("model_version", Text),
    required("matches_key", Boolean),
    required("added_at", Moment),
    required("words_of", Text, server_default="school"),  # or a `student`'s, or `unknown`: those can be deleted
    required("topic", Text, server_default="none"),
)
queue_pictures = Table(  # never a student's photo
    "queue_pictures", metadata, owner("item_id", "queue_items", primary_key=True), required("data", LargeBinary)
)
flags = numbered(
    "flags",
    Column("person_id", Integer, ForeignKey("people.id", ondelete="CASCADE"), index=True),  # never shown to annotators
    Column("item_id", Integer, ForeignKey("queue_items.id", ondelete="CASCADE"), index=True),  # none: for her alone
    required("why", Text),
    required("problem", JSON),
    Column("tree", Text),
    required("note", Text),
    required("made_at", Moment),
    required("is_seen", Boolean, default=False),  # by the student's teacher
)

leases = Table(
    "leases",
    metadata,
    owner("person_id", "people", primary_key=True),
    required("wording", Text, unique=True),
    required("expires_at", Moment),
)
skips = Table(
    "skips",
    metadata,
    owner("person_id", "people", primary_key=True),
    required("wording", Text, primary_key=True),
    required("skipped_at", Moment),
)
drafts = Table(
    "drafts",
    metadata,
    owner("person_id", "people", primary_key=True),
    owner("item_id", "queue_items", primary_key=True),
    required("problem", JSON),
    required("line", Text),
)

# Rows are only ever added, and go only with their item.
revisions = numbered(
    "revisions",
    owner("item_id", "queue_items", index=True),
    required("action", Text),
    Column("problem", JSON(none_as_null=True)),
    Column("tree", Text),
    Column("prediction", Text),
    required("model_version", Text),
    Column("author_id", Integer, ForeignKey("people.id", ondelete="SET NULL")),
    required("author", Text),
    required("made_at", Moment),
)
in_force = Table(
    "in_force", metadata, owner("item_id", "queue_items", primary_key=True), owner("revision_id", "revisions")
)
switches = Table("switches", metadata, required("name", Text, primary_key=True))  # those that are on

work_wordings = Table(
    "work_wordings", metadata, owner("work_id", "works", primary_key=True), required("wording", Text, index=True)
)
first_marks = Table(  # work as it stood before any correction, for when that is withdrawn
    "first_marks",
    metadata,
    owner("work_id", "works", primary_key=True),
    required("problem", JSON),
    required("tree", Text),
    required("moves", JSON),
)
consents = Table(
    "consents",
    metadata,
    owner("teacher_id", "people", primary_key=True),
    owner("revision_id", "revisions", primary_key=True),
    required("accepted", Boolean),
    required("is_lapsed", Boolean, server_default=false()),  # its correction was withdrawn or undone
)
withdrawal_notices = numbered(  # each stays until the teacher has read it
    "withdrawal_notices",
    owner("revision_id", "revisions"),
    owner("teacher_id", "people"),
    Column("student_id", Integer, ForeignKey("people.id", ondelete="CASCADE")),  # none: it changed a key of hers
)
first_keys = Table(  # an assigned problem as it stood before its teacher accepted a correction
    "first_keys",
    metadata,
    owner("teacher_id", "people", primary_key=True),
    required("fingerprint", Text, primary_key=True),
    required("wording", Text, index=True),
    required("problem", JSON),
    required("tree", Text),
)
