"""A beam's trees, executed and checked, and pooled where they reach the same value."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from solver.deciding.rewording import rewordings
from solver.errors import InputError
from solver.models.interface import Model, Prediction
from solver.problem import Problem
from solver.trees.checks import Check, run_checks
from solver.trees.execution import Execution
from solver.trees.nodes import Tree, is_no_answer

BEAM, WIDE_BEAM = 8, 32


@dataclass
class Candidate:
    tree: Tree
    probability: float
    execution: Execution | None = None  # None for a `none.…` label, and for a tree that has no value
    checks: list[Check] = field(default_factory=list)
    reworded: list[float] = field(default_factory=list)  # its probability under each rewording

    @property
    def failures(self) -> list[Check]:
        return [check for check in self.checks if not check.passed]


@dataclass
class Pool:
    """Trees with one value, likeliest first. All the `none.…` labels make one pool."""

    members: list[Candidate]

    @property
    def best(self) -> Candidate:
        return self.members[0]

    @property
    def probability(self) -> float:
        return sum(member.probability for member in self.members)

    @property
    def reworded(self) -> list[float]:
        return [sum(column) for column in zip(*(member.reworded for member in self.members), strict=True)]


@dataclass
class Beam:
    problem: Problem
    candidates: list[Candidate]  # likeliest first, the failed ones too

    @property
    def pools(self) -> list[Pool]:
        pools: dict[tuple[str, ...], Pool] = {}
        for candidate in self.candidates:
            if not candidate.failures:
                values = candidate.execution.values if candidate.execution else []
                pools.setdefault(tuple(f"{value:.7g}" for value in values), Pool([])).members.append(candidate)
        return sorted(pools.values(), key=lambda pool: -pool.probability)


def try_tree(tree: Tree, problem: Problem, probability: float = 1.0) -> Candidate:
    if is_no_answer(tree):
        return Candidate(tree, probability)
    try:
        execution = Execution(tree, problem)
    except InputError as error:
        return Candidate(tree, probability, checks=[Check(error.code, False, error.words)])
    return Candidate(tree, probability, execution, run_checks(execution))


def search(model: Model, problems: Sequence[Problem], width: int = BEAM) -> list[Beam]:
    """Each problem's checked beam. It is widened where no tree survives."""

    def checked(problem: Problem, predictions: list[Prediction]) -> Beam:
        return Beam(problem, [try_tree(p.tree, problem, math.exp(p.log_probability)) for p in predictions])

    beams = list(map(checked, problems, model.predict(problems, width)))
    return [
        beam if beam.pools else checked(beam.problem, model.predict([beam.problem], WIDE_BEAM)[0]) for beam in beams
    ]


def rescore(model: Model, beams: Sequence[Beam]) -> None:
    """Find how likely each tree stays when its problem is lightly reworded."""
    surviving = [[candidate for candidate in beam.candidates if not candidate.failures] for beam in beams]
    views = [
        (own, beam, view)
        for own, beam in zip(surviving, beams, strict=True)
        if own
        for view in rewordings(beam.problem)
    ]
    changed = [(view, [candidate.tree for candidate in own]) for own, beam, view in views if view != beam.problem]
    scores = iter(model.score(*zip(*changed, strict=True)) if changed else [])
    for own, beam, view in views:
        chances = map(math.exp, next(scores)) if view != beam.problem else [c.probability for c in own]
        for candidate, chance in zip(own, chances, strict=True):
            candidate.reworded.append(chance)
