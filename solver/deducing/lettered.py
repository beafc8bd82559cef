"""The scene of a figure whose points have letters: in triangle ABC, AB = 5 cm and ∠C = 90°."""

from solver.deducing.facts import Goal, quantities_in
from solver.deducing.phrases import only, unknown
from solver.deducing.scene import Scene, Unplaced
from solver.deducing.statements import Script
from solver.deducing.theorems import (
    LETTERING,
    Lettering,
    proportions,
    ratios_of,
    rule,
    same,
    segment,
    sides_of,
    whole,
)
from solver.deducing.tokens import FUNCTIONS, Token
from solver.trees.nodes import Number

SEGMENTS = ("length", "side", "leg", "hypotenuse", "diagonal", "base", "height")
KINDS = ("triangle", "right_triangle", "isosceles_triangle", "isosceles_right_triangle", "polygon", *LETTERING)


class LetteredFigure(Scene):
    def __init__(self, script: Script) -> None:
        super().__init__(script)
        self.figure = Lettering()
        self.polygons: dict[str, str] = {}  # the kind of each, by its letters
        values = (token.tree for statement in script.statements for token in only(list(statement.parts), "n"))
        self.unknowns = {goal for tree in values if tree for goal in quantities_in(tree)}

    def read(self) -> None:
        script = self.script
        if others := script.points + only(script.marks, "gOdILCMX"):
            raise Unplaced(others[0])
        self._find_polygons()
        self._find_lines()
        self._find_right_angles()
        for said in script.relations:
            self._relate(said)
        super().read()
        for quantity in script.mentioned:
            if quantity.meaning in FUNCTIONS or not (
                quantity.letters or quantity.is_plural or quantity.meaning in ("side", "hypotenuse")
            ):
                raise Unplaced(quantity)
            self.subject(quantity, 1) if quantity.letters and quantity.meaning != "letter" else None
        self._match_equal_sides()
        for corners, kind in self.polygons.items():
            self.relations += self.figure.polygon(corners, kind)
            self.relations += self.figure.cyclic(corners) if script.has("y") and len(corners) == 4 else ()
        self.relations += self.figure.relations()

    def _find_polygons(self) -> None:
        objects = self.script.objects
        for thing in objects:
            if thing.meaning not in KINDS:
                raise Unplaced(thing)
            if thing.letters:
                corners = next((known for known in self.polygons if set(known) == set(thing.letters)), thing.letters)
                if self.polygons.get(corners, "triangle") in ("triangle", "polygon"):
                    self.polygons[corners] = thing.meaning
        named = self.script.quantities + [part for said in self.script.relations for part in said.parts]
        points = sorted(
            {
                point
                for token in named
                for point in token.letters.upper()
                if unknown(token.letters) not in self.unknowns and point.isascii()
            }
        )
        if (
            not self.polygons
            and any(q.meaning == "letter" and q.letters in "abc" for q in named)
            and set(points) <= set("ABC")
        ):
            points = list("ABC")
        if not self.polygons and len(points) == 3:
            self.polygons["".join(points)] = "triangle"
        for thing in objects:
            if not thing.letters and thing.meaning in LETTERING and thing.meaning not in self.polygons.values():
                raise Unplaced(thing)

    def _find_lines(self) -> None:
        figure = self.figure
        pairs = [side for corners in self.polygons for side in sides_of(corners)]
        for token in self.script.quantities + [part for said in self.script.relations for part in said.parts]:
            letters = token.letters
            pairs += [letters] if len(letters) == 2 else sides_of(letters) if len(letters) == 3 else []
        figure.lines = {frozenset(pair) for pair in pairs}
        for said in self.script.relations:
            if said.meaning in ("on", "midpoint"):
                point, line = (part.letters for part in said.parts)
                figure.between.append(line[0] + point + line[1])

    def _find_right_angles(self) -> None:
        for said in self.script.relations:
            letters = [part.letters for part in said.parts]
            if said.meaning == "right":
                self.figure.right_angles.append(self._arms(said.parts[0]))
            elif said.meaning == "perpendicular":
                self.figure.right_angles.append(self._meeting(said, *letters))
        for corners, kind in self.polygons.items():
            if kind in ("square", "rectangle"):
                self.figure.right_angles += [(corners * 2)[place : place + 3] for place in range(4)]
        for statement in self.script.statements:
            named, values = only(list(statement.parts), "q"), only(list(statement.parts), "n")
            for quantity, value in zip(
                named, values * len(named) if statement.meaning == "each" else values, strict=False
            ):
                is_right = (
                    isinstance(value.tree, Number) and value.tree.value == 90 and statement.meaning in ("list", "each")
                )
                if is_right and self._is_angle(quantity):
                    self.figure.right_angles.append(self._arms(quantity))
        for quantity in self.script.quantities:
            if (
                quantity.meaning == "hypotenuse"
                and len(quantity.letters) == 2
                and len(triangle := self._main(quantity)) == 3
            ):
                self.figure.right_angles.append(
                    quantity.letters[0] + triangle.strip(quantity.letters) + quantity.letters[1]
                )
            if quantity.meaning == "height" and len(base := set(self._main(quantity)) - set(quantity.letters)) == 2:
                self.figure.right_angles.append(self._meeting(quantity, quantity.letters, "".join(sorted(base))))
        claims = [t for t in self.script.objects if t.meaning == "right_triangle"] + only(self.script.marks, "R")
        if claims and not self.figure.right_angles:
            raise Unplaced(claims[0])  # it doesn't say which corner
        if any(len(points) != 3 for points in self.figure.right_angles):
            raise Unplaced(self.script.quantities[0])

    def _meeting(self, said: Token, first: str, second: str) -> str:
        """The angle at which two lines meet: at an end that they share, or at the foot of one on the other."""
        if len(shared := set(first) & set(second)) == 1:
            corner = shared.pop()
            return first.strip(corner) + corner + second.strip(corner)
        corners = "".join(list(self.polygons)[:1])
        for line, base in ((first, second), (second, first)):
            feet = [point for point in line if point not in corners]
            if len(feet) == 1 and set(base) <= set(corners):
                if all(between[1] != feet[0] for between in self.figure.between):
                    self.figure.between.append(base[0] + feet[0] + base[1])
                return line.strip(feet[0]) + feet[0] + base[0]
        raise Unplaced(said)

    def _relate(self, said: Token) -> None:
        first, second = said.parts[0].letters, said.parts[-1].letters
        if said.meaning in ("similar", "congruent"):
            self.relations += self.figure.similar(first, second, said.meaning == "congruent")
        elif said.meaning == "parallel":
            self._cut_off(said, *sorted((first, second), key=lambda line: set(line) <= set(self._main(said))))
        elif said.meaning == "midpoint":
            self.relations += [rule(segment(end + first), "whole / 2", whole=segment(second)) for end in second]
            for other in self.script.relations:
                line = other.parts[-1].letters
                if (
                    other.meaning == "midpoint"
                    and other.place > said.place
                    and len(base := set(line) ^ set(second)) == 2
                ):
                    middle = segment(first + other.parts[0].letters)
                    self.relations.append(rule(middle, "base / 2", base=segment("".join(base))))

    def _cut_off(self, said: Token, line: str, base: str) -> None:
        """DE ∥ BC cuts a similar triangle off ABC."""
        triangle = self._main(said)
        apex = "".join(set(triangle) - set(base))
        if len(triangle) != 3 or len(apex) != 1 or set(line) & set(triangle):
            raise Unplaced(said)
        figure = self.figure
        pairs = figure.lines | {frozenset(pair) for b in figure.between for pair in (b[:2], b[1:])}
        if any(frozenset(pair) in pairs for pair in (line[0] + base[1], line[1] + base[0])):
            base = base[::-1]
        for point, end in zip(line, base, strict=True):
            if all(between[1] != point for between in figure.between):
                figure.between.append(apex + point + end)
            elif {apex, point, end} not in map(set, figure.between):
                raise Unplaced(said)
        self.relations += figure.similar(apex + line, apex + base)
        self.relations += proportions(
            [(segment(apex + p), segment(p + end)) for p, end in zip(line, base, strict=True)]
        )

    def _match_equal_sides(self) -> None:
        """Equal sides have equal angles opposite them."""
        for triangle in self.figure.triangles():
            for apex in triangle:
                p, q = tuple(triangle.replace(apex, ""))
                a, b = segment(apex + p), segment(apex + q)
                values = [{fact.tree for fact in self.facts if fact[:2] == side} for side in (a, b)]
                is_isosceles = any(thing.meaning.startswith("isosceles") for thing in self.script.objects)
                if (
                    is_isosceles
                    and set(triangle) == set(self._main(self.script.objects[0]))
                    and self.figure.right_corner(triangle) == apex
                ):
                    self.relations.append(same(a, b))
                if values[0] & (values[1] | {b.node}) or a.node in values[1]:
                    at_p, at_q = self.figure.angle(apex + p + q), self.figure.angle(apex + q + p)
                    at_apex = self.figure.angle(p + apex + q)
                    self.relations += [same(at_p, at_q), rule(at_apex, "triangle_third_angle(p, p)", p=at_p)]

    def _main(self, token: Token) -> str:
        if not self.polygons:
            raise Unplaced(token)
        return next(iter(self.polygons))

    def _is_angle(self, quantity: Token) -> bool:
        return quantity.meaning in ("angle", "interior", "acute", "obtuse") or (
            quantity.meaning == "letter" and quantity.letters.isupper()
        )

    def _arms(self, quantity: Token) -> str:
        """An angle's three points. One letter names a corner of the first figure that has it."""
        vertex = quantity.letters
        if len(vertex) == 3:
            return vertex
        corners = next((corners for corners in self.polygons if len(vertex) == 1 and vertex in corners), None)
        if not corners:
            raise Unplaced(quantity)
        place = corners.index(vertex)
        return corners[place - 1] + vertex + corners[(place + 1) % len(corners)]

    def subject(self, quantity: Token, count: int) -> list[Goal]:
        name, letters = quantity.meaning, quantity.letters
        if name in FUNCTIONS:
            return [Goal(self._argument(quantity), name)]
        if name == "letter" and unknown(letters) in self.unknowns:
            return [unknown(letters)]
        if self._is_angle(quantity) and letters and not self.polygons and len(letters) == 1:
            return [Goal(letters, "angle")]
        if self._is_angle(quantity) and letters:
            return [self.figure.angle(self._arms(quantity))]
        if name == "letter" and letters in "θαβ":
            return [Goal(letters, "angle")]
        if name == "letter" and len(triangle := self._main(quantity)) == 3 and letters.upper() in triangle:
            return [segment(triangle.replace(letters.upper(), ""))]
        if name == "exterior" and len(letters) == 1:
            inner = self.figure.angle(self._arms(quantity))
            self.relations.append(rule(Goal(inner.object, name), "supplement(a)", a=inner))
            return [Goal(inner.object, name)]
        if name in SEGMENTS and len(letters) == 2:
            return [segment(letters)]
        if name in ("area", "perimeter") and (len(letters) > 2 or (not letters and len(self.polygons) == 1)):
            return [whole(letters or self._main(quantity), name)]
        if (
            not letters
            and len(self.polygons) == 1
            and not quantity.modifier
            and name in LETTERING.get(self.polygons[self._main(quantity)], ())
        ):
            return [whole(self._main(quantity), name)]
        if (
            name == "hypotenuse"
            and len(self.polygons) == 1
            and (corner := self.figure.right_corner(self._main(quantity)[:3]))
        ):
            return [segment(self._main(quantity).replace(corner, ""))]
        raise Unplaced(quantity)

    def _argument(self, function: Token) -> str:
        """The name of the angle whose sine, say, this is."""
        letters = function.letters
        named = [s for s in self.script.statements if s.parts[-1].tree == unknown(letters).node]
        if function.tree and function in self.script.asked:
            name = function.words.partition(" ")[2]
            self.know(Goal(name, "angle"), function.tree)
        elif named:  # ∠ABC = θ
            name = self.subject(named[0].parts[0], 1)[0].object
        elif letters.isupper() and self.polygons:
            name = self.figure.angle(self._arms(function)).object
        elif len(letters) == 1:
            name = letters
        else:
            raise Unplaced(function)
        self.relations += ratios_of(name)
        return name

    def sought(self, quantity: Token) -> list[Goal]:
        if quantity.meaning == "angle" and quantity.is_plural and not quantity.letters and len(self.polygons) == 1:
            corners = self._main(quantity)
            stated = {fact[:2] for fact in self.facts if not fact.relation.inputs}
            angles = [self.figure.corner(corners, place) for place in range(len(corners))]
            return [angle for angle in angles if angle not in stated]
        return self.subject(quantity, 1)
