import re
from itertools import pairwise

import pytest

from data.rows import Expected, Row, bank
from geotutor.practice import TOPICS
from geotutor.practice.choosing import next_exercise
from geotutor.practice.demands import Depth, is_daunting, needs_roots, outline
from geotutor.practice.grades import DEFAULT_GRADES
from geotutor.practice.shelf import checked_execution, reads_well
from kg.formulas import FORMULAS
from solver.trees.nodes import Call, walk
from solver.trees.parser import parse_tree


def all_at(level):
    return dict.fromkeys(FORMULAS, level)


def test_a_topic_opens_with_no_spare_number_and_no_large_answer():
    for seed in range(3):
        exercise = next_exercise({}, DEFAULT_GRADES[5], "zh", seed, topic=TOPICS["decimal-sides"])
        assert not is_daunting(next(row for row in bank() if row.text == exercise.origin))


def test_grades_grow_to_every_formula():
    assert list(DEFAULT_GRADES) == list(range(3, 11))
    assert all(lower < higher for lower, higher in pairwise(DEFAULT_GRADES.values()))
    assert DEFAULT_GRADES[10] == FORMULAS.keys()


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("level", [0.1, 0.6, 0.99])
def test_a_ten_year_old_gets_no_cones_or_roots(language, level):
    for seed in range(12):
        execution = next_exercise(all_at(level), DEFAULT_GRADES[5], language, seed).execution
        assert execution.problem.language == language
        assert outline(str(execution.tree))[0] <= DEFAULT_GRADES[5]
        assert not needs_roots(execution.tree) and not re.search(r"\bcones?\b|锥|π", execution.problem.text)


@pytest.mark.parametrize(
    "tree, expected",
    [
        ("sqrt({49})", True),
        ("{8} ^ (1 / 3)", True),
        ("solve(square_area(x), {49})", True),
        ("solve(rectangle_area(x, x + {2}), {48})", True),
        ("solve(rectangle_area(x, {6}), {48})", False),
        ("square_area(solve(square_perimeter(x), {20}))", False),
    ],
)
def test_needs_roots(tree, expected):
    assert needs_roots(parse_tree(tree)) == expected


def test_outline_agrees_with_the_parser(bank_rows):
    for row in bank_rows:
        calls = [node.name for _, node in walk(parse_tree(row.tree)) if isinstance(node, Call)]
        formulas, depth = outline(row.tree)
        assert formulas == set(calls) & FORMULAS.keys()
        assert not calls or (depth == Depth.ONE_FORMULA) == (len(calls) == 1 and calls != ["solve"])


@pytest.mark.parametrize("level, depth", list(zip([0.1, 0.55, 0.925], Depth, strict=True)))
def test_the_weakest_skill_at_a_fitting_depth(level, depth):
    exercise = next_exercise(all_at(0.99) | {"triangle_area": level}, DEFAULT_GRADES[6], "en", 1)
    formulas, found = outline(str(exercise.execution.tree))
    assert exercise.skill == "triangle_area" and exercise.skill in formulas and found == depth


def test_ties_fall_at_random_and_the_seed_decides():
    first, again = ([next_exercise({}, DEFAULT_GRADES[4], "en", seed) for seed in range(10)] for _ in range(2))
    assert len({exercise.skill for exercise in first}) > 3
    assert [one.execution.problem for one in first] == [one.execution.problem for one in again]


def test_recent_origins_are_avoided():
    recent = []
    for _ in range(6):
        recent.append(next_exercise({}, ["circle_area"], "zh", 0, recent=recent).origin)
    assert len(set(recent)) == 6


@pytest.mark.parametrize("formulas", [[], ["no_such_formula"]])
def test_no_formulas_give_no_exercise(formulas):
    assert next_exercise({}, formulas, "en", 0) is None


def test_teachers_problems_come_some_of_the_time_if_they_fit(run):
    fits = run("Our class garden is a square of side 7 m. Find its area.", "square_area({7})")
    others = [
        run("A square has area 49 m². Find its side.", "solve(square_area(x), {49})"),
        run("A ball has radius 3 cm. Find its volume.", "sphere_volume({3})"),
        run("正方形的边长是7米，求它的面积。", "square_area({7})"),
    ]
    origins = [next_exercise({}, DEFAULT_GRADES[4], "en", seed, [fits, *others]).origin for seed in range(20)]
    assert 4 < origins.count(fits.problem.text) < 16
    assert not {other.problem.text for other in others} & set(origins)


@pytest.mark.parametrize(
    "text, language, fit",
    [
        ("A wheel has radius 7 cm. Find its circumference. (Use π = 22/7.)", "en", True),
        ("area of rhombus d1=12 d2=7", "en", False),
        ("A square has side 5 cm. Find its perimiter.", "en", False),
        ("A square has side 5 cm. My friend got 20 for the area. What is it?", "en", False),
        ("A square has side 5 cm. Find its area. A) 10 B) 20 C) 25.", "en", False),
        ("The diagram shows a square of side 5 cm. Find its area.", "en", False),
        ("正方形的边长是7米，它的面积是（ ）平方米。", "zh", True),
        ("正方形边长7米面积多少", "zh", False),
        ("正方形的边长是7米，面积怎么算啊？", "zh", False),
    ],
)
def test_reads_well(text, language, fit):
    assert reads_well(text, language) == fit


@pytest.mark.parametrize(
    "tree, answer, kept",
    [("square_area({5})", 25, True), ("square_area({5})", 20, False), ("square_area({6})", 36, False)],
)
def test_a_row_must_give_its_stored_answer(tree, answer, kept):
    row = Row("A square has side 5 cm. Find its area.", "en", tree, (Expected(answer),))
    assert bool(checked_execution(row)) == kept
