"""One thing that a student did, with the mark that it got. Nothing in it depends on how the steps are planned."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from geotutor.marking.marks import Mark

Ending: TypeAlias = Literal["right", "slipped"]  # slipped: a wrong value was carried to the final answer

# In place of a stage's key:
WHOLE = "whole"  # an answer to the whole problem
OUTSIDE = "outside"  # no part of the guide, which passes over it
UNPLACED = "unplaced"  # stored before stages had keys; the guide finds its place by what was typed


@dataclass(frozen=True)
class Move:
    """Plain values, which are stored as a row."""

    stage: str  # a `Stage.key`; for a right answer that skips ahead, that of the stage which it finishes
    kind: Literal["choice", "answer", "hint", "go_on"]
    typed: str = ""
    verdict: str = ""  # empty for a hint and for going on
    mistake: str | None = None
    feedback: str = ""
    read_as: str | None = None
    skill: str | None = None  # with `correct`, set only where the move is evidence of mastery
    correct: bool | None = None
    ending: Ending | None = None  # set on the move that finishes the problem


LOOK = Move(OUTSIDE, "hint")  # a look at the solution counts as help, and opens none of a guide's hints


def keyed_answer(typed: str, marked: Mark) -> Move:
    """An answer that a teacher's key has marked. There are no steps, so a right one finishes the problem."""
    ending: Ending | None = "right" if marked.verdict == "right" else None
    return Move(WHOLE, "answer", typed, marked.verdict, marked.mistake, marked.feedback, marked.read_as, ending=ending)
