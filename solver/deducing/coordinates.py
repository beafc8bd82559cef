"""The scene of points in the coordinate plane."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, permutations

from solver.deducing.facts import Goal, Relation, quantities_in, relations_of
from solver.deducing.phrases import only, unknown
from solver.deducing.scene import Scene, Unplaced, total
from solver.deducing.statements import Script
from solver.deducing.theorems import rule, same, segment, sides_of, whole
from solver.deducing.tokens import Token
from solver.trees.nodes import Call, Number

AXES = "xy"
SPARE_NAMES = "123456789"  # for points that the text gives no letter
CENTRES = ("midpoint", "centre", "centroid")
RELATIONS = ("midpoint", "parallel", "perpendicular")
PARALLELOGRAMS = ("parallelogram", "rectangle", "square", "rhombus")
SHAPES = ("triangle", "right_triangle", "isosceles_triangle", "polygon", "trapezoid", "kite", "circle", *PARALLELOGRAMS)


def _middle(ends: str) -> str:
    return f"middle of {''.join(sorted(ends))}"


def _place(point: str) -> list[Goal]:
    return [Goal(point, axis) for axis in AXES]


class Points(Scene):
    def __init__(self, script: Script) -> None:
        super().__init__(script)
        self.points = ""  # in the order given, and then those that are only asked for
        self.kinds = {thing.meaning for thing in script.objects}
        self.division: list[Token] = []
        self.middles: list[str] = []

    def read(self) -> None:
        script = self.script
        strange = [thing for thing in script.objects if thing.meaning not in SHAPES]
        if others := strange + only(script.marks, "gyOR") + [s for s in script.relations if s.meaning not in RELATIONS]:
            raise Unplaced(others[0])
        spare = iter(SPARE_NAMES)
        seen: dict[str, str] = {}
        for point in script.points[: len(SPARE_NAMES) - 1]:
            name = seen.setdefault(point.letters or point.words, point.letters or next(spare))
            if name not in self.points:
                self.points += name
                self._locate(name, point)
        self.middles = [said.parts[0].letters for said in script.relations if said.meaning == "midpoint"]
        for said in script.relations:
            self._relate(said.meaning, *(part.letters for part in said.parts))
        if script.has("C"):
            if len(self.points) != 3:
                raise Unplaced(script.marks[0])
            self._relate("parallel", self.points[::2], self.points[:2])
        super().read()
        for quantity in script.mentioned:
            is_scenery = (
                quantity.meaning in ("vertex", "endpoint", "point", "letter", "diameter", "image") or quantity.letters
            )
            is_other_line = len(quantity.letters) == 2 and not set(quantity.letters) <= set(self.points)
            if not is_scenery or is_other_line:
                raise Unplaced(quantity)
        if (turns := only(script.marks, "IL")) and (
            len(turns) > 1 or [q.meaning for q in script.asked] != ["slope"] or script.statements
        ):
            raise Unplaced(turns[0])  # of a parallel or perpendicular line, only the slope is known
        if only(script.marks, "MX") and {goal.object for goal in self.goals} not in ({"image"}, {"axis"}):
            raise Unplaced(script.marks[0])
        if bool(self.division) != script.has("d"):
            raise Unplaced((self.division + script.marks)[0])
        self.relations += self._segments()
        self.relations += self._polygons()

    def _relate(self, meaning: str, first: str, second: str) -> None:
        if meaning == "midpoint":
            self.relations += map(same, _place(first), _place(_middle(second)))
            self.points = self.points.replace(first, "") + "".join(end for end in second if end not in self.points)
        elif meaning == "parallel":
            self.relations.append(same(whole(first, "slope"), whole(second, "slope")))
        else:
            self.relations.append(rule(whole(first, "slope"), "(0 - 1) / m", m=whole(second, "slope")))

    def _reflection(self, quantity: Token) -> list[Goal]:
        """In the x-axis, y changes its sign."""
        axes = only(self.script.marks, "X")
        if len(axes) != 1 or len(self.points) != 1:
            raise Unplaced(quantity)
        for image, point in zip(_place("image"), _place(self.points), strict=True):
            self.relations.append(rule(image, "a" if image.quantity == axes[0].meaning else "0 - a", False, a=point))
        return _place("image")

    def _from_axis(self, quantity: Token) -> list[Goal]:
        """From the x-axis, a point is as far as its y says."""
        axes = only(self.script.marks, "X")
        if len(axes) != 1 or len(self.points) != 1:
            raise Unplaced(quantity)
        across = Goal(self.points, AXES.replace(axes[0].meaning, ""))
        self.relations.append(rule(Goal("axis", "distance"), "axis_distance(0, a)", False, a=across))
        return [Goal("axis", "distance")]

    def _locate(self, name: str, point: Token) -> None:
        for goal, part in zip(_place(name), point.parts, strict=True):
            self.know(goal, part.tree or Number("0"))

    def state(self, statement: Token) -> None:
        quantity, value = statement.parts[0], statement.parts[-1]
        if value.code == "c":
            if not quantity.letters and len(self.points) == (2 if quantity.meaning == "centroid" else 1):
                self.points += SPARE_NAMES[-1]  # the end or corner that is not given
            centre = self.sought(quantity)[0].object
            self._locate(centre, value)
            self.relations += map(same, _place(value.letters), _place(centre)) if value.letters else ()
        elif quantity.meaning == "division":
            self.division = only(list(statement.parts), "n")
        else:
            super().state(statement)

    def _ends(self, quantity: Token, count: int) -> str:
        """The points that a quantity belongs to: its own letters, or else all that there are."""
        named = [thing.letters for thing in self.script.objects if len(thing.letters) == count]
        letters = quantity.letters if len(quantity.letters) > 1 else named[0] if named else self.points
        if len(letters) != count:
            raise Unplaced(quantity)
        self.points += "".join(point for point in letters if point not in self.points and point not in self.middles)
        return letters

    def subject(self, quantity: Token, count: int) -> list[Goal]:
        name = quantity.meaning.replace("circumference", "perimeter")
        has_centre = any(q.meaning == "centre" for q in self.script.stated)
        is_between_ends = name in ("length", "distance", "height") or (name == "diameter" and not has_centre)
        if is_between_ends or (name in ("side", "diagonal") and quantity.letters):
            return [segment(self._ends(quantity, 2))]
        if name == "slope":
            slope = whole(self._ends(quantity, 2), name)
            if not self.script.has("L"):
                return [slope]
            self.relations.append(rule(Goal("perpendicular", name), "(0 - 1) / m", m=slope))
            return [Goal("perpendicular", name)]
        if name in ("radius", "diameter", "area", "perimeter") and "circle" in self.kinds:
            if not has_centre and all(q.meaning != "diameter" for q in self.script.mentioned):
                raise Unplaced(quantity)
            self.relations += self._circle(self._ends(quantity, 2), has_centre)
            return [Goal("circle", name)]
        if name in ("area", "perimeter") and len(corners := quantity.letters or self.points) in (3, 4):
            if len(corners) == 3 and not quantity.letters and not all(kind.endswith("triangle") for kind in self.kinds):
                raise Unplaced(quantity)  # three corners of a rectangle
            return [whole(self._ends(quantity, len(corners)), name)]
        raise Unplaced(quantity)

    def sought(self, quantity: Token) -> list[Goal]:
        name, letters = quantity.meaning, quantity.letters
        if name == "letter" and any(unknown(letters) in quantities_in(fact.tree) for fact in self.facts):
            return [unknown(letters)]
        if self.script.has("M") and name in ("image", "point"):
            return self._reflection(quantity)
        if name == "distance" and self.script.has("X") and not self.script.has("M"):
            return self._from_axis(quantity)
        if name in CENTRES:
            return _place(_middle(self._ends(quantity, 3 if name == "centroid" else 2)))
        if name == "vertex" and quantity.modifier == "fourth" and (corners := self._rectangle_order()):
            self.points = corners + SPARE_NAMES[-1]
            return _place(SPARE_NAMES[-1])
        if name in ("abscissa", "ordinate"):
            return [self.sought(replace(quantity, meaning="point"))[name == "ordinate"]]
        if name not in ("point", "letter", "endpoint", "vertex"):
            return self.subject(quantity, 1)
        if self.division and len(self.division) == len(self.points) == 2:
            first, second = (token.tree for token in self.division)
            for goal, a, b in zip(_place("section"), *map(_place, self.points), strict=True):
                self.relations.append(
                    rule(goal, "section_coordinate(a, b, m, n)", a=a, b=b, m=first or a, n=second or b)
                )
            return _place("section")
        if len(letters) == 1 and letters.isupper():
            return _place(letters)
        if name == "vertex" and quantity.modifier == "fourth" and len(self.points) == 3:
            corners = next((thing.letters for thing in self.script.objects if len(thing.letters) == 4), "")
            if len(rest := set(corners) - set(self.points)) == 1:
                return _place(rest.pop())
        if name in ("endpoint", "vertex") and self.points.endswith(SPARE_NAMES[-1]):
            return _place(SPARE_NAMES[-1])
        raise Unplaced(quantity)

    def _circle(self, ends: str, has_centre: bool) -> Iterator[Relation]:
        yield from relations_of("circle", "circle")
        if has_centre:
            (a, b), (c, d) = _place(_middle(ends)), _place(ends[0])
            yield rule(Goal("circle", "radius"), "point_distance(a, b, c, d)", False, a=a, b=b, c=c, d=d)
        else:
            yield same(Goal("circle", "diameter"), segment(ends))

    def _segments(self) -> Iterator[Relation]:
        for p, q in combinations(self.points + "".join(self.middles), 2):
            (a, b), (c, d) = _place(p), _place(q)
            # Solved backwards, a distance has two roots, and `solve` would give only one.
            yield rule(segment(p + q), "point_distance(a, b, c, d)", False, a=a, b=b, c=c, d=d)
            yield rule(whole(p + q, "slope"), "slope(a, b, c, d)", a=a, b=b, c=c, d=d)
            for middle, start, end in zip(_place(_middle(p + q)), (a, b), (c, d), strict=True):
                yield rule(middle, "midpoint_coordinate(start, end)", start=start, end=end)

    def _polygons(self) -> Iterator[Relation]:
        for corners in map("".join, combinations(self.points, 3)):
            places = [_place(point) for point in corners]
            area = Call("vertices_area", tuple(goal.node for place in places for goal in place))
            yield Relation(whole(corners, "area"), area, backwards=False)
            yield Relation(whole(corners, "perimeter"), total([segment(side).node for side in sides_of(corners)]))
            for centre, a, b, c in zip(_place(_middle(corners)), *places, strict=True):
                yield rule(centre, "(a + b + c) / 3", a=a, b=b, c=c)
        for thing in self.script.objects:
            if len(corners := thing.letters or self.points) == 4 and thing.meaning != "circle":
                corners = corners if thing.letters else self._in_order(corners)
                yield from self._quadrilateral(corners, thing.meaning)

    def _is_across(self, line: str, first: str, second: str) -> bool:
        """Whether two points lie on opposite sides of a line. False if a coordinate is unknown."""
        values = {fact[:2]: fact.tree.size for fact in self.facts if isinstance(fact.tree, Number)}
        if any(goal not in values for point in line + first + second for goal in _place(point)):
            return False
        a, b, p, q = (complex(*(values[goal] for goal in _place(point))) for point in line + first + second)
        return ((p - a) * (b - a).conjugate()).imag * ((q - a) * (b - a).conjugate()).imag < 0

    def _rectangle_order(self) -> str | None:
        """Three unnamed corners of a rectangle, with its right angle in the middle."""
        values = {fact[:2]: fact.tree.size for fact in self.facts if isinstance(fact.tree, Number)}
        if self.kinds - {"rectangle", "square"} or not self.points.isdigit() or len(values) != 6:
            return None
        for order in permutations(self.points):
            a, b, c = (complex(*(values[goal] for goal in _place(point))) for point in order)
            if abs(((a - b) * (c - b).conjugate()).real) < 1e-9:
                return "".join(order)
        return None

    def _in_order(self, corners: str) -> str:
        """Unnamed corners may be listed row by row. Going round, the diagonals cross."""
        orders = (corners[0] + "".join(rest) for rest in permutations(corners[1:]))
        crossing = (o for o in orders if self._is_across(o[::2], *o[1::2]) and self._is_across(o[1::2], *o[::2]))
        return next(crossing, corners)

    def _quadrilateral(self, corners: str, kind: str) -> Iterator[Relation]:
        a, b, c, d = map(segment, sides_of(corners))
        area, perimeter = whole(corners, "area"), whole(corners, "perimeter")
        if kind not in PARALLELOGRAMS:
            yield Relation(perimeter, total([side.node for side in (a, b, c, d)]))
            p, q, r, s = tuple(corners if self._is_across(corners[::2], *corners[1::2]) else corners[1:] + corners[0])
            if self._is_across(p + r, q, s):
                yield Relation(area, total([whole(p + q + r, "area").node, whole(p + r + s, "area").node]))
            return
        for first, second, third, fourth in zip(*map(_place, corners), strict=True):
            yield rule(fourth, "p + r - q", p=first, q=second, r=third)
        yield rule(perimeter, "parallelogram_perimeter(a, b)", False, a=a, b=b)
        if kind in ("rectangle", "square"):
            yield rule(area, "rectangle_area(a, b)", False, a=a, b=b)
        else:
            yield rule(area, "2 * half", False, half=whole(corners[:3], "area"))
