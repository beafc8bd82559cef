"""Simulated students, for the demo and the benchmark. Their wrong answers come from the known misconceptions."""

from collections.abc import Iterator
from random import Random

from geotutor.guide import Guide, Move
from geotutor.marking.goals import answer_goals, is_same
from geotutor.marking.misconceptions import MISCONCEPTIONS, swapped
from solver.trees.execution import Execution
from solver.trees.nodes import walk

MAX_TRIES = 3
LIKELY = 3  # the commonest misconceptions come first


def simulated_moves(execution: Execution, ability: float, random: Random) -> Iterator[Move]:
    """Tries at a problem with one answer. `ability` is the chance that each is right."""
    moves: list[Move] = []
    right, wrong = execution.values[0], _wrong_values(execution)
    for _ in range(MAX_TRIES):
        value = right if random.random() < ability else random.choices(wrong, range(len(wrong), 0, -1))[0]
        moves.append(Guide(execution, moves).whole_answer(f"{value:.2f}".rstrip("0").rstrip(".")))
        yield moves[-1]
        if moves[-1].verdict == "right":
            return


def _wrong_values(execution: Execution) -> list[float]:
    goal = answer_goals(execution)[0]
    mutants = (
        swapped(goal.node, {node: change})
        for misconception in MISCONCEPTIONS
        for _, node in walk(goal.node)
        for change in misconception.mutate(node, goal)
    )
    values = (goal.values_of(mutant).get(execution.floats.pi) for mutant in mutants)
    wrong = dict.fromkeys(value for value in values if value and not is_same(value, goal.value))
    return [*list(wrong)[:LIKELY], goal.value + 10]
