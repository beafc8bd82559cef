"""A move names its stage, in place of a position in the guide's plan, and the move that finished a work says so.

It reads only what was stored, so it gives the same result whatever has since become of the guide and the marker.
"""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

# What format 0003 said of a step that was right only for a wrong value carried forward.
FOLLOWS = ("That follows from your earlier value, so this step is fine.", "按你前面的数来算，这一步是对的。")


def upgrade() -> None:
    connection = op.get_bind()
    op.add_column("attempts", sa.Column("stage", sa.Text(), nullable=False, server_default="unplaced"))
    op.add_column("attempts", sa.Column("ending", sa.Text()))
    tables = sa.MetaData()
    attempts, works, results, first_marks = (
        sa.Table(name, tables, autoload_with=connection) for name in ("attempts", "works", "results", "first_marks")
    )
    moves = defaultdict(list)
    for row in connection.execute(sa.select(attempts).order_by(attempts.c.position)).mappings():
        moves[row["work_id"]].append(dict(row))
    changes = []
    every_work = sa.select(works.c.id, works.c.tree, works.c.state, results.c.outcome).outerjoin(results)
    for work in connection.execute(every_work):
        made = moves[work.id]
        last = next((move for move in reversed(made) if move["verdict"] == "right"), None)
        for move, stage in zip(made, _stages(made), strict=True):
            ending = _ending(work, made, move) if move is last and work.state == "finished" else None
            if ending or stage != "unplaced":
                changes.append({"move": move["id"], "stage": stage, "ending": ending})
    if changes:
        connection.execute(attempts.update().where(attempts.c.id == sa.bindparam("move")), changes)
    op.drop_column("attempts", "task")

    for work_id, made in connection.execute(sa.select(first_marks.c.work_id, first_marks.c.moves)).all():
        named = [
            {name: value for name, value in move.items() if name != "task"} | {"stage": stage}
            for move, stage in zip(made, _stages(made), strict=True)
        ]
        connection.execute(first_marks.update().filter_by(work_id=work_id).values(moves=named))


def _stages(moves: list[dict[str, Any]]) -> list[str]:
    """A try that was not right, yet lay beyond the task in hand, was an answer to the whole problem."""
    stages, in_hand = [], 0
    for move in moves:
        advances = move["verdict"] == "right" or move["kind"] == "go_on"
        if move["task"] < in_hand:
            stages.append("outside")
        else:
            stages.append("whole" if move["task"] > in_hand and not advances else "unplaced")
            in_hand = move["task"] + 1 if advances else in_hand
    return stages


def _ending(work: Any, moves: list[dict[str, Any]], last: dict[str, Any]) -> str:
    if work.outcome:  # assigned work has its result on record
        return "slipped" if work.outcome == "wrong" else "right"
    if not any(move["kind"] == "go_on" for move in moves):
        return "right"
    # With several answers, a slip in an earlier one stands however the last went, unless that gave them all again.
    has_several = work.tree.startswith(("both(", "compare(")) and "; " not in (last["read_as"] or "")
    has_followed = any(move["feedback"] in FOLLOWS for move in (moves if has_several else [last]))
    return "slipped" if has_followed or last["kind"] == "choice" else "right"
