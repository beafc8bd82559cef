"""The texts in a file of problems, for solving them all."""

import logging
from codecs import BOM_UTF8
from pathlib import Path

from data.rows import DataError, json_lines
from geotutor.importing.files import NO_PROBLEMS, decoded, read_any
from geotutor.importing.items import MAX_BYTES, check_count, check_size
from solver.errors import InputError


def read_problems(path: Path) -> list[str]:
    """In order. Results are matched to JSON lines by their place, so there a line is never passed over."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        check_size(len(data))
        if path.suffix.lower() == ".jsonl" or data.lstrip(BOM_UTF8 + b" \r\n").startswith(b'{"'):
            texts = [record["text"] for _, record in json_lines(decoded(data), path)]
        else:
            parsed = read_any(data, path.name)
            texts = [item.text for item in parsed.items]
            for fault in parsed.skipped:
                logging.getLogger("geotutor").warning("%s, number %d: %s", path, fault.number, fault.reason.en)
        check_count(len(texts))
        if not texts:
            raise InputError("empty", NO_PROBLEMS)
    except InputError as error:
        raise DataError(f"{path}: {error}") from error
    return texts
