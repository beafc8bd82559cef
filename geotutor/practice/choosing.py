"""Which problem a student should try next: the weakest skill, at a depth that fits."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random

from data.rows import Row
from geotutor.practice.demands import Depth, is_daunting, is_within, outline
from geotutor.practice.mastery import PRIOR
from geotutor.practice.shelf import checked_execution, reads_well, shelf
from geotutor.practice.topics import TOPICS, Topic, topic_of, topic_of_row
from geotutor.practice.variants import NoVariant, passes_checks, variant_of
from kg.formulas import FORMULAS
from kg.tables import Language
from solver.trees.execution import Execution

TEACHERS_SHARE = 0.5  # of the turns on which a teacher's problem fits
VARIANTS_TRIED = 4
DEEPER_FROM = (0.5, 0.9)  # the mastery after one right answer, and after two, is just over each


@dataclass(frozen=True)
class Exercise:
    execution: Execution
    skill: str
    origin: str  # the text of the problem that it was made from


def next_exercise(
    mastery: Mapping[str, float],
    formulas: Collection[str],
    language: Language,
    seed: int,
    from_teachers: Sequence[Execution] = (),
    recent: Collection[str] = (),
    topic: Topic | None = None,
) -> Exercise | None:
    """A problem of the `topic`, or else of any topic up to the grade of these formulas. None if none keeps to them.

    An origin in `recent` comes again only when nothing else is left.
    """
    random = Random(seed)
    allowed = {name for name in formulas if name in FORMULAS}
    grade = max((FORMULAS[name].first_grade for name in allowed), default=0)
    topics = {topic} if topic else {each for each in TOPICS.values() if each.grade <= grade}
    skills = sorted(allowed.intersection(topic.formulas) if topic else allowed)
    teachers = [
        execution
        for execution in from_teachers
        if execution.problem.language == language and is_within(execution, allowed) and passes_checks(execution)
        if not topic or topic_of(execution) == topic
    ]
    random.shuffle(teachers)
    is_teachers_turn = random.random() < TEACHERS_SHARE
    for avoided in (set(recent), set()):
        levels = {skill: mastery.get(skill, PRIOR) for skill in random.sample(skills, len(skills))}
        own = {skill: _fitting(teachers, skill, depth_for(level), avoided) for skill, level in levels.items()}
        for skill in sorted(levels, key=lambda skill: (levels[skill], not (is_teachers_turn and own[skill]))):
            rows = _rows_for(skill, depth_for(levels[skill]), allowed, language, random)
            banked = _runnable(
                (row for row in rows if row.text not in avoided and topic_of_row(row) in topics), allowed
            )
            if source := next(chain(own[skill], banked) if is_teachers_turn else chain(banked, own[skill]), None):
                return Exercise(_with_fresh_numbers(source, seed), skill, source.problem.text)
    return None


def _with_fresh_numbers(source: Execution, seed: int) -> Execution:
    """Unless they would take it out of its topic, as a product past 100 would."""
    for draw in range(VARIANTS_TRIED):
        if isinstance(variant := variant_of(source, seed + draw), NoVariant):
            break
        if topic_of(variant) == topic_of(source):
            return variant
    return source


def depth_for(mastery: float) -> Depth:
    return Depth(sum(mastery >= threshold for threshold in DEEPER_FROM))


def _fitting(teachers: Sequence[Execution], skill: str, deepest: Depth, avoided: set[str]) -> list[Execution]:
    outlines = ((execution, *outline(str(execution.tree))) for execution in teachers)
    return [
        execution
        for execution, formulas, depth in outlines
        if skill in formulas and depth <= deepest and execution.problem.text not in avoided
    ]


def _rows_for(skill: str, wanted: Depth, allowed: set[str], language: Language, random: Random) -> Iterator[Row]:
    """Those of the wanted depth, then easier ones, then harder ones. A beginner gets the gentle ones first."""
    for depth in sorted(Depth, key=lambda depth: (depth > wanted, abs(depth - wanted))):
        rows = [row for row, formulas in shelf(language).get((skill, depth), ()) if formulas <= allowed]
        rows = random.sample(rows, len(rows))
        yield from sorted(rows, key=is_daunting) if wanted == Depth.ONE_FORMULA else rows


def _runnable(rows: Iterable[Row], allowed: set[str]) -> Iterator[Execution]:
    """Each is run only when its turn comes."""
    for row in rows:
        execution = checked_execution(row) if reads_well(row.text, "zh" if row.lang == "zh" else "en") else None
        if execution and is_within(execution, allowed):
            yield execution
