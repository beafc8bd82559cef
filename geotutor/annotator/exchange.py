"""Corrections as JSON lines. A line is a row of the bank's format, with the item's reading and history added."""

import json
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, get_args

from charset_normalizer import from_bytes

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.history import Action, ModelReading, Revision, standing
from geotutor.importing.items import check_count, check_size
from geotutor.store.core.limits import NAME, PROBLEM, TAG
from geotutor.store.review.archive import Record
from geotutor.store.review.queue_items import optional_tree
from kg.tables import Words
from solver.errors import MAX_DIGITS, MAX_NUMBERS, InputError, TreeSyntaxError
from solver.problem import Problem, unit_name
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

BAD_LINE = Words(
    "Line {number} can't be imported, so nothing was: {reason}", "第 {number} 行不能导入，所以都没有导入：{reason}"
)
NOT_AN_EXPORT = Words(
    "it is not from an export of corrections. Load a file of problems into the queue instead.",
    "它不是导出的更正。题目文件请载入队列。",
)
DISAGREES = Words("its text or tree is not the one in its history.", "它的题目或运算树与历史记录不一致。")
MALFORMED = "它不完整，或者其中有写法不对的值。"  # in place of the English of a library
NOT_TEXT = Words("The file is not text.", "这不是文本文件。")


def exported(records: Iterable[Record]) -> bytes:
    return "".join(json.dumps(_line(record), ensure_ascii=False) + "\n" for record in records).encode()


def imported(data: bytes) -> list[Record]:
    """Raises InputError, which names the first bad line."""
    check_size(len(data))
    if (text := from_bytes(data, cp_isolation=["utf_8", "utf_16"]).best()) is None:
        raise InputError("file", NOT_TEXT)
    lines = [(n, line) for n, line in enumerate(str(text).lstrip("\ufeff").split("\n"), 1) if line.strip()]
    check_count(len(lines))
    records = []
    for number, line in lines:
        try:
            records.append(_record(json.loads(line)))
        except (KeyError, TypeError, AttributeError, IndexError, RecursionError) as error:
            raise _bad_line(number, NOT_AN_EXPORT) from error
        except (InputError, TreeSyntaxError) as error:
            raise _bad_line(number, error.words) from error
        except (ValueError, OverflowError) as error:
            raise _bad_line(number, Words(str(error), MALFORMED)) from error
    return records


def _bad_line(number: int, reason: Words) -> InputError:
    return InputError("file", BAD_LINE.filled(number=Words(str(number), str(number)), reason=reason))


def _line(record: Record) -> dict[str, Any]:
    """Only an annotation in force has a `tree`, so only it is trained on."""
    annotation = next((version.annotation for version in standing(record.history) if version.is_in_force), None)
    answers = annotation.solution.answers if annotation else ()
    return {
        "lang": record.problem.language,
        "text": record.problem.text,
        "tree": annotation and str(annotation.tree),
        "answers": [{"value": answer.unrounded, "unit": unit_name(answer.unit)} for answer in answers],
        "read": record.problem.to_json(),
        "history": [
            {
                "action": revision.action,
                "tree": revision.annotation and str(revision.annotation.tree),
                "mended": _mended(revision.annotation, record.problem),
                "prediction": revision.prediction.tree and str(revision.prediction.tree),
                "model": revision.prediction.model_version,
                "author": revision.author,
                "time": revision.made_at.isoformat(),
            }
            for revision in record.history
        ],
    }


def _mended(annotation: Annotation | None, read: Problem) -> dict[str, Any] | None:
    return annotation.problem.to_json() if annotation and annotation.problem != read else None


def _record(line: dict[str, Any]) -> Record:
    read = _problem(line["read"])
    record = Record(read, [_revision(entry, read) for entry in line["history"]])
    for version in standing(record.history):
        version.annotation.checked()
    again = _line(record)
    if (again["text"], again["tree"]) != (line["text"], line["tree"]):
        raise InputError("file", DISAGREES)
    return record


def _revision(entry: dict[str, Any], read: Problem) -> Revision:
    action, annotation = entry["action"], None
    if action not in get_args(Action):
        raise InputError("file", NOT_AN_EXPORT)
    if action in ("approved", "proposed"):
        annotation = Annotation(_problem(entry["mended"]) if entry["mended"] else read, parse_tree(entry["tree"]))
        has_other_numbers = len(annotation.problem.givens) != len(read.givens) and not read.diagram  # as labels may
        if annotation.problem.text != read.text or has_other_numbers:
            raise InputError("file", DISAGREES)
        bind(annotation.tree, annotation.problem)
    prediction = ModelReading(optional_tree(entry["prediction"]), TAG.check(entry["model"]))
    made_at = datetime.fromisoformat(entry["time"])
    made_at = made_at.astimezone(UTC) if made_at.tzinfo else made_at.replace(tzinfo=UTC)
    return Revision(0, action, annotation, prediction, None, NAME.check(entry["author"]), made_at)


def _problem(stored: dict[str, Any]) -> Problem:
    """A stored problem is trusted wherever it goes, so one from a file is held to what the reader could give."""
    problem = Problem.from_json(stored)
    PROBLEM.check(problem.text)
    rounding = problem.rounding
    is_sound = (
        problem.language in ("en", "zh")
        and isinstance(problem.masked, str)
        and len(problem.givens) <= MAX_NUMBERS
        and all(parse_tree(str(given.leaf)) == given.leaf for given in problem.givens)
        and all(type(end) is int for given in problem.givens for end in given.span)
        and all(isinstance(asked.kind, str) for asked in problem.asked)
        and (problem.pi is None or re.fullmatch(r"3(?:\.[0-9]{1,29})?|[1-9][0-9]{1,2}/[1-9][0-9]{0,2}", problem.pi))
        and (
            not rounding
            or (rounding.kind in ("places", "figures") and rounding.digits in range(-MAX_DIGITS, MAX_DIGITS))
        )
    )
    if not is_sound:
        raise InputError("file", NOT_AN_EXPORT)
    return problem
