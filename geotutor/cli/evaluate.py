"""`geotutor evaluate`"""

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table

from data.sets import fold_of, testing_rows
from geotutor.cli.common import AsJson, Device, Fold, ModelName, Sets, tracked
from solver import solve, solve_all
from solver.evaluation import Outcome, figures, figures_by, with_answers
from solver.models.load import model_folder
from solver.training.folds import has_seen

COLUMNS = ("count", "accuracy", "answerable_accuracy", "coverage", "precision", "held_back")


def evaluate(
    data: Sets,
    model: ModelName = "tutor",
    checkpoint: Annotated[Path | None, typer.Option(help="Score this folder's model.")] = None,
    fold: Fold = None,
    as_json: AsJson = False,
    device: Device = None,
) -> None:
    """Score a model from raw text, and list its errors."""
    folder = model_folder(checkpoint or model)
    if fold is not None and has_seen(folder, fold):
        raise typer.BadParameter(
            f"this model was trained on fold {fold}; score one from `train --fold {fold}`, or leave --fold out"
        )
    sets = [(name, testing_rows(name) if fold is None else fold_of(name, fold)[1]) for name in data]
    named = [(name, with_answers(row)) for name, rows in sets for row in rows]
    from_words = solve_all([row.text for _, row in named if not row.picture], folder, device)
    solutions = (
        solve(row.text, folder, device, [row.picture.read_bytes()]) if row.picture else next(from_words)
        for _, row in named
    )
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
    if pictured := [outcome for outcome in outcomes if outcome.row.kind]:
        groups["by_kind"] = figures_by(pictured, lambda outcome: outcome.row.kind)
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
