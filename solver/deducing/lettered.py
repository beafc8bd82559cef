"""The scene of a figure whose points have letters: in triangle ABC, AB = 5 cm and ∠C = 90°."""

from collections.abc import Iterator
from itertools import combinations, permutations

from solver.deducing.facts import Goal, Relation, quantities_in
from solver.deducing.figure_from_words import WordedFigure, is_angle
from solver.deducing.phrases import only, unknown
from solver.deducing.scene import Scene, Unplaced, total
from solver.deducing.theorems import LETTERING, proportions, ratios_of, rule, same, segment, sides_of, whole
from solver.deducing.tokens import FUNCTIONS, GREEK, Token

SEGMENTS = ("length", "side", "leg", "hypotenuse", "diagonal", "base", "height")


class LetteredFigure(Scene):
    figure: WordedFigure

    def read(self) -> None:
        script = self.script
        if others := script.points + [mark for mark in script.marks if mark.code not in "Ry"]:
            raise Unplaced(others[0])
        self.figure = figure = WordedFigure(script)
        for said in script.relations:
            self.relations += self._said(said)
        self.relations += self._midsegments()
        super().read()
        for quantity in script.mentioned:
            is_general = quantity.is_plural or quantity.meaning in ("side", "hypotenuse")
            if quantity.meaning in FUNCTIONS or not (quantity.letters or is_general):
                raise Unplaced(quantity)
            if quantity.letters and quantity.meaning != "letter":
                self.subject(quantity, 1)  # it must at least be a part of this figure
        self.relations += self._isosceles()
        for corners, kind in figure.polygons.items():
            self.relations += figure.polygon(corners, kind)
            self.relations += figure.cyclic(corners) if only(script.marks, "y") and len(corners) == 4 else ()
        self.relations += figure.relations()

    def subject(self, quantity: Token, count: int) -> list[Goal]:
        return self.script.unknown_at(quantity) or [self._angular(quantity) or self._linear(quantity)]

    def sought(self, quantity: Token) -> list[Goal]:
        if (
            quantity.meaning == "angle"
            and quantity.is_plural
            and not quantity.letters
            and len(self.figure.polygons) == 1
        ):
            corners = self.figure.main(quantity)
            angles = [self.figure.corner(corners, place) for place in range(len(corners))]
            return [angle for angle in angles if angle not in self.stated]
        return self.subject(quantity, 1)

    def _angular(self, quantity: Token) -> Goal | None:
        """The angle, or the ratio of an angle, that these words name."""
        figure, letters = self.figure, quantity.letters
        if quantity.meaning in FUNCTIONS:
            angle = self._argument(quantity)
            self.relations += ratios_of(angle)
            return Goal(angle, quantity.meaning)
        if len(letters) == 1 and (letters in GREEK or (is_angle(quantity) and not figure.polygons)):
            return Goal(letters, "angle")
        if letters and is_angle(quantity):
            return figure.angle(figure.arms(quantity))
        if quantity.meaning == "exterior" and len(letters) == 1:
            inner = figure.angle(figure.arms(quantity))
            self.relations.append(rule(Goal(inner.object, "exterior"), "supplement(a)", a=inner))
            return Goal(inner.object, "exterior")
        return None

    def _linear(self, quantity: Token) -> Goal:
        """The length, perimeter or area that these words name."""
        name, letters = quantity.meaning, quantity.letters
        if name in SEGMENTS and len(letters) == 2:
            return segment(letters)
        if name in ("area", "perimeter") and len(letters) > 2:
            return whole(letters, name)
        main = self.figure.main(quantity)
        if name == "letter" and len(main) == 3 and letters.upper() in main:
            return segment(main.replace(letters.upper(), ""))
        if not letters and len(self.figure.polygons) == 1:
            own = () if quantity.modifier else LETTERING.get(self.figure.polygons[main], ())
            if name in ("area", "perimeter", *own):
                return whole(main, name)
            if name == "hypotenuse" and len(main) == 3 and (corner := self.figure.right_corner(main)):
                return segment(main.replace(corner, ""))
        raise Unplaced(quantity)

    def _argument(self, function: Token) -> str:
        """The name of the angle whose sine, say, this is."""
        letters = function.letters
        if function.tree and quantities_in(function.tree):  # tan(90° - θ)
            raise Unplaced(function)
        if function.tree and function in self.script.asked:  # sin 30°
            self.know(Goal(str(function.tree), "angle"), function.tree)
            return str(function.tree)
        for statement in self.script.statements:
            if statement.parts[-1].tree == unknown(letters).node and is_angle(statement.parts[0]):  # ∠ABC = θ
                return self.subject(statement.parts[0], 1)[0].object
        if letters.isupper() and self.figure.polygons:
            return self.figure.angle(self.figure.arms(function)).object
        if len(letters) != 1:
            raise Unplaced(function)
        return letters

    def _said(self, said: Token) -> Iterator[Relation]:
        first, second = said.parts[0].letters, said.parts[-1].letters
        if said.meaning in ("similar", "congruent"):
            yield from self.figure.similar(first, second, said.meaning == "congruent")
        elif said.meaning in ("bisects", "inside"):
            parts = [self.figure.angle(end + first) for end in second[::2]]
            yield Relation(self.figure.angle(second), total([part.node for part in parts]))
            if said.meaning == "bisects":
                yield same(*parts)
                yield rule(parts[0], "whole / 2", whole=self.figure.angle(second))
        elif said.meaning == "parallel" and len(self.figure.main(said)) == 4:
            yield from self._between_parallels(said, self.figure.main(said))
        elif said.meaning == "parallel":
            corners = set(self.figure.main(said))
            yield from self._cut_off(said, *sorted((first, second), key=lambda line: set(line) <= corners))
        elif said.meaning == "midpoint":
            yield from (rule(segment(end + first), "whole / 2", whole=segment(second)) for end in second)

    def _between_parallels(self, said: Token, corners: str) -> Iterator[Relation]:
        """The two angles along each other side of a trapezoid add up to 180°."""
        sides, lines = [set(side) for side in sides_of(corners)], [set(part.letters) for part in said.parts]
        if lines[0] & lines[1] or any(line not in sides for line in lines):
            raise Unplaced(said)
        for place in (place for place, side in enumerate(sides) if side not in lines):
            ends = self.figure.corner(corners, place), self.figure.corner(corners, (place + 1) % 4)
            yield from (rule(one, "supplement(other)", False, other=other) for one, other in permutations(ends))

    def _midsegments(self) -> Iterator[Relation]:
        """The line between the midpoints of two sides is half the third."""
        midpoints = [
            [part.letters for part in said.parts] for said in self.script.relations if said.meaning == "midpoint"
        ]
        for (first, one_side), (second, other_side) in combinations(midpoints, 2):
            if len(base := set(one_side) ^ set(other_side)) == 2:
                yield rule(segment(first + second), "base / 2", base=segment("".join(base)))

    def _cut_off(self, said: Token, line: str, base: str) -> Iterator[Relation]:
        """DE ∥ BC cuts a similar triangle off ABC. D is on AB, unless the text joins it to C."""
        figure, triangle = self.figure, self.figure.main(said)
        apex = "".join(set(triangle) - set(base))
        if len(triangle) != 3 or len(apex) != 1 or set(line) & set(triangle):
            raise Unplaced(said)
        joined = figure.lines | {frozenset(pair) for between in figure.between for pair in (between[:2], between[1:])}
        if {frozenset(pair) for pair in zip(line, base[::-1], strict=True)} & joined:
            base = base[::-1]
        ends = list(zip(line, base, strict=True))
        if not all(figure.place_on(point, apex + end) for point, end in ends):
            raise Unplaced(said)
        yield from figure.similar(apex + line, apex + base)
        yield from proportions([(segment(apex + point), segment(point + end)) for point, end in ends])

    def _isosceles(self) -> Iterator[Relation]:
        """Equal sides have equal angles opposite them, and an isosceles right triangle has equal legs."""
        figure = self.figure
        named = [thing for thing in self.script.objects if thing.meaning.startswith("isosceles")]
        for triangle in figure.triangles():
            for apex in triangle:
                p, q = tuple(triangle.replace(apex, ""))
                a, b = segment(apex + p), segment(apex + q)
                if named and set(triangle) == set(figure.main(named[0])) and figure.right_corner(triangle) == apex:
                    yield same(a, b)
                of_a, of_b = ({fact.tree for fact in self.facts if fact[:2] == side} for side in (a, b))
                if of_a & (of_b | {b.node}) or a.node in of_b:
                    at_p = figure.angle(apex + p + q)
                    yield same(at_p, figure.angle(apex + q + p))
                    yield rule(figure.angle(p + apex + q), "triangle_third_angle(p, p)", p=at_p)
