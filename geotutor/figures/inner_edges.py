"""The lines inside a figure, which are no part of its perimeter: those that are drawn, and where it would be cut."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

import shapely

from geotutor.figures.drafting import points
from solver.diagrams.diagram import Diagram, Label, Segment
from solver.diagrams.faces import faces_of
from solver.diagrams.figure_working import work_out
from solver.diagrams.incidence import Incidence
from solver.diagrams.plane import across, along, crossing, off_segment, unit
from solver.trees.nodes import Tree

MOST = 6  # of each kind, since each is worked out by itself
LETTER = "w"


@lru_cache(maxsize=64)
def inner_lengths(diagram: Diagram) -> tuple[list[Tree], list[Tree]]:
    """Those of the drawn lines, and those of the cuts. One that the labels don't determine is left out."""
    figure = Incidence(diagram)
    inside = shapely.union_all([face.shape for face in faces_of(figure)]).buffer(figure.slack).buffer(-2 * figure.slack)

    def measured(lines: Iterator[tuple[int, complex]]) -> list[Tree]:
        middles = ((start, end, (figure.spots[start] + end) / 2) for start, end in lines)
        inner = ((start, end) for start, end, at in middles if shapely.contains_xy(inside, at.real, at.imag))
        return [tree for start, end in islice(inner, MOST) if (tree := _length(figure, start, end))]

    return measured((one.start, figure.spots[one.end]) for one in diagram.segments), measured(_cuts(figure))


def _cuts(figure: Incidence) -> Iterator[tuple[int, complex]]:
    """Across each arc, and on from each end of a side to the next line that it would meet."""
    diagram, spots = figure.diagram, figure.spots
    sides = [(one.start, one.end) for one in diagram.segments]
    yield from ((arc.start, spots[arc.end]) for arc in diagram.arcs if {arc.start, arc.end} not in map(set, sides))
    for start, end in [*sides, *(side[::-1] for side in sides)]:
        way = unit(spots[end] - spots[start])
        crossed = [side for side in sides if abs(across(figure.vector(*side), way)) > figure.slack]
        met = [
            at
            for first, last in crossed
            for at in [crossing(spots[end], way, spots[first], figure.vector(first, last))]
            if along(at - spots[end], way) > figure.slack >= off_segment(at, spots[first], spots[last])
        ]
        if met:
            yield end, min(met, key=lambda at: abs(at - spots[end]))


def _length(figure: Incidence, start: int, end: complex) -> Tree | None:
    """The line is drawn and lettered, and the figure is asked for that letter."""
    diagram = figure.diagram
    near = (place for place in range(len(diagram.points)) if abs(figure.spots[place] - end) <= figure.slack)
    last = next(near, len(diagram.points))
    asking = replace(
        diagram,
        points=diagram.points + points(end) * (last == len(diagram.points)),
        segments=(*diagram.segments, Segment(start, last, dashed=True)),
        labels=(*diagram.labels, Label(LETTER, "length", (start, last))),
    )
    return work_out(asking, f"Find {LETTER}.").tree
