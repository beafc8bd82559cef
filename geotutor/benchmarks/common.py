"""What the benchmarks share: their problems, their statistics, and a server to measure."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from urllib.request import ProxyHandler, build_opener

import numpy as np
import psutil

from data.rows import bank

START_SECONDS = 300
direct = build_opener(ProxyHandler({}))  # a school's proxy must not get requests meant for loopback


def bank_texts(count: int) -> list[str]:
    return [row.text for row in Random(0).sample(bank(), count)]


def latencies(seconds: Sequence[float]) -> dict[str, float]:
    median, slow = np.percentile(seconds, [50, 95])
    return {"median_ms": round(1000 * float(median), 1), "p95_ms": round(1000 * float(slow), 1)}


def megabytes(process: psutil.Process) -> float:
    return float(round(process.memory_info().rss / 1e6))


@contextmanager
def served(*flags: str) -> Iterator[tuple[str, psutil.Process]]:
    """`geotutor serve` on loopback, with this process's environment. Gives its address and its process."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "geotutor", "serve", "--host", "127.0.0.1", "--port", str(port), *flags]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, env=os.environ) as server:
        try:
            _wait_for(f"http://127.0.0.1:{port}/_stcore/health", server)
            yield f"http://127.0.0.1:{port}", server
        finally:
            server.kill()


def _wait_for(url: str, server: psutil.Popen) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            direct.open(url).close()
            return
        time.sleep(0.2)
    raise OSError("the server did not start")
