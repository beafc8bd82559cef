"""Readers of the public sets, which live outside the project in a folder of `.xz` files."""

import ast
import json
import lzma
import operator
import os
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from data.notation import fraction_of, in_plain_signs
from data.rows import DataError, Expected, Row, json_lines

DECIMAL = r"\d+(?:\.\d+)?"
OPERATIONS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
BROAD_CATEGORIES = {"属性值", "属性", "文字", "部件", "人", "human|人", "time|时间", "ProperName|专", "surname|姓"}
# GeometryQA's light edits of Math23K problems, which matching by text would miss: its id, and Math23K's.
EDITED_FROM_MATH23K = {31: 581, 86: 1502, 171: 2952, 249: 4161, 791: 13460, 818: 13848, 887: 15054}


def data_folder() -> Path:
    if folder := os.environ.get("GEOTUTOR_DATA"):
        return Path(folder)
    from platformdirs import user_data_path  # here, so that a bare training host needs only GEOTUTOR_DATA

    return Path(os.environ.get("GEOTUTOR_HOME") or user_data_path("geotutor", appauthor=False)) / "datasets"


def _text(name: str, encoding: str = "utf-8-sig") -> str:
    path = data_folder() / f"{name}.xz"
    try:
        return lzma.decompress(path.read_bytes()).decode(encoding)
    except FileNotFoundError:
        raise DataError(f"{path} is missing: run `geotutor data fetch`, or set GEOTUTOR_DATA") from None
    except (OSError, lzma.LZMAError, UnicodeError) as error:
        raise DataError(f"can't read {path}: {error}") from error


def _records(name: str) -> list[Any]:
    """The objects of a file that is an array, JSON lines, or (as Math23K is) objects laid end to end."""
    text, decoder, space = _text(name), json.JSONDecoder(), re.compile(r"\s*")
    records, place = [], 0
    while (gap := space.match(text, place)) and gap.end() < len(text):
        record, place = decoder.raw_decode(text, gap.end())
        records.append(record)
    return records[0] if len(records) == 1 and isinstance(records[0], list) else records


def published_answer(answer: object) -> tuple[Expected, ...]:
    """A set's answer, if it is a number or, as some of Ape210K's are, a sum left unworked.

    >>> [published_answer(text)[0].value for text in ("2((1)/(2))", "25%", "1,200", "-(1/4)", "(38-6)/2")]
    [2.5, 0.25, 1200.0, -0.25, 16.0]
    """
    try:
        return (Expected(float(_arithmetic(ast.parse(_plain_signs(str(answer)), mode="eval").body))),)
    except (SyntaxError, ValueError, ZeroDivisionError):
        return ()


def _plain_signs(text: str) -> str:
    if ":" in text:
        raise ValueError("a ratio or a time of day")
    plain = in_plain_signs(text.replace(",", ""), lambda found: f"({fraction_of(found)})")
    return re.sub(rf"({DECIMAL})%", r"(\1/100)", plain)


def _arithmetic(node: ast.expr) -> float:
    match node:
        case ast.Constant(int(value) | float(value)):
            return value
        case ast.UnaryOp(ast.USub(), operand):
            return -_arithmetic(operand)
        case ast.BinOp(left, operation, right) if type(operation) in OPERATIONS:
            return OPERATIONS[type(operation)](_arithmetic(left), _arithmetic(right))
    raise ValueError("not plain arithmetic")


def _rows(source: str, lang: str, items: Iterator[tuple[str, object, str | None]]) -> list[Row]:
    rows = (Row(text, lang, None, published_answer(answer), None, source, equation) for text, answer, equation in items)
    return [row for row in rows if row.answers]


def _chinese(source: str, records: list[Any]) -> list[Row]:
    rows = (
        Row(
            r["original_text"],
            "zh",
            answers=published_answer(r["ans"]),
            source=source,
            equation=r["equation"],
            segmented=None if source == "ape210k" else r.get("segmented_text"),  # Ape210K's is by character
            arithmetic=next(iter(r.get("history", ())), None),
        )
        for r in records
    )
    return [row for row in rows if row.answers]


def figures(split: str) -> list[Row]:
    """Problems that need their picture: `figures/figures.jsonl`, and the `images` beside it."""
    path = data_folder() / "figures" / "figures.jsonl"
    if not path.is_file():
        raise DataError(f"{path} is missing: docs/reference/diagrams.md describes it")
    records = [record for _, record in json_lines(path.read_text(encoding="utf-8"), path) if record["split"] == split]
    images = path.with_name("images")
    return [
        Row(
            r["text"], "en", None, published_answer(r["answer"]), picture=images / Path(r["image"]).name, kind=r["kind"]
        )
        for r in records
    ]


def geometryqa(folds: tuple[int, ...]) -> list[Row]:
    records = [record for fold in folds for record in _records(f"geometryqa/fold{fold}_test.json")]
    renamed = [record | {"equation": record["equation"].replace("cubic_volume", "cube_volume")} for record in records]
    return _chinese("geometryqa", renamed)


@cache
def _math23k(folder: Path) -> dict[str, list[Any]]:
    held = {str(record["id"]): "test" for record in _records("math23k/math23k_test.json")}
    held |= {str(record["id"]): "valid" for record in _records("math23k/valid23k_processed.json")}
    splits: dict[str, list[Any]] = {"train": [], "valid": [], "test": []}
    for record in _records("math23k/Math_23K.json"):
        splits[held.get(str(record["id"]), "train")].append(record)
    return splits


def math23k_records(split: str) -> list[Any]:
    return _math23k(data_folder())[split]


def math23k(split: str) -> list[Row]:
    return _chinese("math23k", math23k_records(split))


def all_math23k() -> list[Row]:
    """In the file's order."""
    return _chinese("math23k", _records("math23k/Math_23K.json"))


def math23k_in_english(records: list[Any]) -> list[Row]:
    texts = _records("math23k/english_mwp.json")
    items = ((_untokenized(texts[int(r["id"]) - 1]), r["ans"], r["equation"]) for r in records)
    return _rows("math23k-en", "en", items)


def geometryqa_edits(fold: int) -> set[int]:
    """The Math23K ids of a fold's edited problems."""
    ids = (record["id"] for record in _records(f"geometryqa/fold{fold}_test.json"))
    return {EDITED_FROM_MATH23K[number] for number in ids if number in EDITED_FROM_MATH23K}


def _untokenized(text: str) -> str:
    text = re.sub(r"(\d+ )?\( (\d+) / (\d+) \)", lambda m: f"{m[1] or ''}{m[2]}/{m[3]}", text)
    return re.sub(r" (?=[.,?!%;:)]|'s\b)|(?<=[($]) ", "", text)


def ape210k(split: str) -> list[Row]:
    return _chinese("ape210k", _records(f"ape210k/{split}.ape.json"))


def cmath() -> list[Row]:
    return _rows("cmath", "zh", ((r["input"], r["golden"], None) for r in _records("cmath/cmath_dev.jsonl")))


def mawps() -> list[Row]:
    records = _records("mawps/MAWPS.json")
    return _rows("mawps", "en", ((_untokenized(r["original_text"]), r["ans"], r["equation"]) for r in records))


def svamp() -> list[Row]:
    records = _records("svamp/SVAMP.json")
    return _rows("svamp", "en", ((f"{r['Body']} {r['Question']}", r["Answer"], r["Equation"]) for r in records))


def asdiv(only_geometry: bool) -> list[Row]:
    """Its problems with one numeric answer, or all that it tags as geometry with as many answers as they have."""
    rows = []
    for problem in ElementTree.fromstring(_text("asdiv/ASDiv.xml")).iter("Problem"):
        parts = [published_answer(re.sub(r" ?\(.*", "", part)) for part in problem.findtext("Answer", "").split(";")]
        if all(parts) and (problem.findtext("Solution-Type") == "Geometry" if only_geometry else len(parts) == 1):
            text = f"{problem.findtext('Body')} {problem.findtext('Question')}"
            rows.append(Row(text, "en", answers=tuple(part[0] for part in parts), source="asdiv"))
    return rows


def dmath(only_geometry: bool) -> list[Row]:
    (problems,) = _records("dmath/test.json")
    chosen = (r for r in problems.values() if r["category"] == "Geometry" or not only_geometry)
    return _rows("dmath", "en", ((r["question_en"], r["answer_en"], None) for r in chosen))


def gsm8k(split: str) -> list[Row]:
    records = _records(f"gsm8k/{split}.jsonl")
    return _rows("gsm8k", "en", ((r["question"], r["answer"].split("####")[-1], _joined(r["answer"])) for r in records))


def _joined(working: str) -> str | None:
    """GSM8K's steps as one expression: each result is replaced, where it is used, by the step that made it."""
    made: dict[float, str] = {}
    expression = None
    for step, result in re.findall(r"<<([^=<>]+)=(\d*\.?\d+)>>", working):
        expression = re.sub(r"\d*\.?\d+", lambda number: made.get(float(number[0]), number[0]), step)
        made[float(result)] = f"({expression})"
    return expression


def mathqa(split: str) -> list[Row]:
    def answer(record: dict[str, str]) -> str:
        option = re.search(rf"\b{record['correct']} \) ([^,]*)", record["options"])
        number = option and re.fullmatch(
            r"[a-z$. ]*?(\d+(?:\.\d+)?(?: / \d+)?)[ a-z%.']*(?: ?\^? ?[23]'?)?", option[1].strip()
        )
        return number[1].replace(" ", "") if number else ""

    records = _records(f"mathqa/{split}.json")
    return _rows("mathqa", "en", ((_untokenized(r["Problem"]), answer(r), None) for r in records))


def word_categories() -> list[tuple[str, str]]:
    """(word, category) pairs: HowNet's sememes, then Cilin's word groups. A single character means too many things."""
    entries = (line.partition("###") for line in _text("categories/hownet_dict_all").splitlines())
    pairs = [(word, name) for word, _, names in entries for name in names.split() if name not in BROAD_CATEGORIES]
    for code, first, others in re.findall(r"^(\w{7})[=#] (\S+)(.*)", _text("categories/new_cilin.txt", "gbk"), re.M):
        pairs += [(word, f"{code}|{first}") for word in (first, *others.split())]
    return [(word, name) for word, name in pairs if len(word) > 1]
