"""Teachers' problems gain a status, a key and pictures; sets, assignments and their results are new."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _rebuild_teacher_problems()
    _numbered(
        "problem_sets",
        *_owner("problem_sets", "teacher_id", "people"),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("confirmed_key", sa.Text()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
    )
    op.create_table(
        "set_members",
        *_owner("set_members", "set_id", "problem_sets"),
        *_owner("set_members", "problem_id", "teacher_problems"),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("set_id", "problem_id", name="pk_set_members"),
    )
    _numbered(
        "assignments",
        *_owner("assignments", "class_id", "classes"),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("own_numbers", sa.Boolean(), nullable=False),
        sa.Column("solutions", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
    )
    _numbered(
        "assigned_problems",
        *_owner("assigned_problems", "assignment_id", "assignments"),
        *_problem_columns(),
        sa.Column("answer", sa.Text()),
    )
    for table, owner in (("problem_pictures", "teacher_problems"), ("assigned_pictures", "assigned_problems")):
        _numbered(table, *_owner(table, "problem_id", owner), sa.Column("data", sa.LargeBinary(), nullable=False))
    op.create_table(
        "results",
        *_owner("results", "work_id", "works"),
        *_owner("results", "problem_id", "assigned_problems"),
        *_owner("results", "person_id", "people"),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("wrong_tries", sa.Integer(), nullable=False),
        sa.Column("first_wrong", sa.Text()),
        sa.Column("first_mistake", sa.Text()),
        sa.Column("last_mistake", sa.Text()),
        sa.PrimaryKeyConstraint("work_id", name="pk_results"),
        sa.UniqueConstraint("problem_id", "person_id", name="uq_results_problem_id_person_id"),
    )
    for table, column in (
        ("problem_sets", "teacher_id"),
        ("set_members", "problem_id"),
        ("assignments", "class_id"),
        ("assigned_problems", "assignment_id"),
        ("problem_pictures", "problem_id"),
        ("assigned_pictures", "problem_id"),
        ("results", "person_id"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])


def _rebuild_teacher_problems() -> None:
    """SQLite can't make a column optional in place. Nothing referred to these rows, and their teachers chose them."""
    connection = op.get_bind()
    old = sa.Table("teacher_problems", sa.MetaData(), autoload_with=connection)
    kept = [column for column in old.c if column.name != "id"]
    rows = [{**row, "status": "approved"} for row in connection.execute(sa.select(*kept).order_by(old.c.id)).mappings()]
    op.drop_table("teacher_problems")
    new = _numbered(
        "teacher_problems",
        *_owner("teacher_problems", "teacher_id", "people"),
        *_problem_columns(),
        sa.Column("answer", sa.Text()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("readings", sa.JSON()),
        sa.Column("reason", sa.JSON()),
        sa.Column("added_at", sa.DateTime(), nullable=False),
        sa.UniqueConstraint("teacher_id", "fingerprint", name="uq_teacher_problems_teacher_id_fingerprint"),
    )
    op.bulk_insert(new, rows)


def _numbered(name: str, *items: Any) -> sa.Table:
    key = sa.Column("id", sa.Integer(), nullable=False), sa.PrimaryKeyConstraint("id", name=f"pk_{name}")
    return op.create_table(name, *key, *items, sqlite_autoincrement=True)


def _owner(table: str, column: str, owner: str) -> list[Any]:
    key = sa.ForeignKeyConstraint([column], [f"{owner}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE")
    return [sa.Column(column, sa.Integer(), nullable=False), key]


def _problem_columns() -> list[Any]:
    return [
        sa.Column("problem", sa.JSON(), nullable=False),
        sa.Column("tree", sa.Text()),
        sa.Column("fingerprint", sa.Text(), nullable=False),
    ]
