"""Finding and loading a model. torch is imported only when one is loaded."""

import json
import threading
from functools import cache
from pathlib import Path

from solver.errors import ModelError
from solver.models.interface import Model
from solver.models.papers.design import PAPER_MODELS

WEIGHTS = Path(__file__).parents[1] / "weights"
MODELS = ("tutor", *PAPER_MODELS)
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
def _load(folder: Path, device: str | None) -> Model:
    from solver.models.devices import choose_device

    if _kind(folder) in PAPER_MODELS:
        from solver.models.papers.model import PaperModel

        return PaperModel(folder, choose_device(device))
    from solver.models.tutor.model import TutorModel

    return TutorModel.load(folder, choose_device(device))


def _kind(folder: Path) -> object:
    try:
        return json.loads((folder / "config.json").read_bytes())["model"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"the model in {folder} is damaged or incomplete: config.json can't be read") from error
