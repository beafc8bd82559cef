"""Figures to pick from and fill in, for a problem whose picture is not to hand or was not made out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from string import ascii_lowercase

from geotutor.figures.drafting import lengths, points, polygon, ring
from geotutor.figures.drills import AREA, DRILLS, SHADED
from geotutor.student.relabelling import relabelled
from kg.objects import OBJECTS
from kg.tables import Words
from solver.diagrams.diagram import Arc, Circle, Diagram, FigureMark, Label, Segment

VOLUME = Words("Find the volume.", "求体积。")


@dataclass(frozen=True)
class BlankFigure:
    name: Words
    diagram: Diagram  # its labels have no text
    question: Words = AREA

    @property
    def lettered(self) -> Diagram:
        """With a letter in each blank."""
        blanks = zip(self.diagram.labels, ascii_lowercase, strict=False)
        return replace(self.diagram, labels=tuple(replace(label, text=letter) for label, letter in blanks))

    def filled(self, texts: Sequence[str]) -> Diagram:
        """One text for each blank; an empty one leaves it out. Raises InputError."""
        diagram = replace(self.diagram, labels=())
        for blank, text in zip(self.diagram.labels, texts, strict=True):
            diagram = relabelled(diagram, blank, text)
        return diagram


def _solid(kind: str, *quantities: str) -> BlankFigure:
    blanks = tuple(Label("", "measure", quantity=quantity) for quantity in quantities)
    return BlankFigure(OBJECTS[kind].label, Diagram(labels=blanks, solid=kind), VOLUME)


_HOUSE = Diagram(
    points((0, 9), (8, 9), (8, 4), (4, 1.2), (0, 4), (4, 4)),
    (*ring(0, 1, 2, 3, 4), Segment(4, 2, dashed=True), Segment(3, 5, dashed=True)),
    marks=(FigureMark("right_angle", (3, 5, 2)), FigureMark("equal", (2, 3)), FigureMark("equal", (3, 4))),
    labels=lengths((0, 1), (1, 2), (5, 3), (2, 3)),
)
_STADIUM = Diagram(
    points((0, 0), (9, 0), (9, 6), (0, 6), (9, 3), (0, 3)),
    (Segment(0, 1), Segment(3, 2), Segment(1, 2, dashed=True), Segment(0, 3, dashed=True)),
    (Arc(4, 1, 2), Arc(5, 3, 0)),
    labels=lengths((0, 1), (1, 2)),
)
_FRAME = Diagram(
    points((0, 0), (12, 0), (12, 9), (0, 9), (2.5, 2.5), (9.5, 2.5), (9.5, 6.5), (2.5, 6.5)),
    (*ring(0, 1, 2, 3), *ring(4, 5, 6, 7)),
    labels=lengths((0, 1), (1, 2), (4, 5), (5, 6)),
    shaded=((1, 1),),
)
_CIRCLE_IN_SQUARE = Diagram(
    points((0, 0), (10, 0), (10, 10), (0, 10), (5, 5)),
    ring(0, 1, 2, 3),
    circles=(Circle(4, 5),),
    labels=(*lengths((0, 1)), Label("", "radius", (4,))),
    shaded=((0.5, 0.5), (9.5, 0.5), (9.5, 9.5), (0.5, 9.5)),
)
_RING = Diagram(
    points((0, 0), (3.6, -4.8), (-2.8, -2.1)),
    circles=(Circle(0, 6), Circle(0, 3.5)),
    labels=(Label("", "radius", (0, 1)), Label("", "radius", (0, 2))),
    shaded=((0, 5),),
)
_RIGHT_TRIANGLE = replace(polygon((0, 6), (8, 6), (0, 0)), marks=(FigureMark("right_angle", (1, 0, 2)),))

GALLERY = {
    "l_shape": BlankFigure(Words("L shape", "L 形"), polygon((0, 0), (4, 0), (4, 5), (10, 5), (10, 8), (0, 8))),
    "t_shape": BlankFigure(
        Words("T shape", "T 形"), polygon((0, 0), (11, 0), (11, 3), (7.5, 3), (7.5, 9), (3.5, 9), (3.5, 3), (0, 3))
    ),
    "u_shape": BlankFigure(
        Words("U shape", "凹字形"), polygon((0, 0), (3, 0), (3, 5), (8, 5), (8, 0), (11, 0), (11, 8), (0, 8))
    ),
    "house": BlankFigure(Words("house", "小房子"), _HOUSE),
    "stadium": BlankFigure(Words("stadium", "跑道"), _STADIUM),
    "frame": BlankFigure(Words("frame", "边框"), _FRAME, SHADED),
    "circle_in_square": BlankFigure(Words("circle in a square", "外方内圆"), _CIRCLE_IN_SQUARE, SHADED),
    "ring": BlankFigure(OBJECTS["ring"].label, _RING, SHADED),
    "right_triangle": BlankFigure(OBJECTS["right_triangle"].label, _RIGHT_TRIANGLE),
    "cube": _solid("cube", "edge"),
    "cuboid": _solid("cuboid", "length", "width", "height"),
    "prism": _solid("prism", "end_base", "end_height", "height"),
    "cylinder": _solid("cylinder", "radius", "diameter", "height"),
    "cone": _solid("cone", "radius", "diameter", "height", "slant"),
    "square_pyramid": _solid("square_pyramid", "side", "height", "slant"),
    "sphere": _solid("sphere", "radius", "diameter"),
    "hemisphere": _solid("hemisphere", "radius", "diameter"),
}


def with_fresh_numbers(name: str, random: Random) -> Diagram:
    """To practise on."""
    return next(drill for drill in DRILLS if drill.in_gallery == name).diagram(random)
