from dataclasses import replace

import pytest

from solver.reading.parts import single_questions
from solver.reading.reader import read_problem


@pytest.mark.parametrize(
    "text, parts",
    [
        (
            "Find the area and perimeter of a square with side 9 m.",
            ["Find the area of a square with side <n> m.", "Find the perimeter of a square with side <n> m."],
        ),
        (
            "Find the area of a circle with radius 5 cm. Then find its circumference.",
            ["Find the area of a circle with radius <n> cm.", "A circle with radius <n> cm. Find its circumference."],
        ),
        (
            "A cube has edge 4 cm. (a) Find its volume. Give your answer in mL. (b) Find its surface area.",
            [
                "A cube has edge <n> cm. Find its volume. Give your answer in mL.",
                "A cube has edge <n> cm. Find its surface area.",
            ],
        ),
        (
            "A square has side 7 cm. Find its area. A circle has radius 3 cm. Find its area.",
            ["A square has side <n> cm. Find its area.", "A circle has radius <n> cm. Find its area."],
        ),
        (
            "Find the area and the perimeter. A rug is 5 m by 3 m.",
            ["Find the area. A rug is <n> m by <n> m.", "Find the perimeter. A rug is <n> m by <n> m."],
        ),
        (
            "A cube has edge 4 cm. Find its volume. How many litres is that?",
            ["A cube has edge <n> cm. Find its volume."] * 2,
        ),
        (
            "菜地长28米，宽15米，它的周长和面积各是多少？",
            [f"菜地长<n>米,宽<n>米,它的{noun}是多少?" for noun in ("周长", "面积")],
        ),
    ],
)
def test_each_question_stands_alone(text, parts):
    assert [part.masked for part in single_questions(read_problem(text))] == parts


@pytest.mark.parametrize(
    "text, leaves",
    [
        ("A lawn is 5 m by 5 m. a) Find its area. b) At $5 per m², find the cost.", ["{5} {5@2}", "{5} {5@2} {5@3}"]),
        (
            "A cone has radius 3 cm and height 4 cm. Find its volume. What if the height is 9 cm?",
            ["{3} {4}", "{3} {9}"],
        ),
        ("A cone has radius 3 cm. Find its base area. What if it is 2 cm wider?", ["{3}", "{3} {2}"]),
        ("Find the area of a sector of radius 6 if its angle is (i) 30° (ii) 6°.", ["{6} {30}", "{6} {6@2}"]),
    ],
)
def test_a_part_keeps_the_wholes_leaves(text, leaves):
    parts = single_questions(read_problem(text))
    assert [" ".join(str(given.leaf).split("[")[0] for given in part.givens) for part in parts] == leaves


def test_a_doubt_about_one_answers_unit_stays_with_it():
    parts = single_questions(read_problem("A rug is 3 m by 2 m. Find its area in tatami. Find its perimeter."))
    assert [len(part.doubts) for part in parts] == [1, 0]


def test_a_reading_that_a_person_changed_is_left_whole():
    problem = read_problem("A rug is 3 m by 2 m. Find its area and perimeter.")
    changed = replace(problem, givens=problem.givens[:1])
    assert single_questions(changed) == [changed]


def test_the_parts_of_bank_rows_add_up_to_the_whole(bank_rows):
    several = [read_problem(row.text) for row in bank_rows if len(row.answers) > 1]
    assert len(several) > 20
    for problem in several:
        parts = single_questions(problem)
        assert sum((part.asked for part in parts), ()) == problem.asked
        for part in parts:
            assert part.masked.count("<n>") == len(part.givens) == len(set(part.givens))
