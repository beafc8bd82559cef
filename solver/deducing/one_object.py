"""The scene of one object with named measures: a cone of radius 3 cm, or a triangle with two of its angles."""

from collections.abc import Iterator
from dataclasses import replace

from kg.objects import OBJECTS
from solver.deducing.facts import Goal, Relation, quantities_in, relations_of
from solver.deducing.phrases import only, plain_count, unknown
from solver.deducing.scene import Scene, Unplaced, total
from solver.deducing.statements import Script
from solver.deducing.tokens import Token
from solver.problem import Problem
from solver.trees.nodes import Number

IT = "it"
ENDINGS = ("a", "b", "c", *map(str, range(12)))  # of the quantities in a family, such as leg_a and leg_b
ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "small": 0, "large": -1}
SYMBOLS = {"r": "radius", "d": "diameter", "h": "height", "w": "width", "l": "slant length", "s": "side", "θ": "angle"}
SYMBOLS |= {"a": "leg_a base_a side", "b": "leg_b base_b base width", "c": "hypotenuse"}
SYMBOLS |= {"A": "area", "V": "volume", "P": "perimeter", "C": "perimeter"}
UNNAMED = {  # where no object is named: those to try, each if one of these quantities is named
    "rectangle": "length width dimensions",
    "circle": "radius diameter circumference",
    "cuboid": "length width dimensions base",
    "cylinder": "radius diameter circumference base_perimeter",
    "right_triangle": "hypotenuse",
    "angle": "complement supplement",
}
LOOSER = {"rectangle": "cuboid", "right_triangle": "triangle", "isosceles_triangle": "triangle"}
JOINED = {  # what two objects' names make together. The marks for right-angled, regular and open count as names.
    frozenset(names.split()[:-1]): names.split()[-1]
    for names in (
        "triangle R right_triangle, isosceles_triangle R isosceles_right_triangle, right_triangle R right_triangle, "
        "isosceles_triangle right_triangle isosceles_right_triangle, polygon g regular_polygon, "
        "polygon regular_polygon regular_polygon, pyramid square square_pyramid, "
        "pyramid rectangle rectangular_pyramid, "
        "cuboid rectangle cuboid, cube O open_cube, cuboid O open_box, O open_box, rectangle O open_box, "
        "cylinder O open_cylinder, cylinder circle cylinder, cone circle cone, sector circle sector, "
        "ring circle ring, semicircle circle semicircle, quadrant circle quadrant, sphere circle sphere, "
        "triangle right_triangle right_triangle, triangle isosceles_triangle isosceles_triangle, "
        "triangle equilateral_triangle equilateral_triangle, trapezoid isosceles_trapezoid isosceles_trapezoid, "
        "square_pyramid pyramid square_pyramid, cuboid prism cuboid, frustum circle frustum"
    ).split(", ")
}


def object_scenes(script: Script, problem: Problem) -> Iterator["OneObject"]:
    """The likeliest kind of object first."""
    names = {token.meaning for token in script.objects} | {token.code for token in script.marks}
    if not names:
        named = {quantity.meaning for quantity in script.quantities}
        for kind in (kind for kind, cues in UNNAMED.items() if named & set(cues.split())):
            yield OneObject(script, problem, kind, is_implied=kind == "cylinder" or bool(script.story))
        return
    kind = JOINED.get(frozenset(names), " ".join(names))
    if kind in OBJECTS:
        yield OneObject(script, problem, kind)
    if kind in LOOSER:
        yield OneObject(script, problem, LOOSER[kind], is_implied=True)
    if kind == "circle" and any(q.meaning in ("central_angle", "arc", "chord") for q in script.quantities):
        yield OneObject(script, problem, "sector", is_implied=True)


class OneObject(Scene):
    def __init__(self, script: Script, problem: Problem, kind: str, is_implied: bool = False) -> None:
        super().__init__(script)
        self.problem, self.kind, self.is_implied = problem, OBJECTS[kind], is_implied
        self.relations = list(relations_of(IT, kind))
        self.names, self.calls = self.kind.quantities, dict(self.kind.calls)
        if not script.objects and self.calls.get("width") == "diameter":
            del self.calls["width"]  # only a thing that is said to be round
        self.named = {quantity.meaning for quantity in script.quantities}
        self.taken: list[str] = []
        self.places: dict[tuple[str, str], str] = {}  # the slot that "the other leg" was given, by family and modifier
        self.last = ""  # the noun that a bare "the other" repeats
        values = (token.tree for statement in script.statements for token in only(list(statement.parts), "n"))
        self.unknowns = {goal for tree in values if tree for goal in quantities_in(tree)}

    def read(self) -> None:
        script = self.script
        if others := script.points + script.relations:
            raise Unplaced(others[0])
        if self.kind.shape == "polygon":
            self._count_sides()
        self.last = next((q.meaning for q in script.mentioned if q.meaning), "")
        super().read()
        for quantity in script.mentioned:
            is_scenery = (
                quantity.meaning in ("centre", self.kind.name)
                or (quantity.is_plural and self._slots(quantity))
                or self._is_round_base(quantity)
            )
            if not quantity.meaning or (
                not is_scenery and not set(self._slots(quantity)) & {*self.taken, *(g.quantity for g in self.goals)}
            ):
                raise Unplaced(quantity)
        if not self.goals:
            self._imply_goal()

    def _is_round_base(self, quantity: Token) -> bool:
        """As in "a cone with a circular base", or "a pyramid whose base is a square"."""
        return quantity.meaning == "base" and len({thing.meaning for thing in self.script.objects}) > 1

    def _count_sides(self) -> None:
        counts = [token for token in self.script.objects if token.tree]
        if len({token.tree for token in counts}) > 1:
            raise Unplaced(counts[-1])
        if not counts or not counts[0].tree:
            return
        self.know(Goal(IT, "sides"), counts[0].tree)
        if self.kind.name == "polygon" and plain_count(counts[0]) <= 12:
            corners = range(plain_count(counts[0]))
            self.know(Goal(IT, "turn"), Number("360"))
            for word, whole in (("angle", "angle_sum"), ("exterior", "turn"), ("side", "perimeter")):
                family = [f"{word}_{corner}" for corner in corners]
                self.names = [*self.names, whole, *family]
                self.relations.append(Relation(Goal(IT, whole), total([Goal(IT, name).node for name in family])))
            self.calls["interior"] = "+".join(f"angle_{corner}" for corner in corners)

    def _imply_goal(self) -> None:
        """ "How many litres does it hold?" asks for the volume."""
        units = [asked.unit for asked in self.problem.asked]
        name = {2: "area", 3: "volume"}.get(int(units[0].dimension.length)) if len(units) == 1 else None
        if name in self.names and name not in self.taken and not units[0].is_rate and "?" in self.problem.masked:
            self.goals, self.is_implied = [Goal(IT, name)], True

    def _slots(self, quantity: Token) -> list[str]:
        """The object's quantities that a word may stand for."""
        name = quantity.meaning or self.last
        if name == "letter":
            options = (self._slots(replace(quantity, meaning=w)) for w in SYMBOLS.get(quantity.letters, "").split())
            return next(filter(None, options), [])
        if quantity.letters or quantity.tree:
            return []
        name = f"{quantity.modifier}_{name}" if f"{quantity.modifier}_{name}" in self.calls else name
        if (
            name.startswith("inner_")
            and self.kind.name != "ring"
            and not any(n.startswith("outer_") for n in self.named)
        ):
            name = name.removeprefix("inner_")  # a bowl is measured inside
        name = "height" if name == "depth" and name not in self.calls else name
        called = self.calls.get(name, name)
        if "/" in called:
            free = [slot for slot in called.split("/") if slot not in self.named and slot not in self.taken]
            return free[:1] or [slot for slot in called.split("/") if slot not in self.named][:1]
        slots = called.split("+")
        # A right triangle's "sides" are its legs only if the hypotenuse is told apart from them.
        if slots[-1].endswith("!") and not {slots[-1][:-1], "leg"} & self.named and not self._has_modifier("large"):
            return []
        slots = [
            slot.rstrip("!")
            for slot in slots
            if slot.rstrip("!") in self.names and not (slot.endswith("!") and slot[:-1] in self.named)
        ]
        return slots or [
            slot for slot in self.names if slot.rpartition("_")[0] == name and slot.rpartition("_")[2] in ENDINGS
        ]

    def _has_modifier(self, modifier: str) -> bool:
        return any(quantity.modifier == modifier for quantity in self.script.quantities)

    def _free(self, slots: list[str]) -> list[str]:
        """Those of a family that no statement has filled, and that no "first" or "largest" will."""
        reserved = {
            slots[ORDINALS[q.modifier]]
            for q in self.script.stated
            if q.modifier in ORDINALS and ORDINALS[q.modifier] < len(slots) and self._slots(q) == slots
        }
        return [slot for slot in slots if slot not in {*self.taken, *reserved, *self.named}]

    def subject(self, quantity: Token, count: int) -> list[Goal]:
        if quantity.meaning == "letter" and unknown(quantity.letters) in self.unknowns:
            return [unknown(quantity.letters)]
        slots, modifier = self._slots(quantity), quantity.modifier
        self.last = quantity.meaning or self.last
        if len(slots) <= 1:
            chosen = slots if modifier in ("", "one", "each") or f"{modifier}_{self.last}" in self.calls else []
        elif (key := ("+".join(slots), modifier)) in self.places:
            chosen = [self.places[key]]
        elif modifier in ORDINALS and ORDINALS[modifier] < len(slots):
            chosen = [slots[ORDINALS[modifier]]]
        else:
            is_group = quantity.is_plural or modifier == "each" or count > 1
            chosen = self._free(slots)[: count or quantity.count or (None if is_group else 1)]
            if count > 1 and quantity.meaning == "dimensions" and count != len(slots):
                chosen = []
        if not chosen:
            raise Unplaced(quantity)
        if len(slots) > 1 and len(chosen) == 1 and modifier in (*ORDINALS, "other"):
            self.places["+".join(slots), modifier] = chosen[0]
        self.taken += chosen
        return [Goal(IT, slot) for slot in chosen]

    def sought(self, quantity: Token) -> list[Goal]:
        if quantity.meaning == "diagonal" and quantity.is_plural and "diagonals" in self.names:
            return [Goal(IT, "diagonals")]  # how many diagonals?
        if quantity.meaning == "letter" and unknown(quantity.letters) in self.unknowns:
            return [unknown(quantity.letters)]
        if (
            quantity.meaning == "side"
            and quantity.is_plural
            and "sides" in self.names
            and not any(t.tree for t in self.script.objects)
        ):
            return [Goal(IT, "sides")]  # how many sides?
        slots, modifier = self._slots(quantity), quantity.modifier
        goals = [Goal(IT, slot) for slot in slots]
        stated = {fact.quantity for fact in self.facts if not fact.relation.inputs}
        open_goals = [goal for goal in goals if goal.quantity not in stated]
        if len(slots) == 1 and modifier not in ("small", "large", "second"):
            return goals
        if (
            len(slots) > 1
            and quantity.count < 2
            and (slot := self.places.get(("+".join(slots), modifier)))
            and slot not in stated
        ):
            return [Goal(IT, slot)]
        if len(slots) > 1 and modifier in ("small", "large") and quantity.count < 2:
            extreme = Goal(IT, f"{modifier} {quantity.meaning}")
            self.extremes[extreme] = modifier, goals
            return [extreme]
        if quantity.count == 3 and slots == ["angle_a", "angle_b"] and self.kind.name == "right_triangle":
            self.know(Goal(IT, "right_angle"), Number("90"))
            return [*goals, Goal(IT, "right_angle")]
        if quantity.is_plural or modifier == "each":
            wanted = goals if quantity.count == len(goals) else open_goals
            if wanted and quantity.count in (0, len(wanted)):
                return wanted
        elif len(open_goals) == 1:
            return open_goals
        elif slots and modifier in ORDINALS and ORDINALS[modifier] < len(slots):
            return [goals[ORDINALS[modifier]]]
        raise Unplaced(quantity)
