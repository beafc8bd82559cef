"""JSON lines. Programs write them, so they are taken as they stand."""

import json
import math
from collections.abc import Callable, Iterable
from typing import Any

from geotutor.importing.formats.tables import role_of
from geotutor.importing.items import Item, Parsed, Skipped, check_count
from geotutor.importing.pictures import checked_picture
from kg.tables import Words
from kg.units import Unit
from solver.errors import InputError
from solver.pictures.opening import NOT_A_PICTURE, from_base64

NOT_JSON = Words("The line is not a JSON object.", "这一行不是 JSON 对象。")
NO_TEXT = Words("It has no “text”.", "缺少题目文字（text）。")
BAD_ANSWERS = Words(
    "Each of its “answers” needs a “value” that is a number.", "每个答案（answers）都要有数值（value）。"
)
BAD_TREE = Words("Its “tree” is not text.", "运算树（tree）应该是一段文字。")


def read_json_lines(text: str) -> Parsed:
    """A list of the same objects, as one JSON document, is read too."""
    records = _json(text) if text.lstrip().startswith("[") else None
    if isinstance(records, list):
        return read_each(enumerate(records, 1), _record)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    return read_each(lines, lambda number, line: _record(number, _json(line.rstrip(", "))))


def read_each(entries: Iterable[tuple[int, Any]], read: Callable[[int, Any], Item]) -> Parsed:
    """A numbered entry that `read` refuses is reported, and costs no other."""
    entries = list(entries)
    check_count(len(entries))
    items, faults = [], []
    for number, entry in entries:
        try:
            items.append(read(number, entry))
        except InputError as error:
            faults.append(Skipped(number, error.words))
    return Parsed(tuple(items), tuple(faults))


def _json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _record(number: int, record: object) -> Item:
    if not isinstance(record, dict):
        raise InputError("row", NOT_JSON)
    fields = {role_of(name): value for name, value in record.items() if value not in (None, [], "")}
    text, tree = record.get("text", fields.get("text")), fields.get("tree")
    if not (isinstance(text, str) and text.strip()):
        raise InputError("row", NO_TEXT)
    if not isinstance(tree, str | None):
        raise InputError("row", BAD_TREE)
    # Our own rows have both: "answer" is the teacher's key, and "answers" only what the tree gives.
    answer = record["answer"] if "answer" in record else fields.get("answer")
    pictures = record.get("pictures") or []
    if not isinstance(pictures, list):
        raise InputError("picture", NOT_A_PICTURE)
    return Item(number, text.encode(errors="ignore").decode(), _answer(answer), tree, tuple(map(_picture, pictures)))


def _answer(answer: object) -> str | None:
    if not isinstance(answer, list):
        return None if answer is None else str(answer).strip() or None
    try:
        return "; ".join(_amount(each) if isinstance(each, dict) else str(each) for each in answer)
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise InputError("row", BAD_ANSWERS) from error


def _amount(answer: dict[str, Any]) -> str:
    if not math.isfinite(number := float(answer["value"])):
        raise ValueError(number)
    value = f"{number:.6f}".rstrip("0").rstrip(".")
    return f"{value} {Unit.parse(str(answer['unit'])).label('en')}" if answer.get("unit") else value


def _picture(encoded: object) -> bytes:
    return checked_picture(*from_base64([encoded]))
