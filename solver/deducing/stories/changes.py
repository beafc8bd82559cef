"""A shape before and after one of its measures is changed."""

from collections.abc import Iterator
from dataclasses import replace

from solver.deducing.facts import Fact, Goal, relations_of
from solver.deducing.one_object import OneObject
from solver.deducing.phrases import Tokens, only
from solver.deducing.stories.story import CHANGES, ParsedStory, StoryQuestion, power_of
from solver.deducing.stories.tale import Tale
from solver.deducing.stories.things import LINKS, things_in
from solver.deducing.theorems import rule, same
from solver.deducing.tokens import Token
from solver.trees.nodes import Number

# The measures that settle each kind of shape. Those that the story doesn't change stay as they were.
SETTLED_BY = {
    "square": "side",
    "rectangle": "length width",
    "triangle": "base height",
    "parallelogram": "base height",
    "circle": "radius",
    "cube": "edge",
    "cuboid": "length width height",
    "cylinder": "radius height",
    "cone": "radius height",
    "sphere": "radius",
}
FORMS = {"grow": "old + n", "shrink": "old - n", "grow%": "old * (1 + n)", "shrink%": "old * (1 - n)"}


def _new(goal: Goal) -> Goal:
    return Goal("new", goal.quantity)


class Changed(Tale):
    def __init__(self, story: ParsedStory, thing: OneObject) -> None:
        super().__init__(story)
        self.thing, self.facts = thing, list(thing.facts)
        self.relations = [*thing.relations, *relations_of("new", thing.kind.name)]

    def read(self) -> bool:
        story, settling = self.story, SETTLED_BY.get(self.thing.kind.name, "").split()
        changed = [goal.quantity for amount in story.amounts for goal in self._change(amount)]
        is_all_read = len(changed) >= len(story.amounts) and len(set(changed)) == len(changed) and all(changed)
        kept = [name for name in settling if name not in changed and (name, True) != ("radius", "diameter" in changed)]
        if len(kept) == len(settling) == 1:
            kept = []  # a new circumference makes a new radius
        self.relations += [same(Goal("new", name), self.thing.own(name)) for name in kept]
        self.amounts = []
        is_old = all(statement.place < story.amounts[0].place for statement in story.script.statements)
        is_alone = not story.cues & (LINKS | {"path", "thing", "piece", "round"}) - {*CHANGES, "old"}
        return is_all_read and is_old and is_alone and len(kept) < len(settling)

    def _change(self, amount: Token) -> list[Goal]:
        """Say what this number does to the quantities that stand before it, and give those."""
        leaf, quantities = amount.tree, _changed_by(self.story, amount)
        families = [self.thing.slots.family(quantity) for quantity in quantities]
        if amount.meaning not in CHANGES or not isinstance(leaf, Number) or {len(f) for f in families} != {1}:
            return [Goal("", "")]
        if not power_of(amount) and not (leaf.is_percent and amount.meaning != "become"):
            return [Goal("", "")]
        goals = [self.thing.own(family[0]) for family in families]
        for goal in goals:
            if amount.meaning == "become":
                self.facts.append(Fact(*_new(goal), leaf))
            else:
                form = FORMS[amount.meaning + "%" * leaf.is_percent]
                self.facts.append(Fact(*_new(goal), rule(goal, form, old=goal, n=leaf).expression))
        return goals

    def sought(self, question: StoryQuestion) -> list[Goal]:
        cues = question.cues
        if (
            not question.quantity
            or question.asked.kind == "percent"
            or question.quantity not in self.thing.script.asked
        ):
            return []
        goals = self.thing.sought(question.quantity)
        if cues & {"grow", "shrink"} and not only(question.clause, "a"):
            form = "new - old" if "grow" in cues else "old - new"
            gaps = [Goal("change", goal.quantity) for goal in goals]
            self.relations += [
                rule(gap, form, False, old=goal, new=_new(goal)) for gap, goal in zip(gaps, goals, strict=True)
            ]
            return gaps
        return goals if "old" in cues else list(map(_new, goals)) if cues & {"new", "become"} else []

    def measure(self, power: int, question: StoryQuestion | None) -> Goal | None:
        return None


def _changed_by(story: ParsedStory, amount: Token) -> Tokens:
    """The last quantity before it in its clause; or the last two, in "the length and the width are each increased"."""
    before = [token for token in story.clause_at(amount.place) if token.place < amount.place]
    start = max((token.place for token in only(before, "a")), default=-1)
    before = [token for token in before if token.place > start]
    named = only(before, "q")
    if len(named) == 2 and "q&q" in "".join(token.code for token in before):
        return named if only(before, "m") and not only(before, "n") else []
    is_compound = len(named) == 2 and "qq" in "".join(token.code for token in before)
    return [min(named, key=lambda one: one.meaning in ("length", "base"))] if len(named) == 1 or is_compound else []


def changes(story: ParsedStory) -> Iterator[Tale]:
    if any(amount.meaning in CHANGES for amount in story.amounts):
        named = [quantity for amount in story.amounts for quantity in _changed_by(story, amount)]
        mentioned = [
            q
            for q in story.script.mentioned
            if not any(abs(q.place - one.place) <= 2 or q.meaning == one.meaning for one in named)
        ]
        yield from (
            Changed(story, thing) for thing in things_in(story, replace(story.script, mentioned=mentioned), "old")
        )
