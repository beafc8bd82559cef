"""A real server, and a real Chromium to visit it."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import urlopen

import pytest
from playwright.sync_api import Error, expect, sync_playwright

ROOT = Path(__file__).parents[2]
PATIENCE = 60_000


@dataclass
class Server:
    url: str
    home: Path
    process: subprocess.Popen

    @property
    def output(self):
        return (self.home / "output.txt").read_text(encoding="utf-8")


@contextmanager
def running(home, *flags, port=None, database="", program=None):
    """`program` is an installed `geotutor`, to run in place of this checkout."""
    if not port:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GEOTUTOR_")}
    environment |= {"GEOTUTOR_HOME": str(home), "GEOTUTOR_DATABASE": database}
    environment["PYTHONPATH"] = "" if program else str(ROOT)
    command = [*([program] if program else [sys.executable, "-m", "geotutor"]), "serve", "--port", str(port), *flags]
    with (home / "output.txt").open("w", encoding="utf-8") as output:
        process = subprocess.Popen(command, cwd=home, env=environment, stdout=output, stderr=output)
    server = Server(f"http://127.0.0.1:{port}", home, process)
    try:
        for _ in range(600):
            assert process.poll() is None, server.output
            try:
                urlopen(f"{server.url}/_stcore/health").close()
                break
            except OSError:
                time.sleep(0.2)
        yield server
    finally:
        process.kill()
        process.wait()
    assert "Traceback" not in server.output, server.output


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("home")) as server:
        yield server


@pytest.fixture
def start_server(tmp_path):
    with ExitStack() as stack:
        yield lambda *flags, home=tmp_path, **options: stack.enter_context(running(home, *flags, **options))


@pytest.fixture(scope="session")
def chromium():
    expect.set_options(timeout=PATIENCE)
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=path, channel=None if path else "chrome")
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("needs Chromium or Chrome")
        yield browser


@pytest.fixture
def visit(chromium):
    """Opens a page as a new person would. Nothing may be asked of any other host."""
    contexts, outside = [], []

    def open_page(server, path="", **options):
        contexts.append(chromium.new_context(**{"locale": "en-GB", **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("request", lambda sent: sent.url.startswith((server.url, "blob:", "data:")) or outside.append(sent.url))
        page.goto(f"{server.url}/{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not outside
