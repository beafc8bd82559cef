import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from inspect import signature
from types import SimpleNamespace

import pytest
from sqlalchemy import NullPool, create_engine, inspect

from geotutor.guide import Move
from geotutor.store import SignInError, Store
from geotutor.store.backups import restore
from solver.reading.reader import read_problem
from solver.trees.parser import parse_tree


class Clock:
    def __init__(self):
        self.time = datetime(2030, 9, 2, 9, tzinfo=UTC)

    def __call__(self):
        return self.time

    def advance(self, **amount):
        self.time += timedelta(**amount)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "school.db"


def pytest_generate_tests(metafunc):
    """Each test runs on both databases, unless it asks for the SQLite file's `path`."""
    if "url" in metafunc.fixturenames:
        is_for_both = (
            metafunc.config.getoption("--postgresql") and "path" not in signature(metafunc.function).parameters
        )
        metafunc.parametrize("url", ["sqlite", *["postgresql"] * is_for_both], indirect=True)


@pytest.fixture
def url(request, path):
    return request.getfixturevalue("postgresql") if request.param == "postgresql" else f"sqlite:///{path}"


@pytest.fixture
def store(url, clock):
    """An empty store."""
    with closing(Store(url, clock)) as store:
        yield store


@pytest.fixture(scope="session")
def founded(tmp_path_factory):
    """Two teachers with a class each, three students, an annotator, and something of Ada's and Mei's in each table."""
    path = tmp_path_factory.mktemp("founded") / "school.db"
    with closing(Store(f"sqlite:///{path}", Clock())) as store:
        accounts, made = store.accounts, SimpleNamespace()
        made.local = accounts.local_actor()
        made.head = accounts.actor_for(accounts.create_first(accounts.setup_code(), "Head", "head password"))
        made.ada = accounts.add(made.head, "Ada", "ada password", ["teacher"])
        made.bo = accounts.add(made.head, "Bo", "bo password", ["teacher"])
        made.ann = accounts.add(made.head, "Ann", "ann password", ["annotator"])
        made.adas, made.bos = store.classes.create(made.ada, "5A", 5), store.classes.create(made.bo, "七年级", 7)
        made.mei_session = accounts.join(made.adas.code, "Mei Lin", "1234")
        made.mei = accounts.actor_for(made.mei_session)
        made.sam = accounts.actor_for(accounts.join(made.adas.code, "Sam", "5678"))
        made.ming = accounts.actor_for(accounts.join(made.bos.code, "小明", "2468"))
        made.problem = read_problem("A circle has a diameter of 10 cm. Find its area.")
        made.tree = parse_tree("circle_area(circle_radius({10}[cm]))")
        made.move = Move(
            stage="unplaced",
            kind="answer",
            typed="100π",
            verdict="wrong",
            mistake="diameter_as_radius",
            feedback="10 cm is the diameter.",
            read_as="100π",
            skill="circle_area",
            correct=False,
        )
        made.work = store.work.start(made.mei, made.problem, made.tree, "guide", "typed", "circle_area")
        store.work.record(made.mei, made.work.id, 0, made.move)
        store.problems.add(made.ada, made.problem, made.tree)
        made.problem_id = store.problems.mine(made.ada)[0].id
        made.set_id = store.sets.create(made.ada, "Circles")
        store.sets.arrange(made.ada, made.set_id, [made.problem_id])
        made.key = store.sets.get(made.ada, made.set_id).key
        store.sets.confirm(made.ada, made.set_id, made.key)
        made.assignment_id = store.assignments.assign(made.ada, made.set_id, made.adas.id, False, "closed")
        made.assigned_id = store.assignments.problems(made.ada, made.assignment_id)[0].id
        made.unassigned_id = store.sets.create(made.ada, "Spare", store.problems.mine(made.ada))
        store.sets.confirm(made.ada, made.unassigned_id, made.key)
        made.api_token = store.tokens.create(made.ada, "marking script")
        made.token_id = store.tokens.mine(made.ada)[0].id
        store.grades.override(made.ada, 5, ["square_area"])
        store.queue.flag(made.mei, made.problem, made.tree, "flagged", "The answer is too big.")
    return path, made


@pytest.fixture
def school(founded, path, url, clock):
    """A copy of the founded school, open as `school.store`."""
    original, made = founded
    shutil.copy(original, path)
    with closing(Store(url, clock)) as store:
        if not store.database.is_sqlite:
            restore(store, path)
        yield SimpleNamespace(store=store, **vars(made))


@pytest.fixture
def dump(url):
    """Every table's name and rows, a line each, read without the store."""

    def read():
        with create_engine(url, poolclass=NullPool).connect() as connection:
            tables = sorted(inspect(connection).get_table_names())
            rows = [
                f"{name}: {tuple(row)}"
                for name in tables
                for row in connection.exec_driver_sql(f"SELECT * FROM {name}")
            ]
        return "\n".join([*tables, *sorted(rows)])

    return read


@pytest.fixture
def race(url, clock):
    """Runs `act(store, n)` in threads that start together. Each has its own Store, so only the database orders them."""

    def run(count, act):
        start = threading.Barrier(count, timeout=60)

        def racer(n):
            with closing(Store(url, clock)) as store:
                start.wait()
                try:
                    return act(store, n)
                except SignInError as error:
                    return error

        with ThreadPoolExecutor(count) as pool:
            return list(pool.map(racer, range(count)))

    return run
