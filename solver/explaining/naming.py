"""Words for the nodes of a tree, and for a whole reading."""

import re
from collections.abc import Sequence

from kg.formulas import ALL_OPERATORS, FORMULAS, Argument, Formula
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
    rewrite,
    walk,
)

UNKNOWN = Words("the unknown", "未知数")
WHEN = Words("{}, when {} is {}", "{}（已知{}是{}）")
AND, COMMA, BETWEEN_SLOTS = Words(" and ", "和"), Words(", ", "、"), Words(", ", "，")
WITH, USING, THE_POINTS = Words("{} ({})", "{}（{}）"), Words("{} using {}", "{}（{}）"), Words("{} {}", "{}（{}）")
POINT, IN_RATIO = Words("({}, {})", "({}, {})"), Words("the ratio {} : {}", "比{} : {}")
RAISED = {"2": "²", "3": "³"}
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


def slot_of_expression(node: Tree) -> Argument | None:
    """The slot that it fills in its own equation: with the width found, 2 × width + 3 is the length."""
    equation = next((part for _, part in walk(node) if is_call(part, "solve")), None)
    if equation is None or equation == node:
        return None
    wanted = rewrite(node, lambda part: X if part == equation else part)
    slots = (slot_at(side, path) for side in equation.args for path, part in walk(side) if part == wanted)
    return next(filter(None, slots), None)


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


def listed(things: Sequence[str], language: Language) -> str:
    """ "a, b and c"."""
    *most, last = things
    return AND.say(language).join(filter(None, [COMMA.say(language).join(most), last]))


def takes_points(formula: Formula) -> bool:
    return formula.arguments[0].dimension == "coordinate"


def arguments_in_words(formula: Formula, values: Sequence[str], language: Language) -> list[str]:
    """Each with its slot, "radius 5 m", or as points. An empty value is the unknown: only a point keeps its place."""
    if takes_points(formula):
        said: list[str] = []
        for slot, value in zip(formula.arguments, (value or "?" for value in values), strict=True):
            frame = POINT if slot.name.startswith("y_") else IN_RATIO if slot.name == "part_b" else None
            said.append(frame.say(language).format(said.pop(), value) if frame else value)
        return said
    slots = (slot.label.say(language) for slot in formula.arguments)
    pairs = ((slot, value) for slot, value in zip(slots, values, strict=True) if value)
    # "radius of a circle (…)" already says which slot it fills.
    return [value if value.removeprefix("the ").startswith(slot) else f"{slot} {value}" for slot, value in pairs]


def with_arguments(name: str, formula: Formula, said: Sequence[str], language: Language) -> str:
    """ "area of the circle (radius 5 m)", or "slope of the line using (1, 2) and (4, 8)"."""
    if takes_points(formula):
        return (THE_POINTS if name.endswith("points") else USING).say(language).format(name, listed(said, language))
    return WITH.say(language).format(name, BETWEEN_SLOTS.say(language).join(said)) if said else name


def operation_in_words(node: Call, parts: Sequence[str], language: Language, are_values: bool = False) -> str:
    """An operator on its arguments, which are in words already. Those that `are_values` need no brackets."""
    if node.name in PRECEDENCE and not are_values:
        parts = [f"({part})" if needs_brackets(node, side) else part for side, part in enumerate(parts)]
    if node.name == "^" and parts[1] in RAISED:
        is_whole = re.fullmatch(r"[\d.,]+|[a-z?π]|\([^()]*\)", parts[0])
        return (parts[0] if is_whole else f"({parts[0]})") + RAISED[parts[1]]
    return ALL_OPERATORS[node.name].frame.say(language).format(*parts)


def recipe(tree: Tree, language: Language, unknown: str = "?") -> str:
    """A tree in words, with its numbers but not its value: "area of a circle (radius 5 m)"."""
    if not isinstance(tree, Call):
        return unknown if tree == X else node_name(tree, language)
    if tree.name == "solve":
        slot = slot_of_unknown(tree)
        unknown = slot.label.say(language) if slot else "x"
        return WHEN.say(language).format(unknown, *(recipe(side, language, unknown) for side in tree.args))
    parts = [recipe(argument, language, unknown) for argument in tree.args]
    if formula := FORMULAS.get(tree.name):
        is_implied = unknown not in ("?", "x") and tree.args.count(X) == 1  # the sentence began by naming it
        values = ["" if is_implied and part == X else words for part, words in zip(tree.args, parts, strict=True)]
        said = arguments_in_words(formula, values, language)
        return with_arguments(formula.label.say(language), formula, said, language)
    if tree.name in PRECEDENCE:
        parts = [
            f"({words})" if is_call(part, "solve") else words for part, words in zip(tree.args, parts, strict=True)
        ]
    return operation_in_words(tree, parts, language)
