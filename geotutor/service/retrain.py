"""Teaching the model people's corrections, and judging whether it has kept what it knew."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from data.rows import Row
from data.sets import training_rows, wording
from solver import solve_all
from solver.deciding import reranker
from solver.evaluation import Outcome, figures
from solver.models.devices import choose_device
from solver.models.grammar import MAX_STEPS
from solver.models.load import model_folder
from solver.models.tutor.checkpoint import Checkpoint
from solver.problem import Problem
from solver.training.tutor import trainer
from solver.training.tutor.examples import Example, example_from
from solver.trees.nodes import CONSTANTS, Tree, numbers_in, size

MOST_PASSES, MOST_SEEN = 16, 2400  # of the corrections: each is varied afresh, and the run stays short
BANK_ROWS_EACH, LEAST_SEEN = 3, 100  # the bank is rehearsed beside them, so that it isn't forgotten
SETTINGS = trainer.Settings(batch=24, rate=4e-5, frozen_layers=4)
NOISE = 0.005  # any further training tips about this share of close calls, one way or the other


@dataclass(frozen=True)
class Verdict:
    before: dict[str, Any]
    after: dict[str, Any]

    @property
    def fallen(self) -> list[str]:
        """The figures that the new model doesn't hold."""
        names = "accuracy", "precision"
        return [name for name in names if (self.after[name] or 0) < (self.before[name] or 0) - NOISE]


def teachable(problem: Problem, tree: Tree) -> bool:
    """The network can only copy the text's numbers, or write one of its constants."""
    is_copied = all(leaf.given or str(leaf) in CONSTANTS for leaf in numbers_in(tree))
    return bool(problem.masked) and not problem.diagram and is_copied and size(tree) <= MAX_STEPS


def teach(
    corrections: Sequence[Example], out: Path, device: str | None, report: Callable[[trainer.Progress], None]
) -> None:
    """Always from the shipped weights, so that a withdrawn correction is unlearned and drift can't build up."""
    passes = max(min(MOST_PASSES, MOST_SEEN / len(corrections)), 1)
    corrected = {wording(example.problem.text) for example in corrections}
    rows = [row for row in training_rows("bank") if wording(row.text) not in corrected]
    count = round(BANK_ROWS_EACH * max(passes * len(corrections), LEAST_SEEN))
    rehearsed = list(filter(None, map(example_from, Random(0).sample(rows, min(count, len(rows))))))
    sources, shipped = (
        [trainer.WeightedExamples(list(corrections), passes), trainer.WeightedExamples(rehearsed)],
        model_folder("tutor"),
    )
    trainer.train(Checkpoint.load(shipped), sources, SETTINGS, out, choose_device(device), report)
    shutil.copyfile(shipped / reranker.FILE, out / reranker.FILE)  # `judge` tests that it still fits


def judge(candidate: Path, rows: Sequence[Row], corrections: Sequence[Example], device: str | None) -> Verdict:
    """Against the shipped model, on the rows that the corrections didn't teach."""
    taught = {wording(example.problem.text) for example in corrections}
    rows = [row for row in rows if wording(row.text) not in taught]

    def scored(model: Path) -> dict[str, Any]:
        return figures(list(map(Outcome, rows, solve_all([row.text for row in rows], model, device))))

    return Verdict(scored(model_folder("tutor")), scored(candidate))
