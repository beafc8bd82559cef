"""The trees that the network and deduction propose, executed and checked, and pooled where they reach one value."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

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
        deduced = replace(next(alike, deduced), probability=0.0, source="deduction")
    return Beam(beam.problem, [*beam.candidates, *([deduced] if account.is_complete else [])], account, deduced)
