import pytest
from sqlalchemy import func, select

from geotutor.corrections.annotation import Annotation
from geotutor.marking.keys import mark_by_key
from geotutor.practice import TOPICS, topic_of
from geotutor.service import predict, service
from geotutor.store.core.schema import metadata
from geotutor.store.coursework.problems import Entry
from geotutor.student.classroom import Classroom
from geotutor.student.course import Course
from geotutor.student.part_marks import part_marks, whole_answer
from geotutor.teacher.start_class import make_first_teacher
from solver.errors import InputError
from solver.problem import Problem
from solver.trees.execution import Execution


@pytest.mark.parametrize(
    "typed, outcome, is_finished",
    [
        ([], "not_started", False),
        (["idk"], "started", False),
        (["idk", "78.5"], "right", True),
        (["25π m²", "3"], "right", True),
        (["314", "78.5"], "helped", True),
        (["314"], "wrong", False),
        (["5"], "wrong", False),  # the radius is a step, and not the answer
    ],
)
def test_what_answers_come_to(school, pond, typed, outcome, is_finished):
    assigned = school.answer(school.join("Kim"), school.assign(pond), 1, *typed)
    assert (assigned.outcome, assigned.is_finished) == (outcome, is_finished)


def test_only_the_first_try_moves_mastery(school, pond):
    given, kim = school.assign(pond), school.join("Kim")
    school.answer(kim, given, 1, "?", "314", "20", "78.5")
    assert kim.store.work.evidence(kim.actor) == [("circle_area", False)]


def test_a_hint_or_a_look_at_the_solution_counts_as_help(school, pond, rug):
    given, kim = school.assign(pond, rug, solutions="open"), school.join("Kim")
    first, second = map(kim.homework.opened, kim.homework.problems(given))
    lesson = kim.lesson(first.work_id)
    kim.play(lesson, lesson.guide.hint())
    kim.homework.look_at_solution(second)
    assert [school.answer(kim, given, n, text).outcome for n, text in ((1, "78.5"), (2, "28"))] == ["helped"] * 2


def test_own_numbers_are_drawn_once_and_outlive_the_teachers_problem(store, teacher, school, rug, pond):
    given, rooms = school.assign(rug, own_numbers=True), [school.join(name) for name in "ABCD"]
    drawn = [room.homework.opened(room.homework.problems(given)[0]).drawn for room in rooms]
    assert len({one.problem.text for one in drawn}) > 1
    [own] = store.problems.mine(teacher)
    store.problems.revise(teacher, {own.id: Entry(pond)})
    store.problems.remove(teacher, own.id)
    for room, one in zip(rooms, drawn, strict=True):
        assigned = school.answer(room, given, 1, str(Execution(one.tree, one.problem).values[0]))
        assert (assigned.question, assigned.drawn, assigned.outcome) == (rug, one, "right")


def test_an_item_with_only_an_answer_is_marked_by_it_and_one_with_none_is_left_to_paper(school, question):
    given = school.assign(question("Find the shaded area.", answer="36 cm²"), question("Draw a kite."))
    kim = school.join("Kim")
    assert school.answer(kim, given, 1, "40").outcome == "wrong"
    assert school.answer(kim, given, 1, "36 sq cm").outcome == "helped"
    assert not kim.homework.has_work_to_do()


@pytest.mark.parametrize(
    "key, typed, verdict",
    [
        ("78.5 cm²", "25π", "right"),
        ("25π cm²", "78.54", "right"),
        ("12", "12.3", "wrong"),
        ("12 cm²", "12 cm", "wrong"),
        ("25%", "0.25", "right"),
        ("25%", "25", "right"),
        ("x = 5", "５", "right"),
        ("3 cm, 4 cm", "3 and 4", "right"),
        ("3 cm, 4 cm", "4, 3", "ungraded"),
        ("3 cm, 4 cm", "3", "ungraded"),
        ("(B)", "b", "right"),
        ("B", "C", "wrong"),
        ("B", "12 cm", "ungraded"),
        ("Isosceles", "an isosceles.", "right"),
        ("isosceles", "an isosceles triangle", "right"),
        ("isosceles", "not isosceles", "ungraded"),
        ("isosceles", "isoceles", "ungraded"),
        ("isosceles", "scalene", "wrong"),
        ("直角三角形", "3", "ungraded"),
        ("No, because 3 + 4 is 7", "7", "ungraded"),
        ("5", "9^9^9^9", "ungraded"),
        ("5", "", "ungraded"),
    ],
)
def test_marking_by_the_teachers_answer(key, typed, verdict):
    assert mark_by_key(typed, key, Problem("Look at the triangle.")).verdict == verdict


def test_solve_holds_back_an_assigned_problem_however_it_is_typed_until_it_opens(store, teacher, school, rug):
    given, kim = school.assign(rug), school.join("Kim")
    held = [
        rug.problem.text,
        "3) a rectangle is 7m long and 4m wide find its area please",
        "Find the area of a rectangle with length 7 m and width 4 m.",
        "一个长方形长7米，宽4米，求面积。",
    ]
    for text in held:
        solution = kim.solve(text)
        assert (solution.status, solution.reason.code, solution.readings) == ("refused", "assigned", ())
    for other in (rug.problem.text.replace("7", "9"), rug.problem.text.replace("area", "perimeter")):
        assert kim.solve(other).status == "solved"
    assert Classroom(store, teacher).solve(held[0]).status == "solved"
    store.assignments.set_solutions(teacher, given, "open")
    assert kim.solve(held[0]).status == "solved"


def test_a_problem_that_only_passes_through_the_assigned_answer_is_not_held_back(school, question):
    text = "A round pond has a diameter of 10 m. What is its circumference?"
    school.assign(question(text, "circumference_diameter({10})"))
    kim = school.join("Kim")
    [answer] = kim.solve("A semicircle has diameter 10 cm. What is its perimeter?").answers
    assert answer.value == pytest.approx(25.708, abs=1e-3)
    assert kim.solve(f"{text[:-1]}, and how far are 3 laps around it?").reason.code == "assigned"


def test_a_wrong_whole_answer_is_no_answer_to_the_guide_s_first_step(school, question):
    given = school.assign(question("Take a 2 cm square from a 6 cm square. What is left?", "{6} * {6} - {2} * {2}"))
    kim = school.join("Kim")
    lesson = kim.lesson(school.answer(kim, given, 1, "24").work_id)
    assert (lesson.guide.last_try, lesson.guide.can_go_on) == (None, False)
    kim.play(lesson, lesson.guide.answer("24"))
    lesson = kim.lesson(lesson.work.id)
    assert (lesson.guide.last_try.typed, lesson.guide.can_go_on) == ("24", True)
    kim.play(lesson, lesson.guide.go_on())
    assert kim.lesson(lesson.work.id).guide.carried == {0}


def test_a_formula_missed_in_a_whole_answer_is_not_blamed_again_in_the_guide(school, question):
    text = "Turf costs $5 per m². Find the cost for a lawn 6 m by 3 m."
    given, kim = school.assign(question(text, "rectangle_area({6}, {3}) * {5}")), school.join("Kim")
    lesson = kim.lesson(school.answer(kim, given, 1, "91").work_id)
    kim.play(lesson, lesson.guide.hint())
    assert kim.store.work.evidence(kim.actor) == [("rectangle_area", False)]


def test_with_own_numbers_a_classmates_are_held_back_too_and_finishing_can_open_them(school, rug):
    given, kim = school.assign(rug, own_numbers=True, solutions="when_finished"), school.join("Kim")
    classmates = rug.problem.text.replace("7", "9")
    assert kim.solve(classmates).status == "refused"
    drawn = kim.homework.opened(kim.homework.problems(given)[0]).drawn
    school.answer(kim, given, 1, str(Execution(drawn.tree, drawn.problem).values[0]))
    assert kim.solve(classmates).status == "solved"


def test_practice_leaves_out_a_problem_whose_solution_is_closed(store, teacher, school, rug):
    school.assign(rug)
    store.grades.override(teacher, 7, ["rectangle_area"])
    kim = school.join("Kim")
    topic = topic_of(Execution(rug.tree, rug.problem))
    assert rug.problem.text not in {Course(kim).next_problem(topic, "en").origin for _ in range(12)}


def test_an_accepted_correction_reaches_the_report(store, teacher, school, rug, question):
    given, kim = school.assign(question(rug.problem.text, "{7} * {4} / 2")), school.join("Kim")
    school.answer(kim, given, 1, "28", "28 m²")
    store.corrections.overrule(
        teacher, rug.problem, Annotation(rug.problem, rug.tree), predict(service(), rug.problem)[0]
    )
    assert kim.homework.problems(given)[0].outcome == "wrong"
    [change] = store.corrections.assigned.waiting(teacher)
    store.corrections.assigned.decide(teacher, change.correction.revision_id, True)
    [assigned] = kim.homework.problems(given)
    assert (assigned.outcome, assigned.is_finished, assigned.question.tree) == ("right", True, rug.tree)
    assert store.problems.mine(teacher)[0].tree == rug.tree


def test_deleting_a_student_and_then_the_class_leaves_none_of_their_data(store, teacher, school, pond, tmp_path):
    def counts():
        with store.database.reading() as connection:
            found = {
                name: connection.scalar(select(func.count()).select_from(t)) for name, t in metadata.tables.items()
            }
        return {name: count for name, count in found.items() if count}

    given = school.assign(pond)
    school.answer(school.join("Stays"), given, 1, "1")
    before, leaver = counts(), school.join("Quillfeather")
    school.answer(leaver, given, 1, "271828")
    Course(leaver).next_problem(TOPICS["area"], "en")
    store.classes.remove_student(teacher, leaver.actor.id)
    assert counts() == before
    store.classes.remove(teacher, school.id)
    assert counts() == {"people": 1, "roles": 3, "teacher_problems": 1, "problem_sets": 1, "set_members": 1}
    store.close()
    assert not any(b"Quillfeather" in file.read_bytes() for file in (tmp_path / "home").iterdir())


def test_starting_a_class_moves_everything_to_her_account_or_does_nothing(store, teacher, school, rug):
    given = school.assign(rug)
    for password, new_class in (("short", ("Elm", 5)), ("a long password", (" ", 5))):
        with pytest.raises(InputError):
            make_first_teacher(store, "Teacher", password, new_class)
    assert store.accounts.needs_setup()
    her = store.accounts.actor_for(make_first_teacher(store, "Teacher", "a long password", ("Elm", 5)))
    assert [group.name for group in store.classes.mine(her)] == ["Oak", "Elm"]
    assert list(store.sets.mine(her).values()) == ["Shapes"] and store.problems.mine(teacher) == []
    assert store.assignments.problems(her, given)[0].question == rug
    with pytest.raises(InputError, match="already"):
        make_first_teacher(store, "Another", "a long password", None)


@pytest.mark.parametrize(
    "text",
    ["A rectangle is 7 m by 4 m. (a) Find its area. (b) Find its perimeter.", "长方形长7米，宽4米，求面积和周长。"],
)
def test_parts_can_be_answered_one_at_a_time(store, school, question, text):
    two = question(text, "both(rectangle_area({7}, {4}), rectangle_perimeter({7}, {4}))")
    given, kim, seen = school.assign(two), school.join("Kim"), []
    parts = part_marks(two, [])
    for typed in (["", "22"], ["28 m²", "22"]):
        assigned = school.answer(kim, given, 1, whole_answer(parts, typed))
        parts = part_marks(two, store.work.moves(kim.actor, assigned.work_id))
        seen.append((assigned.outcome, [part.verdict for part in parts]))
    assert seen == [("started", [None, "right"]), ("right", ["right", "right"])]
