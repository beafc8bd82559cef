"""Excel workbooks, with each cell as the teacher saw it."""

import re
import warnings
from dataclasses import replace
from datetime import datetime, time, timedelta
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.cell.rich_text import CellRichText

from geotutor.importing.formats.notation import lowered, raised
from geotutor.importing.formats.number_formats import as_shown
from geotutor.importing.formats.symbol_fonts import in_font
from geotutor.importing.formats.tables import SheetRow, cleaned, named_columns, read_table
from geotutor.importing.items import GAP, Item, Parsed, Skipped, check_count, check_lines, skipped
from geotutor.importing.worksheet.answer_section import KEY_HEADING
from geotutor.importing.worksheet.sentences import has_givens, is_title, is_whole
from kg.tables import Words
from solver.errors import MAX_CHARACTERS

MAX_COLUMNS = 100
ARITHMETIC = re.compile(r"=[\d.+*/^() -]+")
NOT_READ = Words(
    "The sheet “{name}” was not read: it is hidden, or I found no problems in it.",
    "工作表“{name}”没有读取：它被隐藏了，或者里面没有题目。",
)
KEY_NOT_READ = Words(
    "The sheet “{name}” was not read. Put the answers in a column beside their problems.",
    "工作表“{name}”没有读取。请把答案放在题目旁边的一列。",
)
PICTURES = Words(
    "Pictures in a spreadsheet are not read. Attach them to their problems.", "表格里的图片不会读取，请另外给题目添加。"
)
IN_SHEET = Words("Sheet “{name}”: {reason}", "工作表“{name}”：{reason}")


def read_workbook(package: bytes) -> Parsed:
    sheets: dict[str, Parsed] = {}
    faults, left_out = [], list[str]()
    for name, is_visible, rows in _sheets(package):
        cells = [cell[:MAX_CHARACTERS] for row in rows[:200] for cell in row.cells if cell]
        has_problems = named_columns(rows) or any(map(is_whole, cells))
        if sheets and KEY_HEADING.match(name):
            faults.append(skipped(0, KEY_NOT_READ, name=name))
        elif is_visible and has_problems:
            sheets[name] = read_table(rows)
        elif any(has_givens(cell) and not is_title(cell) for cell in cells):
            faults.append(skipped(0, NOT_READ, name=name))
        elif rows:
            left_out.append(name)
    faults += [Skipped(0, PICTURES)] * any("/media/" in name for name in ZipFile(BytesIO(package)).namelist())
    items: list[Item] = []
    for name, parsed in sheets.items():
        items += parsed.items
        left_out += parsed.left_out
        check_count(len(items))
        for fault in parsed.skipped:
            placed = IN_SHEET.filled(name=Words(name, name), reason=fault.reason)
            faults.append(replace(fault, reason=placed) if len(sheets) > 1 else fault)
    return Parsed(tuple(items), tuple(faults), tuple(left_out))


def _sheets(package: bytes) -> list[tuple[str, bool, list[SheetRow]]]:
    with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which hold no problems
        values, formulas = (
            openpyxl.load_workbook(BytesIO(package), read_only=True, data_only=is_values, rich_text=True)
            for is_values in (True, False)
        )
        return [(s.title, s.sheet_state == "visible", _rows(s, formulas[s.title])) for s in values.worksheets]


def _rows(values: Any, formulas: Any) -> list[SheetRow]:
    rows: list[SheetRow] = []
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs state them wrongly
    for number, (cells, sources) in enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=True), 1):
        texts = [_shown(cell, source) for cell, source in zip(cells[:MAX_COLUMNS], sources, strict=False)]
        rows += [SheetRow(number, texts)] * any(texts)
        check_lines(len(rows))
    return cleaned(rows)


def _shown(cell: Any, source: Any) -> str:
    if cell.value is None and source.data_type == "f" and cell.data_type != "str":
        # A formula has no value until a spreadsheet has opened the file.
        return str(source.value) if ARITHMETIC.fullmatch(str(source.value)) else GAP
    return (
        "" if cell.value is None or (cell.font.strike and isinstance(cell.value, str | int | float)) else _typed(cell)
    )


def _typed(cell: Any) -> str:
    value = cell.value
    if isinstance(value, CellRichText):
        return "".join(map(_styled, value))
    if isinstance(value, datetime):
        return _undated(value, cell.number_format)
    if isinstance(value, time | timedelta):  # a ratio, such as 3:4
        seconds = (
            value.total_seconds()
            if isinstance(value, timedelta)
            else value.hour * 3600 + value.minute * 60 + value.second
        )
        minutes, seconds = divmod(round(seconds), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * bool(seconds)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return as_shown(value, cell.number_format)
    return re.sub("_x000D_", "", str(value))


def _styled(part: Any) -> str:
    font = getattr(part, "font", None)
    if font is None:
        return str(part)
    text = "" if font.strike else in_font(str(part), font.rFont or "")
    return raised(text) if font.vertAlign == "superscript" else lowered(text) if font.vertAlign == "subscript" else text


def _undated(date: datetime, style: str) -> str:
    """The fraction that Excel took for a date, where that is certain. 4 March is 3/4 in Ohio and 4/3 in Kent."""
    if re.fullmatch(r"mmm\\?-yy", style) and date.day == 1:
        return f"{date.month}/{date.year % 100}"
    if "y" not in style and (date.day == date.month or "月" in style or style == "m/d"):
        return f"{date.month}/{date.day}"
    return date.date().isoformat()
