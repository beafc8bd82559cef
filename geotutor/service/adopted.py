"""Which retrained model answers in place of the shipped one. Each is kept, so that adopting it can be undone."""

from pathlib import Path

from geotutor.home import home
from solver.models.load import model_folder


def models_home() -> Path:
    return home() / "models"


def adopted() -> list[Path]:
    """Oldest first."""
    try:
        names = (models_home() / "adopted.txt").read_text(encoding="utf-8").split()
    except FileNotFoundError:
        return []
    return [models_home() / name for name in names]


def model_in_use() -> Path:
    return model_folder(next(reversed(adopted()), "tutor"))


def adopt(folder: Path) -> None:
    _record([*adopted(), folder])


def roll_back() -> bool:
    """Go back one model. False if the shipped one is already in use."""
    folders = adopted()
    if folders:
        _record(folders[:-1])
    return bool(folders)


def _record(folders: list[Path]) -> None:
    partial = models_home() / "adopted.part"  # a running server must never read half a list
    partial.write_text("".join(f"{folder.name}\n" for folder in folders), encoding="utf-8")
    partial.replace(partial.with_suffix(".txt"))
