"""One annotator's run through the queue: the item in hand, and the decisions that can still be undone."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from geotutor.annotator.editor import Editor
from geotutor.corrections.annotation import Annotation
from geotutor.corrections.history import Action
from geotutor.service import predict, service
from geotutor.service.second_opinion import with_suggestions
from geotutor.store import Actor, Forbidden, Store
from geotutor.store.review.desk import TreeDraft
from geotutor.store.review.ordering import Filter


@dataclass(frozen=True)
class Decided:
    outcome: Action | Literal["skipped", "bulk"]
    revisions: dict[int, int]  # by item
    item_id: int | None = None  # the one to open again
    draft: TreeDraft | None = None


@dataclass
class Sitting:
    store: Store
    actor: Actor
    editor: Editor | None = None
    decisions: list[Decided] = field(default_factory=list)

    def in_hand(self, wanted: Filter) -> Editor | None:
        """The item that is open, or else the next. An item can be deleted at any time, with the student who sent it."""
        with suppress(Forbidden):
            if self.editor and self.store.queue.get(self.actor, self.editor.item.id):
                return self.editor
        self.editor = None
        if item_id := self.store.queue.desk.take(self.actor, wanted):
            self.open(item_id)
        return self.editor

    def open(self, item_id: int) -> None:
        problem = self.store.queue.get(self.actor, item_id).problem
        prediction, beam = predict(service(), problem)
        self.editor = Editor(self.store, self.actor, item_id, prediction, with_suggestions(self.store, item_id, beam))

    def leave(self) -> None:
        self.editor = None

    def save(self, editor: Editor, anyway: bool = False) -> None:
        action, item_id = editor.save(anyway), editor.item.id
        self._decided(Decided(action, self._own_revisions([item_id]), item_id, editor.draft))

    def skip(self, editor: Editor) -> None:
        self.store.queue.desk.skip(self.actor, editor.item.id)
        self._decided(Decided("skipped", {}, editor.item.id))

    def accept_in_bulk(self, shown: Mapping[int, Annotation], ticked: Sequence[int]) -> dict[int, Action]:
        if saved := self.store.corrections.accept_matching(self.actor, shown, ticked):
            self._decided(Decided("bulk", self._own_revisions(list(saved))))
        return saved

    def undo(self) -> None:
        """The last decision. Its item opens again, with what was saved as a draft."""
        last, desk = self.decisions.pop(), self.store.queue.desk
        for item_id, revision_id in last.revisions.items():
            self.store.corrections.undo(self.actor, item_id, revision_id)
        if last.item_id:
            desk.unskip(self.actor, last.item_id)
            if last.draft:
                desk.keep_draft(self.actor, last.item_id, last.draft)
            self.open(last.item_id)

    def _decided(self, decision: Decided) -> None:
        self.decisions.append(decision)
        self.leave()

    def _own_revisions(self, item_ids: Sequence[int]) -> dict[int, int]:
        histories = {item_id: self.store.corrections.history(self.actor, item_id) for item_id in item_ids}
        return {
            item_id: max(revision.id for revision in history if revision.author_id == self.actor.id)
            for item_id, history in histories.items()
        }
