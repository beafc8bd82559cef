"""Solids with random numbers, projected as textbooks draw them, each with its answer by the schoolbook."""

import cmath
import math
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
import shapely
from PIL import ImageColor

from solver.diagrams.diagram import Diagram, Point
from solver.diagrams.faces import polygon_of
from solver.diagrams.plane import across, along, heading, in_turn, unit
from tests.solver.diagrams.exercises import Exercise
from tests.solver.diagrams.printer import FILLS, Printer

PI = math.pi


@dataclass
class View:
    """With y upwards."""

    name: str
    answers: dict = field(default_factory=dict)  # by what is asked
    seen: list = field(default_factory=list)  # paths
    hidden: list = field(default_factory=list)
    faces: list = field(default_factory=list)
    marks: list = field(default_factory=list)  # right angles: an arm, the vertex and an arm
    # A value, two ends, a direction to the side, and whether it is an edge, a line "inside" or a dimension "line".
    measures: list = field(default_factory=list)

    def asking(self, **answers):
        return replace(self, answers=answers)


def prism_view(random, name, end, depth, sides, heights=(), right=None, upright=False):
    """`end` runs anticlockwise from the left of its base. `sides` are the places of those that are labelled."""
    end = [complex(*corner) for corner in end]
    receding = random.uniform(0.5, 0.7) * heading(random.randint(28, 45))
    x, y, z = random.choice([(1, 1j, receding), (1, 1j, receding), (heading(-30), 1j, heading(30))])
    x, y, z = (1, receding, -1j) if upright else (x, y, z)

    def at(spot):
        return spot.real * x + spot.imag * y

    view, front, shift = View(name), [at(corner) for corner in end], depth * z
    walls = [[a, b, b + shift, a + shift] for a, b in in_turn(front) if across(shift, b - a) < 0]
    view.faces = [*sorted(walls, key=lambda wall: along(sum(wall), shift)), front]
    view.seen = [[*front, front[0]]]
    for corner, after in in_turn(front):
        for ends in ((corner, corner + shift), (corner + shift, after + shift)):
            spots = np.linspace(*ends, 41)
            # A spot is hidden if the end, slid back less far than the spot lies, covers it.
            depths = np.linspace(0, 1, 41) if ends[0] == corner else np.ones(41)
            slid = spots[:, None] - shift * depths[:, None] * np.linspace(0, 0.99, 60)
            covered = shapely.contains_xy(polygon_of(front).buffer(-0.001), slid.real, slid.imag).any(axis=1)
            covered[0], covered[-1] = covered[1], covered[-2]
            cuts = [0, *(np.flatnonzero(np.diff(covered)) + 1), 40]
            for start, stop in pairwise(cuts):
                (view.hidden if covered[start] else view.seen).append([spots[start], spots[stop]])
    for place in sides:
        a, b = front[place], front[(place + 1) % len(front)]
        moved = shift * (across(shift, b - a) < 0 and (len(end) == 4 or random.random() < 0.5))
        size = round(abs(end[(place + 1) % len(end)] - end[place]), 1)
        view.measures.append((size, a + moved, b + moved, -1j * unit(b - a), "edge"))
    for place in heights:
        foot = at(complex(end[place].real))
        view.measures.append(
            (end[place].imag, foot, front[place], x if end[place].real < end[1].real / 1.9 else -x, "inside")
        )
        view.marks.append((front[place], foot, front[0]))
    view.marks += [] if right is None else [(front[-1], front[0], front[1])]
    side = -1j * unit(shift) * (-1 if upright else 1)
    corner = max(front, key=lambda spot: along(spot, side))
    view.measures.append((depth, corner, corner + shift, side, "edge"))
    return view


def cuboid(random):
    a, b, c = random.randint(6, 15), random.randint(9, 16) / 2, random.randint(4, 12)
    view = prism_view(random, "cuboid", [(0, 0), (a, 0), (a, c), (0, c)], b, [0, random.choice([1, 3])])
    return view.asking(volume=a * b * c, surface=2 * (a * b + b * c + a * c))


def cube(random):
    a = random.randint(3, 25)
    view = prism_view(random, "cube", [(0, 0), (a, 0), (a, a), (0, a)], a, [0, 3])
    view.measures = view.measures[: random.choice([1, 3])]
    return view.asking(volume=a**3, surface=6 * a * a)


def wedge(random):
    a, b, c = random.choice([(4, 3, 5), (6, 8, 10), (8, 6, 10), (12, 5, 13), (12, 9, 15)])
    depth, upright = round(a * random.uniform(1.1, 1.8)), random.random() < 0.3 and b > 0.7 * a
    view = prism_view(
        random, "prism", [(0, 0), (a, 0), (0, b)], depth, [0, 2, 1][: random.randint(2, 3)], (), 0, upright
    )
    return view.asking(volume=a * b * depth / 2, surface=a * b + (a + b + c) * depth)


def tent(random):
    a, b = random.choice([(6, 4), (12, 8), (10, 12), (16, 15)])
    depth = round(a * random.uniform(1.1, 1.6))
    view = prism_view(random, "prism", [(0, 0), (a, 0), (a / 2, b)], depth, [0, 2][: random.randint(1, 2)], [2])
    return view.asking(volume=a * b * depth / 2)


def trough(random):
    a, b, height, depth = random.randint(12, 16), random.randint(6, 8), random.randint(6, 9), random.randint(9, 15)
    end = [(0, 0), (a, 0), ((a + b) / 2, height), ((a - b) / 2, height)]
    return prism_view(random, "prism", end, depth, [0, 2], [3]).asking(volume=(a + b) * height / 2 * depth)


def step(random):
    a, b, c, d, depth = (random.randint(*span) for span in ((10, 14), (9, 12), (4, 6), (3, 5), (5, 9)))
    view = prism_view(random, "prism", [(0, 0), (a, 0), (a, d), (c, d), (c, b), (0, b)], depth, [0, 1, 4, 5])
    area = a * d + c * (b - d)
    return view.asking(volume=area * depth, surface=2 * area + 2 * (a + b) * depth)


def pyramid(random):
    a, height, slant = random.choice([(10, 12, 13), (12, 8, 10), (16, 15, 17), (6, 4, 5)])
    b = random.choice([a, a, a - 2])
    x, y = random.choice([(1, 0.55 * heading(random.randint(30, 42))), (heading(-10), 0.62 * heading(35))])
    base = [0, a * x, a * x + b * y, b * y]
    middle, foot = base[2] / 2, (base[1] + base[2]) / 2
    apex = middle + 1j * height
    view = View("square pyramid" if a == b else "pyramid", faces=[[*base[:2], apex], [*base[1:3], apex]])
    view.seen = [[apex, *base[:3], apex, base[1]]]
    view.hidden = [[base[0], base[3], base[2]], [base[3], apex]]
    view.measures = [(a, base[0], base[1], -1j, "edge"), (b, base[1], base[2], -1j * unit(y), "edge")]
    view.measures = view.measures[: 2 if a != b else random.randint(1, 2)]
    if a == b and random.random() < 0.4:
        view.measures.append((slant, base[1] / 2, apex, -1, "inside"))
        return view.asking(surface=a * a + 2 * a * slant)
    view.measures.append((height, middle, apex, -1, random.choice(["inside", "line"])))
    view.marks += [(apex, middle, foot)] * (view.measures[-1][-1] == "inside")
    return view.asking(volume=a * b * height / 3)


def turned_view(random, name, profile):
    """`profile` is the radius at each level, from the bottom up. A radius of None is the top of a dome."""
    view, flat, turns = View(name), random.uniform(0.2, 0.38), np.linspace(0, PI, 40)
    for (low, first), (high, second) in pairwise(profile):
        if None in (first, second):
            centre, radius, way = (low, first, 1j) if first else (high, second, -1j)
            outline = [*(1j * centre + radius * (np.cos(turns) + way * np.sin(turns)))]
            view.seen.append(outline)
        else:
            outline = [1j * low - first, 1j * high - second, 1j * high + second, 1j * low + first]
            view.seen += [outline[:2], outline[2:]]
        view.faces.append(outline)
    for level, radius in (rim for rim in profile if rim[1]):
        front, back = ([*(1j * level + radius * (np.cos(turns) + way * flat * np.sin(turns)))] for way in (-1j, 1j))
        view.seen.append(front)
        (view.seen if level == profile[-1][0] else view.hidden).append(back)
        if level in (profile[0][0], profile[-1][0]):
            view.faces.insert(len(view.faces) if level else 0, [*front, *back[::-1]])
    return view


def with_width(random, view, radius, level, out=None):
    """A radius or a diameter: across the rim, or as a dimension line if there is room on the side `out`."""
    manner = random.choice(["inside", "line"]) if out else "inside"
    start = random.choice([0, -radius]) if manner == "line" or view.name in ("cylinder", "sphere") else 0
    side = out if manner == "line" else 1j
    view.measures.append((radius - start, start + 1j * level, radius + 1j * level, side, manner))


def cylinder(random):
    r, height = random.randint(7, 14) / 2, random.randint(6, 18)
    view = turned_view(random, "cylinder", [(0, r), (height, r)])
    with_width(random, view, r, *random.choice([(0, -1j), (height, 1j)]))
    view.measures.append((height, r, r + 1j * height, 1, random.choice(["edge", "line"])))
    if random.random() < 0.25:  # lying down
        for paths in (view.seen, view.hidden, view.faces):
            paths[:] = [[spot * -1j for spot in path] for path in paths]
        view.measures = [(size, *(part * -1j for part in rest), manner) for size, *rest, manner in view.measures]
    return view.asking(volume=PI * r * r * height, surface=2 * PI * r * (r + height))


def cone(random):
    r, height, slant = random.choice([(3, 4, 5), (5, 12, 13), (6, 8, 10), (8, 15, 17), (9, 12, 15)])
    base, apex = random.choice([(0, height), (0, height), (height, 0)])
    view = turned_view(random, "cone", sorted([(base, r), (apex, 0)]))
    with_width(random, view, r, base, 1j if base else -1j)
    rising = (height, 1j * base, 1j * apex, -1, random.choice(["inside", "line"]))
    view.measures.append(
        random.choice([rising, (slant, r + 1j * base, 1j * apex, unit(height + 1j * r * np.sign(apex - base)), "edge")])
    )
    return view.asking(volume=PI * r * r * height / 3, surface=PI * r * (r + slant))


def frustum(random):
    top, bottom, height = random.randint(4, 5), random.randint(7, 9), random.randint(8, 11)
    view = turned_view(random, "frustum", [(0, bottom), (height, top)])
    with_width(random, view, bottom, 0, -1j)
    with_width(random, view, top, height, 1j)
    view.measures.append((height, 0, 1j * height, -1, random.choice(["inside", "line"])))
    return view.asking(volume=PI * height * (top**2 + top * bottom + bottom**2) / 3)


def sphere(random):
    r = random.randint(5, 30) / 2
    view = turned_view(random, "sphere", [(0, None), (r, r), (2 * r, None)])
    with_width(random, view, r, r, -1j)
    return view.asking(volume=4 * PI * r**3 / 3, surface=4 * PI * r * r)


def hemisphere(random):
    r, is_bowl = random.randint(3, 15), random.random() < 0.5
    view = turned_view(random, "hemisphere", [(0, None), (r, r)] if is_bowl else [(0, r), (r, None)])
    with_width(random, view, r, r * is_bowl, 1j if is_bowl else -1j)
    return view.asking(volume=2 * PI * r**3 / 3, surface=3 * PI * r * r)


def tower(random):
    (r, roof, slant), wall = random.choice([(3, 4, 5), (6, 8, 10), (4, 3, 5)]), random.randint(6, 10)
    view = turned_view(random, "solid", [(0, r), (wall, r), (wall + roof, 0)])
    with_width(random, view, r, 0, -1j)
    top = 1j * (wall + roof)
    view.measures.append((wall, r, r + 1j * wall, 1, "line"))
    view.measures.append(random.choice([(roof, r + 1j * wall, top, 1, "line"), (wall + roof, -r, top, -1, "line")]))
    return view.asking(volume=PI * r * r * (wall + roof / 3), surface=PI * r * (r + 2 * wall + slant))


def silo(random):
    r, wall = random.randint(3, 6), random.randint(7, 12)
    view = turned_view(random, "solid", [(0, r), (wall, r), (wall + r, None)])
    with_width(random, view, r, 0, -1j)
    whole = (wall + r, r, 1j * (wall + r), 1, "line")
    view.measures.append(random.choice([whole, (wall, r, r + 1j * wall, 1, random.choice(["edge", "line"]))]))
    return view.asking(volume=PI * r * r * (wall + 2 * r / 3), surface=PI * r * (3 * r + 2 * wall))


def ice_cream(random):
    r, height, slant = random.choice([(5, 12, 13), (6, 8, 10), (8, 15, 17)])
    view = turned_view(random, "solid", [(0, 0), (height, r), (height + r, None)])
    with_width(random, view, r, height)
    view.measures.append(random.choice([(size, 0, 1j * size, -1, "line") for size in (height, height + r)]))
    return view.asking(volume=PI * r * r * (height + 2 * r) / 3, surface=PI * r * (slant + 2 * r))


def capsule(random):
    r, wall = random.randint(3, 5), random.randint(7, 10)
    view = turned_view(random, "solid", [(0, None), (r, r), (r + wall, r), (2 * r + wall, None)])
    with_width(random, view, r, r + wall)
    view.measures.append((wall, r + 1j * r, r + 1j * (r + wall), 1, "line"))
    return view.asking(volume=PI * r * r * (wall + 4 * r / 3), surface=2 * PI * r * (2 * r + wall))


SOLIDS = [cuboid, cube, wedge, tent, trough, step, pyramid, cylinder, cone, frustum, sphere, hemisphere]
SOLIDS += [tower, silo, ice_cream, capsule]


class SolidPrinter(Printer):
    def __init__(self, view, random):
        asked = random.choice(sorted(view.answers))
        question = f"Find the {asked.replace('surface', 'total surface area')} of the {view.name}."
        left, bottom, right, top = shapely.total_bounds([polygon_of(face) for face in view.faces])
        corners = (Point(left, -bottom), Point(right, -top))
        super().__init__(Exercise(Diagram(corners), question, view.answers[asked]), random)
        self.view, self.scale = view, 0.8 * self.scale
        self.unit = random.choice([" cm", " cm", "cm", " m", " in."])

    def on_page(self, path):
        return [self.at(complex(spot).conjugate()) for spot in path]

    def paint(self):
        view, fill = self.view, np.array(ImageColor.getrgb(self.random.choice(FILLS)))
        for place, face in enumerate(view.faces if self.random.random() < 0.5 else ()):
            tone = "#{:02x}{:02x}{:02x}".format(*(fill * (0.84, 0.92, 1)[(place - len(view.faces)) % 3]).astype(int))
            self.shade(polygon_of(self.on_page(face)), tone)
        for path in view.seen:
            self.line(*self.on_page(path))
        for path in view.hidden if self.random.random() < 0.7 or view.name.endswith("pyramid") else ():
            self.dashed(self.on_page(path))
        for corner in view.marks:
            self.mark("right_angle", self.on_page(corner))
        for size, start, end, out, manner in view.measures:
            self.measure(f"{size:g}{self.unit}", *self.on_page([start, end]), complex(out).conjugate(), manner)

    def measure(self, text, start, end, out, manner):
        text = text.replace(".", ",", 1) if self.has_commas and "." in text[:-1] else text
        reach = max(along(spot, out) for path in self.view.seen for spot in self.on_page(path))
        if manner == "inside":
            self.dashed([start, end]) if abs(out.real) > 0.5 or self.width == 4 else self.line(start, end, width=3)
        elif manner == "line" or (self.has_arrows and reach < along(start, out) + 1):
            start, end = self.dimension_line(start, end, out, reach)
        is_turned = self.turns_labels and len(text) > 3
        turn = (math.degrees(cmath.phase(end - start)) + 90) % 180 - 90 if is_turned else 0
        level, half = out / heading(turn), self.font.getlength(text) / 2
        middle = start + (end - start) * (0.4 if manner == "inside" and abs(out.real) > 0.5 else 0.5)
        self.write(text, middle + out * (half * abs(level.real) + 15 * abs(level.imag) + 10), turn)
