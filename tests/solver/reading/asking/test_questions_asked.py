import pytest

from solver.problem import Rounding
from solver.reading.reader import read_problem


def described(asked):
    return " ".join(filter(None, [asked.part, str(asked.unit) if asked.unit.powers else asked.kind, asked.form])) or "?"


@pytest.mark.parametrize(
    "text, asked",
    [
        ("A rug is 3 m by 2 m. (a) Find its area. (b) How much does it cost at $4 per m²?", "a area, b money"),
        ("A cube has edge 4 cm. Find (i) its volume (ii) its surface area.", "i volume, ii area"),
        (
            "A cone has r = 3 cm and h = 4 cm. 2.1 Find its volume. (3) 2.2 Find its slant height. (2)",
            "1 volume, 2 length",
        ),
        ("Find the volume of a sphere whose radius is (a) 7 cm (b) 3 m (c) 1 m.", "a volume, b volume, c volume"),
        ("Find the area of circles with radius 2, 3 and 5 cm.", "area, area, area"),
        ("Find the total area of circles with radius 2, 3 and 5 cm.", "area"),
        ("A cube has edge 3 cm. Find its volume. Also surface area", "volume, area"),
        ("A square has side 3 cm. Find its area. What if each side is doubled?", "area, area"),
        ("A square has side 3 cm. First find its area, then its diagonal.", "area, length"),
        ("In △ABC, AB = 5 and ∠A = 40°. Find BC, ∠C and sin B.", "length, angle, ?"),
        ("Find the area of a circle with radius 5 cm and its circumference.", "area, length"),
        ("Find the volume of a cylinder with radius 5 cm and height 2 cm.", "volume"),
        ("Find the difference between the area and the perimeter of a 3 by 4 rectangle.", "?"),
        ("A tank is 2 m by 1 m by 1 m. Give its volume in m³ and in litres.", "m^3, L"),
        ("A square has 15-yard sides. Perimeter = ____ ft Area = ____", "ft, area"),
        ("Find the midpoint of (2, 3) and (8, -1).", "x, y"),
        ("Find the gradient of the line joining R(-4, 1) to S(2, 9).", "?"),
        ("An angle is 71°. Find ⓐ its supplement and ⓑ its complement.", "a angle, b angle"),
        ("P is (1, 2) and Q is (4, 6). Find the midpoint of PQ and the length of PQ.", "x, y, length"),
        ("A rod runs from (1, 2) to (4, 6). Where is its centre, and how long is it?", "x, y, ?"),
        ("R is (1, 2) and S is (4, 6). M is the middle of RS. Give its coordinates.", "x, y"),
        ("Find the x-coordinate of the midpoint of (2, 3) and (8, -1).", "?"),
        ("Two squares have sides 2 cm and 3 cm. Find the ratio of their areas.", "count ratio"),
        ("A rectangle is twice as long as wide, with area 98 m². Find its dimensions.", "?, ?"),
        ("The angles of a triangle are in the ratio 1 : 2 : 3. Find all three angles.", "angle, angle, angle"),
        ("Two tangents meet at 90°, and the radius is 4 cm. How long is each tangent?", "?"),
        ("Two cubes hold 16 m³ in all. How long is each edge?", "?"),
        ("In △PQR, PQ = 4 cm and ∠Q = 90°. Determine, with reasons, the length of QR.", "length"),
        ("In △PQR, ∠P = 40°. Find ∠Q, and state the properties you use.", "angle"),
        ("Two corresponding angles are (2x)° and (x + 9)°. Find the size of each angle.", "angle"),
        ("A cube has edge 2 m. Calculate:\n1. its volume\n2. its surface area", "1 volume, 2 area"),
        ("A rug is 3 m by 2 m and I need help: it is not square. What is its area?", "area"),
        ("We wrap tape round a tree and get 90 inches. Find its diameter.", "length"),
        ("5 boys, each of 1 m³, get into a pool of 9 m². How many cm does it rise?", "cm"),
        ("Use layers to find volume. A box is 8 cubes by 2 cubes. How many cubes touch the table?", "count"),
        ("Turf is $2 a roll. If Al pays only for what he lays, what is the bill?", "money"),
        ("the length and width of a field are 9 m and 4 m . its area is ( in ares )", "are"),
        ("Find each angle of a regular octagon.", "angle"),
        ("A rug is 3 m by 2 m. Find its area. Is it more than 5 m²?", "area, ?"),
        ("一个圆柱底面半径3厘米，高5厘米，求：（1）侧面积；（2）体积。", "1 area, 2 volume"),
        ("在△ABC中，AB=5，∠A=40°。求∠B、BC和AC的长。", "angle, length, length"),
        ("A(1, 2)，B(5, 8)，求线段AB中点的坐标。", "x, y"),
        ("两个锐角的度数比是4:11，这两个锐角各是多少度？", "deg, deg"),
        ("车轮直径60厘米，滚一圈前进多少米？滚50圈呢？", "m, m"),
        ("一块地的2/9种大豆，1/3种玉米，剩下的占几分之几？", "count"),
    ],
)
def test_each_value_is_asked_once(text, asked):
    assert ", ".join(map(described, read_problem(text).asked)) == asked


@pytest.mark.parametrize(
    "words",
    [
        "Find the perimeter. Explain how you know.",
        "Find the perimeter. Show your work.",
        "Do not find the area. Find the perimeter.",
        "Find the perimeter. Give your answer in metres.",
        "Find the perimeter. Express your answer as a common fraction.",
        "Find the perimeter of what is left.",
        "Find the perimeter. Can you help me?",
        "(a) Find the perimeter. (b) Draw the rug.",
        "To find how far it is round, Ann walks along it. Find the perimeter.",
    ],
)
def test_an_instruction_is_not_a_value(words):
    (asked,) = read_problem(f"Name: ____ A rug is 3 m by 2 m. {words}").asked
    assert asked.label.startswith("perimeter")


def test_a_heading_is_not_a_second_question():
    (asked,) = read_problem("Find the missing side, to 1 d.p. In △ABC, AB = 3 cm and BC = 5 cm. Find AC.").asked
    assert asked.label == "AC"


def test_spans_and_labels_are_the_texts_own_words():
    problem = read_problem("A rug is 3 m by 2 m. Find the area of the rug in cm². How many 1 m mats cover it?")
    assert [(asked.label, problem.words_at(asked.span)) for asked in problem.asked] == [
        ("area of the rug", "Find the area of the rug in cm²."),
        ("how many 1 m mats cover it", "How many 1 m mats cover it?"),
    ]


@pytest.mark.parametrize(
    "question, roundings",
    [
        ("(a) Find AC. Give your answer to 1 d.p. (b) Find ∠C.", [1, None]),
        ("(a) Find AC. (b) Find ∠C. Give your answers to 2 decimal places.", [2, 2]),
        ("Find AC to the nearest tenth and ∠C to the nearest degree.", [1, 0]),
        ("Find ∠C and AC. Round sides to the nearest hundredth and angles to the nearest degree.", [0, 2]),
        ("Find AC in metres, to the nearest centimetre.", [2]),
    ],
)
def test_each_value_has_its_own_rounding(question, roundings):
    problem = read_problem(f"In △ABC, AB = 5 cm and BC = 7 cm. {question}")
    expected = [None if digits is None else Rounding("places", digits) for digits in roundings]
    assert [problem.rounding_of(asked) for asked in problem.asked] == expected
