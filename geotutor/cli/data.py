"""`geotutor data fetch` and `geotutor data lift`"""

import json
import sys
from typing import Annotated

import typer

from data import fetch as fetching
from data.public import data_folder
from data.sets import is_geometry, training_rows
from geotutor.cli.common import Device, ModelName, Sets, tracked
from solver.models.load import load_model
from solver.training import lifting

app = typer.Typer(help="The public data sets.")


@app.command()
def fetch(
    mirror: Annotated[str, typer.Option(help="A server laid out as GitHub's raw files are.")] = fetching.GITHUB,
) -> None:
    """Download the public sets from their pinned commits, into GEOTUTOR_DATA or the user's data folder."""
    for name, was_missing in fetching.fetch(data_folder(), mirror):
        print(f"{name}: {'fetched' if was_missing else 'already here'}", file=sys.stderr)


@app.command()
def lift(data: Sets, model: ModelName = "tutor", device: Device = None) -> None:
    """Find formula trees for a set's geometry problems, and write them as bank rows to standard output."""
    rows = [row for name in data for row in training_rows(name) if row.answers and is_geometry(row)]
    for lifted in tracked(lifting.lift(load_model(model, device), rows), len(rows), "lifting"):
        if lifted:
            print(json.dumps(lifted, ensure_ascii=False))
