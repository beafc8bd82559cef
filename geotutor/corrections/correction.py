"""A correction, and which other problems of its wording it may answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.moved_numbers import with_numbers_moved
from geotutor.corrections.wording import identity_of, read_today, wording_of
from geotutor.practice.reuse import has_worked_number, may_reuse
from solver.problem import Problem
from solver.trees.nodes import Tree, is_call, is_no_answer, walk


@dataclass(frozen=True)
class Correction:
    """A tree that a person has approved for a problem."""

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

    def is_for(self, problem: Problem) -> bool:
        """Whether it is the problem as it was read, or with its figure as it was mended."""
        return identity_of(problem) in (identity_of(self.read), identity_of(self.problem))

    def has_numbers_of(self, problem: Problem) -> bool:
        own, other = ([given.leaf for given in read_today(one.text).givens] for one in (self.problem, problem))
        return own == other

    def borrowed_by(self, problem: Problem) -> Annotation | None:
        """Its tree on a problem of its wording, whether or not the new numbers suit it."""
        if self.is_for(problem):
            return self.annotation
        pair = self._moved_to(problem)
        return Annotation(pair[0], self.tree).with_problem(pair[1]) if pair else None

    def carried_to(self, problem: Problem) -> Annotation | None:
        """Its tree on a problem of its wording, if that may be trusted."""
        if self.is_for(problem):
            return self.annotation
        if not (pair := self._moved_to(problem)) or self._holds_an_instruction_that_differs(problem):
            return None
        is_trusted = is_no_answer(self.tree) or self.has_numbers_of(problem) or may_reuse(self.tree, *pair)
        return Annotation(pair[0], self.tree).with_problem(pair[1]) if is_trusted else None

    def _moved_to(self, problem: Problem) -> tuple[Problem, Problem] | None:
        is_alike = wording_of(problem) == wording_of(self.problem) and not problem.diagram
        return with_numbers_moved(self.read, self.annotation, problem.text) if is_alike else None

    def _holds_an_instruction_that_differs(self, problem: Problem) -> bool:
        """A typed 3.14, or a `ceil`, may be the person's way of obeying the text."""
        own, other = read_today(self.problem.text), read_today(problem.text)
        rounds = any(is_call(node, "ceil", "floor") for _, node in walk(self.tree))
        if has_worked_number(self.tree):
            return (own.pi, own.roots, own.rounding) != (other.pi, other.roots, other.rounding)
        return rounds and own.rounding != other.rounding


def answering(corrections: Iterable[Correction], problem: Problem) -> tuple[Correction, Annotation] | None:
    """Of a wording's corrections, the one made on these very numbers, or else the latest that carries to them."""

    def rank(correction: Correction) -> tuple[bool, bool, datetime, int]:
        is_own = correction.is_for(problem)
        return is_own, correction.has_numbers_of(problem), correction.made_at, correction.revision_id

    for correction in sorted(corrections, key=rank, reverse=True):
        if annotation := correction.carried_to(problem):
            return correction, annotation
    return None


def contradicted(corrections: Sequence[Correction], read: Problem, new: Annotation) -> list[Correction]:
    """The corrections of its wording that a new tree disagrees with, in whatever order their numbers stand.

    There are none if it only repeats what its problem is answered with already.
    """
    alike = [correction for correction in corrections if wording_of(correction.read) == wording_of(read)]
    if (found := answering(alike, read)) and found[1].has_value_of(new):
        return []
    return [old for old in alike if _differ(old, replace(old, read=read, problem=new.problem, tree=new.tree))]


def _differ(old: Correction, new: Correction) -> bool:
    """A tree with a number worked out by hand means nothing on other numbers, so then the other one is moved."""
    moved, staying = (new, old) if has_worked_number(old.tree) else (old, new)
    if has_worked_number(moved.tree) and not moved.carried_to(staying.problem):
        return False
    borrowed = moved.borrowed_by(staying.problem)
    return borrowed is not None and not borrowed.has_value_of(staying.annotation)
