"""The relations between the sides and angles of figures whose points have letters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, permutations

from solver.deducing.facts import Goal, Relation, expression, relations_of
from solver.deducing.scene import total
from solver.deducing.tokens import FUNCTIONS
from solver.trees.nodes import Number, Tree

AMBIGUOUS = 12  # a sine can't tell an angle from its supplement, so any other route to an angle comes first
ROUNDABOUT = 4  # a length found through an angle that is itself found is seldom exact
# For each kind of object, the segments or corners (by their places in its name) that each of its quantities is.
LETTERING = {
    "square": {"side": "01 12 23 03", "diagonal": "02 13"},
    "rectangle": {"length": "01 23", "width": "12 03", "diagonal": "02 13"},
    "rhombus": {"side": "01 12 23 03", "diagonal_a": "02", "diagonal_b": "13", "angle_a": "0 2", "angle_b": "1 3"},
    "parallelogram": {"base": "01 23", "side": "12 03", "angle_a": "0 2", "angle_b": "1 3"},
    "equilateral_triangle": {"side": "01 12 02"},
}
RATIOS = [  # between the ratios of one acute angle
    ("one", "hypotenuse(sin, cos)", True),
    ("tan", "sin / cos", False),
    ("sin", "tan / hypotenuse(tan, 1)", False),
    ("cos", "1 / hypotenuse(tan, 1)", False),
    ("sin", "1 / hypotenuse(cot, 1)", False),
    ("cos", "cot / hypotenuse(cot, 1)", False),
    ("cosec", "1 / sin", True),
    ("sec", "1 / cos", True),
    ("cot", "1 / tan", True),
    ("sin", "sine_opposite(1, angle)", True),
    ("cos", "cosine_adjacent(1, angle)", True),
    ("tan", "tangent_opposite(1, angle)", True),
]


def segment(ends: str) -> Goal:
    return Goal("".join(sorted(ends)), "length")


def whole(corners: str, quantity: str) -> Goal:
    return Goal("".join(sorted(corners)), quantity)


def sides_of(corners: str) -> list[str]:
    return [corners[place - 1] + corners[place] for place in [*range(1, len(corners)), 0]]


def rule(result: Goal, text: str, backwards: bool = True, penalty: int = 0, **parts: Goal | Tree) -> Relation:
    return Relation(result, expression(text, **parts), backwards, penalty)


def same(first: Goal, second: Goal) -> Relation:
    return Relation(first, second.node)


def ratios_of(name: str) -> Iterator[Relation]:
    own = {quantity: Goal(name, quantity) for quantity in (*FUNCTIONS, "angle", "one")}
    yield Relation(own["one"], Number("1"))
    for result, text, backwards in RATIOS:
        yield Relation(own[result], expression(text, **own), backwards, AMBIGUOUS * ("angle" in text))


@dataclass
class Lettering:
    """Which points are joined, and which lie between others."""

    lines: set[frozenset[str]] = field(default_factory=set)
    between: list[str] = field(default_factory=list)  # ADB: D lies on AB
    right_angles: list[str] = field(default_factory=list)

    def angle(self, points: str) -> Goal:
        """Named by the far ends of its arms, so that one angle has one name."""
        vertex = points[1]
        far = {line[1]: line[2] for both in self.between for line in (both, both[::-1]) if line[0] == vertex}
        first, last = sorted(far.get(end, end) for end in (points[0], points[2]))
        return Goal(first + vertex + last, "angle")

    def corner(self, polygon: str, place: int) -> Goal:
        return self.angle(polygon[place - 1] + polygon[place] + polygon[(place + 1) % len(polygon)])

    def triangles(self) -> list[str]:
        joined = self.lines | {frozenset(pair) for line in self.between for pair in combinations(line, 2)}
        straight = [set(line) for line in self.between]
        return [
            "".join(points)
            for points in combinations(sorted({point for line in joined for point in line}), 3)
            if set(points) not in straight and all(frozenset(pair) in joined for pair in combinations(points, 2))
        ]

    def right_corner(self, triangle: str) -> str | None:
        right = {self.angle(points) for points in self.right_angles}
        for a, d, b in map(tuple, self.between):  # the angle beside a right angle on a straight line
            for top in set(triangle) - {a, d, b}:
                if {self.angle(top + d + a), self.angle(top + d + b)} & right:
                    right |= {self.angle(top + d + a), self.angle(top + d + b)}
        return next((triangle[place] for place in range(3) if self.corner(triangle, place) in right), None)

    def relations(self) -> Iterator[Relation]:
        triangles = self.triangles()
        for triangle in triangles:
            sides = dict(zip("abc", map(segment, sides_of(triangle)), strict=True))
            yield Relation(whole(triangle, "perimeter"), expression("triangle_perimeter(a, b, c)", **sides))
            corner = self.right_corner(triangle)
            yield from self._right(corner, triangle.replace(corner, "")) if corner else self._oblique(triangle)
        for a, d, b in map(tuple, self.between):
            yield Relation(segment(a + b), total([segment(a + d).node, segment(d + b).node]))
            for top in (point for t in triangles if {a, d} < set(t) for point in set(t) - {a, d}):
                left, right = self.angle(top + d + a), self.angle(top + d + b)
                yield from (rule(p, "supplement(q)", False, q=q) for p, q in permutations((left, right)))
                yield Relation(
                    self.angle(a + top + b), total([self.angle(a + top + d).node, self.angle(d + top + b).node])
                )
                if self.right_corner(top + d + a) == d:
                    yield rule(whole(top + a + b, "area"), "triangle_area(b, h)", b=segment(a + b), h=segment(top + d))
                if self.right_corner(top + d + a) == d and self.right_corner(top + a + b) == top:
                    # The altitude to a hypotenuse cuts off two triangles that are similar to the whole.
                    for mean, one, other in ((top + d, a + d, d + b), (top + a, a + d, a + b), (top + b, d + b, a + b)):
                        yield rule(segment(mean), "sqrt(p * q)", p=segment(one), q=segment(other))

    def _right(self, corner: str, others: str) -> Iterator[Relation]:
        legs, long = [segment(corner + other) for other in others], segment(others)
        yield rule(long, "hypotenuse(a, b)", a=legs[0], b=legs[1])
        yield rule(whole(corner + others, "area"), "triangle_area(a, b)", a=legs[0], b=legs[1])
        for own, other in permutations(others):
            angle, beside = self.angle(corner + own + other), self.angle(corner + other + own)
            parts: dict[str, Goal | Tree] = {"o": segment(corner + other), "a": segment(corner + own), "h": long}
            yield rule(angle, "complement(beside)", False, beside=beside)
            yield rule(segment(corner + other), "sine_opposite(h, t)", t=angle, h=long)
            yield rule(segment(corner + own), "cosine_adjacent(h, t)", t=angle, h=long)
            yield rule(segment(corner + other), "tangent_opposite(a, t)", t=angle, a=parts["a"])
            for function, ratio in zip(FUNCTIONS, ("o / h", "a / h", "o / a", "h / o", "h / a", "a / o"), strict=True):
                yield Relation(Goal(angle.object, function), expression(ratio, **parts))
            yield same(Goal(angle.object, "sin"), Goal(beside.object, "cos"))
            yield same(Goal(angle.object, "tan"), Goal(beside.object, "cot"))

    def _oblique(self, triangle: str) -> Iterator[Relation]:
        area, (a, b, c) = whole(triangle, "area"), map(segment, sides_of(triangle))
        yield rule(area, "triangle_area_heron(a, b, c)", False, a=a, b=b, c=c)
        for p, q, r in (tuple((triangle * 2)[start : start + 3]) for start in range(3)):
            at_p, at_q, at_r = self.angle(q + p + r), self.angle(p + q + r), self.angle(p + r + q)
            a, b, c = segment(q + r), segment(p + r), segment(p + q)
            yield rule(at_p, "triangle_third_angle(q, r)", False, q=at_q, r=at_r)
            yield rule(a, "cosine_rule(b, c, p)", penalty=1, b=b, c=c, p=at_p)
            yield rule(area, "triangle_area_sine(b, c, p)", penalty=ROUNDABOUT, b=b, c=c, p=at_p)
            yield rule(b, "sine_rule(a, p, q)", penalty=AMBIGUOUS, a=a, p=at_p, q=at_q)
            yield rule(a, "sine_rule(b, q, p)", False, b=b, p=at_p, q=at_q)

    def polygon(self, corners: str, kind: str) -> Iterator[Relation]:
        name = "".join(sorted(corners))
        if kind in LETTERING:
            yield from relations_of(name, kind)
            for quantity, places in LETTERING[kind].items():
                for place in places.split():
                    ends = "".join(corners[int(at)] for at in place)
                    yield same(
                        segment(ends) if len(ends) == 2 else self.corner(corners, int(place)), Goal(name, quantity)
                    )
        elif len(corners) > 3:
            angles = [self.corner(corners, place).node for place in range(len(corners))]
            yield rule(Goal(name, "angle_sum"), "polygon_angle_sum(n)", False, n=Number(str(len(corners))))
            yield Relation(Goal(name, "angle_sum"), total(list(angles)))
            yield Relation(Goal(name, "perimeter"), total([segment(side).node for side in sides_of(corners)]))

    def cyclic(self, corners: str) -> Iterator[Relation]:
        for place in range(4):
            yield rule(self.corner(corners, place), "supplement(a)", False, a=self.corner(corners, (place + 2) % 4))

    def similar(self, first: str, second: str, is_congruent: bool = False) -> Iterator[Relation]:
        pairs = [(segment(a), segment(b)) for a, b in zip(sides_of(first), sides_of(second), strict=True)]
        pairs.append((whole(first, "perimeter"), whole(second, "perimeter")))
        areas = whole(first, "area"), whole(second, "area")
        corners = ((self.corner(first, place), self.corner(second, place)) for place in range(len(first)))
        yield from (same(a, b) for a, b in corners if a != b)
        if is_congruent:
            yield from (same(a, b) for a, b in [*pairs, areas])
            return
        yield from proportions(pairs)
        for a, b in pairs:
            yield rule(areas[1], "area * (b / a) ^ 2", area=areas[0], a=a, b=b)


def proportions(pairs: Sequence[tuple[Goal, Goal]]) -> Iterator[Relation]:
    """Each pair is in the same ratio."""
    for (a, b), (c, d) in permutations(pairs, 2):
        yield rule(b, "similar_side(a, c, d)", False, a=a, c=c, d=d)
        yield rule(a, "similar_side(b, d, c)", False, b=b, c=c, d=d)
