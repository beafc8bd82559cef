import random
import zipfile
from io import BytesIO

import docx
import pypdf
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

from geotutor.importing import checked_picture, read_file
from geotutor.importing.problem_files import read_problems
from solver.errors import InputError

SQUARE, CIRCLE = "A square has side 5 cm. Find its area.", "A circle has radius 2 m. What is its area?"
NAMES = nsdecls("w", "m")


def picture(colour="red", size=(40, 30), kind="PNG", **options):
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **options)
    return file.getvalue()


def saved(document):
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def found(document):
    parsed = read_file(saved(document), "sheet.docx")
    assert not parsed.skipped
    return [(item.number, item.text, item.answer) for item in parsed.items]


def add_list(document, *levels, start=1):
    """A list of Word's own, and a function that adds a paragraph to it."""
    numbering = document.part.numbering_part.element
    key = 100 + len(numbering)
    designs = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{1 if depth else start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (form, text) in enumerate(levels)
    )
    numbering.insert(0, parse_xml(f'<w:abstractNum {NAMES} w:abstractNumId="{key}">{designs}</w:abstractNum>'))
    numbering.append(parse_xml(f'<w:num {NAMES} w:numId="{key}"><w:abstractNumId w:val="{key}"/></w:num>'))

    def add(text, depth=0):
        paragraph = document.add_paragraph(text)
        mark = f'<w:numPr {NAMES}><w:ilvl w:val="{depth}"/><w:numId w:val="{key}"/></w:numPr>'
        paragraph._p.get_or_add_pPr().append(parse_xml(mark))
        return paragraph

    return add


def add_table(document, *rows):
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return table


def test_words_automatic_numbers_parts_and_key():
    document = docx.Document()
    document.add_heading("Measuring 2D shapes")
    document.add_paragraph("Name: ________\tDate: ______")
    question, answer = (add_list(document, ("decimal", "%1."), ("lowerLetter", "(%2)"), start=7) for _ in "qa")
    question(SQUARE)
    question("A room is 4 m by 3 m.")
    question("Find its area.", 1), question("Find its perimeter.", 1)
    document.add_paragraph("Find the area of each circle.")
    question("r = 3 cm")
    document.add_heading("Answers", 2)
    answer("25"), answer(""), answer("12 m²", 1), answer("14 m", 1), answer("9π")
    assert found(document) == [
        (7, SQUARE, "25"),
        (8, "A room is 4 m by 3 m. Find its area.", "12 m²"),
        (8, "A room is 4 m by 3 m. Find its perimeter.", "14 m"),
        (9, "Find the area of the circle: r = 3 cm", "9π"),
    ]


@pytest.mark.parametrize("style", ["List Number", "List Bullet", None])
def test_a_paragraph_to_each_problem(style):
    document = docx.Document()
    document.add_paragraph("Area homework")
    document.add_paragraph(SQUARE, style), document.add_paragraph(CIRCLE, style)
    assert found(document) == [(1, SQUARE, None), (2, CIRCLE, None)]


def test_chinese_sections_that_word_numbers():
    document = docx.Document()
    section, item = add_list(document, ("chineseCountingThousand", "%1、")), add_list(document, ("decimal", "（%1）"))
    section("求下面各正方形的周长。"), item("边长3米"), section("解决问题。"), item("圆的半径是2米，求面积。")
    assert found(document) == [(1, "求正方形的周长：边长3米", None), (2, "圆的半径是2米，求面积。", None)]


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    "xml, text",
    [
        ('<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>2</w:t></w:r>', "4²"),
        (f"<m:oMath><m:f><m:num>{math(1)}</m:num><m:den>{math(2)}</m:den></m:f></m:oMath>", "4 1/2"),
        (f"<m:oMath><m:sSup><m:e>{math(' cm')}</m:e><m:sup>{math(2)}</m:sup></m:sSup></m:oMath>", "4 cm²"),
        (f"<m:oMath><m:rad><m:deg/><m:e><m:d><m:e>{math('1+2')}</m:e></m:d></m:e></m:rad></m:oMath>", "4√(1+2)"),
        ('<w:r><w:sym w:font="Symbol" w:char="F070"/></w:r>', "4π"),
        ("<w:del><w:r><w:delText>0</w:delText></w:r></w:del><w:ins><w:r><w:t>5</w:t></w:r></w:ins>", "45"),
        ("<w:hyperlink><w:r><w:t>9</w:t></w:r></w:hyperlink>", "49"),
    ],
)
def test_powers_equations_and_tracked_changes(xml, text):
    document = docx.Document()
    paragraph = document.add_paragraph("Find the side of a square of area 4")
    paragraph._p.extend(parse_xml(f"<w:p {NAMES}>{xml}</w:p>"))
    assert found(document) == [(1, f"Find the side of a square of area {text}", None)]


def test_pictures_stay_with_their_problems_and_losses_are_named():
    red, blue, green = map(picture, ("red", "blue", "green"))
    document = docx.Document()
    question = add_list(document, ("decimal", "%1."), ("lowerLetter", "%2)"))
    question("Find the shaded area.")
    document.add_picture(BytesIO(red))
    question(SQUARE)
    document.add_picture(BytesIO(blue))
    question("The diagram shows a field."), question("Find its area.", 1), question("Find its perimeter.", 1)
    document.add_paragraph("Find the volume of each solid.")
    question("").add_run().add_picture(BytesIO(green))
    question("What is half of ")._p.append(parse_xml(f"<w:r {NAMES}><w:object/></w:r>"))
    question("Find the angle.")._p.append(parse_xml(f"<w:r {NAMES}><w:drawing/></w:r>"))
    parsed = read_file(saved(document), "sheet.docx")
    assert [item.pictures for item in parsed.items] == [(red,), (), (blue,), (blue,), (green,), (), ()]
    assert [item.text for item in parsed.items[4:6]] == ["Find the volume of the solid.", "What is half of [?]"]
    assert [(fault.number, "kept" in fault.reason.en) for fault in parsed.skipped] == [(5, True), (6, True)]


@pytest.mark.parametrize(
    "tables, answers",
    [
        ([[("No.", "Question", "Answer"), ("1", SQUARE, "25"), ("2", CIRCLE, "")]], ["25", None]),
        ([[("Problem", "Answer"), (SQUARE, "25"), (CIRCLE, "4π")]], ["25", "4π"]),
        ([[(f"1. {SQUARE}", f"2. {CIRCLE}")]], [None, None]),
        ([[("1", SQUARE), ("2", CIRCLE)]], [None, None]),
        ([[(SQUARE, CIRCLE)], [("Answers",)], [("Question", "Answer"), ("1", "25"), ("2", "4π")]], ["25", "4π"]),
    ],
)
def test_tables_of_questions(tables, answers):
    document = docx.Document()
    add_table(document, ("Name:", "Date:"))
    for rows in tables:
        add_table(document, *rows)
    assert found(document) == [(1, SQUARE, answers[0]), (2, CIRCLE, answers[1])]


def test_tables_of_numbers():
    document = docx.Document()
    document.add_paragraph("1. Find the area of each rectangle.")
    add_table(document, ("Length (cm)", "Width", "Area"), ("5", "2 cm", ""), ("7", "3 cm", "?"))
    document.add_paragraph("2. What do 3 pens cost?")
    add_table(document, ("Thing", "Price"), ("pen", "$2"))
    assert [text for _, text, _ in found(document)] == [
        "Find the area of the rectangle: Length = 5 cm, Width = 2 cm.",
        "Find the area of the rectangle: Length = 7 cm, Width = 3 cm.",
        "What do 3 pens cost? Thing = pen, Price = $2.",
    ]


def zipped(name, content):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def locked_pdf():
    writer, file = pypdf.PdfWriter(), BytesIO()
    writer.add_blank_page(100, 100)
    writer.encrypt("secret")
    writer.write(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "make, cause",
    [
        (lambda: b"", "no problems"),
        (lambda: b"Name: ____\n", "no problems"),
        (lambda: b" " * 10_000_001, "10 MB"),
        (lambda: zipped("word/document.xml", " " * 10_000_001), "Unzipped"),
        (lambda: b'{"text": "Why?"}\n' * 20_001, "20,000"),
        (lambda: b"text,answer\n" + b"1?,1\n" * 20_100, "20,000"),
        (lambda: b"?\n" * 4_000_000, "20,000"),
        (lambda: saved(docx.Document())[:5000], "damaged"),
        (lambda: zipped("word/document.xml", "<"), "damaged"),
        (lambda: b"%PDF-1.4\nnothing", "damaged"),
        (lambda: zipped("content.xml", "<a/>"), "Save it as"),
        (lambda: b"{\\rtf1 What is 2 + 2?}", "Save it as"),
        (picture, "blank"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(100), ".docx"),
        (lambda: picture(kind="PDF"), "scan"),
        (locked_pdf, "password"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(make, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read_file(make(), "upload")
    assert raised.value.say("zh") != raised.value.say("en")


def test_a_picture_is_bounded_turned_upright_and_loses_the_cameras_notes():
    assert checked_picture(picture()) == picture()
    notes = Image.Exif()
    notes[0x0112] = 6  # on its side
    photo = Image.open(BytesIO(checked_picture(picture(size=(2800, 1400), kind="JPEG", exif=notes))))
    assert (photo.size, dict(photo.getexif())) == ((700, 1400), {})
    assert Image.open(BytesIO(checked_picture(picture(kind="GIF")))).format in ("PNG", "JPEG")


def test_what_is_no_picture_is_refused():
    huge = BytesIO()
    Image.new("1", (8000, 8000)).save(huge, "PNG")
    for data in (b"<svg/>", picture()[:60], random.Random(0).randbytes(500), huge.getvalue()):
        with pytest.raises(InputError, match="picture"):
            checked_picture(data)


def test_solving_a_file_keeps_every_json_line_and_reads_word_too(tmp_path):
    (tmp_path / "a.jsonl").write_text(f'{{"text": ""}}\n{{"text": "{"x" * 3000}"}}\n', encoding="utf-8")
    assert [problem.text for problem in read_problems(tmp_path / "a.jsonl")] == ["", "x" * 3000]
    document = docx.Document()
    document.add_paragraph(SQUARE)
    document.save(tmp_path / "a.docx")
    assert [problem.text for problem in read_problems(tmp_path / "a.docx")] == [SQUARE]
