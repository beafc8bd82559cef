"""Where a student's moves have brought them."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from geotutor.guide.moves import WHOLE, Ending, Move
from geotutor.guide.plan import Stage, plan
from geotutor.guide.tasks import Task, TaskWriter
from geotutor.marking.answers import answers_in, is_reached, mark
from geotutor.marking.goals import is_same
from geotutor.marking.misconceptions import swapped
from kg.tables import Words
from solver.errors import InputError
from solver.explaining.steps import worked_steps
from solver.problem import Problem
from solver.reading.numbers import decimal_literal
from solver.trees.checks import run_checks
from solver.trees.execution import Execution
from solver.trees.nodes import PI, Call, Number, Path, Tree, node_at, walk

FROM_THE_TEXT = ("formula", "argument", "same_units")  # no earlier slip can change these
OWN_VALUE = Words("{prompt} You went on with {value}.", "{prompt}你用 {value} 继续往下算。")


@lru_cache(maxsize=256)  # every click rebuilds a guide, and a class works on the same few problems
def shared_execution(tree: Tree, problem: Problem) -> Execution:
    return Execution(tree, problem)


@lru_cache(maxsize=256)
def _planned(execution: Execution) -> tuple[tuple[Stage, ...], tuple[Task, ...]]:
    stages, writer = tuple(plan(execution)), TaskWriter(execution, worked_steps(execution))
    return stages, tuple(map(writer.task, stages))


class GuideProgress:
    """The state that moves are folded into."""

    def __init__(self, execution: Execution) -> None:
        self.execution = execution
        self.stages, self.true_tasks = _planned(execution)
        self.tasks = list(self.true_tasks)  # reworded after a slip
        self.places = {stage.key: task for task, stage in enumerate(self.stages)} | {WHOLE: len(self.stages) - 1}
        self.ending: Ending | None = None
        self.at = 0
        self.hints_opened = 0
        self.last_wrong: Move | None = None
        self.last_try: Move | None = None  # at the task in hand, whether wrong or ungraded
        self.judged: set[Path | None] = set()  # the uses of formulas that have given their evidence
        self.done: list[str] = []
        self.carried: set[int] = set()  # the lines of `done` that went on with a wrong value
        self.slips: dict[int, Tree] = {}  # wrong values carried forward, by task
        self.roundings: dict[int, Tree] = {}  # right values as the student rounded them
        self.working = execution  # with the slips in place of the true values

    def apply(self, move: Move) -> None:
        last = len(self.stages) - 1
        task = last if move.ending else self.places.get(move.stage)
        if self.ending or (task is not None and task < self.at):
            return  # sent twice, or from a stale page
        if move.skill:
            self.judged.add(self.use_of(move.skill, task if task and move.verdict == "right" else self.at))
        if move.verdict == "right":
            # Only the move that finished the work when it was made finishes it now, whatever the plan has become.
            if task is not None and (task < last or move.ending):
                self._finish(task, move)
            self.ending, self.hints_opened, self.last_wrong, self.last_try = move.ending, 0, None, None
        elif task != self.at:
            return
        elif move.kind == "hint":
            self.hints_opened += 1
        elif move.kind == "go_on":
            self._carry(task, move)
        else:
            self.last_try, self.last_wrong = move, move if move.verdict == "wrong" else self.last_wrong

    def use_of(self, skill: str, task: int) -> Path | None:
        return next((stage.use for stage in self.stages[task:] if stage.skill == skill), None)

    def executions(self, stage: Stage) -> list[Execution]:
        """What a stage may rightly be worked from: the student's slips, their roundings too, or the true values."""
        if stage.kind in FROM_THE_TEXT:
            return [self.execution]
        rough = self.substituted(self.roundings | self.slips) if self.roundings else None
        return list(dict.fromkeys([self.working, rough or self.working, self.execution]))

    @property
    def is_off(self) -> bool:
        """Whether a wrong value that was carried forward changes the final answer."""
        return [a.value for a in self.working.answers] != [a.value for a in self.execution.answers]

    def own_value(self, task: int, typed: str) -> Tree | None:
        """What was typed for a step, as a leaf that later steps could use. None if it is the step's own value."""
        stage = self.stages[task]
        if stage.kind not in ("work", "same_units") or not (goal := stage.goal(self.executions(stage)[0])):
            return None
        try:
            values = answers_in(typed, [goal])
        except InputError:
            return None
        if len(values) != 1 or not (factors := goal.factors(values[0])):
            return None
        value = values[0].value(self.execution.floats.pi) / factors[0]
        if is_same(value, goal.value):
            return None
        has_pi = "pi" in str(values[0].tree) and not goal.execution.problem.pi
        leaf = Number(decimal_literal(Fraction(f"{value / (math.pi if has_pi else 1):.12g}")), goal.unit)
        return Call("*", (leaf, PI)) if has_pi else leaf

    def substituted(self, values: Mapping[int, Tree]) -> Execution | None:
        """The problem with these values for the results of these tasks, if it still makes sense."""
        true = self.execution
        changes = {node_at(true.tree, self.stages[task].path): value for task, value in values.items()}
        try:
            execution = Execution(swapped(true.tree, changes), true.problem)
            units = [answer.unit for answer in execution.answers]
        except InputError:
            return None
        is_possible = not any(check.blames_givens and not check.passed for check in run_checks(execution))
        return execution if is_possible and units == [answer.unit for answer in true.answers] else None

    def _carry(self, task: int, move: Move) -> None:
        if task < len(self.stages) - 1 and (value := self.own_value(task, move.typed)):
            prompt = self.tasks[task].prompt
            line = OWN_VALUE.say(self.execution.problem.language, prompt=prompt, value=move.read_as)
            self.carried.add(len(self.done))
            self._advance(task, line, self.slips | {task: value})

    def _finish(self, task: int, move: Move) -> None:
        stage, slips, line = self.stages[task], self.slips, self.tasks[task].line
        if move.kind == "answer" and (slips or stage.kind in ("work", "same_units")):
            goal = stage.goal(self.execution)
            if slips and task == len(self.stages) - 1 and mark(move.typed, self.execution).verdict == "right":
                slips = {}
            elif slips and goal and is_reached(move.typed, goal):  # they have put it right
                slips = {at: value for at, value in slips.items() if not self.stages[at].leads_to(stage)}
            elif (value := self.own_value(task, move.typed)) and self._is_rounding(value, stage):
                self.roundings[task] = value
        if slips != self.slips:
            line = self.true_tasks[task].line
        self._advance(task, line, slips)

    def _is_rounding(self, value: Tree, stage: Stage) -> bool:
        """Rather than the same amount in a unit that was left unsaid."""
        goal = stage.goal(self.executions(stage)[0])
        return isinstance(value, Number) and goal is not None and math.isclose(value.value, goal.value, rel_tol=0.1)

    def _advance(self, finished: int, line: str, slips: dict[int, Tree]) -> None:
        self.at, self.hints_opened, self.last_wrong, self.last_try = finished + 1, 0, None, None
        self.done.append(line)
        if slips == self.slips:
            return
        self.slips, self.working = slips, (slips and self.substituted(slips)) or self.execution
        writer = TaskWriter(self.working, worked_steps(self.working))
        for task, stage in list(enumerate(self.stages))[self.at :]:
            if stage.kind not in FROM_THE_TEXT:
                self.tasks[task] = writer.task(stage)

    def unreached(self) -> frozenset[Path]:
        tree = self.execution.tree
        if self.at == len(self.stages):
            return frozenset()
        results = [
            (task, stage) for task, stage in enumerate(self.stages) if stage.kind in ("work", "same_units", "state")
        ]
        slipped = [self.stages[task] for task in self.slips]
        waiting = {
            node_at(tree, stage.path)
            for task, stage in results
            if task >= self.at or any(slip.leads_to(stage) for slip in slipped)
        }
        reached = {node_at(tree, stage.path) for _, stage in results} - waiting
        covered = {inner for path, node in walk(tree) if node in reached for inner, _ in walk(node, path)}
        return frozenset(
            path
            for path, node in walk(tree)
            if path not in covered and (node in waiting or not (isinstance(node, Number) or node == PI))
        )
