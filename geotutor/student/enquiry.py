"""A problem that a person has asked about. It is kept, so that a reload or a later visit can open it again."""

from dataclasses import dataclass

from geotutor.store.coursework.assignments import Assigned
from geotutor.student.classroom import Classroom
from solver.solution import Solution


@dataclass(frozen=True)
class Enquiry:
    number: str  # its id among the person's recent problems; empty if the text could not be read, and so is not kept
    solution: Solution
    assigned: Assigned | None  # the class's problem whose solution it would give away


def ask(room: Classroom, text: str) -> Enquiry:
    solution, assigned = room.solve_or_hold(text)
    number = room.store.recent.add(room.actor, solution.problem) if solution.problem.masked else ""
    return Enquiry(str(number), solution, assigned)


def reopen(room: Classroom, number: str) -> Enquiry | None:
    """None unless it is one of their own. It is solved afresh, since it may have been corrected or assigned since."""
    problem = {str(kept): one for kept, one in room.store.recent.mine(room.actor).items()}.get(number)
    return Enquiry(number, *room.solve_or_hold(problem.text)) if problem else None
