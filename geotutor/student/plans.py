"""The readings of an unsure problem as plans to choose from, each headed by the point on which it differs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kg.formulas import OPERATORS, SHAPES
from kg.tables import Words
from solver.deciding.audit import audit
from solver.deducing.account import account_for
from solver.explaining.final_answers import labels_of
from solver.explaining.naming import gist, node_name, sentence_case, slot_at
from solver.explaining.outline import outline
from solver.explaining.story import Story
from solver.solution import Reading, Solution
from solver.trees.execution import Execution
from solver.trees.nodes import Number, Path, Tree, is_call, node_at, numbers_in, size, walk
from solver.trees.queries import formula_of, formulas_in

ONE_SHARE = Words("one of {count} equal parts", "平均分成{count}份后的一份")
WHOLE = Words("the whole thing", "整个")
ROUNDINGS = {"ceil": Words("round up", "进一"), "floor": Words("round down", "去尾")}
NOT_ROUNDED = Words("no rounding", "不取整")
ROLE = Words("{number} is the {role}", "{number}是{role}")
USED, UNUSED = Words("using {number}", "用到{number}"), Words("leaving out {number}", "不用{number}")
SHAPE = Words("as a {shape}", "看作{shape}")
LAST = Words("{doing} at the end", "最后{doing}")
COMMA, EITHER = Words(", ", "，"), Words("{most}, or {last}?", "{most}，还是{last}？")
SEMICOLON = Words("; ", "；")
ANY_PLAN = Words("Which plan fits the problem?", "哪个思路符合题意？")
ONE_PLAN = Words("Does this plan fit the problem?", "这个思路符合题意吗？")
EVERYDAY_SHAPES = ("square", "rectangle", "cuboid")  # a story needn't name these

Trait = Callable[[Execution], str]  # one thing to say about a reading; empty where it doesn't apply


@dataclass(frozen=True)
class Plan:
    reading: Reading
    headline: str
    lines: list[str]


def plans_of(solution: Solution) -> list[Plan]:
    """The best reading, and those of the others that a teacher might offer."""
    best, *others = solution.readings
    readings = [best, *(other for other in others if is_worth_offering(other.execution, best.execution))]
    executions, language = [reading.execution for reading in readings], solution.problem.language
    differences = _differences(executions, _traits(solution))
    return [
        Plan(reading, COMMA.say(language).join(said) or _finds(reading.execution), outline(reading.execution))
        for reading, said in zip(readings, differences, strict=True)
    ]


def question_between(plans: Sequence[Plan]) -> str:
    """Such as "One of 8 equal parts, or the whole thing?"."""
    language = plans[0].reading.problem.language
    *most, last = headlines = [plan.headline for plan in plans]
    if not most or len(set(headlines)) < len(plans):
        return (ANY_PLAN if most else ONE_PLAN).say(language)
    between = SEMICOLON if any(COMMA.say(language) in headline for headline in headlines) else COMMA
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
        "units that clash": bool(execution.clashes),
        "below zero": any(value < 0 for value in execution.values),
    }
    return faults | {fault for fault, is_there in own.items() if is_there}


def _is_given(node: Tree) -> bool:
    return isinstance(node, Number) and node.given


def _differences(executions: list[Execution], traits: list[Trait]) -> list[list[str]]:
    """For each reading, the fewest traits that tell it from the others, the most telling first."""
    said: list[list[str]] = [[] for _ in executions]
    for trait in traits:
        values = [trait(execution) for execution in executions]
        for group in {tuple(at for at, other in enumerate(said) if other == one) for one in said}:
            if all(values[at] for at in group) and len({values[at] for at in group}) > 1:
                for at in group:
                    said[at].append(values[at])
    return said


def _traits(solution: Solution) -> list[Trait]:
    leaves = [given.leaf for given in solution.problem.givens]
    return [_finds, _share, _rounding, *map(_role, leaves), _shape, *map(_use, leaves), _last_step]


def _whole_of(execution: Execution) -> Path | None:
    """Where the reading's formula is, if it is the answer itself or is only shared out equally."""
    tree = execution.tree
    is_shared = is_call(tree, "/") and isinstance(tree.args[1], Number) and not tree.args[1].unit.powers
    return () if formula_of(tree) else (0,) if is_shared and formula_of(tree.args[0]) else None


def _finds(execution: Execution) -> str:
    """What is measured, apart from how much of it."""
    path, language = _whole_of(execution), execution.problem.language
    formula = None if path is None else formula_of(node_at(execution.tree, path))
    if is_call(execution.tree, "both"):
        return COMMA.say(language).join(dict.fromkeys(labels_of(execution)))
    return formula.plain.say(language) if formula else gist(execution)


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


def _use(leaf: Number) -> Trait:
    def trait(execution: Execution) -> str:
        language = execution.problem.language
        return (USED if leaf in numbers_in(execution.tree) else UNUSED).say(language, number=node_name(leaf, language))

    return trait


def _shape(execution: Execution) -> str:
    language, formulas = execution.problem.language, formulas_in(execution.tree)
    return SHAPE.say(language, shape=SHAPES[formulas[0].shape].words.say(language)) if formulas else ""


def _last_step(execution: Execution) -> str:
    tree, language = execution.tree, execution.problem.language
    if formula_of(tree):
        return node_name(tree, language)
    return LAST.say(language, doing=node_name(tree, language)) if is_call(tree, *OPERATORS) else ""
