"""Due dates, work for some of a class, a teacher's own marks, and the way from an assignment back to its set."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def create_table(name: str, owners: dict[str, str], *columns: sa.Column[Any]) -> None:
    """Its key is the rows that it belongs to."""
    op.create_table(
        name,
        *(required(column, sa.Integer) for column in owners),
        *columns,
        sa.PrimaryKeyConstraint(*owners, name=f"pk_{name}"),
        *(
            sa.ForeignKeyConstraint([column], [f"{table}.id"], name=f"fk_{name}_{column}", ondelete="CASCADE")
            for column, table in owners.items()
        ),
    )


def upgrade() -> None:
    op.add_column("teacher_problems", sa.Column("differs_from", sa.Integer))
    op.add_column("assignments", sa.Column("set_id", sa.Integer))
    op.add_column("assignments", sa.Column("due_on", sa.Date))
    op.add_column("assignments", sa.Column("is_for_some", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("assigned_problems", sa.Column("source_id", sa.Integer))
    op.add_column("assigned_problems", sa.Column("declined_key", sa.Text))
    create_table("assignees", {"assignment_id": "assignments", "person_id": "people"})
    create_table("names_hidden", {"person_id": "people"})
    create_table(
        "teacher_marks",
        {"work_id": "works"},
        sa.Column("outcome", sa.Text),
        required("comment", sa.Text),
        required("moves_seen", sa.Integer),
    )
    _link_to_sources(op.get_bind())


def _link_to_sources(connection: sa.Connection) -> None:
    """By the set's name and the problem's words, where just one of the teacher's has them."""
    tables = sa.MetaData()
    classes, sets, own, assignments, assigned = (
        sa.Table(name, tables, autoload_with=connection)
        for name in ("classes", "problem_sets", "teacher_problems", "assignments", "assigned_problems")
    )
    set_ids = {(row.teacher_id, row.name): row.id for row in connection.execute(sa.select(sets))}
    problem_ids: dict[tuple[int, str], int | None] = {}
    for row in connection.execute(sa.select(own)):
        words = row.teacher_id, row.problem["text"]
        problem_ids[words] = None if words in problem_ids else row.id
    for given in connection.execute(sa.select(assignments, classes.c.teacher_id).join(classes)).all():
        set_id = set_ids.get((given.teacher_id, given.name))
        connection.execute(sa.update(assignments).filter_by(id=given.id).values(set_id=set_id))
        for row in connection.execute(sa.select(assigned).filter_by(assignment_id=given.id)).all():
            source_id = problem_ids.get((given.teacher_id, row.problem["text"]))
            connection.execute(sa.update(assigned).filter_by(id=row.id).values(source_id=source_id))
