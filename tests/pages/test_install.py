"""The package as a user installs it: outside the checkout, and run from a folder that holds a stray `data.py`."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
PAGES = {path.stem for path in (ROOT / "pages").glob("[a-z]*.py")} - {"solve", "sign_in", "account", "my_work"}


def run(*command, cwd=None):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=cwd, env=os.environ | {"PYTHONPATH": ""})
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def installed(request, tmp_path):
    """A new environment's scripts folder. It borrows this one's libraries, but none of the checkout."""
    if not request.config.getoption("--install"):
        pytest.skip("needs --install")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, f"git+{ROOT.as_uri()}")
    venv.create(tmp_path / "env")
    paths = sysconfig.get_paths("venv", {"base": tmp_path / "env", "platbase": tmp_path / "env"})
    scripts, [wheel] = Path(paths["scripts"]), tmp_path.glob("*.whl")
    run(sys.executable, "-m", "pip", "--python", tmp_path / "env", "install", "--no-deps", wheel)
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    return scripts


def test_the_wheel_solves_and_shows_every_page(installed, start_server, visit, tmp_path):
    (folder := tmp_path / "lessons").mkdir()
    for stray in ("data.py", "app.py"):
        (folder / stray).write_text("raise SystemExit('a stray file was imported')", encoding="utf-8")
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit" / "config.toml").write_text("[browser]\ngatherUsageStats = true", encoding="utf-8")
    python = installed / "python"
    assert str(tmp_path / "env") in run(python, "-P", "-c", "import solver; print(solver.__file__)", cwd=folder)
    result = run(python, "-m", "geotutor", "solve", "A square has side 5 cm. Find its area.", "--json", cwd=folder)
    assert json.loads(result)["answers"][0]["value"] == 25

    server = start_server(home=folder, program=installed / "geotutor")
    page = visit(server)
    page.get_by_text("A ring", exact=True).click()
    expect(page.locator(".note.good")).to_contain_text("16π m²")
    expect(page.get_by_text("Deploy")).to_have_count(0)
    titles = set()
    for name in PAGES:
        page.goto(f"{server.url}/{name}")
        titles.add(page.locator("h1").inner_text())
        page.wait_for_selector('[data-test-script-state="notRunning"]')
        expect(page.get_by_test_id("stException")).to_have_count(0)
    assert len(titles) == len(PAGES)
