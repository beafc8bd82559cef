"""A problem that a person has asked about. It is kept, so that a reload or a later visit can open it again."""

from dataclasses import dataclass, replace
from functools import partial

from geotutor.service.figure_opinion import reconsider_figure
from geotutor.store.coursework.assignments import Assigned
from geotutor.student.classroom import ASSIGNED, Classroom
from geotutor.student.posed_figure import PosedFigure
from solver.deciding.decision import refusal
from solver.solution import Reason, Solution


@dataclass(frozen=True)
class Enquiry:
    number: str  # its id among the person's recent problems; empty if the text could not be read, and so is not kept
    solution: Solution
    assigned: Assigned | None  # the class's problem whose solution it would give away
    figure: PosedFigure | None = None


def ask(room: Classroom, text: str, figure: PosedFigure | None = None) -> Enquiry:
    """Of a figure, only the diagram is kept, and never its picture."""
    enquiry = _answered(room, text, figure)
    problem = enquiry.solution.problem
    return replace(enquiry, number=str(room.store.recent.add(room.actor, problem))) if problem.masked else enquiry


def reopen(room: Classroom, number: str) -> Enquiry | None:
    """None unless it is one of their own. It is solved afresh, since it may have been corrected or assigned since."""
    problem = {str(kept): one for kept, one in room.store.recent.mine(room.actor).items()}.get(number)
    if not problem:
        return None
    figure = PosedFigure(problem.diagram) if problem.diagram else None
    return replace(_answered(room, problem.text, figure, is_new=False), number=number)


def _answered(room: Classroom, text: str, figure: PosedFigure | None, is_new: bool = True) -> Enquiry:
    if not figure:
        return Enquiry("", *room.solve_or_hold(text, is_new=is_new))
    solution = figure.solved(text, partial(reconsider_figure, room.store, room.actor))
    if assigned := room.homework.holding_back(solution):
        solution = refusal(solution.problem, Reason("assigned", ASSIGNED))
    return Enquiry("", solution, assigned, replace(figure, diagram=solution.problem.diagram or figure.diagram))
