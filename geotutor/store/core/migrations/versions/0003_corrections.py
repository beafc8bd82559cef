"""Corrections: one queue item for each text, with its history, drafts and leases, and the marks that it changes."""

import hashlib
import json
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# The keys as this format defines them. They are copied here, so that later changes to the code can't alter this step.
NUMBERING = re.compile(
    r"^(?:(?:Q|Question|Problem|Exercise|Ex|No|Example|Task|#|例|练习)\.? ?\d{1,3}[a-z]?(?:\.\d+)?\b[.):、]?|第\d+题"
    r"|\(\d{1,2}\)|\d{1,3}[a-z]?(?:\.(?!\d)|[)、](?!\d)))"
    r"|[(\[](?:total:? (?:for question \d+ is )?)?\d+ ?(?:marks?|points?|pts|分)[)\]]|\b\d+ marks?\.?$|\[\d\]"
    r"|(?<=[.?!:;。 ])\([1-9]\)",
    re.I,
)
NEEDLESS = re.compile(r"\s|(?<!\d)[.,;!?。、]|[.,;!?。、](?!\d)")


def text_key(text: str) -> str:
    return hashlib.sha256(json.dumps(text).encode()).hexdigest()


def wording_key(problem: dict[str, Any]) -> str:
    words = NUMBERING.sub("", problem["masked"] or problem["text"]).casefold()
    return text_key(NEEDLESS.sub("", re.sub(r"\ban\b", "a", words)))


def required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def create(name: str, key: list[str], owners: dict[str, str], *items: Any, index: tuple[str, ...] = ()) -> sa.Table:
    """`owners` names, for each column that has one, the table whose rows it is deleted with."""
    is_numbered = key == ["id"]
    table = op.create_table(
        name,
        *[required("id", sa.Integer())] * is_numbered,
        *(required(column, sa.Integer()) for column in owners),
        *items,
        *(
            sa.ForeignKeyConstraint([column], [f"{table}.id"], name=f"fk_{name}_{column}", ondelete="CASCADE")
            for column, table in owners.items()
        ),
        sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"),
        sqlite_autoincrement=is_numbered,
    )
    for column in index:
        op.create_index(f"ix_{name}_{column}", name, [column])
    return table


def upgrade() -> None:
    rebuild_queue()
    person, item, teacher = {"person_id": "people"}, {"item_id": "queue_items"}, {"teacher_id": "people"}
    create(
        "leases",
        ["person_id"],
        person,
        required("wording", sa.Text()),
        required("expires_at", sa.DateTime()),
        sa.UniqueConstraint("wording", name="uq_leases_wording"),
    )
    create(
        "skips", ["person_id", "wording"], person, required("wording", sa.Text()), required("skipped_at", sa.DateTime())
    )
    create(
        "drafts", ["person_id", "item_id"], person | item, required("problem", sa.JSON()), required("line", sa.Text())
    )
    create(
        "revisions",
        ["id"],
        item,
        required("action", sa.Text()),
        sa.Column("problem", sa.JSON()),
        sa.Column("tree", sa.Text()),
        sa.Column("prediction", sa.Text()),
        required("model_version", sa.Text()),
        sa.Column("author_id", sa.Integer()),
        required("author", sa.Text()),
        required("made_at", sa.DateTime()),
        sa.ForeignKeyConstraint(["author_id"], ["people.id"], name="fk_revisions_author_id", ondelete="SET NULL"),
        index=("item_id",),
    )
    create("in_force", ["item_id"], item | {"revision_id": "revisions"})
    create("switches", ["name"], {}, required("name", sa.Text()))
    create("work_wordings", ["work_id"], {"work_id": "works"}, required("wording", sa.Text()), index=("wording",))
    create(
        "first_marks",
        ["work_id"],
        {"work_id": "works"},
        required("problem", sa.JSON()),
        required("tree", sa.Text()),
        required("moves", sa.JSON()),
    )
    create(
        "consents",
        ["teacher_id", "revision_id"],
        teacher | {"revision_id": "revisions"},
        required("accepted", sa.Boolean()),
    )
    create(
        "first_keys",
        ["teacher_id", "fingerprint"],
        teacher,
        required("fingerprint", sa.Text()),
        required("wording", sa.Text()),
        required("problem", sa.JSON()),
        required("tree", sa.Text()),
        index=("wording",),
    )


def rebuild_queue() -> None:
    """Items with one text and different trees become one, which keeps the most flagged tree and every note."""
    connection = op.get_bind()
    old_items = sa.table(
        "queue_items",
        *map(sa.column, ("id", "tree", "flagged", "unsure")),
        sa.column("problem", sa.JSON()),
        sa.column("added_at", sa.DateTime()),
    )
    rows = connection.execute(sa.select(old_items).order_by(old_items.c.id)).all()
    old_notes = connection.execute(sa.text("SELECT item_id, note FROM queue_notes ORDER BY id")).all()
    op.drop_table("queue_notes")
    op.drop_table("queue_items")
    items = create(
        "queue_items",
        ["id"],
        {},
        required("problem", sa.JSON()),
        sa.Column("tree", sa.Text()),
        *(required(name, sa.Text()) for name in ("fingerprint", "wording", "language", "state")),
        *(required(name, sa.Integer()) for name in ("flagged", "unsure", "disputed")),
        *(sa.Column(name, sa.Text()) for name in ("expected", "source", "file_tree")),
        sa.Column("confidence", sa.Float()),
        sa.Column("model_version", sa.Text()),
        required("matches_key", sa.Boolean()),
        required("added_at", sa.DateTime()),
        sa.UniqueConstraint("fingerprint", name="uq_queue_items_fingerprint"),
        index=("wording", "state"),
    )
    notes = create("queue_notes", ["id"], {"item_id": "queue_items"}, required("note", sa.Text()), index=("item_id",))

    by_text: dict[str, list[sa.Row[Any]]] = {}
    for row in rows:
        by_text.setdefault(row.problem["text"], []).append(row)
    new_ids: dict[int, int] = {}
    for text, same in by_text.items():
        kept = max(same, key=lambda row: row.flagged)
        new = sa.insert(items).values(
            problem=kept.problem,
            tree=kept.tree,
            fingerprint=text_key(text),
            wording=wording_key(kept.problem),
            language=kept.problem["language"],
            state="open",
            flagged=sum(row.flagged for row in same),
            unsure=sum(row.unsure for row in same),
            disputed=0,
            matches_key=False,
            added_at=same[0].added_at,
        )
        new_ids |= dict.fromkeys((row.id for row in same), connection.execute(new.returning(items.c.id)).scalar_one())
    moved = dict.fromkeys((new_ids[item_id], note) for item_id, note in old_notes)
    op.bulk_insert(notes, [{"item_id": item_id, "note": note} for item_id, note in moved])
