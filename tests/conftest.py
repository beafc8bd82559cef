import random
import uuid

import pytest
from hypothesis import settings
from sqlalchemy import create_engine

from data.rows import bank
from solver.reading.reader import read_problem
from solver.trees.execution import Execution
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--whole-bank", action="store_true", help="check every row of the bank, not a seeded sample")
    parser.addoption("--postgresql", action="store_true", help="also test on the server that PGHOST and PGUSER name")
    parser.addoption("--install", action="store_true", help="also build the package and install it afresh")


@pytest.fixture(scope="session", autouse=True)
def scratch_home(tmp_path_factory):
    """No test may reach the data of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("GEOTUTOR_DATABASE", "GEOTUTOR_SHARED", "GEOTUTOR_MODEL", "GEOTUTOR_LLM_URL"):
            patch.delenv(name, raising=False)
        patch.setenv("GEOTUTOR_HOME", str(tmp_path_factory.mktemp("scratch-home")))
        yield


@pytest.fixture
def postgresql(request):
    """The URL of a new, empty PostgreSQL database."""
    if not request.config.getoption("--postgresql"):
        pytest.skip("needs --postgresql")
    name = f"geotutor_test_{uuid.uuid4().hex}"
    engine = create_engine("postgresql+psycopg:///postgres", isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield f"postgresql+psycopg:///{name}"
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture(scope="session")
def bank_rows(request):
    """Rows of the bank that have answers."""
    rows = [row for row in bank() if row.answers]
    return rows if request.config.getoption("--whole-bank") else random.Random(0).sample(rows, 500)


@pytest.fixture(scope="session")
def execution_of():
    """Runs a row's tree on the reader's own numbers and units."""

    def run(row):
        problem = read_problem(row.text)
        return Execution(bind(parse_tree(row.tree), problem), problem)

    return run
