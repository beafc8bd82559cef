"""What the author saw is what is read; or else the problem carries [?] and is reported."""

import re
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import openpyxl
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt
from openpyxl.styles import Font
from PIL import Image

from geotutor.importing import read_file, read_pasted
from geotutor.importing.formats.number_formats import as_shown

FILES = Path(__file__).parent / "files"
NAMES = nsdecls("w", "m")
SQUARE = "A square has side 5 cm. Find its area."


def read(name):
    return read_file((FILES / name).read_bytes(), name)


@pytest.mark.parametrize(
    "name, pieces",
    [
        ("eq-field.docx", ["side 2 1/2 cm.", "是3√2厘米"]),
        ("hidden-text.docx", ["Find its area.$", "side 6 cm"]),
        ("strike.docx", ["side 6 cm", "radius 3 cm"]),
        ("style-superscript.docx", ["area 8² cm²", "are 5° and 10°"]),
        ("wingdings.docx", ["side 5 cm", "^△ABC has", r"area\.\D*$"]),
        ("zero-degree.docx", ["50° and 60°", "side 2 1/2 m"]),
        ("omml.docx", ["2 1/2 cm", "2 1/2 cm", r"0\.3.\[\?\] m", "a=3; 4=b", r"\(3/2\)π", "5√2 cm", "1/2×3/4"]),
        ("merged-header.docx", ["Length = 7 cm, Width = 4 cm. Give", "Length = 6 cm, Width = 5 cm. Give"]),
        ("strict.docx", ["side 5 cm", "radius 3 cm"]),
        ("null-link.docx", ["side 5 cm", "radius 3 cm"]),
        ("latex-two-columns.pdf", ["12 metres", "circumference of", "6 square", "25 millimetres", "30 centimetres",
                                   r"300 centimetres long\. Find its perimeter in metres\.$"]),
        ("latex-sheet.pdf", ["49 cm²", "2 1/2 cm", "3/4 m", "side 15/4 m", "12.5 m", "50° and 60°", "2 × 3 × 4",
                             "π = 22/7", r"3√2 cm\. Find", "1,200 m", "measured circumference", "1/12 m by 1 11/16 m",
                             "27 m³", "area.$", "perimeter.$"]),
    ],
)  # fmt: skip
def test_a_files_numbers_are_the_ones_on_its_page(name, pieces):
    parsed = read(name)
    assert len(parsed.items) == len(pieces)
    assert [
        item.text for item, piece in zip(parsed.items, pieces, strict=True) if not re.search(piece, item.text)
    ] == []
    assert [fault.number for fault in parsed.skipped] == [item.number for item in parsed.items if "[?]" in item.text]


@pytest.mark.parametrize(
    "name, keys, reported",
    [
        ("list-style.docx", ["28 m²", "22 m", "25 m²"], []),
        ("outline-3-1.docx", ["28 m²", "22 m", "25 m²"], []),
        ("number-formats.xlsx", ["3 m²", "2 m", "$24.00", "78.5", "25%", "2 2/3"], []),
        ("libreoffice-formulas.xlsx", ["25", "36", None, None], [4]),
        ("theirs.gift", ["7", "3", "12", "78.5", "false", "36", "49 cm²", "64", "81", "4", "2", "40000", "9"], [10]),
    ],
)
def test_a_files_keys_are_the_ones_on_its_page(name, keys, reported):
    parsed = read(name)
    assert ([item.answer for item in parsed.items], [fault.number for fault in parsed.skipped]) == (keys, reported)


def test_gifts_html_keeps_numbers_apart():
    texts = [item.text for item in read("theirs.gift").items]
    wanted = {0: "49 cm²", 1: "side 3/4 m", 2: "3\n• 4\n", 8: "side 9 cm", 10: "side 1\n2 squares", 11: "10⁴ mm"}
    assert all(piece in texts[place] for place, piece in wanted.items()) and "<" not in "".join(texts)


@pytest.mark.parametrize(
    "question, text, key",
    [
        ("[html]Is 4<s>1</s> &lt; 5<span style\\='display\\:none'>0</span>?{TRUE#No}", "Is 4 < 5?", "true"),
        ("[markdown]What is 2*3*4 **now**?{#24}", "What is 2*3*4 now?", "24"),
        ("[html]What is 2<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> × 2?{#5}", "What is 2 1/2 × 2?", "5"),
        ("[html]Is\x1b 1<br\xa0/>2 right?{}", "Is 1\n2 right?", None),
        ("[plain]Is 3<b or b>3?{}", "Is 3<b or b>3?", None),
        ("Tick the squares.{~%50%4 ~%-100%5 ~%50%9}", "Tick the squares.\nA. 4\nB. 5\nC. 9", "A, C"),
        ("Match.{=cube -> 6 =cone -> 2}", "Match.", "cube -> 6; cone -> 2"),
    ],
)
def test_other_gift_questions(question, text, key):
    (item,) = read_file(question.encode(), "a.gift").items
    assert (item.text, item.answer) == (text, key)


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(*instruction, result=""):
    runs = "".join(f"<w:r><w:instrText>{piece}</w:instrText></w:r>" for piece in instruction)
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    return begin + runs + separate + run(result) + end


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def word_file(body):
    document, file = docx.Document(), BytesIO()
    document.styles.add_style("Key", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    document.element.body[:0] = list(parse_xml(f"<w:body {NAMES}>{body}</w:body>"))
    document.save(file)
    return read_file(file.getvalue(), "a.docx")


@pytest.mark.parametrize(
    "xml, text",
    [
        (run("1", "<w:dstrike/>") + run("2", '<w:strike w:val="0"/>'), "42"),
        (run("1", '<w:rStyle w:val="Key"/>'), "4"),
        (run("1", '<w:color w:val="FFFFFF"/>'), "4"),
        (run("1", '<w:color w:val="FFFFFF"/><w:shd w:fill="000000"/>'), "41"),
        (f"<w:moveFrom>{run('1')}</w:moveFrom><w:moveTo>{run('2')}</w:moveTo>", "42"),
        (run("2", '<w:rPrChange><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:rPrChange>'), "42"),
        (run("0", '<w:vertAlign w:val="superscript"/>') + run(".5", '<w:vertAlign w:val="superscript"/>'), "4^0.5"),
        (run("0", '<w:position w:val="1"/>'), "40"),
        (run("p", '<w:rFonts w:ascii="Symbol"/>'), "4π"),
        (run("\uf0b4") + run("2"), "4×2"),
        (run("\ue123"), "4[?]"),
        (run(".") + run("3", '<w:em w:val="dot"/>'), "4.3\u0307[?]"),
        (field(r"EQ \f(", r"\r(3),2)", result="stale"), "4 √3/2"),
        (field(r"eq \s\up6(2)"), "4²"),
        (field(r"eq \i(1,2,x)"), "4[?]"),
        (field("SEQ size", result="7"), "47"),
        (r'<w:fldSimple w:instr="EQ \f(1,4)"/>', "4 1/4"),
        (f"<m:oMath><m:f><m:num>{math(1)}</m:num><m:den>{math('2π')}</m:den></m:f></m:oMath>", "4 1/(2π)"),
        (f"<m:oMath><w:del>{math(1)}</w:del><w:ins>{math('π')}</w:ins></m:oMath>", "4π"),
        (f"<m:oMath><m:m><m:mr><m:e>{math(1)}</m:e><m:e>{math(2)}</m:e></m:mr></m:m></m:oMath>", "4[?]"),
    ],
)
def test_words_ways_to_show_and_hide(xml, text):
    parsed = word_file(f"<w:p>{run('Find the side of a square of area 4')}{xml}</w:p>")
    assert [item.text for item in parsed.items] == [f"Find the side of a square of area {text}"]
    assert len(parsed.skipped) == ("[?]" in text)


def test_a_formula_that_is_a_picture_leaves_a_gap_and_a_crop_is_kept():
    document, file, png = docx.Document(), BytesIO(), BytesIO()
    Image.new("RGB", (100, 100)).save(png, "PNG")
    paragraph = document.add_paragraph("1. A square has side 2")
    paragraph.add_run().add_picture(png, height=Pt(24))
    paragraph.add_run(" m. Find its area.")
    shown = document.add_paragraph("2. Find the area. ").add_run().add_picture(png, height=Pt(24))
    next(shown._inline.iter("{*}blip")).addnext(parse_xml(f'<a:srcRect {nsdecls("a")} b="75000"/>'))
    document.save(file)
    first, second = read_file(file.getvalue(), "a.docx").items
    assert (first.text, second.text) == ("A square has side 2[?] m. Find its area.", "Find the area.")
    assert Image.open(BytesIO(second.pictures[0])).size == (100, 25)


def test_a_deleted_paragraph_end_joins_and_a_deleted_row_goes():
    cut = f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('1. A square has side 1')}</w:p>"
    rows = (f"<w:tr>{mark}<w:tc><w:p>{run(f'2. {text}')}</w:p></w:tc></w:tr>" for mark, text in
            [("<w:trPr><w:del/></w:trPr>", "What is 3 × 4?"), ("", SQUARE)])  # fmt: skip
    parsed = word_file(f"{cut}<w:p>{run('2 cm. Find its area.')}</w:p><w:tbl>{''.join(rows)}</w:tbl>")
    assert [item.text for item in parsed.items] == ["A square has side 12 cm. Find its area.", SQUARE]


@pytest.mark.parametrize(
    "value, style, text",
    [
        (24, "[$¥-804]#,##0.00", "¥24.00"),
        (-1.5, '0.0\\ "kg";[Red]-0.0', "-1.5 kg"),
        (1250, "_(* #,##0_);_(* (#,##0)", "1250"),
        (2500, '0.0,"km"', "2.5km"),
        (40, "0°", "40°"),
        (2.5, "0.##", "2.5"),
        (0.125, "0.00", "0.13"),
        (7, 'General" cm"', "7 cm"),
        (1500, "0.00E+00", "1500"),
    ],
)
def test_number_formats(value, style, text):
    assert as_shown(value, style) == text


def repacked(book, change):
    plain, file = BytesIO(), BytesIO()
    book.save(plain)
    with ZipFile(plain) as original, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name in original.namelist():
            archive.writestr(name, change(original.read(name).decode()))
    return read_file(file.getvalue(), "a.xlsx")


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    for row in [
        ("Question", "Answer"),
        (SQUARE, 25),
        ("What is 3 × 4?", 13),
        ("What is 2 × 4?", "=B2-17"),
        ("Total", 46),
    ]:
        book.active.append(row)
    book.active["B3"].font = Font(strike=True)
    return book


def check_keys(parsed):
    assert [item.answer for item in parsed.items] == ["25", None, None]
    assert [fault.number for fault in parsed.skipped] == [4] and parsed.left_out == ("Total 46",)


def test_formatted_empty_cells_count_toward_no_limit(book):
    cells = "".join(f'<c r="{column}#" s="1"/>' for column in "ABCD")
    rows = "".join(f'<row r="#">{cells}</row>'.replace("#", str(number)) for number in range(6, 110_000))
    assert len(rows) > 10_000_000
    check_keys(repacked(book, lambda xml: xml.replace("</sheetData>", rows + "</sheetData>")))


def test_a_strict_workbook(book):
    usual = r"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/"
    check_keys(repacked(book, lambda xml: re.sub(usual, r"http://purl.oclc.org/ooxml/\1/", xml)))


def test_a_raised_zero_is_a_degree_only_among_angles():
    parsed = read_pasted(
        "1. Two angles of a triangle are 50⁰ and 60⁰. Find the third.\n2. What is 5⁰?\nAnswers\n1. 70⁰"
    )
    assert [(item.text.count("°"), item.answer) for item in parsed.items] == [(2, "70°"), (0, None)]
