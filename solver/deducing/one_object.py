"""The scene of one object with named measures: a cone of radius 3 cm, or a triangle with two of its angles."""

import re
from collections.abc import Iterator

from kg.objects import OBJECTS, ObjectKind
from solver.deducing.facts import Goal, Relation, relations_of
from solver.deducing.phrases import plain_count
from solver.deducing.scene import Scene, Unplaced, total
from solver.deducing.slots import Slots, ordinal_slot
from solver.deducing.statements import Script
from solver.deducing.tokens import Token
from solver.problem import Problem
from solver.trees.nodes import Number

IT = "it"
NEW_SUBJECT = re.compile(r"[.?] An? (?P<noun>[a-z]+)(?: [a-z]+){0,3} <n>(?: [a-z.]+){1,2}", re.I)
MOST_SIDES = 12  # of a polygon whose angles are listed one by one


def kinds_for(script: Script) -> Iterator[tuple[ObjectKind, bool]]:
    """The kinds of object that the words may mean, likeliest first, and whether each is only implied."""
    names = frozenset(token.meaning for token in script.objects + script.marks)
    quantities = {quantity.meaning for quantity in script.quantities}
    for kind in OBJECTS.values():
        if not names and kind.implied_by & quantities:
            yield kind, kind.name == "cylinder" or bool(script.story)  # a radius and a height may as well be a cone's
        elif names in kind.named_by:
            yield kind, False
            if kind.or_else:
                yield OBJECTS[kind.or_else], True


def _second_thing(script: Script, problem: Problem) -> Token | None:
    """In "A step is 2 m long. A rug 1 m wide…", the second measurement is of something new."""
    if script.statements:
        for new in NEW_SUBJECT.finditer(problem.masked, min(statement.end for statement in script.statements)):
            is_story = any(word.place == new.start("noun") for word in script.story)
            within = (one for one in script.statements if new.end("noun") < one.place <= new.end())
            if is_story and (statement := next(within, None)):
                return statement
    return None


def _bare_share(script: Script) -> Token | None:
    """Beside a radius of 6 cm, an area of 1/3 is a share of something."""
    plain = [statement for statement in script.statements if statement.meaning == "list"]
    leaves = [(part, part.tree) for one in plain for part in one.parts if isinstance(part.tree, Number)]
    shares = (part for part, leaf in leaves if "/" in leaf.literal and not leaf.unit.powers and leaf.size < 1)
    return next(shares, None) if any(leaf.unit.dimension.is_spatial for _, leaf in leaves) else None


class OneObject(Scene):
    def __init__(
        self, script: Script, problem: Problem, kind: ObjectKind, is_implied: bool = False, name: str = IT
    ) -> None:
        super().__init__(script)
        self.problem, self.kind, self.is_implied, self.name = problem, kind, is_implied, name
        self.relations = list(relations_of(name, kind.name))
        self.slots = Slots(kind, script)

    def own(self, quantity: str) -> Goal:
        return Goal(self.name, quantity)

    def read(self) -> None:
        if others := self.script.points + self.script.relations:
            raise Unplaced(others[0])
        if doubtful := _second_thing(self.script, self.problem) or _bare_share(self.script) or self._misranked():
            raise Unplaced(doubtful)
        self._count_sides()
        super().read()
        for quantity in self.script.mentioned:
            if not self._is_scenery(quantity):
                raise Unplaced(quantity)
        if not self.goals:
            self._imply_goal()

    def subject(self, quantity: Token, count: int) -> list[Goal]:
        return self.script.unknown_at(quantity) or [self.own(slot) for slot in self.slots.take(quantity, count)]

    def sought(self, quantity: Token) -> list[Goal]:
        if found := self.script.unknown_at(quantity) or self._count_asked(quantity):
            return found
        family = self.slots.family(quantity)
        if len(family) > 1:
            return self._of_family(quantity, family)
        if not family or quantity.modifier in ("small", "large", "second"):
            raise Unplaced(quantity)
        return [self.own(family[0])]

    def _of_family(self, quantity: Token, family: list[str]) -> list[Goal]:
        """The other leg, the largest angle, all three angles."""
        goals, modifier = [self.own(slot) for slot in family], quantity.modifier
        open_goals = [goal for goal in goals if goal not in self.stated]
        if not quantity.is_plural and (earlier := self.own(self.slots.chosen_for(quantity) or "")) in open_goals:
            return [earlier]
        if quantity.count < 2 and modifier in ("small", "large"):
            extreme = self.own(f"{modifier} {quantity.meaning}")
            self.extremes[extreme] = modifier, goals
            return [extreme]
        if quantity.count == 3 and family == ["angle_a", "angle_b"] and self.kind.name == "right_triangle":
            self.know(self.own("right_angle"), Number("90"))
            return [*goals, self.own("right_angle")]
        if quantity.is_plural or modifier == "each":
            wanted = goals if quantity.count == len(goals) else open_goals
            if wanted and quantity.count in (0, len(wanted)):
                return wanted
        elif len(open_goals) == 1:
            return open_goals
        elif slot := ordinal_slot(family, modifier):
            return [self.own(slot)]
        raise Unplaced(quantity)

    def _misranked(self) -> Token | None:
        """The shortest side takes the first slot, which a ratio such as 5 : 4 : 3 gives to the longest."""
        ratios = [one for one in self.script.statements if one.meaning == "ratio"]
        terms = [part.tree.size for one in ratios for part in one.parts if isinstance(part.tree, Number)]
        ranked = (q for q in self.script.stated if q.modifier in ("small", "large") and len(self.slots.family(q)) > 2)
        return next(ranked, None) if terms != sorted(terms) else None

    def _count_asked(self, quantity: Token) -> list[Goal]:
        """Of a polygon, "how many sides?" and "how many diagonals?" ask for no length."""
        count = self.own(f"{quantity.meaning}s")
        is_counted = quantity.is_plural or any(asked.kind == "count" for asked in self.problem.asked)
        return [count] if is_counted and count.quantity in self.slots.names and count not in self.stated else []

    def _is_scenery(self, quantity: Token) -> bool:
        """Whether a quantity that is neither given nor asked for says nothing new."""
        family = self.slots.family(quantity)
        if quantity.count and len(family) == 1 and quantity.meaning in ("side", "edge"):
            return False  # bunting hangs along two of a square's edges
        # As in "a cone with a circular base", or "a pyramid whose base is a square".
        is_shaped_base = quantity.meaning == "base" and len({thing.meaning for thing in self.script.objects}) > 1
        is_repeated = set(family) & {*self.slots.taken, *(goal.quantity for goal in self.goals)}
        is_general = quantity.meaning in ("centre", self.kind.name) or (quantity.is_plural and family)
        return bool(quantity.meaning and (is_general or is_shaped_base or is_repeated))

    def _count_sides(self) -> None:
        """A hexagon's name gives it six angles, exterior angles and sides, each of which add up."""
        counts = {token.tree: token for token in self.script.objects if token.tree}
        if len(counts) > 1:
            raise Unplaced(self.script.objects[-1])
        for sides, name in counts.items():
            self.know(self.own("sides"), sides)
            if self.kind.name == "polygon" and plain_count(name) <= MOST_SIDES:
                self.know(self.own("turn"), Number("360"))
                for word, whole in (("exterior", "turn"), ("side", "perimeter"), ("angle", "angle_sum")):
                    family = [f"{word}_{corner}" for corner in range(plain_count(name))]
                    self.slots.names += [whole, *family]
                    self.relations.append(Relation(self.own(whole), total([self.own(slot).node for slot in family])))
                self.slots.calls["interior"] = "+".join(family)

    def _imply_goal(self) -> None:
        """The question "how many litres is that?" asks for the volume."""
        units = [asked.unit for asked in self.problem.asked]
        if len(units) == 1 and not units[0].is_rate and "?" in self.problem.masked:
            name = {2: "area", 3: "volume"}.get(int(units[0].dimension.length))
            if name in self.slots.names and name not in self.slots.taken:
                self.goals, self.is_implied = [self.own(name)], True
