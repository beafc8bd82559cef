import pytest

from solver.reading.reader import read_problem


@pytest.mark.parametrize(
    "text, code, words",
    [
        ("A square has side [?] cm. Find its area.", "lost", "[?]"),
        ("A square has side 1S cm. Find its area.", "number", "1S"),
        ("A square has side 1 2 cm. Find its area.", "number", "1 2"),
        ("A square has side 1m5. Find its area.", "number", "5"),
        ("A square has side sevn cm. Find its area.", "number", "sevn"),
        ("A square has side 0.333... m. Find its area.", "number", "0.333..."),
        ("A rug is 3,5 m by 2,125 m. Find its area.", "number", "2,125"),
        ("A field is 3 chains long and 200 m wide. Find its area.", "unit", "3 chains"),
        ("A rug is 3 m by 2 m. Find its area in tatami.", "unit", "tatami"),
        ("A rug is 3 m by 2 m. Find its perimeter in litres.", "unit", "litres"),
        ("A bin is 2 m by 1 m by 1 m. How many bushels does it hold?", "unit", "bushels"),
        ("A sector has radius 6 cm and angle 2 radians. Find its area.", "unit", "radians"),
        ("A road is 40 km long. Take 5 miles = 8 km. How many miles is it?", "unit", "5 miles = 8 km"),
        ("A jug holds 3 pints. How many litres is that?", "unit", "pints"),
        ("A circle has radius 4 m. Find its area to the nearest tenht.", "rounding", "to the nearest tenht"),
        ("An angle is 35.27°. Find its complement to the nearest minute.", "rounding", "nearest minute"),
    ],
)
def test_what_is_not_understood_is_named(text, code, words):
    problem = read_problem(text)
    assert [(doubt.code, problem.words_at(doubt.span).strip()) for doubt in problem.doubts] == [(code, words)]


@pytest.mark.parametrize(
    "text",
    [
        "A room is 12 paces long and 8 paces wide. Find its area.",
        "A quilt is 6 patches long. Each patch is an 8-inch square. How long is it in feet?",
        "A ball has radius 3 cm. What area is coated in glitter?",
        "A tank is 2 m by 1 m by 1 m. How many litres does it hold? (1 m³ = 1000 L)",
        "On a map 1 cm = 5 km. How far is 3 cm?",
        "A jug holds 3 gallons. How many pints is that?",
        "A room 3 m by 2 m is tiled all round to a height of 1 m. Find the tiled area.",
        "半径是7厘米，求面积（结果保留π）。",
    ],
)
def test_ordinary_words_raise_no_doubt(text):
    assert not read_problem(text).doubts


def test_doubts_are_rare_in_the_bank(bank_rows):
    doubted = [row.text for row in bank_rows if row.answers and read_problem(row.text).doubts]
    assert len(doubted) <= 0.002 * len(bank_rows), doubted


@pytest.mark.parametrize(
    "text",
    [
        "Earth from a well 2 m wide is spread evenly round it to form a bank. Find its height.",
        "A pond is 5 m square. A string goes right round it to scare off herons. How long is it?",
        "A rug is 3 m by 2 m. Find the lengths of its diagonal and its edge in turn.",
        "A disc is 3 m across. Find its area. Round to whole numbers.",
    ],
)
def test_everyday_words_are_no_unit_or_unread_rounding(text):
    assert not read_problem(text).doubts
