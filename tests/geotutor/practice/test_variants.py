import math
import re
from dataclasses import replace

import pytest

from geotutor.practice.variants import NoVariant, answer_of, passes_checks, variant_of, variants_of
from solver.explaining.final_answers import final_answers
from solver.reading.reader import read_problem
from solver.trees.execution import Execution

# The text, its tree, and what must hold of a variant's givens.
KEPT = [
    (
        "A right triangle has sides 6 cm, 8 cm and 10 cm. Find its area.",
        "triangle_area({6}, {8})",
        lambda a, b, c: a * a + b * b == c * c,
    ),
    (
        "A right triangle has sides 6, 8 and 10. Find its area.",
        "triangle_area({6}, {8})",
        lambda a, b, c: a * a + b * b == c * c,
    ),
    (
        "圆锥底面半径6厘米，高8厘米，母线10厘米，求体积。",
        "cone_volume({6}, {8})",
        lambda r, h, s: r * r + h * h == s * s,
    ),
    (
        "A regular hexagon has side 30 cm and apothem 26 cm. Find its area.",
        "6 * triangle_area({30}, {26})",
        lambda s, a: math.isclose(a / s, 0.866, rel_tol=0.001),
    ),
    (
        "A trapezoid has bases 10 m and 22 m, legs 10 m and height 8 m. Find its area.",
        "trapezoid_area({10}, {22}, {8})",
        lambda a, b, leg, h: ((b - a) / 2) ** 2 + h * h == leg * leg,
    ),
    (
        "A rug is 6 m by 4 m and covers 24 m². Find its perimeter.",
        "rectangle_perimeter({6}, {4})",
        lambda a, b, area: a * b == area,
    ),
    (
        "A triangle has angles of 50°, 55° and 75°. How much larger is the largest than the smallest?",
        "{75} - {50}",
        lambda a, b, c: a + b + c == 180 and a < b < c,
    ),
    (
        "Of 30 pupils, 18 are girls and 12 are boys. How many more girls are there than boys?",
        "{18} - {12}",
        lambda total, girls, boys: total == girls + boys and girls > boys,
    ),
    (
        "Of 40 beads, 22 are red, 15 are blue and the rest are green. How many are not red?",
        "{40} - {22}",
        lambda total, red, blue: red + blue < total,
    ),
    ("A wheel has radius 21 cm. Find its area. Use π = 22/7.", "circle_area({21})", lambda r: r % 7 == 0),
    (
        "Share 84 marbles among 6 children. How many each?",
        "{84} / {6}",
        lambda marbles, children: marbles % children == 0,
    ),
    (
        "48 eggs fill boxes of 6, and each box sells for $5. How much is made?",
        "{48} / {6} * {5}",
        lambda eggs, box, _: eggs % box == 0,
    ),
    ("A cube holds 125 cm³. Find its edge.", "solve(cube_volume(x), {125})", lambda v: round(v ** (1 / 3)) ** 3 == v),
    ("3 friends, Al, Bo and Cy, share 24 plums. How many each?", "{24} / {3}", lambda friends, _: friends == 3),
    ("A sign with 6 sides has edges of 15 cm. Find its perimeter.", "{6} * {15}", lambda sides, _: sides == 6),
    ("There are 12 inches in a foot. How many inches are in 5 feet?", "{12} * {5}", lambda inches, _: inches == 12),
    (
        "Ty reads 15 pages on each of the 5 school days of the week. How many pages is that?",
        "{15} * {5}",
        lambda _, days: days == 5,
    ),
    (
        "A shelf is 2 ft 6 in long and 9 in wide. Find its area.",
        "rectangle_area({2.5}, {9})",
        lambda length, _: length == 2.5,
    ),
    (
        "A path is 1 metre wide and 12 metres long. Find its area.",
        "rectangle_area({12}, {1})",
        lambda width, length: width == 1 < length,
    ),
    (
        "Is a 6 m by 5 m rug as large as a 10 m by 3 m one?",
        "compare({6} * {5}, {10} * {3})",
        lambda a, b, c, d, _: a * b == c * d,
    ),
    (
        "A 12 m ladder leans at 68° to the ground. How high does it reach?",
        "sine_opposite({12}, {68})",
        lambda _, angle: 10 <= angle <= 80 and angle not in (30, 45, 60),
    ),
    (
        "A ramp 10 m long rises at 30°. How high is its top?",
        "sine_opposite({10}, {30})",
        lambda ramp, angle: angle == 30 and ramp % 2 == 0,
    ),
    (
        "A 20 m wire rises at 35°. How high is its top? (sin 35° ≈ 0.57)",
        "{20} * {0.57}",
        lambda _, angle, stated, sine: (angle, stated, float(sine)) == (35, 35, 0.57),
    ),
    (
        "Find the distance from A(−3, 0) to B(5, −6).",
        "point_distance({-3}, {0}, {5}, {-6})",
        lambda a, b, c, d: a < 0 == b < c and d < 0 and math.hypot(c - a, d).is_integer(),
    ),
    (
        "A(1, 2), B(5, 5) and C(−2, 6) make a right angle at A. Find the length of AB.",
        "point_distance({1}, {2}, {5}, {5@2})",
        lambda a, b, c, d, e, f: (c - a) * (e - a) + (d - b) * (f - b) == 0,
    ),
    (
        "How far is P(−6, 8) from the origin?",
        "point_distance(0, 0, {-6}, {8})",
        lambda x, y: x < 0 < y and math.hypot(x, y).is_integer(),
    ),
    (
        "Two supplementary angles are in the ratio 3 : 7. Find the greater.",
        "180 * {7} / ({3} + {7})",
        lambda _, a, b: math.gcd(int(a), int(b)) == 1 and a < b and 180 * b % (a + b) == 0,
    ),
]


def variants(execution, count=6):
    return [variant for seed in range(count) if isinstance(variant := variant_of(execution, seed), Execution)]


@pytest.mark.parametrize("text, tree, holds", KEPT)
def test_relations_survive(run, text, tree, holds):
    found = variants(run(text, tree))
    assert found
    for variant in found:
        assert variant.problem.text != text
        assert holds(*(given.leaf.value for given in variant.problem.givens)), variant.problem.text


@pytest.mark.parametrize(
    "text, tree, pattern",
    [
        ("Find the area of a 9-inch square.", "square_area({9})", r"of (an (8|11)|a (6|7|10|12))-inch"),
        ("An 8 m rope is cut in half. How long is a piece?", "{8} / 2", r"^A (6|10|12) m"),
        ("Nine cats meet twelve dogs. How many animals meet?", "{9} + {12}", r"^[A-Z][a-z]+ cats meet [a-z]+ dogs"),
        ("A pen costs $2.50. What do 7 pens cost?", "{2.5} * {7}", r"\$\d\.\d0\."),
        ("A square field has sides of 2,400 m. Find its perimeter.", "square_perimeter({2400})", r" \d,\d00 m"),
        ("A square has diagonal 6√2 cm. Find its side.", "solve(square_diagonal(x), {6sqrt2})", r" [3-9]√2 cm"),
        ("A circle has area 49π cm². Find its radius.", "solve(circle_area(x), {49pi})", r" (25|36|64|81|100)π cm²"),
    ],
)
def test_numbers_keep_their_style(run, text, tree, pattern):
    found = variants(run(text, tree), 12)
    assert found and all(re.search(pattern, variant.problem.text) for variant in found)


@pytest.mark.parametrize(
    "text, tree, code",
    [
        ("A square has side 5 cm. Find its area. A) 10 B) 20 C) 30", "square_area({5})", "choices"),
        ("A square has side 5 cm and a rim of [?] cm. Find its area.", "square_area({5})", "unread"),
        (
            "The circle of radius 5 about (1, 2) meets (4, 6). Find the slope.",
            "slope({1}, {2}, {4}, {6})",
            "fixed_numbers",
        ),
        ("A circle is 10 cm across. Find its area.", "circle_area(5)", "typed_number"),
        ("六边形的内角和是多少度？", "polygon_angle_sum(6)", "fixed_numbers"),
        ("一堆钢管最上层15根，最下层34根，共20层。有多少根？", "trapezoid_area({15}, {34}, {20})", "fixed_numbers"),
        (
            "A triangle has sides 2 m, 3 m and 9 m. Find its perimeter.",
            "triangle_perimeter({2}, {3}, {9})",
            "failed_check",
        ),
    ],
)
def test_reasons(run, text, tree, code):
    assert variant_of(run(text, tree), 0) == NoVariant(code)


@pytest.mark.parametrize(
    "text, tree",
    [
        (
            "A trapezium has parallel sides 6 cm and 10 cm, and height 4 cm. Find its area.",
            "trapezoid_area({6}, {10}, {4})",
        ),
        ("A square has side 5 cm. Find its area.", "square_area({5})"),
        ("直角三角形的两条直角边是6厘米和8厘米，求斜边。", "hypotenuse({6}, {8})"),
        ("A rug is 3 m by 2 m. Find its area.", "rectangle_area({3}, {2})"),
    ],
)
def test_a_class_of_thirty_gets_twenty_answers(run, text, tree):
    original, drawn = run(text, tree), []
    for seed in range(30):
        drawn.append(variant_of(original, seed, [original, *drawn]))
    assert len(set(map(answer_of, drawn))) >= 20


def test_a_real_thing_keeps_a_likely_size_even_if_answers_repeat(run):
    table = run("A round table has a radius of 2 m. Find its area.", "circle_area({2})")
    assert {variant.problem.givens[0].leaf.value for variant in variants_of(table, 0)} == {3, 4, 5, 6}


@pytest.mark.parametrize(
    "text, tree",
    [
        ("A square has side 9 cm. Find its area. A) 18 cm² B) 36 cm² C) 81 cm² D) none of these", "square_area({9})"),
        ("圆的半径是4厘米，面积是（ ）平方厘米。A.8π B.16π C.4π D.64π", "circle_area({4})"),
    ],
)
def test_options_follow_the_answer_and_change_their_letters(run, text, tree):
    found = variants(run(text, tree), 8)
    letters = [final_answers(variant)[0].choice for variant in found]
    assert len(found) == 8 and all(letters) and len(set(letters)) > 1
    assert all(variant.problem == read_problem(variant.problem.text) for variant in found)


def test_parts_share_their_numbers_and_every_span_follows_the_text(run):
    text = "A lawn is an 8 m by 9 m rectangle with a rim of 3 zorps. (a) Find its area. (b) Find its perimeter."
    original = run(text, "both(rectangle_area({8}, {9}), rectangle_perimeter({8}, {9}))")
    found = list(variants_of(original, 0))[:40]
    assert {len(variant.problem.text) for variant in found} - {len(text)}
    for variant in found:
        a, b, _ = (given.leaf.value for given in variant.problem.givens)
        assert variant.problem == read_problem(variant.problem.text) and variant.values == [a * b, 2 * (a + b)]


def test_the_seed_decides(run):
    execution = run("A field is 24 m by 13 m. Find its area.", "rectangle_area({24}, {13})")
    first, again = ([variant.problem for variant in variants(execution)] for _ in range(2))
    assert first == again and len(set(first)) > 3


def test_the_stored_reading_is_kept(run):
    read = run("A circle has radius 6 cm. Find its area.", "circle_area({6})")
    stored = Execution(read.tree, replace(read.problem, pi="3"))
    variant = variant_of(stored, 0)
    assert variant.values == [3 * variant.problem.givens[0].leaf.value ** 2]


def test_every_bank_tree_has_a_variant_or_a_reason(bank_rows, execution_of):
    rows = bank_rows if len(bank_rows) > 500 else bank_rows[:150]
    made = 0
    for seed, row in enumerate(rows):
        original = execution_of(row)
        variant = variant_of(original, seed)
        if isinstance(variant, NoVariant):
            assert variant.reason.en and variant.reason.zh
            continue
        made += 1
        assert passes_checks(variant) and variant.tree != original.tree
        assert variant.problem.givens == read_problem(variant.problem.text).givens, row.text
        for old, new in zip(original.answers, variant.answers, strict=True):
            assert old.unit == new.unit
            if old.unrounded.is_integer() and variant.problem.pi in (None, "22/7"):
                assert new.unrounded == pytest.approx(round(new.unrounded)), variant.problem.text
    assert made > 0.8 * len(rows)
