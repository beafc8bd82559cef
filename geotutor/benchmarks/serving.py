"""A real server: a class's requests at once, and its memory over many solves."""

import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from geotutor.benchmarks.common import bank_texts, direct, latencies, megabytes, served

CLASS_SIZE, ROUNDS = 30, 6
SAMPLES = 10


def ask(url: str, text: str) -> float | None:
    """The seconds that it took, or None if it failed."""
    began = time.perf_counter()
    try:
        with direct.open(f"{url}/api/solve", json.dumps({"text": text}).encode()) as response:
            json.load(response)
    except OSError:
        return None
    return time.perf_counter() - began


def measure_requests(flags: list[str]) -> dict[str, Any]:
    """Both ways get the same problems, and each goes first in half of the rounds."""
    texts = bank_texts(CLASS_SIZE * (ROUNDS + 1))
    waits: dict[str, list[float | None]] = {"one_by_one": [], "at_once": []}
    seconds = dict.fromkeys(waits, 0.0)
    with served(*flags) as (url, _), ThreadPoolExecutor(CLASS_SIZE) as students:
        list(students.map(partial(ask, url), texts[-CLASS_SIZE:]))
        for turn in range(ROUNDS):
            part = texts[turn * CLASS_SIZE : (turn + 1) * CLASS_SIZE]
            for way in sorted(waits, reverse=turn % 2 == 1):
                began = time.perf_counter()
                waits[way] += students.map(partial(ask, url), part) if way == "at_once" else [ask(url, t) for t in part]
                seconds[way] += time.perf_counter() - began
    return {
        way: {
            "problems_a_second": round(len(own) / seconds[way], 1),
            "times_one_by_one": round(seconds["one_by_one"] / seconds[way], 2),
            "failed": own.count(None),
            **latencies(list(filter(None, own))),
        }
        for way, own in waits.items()
    }


def measure_memory(count: int, flags: list[str], progress: Callable[[int], None]) -> dict[str, Any]:
    """The server's memory as it answers `count` different problems, a class at a time."""
    found, failed = {}, 0
    with served(*flags) as (url, server), ThreadPoolExecutor(CLASS_SIZE) as students:
        for done, wait in enumerate(students.map(partial(ask, url), bank_texts(count)), 1):
            failed += wait is None
            if done % max(count // SAMPLES, 1) == 0:
                found[f"mb_after_{done}"] = megabytes(server)
                progress(done)
    return {"server": found | {"failed": failed}}
