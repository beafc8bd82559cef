"""What one student did on one problem, and the answers that are alike, which a teacher marks together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from geotutor.corrections.wording import identity_of
from geotutor.guide.moves import LOOK, Move
from geotutor.marking.keys import SPARE_SPACE
from geotutor.marking.misconceptions import mistake_name
from geotutor.marking.respelling import cleaned
from geotutor.question import Question
from geotutor.store import Actor, Store
from geotutor.store.coursework.assignments import Assigned
from geotutor.store.coursework.standings import Ruling, Standing, last_answer
from geotutor.teacher.report import AssignmentReport
from kg.tables import Language, Words

VERDICT_SIGNS = {"right": "✓", "wrong": "✗", "ungraded": "?"}
LOOKED, HINTED = Words("looked at the solution", "看了解答"), Words("took a hint", "看了提示")
WENT_ON = Words("went on with it", "带着这个数继续")


@dataclass(frozen=True)
class Paper:
    student: int
    problem: Assigned
    given: Question  # with this student's numbers
    moves: Sequence[Move]
    standing: Standing

    @property
    def answer(self) -> str:
        """The last that they typed."""
        last = last_answer(self.moves)
        return last.typed.strip() if last else ""

    @property
    def likeness(self) -> tuple[object, ...]:
        """The same for the same answer to the same numbers, whatever its case, spacing and full stop."""
        words = " ".join(cleaned(self.answer).casefold().split()).rstrip(".。!")
        return self.problem.id, identity_of(self.given.problem), SPARE_SPACE.sub("", words), self.standing.grade

    def transcript(self, language: Language) -> list[str]:
        return [_told(move, language) for move in self.moves if move.typed.strip() or move.kind == "hint"]


def papers_of(
    store: Store, actor: Actor, report: AssignmentReport, only: Assigned | None = None
) -> dict[tuple[int, int], Paper]:
    """By student and problem, for all that had been opened when the report was made."""
    if not report.problems:
        return {}
    works = store.gradebook.papers(actor, report.problems[0].assignment.id, only.id if only else None)
    return {
        (student, problem.id): Paper(student, problem, *works[standing.work_id], standing)
        for problem in report.problems
        for student in report.names
        if (standing := report.standing(student, problem)).work_id and standing.work_id in works
    }


def unread_answers(store: Store, actor: Actor, report: AssignmentReport) -> list[list[Paper]]:
    """Like answers together, problem by problem."""
    groups = defaultdict(list)
    for problem in report.problems:
        if any(report.standing(student, problem).grade == "unread" for student in report.names):
            for paper in papers_of(store, actor, report, problem).values():
                if paper.standing.grade == "unread":
                    groups[paper.likeness].append(paper)
    return list(groups.values())


def others_like(paper: Paper, papers: Iterable[Paper]) -> list[Paper]:
    return [one for one in papers if paper.answer and one.student != paper.student and one.likeness == paper.likeness]


def rule_on(store: Store, actor: Actor, papers: Iterable[Paper], outcome: Ruling | None, comment: str) -> None:
    """Her mark covers what she saw. An answer that a student has typed since is still theirs to be marked."""
    store.gradebook.mark(actor, {paper.standing.work_id or 0: len(paper.moves) for paper in papers}, outcome, comment)


def _told(move: Move, language: Language) -> str:
    if move.kind in ("hint", "go_on"):
        return "– " + (LOOKED if move == LOOK else HINTED if move.kind == "hint" else WENT_ON).say(language)
    why = f" ({mistake_name(move.mistake, language)})" if move.mistake else ""
    return f"{VERDICT_SIGNS.get(move.verdict, '–')} {move.typed}{why}"
