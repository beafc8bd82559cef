"""A table inside a document. It may list questions with their answers, hold numbers, or only lay out the page."""

import re
from collections.abc import Iterator
from dataclasses import replace

from geotutor.importing.formats.tables import SheetRow, answer_in, named_columns, role_of
from geotutor.importing.worksheet.lines import Line
from geotutor.importing.worksheet.numbering import ItemNumber, first_label
from geotutor.importing.worksheet.sentences import asks, has_givens, joined

COUNTER = re.compile(r"(?:Q ?)?(\d{1,5})[.)、]?")
UNIT_OF_COLUMN = re.compile(r" ?[(（/]([^()（）]+)[)）]?$")
UNFILLED = re.compile(r"[?？_.…\s]*")
Cell = list[Line]  # a merged cell is the same list at each place that it covers


def grid_lines(table: list[list[Cell]]) -> Iterator[Line]:
    yield Line("")
    table = [row for row in table if row]
    if len(table) > 2 and len(table[0]) > 1 and all(cell is table[0][0] for cell in table[0]):  # its title
        yield from table.pop(0)[0]
    single = _without_repeats(table)
    rows = _texts(single)
    columns = named_columns(rows[:1] + rows[1:200] * any(map(role_of, rows[0].cells))) if rows else None
    numbers = _as_numbers(table)
    if columns and columns.header == 0 and (columns.answer is not None or not numbers):
        for row, cells in zip(rows[1:], single[1:], strict=True):
            yield from _question_row(row, cells, columns.text, answer_in(row, columns))
    elif numbers:
        yield from _number_rows(numbers)
    else:
        for cell in (cell for row in single for cell in row):
            if any(line.text.strip() or line.pictures or line.losses or line.label for line in cell):
                yield from [Line(""), *cell]
    yield Line("")


def _text(cell: Cell) -> str:
    return joined(*(line.text.strip() for line in cell))


def _texts(table: list[list[Cell]]) -> list[SheetRow]:
    return [SheetRow(at, list(map(_text, row))) for at, row in enumerate(table)]


def _without_repeats(table: list[list[Cell]]) -> list[list[Cell]]:
    firsts: dict[int, tuple[int, int]] = {}
    return [
        [cell if firsts.setdefault(id(cell), (down, at)) == (down, at) else [] for at, cell in enumerate(row)]
        for down, row in enumerate(table)
    ]


def _question_row(row: SheetRow, cells: list[Cell], column: int, answer: str | None) -> Iterator[Line]:
    if column >= len(cells) or not cells[column]:  # a heading across the table
        yield from (line for cell in cells for line in cell)
        return
    numbers = [COUNTER.fullmatch(cell) for cell in row.cells[: column + 1]]
    label = next((ItemNumber("number", int(number[1])) for number in numbers if number), None)
    label = next((line.label for cell in cells[:column] for line in cell if line.label), label)
    written = first_label(row.cells[column] + " ")
    if numbers[column] or (written and len(row.cells[column]) < 6):  # a key: the "question" is only its number
        yield Line(f"{row.cells[column].rstrip('.)')}{')' if label else ''} {answer or ''}", follows_gap=True)
        return
    if not (written or any(line.label for line in cells[column])) and (row.cells[column] or answer):
        yield Line("", label=label or ItemNumber("number", row.number))
    yield from cells[column]
    for at, cell in enumerate(cells):
        yield from (Line("", pictures=line.pictures, losses=line.losses) for line in cell if at != column)
    yield from [Line(f"Answer: {answer}")] * bool(answer)


def _as_numbers(table: list[list[Cell]]) -> list[list[Cell]] | None:
    """The table with one row of names on top, if it holds short values under names, or beside them."""
    if any(line.label for row in table for cell in row for line in cell):
        return None
    ways = _with_one_header(table), [list(column) for column in zip(*table, strict=False)]
    return next((way for way in ways if _is_of_numbers(_texts(way))), None)


def _with_one_header(table: list[list[Cell]]) -> list[list[Cell]]:
    """ "Sides (cm)" over "Length" and "Width" is "Length (cm)" and "Width (cm)"."""
    if len(table) < 3 or len(set(map(id, table[0]))) == len(table[0]) or any(has_givens(_text(c)) for c in table[1]):
        return table
    header = []
    for upper, lower in zip(map(_text, table[0]), map(_text, table[1]), strict=False):
        unit = None if UNIT_OF_COLUMN.search(lower) else UNIT_OF_COLUMN.search(upper)
        header.append([Line(lower + (unit[0] if unit else "") if lower else upper)])
    return [header, *table[2:]]


def _is_of_numbers(rows: list[SheetRow]) -> bool:
    if len(rows) < 2 or len(rows[0].cells) < 2:
        return False
    header, cells = rows[0].cells, [cell for row in rows[1:] for cell in row.cells]
    is_header = all(header[1:]) and not any(has_givens(name) or asks(name) or first_label(name) for name in header)
    return is_header and all(len(cell) < 30 for cell in cells) and any(map(has_givens, cells))


def _number_rows(table: list[list[Cell]]) -> Iterator[Line]:
    """Each row in words: "radius = 5 cm, area = ____". A row with a blank to fill is a problem; any other is a fact."""
    header, *rows = _texts(table)
    for row in (row for row in rows if any(row.cells)):
        facts = [_fact(name, cell) for name, cell in zip(header.cells, row.cells, strict=False)]
        line = Line(", ".join(filter(None, facts)) + ".", is_unbroken=True)
        for each in (each for cell in table[row.number] for each in cell):
            line = line.plus(replace(each, text=""))
        yield replace(line, label=ItemNumber("row", row.number) if "____" in line.text else None)


def _fact(name: str, cell: str) -> str:
    if re.fullmatch(r"#|(?:s\.? ?)?no\.?|q|question|序号|题号|", name, re.I):
        return "" if len(cell) < 6 else cell
    unit = UNIT_OF_COLUMN.search(name)
    name = name[: unit.start()] if unit else name
    value = "____" if UNFILLED.fullmatch(cell) else cell
    return f"{name} = {value}" + (f" {unit[1]}" if unit and (value == "____" or value[-1].isdigit()) else "")
