"""An item's history, and the rules that say what a save does to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypeAlias

from geotutor.corrections.annotation import Annotation
from solver.trees.nodes import Tree

Action: TypeAlias = Literal["approved", "proposed", "withdrawn"]
Author: TypeAlias = int | str  # a person's id, or only a name if the history was imported


@dataclass(frozen=True)
class ModelReading:
    """What the model alone made of a problem."""

    tree: Tree | None
    model_version: str


@dataclass(frozen=True)
class Revision:
    id: int
    action: Action
    annotation: Annotation | None  # None for a withdrawal
    prediction: ModelReading
    author_id: int | None
    author: str
    made_at: datetime


@dataclass(frozen=True)
class Version:
    """An annotation that is in force or awaits review, with everyone who has saved it."""

    annotation: Annotation
    revision: Revision  # the latest that holds it
    backers: dict[Author, str]
    is_in_force: bool


def standing(history: Sequence[Revision]) -> list[Version]:
    """The annotation in force, if there is one, and then those proposed since."""
    latest: dict[Annotation, Revision] = {}
    backers: dict[Annotation, dict[Author, str]] = {}
    in_force = None
    for revision in history:
        annotation = revision.annotation
        if revision.action != "proposed":
            in_force, latest = annotation, {}
            backers = {annotation: backers.get(annotation, {})} if annotation else {}
        if annotation:
            latest[annotation] = revision
            backers.setdefault(annotation, {})[revision.author_id or revision.author] = revision.author
    return [
        Version(annotation, revision, backers[annotation], annotation == in_force)
        for annotation, revision in latest.items()
    ]


def action_for(
    annotation: Annotation, author: int, versions: Sequence[Version], seen: int, second_review: bool
) -> Action:
    """What saving does. `seen` is the last revision that the author had before them: later ones are never displaced."""
    rivals = [version for version in versions if version.annotation != annotation]
    same = next((version for version in versions if version.annotation == annotation), None)
    if any(rival.revision.id > seen for rival in rivals):
        return "proposed"
    if same and same.backers.keys() - {author}:
        return "approved"  # two people agree
    if any(rival.backers.keys() - {author} for rival in rivals):
        return "proposed"
    return "proposed" if second_review and not (same and same.is_in_force) else "approved"


def awaits_review(versions: Sequence[Version]) -> bool:
    return any(not version.is_in_force for version in versions)
