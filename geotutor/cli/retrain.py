"""`geotutor retrain`"""

import json
import shutil
import sys
from datetime import UTC, datetime
from typing import Annotated

import typer

from geotutor.cli.common import AsJson, Device, progress_bar


def retrain(
    rollback: Annotated[bool, typer.Option("--rollback", help="Go back to the model before this one.")] = False,
    check: Annotated[str, typer.Option(help="The set or file on which it must hold its figures.")] = "bank",
    as_json: AsJson = False,
    device: Device = None,
) -> None:
    """Teach the model the approved corrections, and adopt it if it holds its accuracy and precision."""
    from geotutor.service import adopted

    if rollback:
        if not adopted.roll_back():
            raise typer.BadParameter("the shipped model is in use, so there is nothing to roll back")
        folder = adopted.model_in_use()
        print(json.dumps({"model": str(folder)}) if as_json else f"Rolled back. The model in use is {folder.name}.")
        return
    from data.sets import testing_rows
    from geotutor.service import retrain as retraining
    from geotutor.store import open_store
    from solver.evaluation import with_answers
    from solver.training.tutor.examples import Example

    store, rows = open_store(), [with_answers(row) for row in testing_rows(check)]
    approved = store.corrections.approved(store.accounts.local_actor())
    examples = [Example(c.problem, c.tree) for c in approved if retraining.teachable(c.problem, c.tree)]
    if left_out := len(approved) - len(examples):
        print(f"{left_out} left out: the model can't write a number that is not in the text", file=sys.stderr)
    if not examples:
        raise typer.BadParameter("there are no approved corrections to learn from")
    folder = adopted.models_home() / f"retrained-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    try:
        with progress_bar() as bar:
            task = bar.add_task("learning", total=None)
            retraining.teach(examples, folder, device, lambda at: bar.update(task, completed=at.step, total=at.steps))
            bar.add_task("checking", total=None)
            verdict = retraining.judge(folder, rows, examples, device)
        if not verdict.fallen:
            adopted.adopt(folder)
    finally:
        if folder not in adopted.adopted():
            shutil.rmtree(folder, ignore_errors=True)
    if as_json:
        print(json.dumps({"adopted": not verdict.fallen, "corrections": len(examples), **vars(verdict)}))
        return
    for name in ("accuracy", "precision", "coverage"):
        print(f"{name}: {verdict.before[name] or 0:.1%} shipped, {verdict.after[name] or 0:.1%} retrained")
    if verdict.fallen:
        print(f"Not adopted: its {' and '.join(verdict.fallen)} fell. The corrections still answer their own wordings.")
    else:
        print(f"Adopted {folder.name}. `geotutor retrain --rollback` undoes this.")
