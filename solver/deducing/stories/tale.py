"""What the stories about shapes share: each question is a shape's own quantity, or a measure times some amounts."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import partial

from kg.units import DIMENSIONS
from solver.deducing.facts import Fact, Goal, Relation
from solver.deducing.phrases import Tokens, only
from solver.deducing.search import contradicted, deduce, value_of
from solver.deducing.stories.amounts import Factor, Powers, balanced, factor_of, the_only
from solver.deducing.stories.story import ParsedStory, StoryQuestion, cues_in, power_of
from solver.trees.nodes import Call, Number, Tree, joined, numbers_in

POWERS = (1, 2, 3)
# What a question with no unit asks for, by the first of these cues that it has.
ASKED_BY_CUE = {
    "money": Powers(money=1),
    "mass": Powers(mass=1),
    "time": Powers(time=1),
    "far": Powers(1),
    "line": Powers(1),
    "turn": Powers(1),
    "ground": Powers(2),
    "cover": Powers(2),
    "round": Powers(1),
}
ENOUGH = re.compile(r"\b(?:need|buy|requir|order|purchas)|需|要|至少", re.I)
WHOLE_TURNS = re.compile(r"\b(?:complete|full|whole) [rtl]", re.I)
EACH_OF = re.compile(r"\beach of (?:the )?<n>|<n> [a-z]+ each\b", re.I)
AT_MOST = re.compile(r"\b(?:can|could)\b|能|可", re.I)


@dataclass(frozen=True)
class FactsSoFar:
    facts: list[Fact]
    goals: list[Goal]
    tree: Tree


class Tale(ABC):
    """One way of understanding a story. `read` tells whether it fits."""

    is_solid = False

    def __init__(self, story: ParsedStory) -> None:
        self.story = story
        self.facts: list[Fact] = []
        self.relations: list[Relation] = []
        self.amounts = list(story.amounts)
        self.pieces: list[Goal] = []  # the size of each of the things that are counted, such as a tile's area

    @abstractmethod
    def read(self) -> bool: ...

    @abstractmethod
    def sought(self, question: StoryQuestion) -> list[Goal]:
        """The shape's own quantities that a question names, if it names any."""

    @abstractmethod
    def measure(self, power: int, question: StoryQuestion | None) -> Goal | None:
        """The length, area or volume that a question is about; with no question, the one that the amounts give."""

    def working(self) -> FactsSoFar | None:
        """The amounts may all apply to the answer, or all give a measure; or a size gives one, and the rest apply."""
        if not self.read() or contradicted(self.facts, self.relations, self.story.problem):
            return None
        sizes = [amount for amount in self.amounts if power_of(amount)]
        if len(sizes) > 1 or sum(amount.meaning == "share" for amount in self.amounts) > 1:
            return None
        splits = [[], self.amounts, sizes][: 1 + bool(self.amounts) + (0 < len(sizes) < len(self.amounts))]
        for giving in splits:
            given = self._given_by(giving) if giving else []
            if giving and not given:
                continue
            facts, applied = self.facts + given, [amount for amount in self.amounts if amount not in giving]
            trees = [tree for question in self.story.questions for tree in self._answers(question, facts, applied)]
            answers = [tree for tree in trees if tree]
            if len(answers) == len(trees) and self._uses_all(joined(answers)):
                return FactsSoFar(facts, [Goal("story", str(place)) for place in range(len(answers))], joined(answers))
        return None

    def _uses_all(self, tree: Tree) -> bool:
        """A height may be spare, as when the ground that a tank covers is asked for; but a ribbon may wind up it."""
        story = self.story
        spare = {s.parts[-1].tree for s in story.script.statements if s.parts[0].meaning in ("height", "depth")}
        spare = spare if self.is_solid and not {"line", "turn"} <= story.cues else set()
        needed = {given.leaf for given in story.problem.givens if not given.in_words and given.leaf not in spare}
        needed |= {amount.tree for amount in story.amounts if isinstance(amount.tree, Number)}
        return needed <= set(numbers_in(tree)) and value_of(tree) is not None

    def _factors(self, amounts: Tokens, is_counted: bool = False) -> list[Factor] | None:
        sizes = deduce(self.facts, self.relations, self.pieces) if self.pieces else []
        pieces = [
            Factor(size, (Powers(2 if goal.quantity == "area" else 3, things=-1),))
            for goal, size in zip(self.pieces, sizes, strict=True)
            if size
        ]
        each = [is_counted or "each" in cues_in(self.story.clause_at(amount.place)) for amount in amounts]
        return (
            [*pieces, *map(partial(factor_of, is_alone=len(self.amounts) == 1), amounts, each)] if all(sizes) else None
        )

    def _readings(self, power: int, amounts: Tokens, target: Powers) -> list[Powers]:
        """A measure may be that of one turn, or of one of several things."""
        kinds = {amount.meaning for amount in amounts}
        if "turns" in kinds or target.turns:
            return [Powers(power, turns=-1)] if power == 1 or "wheel" in self.story.cues else []
        if self.pieces:
            return [Powers(power)]
        if "count" in kinds and self._are_several():
            return [Powers(power, things=-1)]
        return [Powers(power), *[Powers(power, things=-1)] * (target.things == 1 and "count" not in kinds)]

    def _are_several(self) -> bool:
        """Whether the count is of the shape itself: "8 pillars, each of radius 1 m"."""
        story = self.story
        measured = (cues_in(story.clause_at(statement.place)) for statement in story.script.statements)
        counts = [amount.end for amount in story.amounts if amount.meaning == "count"]
        named = story.script.objects + story.script.statements * (story.problem.language == "zh")
        is_named = any(0 <= thing.place - end <= 1 for thing in named for end in counts)
        return is_named or "alike" in story.cues or any("each" in cues for cues in measured)

    def _given_by(self, amounts: Tokens) -> list[Fact]:
        """The one measure that these amounts settle: a fence's cost and its price give the perimeter."""
        known = {Goal(fact.object, fact.quantity) for fact in self.facts}
        found = [
            Fact(*goal, tree)
            for power in POWERS
            if (goal := self.measure(power, None)) and goal not in known
            for reading in self._readings(power, amounts, Powers())
            for tree in balanced(self._factors(amounts) or [], reading)
        ]
        is_clear = (
            the_only([fact.tree for fact in found]) and not deduce(self.facts, self.relations, [Goal(*found[0][:2])])[0]
        )
        return found[:1] if is_clear else []

    def _answers(self, question: StoryQuestion, facts: list[Fact], amounts: Tokens) -> list[Tree | None]:
        if goals := self.sought(question):
            if any(fact[:2] in goals and not fact.relation.inputs for fact in facts):
                return [None]  # nobody asks for what they have just said
            name = question.quantity.meaning if question.quantity else ""
            if "total" in question.cues and name in ("length", "edge", "side"):
                return [None]  # of several edges, then, or of several things
            return [self._scaled(tree, question, amounts) for tree in deduce(facts, self.relations, goals)]
        if not (target := self._target(question)):
            return [None]
        tree = self._reckoned(question, target, facts, amounts)
        is_first_step = len(self.story.questions) > 1 and question is not self.story.questions[-1]
        counts = [amount for amount in amounts if amount.meaning]  # a price is for a later question
        return [tree or (self._reckoned(question, target, facts, counts) if is_first_step else None)]

    def _scaled(self, tree: Tree | None, question: StoryQuestion, amounts: Tokens) -> Tree | None:
        """The total area of 8 pillars; the volume of the water in a tank that is half full."""
        name = question.quantity.meaning if question.quantity else ""
        is_total = "total" in question.cues and self._are_several() and name in ("area", "lateral", "surface", "volume")
        for amount in amounts:
            is_share = amount.meaning == "share" and name == "volume" and "fill" in question.cues
            if tree and amount.tree and (is_share or (is_total and amount.meaning == "count")):
                tree = Call("*", (tree, amount.tree))
        return tree

    def _reckoned(self, question: StoryQuestion, target: Powers, facts: list[Fact], amounts: Tokens) -> Tree | None:
        is_size = target == Powers(target.length)
        factors = self._factors(amounts, is_counted=target.things == 1)
        if factors is None or (is_size and any(map(power_of, amounts))):
            return None
        if target.things == 1 and not self.pieces and any(amount.meaning == "count" for amount in amounts):
            return None  # cubes to a tray, and trays to a jug: the units can't tell two kinds of thing apart
        if "turn" in question.cues and not (question.counts_turns or only(question.clause, "a")) and amounts:
            return None  # it may ask about one lap of the several
        found: list[Tree] = []
        has_speed = any(powers[:3] == (1, 0, -1) for factor in factors for powers in factor.readings)
        for power in POWERS[: 1 if has_speed else None]:
            goal, readings = self.measure(power, question), tuple(self._readings(power, amounts, target))
            if not goal or not any(balanced([Factor(goal.node, readings), *factors], target)):
                continue
            is_said = not factors and any(fact[:2] == goal for fact in facts)
            if not is_said and (size := deduce(facts, self.relations, [goal])[0]):
                found += balanced([Factor(size, readings), *factors], target)
        if target == Powers(turns=1) and (turns := the_only(found)):
            words = self.story.problem.words_at(question.asked.span or (0, 0))
            way = "floor" if WHOLE_TURNS.search(words) else "ceil" if "至少" in words else ""
            return Call(way, (turns,)) if way else turns
        if target.things != 1:
            return the_only(found)
        count = the_only([tree for tree in found if (value_of(tree) or 0) >= 1])
        return count and self._whole(count, question)

    def _whole(self, count: Tree, question: StoryQuestion) -> Tree | None:
        """Tins are bought whole, and only whole trees can be planted. Tiles that must be cut are left alone."""
        problem, value = self.story.problem, value_of(count) or 0
        if abs(value - round(value)) < 1e-6:
            return count
        words = problem.words_at(question.asked.span or (0, 0))
        is_enough, is_at_most = bool(ENOUGH.search(words)), bool(AT_MOST.search(words))
        if is_enough == is_at_most or self.pieces or problem.rounding:
            return None
        return Call("ceil" if is_enough else "floor", (count,))

    def _target(self, question: StoryQuestion) -> Powers | None:
        asked, cues = question.asked, question.cues
        blanks = {token.words for token in only(question.clause, "_")}
        if question.counts_turns:
            return Powers(time=-asked.unit.is_rate, turns=1)
        if asked.kind == "count" and not asked.unit.dimension.length:
            return Powers.of(asked.unit.dimension)._replace(things=1)
        if asked.unit.powers or asked.kind in DIMENSIONS:
            powers = Powers.of(asked.unit.dimension if asked.unit.powers else DIMENSIONS[asked.kind])
        elif question.quantity:
            powers = Powers(2)  # the area of a solid
        elif asked.kind or asked.form or "几" in blanks:
            return None
        elif "多大" in blanks:
            powers = Powers(2 + (self.is_solid and bool(cues & {"space", "fill"})))
        else:
            if {"cover", "round"} <= cues and not (self.is_solid or cues & {"line", "far"}):
                return None
            by_cue = [powers for cue, powers in ASKED_BY_CUE.items() if cue in cues]
            is_bulk = "space" in cues or ("fill" in cues and self.is_solid)
            powers = by_cue[0] if by_cue else Powers(2 + self.is_solid) if is_bulk else Powers()
        if max(powers) <= 0:
            return None
        is_of_each = "each" in cues and not asked.unit.is_rate and any(a.meaning == "count" for a in self.amounts)
        if is_of_each and self._are_several():
            # In "the cost for 8 pillars, each of radius 1 m", the "each" belongs to the measurement.
            return powers if only(question.clause, "q") else None
        if is_of_each and EACH_OF.search(self.story.problem.masked):
            return None  # each has a shape of their own, so nothing is shared out
        return powers._replace(things=-1) if is_of_each else powers
