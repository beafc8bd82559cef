"""What holds of round solids that are joined end to end."""

from itertools import pairwise

from solver.deducing.facts import Goal, Relation, expression, relations_of
from solver.deducing.one_object import IT
from solver.diagrams.diagram import Diagram, Label
from solver.diagrams.plane import across, along, slant, unit
from solver.diagrams.reasoning.ways import added
from solver.trees.nodes import Tree

ALIKE = 0.1  # rims at one level whose radii differ by less than this share are one circle


class StackedBodies:
    """Its levels are the places along the axis where a body starts or ends."""

    def __init__(self, diagram: Diagram) -> None:
        self.bodies, self.spots = diagram.bodies, [complex(point.x, point.y) for point in diagram.points]
        centres = {point for body in self.bodies for point in body.points[::2]}
        first = self.bodies[0].points
        self.axis = unit(self.spots[first[2]] - self.spots[first[0]])
        self.levels = sorted(centres, key=lambda point: along(self.spots[point], self.axis))
        # Each circle, as its level and its drawn radius.
        self.circles: list[tuple[int, float]] = []
        self.relations = [relation for place in range(len(self.bodies)) for relation in self._of_body(place)]
        self.relations += self._of_whole()

    def measure(self, label: Label) -> Goal | None:
        """What a label on these two points gives."""
        if label.kind not in ("length", "span") or len(label.points) != 2:
            return None
        start, end = (self.spots[point] for point in label.points)
        low, high = sorted(map(self._level, (start, end)))
        if low == high:
            centre = self.spots[self.levels[low]]
            reaches = sorted(abs(across(spot - centre, self.axis)) for spot in (start, end))
            circles = [circle for circle in self.circles if circle[0] == low]
            if not circles:
                return None
            circle = min(circles, key=lambda circle: abs(circle[1] - reaches[1]))
            return self._circle(*circle, "radius" if reaches[0] < 0.3 * reaches[1] else "diameter")
        if label.kind == "span" or slant(end - start, self.axis) < 5:
            return _gap(low, high)
        spanned = [place for place in range(len(self.bodies)) if self._span(place) == [low, high]]
        return Goal(f"body {spanned[0]}", "slant") if spanned else None

    def _level(self, spot: complex) -> int:
        return min(range(len(self.levels)), key=lambda at: abs(along(spot - self.spots[self.levels[at]], self.axis)))

    def _span(self, place: int) -> list[int]:
        return sorted(self.levels.index(point) for point in self.bodies[place].points[::2])

    def _circle(self, level: int, radius: float, quantity: str = "radius") -> Goal:
        same = (one for one in self.circles if one[0] == level and abs(one[1] - radius) < ALIKE * radius)
        if (circle := next(same, None)) is None:
            self.circles.append(circle := (level, radius))
        return Goal(f"circle {self.circles.index(circle)}", quantity)

    def _of_body(self, place: int) -> list[Relation]:
        body, name = self.bodies[place], f"body {place}"
        rims = list(zip(body.points[::2], body.points[1::2], strict=False))
        radii = [self._circle(self.levels.index(at), abs(self.spots[rim] - self.spots[at])) for at, rim in rims]
        own = ("radius_a", "radius_b") if body.kind == "frustum" else ("radius", "radius")
        ties = [*zip(own, radii, strict=False)]
        ties.append(("radius" if body.kind == "hemisphere" else "height", _gap(*self._span(place))))
        return [
            *relations_of(name, body.kind),
            *(Relation(Goal(name, quantity), other.node) for quantity, other in ties),
        ]

    def _of_whole(self) -> list[Relation]:
        count, names = len(self.levels), [f"body {place}" for place in range(len(self.bodies))]
        relations = [
            Relation(_gap(low, high), added(_gap(*step).node for step in pairwise(range(low, high + 1))))
            for low in range(count)
            for high in range(low + 2, count)
        ]
        faces: list[Tree] = [Goal(name, "lateral").node for name in names]
        for level in range(count):
            circles = [self._circle(*circle) for circle in sorted(self.circles, reverse=True) if circle[0] == level]
            relations += [
                Relation(circle, expression("circle_radius(d)", d=Goal(circle.object, "diameter")))
                for circle in circles
            ]
            if len(circles) == 2:
                faces.append(expression("ring_area(a, b)", a=circles[0], b=circles[1]))
            elif circles and level in (0, count - 1):
                faces.append(expression("circle_area(r)", r=circles[0]))
        volume = added(Goal(name, "volume").node for name in names)
        return [
            *relations,
            Relation(Goal(IT, "volume"), volume, False),
            Relation(Goal(IT, "surface"), added(faces), False),
        ]


def _gap(*levels: int) -> Goal:
    return Goal(f"levels {levels[0]} to {levels[1]}", "height")
