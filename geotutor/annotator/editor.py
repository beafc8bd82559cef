"""One item in one annotator's hands. Every change is kept as a draft before it is shown."""

from contextlib import suppress
from functools import cached_property
from itertools import islice

from geotutor.corrections.annotation import UNSOUND, Annotation, annotation_from
from geotutor.corrections.history import Action, ModelReading, standing
from geotutor.corrections.suggestions import reaching
from geotutor.store import Actor, Store
from geotutor.store.review.desk import TreeDraft
from solver.deciding.candidates import Beam
from solver.errors import InputError, TreeSyntaxError
from solver.problem import Problem
from solver.trees.nodes import Name, Path, Tree, is_no_answer, walk
from solver.trees.prefix import bind

OTHER_READINGS = 3
NOTHING = Name("none.scope")  # where there is no tree to begin from


class Editor:
    def __init__(self, store: Store, actor: Actor, item_id: int, prediction: ModelReading, beam: Beam) -> None:
        self._store, self._actor, self._beam = store, actor, beam
        self.item, self.prediction = store.queue.get(actor, item_id), prediction
        self.history = store.corrections.history(actor, item_id)
        self._drafts = [self._opening()]
        if (left := store.queue.desk.draft(actor, item_id)) and left != self._drafts[0]:
            self._drafts.append(left)
        self.is_resumed = len(self._drafts) > 1
        self._at = len(self._drafts) - 1
        self.selected: Path = ()
        self._suggestions: dict[tuple[Problem, str], list[Annotation]] = {}

    @property
    def draft(self) -> TreeDraft:
        return self._drafts[self._at]

    @property
    def is_edited(self) -> bool:
        return self.draft != self._drafts[0]

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._drafts) - 1

    def annotation(self) -> Annotation:
        """Raises TreeSyntaxError or InputError while the line is not a tree for this problem."""
        return annotation_from(self.draft.problem, self.draft.line)

    def last_annotation(self) -> Annotation:
        """The latest tree that could be read, which stays in view while the line is being typed."""
        annotations = filter(None, map(self._parsed, reversed(self._drafts[: self._at + 1])))
        return next(annotations, Annotation(self.draft.problem, NOTHING))

    def write(self, line: str) -> None:
        self._change(TreeDraft(self.draft.problem, line))

    def edit(self, tree: Tree) -> None:
        """The selection stays where it is, if that place is still there."""
        self._change(TreeDraft(self.last_annotation().problem, str(tree)))

    def take(self, annotation: Annotation) -> None:
        self.selected = ()
        self._change(TreeDraft(annotation.problem, str(annotation.tree)))

    def mend(self, problem: Problem) -> None:
        """The tree's numbers follow those of the problem."""
        self._change(TreeDraft(problem, str(self.last_annotation().with_problem(problem).tree)))

    def undo(self) -> None:
        self._go_to(max(self._at - 1, 0))

    def redo(self) -> None:
        self._go_to(min(self._at + 1, len(self._drafts) - 1))

    def save(self) -> Action:
        """Raises InputError if the tree can't be read or fails a check."""
        try:
            annotation = self.annotation()
        except TreeSyntaxError as error:
            raise InputError("unsound", UNSOUND.filled(reason=error.words)) from error
        seen = self.history[-1].id if self.history else 0
        return self._store.corrections.save(self._actor, self.item.id, annotation, self.prediction, seen)

    @cached_property
    def predicted(self) -> Annotation | None:
        return Annotation(self.item.problem, self.prediction.tree) if self.prediction.tree else None

    def other_readings(self) -> list[Annotation]:
        """The model's likeliest tree for each value but the one in hand."""
        now = self.last_annotation()
        annotations = (self._from_beam(pool.best.tree, now.problem) for pool in self._beam.pools if pool.best.execution)
        others = (annotation for annotation in annotations if annotation.execution and not annotation.has_value_of(now))
        return list(islice(others, OTHER_READINGS))

    def suggestions(self, answer: str) -> list[Annotation]:
        """Raises InputError if the answer can't be read."""
        problem = self.last_annotation().problem
        if (problem, answer) not in self._suggestions:
            trees = (candidate.tree for candidate in self._beam.candidates if not is_no_answer(candidate.tree))
            readings = [self._from_beam(tree, problem).tree for tree in trees]
            self._suggestions[problem, answer] = reaching(answer, self.last_annotation(), readings)
        return self._suggestions[problem, answer]

    def _from_beam(self, tree: Tree, mended: Problem) -> Annotation:
        return Annotation(self.item.problem, tree).with_problem(mended)

    def _opening(self) -> TreeDraft:
        item = self.item
        if versions := standing(self.history):
            return TreeDraft(versions[0].annotation.problem, str(versions[0].annotation.tree))
        tree = item.tree or self.prediction.tree or NOTHING
        with suppress(InputError):  # running a tree may have struck out a unit, which is no mend
            tree = bind(tree, item.problem)
        return TreeDraft(item.problem, str(item.file_tree or tree))

    def _parsed(self, draft: TreeDraft) -> Annotation | None:
        try:
            return annotation_from(draft.problem, draft.line)
        except (TreeSyntaxError, InputError):
            return None

    def _change(self, draft: TreeDraft) -> None:
        if draft != self.draft:
            self._store.queue.desk.keep_draft(self._actor, self.item.id, draft)  # it raises for one past the limit
            self._drafts[self._at + 1 :] = [draft]
            self._select_within(self._at + 1)

    def _go_to(self, at: int) -> None:
        self._store.queue.desk.keep_draft(self._actor, self.item.id, self._drafts[at] if at else None)
        self._select_within(at)

    def _select_within(self, at: int) -> None:
        self._at = at
        if self.selected not in dict(walk(self.last_annotation().tree)):
            self.selected = ()
