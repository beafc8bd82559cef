"""Where the tutor asks the school's language model, and whose words may be sent. With none set up, nothing changes."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from data.rows import Row, bank
from geotutor.corrections.wording import read_today
from geotutor.service import Service, service
from geotutor.service.consultant import Consultant
from geotutor.service.opinion_setup import TEST_SIZE, allow_students, opinion_setup
from geotutor.store import Actor, Store, open_store
from solver.consulting.endpoint import EndpointFault
from solver.consulting.proposals import assumptions_in
from solver.deciding.candidates import Beam, Candidate
from solver.errors import InputError
from solver.evaluation import reaches
from solver.reading.reader import read_problem
from solver.solution import Solution

FILE_PROBLEMS_AT_ONCE = 2  # of the calls that may run together, so that a long file leaves some for a class


def consultant(store: Store, solver: Service | None = None) -> Consultant | None:
    setup = opinion_setup(store)
    return Consultant(solver or service(), store, setup) if setup.is_on else None


def reconsider_typed(store: Store, actor: Actor, offline: Solution, may_send: bool = True) -> Solution:
    """A problem that this person typed. A student's is sent only if a teacher has allowed that."""
    if offline.status == "solved" or not (asked := consultant(store)):
        return offline
    return asked.reconsider(offline, may_send and (asked.setup.is_for_students or store.opinions.is_staff(actor)))


def reconsider_all(offline: Iterable[Solution], solver: Service | None = None) -> Iterator[Solution]:
    """The school's own problems, in order, each as soon as it is ready."""
    if not (asked := consultant(open_store(), solver)):
        yield from offline
        return
    with ThreadPoolExecutor(FILE_PROBLEMS_AT_ONCE) as workers:
        waiting: deque[Future[Solution]] = deque()
        for solution in offline:
            waiting.append(workers.submit(asked.reconsider, solution))
            if len(waiting) > 2 * FILE_PROBLEMS_AT_ONCE:  # so that little more is sent once the caller stops
                yield waiting.popleft().result()
        yield from (result.result() for result in waiting)


def with_suggestions(store: Store, item_id: int, beam: Beam) -> Beam:
    """A queue item's beam, with the language model's trees at its head if the tutor is not sure of the item."""
    problem = beam.problem
    if problem.diagram or not (asked := consultant(store)):
        return beam
    if read_today(problem.text).givens != problem.givens:  # an earlier reader gave the item other numbers
        return beam
    may_send = asked.setup.is_for_students or store.opinions.is_schools_item(item_id)
    readings = asked.reconsider(next(service().solve_all([problem.text])), may_send).readings
    suggested = [Candidate(r.tree, 1, r.execution, source=r.source) for r in readings if r.source == "language_model"]
    return replace(beam, candidates=[*suggested, *beam.candidates])


def labelled(asked: Consultant, row: Row) -> dict[str, Any] | None:
    """The row with a tree that reaches its answers, which the model is not told. Raises EndpointFault."""
    with suppress(InputError):
        problem = read_problem(row.text)
        found = asked.proposal(problem)
        if found and found.execution and not assumptions_in(found.tree) and reaches(found.execution, row.answers):
            answers = [{"value": answer.value, "unit": answer.unit} for answer in row.answers]
            return {"lang": problem.language, "text": row.text, "tree": str(found.tree), "answers": answers}
    return None


def rows_of_test() -> list[Row]:
    return Random(0).sample([row for row in bank() if row.is_development and row.answers], TEST_SIZE)


def run_test(store: Store, actor: Actor, on_progress: Callable[[int, int], object] = lambda *_: None) -> int:
    """How many problems of the bank the model gets right. Raises EndpointFault, and then no score is recorded."""
    if not (asked := consultant(store)):
        raise EndpointFault("settings")
    allow_students(store, actor, asked.setup.is_for_students)  # only a teacher can, and it gives the score its row
    score = 0
    for done, row in enumerate(rows_of_test()):
        on_progress(done, TEST_SIZE)
        score += labelled(asked, row) is not None
    store.opinions.record_test(actor, asked.setup.endpoint.url, asked.setup.endpoint.model, score)
    return score
