from collections import Counter
from dataclasses import astuple

import pytest

from geotutor.guide import Guide, Move
from solver.explaining.final_answers import final_answers
from solver.reading.reader import read_problem
from solver.trees.execution import Execution
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

POND = "A pond is 10 m across. Find its area.", "circle_area(circle_radius({10}))"
TILE = "A square has side 5 cm. Find its perimeter.", "square_perimeter({5})"
LAWN = "Turf costs $5 per m². Find the cost for a lawn 6 m by 3 m.", "rectangle_area({6}, {3}) * {5}"
RUG = "A rug is 2 m by 50 cm. Find its area.", "rectangle_area({2}, {50})"
TANK = "A tank is 50 cm by 20 cm by 30 cm. How many litres does it hold?", "cuboid_volume({50}, {20}, {30})"
PATH = "A square has side 5 m. Its diagonal is walked 300 times. How far is that?", "square_diagonal({5}) * {300}"
PAIR = (
    "A rug is 7 m by 4 m. Find its area and its perimeter.",
    "both(rectangle_area({7}, {4}), rectangle_perimeter({7}, {4}))",
)
PLOTS = "Find the total area of squares with sides 5 m and 3 m.", "square_area({5}) + square_area({3})"
MATCH = (
    "Which is bigger, a square of side 5 m or a 7 m by 4 m rectangle?",
    "compare(square_area({5}), rectangle_area({7}, {4}))",
)
WIDTH = "A rectangle has area 28 m² and length 7 m. Find its width.", "solve(rectangle_area({7}, x), {28})"
ROUNDED = "A square has side 2.5 cm. Find its area to 1 decimal place.", "square_area({2.5})"


class Student:
    """Rebuilds the guide from stored rows after every move, as a page does."""

    def __init__(self, execution):
        self.execution, self.moves = execution, []
        self.guide = Guide(execution)

    def does(self, move):
        self.moves.append(Move(*astuple(move)))
        self.guide = Guide(self.execution, self.moves)
        return move

    def types(self, text):
        return self.does(self.guide.answer(text))

    def picks(self, words):
        choices = self.guide.current.choices
        return self.does(self.guide.choose(next(at for at, choice in enumerate(choices) if words in choice)))

    def follows_the_last_hint(self):
        task = self.guide.current
        quoted = [at for at, choice in enumerate(task.choices) if f"“{choice}”" in task.hints[-1]]
        return self.does(self.guide.choose(*quoted)) if task.choices else self.types(task.result)

    def reaches_a_typed_task(self):
        while self.guide.current.choices:
            self.follows_the_last_hint()
        return self

    @property
    def evidence(self):
        return [(move.skill, move.correct) for move in self.moves if move.skill]


def student(problem):
    reading = read_problem(problem[0])
    return Student(Execution(bind(parse_tree(problem[1]), reading), reading))


def test_picks_the_formula_finds_the_argument_and_works_the_step():
    pupil = student(TILE)
    assert pupil.picks("Area of a square").mistake == "area_perimeter_swap"
    assert pupil.guide.ruled_out == {"Area of a square: A = a²"}
    assert (pupil.picks("Perimeter of a square").verdict, pupil.guide.ruled_out) == ("right", set())
    assert pupil.picks("5 cm").verdict == "right"
    assert (pupil.guide.current.unit, pupil.guide.hidden, pupil.guide.summary) == ("cm", {()}, None)
    assert pupil.types("5+5+5+5").verdict == "right"
    assert (pupil.guide.current, pupil.guide.hidden, len(pupil.guide.done)) == (None, set(), 3)
    assert "20 cm" in pupil.guide.summary
    assert pupil.evidence == [("square_perimeter", False)]


def test_a_whole_problem_mistake_is_named_at_the_first_task():
    pupil = student(POND)
    assert pupil.types("314").mistake == "radius_diameter_swap"
    assert not pupil.guide.can_go_on
    assert pupil.types("78.5").verdict == "right"
    assert pupil.guide.finished
    assert pupil.evidence == [("circle_radius", False), ("circle_area", True)]


def test_a_mistake_counts_against_the_formula_where_it_was_made():
    pupil = student(POND).reaches_a_typed_task()
    assert pupil.types("31.4").mistake == "area_perimeter_swap"
    assert (pupil.evidence, pupil.guide.can_go_on) == ([("circle_area", False)], False)


def test_hints_climb_to_the_result_and_count_once():
    pupil = student(TILE).reaches_a_typed_task()
    while pupil.guide.can_hint:
        pupil.does(pupil.guide.hint())
    assert ["20" in hint for hint in pupil.guide.hints] == [False, False, True]
    pupil.types("20")
    assert (pupil.evidence, pupil.guide.hints) == ([("square_perimeter", False)], ())


def test_what_cannot_be_read_costs_nothing():
    pupil = student(TILE)
    assert [pupil.types(text).verdict for text in ("", "idk", "20 or 25", "20")] == ["ungraded"] * 3 + ["right"]
    assert pupil.evidence == [("square_perimeter", True)]


def test_an_argument_that_can_swap_places_is_as_right_typed_as_tapped():
    pupil = student(TANK)
    pupil.picks("Volume of a")
    assert [pupil.types(text).verdict for text in ("25", "20")] == ["wrong", "right"]
    assert "swap places" in pupil.moves[-1].feedback


def test_a_slip_carried_forward_counts_once():
    pupil = student(POND).reaches_a_typed_task()
    assert pupil.types("10").mistake == "radius_diameter_swap"
    pupil.does(pupil.guide.go_on())
    assert (0,) in pupil.guide.hidden
    assert "10 m" in pupil.reaches_a_typed_task().guide.current.prompt
    assert pupil.types("100π").verdict == "right"
    assert pupil.evidence == [("circle_radius", False), ("circle_area", True)]
    assert all(words in pupil.guide.summary for words in ("is off", "= 5 m", "25π m²"))


def test_a_slip_can_be_put_right_later():
    pupil = student(LAWN).reaches_a_typed_task()
    pupil.types("19")
    pupil.does(pupil.guide.go_on())
    assert pupil.types("$90").verdict == "right"
    assert "is off" not in pupil.guide.summary
    assert "90" in pupil.guide.done[-1]


@pytest.mark.parametrize("problem, typed", [(TILE, "21"), (POND, "-3"), (POND, "5 kg")])
def test_no_going_on_from_the_last_step_or_with_an_impossible_value(problem, typed):
    pupil = student(problem).reaches_a_typed_task()
    assert (pupil.types(typed).verdict, pupil.guide.can_go_on) == ("wrong", False)
    with pytest.raises(ValueError):
        pupil.guide.go_on()


@pytest.mark.parametrize(
    "problem, typed",
    [
        (LAWN, ["18", "90"]),
        (LAWN, ["6", "3*6*5"]),
        (PATH, ["7.1", "2130"]),
        (TANK, ["30000 cm³", "30"]),
        (TANK, ["30 L"]),
        (ROUNDED, ["6.25", "6.3"]),
        (PAIR, ["28", "22"]),
        (PAIR, ["28 m² and 22 m"]),
        (MATCH, ["25", "28", "the rectangle"]),
        (WIDTH, ["28 ÷ 7"]),
    ],
)
def test_typed_values_skip_ahead(problem, typed):
    pupil = student(problem)
    if typed[0] == "6":
        pupil.picks("Area of a rectangle")
    assert [pupil.types(text).verdict for text in typed] == ["right"] * len(typed)
    assert pupil.guide.finished


def test_working_in_another_order_is_not_wrong():
    pupil = student(PLOTS)
    assert (pupil.types("9").verdict, pupil.guide.position, pupil.evidence) == ("ungraded", 0, [])


def test_the_other_shapes_number_is_not_wrong():
    pupil = student(PLOTS)
    pupil.picks("Area of a square")
    assert (pupil.picks("3 m").verdict, pupil.guide.position, pupil.evidence) == ("ungraded", 1, [])


def test_the_second_answer_does_not_stand_in_for_the_first():
    pupil = student(PAIR)
    assert (pupil.types("22").verdict, pupil.guide.position, pupil.evidence) == ("ungraded", 0, [])


def test_the_parts_come_in_turn_under_their_names():
    pupil = student(PAIR)
    area, perimeter = dict.fromkeys(task.part for task in pupil.guide.tasks)
    assert ("area" in area.lower(), "perimeter" in perimeter.lower()) == (True, True)
    wrong = pupil.types("perimeter 11 area 28")
    assert (wrong.mistake, f"{area}: That's right!" in wrong.feedback) == ("half_perimeter", True)
    assert pupil.types("perimeter 22 area 28").ending == "right"
    assert f"{area}: 28 m²; {perimeter}: 22 m" in pupil.guide.summary


@pytest.mark.parametrize(
    "problem, prompt",
    [
        (("A half turn is cut in two. Find each angle.", "180 / 2"), "Find half of 180"),
        (("A rug is 9 m long and 4 m less wide. Find its area.", "rectangle_area({9}, {9} - {4})"), "gives the width"),
        (("12 kg go in 4 bags. Find the mass of 3.", "{12} / {4} * {3}"), "one of 4 equal shares of 12 kg"),
        (("Add 3 m, 4 m and 5 m, and double it.", "({3} + {4} + {5}) * 2"), "the total of 3 m, 4 m and 5 m"),
        (("Oscar swims 14 lengths of 25 m. How far does he swim?", "{14} * {25}"), "he swim? Use 14 lengths and 25 m."),
    ],
)
def test_a_prompt_says_what_is_being_found(problem, prompt):
    assert prompt in student(problem).guide.tasks[0].prompt


def test_a_guide_that_is_unsure_of_its_tree_calls_nothing_wrong_or_certain():
    execution = student(TILE).execution
    other = Guide(execution, is_sure=False).answer("25")
    assert (other.verdict, other.skill, "you may be right" in other.feedback) == ("ungraded", None, True)
    assert "not sure" in Guide(execution, [Guide(execution).answer("20")], is_sure=False).summary


def test_each_circle_of_a_ring_is_a_task_of_its_own():
    pupil = student(("A ring has radii 5 m and 3 m. Find its area.", "ring_area({5}, {3})")).reaches_a_typed_task()
    assert pupil.guide.current.prompt == "Work out the area of the larger circle (radius 5 m)."
    assert [pupil.types(text).verdict for text in ("9π", "78.5", "9π")] == ["ungraded", "right", "right"]
    assert pupil.guide.current.prompt == "Now use 25π m² and 9π m² to work out the area of the ring."
    assert (pupil.types("16π").ending, pupil.evidence) == ("right", [("ring_area", True)])


def test_a_rate_keeps_the_units_of_the_text():
    pupil = student(("A litre of paint covers 8 m². How many litres are needed for 80 m²?", "{80} / {8}"))
    assert [task.unit for task in pupil.guide.tasks] == ["L"]
    assert pupil.types("10").ending == "right"


def test_a_finished_line_takes_no_colon_after_its_question():
    pupil = student(("A square has side 5 cm. How far is it round the square?", TILE[1]))
    assert pupil.guide.tasks[-1].line.startswith("How far is it round the square? P = ")


@pytest.mark.parametrize(
    "text, tree, wrong, right, shown",
    [
        (
            "A rug is 7 m by 4 m. Find its area. A) 22 m² B) 28 m² C) 11 m²",
            "rectangle_area({7}, {4})",
            "a",
            "B",
            "B. 28",
        ),
        ("There are 8 boys and 12 girls. Find the ratio of boys to girls.", "{8} / {12}", "3:2", "2 : 3", "2 : 3"),
        (
            "Find the midpoint of (1, 2) and (5, -6).",
            "both(midpoint_coordinate({1}, {5}), midpoint_coordinate({2}, {-6}))",
            "(-2, 3)",
            "(3, -2)",
            "(3, −2)",
        ),
    ],
)
def test_a_letter_a_ratio_or_a_point_finishes_the_guide(text, tree, wrong, right, shown):
    pupil = student((text, tree))
    assert [pupil.types(typed).verdict for typed in (wrong, right)] == ["wrong", "right"]
    assert shown in pupil.guide.summary


def test_changing_units_needs_the_new_unit():
    pupil = student(RUG).reaches_a_typed_task()
    assert [pupil.types(text).verdict for text in ("50 cm", "5", "0.5")] == ["ungraded", "wrong", "right"]
    assert not pupil.guide.finished


def test_length_and_width_can_swap():
    pupil = student(LAWN)
    pupil.picks("Area of a rectangle")
    assert [pupil.picks(words).verdict for words in ("$5", "3 m", "6 m", "3 m")] == ["wrong", "right"] * 2


def test_a_move_sent_twice_changes_nothing():
    pupil = student(TILE)
    pupil.does(pupil.picks("Perimeter of a square"))
    assert (pupil.guide.position, len(pupil.guide.done)) == (1, 1)


@pytest.mark.parametrize("tree", ["5", "pi", "solve(x, 5)", "compare(3, 3)", "both(square_area(4), square_area(4))"])
def test_a_tree_with_little_to_do_can_still_be_finished(tree):
    pupil = student(("A problem without numbers.", tree))
    while not pupil.guide.finished:
        assert pupil.follows_the_last_hint().verdict == "right"
    assert pupil.moves


def test_speaks_the_language_of_the_problem():
    tasks = student(("圆的直径是10厘米，求面积。", POND[1])).guide.tasks
    assert all(any("一" <= c <= "鿿" for c in text) for task in tasks for text in (task.prompt, *task.hints))


def test_every_tree_can_be_finished_by_following_the_hints(bank_rows, execution_of):
    for row in bank_rows[::5]:
        pupil = Student(execution_of(row))
        for task in pupil.guide.tasks:
            assert len(task.hints) >= 2 and len(set(task.choices)) == len(task.choices) != 1, row.text
        while not pupil.guide.finished:
            assert pupil.follows_the_last_hint().verdict == "right", (row.text, pupil.moves[-1])
        assert final_answers(pupil.execution)[-1].text in pupil.guide.summary
        assert all(correct and row.tree.count(skill) >= n for (skill, correct), n in Counter(pupil.evidence).items())


def test_any_first_slip_can_be_carried_to_the_end(bank_rows, execution_of):
    carried = 0
    for row in bank_rows[1::16]:
        pupil = Student(execution_of(row))
        while not pupil.guide.finished:
            if not pupil.guide.current.choices and not any(move.kind == "go_on" for move in pupil.moves):
                pupil.types("13.7")
            if pupil.guide.can_go_on:
                carried += bool(pupil.does(pupil.guide.go_on()))
            elif not pupil.guide.finished:
                assert pupil.follows_the_last_hint().verdict == "right", (row.text, pupil.moves[-1])
        assert all(row.tree.count(skill) >= n for skill, n in Counter(skill for skill, _ in pupil.evidence).items())
    assert carried
