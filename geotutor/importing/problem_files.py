"""The texts and pictures in a file of problems, for solving them all."""

import logging
from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from data.rows import DataError, json_lines
from geotutor.importing.files import NO_PROBLEMS, decoded, read_any
from geotutor.importing.items import MAX_BYTES, check_count, check_size
from solver.errors import InputError
from solver.pictures.opening import from_base64
from solver.reading.cues import needs_picture


class PosedProblem(NamedTuple):
    text: str
    pictures: Sequence[bytes] = ()


def read_problems(path: Path) -> list[PosedProblem]:
    """In order. Results are matched to JSON lines by their place, so there a line is never passed over."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        check_size(len(data))
        if path.suffix.lower() == ".jsonl" or data.lstrip(BOM_UTF8 + b" \r\n").startswith(b'{"'):
            problems = [_posed(record, f"{path}, line {number}") for number, record in json_lines(decoded(data), path)]
        else:
            parsed = read_any(data, path.name)
            problems = [
                PosedProblem(item.text, item.pictures if needs_picture(item.text) else ()) for item in parsed.items
            ]
            for fault in parsed.skipped:
                logging.getLogger("geotutor").warning("%s, number %d: %s", path, fault.number, fault.reason.en)
        check_count(len(problems))
        if not problems:
            raise InputError("empty", NO_PROBLEMS)
    except InputError as error:
        raise DataError(f"{path}: {error}") from error
    return problems


def _posed(record: dict[str, Any], place: str) -> PosedProblem:
    try:
        return PosedProblem(record["text"], from_base64(record.get("pictures") or []))
    except InputError as error:
        raise DataError(f"{place}: {error}") from error
