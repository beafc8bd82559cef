"""A diagram and its question, worked into a tree."""

from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal

from solver.diagrams.diagram import Diagram, Position
from solver.diagrams.label_givens import Labelled, with_diagram
from solver.diagrams.plane import along, unit
from solver.diagrams.reasoning.brief import Brief, brief_of
from solver.diagrams.reasoning.flat_working import Attempt, Trust
from solver.diagrams.reasoning.groundwork import Groundwork
from solver.diagrams.reasoning.solid_working import work_on_solid
from solver.diagrams.reasoning.ways import Extent
from solver.problem import Asked, Problem
from solver.trees.nodes import Call, Path, Tree, walk

MAX_POINTS = 48


@dataclass(frozen=True)
class Spotlight:
    """The part of the figure that a subtree stands for."""

    kind: Literal["piece", "length", "angle"]
    positions: tuple[Position, ...]  # a piece's outline, a length's two ends, or an angle's arm, vertex and arm


@dataclass(frozen=True)
class FigureWorking:
    problem: Problem  # with the diagram, and its labels' numbers among the givens
    tree: Tree | None = None  # None if the labels and the words don't determine what is asked
    spotlights: dict[Path, Spotlight] = field(default_factory=dict)
    assumes: bool = False  # it takes from the drawing's look more than such a question allows
    is_consistent: bool = True
    distortion: float = 0  # the most, in degrees, by which an angle that was worked out differs from its drawing
    left_over: tuple[str, ...] = ()  # words of the question that were not used, or that were guessed at
    loose: tuple[int, ...] = ()  # labels that are not attached, or not understood


def work_out(diagram: Diagram, text: str) -> FigureWorking:
    """Raises InputError if the text can't be read.

    >>> from solver.diagrams.diagram import Circle, Label, Point
    >>> disc = Diagram((Point(0, 0),), circles=(Circle(0, 50),), labels=(Label("8 cm", "diameter", (0,)),))
    >>> print(work_out(disc, "Find the area.").tree)
    circle_area(circle_radius({8}[cm]))
    """
    brief = brief_of(text)
    labelled = with_diagram(brief.problem, diagram, brief.unit, "numbered" in brief.says)
    loose = sorted({*labelled.unread, *(place for place, label in enumerate(diagram.labels) if label.kind == "loose")})
    unused = (*(token.words for token in brief.script.left_over), *_story(brief, diagram))
    working = FigureWorking(labelled.problem, left_over=unused, loose=tuple(loose))
    if diagram.solid or diagram.bodies:
        solid = work_on_solid(brief, labelled)
        left_over = (*unused, *solid.unplaced)
        working = replace(working, is_consistent=solid.is_consistent, assumes=solid.assumes, left_over=left_over)
        return replace(working, tree=_together(solid.trees)) if solid.trees else working
    is_flat = 0 < len(diagram.points) <= MAX_POINTS and not brief.asks_of_solid
    return _flat(brief, labelled, working) if is_flat else working


def _flat(brief: Brief, labelled: Labelled, working: FigureWorking) -> FigureWorking:
    ground = Groundwork(brief, labelled)
    is_measuring = all(token in ground.regions for token in brief.script.asked)
    # In a figure to be measured, corners that look square are square. In one to be reasoned about, they must be marked.
    for trust in (Trust.DIRECTIONS, Trust.LEVELS, Trust.MARKS, Trust.SIZES) if is_measuring else Trust:
        attempt = Attempt(ground, trust)
        trees = attempt.trees()
        if trees and (not working.tree or attempt.ledger.is_consistent) and (trust < Trust.SIZES or not working.tree):
            mentioned = [
                token.words
                for token in brief.script.mentioned
                if token.meaning not in ("centre", "length") and not token.letters
            ]
            unplaced = [
                *attempt.unplaced,
                *ground.subjects.guessed,
                *mentioned,
                *(token.words for token, _ in attempt.wholes),
            ]
            tree = _together(trees)
            found = replace(
                working,
                problem=_asking(labelled.problem, brief, attempt),
                tree=tree,
                spotlights=_spotlights(tree, attempt),
                assumes=trust > (Trust.LEVELS if is_measuring or attempt.is_backwards else Trust.MARKS),
                distortion=attempt.distortion(),
                is_consistent=attempt.ledger.is_consistent,
                left_over=tuple(dict.fromkeys([*working.left_over, *unplaced])),
            )
            if found.is_consistent or not is_measuring:
                return found
            working = found
    return working


def _together(trees: list[Tree]) -> Tree:
    return reduce(lambda rest, tree: Call("both", (tree, rest)), reversed(trees))


def _story(brief: Brief, diagram: Diagram) -> list[str]:
    """A word such as "garden" can only mean the whole figure, unless the figure has parts that it could mean."""
    words = [token.words for token in brief.script.story]
    words = list(dict.fromkeys(words))
    is_one_thing = bool(diagram.solid or diagram.bodies) or len(diagram.circles) + bool(diagram.segments) == 1
    return [] if is_one_thing and len(words) <= (1 if brief.problem.language == "en" else 3) else words


def _asking(problem: Problem, brief: Brief, attempt: Attempt) -> Problem:
    """The words of "find x" don't say whether it is an angle or a length, but the figure does."""
    asked = []
    for place, token in enumerate(brief.script.asked):
        read = problem.asked[place] if len(problem.asked) == len(brief.script.asked) else Asked()
        kind = attempt.kind_of(token)
        asked.append(read if read.kind == kind else replace(read, kind=kind, unit=read.unit if kind else Asked().unit))
    return replace(problem, asked=tuple(asked))


def _spotlights(tree: Tree, attempt: Attempt) -> dict[Path, Spotlight]:
    lights = {}
    for path, node in walk(tree):
        if id(node) in attempt.pieces:
            lights[path] = Spotlight("piece", _positions(*attempt.pieces[id(node)][1].outline))
        elif id(node) in attempt.ledger.stands_for and (
            light := _light(attempt.ledger.stands_for[id(node)][1], attempt)
        ):
            lights[path] = light
    return lights


def _light(measure: Extent, attempt: Attempt) -> Spotlight | None:
    measure = attempt.ledger.placed(measure)
    spots = [attempt.built.figure.spots[point] for point in measure.points]
    if measure.kind in ("angle", "reflex") and spots:
        return Spotlight("angle", _positions(*spots))
    if measure.kind == "gap" and isinstance(measure.tag, complex):
        return Spotlight(
            "length", _positions(spots[0], spots[0] + along(spots[1] - spots[0], measure.tag) * unit(measure.tag))
        )
    return Spotlight("length", _positions(*spots)) if measure.kind == "length" else None


def _positions(*spots: complex) -> tuple[Position, ...]:
    return tuple((round(spot.real, 1), round(spot.imag, 1)) for spot in spots)
