"""`geotutor data fetch`, `lift` and `hard`"""

import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Annotated, Any

import typer

from data import fetch as fetching
from data.public import data_folder
from data.rows import DataError, Row
from data.sets import is_geometry, training_rows
from geotutor.cli.common import Device, ModelName, Sets, tracked
from solver.consulting.endpoint import EndpointFault
from solver.models.load import load_model
from solver.training import lifting

app = typer.Typer(help="Data sets: fetch the public ones, label them, and find their hard rows.")


@app.command()
def fetch(
    mirror: Annotated[str, typer.Option(help="A server laid out as GitHub's raw files are.")] = fetching.GITHUB,
) -> None:
    """Download the public sets from their pinned commits, into GEOTUTOR_DATA or the user's data folder."""
    for name, was_missing in fetching.fetch(data_folder(), mirror):
        print(f"{name}: {'fetched' if was_missing else 'already here'}", file=sys.stderr)


@app.command()
def lift(
    data: Sets,
    model: ModelName = "tutor",
    device: Device = None,
    language_model: Annotated[
        bool,
        typer.Option("--language-model", help="Send the rows that are left, geometry or not, to the school's one."),
    ] = False,
) -> None:
    """Find formula trees for a set's geometry problems, and write them as bank rows to standard output."""
    label = _labeller() if language_model else None
    rows = [row for name in data for row in training_rows(name) if row.answers]
    geometry, done = list(filter(is_geometry, rows)), set[str]()
    for lifted in filter(None, tracked(lifting.lift(load_model(model, device), geometry), len(geometry), "lifting")):
        print(json.dumps(lifted, ensure_ascii=False))
        done.add(lifted["text"])
    if label:
        rest = [row for row in rows if row.text not in done]
        try:
            for lifted in filter(None, tracked(map(label, rest), len(rest), "asking")):
                print(json.dumps(lifted, ensure_ascii=False), flush=True)
        except EndpointFault as fault:
            raise DataError(f"{fault} The rows written so far are good.") from None


@app.command()
def hard(
    data: Sets,
    below: Annotated[float, typer.Option(min=0, max=1, help="The probability of the row's own tree.")] = 0.7,
    model: ModelName = "tutor",
    device: Device = None,
) -> None:
    """Write the training rows that a model has yet to learn to standard output."""
    from solver.training.mining import chances

    rows = [row for name in data for row in training_rows(name)]
    for row, chance in tracked(chances(load_model(model, device), rows), len(rows), "scoring"):
        if chance < below:
            found = {"lang": row.lang, "family": row.family, "text": row.text, "tree": row.tree}
            answers = {} if row.lacks_answers else {"answers": list(map(asdict, row.answers))}
            print(json.dumps(found | answers | {"probability": round(chance, 4)}, ensure_ascii=False))


def _labeller() -> Callable[[Row], dict[str, Any] | None]:
    from geotutor.service.second_opinion import consultant, labelled
    from geotutor.store import open_store

    if not (asked := consultant(open_store())):
        raise typer.BadParameter("no language model is set up; set GEOTUTOR_LLM_URL and GEOTUTOR_LLM_MODEL")
    return partial(labelled, asked)
