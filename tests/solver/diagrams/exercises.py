"""Diagrams with random numbers, each with its question and its answer by the schoolbook."""

import cmath
import math
from dataclasses import dataclass

from solver.diagrams.diagram import Arc, Circle, Diagram, FigureMark, Label, Point, Segment

AREA, PERIMETER, SHADED = "Find the area of the figure.", "Find the perimeter.", "Find the area of the shaded region."


@dataclass(frozen=True)
class Exercise:
    diagram: Diagram
    question: str
    answer: float
    rims: tuple = ()  # a round solid's ellipses: centre, half width, half depth, and whether the back is hidden


def points(*spots, names=""):
    return tuple(Point(x, -y, name) for (x, y), name in zip(spots, [*names, *[""] * len(spots)], strict=False))


def ring(count):
    return tuple(Segment(corner, (corner + 1) % count) for corner in range(count))


def side(value, *ends, unit=" cm"):
    return Label(f"{value:g}{unit}", "length", ends)


def square_corner(*corner):
    return FigureMark("right_angle", corner)


def polar(radius, degrees):
    spot = cmath.rect(radius, math.radians(degrees))
    return spot.real, spot.imag


def with_height(corners, foot, labels, question, answer):
    """The height falls from the last corner."""
    count = len(corners)
    segments = (*ring(count), Segment(count - 1, count, dashed=True))
    diagram = Diagram(points(*corners, foot), segments, marks=(square_corner(count - 1, count, 1),), labels=labels)
    return Exercise(diagram, question, answer)


def triangle(random):
    base, height = random.randint(10, 16), random.randint(14, 22) / 2
    foot = base * random.uniform(0.25, 0.36)
    labels = (side(base, 0, 1), side(height, 3, 2))
    corners = [(0, 0), (base, 0), (foot, height)]
    return with_height(corners, (foot, 0), labels, "Find the area of the triangle.", base * height / 2)


def parallelogram(random):
    base, height = random.randint(11, 17), random.randint(6, 9)
    corners = [(0, 0), (base, 0), (base + 3, height), (3, height)]
    return with_height(corners, (3, 0), (side(base, 2, 3), side(height, 4, 3)), "求平行四边形的面积。", base * height)


def trapezoid(random):
    top, bottom, height = random.randint(6, 9), random.randint(14, 18), random.randint(12, 18) / 2
    corners = [(0, 0), (bottom, 0), (top + 3, height), (3, height)]
    labels = (side(bottom, 0, 1), side(top, 2, 3), side(height, 4, 3))
    return with_height(corners, (3, 0), labels, "What is the area of this trapezium?", (top + bottom) * height / 2)


def l_shape(random):
    a, b, c, d = random.randint(10, 14), random.randint(9, 12), random.randint(4, 6), random.randint(7, 10) / 2
    spots = points((0, 0), (a, 0), (a, d), (c, d), (c, b), (0, b))
    diagram = Diagram(spots, ring(6), labels=(side(a, 0, 1), side(d, 1, 2), side(c, 4, 5), side(b, 5, 0)))
    return Exercise(diagram, *random.choice([(AREA, a * d + c * (b - d)), (PERIMETER, 2 * (a + b))]))


def u_shape(random):
    arm, gap, height, depth = random.randint(3, 4), random.randint(6, 8), random.randint(9, 11), random.randint(5, 6)
    width, floor = 2 * arm + gap, height - depth
    top = [(width, height), (width - arm, height), (width - arm, floor), (arm, floor), (arm, height), (0, height)]
    labels = (side(width, 0, 1), side(height, 1, 2), side(arm, 2, 3), side(depth, 5, 6), side(arm, 6, 7))
    return Exercise(
        Diagram(points((0, 0), (width, 0), *top), ring(8), labels=labels), AREA, width * height - gap * depth
    )


def house(random):
    width, wall, roof = random.randint(8, 12), random.randint(5, 7), random.randint(3, 5)
    spots = points((0, 0), (width, 0), (width, wall), (width / 2, wall + roof), (0, wall))
    labels = (side(width, 0, 1), side(wall, 4, 0), Label(f"{wall + roof} cm", "span", (1, 3), 90))
    return Exercise(Diagram(spots, ring(5), labels=labels), AREA, width * wall + width * roof / 2)


def stadium(random):
    long, r = random.randint(9, 14), random.randint(3, 4)
    spots = points((0, 0), (long, 0), (long, 2 * r), (0, 2 * r), (0, r), (long, r))
    segments = (Segment(0, 1), Segment(2, 3), Segment(0, 3, dashed=True))
    diagram = Diagram(spots, segments, (Arc(4, 0, 3), Arc(5, 2, 1)), labels=(side(long, 0, 1), side(2 * r, 0, 3)))
    area, perimeter = 2 * r * long + math.pi * r * r, 2 * long + math.tau * r
    return Exercise(diagram, *random.choice([(AREA, area), (PERIMETER, perimeter)]))


def circle_in_square(random):
    a = random.randint(6, 30)
    spots = points((0, 0), (a, 0), (a, a), (0, a), (a / 2, a / 2))
    shaded = tuple((x * a, -y * a) for x in (0.05, 0.95) for y in (0.05, 0.95))
    diagram = Diagram(spots, ring(4), circles=(Circle(4, a / 2),), labels=(side(a, 0, 1),), shaded=shaded)
    return Exercise(diagram, SHADED, a * a * (1 - math.pi / 4))


def sector(random):
    r, turn, start = random.randint(7, 30) / 2, random.randint(65, 140), random.randint(-10, 10)
    labels = (side(r, 0, 1), Label(f"{turn}°", "angle", (1, 0, 2)))
    spots = points((0, 0), polar(r, start), polar(r, start + turn))
    diagram = Diagram(spots, (Segment(0, 1), Segment(0, 2)), (Arc(0, 2, 1),), labels=labels)
    return Exercise(diagram, "Find the area of the sector.", math.pi * r * r * turn / 360)


def right_triangle(random):
    a, b = random.randint(9, 15), random.randint(6, 9)
    turn = round(math.degrees(math.atan2(b, a)))
    given, answer = random.choice(
        [
            (side(b, 2, 0, unit=""), math.hypot(a, b)),
            (Label(f"{turn}°", "angle", (0, 1, 2)), a / math.cos(math.radians(turn))),
        ]
    )
    labels = (side(a, 0, 1, unit=""), given, Label("x", "length", (1, 2)))
    diagram = Diagram(points((0, 0), (a, 0), (0, b)), ring(3), marks=(square_corner(1, 0, 2),), labels=labels)
    return Exercise(diagram, "Find x.", answer)


def triangle_angles(random):
    x, first = random.randint(18, 26), random.randint(48, 66)
    second = 2 * x + 10
    apex = polar(10 * math.sin(math.radians(second)) / math.sin(math.radians(first + second)), first)
    texts = (f"{first}°", "(2x + 10)°", f"{180 - first - second}°")
    labels = tuple(Label(text, "angle", ((at - 1) % 3, at, (at + 1) % 3)) for at, text in enumerate(texts))
    return Exercise(Diagram(points((0, 0), (10, 0), apex, names="ABD"), ring(3), labels=labels), "Find x.", x)


def parallel_lines(random):
    turn = random.randint(50, 72)
    shift = 4 / math.tan(math.radians(turn))
    across = [(5 - shift / 2, -2), (5 + 1.5 * shift, 6), (5, 0), (5 + shift, 4)]
    spots = points((0, 0), (13, 0), (0, 4), (13, 4), *across)
    labels = (Label(f"{turn}°", "angle", (1, 6, 7)), Label("y°", "angle", (6, 7, 3)))
    marks = (FigureMark("parallel", (0, 1)), FigureMark("parallel", (2, 3)))
    diagram = Diagram(spots, (Segment(0, 1), Segment(2, 3), Segment(4, 5)), marks=marks, labels=labels)
    return Exercise(diagram, "Find the value of y.", 180 - turn)


def similar_pair(random):
    (a, b, c), ratio = random.choice([(8, 7, 4), (9, 8, 5), (10, 8, 5)]), random.choice([1.5, 2])
    x = (a * a + c * c - b * b) / (2 * a)
    small = [(0, 0), (a, 0), (x, math.sqrt(c * c - x * x))]
    spots = points(*small, *((a + 5 + ratio * x, ratio * y) for x, y in small))
    labels = (side(a, 0, 1), side(b, 1, 2), side(ratio * a, 3, 4), Label("x", "length", (4, 5)))
    segments = (*ring(3), Segment(3, 4), Segment(4, 5), Segment(5, 3))
    return Exercise(Diagram(spots, segments, labels=labels), "The two triangles are similar. Find x.", ratio * b)


def parallel_cut(random):
    near, far, cut = random.randint(5, 6), random.randint(3, 4), random.randint(6, 7)
    share, base = near / (near + far), cut * (near + far) / near
    apex = polar(near + far, 62)
    ends = [(apex[0] + share * (x - apex[0]), apex[1] * (1 - share)) for x in (0, base)]
    labels = (side(near, 2, 3), side(far, 3, 0), side(cut, 3, 4))
    diagram = Diagram(points((0, 0), (base, 0), apex, *ends, names="BCADE"), (*ring(3), Segment(3, 4)), labels=labels)
    return Exercise(diagram, "DE is parallel to BC. Find BC.", base)


def solid(kind, spots, edges, hidden, measures, question, answer, rims=()):
    segments = (*(Segment(*ends) for ends in edges), *(Segment(*ends, dashed=True) for ends in hidden))
    labels = tuple(Label(f"{value} cm", "measure", ends, quantity=name) for name, (value, ends) in measures.items())
    return Exercise(Diagram(points(*spots), segments, labels=labels, solid=kind), question, answer, rims)


def extruded(end, depth):
    dx, dy = polar(0.6 * depth, 32)
    return [*end, *((x + dx, y + dy) for x, y in end)]


def cuboid(random):
    a, b, c = random.randint(7, 11), random.randint(5, 7), random.randint(4, 6)
    edges = [(0, 1), (1, 2), (2, 3), (3, 0), (1, 5), (2, 6), (3, 7), (5, 6), (6, 7)]
    hidden = random.choice([[], [(0, 4), (4, 5), (4, 7)]])
    measures = {"length": (a, (0, 1)), "width": (b, (1, 5)), "height": (c, (3, 0))}
    asked = random.choice([("Find the volume.", a * b * c), ("Find the surface area.", 2 * (a * b + b * c + a * c))])
    return solid("cuboid", extruded([(0, 0), (a, 0), (a, c), (0, c)], b), edges, hidden, measures, *asked)


def prism(random):
    a, b, long = random.randint(6, 8), random.randint(5, 7), random.randint(9, 13)
    edges = [(0, 1), (1, 2), (2, 0), (1, 4), (2, 5), (4, 5)]
    measures = {"end_leg_a": (a, (0, 1)), "end_leg_b": (b, (2, 0)), "height": (long, (1, 4))}
    spots = extruded([(0, 0), (a, 0), (0, b)], long)
    return solid("prism", spots, edges, [(0, 3), (3, 4), (3, 5)], measures, "Find its volume.", a * b * long / 2)


def pyramid(random):
    a, height = random.randint(8, 11), random.randint(9, 12)
    base = extruded([(0, 0), (a, 0)], 0.8 * a)
    middle = ((base[0][0] + base[3][0]) / 2, base[3][1] / 2)
    spots = [*base, (middle[0], middle[1] + height), middle]
    edges, hidden = [(0, 1), (1, 3), (0, 4), (1, 4), (3, 4)], [(0, 2), (2, 3), (2, 4), (5, 4)]
    measures = {"side": (a, (0, 1)), "height": (height, (5, 4))}
    question = "Find the volume of the square pyramid."
    return solid("square_pyramid", spots, edges, hidden, measures, question, a * a * height / 3)


def cylinder(random):
    r, height = random.randint(4, 6), random.randint(8, 13)
    spots = [(-r, 0), (r, 0), (r, height), (-r, height), (0, height)]
    measures = {"height": (height, (1, 2)), "radius": (r, (2, 4))}
    rims = ((0j, r, 0.36 * r, True), (-1j * height, r, 0.36 * r, False))
    question = "What is the volume of the cylinder?"
    return solid("cylinder", spots, [(1, 2), (3, 0), (2, 4)], [], measures, question, math.pi * r * r * height, rims)


def cone(random):
    r, height = random.randint(5, 7), random.randint(9, 12)
    measures = {"height": (height, (3, 2)), "radius": (r, (3, 1))}
    spots, rims = [(-r, 0), (r, 0), (0, height), (0, 0)], ((0j, r, 0.33 * r, True),)
    volume = math.pi * r * r * height / 3
    return solid(
        "cone", spots, [(0, 2), (1, 2), (3, 1)], [(3, 2)], measures, "Find the volume of the cone.", volume, rims
    )


KINDS = [triangle, parallelogram, trapezoid, l_shape, u_shape, house, stadium, circle_in_square, sector]
KINDS += [
    right_triangle,
    triangle_angles,
    parallel_lines,
    similar_pair,
    parallel_cut,
    cuboid,
    prism,
    pyramid,
    cylinder,
    cone,
]
