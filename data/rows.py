"""The bank's row format: JSON lines with `lang`, `text`, `tree` and `answers`."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

BANK = Path(__file__).with_name("bank")
CALIBRATION = Path(__file__).with_name("calibration")


class DataError(ValueError):
    """A data set or file can't be found or read."""


@dataclass(frozen=True)
class Expected:
    value: float  # before any rounding that the text asks for
    unit: str | None = None


@dataclass(frozen=True)
class Row:
    text: str
    lang: str = ""
    tree: str | None = None
    answers: tuple[Expected, ...] = ()  # none, if the problem must be refused
    family: str | None = None  # rows of one family share their givens
    source: str = ""
    equation: str | None = None  # a public set's arithmetic, where it has no tree
    lacks_answers: bool = False  # its file gives only a tree
    segmented: str | None = None  # a Chinese set's own words, with spaces between
    arithmetic: str | None = None  # GeometryQA's equation before it was given formulas
    picture: Path | None = None  # its figure
    kind: str = ""  # of figure

    @property
    def bucket(self) -> int:
        return zlib.crc32((self.family or self.text).encode())

    @property
    def is_development(self) -> bool:
        return self.bucket % 20 == 0


def json_lines(text: str, path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object, which has a `text`. One with pictures may leave it out."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                record = json.loads(line)
            except (ValueError, RecursionError) as error:
                raise DataError(f"{path}, line {number}: not JSON ({error})") from error
            if isinstance(record, dict) and record.get("pictures"):
                record.setdefault("text", "")
            if not isinstance(record, dict) or not isinstance(record.get("text"), str):
                raise DataError(f'{path}, line {number}: expected an object with a "text"')
            yield number, record


def read_rows(path: Path) -> list[Row]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise DataError(f"can't read {path}: {error}") from error
    rows = []
    for number, record in json_lines(text, path):
        try:
            answers = tuple(Expected(float(a["value"]), a.get("unit")) for a in record.get("answers") or ())
        except (KeyError, TypeError, ValueError) as error:
            raise DataError(f'{path}, line {number}: each of "answers" needs a numeric "value"') from error
        if not isinstance(record.get("tree"), str) and "answers" not in record:
            raise DataError(f'{path}, line {number}: a row needs a "tree" or "answers"')
        labels = record.get("tree"), answers, record.get("family")
        rows.append(
            Row(record["text"], record.get("lang", ""), *labels, path.stem, lacks_answers="answers" not in record)
        )
    return rows


@cache
def bank() -> tuple[Row, ...]:
    return tuple(row for path in sorted(BANK.glob("*.jsonl")) for row in read_rows(path))


def calibration() -> list[Row]:
    """Problems that look like use. They fit the reranker and its threshold, and never train a network."""
    return [row for path in sorted(CALIBRATION.glob("*.jsonl")) for row in read_rows(path)]
