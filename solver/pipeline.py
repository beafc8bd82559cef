"""text → read → propose → execute and check → audit → decide → Solution"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from solver.deciding.candidates import Beam, search, try_tree, with_deduction
from solver.deciding.decision import REFUSALS, decide, doubt_about, refusal
from solver.deciding.parts import with_parts
from solver.deciding.reranker import load_reranker
from solver.errors import MAX_CHARACTERS, InputError
from solver.models.interface import Model
from solver.models.load import load_model
from solver.problem import Problem
from solver.reading.parts import single_questions
from solver.reading.reader import language_of, read_problem
from solver.solution import Reading, Reason, Solution
from solver.trees.nodes import Tree

BATCH = 32
WINDOW = 256  # problems sorted by length together, so that a batch holds little padding


def solve(
    text: str, model: str | Path = "tutor", device: str | None = None, pictures: Sequence[bytes] = ()
) -> Solution:
    """Solve one problem, with its figure if it has one. Bad input is refused with a reason; it raises nothing."""
    if pictures:
        from solver.diagrams.solving_figures import solve_with_pictures  # OpenCV is slow to import

        return solve_with_pictures(text, pictures, lambda words: solve(words, model, device))
    return next(solve_all([text], model, device))


def solve_all(texts: Iterable[str], model: str | Path = "tutor", device: str | None = None) -> Iterator[Solution]:
    """One solution for each text, in order. The model is not loaded until a text needs it."""
    rest = iter(texts)
    while window := list(islice(rest, WINDOW)):
        results = [_read(text, model, device) for text in window]
        if problems := [result for result in results if isinstance(result, Problem)]:
            decided = iter(solve_problems(problems, load_model(model, device)))
        yield from (next(decided) if isinstance(result, Problem) else result for result in results)


def solve_problems(problems: list[Problem], model: Model) -> list[Solution]:
    """A problem with several questions is solved both whole and one question at a time, which keeps trees short."""
    reranker = load_reranker(model.folder)
    singles = [parts_of(problem, model) for problem in problems]
    beams = checked_beams(model, [*problems, *chain.from_iterable(singles)])
    decided = [decide(beam, reranker, model.may_be_sure) for beam in beams]
    rest = iter(decided[len(problems) :])
    return [with_parts(whole, list(islice(rest, len(own)))) for whole, own in zip(decided, singles, strict=False)]


def parts_of(problem: Problem, model: Model) -> list[Problem]:
    return parts if model.may_be_sure and len(parts := single_questions(problem)) > 1 else []


def checked_beams(model: Model, problems: list[Problem]) -> list[Beam]:
    order = sorted(range(len(problems)), key=lambda i: (problems[i].language, len(problems[i].masked)))
    beams: dict[int, Beam] = {}
    for start in range(0, len(order), BATCH):
        places = order[start : start + BATCH]
        batch = search(model, [problems[place] for place in places])
        batch = list(map(with_deduction, batch)) if model.may_be_sure else batch
        beams |= zip(places, batch, strict=True)
    return [beams[place] for place in range(len(problems))]


def solve_with_tree(tree: Tree, problem: Problem) -> Solution:
    """Execute and check a tree that a person chose."""
    candidate = try_tree(tree, problem)
    if candidate.failures:
        failure = candidate.failures[0]
        return refusal(problem, Reason("impossible" if failure.blames_givens else failure.name, failure.words))
    if not candidate.execution:
        return refusal(problem, Reason(str(tree).removeprefix("none."), REFUSALS[str(tree)]))
    try:
        reading = Reading.of(candidate.execution)
    except InputError as error:
        return refusal(problem, Reason(error.code, error.words))
    doubt = doubt_about(candidate)
    return Solution("unsure" if doubt else "solved", problem, (reading,), 1.0, doubt)


def _read(text: str, model: str | Path, device: str | None) -> Problem | Solution:
    try:
        problem = read_problem(text)
        load_model(model, device).check(problem)
    except InputError as error:
        return refusal(Problem(text, language_of(text[:MAX_CHARACTERS])), Reason(error.code, error.words))
    return problem
