"""The class report: who has done what, how each problem went, who is stuck, and mastery of each formula."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from geotutor.guide.results import Outcome, Result
from geotutor.practice.mastery import mastery_from
from geotutor.store import Actor, Store
from geotutor.store.core.hashing import digest
from geotutor.store.coursework.assignments import Assigned
from kg.formulas import FORMULAS
from kg.tables import Language, Words

STUCK_AFTER = 2  # wrong tries at a problem that is still not right
WEAK, WEAK_AFTER = 0.3, 3  # mastery under this, after that many first tries at the formula
COMMONEST = 3
NOT_OPENED = Result()

STUDENT = Words("Student {number}", "学生 {number}")
OUTCOMES: dict[Outcome, Words] = {
    "right": Words("right", "独立答对"),
    "helped": Words("helped", "经帮助答对"),
    "wrong": Words("wrong", "答错"),
    "started": Words("started", "已开始"),
    "not_started": Words("not started", "未开始"),
}


@dataclass(frozen=True)
class WrongAnswer:
    shown: str  # with each student's own numbers, one of the answers that made this mistake
    mistake: str | None
    count: int


@dataclass(frozen=True)
class ProblemSummary:
    problem: Assigned
    tried: int
    right_first_time: int
    wrong_answers: list[WrongAnswer]  # first tries, the commonest first


@dataclass(frozen=True)
class AssignmentReport:
    names: dict[int, str]  # by student, in the order shown
    problems: list[Assigned]  # less those that are done on paper
    works: dict[tuple[int, int], tuple[int, Result]]

    def result(self, student: int, problem: Assigned) -> Result:
        found = self.works.get((student, problem.id))
        return found[1] if found else NOT_OPENED

    def totals(self) -> Counter[Outcome]:
        return Counter(self.result(student, problem).outcome for student in self.names for problem in self.problems)

    def summary(self, problem: Assigned) -> ProblemSummary:
        results = [self.result(student, problem) for student in self.names]
        alike = defaultdict(list)
        for result in results:
            if result.first_wrong is not None:
                by_mistake = problem.assignment.own_numbers and result.first_mistake
                alike[result.first_mistake, "" if by_mistake else _bare(result.first_wrong)].append(result.first_wrong)
        wrong = [WrongAnswer(max(seen, key=seen.count), mistake, len(seen)) for (mistake, _), seen in alike.items()]
        wrong.sort(key=lambda answer: (-answer.count, answer.mistake is None))
        tried = sum(result.outcome != "not_started" for result in results)
        return ProblemSummary(problem, tried, sum(result.outcome == "right" for result in results), wrong[:COMMONEST])

    def stuck(self) -> dict[int, list[tuple[Assigned, Result]]]:
        """By student, those with the most such problems first."""
        found = defaultdict(list)
        for student in self.names:
            for problem in self.problems:
                result = self.result(student, problem)
                if result.outcome == "wrong" and result.wrong_tries >= STUCK_AFTER:
                    found[student].append((problem, result))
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
    problems = [one for one in store.assignments.problems(actor, assignment_id) if not one.is_on_paper]
    return AssignmentReport(names, problems, store.reports.results(actor, assignment_id))


def skill_report(store: Store, actor: Actor, class_id: int, names: dict[int, str]) -> SkillReport:
    found = store.reports.evidence(actor, class_id)
    evidence = {student: found.get(student, []) for student in names}
    tries = {student: Counter(skill for skill, _ in own) for student, own in evidence.items()}
    return SkillReport(names, {student: mastery_from(own) for student, own in evidence.items()}, tries)


def _bare(answer: str) -> str:
    """Without its unit, so that 314 and 314 cm² count together."""
    return "".join(re.findall(r"[-0-9.π/×+−;]", answer)) or answer.casefold().strip()
