from contextlib import closing
from types import SimpleNamespace

import pytest

from geotutor.question import Question
from geotutor.service import service
from geotutor.store import open_store
from geotutor.store.coursework.problems import Entry
from geotutor.student.classroom import Classroom
from solver.reading.reader import read_problem
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind


@pytest.fixture
def store(tmp_path, monkeypatch):
    """The process's own store, which the service looks in for corrections."""
    monkeypatch.setenv("GEOTUTOR_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("GEOTUTOR_DATABASE", raising=False)
    open_store.cache_clear()
    service.cache_clear()
    with closing(open_store()) as store:
        yield store
    open_store.cache_clear()
    service.cache_clear()


@pytest.fixture
def teacher(store):
    return store.accounts.local_actor()


@pytest.fixture
def question():
    def make(text, tree=None, answer=None, pictures=()):
        problem = read_problem(text)
        return Question(problem, tree and bind(parse_tree(tree), problem), answer, pictures)

    return make


@pytest.fixture
def pond(question):
    return question("A round pond is 10 m across. Find its area.", "circle_area(circle_radius({10}))")


@pytest.fixture
def rug(question):
    return question("A rectangle is 7 m long and 4 m wide. Find its area.", "rectangle_area({7}, {4})")


@pytest.fixture
def school(store, teacher):
    """A class, with ways to give it work and to add students."""
    group = store.classes.create(teacher, "Oak", 7)

    def assign(*questions, own_numbers=False, solutions="closed"):
        set_id, _ = store.sets.bring_in(teacher, "Shapes", list(map(Entry, questions)))
        store.sets.confirm(teacher, set_id, store.sets.get(teacher, set_id).key)
        return store.assignments.assign(teacher, set_id, group.id, own_numbers, solutions)

    def join(name):
        return Classroom(store, store.accounts.actor_for(store.accounts.join(group.code, name, "1234")))

    def answer(room, assignment_id, number, *typed):
        for text in typed:
            room.homework.answer(room.homework.opened(room.homework.problems(assignment_id)[number - 1]), text)
        return room.homework.problems(assignment_id)[number - 1]

    return SimpleNamespace(id=group.id, assign=assign, join=join, answer=answer)
