"""Words for the nodes of a tree, and for a whole reading."""

import re

from kg.formulas import ALL_OPERATORS, FORMULAS, Argument
from kg.tables import Language, Words
from kg.units import DIMENSIONS
from solver.explaining.values import amount, given_amount
from solver.reading.roles import CUE
from solver.trees.execution import Execution
from solver.trees.nodes import (
    PI,
    PRECEDENCE,
    Call,
    Number,
    Path,
    Tree,
    X,
    has_unknown,
    is_call,
    needs_brackets,
    node_at,
    walk,
)

UNKNOWN = Words("the unknown", "未知数")
WHEN = Words("{}, when {} is {}", "{}（已知{}是{}）")
KINDS = {
    "length": Words("a length", "一个长度"),
    "area": Words("how much surface there is", "面积有多大"),
    "volume": Words("how much space there is", "体积有多大"),
    "money": Words("an amount of money", "一共多少钱"),
    "mass": Words("how heavy it is", "有多重"),
    "time": Words("how long it takes", "要多长时间"),
    "angle": Words("the size of an angle", "一个角的度数"),
    "count": Words("how many", "一个数量"),
}
RATIO = Words("a ratio", "一个比")
RATE = Words("an amount for each one", "每份是多少")
SEVERAL = {"both": Words("more than one thing", "不止一个结果"), "compare": Words("which is greater", "哪个更大")}
SUBJECT = re.compile(r"(?:An?|The|My|\w+'s) (?:[a-z-]+ ){0,2}?([a-z]{3,}) (?:is|has|measures)\b")


def node_name(node: Tree, language: Language) -> str:
    if isinstance(node, Number):
        return given_amount(node, language).text
    if node.name in FORMULAS:
        return FORMULAS[node.name].label.say(language)
    if node.name in ALL_OPERATORS:
        return ALL_OPERATORS[node.name].label.say(language)
    return "π" if node == PI else UNKNOWN.say(language)


def sentence_case(words: str) -> str:
    return words[:1].upper() + words[1:] if words[:1].isascii() else words


def slot_at(tree: Tree, path: Path) -> Argument | None:
    """The formula's slot that the node at `path` fills, if it fills one."""
    parent = node_at(tree, path[:-1])
    return (
        FORMULAS[parent.name].arguments[path[-1]]
        if path and isinstance(parent, Call) and parent.name in FORMULAS
        else None
    )


def slot_of_unknown(equation: Tree) -> Argument | None:
    """What `x` is, where every slot that it fills by itself agrees."""
    own = [(side, path) for side in equation.args for path, node in walk(side) if node == X and _is_free(side, path)]
    slots = [slot for side, path in own if (slot := slot_at(side, path))]
    return slots[0] if len({slot.name for slot in slots}) == 1 else None


def _is_free(tree: Tree, path: Path) -> bool:
    return all(has_unknown(node_at(tree, path[:depth])) for depth in range(len(path)))


def value_at(execution: Execution, path: Path) -> str:
    """A node's value with its working unit. Nodes that wait for an unknown have none."""
    node = node_at(execution.tree, path)
    if has_unknown(node) or is_call(node, "both", "compare"):
        return ""
    return amount(execution.exact[path], execution.unit_at(path), execution.problem).text


def gist(execution: Execution) -> str:
    """What a reading finds, in a child's words: "the distance around the garden"."""
    tree, language = execution.tree, execution.problem.language
    if isinstance(tree, Call) and tree.name in SEVERAL:
        return SEVERAL[tree.name].say(language)
    if isinstance(tree, Call) and tree.name in FORMULAS:
        plain, subject = FORMULAS[tree.name].plain.say(language), SUBJECT.match(execution.problem.masked)
        return re.sub(r"\bit\b", f"the {subject[1]}", plain) if subject and not CUE.fullmatch(subject[1]) else plain
    if execution.answers[0].is_ratio:
        return RATIO.say(language)
    if is_call(tree, "solve") and (slot := slot_of_unknown(tree)):
        return Words("its {name}", "它的{name}").say(language, name=slot.label.say(language))
    unit = execution.targets[0].unit
    dimension = unit.dimension if unit.powers else execution.dimensions.of[()]
    return next((words for kind, words in KINDS.items() if DIMENSIONS[kind] == dimension), RATE).say(language)


def recipe(tree: Tree, language: Language) -> str:
    """A tree in words, with its numbers but not its value: "area of a circle (radius 5 m)"."""
    if not isinstance(tree, Call):
        return "?" if tree == X else node_name(tree, language)
    parts = [recipe(argument, language) for argument in tree.args]
    if formula := FORMULAS.get(tree.name):
        slots = [slot.label.say(language) for slot in formula.arguments]
        # "radius of a circle (…)" already says which slot it fills.
        filled = [part if part.startswith(slot) else f"{slot} {part}" for slot, part in zip(slots, parts, strict=True)]
        return (
            Words("{0} ({1})", "{0}（{1}）")
            .say(language)
            .format(formula.label.say(language), Words(", ", "，").say(language).join(filled))
        )
    if tree.name in PRECEDENCE:
        enclosed = (needs_brackets(tree, side) or is_call(part, "solve") for side, part in enumerate(tree.args))
        parts = [f"({part})" if is_enclosed else part for part, is_enclosed in zip(parts, enclosed, strict=True)]
    if tree.name == "solve" and (unknown := slot_of_unknown(tree)):
        return WHEN.say(language).format(unknown.label.say(language), *parts)
    return ALL_OPERATORS[tree.name].frame.say(language).format(*parts)
