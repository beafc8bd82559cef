"""What a signed-in person does: solving and being guided. Each move is stored before it is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from geotutor.corrections.annotation import Annotation
from geotutor.guide import Guide, Move
from geotutor.guide.moves import LOOK
from geotutor.guide.progress import shared_execution
from geotutor.practice.grades import DEFAULT_GRADES
from geotutor.practice.mastery import mastery_from
from geotutor.service import service
from geotutor.service.figure_opinion import reconsider_figure
from geotutor.service.second_opinion import reconsider_typed
from geotutor.store import Actor, Store
from geotutor.store.coursework.assignments import Assigned
from geotutor.store.coursework.work import NOT_EVIDENCE, Work
from geotutor.student.homework import Homework
from geotutor.student.posed_figure import PosedFigure
from kg.formulas import FORMULAS
from kg.tables import Words
from solver.deciding.decision import refusal
from solver.solution import Reading, Reason, Solution

FIRST_GRADE_OFFERED = 5
ASSIGNED = Words(
    "This problem is in your class's work, and its solution isn't open yet.", "这道题在你们班的作业里，解答还没有开放。"
)


# The guide that drew a page also marks the click on it, with no second replay.
_guide_after = lru_cache(maxsize=128)(Guide)


@dataclass(frozen=True)
class Lesson:
    """A piece of work as it stands."""

    work: Work
    moves: list[Move]
    guide: Guide


@dataclass(frozen=True)
class Classroom:
    store: Store
    actor: Actor

    @property
    def can_learn(self) -> bool:
        return bool(self.actor.roles & {"student", "teacher"})

    @property
    def homework(self) -> Homework:
        return Homework(self.store, self.actor)

    def solve(self, text: str, pictures: Sequence[bytes] = ()) -> Solution:
        """A student's assigned problem is refused until its solution opens."""
        return self.solve_or_hold(text, pictures)[0]

    def solve_or_hold(
        self, text: str, pictures: Sequence[bytes] = (), *, is_new: bool = True
    ) -> tuple[Solution, Assigned | None]:
        """With the assigned problem, if that is why it is refused. A new unsure one also goes to the annotators."""
        solution = service().solve(text, pictures)
        if not pictures:
            solution = reconsider_typed(self.store, self.actor, solution)
        elif text.strip():  # or the picture is a photo of a whole page
            solution = reconsider_figure(self.store, self.actor, solution, pictures)
        if assigned := self.homework.holding_back(solution):
            return refusal(solution.problem, Reason("assigned", ASSIGNED)), assigned
        # A correction is found by its text, which many figures share.
        if is_new and solution.status == "unsure" and not pictures:
            self.store.queue.flag(self.actor, solution.problem, solution.tree, "unsure")
        return solution, None

    def lesson(self, work_id: int, is_sure: bool = True) -> Lesson:
        work, moves = self.store.work.with_moves(self.actor, work_id)
        return Lesson(work, moves, _guide_after(shared_execution(work.tree, work.problem), tuple(moves), is_sure))

    def play(self, lesson: Lesson, move: Move) -> None:
        if lesson.work.origin == NOT_EVIDENCE or LOOK in lesson.moves:
            move = replace(move, skill=None, correct=None)
        self.store.work.record(self.actor, lesson.work.id, len(lesson.moves), move)

    def start_guide(self, reading: Reading, counts: bool) -> Work:
        """Go on where this problem was left, or begin. Only a first meeting that `counts` can move mastery."""
        earlier = self.store.work.latest_guide(self.actor, reading.problem, reading.tree)
        if earlier and earlier.state == "open":
            return earlier
        origin = "typed" if counts and not self.store.work.has_met(self.actor, reading.tree) else NOT_EVIDENCE
        return self.store.work.start(self.actor, reading.problem, reading.tree, "guide", origin, None)

    def half_done_guide(self) -> tuple[Work, bool] | None:
        """The guide that was last begun, if it is still open, and whether the solver is sure of its tree."""
        work = self.store.work.latest(self.actor, "guide") if self.can_learn else None
        if not work or work.state != "open":
            return None
        if work.problem.diagram:
            solution = PosedFigure(work.problem.diagram).solved(work.problem.text)
        else:
            solution = reconsider_typed(self.store, self.actor, service().solve(work.problem.text), may_send=False)
        if self.homework.holding_back(solution):
            return None
        found = Annotation(solution.problem, solution.tree) if solution.tree and solution.status == "solved" else None
        return work, bool(found and found.has_value_of(Annotation(work.problem, work.tree)))

    def note_shown(self, reading: Reading) -> None:
        """Once its solution has been seen, a problem can earn no mastery."""
        if self.can_learn:
            self.store.work.note_shown(self.actor, reading.problem, reading.tree)

    def try_again(self, work: Work) -> Work:
        """The same problem from the start. Its answer is known by now, so the first go keeps the marks."""
        mode = "again" if work.mode == "assigned" else work.mode
        return self.store.work.start(self.actor, work.problem, work.tree, mode, NOT_EVIDENCE, work.skill)

    def grade(self) -> int:
        return self.store.grades.chosen(self.actor) or FIRST_GRADE_OFFERED

    def formulas(self, grade: int | None = None) -> list[str]:
        """A grade's formulas, as the person's teacher has set them. By default, their own grade's."""
        allowed = (DEFAULT_GRADES | self.store.grades.overrides(self.actor))[grade or self.grade()]
        return [name for name in FORMULAS if name in allowed]

    def mastery(self, person_id: int | None = None) -> dict[str, float]:
        """For the formulas that have been tried."""
        found = mastery_from(self.store.work.evidence(self.actor, person_id))
        return {name: found[name] for name in FORMULAS if name in found}
