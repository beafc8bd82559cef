import sys
from pathlib import Path

# `python -m` puts the current folder first, where someone's own data.py would hide the package of that name.
if Path(sys.path[0]).resolve() == Path.cwd() != Path(__file__).resolve().parents[1]:
    del sys.path[0]

from geotutor.cli import main

main()
