"""What a student does for a tree, in the order of working. The steps are those of the worked solution."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from geotutor.marking.goals import Sought, answer_goals
from geotutor.marking.misconceptions import swapped
from kg.formulas import FORMULAS
from solver.explaining.pieces import pieces_of
from solver.explaining.rates import at_rate, is_converted, needs_converting
from solver.explaining.steps import worked_steps
from solver.trees.definitions import as_written, filled_in
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Number, Path, Tree, X, has_unknown, is_call, node_at, walk

Kind = Literal["formula", "argument", "same_units", "piece", "work", "state", "convert", "round", "compare"]


@dataclass(frozen=True)
class Stage:
    """A task before it is put into words."""

    kind: Kind
    path: Path
    use: Path | None = None  # the formula node that it practises
    skill: str | None = None  # that formula's name
    piece: int = 0  # which of the formulas inside this one: a ring has two circles

    @property
    def key(self) -> str:
        """What a stored move calls it: "work 0.1". It names a place in the tree, so other stages may come and go."""
        return f"{self.kind}{self.piece or ''} {'.'.join(map(str, self.path))}".strip()

    def goal(self, execution: Execution) -> Sought | None:
        """The value that finishes it, if one does."""
        return _kept_goal(self, execution)

    def _goal(self, execution: Execution) -> Sought | None:
        node = node_at(execution.tree, self.path)
        if self.kind in ("formula", "compare") or node == X:
            return None
        if self.kind == "argument" and isinstance(node, Number):
            return Sought(execution, self.path, node.unit, Fraction(1) / execution.units.scale(node))
        if self.kind == "piece":
            return _piece_goal(execution, self.path, self.piece)
        if self.kind == "work" and (rate := at_rate(execution, self.path)) and rate.is_as_asked:
            return Sought(execution, self.path, rate.unit, rate.scale)
        if self.kind in ("same_units", "work"):
            is_conversion = self.kind == "same_units"
            unit = execution.unit_at(self.path)
            return Sought(execution, self.path, unit, is_unit_fixed=is_conversion, is_conversion=is_conversion)
        answer = next(goal for goal in answer_goals(execution) if goal.path == self.path)
        if self.kind == "convert":
            return Sought(execution, self.path, answer.unit, answer.scale, is_unit_fixed=True, is_conversion=True)
        return answer

    def leads_to(self, later: "Stage") -> bool:
        """A ring's second circle comes after its first, but owes it nothing."""
        return self == later or (self.path[: len(later.path)] == later.path and not later.piece)


_kept_goal = lru_cache(maxsize=1024)(Stage._goal)  # a goal keeps the values that it has worked out


@lru_cache(maxsize=256)
def _piece_goal(execution: Execution, path: Path, place: int) -> Sought:
    """In a tree that has the formula opened, so that mistakes are looked for in the piece itself."""
    node, piece = node_at(execution.tree, path), pieces_of(execution, path)[place]
    assert isinstance(node, Call)
    written = as_written(node.name)
    opened = Execution(swapped(execution.tree, {node: filled_in(written, node.name, node.args)}), execution.problem)
    return Sought(opened, next(at for at, part in walk(written, path) if part == piece.node), piece.unit)


def plan(execution: Execution) -> list[Stage]:
    planner = _Planner(execution)
    stages: list[Stage] = []
    for goal, answer in zip(answer_goals(execution), execution.answers, strict=True):
        own = list(planner.stages(goal.node, goal.path))
        if needs_converting(execution, goal.path):
            own.append(Stage("convert", goal.path))
        if goal.rounding and answer.value != answer.unrounded:
            own.append(Stage("round", goal.path))
        stages += own or ([] if is_call(execution.tree, "compare") else [Stage("state", goal.path)])
    return stages + [Stage("compare", ())] * is_call(execution.tree, "compare")


class _Planner:
    def __init__(self, execution: Execution) -> None:
        self.execution = execution
        self.worked = {step.path for step in worked_steps(execution)}
        self.seen: set[Tree] = set()  # what stands twice in a tree is worked out once

    def stages(self, node: Tree, path: Path) -> Iterator[Stage]:
        if node in self.seen:
            return
        if not isinstance(node, Call):
            if is_converted(self.execution, path):
                self.seen.add(node)
                yield Stage("same_units", path)
            return
        parts = [(part, (*path, place)) for place, part in enumerate(node.args)]
        is_formula = node.name in FORMULAS
        inner = [stage for part, at in parts if part.args or not is_formula for stage in self.stages(part, at)]
        yield from inner
        use, skill = (path, node.name) if is_formula else (None, None)
        if is_formula:
            yield Stage("formula", path, use, skill)
            yield from (
                Stage("argument", at, use, skill) for part, at in parts if isinstance(part, Number) or part == X
            )
            yield from (stage for part, at in parts if not part.args for stage in self.stages(part, at))
        for stage in inner if node.name == "solve" else ():
            if stage.kind == "formula" and has_unknown(node_at(self.execution.tree, stage.path)):
                use, skill = stage.use, stage.skill  # solving the equation is working that formula backwards
        if path in self.worked:
            pieces = pieces_of(self.execution, path)  # a lone one, as of a semicircle, is hardly a step of its own
            yield from (Stage("piece", path, use, skill, place) for place in range(len(pieces)) if len(pieces) > 1)
            yield Stage("work", path, use, skill)
        if path in self.worked or (is_formula and has_unknown(node)):
            self.seen.add(node)
