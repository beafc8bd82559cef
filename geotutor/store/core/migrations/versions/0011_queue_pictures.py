"""The picture that a queue item's diagram was read from."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "queue_pictures",
        sa.Column("item_id", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("item_id", name="pk_queue_pictures"),
        sa.ForeignKeyConstraint(["item_id"], ["queue_items.id"], name="fk_queue_pictures_item_id", ondelete="CASCADE"),
    )
