"""One item in one annotator's hands. Every change is kept as a draft before it is shown."""

from contextlib import suppress
from functools import cached_property
from itertools import islice

from geotutor.corrections.history import Action, Prediction, standing
from geotutor.corrections.label import UNSOUND, Label, label_from
from geotutor.corrections.suggestions import reaching
from geotutor.store import Actor, Store
from geotutor.store.review.desk import Draft
from solver.deciding.candidates import Beam
from solver.errors import InputError, TreeSyntaxError
from solver.problem import Problem
from solver.trees.nodes import Name, Path, Tree, is_no_answer, walk
from solver.trees.prefix import bind

OTHER_READINGS = 3
NOTHING = Name("none.scope")  # where there is no tree to begin from


class Editor:
    def __init__(self, store: Store, actor: Actor, item_id: int, prediction: Prediction, beam: Beam) -> None:
        self._store, self._actor, self._beam = store, actor, beam
        self.item, self.prediction = store.queue.get(actor, item_id), prediction
        self.history = store.corrections.history(actor, item_id)
        self._drafts = [self._opening()]
        if (left := store.queue.desk.draft(actor, item_id)) and left != self._drafts[0]:
            self._drafts.append(left)
        self.is_resumed = len(self._drafts) > 1
        self._at = len(self._drafts) - 1
        self.selected: Path = ()
        self._suggestions: dict[tuple[Problem, str], list[Label]] = {}

    @property
    def draft(self) -> Draft:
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

    def label(self) -> Label:
        """Raises TreeSyntaxError or InputError while the line is not a tree for this problem."""
        return label_from(self.draft.problem, self.draft.line)

    def last_label(self) -> Label:
        """The latest tree that could be read, which stays in view while the line is being typed."""
        labels = filter(None, map(self._parsed, reversed(self._drafts[: self._at + 1])))
        return next(labels, Label(self.draft.problem, NOTHING))

    def write(self, line: str) -> None:
        self._change(Draft(self.draft.problem, line))

    def edit(self, tree: Tree) -> None:
        """The selection stays where it is, if that place is still there."""
        self._change(Draft(self.last_label().problem, str(tree)))

    def take(self, label: Label) -> None:
        self.selected = ()
        self._change(Draft(label.problem, str(label.tree)))

    def mend(self, problem: Problem) -> None:
        """The tree's numbers follow those of the problem."""
        self._change(Draft(problem, str(self.last_label().with_problem(problem).tree)))

    def undo(self) -> None:
        self._go_to(max(self._at - 1, 0))

    def redo(self) -> None:
        self._go_to(min(self._at + 1, len(self._drafts) - 1))

    def save(self) -> Action:
        """Raises InputError if the tree can't be read or fails a check."""
        try:
            label = self.label()
        except TreeSyntaxError as error:
            raise InputError("unsound", UNSOUND.filled(reason=error.words)) from error
        seen = self.history[-1].id if self.history else 0
        return self._store.corrections.save(self._actor, self.item.id, label, self.prediction, seen)

    @cached_property
    def predicted(self) -> Label | None:
        return Label(self.item.problem, self.prediction.tree) if self.prediction.tree else None

    def other_readings(self) -> list[Label]:
        """The model's likeliest tree for each value but the one in hand."""
        now = self.last_label()
        labels = (self._from_beam(pool.best.tree, now.problem) for pool in self._beam.pools if pool.best.execution)
        others = (label for label in labels if label.execution and not label.has_value_of(now))
        return list(islice(others, OTHER_READINGS))

    def suggestions(self, answer: str) -> list[Label]:
        """Raises InputError if the answer can't be read."""
        problem = self.last_label().problem
        if (problem, answer) not in self._suggestions:
            trees = (candidate.tree for candidate in self._beam.candidates if not is_no_answer(candidate.tree))
            readings = [self._from_beam(tree, problem).tree for tree in trees]
            self._suggestions[problem, answer] = reaching(answer, self.last_label(), readings)
        return self._suggestions[problem, answer]

    def _from_beam(self, tree: Tree, mended: Problem) -> Label:
        return Label(self.item.problem, tree).with_problem(mended)

    def _opening(self) -> Draft:
        item = self.item
        if versions := standing(self.history):
            return Draft(versions[0].label.problem, str(versions[0].label.tree))
        tree = item.tree or self.prediction.tree or NOTHING
        with suppress(InputError):  # running a tree may have struck out a unit, which is no mend
            tree = bind(tree, item.problem)
        return Draft(item.problem, str(item.file_tree or tree))

    def _parsed(self, draft: Draft) -> Label | None:
        try:
            return label_from(draft.problem, draft.line)
        except (TreeSyntaxError, InputError):
            return None

    def _change(self, draft: Draft) -> None:
        if draft != self.draft:
            self._store.queue.desk.keep_draft(self._actor, self.item.id, draft)  # it raises for one past the limit
            self._drafts[self._at + 1 :] = [draft]
            self._select_within(self._at + 1)

    def _go_to(self, at: int) -> None:
        self._store.queue.desk.keep_draft(self._actor, self.item.id, self._drafts[at] if at else None)
        self._select_within(at)

    def _select_within(self, at: int) -> None:
        self._at = at
        if self.selected not in dict(walk(self.last_label().tree)):
            self.selected = ()
