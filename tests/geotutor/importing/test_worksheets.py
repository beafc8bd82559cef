import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from geotutor.importing import read_file, read_pasted
from geotutor.practice.shelf import reads_well
from solver.errors import InputError

SQUARE, CIRCLE = "A square has side 5 cm. Find its area.", "A circle has radius 2 m. What is its area?"
CHINESE = "长方形长8米，宽5米，求它的面积。"

MESSY = """\
Year 6 Maths: Area and Perimeter, Worksheet 3
Name: ______________   Date: __________   Class: 6B

Answer all the questions. Show your working. Use π = 3.14.

Section A
Find the area of each circle. Round to 1 decimal place.
1. radius 5 cm        2. diameter 12 m

Find the perimeter of each shape.
3) A square with side 9 cm.

Section B: Word problems
4. A garden is 12 m long and 8 m wide.
   (a) Find its perimeter.                  [2 marks]
   Turf costs $4 per m².
   (b) How much does it cost to turf it?
5. Priya cuts a square from a sheet of card. Its side, in centimetres, is
12. Find its area.
   Answer: ____________ cm²
6. A pizza of radius 10 cm is cut into 8 slices.
Find the area of each slice.
7. A cube has edge 3 cm. What is its volume?
   a) 9 cm³   b) 27 cm³   c) 54 cm³

Page 1 of 2

Questions 8 and 9 are about a tank 50 cm by 20 cm by 30 cm.
8. Find its volume.
9. How many litres does it hold?

Challenge
10. A square has side 11. Find (a) its area and (b) its perimeter.

Good luck!

ANSWERS
1. 78.5 cm²  2. 113.0 m² 3. 36 cm
4a) 40 m  4b) $384
5. 144
7. b
8. 30,000 cm³
10. (a) 121 (b) 44
11. 99
"""

MESSY_CHINESE = """\
人教版六年级上册数学第五单元《圆》练习题
班级：________ 姓名：________ 得分：______
（时间：40分钟 满分：100分）
一、填空题。（每空2分，共10分）
1.一个圆的半径是3厘米，它的周长是（    ）厘米。
2.5个边长2厘米的正方形的面积一共是（    ）平方厘米。
二、选择题。
1、一个正方形的边长是4米，面积是（  ）。
A. 8平方米  B. 16平方米  C. 12平方米
三、求下列各圆的面积。（π取3.14）
（1）r＝4厘米　　（2）d＝10分米
四、解决问题。（每题5分）
1．一块长方形菜地，长12米，宽8米。
（1）它的面积是多少平方米？
（2）四周围上篱笆，篱笆长多少米？
2．一个圆形花坛的直径是10米，在它的周围修一条宽1米的
小路，小路的面积是多少平方米？
答：____________

参考答案
一、1.18.84  2.20
二、1.B
三、（1）50.24平方厘米 （2）78.5平方分米
四、1.（1）96平方米（2）40米
2.34.54平方米
"""


def texts(sheet):
    parsed = read_pasted(sheet)
    assert not parsed.skipped
    return [item.text for item in parsed.items]


def test_a_messy_worksheet():
    parsed = read_pasted(MESSY)
    assert [(item.number, item.text, item.answer) for item in parsed.items] == [
        (1, "Find the area of the circle: radius 5 cm. Round to 1 decimal place. Use π = 3.14.", "78.5 cm²"),
        (2, "Find the area of the circle: diameter 12 m. Round to 1 decimal place. Use π = 3.14.", "113.0 m²"),
        (3, "Find the perimeter of the shape: A square with side 9 cm.", "36 cm"),
        (4, "A garden is 12 m long and 8 m wide. Find its perimeter.", "40 m"),
        (4, "A garden is 12 m long and 8 m wide. Turf costs $4 per m². How much does it cost to turf it?", "$384"),
        (5, "Priya cuts a square from a sheet of card. Its side, in centimetres, is 12. Find its area.", "144"),
        (6, "A pizza of radius 10 cm is cut into 8 slices. Find the area of each slice. Use π = 3.14.", None),
        (7, "A cube has edge 3 cm. What is its volume? a) 9 cm³ b) 27 cm³ c) 54 cm³", "b"),
        (8, "A tank 50 cm by 20 cm by 30 cm. Find its volume.", "30,000 cm³"),
        (9, "A tank 50 cm by 20 cm by 30 cm. How many litres does it hold?", None),
        (10, "A square has side 11. Find its area", "121"),
        (10, "A square has side 11. Find its perimeter.", "44"),
    ]  # fmt: skip
    assert [(fault.number, "“99”" in fault.reason.zh) for fault in parsed.skipped] == [(11, True)]
    assert {MESSY.split("\n")[0], "Challenge", "Page 1 of 2"} < set(parsed.left_out)


def test_a_messy_chinese_worksheet():
    parsed = read_pasted(MESSY_CHINESE)
    assert [(item.number, item.text, item.answer) for item in parsed.items] == [
        (1, "一个圆的半径是3厘米，它的周长是（ ）厘米。", "18.84"),
        (2, "5个边长2厘米的正方形的面积一共是（ ）平方厘米。", "20"),
        (1, "一个正方形的边长是4米，面积是（ ）。A. 8平方米 B. 16平方米 C. 12平方米", "B"),
        (1, "求圆的面积：r＝4厘米。（π取3.14）", "50.24平方厘米"),
        (2, "求圆的面积：d＝10分米。（π取3.14）", "78.5平方分米"),
        (1, "一块长方形菜地，长12米，宽8米。它的面积是多少平方米？", "96平方米"),
        (1, "一块长方形菜地，长12米，宽8米。四周围上篱笆，篱笆长多少米？", "40米"),
        (2, "一个圆形花坛的直径是10米，在它的周围修一条宽1米的小路，小路的面积是多少平方米？", "34.54平方米"),
    ]
    assert not parsed.skipped


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_it_reads_the_same_however_it_was_saved(encoding, newline):
    assert read_file(MESSY_CHINESE.replace("\n", newline).encode(encoding), "练习.txt") == read_pasted(MESSY_CHINESE)


@pytest.mark.parametrize(
    "label",
    ["{}. ", "{})", "({}) ", "Q{} ", "Q{}. ", "Question {}: ", "Question {}\n", "{}\t", "{} ", "{}、", "第{}题 ",
     "2.{} ", "#{} ", "**{}.** ", "Exercise {}. ", "- ", "• ", ""],
)  # fmt: skip
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_any_numbering(label, gap):
    sheet = gap.join(["Area practice", label.format(1) + SQUARE, label.format(2) + CIRCLE])
    assert [(item.number, item.text) for item in read_pasted(sheet).items] == [(1, SQUARE), (2, CIRCLE)]


@pytest.mark.parametrize(
    "sheet, expected",
    [
        (f"1. {SQUARE} 2. {CIRCLE}", [SQUARE, CIRCLE]),
        ("1. A square has side 2. Find its area.", ["A square has side 2. Find its area."]),
        ("1.5 m of ribbon costs $3. What do 4 m cost?", ["1.5 m of ribbon costs $3. What do 4 m cost?"]),
        ("A square has\nside 5 cm.\nFind its area.\n\n" + CIRCLE, [SQUARE, CIRCLE]),
        ("1. A square has side 5\nm. Find its area.", ["A square has side 5 m. Find its area."]),
        ("A square has side 5 cm.\n\nFind its area.", [SQUARE]),
        (f"{SQUARE}\nhello\n{CIRCLE}\nWho won?\n{CHINESE}", [SQUARE, "hello", CIRCLE, "Who won?", CHINESE]),
        ("circle r=5 area\nsquare side 4 perimeter", ["circle r=5 area", "square side 4 perimeter"]),
        (f"{CIRCLE}\nUse 22/7 for π.\n{SQUARE}", [f"{CIRCLE} Use 22/7 for π.", SQUARE]),
        (f"Use π = 3.14.\n1. {CIRCLE} Take π as 3.\n2. {SQUARE}", [f"{CIRCLE} Take π as 3.", SQUARE]),
        (f"Find the area of each cube.\n1. edge 2 m\n2. {CIRCLE}", ["Find the area of the cube: edge 2 m", CIRCLE]),
        ("Find the volume of each cube:\n• a = 2\n• a = 5", [f"Find the volume of the cube: a = {n}" for n in "25"]),
        ("# Area of circles\n1. r = 3\n# Volume of cubes\n1. a = 2",
         ["Area of circles: r = 3", "Volume of cubes: a = 2"]),
        ("Find the area.\nCircles\n1. r = 3 m", ["Circles. Find the area: r = 3 m"]),
        ("7. Find the area of a square of side\na. 3 m\nb. 4 m\nc. 5 m",
         [f"Find the area of a square of side: {n} m" for n in "345"]),
        ("1. A box is 2 m each way.\na) It is full. Find\n(i) its volume\n(ii) its surface\nb) Double (a).",
         [f"A box is 2 m each way. {rest}"
          for rest in ("It is full. Find its volume", "It is full. Find its surface", "Double (a).")]),
        (f"A field is 40 m by 25 m.\n1. What is its area?\n2. {CIRCLE}",
         ["A field is 40 m by 25 m. What is its area?", CIRCLE]),
        ("Find each area.\n1) a square of side 6 in          3) a circle of radius 9 in\n2) a square of side 5 in",
         [f"Find each area: a {shape} in" for shape in ("square of side 6", "circle of radius 9", "square of side 5")]),
        (f"3a. {SQUARE}\n3b. Find its perimeter.", [SQUARE, "A square has side 5 cm. Find its perimeter."]),
        (f"Question 1 (3 marks)\n{SQUARE}\nQuestion 2 [2 marks]\n{CIRCLE}", [SQUARE, CIRCLE]),
        (f"1. {SQUARE}\n2. Why has a cube its name?", [SQUARE, "Why has a cube its name?"]),
        (f"1. {SQUARE}\nBonus: {CIRCLE}", [SQUARE, f"Bonus: {CIRCLE}"]),
        ("圆的半径是2米，求：（1）周长；（2）面积。", ["圆的半径是2米，求：周长", "圆的半径是2米，求：面积。"]),
        ("1. Sides (a) and (b) are 3 m and 4 m. Find the area.", ["Sides (a) and (b) are 3 m and 4 m. Find the area."]),
        ("1. Find the area of this rectangle.\nLength 5 m, width 3 m.\n2. " + CIRCLE,
         ["Find the area of this rectangle. Length 5 m, width 3 m.", CIRCLE]),
        ("1. Which has 3 sides?\nA. square\nB. triangle\n2. " + CIRCLE,
         ["Which has 3 sides? A. square B. triangle", CIRCLE]),
    ],
)  # fmt: skip
def test_where_problems_start_and_what_they_take(sheet, expected):
    assert texts(sheet) == expected


@pytest.mark.parametrize(
    "sheet",
    [
        f"{SQUARE}\nAnswer: 25\n\n{CIRCLE}\nAns = 4π",
        f"1. {SQUARE} (Answer: 25)\n2. {CIRCLE} [ans: 4π]",
        f"1. {SQUARE}\n答案：25\n2. {CIRCLE}\n【答案】4π",
        f"1. {SQUARE}\nAnswer:\n25\n2. {CIRCLE}\n答案：\n4π",
        f"1. {SQUARE}\n2. {CIRCLE}\nAnswers: 1) 25; 2) 4π",
        f"Area (with answers)\n1. {SQUARE}\n2. {CIRCLE}\nArea - Answer Key\n2. 4π\n1. 25",
        f"{SQUARE}\n{CIRCLE}\n\nAnswers\n25\n4π",
        f"1. {SQUARE}\n2. {CIRCLE}\nAnswer key:\n1 25\n2 4π",
        f"{SQUARE}\t25\n{CIRCLE}\t4π",
    ],
)
def test_answers_find_their_problems(sheet):
    parsed = read_pasted(sheet)
    assert [(item.text, item.answer) for item in parsed.items] == [(SQUARE, "25"), (CIRCLE, "4π")]
    assert not parsed.skipped


@pytest.mark.parametrize(
    "sheet, number, cause",
    [
        (f"1. {SQUARE}\n2.\n3. {CIRCLE}", 2, "no text"),
        (f"1. {SQUARE}\n2. {'How long? ' * 300}\n3. {CIRCLE}", 2, "2,000 characters"),
        (f"Paint costs $7 a tin.\n1. {SQUARE}\n2. {CIRCLE}", 0, "Paint costs $7"),
        (f"{SQUARE}\n{CIRCLE}\nAnswers\n25", 0, "“25”"),
    ],
)
def test_what_is_not_taken_is_reported_and_costs_nothing_else(sheet, number, cause):
    parsed = read_pasted(sheet)
    assert [(item.text, item.answer) for item in parsed.items] == [(SQUARE, None), (CIRCLE, None)]
    (fault,) = parsed.skipped
    assert fault.number == number and cause in fault.reason.en


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("parts", ["Find (a) its volume and (b) its area.", "(i) Find its volume. (ii) Find its area."])
def test_a_problem_with_parts_stays_whole_in_a_list_without_numbers(gap, parts):
    wanted = [SQUARE, f"A can has radius 5 cm and height 18 cm. {parts}", CIRCLE]
    assert texts(gap.join(wanted)) == wanted


@pytest.mark.parametrize("label, gap", [("{}. ", "\n"), ("", "\n\n"), ("", "\n")])
def test_the_banks_problems_come_back_from_a_list(bank_rows, label, gap):
    wanted = [
        row.text for row in bank_rows if reads_well(row.text, row.lang) and not re.search(r"[(（][a1]|[_ⓐ]", row.text)
    ]
    sheet = gap.join(label.format(number) + text for number, text in enumerate(wanted, 1))
    assert texts(sheet) == [" ".join(text.split()) for text in wanted]


@settings(max_examples=150)
@given(
    st.lists(
        st.sampled_from([*MESSY.split("\n"), *MESSY_CHINESE.split("\n"), "(a)", "1.", "答案", "一、"]), max_size=12
    )
)
def test_lines_in_any_order_give_items_or_a_reason(lines):
    try:
        parsed = read_pasted("\n".join(lines))
    except InputError as error:
        assert error.code == "empty"
    else:
        assert all(item.text.strip() for item in parsed.items) and (parsed.items or parsed.skipped)
