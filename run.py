"""`python3 run.py` opens the app, and `python3 run.py test` runs the tests. Either sets up `.venv` first."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
REQUIREMENTS, INSTALLED = ROOT / "requirements.txt", VENV / "installed-requirements.txt"


def set_up() -> None:
    if INSTALLED.exists() and INSTALLED.read_bytes() == REQUIREMENTS.read_bytes():
        return
    print("Setting up .venv. This takes a few minutes, once.", file=sys.stderr)
    venv.create(VENV, with_pip=True)
    for arguments in (["-r", str(REQUIREMENTS)], ["--no-deps", "-e", str(ROOT)]):
        if subprocess.call([str(PYTHON), "-m", "pip", "install", "--quiet", *arguments], stdout=sys.stderr):
            sys.exit("The libraries could not be installed. The first run needs the internet.")
    shutil.copyfile(REQUIREMENTS, INSTALLED)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an old Python runs first
        sys.exit("geotutor needs Python 3.11 or later.")
    set_up()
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
