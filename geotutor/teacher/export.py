"""A teacher's own problems as a file."""

from collections.abc import Sequence

from geotutor.exporting import to_csv, to_gift, to_jsonl
from geotutor.store.coursework.problems import Entry

FORMATS = {"csv": "CSV", "gift": "Moodle GIFT", "jsonl": "JSON lines"}


def exported(problems: Sequence[Entry], kind: str) -> str:
    """JSON lines hold them all, with their statuses. The others are answer keys, so nothing set apart is in them."""
    if kind == "jsonl":
        return to_jsonl([own.question for own in problems], [own.status for own in problems])
    return {"csv": to_csv, "gift": to_gift}[kind]([own.question for own in problems if own.is_ready])
