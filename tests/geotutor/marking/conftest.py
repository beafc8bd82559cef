from dataclasses import replace

import pytest

from solver.problem import Problem
from solver.reading.reader import read_problem
from solver.trees.execution import Execution
from solver.trees.parser import parse_tree


@pytest.fixture(scope="session")
def run():
    """Runs "tree | text". The text is optional, and keyword arguments replace what the reader made of it."""

    def run(problem, **changes):
        tree, _, text = problem.partition(" | ")
        return Execution(parse_tree(tree), replace(read_problem(text) if text else Problem(), **changes))

    return run
