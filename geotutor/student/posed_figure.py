"""The figure that goes with the problem in the box: as it was seen in a picture, or as a person made or mended it."""

from dataclasses import dataclass, replace

from geotutor.service import service
from kg.tables import Words
from solver.deciding.decision import refusal
from solver.diagrams.diagram import Diagram
from solver.errors import MAX_CHARACTERS, InputError
from solver.problem import Problem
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

    def solved(self, text: str) -> Solution:
        """Until it is checked, its picture is read afresh, so that rival readings count. Raises Busy."""
        figure = self
        if self.picture and not self.is_checked:
            solution = service().solve_figure(text, [self.picture])
            if solution.status != "solved" or not solution.problem.diagram:
                return solution
            figure = self.mended(solution.problem.diagram)  # so that it is still solved when it is opened again
        solution = service().run(lambda: _solve_drawn(figure.diagram or Diagram(), text))
        if solution.status == "solved" and not figure.is_checked:
            return replace(solution, status="unsure", reason=Reason("figure_unchecked", UNCHECKED))
        return solution


def _solve_drawn(diagram: Diagram, text: str) -> Solution:
    from solver.diagrams.solving_figures import solve_diagram  # OpenCV is slow to import

    try:
        return solve_diagram(diagram, text)
    except InputError as error:
        problem = Problem(text, language_of(text[:MAX_CHARACTERS]), diagram=diagram)
        return refusal(problem, Reason(error.code, error.words))
