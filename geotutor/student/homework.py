"""A student's side of assignments: their own numbers, their answers, and which solutions are still closed."""

import zlib
from dataclasses import dataclass

from geotutor.guide import Guide
from geotutor.guide.moves import LOOK, keyed_answer
from geotutor.guide.progress import shared_execution
from geotutor.marking.keys import mark_by_key
from geotutor.practice.variants.versions import varied
from geotutor.store import Actor, Store
from geotutor.store.coursework.assignments import Assigned, Assignment
from geotutor.student.recognising import is_assigned
from solver.solution import Solution


@dataclass(frozen=True)
class Homework:
    store: Store
    actor: Actor

    def assignments(self) -> list[Assignment]:
        return self.store.assignments.of_class(self.actor, self.actor.class_id) if self.actor.class_id else []

    def problems(self, assignment_id: int) -> list[Assigned]:
        return self.store.assignments.problems(self.actor, assignment_id)

    def as_it_stands(self, assigned: Assigned) -> Assigned | None:
        """None if the teacher has since deleted it."""
        is_there = any(given.id == assigned.assignment.id for given in self.assignments())
        return self.problems(assigned.assignment.id)[assigned.number - 1] if is_there else None

    def has_work_to_do(self) -> bool:
        return any(still_to_do(self.problems(given.id)) for given in self.assignments())

    def opened(self, assigned: Assigned) -> Assigned:
        """With the student's numbers drawn and stored, if they weren't yet."""
        if assigned.work_id or assigned.is_on_paper:
            return assigned
        own = assigned.question
        if assigned.assignment.own_numbers:
            seed = zlib.crc32(f"{assigned.id} {self.actor.id}".encode())
            own = varied(own, seed, [own, *self.store.assignments.drawn_so_far(self.actor, assigned.id)])
        self.store.assignments.begin(self.actor, assigned.id, own.problem, own.tree)
        return self.problems(assigned.assignment.id)[assigned.number - 1]  # another tab may have drawn first

    def answer(self, assigned: Assigned, typed: str) -> None:
        """Mark and store an answer to the whole of a problem that has been opened."""
        assert assigned.work_id
        question, moves = assigned.drawn, self.store.work.moves(self.actor, assigned.work_id)
        if self.store.work.get(self.actor, assigned.work_id).state != "open":  # finished in another tab
            return
        if question.tree:
            move = Guide(shared_execution(question.tree, question.problem), moves).whole_answer(typed)
        else:
            move = keyed_answer(typed, mark_by_key(typed, question.answer or "", question.problem))
        self.store.work.record(self.actor, assigned.work_id, len(moves), move)

    def look_at_solution(self, assigned: Assigned) -> None:
        """Looking at the solution before finishing counts as help."""
        if assigned.work_id and LOOK not in (moves := self.store.work.moves(self.actor, assigned.work_id)):
            self.store.work.record(self.actor, assigned.work_id, len(moves), LOOK)  # finished work takes no move

    def closed(self) -> list[Assigned]:
        """The problems whose solutions this student may not see yet."""
        given = (one for one in self.assignments() if one.solutions != "open")
        return [problem for one in given for problem in self.problems(one.id) if not problem.is_solution_open]

    def holding_back(self, typed: Solution) -> Assigned | None:
        """The closed problem whose answer this solution would give away."""
        closed = [one for one in self.closed() if not one.is_on_paper]
        own = (one for one in closed if is_assigned(typed, one.drawn, False))
        varying = (one for one in closed if one.assignment.own_numbers and one.question.tree)
        classmates = (one for one in varying if is_assigned(typed, one.question, not one.question.pictures))
        return next(own, None) or next(classmates, None)


def still_to_do(problems: list[Assigned]) -> list[Assigned]:
    return [one for one in problems if not (one.standing.is_handed_in or one.is_on_paper)]
