"""The command that runs a paper's table again. torch is imported inside it."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table

from data.sets import FOLDS
from geotutor.cli.common import AsJson, Device
from geotutor.cli.train import training_progress
from geotutor.home import papers_home
from solver.models.papers.design import PAPER_MODELS, Design
from solver.models.papers.tables import MATH23K_ABLATIONS, TABLES

app = typer.Typer()


@app.command()
def reproduce(
    data: Annotated[str, typer.Option(help="geometryqa, math23k, or a file of bank rows.")] = "geometryqa",
    model: Annotated[
        list[str] | None, typer.Option(help="Only this model, with any switches: s2g+siblings. Repeat it for more.")
    ] = None,
    ablations: Annotated[bool, typer.Option("--ablations", help="Add KA-S2T's ablations to the table.")] = False,
    fold: Annotated[
        list[int] | None, typer.Option(min=0, max=FOLDS - 1, help="Only this fold. Repeat it for more.")
    ] = None,
    epochs: Annotated[int, typer.Option(min=1)] = 80,
    seed: int = 0,
    out: Annotated[
        Path | None, typer.Option(help="Where the runs are kept. By default, where the Compare page looks.")
    ] = None,
    as_json: AsJson = False,
    device: Device = None,
) -> None:
    """Train and score a paper's models fold by fold, beside the published figures. It resumes where it stopped."""
    table = list(TABLES.get(data, PAPER_MODELS))
    names = [*(model or table), *(MATH23K_ABLATIONS if ablations else ())]
    designs, folds = dict.fromkeys(map(Design.named, names)), sorted(set(fold or range(FOLDS)))
    from solver.models.devices import choose_device
    from solver.training.papers.reproduction import run_fold, summary
    from solver.training.papers.run import PaperSettings

    settings, place, lines = PaperSettings(epochs=epochs, seed=seed), choose_device(device), []
    for design in designs:
        marks = []
        for number in folds:
            with training_progress(f"{design.name}, fold {number}") as report:
                marks += run_fold(data, design, number, settings, out or papers_home(), place, report)
        lines.append(summary(data, design, folds, epochs, marks))
        if as_json:
            print(json.dumps(lines[-1], ensure_ascii=False), flush=True)
    if not as_json:
        _print_table(lines)


def _print_table(lines: list[dict[str, Any]]) -> None:
    folds = lines[0]["folds"]
    which = f"all {FOLDS} folds" if len(folds) == FOLDS else f"only fold {', '.join(map(str, folds))} of {FOLDS}"
    title = "{data}: {which}, {count} problems, {epochs} epochs".format(which=which, **lines[0])
    table = Table("model", "ours", "95% interval", "published", "difference", title=title)
    table.columns[0].overflow = "fold"
    for line in lines:
        ours, theirs = line["accuracy"], line["published"]
        against = (f"{theirs:.2%}", f"{100 * (ours - theirs):+.1f}") if theirs else ()
        table.add_row(line["model"], f"{ours:.1%}", "{:.1%} to {:.1%}".format(*line["interval"]), *against)
    Console(markup=False).print(table)
