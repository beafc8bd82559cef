"""Fitting the reranker and the `solved` threshold, on problems that the network has never seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor

from data.rows import DataError, Row
from solver.deciding.candidates import Beam
from solver.deciding.decision import decide
from solver.deciding.features import evidence
from solver.deciding.reranker import Reranker
from solver.errors import InputError
from solver.evaluation import Outcome, reaches
from solver.models.interface import Model
from solver.pipeline import checked_beams
from solver.reading.reader import read_problem

FOLDS, UNITS = 5, 16
LINEAR_DECAY, HIDDEN_DECAY = 1e-3, 3e-3
LEAST_CASES = 100


@dataclass(frozen=True)
class Case:
    row: Row
    beam: Beam
    evidence: list[dict[str, float]]
    right: list[bool]  # for each pool

    @staticmethod
    def of(row: Row, beam: Beam) -> "Case":
        return Case(row, beam, evidence(beam), [reaches(pool.best.execution, row.answers) for pool in beam.pools])


def gather_cases(model: Model, rows: Sequence[Row]) -> list[Case]:
    readable = []
    for row in rows:
        try:
            problem = read_problem(row.text)
            model.check(problem)
        except InputError:
            continue
        readable.append((row, problem))
    beams = checked_beams(model, [problem for _, problem in readable])
    return [Case.of(row, beam) for (row, _), beam in zip(readable, beams, strict=True) if beam.pools]


def calibrate(cases: Sequence[Case], precision: float) -> tuple[Reranker, list[Outcome]]:
    """The reranker, and its cross-validated outcomes. The threshold is set on those, not on cases that it has seen."""
    if len(cases) < LEAST_CASES:
        raise DataError(f"calibration needs at least {LEAST_CASES} readable problems, not {len(cases)}")
    held_out: list[tuple[Case, Reranker]] = []
    for fold in range(FOLDS):
        reranker = fit([case for case in cases if case.row.bucket // 40 % FOLDS != fold])
        held_out += [(case, reranker) for case in cases if case.row.bucket // 40 % FOLDS == fold]

    def outcomes(threshold: float) -> list[Outcome]:
        return [Outcome(case.row, decide(case.beam, replace(own, threshold=threshold))) for case, own in held_out]

    threshold = lowest_threshold([(o.solution.confidence, o.is_right) for o in outcomes(0) if o.is_solved], precision)
    return replace(fit(cases), threshold=threshold), outcomes(threshold)


def lowest_threshold(marks: list[tuple[float, bool]], precision: float) -> float:
    """The least confidence above which this share of answers is right.

    >>> lowest_threshold([(0.9, True), (0.8, True), (0.7, False), (0.6, True), (0.5, False)], 0.75)
    0.6
    """
    threshold, right = 1.0, 0
    for count, (confidence, is_right) in enumerate(sorted(marks, reverse=True), 1):
        right += is_right
        if right >= precision * count:
            threshold = confidence
    return threshold


def fit(cases: Sequence[Case]) -> Reranker:
    names = sorted({name for case in cases for pool in case.evidence for name in pool})
    values = torch.tensor([[float(pool.get(name, 0)) for name in names] for case in cases for pool in case.evidence])
    centre, spread = values.mean(0), values.std(0).clamp(min=0.3)  # a rare feature must not be blown up
    inputs = (values - centre) / spread
    sizes = torch.tensor([len(case.right) for case in cases])
    real = torch.arange(int(sizes.max())) < sizes[:, None]
    right = torch.zeros_like(real).masked_scatter(real, torch.tensor([mark for case in cases for mark in case.right]))
    right = torch.cat([~right.any(1, keepdim=True), right], 1)  # the first option is that no pool is right

    random = torch.Generator().manual_seed(0)
    shapes = [(len(names),), (), (len(names), UNITS), (UNITS,), (UNITS,)]
    weights = [(0.1 * torch.randn(shape, generator=random)).requires_grad_() for shape in shapes]
    linear, bias, hidden, hidden_bias, output = weights
    optimiser = torch.optim.Adam(weights, lr=0.03)
    for _ in range(400):
        scores = inputs @ linear + bias + torch.tanh(inputs @ hidden + hidden_bias) @ output
        options = torch.cat([torch.zeros(len(cases), 1), torch.full(real.shape, -1e4).masked_scatter(real, scores)], 1)
        loss: Tensor = -options.log_softmax(1).masked_fill(~right, -1e4).logsumexp(1).mean()
        decay = LINEAR_DECAY * linear.square().sum() + HIDDEN_DECAY * (hidden.square().sum() + output.square().sum())
        optimiser.zero_grad()
        torch.autograd.backward(loss + decay)
        optimiser.step()
    learned: list[Any] = [t.detach().double().round(decimals=5).tolist() for t in (centre, spread, *weights)]
    fields = dict(zip(("centre", "spread", "linear", "bias", "hidden", "hidden_bias", "output"), learned, strict=True))
    return Reranker(features=names, threshold=1.0, **fields)
