"""run.py, with real environments and a real pip, on a tiny project and with no package index."""

import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

RUN = Path(__file__).parents[1] / "run.py"
pytestmark = pytest.mark.skipif(os.name == "nt", reason="environments there hold no links")


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "first place"
    (folder / "geotutor").mkdir(parents=True)
    (folder / "geotutor" / "__main__.py").write_text("print(__file__)", encoding="utf-8")
    (folder / "pyproject.toml").write_text('[project]\nname = "tiny"\nversion = "1"', encoding="utf-8")
    (folder / "requirements.txt").touch()
    shutil.copy(RUN, folder)
    return folder


@pytest.fixture
def run(tmp_path):
    """pip and setuptools are borrowed from this environment, which is far quicker than installing them."""
    (borrowed := tmp_path / "borrowed").mkdir()
    for pattern in ("pip", "setuptools*", "_distutils_hack"):
        for found in Path(sysconfig.get_path("purelib")).glob(pattern):
            (borrowed / found.name).symlink_to(found)
    environment = {"PYTHONPATH": str(borrowed), "PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull}
    command = [sys.executable, "run.py", "solve"]
    return lambda folder: subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_an_existing_environment_is_kept_and_follows_a_moved_folder(project, run):
    venv.create(project / ".venv", symlinks=True)
    (project / ".venv" / "mine.txt").touch()
    for folder in (project, project.with_name("second place")):
        project.rename(folder)
        done = run(folder)
        assert done.stdout.strip() == str(folder / "geotutor" / "__main__.py"), done.stderr
        assert str(folder) in (folder / ".venv" / "bin" / "activate").read_text(encoding="utf-8")
        assert (folder / ".venv" / "mine.txt").exists()


def test_a_broken_environment_is_made_again_and_what_it_links_to_is_untouched(project, run, tmp_path):
    (other := tmp_path / "another python").write_text("#!/bin/sh\nexit 1", encoding="utf-8")
    other.chmod(0o755)
    venv.create(project / ".venv", symlinks=True)
    for link in (project / ".venv" / "bin").glob("python*"):
        link.unlink()
        link.symlink_to(other)
    (project / "requirements.txt").write_text("torch==0.0.0", encoding="utf-8")
    done = run(project)
    assert (done.returncode, other.read_text(encoding="utf-8")) == (1, "#!/bin/sh\nexit 1")
    assert "torch==0.0.0" in done.stderr and "no build for Python" in done.stderr and "internet" not in done.stderr


def test_a_folder_that_is_no_environment_is_left_alone(project, run):
    (project / ".venv").mkdir()
    (notes := project / ".venv" / "notes.txt").touch()
    assert "Move it away" in run(project).stderr and notes.exists()


@pytest.mark.parametrize(
    "output, cause",
    [
        ("ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: Could not install packages due to an OSError: [Errno 13] Permission denied: 'x'", "can't be written"),
        ("Retrying after connection broken by 'NewConnectionError'\nNo matching distribution found", "internet"),
        ("connection broken by 'SSLError([SSL: CERTIFICATE_VERIFY_FAILED])'", "certificate"),
        ("ERROR: ResolutionImpossible", "pip's own message"),
    ],
)
def test_a_failure_of_pip_is_named(output, cause):
    assert cause in runpy.run_path(str(RUN))["cause_of"](output)
