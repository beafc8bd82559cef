"""The outline of one round solid or box on a vertical axis, to be stacked on another or sunk into it."""

import math
from dataclasses import dataclass

import shapely

from geotutor.figures.composites.composite import Drawn
from geotutor.figures.composites.pieces import FlatPart, is_same
from geotutor.figures.sketch import Points, Polyline, Sizes, Spot, arc, edge, ring, spokes
from geotutor.figures.solids import ROUND_DEPTH, between_rims, on_floor, rise

ROUND = ("cylinder", "cone", "hemisphere", "sphere")
BOXES = ("cube", "cuboid")
BOX_DEPTH = 0.2 + 0.32j  # a box must lean, and a circle on it should hardly do so


@dataclass(frozen=True)
class SolidPart:
    kind: str
    radius: float
    level: float  # of its flat face; of a sphere, its centre
    reach: float  # to its other end, which is below if this is negative
    depth: complex = ROUND_DEPTH

    def rim(self, level: float, start: float = 0, end: float = 360) -> Points:
        return tuple(map(on_floor(self.depth, level), arc(self.radius, start, end)))

    def rim_lines(self, level: float, is_open_to_view: bool = False) -> list[Polyline]:
        far = Polyline(self.rim(level, 0, 180), "solid" if is_open_to_view else "dashed")
        return [Polyline(self.rim(level, 180, 360)), far]

    @property
    def outline(self) -> Points:
        centre, end = self.level * 1j, self.level + self.reach
        beyond = {
            "cylinder": self.rim(end),
            "cone": (end * 1j,),
            "hemisphere": arc(self.radius, 0, math.copysign(180, self.reach), centre),
            "sphere": arc(self.radius, 0, 360, centre),
        }
        return hull(*self.rim(self.level), *beyond[self.kind])

    def spokes(self, sizes: Sizes, level: float) -> dict[str, Spot]:
        return {part: spot.moved(on_floor(self.depth, level)) for part, spot in spokes(self.radius, sizes).items()}

    @property
    def axis(self) -> Spot:
        return Spot(Polyline((self.level * 1j, (self.level + self.reach) * 1j), "dashed"))

    @property
    def side(self) -> Spot:
        top = (self.level + self.reach) * 1j + (self.radius if self.kind == "cylinder" else 0)
        return edge(self.level * 1j + self.radius, top)


def hull(*points: complex) -> Points:
    around = shapely.MultiPoint([(point.real, point.imag) for point in points]).convex_hull
    return tuple(complex(x, y) for x, y in shapely.get_coordinates(around)[:-1])


def outlined(points: Points, is_hidden: bool = False) -> Polyline:
    return Polyline(ring(points), "dashed" if is_hidden else "solid")


def height_of(piece: FlatPart) -> float:
    if piece.kind in ("hemisphere", "sphere"):
        return piece.radius * (2 if piece.kind == "sphere" else 1)
    return piece.sizes["edge"] if piece.kind == "cube" else rise(piece.sizes, piece.sizes.get("radius", 0), 0)


def plan_of(piece: FlatPart) -> tuple[float, float]:
    """How long and wide it is from above."""
    sizes = piece.sizes
    if piece.kind == "cuboid":
        return sizes["length"], sizes["width"]
    return (sizes["edge"],) * 2 if piece.kind == "cube" else (2 * piece.radius,) * 2


def box(length: float, width: float, height: float) -> tuple[Drawn, list[Polyline]]:
    """It stands with the middle of its base at the origin."""
    plan = [complex(x * length, y * width) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    bottom, top = (tuple(map(on_floor(BOX_DEPTH, lift), plan)) for lift in (0, height))
    spots = {"length": edge(*bottom[:2]), "width": edge(*bottom[1:3]), "height": edge(bottom[0], top[0])}
    return Drawn([hull(*bottom, *top)], spots | {"edge": spots["length"]}), between_rims(bottom, top)[0]


def flat_faces(pieces: list[FlatPart], radius: float, rim: Points, spots: dict[str, Spot]) -> dict[FlatPart, Drawn]:
    """The circles in a surface area that are this rim."""
    return {face: Drawn([rim], spots) for face in pieces if face.kind == "circle" and is_same(face.radius, radius)}
