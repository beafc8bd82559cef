"""Wrong guesses are counted by browser and address, and a class can be closed or full. Waits in progress end."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def upgrade() -> None:
    op.drop_table("guesses")
    op.create_table(
        "tries",
        required("id", sa.Integer),
        *(required(name, sa.Text) for name in ("login_hash", "browser_hash", "address_hash")),
        required("made_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name="pk_tries"),
        sqlite_autoincrement=True,
    )
    for column in ("login_hash", "browser_hash", "made_at"):
        op.create_index(f"ix_tries_{column}", "tries", [column])
    op.create_table(
        "known_browsers",
        required("person_id", sa.Integer),
        required("browser_hash", sa.Text),
        sa.PrimaryKeyConstraint("person_id", "browser_hash", name="pk_known_browsers"),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="fk_known_browsers_person_id", ondelete="CASCADE"),
    )
    op.create_table(
        "joining_rules",
        required("class_id", sa.Integer),
        required("is_open", sa.Boolean),
        required("places", sa.Integer),
        sa.PrimaryKeyConstraint("class_id", name="pk_joining_rules"),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], name="fk_joining_rules_class_id", ondelete="CASCADE"),
    )
