"""Whether a tree reaches an answer that a person wrote. It is read as a student's answer would be."""

from geotutor.marking import mark
from geotutor.marking.answers import is_reached
from geotutor.marking.goals import answer_goals
from solver.errors import InputError
from solver.trees.execution import Execution


def reaches_key(execution: Execution | None, key: str) -> bool:
    if not execution:
        return False
    try:
        first, *others = answer_goals(execution)
        return mark(key, execution).verdict == "right" if others else is_reached(key, first)
    except InputError:  # its exact value is past the limit
        return False
