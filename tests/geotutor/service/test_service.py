import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from starlette.requests import Request

from geotutor import service as module
from geotutor.server.api import routes
from geotutor.service import MAX_WAITING, Busy, Service
from geotutor.service.compare_models import compare
from solver.errors import ModelError


def square(side):
    return f"A square has side {side} cm. Find its area."


@pytest.fixture
def batches(monkeypatch):
    """The sizes of the batches that reach the real model."""
    sizes, solve_all = [], module.solve_all

    def counted(texts, **options):
        sizes.append(len(texts))
        return solve_all(texts, **options)

    monkeypatch.setattr(module, "solve_all", counted)
    return sizes


def test_a_full_queue_says_busy_at_once_and_those_in_it_share_batches(batches):
    service, gate, extra = Service(), threading.Event(), 3
    service._worker.submit(gate.wait, 120)  # the model is taken, so nobody is answered yet
    with ThreadPoolExecutor(MAX_WAITING + extra) as students:
        sides = {students.submit(service.solve, square(side)): side for side in range(2, MAX_WAITING + extra + 2)}
        finishing = as_completed(sides)
        turned_away = [next(finishing).exception() for _ in range(extra)]
        gate.set()
        assert [type(error) for error in turned_away] == [Busy] * extra
        assert [done.result().answers[0].value - sides[done] ** 2 for done in finishing] == [0] * MAX_WAITING
    assert sum(batches) == MAX_WAITING
    assert len(batches) <= MAX_WAITING / 8
    assert service.solve(square(3)).answers[0].value == 9


def test_the_api_and_the_compare_page_are_told_when_the_queue_is_full(monkeypatch):
    monkeypatch.setattr(module.service(), "_places", threading.Semaphore(0))
    with pytest.raises(Busy):
        compare(square(3))

    async def receive():
        return {"type": "http.request", "body": json.dumps({"text": square(3)}).encode()}

    scope = {"type": "http", "method": "POST", "client": ("127.0.0.1", 1), "headers": [(b"host", b"127.0.0.1")]}
    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop
        answering = routes(lambda: "127.0.0.1")[0].endpoint(Request(scope, receive))
        response = thread.submit(asyncio.run, answering).result()
    assert (response.status_code, json.loads(response.body)) == (429, {"error": "busy"})
    assert "retry-after" in response.headers


def test_a_file_keeps_its_order_and_leaves_gaps_for_students(batches):
    texts = [square(side) + " Show your working." * (side % 3) for side in range(2, 50)]
    assert [solution.problem.text for solution in Service().solve_all(texts)] == texts
    assert max(batches) < len(texts)


def test_a_fault_reaches_the_caller_and_frees_its_place(tmp_path):
    service = Service(tmp_path)
    for _ in range(MAX_WAITING + 1):
        with pytest.raises(ModelError, match="neither a model"):
            service.solve(square(3))
