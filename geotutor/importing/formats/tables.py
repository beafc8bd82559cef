"""A table's rows to items: finding the header, and the columns that hold the problem and its answer."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from geotutor.importing.items import GAP, Item, Parsed, Skipped, check_count, skipped
from geotutor.importing.worksheet.lines import INVISIBLE, Line
from geotutor.importing.worksheet.numbering import first_label
from geotutor.importing.worksheet.outline import Node
from geotutor.importing.worksheet.sentences import (
    CHINESE,
    asks,
    has_givens,
    is_rider,
    is_stem,
    is_title,
    is_whole,
    joined,
)
from geotutor.importing.worksheet.standalone import Sheet
from kg.tables import Words
from solver.errors import MAX_CHARACTERS
from solver.reading.units import simple_unit

MAX_TITLE_ROWS = 20
HEADERS = {
    "text": r"(?:(?:word|maths?|the) ?)?(?:question|problem|exercise|task|item)s? ?(?:text|stem|statement|wording)?|"
    r"text|q|prompt|stem|description|content|[题題]目(?:内容)?|[问問][题題]|题干|[试习]题|应用题|内容",
    "answer": r"(?:(?:correct|expected|right|final|model) ?)?(?:answers?|ans|solutions?|result)(?: ?(?:key|value))?|"
    r"key|a|correct|(?:参考|正确|标准)?答案|结果|得数",
    "unit": r"(?:answer ?)?units?|单位",
    "tree": r"tree",
}
DATE = re.compile(
    r"\d\d?[- ](?:jan|feb|m[aä]r|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]*(?:[- ]\d+)?|"
    r"(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)-\d\d?|\d\d?[/.-]\d\d?[/.-]\d{4}|\d\d?/\d\d?/\d\d|"
    r"\d{4}[/-]\d\d?[/-]\d\d?(?:[ T]00:00.*)?|\d\d?月\d\d?日",
    re.I,
)
FORMULA_ERROR = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!)|Err:5\d\d|^#{3,}$")
TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?totals?(?: marks| points| score)?|sum|average|[合总小共]计|总分|平均分?)\W*", re.I
)
NO_ANSWER = re.compile(r"n/a|nan|null|[-–—/?]+|略", re.I)
ASKS_FOR_DATE = re.compile(r"\b(?:date|what day|which day|when)\b|几月|哪一?天|几[日号]", re.I)
NO_TEXT = Words("The row has no problem in it.", "这一行没有题目。")
HEADING = Words("“{text}” looks like a heading, not a problem.", "“{text}”像是标题，不是题目。")
BECAME_DATE = Words(
    "The answer is a date, “{answer}”: a spreadsheet may have made it of a fraction, and I can't tell which number was "
    "on top. Format the column as text, type the answer again, and import again.",
    "答案是一个日期“{answer}”：可能是表格软件把分数变成了日期，我分不清分子和分母。请把这一列设为文本格式，重新输入答案后再导入。",
)


@dataclass(frozen=True)
class SheetRow:
    number: int
    cells: Sequence[str]


@dataclass(frozen=True)
class Columns:
    text: int
    answer: int | None = None
    unit: int | None = None
    tree: int | None = None
    header: int | None = None  # its place among the rows


def role_of(cell: str) -> str | None:
    name = re.sub(r"\(.*\)|[\W_]+", " ", unicodedata.normalize("NFKC", cell[:60]).casefold()).strip()
    return next((role for role, names in HEADERS.items() if re.fullmatch(names, name)), None)


def named_columns(rows: Sequence[SheetRow]) -> Columns | None:
    """None if no row near the top names the problems' column, or the answers'."""
    for place, row in enumerate(rows[:MAX_TITLE_ROWS]):
        roles = [role_of(cell) for cell in row.cells[:100]]
        if any(is_whole(cell[:MAX_CHARACTERS]) for cell in row.cells[:100]):
            break
        body = rows[place + 1 : place + 200]
        is_title_row = body and sum(map(bool, row.cells)) == 1 and "text" in map(role_of, body[0].cells[:100])
        if ("text" in roles or ("answer" in roles and sum(map(bool, row.cells)) > 1)) and not is_title_row:
            # "Question" is as often the column of question numbers.
            named = [at for at, role in enumerate(roles) if role == "text" and _wordiness(body, at)]
            text = _wordiest(body, named or [at for at, role in enumerate(roles) if role in (None, "text")])
            answers = [at for at, role in enumerate(roles) if role == "answer"]
            answer = min(answers, key=lambda at: (len(row.cells[at]) < 2, _wordiness(body, at)), default=None)
            unit, tree = (roles.index(role) if role in roles else None for role in ("unit", "tree"))
            return Columns(text, answer, unit, tree, place)
    return None


def guessed_columns(rows: Sequence[SheetRow]) -> Columns:
    """Without names: the wordiest column, and as its answers the one column of numbers after it."""
    sample = rows[:200]
    width = min(100, max((len(row.cells) for row in sample), default=0))
    text = _wordiest(sample, range(width))
    first = next((at for at, row in enumerate(sample) if not is_title(_cell(row, text).capitalize() or "X")), 0)
    if first and sum(map(bool, sample[first - 1].cells)) > 1:
        return Columns(text, header=first - 1)
    numeric = [at for at in range(text + 1, width) if any(has_givens(_cell(row, at)[:100]) for row in sample[first:])]
    return Columns(text, numeric[0] if len(numeric) == 1 else None)


def _wordiness(rows: Sequence[SheetRow], column: int) -> int:
    return sum(len(re.findall(rf"[A-Za-z]{{3,}}|[{CHINESE}]|[=?×+]", _cell(row, column)[:300])) for row in rows)


def _wordiest(rows: Sequence[SheetRow], columns: Sequence[int]) -> int:
    return max(columns, key=lambda column: _wordiness(rows, column), default=0)


def _cell(row: SheetRow, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def cleaned(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """Without empty rows, or space around cells. A formula's error is a gap."""

    def plain(cell: str) -> str:
        return FORMULA_ERROR.sub(GAP, INVISIBLE.sub("", cell).strip())

    stripped = (replace(row, cells=list(map(plain, row.cells))) for row in rows)
    return [row for row in stripped if any(row.cells)]


def read_table(rows: Sequence[SheetRow]) -> Parsed:
    """`rows` are cleaned."""
    check_count(len(rows) - MAX_TITLE_ROWS)
    columns = named_columns(rows) or guessed_columns(rows)
    sheet, nodes = Sheet(), list[Node]()
    header = () if columns.header is None else rows[columns.header].cells
    used = (columns.text, columns.answer, columns.unit, columns.tree)
    sheet.left_out += [name for at, name in enumerate(header) if name and at not in used]
    for place, row in enumerate(rows):
        text, answer = _cell(row, columns.text), answer_in(row, columns)
        is_above = place < columns.header if columns.header is not None else not nodes and _is_title_row(row)
        if row.cells == header:
            continue
        if any(map(TOTAL.fullmatch, row.cells[:100])) and (TOTAL.fullmatch(text) or not re.search(r"[^\W\d]", text)):
            sheet.left_out.append(" ".join(filter(None, row.cells)))
        elif is_above:
            words = " ".join(filter(None, row.cells))
            nodes += [Node(Line(words))] if is_stem(words) or is_rider(words) else []
            sheet.left_out += [] if is_stem(words) or is_rider(words) else [words]
        elif not text or (text.isdigit() and columns.tree is None):
            sheet.skipped.append(Skipped(row.number, NO_TEXT))
        elif answer and DATE.fullmatch(_cell(row, columns.answer)) and not ASKS_FOR_DATE.search(text):
            sheet.skipped.append(skipped(row.number, BECAME_DATE, answer=answer))
        elif columns.tree is not None:  # written by a program, so it is taken as it stands
            sheet.items.append(Item(row.number, text, answer, _cell(row, columns.tree) or None))
        elif is_title(text) and not answer:
            sheet.skipped.append(skipped(row.number, HEADING, text=text))
        else:
            nodes.append(Node(Line(_without_number(text)), answer, row.number))
    sheet.read(nodes)
    return Parsed(tuple(sheet.items), tuple(sorted(sheet.skipped, key=lambda s: s.number)), tuple(sheet.left_out))


def answer_in(row: SheetRow, columns: Columns) -> str | None:
    answer, unit = _cell(row, columns.answer), _cell(row, columns.unit)
    if NO_ANSWER.fullmatch(answer):
        return None
    answer = f"{float(answer):.15g}" if re.fullmatch(r"-?\d(?:\.\d+)?E[+-]\d\d", answer) else answer
    # A column called "Unit" may hold the unit of the course.
    has_unit = answer[-1:].isdigit() and simple_unit(unit, 0) and len(unit) < 20
    return (joined(answer, unit) if has_unit else answer) or None


def _is_title_row(row: SheetRow) -> bool:
    first, *others = filter(None, row.cells)
    return not (others or asks(first)) and is_title(first)


def _without_number(text: str) -> str:
    text = " ".join(text.split())[: MAX_CHARACTERS + 9]
    label = first_label(text)
    is_numbered = label and label.kind == "number" and not text[len(label.written) :][:1].isdigit()
    return text.removeprefix(label.written).strip() if label and is_numbered else text
