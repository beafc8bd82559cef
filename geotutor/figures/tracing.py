"""A diagram's lines in the pixels of its card, and the sites on it where a label is or could be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import shapely

from geotutor.figures.sketch import Move, Points, Polyline, Spot, arc, bounds, middle, square_corner
from geotutor.figures.solid_views import solid_view
from solver.diagrams.diagram import Body, Diagram, FigureMark, Label
from solver.diagrams.faces import faces_of
from solver.diagrams.incidence import Incidence, Round
from solver.diagrams.plane import across, along, bearing, heading, in_turn, off_segment, opening, unit

WIDTH, HEIGHT = 250, 200  # the room for the drawing
ANGLE_RADIUS, RULER_GAP, TICK = 20, 16, 5
STRAIGHT = 172  # degrees: nobody labels an angle that is this flat


@dataclass(frozen=True)
class Site:
    label: Label  # with no text, if there is none there yet
    spot: Spot | None  # None for one that is written underneath
    number: int | None = None  # its place in `Diagram.labels`


@dataclass(frozen=True)
class Tracing:
    lines: Sequence[Polyline]
    fills: Sequence[Sequence[Points]]  # each shaded face's outline, and then its holes
    sites: Sequence[Site]
    move: Move  # from the diagram's positions
    names: Sequence[tuple[str, complex]] = ()


def traced(diagram: Diagram) -> Tracing:
    return _traced_solid(diagram) if diagram.solid else _Tracer(diagram).tracing()


def _fitting(points: Sequence[complex]) -> Move:
    low, high = bounds(points or [0])
    size = max((high - low).real / WIDTH, (high - low).imag / HEIGHT) or 1
    return lambda point: (point - low) / size


def _traced_solid(diagram: Diagram) -> Tracing:
    """A solid's own lines only show it, so it is drawn from its kind."""
    view = solid_view(diagram.solid, {label.quantity for label in diagram.labels})
    move = _fitting([point.conjugate() for line in view.lines for point in line.points])
    view = view.moved(lambda point: move(point.conjugate()))
    free = dict(view.spots)
    sites = [Site(label, free.pop(label.quantity, None), number) for number, label in enumerate(diagram.labels)]
    sites += [Site(Label("", "measure", quantity=quantity), spot) for quantity, spot in free.items()]
    return Tracing(view.lines, [[face] for face in view.faces or [view.outline] if face], sites, move)


class _Tracer:
    def __init__(self, diagram: Diagram) -> None:
        self.diagram, self.figure = diagram, Incidence(diagram)
        paths = [(*self.figure.path(edge), self.figure.spots[edge.end]) for edge in self.figure.edges]
        self.move = _fitting([point for path in paths for point in path] or self.figure.spots)
        self.scale = abs(self.move(1) - self.move(0))
        self.spots = [self.move(spot) for spot in self.figure.spots]
        self.lines = [
            Polyline(path, "dashed" if edge.dashed else "solid").moved(self.move)
            for path, edge in zip(paths, self.figure.edges, strict=True)
        ]
        self.drawn = [point for line in self.lines for point in line.points] or [0j]
        self.rulers: list[Polyline] = []

    def tracing(self) -> Tracing:
        sites = [Site(label, self._spot(label), number) for number, label in enumerate(self.diagram.labels)]
        taken = {self._identity(site.label) for site in sites}
        sites += [Site(blank, self._spot(blank)) for blank in self._blanks() if self._identity(blank) not in taken]
        marks = [line for mark in self.diagram.marks for line in self._mark(mark)]
        shaded = [face.shape for face in faces_of(self.figure) if any(map(face.holds, self.diagram.shaded))]
        fills = [
            [tuple(self.move(complex(*at)) for at in ring.coords) for ring in shapely.get_rings(part)]
            for part in shapely.get_parts(shaded)
        ] if shaded else []  # fmt: skip
        names = [(name, self.spots[point]) for name, point in self.figure.names.items()]
        return Tracing([*self.lines, *marks], fills, sites, self.move, names)

    def _identity(self, label: Label) -> object:
        """The same for two labels of one thing, however their points name it."""
        if label.kind in ("radius", "diameter"):
            return label.kind, self._round(label)
        if label.kind in ("angle", "reflex"):
            first, vertex, last = label.points
            return (
                label.kind,
                vertex,
                frozenset(round(bearing(self.figure.vector(vertex, end)) / 6) % 60 for end in (first, last)),
            )
        return frozenset(label.points) if label.kind == "length" else label

    def _blanks(self) -> Iterator[Label]:
        if self.diagram.bodies:  # in a view of a solid, angles and crossings are not what they seem
            lengths = dict.fromkeys(ends for body in self.diagram.bodies for ends in _lengths_of(body))
            yield from (Label("", "length", ends) for ends in lengths)
            return
        for line in self.figure.lines:
            yield from (Label("", "length", ends) for ends in dict.fromkeys([*pairwise(line), (line[0], line[-1])]))
        for round_ in self.figure.rounds:
            is_shared = sum(each.centre == round_.centre for each in self.figure.rounds) > 1
            points = (round_.centre, *self.figure.on_round(round_)[:is_shared])
            if not any(
                self._is_drawn(self.spots[round_.centre], self.spots[end]) for end in self.figure.on_round(round_)
            ):
                yield Label("", "radius", points)
                yield Label("", "diameter", points)
        for vertex, ends in self.figure.rays(self.figure.lines).items():
            for first, last in in_turn(ends):
                turn = bearing(self.figure.vector(vertex, last) / self.figure.vector(vertex, first))
                if 0 < turn < STRAIGHT:
                    yield Label("", "angle", (first, vertex, last))

    def _spot(self, label: Label) -> Spot | None:
        ends = [self.spots[point] for point in label.points]
        if label.kind in ("angle", "reflex") and len(ends) == 3:
            return Spot(Polyline(angle_arc(ends, ANGLE_RADIUS, label.kind == "reflex")), vertex=ends[1])
        if label.kind in ("radius", "diameter"):
            return self._spoke(label)
        if label.kind not in ("length", "span") or len(ends) != 2 or abs(ends[0] - ends[1]) < 1:
            return None
        if label.kind == "span":
            return self._ruler(ends[0], ends[1], heading(label.direction))
        if len(self.figure.between(*label.points)) > 2 and self._is_outer(*ends):  # or it would seem to label a part
            return self._ruler(ends[0], ends[1], unit(ends[1] - ends[0]))
        return Spot(Polyline(tuple(ends), "solid" if self._is_drawn(ends[0], ends[1], "solid") else "dashed"))

    def _is_outer(self, start: complex, end: complex) -> bool:
        offsets = [across(point - start, end - start) for point in self.drawn]
        return min(max(offsets), -min(offsets)) < 3

    def _is_drawn(self, start: complex, end: complex, style: str = "") -> bool:
        straight = [line.points for line in self.lines if len(line.points) == 2 and style in ("", line.style)]
        inner = (start + share * (end - start) for share in (0.1, 0.5, 0.9))
        return all(any(off_segment(point, *ends) < 2 for ends in straight) for point in inner)

    def _ruler(self, start: complex, end: complex, way: complex) -> Spot | None:
        """A dimension line, clear of the drawing on its nearer side, and of the rulers before it."""
        if abs(along(end - start, way)) < 1:
            return None
        offsets = [across(point - (start + end) / 2, way) for point in self.drawn]
        outward = way * (1j if max(offsets) < -min(offsets) else -1j)
        low, high = sorted(along(point, way) for point in (start, end))
        reach = max(along(point, outward) for point in self.drawn) + RULER_GAP
        for other in self.rulers:
            first, last = sorted(along(point, way) for point in other.points)
            if first < high - 2 and low < last - 2 and all(abs(along(at, outward) - reach) < 3 for at in other.points):
                reach += 2 * RULER_GAP
        tips = tuple(point + (reach - along(point, outward)) * outward for point in (start, end))
        self.rulers.append(Polyline(tips))
        guides = (
            Polyline((point, tip + TICK * outward), "thin") for point, tip in zip((start, end), tips, strict=True)
        )
        return Spot(Polyline(tips), tuple(guides))

    def _round(self, label: Label) -> Round | None:
        rounds = [each for each in self.figure.rounds if label.points[:1] == (each.centre,)]
        reach = abs(self.figure.vector(label.points[0], label.points[-1])) if label.points else 0
        return min(rounds, key=lambda each: abs(each.radius - reach), default=None)

    def _spoke(self, label: Label) -> Spot | None:
        if not (round_ := self._round(label)):
            return None
        centre, radius = self.spots[round_.centre], round_.radius * self.scale
        start, sweep = next((start, sweep) for on, start, sweep, _ in self.figure.sweeps if on == round_)
        rank = sorted(each.radius for each in self.figure.rounds if each.centre == round_.centre).index(round_.radius)
        if label.kind == "diameter":
            arm = radius * heading(start if sweep < 360 else 20 + 45 * rank)
        else:
            arm = radius * heading(start + sweep / 2 if sweep < 360 else 305 - 75 * rank)
        drawn = [self.spots[end] for end in self.figure.on_round(round_) if self._is_drawn(centre, self.spots[end])]
        named = [self.spots[end] for end in label.points[1:] if label.kind == "radius"]
        arm = next((end - centre for end in (*drawn, *named)), arm)
        ends = (centre - arm if label.kind == "diameter" else centre, centre + arm)
        return Spot(
            Polyline(ends, "solid" if self._is_drawn(*ends, style="solid") else "dashed"),
            (Polyline((centre, centre), "dot"),),
        )

    def _mark(self, mark: FigureMark) -> Iterator[Polyline]:
        ends = tuple(self.spots[point] for point in mark.points)
        if mark.kind == "right_angle":
            yield square_corner(ends[1], ends[0] - ends[1], ends[2] - ends[1], 9)
        elif mark.kind == "equal_angle":
            yield from (Polyline(angle_arc(ends, ANGLE_RADIUS - 4 * count), "thin") for count in range(mark.count))
        else:
            way = unit(ends[1] - ends[0])
            way *= 1 if mark.kind == "equal" or along(way, 1 - 0.3j) > 0 else -1  # arrows on parallels point one way
            shape = (-1j, 1j) if mark.kind == "equal" else (-1 - 0.8j, 0, -1 + 0.8j)
            for count in range(mark.count):
                at = middle(ends) + way * 4 * (count - (mark.count - 1) / 2)
                yield Polyline(tuple(at + TICK * way * corner for corner in shape))


def _lengths_of(body: Body) -> list[tuple[int, int]]:
    """A prism's near edges and its length; a round body's radii and its height."""
    points = body.points
    if body.kind == "prism":
        near = points[: len(points) // 2]
        return [*pairwise((*near, near[0])), (near[0], points[len(near)])]
    return [*zip(points[::2], points[1::2], strict=False), (points[0], points[2])]


def angle_arc(corner: Sequence[complex], radius: float, is_reflex: bool = False) -> Points:
    """`corner` is a point on one arm, the vertex, and a point on the other arm."""
    first, vertex, last = corner[0] - corner[1], corner[1], corner[2] - corner[1]
    sweep = (opening(first, last) - 360 * is_reflex) * (1 if across(last, first) > 0 else -1)
    return arc(radius, bearing(first), bearing(first) + sweep, vertex)
