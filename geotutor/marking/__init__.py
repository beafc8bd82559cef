"""Marking what a student types, and naming the mistake behind a wrong value.

>>> from solver.problem import Problem
>>> from solver.trees.execution import Execution
>>> from solver.trees.parser import parse_tree
>>> pond = Execution(parse_tree("circle_area(circle_radius(10[m]))"), Problem())
>>> mark("about 78.5 sq m", pond).verdict, mark("314", pond).mistake
('right', 'radius_diameter_swap')
"""

from geotutor.marking.answers import mark
from geotutor.marking.marks import Mark

__all__ = ["Mark", "mark"]
