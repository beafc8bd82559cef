"""The solver beside its plain baseline. Each runs in a process of its own, and they take turns at the same problems."""

import os
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from multiprocessing import get_context
from statistics import fmean
from typing import Any

import numpy as np
import psutil

from geotutor.benchmarks.common import bank_texts, latencies, megabytes
from geotutor.service import Service
from solver.deciding.candidates import search, with_deduction
from solver.deciding.decision import decide
from solver.deciding.parts import with_parts
from solver.deciding.reranker import load_reranker
from solver.errors import InputError
from solver.explaining.report import to_json
from solver.models.interface import Model, Prediction
from solver.models.load import load_model, model_folder
from solver.pipeline import WINDOW, parts_of
from solver.problem import Problem
from solver.reading.reader import read_problem
from solver.trees.nodes import Tree

WAYS = ("baseline", "one", "file")
WARM_UP = 8
# On one thread, processor time is the wait that a quiet machine would show, whatever else is running.
now = time.process_time if os.environ.get("OMP_NUM_THREADS") == "1" else time.perf_counter


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)  # for each problem, or each part of a file
    stages: Counter[str] = field(default_factory=Counter)  # in nanoseconds
    results: list[tuple[str, list[str]]] = field(default_factory=list)
    memory: list[float] = field(default_factory=list)
    errors: list[float] = field(default_factory=list)  # an encoder's, as a share of float32's states

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        """Its time leaves out that of any stage inside it."""
        began, before = round(1e9 * now()), self.stages.total()
        yield
        self.stages[name] += round(1e9 * now()) - began - (self.stages.total() - before)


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
    texts, tallies = bank_texts(WARM_UP + count), defaultdict[str, Tally](Tally)
    with ExitStack() as stack:
        jobs: list[Callable[[list[str]], dict[str, Tally]]] = [
            *(partial(_run_named, way, device) for way in WAYS),
            run_encoders,
        ]
        workers = [(stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))), job) for job in jobs]
        for worker, job in workers:
            worker.submit(job, texts[:WARM_UP]).result()
        for start in range(WARM_UP, len(texts), WINDOW):
            for worker, job in workers:
                for way, part in worker.submit(job, texts[start : start + WINDOW]).result().items():
                    for name, more in vars(part).items():
                        setattr(tallies[way], name, getattr(tallies[way], name) + more)
            progress(len(tallies["file"].results))
    figures = {way: _figures(tallies[way], tallies["baseline"]) for way in WAYS}
    figures["one"]["times_its_encoder"] = round(fmean(tallies["one"].seconds) / fmean(tallies["ours"].seconds), 2)
    for way, name in zip(WAYS, ("float32", "ours"), strict=False):
        figures[way] |= _encoder_figures(tallies[name])
    return figures | {"peer": _encoder_figures(tallies["peer"])}


def run_encoders(texts: list[str]) -> dict[str, Tally]:
    from geotutor.benchmarks.encoders import encoders

    tallies, found = {name: Tally() for name in encoders().by_name}, {}
    for text in texts:
        with suppress(InputError):
            inputs = encoders().inputs(read_problem(text))
            for name, encode in encoders().by_name.items():
                began = now()
                found[name] = encode(inputs)
                tallies[name].seconds.append(now() - began)
                error = np.linalg.norm(found[name] - found["float32"]) / np.linalg.norm(found["float32"])
                tallies[name].errors.append(float(error))
    return tallies


def _run_named(way: str, device: str | None, texts: list[str]) -> dict[str, Tally]:
    return {way: run(way, texts, device)}


def run(way: str, texts: list[str], device: str | None) -> Tally:
    tally = Tally()
    model = Timed(_plain_model() if way == "baseline" else load_model("tutor", device), tally)
    for part in [texts] if way == "file" else [[text] for text in texts]:
        began = now()
        if way == "file":
            results = list(map(to_json, Service("tutor", device).solve_all(part)))
        else:
            results = [_solve_by_stages(part[0], model, all_exact=way == "baseline")]
        tally.seconds.append(now() - began)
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
            parts = parts_of(problem, model)
    except InputError:
        return {"status": "refused", "answers": []}
    with stage("execute"):
        beams = list(map(with_deduction, search(model, [problem, *parts])))
        for candidate in (candidate for beam in beams for candidate in beam.candidates if all_exact):
            with suppress(InputError):
                _ = candidate.execution and candidate.execution.answers
    with stage("decide"):
        whole, *singles = (decide(beam, load_reranker(model.folder)) for beam in beams)
        solution = with_parts(whole, singles)
    with stage("explain"):
        return to_json(solution)


def _encoder_figures(tally: Tally) -> dict[str, Any]:
    return {"encoder_ms": round(1000 * fmean(tally.seconds), 1), "encoder_error": round(fmean(tally.errors), 4)}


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
