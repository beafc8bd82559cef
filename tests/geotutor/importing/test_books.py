"""Chapters and exam papers: the exercises come in, and the rest is set aside."""

from functools import cache
from io import BytesIO
from pathlib import Path

import pypdf
import pytest
from PIL import Image, ImageOps
from pypdf.generic import RectangleObject

from geotutor.importing import read_file, read_pasted, with_parts_together
from solver.errors import InputError

FILES = Path(__file__).parent / "files"
SQUARE, CIRCLE = "A square has side 5 cm. Find its area.", "A circle has radius 2 m. What is its area?"


@cache
def read(name, pages=None):
    return read_file((FILES / name).read_bytes(), name, pages)


def listed(parsed):
    return [(item.label, item.text, item.answer) for item in parsed.items]


def test_a_chapter():
    parsed = read("chapter.pdf")
    assert listed(parsed) == [
        ("1", "A rhombus has diagonals of 6 cm and 9 cm. What is its area?", None),
        ("1", "The top of a table is a trapezium. Its parallel sides are 1 m and 1.2 m, and the perpendicular distance "
         "between them is 0.8 m. Find its area.", "0.88 m²"),
        ("2", "A circular pond has a radius of 3 1/2 m. Find its circumference. "
         "Unless stated otherwise, take π = 22/7.", "22 m"),
        ("3", "Find the area of an equilateral triangle of side 8 cm. (Use √3 = 1.73.)", "27.68 cm²"),
        ("4", "Find the area of the plot in the figure.", None),
        ("5(a)", "A garden is 12 m long and 8 m wide. Find its perimeter.", "40 m"),
        ("5(b)", "A garden is 12 m long and 8 m wide. Find its area.", "96 m²"),
        ("1", "A rectangular water tank on the roof of a school is 2 m long, 1.5 m wide and 80 centimetres deep. "
         "How many litres does it hold?", "2400 litres"),
        *((f"2({part})", f"Find the volume of the cube: edge {n} cm", None) for part, n in ["a3", "b5", "c7", "d9"]),
        ("3", "A cuboid has volume 900 cm³ and a base of area 180 cm². Find its height.", "5 cm"),
        ("4", "Find the area of the shaded face.", None),
        ("5", "Which of the following is the volume of a cube of edge 2 cm? (a) 4 cm³ (b) 6 cm³ (c) 8 cm³", "(c)"),
        ("6", "Find the area of the rectangle: Length = 7 cm, Width = 4 cm.", None),
        ("6", "Find the area of the rectangle: Length = 11 cm, Width = 5 cm.", None),
    ]  # fmt: skip
    assert not parsed.skipped and {"Reprint 2025–26", "Measuring Shapes"} < set(parsed.left_out)
    aside = [passage.text for passage in parsed.set_aside]
    assert "Find the area of a rhombus whose diagonals are 10 cm and 8 cm." in aside
    assert all(any(words in text for text in aside) for words in ("So 480 =", "Surveyors", "A cuboid has 6 faces"))


def test_a_figure_goes_with_the_problem_that_names_it_or_stands_over_it():
    pictured = [item for item in read("chapter.pdf").items if item.pictures]
    assert [(item.page, item.number, len(item.pictures)) for item in pictured] == [(1, 4, 1), (2, 4, 1)]
    triangle = Image.open(BytesIO(pictured[0].pictures[0]))
    inches = [pixels / 200 for pixels in triangle.size]
    assert 1.4 < inches[0] < 1.8 and 0.7 < inches[1] < 1  # 3 cm by 1.5 cm, and its labels


def test_chosen_pages():
    parsed = read("chapter.pdf", (2, 3))
    assert listed(parsed) == listed(read("chapter.pdf"))[7:] and parsed.page_count == 3
    with pytest.raises(InputError, match="no page 4"):
        read("chapter.pdf", (4,))


def test_an_exam_paper():
    parsed = read("paper.pdf")
    assert [(item.label, item.text, len(item.pictures)) for item in parsed.items] == [
        ("1", "A square has sides of length 6 cm. Work out its perimeter.", 0),
        ("2(a)", "The diagram shows a triangle. Work out the area of the triangle.", 1),
        ("2(b)", "The diagram shows a triangle. Work out the length of BC.", 1),
        ("3", "A circle has a diameter of 14 cm. Work out its area. Give your answer correct to 3 significant figures. "
         "Take π = 3.142 unless a question says otherwise.", 0),
        ("4", "Find the size of the angle marked x.", 1),
        ("5", "A rope is 0.6\u0307[?] m long. How long are 3 such ropes?", 0),
    ]  # fmt: skip
    assert [fault.number for fault in parsed.skipped] == [5]
    assert {passage.page for passage in parsed.set_aside} == {1, 2}
    assert parsed.set_aside[-1].text.endswith("x = (−b ± √(b² − 4ac))/(2a)")
    assert [item.number for item in read("paper.pdf", (4,)).items] == [3, 4, 5]


def test_a_section_with_solutions_in_tables_and_exercises_in_rows():
    parsed = read("section.pdf")
    assert [item.number for item in parsed.items] == [1, 2, 51, 51, 52, 53, *range(129, 140)]
    texts = {item.number: item.text for item in parsed.items}
    assert {texts[number] for number in range(129, 133)} == {"Find the area of the figure."}
    assert [item.number for item in parsed.items if item.pictures] == [129, 130, 131, 132]
    assert texts[2] == "What is 1/2 of 6?" and "4 1/2 feet" in texts[135] and "√16 square" in texts[137]
    assert not parsed.skipped and not any(item.answer for item in parsed.items)


def test_a_sheet_that_is_printed_again_with_its_answers_is_a_key():
    items = read("drill.pdf").items
    assert [item.answer for item in items] == ["6 cm²", "9 cm²", "12 cm²", "15 cm²", "6 cm", "6 cm", "12 m²", "16 m²"]
    assert [item.text[:13] for item in items[3:5]] == ["Find the area", "Find the leng"]
    assert len({item.pictures for item in items[:6]}) == 6 and {item.page for item in items} == {1}


def test_what_floats_beside_a_problem_or_is_drawn_in_its_line():
    parsed = read("floats.pdf")
    assert [item.label for item in parsed.items if item.pictures] == ["1", "4(i)", "4(ii)", "4(iii)", "6"]
    assert [item.text for item in parsed.items[6:]] == [
        "A wheel has radius [?] m. Find its circumference.",
        "A tank is 50 cm long, 20 cm wide and 30 cm high. It is filled to the brim with water from a tap. "
        "How many litres does it hold?",
        "A square has side ____ cm and area 49 cm².",
        "Which is the area of a square of side 3 cm? A. 6 cm² B. 9 cm² C. 12 cm² D. 27 cm²",
    ]
    assert [fault.number for fault in parsed.skipped] == [5]


def test_words_shapes_are_drawn_as_a_word_processor_prints_them():
    def ink(item):
        picture = ImageOps.invert(Image.open(BytesIO(item.pictures[0])).convert("L"))
        return picture.point(lambda shade: 255 * (shade > 100)).getbbox()

    drawn, printed = read("shapes.docx"), read("shapes.pdf")
    assert listed(drawn) == listed(printed) and not drawn.skipped
    assert [len(item.pictures) for item in drawn.items] == [1, 0, 1]
    for ours, theirs in zip(drawn.items[::2], printed.items[::2], strict=True):
        sizes = [(right - left, bottom - top) for left, top, right, bottom in (ink(ours), ink(theirs))]
        assert sizes[0] == pytest.approx(sizes[1], rel=0.08)


def test_a_chinese_workbook():
    assert [(item.label, item.text) for item in read("unit.pdf").items][1:6] == [
        ("2(1)", "一个圆的面积是78.5cm²。它的半径是多少厘米？"),
        ("2(2)", "一个圆的面积是78.5cm²。它的周长是多少厘米？"),
        ("3(1)", "列式计算。1.75与0.5的和是多少？"),
        ("3(2)", "列式计算。2.5的4倍是多少？"),
        ("4(1)", "求圆的面积：r＝4厘米"),
    ]
    assert len(read("unit.pdf").items) == 9 and len(read("unit.pdf").set_aside) == 6


@pytest.mark.parametrize(
    "sheet, keys",
    [
        (f"Example: {SQUARE}\nArea = 5 × 5 = 25\n\n1. {SQUARE}\n2. {CIRCLE}", [None, None]),
        (f"Example 1. {SQUARE}\nExample 2. {CIRCLE}", [None, None]),
        (f"1. {SQUARE}\nSolution: 25 cm²\n2. {CIRCLE}\nSolution: r = 2\nSo the area is 4π.", ["25 cm²", None]),
        (f"1. {SQUARE}\n【解析】5×5＝25\n所以面积是25。\n【答案】25\n2. {CIRCLE}\n解：3.14×4\n＝12.56", ["25", None]),
        (f"Rules\n1. Use black ink.\n2. Do not talk.\n\n1. {SQUARE}\n2. {CIRCLE}", [None, None]),
        (f"1. {SQUARE}\nAnswers\n1. 25\n\nCircles\n1. {CIRCLE}\nAnswers\n1. 4π", ["25", "4π"]),
        (f"1. {SQUARE}\n2. {CIRCLE}\n参考答案与试题解析\n1. {SQUARE}\n【分析】略\n故答案为：25．", ["25", None]),
        (f"1. {SQUARE}\nfrom Unit 2, Lesson 3\n2. {CIRCLE}\n© CC BY", [None, None]),
    ],
)
def test_examples_working_and_rules_are_no_problems_and_no_keys(sheet, keys):
    assert [(item.text, item.answer) for item in read_pasted(sheet).items] == list(
        zip([SQUARE, CIRCLE], keys, strict=True)
    )


@pytest.mark.parametrize(
    "sheet, questions",
    [
        ("Use π = 3.14.\n1. A circle has radius 2 m.\na) Find its area.\nPaint is $3 per m².\nb) Find the cost.\n"
         "Answers\n1a) 12.56\n1b) $37.68",
         [("A circle has radius 2 m. (a) Find its area. Paint is $3 per m². (b) Find the cost. Use π = 3.14.",
           "12.56; $37.68")]),
        ("1．圆的半径是2米。\n（1）周长是多少？\n（2）面积是多少？",
         [("圆的半径是2米。(1) 周长是多少？(2) 面积是多少？", None)]),
        ("1. Find the area of each square.\na) side 2 m\nb) side 3 m",
         [(f"Find the area of the square: {part} m", None) for part in ("(a) side 2", "(b) side 3")]),
        ("1. A square has side 2 m.\na) Find its area.\nb) Explain why.",
         [(f"A square has side 2 m. {part}.", None) for part in ("(a) Find its area", "(b) Explain why")]),
        ("1. A square has side 2 m.\na) Find its area.\nAnswer: 4\nb) Find its perimeter.",
         [("A square has side 2 m. (a) Find its area.", "4"),
          ("A square has side 2 m. (b) Find its perimeter.", None)]),
        ("1. Select all the ratios equal to 2:1.\na. 4:2\nb. The ratio of 6 red counters to 3 blue ones",
         [("Select all the ratios equal to 2:1. a. 4:2 b. The ratio of 6 red counters to 3 blue ones", None)]),
    ],
)  # fmt: skip
def test_parts_keep_their_letters_and_stay_together_where_they_share_numbers(sheet, questions):
    assert [(item.text, item.answer) for item in with_parts_together(read_pasted(sheet).items)] == questions


def test_a_questions_own_titles_and_hints_stay_in_it():
    sheet = "1. Tiles come in packs.\n\nSpecial offer\n12 tiles for £18\n\nFind the cost of 60.\n[Hint: count packs]"
    whole = "Tiles come in packs. Special offer 12 tiles for £18 Find the cost of 60. [Hint: count packs]"
    assert [item.text for item in read_pasted(f"{sheet}\n2. {SQUARE}").items] == [whole, SQUARE]


def test_figures_in_a_ruled_grid_and_fonts_of_bitmaps():
    items = read("cards.pdf").items
    assert [(item.number, item.text) for item in items] == [
        *((number, "Find the area of the figure.") for number in range(1, 5)),
        (5, "A field is 2 1/2 km long and 3 km wide, and its floor is flat. Find its area in km²."),
    ]
    assert [len(item.pictures) for item in items] == [1, 1, 1, 1, 0]


@pytest.mark.parametrize("is_turned", [False, True])
def test_a_page_that_is_moved_trimmed_or_turned_reads_the_same(is_turned):
    writer, file = pypdf.PdfWriter(clone_from=FILES / "shapes.pdf"), BytesIO()
    page = writer.pages[0]
    width, height = float(page.mediabox.width), float(page.mediabox.height)
    turn = pypdf.Transformation().rotate(90).translate(height, 0) if is_turned else pypdf.Transformation()
    page.add_transformation(turn.translate(130, 170))
    width, height = (height, width) if is_turned else (width, height)
    page.mediabox = RectangleObject([100, 100, width + 190, height + 200])
    page.cropbox = RectangleObject([130, 170, width + 130, height + 170])
    page.rotation = 90 * is_turned
    writer.write(file)
    parsed = read_file(file.getvalue(), "a.pdf")
    assert listed(parsed) == listed(read("shapes.pdf"))
    sizes = [Image.open(BytesIO(each.items[0].pictures[0])).size for each in (parsed, read("shapes.pdf"))]
    assert sizes[0] == pytest.approx(sizes[1], abs=2)
