"""Which problem a student should try next: the weakest skill, at a depth that fits."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random

from geotutor.practice.demands import Depth, is_within, outline
from geotutor.practice.mastery import PRIOR
from geotutor.practice.shelf import checked_execution, reads_well, shelf
from geotutor.practice.variants import NoVariant, passes_checks, variant_of
from kg.formulas import FORMULAS
from kg.tables import Language
from solver.trees.execution import Execution

TEACHERS_SHARE = 0.5  # of the turns on which a teacher's problem fits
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
) -> Exercise | None:
    """None if no problem keeps to these formulas. An origin in `recent` comes again only when nothing else is left."""
    random = Random(seed)
    allowed = {name for name in formulas if name in FORMULAS}
    teachers = [
        execution
        for execution in from_teachers
        if execution.problem.language == language and is_within(execution, allowed) and passes_checks(execution)
    ]
    random.shuffle(teachers)
    is_teachers_turn = random.random() < TEACHERS_SHARE
    for avoided in (set(recent), set()):
        levels = {skill: mastery.get(skill, PRIOR) for skill in random.sample(sorted(allowed), len(allowed))}
        own = {skill: _fitting(teachers, skill, depth_for(level), avoided) for skill, level in levels.items()}
        for skill in sorted(levels, key=lambda skill: (levels[skill], not (is_teachers_turn and own[skill]))):
            banked = _from_bank(skill, depth_for(levels[skill]), allowed, language, avoided, random)
            if source := next(chain(own[skill], banked) if is_teachers_turn else chain(banked, own[skill]), None):
                variant = variant_of(source, seed)
                return Exercise(source if isinstance(variant, NoVariant) else variant, skill, source.problem.text)
    return None


def depth_for(mastery: float) -> Depth:
    return Depth(sum(mastery >= threshold for threshold in DEEPER_FROM))


def _fitting(teachers: Sequence[Execution], skill: str, deepest: Depth, avoided: set[str]) -> list[Execution]:
    outlines = ((execution, *outline(str(execution.tree))) for execution in teachers)
    return [
        execution
        for execution, formulas, depth in outlines
        if skill in formulas and depth <= deepest and execution.problem.text not in avoided
    ]


def _from_bank(
    skill: str, wanted: Depth, allowed: set[str], language: Language, avoided: set[str], random: Random
) -> Iterator[Execution]:
    """Problems of the wanted depth, then easier ones, then harder ones. Each is run only when its turn comes."""
    for depth in sorted(Depth, key=lambda depth: (depth > wanted, abs(depth - wanted))):
        rows = [row for row, formulas in shelf(language).get((skill, depth), ()) if formulas <= allowed]
        for row in random.sample(rows, len(rows)):
            if row.text not in avoided and reads_well(row.text, language):
                execution = checked_execution(row)
                if execution and is_within(execution, allowed):
                    yield execution
