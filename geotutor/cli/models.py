"""Commands that train, calibrate and score a model, and get the data to do it. torch is imported inside each."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table

from data import fetch as fetching
from data.public import data_folder
from data.sets import is_geometry, testing_rows, training_rows
from geotutor.cli.common import AsJson, Device, ModelName, progress_bar, tracked
from solver import solve_all
from solver.models.interface import MODELS, load_model, model_folder
from solver.training import lifting
from solver.training.scoring import Outcome, figures, figures_by, with_answers

HUB_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
COLUMNS = ("count", "accuracy", "answerable_accuracy", "coverage", "precision", "held_back")
Sets = Annotated[list[str], typer.Option("--data", help="A set's name, or a file of bank rows. Repeat it for more.")]


def train(
    data: Annotated[
        list[str], typer.Option(help="A set or file, perhaps with its passes an epoch: bank@0.5. Repeat it for more.")
    ],
    out: Annotated[Path, typer.Option(help="The checkpoint's folder. An unfinished run there is resumed.")],
    model: Annotated[str, typer.Option(help="The kind of model.")] = "tutor",
    checkpoint: Annotated[
        str | None, typer.Option(help="Continue from this folder. By default, the shipped weights.")
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Start from the pretrained encoder instead.")] = False,
    encoder: Annotated[str, typer.Option(help="With --fresh: its name on the hub, or a folder.")] = HUB_ENCODER,
    epochs: Annotated[int, typer.Option(min=1)] = 1,
    batch: Annotated[int, typer.Option(min=1)] = 48,
    rate: Annotated[
        float | None, typer.Option(min=0, help="The encoder's peak rate: 6e-5, or 2e-4 with --fresh.")
    ] = None,
    freeze: Annotated[
        int, typer.Option(min=0, max=12, help="Leave this many of the encoder's layers as they are.")
    ] = 0,
    seed: int = 0,
    device: Device = None,
) -> None:
    """Train a model, and write its checkpoint."""
    if model not in MODELS:
        raise typer.BadParameter(f"there is no model {model!r}; choose from {', '.join(MODELS)}")
    if fresh and checkpoint:
        raise typer.BadParameter("give --fresh or --checkpoint, not both")
    from solver.models.devices import choose_device
    from solver.models.tutor.checkpoint import Checkpoint
    from solver.training import trainer
    from solver.training.pretrained import from_encoder
    from solver.training.sources import load_source

    place, sources = choose_device(device), []
    for spec in data:
        source, left_out = load_source(spec, epochs, seed)
        print(
            f"{spec}: {len(source.examples)} examples; {left_out} rows have no tree that fits their text",
            file=sys.stderr,
        )
        sources.append(source)
    start = from_encoder(encoder, seed) if fresh else Checkpoint.load(model_folder(checkpoint or model))
    settings = trainer.Settings(epochs, batch, rate or (2e-4 if fresh else 6e-5), freeze, seed)
    with progress_bar() as bar:
        task = bar.add_task("training", total=None)

        def report(progress: trainer.Progress) -> None:
            bar.update(task, completed=progress.step, total=progress.steps, description=f"loss {progress.loss:.3f}")

        trainer.train(start, sources, settings, out, place, report)
    print(f"wrote {out}; `geotutor calibrate --checkpoint {out}` fits its reranker", file=sys.stderr)


def calibrate(
    checkpoint: Annotated[Path, typer.Option(help="The folder to write the reranker into.")],
    data: Sets = ["bank-fit", "calibration"],  # noqa: B006 - Typer reads the default and never changes it
    precision: Annotated[float, typer.Option(min=0.5, max=1, help="The share of solved answers to get right.")] = 0.985,
    device: Device = None,
) -> None:
    """Fit a checkpoint's reranker and its threshold for `solved`."""
    from solver.training import calibration

    rows = [with_answers(row) for name in data for row in testing_rows(name)]
    model = load_model(checkpoint, device)
    parts = [rows[start : start + 256] for start in range(0, len(rows), 256)]
    cases = [case for part in tracked(parts, len(parts), "solving") for case in calibration.gather_cases(model, part)]
    reranker, outcomes = calibration.calibrate(cases, precision)
    reranker.save(model.folder)
    print(json.dumps({"threshold": reranker.threshold, "cross_validated": figures(outcomes)}))


def evaluate(
    data: Sets,
    model: ModelName = "tutor",
    checkpoint: Annotated[Path | None, typer.Option(help="Score this folder's model.")] = None,
    as_json: AsJson = False,
    device: Device = None,
) -> None:
    """Score a model from raw text, and list its errors."""
    named = [(name, with_answers(row)) for name in data for row in testing_rows(name)]
    solutions = solve_all([row.text for _, row in named], model_folder(checkpoint or model), device)
    outcomes = [
        Outcome(row, solution, name)
        for solution, (name, row) in zip(tracked(solutions, len(named), "solving"), named, strict=True)
    ]
    for outcome in outcomes:
        if not outcome.is_right:
            error = outcome.to_json()
            print(json.dumps(error, ensure_ascii=False) if as_json else ERROR.format(**error))
    groups = {
        "by_set": figures_by(outcomes, lambda outcome: outcome.set_name),
        "by_language": figures_by(outcomes, lambda outcome: outcome.solution.problem.language),
        "by_tree_size": figures_by(outcomes, lambda outcome: outcome.tree_size),
    }
    if as_json:
        print(json.dumps(figures(outcomes) | groups, ensure_ascii=False))
    else:
        _print_table([*(row for group in groups.values() for row in group.items()), ("all", figures(outcomes))])


ERROR = "{text}\n  expected {expected} {expected_tree}\n  {status} {answers} {tree}\n"


def _print_table(rows: list[tuple[str, dict[str, Any]]]) -> None:
    table = Table("", *(column.replace("_", " ") for column in COLUMNS))
    for name, found in rows:
        table.add_row(name, str(found["count"]), *("" if found[c] is None else f"{found[c]:.1%}" for c in COLUMNS[1:]))
    Console(markup=False).print(table)


def fetch(
    mirror: Annotated[str, typer.Option(help="A server laid out as GitHub's raw files are.")] = fetching.GITHUB,
) -> None:
    """Download the public sets from their pinned commits, into GEOTUTOR_DATA or the user's data folder."""
    for name, was_missing in fetching.fetch(data_folder(), mirror):
        print(f"{name}: {'fetched' if was_missing else 'already here'}", file=sys.stderr)


def lift(data: Sets, model: ModelName = "tutor", device: Device = None) -> None:
    """Find formula trees for a set's geometry problems, and write them as bank rows to standard output."""
    rows = [row for name in data for row in training_rows(name) if row.answers and is_geometry(row)]
    for lifted in tracked(lifting.lift(load_model(model, device), rows), len(rows), "lifting"):
        if lifted:
            print(json.dumps(lifted, ensure_ascii=False))
