"""Angles that make up a right angle, a straight line or a whole turn, or that are equal, without any polygon."""

import re
from collections.abc import Iterator

from solver.deducing.facts import Goal, Relation
from solver.deducing.scene import Scene, Unplaced, total
from solver.deducing.search import deduce, value_of
from solver.deducing.stories.story import ParsedStory, StoryQuestion
from solver.deducing.stories.tale import Tale
from solver.deducing.theorems import same
from solver.deducing.tokens import Token
from solver.trees.nodes import Number

WHOLE = Goal("together", "angle")
SUMS = {"complementary_angles": 90, "square_corner": 90, "supplementary_angles": 180, "straight": 180, "point": 360}
NEEDS_PARALLELS = re.compile(r"interior|exterior|allied|alternate|corresponding|同旁|内错|同位", re.I)


class AngleGroup(Scene):
    """Each angle is known by its letters or its number, or by a word such as "other"; or it is one of a list."""

    def __init__(self, story: ParsedStory) -> None:
        super().__init__(story.script)
        self.text = story.problem.masked
        self.members: dict[str, Goal] = {}

    def subject(self, quantity: Token, count: int) -> list[Goal]:
        if found := self.script.unknown_at(quantity):
            return found
        if quantity.meaning == "exterior" and not quantity.is_plural:
            return [WHOLE]
        if quantity.meaning not in ("angle", "remote", "", "letter"):
            raise Unplaced(quantity)
        name = self._name(quantity)
        is_list = quantity.is_plural or count > 1
        names = [f"#{len(self.members) + at}" for at in range(max(count, quantity.count) or 2)] if is_list else [name]
        return [self.members.setdefault(name, Goal(name, "angle")) for name in names]

    def sought(self, quantity: Token) -> list[Goal]:
        """A plural asks for all that are not given; that is settled once every member is known."""
        is_all = quantity.is_plural or quantity.modifier == "each"
        is_extreme = quantity.modifier in ("small", "large") and quantity.modifier not in self.members
        return (
            [Goal(quantity.modifier if is_extreme else "all", "angles")]
            if is_all or is_extreme
            else self.subject(quantity, 1)
        )

    def _name(self, quantity: Token) -> str:
        number = re.compile(r" ?\d\b").match(self.text, quantity.end) if quantity.words.endswith("∠") else None
        return quantity.letters or (number and number[0].strip()) or quantity.modifier or "one"


class Angles(Tale):
    def __init__(self, story: ParsedStory, rule: str) -> None:
        super().__init__(story)
        self.rule, self.group = rule, AngleGroup(story)

    def read(self) -> bool:
        script, group = self.story.script, self.group
        try:
            group.read()
        except Unplaced:
            return False
        counts = {quantity.count for quantity in script.mentioned if quantity.count > 1}
        is_pair = self.rule not in ("straight", "point") or bool(
            re.search("interior|allied|pair|同旁|邻补", group.text)
        )
        members = list(group.members.values())
        if counts - {len(members)} or len(members) < 2 or (is_pair and len(members) != 2):
            return False
        self.facts, self.relations = group.facts, group.relations
        if self.rule == "equal_angles":
            self.relations.append(same(*members))
        else:
            self.relations.append(Relation(WHOLE, total([member.node for member in members])))
            self.relations += [Relation(WHOLE, Number(str(SUMS[self.rule])))] if self.rule in SUMS else []
        is_plain = all(quantity.meaning in ("angle", "remote", "letter") for quantity in script.mentioned)
        is_whole_named = any(quantity.meaning == "exterior" for quantity in script.quantities)
        return is_plain and is_whole_named == (self.rule == "remote") and not script.relations and not self.amounts

    def sought(self, question: StoryQuestion) -> list[Goal]:
        goals = self.group.sought(question.quantity) if question.quantity else []
        if not goals or goals[0].quantity != "angles":
            return goals
        members = list(self.group.members.values())
        if goals[0].object == "all":
            return [member for member in members if member not in self.group.stated]
        sizes = [(tree and value_of(tree)) or 0 for tree in deduce(self.facts, self.relations, members)]
        return [members[sizes.index(min(sizes) if goals[0].object == "small" else max(sizes))]]

    def measure(self, power: int, question: StoryQuestion | None) -> Goal | None:
        return None


def angles(story: ParsedStory) -> Iterator[Tale]:
    script = story.script
    rules = {thing.meaning for thing in script.objects} | story.cues & {*SUMS, "equal_angles"}
    if any(quantity.meaning == "remote" for quantity in script.quantities):
        rules = rules - {"triangle"} | {"remote"}
    elif NEEDS_PARALLELS.search(story.problem.masked) and "parallel" not in story.cues:
        return
    if len(rules) == 1 and rules <= {*SUMS, "equal_angles", "remote"} and not script.marks:
        yield Angles(story, rules.pop())
