"""The figure that goes with the problem in the box: as it was seen in a picture, or as a person made or mended it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from geotutor.service import service
from geotutor.service.figure_opinion import reconsider_figure
from geotutor.service.recall import corrected_figure
from geotutor.store import open_store
from kg.tables import Words
from solver.deciding.decision import refusal
from solver.diagrams.diagram import Diagram
from solver.errors import MAX_CHARACTERS, InputError
from solver.problem import Problem
from solver.reading.cues import needs_picture
from solver.reading.reader import language_of
from solver.solution import Reason, Solution

UNCHECKED = Words(
    "I may have misread the picture. Check that my drawing shows your figure.",
    "图片我可能看错了，请检查我画的图对不对。",
)


@dataclass(frozen=True)
class PosedFigure:
    diagram: Diagram | None  # None if nothing could be made out
    picture: bytes | None = None  # it is never stored

    @staticmethod
    def seen_in(picture: bytes, text: str) -> "PosedFigure":
        """The words say whether to look for a solid. Raises Busy."""
        return PosedFigure(service().solve_figure(text, [picture]).problem.diagram, picture)

    @property
    def is_checked(self) -> bool:
        """Whether it no longer rests on a guess at a picture, whose size a diagram keeps until then."""
        return bool(self.diagram and not self.diagram.size)

    def mended(self, diagram: Diagram) -> "PosedFigure":
        """A person has looked it over. A label in doubt stays so until they save it."""
        return replace(self, diagram=replace(diagram, size=None))

    def confirmed(self) -> "PosedFigure":
        """A person says that it is all as drawn."""
        assert self.diagram
        labels = tuple(replace(label, doubtful=False) for label in self.diagram.labels)
        return self.mended(replace(self.diagram, labels=labels))

    def solved(self, text: str, reconsider: Callable[[Solution, Sequence[bytes]], Solution] | None = None) -> Solution:
        """Until it is checked, its picture is read afresh, so that rival readings count. Raises Busy."""
        figure = self
        if self.picture and not self.is_checked:
            solution = service().solve_figure(text, [self.picture])
            if solution.status != "solved" or solution.is_corrected or not solution.problem.diagram:
                return reconsider(solution, [self.picture]) if reconsider else solution
            figure = self.mended(solution.problem.diagram)  # so that it is still solved when it is opened again
        solution = service().run(
            lambda: corrected_figure(open_store(), _solve_drawn(figure.diagram or Diagram(), text))
        )
        if solution.status == "solved" and not figure.is_checked:
            return replace(solution, status="unsure", reason=Reason("figure_unchecked", UNCHECKED))
        return solution


def with_its_figure(from_words: Solution, pictures: Sequence[bytes], may_send: bool = False) -> Solution:
    """The figure is read where the words alone are not enough. Only its best reading is kept: each has its diagram."""
    text = from_words.problem.text
    if not pictures or from_words.is_corrected or (from_words.status == "solved" and not needs_picture(text)):
        return from_words
    seen = service().solve_figure(text, pictures)
    seen = reconsider_figure(open_store(), None, seen, pictures) if may_send else seen
    is_figure = seen.problem.diagram and (seen.readings or needs_picture(text))  # and no mere illustration
    return replace(seen, readings=seen.readings[:1]) if is_figure else from_words


def _solve_drawn(diagram: Diagram, text: str) -> Solution:
    from solver.diagrams.solving_figures import solve_diagram  # OpenCV is slow to import

    try:
        return solve_diagram(diagram, text)
    except InputError as error:
        problem = Problem(text, language_of(text[:MAX_CHARACTERS]), diagram=diagram)
        return refusal(problem, Reason(error.code, error.words))
