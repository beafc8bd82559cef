"""The person on whose behalf the store is called."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Role: TypeAlias = Literal["student", "teacher", "annotator"]


@dataclass(frozen=True)
class Actor:
    """The store believes only `id`. The rest is for drawing pages, and is looked up again on every call."""

    id: int
    name: str
    roles: frozenset[Role]
    class_id: int | None = None  # the class that a student has joined
