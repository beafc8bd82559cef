"""Several pieces in one sketch, and the flat outlines that they are made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from geotutor.figures.composites.pieces import FlatPart
from geotutor.figures.sketch import Move, Patch, Points, Polyline, Sketch, Spot, arc, edge, polar, ring, spokes
from kg.tables import Words

GAP = Words("width of the border", "边的宽度")
THICKNESS = Words("thickness", "厚度")
WHOLE_HEIGHT = Words("whole height", "总高")
WHOLE_LENGTH = Words("whole length", "总长")


@dataclass(frozen=True)
class Drawn:
    """Every copy of one piece, with the spots of its measures."""

    outlines: Sequence[Points]
    spots: Mapping[str, Spot] = field(default_factory=dict)

    def moved(self, *moves: Move) -> "Drawn":
        """A copy for each move. The first has the spots."""
        outlines = [tuple(map(move, outline)) for move in moves for outline in self.outlines]
        return Drawn(outlines, {part: spot.moved(moves[0]) for part, spot in self.spots.items()})

    @property
    def lines(self) -> list[Polyline]:
        return [Polyline(ring(outline)) for outline in self.outlines]


@dataclass(frozen=True)
class Span:
    """A length that belongs to no one piece. It is labelled if the tree works from a number of this size."""

    name: Words
    size: float
    spot: Spot


@dataclass(frozen=True)
class Composite:
    name: Words  # with a place for the {first} piece and for the {rest}
    pieces: Mapping[FlatPart, Drawn]
    lines: Sequence[Polyline]
    patches: Sequence[Patch]
    spans: Sequence[Span] = ()
    is_nested: bool = False

    def turned(self) -> "Composite":
        """By a quarter turn clockwise, so that what stood lies down and what lay stands up."""

        def turn(point: complex) -> complex:
            return point * -1j

        return replace(
            self,
            pieces={piece: drawn.moved(turn) for piece, drawn in self.pieces.items()},
            lines=[line.moved(turn) for line in self.lines],
            patches=[replace(patch, points=tuple(map(turn, patch.points))) for patch in self.patches],
            spans=[replace(span, spot=span.spot.moved(turn)) for span in self.spans],
        )

    @property
    def sketch(self) -> Sketch:
        spots = {piece.own(part): spot for piece, drawn in self.pieces.items() for part, spot in drawn.spots.items()}
        spots |= {str(place): span.spot for place, span in enumerate(self.spans)}
        regions = {
            piece.own(result.part): drawn.outlines
            for piece, drawn in self.pieces.items()
            for result in piece.subject.results
        }
        return Sketch(self.patches[0].points, self.lines, spots, patches=self.patches, regions=regions)


def shifted(by: complex) -> Move:
    return lambda point: point + by


def oblong(parts: Sequence[str], across: float, up: float, is_inner: bool = False) -> Drawn:
    """About the origin. An inner one is measured on the other two sides, so that no label is taken for the outer's."""
    half = complex(across, up) / 2 * (-1 if is_inner else 1)
    corners = (-half, half.conjugate(), half, -half.conjugate())
    return Drawn([corners], {parts[1]: edge(*corners[1:3]), parts[0]: edge(*corners[:2])})


def disc(piece: FlatPart, radius: float, turn: float = 0) -> Drawn:
    return Drawn([arc(radius, 0, 360)[:-1]], spokes(radius, piece.sizes)).moved(lambda point: point * polar(1, turn))


def half_disc(radius: float) -> Drawn:
    """Above the origin."""
    spoke = Spot(Polyline((0, polar(radius, 60))), (Polyline((0, 0), "dot"),))
    return Drawn([arc(radius, 0, 180)], {"radius": spoke, "diameter": edge(-radius, radius)})


def ruler(start: complex, end: complex, tick: complex) -> Spot:
    return Spot(Polyline((start, end)), tuple(Polyline((at - tick, at + tick), "thin") for at in (start, end)))
