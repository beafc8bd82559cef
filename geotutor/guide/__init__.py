"""Guide me: a problem as small tasks, with hints. It stores nothing: a guide is rebuilt from the student's moves.

>>> from solver.problem import Problem
>>> from solver.trees.execution import Execution
>>> from solver.trees.parser import parse_tree
>>> rug = Execution(parse_tree("rectangle_area(7[m], 4[m])"), Problem())
>>> move = Guide(rug).answer("7 x 4 = 28")
>>> move.skill, move.correct, Guide(rug, [move]).finished
('rectangle_area', True, True)
"""

from geotutor.guide.guide import Guide
from geotutor.guide.moves import Move
from geotutor.guide.tasks import Task

__all__ = ["Guide", "Move", "Task"]
