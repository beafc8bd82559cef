"""`geotutor train`, `average` and `calibrate`. torch is imported inside each."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from data.sets import fold_of, testing_rows, training_rows
from geotutor.cli.common import Device, Fold, Sets, progress_bar, tracked
from geotutor.home import papers_home
from solver.evaluation import figures, with_answers
from solver.models.load import MODELS, load_model, model_folder
from solver.models.papers.design import PAPER_MODELS, Design
from solver.training.folds import note_fold

if TYPE_CHECKING:
    from solver.training.loop import Progress

HUB_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LEFT_OUT = "{}: {} examples; {} rows have no tree that fits their text"


def train(
    data: Annotated[
        list[str],
        typer.Option(help="A set or file. For tutor, perhaps with passes an epoch: bank@0.5. Repeat it for more."),
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            help="The checkpoint's folder. An unfinished run there is resumed. "
            "A paper's model goes by default where the Compare page looks."
        ),
    ] = None,
    model: Annotated[
        str, typer.Option(help=f"{', '.join(MODELS)}; perhaps with switches: ka-s2t+no-phrases.")
    ] = "tutor",
    fold: Fold = None,
    hold_out: Annotated[
        list[str] | None, typer.Option(help="For tutor: a set or file whose wordings must not be trained on.")
    ] = None,
    checkpoint: Annotated[
        str | None, typer.Option(help="Continue from this folder. By default, the shipped weights.")
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Start from the pretrained encoder instead.")] = False,
    encoder: Annotated[str, typer.Option(help="With --fresh: its name on the hub, or a folder.")] = HUB_ENCODER,
    epochs: Annotated[int | None, typer.Option(min=1, help="1, or 80 for a paper's model.")] = None,
    batch: Annotated[int | None, typer.Option(min=1, help="48, or 64 for a paper's model.")] = None,
    rate: Annotated[
        float | None,
        typer.Option(min=0, help="The encoder's peak rate: 6e-5, 2e-4 with --fresh, 1e-3 for a paper's model."),
    ] = None,
    freeze: Annotated[
        int, typer.Option(min=0, max=12, help="Leave this many of the encoder's layers as they are.")
    ] = 0,
    seed: int = 0,
    device: Device = None,
) -> None:
    """Train a model, and write its checkpoint."""
    if model != "tutor":
        if model.split("+")[0] not in PAPER_MODELS:
            raise typer.BadParameter(f"there is no model {model!r}; choose from {', '.join(MODELS)}")
        if checkpoint or freeze or hold_out or encoder != HUB_ENCODER:
            raise typer.BadParameter(
                f"{model} starts from random weights; --checkpoint, --encoder, --freeze and --hold-out are for tutor"
            )
        given = {name: value for name, value in {"epochs": epochs, "batch": batch, "rate": rate}.items() if value}
        return _train_paper(Design.named(model), data, fold, given | {"seed": seed}, out, device)
    if fresh and checkpoint:
        raise typer.BadParameter("give --fresh or --checkpoint, not both")
    if fold is not None and not fresh:
        raise typer.BadParameter("tutor's weights have already seen the public sets, so --fold needs --fresh")
    if not out:
        raise typer.BadParameter("give --out, a folder for the checkpoint")
    from solver.models.devices import choose_device
    from solver.models.tutor.checkpoint import Checkpoint
    from solver.training.tutor import trainer
    from solver.training.tutor.pretrained import from_encoder
    from solver.training.tutor.sources import load_source

    place, sources = choose_device(device), []
    settings = trainer.Settings(epochs or 1, batch or 48, rate or (2e-4 if fresh else 6e-5), freeze, seed)
    held_out = [row for name in hold_out or () for row in testing_rows(name)]
    for spec in data:
        source, left_out = load_source(spec, settings.epochs, seed, fold, held_out)
        print(LEFT_OUT.format(spec, len(source.examples), left_out), file=sys.stderr)
        sources.append(source)
    start = from_encoder(encoder, seed) if fresh else Checkpoint.load(model_folder(checkpoint or model))
    with training_progress(model) as report:
        trainer.train(start, sources, settings, out, place, report)
    note_fold(out, fold)
    print(f"wrote {out}; `geotutor calibrate --checkpoint {out}` fits its reranker", file=sys.stderr)


def _train_paper(
    design: Design, data: list[str], fold: int | None, given: dict[str, Any], out: Path | None, device: str | None
) -> None:
    from solver.models.devices import choose_device
    from solver.training.papers.reproduction import run_folder
    from solver.training.papers.run import PaperRun, PaperSettings

    rows = [row for name in data for row in (training_rows(name) if fold is None else fold_of(name, fold)[0])]
    run = PaperRun(design, rows, PaperSettings(**given), choose_device(device))
    print(LEFT_OUT.format(", ".join(data), len(run.examples), len(rows) - len(run.examples)), file=sys.stderr)
    out = out or run_folder(papers_home(), data[0], design, fold, run.settings)
    with training_progress(design.name) as report:
        run.train(out, report)
    note_fold(out, fold)
    print(f"wrote {out}", file=sys.stderr)


@contextmanager
def training_progress(name: str) -> Iterator[Callable[["Progress"], None]]:
    with progress_bar() as bar:
        task = bar.add_task(name, total=None)
        yield lambda now: bar.update(
            task, completed=now.step, total=now.steps, description=f"{name}: loss {now.loss:.3f}"
        )


def average(
    before: Annotated[str, typer.Argument(help="A checkpoint's folder, or tutor for the shipped weights.")],
    after: Annotated[str, typer.Argument(help="A checkpoint that was trained from it.")],
    out: Annotated[Path, typer.Option(help="A new folder for their mean.")],
) -> None:
    """Average two of tutor's checkpoints, which keeps what the later one learned and restores what it forgot."""
    from solver.models.tutor.checkpoint import Checkpoint

    if out.exists():
        raise typer.BadParameter(f"{out} is already there; give a new folder")
    first, second = (Checkpoint.load(model_folder(name)) for name in (before, after))
    first.averaged_with(second).save(out)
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
