"""Settings for the school's language model, and a cache of the trees that it proposes."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "language_model",
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("model", sa.Text, nullable=False),
        sa.Column("is_on", sa.Boolean, nullable=False),
        sa.Column("is_for_students", sa.Boolean, nullable=False),
        sa.Column("test_score", sa.Integer),
        sa.PrimaryKeyConstraint("url", name="pk_language_model"),
    )
    op.create_table(
        "proposed_trees",
        sa.Column("request_hash", sa.Text, nullable=False),
        sa.Column("trees", sa.JSON, nullable=False),
        sa.Column("made_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("request_hash", name="pk_proposed_trees"),
    )
    op.create_index("ix_proposed_trees_made_at", "proposed_trees", ["made_at"])
