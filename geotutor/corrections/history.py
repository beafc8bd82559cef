"""An item's history, and the rules that say what a save does to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypeAlias

from geotutor.corrections.annotation import Annotation
from solver.trees.nodes import Tree

Action: TypeAlias = Literal["approved", "proposed", "withdrawn", "undone"]  # `undone` cancels the revision before it
Author: TypeAlias = int | str  # a person's id, or only a name if the history was imported


@dataclass(frozen=True)
class ModelReading:
    """The tree that the solver puts first when no correction answers a problem."""

    tree: Tree | None
    model_version: str


@dataclass(frozen=True)
class Revision:
    id: int
    action: Action
    annotation: Annotation | None  # only where it approves or proposes
    prediction: ModelReading
    author_id: int | None
    author: str
    made_at: datetime


@dataclass(frozen=True)
class Version:
    """A tree that is in force or awaits review, with everyone who has saved it."""

    annotation: Annotation
    revision: Revision  # the latest that holds it
    backers: dict[Author, str]
    is_in_force: bool


def effective(history: Sequence[Revision]) -> list[Revision]:
    """Without what has been undone."""
    kept: list[Revision] = []
    for revision in history:
        kept = kept[:-1] if revision.action == "undone" else [*kept, revision]
    return kept


def since_withdrawal(history: Sequence[Revision]) -> list[Revision]:
    kept = effective(history)
    return kept[max((at + 1 for at, revision in enumerate(kept) if revision.action == "withdrawn"), default=0) :]


def standing(history: Sequence[Revision]) -> list[Version]:
    """The tree in force, if there is one, and then those proposed since."""
    latest: dict[Annotation, Revision] = {}
    backers: dict[Annotation, dict[Author, str]] = {}
    in_force = None
    for revision in since_withdrawal(history):
        if not (saved := revision.annotation):
            continue
        if revision.action == "approved":
            in_force, latest, backers = saved, {}, {saved: backers.get(saved, {})}
        latest[saved] = revision
        backers.setdefault(saved, {})[revision.author_id or revision.author] = revision.author
    return [Version(saved, revision, backers[saved], saved == in_force) for saved, revision in latest.items()]


def standing_against(history: Sequence[Revision], author: int) -> list[Version]:
    """As if the author had withdrawn nothing, since nobody may clear the way for their own tree."""
    return standing([one for one in effective(history) if (one.action, one.author_id) != ("withdrawn", author)])


def action_for(
    annotation: Annotation, author: int, history: Sequence[Revision], seen: int, needs_another: bool
) -> Action:
    """What saving does. `seen` is the last revision that the author had before them: later ones are never displaced.

    With `needs_another`, only a second person's agreement puts a new tree in force.
    """
    versions = standing_against(history, author)
    rivals = [version for version in versions if version.annotation != annotation]
    same = next((version for version in versions if version.annotation == annotation), None)
    if any(rival.revision.id > seen for rival in rivals):
        return "proposed"
    if same and same.backers.keys() - {author}:
        return "approved"  # two people agree
    if any(rival.backers.keys() - {author} for rival in rivals) or _was_rejected(annotation, author, history):
        return "proposed"
    return "proposed" if needs_another and not (same and same.is_in_force) else "approved"


def awaits_review(versions: Sequence[Version]) -> bool:
    return any(not version.is_in_force for version in versions)


def is_party_to(versions: Sequence[Version], person: int) -> bool:
    """Whether their tree stands against someone else's."""
    return len({person in version.backers for version in versions}) > 1


def _was_rejected(annotation: Annotation, author: int, history: Sequence[Revision]) -> bool:
    """Whether someone else has withdrawn a tree with this value, and nothing has been approved since."""
    kept = effective(history)
    for at, revision in reversed(list(enumerate(kept))):
        if revision.action == "approved":
            break
        is_by_another = revision.action == "withdrawn" and revision.author_id != author
        if is_by_another and any(annotation.has_value_of(version.annotation) for version in standing(kept[:at])):
            return True
    return False
