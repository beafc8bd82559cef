"""From an executed tree to its figures: find the shapes, sketch each, label it and describe it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from geotutor.figures.card import CardLabel, card
from geotutor.figures.flat import FLAT_SHAPES
from geotutor.figures.lighting import lit_by
from geotutor.figures.measures import UNKNOWN, Measure
from geotutor.figures.redrawing import redrawn
from geotutor.figures.sketch import Sizes, Sketch
from geotutor.figures.solids import BASE, SOLIDS, SOLIDS_ON_A_BASE, plain_base
from geotutor.figures.subjects import Subject, subjects_of
from geotutor.figures.varieties import VARIETIES
from kg.formulas import SHAPES, Formula
from kg.tables import Language, Words
from solver.diagrams.diagram import Diagram
from solver.diagrams.figure_working import Spotlight
from solver.explaining.naming import sentence_case
from solver.problem import Problem
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Number, Path, walk

COMMA, SEMICOLON = Words(", ", "，"), Words("; ", "；")
DESCRIPTION = Words("{shape}. {measures}.", "{shape}。{measures}。")
MEASURE = Words("{name}: {value}", "{name}：{value}")
OF_BASE = Words("{name} of the base", "底面的{name}")
TO_FIND = Words("to be found", "待求")
AS_READ = Words("the figure, as I read it", "我读到的图形")
HIGHLIGHTED = Words(" (highlighted)", "（已突出显示）")
# Sizes that make a plain example of any shape: by an argument's name, or else by its dimension and its place.
PLAIN_SIZES = {"slant": 12, "height": 8, "sides": 6, "edge": 2, "perimeter": 36, "base_perimeter": 24, "length": 12}
PLAIN_LISTS = {"length": (6, 4, 5), "area": (36,), "angle": (50, 70, 60), "coordinate": (1, 2, 7, 5, 3, 8)}


@dataclass(frozen=True)
class Figure:
    svg: str
    caption: str
    description: str  # what it shows, for someone who can't see it
    is_diagram: bool = False  # then its numbers may stand nowhere else, so it is shown larger


def figures_of(
    execution: Execution, visiting: Path | None = None, hidden: Collection[Path] = (), is_choosing: bool = False
) -> list[Figure]:
    """A figure for each distinct shape, in the order of working.

    The measure that holds the node at `visiting` is highlighted. Working at a `hidden` path shows as "?".
    A problem with a diagram has that as its one figure. No measure is lit for someone who `is_choosing` one.
    """
    diagram, language = execution.problem.diagram, execution.problem.language
    if diagram:
        return [figure_of_diagram(diagram, language, *lit_by(execution, visiting, is_choosing))]
    visiting = None if is_choosing else visiting
    figures = (_figure(subject, execution.problem, visiting) for subject in subjects_of(execution, hidden))
    return [figure for figure in figures if figure]


def figure_of_diagram(
    diagram: Diagram, language: Language, lit: Collection[int] = (), spotlights: Sequence[Spotlight] = ()
) -> Figure:
    drawn = redrawn(diagram, language, lit, spotlights)
    return Figure(drawn.svg, AS_READ.say(language), drawn.description, is_diagram=True)


def drawing_of(problem: Problem) -> tuple[bytes, ...]:
    """Its diagram as an SVG picture, if it has one."""
    return (figure_of_diagram(problem.diagram, problem.language).svg.encode(),) if problem.diagram else ()


def figures_to_pose(execution: Execution) -> list[Figure]:
    """For a worksheet: only what the problem gives. Even "A = ?" would tell whether to find the area."""
    if execution.problem.diagram:
        return [figure_of_diagram(execution.problem.diagram, execution.problem.language)]
    working = [path for path, _ in walk(execution.tree)]
    subjects = subjects_of(execution, working)
    figures = (_figure(each, execution.problem, None, is_posed=True) for each in subjects if _is_stated(each))
    return [figure for figure in figures if figure]


def figure_in_letters(formula: Formula, language: Language) -> Figure | None:
    """The formula's shape before any number is known, with its letters where the measures go."""
    slots = enumerate(formula.arguments)
    sizes = (PLAIN_SIZES.get(slot.name) or PLAIN_LISTS[slot.dimension][place] for place, slot in slots)
    tree = Call(formula.name, tuple(Number(str(size)) for size in sizes))
    measures = subjects_of(Execution(tree, Problem(language=language)), ())[0].arguments
    if not (sketch := _sketch(formula, _sizes(measures), None, "")):
        return None
    labels = [replace(_label(each, measures, False), rest="") for each in measures if each.part in sketch.spots]
    description = DESCRIPTION.say(
        language,
        shape=sentence_case(SHAPES[formula.shape].words.say(language)),
        measures=SEMICOLON.say(language).join(MEASURE.say(language, name=m.letter, value=m.name) for m in measures),
    )
    return Figure(card(sketch, labels, description), formula.label.say(language), description)


def _is_stated(subject: Subject) -> bool:
    """A shape whose sizes must first be worked out, such as a lawn less its path, is itself a step of the answer."""
    base = subject.base.arguments if subject.base else []
    own = [each for each in subject.arguments if not (base and each.part.startswith(BASE))]
    return all(each.value != UNKNOWN or each.stands_for for each in own + base)


def _figure(subject: Subject, problem: Problem, visiting: Path | None, is_posed: bool = False) -> Figure | None:
    language = problem.language
    measures, passing = [*subject.arguments, *subject.results], list(subject.passing)
    if subject.base:
        measures = _of_base(subject.base.arguments, language) + measures
        passing += _of_base(subject.base.passing, language)
    nearest = max([*measures, *passing], key=lambda measure: measure.nearness(visiting))
    visited = nearest if nearest.nearness(visiting) else None
    if visited and visited not in measures:
        measures.append(visited)
    sketch = _sketch(subject.formulas[0], _sizes(measures), subject.base, problem.text)
    if sketch is None:
        return None
    if is_posed:
        measures = [measure for measure in measures if measure.value != UNKNOWN or measure.part in sketch.spots]
        if all(measure.value == UNKNOWN for measure in measures):
            return None
    said = [_said(measure, language) + HIGHLIGHTED.say(language) * (measure is visited) for measure in measures]
    description = DESCRIPTION.say(
        language,
        shape=sentence_case(SHAPES[subject.shape].words.say(language)),
        measures=sentence_case(SEMICOLON.say(language).join(said)),
    )
    labels = [_label(measure, measures, measure is visited) for measure in measures]
    caption = COMMA.say(language).join(formula.label.say(language) for formula in subject.formulas)
    return Figure(card(sketch, labels, description), caption, description)


def _of_base(measures: list[Measure], language: Language) -> list[Measure]:
    return [replace(each, part=BASE + each.part, name=OF_BASE.say(language, name=each.name)) for each in measures]


def _sizes(measures: list[Measure]) -> Sizes:
    # A number of sides that is still to be found could be counted off the drawing.
    return {each.part: each.size for each in measures if not (each.part.endswith("sides") and UNKNOWN in each.value)}


def _sketch(formula: Formula, sizes: Sizes, base: Subject | None, text: str) -> Sketch | None:
    shape = formula.shape
    if shape not in SOLIDS_ON_A_BASE:
        draw = VARIETIES.get((shape, formula.variety)) or (FLAT_SHAPES | SOLIDS).get(shape)
        return draw(sizes) if draw else None
    base_sizes = {part.removeprefix(BASE): size for part, size in sizes.items() if part.startswith(BASE)}
    plan = FLAT_SHAPES[base.shape](base_sizes) if base else plain_base(shape, sizes, text)
    return SOLIDS_ON_A_BASE[shape](sizes, plan)


def _label(measure: Measure, measures: list[Measure], is_highlighted: bool) -> CardLabel:
    """Its letter and value. Where a letter would name two kinds of thing, one does without it."""
    rest = f" {measure.value}" if measure.value.startswith("≈") else f" = {measure.value}"
    rivals = [other for other in measures if other.letter == measure.letter and other is not measure]
    label = CardLabel(measure.part, measure.letter, rest, is_highlighted, measure.dimension in ("area", "volume"))
    if rivals and measure.part.startswith("="):
        return replace(label, letter="", rest=measure.name + rest)
    return replace(label, letter="", rest=measure.value) if rivals and measure.part.startswith(BASE) else label


def _said(measure: Measure, language: Language) -> str:
    value = TO_FIND.say(language) if measure.value == UNKNOWN else measure.value
    return MEASURE.say(language, name=measure.name, value=value)
