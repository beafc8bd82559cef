"""The marks that a student's moves get once their problem has been corrected."""

from dataclasses import dataclass, replace
from functools import lru_cache

from geotutor.corrections.annotation import Annotation
from geotutor.guide import Move
from geotutor.guide.replay import remarked, with_ending
from solver.trees.execution import Execution


@dataclass(frozen=True)
class Marked:
    """A student's moves, and the problem and tree that they were marked by."""

    annotation: Annotation
    moves: tuple[Move, ...]

    @property
    def execution(self) -> Execution:
        return Execution(self.annotation.tree, self.annotation.problem)


@lru_cache(maxsize=256)  # much of a class does the same thing on the same problem
def marked_by(wanted: Annotation, first: Marked, now: Marked, counts: bool) -> Marked:
    """The first moves are marked from how they first stood, and any made since from how they stand now.

    Work that never `counts` toward mastery doesn't come to.
    """
    new, moves = wanted.execution, with_ending(first.execution, first.moves)
    if wanted != first.annotation:
        moves = remarked(first.execution, moves, new)
    moves = remarked(now.execution, now.moves, new, done=moves)
    if not counts:
        moves = [replace(move, skill=None, correct=None) for move in moves]
    return Marked(wanted if new else first.annotation, tuple(moves))
