"""`python3 run.py` opens the app, and `python3 run.py test` runs the tests. Either sets up `.venv` first."""

from __future__ import annotations  # an old Python must get as far as the check of its version

import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
REQUIREMENTS = ROOT / "requirements.txt"
INSTALLED, INSTALLED_AT = VENV / "installed-requirements.txt", VENV / "installed-at.txt"
OLDEST, NEWEST = (3, 11), (3, 14)  # the pinned libraries have builds for these

# pip exits with 1 whatever went wrong, so its words are all there is. The first match wins: with no network, it also
# says that no version matches.
PIP_FAULTS = [
    (("no space left", "not enough space", "disk quota"), "The disk is full, or the temporary folder is."),
    (("permission denied", "access is denied", "read-only file"), "A file can't be written, or is in use."),
    (("long path",), "A path is too long for Windows. Move this folder nearer the top of the drive."),
    (("certificate_verify_failed",), "The package index's certificate isn't trusted. A school's proxy can cause this."),
    (
        ("newconnectionerror", "nameresolutionerror", "proxyerror", "timed out", "connection broken"),
        "The package index can't be reached. The first run needs the internet.",
    ),
    (
        ("no matching distribution", "failed building wheel", "failed to build", "metadata-generation-failed"),
        f"A library has no build for Python {platform.python_version()} on {platform.system()} {platform.machine()}. "
        "The README lists the systems that work.",
    ),
]


def set_up() -> None:
    if not venv_works():
        make_venv()
    if not holds(INSTALLED, REQUIREMENTS.read_bytes()):
        print("Installing the libraries into .venv. This takes a few minutes, once.", file=sys.stderr)
        pip_install("-r", str(REQUIREMENTS))
        shutil.copyfile(REQUIREMENTS, INSTALLED)
        INSTALLED_AT.unlink(missing_ok=True)
    if not holds(INSTALLED_AT, os.fsencode(ROOT)):  # the folder is new, or has been moved or copied
        builder = venv.EnvBuilder()
        builder.setup_scripts(builder.ensure_directories(str(VENV)))  # `activate` holds the path
        pip_install("--no-deps", "--no-build-isolation", "-e", str(ROOT))  # with torch's setuptools, so offline
        INSTALLED_AT.write_bytes(os.fsencode(ROOT))


def holds(file: Path, content: bytes) -> bool:
    return file.is_file() and file.read_bytes() == content


def venv_works() -> bool:
    """Whether .venv has a Python that runs, is new enough, and would install into .venv."""
    check = f"import os, sys; sys.exit(sys.version_info < {OLDEST} or not os.path.samefile(sys.prefix, sys.argv[1]))"
    try:
        return succeeds("-c", check, str(VENV))
    except OSError:
        return False


def succeeds(*arguments: str) -> bool:
    return subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode == 0


def make_venv() -> None:
    """Always afresh. Made over an old one, it would write through its links, into the Python that they point to."""
    if VENV.is_symlink():
        VENV.unlink()
    elif (VENV / "pyvenv.cfg").is_file():
        print("The Python in .venv no longer works here, so it is being made again.", file=sys.stderr)
        shutil.rmtree(VENV)
    elif VENV.exists() and (VENV.is_file() or any(VENV.iterdir())):
        sys.exit(f"{VENV} is not a Python environment. Move it away, and run this again.")
    venv.create(VENV, symlinks=os.name != "nt")


def pip_install(*arguments: str) -> None:
    if not (succeeds("-c", "import pip") or succeeds("-m", "ensurepip")):
        sys.exit("This Python comes without pip. On Debian or Ubuntu: sudo apt install python3-venv")
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", *arguments]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stdout}\nThe libraries could not be installed. {cause_of(done.stdout)}")


def cause_of(pip_output: str) -> str:
    causes = (cause for signs, cause in PIP_FAULTS if any(sign in pip_output.lower() for sign in signs))
    return next(causes, "pip's own message is above.")


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST or (sys.version_info[:2] > NEWEST and not venv_works()):
        oldest, newest = (".".join(map(str, version)) for version in (OLDEST, NEWEST))
        sys.exit(f"geotutor needs Python {oldest} to {newest}, and this is {platform.python_version()}.")
    try:
        set_up()
    except OSError as error:
        sys.exit(f".venv could not be set up: {error}")
    if arguments[:1] == ["test"]:
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", "--browser", *arguments]
    return subprocess.call([str(PYTHON), "-P", "-m", "geotutor", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
