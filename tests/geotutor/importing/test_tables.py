import json
from datetime import datetime, time
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest

from geotutor.importing import read_file, read_pasted

FIELD, CHINESE = "A field is 5 m long, and 2.5 m wide. Find its area.", "长方形长8米，宽5米，求它的面积。"
BOTH = [(FIELD, "12.5"), (CHINESE, "40")]


def pairs(parsed):
    return [(item.text, item.answer) for item in parsed.items]


def workbook(**sheets):
    """A cell may be a value, or a value with its number format."""
    book, file = openpyxl.Workbook(), BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column)
                cell.value, cell.number_format = value if isinstance(value, tuple) else (value, "General")
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "table",
    [
        'text,answer\n"{0}",12.5\n{1},40',
        "Question;Answer\n{0};12,5\n{1};40",
        "sep=;\nPROBLEM ;Correct Answer\n{0};12.5\n{1};40\n;\n",
        "题目\t参考答案\n{0}\t12.5\n{1}\t40",
        'Homework, week 3\nQuestions,,\n,,\nNo.,Word problem,Key\n\n1,"{0}",12.5\n,,\n2,{1},40',
        'Answer,Question,Question text,Marks\n12.5,1,"{0}",2\n40,2,{1},3',
        'Aufgabe,Answer\n"{0}",12.5\n{1},40',
        'question, answer\n"1. {0}", "12.5"\nquestion, answer\n2. {1}, 40',
        '1,"{0}",12.5\n2,{1},40',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_tables_as_people_save_them(table, encoding):
    parsed = read_file(table.format(FIELD, CHINESE).replace("\n", "\r\n").encode(encoding), "Sheet.CSV")
    assert (pairs(parsed), parsed.skipped) == (BOTH, ())


def test_windows_text_keeps_its_signs():
    text = "A square’s area is 25 cm². What’s ½ of its side, at £2 a cm?"
    assert pairs(read_file(f'text\n"{text}"'.encode("cp1252"), "a.csv")) == [(text, None)]


def test_utf8_is_never_taken_for_chinese():
    text = "Zoë Müller-Nuñez has a rug of 6 m². What’s its côté?"
    assert pairs(read_file(f"text\n{text}".encode(), "a.csv")) == [(text, None)]


def test_rows_pasted_from_a_spreadsheet():
    assert pairs(read_pasted(f"Question\tAnswer\n{FIELD}\t12.5\n{CHINESE}\t40")) == BOTH


@pytest.mark.parametrize("header", ["question\n", ""])
def test_one_column_needs_no_quotation_marks(header):
    assert pairs(read_file(f"{header}{FIELD}\n{CHINESE}".encode(), "a.csv")) == [(FIELD, None), (CHINESE, None)]


@pytest.mark.parametrize(
    "row, cause",
    [
        (",7", "no problem"),
        ('"A square has side 5 cm. Find its area.,25', "quotation mark"),
        (f"{FIELD},12.5", "more cells"),
        ("What is half of 1.5?,4-Mar", "fraction"),
        ("Circles,", "heading"),
        ("How long? " * 300, "2,000 characters"),
    ],
)
def test_a_bad_row_is_named_and_costs_no_other(row, cause):
    parsed = read_file(f'text,answer\n{CHINESE},40\n\n{row}\n"{FIELD}",12.5'.encode(), "a.csv")
    assert [(item.number, item.text) for item in parsed.items] == [(2, CHINESE), (5, FIELD)]
    (fault,) = parsed.skipped
    assert fault.number == 4 and cause in fault.reason.en


def test_a_stem_carries_down_a_column_and_a_unit_joins_its_answer():
    table = "Question,Answer,Unit,Topic\nFind the area of each square.\nside 3 cm,9,cm²,area\nside 4 m,16,Unit 2,area"
    parsed = read_file(table.encode(), "a.csv")
    stem = "Find the area of the square: side"
    assert (pairs(parsed), parsed.left_out) == ([(f"{stem} 3 cm", "9 cm²"), (f"{stem} 4 m", "16")], ("Topic",))


@pytest.mark.parametrize(
    "cell, answer",
    [
        (0.1 + 0.2, "0.3"),
        (25.0, "25"),
        (0, "0"),
        ((0.35, "0%"), "35%"),
        ((2 / 3, "# ?/?"), "2/3"),
        ((datetime(1932, 1, 1), "mmm-yy"), "1/32"),
        ((datetime(2024, 3, 4), 'm"月"d"日"'), "3/4"),
        ((time(3, 14), "h:mm"), "3:14"),
        ("=5*5", "=5*5"),
        ("2.5E+01", "25"),
        ("n/a", None),
    ],
)
def test_a_workbooks_cells_are_read_as_they_were_typed(cell, answer):
    book = workbook(Area=[["Area, week 2"], [], [None, "Question", "Answer"], [None, FIELD, cell]])
    parsed = read_file(book, "a.xlsx")
    assert [(item.number, item.text, item.answer) for item in parsed.items] == [(4, FIELD, answer)]


def test_a_raised_digit_in_a_cell_is_a_power():
    # Excel keeps text in a shared table, which openpyxl can read but does not write.
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    strings = """<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si><r><t>What is 5</t></r>
        <r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r><r><t>?</t></r></si></sst>"""
    original, file = ZipFile(BytesIO(workbook(Powers=[[0]]))), BytesIO()
    with ZipFile(file, "w") as book:
        book.writestr("xl/strings.xml", strings)
        for name in original.namelist():
            xml = original.read(name).decode().replace('t="n"', 't="s"')
            book.writestr(
                name, xml.replace("</Types>", f'<Override PartName="/xl/strings.xml" ContentType="{kind}"/></Types>')
            )
    assert pairs(read_file(file.getvalue(), "a.xlsx")) == [("What is 5²?", None)]


def test_every_sheet_is_read_or_named_and_no_date_is_guessed():
    march = ["What is half of 1.5?", (datetime(2024, 3, 4), "d-mmm")]
    book = workbook(One=[["Problem", "Key"], [FIELD, 12.5], march], Notes=[["side 4 cm"]], Two=[[CHINESE, 40]])
    parsed = read_file(book, "a.xlsx")
    assert pairs(parsed) == BOTH
    notes, date = parsed.skipped
    assert "“Notes”" in notes.reason.en
    assert date.number == 3 and "“One”" in date.reason.en and "2024-03-04" in date.reason.zh


def test_json_lines():
    banked = {"text": FIELD, "tree": "{5} * {2.5}", "answers": [{"value": 12.5, "unit": "m^2"}]}
    bad = [
        "{oops",
        '{"text": ""}',
        '{"text": "Why?", "answers": [{}]}',
        '{"text": "Why?", "pictures": ["QQ=="]}',
        "[" * 9999,
    ]
    parsed = read_file(
        "\n".join([json.dumps(banked), "", *bad, f'{{"Question": "{CHINESE}", "Answer": 40}}']).encode(), "a"
    )
    assert [(item.number, item.answer, item.tree) for item in parsed.items] == [
        (1, "12.5 m²", "{5} * {2.5}"),
        (8, "40", None),
    ]
    assert [fault.number for fault in parsed.skipped] == [3, 4, 5, 6, 7]
    assert read_pasted(json.dumps([banked], indent=2)).items == parsed.items[:1]


def test_gift_from_another_program():
    gift = "// area\n$CATEGORY: maths\n\n::Q1:: What is 1\\:2 of 8? {#4:0.1}\n\nNo braces\n\n"
    gift += "::Q2::Which? {~square =circle#Yes}"
    parsed = read_file(gift.encode(), "quiz.txt")
    assert parsed.skipped[0].number == 2
    assert pairs(parsed) == [("What is 1:2 of 8?", "4"), ("Which?\nA. square\nB. circle", "circle")]
