"""The search for the shortest tree from facts to a goal: forwards, backwards through `solve`, or with one unknown."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeAlias

from kg.formulas import FORMULAS
from solver.deducing.facts import Fact, Goal, Relation, filled, quantities_in
from solver.errors import InputError
from solver.problem import Problem
from solver.trees.checks import run_checks
from solver.trees.definitions import substitute
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Tree, X, has_unknown, is_call, size, walk

Known: TypeAlias = dict[Goal, Tree]
LONGEST = 60  # nodes; nobody would follow a longer tree
MOST_GUESSES = 8  # quantities tried as the unknown
ROUNDING = 0.02  # by this share two measurements of one thing may differ
UNDOING = {"+": "-", "-": "+", "*": "/", "/": "*"}
SMALLER = ("width", "leg_a", "side_a", "base_a", "diagonal_a")  # `solve` gives the least root, which suits these


def deduce(facts: Iterable[Fact], relations: Iterable[Relation], goals: Sequence[Goal]) -> list[Tree | None]:
    """The shortest tree for each goal, or None where the facts don't settle it.

    >>> from solver.deducing.facts import relations_of
    >>> from solver.trees.nodes import Number
    >>> facts = [Fact("tent", "diameter", Number("6")), Fact("tent", "height", Number("4"))]
    >>> print(*deduce(facts, relations_of("tent", "cone"), [Goal("tent", "slant")]))
    hypotenuse(circle_radius(6), 4)
    """
    stated = [fact.relation for fact in facts]
    rules = [*stated, *relations]
    known: Known = {}
    for relation in stated:
        if not relation.inputs:
            known.setdefault(relation.result, relation.expression)
    known = _spread(rules, known, goals)
    while not all(goal in known for goal in goals) and (found := _by_equation(stated, rules, known)):
        known = _spread(rules, known | found, goals)
    return [known.get(goal) for goal in goals]


def missing_fact(facts: Sequence[Fact], relations: Sequence[Relation], goal: Goal) -> Goal | None:
    """The one further quantity that would give the goal most directly, if one would."""
    rules = [*(fact.relation for fact in facts), *relations]
    given = {Goal(fact.object, fact.quantity): fact.tree for fact in facts if not quantities_in(fact.tree)}
    known = _spread(rules, given)
    inputs = dict.fromkeys(name for rule in rules for name in rule.inputs if name not in known and name != goal)
    reached = {name: _spread(rules, known | {name: name.node}, [goal]).get(goal) for name in inputs}
    sizes = {name: size(tree) for name, tree in reached.items() if tree}
    return min(sizes, key=sizes.__getitem__, default=None)


def contradicted(facts: Sequence[Fact], relations: Sequence[Relation], problem: Problem) -> Fact | None:
    """A fact to which the others give another value, such as a diameter of 12 beside a radius of 5."""
    plain = [fact for fact in facts if not quantities_in(fact.tree)]
    direct = [relation for relation in relations if not relation.penalty]
    for place, fact in enumerate(plain):
        others = {Goal(f.object, f.quantity): f.tree for f in plain[:place] + plain[place + 1 :]}
        goal = Goal(fact.object, fact.quantity)
        tree = _spread(direct, others, [goal]).get(goal)
        values = tree and _in_one_unit(tree, fact.tree, problem)
        if values and not math.isclose(*values, rel_tol=ROUNDING, abs_tol=1e-9):
            return fact
    return None


def value_of(tree: Tree) -> float | None:
    """In metres, so that values in unlike units compare. None if it fails a check."""
    with suppress(InputError):
        execution = Execution(tree, Problem())
        if all(check.passed for check in run_checks(execution)):
            return execution.values[0] * float(execution.targets[0].unit.size)
    return None


def _in_one_unit(first: Tree, second: Tree, problem: Problem) -> list[float] | None:
    with suppress(InputError):
        return Execution(Call("compare", (first, second)), Problem(pi=problem.pi)).values
    return None


def _spread(
    rules: Sequence[Relation], start: Known, goals: Sequence[Goal] = (), used: list[Relation] | None = None
) -> Known:
    """All that follows one step at a time, shortest first, or enough to have the goals. `used` gets the rules taken."""
    known, waiting = dict(start), list(rules)
    offers: dict[Goal, tuple[float, Tree, Relation]] = {}
    while not goals or not all(goal in known for goal in goals):
        blocked = []
        for rule in waiting:
            lacking = {name for name in (rule.result, *rule.inputs) if name not in known}
            if len(lacking) > 1:
                blocked.append(rule)
            elif lacking and (offer := _offer(rule, name := lacking.pop(), known)):
                offers[name] = min(offers.get(name, offer), offer, key=lambda one: one[0])
        if not offers:
            break
        waiting, best = blocked, min(offers, key=lambda name: offers[name][0])
        _, known[best], taken = offers.pop(best)
        if used is not None:
            used.append(taken)
    return known


def _offer(rule: Relation, sought: Goal, known: Known) -> tuple[float, Tree, Relation] | None:
    """What this rule makes of the one quantity that it lacks, and how long that is."""
    left, right = filled(rule.expression, known), known.get(rule.result, rule.result.node)
    if sought == rule.result and sought not in rule.inputs:
        tree: Tree | None = left
    elif not rule.backwards or (sought == rule.result and (has_unknown(left) or has_unknown(right))):
        return None
    else:
        tree = _isolated(left, right, sought)
    if tree is None or size(tree) > LONGEST or _is_negative_gap(rule, tree):
        return None
    return _length(tree) + (rule.penalty if sought != rule.result else 0), tree, rule


def _length(tree: Tree) -> float:
    """In nodes, except that using a formula backwards is hardly longer than using it forwards."""
    return size(tree) - 1.5 * sum(is_call(node, "solve") for _, node in walk(tree))


def _is_negative_gap(rule: Relation, tree: Tree) -> bool:
    """The table gives the gap between two sides both ways round, since it can't know which is the longer."""
    is_settled = not has_unknown(tree) and not quantities_in(tree)
    return rule.result.quantity == "overhang" and is_settled and (value_of(tree) or 0) <= 0


def _isolated(left: Tree, right: Tree, sought: Goal) -> Tree | None:
    """The sought quantity, from left = right. Arithmetic is undone, and a formula is solved."""
    holding = [place for place, part in enumerate(left.args) if sought in quantities_in(part)]
    is_one_sided = len(holding) == 1 and sought not in quantities_in(right)
    if left == sought.node and sought not in quantities_in(right):
        return right
    if is_one_sided and isinstance(left, Call) and left.name in UNDOING:
        place = holding[0]
        other = left.args[1 - place]
        rest = (
            Call(left.name, (other, right)) if place and left.name in "-/" else Call(UNDOING[left.name], (right, other))
        )
        return _isolated(left.args[place], rest, sought)
    if not (has_unknown(left) or has_unknown(right)):
        return Call("solve", (filled(left, {sought: X}), filled(right, {sought: X})))
    # An inner `solve` would capture the outer x, so open the formula instead.
    if is_one_sided and isinstance(left, Call) and left.name in FORMULAS:
        return _isolated(substitute(left.name, left.args), right, sought)
    return None


def _by_equation(stated: Sequence[Relation], rules: Sequence[Relation], known: Known) -> Known:
    """Call one quantity x, and look for a relation that the others then turn into an equation."""
    mentioned = [name for rule in stated for name in rule.inputs]
    near = [name for rule in rules if rule.result in known for name in rule.inputs]
    guesses = list(dict.fromkeys(name for name in [*mentioned, *near] if name not in known))[:MOST_GUESSES]
    found = [(guess, equation) for guess in guesses for equation in _equations(rules, known, guess)]
    found.sort(key=lambda item: (item[0] not in mentioned, size(item[1]) - 2 * (item[0].quantity in SMALLER)))
    return next(({guess: equation} for guess, equation in found[:12] if value_of(equation) is not None), {})


def _equations(rules: Sequence[Relation], known: Known, guess: Goal) -> Iterator[Tree]:
    used: list[Relation] = []
    assumed = _spread(rules, known | {guess: X}, used=used)
    for rule in rules:
        if rule not in used and all(name in assumed for name in (rule.result, *rule.inputs)):
            sides = filled(rule.expression, assumed), assumed[rule.result]
            if sides[0] != sides[1] and any(map(has_unknown, sides)) and sum(map(size, sides)) <= LONGEST:
                yield Call("solve", sides)
