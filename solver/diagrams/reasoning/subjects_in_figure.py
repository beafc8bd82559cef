"""Which part of the figure the words mean: "angle 2", "CE", "the shaded region", "the parallelogram"."""

from functools import cached_property

from solver.deducing.tokens import Token
from solver.diagrams.faces import Face, faces_of, outline
from solver.diagrams.incidence import Edge, Round
from solver.diagrams.label_givens import Labelled
from solver.diagrams.plane import corners_of, in_turn
from solver.diagrams.reasoning.brief import Brief, NamedShape, angle_number
from solver.diagrams.reasoning.construction import Construction, Ring, length, loops, radius
from solver.diagrams.reasoning.shape_facts import CORNERS, looks_like
from solver.diagrams.reasoning.ways import Extent

ROUND = ("circle", "semicircle", "quadrant", "sector", "ring")
SEGMENTS = (
    "length",
    "side",
    "leg",
    "hypotenuse",
    "diagonal",
    "base",
    "distance",
    "height",
    "chord",
    "radius",
    "diameter",
)


def letter(name: str) -> Extent:
    return Extent("letter", (), name)


class Subjects:
    """Each method gives None where the figure has no such part. Words that had to be guessed at go into `guessed`."""

    def __init__(self, drawn: Construction, brief: Brief, labelled: Labelled) -> None:
        self.drawn, self.figure, self.brief, self.labelled = drawn, drawn.figure, brief, labelled
        self.guessed: list[str] = []

    @cached_property
    def faces(self) -> list[Face]:
        return faces_of(self.figure)

    @cached_property
    def shaded(self) -> list[Face]:
        return [face for face in self.faces if any(map(face.holds, self.figure.diagram.shaded))]

    @cached_property
    def solid_faces(self) -> list[Face]:
        return faces_of(self.figure, [edge for edge in self.figure.edges if not edge.dashed]) or self.faces

    @cached_property
    def whole(self) -> frozenset[Edge]:
        """The outline of "the figure": what is shaded, or else all that the solid lines enclose."""
        return outline(face.edges for face in self.shaded or self.solid_faces)

    @cached_property
    def main_polygon(self) -> Ring | None:
        rings = loops(self.whole)
        is_polygon = len(rings) == 1 and not any(edge.round for edge in self.whole)
        return self.drawn.corners(rings[0]) if is_polygon else None

    def points(self, letters: str) -> list[int] | None:
        return (
            [self.figure.names[name] for name in letters]
            if letters and {*letters} <= self.figure.names.keys()
            else None
        )

    def polygon(self, named: NamedShape) -> Ring | None:
        if named.letters:
            points = self.points(named.letters)
            ring = points and self.drawn.clockwise(points)
            return ring if ring and ring in self.drawn.polygons else None
        fitting = [ring for ring in self.drawn.polygons if looks_like(self.drawn, ring, named.shape, named.traits)]
        if self.main_polygon in fitting:
            return self.main_polygon
        fitting = [ring for ring in fitting if self.drawn.is_drawn(ring)] or fitting
        if len(fitting) > 1:
            self.guessed.append(named.token.words)
        return max(fitting, key=lambda ring: self.drawn.shape(ring).area, default=None)

    def round(self, words: str) -> Round | None:
        if len(self.figure.rounds) > 1:
            self.guessed.append(words)
        return max(self.figure.rounds, key=lambda round: round.radius, default=None)

    def region(self, asked: Token) -> frozenset[Edge] | None:
        """The outline of what an area or a perimeter is asked of."""
        says, named = self.brief.says, self._owner(asked)
        if "shaded" in says or "unshaded" in says:
            faces = (
                self.shaded
                if "shaded" in says
                else [face for face in self.solid_faces if not any(map(face.holds, self.figure.diagram.shaded))]
            )
            if not self.shaded or {"shaded", "unshaded"} <= says:
                return None
            return outline(face.edges for face in faces)
        if named and named.shape == "circle":
            round = self.round(named.token.words)
            return frozenset(Edge(a, b, round) for a, b in in_turn(self.figure.on_round(round))) if round else None
        if named and named.shape in ROUND:
            return self._round_part(named)
        if named and (named.shape in CORNERS or named.shape == "polygon"):
            ring = self.polygon(named)
            return (ring and frozenset(Edge(*side) for side in in_turn(ring))) or None
        is_plain = len(loops(outline(face.edges for face in self.solid_faces))) == 1 and all(
            len(loops(face.edges)) == 1 for face in self.solid_faces
        )
        if not self.shaded and not is_plain:  # the inner shape may be a hole
            self.guessed.append(asked.words)
            return (
                outline([max(self.solid_faces, key=lambda face: len(loops(face.edges))).edges])
                if self.solid_faces
                else None
            )
        if self.shaded and any(
            not any(map(face.holds, self.figure.diagram.shaded)) and len(loops(self.whole)) == 1
            for face in self.solid_faces
        ):
            self.guessed.append(asked.words)  # part of it is shaded, and the words don't say which is meant
        return self.whole or None

    def _owner(self, asked: Token) -> NamedShape | None:
        """The shape that is named after "the area of", or before 的面积."""
        shapes = self.brief.shapes
        if asked.letters:
            return next(
                (one for one in shapes if one.letters == asked.letters),
                NamedShape("polygon", frozenset(), asked.letters, asked),
            )
        if self.brief.problem.language == "zh":
            return next((one for one in reversed(shapes) if one.token.place < asked.place), None)
        following = [one for one in shapes if one.token.place > asked.place]
        return following[0] if following else shapes[0] if len(shapes) == 1 else None

    def _round_part(self, named: NamedShape) -> frozenset[Edge] | None:
        if named.shape == "ring":
            faces = [face for face in self.solid_faces if len({edge.round for edge in face.edges} - {None}) == 2]
            return outline(face.edges for face in faces) or None
        faces = [face for face in self.shaded or self.solid_faces if any(edge.round for edge in face.edges)]
        if len(faces) > 1 and not self.shaded:
            self.guessed.append(named.token.words)
            faces = [min(faces, key=lambda face: face.shape.area)]
        return outline(face.edges for face in faces) or None

    def measure(self, built: Construction, token: Token) -> Extent | None:
        meaning, letters = token.meaning, token.letters
        if number := angle_number(letters):
            place = self.labelled.angle_names.get(number)
            return None if place is None else self.of_label(built, place)
        if letters.islower() and len(letters) == 1:
            return letter(letters)
        if points := self.points(letters):
            if meaning in SEGMENTS and len(points) == 2:
                return length(*points)
            if meaning in ("angle", "letter", "sin", "cos", "tan") and len(points) in (1, 3):
                return (
                    built.angle(points[0], points[1], points[2])
                    if len(points) == 3
                    else self._corner(built, points[0], token)
                )
        if letters:
            return None
        if meaning == "radius" and (round := self.round(token.words)):
            return radius(round)
        if meaning == "diameter" and (round := self.round(token.words)):
            return Extent("diameter", (round.centre,), round)
        return self._unnamed(built, token)

    def of_label(self, built: Construction, place: int) -> Extent:
        label = self.figure.diagram.labels[place]
        return built.angle(label.points[0], label.points[1], label.points[2], label.kind == "reflex")

    def _corner(self, built: Construction, vertex: int, token: Token) -> Extent | None:
        """One letter names the angle of the largest polygon that has a corner there."""
        ends = self.drawn.rays.get(vertex, [])
        if len(ends) == 2:
            ring = self.main_polygon
            corner = next((corner for corner in corners_of(ring or ()) if corner[1] == vertex), None)
            return built.inner_angle(*corner) if corner else built.angle(ends[0], vertex, ends[1])
        rings = [ring for ring in self.drawn.polygons if vertex in ring]
        if not rings:
            return None
        if len(rings) > 1:
            self.guessed.append(f"{token.words} {token.letters}")
        ring = max(rings, key=lambda ring: self.drawn.shape(ring).area)
        return built.inner_angle(*next(corner for corner in corners_of(ring) if corner[1] == vertex))

    def _unnamed(self, built: Construction, token: Token) -> Extent | None:
        """ "The hypotenuse", "the missing side", "the height"."""
        labels, said, ring = self.figure.diagram.labels, self.labelled.said, self.main_polygon
        is_angle = token.meaning == "angle"
        if token.meaning == "hypotenuse" and ring and len(ring) == 3:
            first, _, last = min(corners_of(ring), key=lambda corner: abs(built.drawn_angle(*corner) - 90))
            return length(first, last)
        dashed = [segment for segment in self.figure.diagram.segments if segment.dashed]
        if token.meaning == "height" and len(dashed) == 1:
            return length(dashed[0].start, dashed[0].end)
        if (
            token.meaning not in ("angle", "side", "length", "leg", "")
            or token.modifier not in ("", "other", "third")
            or token.is_plural
        ):
            return None
        letters = {
            one.letter
            for place, one in said.items()
            if one.letter and (labels[place].kind in ("angle", "reflex")) == is_angle
        }
        if letters:
            is_bare = all(str(one.tree) == one.letter for one in said.values() if one.letter in letters)
            return letter(letters.pop()) if len(letters) == 1 and is_bare else None
        if is_angle:
            marked = [*(label.points for label in labels), *(mark.points for mark in self.figure.diagram.marks)]
            given = {built.angle(arms[0], arms[1], arms[2]) for arms in marked if len(arms) == 3}
            unknown = {built.inner_angle(*corner) for corner in corners_of(ring or ())} - given
        else:
            unknown = {length(*side) for side in in_turn(ring or ())} - {
                length(*label.points) for label in labels if len(label.points) == 2
            }
        return unknown.pop() if len(unknown) == 1 else None
