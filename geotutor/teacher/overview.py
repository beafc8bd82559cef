"""A teacher's home page: how her assignments stand, what waits to be read, and who is stuck."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from geotutor.corrections.wording import identity_of
from geotutor.store import Actor, Store
from geotutor.store.coursework.assignments import Assigned, Assignment
from geotutor.store.people.classes import SchoolClass
from geotutor.store.review.flags import Flag
from geotutor.teacher.report import AssignmentReport, assignment_report, class_names
from kg.tables import Language
from solver.problem import Problem

RECENT = timedelta(days=14)


@dataclass(frozen=True)
class AssignmentStatus:
    group: SchoolClass
    assignment: Assignment
    report: AssignmentReport

    @property
    def handed_in(self) -> int:
        return sum(map(self.report.has_handed_in, self.report.names))

    @property
    def begun(self) -> int:
        opened = {student for (student, _), one in self.report.standings.items() if one.grade != "not_started"}
        return len(opened & self.report.names.keys())

    def is_overdue(self, today: date) -> bool:
        due_on = self.assignment.due_on
        return bool(due_on and due_on < today and self.handed_in < len(self.report.names))

    def is_recent(self, today: date) -> bool:
        """Being stuck on last term's work is no news."""
        return (self.assignment.due_on or self.assignment.created_at.astimezone().date()) + RECENT >= today


@dataclass(frozen=True)
class Overview:
    names: dict[int, str]  # of all her students
    assignments: list[AssignmentStatus]  # what is still to come first, the soonest first; then the newest


def overview_of(store: Store, actor: Actor, today: date, language: Language) -> Overview:
    everyone: dict[int, str] = {}
    found = []
    for group in store.classes.mine(actor):
        everyone |= (names := class_names(store, actor, group.id, store.gradebook.hides_names(actor), language))
        for given in store.assignments.of_class(actor, group.id):
            found.append(AssignmentStatus(group, given, assignment_report(store, actor, given.id, names)))

    def turn(status: AssignmentStatus) -> tuple[date, int]:
        due_on = status.assignment.due_on
        return due_on if due_on and due_on >= today else date.max, -status.assignment.id

    return Overview(everyone, sorted(found, key=turn))


def flagged_work(
    store: Store, actor: Actor, flag: Flag, overview: Overview
) -> tuple[AssignmentStatus, Assigned] | None:
    """The assigned problem that the student was on, if it was one. Their numbers may not be hers."""
    for status in overview.assignments:
        for problem in status.report.problems:
            work_id = status.report.standing(flag.student_id, problem).work_id
            is_alike = work_id and _without_numbers(problem.question.problem) == _without_numbers(flag.problem)
            if (
                work_id
                and is_alike
                and identity_of(store.work.get(actor, work_id).problem) == identity_of(flag.problem)
            ):
                return status, problem
    return None


def _without_numbers(problem: Problem) -> str:
    return re.sub(r"\ban\b", "a", problem.masked.casefold())
