"""The readings of an unsure problem as plans to choose from, each headed by the point on which it differs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kg.formulas import SHAPES
from kg.tables import Words
from solver.deciding.audit import audit
from solver.deducing.account import account_for
from solver.explaining.naming import gist, node_name, sentence_case, slot_at, slot_of_unknown
from solver.explaining.outline import outline, said_at
from solver.explaining.story import Story
from solver.solution import Reading, Solution
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Number, Path, Tree, is_call, node_at, size, walk
from solver.trees.queries import formula_of, formulas_in

ONE_SHARE = Words("one of {count} equal parts", "平均分成{count}份后的一份")
WHOLE = Words("the whole thing", "整个")
ROUNDINGS = {"ceil": Words("round up", "进一"), "floor": Words("round down", "去尾")}
NOT_ROUNDED = Words("no rounding", "不取整")
ROLE = Words("{number} is the {role}", "{number}是{role}")
COMMA, EITHER = Words(", ", "，"), Words("{most}, or {last}?", "{most}，还是{last}？")
SEMICOLON = Words("; ", "；")
ANY_PLAN = Words("Which plan fits the problem?", "哪个思路符合题意？")
ONE_PLAN = Words("Does this plan fit the problem?", "这个思路符合题意吗？")
LONGEST_HEADLINE = 60  # characters; past that, the plans themselves are quicker to read
EVERYDAY_SHAPES = ("square", "rectangle", "cuboid")  # a story needn't name these

Trait = Callable[[Execution], str]  # one thing to say about a reading; empty where it doesn't apply


@dataclass(frozen=True)
class Plan:
    reading: Reading
    headline: str  # empty if no few words tell it from the others
    lines: list[str]


def plans_of(solution: Solution) -> list[Plan]:
    """The best reading, and those of the others that a teacher might offer."""
    best, *others = solution.readings
    readings = [best, *(other for other in others if is_worth_offering(other.execution, best.execution))]
    headlines = _headlines([reading.execution for reading in readings]) if len(readings) > 1 else []
    if len(set(headlines)) < len(readings) or not all(0 < len(line) <= LONGEST_HEADLINE for line in headlines):
        headlines = [""] * len(readings)
    return [Plan(one, line, outline(one.execution)) for one, line in zip(readings, headlines, strict=True)]


def question_between(plans: Sequence[Plan]) -> str:
    """Such as "One of 8 equal parts, or the whole thing?"."""
    language = plans[0].reading.problem.language
    *most, last = (plan.headline for plan in plans)
    if not last:
        return (ANY_PLAN if most else ONE_PLAN).say(language)
    between = SEMICOLON if any(COMMA.say(language) in plan.headline for plan in plans) else COMMA
    return sentence_case(EITHER.say(language, most=between.say(language).join(most), last=last))


def is_worth_offering(other: Execution, best: Execution) -> bool:
    """Not if it brings in a shape that nothing suggests, or has a fault that the best reading doesn't."""
    shapes = {formula.shape for formula in formulas_in(other.tree)} - {f.shape for f in formulas_in(best.tree)}
    named = {name for name, shape in SHAPES.items() if shape.cues.search(other.problem.text)}
    is_far_fetched = bool(shapes - (named or set(EVERYDAY_SHAPES)))
    return not is_far_fetched and size(other.tree) <= 2 * size(best.tree) + 2 and _faults(other) <= _faults(best)


def _faults(execution: Execution) -> set[str]:
    faults = {found.code for found in audit(execution, account_for(execution.problem)) if not found.passed}
    slots = [[part for part in node.args if _is_given(part)] for _, node in walk(execution.tree) if formula_of(node)]
    own = {
        "one number in two slots": any(len(set(leaves)) < len(leaves) for leaves in slots),
        "a shape added to itself": any(
            is_call(node, "+") and formula_of(node.args[0]) and node.args[0] == node.args[1]
            for _, node in walk(execution.tree)
        ),
        "units that clash": bool(execution.clashes),
        "below zero": any(value < 0 for value in execution.values),
    }
    return faults | {fault for fault, is_there in own.items() if is_there}


def _is_given(node: Tree) -> bool:
    return isinstance(node, Number) and node.given


def _headlines(executions: list[Execution]) -> list[str]:
    """What tells each reading from the others. Those that agree on a broad point are then told apart in turn."""
    leaves = [given.leaf for given in executions[0].problem.givens]
    for trait in (_finds, _share, _rounding, *map(_role, leaves)):
        values = [trait(execution) for execution in executions]
        if all(values) and len(set(values)) > 1:
            for value in set(values):
                group = [at for at, other in enumerate(values) if other == value]
                finer = _headlines([executions[at] for at in group]) if len(group) > 1 else [value]
                for at, headline in zip(group, finer, strict=True):
                    values[at] = headline
            return values
    fork = _fork([execution.tree for execution in executions])
    return [said_at(execution, fork) for execution in executions]


def _fork(trees: list[Tree], path: Path = ()) -> Path:
    """The smallest part that holds all their differences, short of a lone number in a sum."""
    nodes = [node_at(tree, path) for tree in trees]
    if not isinstance(first := nodes[0], Call) or not all(is_call(node, first.name) for node in nodes):
        return path
    places = [at for at in range(len(first.args)) if len({node.args[at] for node in nodes}) > 1]
    is_telling = len(places) == 1 and (formula_of(first) or all(node.args[places[0]].args for node in nodes))
    return _fork(trees, (*path, places[0])) if is_telling else path


def _whole_of(execution: Execution) -> Path | None:
    """Where the reading's formula is, if it is the answer itself or is only shared out equally."""
    tree = execution.tree
    is_shared = is_call(tree, "/") and isinstance(tree.args[1], Number) and not tree.args[1].unit.powers
    return () if formula_of(tree) else (0,) if is_shared and formula_of(tree.args[0]) else None


def _finds(execution: Execution) -> str:
    """What is measured, apart from how much of it."""
    tree, path, language = execution.tree, _whole_of(execution), execution.problem.language
    if path is not None and (formula := formula_of(node_at(tree, path))):
        return formula.plain.say(language)
    return gist(execution) if is_call(tree, "solve") and slot_of_unknown(tree) else ""


def _share(execution: Execution) -> str:
    path, language = _whole_of(execution), execution.problem.language
    if path is None:
        return ""
    return ONE_SHARE.say(language, count=node_name(execution.tree.args[1], language)) if path else WHOLE.say(language)


def _rounding(execution: Execution) -> str:
    found = (words for name, words in ROUNDINGS.items() for _, node in walk(execution.tree) if is_call(node, name))
    return next(found, NOT_ROUNDED).say(execution.problem.language)


def _role(leaf: Number) -> Trait:
    def trait(execution: Execution) -> str:
        tree, language, story = execution.tree, execution.problem.language, Story(execution)
        paths = [path for path, node in walk(tree) if node == leaf]
        roles = (slot.label.say(language) if (slot := slot_at(tree, at)) else story.own_name(at) for at in paths)
        role = next(filter(None, roles), "")
        return role and ROLE.say(language, number=node_name(leaf, language), role=role)

    return trait
