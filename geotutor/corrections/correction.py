"""Carrying an approved tree to the same wording with other numbers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from geotutor.corrections.annotation import Annotation
from geotutor.practice.reuse import may_reuse
from solver.problem import Given, Problem
from solver.trees.nodes import Number, Tree, is_no_answer


@dataclass(frozen=True)
class Correction:
    """An approved annotation."""

    item_id: int
    revision_id: int
    read: Problem  # before any mending
    problem: Problem
    tree: Tree
    author: str
    made_at: datetime

    @property
    def annotation(self) -> Annotation:
        return Annotation(self.problem, self.tree)

    def borrowed_by(self, problem: Problem) -> Annotation | None:
        """Its tree on another problem of its wording, whether or not the new numbers suit it."""
        if problem.text == self.problem.text:
            return self.annotation
        if len(problem.givens) != len(self.problem.givens):
            return None
        givens = [self._mended(place, problem) for place in range(len(problem.givens))]
        if None in givens:
            return None
        mended = replace(problem, givens=numbered(filter(None, givens)), asked=self.problem.asked)
        return self.annotation.with_problem(mended)

    def carried_to(self, problem: Problem) -> Annotation | None:
        """Its tree on another problem of its wording, if that may be trusted."""
        annotation = self.borrowed_by(problem)
        if not annotation or is_no_answer(self.tree) or self.has_numbers_of(problem):
            return annotation
        return annotation if may_reuse(self.tree, self.problem, annotation.problem) else None

    def has_numbers_of(self, problem: Problem) -> bool:
        numbers = [given.leaf for given in problem.givens]
        return problem.text == self.problem.text or numbers == [given.leaf for given in self.read.givens]

    def _mended(self, place: int, problem: Problem) -> Given | None:
        """None where it is not known what a mend means for the new number, or 25 has become 25% or 25π."""
        new, read, mended = (source.givens[place] for source in (problem, self.read, self.problem))
        if _kind(new.leaf) not in (_kind(read.leaf), _kind(mended.leaf)):
            return None
        if read.leaf.literal == mended.leaf.literal:
            return replace(new, leaf=replace(new.leaf, unit=mended.leaf.unit))
        is_as_typed = problem.text[slice(*new.span)] == self.read.text[slice(*read.span)]
        return replace(new, leaf=mended.leaf) if is_as_typed else None


def answering(corrections: Iterable[Correction], problem: Problem) -> tuple[Correction, Annotation] | None:
    """Of a wording's corrections, the one made on these very numbers, or else the latest that carries to them."""

    def rank(correction: Correction) -> tuple[bool, bool, datetime, int]:
        is_own = correction.problem.text == problem.text
        return is_own, correction.has_numbers_of(problem), correction.made_at, correction.revision_id

    for correction in sorted(corrections, key=rank, reverse=True):
        if annotation := correction.carried_to(problem):
            return correction, annotation
    return None


def numbered(givens: Iterable[Given]) -> tuple[Given, ...]:
    """With each told which of the equal numbers it is."""
    done: list[Given] = []
    for given in givens:
        leaf = given.leaf
        earlier = sum(other.leaf.key == leaf.key for other in done)
        done.append(replace(given, leaf=replace(leaf, occurrence=earlier + 1)))
    return tuple(done)


def _kind(leaf: Number) -> tuple[object, ...]:
    return leaf.unit, leaf.is_percent, leaf.has_pi, leaf.radicand
