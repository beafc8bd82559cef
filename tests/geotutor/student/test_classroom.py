import pytest

from data.rows import Row
from geotutor.server.identity import is_shared
from geotutor.store import Store
from geotutor.student.classroom import Classroom
from solver.solution import Reading
from solver.trees.execution import Execution
from solver.trees.parser import parse_tree


@pytest.fixture
def room(tmp_path):
    store = Store(f"sqlite:///{tmp_path / 'school.db'}")
    yield Classroom(store, store.accounts.local_actor())
    store.close()


@pytest.fixture
def rug(execution_of):
    return Reading.of(execution_of(Row("A rug is 7 m by 4 m. Find its area.", tree="rectangle_area({7}, {4})")))


def finish(room, work):
    lesson = room.lesson(work.id)
    room.play(lesson, lesson.guide.answer("28"))


def test_only_the_first_time_through_a_sure_tree_moves_mastery(room, rug):
    for _ in range(2):
        finish(room, room.start_guide(rug, counts=True))
        assert room.mastery() == {"rectangle_area": pytest.approx(0.55)}
    assert room.store.work.count_finished(room.actor) == 2


def test_a_tree_that_the_solver_was_unsure_of_moves_no_mastery(room, rug):
    finish(room, room.start_guide(rug, counts=False))
    assert room.mastery() == {}


def test_asking_to_be_guided_again_goes_on_where_it_was_left(room, rug):
    assert room.start_guide(rug, counts=True).id == room.start_guide(rug, counts=True).id


@pytest.mark.parametrize("is_begun", [False, True])
def test_a_problem_whose_solution_was_seen_earns_no_mastery(room, rug, is_begun):
    if is_begun:
        room.start_guide(rug, counts=True)
    for _ in range(2):
        room.note_shown(rug)
    finish(room, room.start_guide(rug, counts=True))
    assert (room.mastery(), room.store.work.count_finished(room.actor)) == ({}, 1)


def test_a_guide_stays_open_while_other_problems_are_seen_and_resumes_as_sure_as_the_solver_is(store, teacher, rug):
    room, other = Classroom(store, teacher), Reading.of(Execution(parse_tree("{7}[m] + {4}[m]"), rug.problem))
    work = room.start_guide(rug, counts=True)
    room.note_shown(other)
    assert room.half_done_guide() == (work, True)
    doubtful = room.start_guide(other, counts=False)
    assert room.half_done_guide() == (doubtful, False)
    assert room.start_guide(rug, counts=True) == work


def test_trying_again_starts_afresh_and_leaves_the_first_marks(room, rug):
    first = room.start_guide(rug, counts=True)
    finish(room, first)
    mastery, again = room.mastery(), room.try_again(first)
    assert room.lesson(again.id).guide.position == 0
    finish(room, again)
    assert room.mastery() == mastery


@pytest.mark.parametrize(
    "bound, peer, host, shared",
    [
        ("127.0.0.1", None, "localhost:8501", False),
        ("::1", "::1", "[::1]:8501", False),
        ("0.0.0.0", "127.0.0.1", "localhost", True),
        (None, None, None, True),
        ("127.0.0.1", "192.0.2.7", "localhost", True),
        ("127.0.0.1", "127.0.0.1", "school.example", True),
    ],
)
def test_anything_but_loopback_needs_sign_in(monkeypatch, bound, peer, host, shared):
    monkeypatch.delenv("GEOTUTOR_SHARED", raising=False)
    assert is_shared(bound, peer, host) == shared


def test_the_answer_to_the_second_question_is_no_mistake_for_the_first(room, execution_of):
    row = Row(
        "A rug is 8 m by 5 m. Find its area and perimeter.",
        tree="both(rectangle_area({8}, {5}), rectangle_perimeter({8}, {5}))",
    )
    lesson = room.lesson(room.start_guide(Reading.of(execution_of(row)), counts=True).id)
    assert lesson.guide.answer("26 m").verdict == "ungraded"
