"""One item in one annotator's hands. Every change is kept as a draft before it is shown."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Literal, TypeAlias

from geotutor.corrections.annotation import UNSOUND, Annotation, annotation_from
from geotutor.corrections.correction import answering
from geotutor.corrections.history import Action, ModelReading, standing
from geotutor.corrections.suggestions import reaching
from geotutor.marking.keys import gives_key
from geotutor.store import Actor, Store
from geotutor.store.review.desk import TreeDraft
from kg.tables import Words
from solver.deciding.candidates import Beam
from solver.diagrams.diagram import Diagram
from solver.diagrams.figure_working import work_out
from solver.errors import InputError, TreeSyntaxError
from solver.problem import Problem
from solver.trees.nodes import Name, Path, Tree, is_no_answer, walk
from solver.trees.prefix import bind

Origin: TypeAlias = Literal[
    "in_force", "proposed", "wording", "file", "flagged", "model", "nothing", "draft", "reading", "suggestion", "edited"
]
Direction: TypeAlias = Literal["up", "down", "left", "right"]
READINGS = 3
NOTHING = Name("none.scope")  # where there is no tree to begin from
UNDETERMINED = Name("none.missing")
AGAINST_KEY = Words("Not saved: this tree doesn't give the answer key.", "没有保存：这棵运算树的结果与参考答案不一致。")
IMPOSSIBLE = Words(
    "Not saved: it would tell students that the problem is impossible.", "没有保存：学生会看到这道题不成立。"
)
UNCHOSEN = Words(
    "Not saved: give a tree, or say why there is none.", "没有保存：请给出运算树，或者选择无法解答的原因。"
)


class Editor:
    def __init__(self, store: Store, actor: Actor, item_id: int, prediction: ModelReading, beam: Beam) -> None:
        self._store, self._actor, self._beam = store, actor, beam
        self.item, self.prediction = store.queue.get(actor, item_id), prediction
        self.history = store.corrections.history(actor, item_id)
        self._steps = [self._opening()]
        if (left := store.queue.desk.draft(actor, item_id)) and left != self._steps[0][0]:
            self._steps.append((left, "draft"))
        self._at = len(self._steps) - 1
        self.selected: Path = ()
        self._suggestions: dict[tuple[Problem, str], list[Annotation]] = {}

    @property
    def draft(self) -> TreeDraft:
        return self._steps[self._at][0]

    @property
    def origin(self) -> Origin:
        """Where the tree on show came from."""
        return self._steps[self._at][1]

    @property
    def is_edited(self) -> bool:
        return self.draft != self._steps[0][0]

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._steps) - 1

    @property
    def objection(self) -> Words | None:
        """Why a sound tree is saved only on purpose. More often than not, it is the tree that is wrong."""
        shown, key = self.last_annotation(), self.item.expected
        if self.origin == "nothing":
            return UNCHOSEN
        if shown.is_impossible:
            return IMPOSSIBLE
        return AGAINST_KEY if key and not shown.fault and not gives_key(shown.execution, key) else None

    def annotation(self) -> Annotation:
        """Raises TreeSyntaxError or InputError while the line is not a tree for this problem."""
        return annotation_from(self.draft.problem, self.draft.line)

    def last_annotation(self) -> Annotation:
        """The latest tree that could be read, which stays in view while the line is being typed."""
        for draft, _ in reversed(self._steps[: self._at + 1]):
            with suppress(TreeSyntaxError, InputError):
                return annotation_from(draft.problem, draft.line)
        return Annotation(self.draft.problem, NOTHING)

    def write(self, line: str) -> None:
        self._change(TreeDraft(self.draft.problem, line), "edited")

    def edit(self, tree: Tree) -> None:
        """The selection stays where it is, if that place is still there."""
        self._change(TreeDraft(self.last_annotation().problem, str(tree)), "edited")

    def take(self, annotation: Annotation, origin: Origin = "edited") -> None:
        self.selected = ()
        is_models = origin == "reading" and annotation == self.predicted
        self._change(TreeDraft(annotation.problem, str(annotation.tree)), "model" if is_models else origin)

    def mend(self, problem: Problem) -> None:
        """The tree's numbers follow those of the problem."""
        self._change(TreeDraft(problem, str(self.last_annotation().with_problem(problem).tree)), "edited")

    def redraw(self, diagram: Diagram) -> None:
        """The tree is worked out again from the mended figure."""
        working = work_out(replace(diagram, size=None), self.item.problem.text)
        self.selected = ()
        self._change(TreeDraft(working.problem, str(working.tree or UNDETERMINED)), "edited")

    def neighbour(self, direction: Direction) -> Path | None:
        """The box above the selected one, its first part, or the next box on its level."""
        paths, here = [path for path, _ in walk(self.last_annotation().tree)], self.selected
        level = [path for path in paths if len(path) == len(here)]
        found = {
            "up": [here[:-1]] if here else [],
            "down": [path for path in paths if path == (*here, 0)],
            "left": level[: level.index(here)][-1:],
            "right": level[level.index(here) + 1 :],
        }
        return next(iter(found[direction]), None)

    def undo(self) -> None:
        self._go_to(max(self._at - 1, 0))

    def redo(self) -> None:
        self._go_to(min(self._at + 1, len(self._steps) - 1))

    def save(self, anyway: bool = False) -> Action:
        """Raises InputError if the tree can't be read, fails a check, or meets an `objection`."""
        try:
            annotation = self.annotation()
        except TreeSyntaxError as error:
            raise InputError("unsound", UNSOUND.filled(reason=error.words)) from error
        if not anyway and (objection := self.objection):
            raise InputError("objection", objection)
        seen = self.history[-1].id if self.history else 0
        return self._store.corrections.save(self._actor, self.item.id, annotation, self.prediction, seen)

    @cached_property
    def pictures(self) -> list[bytes]:
        return self._store.queue.pictures(self._actor, self.item.id) if self.item.problem.diagram else []

    @cached_property
    def predicted(self) -> Annotation | None:
        return Annotation(self.item.problem, self.prediction.tree) if self.prediction.tree else None

    def readings(self) -> list[Annotation]:
        """The model's reading, then its likeliest trees with other values. Each keeps its place while one edits."""
        problem, found = self.last_annotation().problem, list[Annotation]()
        for tree in filter(None, [self.prediction.tree, *(pool.best.tree for pool in self._beam.pools)]):
            reading = self._from_beam(tree, problem)
            if len(found) < READINGS and reading.execution and not any(map(reading.has_value_of, found)):
                found.append(reading)
        return found

    def is_language_models(self, annotation: Annotation) -> bool:
        trees = (candidate.tree for candidate in self._beam.candidates if candidate.source == "language_model")
        return any(self._from_beam(tree, annotation.problem) == annotation for tree in trees)

    def suggestions(self, answer: str) -> list[Annotation]:
        """Raises InputError if the answer can't be read."""
        problem = self.last_annotation().problem
        if (problem, answer) not in self._suggestions:
            trees = [self.prediction.tree, *(candidate.tree for candidate in self._beam.candidates)]
            readings = [self._from_beam(tree, problem).tree for tree in trees if tree and not is_no_answer(tree)]
            self._suggestions[problem, answer] = reaching(answer, self.last_annotation(), readings)
        return self._suggestions[problem, answer]

    def has_searched_for(self, answer: str) -> bool:
        return (self.last_annotation().problem, answer) in self._suggestions

    def _from_beam(self, tree: Tree, mended: Problem) -> Annotation:
        if mended.diagram and mended.diagram != self.item.problem.diagram:  # its labels are other numbers now
            return Annotation(mended, work_out(mended.diagram, mended.text).tree or UNDETERMINED)
        return Annotation(self.item.problem, tree).with_problem(mended)

    def _opening(self) -> tuple[TreeDraft, Origin]:
        item = self.item
        if versions := standing(self.history):
            saved = versions[0].annotation
            return TreeDraft(saved.problem, str(saved.tree)), "in_force" if versions[0].is_in_force else "proposed"
        if found := answering(self._store.corrections.for_wordings_of([item.problem])[0], item.problem):
            return TreeDraft(found[1].problem, str(found[1].tree)), "wording"
        if item.file_tree:
            return TreeDraft(item.problem, str(item.file_tree)), "file"
        if item.tree and item.flagged:
            with suppress(InputError):  # running a tree may have struck out a unit, which is no mend
                return TreeDraft(item.problem, str(bind(item.tree, item.problem))), "flagged"
        return TreeDraft(item.problem, str(self.prediction.tree or NOTHING)), "model" if self.predicted else "nothing"

    def _change(self, draft: TreeDraft, origin: Origin) -> None:
        if draft != self.draft or self.origin == "nothing":
            self._store.queue.desk.keep_draft(self._actor, self.item.id, draft)  # it raises for one past the limit
            self._steps[self._at + 1 :] = [(draft, origin)]
            self._select_within(self._at + 1)

    def _go_to(self, at: int) -> None:
        self._store.queue.desk.keep_draft(self._actor, self.item.id, self._steps[at][0] if at else None)
        self._select_within(at)

    def _select_within(self, at: int) -> None:
        self._at = at
        if self.selected not in dict(walk(self.last_annotation().tree)):
            self.selected = ()
