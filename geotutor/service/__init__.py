"""The one way that pages, API and command line solve a problem: corrections first, then the model in use."""

import hashlib
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TypeVar

from geotutor.corrections.history import ModelReading
from geotutor.importing.photos import only_problem_in
from geotutor.service.adopted import model_in_use
from geotutor.service.recall import corrected, corrected_figure
from geotutor.store import open_store
from kg.tables import Words
from solver import Solution, solve, solve_all
from solver.deciding.candidates import WIDE_BEAM, Beam, search
from solver.deciding.decision import refusal
from solver.diagrams.figure_working import work_out
from solver.errors import InputError
from solver.models.load import load_model, model_folder
from solver.pipeline import BATCH, WINDOW
from solver.problem import Problem
from solver.solution import Reason
from solver.trees.nodes import NO_ANSWERS, Name, Tree
from solver.trees.prefix import bind

MAX_WAITING = 64  # two classes at once, and a few seconds of work
BUSY = Words("I'm busy with other problems. Please try again in a moment.", "现在要解的题太多了，请稍后再试。")
Result = TypeVar("Result")


class Busy(InputError):
    def __init__(self) -> None:
        super().__init__("busy", BUSY)


class Service:
    """One thread runs the model. torch already uses every core, so requests that arrive together share a batch."""

    def __init__(self, model: str | Path | None = None, device: str | None = None) -> None:
        """With no `model`, it follows the adopted one."""
        self.model, self.device = model, device
        self._worker = ThreadPoolExecutor(1, "solver")
        self._waiting: SimpleQueue[tuple[str, Future[Solution]]] = SimpleQueue()
        self._places = threading.BoundedSemaphore(MAX_WAITING)

    @property
    def folder(self) -> Path:
        return model_folder(self.model) if self.model else model_in_use()

    @property
    def model_version(self) -> str:
        return _version(self.folder)

    def solve(self, text: str, pictures: Sequence[bytes] = ()) -> Solution:
        """With no text, the words are read from the picture. Raises Busy at once if the queue is full."""
        if len(pictures) == 1 and not text.strip():
            return self._solve_photo(pictures[0])
        if pictures:
            return self.solve_figure(text, pictures)
        with self._place():
            result: Future[Solution] = Future()
            self._waiting.put((text, result))
            self._worker.submit(self._solve_waiting)
            return result.result()

    def solve_figure(self, text: str, pictures: Sequence[bytes]) -> Solution:
        return self.run(lambda: corrected_figure(open_store(), solve(text, self.folder, self.device, pictures)))

    def _solve_photo(self, photo: bytes) -> Solution:
        try:
            item = self.run(lambda: only_problem_in(photo))
        except Busy:
            raise
        except InputError as error:
            return refusal(Problem(), Reason(error.code, error.words))
        return self.solve_figure(item.text, item.pictures) if item.pictures else self.solve(item.text)

    def run(self, job: Callable[[], Result]) -> Result:
        """Other work for a model takes its turn too. Raises Busy at once if the queue is full."""
        with self._place():
            return self._worker.submit(job).result()

    def solve_all(self, texts: Iterable[str]) -> Iterator[Solution]:
        """In order. It takes the model for one batch at a time, so that a long file holds up no student."""
        rest = iter(texts)
        while window := list(islice(rest, WINDOW)):
            order = sorted(range(len(window)), key=lambda place: len(window[place].encode(errors="replace")))
            solved: dict[int, Solution] = {}
            for start in range(0, len(order), BATCH):
                places = order[start : start + BATCH]
                batch = self._worker.submit(self._solve, [window[place] for place in places])
                solved |= zip(places, batch.result(), strict=True)
            yield from (solved[place] for place in range(len(window)))

    def beam(self, problem: Problem, width: int) -> Beam:
        """The model's own trees, executed and checked. Raises InputError if the problem is more than it can take."""
        model = load_model(self.folder, self.device)
        model.check(problem)
        return self._worker.submit(search, model, [problem], width).result()[0]

    def warm_up(self) -> None:
        """Load the model now. Raises ModelError if it is damaged, or the device is absent."""
        self._worker.submit(self._solve, ["A square has side 3 cm. Find its area."]).result()

    @contextmanager
    def _place(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            yield
        finally:
            self._places.release()

    def _solve_waiting(self) -> None:
        batch: list[tuple[str, Future[Solution]]] = []
        try:
            while len(batch) < BATCH:
                batch.append(self._waiting.get_nowait())
        except Empty:
            if not batch:  # an earlier call took this request with its own
                return
        try:
            solutions = self._solve([text for text, _ in batch])
        except Exception as error:
            for _, result in batch:
                result.set_exception(error)
        else:
            for (_, result), solution in zip(batch, solutions, strict=True):
                result.set_result(solution)

    def _solve(self, texts: Sequence[str]) -> list[Solution]:
        predict = partial(solve_all, model=self.folder, device=self.device)
        return corrected(open_store(), texts, lambda rest: list(predict(rest)))


@cache
def _version(folder: Path) -> str:
    with (folder / "weights.safetensors").open("rb") as weights:
        return f"{folder.name} {hashlib.file_digest(weights, 'sha256').hexdigest()[:8]}"


@cache
def service() -> Service:
    """The app's service, as `geotutor serve` set it up."""
    return Service(os.environ.get("GEOTUTOR_MODEL") or None, os.environ.get("GEOTUTOR_DEVICE") or None)


def predict(service: Service, problem: Problem) -> tuple[ModelReading, Beam]:
    """What Solve would put first if there were no corrections, and the wide beam that holds the other readings."""
    if diagram := problem.diagram:  # the network sees no figures
        tree = service.run(lambda: work_out(diagram, problem.text)).tree
        return ModelReading(tree, service.model_version), Beam(problem, [])
    [solution] = service.run(lambda: list(solve_all([problem.text], model=service.folder, device=service.device)))
    try:
        beam = service.beam(problem, WIDE_BEAM)
    except InputError:  # it is too long for the model, but a person can still give its tree
        beam = Beam(problem, [])
    return ModelReading(first_tree(solution, problem), service.model_version), beam


def first_tree(solution: Solution, problem: Problem) -> Tree | None:
    """The best reading on this problem's numbers, or the refusal as a tree. None if neither can be said."""
    if solution.reason and (refusal := f"none.{solution.reason.code}") in NO_ANSWERS:
        return Name(refusal)
    with suppress(InputError):  # an earlier reader gave the problem other numbers
        return solution.tree and bind(solution.tree, problem)
    return None
