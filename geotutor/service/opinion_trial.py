"""What turning the language model on does to problems whose answers are known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from data.rows import Row
from geotutor.service import service
from geotutor.service.consultant import Consultant
from geotutor.service.opinion_setup import opinion_setup
from geotutor.store import Store
from solver.consulting.endpoint import EndpointFault
from solver.consulting.proposals import Miss
from solver.evaluation import Outcome


@dataclass(frozen=True)
class TriedProblem:
    offline: Outcome
    consulted: Outcome
    reply: Miss | Literal["not_asked", "passed"]

    @property
    def became_solved(self) -> bool:
        return self.consulted.is_solved and not self.offline.is_solved

    @property
    def is_harmed(self) -> bool:
        return self.became_solved and not self.consulted.is_right


def trial(store: Store, rows: Sequence[Row]) -> Iterator[TriedProblem]:
    """Replies come from the cache, so a run that stopped goes on. Raises EndpointFault if none is set up.

    A model that failed the Test can solve nothing, which would prove nothing, so it is tried as it was before its Test.
    """
    setup = opinion_setup(store)
    if not setup.is_on:
        raise EndpointFault("settings")
    asked = Consultant(service(), store, replace(setup, test_score=None) if setup.trust == "failed" else setup)
    for row, offline in zip(rows, service().solve_all(row.text for row in rows), strict=True):
        consulted, problem = asked.reconsider(offline), asked.problem_in(offline)
        kept = asked.cached(problem) if problem else "not_asked"
        reply = kept if isinstance(kept, str) else "passed" if kept else "silent"
        yield TriedProblem(Outcome(row, offline), Outcome(row, consulted), reply)


def tally(tried: Sequence[TriedProblem]) -> dict[str, int]:
    return {
        "problems": len(tried),
        "asked": sum(one.reply != "not_asked" for one in tried),
        "parsed": sum(one.reply in ("failed", "passed") for one in tried),
        "passed_checks": sum(one.reply == "passed" for one in tried),
        "became_solved": sum(one.became_solved for one in tried),
        "rightly": sum(one.became_solved and not one.is_harmed for one in tried),
        "wrongly": sum(one.is_harmed for one in tried),
        "best_reading_right_without": sum(one.offline.is_right for one in tried),
        "best_reading_right_with": sum(one.consulted.is_right for one in tried),
    }
