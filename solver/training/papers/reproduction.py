"""A paper's table, run again: each model is trained and scored on each fold, and what is finished is kept."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from data.rows import Row
from data.sets import fold_of
from solver.deciding.candidates import try_tree
from solver.evaluation import interval, matches_published, reaches, with_answers
from solver.models.papers.design import BEAM, Design
from solver.models.papers.model import PaperModel
from solver.models.papers.tables import published
from solver.pipeline import BATCH
from solver.reading.reader import read_problem
from solver.training.loop import Progress
from solver.training.papers.examples import text_of
from solver.training.papers.run import TRAINED, PaperRun, PaperSettings, identity_of
from solver.trees.nodes import Tree

MARKS = "marks.txt"  # the run that was scored, then 1 or 0 for each test problem


def run_folder(out: Path, data: str, design: Design, fold: int | None, settings: PaperSettings) -> Path:
    """Runs with other settings stand side by side."""
    usual = asdict(PaperSettings())
    unusual = [f"{name}{value}" for name, value in asdict(settings).items() if value != usual[name]]
    return out / Path(data).stem / design.name / "-".join(["whole" if fold is None else f"fold{fold}", *unusual])


def run_fold(
    data: str,
    design: Design,
    fold: int,
    settings: PaperSettings,
    out: Path,
    device: torch.device,
    report: Callable[[Progress], None] = lambda progress: None,
) -> list[bool]:
    """Whether each test problem is answered rightly. Only what is not yet done in `out` is done."""
    training, testing = fold_of(data, fold)
    folder = run_folder(out, data, design, fold, settings)
    if _read(folder / TRAINED) != identity_of(design, training, settings):
        PaperRun(design, training, settings, device).train(folder, report)
    heading = identity_of(design, [*training, *testing], settings) + "\n"
    if not _read(folder / MARKS).startswith(heading):
        found = "".join(str(int(is_right)) for is_right in marks(PaperModel(folder, device), testing))
        (folder / MARKS).write_text(heading + found, encoding="utf-8")
    return [mark == "1" for mark in _read(folder / MARKS).removeprefix(heading)]


def marks(model: PaperModel, rows: Sequence[Row]) -> list[bool]:
    """As the papers score: the top tree of a beam of 5, with no checks to drop it and no refusing."""
    texts = {place: text for place, row in enumerate(rows) if (text := text_of(row))}
    order, right = sorted(texts, key=lambda place: len(texts[place].words)), set()
    for start in range(0, len(order), BATCH):
        places = order[start : start + BATCH]
        beams = model.predict_worded([texts[place] for place in places], BEAM)
        right |= {place for place, beam in zip(places, beams, strict=True) if _is_right(beam[0].tree, rows[place])}
    return [place in right for place in range(len(rows))]


def summary(data: str, design: Design, folds: Sequence[int], epochs: int, found: Sequence[bool]) -> dict[str, Any]:
    """A line of the table. The folds' answers are pooled."""
    return {
        "data": data,
        "model": design.name,
        "folds": list(folds),
        "epochs": epochs,
        "count": len(found),
        "accuracy": round(sum(found) / len(found), 4),
        "interval": [round(end, 4) for end in interval(sum(found), len(found))],
        "published": published(data, design),
    }


def _is_right(tree: Tree, row: Row) -> bool:
    if row.segmented:
        return matches_published(tree, row.answers)
    candidate = try_tree(tree, read_problem(row.text))  # a bank row's numbers have units to convert
    return reaches(candidate.execution, with_answers(row).answers) and bool(candidate.execution or not candidate.checks)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""
