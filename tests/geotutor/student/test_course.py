from datetime import UTC, datetime, timedelta

import pytest

from data.rows import Row
from geotutor.practice import TOPICS, topic_of
from geotutor.practice.rounds import up_next
from geotutor.store import Store
from geotutor.student.classroom import Classroom
from geotutor.student.course import Course
from solver.solution import Reading
from solver.trees.execution import Execution

AREA = TOPICS["area"]


@pytest.fixture
def course(tmp_path):
    store = Store(f"sqlite:///{tmp_path / 'school.db'}")
    room = Classroom(store, store.accounts.local_actor())
    store.grades.choose(room.actor, 3)
    yield Course(room)
    store.close()


def finish(room, work, with_hint=False):
    if with_hint:
        room.play(lesson := room.lesson(work.id), lesson.guide.hint())
    lesson = room.lesson(work.id)
    room.play(lesson, lesson.guide.answer(f"{lesson.guide.execution.answers[0].value:g}"))


def test_a_round_earns_stars_and_comes_back_for_review(course):
    for place in range(5):
        assert len(course.progress("area").under_way) == place
        course.next_problem(AREA, "en")  # skipped, which counts for nothing
        work = course.next_problem(AREA, "en")
        assert topic_of(Execution(work.tree, work.problem)) is AREA
        finish(course.room, work, with_hint=place == 1)
    progress, now = course.progress("area"), datetime.now(UTC)
    assert [turn.is_clean for turn in progress.turns] == [True, False, True, True, True]
    assert (progress.stars, progress.under_way, course.reviews(now)) == (3, (), [])
    course.room.store.grades.choose(course.room.actor, 4)
    assert [each.topic for each in course.reviews(now + timedelta(4))] == [AREA]


def test_mastery_from_before_the_course_carries_over(course, execution_of):
    for length in (7, 8, 9):
        row = Row(f"A rug is {length} m by 4 m. Find its perimeter.", tree=f"rectangle_perimeter({{{length}}}, {{4}})")
        finish(course.room, course.room.start_guide(Reading.of(execution_of(row)), counts=True))
    assert [each.stars for each in course.path()] == [3, 0, 0, 0, 0]
    assert up_next(course.path()).topic.name == "polygon-perimeter"


def test_it_keeps_to_the_teachers_formulas_and_draws_on_her_problems(course, execution_of):
    store, actor = course.room.store, course.room.actor
    rug = execution_of(Row("A rug is 7 m by 4 m. Find its area.", tree="rectangle_area({7}, {4})"))
    store.grades.override(actor, 3, ["rectangle_area", "circle_area"])
    store.problems.add(actor, rug.problem, rug.tree)
    assert [each.topic.name for each in course.path()] == ["area", "joined-rectangles", "circle-area"]
    assert not course.progress("perimeter") and not course.progress("no-such-topic")
    works = [course.next_problem(AREA, "en") for _ in range(25)]
    assert {work.skill for work in works} == {"rectangle_area"}
    assert rug.problem.text in {work.origin for work in works}
    assert store.work.unfinished(actor, "practice").id == works[-1].id


def test_a_problem_not_yet_begun_follows_the_language(course):
    english = course.problem(AREA, "en")
    assert (course.problem(AREA, "en").id, english.skill) == (english.id, "rectangle_area")
    assert course.problem(AREA, "zh").problem.language == "zh"


def test_a_second_click_on_next_skips_nothing(course):
    first = course.problem(AREA, "en")
    course.move_on(AREA, "en", first)
    second = course.latest(AREA)
    course.move_on(AREA, "en", first)
    assert first.id != second.id == course.latest(AREA).id


def test_two_problems_of_a_round_are_figures(course):
    works = []
    for _ in range(5):
        works.append(course.next_problem(AREA, "en"))
        finish(course.room, works[-1])
    assert [bool(work.problem.diagram) for work in works] == [False, True, False, True, False]
    assert course.progress("area").stars == 3
