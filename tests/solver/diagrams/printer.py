"""Draws an exercise's figure as one of many publishers might."""

import cmath
import math
from contextlib import suppress
from functools import cache
from io import BytesIO
from random import Random

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from solver.diagrams.faces import faces_of
from solver.diagrams.incidence import Incidence
from solver.diagrams.plane import across, along, heading, opening, unit

SIDE, MARGIN = 700, 190
PENS = ["black", "black", "#333333", "#1f5fa8", "#0b7a4b", "#b3261e", "#6a3d9a"]
FILLS = ["#dbe9f7", "#fdf0c8", "#d9d9d9", "#e2f3df", "#f7c9c4"]


@cache
def fonts():
    found = [ImageFont.load_default(30)]
    for name in ("DejaVuSans.ttf", "DejaVuSerif.ttf", "DejaVuSans-Bold.ttf", "NotoSansCJK-Regular.ttc"):
        with suppress(OSError):
            found.append(ImageFont.truetype(name))
    return found


class Printer:
    def __init__(self, exercise, random):
        self.exercise, self.diagram, self.random = exercise, exercise.diagram, random
        self.figure = Incidence(self.diagram)
        spots = np.array(self.figure.spots)
        self.middle = complex(spots.real.min() + spots.real.max(), spots.imag.min() + spots.imag.max()) / 2
        self.scale = SIDE / self.figure.size * (0.62 if self.diagram.arcs else 1)
        self.pen, self.width = random.choice(PENS), random.choice([3, 4, 5])
        self.font = random.choice(fonts()).font_variant(size=random.randint(30, 38))
        self.has_commas, self.has_arrows, self.turns_labels = (random.random() < share for share in (0.3, 0.3, 0.3))
        self.image = Image.new("RGB", (SIDE + 2 * MARGIN,) * 2, random.choice(["white", "white", "#fdfaf0"]))
        self.draw = ImageDraw.Draw(self.image)

    def picture(self):
        self.paint()
        return self.developed()

    def paint(self):
        fill = self.random.choice(FILLS)
        is_filled = self.random.random() < 0.5 and not self.diagram.solid
        for face in faces_of(self.figure):
            if any(map(face.holds, self.diagram.shaded)) if self.diagram.shaded else is_filled:
                self.shade(shapely.transform(face.shape, lambda xy: np.array(self.xy(self.at(xy @ (1, 1j))))), fill)
        self.outline()
        for mark in self.diagram.marks:
            self.mark(mark.kind, [self.spot(point) for point in mark.points])
        for place, point in enumerate(self.diagram.points):
            if point.name:
                self.write(point.name, self.spot(place) + 34 * unit(self.spot(place) - self.at(self.middle)))
        for label in self.diagram.labels:
            self.label(label)

    def shade(self, shape, fill):
        for piece in shapely.get_parts(shapely.constrained_delaunay_triangles(shape)):  # it may have holes
            self.draw.polygon(piece.exterior.coords, fill)

    def developed(self):
        random = self.random
        image = self.image.rotate(
            random.choice([0, 0, 0, 1.5, -2]), Image.BICUBIC, fillcolor=self.image.getpixel((0, 0))
        )
        image = image.resize((random.choice([380, 520, 760, 1080]),) * 2, Image.LANCZOS)
        image = image.filter(ImageFilter.GaussianBlur(random.choice([0, 0, 0.5])))
        file = BytesIO()
        (ImageOps.invert(image) if random.random() < 0.08 else image).save(
            file, random.choice(["PNG", "JPEG"]), quality=80
        )
        return file.getvalue()

    def at(self, spot):
        return (spot - self.middle) * self.scale + (SIDE / 2 + MARGIN) * (1 + 1j)

    def spot(self, point):
        return self.at(self.figure.spots[point])

    def xy(self, spots):
        return [(spot.real, spot.imag) for spot in spots]

    def line(self, *spots, width=None, pen=None):
        self.draw.line(self.xy(spots), pen or self.pen, width or self.width, joint="curve")

    def dashed(self, path):
        reach = np.concatenate([[0], np.cumsum(abs(np.diff(path)))])
        for start in np.arange(0, reach[-1], 26):
            self.line(*np.interp([start, min(start + 15, reach[-1])], reach, path), width=3)

    def outline(self):
        for segment in self.diagram.segments:
            ends = [self.spot(segment.start), self.spot(segment.end)]
            self.dashed(ends) if segment.dashed else self.line(*ends)
        for edge in (edge for edge in self.figure.edges if edge.round):
            self.line(*map(self.at, self.figure.path(edge)), self.spot(edge.end))
        turns = np.linspace(0, math.pi, 40)
        for centre, wide, deep, is_hidden in self.exercise.rims:
            front, back = (self.at(centre + wide * np.cos(turns) + way * deep * np.sin(turns)) for way in (1j, -1j))
            self.line(*front)
            self.dashed(back) if is_hidden else self.line(*back)

    def head(self, tip, way, pen):
        self.draw.polygon(self.xy([tip, tip - way * (24 + 9j), tip - way * (24 - 9j)]), pen)

    def mark(self, kind, spots):
        if kind == "parallel":
            self.head(spots[0] + 0.86 * (spots[1] - spots[0]), unit(spots[1] - spots[0]), self.pen)
        else:
            one, other = (30 * unit(end - spots[1]) for end in spots[::2])
            self.line(spots[1] + one, spots[1] + one + other, spots[1] + other, width=3)

    def write(self, text, middle, turn=0):
        word = Image.new("L", (300, 300))
        ImageDraw.Draw(word).text((150, 150), text, 255, self.font, "mm")
        self.image.paste(
            "black", (round(middle.real) - 150, round(middle.imag) - 150), word.rotate(-turn, Image.BICUBIC)
        )

    def label(self, label):
        text = label.text.replace(".", ",") if self.has_commas else label.text
        spots, half = [self.spot(point) for point in label.points], self.font.getlength(text) / 2
        if label.kind == "angle":
            one, other = (unit(end - spots[1]) for end in spots[::2])
            room = max(abs(half * way.imag) + 16 * abs(way.real) for way in (one, other)) + 12
            return self.write(
                text, spots[1] + unit(one + other) * max(62, room / math.sin(math.radians(opening(one, other) / 2)))
            )
        start, end = spots
        way = heading(label.direction) if label.kind == "span" else unit(end - start)
        shapes = shapely.get_parts(shapely.union_all([face.shape for face in faces_of(self.figure)]))
        middles = [self.at(complex(*shape.centroid.coords[0])) for shape in shapes if len(shapes) > 1]
        middle = min(middles, key=lambda spot: abs(spot - (start + end) / 2), default=self.at(self.middle))
        out = way * 1j if across((start + end) / 2 + 0.1 - middle, way) > 0 else way * -1j
        out = 1 if any(one.dashed and {one.start, one.end} == {*label.points} for one in self.diagram.segments) else out
        is_outermost = all(along(self.spot(point) - start, out) < 1 for point in range(len(self.figure.spots)))
        if label.kind == "span" or (
            self.has_arrows and is_outermost and not self.diagram.arcs and not self.exercise.rims
        ):
            start, end = self.dimension_line(start, end, out)
        turn = (math.degrees(cmath.phase(way)) + 90) % 180 - 90 if self.turns_labels and len(text) > 3 else 0
        level = out / heading(turn)
        return self.write(text, (start + end) / 2 + out * (half * abs(level.real) + 15 * abs(level.imag) + 12), turn)

    def dimension_line(self, start, end, out, beyond=-math.inf):
        reach = max(along(start, out), along(end, out), beyond) + 45
        tips = [spot + (reach - along(spot, out)) * out for spot in (start, end)]
        for spot, tip, other in zip((start, end), tips, tips[::-1], strict=True):
            self.line(spot + 10 * out, tip + 16 * out, width=2, pen="black")
            self.head(tip, unit(tip - other), "black")
        self.line(*tips, width=2, pen="black")
        return tips


class HatchingPrinter(Printer):
    def shade(self, shape, fill):
        style = Random(self.width + self.font.size)  # the same for every face
        step, turns = style.randint(14, 34), style.choice([[45], [135], [60], [120], [45, 135]])
        for way in map(heading, turns):
            for start in np.arange(-2 * SIDE, 2 * SIDE, step) * way * 1j:
                line = shapely.LineString(self.xy([start - 3 * SIDE * way, start + 3 * SIDE * way]))
                for piece in shapely.get_parts(line & shape):
                    self.draw.line(piece.coords, self.pen, 2)
