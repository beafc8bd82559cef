"""Which items of the queue are wanted, and which is the most useful."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from sqlalchemy import ColumnElement, Select, and_, case, func, select

from geotutor.store.core.limits import PROBLEM
from geotutor.store.core.schema.review import queue_items, skips
from kg.tables import Language

Why: TypeAlias = Literal["flagged", "unsure", "disputed"]
Reason: TypeAlias = Why | Literal["loaded"]
PERSONS_WORD = 4  # a flag or a key's disagreement, counted in doubts of the solver's own
column = queue_items.c


@dataclass(frozen=True)
class Filter:
    why: Reason | None = None
    language: Language | None = None
    words: str = ""
    topic: str | None = None

    def conditions(self) -> list[ColumnElement[bool]]:
        found = []
        if self.why:
            found.append(column.source.is_not(None) if self.why == "loaded" else column[self.why] > 0)
        if self.language:
            found.append(column.language == self.language)
        if self.topic:
            found.append(column.topic == self.topic)
        for word in PROBLEM.check(self.words).split()[:20]:
            found.append(column.problem["text"].as_string().icontains(word, autoescape=True))
        return found


def most_useful(person_id: int, wanted: Filter) -> Select[Any]:
    """One open item for each wording: the most complained of, then the least sure. The person's skips come last."""
    weight = PERSONS_WORD * (column.flagged + column.disputed) + column.unsure
    ranked = (
        select(
            column.id,
            func.sum(weight).over(partition_by=column.wording).label("weight"),
            func.count().over(partition_by=column.wording).label("size"),
            func.row_number().over(partition_by=column.wording, order_by=(weight.desc(), column.id)).label("place"),
        )
        .where(column.state == "open", *wanted.conditions())
        .subquery()
    )
    return (
        select(queue_items)
        .join(ranked, ranked.c.id == column.id)
        .outerjoin(skips, and_(skips.c.wording == column.wording, skips.c.person_id == person_id))
        .where(ranked.c.place == 1)
        .order_by(
            skips.c.skipped_at.nulls_first(),
            ranked.c.weight.desc(),
            case((column.matches_key, 1), else_=0),
            ranked.c.size.desc(),
            func.coalesce(column.confidence, 0),
            column.id,
        )
    )
