"""The class report: who has done what, how each problem went, who is stuck, and mastery of each formula."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from geotutor.practice.mastery import mastery_from
from geotutor.store import Actor, Store
from geotutor.store.core.hashing import digest
from geotutor.store.coursework.assignments import Assigned
from geotutor.store.coursework.standings import CREDITED, NOT_OPENED, Grade, Standing
from kg.formulas import FORMULAS
from kg.tables import Language, Words

STUCK_AFTER = 2  # wrong tries at a problem that is still not right
WEAK, WEAK_AFTER = 0.3, 3  # mastery under this, after that many first tries at the formula
COMMONEST = 3

STUDENT = Words("Student {number}", "学生 {number}")
OUTCOMES: dict[Grade, Words] = {
    "right": Words("right", "独立答对"),
    "helped": Words("helped", "经帮助答对"),
    "wrong": Words("wrong", "答错"),
    "unread": Words("to read", "待批阅"),
    "started": Words("started", "已开始"),
    "not_started": Words("not started", "未开始"),
}


@dataclass(frozen=True)
class WrongAnswer:
    shown: str  # with each student's own numbers, the answer of the first of `students`
    mistake: str | None
    students: tuple[int, ...]


@dataclass(frozen=True)
class ProblemSummary:
    problem: Assigned
    tried: int
    right_first_time: int
    unread: int
    wrong_answers: list[WrongAnswer]  # first tries, the commonest first


@dataclass(frozen=True)
class Score:
    right: int  # in the end, with or without help
    alone: int  # at the first try
    out_of: int  # an answer that is waiting to be read counts neither way

    def __str__(self) -> str:
        return f"{self.right} / {self.out_of}"


@dataclass(frozen=True)
class AssignmentReport:
    names: dict[int, str]  # of the students who were given it, in the order shown
    problems: list[Assigned]  # less those that are done on paper
    standings: dict[tuple[int, int], Standing]

    def standing(self, student: int, problem: Assigned) -> Standing:
        return self.standings.get((student, problem.id), NOT_OPENED)

    def totals(self) -> Counter[Grade]:
        return Counter(self.standing(student, problem).grade for student in self.names for problem in self.problems)

    def score(self, student: int) -> Score:
        grades = Counter(self.standing(student, problem).grade for problem in self.problems)
        return Score(sum(grades[grade] for grade in CREDITED), grades["right"], grades.total() - grades["unread"])

    def has_handed_in(self, student: int) -> bool:
        return all(self.standing(student, problem).is_handed_in for problem in self.problems)

    def is_late(self, student: int, problem: Assigned) -> bool:
        due_on, ended_at = problem.assignment.due_on, self.standing(student, problem).ended_at
        return bool(due_on and ended_at and ended_at.astimezone().date() > due_on)

    def summary(self, problem: Assigned) -> ProblemSummary:
        standings = {student: self.standing(student, problem) for student in self.names}
        alike: dict[tuple[str | None, object], dict[int, str]] = defaultdict(dict)
        for student, standing in standings.items():
            typed, mistake = standing.result.first_wrong, standing.result.first_mistake
            if typed is not None and standing.grade != "right":  # unless she has overruled the mark
                # With own numbers, only the mistake can be the same: equal values answer different questions.
                is_varied = problem.assignment.own_numbers and problem.question.tree
                alike[mistake, (mistake or student) if is_varied else _bare(typed)][student] = typed
        wrong = [WrongAnswer(next(iter(seen.values())), mistake, tuple(seen)) for (mistake, _), seen in alike.items()]
        wrong.sort(key=lambda answer: (-len(answer.students), answer.mistake is None))
        grades = Counter(standing.grade for standing in standings.values())
        tried = grades.total() - grades["not_started"] - grades["unread"]
        return ProblemSummary(problem, tried, grades["right"], grades["unread"], wrong[:COMMONEST])

    def stuck(self) -> dict[int, list[tuple[Assigned, Standing]]]:
        """By student, those with the most such problems first."""
        found = defaultdict(list)
        for student in self.names:
            for problem in self.problems:
                standing = self.standing(student, problem)
                if standing.grade == "wrong" and standing.result.wrong_tries >= STUCK_AFTER:
                    found[student].append((problem, standing))
        return dict(sorted(found.items(), key=lambda item: -len(item[1])))


@dataclass(frozen=True)
class SkillReport:
    names: dict[int, str]
    mastery: dict[int, dict[str, float]]  # by student, of the formulas that they have tried
    tries: dict[int, Counter[str]]

    @property
    def skills(self) -> list[str]:
        tried = set().union(*self.mastery.values())
        return [name for name in FORMULAS if name in tried]

    def weak(self, student: int) -> list[str]:
        levels, tries = self.mastery[student], self.tries[student]
        return [name for name in FORMULAS if tries[name] >= WEAK_AFTER and levels[name] < WEAK]


def class_names(store: Store, actor: Actor, class_id: int, hidden: bool, language: Language) -> dict[int, str]:
    """Hidden names are shuffled too: a class knows its own alphabetical order."""
    students = store.classes.students(actor, class_id)
    if not hidden:
        return {student.id: student.name for student in students}
    shuffled = sorted(students, key=lambda student: digest(f"{student.id} {student.joined_at}"))
    return {student.id: STUDENT.say(language, number=number) for number, student in enumerate(shuffled, 1)}


def assignment_report(store: Store, actor: Actor, assignment_id: int, names: dict[int, str]) -> AssignmentReport:
    problems = store.assignments.problems(actor, assignment_id)
    given_to = {student: name for student, name in names.items() if problems[0].assignment.is_for(student)}
    marked = [one for one in problems if not one.is_on_paper]
    return AssignmentReport(given_to, marked, store.gradebook.standings(actor, assignment_id))


def skill_report(store: Store, actor: Actor, class_id: int, names: dict[int, str]) -> SkillReport:
    found = store.gradebook.evidence(actor, class_id)
    evidence = {student: found.get(student, []) for student in names}
    tries = {student: Counter(skill for skill, _ in own) for student, own in evidence.items()}
    return SkillReport(names, {student: mastery_from(own) for student, own in evidence.items()}, tries)


def _bare(answer: str) -> str:
    """Without its unit, so that 314 and 314 cm² count together."""
    return "".join(re.findall(r"[-0-9.π/×+−;]", answer)) or answer.casefold().strip()
