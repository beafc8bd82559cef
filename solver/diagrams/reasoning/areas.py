"""Trees for the area and the perimeter of a region, from the measures that are known."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import combinations

import shapely

from solver.diagrams.incidence import Edge
from solver.diagrams.plane import corners_of, in_turn, slant
from solver.diagrams.reasoning.construction import Construction, Ring, length, loops, radius
from solver.diagrams.reasoning.ledger import Ledger
from solver.diagrams.reasoning.length_facts import Frames
from solver.diagrams.reasoning.regions import Region, Slice
from solver.diagrams.reasoning.ways import Extent, Total, added, call, number, times
from solver.trees.nodes import Tree, is_call

MAX_POLYGONS = 300  # that are tried in the search for a way to cut one
CUT = 4  # the cost of one more piece


@dataclass(frozen=True)
class TableShape:
    """One table shape of a region."""

    formula: str
    measures: tuple[Extent | int, ...]
    outline: tuple[complex, ...]
    sign: int = 1
    penalty: float = 0


class RegionMeasurer:
    def __init__(self, built: Construction, ledger: Ledger, frames: Frames) -> None:
        self.built, self.ledger, self.frames, self.figure = built, ledger, frames, built.figure
        self.pieces: dict[int, tuple[Tree, TableShape]] = {}  # by the identity of each piece's subtree
        self._cut: dict[Ring, list[TableShape] | None] = {}

    def area(self, region: Region) -> Tree | None:
        pieces = [self._sector(piece) for piece in region.slices]
        for sign, ring in region.polygons:
            parts = self._polygon(self._with_all_points(ring))
            if parts is None:
                return None
            pieces = [
                *(TableShape(part.formula, part.measures, part.outline, sign * part.sign) for part in parts),
                *pieces,
            ]
        return self._together(pieces)

    def perimeter(self, region: Region) -> Tree | None:
        rings = loops(region.edges)
        if not region.slices and len(rings) == 1 and (whole := self._best(self._perimeters(self._corners(rings[0])))):
            return self._together([whole])
        curves = [self._curve(piece) for piece in region.slices]
        sides = self.sides(region)
        if math.inf in map(self._cost, curves):
            return None
        if all(self.ledger.value(side) for side in sides):
            straight = [self.ledger.tree(side) for side in sides]
        elif self.ledger.value(total := Extent("outline", (), region.edges)):
            straight = [self.ledger.tree(total)]
        else:
            return None
        return added([*straight, *map(self._tree, curves)])

    def sides(self, region: Region) -> list[Extent]:
        """The straight sides of an outline, each whole."""
        ends = sorted((edge.start, edge.end) for edge in region.edges if not edge.round)
        while pairs := [(a, b) for a in ends for b in ends if a[1] == b[0] and self.built.is_straight(*a, b[1])]:
            ends = [side for side in ends if side not in pairs[0]] + [(pairs[0][0][0], pairs[0][1][1])]
        return [length(*side) for side in ends]

    def add_outline(self, region: Region) -> None:
        """The sides may be known together where they aren't one by one."""
        if sides := self.sides(region):
            self.ledger.totals.append(Total(tuple(sides), Extent("outline", (), region.edges)))

    def _together(self, pieces: list[TableShape]) -> Tree | None:
        if math.inf in map(self._cost, pieces) or not any(piece.sign > 0 for piece in pieces):
            return None
        gained, lost = ([piece for piece in pieces if piece.sign == sign] for sign in (1, -1))
        if [piece.formula for piece in pieces] == ["circle_area"] * 2 and len(lost) == 1:
            outer, inner = gained[0].measures[0], lost[0].measures[0]
            if isinstance(outer, Extent) and isinstance(inner, Extent) and outer.points == inner.points:
                return self._tree(TableShape("ring_area", (outer, inner), gained[0].outline))
        return reduce(lambda left, right: call("-", left, right), map(self._tree, lost), added(map(self._tree, gained)))

    def _tree(self, piece: TableShape) -> Tree:
        parts = [number(part) if isinstance(part, int) else self.ledger.tree(part) for part in piece.measures]
        for place, (part, measure) in enumerate(zip(parts, piece.measures, strict=True)):
            if (
                isinstance(measure, Extent)
                and measure.kind == "radius"
                and is_call(part, "/")
                and part.args[1] == number(2)
            ):
                parts[place] = call("circle_radius", part.args[0])
                self.ledger.stands_for[id(parts[place])] = parts[place], measure
        tree: Tree = call(piece.formula, *parts)
        if piece.formula == "circumference_radius" and is_call(parts[0], "circle_radius"):
            tree = call("circumference_diameter", parts[0].args[0])
        if piece.formula == "arc_length" and piece.measures[1] == 180:
            tree = times(Fraction(1, 2), call("circumference_radius", parts[0]))
        self.pieces[id(tree)] = tree, piece
        return tree

    def _cost(self, piece: TableShape) -> float:
        return CUT + piece.penalty + sum(self.ledger.cost(part) for part in piece.measures if not isinstance(part, int))

    def _best(self, pieces: Iterator[TableShape]) -> TableShape | None:
        return min((piece for piece in pieces if self._cost(piece) < math.inf), key=self._cost, default=None)

    def _turn(self, piece: Slice) -> Extent | int:
        if piece.start == piece.end:
            return 360
        if self.built.is_straight(piece.start, piece.round.centre, piece.end):
            return 180
        is_reflex = self.figure.sweep(Edge(piece.start, piece.end, piece.round)) > 180
        return self.built.angle(piece.start, piece.round.centre, piece.end, is_reflex)

    def _arc(self, piece: Slice) -> tuple[complex, ...]:
        return (*self.figure.path(Edge(piece.start, piece.end, piece.round)), self.figure.spots[piece.end])

    def _sector(self, piece: Slice) -> TableShape:
        turn, arc = self._turn(piece), self._arc(piece)
        if turn in (360, 180):
            return TableShape(
                "circle_area" if turn == 360 else "semicircle_area", (radius(piece.round),), arc, piece.sign
            )
        return TableShape(
            "sector_area", (radius(piece.round), turn), (*arc, self.figure.spots[piece.round.centre]), piece.sign
        )

    def _curve(self, piece: Slice) -> TableShape:
        if (turn := self._turn(piece)) == 360:
            return TableShape("circumference_radius", (radius(piece.round),), self._arc(piece))
        return TableShape("arc_length", (radius(piece.round), turn), self._arc(piece))

    def _with_all_points(self, ring: Sequence[int]) -> Ring:
        return self.built.clockwise(
            list(dict.fromkeys(point for side in in_turn(ring) for point in self.figure.between(*side)))
        )

    def _corners(self, ring: Sequence[int]) -> Ring:
        def is_straight(before: int, at: int, after: int) -> bool:
            axis = self.frames.axis_along(before, at)
            return self.built.is_straight(before, at, after) or (
                axis is not None and axis is self.frames.axis_along(at, after)
            )

        return tuple(at for before, at, after in corners_of(ring) if not is_straight(before, at, after))

    def _polygon(self, ring: Ring) -> list[TableShape] | None:
        """The cheapest way found to make it of table shapes."""
        if ring not in self._cut and len(self._cut) < MAX_POLYGONS:
            self._cut[ring] = None
            whole = self._best(self._shapes(self._corners(ring)))
            options = [[whole]] if whole else [*self._by_peeling(ring), *self._by_filling(ring)]
            self._cut[ring] = min(options, key=lambda pieces: sum(map(self._cost, pieces)), default=None)
        return self._cut.get(ring)

    def _by_peeling(self, ring: Ring) -> Iterator[list[TableShape]]:
        """Cut one table shape off, the largest first, and go on with the rest."""
        inside, ears = self.built.shape(ring).buffer(-self.figure.slack / 4), []
        for first, second in combinations(range(len(ring)), 2):
            a, b = ring[first], ring[second]
            is_usable = self.frames.axis_along(a, b) or self.ledger.value(length(a, b))
            if not is_usable or {*self.figure.between(a, b)[1:-1]} & {*ring}:
                continue
            start, end = self.figure.spots[a], self.figure.spots[b]
            inner = [start + share * (end - start) for share in (0.15, 0.85)]
            if inside.contains(shapely.LineString([(spot.real, spot.imag) for spot in inner])):
                halves = [
                    self._with_all_points(half)
                    for half in (ring[first : second + 1], ring[second:] + ring[: first + 1])
                ]
                ears += [
                    (ear, rest)
                    for half, rest in (halves, halves[::-1])
                    if (ear := self._best(self._shapes(self._corners(half))))
                ]
        found = 0
        for ear, rest in sorted(ears, key=lambda item: (self._cost(item[0]), len(self._corners(item[1])))):
            if found < 3 and (others := self._polygon(rest)):
                found += 1
                yield [ear, *others]

    def _by_filling(self, ring: Ring) -> Iterator[list[TableShape]]:
        """Fill a notch in, and take it away again."""
        corners = self._corners(ring)
        is_dent = [self.built.inner_angle(*corner).kind == "reflex" for corner in corners_of(corners)]
        for place in range(len(corners)):
            turned, dents = corners[place:] + corners[:place], is_dent[place:] + is_dent[:place]
            if not dents[0] and dents[1] and False in dents[2:]:
                stop = dents.index(False, 2)
                notch = self._best(self._shapes(self._corners(turned[stop::-1])))
                filled = (turned[0], *turned[stop:])
                if notch and len(filled) > 2 and (rest := self._polygon(self._with_all_points(filled))):
                    yield [*rest, TableShape(notch.formula, notch.measures, notch.outline, -1, 1)]

    def _shapes(self, ring: Ring) -> Iterator[TableShape]:
        """Each formula that would give this polygon's area, were its measures known."""
        outline = tuple(self.figure.spots[point] for point in ring)
        sides = [length(*side) for side in in_turn(ring)]
        if len(ring) < 3:
            return
        if len(ring) != 4 and self.built.clockwise(ring) in self.ledger.regular:
            yield (
                TableShape("equilateral_area", (sides[0],), outline)
                if len(ring) == 3
                else TableShape("regular_polygon_area", (len(ring), sides[0]), outline)
            )
        axes = [self.frames.axis_along(*side) for side in in_turn(ring)]
        for place, axis in enumerate(axes if len(ring) <= 4 else ()):
            base, apex, side = sides[place], ring[place - 1], sides[place - 1]
            corner = self.built.angle(apex, ring[place], ring[(place + 1) % len(ring)])
            height = (
                self.frames.gap(axis.across, ring[place], apex)
                if axis and axis.across and apex in axis.points
                else None
            )
            if len(ring) == 3:
                yield from [TableShape("triangle_area", (base, height), outline)] if height else []
                yield TableShape("triangle_area_sine", (base, side, corner), outline, penalty=8)
                yield TableShape("triangle_area_heron", tuple(sides), outline, penalty=10)
            elif height and axis and axis is axes[place - 2]:
                if axis.across is axes[place - 1] is axes[place - 3]:
                    is_square = self.ledger.root(base) == self.ledger.root(side)
                    yield (
                        TableShape("square_area", (base,), outline)
                        if is_square
                        else TableShape(
                            "rectangle_area", (base, side), outline, penalty=self._is_shorter(base, side) / 2 - 1
                        )
                    )
                elif self.ledger.root(base) == self.ledger.root(sides[place - 2]):
                    yield TableShape("parallelogram_area", (base, height), outline)
                else:
                    yield TableShape("trapezoid_area", (base, sides[place - 2], height), outline)
        if len(ring) == 4:
            first, second = self.frames.axis_along(ring[0], ring[2]), self.frames.axis_along(ring[1], ring[3])
            if first and first.across is second:
                yield TableShape(
                    "rhombus_area", (length(ring[0], ring[2]), length(ring[1], ring[3])), outline, penalty=1
                )

    def _perimeters(self, ring: Ring) -> Iterator[TableShape]:
        outline = tuple(self.figure.spots[point] for point in ring)
        sides = [length(*side) for side in in_turn(ring)]
        kinds = [self.ledger.root(side) for side in sides]
        if len(ring) == 3:
            yield TableShape("triangle_perimeter", tuple(sides), outline)
        elif len(ring) == 4 and kinds[:2] == kinds[2:]:
            is_square = (
                self.ledger.value(self.built.angle(*ring[:3])) == 90
                or slant(*(self.figure.vector(*ring[at : at + 2]) for at in (0, 1))) > 88
            )
            pair = tuple(sides[1::-1] if self._is_shorter(*sides[:2]) else sides[:2])
            if is_square and kinds[0] == kinds[1]:
                yield TableShape("square_perimeter", (sides[0],), outline)
            else:
                yield TableShape("rectangle_perimeter" if is_square else "parallelogram_perimeter", pair, outline)
        elif len({*kinds}) == 1:
            yield TableShape("regular_polygon_perimeter", (len(ring), sides[0]), outline)

    def _is_shorter(self, first: Extent, second: Extent) -> bool:
        return (self.ledger.value(first) or 0) < (self.ledger.value(second) or 0)
