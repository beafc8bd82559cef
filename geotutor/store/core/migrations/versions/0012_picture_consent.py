"""Whether pictures may be sent to the school's language model."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("language_model", sa.Column("is_for_pictures", sa.Boolean, nullable=False, server_default=sa.false()))
