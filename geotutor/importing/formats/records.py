"""Files that programs write, and so are taken as they stand: JSON lines and Moodle's GIFT."""

import html
import json
import math
import re
from base64 import b64decode
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from geotutor.exporting.gift import HOW_TO_TYPE, KEY_COMMENT, TREE_COMMENT
from geotutor.importing.formats.tables import role_of
from geotutor.importing.items import Item, Parsed, Skipped, check_count
from geotutor.importing.pictures import checked_picture
from kg.tables import Words
from kg.units import Unit
from solver.errors import InputError
from solver.pictures.opening import NOT_A_PICTURE

NOT_JSON = Words("The line is not a JSON object.", "这一行不是 JSON 对象。")
NO_TEXT = Words("It has no “text”.", "缺少题目文字（text）。")
BAD_ANSWERS = Words(
    "Each of its “answers” needs a “value” that is a number.", "每个答案（answers）都要有数值（value）。"
)
BAD_TREE = Words("Its “tree” is not text.", "运算树（tree）应该是一段文字。")
NO_BRACES = Words(
    "It has no answer in braces, so it is not a GIFT question.", "没有写在花括号里的答案，不是 GIFT 题目。"
)

_PLAIN = r"(?:\\.|[^\\{}])*+"
GIFT_QUESTION = re.compile(
    rf"(?:::(?:\\.|[^\\])*?::)?\s*(?:\[(?P<format>plain|html|moodle|markdown)\])?"
    rf"(?P<text>{_PLAIN})\{{(?P<answers>{_PLAIN})\}}(?P<after>{_PLAIN})",
    re.S,
)
GIFT_RIGHT = re.compile(r"(?:^#\s*=?|(?<!\\)=)(?:%100%)?(?!%)((?:\\.|[^\\=~#])+)")
EMBEDDED = re.compile(r'<img [^<>]{0,100}src="data:image/\w+;base64,([^"]*)"[^<>]{0,100}>')


def read_json_lines(text: str) -> Parsed:
    """A list of the same objects, as one JSON document, is read too."""
    records = _json(text) if text.lstrip().startswith("[") else None
    if isinstance(records, list):
        return _each(enumerate(records, 1), _record)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    return _each(lines, lambda number, line: _record(number, _json(line.rstrip(", "))))


def _each(entries: Iterable[tuple[int, Any]], read: Callable[[int, Any], Item]) -> Parsed:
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
    try:
        data = b64decode(str(encoded), validate=True)
    except ValueError as error:
        raise InputError("picture", NOT_A_PICTURE) from error
    return checked_picture(data)


def is_gift(text: str) -> bool:
    return bool(re.search(r"^(?:::.{1,200}::|\$CATEGORY:)", text[:5000], re.M))


def read_gift(text: str) -> Parsed:
    blocks = (block.strip() for block in re.split(r"\n[ \t]*\n", text))
    parsed = _each(enumerate((block for block in blocks if _without_comments(block)), 1), _gift_question)
    # A problem with several answers was written as one question for each.
    firsts: dict[tuple[str, str | None, str | None], Item] = {}
    for item in parsed.items:
        firsts.setdefault((item.text, item.answer, item.tree), item)
    return replace(parsed, items=tuple(firsts.values()))


def _without_comments(block: str) -> str:
    return re.sub(r"(?m)^[ \t]*(?://|\$CATEGORY:).*", "", block).strip()


def _gift_question(number: int, block: str) -> Item:
    if not (found := GIFT_QUESTION.fullmatch(_without_comments(block))):
        raise InputError("row", NO_BRACES)
    text, pictures = _unescaped(found["text"] + (f"____{found['after']}" if found["after"] else "")), []
    if found["format"] == "html":
        pictures = EMBEDDED.findall(text)
        text = re.sub(r"<sup>([23])</sup>", r"^\1", text).replace("<br>", "\n")
        text = html.unescape(re.sub(r"<[^<>]*>", "", text))
    tree, key = (_comment(block, name) for name in (TREE_COMMENT, KEY_COMMENT))
    if not (tree or key) and (right := GIFT_RIGHT.search(found["answers"].strip())):
        key = _unescaped(re.sub(r"(?<!\\):[\d.]+\s*$", "", right[1])).strip()
    if not (text := HOW_TO_TYPE.sub("", text).strip()):
        raise InputError("row", NO_TEXT)
    return Item(number, text, key, tree, tuple(map(_picture, pictures)))


def _comment(block: str, name: str) -> str | None:
    found = re.search(f"(?m)^{name}(.+)", block)
    return _unescaped(found[1]) if found else None


def _unescaped(text: str) -> str:
    return re.sub(r"\\([\\~=#{}:n])", lambda found: "\n" if found[1] == "n" else found[1], text)
