"""What a student's moves on one problem come to, as a report tells it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from geotutor.guide import Guide, Move
from solver.problem import Problem
from solver.trees.execution import Execution
from solver.trees.nodes import Name, Tree

Outcome: TypeAlias = Literal["not_started", "started", "right", "helped", "wrong"]
BY_KEY = Name("none.scope")  # the tree of work that is marked against the teacher's own answer


@dataclass(frozen=True)
class Result:
    """Right is the whole answer at the first try. Helped is right after a hint, the steps or a wrong try's feedback."""

    outcome: Outcome = "not_started"
    wrong_tries: int = 0
    first_wrong: str | None = None  # the first try as it was understood, if that was a wrong answer
    first_mistake: str | None = None
    last_mistake: str | None = None


def result_of(problem: Problem, tree: Tree, moves: Sequence[Move]) -> tuple[Result, bool]:
    """The result, and whether there is nothing left to do."""
    counted = [move for move in moves if move.verdict != "ungraded"]
    if not counted:
        return Result("started" if moves else "not_started"), False
    first, wrong = counted[0], [move for move in counted if move.verdict == "wrong"]
    # A move can follow the one that finishes: an answer that a correction has since made right.
    if first.kind == "answer" and _standing(problem, tree, [first]) == (True, True):
        return Result("right"), True
    is_finished, is_right = _standing(problem, tree, counted)
    is_wrong_answer = first.kind == "answer" and first.verdict == "wrong"
    return Result(
        outcome="helped" if is_right else "wrong" if wrong else "started",
        wrong_tries=len(wrong),
        first_wrong=(first.read_as or first.typed) if is_wrong_answer else None,
        first_mistake=first.mistake if is_wrong_answer else None,
        last_mistake=next((move.mistake for move in reversed(wrong) if move.mistake), None),
    ), is_finished


def _standing(problem: Problem, tree: Tree, moves: Sequence[Move]) -> tuple[bool, bool]:
    """Whether these moves reach the end, and whether they reach it with the right answer."""
    has_right = any(move.verdict == "right" for move in moves)
    if not has_right or isinstance(tree, Name):
        return has_right, has_right
    guide = Guide(Execution(tree, problem), moves)
    return guide.finished, guide.finished and not guide.has_slipped
