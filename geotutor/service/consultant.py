"""Putting problems to the school's language model: its examples, its time limit, and the cache of its trees."""

import hashlib
import json
import threading
import time
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from data.rows import bank
from geotutor.service import Service
from geotutor.service.opinion_setup import OpinionSetup, time_limit
from geotutor.store import Store
from solver.consulting.endpoint import Endpoint, EndpointFault, FaultCode
from solver.consulting.judging import SAMPLES, could_be_confirmed, is_worth_asking, judged, with_fault
from solver.consulting.neighbours import Neighbours, SolvedText
from solver.consulting.prompt import REPLY_SCHEMA, Messages, instructions
from solver.consulting.proposals import MISSES, Ask, Miss, checked_proposal, propose
from solver.deciding.candidates import BEAM, Beam, Candidate, with_deduction
from solver.errors import InputError, TreeSyntaxError
from solver.problem import Problem
from solver.reading.reader import read_problem
from solver.solution import Solution

BANK_EXAMPLES, CORRECTION_EXAMPLES = 6, 2
SAMPLE_TEMPERATURE = 0.7
REST = 60  # seconds for which a server that failed is left alone, so that a class or a file doesn't wait on it in turn

_resting: dict[tuple[Endpoint, str], tuple[float, FaultCode]] = {}  # by schema: it may take words but no picture
_indexing = threading.Lock()


class Consultant:
    """It works on the thread that calls it. Only the network's beam takes a turn on the solver's."""

    def __init__(self, service: Service, store: Store, setup: OpinionSetup) -> None:
        self._service, self._store, self.setup = service, store, setup

    def reconsider(self, offline: Solution, may_send: bool = True) -> Solution:
        """Without `may_send`, only trees that are already in the cache are used."""
        if not (problem := self.problem_in(offline)):
            return offline
        if isinstance(kept := self.cached(problem), str):
            return with_fault(offline, EndpointFault("nonsense"))
        if kept:
            return judged(offline, self._beam(problem), kept, self.setup.trust)
        if not may_send:
            return offline
        try:
            return self._consult(offline, problem)
        except EndpointFault as fault:
            return with_fault(offline, fault)

    @staticmethod
    def problem_in(offline: Solution) -> Problem | None:
        """What the model would be asked, if anything."""
        with suppress(InputError):  # it can't be read, and is not merely more than the network can take
            if is_worth_asking(offline):
                return offline.problem if offline.problem.masked else read_problem(offline.problem.text)
        return None

    def proposal(self, problem: Problem) -> Candidate | None:
        """One checked tree, asked for afresh even if the server failed a moment ago. Raises EndpointFault."""
        examples = self.examples(problem)[0]
        _resting.pop((self.setup.endpoint, str(REPLY_SCHEMA["name"])), None)
        found = propose(asker(self.setup.endpoint), problem, examples)
        return found if isinstance(found, Candidate) else None

    def cached(self, problem: Problem) -> list[Candidate] | Miss:
        """Trees are checked again, and forgotten if today's reader or checks don't take them."""
        lines = self._store.opinions.cached(self._hash(problem))
        try:
            miss = next((miss for miss in MISSES if lines == [miss]), None)
            return miss or [checked_proposal(line, problem) for line in lines]
        except (InputError, TreeSyntaxError):
            return []

    def examples(self, problem: Problem) -> list[list[SolvedText]]:
        """A different set for each sample, so that samples are independent even where a server has no randomness."""
        with _indexing:
            rows = _bank_neighbours().nearest(problem.text, BANK_EXAMPLES * SAMPLES)
        corrections = self._corrections.nearest(problem.text, CORRECTION_EXAMPLES)
        return [rows[at : at + BANK_EXAMPLES] + corrections for at in range(0, BANK_EXAMPLES * SAMPLES, BANK_EXAMPLES)]

    def _consult(self, offline: Solution, problem: Problem) -> Solution:
        first, *others = self.examples(problem)
        ask = asker(self.setup.endpoint)
        if isinstance(proposal := propose(ask, problem, first), str):
            if proposal != "silent":  # the same prompt would get the same reply, after as long a wait
                self._store.opinions.keep(self._hash(problem), [proposal])
            raise EndpointFault("nonsense")
        samples, beam = [proposal], self._beam(problem)
        with suppress(EndpointFault):  # the proposal is still worth offering, but is not kept unconfirmed
            for examples in others if self.setup.trust == "passed" else ():
                if not could_be_confirmed(offline, beam, samples):
                    break
                if isinstance(sample := propose(ask, problem, examples, SAMPLE_TEMPERATURE, may_retry=False), str):
                    break
                samples.append(sample)
            self._store.opinions.keep(self._hash(problem), [str(sample.tree) for sample in samples])
        return judged(offline, beam, samples, self.setup.trust)

    def _beam(self, problem: Problem) -> Beam:
        try:
            return with_deduction(self._service.beam(problem, BEAM))
        except InputError:  # it is too long for the network
            return with_deduction(Beam(problem, []))

    def _hash(self, problem: Problem) -> str:
        return request_hash(self.setup.endpoint, instructions(), problem.text)

    @cached_property
    def _corrections(self) -> Neighbours:
        """Never one in a student's words."""
        corrections = (one for one in self._store.opinions.schools_corrections() if not one.problem.diagram)
        return Neighbours(SolvedText(correction.problem.text, str(correction.tree)) for correction in corrections)


def asker(endpoint: Endpoint, schema: dict[str, Any] = REPLY_SCHEMA) -> Ask:
    """All its calls share one deadline."""
    from solver.consulting.completions import complete  # openai is slow to import

    deadline, asking_for = time.monotonic() + time_limit(), (endpoint, schema["name"])

    def ask(messages: Messages, temperature: float) -> str:
        until, code = _resting.get(asking_for, (0, "down"))
        if time.monotonic() < until:
            raise EndpointFault(code)
        try:
            return complete(endpoint, deadline, messages, temperature, schema)
        except EndpointFault as fault:
            if fault.code == "nonsense":
                return ""  # as any other reply with no tree, it earns the retry
            _resting[asking_for] = time.monotonic() + REST, fault.code
            raise

    return ask


def request_hash(endpoint: Endpoint, *sent: str) -> str:
    return hashlib.sha256(json.dumps([endpoint.url, endpoint.model, *sent]).encode()).hexdigest()


@cache
def _bank_neighbours() -> Neighbours:
    """Without the development rows, which the Test draws on."""
    return Neighbours(SolvedText(row.text, row.tree) for row in bank() if row.tree and not row.is_development)
