"""Deduction from a problem's words: its facts and goals, the tree that they give, and the words left over."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle

from kg.formulas import FORMULAS
from kg.objects import OBJECTS
from kg.tables import Words
from solver.deducing.arithmetic import bare_sum
from solver.deducing.coordinates import Points
from solver.deducing.facts import Fact, Goal
from solver.deducing.lettered import LetteredFigure
from solver.deducing.one_object import OneObject, kinds_for
from solver.deducing.phrases import only
from solver.deducing.scene import Scene, Unplaced
from solver.deducing.search import contradicted, deduce, missing_fact, value_of
from solver.deducing.statements import Script, script_of
from solver.deducing.stories.story import twists_in
from solver.deducing.stories.telling import told
from solver.deducing.tokens import FUNCTIONS
from solver.problem import Problem
from solver.trees.nodes import Number, Tree, joined, numbers_in

MOST_FACTS = 3  # of a shape that is said to lack one
ARGUMENT_NAMES = {slot.quantity: slot.label for formula in reversed(FORMULAS.values()) for slot in formula.arguments}


@dataclass(frozen=True)
class Account:
    """What rules make of a problem. With nothing left over, every number and mathematical word has its place."""

    left_over: tuple[str, ...] = ()
    story: tuple[str, ...] = ()  # words that are not mathematical, as far as the lexicon knows
    names: tuple[tuple[Number, str], ...] = ()  # what the words call each number, where they call it anything
    facts: tuple[Fact, ...] = ()
    goals: tuple[Goal, ...] = ()
    tree: Tree | None = None
    is_implied: bool = False  # the shape, or what is asked for, is not named
    shape: str = ""  # of the one object that the text names
    missing: Words | None = None  # a measurement without which there is no tree
    contradiction: Fact | None = None  # a fact that the others rule out
    is_unordered: bool = False  # one plural asks for all of its answers
    is_bare_sum: bool = False  # there is nothing to understand, so it needs no second opinion

    @property
    def is_complete(self) -> bool:
        return not self.left_over and bool(self.goals)

    @property
    def is_literal(self) -> bool:
        """Complete, with no story that could hide a second object or a further fact."""
        return self.is_complete and not self.story and not self.is_implied


def account_for(problem: Problem) -> Account:
    """
    >>> from solver.reading.reader import read_problem
    >>> print(account_for(read_problem("A cone is 6 cm across and 4 cm high. Find its slant height.")).tree)
    hypotenuse(circle_radius({6}[cm]), {4}[cm])
    """
    if tree := bare_sum(problem):
        return Account(goals=(Goal("sum", "value"),), tree=tree, is_bare_sum=True)
    account = _word_for_word(problem)
    is_settled = account.is_literal or (account.is_complete and account.tree)
    if is_settled or not (working := told(problem)):
        return account
    # A story is never literal, so it names no missing fact and calls no shape impossible.
    return replace(
        Account(story=account.story + account.left_over, names=account.names, shape=account.shape, is_implied=True),
        facts=tuple(working.facts),
        goals=tuple(working.goals),
        tree=working.tree,
    )


def _word_for_word(problem: Problem) -> Account:
    script = script_of(problem)
    left_over = tuple(token.words for token in script.left_over + twists_in(script.story, problem))
    story = tuple(dict.fromkeys(token.words.lower() for token in script.story))
    names = tuple(_names(script))
    shapes = {OBJECTS[thing.meaning].shape for thing in script.objects}
    shape = shapes.pop() if len(shapes) == 1 else ""
    accounts, unplaced = [], [thing.words for thing in script.objects]
    for scene in _scenes(script, problem):
        try:
            scene.read()
        except Unplaced as error:
            unplaced = [error.token.words]
            continue
        tree, facts = _tree_of(scene), tuple(scene.facts)
        missing = _missing(scene) if not tree and not left_over else None
        contradiction = contradicted(facts, scene.relations, problem) if not left_over else None
        if tree and not (left_over or contradiction) and (spare := _disagreeing(scene, tree)):
            return Account((str(spare.tree),), story, names, shape=shape)
        is_unordered = len(script.asked) == 1 and not isinstance(scene, Points)
        accounts.append(
            Account(
                left_over,
                story,
                names,
                facts,
                tuple(scene.goals),
                tree,
                scene.is_implied,
                shape,
                missing,
                contradiction,
                is_unordered,
            )
        )
        if tree and not contradiction and value_of(tree) is not None:
            return accounts[-1]
    return accounts[0] if accounts else Account((*left_over, *unplaced), story, names, shape=shape)


def _names(script: Script) -> Iterator[tuple[Number, str]]:
    for statement in script.statements:
        quantities, values = (only(list(statement.parts), code) for code in "qn")
        if statement.meaning == "list" and len(quantities) in (1, len(values)):
            for quantity, value in zip(cycle(quantities), values):
                if isinstance(value.tree, Number):
                    yield value.tree, quantity.meaning


def _scenes(script: Script, problem: Problem) -> Iterator[Scene]:
    if script.points or any(part.code == "c" for statement in script.statements for part in statement.parts):
        yield Points(script)
        return
    yield from (OneObject(script, problem, kind, is_implied) for kind, is_implied in kinds_for(script))
    if any(q.letters or q.meaning in FUNCTIONS for q in script.quantities):
        yield LetteredFigure(script)


def _tree_of(scene: Scene) -> Tree | None:
    wanted = [one for goal in scene.goals for one in (scene.extremes[goal][1] if goal in scene.extremes else [goal])]
    trees = _deduced(scene.facts, scene, wanted) or _at_any_scale(scene, wanted)
    if not trees:
        return None
    for goal, (extreme, family) in scene.extremes.items():
        ranked = sorted((trees[member] for member in family), key=lambda tree: value_of(tree) or 0)
        trees[goal] = ranked[0 if extreme == "small" else -1]
    return joined([trees[goal] for goal in scene.goals])


def _disagreeing(scene: Scene, tree: Tree) -> Fact | None:
    """An unused fact that would give another answer, as a rounded apothem does beside a polygon's side."""
    used, goals = set(numbers_in(tree)), scene.goals
    spare = [
        fact for fact in scene.facts if isinstance(fact.tree, Number) and fact.tree.given and fact.tree not in used
    ]
    if not spare or len(goals) != 1 or not isinstance(scene, OneObject):
        return None
    for rule in scene.relations:
        if rule.result == goals[0] and any(fact[:2] in rule.inputs for fact in spare):
            others = [other for other in scene.relations if other is rule or other.result != rule.result]
            second = deduce(scene.facts, others, goals)[0]
            if second and not math.isclose(value_of(second) or 0, value_of(tree) or 0, rel_tol=1e-6):
                return spare[0]
    return None


def _deduced(facts: list[Fact], scene: Scene, goals: list[Goal]) -> dict[Goal, Tree]:
    """A tree for each goal, or nothing."""
    found = deduce(facts, scene.relations, goals) if goals else []
    return {goal: tree for goal, tree in zip(goals, found, strict=True) if tree} if all(found) else {}


def _at_any_scale(scene: Scene, goals: list[Goal]) -> dict[Goal, Tree]:
    """From AD : DB = 2 : 3, take AD as 2 and DB as 3, if the answers are the same for 4 and 6."""
    shares = {goal for fact in scene.facts for goal in fact.relation.inputs if goal.quantity == "ratio"}
    if len(shares) != 1:
        return {}
    share = shares.pop()
    plain = [fact._replace(tree=fact.tree.args[0]) if share in fact.relation.inputs else fact for fact in scene.facts]
    once, twice = _deduced(plain, scene, goals), _deduced([*scene.facts, Fact(*share, Number("2"))], scene, goals)
    values = [(value_of(tree), value_of(twice.get(goal, tree))) for goal, tree in once.items()]
    return once if twice and all(a and b and math.isclose(a, b) for a, b in values) else {}


def _missing(scene: Scene) -> Words | None:
    """Only for one object: its relations are all in the table, and those of a lettered figure may not be."""
    if not isinstance(scene, OneObject) or len(scene.goals) != 1:
        return None
    if len(scene.facts) > MOST_FACTS or any(one.meaning == "sum" for one in scene.script.statements):
        return None  # the sum of a trapezoid's bases, or its four sides, settle more than the table knows
    goal = missing_fact(scene.facts, scene.relations, scene.goals[0])
    return goal and ARGUMENT_NAMES.get(re.sub(r"_(?:[abc]|\d+)$", "", goal.quantity))
