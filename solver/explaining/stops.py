"""The worked steps as one walk: each step stops at the arguments that it needs, and then at what it finds."""

from dataclasses import dataclass

from solver.explaining.pieces import pieces_of
from solver.explaining.steps import Step
from solver.explaining.visits import Visit, visits
from solver.trees.execution import Execution


@dataclass(frozen=True)
class Stop:
    step: int  # its place among the worked steps
    visit: Visit | None  # None where the step only changes units, rounds or compares
    is_argument: bool = False  # the visit is to something that the step needs, and not to its result


def stops_of(execution: Execution, steps: list[Step]) -> list[Stop]:
    """In the order of the steps, with at least one for each."""
    places = {step.path: place for place, step in enumerate(steps) if step.path is not None}

    def stop_at(visit: Visit) -> Stop | None:
        path = visit.path
        owner = next((path[:depth] for depth in range(len(path), -1, -1) if path[:depth] in places), None)
        if owner is None:
            return None
        place, pieces = places[owner], pieces_of(execution, owner)
        first = place - len(pieces)  # a ring's two circles are the steps just before its own
        if owner == path:
            return Stop(place if visit.piece is None else first + visit.piece, visit)
        users = (first + at for at, piece in enumerate(pieces) if path[len(owner)] in piece.places)
        return Stop(next(users, place), visit, is_argument=True)

    stops = [stop for visit in visits(execution) if (stop := stop_at(visit))]
    visited = {stop.step for stop in stops}
    stops += [Stop(place, None) for place in range(len(steps)) if place not in visited]
    return sorted(stops, key=lambda stop: stop.step)
