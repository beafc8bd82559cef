"""A Word file's paragraphs and tables, as the lines of a worksheet."""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO

import docx

from geotutor.importing.formats.notation import GAP
from geotutor.importing.formats.tables import Row, answer_in, named_columns, role_of
from geotutor.importing.formats.word_numbering import Numbering
from geotutor.importing.formats.word_text import Contents, Element, name_of
from geotutor.importing.items import check_lines
from geotutor.importing.pictures import checked_picture
from geotutor.importing.worksheet.lines import Line
from geotutor.importing.worksheet.numbering import Label, first_label
from geotutor.importing.worksheet.sentences import asks, has_givens, joined
from kg.tables import Words
from solver.errors import InputError

LOST_PICTURE = Words(
    "The problem is kept, but not its drawing, which isn't an ordinary picture. Attach a screenshot of it.",
    "题目已保留，但它的图形不是普通图片，没有读进来。请截图后添加。",
)
LOST_OBJECT = Words(
    f"The problem is kept, but I can't read an equation or object in it. Type that in place of {GAP}.",
    f"题目已保留，但其中有一个公式或对象读不了。请在 {GAP} 处补上。",
)
COUNTER = re.compile(r"(?:Q ?)?(\d{1,5})[.)、]?")
Cell = list[Line]


def word_lines(package: bytes) -> list[Line]:
    reader = _Reader(package)
    lines, has_gap = [], False
    for line in reader.lines(reader.document.element.body):
        is_empty = not (line.text.strip() or line.pictures or line.losses or line.label)
        lines += [] if is_empty else [replace(line, follows_gap=has_gap or line.follows_gap)]
        has_gap = is_empty
        check_lines(len(lines))
    return lines


class _Reader:
    def __init__(self, package: bytes) -> None:
        self.document = docx.Document(BytesIO(package))
        self.parts = {key: link.target_part for key, link in self.document.part.rels.items() if not link.is_external}
        lists = (getattr(part, "element", None) for part in self.parts.values() if "numbering" in part.content_type)
        self.numbering = Numbering(next(lists, None), self.document.styles.element)
        self.pictures: dict[str, bytes | None] = {}

    def lines(self, parent: Element) -> Iterator[Line]:
        for element in parent:
            if name_of(element) == "p":
                yield from self._paragraph(element)
            elif name_of(element) == "tbl":
                rows = _within(element, "tr")
                yield from _table([[list(self.lines(cell)) for cell in _within(row, "tc")] for row in rows])
            elif name_of(element) != "del":
                yield from self.lines(element)

    def _paragraph(self, paragraph: Element) -> Iterator[Line]:
        contents = Contents()
        first, *rest = contents.text_of(paragraph).split("\n")
        is_struck_out = paragraph.find("{*}pPr/{*}rPr/{*}del") is not None and not first
        mark = "" if is_struck_out else self.numbering.mark(paragraph)
        pictures = list(map(self._picture, contents.pictures))
        losses = [LOST_PICTURE] * (contents.has_drawing or None in pictures) + [LOST_OBJECT] * contents.has_object
        yield Line(
            first if isinstance(mark, Label) else mark + first,
            is_heading=self.numbering.is_heading(paragraph),
            is_unbroken=True,
            pictures=tuple(filter(None, pictures)),
            losses=tuple(losses),
            label=mark if isinstance(mark, Label) else None,
        )
        yield from map(Line, rest)
        for box in contents.boxes:
            yield from self.lines(box)

    def _picture(self, key: str) -> bytes | None:
        if key not in self.pictures:
            try:
                self.pictures[key] = checked_picture(self.parts[key].blob) if key in self.parts else None
            except InputError:
                self.pictures[key] = None
        return self.pictures[key]


def _within(parent: Element, name: str) -> Iterator[Element]:
    """Its rows or cells, some of which a form may have wrapped."""
    for child in parent:
        yield from [child] if name_of(child) == name else _within(child, name)


def _table(table: list[list[Cell]]) -> Iterator[Line]:
    """A table may list questions with their answers, hold the numbers of one question to a row, or only lay out."""
    rows = [Row(at, [joined(*(line.text.strip() for line in cell)) for cell in row]) for at, row in enumerate(table)]
    yield Line("")
    columns = named_columns(rows[:1] + rows[1:200] * any(map(role_of, rows[0].cells))) if rows else None
    if columns and columns.header == 0 and (columns.answer is not None or not _is_of_numbers(rows)):
        for row, cells in zip(rows[1:], table[1:], strict=True):
            yield from _question_row(row, cells, columns.text, answer_in(row, columns))
    elif _is_of_numbers(rows) and not any(line.label for row in table for cell in row for line in cell):
        yield from _number_rows(rows, table)
    else:
        for cell, text in (pair for row in rows for pair in zip(table[row.number], row.cells, strict=True)):
            if text or any(line.pictures or line.losses or line.label for line in cell):
                yield from [Line(""), *cell]
    yield Line("")


def _question_row(row: Row, cells: list[Cell], column: int, answer: str | None) -> Iterator[Line]:
    if column >= len(cells):  # a heading across the table
        yield from (line for cell in cells for line in cell)
        return
    numbers = [COUNTER.fullmatch(cell) for cell in row.cells[: column + 1]]
    label = next((Label("number", int(number[1])) for number in numbers if number), None)
    label = next((line.label for cell in cells[:column] for line in cell if line.label), label)
    written = first_label(row.cells[column] + " ")
    if numbers[column] or (written and len(row.cells[column]) < 6):  # a key: the "question" is only its number
        yield Line(f"{row.cells[column].rstrip('.)')}{')' if label else ''} {answer or ''}", follows_gap=True)
        return
    if not (written or any(line.label for line in cells[column])) and (row.cells[column] or answer):
        yield Line("", label=label or Label("number", row.number))
    yield from cells[column]
    for at, cell in enumerate(cells):
        yield from (Line("", pictures=line.pictures, losses=line.losses) for line in cell if at != column)
    yield from [Line(f"Answer: {answer}")] * bool(answer)


def _is_of_numbers(rows: list[Row]) -> bool:
    if len(rows) < 2 or len(rows[0].cells) < 2:
        return False
    header, cells = rows[0].cells, [cell for row in rows[1:] for cell in row.cells]
    is_header = all(header[1:]) and not any(has_givens(name) or asks(name) or first_label(name) for name in header)
    return is_header and all(len(cell) < 30 for cell in cells) and any(map(has_givens, cells))


def _number_rows(rows: list[Row], table: list[list[Cell]]) -> Iterator[Line]:
    """Each row in words: "radius 5 cm, area = ____". With blanks to fill, each is a problem; else they are facts."""
    has_blanks = any(re.fullmatch(r"[?_\s]*", cell) for row in rows[1:] for cell in row.cells[1:])
    for row in rows[1:]:
        facts = [_fact(name, cell) for name, cell in zip(rows[0].cells, row.cells, strict=False)]
        line = Line(", ".join(filter(None, facts)) + ".", is_unbroken=True)
        for each in (each for cell in table[row.number] for each in cell):
            line = line.plus(replace(each, text=""))
        if any(row.cells):
            yield replace(line, label=Label("row", row.number) if has_blanks else None)


def _fact(name: str, cell: str) -> str:
    if re.fullmatch(r"#|no\.?|q|question|序号|题号|", name, re.I):
        return "" if len(cell) < 4 else cell
    unit = re.search(r" ?[(（/]([^()（）]+)[)）]?$", name)
    name = name[: unit.start()] if unit else name
    value = "____" if re.fullmatch(r"[?_\s]*", cell) else cell
    return f"{name} = {value}" + (f" {unit[1]}" if unit and (value == "____" or value[-1].isdigit()) else "")
