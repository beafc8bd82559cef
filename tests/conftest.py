import random

import pytest
from hypothesis import settings

from data.rows import bank
from solver.reading.reader import read_problem
from solver.trees.execution import Execution
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--whole-bank", action="store_true", help="check every row of the bank, not a seeded sample")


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
