"""The named sets. A name gives one split for training and another for testing, and the two share no wording."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

from data import public
from data.rows import DataError, Row, bank, calibration, read_rows

GEOMETRY = re.compile(
    r"\b(?:area|perimeter|volume|circumference|angle|radius|radii)s?\b|面积|周长|体积|容积|半径|直径", re.I
)


def is_geometry(row: Row) -> bool:
    return bool(GEOMETRY.search(row.text))


def wording(text: str) -> str:
    """A text without its numbers, case, spaces or punctuation."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKC", text).lower()))


def development_half(half: int) -> list[Row]:
    """Half 0 fits the reranker, and half 1 is left to report on. A family stays in one half."""
    return [row for row in bank() if row.is_development and row.bucket // 20 % 2 == half]


def _math23k_valid() -> list[Row]:
    return _unseen(public.math23k("valid"), _public_test_wordings(public.data_folder()))


PUBLIC_TESTS: dict[str, Callable[[], list[Row]]] = {
    "geometryqa": lambda: public.geometryqa((0,)),
    "math23k": lambda: public.math23k("test"),
    "ape210k": lambda: public.ape210k("test"),
    "ape210k-geometry": lambda: list(filter(is_geometry, public.ape210k("test"))),
    "cmath": public.cmath,
    "asdiv": lambda: public.asdiv(only_geometry=False),
    "asdiv-geometry": lambda: public.asdiv(only_geometry=True),
    "dmath": lambda: public.dmath(only_geometry=False),
    "dmath-geometry": lambda: public.dmath(only_geometry=True),
    "svamp": public.svamp,
    "gsm8k": lambda: public.gsm8k("test"),
    "mathqa": lambda: public.mathqa("test"),
}
TESTING: dict[str, Callable[[], list[Row]]] = {
    "bank": lambda: [row for row in bank() if row.is_development],
    "bank-fit": lambda: development_half(0),
    "bank-report": lambda: development_half(1),
    "calibration": calibration,
    "figures": lambda: public.figures("report"),
    "figures-fit": lambda: public.figures("fit"),
    "math23k-valid": _math23k_valid,
    **PUBLIC_TESTS,
}
PUBLIC_TRAINING: dict[str, Callable[[], list[Row]]] = {
    "geometryqa": lambda: public.geometryqa((1, 2, 3, 4)),
    "math23k": lambda: _math23k(english=False),
    "math23k-en": lambda: _math23k(english=True),
    "ape210k": lambda: public.ape210k("valid"),
    "mawps": public.mawps,
    "gsm8k": lambda: public.gsm8k("train"),
    "mathqa": lambda: public.mathqa("dev"),
}
FOLDS = 5
FOLDED: dict[str, Callable[[], list[Row]]] = {
    "geometryqa": lambda: public.geometryqa(tuple(range(FOLDS))),
    "math23k": public.all_math23k,
}


def testing_rows(name: str) -> list[Row]:
    return TESTING[name]() if name in TESTING else _file(name, list(TESTING))


def training_rows(name: str) -> list[Row]:
    """A set's training split, one file of the bank's (`bank/solids`), or all of a file."""
    if name in PUBLIC_TRAINING:
        return _unseen(PUBLIC_TRAINING[name](), _held_out(public.data_folder()))
    rows = [row for row in bank() if name in ("bank", f"bank/{row.source}") and not row.is_development]
    return (
        _unseen(rows, _own_held_out()) if rows else _file(name, ["bank", "compositions", "lettered", *PUBLIC_TRAINING])
    )


def fold_of(name: str, fold: int) -> tuple[list[Row], list[Row]]:
    """The papers' split of a set or a file, to train on and to test on. Its folds are five consecutive blocks."""
    rows = FOLDED[name]() if name in FOLDED else _file(name, list(FOLDED))
    if len(rows) < FOLDS:
        raise DataError(f"{name} has {len(rows)} rows, too few for {FOLDS} folds")
    size, longer = divmod(len(rows), FOLDS)
    start, end = (block * size + min(block, longer) for block in (fold, fold + 1))
    return rows[:start] + rows[end:], rows[start:end]


def _file(name: str, known: list[str]) -> list[Row]:
    if not Path(name).is_file():
        raise DataError(f"{name!r} is neither a file nor one of the sets: {', '.join(known)}")
    if not (rows := read_rows(Path(name))):
        raise DataError(f"{name} has no rows")
    return rows


def _unseen(rows: list[Row], wordings: frozenset[str]) -> list[Row]:
    return [row for row in rows if wording(row.text) not in wordings]


@cache
def _own_held_out() -> frozenset[str]:
    return frozenset(wording(row.text) for row in [*TESTING["bank"](), *calibration()])


@cache
def _public_test_wordings(folder: Path) -> frozenset[str]:
    return frozenset(wording(row.text) for read in PUBLIC_TESTS.values() for row in read())


@cache
def _held_out(folder: Path) -> frozenset[str]:
    return _own_held_out() | _public_test_wordings(folder) | {wording(row.text) for row in public.math23k("valid")}


def _math23k(english: bool) -> list[Row]:
    """GeometryQA comes from Math23K, so a test problem's translation is left out along with its original."""
    held, edited = _held_out(public.data_folder()), public.geometryqa_edits(0)
    records = [
        record
        for record in public.math23k_records("train")
        if wording(record["original_text"]) not in held and int(record["id"]) not in edited
    ]
    if english:
        return public.math23k_in_english(records)
    texts = {record["original_text"] for record in records}
    return [row for row in public.math23k("train") if row.text in texts]
