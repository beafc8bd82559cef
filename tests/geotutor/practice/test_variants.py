import math
import re
from dataclasses import replace

import pytest

from geotutor.practice.variants import NoVariant, passes_checks, variant_of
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
        ("A circle has area 49π cm². Find its radius.", "solve(circle_area(x), {49pi})", r" (25|36|64|81|100)π cm²"),
    ],
)
def test_numbers_keep_their_style(run, text, tree, pattern):
    found = variants(run(text, tree), 12)
    assert found and all(re.search(pattern, variant.problem.text) for variant in found)


@pytest.mark.parametrize(
    "text, tree, code",
    [
        ("A square has side 5 cm. Find its area. A) 10 B) 20 C) 25", "square_area({5})", "choices"),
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
