"""Which fold a checkpoint was trained without. Only that fold can fairly score it."""

import json
from pathlib import Path

FILE = "fold.json"


def note_fold(folder: Path, fold: int | None) -> None:
    (folder / FILE).write_text(json.dumps({"held_out": fold}) + "\n", encoding="utf-8")


def has_seen(folder: Path, fold: int) -> bool:
    """Without a note, a tutor has seen every fold: the shipped weights, which it continues, have."""
    if (folder / FILE).exists():
        return bool(json.loads((folder / FILE).read_bytes())["held_out"] != fold)
    return bool(json.loads((folder / "config.json").read_bytes()).get("model") == "tutor")
