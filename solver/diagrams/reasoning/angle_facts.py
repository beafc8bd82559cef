"""What holds between the angles of any figure."""

from collections.abc import Iterable
from itertools import combinations, pairwise

from networkx.utils import UnionFind

from solver.diagrams.plane import across, bearing, corners_of, in_turn, opening, slant
from solver.diagrams.reasoning.construction import Construction
from solver.diagrams.reasoning.ledger import Ledger
from solver.diagrams.reasoning.ways import Extent, Total, fixed, number

AS_DRAWN = 1.6  # degrees by which lines may miss being parallel or square, and still look it


def right_angle(ledger: Ledger, angle: Extent) -> None:
    ledger.ways.append(fixed(angle, 90, number(90)))


def add_angle_sums(built: Construction, ledger: Ledger) -> None:
    for vertex, ends in built.rays.items():
        _around(built, ledger, vertex, ends)
    for ring in built.polygons:
        inner = tuple(built.inner_angle(*corner) for corner in corners_of(ring))
        ledger.totals.append(Total(inner, 180 * (len(ring) - 2)))


def _around(built: Construction, ledger: Ledger, vertex: int, ends: list[int]) -> None:
    def turn(first: int, second: int) -> float:
        if built.is_straight(first, vertex, second):
            return 180
        return (bearing(built.figure.vector(vertex, second)) - bearing(built.figure.vector(vertex, first))) % 360

    for first, second in combinations(ends, 2):
        if turn(first, second) != 180:
            ledger.totals.append(
                Total((built.angle(first, vertex, second), built.angle(first, vertex, second, True)), 360)
            )
    for place, first in enumerate(ends):
        fan = [first, *(end for end in ends[place + 1 :] + ends[:place] if turn(first, end) <= 180)]
        for stop in range(2, len(fan)):
            whole = 180 if turn(first, fan[stop]) == 180 else built.angle(first, vertex, fan[stop])
            for arms in {*((first, middle, fan[stop]) for middle in fan[1:stop]), tuple(fan[: stop + 1])}:
                ledger.totals.append(Total(tuple(built.angle(a, vertex, b) for a, b in pairwise(arms)), whole))
    if len(ends) > 2 and all(turn(*pair) != 180 for pair in in_turn(ends)):
        ledger.totals.append(Total(tuple(built.angle(a, vertex, b, turn(a, b) > 180) for a, b in in_turn(ends)), 360))


class Parallels:
    """Which lines are parallel. Two families of them cross at one angle and its supplement, wherever they meet."""

    def __init__(self, built: Construction) -> None:
        self.built = built
        self._families: UnionFind[int] = UnionFind()

    def add(self, lines: Iterable[int]) -> None:
        self._families.union(*lines)

    def family(self, line: int) -> int:
        found: int = self._families[line]
        return found

    def between(self, one: int, other: int, is_acute: bool = True) -> Extent:
        """The angle between two lines that is drawn acute, or the other one."""
        first, second = sorted((self.family(one), self.family(other)))
        is_forwards = opening(self.built.direction(first), self.built.direction(second)) < 90
        return Extent("angle", (), (first, second, is_forwards == is_acute))

    def equate_angles(self, ledger: Ledger) -> None:
        built, crossings = self.built, set()
        for vertex, ends in built.rays.items():
            for arms in combinations(ends, 2):
                families = [self.family(built.line_through[vertex, end]) for end in arms]
                if families[0] != families[1]:
                    forwards = [
                        opening(built.figure.vector(vertex, end), built.direction(family)) < 90
                        for end, family in zip(arms, families, strict=True)
                    ]
                    shared = Extent("angle", (), (*sorted(families), forwards[0] == forwards[1]))
                    ledger.equate(built.angle(arms[0], vertex, arms[1]), shared)
                    crossings.add((min(families), max(families)))
        ledger.totals += [Total((self.between(*pair), self.between(*pair, False)), 180) for pair in sorted(crossings)]


def add_as_drawn(built: Construction, ledger: Ledger, parallels: Parallels) -> None:
    """Lines that look parallel or square are taken to be, as they are in a figure to measure."""
    labelled = {ledger.root(way.result) for way in ledger.ways}
    for one, other in combinations(range(len(built.lines)), 2):
        first, second = built.direction(one), built.direction(other)
        spare = AS_DRAWN + 0.2 * built.figure.size / min(abs(first), abs(second))
        if slant(first, second) < spare:
            parallels.add((one, other))
        elif slant(first, second) > 90 - spare:
            for vertex in {*built.lines[one]} & {*built.lines[other]}:
                arms = [next(point for point in built.lines[line] if point != vertex) for line in (one, other)]
                if ledger.root(angle := built.angle(arms[0], vertex, arms[1])) not in labelled:
                    right_angle(ledger, angle)


def add_tangents(built: Construction, ledger: Ledger) -> None:
    """A line that touches a circle is square to the radius there."""
    figure = built.figure
    for round, point in built.spokes:
        for line in figure.lines:
            direction = figure.vector(line[0], line[-1])
            is_tangent = (
                abs(abs(across(figure.vector(line[0], round.centre), direction)) - round.radius) <= figure.slack
            )
            if point in line and is_tangent and slant(direction, figure.vector(round.centre, point)) > 85:
                right_angle(ledger, built.angle(round.centre, point, line[0] if point != line[0] else line[-1]))
