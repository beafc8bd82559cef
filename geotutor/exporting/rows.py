"""A row to each question: CSV for spreadsheets, and JSON lines in the bank's format."""

import csv
import io
import json
import re
from base64 import b64encode
from collections.abc import Iterable, Sequence

from geotutor.question import Question, execution_of, key_lines, key_of
from solver.explaining.final_answers import asked_of, labels_of
from solver.problem import unit_name

# A spreadsheet runs a cell that starts like this. Apostrophes count too, so that import can take exactly one off.
FORMULA_START = re.compile(r"'*(?:\s*[-=+@＝＋－＠]|[\t\r])")


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Text that could run as a formula gets an apostrophe in front.

    >>> csv_text([["=1+1", -2, None]])
    "'=1+1,-2,\\r\\n"
    """
    file = io.StringIO()
    csv.writer(file).writerows(map(_inert, row) for row in rows)
    return file.getvalue()


def _inert(cell: object) -> object:
    is_text = not (cell is None or isinstance(cell, int | float))
    return f"'{cell}" if is_text and FORMULA_START.match(str(cell)) else cell


def to_csv(questions: Sequence[Question]) -> str:
    rows: list[Sequence[object]] = [("text", "answer", "tree", "lang", "parts")]
    for question in questions:
        execution = execution_of(question)
        answer = key_of(execution) if execution else question.answer
        parts = "\n".join(lines) if len(lines := key_lines(question)) > 1 else None
        rows.append((question.problem.text, answer, question.tree, question.problem.language, parts))
    return csv_text(rows)


def to_jsonl(questions: Sequence[Question], statuses: Sequence[str]) -> str:
    records = (_record(question, status) for question, status in zip(questions, statuses, strict=True))
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def _record(question: Question, status: str) -> dict[str, object]:
    execution = execution_of(question)
    answers = zip(execution.answers, labels_of(execution), asked_of(execution), strict=True) if execution else ()
    return {
        "lang": question.problem.language,
        "text": question.problem.text,
        "tree": question.tree and str(question.tree),
        "answers": [
            {"value": answer.unrounded, "unit": unit_name(answer.unit), "label": label, "part": asked.part or None}
            for answer, label, asked in answers
        ],
        "answer": question.answer,
        "status": status,
        "pictures": [b64encode(picture).decode() for picture in question.pictures],
    }
