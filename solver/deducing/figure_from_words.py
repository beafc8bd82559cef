"""The figure that a text's letters describe: its polygons, which points are joined, and where the right angles are."""

from collections.abc import Iterator

from solver.deducing.phrases import only, unknown
from solver.deducing.scene import Unplaced
from solver.deducing.statements import Script
from solver.deducing.theorems import LETTERING, Lettering, sides_of
from solver.deducing.tokens import Token
from solver.trees.nodes import Number

TRIANGLES = ("triangle", "right_triangle", "isosceles_triangle", "isosceles_right_triangle")
KINDS = (*TRIANGLES, "polygon", "trapezoid", *LETTERING)
MOST_POINTS = 10  # the relations grow with the cube of this


def is_angle(quantity: Token) -> bool:
    is_capital = quantity.meaning == "letter" and quantity.letters.isupper()
    return is_capital or quantity.meaning in ("angle", "interior", "acute", "obtuse")


class WordedFigure(Lettering):
    """Raises Unplaced if the words don't settle the figure."""

    def __init__(self, script: Script) -> None:
        super().__init__()
        self.script = script
        self.polygons: dict[str, str] = {}  # the kind of each, by its letters
        names = script.quantities + [part for said in script.relations for part in said.parts]
        letters = [token for token in names + script.objects if token.letters]
        has_repeat = any(len(set(token.letters)) < len(token.letters) for token in letters)
        if has_repeat or len({point for token in letters for point in token.letters}) > MOST_POINTS:
            raise Unplaced(letters[-1])
        self._find_polygons(names)
        self._find_lines(names)
        self.right_angles = [*self._stated_right_angles(), *self._named_right_angles()]
        claims = [thing for thing in script.objects if thing.meaning == "right_triangle"] + only(script.marks, "R")
        if claims and not self.right_angles:
            raise Unplaced(claims[0])  # it doesn't say which corner

    def main(self, token: Token) -> str:
        """The polygon that is named first, for which these words ask."""
        if not self.polygons:
            raise Unplaced(token)
        return next(iter(self.polygons))

    def arms(self, angle: Token) -> str:
        """An angle's three points. One letter names a corner of the first polygon that has it."""
        vertex = angle.letters
        if len(vertex) == 3:
            return vertex
        for corners in self.polygons if len(vertex) == 1 else ():
            if (place := corners.find(vertex)) >= 0:
                return corners[place - 1] + vertex + corners[(place + 1) % len(corners)]
        raise Unplaced(angle)

    def place_on(self, point: str, line: str) -> bool:
        """Put a point on a line, unless it already has a place. Tells whether it is now on that line."""
        if all(between[1] != point for between in self.between):
            self.between.append(line[0] + point + line[1])
        return {point, *line} in map(set, self.between)

    def _find_polygons(self, names: list[Token]) -> None:
        for thing in self.script.objects:
            if thing.meaning not in KINDS:
                raise Unplaced(thing)
            corners = next((known for known in self.polygons if set(known) == set(thing.letters)), thing.letters)
            if corners and self.polygons.get(corners, "polygon") in ("triangle", "polygon"):
                self.polygons[corners] = thing.meaning
        for thing in self.script.objects:
            is_lettered = thing.letters or thing.meaning in self.polygons.values()
            lengths = (0, 3 if thing.meaning.endswith("triangle") else 4)
            if thing.meaning in LETTERING and not (is_lettered and len(thing.letters) in lengths):
                raise Unplaced(thing)
        unknowns = self.script.unknowns
        points = {
            p for name in names if unknown(name.letters) not in unknowns for p in name.letters.upper() if p.isascii()
        }
        if points <= set("ABC") and any(name.meaning == "letter" and name.letters in "abc" for name in names):
            points = set("ABC")  # side a lies opposite A
        if not self.polygons and len(points) == 3:
            self.polygons["".join(sorted(points))] = "triangle"

    def _find_lines(self, names: list[Token]) -> None:
        runs = [*self.polygons, *(name.letters for name in names if len(name.letters) in (2, 3))]
        self.lines = {frozenset(side) for run in runs for side in sides_of(run)}
        for said in self.script.relations:
            point, line = said.parts[0].letters, said.parts[-1].letters
            if said.meaning in ("on", "midpoint") and (point in line or not self.place_on(point, line)):
                raise Unplaced(said)

    def _stated_right_angles(self) -> Iterator[str]:
        for said in self.script.relations:
            if said.meaning == "right":
                yield self.arms(said.parts[0])
            elif said.meaning == "perpendicular":
                yield self._meeting(said, *(part.letters for part in said.parts))
        for statement in (s for s in self.script.statements if s.meaning in ("list", "each")):
            angles, values = (only(list(statement.parts), code) for code in "qn")
            for angle, value in zip(
                angles, values * len(angles) if statement.meaning == "each" else values, strict=False
            ):
                if is_angle(angle) and isinstance(value.tree, Number) and value.tree.value == 90:
                    yield self.arms(angle)

    def _named_right_angles(self) -> Iterator[str]:
        """Those that a rectangle, a hypotenuse or an altitude brings with it."""
        for corners, kind in self.polygons.items():
            if kind in ("square", "rectangle"):
                yield from ((corners * 2)[place : place + 3] for place in range(4))
        for line in (quantity for quantity in self.script.quantities if len(quantity.letters) == 2):
            if line.meaning in ("hypotenuse", "height"):
                rest = "".join(point for point in self.main(line) if point not in line.letters)
                if line.meaning == "hypotenuse" and len(rest) == 1:
                    yield line.letters[0] + rest + line.letters[1]
                elif line.meaning == "height" and len(rest) == 2:
                    yield self._meeting(line, line.letters, rest)

    def _meeting(self, said: Token, first: str, second: str) -> str:
        """The angle at which two lines meet: at an end that they share, or at the foot of one on the other."""
        if len(shared := set(first) & set(second)) == 1:
            corner = shared.pop()
            return first.strip(corner) + corner + second.strip(corner)
        corners = self.main(said)
        for line, base in ((first, second), (second, first)):
            feet = [point for point in line if point not in corners]
            if len(feet) == 1 and set(base) <= set(corners) and self.place_on(feet[0], base):
                return line.strip(feet[0]) + feet[0] + base[0]
        raise Unplaced(said)
