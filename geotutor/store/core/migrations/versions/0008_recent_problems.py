"""The problems that each person last asked about."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "recent_problems",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("person_id", sa.Integer, nullable=False),
        sa.Column("problem", sa.JSON, nullable=False),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("asked_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_recent_problems"),
        sa.UniqueConstraint("person_id", "fingerprint", name="uq_recent_problems_person_id_fingerprint"),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="fk_recent_problems_person_id", ondelete="CASCADE"),
        sqlite_autoincrement=True,
    )
