"""The first way of telling a story that accounts for all of it."""

from solver.deducing.stories.angles import angles
from solver.deducing.stories.changes import changes
from solver.deducing.stories.prisms import prisms
from solver.deducing.stories.scaling import to_scale
from solver.deducing.stories.slopes import on_a_slope
from solver.deducing.stories.story import stories_of
from solver.deducing.stories.tale import FactsSoFar
from solver.deducing.stories.things import one_thing
from solver.deducing.stories.two_things import two_things
from solver.problem import Problem

TELLINGS = (angles, changes, two_things, prisms, one_thing)


def told(problem: Problem) -> FactsSoFar | None:
    if problem.diagram:
        return None
    tales = (tale for story in stories_of(problem) for telling in TELLINGS for tale in telling(story))
    return on_a_slope(problem) or to_scale(problem) or next(filter(None, (tale.working() for tale in tales)), None)
