"""What every way of understanding a problem shares: turning its statements into facts, and its questions into goals."""

from abc import ABC, abstractmethod
from functools import reduce

from solver.deducing.facts import Fact, Goal, Relation, filled
from solver.deducing.phrases import only
from solver.deducing.statements import Script, reference
from solver.deducing.tokens import Token
from solver.trees.nodes import Call, Number, Tree


class Unplaced(Exception):
    """These words have no place in the scene."""

    def __init__(self, token: Token) -> None:
        super().__init__(token.words)
        self.token = token


def total(terms: list[Tree]) -> Tree:
    return reduce(lambda a, b: Call("+", (a, b)), terms)


class Scene(ABC):
    """One way of understanding a script. `read` raises Unplaced if it doesn't fit."""

    is_implied = False  # the text doesn't name its shape, or what it asks for

    def __init__(self, script: Script) -> None:
        self.script = script
        self.facts: list[Fact] = []
        self.relations: list[Relation] = []
        self.goals: list[Goal] = []
        self.extremes: dict[Goal, tuple[str, list[Goal]]] = {}  # goals that are the smallest or largest of several

    @abstractmethod
    def subject(self, quantity: Token, count: int) -> list[Goal]:
        """The quantities that a statement's subject names. `count` is how many values it has, or 0 if that is open."""

    @abstractmethod
    def sought(self, quantity: Token) -> list[Goal]:
        """The quantities that a question names."""

    def read(self) -> None:
        for statement in self.script.statements:
            self.state(statement)
        self.goals = [goal for quantity in self.script.asked for goal in self.sought(quantity)]
        # Nobody asks twice, or for what they have just said: two things have been taken for one.
        if self.goals and (set(self.stated) >= set(self.goals) or len(set(self.goals)) < len(self.goals)):
            raise Unplaced(self.script.asked[0])
        if any(fact[:2] in fact.relation.inputs for fact in self.facts):
            raise Unplaced(self.script.statements[-1])  # "its area is twice the area of…" speaks of two things
        values = {(fact.object, fact.quantity, fact.tree.key) for fact in self.facts if isinstance(fact.tree, Number)}
        if len(values) > len({value[:2] for value in values}):
            raise Unplaced([*self.script.statements, *self.script.points][-1])

    @property
    def stated(self) -> list[Goal]:
        """The quantities that are given outright."""
        return [Goal(fact.object, fact.quantity) for fact in self.facts if not fact.relation.inputs]

    def know(self, goal: Goal, tree: Tree) -> None:
        self.facts.append(Fact(*goal, tree))

    def state(self, statement: Token) -> None:
        parts = list(statement.parts)
        quantities, values = only(parts, "q"), [token.tree for token in only(parts, "n") if token.tree]
        if not values:
            raise Unplaced(statement)
        spare = len(values) - len(quantities) if statement.meaning in ("list", "ratio") else -1
        plural = next((q for q in quantities if q.is_plural), quantities[-1])
        goals = [goal for q in quantities for goal in self.subject(q, 1 + spare if q is plural else int(spare >= 0))]
        others = {reference(token): self.subject(token, 1)[0].node for token in only(parts, "f")}
        values = [filled(tree, others) for tree in values]
        own = Goal(f"statement {statement.place}", statement.meaning)
        if statement.meaning == "sum" and len(goals) > 1:
            self.know(own, values[0])
            self.relations.append(Relation(own, total([goal.node for goal in goals])))
            return
        if statement.meaning in ("difference", "subtraction") and len(goals) == 2:
            # Of a pair that the words don't tell apart, the last is the larger, as everywhere.
            smaller, larger = goals if statement.meaning == "difference" and len(quantities) == 1 else goals[::-1]
            self.know(larger, Call("+", (smaller.node, values[0])))
            return
        values = values * len(goals) if statement.meaning == "each" else values
        if len(goals) != len(values) or statement.meaning not in ("list", "each", "ratio"):
            raise Unplaced(statement)
        for goal, tree in zip(goals, values, strict=True):
            self.know(goal, Call("*", (tree, own.node)) if statement.meaning == "ratio" else tree)
