"""What a student's moves on one problem come to, as a report tells it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from geotutor.guide.moves import Move
from solver.trees.nodes import Name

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


def result_of(moves: Sequence[Move]) -> Result:
    """From the marks that the moves were given, so that it never changes with the steps or the marker."""
    counted = [move for move in moves if move.verdict != "ungraded"]
    if not counted:
        return Result("started" if moves else "not_started")
    first, wrong = counted[0], [move for move in counted if move.verdict == "wrong"]
    if first.kind == "answer" and first.ending == "right":
        return Result("right")
    is_wrong_answer = first.kind == "answer" and first.verdict == "wrong"
    return Result(
        outcome="helped" if any(move.ending == "right" for move in counted) else "wrong" if wrong else "started",
        wrong_tries=len(wrong),
        first_wrong=(first.read_as or first.typed) if is_wrong_answer else None,
        first_mistake=first.mistake if is_wrong_answer else None,
        last_mistake=next((move.mistake for move in reversed(wrong) if move.mistake), None),
    )


def is_finished(moves: Sequence[Move]) -> bool:
    return any(move.ending for move in moves)
