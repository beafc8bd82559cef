"""Answering from people's approved corrections."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.correction import Correction, answering
from geotutor.corrections.wording import read_today
from geotutor.practice.reuse import has_worked_number
from geotutor.store import Store
from kg.tables import Words
from solver import Solution
from solver.deciding.decision import MAX_READINGS
from solver.errors import MAX_CHARACTERS
from solver.problem import Problem
from solver.solution import Reading, Reason
from solver.trees.execution import Execution

OTHER_NUMBERS = Words(
    "A person corrected a problem with these words, but I'm not sure that their working fits these numbers.",
    "有人更正过一道说法相同的题，但我不确定那个解法是否适合这些数。",
)


def corrected(store: Store, texts: Sequence[str], predict: Callable[[Sequence[str]], list[Solution]]) -> list[Solution]:
    """One solution for each text. `predict` gets those that no correction answers."""
    problems = {text: read_today(text) for text in texts if len(text) <= MAX_CHARACTERS}
    related = dict(zip(problems, store.corrections.for_wordings_of(list(problems.values())), strict=True))
    known = {
        text: replace(found[1].solution, is_corrected=True)
        for text, problem in problems.items()
        if (found := answering(related[text], problem))
    }
    rest = [text for text in texts if text not in known]
    predicted = iter(predict(rest) if rest else ())
    return [known.get(text) or _doubted(next(predicted), related.get(text, []), problems.get(text)) for text in texts]


def corrected_figure(store: Store, solution: Solution) -> Solution:
    """A correction holds for a figure only if it has the same words and was read as the very same diagram."""
    problem = solution.problem
    found = answering(store.corrections.for_wordings_of([problem])[0], problem) if problem.diagram else None
    return replace(found[1].solution, is_corrected=True) if found else solution


def as_corrected(store: Store, execution: Execution) -> Execution | None:
    """A practice problem with any correction in place of its tree. None if one leaves it with no answer to trust."""
    own = Annotation(execution.problem, execution.tree)
    [corrections] = store.corrections.for_wordings_of([own.problem])
    if found := answering(corrections, own.problem):
        return execution if found[1].has_value_of(own) else found[1].execution
    return (
        execution if all(annotation.has_value_of(own) for annotation in _borrowed(corrections, own.problem)) else None
    )


def _doubted(solution: Solution, corrections: Sequence[Correction], problem: Problem | None) -> Solution:
    """Where a person's tree may not suit these numbers and the model differs from it, neither is trusted.

    The person's comes first, as the model has been wrong on these words, unless it holds a number from the old ones.
    """
    borrowed = [one for one in _borrowed(corrections, problem) if one.execution] if problem else []
    if not borrowed or all(_agrees(one, solution.readings[:1]) for one in borrowed):
        return solution
    latest = borrowed[-1]
    persons = [replace(reading, confidence=0.5, source="correction") for reading in latest.solution.readings]
    models = [reading for reading in solution.readings if not _agrees(latest, [reading])][: MAX_READINGS - 1]
    if not persons:
        return solution
    readings = (*models, *persons) if has_worked_number(latest.tree) else (*persons, *models)
    confidence = min(readings[0].confidence, 0.5)
    return Solution("unsure", solution.problem, readings, confidence, Reason("other_numbers", OTHER_NUMBERS))


def _borrowed(corrections: Sequence[Correction], problem: Problem) -> list[Annotation]:
    return [annotation for correction in corrections if (annotation := correction.borrowed_by(problem))]


def _agrees(annotation: Annotation, readings: Sequence[Reading]) -> bool:
    return any(annotation.has_value_of(Annotation(reading.problem, reading.tree)) for reading in readings)
