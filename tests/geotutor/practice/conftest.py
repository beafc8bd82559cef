import pytest

from data.rows import Row


@pytest.fixture(scope="session")
def run(execution_of):
    return lambda text, tree: execution_of(Row(text, tree=tree))
