"""Text to a checked solution.

>>> from solver import solve
>>> solve("A square has side 5 cm. Find its area.").answers[0].value
25.0
"""

from solver.pipeline import solve, solve_all
from solver.solution import Solution

__all__ = ["Solution", "solve", "solve_all"]
