"""The folder for the user's data."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("GEOTUTOR_HOME") or user_data_path("geotutor", appauthor=False)).expanduser().absolute()


def papers_home() -> Path:
    return home() / "papers"
