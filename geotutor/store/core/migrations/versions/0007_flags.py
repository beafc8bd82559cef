"""A flag records who sent it, an item whose words it holds, and a withdrawal can be undone and is told to teachers.

Wording keys and topics are not set here: the store works them out again whenever it opens with another reader.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def required(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def create(name: str, owners: dict[str, str], *columns: sa.Column[Any]) -> sa.Table:
    keys = (
        sa.ForeignKeyConstraint([column], [f"{table}.id"], name=f"fk_{name}_{column}", ondelete="CASCADE")
        for column, table in owners.items()
    )
    primary = sa.PrimaryKeyConstraint("id", name=f"pk_{name}")
    return op.create_table(name, required("id", sa.Integer), *columns, *keys, primary, sqlite_autoincrement=True)


def upgrade() -> None:
    op.add_column("queue_items", required("words_of", sa.Text, server_default="school"))
    op.add_column("queue_items", required("topic", sa.Text, server_default="none"))
    op.add_column("consents", required("is_lapsed", sa.Boolean, server_default=sa.false()))
    flags = create(
        "flags",
        {"person_id": "people", "item_id": "queue_items"},
        sa.Column("person_id", sa.Integer),
        sa.Column("item_id", sa.Integer),
        required("why", sa.Text),
        required("problem", sa.JSON),
        sa.Column("tree", sa.Text),
        required("note", sa.Text),
        required("made_at", sa.DateTime),
        required("is_seen", sa.Boolean),
    )
    for column in ("person_id", "item_id"):
        op.create_index(f"ix_flags_{column}", "flags", [column])
    create(
        "withdrawal_notices",
        {"revision_id": "revisions", "teacher_id": "people", "student_id": "people"},
        required("revision_id", sa.Integer),
        required("teacher_id", sa.Integer),
        sa.Column("student_id", sa.Integer),
    )

    connection, tables = op.get_bind(), sa.MetaData()
    items, notes, works, own, assigned = (
        sa.Table(name, tables, autoload_with=connection)
        for name in ("queue_items", "queue_notes", "works", "teacher_problems", "assigned_problems")
    )
    for row in connection.execute(sa.select(items, notes.c.note).join(notes).order_by(notes.c.id)).all():
        flag = {"item_id": row.id, "problem": row.problem, "note": row.note, "made_at": row.added_at}
        connection.execute(sa.insert(flags).values(**flag, why="flagged", is_seen=True))
    op.drop_table("queue_notes")

    # Who sent an item was not recorded. Unless its text is known to be the school's, a student may have typed it.
    given_out = sa.select(works.c.problem).where(works.c.mode != "guide")
    queries = sa.select(own.c.problem), sa.select(assigned.c.problem), given_out
    schools = {problem["text"] for query in queries for problem in connection.scalars(query)}
    for row in connection.execute(sa.select(items).filter_by(source=None, expected=None, disputed=0)).all():
        if (row.flagged or row.unsure) and row.problem["text"] not in schools:
            connection.execute(items.update().filter_by(id=row.id).values(words_of="unknown"))
