"""From an executed tree to its figures: find the shapes, sketch each, label it and describe it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from geotutor.figures.card import CardLabel, card
from geotutor.figures.composites import composites_of
from geotutor.figures.composites.labelling import NamedPart, labelled
from geotutor.figures.flat import FLAT_SHAPES
from geotutor.figures.lighting import lit_by
from geotutor.figures.measures import UNKNOWN, Measure, Measurer
from geotutor.figures.redrawing import redrawn
from geotutor.figures.sketch import WHOLE, Sizes, Sketch
from geotutor.figures.solids import BASE, SOLIDS, SOLIDS_ON_A_BASE, plain_base
from geotutor.figures.subjects import Subject, subjects_of, turn_of
from geotutor.figures.varieties import VARIETIES
from kg.formulas import SHAPES, Formula
from kg.tables import Language, Words
from solver.diagrams.diagram import Diagram
from solver.diagrams.figure_working import Spotlight
from solver.explaining.naming import sentence_case
from solver.problem import Problem
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Number, Path, walk

Use: TypeAlias = Literal["solution", "guide", "sheet"]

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


def figures_of(execution: Execution, visiting: Path | None = None, hidden: Collection[Path] = ()) -> list[Figure]:
    """A figure for each distinct shape or composite, in the order of working.

    The measure that holds the node at `visiting` is highlighted. Working at a `hidden` path shows as "?".
    A problem with a diagram has that as its one figure.
    """
    if diagram := execution.problem.diagram:
        return [figure_of_diagram(diagram, execution.problem.language, *lit_by(execution, visiting))]
    return _figures(Measurer(execution, hidden), visiting, "solution")


def figures_to_guide(
    execution: Execution, visiting: Path | None, hidden: Collection[Path], is_choosing: bool = False
) -> list[Figure]:
    """For a student at work. A result is named only once it is the step in hand, and has its value once it is found.

    No measure is lit for someone who `is_choosing` a formula or a number.
    """
    if diagram := execution.problem.diagram:
        return [figure_of_diagram(diagram, execution.problem.language, *lit_by(execution, visiting, is_choosing))]
    return _figures(Measurer(execution, hidden, tells_results=True), None if is_choosing else visiting, "guide")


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
    return _figures(Measurer(execution, [path for path, _ in walk(execution.tree)]), None, "sheet")


def figure_in_letters(formula: Formula, language: Language) -> Figure | None:
    """The formula's shape before any number is known, with its letters where the measures go."""
    slots = enumerate(formula.arguments)
    sizes = (PLAIN_SIZES.get(slot.name) or PLAIN_LISTS[slot.dimension][place] for place, slot in slots)
    tree = Call(formula.name, tuple(Number(str(size)) for size in sizes))
    measures = subjects_of(Measurer(Execution(tree, Problem(language=language)), ()))[0].arguments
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


def _figures(measurer: Measurer, visiting: Path | None, use: Use) -> list[Figure]:
    problem, subjects = measurer.execution.problem, subjects_of(measurer)
    composites = composites_of(measurer.execution, subjects)
    joined = {piece.subject.path for composite, _ in composites for piece in composite.pieces}
    figures = {
        turn_of(sums[0].path): _composite_figure(labelled(composite, sums, measurer), problem.language, visiting, use)
        for composite, sums in composites
    }
    for subject in subjects:
        is_within = any(subject.path[: len(path)] == path for path in joined)
        # What only finds a piece's radius needs no figure, and on a sheet any such working would be a hint.
        if subject.path in joined or (is_within and (use == "sheet" or subject.formulas[0].restates)):
            continue
        if use != "sheet" or _is_stated(subject):
            figures[turn_of(subject.path)] = _figure(subject, problem, visiting, use)
    return [figure for _, figure in sorted(figures.items(), key=lambda item: item[0]) if figure]


def _figure(subject: Subject, problem: Problem, visiting: Path | None, use: Use) -> Figure | None:
    language = problem.language
    measures, passing = [*subject.arguments, *subject.results], list(subject.passing)
    if subject.base:
        measures = _of_base(subject.base.arguments, language) + measures
        passing += _of_base(subject.base.passing, language)
    measures, visited = _with_visited(measures, passing, visiting)
    sketch = _sketch(subject.formulas[0], _sizes(measures), subject.base, problem.text)
    if sketch is None:
        return None
    if use == "guide":
        measures = [each for each in measures if each is visited or not _is_sought(each, subject.results)]
    if use == "sheet":
        measures = [measure for measure in measures if measure.value != UNKNOWN or measure.part in sketch.spots]
        if all(measure.value == UNKNOWN for measure in measures):
            return None
    description = _description(SHAPES[subject.shape].words.say(language), measures, visited, language)
    labels = [_label(measure, measures, measure is visited) for measure in measures]
    caption = COMMA.say(language).join(formula.label.say(language) for formula in subject.formulas)
    return Figure(card(sketch, labels, description), caption, description)


def _composite_figure(whole: NamedPart, language: Language, visiting: Path | None, use: Use) -> Figure | None:
    measures, visited = _with_visited(whole.measures, whole.passing, visiting)
    if use != "solution":  # a length that is still to be worked out is a step of the answer, unless it is the unknown
        measures = [
            each
            for each in measures
            if each is visited or each.value != UNKNOWN or (each.stands_for and each.part in whole.sketch.spots)
        ]
    if use == "sheet" and all(measure.value == UNKNOWN for measure in measures):
        return None
    description = _description(whole.name, measures, visited, language)
    labels = [_composite_label(measure, measure is visited) for measure in measures]
    return Figure(card(whole.sketch, labels, description), whole.name, description)


def _with_visited(
    measures: list[Measure], passing: list[Measure], visiting: Path | None
) -> tuple[list[Measure], Measure | None]:
    nearest = max([*measures, *passing], key=lambda measure: measure.nearness(visiting))
    if not nearest.nearness(visiting):
        return measures, None
    return measures if nearest in measures else [*measures, nearest], nearest


def _is_sought(measure: Measure, results: list[Measure]) -> bool:
    return measure in results and measure.value == UNKNOWN


def _description(shape: str, measures: list[Measure], visited: Measure | None, language: Language) -> str:
    said = [_said(measure, language) + HIGHLIGHTED.say(language) * (measure is visited) for measure in measures]
    return DESCRIPTION.say(
        language, shape=sentence_case(shape), measures=sentence_case(SEMICOLON.say(language).join(said))
    )


def _composite_label(measure: Measure, is_highlighted: bool) -> CardLabel:
    """A piece's result has the piece's name after its letter. A length may have no letter."""
    label = _label(measure, [], is_highlighted)
    if measure.part == WHOLE:
        return replace(label, rest=measure.name + label.rest)
    if not measure.letter:
        return replace(label, rest=measure.value)
    return replace(label, letter=measure.letter[0], rest=measure.letter[1:] + label.rest)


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
