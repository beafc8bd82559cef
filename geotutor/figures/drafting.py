"""Short ways to write a diagram down, and to label one that is drawn to scale."""

from dataclasses import replace

from solver.diagrams.diagram import Arc, Diagram, FigureMark, Label, Point, Position, Segment
from solver.diagrams.plane import opening


def points(*positions: Position | complex) -> tuple[Point, ...]:
    return tuple(Point(at.real, at.imag) if isinstance(at, complex) else Point(*at) for at in positions)


def ring(*corners: int) -> tuple[Segment, ...]:
    return tuple(map(Segment, corners, (*corners[1:], corners[0])))


def lengths(*pairs: tuple[int, int]) -> tuple[Label, ...]:
    """Blank labels, each between two points."""
    return tuple(Label("", "length", pair) for pair in pairs)


def square_corners(*corners: tuple[int, int, int]) -> tuple[FigureMark, ...]:
    return tuple(FigureMark("right_angle", corner) for corner in corners)


def polygon(*corners: Position | complex, labelled: tuple[int, ...] | None = None) -> Diagram:
    """Side n runs from corner n to the next. Those that are `labelled`, or else all, get a blank."""
    sides = ring(*range(len(corners)))
    chosen = (side for place, side in enumerate(sides) if labelled is None or place in labelled)
    return Diagram(points(*corners), sides, labels=lengths(*((side.start, side.end) for side in chosen)))


def measured(diagram: Diagram, unit: str) -> Diagram:
    """Each blank label says what its length or angle is as drawn. A solid's bare numbers get the unit.

    >>> [label.text for label in measured(polygon((0, 0), (4, 0), (0, 3)), "cm").labels]
    ['4 cm', '5 cm', '3 cm']
    """

    def text_of(label: Label) -> str:
        if label.text:
            return f"{label.text} {unit}" if label.text.isdigit() else label.text
        ends = [complex(diagram.points[point].x, diagram.points[point].y) for point in label.points]
        if label.kind == "angle":
            return f"{opening(ends[0] - ends[1], ends[2] - ends[1]):.4g}°"
        return f"{abs(ends[1] - ends[0]) * (2 if label.kind == 'diameter' else 1):.4g} {unit}"

    return replace(diagram, labels=tuple(replace(label, text=text_of(label)) for label in diagram.labels))


def enlarged(diagram: Diagram, factor: float, is_mirrored: bool) -> Diagram:
    def moved(x: float, y: float) -> Position:
        return round(factor * (-x if is_mirrored else x), 3), round(factor * y, 3)

    return replace(
        diagram,
        points=tuple(Point(*moved(point.x, point.y), point.name) for point in diagram.points),
        arcs=tuple(Arc(arc.centre, arc.end, arc.start, arc.dashed) if is_mirrored else arc for arc in diagram.arcs),
        circles=tuple(replace(circle, radius=factor * circle.radius) for circle in diagram.circles),
        shaded=tuple(moved(*spot) for spot in diagram.shaded),
    )
