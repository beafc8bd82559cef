"""CSV and TSV, with whichever separator the spreadsheet chose."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

from geotutor.exporting.rows import FORMULA_START
from geotutor.importing.formats.tables import SheetRow, cleaned, guessed_columns, named_columns, read_table
from geotutor.importing.items import Parsed, Skipped, check_lines
from geotutor.importing.worksheet.sentences import asks, is_whole
from kg.tables import Words
from solver.errors import MAX_CHARACTERS

SEPARATORS = "\t;,|"
DECLARED = re.compile(r"sep=(.)\n")  # Excel's own way to say which
SAMPLE = 20_000  # characters
MAX_LINES_IN_ROW = 50
DECIMAL_COMMA = re.compile(r"(-?\d+),(\d\d?|\d{4,})(?!\d)(\D*)")  # 1,250 could be either, and is left for marking
BAD_QUOTES = Words(
    "The row has a quotation mark that is never closed, or a cell that is far too long.",
    "这一行的引号没有配对，或者有一格内容太长。",
)
EXTRA_CELLS = Words(
    "The row has more cells than the header. Put quotation marks around any text with a comma in it.",
    "这一行的格数比表头多。含有逗号的文字请用英文双引号括起来。",
)


def is_table(text: str) -> bool:
    """Whether text with no telling file name holds rows, as when it is pasted from a spreadsheet."""
    separator = _separator(text)
    rows = cleaned(_rows(text[:SAMPLE], separator)[0])
    if columns := named_columns(rows):
        return sum(map(bool, rows[columns.header or 0].cells)) > 1 and separator != "|"
    columns = guessed_columns(rows)
    are_even = separator == "\t" and len({len(row.cells) for row in rows[:-1] or rows}) == 1
    answers = [row.cells[columns.answer] for row in rows[:-1] or rows] if are_even and columns.answer else []
    has_answers = bool(answers) and not any(asks(answer) or re.match(r"\d+[.)] |\[\d", answer) for answer in answers)
    return has_answers and is_whole(rows[0].cells[columns.text][:MAX_CHARACTERS])


def read_delimited(text: str) -> Parsed:
    separator = _separator(text)
    raw, faults = _rows(DECLARED.sub("", text, 1) if DECLARED.match(text) else text, separator)
    rows = cleaned(raw)
    columns = named_columns(rows)
    header = rows[columns.header or 0].cells if columns else None
    if (len(header) == 1) if header else not _has_columns(rows):
        # One column, whose commas nobody put in quotation marks.
        rows = cleaned([replace(row, cells=[separator.join(row.cells).strip(separator)]) for row in raw])
    elif header and columns:
        wide = {row.number for row in rows[columns.header :] if any(row.cells[len(header) :])}
        faults += [Skipped(number, EXTRA_CELLS) for number in wide]
        rows = [row for row in rows if row.number not in wide]
    parsed = read_table([replace(row, cells=[_as_typed(cell, separator) for cell in row.cells]) for row in rows])
    return replace(parsed, skipped=tuple(sorted((*faults, *parsed.skipped), key=lambda fault: fault.number)))


def _separator(text: str) -> str:
    if declared := DECLARED.match(text):
        return declared[1] if declared[1] in SEPARATORS else ","

    def merit(separator: str) -> tuple[int, float]:
        rows = cleaned(_rows(text[:SAMPLE], separator)[0])
        columns = named_columns(rows)
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        evenness = max(widths.values(), default=0) + 0.5 * (separator == "," and not widths)
        return len(rows[columns.header or 0].cells) if columns else 0, evenness

    return max(SEPARATORS, key=merit)


def _rows(text: str, separator: str) -> tuple[list[SheetRow], list[Skipped]]:
    """A row with a broken quotation costs only its own line."""
    lines = io.StringIO(text).readlines()
    check_lines(len(lines))
    rows: list[SheetRow] = []
    faults: list[Skipped] = []
    done = 0
    while done < len(lines):
        number = len(rows) + len(faults) + 1
        rest = islice((lines[place] for place in range(done, len(lines))), MAX_LINES_IN_ROW)
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=f'{separator} "' in lines[done])
        try:
            rows.append(SheetRow(number, next(reader)))
            done += reader.line_num
        except csv.Error:
            if separator == "\t":  # it needs no quoting, so the marks are the text's own
                rows.append(SheetRow(number, lines[done].split("\t")))
            else:
                faults.append(Skipped(number, BAD_QUOTES))
            done += 1
    return rows, faults


def _has_columns(rows: list[SheetRow]) -> bool:
    widths = {len(row.cells) for row in rows if sum(map(bool, row.cells)) > 1}
    text = guessed_columns(rows).text
    is_cut = any(asks(cell) for row in rows[:200] for at, cell in enumerate(row.cells[:100]) if at != text)
    return len(widths) == 1 and not is_cut


def _as_typed(cell: str, separator: str) -> str:
    if cell.startswith("'") and FORMULA_START.match(cell):
        return cell[1:]
    number = DECIMAL_COMMA.fullmatch(cell) if separator != "," and len(cell) < 30 else None
    return number.expand(r"\1.\2\3") if number else cell
