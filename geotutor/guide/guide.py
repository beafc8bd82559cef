"""The guide that a page talks to. Its methods return a new move and change nothing."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

import sympy

from geotutor.guide.choices import argument_text, comparison_options
from geotutor.guide.moves import OUTSIDE, WHOLE, Move
from geotutor.guide.progress import GuideProgress
from geotutor.guide.summary import summary_of
from geotutor.guide.tasks import Task
from geotutor.marking.answers import is_reached, mark, mark_goals
from geotutor.marking.goals import SCHOOL_PIS, agrees, answer_goals
from geotutor.marking.marks import Mark
from geotutor.marking.multiple_choice import chosen_letter
from geotutor.marking.written import read_values
from kg.tables import Words
from solver.errors import InputError
from solver.explaining.pieces import pieces_of
from solver.trees.execution import Execution
from solver.trees.nodes import Path, is_call, node_at

FOLLOWS = Words("That follows from your earlier value, so this step is fine.", "按你前面的数来算，这一步是对的。")
FOR_LATER = Words(
    "That is right for a later step. Keep it, and do this one first.", "这是后面一步的结果。先记下，把这一步做完。"
)
A_PIECE = Words(
    "That is the {name}, which is a good start. Keep it, and go on.", "这是{name}，开头不错。先记下，接着算。"
)
GOING_ON = Words("We'll go on with your value, and look back at the end.", "先用你的数继续算，最后再回头看。")
MAY_BE_RIGHT = Words(
    "That isn't what I get. But I'm not sure that I read this problem rightly, so you may be right.",
    "这和我算的不一样。不过我不确定题意理解得对不对，你也可能是对的。",
)


class Guide:
    """A student's way through one problem, as a fold over their moves so far."""

    def __init__(self, execution: Execution, moves: Sequence[Move] = (), is_sure: bool = True) -> None:
        """Unless it `is_sure` of the tree, it calls nothing wrong, and no answer certain."""
        self.is_sure = is_sure
        self.execution, self._language = execution, execution.problem.language
        self._progress = GuideProgress(execution)
        self._moves: list[Move] = []
        for move in moves:
            self._play(move)

    @property
    def tasks(self) -> tuple[Task, ...]:
        return tuple(self._progress.tasks)

    @property
    def position(self) -> int:
        """The index of the current task."""
        return self._progress.at

    @property
    def finished(self) -> bool:
        return self.position == len(self.tasks)

    @property
    def current(self) -> Task | None:
        return None if self.finished else self.tasks[self.position]

    @property
    def stage(self) -> str:
        """The key of the stage in hand."""
        return OUTSIDE if self.finished else self._progress.stages[self.position].key

    @property
    def hints(self) -> tuple[str, ...]:
        return self.current.hints[: self._progress.hints_opened] if self.current else ()

    @property
    def can_hint(self) -> bool:
        return self.current is not None and len(self.hints) < len(self.current.hints)

    @property
    def can_go_on(self) -> bool:
        progress, wrong = self._progress, self._progress.last_wrong
        if not wrong or wrong.kind != "answer" or not (value := progress.own_value(self.position, wrong.typed)):
            return False
        stage, *later = progress.stages[self.position :]
        goal = stage.goal(progress.executions(stage)[0])
        # A mistake that only the whole problem explains was an answer to that, not a value for this step.
        if not any(map(stage.leads_to, later)) or not goal or mark_goals(wrong.typed, [goal]).mistake != wrong.mistake:
            return False
        return progress.substituted(progress.slips | {self.position: value}) is not None

    @property
    def done(self) -> tuple[str, ...]:
        return tuple(self._progress.done)

    @property
    def carried(self) -> frozenset[int]:
        """The lines of `done` that went on with a wrong value."""
        return frozenset(self._progress.carried)

    @property
    def last_try(self) -> Move | None:
        """At the current task."""
        return self._progress.last_try

    @property
    def ruled_out(self) -> frozenset[str]:
        """The choices that were tried at the current task, and were wrong."""
        tried = (move for move in self._moves if move.kind == "choice" and move.stage == self.stage)
        return frozenset(move.typed for move in tried if move.verdict == "wrong")

    @property
    def last_advance(self) -> Move | None:
        """The latest move, if it is what brought the student to the current task."""
        return next((m for m in self._moves[-1:] if m.verdict == "right" or m.kind == "go_on"), None)

    @property
    def hidden(self) -> frozenset[Path]:
        """The nodes whose true values the student has not reached."""
        return self._progress.unreached()

    @property
    def has_slipped(self) -> bool:
        """Whether a wrong value that was carried forward changes the final answer."""
        return self._progress.ending == "slipped" if self.finished else self._progress.is_off

    @property
    def summary(self) -> str | None:
        """What to say at the end; None before it."""
        slipped = [self._progress.true_tasks[task].line for task in self._progress.slips] if self.has_slipped else None
        return summary_of(self.execution, slipped, self.is_sure) if self.finished else None

    def choose(self, index: int) -> Move:
        if not self.current or not 0 <= index < len(self.current.options):
            raise ValueError(f"the current task has no choice {index}")
        option = self.current.options[index]
        if self._progress.stages[self.position].kind == "compare" and option.verdict != "right":
            option = replace(comparison_options(self.execution)[index], text=option.text)  # true, whatever slipped
        result = Mark(option.verdict, option.mistake, option.feedback, None)
        return self._move("choice", option.text, result, self.position)

    def answer(self, text: str) -> Move:
        """Mark a value typed at any task: for this step, a step that it leads to, or the whole problem."""
        if self.finished:
            raise ValueError("the problem is finished")
        progress, last = self._progress, len(self.tasks) - 1
        here, ahead = progress.stages[self.position], range(self.position, last + 1)
        on_the_way = [task for task in ahead if here.leads_to(progress.stages[task])]
        if chosen_letter(text, self.execution.problem):
            whole = mark(text, self.execution)
            return self._move("answer", text, whole, last if whole.verdict == "right" else self.position)
        if len(self.execution.targets) > 1:
            # After a slip the student's own values finish the comparison, but skip nothing.
            for execution in [self.execution, *[progress.working] * (self.position == last)]:
                if (whole := mark(text, execution)).verdict == "right":
                    return self._move("answer", text, self._followed(whole, execution), last)
        for task in reversed(on_the_way):
            if result := self._right_at(task, text):
                return self._move("answer", text, result, task)
        if result := self._typed_choice(text):
            return self._move("answer", text, result, self.position)
        result = self._diagnosis(text, on_the_way)
        if result.verdict == "wrong" and (piece := self._piece_typed(text)):
            result = Mark("ungraded", None, A_PIECE.say(self._language, name=piece), result.read_as)
        # With two questions, the perimeter is no mistake for the area: it is the other answer.
        if result.verdict == "wrong" and (result.mistake in (None, "stopped_early") or len(self.execution.targets) > 1):
            others = (task for task in ahead if task not in on_the_way and progress.stages[task].kind != "argument")
            if any(self._right_at(task, text) for task in others):
                result = Mark("ungraded", None, FOR_LATER.say(self._language), result.read_as)
        return self._move("answer", text, result, self.position)

    def whole_answer(self, text: str) -> Move:
        """As `answer`, but a value that is only a step on the way is no answer to the question.

        Only the first try is evidence, and of the last formula, right or wrong, so that no formula gets only blame.
        """
        result = mark(text, self.execution)
        move = self._move("answer", text, result, len(self.tasks) - 1)
        is_first = result.verdict != "ungraded" and all(earlier.verdict == "ungraded" for earlier in self._moves)
        skill = next((stage.skill for stage in reversed(self._progress.stages) if stage.skill and is_first), None)
        return replace(move, stage=WHOLE, skill=skill, correct=move.verdict == "right" if skill else None)

    def hint(self) -> Move:
        if not (self.current and self.can_hint):
            raise ValueError("there is no further hint")
        return self._against(Move(self.stage, "hint", feedback=self.current.hints[len(self.hints)]), None)

    def go_on(self) -> Move:
        if not (self.can_go_on and (wrong := self._progress.last_wrong)):
            raise ValueError("there is no wrong value to go on with")
        return Move(self.stage, "go_on", wrong.typed, feedback=GOING_ON.say(self._language), read_as=wrong.read_as)

    def redone(self, move: Move) -> Move | None:
        """A right choice or answer as it would be marked from here. None if it is right for no stage."""
        if move.kind == "answer":
            again = self.answer(move.typed)
            return again if again.verdict == "right" else None
        for task in range(self.position, len(self.tasks)):
            if any(option.text == move.typed and option.verdict == "right" for option in self.tasks[task].options):
                return self._move("choice", move.typed, Mark("right", None, move.feedback, None), task)
        return None

    def _play(self, move: Move) -> None:
        """A move whose stage isn't in today's plan keeps its mark, and is placed by what was chosen or typed."""
        if not (self.finished or move.ending or move.stage == OUTSIDE or move.stage in self._progress.places):
            if move.verdict != "right":
                move = replace(move, stage=self.stage)
            elif again := self.redone(move):
                move = replace(move, stage=again.stage)
        self._moves.append(move)
        self._progress.apply(move)

    def _right_at(self, task: int, text: str) -> Mark | None:
        stage = self._progress.stages[task]
        for execution in sorted(self._progress.executions(stage), key=lambda other: other is not self.execution):
            if (goal := stage.goal(execution)) and is_reached(text, goal):
                return self._followed(mark_goals(text, [goal]), execution)
        return None

    def _typed_choice(self, text: str) -> Mark | None:
        """A number that is a later argument is marked as if it were tapped, where that would not be wrong."""
        options = {option.text: option for option in self.tasks[self.position].options if option.verdict != "wrong"}
        for task, stage in list(enumerate(self._progress.stages))[self.position :]:
            number = argument_text(node_at(self.execution.tree, stage.path), self._language)
            if stage.kind == "argument" and number in options and (result := self._right_at(task, text)):
                return replace(result, verdict=options[number].verdict, feedback=options[number].feedback)
        return None

    def _piece_typed(self, text: str) -> str | None:
        """The name of the piece of the formula in hand, such as a ring's larger circle, that has this value.

        A lone piece doesn't count: a semicircle's whole circle is more likely the mistake of not halving.
        """
        path, working = self._progress.stages[self.position].use, self._progress.working
        if path is None or len(pieces := pieces_of(working, path)) < 2:
            return None
        with suppress(InputError):
            values = read_values(text, working.problem)
            for piece in pieces:
                by_pi = {pi: float(piece.value.subs(sympy.pi, pi)) for pi in SCHOOL_PIS}
                if len(values) == 1 and agrees(values[0], by_pi, 1):
                    return piece.name
        return None

    def _followed(self, result: Mark, execution: Execution) -> Mark:
        is_carried = self._progress.slips and execution is not self.execution
        return replace(result, feedback=FOLLOWS.say(self._language)) if is_carried else result

    def _diagnosis(self, text: str, on_the_way: list[int]) -> Mark:
        """The mark against the step in hand, unless only the whole problem explains the value."""
        progress = self._progress
        here = progress.stages[self.position]
        stages = [here] * (not self.tasks[self.position].options) + [progress.stages[task] for task in on_the_way[1:]]
        steps = [goal for stage in stages if (goal := stage.goal(progress.executions(stage)[0]))][:1]
        finals = [goal for goal in answer_goals(self.execution) if here.path[: len(goal.path)] == goal.path]
        marks = [mark_goals(text, [goal]) for goal in steps + finals]
        if len(self.execution.targets) > 1:
            whole = mark(text, progress.working if is_call(self.execution.tree, "compare") else self.execution)
            answers_all = whole.read_as and not whole.is_incomplete and all(part.read_as for part in whole.parts)
            if answers_all and whole.verdict != "right":
                return whole
            marks.append(whole)
        marks = [found for found in marks if found.verdict != "right"]
        if marks[0].verdict == "ungraded" and marks[0].read_as and len(self.execution.targets) == 1:
            return marks[0]
        wrong = [found for found in marks if found.verdict == "wrong"]
        return min(wrong, key=lambda found: found.mistake is None, default=marks[0])

    def _move(self, kind: Literal["choice", "answer"], typed: str, result: Mark, task: int) -> Move:
        stages, judged = self._progress.stages, self._progress.judged
        if result.verdict == "wrong" and not self.is_sure:
            result = Mark("ungraded", None, MAY_BE_RIGHT.say(self._language), result.read_as)
        move = Move(stages[task].key, kind, typed, result.verdict, result.mistake, result.feedback, result.read_as)
        if result.verdict == "right":
            if task == len(stages) - 1:
                move = replace(move, ending="right")
                if self._progress.slips and Guide(self.execution, [*self._moves, move])._progress.is_off:
                    move = replace(move, ending="slipped")
            open_uses = {stage.use for stage in stages[task + 1 :]} | judged | {None}
            finished = [stage for stage in stages[self.position : task + 1] if stage.use not in open_uses]
            return replace(move, skill=finished[-1].skill, correct=True) if finished else move
        return self._against(move, result.path) if result.verdict == "wrong" else move

    def _against(self, move: Move, blamed: Path | None) -> Move:
        """The move as evidence against the formula at fault, or else the one in hand, if that has given none yet."""
        progress = self._progress
        ahead = progress.stages[self.position :]
        at_fault = (s for s in ahead if s.skill and s.use == blamed == progress.use_of(s.skill, self.position))
        stage = next(at_fault, ahead[0])
        is_evidence = stage.skill and stage.use not in progress.judged
        return replace(move, skill=stage.skill, correct=False) if is_evidence else move
