"""Problems whose numbers are all in a figure. The tree comes from the diagram, as it would from a photo's."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from random import Random

from geotutor.figures.drafting import enlarged, measured
from geotutor.figures.drills import shapes, unknowns
from kg.objects import OBJECTS
from kg.tables import Language, Words
from solver.diagrams.diagram import Diagram, Label
from solver.diagrams.figure_working import work_out
from solver.problem import Problem
from solver.trees.checks import run_checks
from solver.trees.execution import Execution

AREA = Words("Find the area of the figure.", "求图形的面积。")
PERIMETER = Words("Find the perimeter of the figure.", "求图形的周长。")
CIRCUMFERENCE = Words("Find the circumference of the circle.", "求圆的周长。")
SHADED = Words("Find the area of the shaded region.", "求阴影部分的面积。")
VOLUME = Words("Find the volume of the {solid}.", "求{solid}的体积。")
SURFACE = Words("Find the surface area of the {solid}.", "求{solid}的表面积。")
FIND_X = Words("Find x.", "求x。")
ROUNDED_X = Words("Find x. Round to 1 decimal place.", "求x。（保留一位小数）")

DRAWS = 40
SCALE = 20  # what is lit is placed to a tenth of a diagram's own units
UNITS = ("cm", "m")


@dataclass(frozen=True)
class Drill:
    draw: Callable[[Random], Diagram]  # always with the same points and labels, by which `drill_of` knows it
    question: Words
    topic: str  # of the course
    in_gallery: str = ""  # the figure whose button gives it

    def diagram(self, random: Random) -> Diagram:
        return enlarged(measured(self.draw(random), random.choice(UNITS)), SCALE, random.random() < 0.5)

    def problems(self, language: Language, random: Random) -> Iterator[Execution]:
        """Each has another answer, and needs nothing to be guessed from the look of its figure."""
        answers = set()
        for _ in range(DRAWS):
            working = work_out(self.diagram(random), self.question.say(language))
            if working.tree and working.is_consistent and not (working.assumes or working.left_over or working.loose):
                execution = Execution(working.tree, working.problem)
                answer = round(execution.values[0], 6)
                if answer not in answers and all(check.passed for check in run_checks(execution)):
                    answers.add(answer)
                    yield execution


def _solid(kind: str, question: Words, topic: str, is_in_gallery: bool = False, /, **sizes: range) -> Drill:
    """The words name it, since a drawing with one edge labelled could be of any box."""

    def draw(random: Random) -> Diagram:
        labels = (Label(str(random.choice(size)), "measure", quantity=name) for name, size in sizes.items())
        return Diagram(labels=tuple(labels), solid=kind)

    return Drill(draw, question.filled(solid=OBJECTS[kind].label), topic, kind * is_in_gallery)


_CUBOID = {"length": range(7, 13), "width": range(2, 5), "height": range(5, 7)}
_PRISM = {"end_base": range(6, 11, 2), "end_height": range(3, 8, 2), "height": range(11, 17)}

# Within a topic, the easier come first.
DRILLS = [
    Drill(shapes.rectangle, PERIMETER, "perimeter"),
    Drill(shapes.square, PERIMETER, "perimeter"),
    Drill(shapes.three_sides, PERIMETER, "polygon-perimeter"),
    Drill(shapes.rectangle, AREA, "area"),
    Drill(shapes.square, AREA, "area"),
    Drill(shapes.two_rectangles, AREA, "joined-rectangles"),
    Drill(shapes.l_shape, AREA, "area-or-perimeter", "l_shape"),
    Drill(shapes.l_shape, PERIMETER, "area-or-perimeter"),
    Drill(unknowns.on_a_line, FIND_X, "angles"),
    Drill(unknowns.in_a_right_angle, FIND_X, "angles"),
    _solid("cuboid", VOLUME, "volume", True, **_CUBOID),
    _solid("cube", VOLUME, "volume", True, edge=range(2, 13)),
    Drill(shapes.parallelogram, AREA, "parallelograms"),
    Drill(shapes.triangle, AREA, "triangles"),
    Drill(shapes.two_legs, AREA, "triangles", "right_triangle"),
    Drill(shapes.trapezoid, AREA, "trapezoids"),
    Drill(shapes.t_shape, AREA, "composite-shapes", "t_shape"),
    Drill(shapes.frame, SHADED, "composite-shapes", "frame"),
    Drill(shapes.u_shape, AREA, "composite-shapes", "u_shape"),
    Drill(shapes.house, AREA, "composite-shapes", "house"),
    _solid("cuboid", SURFACE, "surface-area", **_CUBOID),
    _solid("cube", SURFACE, "surface-area", edge=range(2, 13)),
    Drill(shapes.circle_by_diameter, CIRCUMFERENCE, "circumference"),
    Drill(shapes.circle_by_radius, CIRCUMFERENCE, "circumference"),
    Drill(shapes.circle_by_radius, AREA, "circle-area"),
    Drill(shapes.circle_by_diameter, AREA, "circle-area"),
    Drill(shapes.circle_in_square, SHADED, "circle-area", "circle_in_square"),
    Drill(shapes.semicircle, AREA, "halves-and-rings"),
    Drill(shapes.semicircle, PERIMETER, "halves-and-rings"),
    Drill(shapes.shaded_ring, SHADED, "halves-and-rings", "ring"),
    Drill(shapes.stadium, AREA, "halves-and-rings", "stadium"),
    Drill(shapes.stadium, PERIMETER, "halves-and-rings"),
    Drill(unknowns.crossing, FIND_X, "angle-equations"),
    Drill(unknowns.equation_on_a_line, FIND_X, "angle-equations"),
    _solid("prism", VOLUME, "prisms", True, **_PRISM),
    Drill(unknowns.in_a_triangle, FIND_X, "triangle-angles"),
    Drill(unknowns.between_parallels, FIND_X, "triangle-angles"),
    Drill(unknowns.outside_a_triangle, FIND_X, "triangle-angles"),
    Drill(unknowns.equation_in_a_triangle, FIND_X, "triangle-angles"),
    Drill(unknowns.in_a_quadrilateral, FIND_X, "polygon-angles"),
    Drill(unknowns.in_a_pentagon, FIND_X, "polygon-angles"),
    Drill(unknowns.hypotenuse, FIND_X, "pythagoras"),
    Drill(unknowns.leg, FIND_X, "pythagoras"),
    _solid("cylinder", VOLUME, "cylinders", radius=range(2, 7), height=range(7, 15)),
    _solid("cylinder", VOLUME, "cylinders", True, diameter=range(6, 13, 2), height=range(7, 16, 2)),
    _solid("cone", VOLUME, "cones-and-spheres", True, radius=range(4, 9), height=range(9, 19, 3)),
    _solid("sphere", VOLUME, "cones-and-spheres", True, diameter=range(6, 61, 6)),
    _solid("hemisphere", VOLUME, "cones-and-spheres", True, radius=range(3, 31, 3)),
    Drill(unknowns.by_sine, ROUNDED_X, "trigonometry"),
    Drill(unknowns.by_cosine, ROUNDED_X, "trigonometry"),
    Drill(unknowns.by_tangent, ROUNDED_X, "trigonometry"),
    Drill(unknowns.angle_from_sides, ROUNDED_X, "trigonometry"),
    Drill(shapes.sector, AREA, "sectors"),
    Drill(shapes.sector, PERIMETER, "sectors"),
    _solid("cylinder", SURFACE, "cylinder-surfaces", radius=range(2, 7), height=range(7, 15)),
    _solid("square_pyramid", VOLUME, "pyramids", True, side=range(7, 15), height=range(9, 16, 3)),
    _solid("sphere", SURFACE, "round-surfaces", diameter=range(6, 61, 6)),
    _solid("cone", SURFACE, "round-surfaces", radius=range(4, 8), slant=range(10, 17)),
]


def drills_of(topic: str) -> list[Drill]:
    return [drill for drill in DRILLS if drill.topic == topic]


def drill_of(problem: Problem) -> Drill | None:
    """The drill that gives this problem with other numbers. None once its words or its labels' places are changed."""
    return _by_pattern().get((problem.text, _pattern(problem.diagram))) if problem.diagram else None


@cache
def _by_pattern() -> dict[tuple[str, object], Drill]:
    return {(text, _pattern(drill.diagram(Random(0)))): drill for drill in DRILLS for text in drill.question}


def _pattern(diagram: Diagram) -> object:
    labels = ((one.kind, one.points, one.quantity, re.sub(r"[\d.]+(?: \w+)?", "", one.text)) for one in diagram.labels)
    return diagram.solid, diagram.segments, diagram.marks, len(diagram.arcs), len(diagram.circles), *labels
