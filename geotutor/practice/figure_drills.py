"""Which figure a student should work from next."""

from collections.abc import Collection, Sequence
from random import Random

from geotutor.figures.drills import drills_of
from geotutor.practice.choosing import Exercise, depth_for
from geotutor.practice.demands import is_within, outline
from geotutor.practice.topics import Topic
from kg.tables import Language

FIGURE_TURNS = (1, 3)  # of a round, counting from 0
OPEN_AT_FIRST = 2  # of a topic's drills; as many again open at each greater depth


def next_drill(
    topic: Topic, level: float, formulas: Collection[str], language: Language, seed: int, recent: Sequence[str] = ()
) -> Exercise | None:
    """The one met longest ago; `recent` has the newest origin first. None if the topic has none for these formulas."""
    drills = drills_of(topic.name)[: OPEN_AT_FIRST * (1 + depth_for(level))]
    origins = {f"figure {topic.name} {place}": drill for place, drill in enumerate(drills)}
    for origin in sorted(origins, key=lambda origin: -[*recent, origin].index(origin)):
        execution = next(origins[origin].problems(language, Random(seed)), None)
        if execution and is_within(execution, formulas):
            used = outline(str(execution.tree))[0]
            skill = next((name for name in (*topic.formulas, *sorted(used)) if name in used), topic.formulas[0])
            return Exercise(execution, skill, origin)
    return None
