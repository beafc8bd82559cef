"""The trees that the network and deduction propose, executed and checked, and pooled where they reach one value."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from solver.deciding.rewording import rewordings
from solver.deducing.account import Account, account_for
from solver.errors import InputError
from solver.models.interface import Model, Prediction
from solver.problem import Problem
from solver.solution import Source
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
    source: Source = "network"

    @property
    def values(self) -> tuple[str, ...]:
        """Equal for trees that reach the same answers."""
        return tuple(f"{value + 0:.7g}" for value in self.execution.values) if self.execution else ()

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
        return [
            sum(column) for column in zip(*(member.reworded for member in self.members if member.reworded), strict=True)
        ]


@dataclass
class Beam:
    problem: Problem
    candidates: list[Candidate]  # likeliest first, the failed ones too
    account: Account = field(default_factory=Account)  # what deduction made of the words
    deduced: Candidate | None = None  # its tree, which is among the candidates only if no word was left over

    @cached_property
    def pools(self) -> list[Pool]:
        pools: dict[tuple[str, ...], Pool] = {}
        for candidate in self.candidates:
            if not candidate.failures:
                pools.setdefault(candidate.values, Pool([])).members.append(candidate)
        return sorted(pools.values(), key=lambda pool: -pool.probability)

    def is_deduced(self, pool: Pool) -> bool:
        return bool(self.deduced and not self.deduced.failures and self.deduced.values == pool.best.values)

    def is_vouched(self, pool: Pool) -> bool:
        """Deduction accounts for every number and mathematical word, and reaches the value of a tree of the network's.

        A story's words may still hide something, so there that tree must also be the network's first choice.
        """
        account = self.account
        if not account.is_complete or account.contradiction or not self.is_deduced(pool):
            return False
        return account.is_bare_sum or (pool.probability > 0 and (account.is_literal or pool is self.pools[0]))


def try_tree(tree: Tree, problem: Problem, probability: float = 1.0, source: Source = "network") -> Candidate:
    if is_no_answer(tree):
        return Candidate(tree, probability, source=source)
    try:
        execution = Execution(tree, problem)
    except InputError as error:
        return Candidate(tree, probability, checks=[Check(error.code, False, error.words)], source=source)
    return Candidate(tree, probability, execution, run_checks(execution), source=source)


def search(model: Model, problems: Sequence[Problem], width: int = BEAM) -> list[Beam]:
    """Each problem's checked beam. It is widened where no tree survives."""

    def checked(problem: Problem, predictions: list[Prediction]) -> Beam:
        return Beam(problem, [try_tree(p.tree, problem, math.exp(p.log_probability)) for p in predictions])

    beams = list(map(checked, problems, model.predict(problems, width)))
    return [
        beam if beam.pools else checked(beam.problem, model.predict([beam.problem], WIDE_BEAM)[0]) for beam in beams
    ]


def with_deduction(beam: Beam) -> Beam:
    account = account_for(beam.problem)
    if not account.tree:
        return Beam(beam.problem, beam.candidates, account)
    deduced = try_tree(account.tree, beam.problem, 0.0, "deduction")
    if account.is_unordered and len(deduced.values) > 1:  # "Find the angles": any order is right, so take the network's
        alike = (c for c in beam.candidates if not c.failures and sorted(c.values) == sorted(deduced.values))
        deduced = replace(next(alike, deduced), probability=0.0, source="deduction", reworded=[])
    return Beam(beam.problem, [*beam.candidates, *([deduced] if account.is_complete else [])], account, deduced)


def rescore(model: Model, beams: Sequence[Beam]) -> None:
    """Find how likely each of the network's trees stays when its problem is lightly reworded, unless it has a vouch."""
    views = []
    for beam in beams:
        own = [candidate for candidate in beam.candidates if candidate.source == "network" and not candidate.failures]
        is_settled = any(map(beam.is_vouched, beam.pools))
        views += [(own, view, is_settled or view == beam.problem) for view in rewordings(beam.problem) if own]
    changed = [(view, [candidate.tree for candidate in own]) for own, view, is_kept in views if not is_kept]
    scores = iter(model.score(*zip(*changed, strict=True)) if changed else [])
    for own, _, is_kept in views:
        chances = [candidate.probability for candidate in own] if is_kept else map(math.exp, next(scores))
        for candidate, chance in zip(own, chances, strict=True):
            candidate.reworded.append(chance)
