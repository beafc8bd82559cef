"""A figure as data. It comes from a picture, an editor or a generator, and is stored with its `Problem`.

Positions are as drawn, with y growing downwards. They give what touches what, and directions, but never lengths:
school figures are not to scale. Everything else refers to a point by its place in `Diagram.points`. A point that is
drawn on a segment or an arc lies on it, so a side need not be split where a height meets it.
"""

from dataclasses import MISSING, dataclass, fields, is_dataclass
from typing import Any, Literal, TypeAlias

Position: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom
MarkKind: TypeAlias = Literal["right_angle", "equal", "parallel", "equal_angle"]
LabelKind: TypeAlias = Literal["length", "span", "radius", "diameter", "angle", "reflex", "measure", "note", "loose"]


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    name: str = ""  # the letter printed beside it


@dataclass(frozen=True)
class Segment:
    start: int
    end: int
    dashed: bool = False  # a height or a cut, which is no part of an outline


@dataclass(frozen=True)
class Arc:
    """Part of a circle, clockwise on the page from `start` to `end`."""

    centre: int
    start: int
    end: int
    dashed: bool = False


@dataclass(frozen=True)
class Circle:
    centre: int
    radius: float  # as drawn


@dataclass(frozen=True)
class FigureMark:
    """Marks of one kind and count say that their segments or angles are equal, or parallel."""

    kind: MarkKind
    points: tuple[int, ...]  # a segment's two ends; or an angle's arm, vertex and arm
    count: int = 1  # of ticks, arrows or arcs


@dataclass(frozen=True)
class Label:
    """Something written on the figure, and what it belongs to.

    | kind | `points` | it gives |
    |---|---|---|
    | length | two | the distance between them |
    | span | two | how far apart they are along `direction`, as a dimension arrow does |
    | radius, diameter | a centre, and a point of the circle if several share that centre | that measure |
    | angle, reflex | arm, vertex, arm | the angle under 180°, or over it. A bare whole number names the angle. |
    | measure | any, to draw it by | the `quantity` of the solid, or of the whole shape |
    | note | none | a statement, such as "FH = 37 in" or "Unit: cm" |
    | loose | none | nothing: it is not attached yet |
    """

    text: str  # "12 cm", "6√2", "(2x + 10)°", "h"
    kind: LabelKind = "loose"
    points: tuple[int, ...] = ()
    direction: float = 0.0  # degrees, clockwise from the right
    quantity: str = ""  # as kg/relations.tsv names it; a prism's end has its own, such as end_base
    box: Box | None = None  # where it is printed
    doubtful: bool = False  # it may have been misread


@dataclass(frozen=True)
class Body:
    """A solid, or one of several joined end to end, whose labels are lengths between points of its drawing.

    | kind | `points` |
    |---|---|
    | prism | the corners of its near end, and then the same corners of its far end |
    | cylinder, frustum | for each end, its centre and a point at the side of its rim |
    | cone, hemisphere | the centre of its base, a point at the side of its rim, and its top |
    """

    kind: str
    points: tuple[int, ...]

    @property
    def is_whole(self) -> bool:
        count = len(self.points)
        if self.kind == "prism":
            return count == len({*self.points}) >= 6 and not count % 2
        return count == len({*self.points}) == {"cylinder": 4, "frustum": 4, "cone": 3, "hemisphere": 3}.get(self.kind)


@dataclass(frozen=True)
class Diagram:
    points: tuple[Point, ...] = ()
    segments: tuple[Segment, ...] = ()
    arcs: tuple[Arc, ...] = ()
    circles: tuple[Circle, ...] = ()
    marks: tuple[FigureMark, ...] = ()
    labels: tuple[Label, ...] = ()
    shaded: tuple[Position, ...] = ()  # one spot inside each shaded face
    solid: str = ""  # a row of kg/objects.tsv. Its labels are measures, and its lines only show it.
    size: Position | None = None  # of the picture that it was read from, whose pixels the positions then are
    bodies: tuple[Body, ...] = ()  # in place of `solid`, for one that its name would not describe

    def to_json(self) -> dict[str, Any]:
        """Fields that have their default are left out."""
        stored: dict[str, Any] = _plain(self)
        return stored

    @staticmethod
    def from_json(stored: dict[str, Any]) -> "Diagram":
        """Raises ValueError if it is not the JSON of a diagram."""
        parts = {
            "points": Point,
            "segments": Segment,
            "arcs": Arc,
            "circles": Circle,
            "marks": FigureMark,
            "labels": Label,
            "bodies": Body,
        }
        try:
            values = _frozen(stored)
            values |= {name: tuple(kind(**item) for item in values.get(name, ())) for name, kind in parts.items()}
            diagram = Diagram(**values)
        except (TypeError, AttributeError) as error:
            raise ValueError(f"not a diagram: {error}") from error
        if not diagram.used_points() <= set(range(len(diagram.points))):
            raise ValueError("the diagram refers to a point that it does not have")
        if not all(body.is_whole and (body.kind != "prism" or len(diagram.bodies) == 1) for body in diagram.bodies):
            raise ValueError("the diagram has a body that its points do not describe")
        return diagram

    def used_points(self) -> set[int]:
        """The points that something is drawn through, or attached to."""
        return {
            *(point for segment in self.segments for point in (segment.start, segment.end)),
            *(point for arc in self.arcs for point in (arc.centre, arc.start, arc.end)),
            *(circle.centre for circle in self.circles),
            *(point for mark in self.marks for point in mark.points),
            *(point for label in self.labels for point in label.points),
            *(point for body in self.bodies for point in body.points),
        }


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        pairs = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: _plain(item) for field, item in pairs if field.default is MISSING or item != field.default}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _frozen(item) for name, item in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
