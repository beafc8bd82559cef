"""Finding and loading a model. torch is imported only when one is loaded."""

import json
import math
import threading
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from solver.errors import ModelError
from solver.models.interface import Model
from solver.models.papers.design import PAPER_MODELS

if TYPE_CHECKING:
    import torch

WEIGHTS = Path(__file__).parents[1] / "weights"
MODELS = ("tutor", *PAPER_MODELS)
PROBES = ("A circle is 10 cm across. Find its area.", "一个长方形长8米，宽5米，它的周长是多少米？")
PROBE_WIDTH = 3
PROBE_TOLERANCE = 0.3  # in log-probability; a GPU's float16 and a CPU's int8 round differently
_loading = threading.Lock()


def model_folder(model: str | Path) -> Path:
    """The checkpoint that a model's name, or a path, stands for."""
    folder = WEIGHTS / model if model in MODELS else Path(model)
    if model in PAPER_MODELS and not folder.is_dir():
        raise ModelError(f"{model} comes without weights: run `geotutor train --model {model}`, and give its folder")
    if not (folder / "config.json").is_file():
        raise ModelError(f"{str(model)!r} is neither a model ({', '.join(MODELS)}) nor a checkpoint folder")
    return folder.resolve()


def load_model(model: str | Path = "tutor", device: str | None = None) -> Model:
    """A model, loaded once per process."""
    with _loading:
        return _load(model_folder(model), device)


@cache
def _load(folder: Path, name: str | None) -> Model:
    from solver.models.devices import CPU, choose_device, passes

    device, on = choose_device(name), cache(partial(_load_on, folder))
    on_cpu = on(CPU)  # first, so that damaged weights aren't blamed on a GPU
    if device.type == "cpu" or not passes(lambda gpu: agrees(on(gpu), on_cpu), device, is_named=bool(name)):
        return on_cpu
    return on(device)


def agrees(model: Model, reference: Model) -> bool:
    """Whether a model solves the probes as the reference does. Near ties may fall either way, so it compares scores."""
    from solver.reading.reader import read_problem

    problems = [read_problem(text) for text in PROBES]
    found, expected = ([beam[0] for beam in one.predict(problems, PROBE_WIDTH)] for one in (model, reference))
    rescored = reference.score(problems, [[own.tree, right.tree] for own, right in zip(found, expected, strict=True)])
    claimed = [[own.log_probability, right.log_probability] for own, right in zip(found, expected, strict=True)]
    return all(math.isclose(own, right, rel_tol=0.1, abs_tol=PROBE_TOLERANCE) for own, right in rescored + claimed)


def _load_on(folder: Path, device: "torch.device") -> Model:
    if _kind(folder) in PAPER_MODELS:
        from solver.models.papers.model import PaperModel

        return PaperModel(folder, device)
    from solver.models.tutor.model import TutorModel

    return TutorModel.load(folder, device)


def _kind(folder: Path) -> object:
    try:
        return json.loads((folder / "config.json").read_bytes())["model"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"the model in {folder} is damaged or incomplete: config.json can't be read") from error
