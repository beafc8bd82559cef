import csv
import io
from dataclasses import replace
from datetime import date, timedelta

import pytest

from geotutor.question import execution_of, key_of
from geotutor.store import Forbidden
from geotutor.store.coursework.problems import Entry
from geotutor.student.classroom import Classroom
from geotutor.teacher.follow_up import make_follow_up
from geotutor.teacher.overview import flagged_work, overview_of
from geotutor.teacher.papers import papers_of, rule_on, unread_answers
from geotutor.teacher.report import Score, assignment_report, class_names, skill_report
from geotutor.teacher.report_files import results_csv, skills_csv
from solver.errors import InputError


@pytest.fixture
def report_of(store, teacher, school):
    def make(given, hidden=False):
        return assignment_report(store, teacher, given, class_names(store, teacher, school.id, hidden, "en"))

    return make


@pytest.fixture
def rows_of(store, teacher):
    def read(report):
        file = results_csv(store, teacher, report, "en")
        return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"), newline="")))

    return read


@pytest.fixture
def mend(store, teacher):
    """Changes her only problem, and answers the offer to mark it again."""

    def change(question, accepted=True):
        [own] = store.problems.mine(teacher)
        store.problems.revise(teacher, {own.id: Entry(question)})
        [mended] = store.mended_keys.waiting(teacher)
        store.mended_keys.decide(teacher, mended.problem_id, mended.version, accepted)
        assert store.mended_keys.waiting(teacher) == []

    return change


def drawn_for(room, given):
    return room.homework.opened(room.homework.problems(given)[0]).drawn


def test_the_report(store, teacher, school, pond, rug, report_of, rows_of):
    given = school.assign(pond, rug)
    tries = {"=Al": ["314", "314", "20"], "Bo": ["314 m²", "78.5"], "Cy": ["78.5"], "Di": ["31.4"], "Ed": []}
    for name, typed in tries.items():
        school.answer(school.join(name), given, 1, *typed)
    report = report_of(given)
    skills, summary = skill_report(store, teacher, school.id, report.names), report.summary(report.problems[0])

    assert report.totals() == {"right": 1, "helped": 1, "wrong": 2, "not_started": 6}
    assert list(map(report.score, report.names))[:3] == [Score(0, 0, 2), Score(1, 0, 2), Score(1, 1, 2)]
    assert (summary.tried, summary.right_first_time) == (4, 1)
    assert [(one.shown, one.mistake, len(one.students)) for one in summary.wrong_answers] == [
        ("314", "radius_diameter_swap", 2),
        ("31.4", "area_perimeter_swap", 1),
    ]
    assert [report.names[student] for student in report.stuck()] == ["=Al"]
    assert all(skills.mastery[student] == Classroom(store, teacher).mastery(student) for student in report.names)
    first = rows_of(report)[0]
    assert list(first.values())[:6] == ["'=Al", "1", pond.problem.text, "wrong", "3", "314"]
    assert [line.split()[1] for line in first["All that they typed"].splitlines()] == tries["=Al"]
    assert skills_csv(skills, "en").decode().splitlines()[-1].strip(",") == "Ed"
    assert {row["Student"] for row in rows_of(report_of(given, hidden=True))} == {f"Student {n}" for n in range(1, 6)}


def test_with_own_numbers_each_answer_stands_beside_that_students_problem(school, rug, report_of, rows_of):
    given, expected = school.assign(rug, own_numbers=True), []
    for room in map(school.join, ["Al", "Bo", "Cy", "Di"]):
        drawn = drawn_for(room, given)
        school.answer(room, given, 1, "28")  # the answer to the teacher's numbers
        expected.append((drawn.problem.text, key_of(execution_of(drawn)), "wrong"))
    report = report_of(given)
    assert [(row["Problem"], row["Right answer"], row["Result"]) for row in rows_of(report)] == expected
    assert len({key for _, key, _ in expected}) == 4
    assert all(len(one.students) == 1 or one.mistake for one in report.summary(report.problems[0]).wrong_answers)


def test_each_part_has_its_own_answer_and_mark(school, question, report_of, rows_of):
    text = "A rectangle is 7 m by 4 m. (a) Find its area. (b) Find its perimeter."
    given = school.assign(question(text, "both(rectangle_area({7}, {4}), rectangle_perimeter({7}, {4}))"))
    school.answer(school.join("Kim"), given, 1, "28; 11")
    [row] = rows_of(report_of(given))
    assert (row["Right answer"], row["Parts"]) == (
        "(a) Area: 28 m²; (b) Perimeter: 22 m",
        "(a) Area ✓; (b) Perimeter ✗",
    )


def test_answers_in_words_wait_for_her_and_like_ones_are_marked_together(store, teacher, school, question, report_of):
    given = school.assign(question("Why is it a rhombus?", answer="All four sides are equal"))
    typed = {"Al": "its sides match", "Bo": "Its sides  match.", "Cy": "it looks like one"}
    al, bo, cy = rooms = list(map(school.join, typed))
    assert {school.answer(room, given, 1, typed[room.actor.name]).outcome for room in rooms} == {"unread"}
    report = report_of(given)
    assert (report.score(al.actor.id), report.summary(report.problems[0]).tried) == (Score(0, 0, 0), 0)
    assert not al.homework.has_work_to_do()

    alike, other = unread_answers(store, teacher, report)
    rule_on(store, teacher, alike, "right", "Good")
    rule_on(store, teacher, other, "wrong", "Say why")
    seen = [room.homework.problems(given)[0] for room in (bo, cy)]
    assert [(one.outcome, one.is_finished, one.standing.mark.comment) for one in seen] == [
        ("right", True, "Good"),
        ("wrong", False, "Say why"),
    ]
    assert unread_answers(store, teacher, report_of(given)) == []
    assert school.answer(cy, given, 1, "every side is the same").outcome == "unread"
    rule_on(store, teacher, other, "wrong", "Say why")  # from a page that hasn't seen the new answer
    assert cy.homework.problems(given)[0].outcome == "unread"
    assert school.answer(cy, given, 1, "all four sides are equal").outcome == "helped"


def test_her_mark_overrides_any_outlives_a_new_key_and_can_be_taken_off(store, teacher, school, rug, report_of, mend):
    given, kim = school.assign(rug), school.join("Kim")
    school.answer(kim, given, 1, "22")
    papers = papers_of(store, teacher, report_of(given)).values()
    rule_on(store, teacher, papers, "right", "")
    assert (kim.homework.problems(given)[0].outcome, kim.mastery()) == ("right", {})
    assert report_of(given).summary(report_of(given).problems[0]).wrong_answers == []
    mend(replace(rug, tree=None, answer="30"))
    assert kim.homework.problems(given)[0].outcome == "right"
    rule_on(store, teacher, papers, None, "")
    assert (kim.homework.problems(given)[0].outcome, kim.homework.has_work_to_do()) == ("wrong", True)


@pytest.mark.parametrize("old", [{"tree": "{7} * {4} / 2"}, {"answer": "14"}])
@pytest.mark.parametrize("new", [{"tree": "rectangle_area({7}, {4})"}, {"answer": "28 m²"}])
def test_a_mended_key_marks_the_assignment_again(school, rug, question, mend, old, new):
    given, rooms = school.assign(question(rug.problem.text, **old)), list(map(school.join, ["Al", "Bo", "Cy"]))
    for room, typed in zip(rooms, (["28", "14"], ["14"], ["5", "28"]), strict=True):
        school.answer(room, given, 1, *typed)
    mend(question(rug.problem.text, **new))
    found = [room.homework.problems(given)[0] for room in rooms]
    assert [(one.outcome, one.is_finished) for one in found] == [("right", True), ("wrong", False), ("helped", True)]
    assert school.answer(rooms[1], given, 1, "28").outcome == "helped"


@pytest.mark.parametrize(
    "new, outcome", [({"tree": "rectangle_area({7}, {4})"}, "right"), ({"answer": "28"}, "unread")]
)
def test_a_mended_key_follows_own_numbers_or_leaves_them_to_her(school, rug, question, mend, new, outcome):
    given, kim = school.assign(question(rug.problem.text, "{7} * {4} / 2"), own_numbers=True), school.join("Kim")
    length, width = (one.leaf.value for one in drawn_for(kim, given).problem.givens)
    assert school.answer(kim, given, 1, str(length * width)).outcome == "wrong"
    mend(question(rug.problem.text, **new))
    assert kim.homework.problems(given)[0].outcome == outcome


def test_a_declined_key_and_new_words_change_no_mark(school, rug, pond, mend):
    given, kim, sam = school.assign(rug), school.join("Kim"), school.join("Sam")
    school.answer(kim, given, 1, "28")
    mend(replace(rug, tree=None, answer="30"), accepted=False)
    mend(pond)
    assert (kim.homework.problems(given)[0].outcome, drawn_for(kim, given), drawn_for(sam, given)) == (
        "right",
        rug,
        pond,
    )


def test_a_set_is_assigned_twice_only_knowingly_and_under_another_name(store, teacher, school, rug):
    school.assign(rug)
    [set_id] = store.sets.mine(teacher)
    with pytest.raises(InputError, match="already has"):
        store.assignments.assign(teacher, set_id, school.id, False, "closed")
    store.assignments.assign(teacher, set_id, school.id, False, "closed", repeats=1)
    assert [given.name for given in store.assignments.of_class(teacher, school.id)] == ["Shapes (2)", "Shapes"]


def test_a_follow_up_practises_the_mistake_and_reaches_only_those_who_made_it(store, teacher, school, pond, report_of):
    given, kim, sam = school.assign(pond), school.join("Kim"), school.join("Sam")
    school.answer(kim, given, 1, "314")
    report = report_of(given)
    [made] = report.summary(report.problems[0]).wrong_answers
    chosen = store.sets.get(teacher, make_follow_up(store, teacher, report.problems[0], made.mistake, "en"))
    assert len({one.problem.text for one in [pond, *chosen.questions]}) == 5 and not chosen.is_confirmed
    assert all("circle_" in str(one.tree) for one in chosen.questions)

    store.sets.confirm(teacher, chosen.id, chosen.key)
    extra = store.assignments.assign(teacher, chosen.id, school.id, False, "open", students=made.students)
    assert [len(room.homework.assignments()) for room in (kim, sam)] == [2, 1]
    assert list(report_of(extra).names.values()) == ["Kim"]
    with pytest.raises(Forbidden):
        sam.homework.opened(kim.homework.problems(extra)[0])
    store.classes.remove_student(teacher, kim.actor.id)
    assert len(sam.homework.assignments()) == 1


def test_the_overview_leads_with_what_is_due_and_obeys_hidden_names(store, teacher, school, pond, rug, rows_of):
    today, soon, past = date.today(), school.assign(pond), school.assign(rug)
    for given, days in ((soon, 2), (past, -1)):
        store.assignments.set_due(teacher, given, today + timedelta(days))
    school.join("Sam")
    school.answer(school.join("Kim"), past, 1, "28")
    store.gradebook.hide_names(teacher, True)
    overview = overview_of(store, teacher, today, "en")
    found = [(one.assignment.id, one.handed_in, one.is_overdue(today)) for one in overview.assignments]
    assert (found, sorted(overview.names.values())) == ([(soon, 0, False), (past, 1, True)], ["Student 1", "Student 2"])
    assert sorted(row["Late"] for row in rows_of(overview.assignments[1].report)) == ["", "yes"]


def test_a_flag_leads_to_that_students_own_work(store, teacher, school, pond, rug):
    given, kim = school.assign(rug, pond, own_numbers=True), school.join("Kim")
    for flagged in (drawn_for(kim, given), pond):
        store.flags.tell_teacher(kim.actor, flagged.problem, flagged.tree)
    overview = overview_of(store, teacher, date.today(), "en")
    unopened, (status, problem) = (
        flagged_work(store, teacher, one, overview) for one in store.flags.of_students(teacher)
    )
    assert (unopened, status.assignment.id, problem.question) == (None, given, rug)
