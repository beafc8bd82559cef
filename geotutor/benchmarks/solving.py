"""The solver beside its plain baseline. Each runs in a process of its own, and they take turns at the same problems."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from multiprocessing import get_context
from typing import Any

import psutil

from geotutor.benchmarks.common import bank_texts, latencies, megabytes
from geotutor.service import Service
from solver.deciding.candidates import rescore, search, with_deduction
from solver.deciding.decision import decide
from solver.deciding.reranker import load_reranker
from solver.errors import InputError
from solver.explaining.report import to_json
from solver.models.interface import Model, Prediction
from solver.models.load import load_model, model_folder
from solver.pipeline import WINDOW
from solver.problem import Problem
from solver.reading.reader import read_problem
from solver.trees.nodes import Tree

WAYS = ("baseline", "one", "file")
WARM_UP = 8


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)  # for each problem, or each part of a file
    stages: Counter[str] = field(default_factory=Counter)  # in nanoseconds
    results: list[tuple[str, list[str]]] = field(default_factory=list)
    memory: list[float] = field(default_factory=list)

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        """Its time leaves out that of any stage inside it."""
        began, before = time.perf_counter_ns(), self.stages.total()
        yield
        self.stages[name] += time.perf_counter_ns() - began - (self.stages.total() - before)


@dataclass
class Timed:
    """A model whose predictions are timed apart from the checks that `search` makes on them."""

    model: Model
    tally: Tally

    def __post_init__(self) -> None:
        self.folder, self.may_be_sure = self.model.folder, self.model.may_be_sure

    def check(self, problem: Problem) -> None:
        self.model.check(problem)

    def predict(self, problems: Sequence[Problem], width: int) -> list[list[Prediction]]:
        with self.tally.stage("predict"):
            return self.model.predict(problems, width)

    def score(self, problems: Sequence[Problem], trees: Sequence[Sequence[Tree]]) -> list[list[float]]:
        return self.model.score(problems, trees)


def measure(count: int, device: str | None, progress: Callable[[int], None]) -> dict[str, Any]:
    """The baseline always runs on the CPU, so that a GPU's answers are compared with the CPU's."""
    texts, tallies = bank_texts(WARM_UP + count), {way: Tally() for way in WAYS}
    with ExitStack() as stack:
        workers = {way: stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for way in WAYS}
        for way, worker in workers.items():
            worker.submit(run, way, texts[:WARM_UP], device).result()
        for start in range(WARM_UP, len(texts), WINDOW):
            for way, worker in workers.items():
                part = worker.submit(run, way, texts[start : start + WINDOW], device).result()
                for name, more in vars(part).items():
                    setattr(tallies[way], name, getattr(tallies[way], name) + more)
            progress(len(tallies["file"].results))
    return {way: _figures(tallies[way], tallies["baseline"]) for way in WAYS}


def run(way: str, texts: list[str], device: str | None) -> Tally:
    tally = Tally()
    model = Timed(_plain_model() if way == "baseline" else load_model("tutor", device), tally)
    for part in [texts] if way == "file" else [[text] for text in texts]:
        began = time.perf_counter()
        if way == "file":
            results = list(map(to_json, Service("tutor", device).solve_all(part)))
        else:
            results = [_solve_by_stages(part[0], model, all_exact=way == "baseline")]
        tally.seconds.append(time.perf_counter() - began)
        tally.results += [(r["status"], [f"{a['value']:.7g} {a['unit']}" for a in r["answers"]]) for r in results]
        tally.memory.append(megabytes(psutil.Process()))
    return tally


@cache
def _plain_model() -> Model:
    from geotutor.benchmarks.plain import PlainModel
    from solver.models.devices import choose_device

    return PlainModel(model_folder("tutor"), choose_device("cpu"))


def _solve_by_stages(text: str, model: Timed, all_exact: bool) -> dict[str, Any]:
    stage = model.tally.stage
    try:
        with stage("read"):
            problem = read_problem(text)
            model.check(problem)
    except InputError:
        return {"status": "refused", "answers": []}
    with stage("execute"):
        [beam] = map(with_deduction, search(model, [problem]))
        for candidate in beam.candidates if all_exact else ():
            with suppress(InputError):
                _ = candidate.execution and candidate.execution.answers
    with stage("reword"):
        rescore(model, [beam])
    with stage("decide"):
        solution = decide(beam, load_reranker(model.folder))
    with stage("explain"):
        return to_json(solution)


def _figures(tally: Tally, baseline: Tally) -> dict[str, Any]:
    count, pairs = len(tally.results), list(zip(tally.results, baseline.results, strict=True))
    figures = {
        "problems_a_second": round(count / sum(tally.seconds), 1),
        "times_baseline": round(sum(baseline.seconds) / sum(tally.seconds), 2),
        "same_answer": round(sum(ours[1] == theirs[1] for ours, theirs in pairs) / count, 4),
        "same_status": round(sum(ours[0] == theirs[0] for ours, theirs in pairs) / count, 4),
        "peak_mb": max(tally.memory),
    }
    stages = {f"{name}_ms": round(total / count / 1e6, 1) for name, total in tally.stages.items()}
    return figures | (latencies(tally.seconds) | stages if stages else {})
