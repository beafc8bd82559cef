"""What follows when a polygon is known to be a square, a kite, regular, and so on."""

import math
from itertools import combinations

from solver.diagrams.plane import corners_of, in_turn, slant
from solver.diagrams.reasoning.angle_facts import Parallels, right_angle
from solver.diagrams.reasoning.construction import Construction, Ring, length
from solver.diagrams.reasoning.ledger import Ledger
from solver.diagrams.reasoning.length_facts import BACKWARDS
from solver.diagrams.reasoning.ways import Extent, Way, call, fixed, number, times
from solver.trees.nodes import X

CORNERS = {"triangle": 3, "quadrilateral": 4, "pentagon": 5, "hexagon": 6, "heptagon": 7, "octagon": 8, "nonagon": 9}
CORNERS |= {"decagon": 10} | dict.fromkeys(("square", "rectangle", "rhombus", "parallelogram", "kite", "trapezoid"), 4)
LOOKS_PARALLEL, LOOKS_EQUAL = 7, 0.14  # degrees, and a share: enough to tell which polygon the words mean


def looks_like(built: Construction, ring: Ring, shape: str, traits: frozenset[str] = frozenset()) -> bool:
    sides = [built.figure.vector(*side) for side in in_turn(ring)]
    if len(ring) != CORNERS.get(shape, len(ring)):
        return False
    if ("regular" in traits or shape == "rhombus") and not looks_equilateral(built, ring, LOOKS_EQUAL):
        return False
    if len(ring) != 4 or shape in ("quadrilateral", "polygon", "kite"):
        return True
    parallel = sum(slant(sides[side], sides[side + 2]) < LOOKS_PARALLEL for side in (0, 1))
    is_square = slant(sides[0], sides[1]) > 90 - LOOKS_PARALLEL
    return (
        parallel >= 1 if shape == "trapezoid" else parallel == 2 and (is_square or shape not in ("square", "rectangle"))
    )


def looks_equilateral(built: Construction, ring: Ring, spare: float) -> bool:
    sides = [abs(built.figure.vector(*side)) for side in in_turn(ring)]
    return min(sides) > (1 - spare) * max(sides)


def looks_regular(built: Construction, ring: Ring, spare: float) -> bool:
    angles = [built.drawn_angle(*corner) for corner in corners_of(ring)]
    is_convex = all(built.inner_angle(*corner).kind == "angle" for corner in corners_of(ring))
    return is_convex and looks_equilateral(built, ring, spare) and max(angles) - min(angles) < 100 * spare


def add_shape(
    built: Construction, ledger: Ledger, parallels: Parallels, ring: Ring, shape: str, traits: frozenset[str]
) -> None:
    sides = list(in_turn(ring))
    drawn = [abs(built.figure.vector(*side)) for side in sides]
    lengths = [length(*side) for side in sides]
    if "regular" in traits or shape == "square":
        add_regular(built, ledger, ring)
    if len(ring) == 3:
        if "isosceles" in traits:
            ledger.equate(
                *(
                    lengths[side]
                    for side in min(combinations(range(3), 2), key=lambda pair: abs(drawn[pair[0]] - drawn[pair[1]]))
                )
            )
        if "right" in traits:
            right_angle(
                ledger, built.angle(*min(corners_of(ring), key=lambda corner: abs(built.drawn_angle(*corner) - 90)))
            )
    if len(ring) != 4:
        return
    lines = [built.line_through[side] for side in sides]
    bases = min((0, 1), key=lambda side: slant(built.direction(lines[side]), built.direction(lines[side + 2])))
    if shape in ("trapezoid", "parallelogram", "rhombus", "rectangle", "square"):
        for side in (bases,) if shape == "trapezoid" else (0, 1):
            parallels.add((lines[side], lines[side + 2]))
    if shape == "trapezoid" and "isosceles" in traits:
        ledger.equate(lengths[1 - bases], lengths[3 - bases])
        ledger.equate(*(built.inner_angle(*corner) for corner in corners_of(ring) if corner[1] in sides[bases]))
    if shape in ("rectangle", "square"):
        right_angle(ledger, built.angle(*ring[:3]))
    if shape == "rhombus":
        ledger.equate(*lengths)
    if shape == "kite":
        tip = min(
            (0, 1), key=lambda side: abs(drawn[side] - drawn[side - 1]) + abs(drawn[side + 1] - drawn[(side + 2) % 4])
        )
        ledger.equate(lengths[tip], lengths[tip - 1])
        ledger.equate(lengths[tip + 1], lengths[(tip + 2) % 4])
    for middle in _diagonals_meet(built, ring):
        if shape in ("kite", "rhombus", "square"):
            right_angle(ledger, built.angle(ring[0], middle, ring[1]))
        if shape in ("parallelogram", "rhombus", "rectangle", "square"):
            for corner in (0, 1):
                ledger.equate(length(ring[corner], middle), length(middle, ring[corner + 2]))


def _diagonals_meet(built: Construction, ring: Ring) -> set[int]:
    lines = [built.line_through.get((ring[corner], ring[corner + 2])) for corner in (0, 1)]
    first, second = ({*built.lines[line]} if line is not None else set() for line in lines)
    return first & second


def add_regular(built: Construction, ledger: Ledger, ring: Ring) -> None:
    figure, count = built.figure, len(ring)
    side, sides = length(*ring[:2]), number(count)
    ledger.regular.add(ring)
    ledger.equate(*(length(*pair) for pair in in_turn(ring)))
    for corner in corners_of(ring):
        tree = number(90) if count == 4 else call("regular_interior_angle", sides)
        ledger.ways.append(fixed(built.inner_angle(*corner), 180 - 360 / count, tree, 2))
    middle = sum(figure.spots[point] for point in ring) / count
    centre = min(range(len(figure.spots)), key=lambda point: abs(figure.spots[point] - middle))
    if abs(figure.spots[centre] - middle) > 0.16 * abs(figure.spots[ring[0]] - middle):
        return
    reach, apothem = length(centre, ring[0]), Extent("apothem", ring)
    ledger.equate(*(length(centre, point) for point in ring))
    turn, half_turn = call("/", number(360), sides), call("/", number(180), sides)
    for first, second in in_turn(ring):
        ledger.ways.append(fixed(built.angle(first, centre, second), 360 / count, turn, 3))
        for foot in figure.between(first, second)[1:-1]:
            if abs(figure.spots[foot] - (figure.spots[first] + figure.spots[second]) / 2) < 0.09 * abs(
                figure.vector(first, second)
            ):
                ledger.equate(apothem, length(centre, foot))
                ledger.equate(length(first, foot), length(foot, second))
    chord, tangent = 2 * math.sin(math.pi / count), 2 * math.tan(math.pi / count)
    ledger.ways += [
        Way(side, (reach,), lambda r: r * chord, lambda r: call("chord_length", r, turn), 1),
        Way(reach, (side,), lambda s: s / chord, lambda s: call("solve", call("chord_length", X, turn), s), BACKWARDS),
        Way(side, (apothem,), lambda a: a * tangent, lambda a: times(2, call("tangent_opposite", a, half_turn)), 1),
        Way(
            apothem,
            (side,),
            lambda s: s / tangent,
            lambda s: call("solve", times(2, call("tangent_opposite", X, half_turn)), s),
            BACKWARDS,
        ),
    ]


def add_inscribed_regulars(built: Construction, ledger: Ledger) -> None:
    """A polygon with equal sides is regular if it is a triangle, or if its corners are on a circle."""
    for ring in built.polygons:
        has_equal_sides = len({ledger.root(length(*side)) for side in in_turn(ring)}) == 1
        is_cyclic = len(ring) == 3 or any({*ring} <= {*built.figure.on_round(round)} for round in built.figure.rounds)
        if ring not in ledger.regular and has_equal_sides and is_cyclic:
            add_regular(built, ledger, ring)


def equate_lookalikes(built: Construction, ledger: Ledger) -> None:
    """A last resort: what is drawn regular, or drawn equal, is taken to be so."""
    figure = built.figure
    for ring in built.polygons:
        if ring not in ledger.regular and built.is_drawn(ring) and looks_regular(built, ring, 0.04):
            add_regular(built, ledger, ring)
    stretches = [(line[place], line[place + 1]) for line in built.lines for place in range(len(line) - 1)]
    for one, other in combinations([*stretches, *((line[0], line[-1]) for line in built.lines if len(line) > 2)], 2):
        is_open = None in (ledger.value(length(*one)), ledger.value(length(*other)))
        if is_open and abs(abs(figure.vector(*one)) - abs(figure.vector(*other))) < 0.45 * figure.slack:
            ledger.equate(length(*one), length(*other))
