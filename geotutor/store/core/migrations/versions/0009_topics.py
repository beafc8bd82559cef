"""Practice work names its topic. Earlier work has none, and goes on counting toward mastery."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("works", sa.Column("topic", sa.Text))
