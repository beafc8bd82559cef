"""What the corrections in force answer."""

import pytest
from sqlalchemy import event

from geotutor.corrections.annotation import annotation_from
from geotutor.corrections.history import ModelReading
from geotutor.corrections.mends import with_asked, with_number
from geotutor.service.recall import as_corrected, corrected
from solver.pipeline import solve_with_tree
from solver.reading.reader import read_problem

RIGHT = "circle_area(circle_radius({10}))"
MODEL = ModelReading(None, "v1")
RATIO = "Three shares are in the ratio {}:{}:{} and add up to 90. Find the largest."


@pytest.fixture
def correct(store):
    def correct(text, line, mend=lambda problem: problem):
        read = read_problem(text)
        store.corrections.overrule(store.accounts.local_actor(), read, annotation_from(mend(read), line), MODEL)

    return correct


def answer(store, text, model="1"):
    """`model` is the tree that the model is sure of."""

    def predict(texts):
        return [solve_with_tree(annotation_from(read_problem(one), model).tree, read_problem(one)) for one in texts]

    [solution] = corrected(store, [text], predict)
    return solution.status, solution.is_corrected, [round(answer.value, 2) for answer in solution.answers]


@pytest.mark.parametrize(
    "text, line, other, expected",
    [
        ("A pond is 10 m across. Find its area.", RIGHT, "2. a pond is 4 m  across, find its area", [12.57]),
        ("A 5 cm cube. Find its volume.", "cube_volume(5)", "An 8 cm cube. Find its volume.", [512]),
        ("圆的直径是10厘米，求面积。", RIGHT, "圆的直径是２０厘米,求面积", [314]),
        (RATIO.format(2, 3, 4), "{90} * {4} / ({2} + {3} + {4})", RATIO.format(1, 3, 5), [50]),
        ("A pond is 10 m across. Find its area.", "circle_area(5[m])", "A pond is 10 m across. Find its area", [78.54]),
    ],
)
def test_a_correction_answers_its_wording(store, correct, text, line, other, expected):
    correct(text, line)
    assert answer(store, other) == ("solved", True, expected)


@pytest.mark.parametrize(
    "text, line, other",
    [
        (RATIO.format(2, 3, 4), "{90} * {4} / ({2} + {3} + {4})", RATIO.format(7, 2, 3)),
        ("A pond is 10 m across. Find its area.", "circle_area(5[m])", "A pond is 8 m across. Find its area."),
        (
            "A tin is 10 cm across, 5 cm tall. Volume?",
            "cylinder_volume(5, 5)",
            "A tin is 12 cm across, 7 cm tall. Volume?",
        ),
    ],
)
def test_a_tree_that_may_not_suit_the_new_numbers_is_only_an_unsure_reading(store, correct, text, line, other):
    correct(text, line)
    assert answer(store, other)[:2] == ("unsure", False)


POOL = "Sam swims {} lengths of a {} m by {} m pool. How far does he swim?"
POND = "A pond is {} m across. Find its area."


def test_numbers_of_another_kind_may_change_their_order(store, correct):
    correct(POOL.format(6, 25, 10), "{6} * {25}")
    for lengths in (12, 25, 40):
        assert answer(store, POOL.format(lengths, 25, 10)) == ("solved", True, [lengths * 25])
    assert answer(store, POOL.format(12, 10, 25)) == ("unsure", False, [120])  # the person's reading leads


@pytest.mark.parametrize(
    "instruction, expected",
    [
        (" Use π = 3.14.", 50.24),
        (" (Take pi as 22/7.)", 50.29),
        (" Give your answer to 1 decimal place.", 50.3),
        (" Use 3.142 for π, and round to the nearest whole number.", 50),
        (" Leave your answer in terms of π.", 50.27),
    ],
)
def test_another_pi_or_rounding_is_the_same_wording(store, correct, instruction, expected):
    correct(POND.format(10) + " Take π = 3.1416 and give your answer to 3 significant figures.", RIGHT)
    assert answer(store, POND.format(8) + instruction) == ("solved", True, [expected])


@pytest.mark.parametrize(
    "line, instruction", [("3.14 * ({10} / 2) ^ 2", " Use π = 22/7."), (f"ceil({RIGHT})", " Round to 1 d.p.")]
)
def test_a_tree_that_obeys_an_instruction_itself_is_not_trusted_under_another(store, correct, line, instruction):
    correct(POND.format(10) + " Use π = 3.14.", line)
    assert answer(store, POND.format(10) + instruction)[:2] == ("unsure", False)


def test_a_model_that_agrees_with_an_unsuited_tree_keeps_its_answer(store, correct):
    correct("A rug is 5 m by 3 m. Find its area.", "rectangle_area({5}, {3})")
    assert answer(store, "A rug is 2 m by 7 m. Find its area.", "{2} * {7}") == ("solved", False, [14])


@pytest.mark.parametrize(
    "other", ["Take 5 cm from 40 m.", "Take 5 m from 40 m. Double it.", "Add 5 m to 40 m.", "Take 5% from 40 m."]
)
def test_other_words_or_units_are_left_to_the_model(store, correct, other):
    correct("Take 3 m from 20 m.", "{20} - {3}")
    correct("Take 3 from 20 m.", "{20} - {3}")
    assert answer(store, other) == ("solved", False, [1])


def test_checks_run_on_the_new_numbers(store, correct):
    correct("A triangle has sides 3 m, 4 m and 5 m. Perimeter?", "triangle_perimeter({3}, {4}, {5})")
    assert answer(store, "A triangle has sides 3 m, 4 m and 50 m. Perimeter?") == ("refused", True, [])


def test_a_annotation_of_no_answer_refuses(store, correct):
    correct("Find the shaded area, 5 m by 3 m.", "none.figure")
    assert answer(store, "Find the shaded area, 2 m by 9 m.") == ("refused", True, [])


def test_a_mended_unit_carries_and_a_mended_number_only_where_it_is_typed_alike(store, correct):
    text = "A rug is 2 m by {}. Find its area."
    correct(text.format(50), "rectangle_area({2}, {50}[cm])", lambda read: with_asked(read, 0, "area", "cm²"))
    assert answer(store, text.format(30)) == ("solved", True, [6000])
    text = "A path is {} m by {} m. Find its area."
    correct(text.format("1,500", 1.2), "rectangle_area({1.5}, {1.2})", lambda read: with_number(read, 0, "1.5 m"))
    assert answer(store, text.format("1,500", 1.4)) == ("solved", True, [2.1])
    assert answer(store, text.format("2,500", 1.4))[1] is False


def test_a_batch_keeps_its_order_and_costs_one_query(store, correct):
    correct("A square has side 3 m. Area?", "square_area({3})")
    queries, asked = [], []
    event.listen(store.database.engine, "before_cursor_execute", lambda *call: queries.append(call[2]))
    texts = ["", "A square has side 4 m. Area?", "Hello 2", "A square has side 5 m. Area?", "Hello 2"]
    found = corrected(store, texts, lambda rest: asked.extend(rest) or list(rest))
    assert [one if isinstance(one, str) else one.answers[0].value for one in found] == [
        "",
        16,
        "Hello 2",
        25,
        "Hello 2",
    ]
    assert (asked, len(queries)) == (["", "Hello 2", "Hello 2"], 1)


def test_practice_serves_no_tree_that_has_been_corrected(store, correct):
    def served(text, line):
        execution = as_corrected(store, annotation_from(read_problem(text), line).execution)
        return execution and str(execution.tree)

    correct("A pond is 10 m across. Area?", RIGHT)
    correct("A pool is 10 m across. Area?", "circle_area(5[m])")
    assert served("A pond is 6 m across. Area?", "circle_area({6})") == "circle_area(circle_radius({6}[m]))"
    assert served("A pool is 6 m across. Area?", "circle_area({6})") is None
    assert served("A lake has radius 6 m. Area?", "circle_area({6})") == "circle_area({6}[m])"
