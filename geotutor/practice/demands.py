"""What a problem asks of a student: its kinds of number, its steps and its algebra."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum

from data.rows import Row
from kg.formulas import FORMULAS, SHAPES
from solver.trees.definitions import definition
from solver.trees.dimensions import constant_exponent
from solver.trees.execution import Execution
from solver.trees.nodes import Tree, X, is_call, walk
from solver.trees.parser import parse_tree
from solver.trees.queries import degree, operators_of, uses_pi

MAX_SHORT_STEPS = 3
LARGEST_FIRST_ANSWER = 1000
SYMBOL = re.compile(r"[a-z_]+(?=\()| [-+*/^] ")
SHAPE_NAMED = {name: shape for shape, term in SHAPES.items() for name in (term.words.en.split()[0], term.words.zh)}
SHAPE_NAME = re.compile("(?<![a-z])(?:" + "|".join(sorted(SHAPE_NAMED, key=len, reverse=True)) + ")")
NUMERAL = re.compile(r"\{-?([\d.]+)")
DIGITS = re.compile(r"(?<![a-z])\d+")
LEAF = re.compile(r"\{[^}@]+")
ON_POINTS = re.compile(r"(?:point_distance|vertices_area)\(([^()]*)\)")
UNIT = re.compile(r"\[([^\]]+)\]")
MEASURES = {"mm", "cm", "dm", "m", "km", "in", "ft", "yd", "mi", "mL", "L", "kL", "ha", "are", "acre", "mu", "gal"}
WITH_PI = {name for name in FORMULAS if uses_pi(definition(name))}
KINDS_OF_NUMBER = {  # looked for in the text, and in the tree's leaves
    kind: re.compile(pattern, re.I)
    for kind, pattern in {
        "decimal": r"\d\.\d|decimal|tenth|hundredth|小数",
        "fraction": r"\d/\d|[½⅓⅔¼¾⅛]|\bhalf\b|\b(?:a|one|two|three)[- ](?:third|quarter|fourth|fifth)|一半|分之",
        "percent": r"[%％]|per ?cent|[一二三四五六七八九]折",
        "ratio": r"\d ?[:：∶] ?\d|\bratio|之比|的比",
        "negative": r"\{-|[(,] ?[-−]\d",
        "pi": r"π|(?<![a-z])pi\b",
        "surd": r"√|sqrt\d|surd|radical|根号",
        "money": r"[$£€₹¥]|\bcost|\bRs\b|\bprice|元",
        "rate": r"/(?:h|min|s)\]|g/|\[t/|/[a-z]+\^3|density|speed|密度|速度",
        "equation": r"(?<![a-z])\d*(?-i:[xykn]) ?[-+−=] ?\d|\d(?-i:[xyk])(?![a-z\d]| ?\d)|value of [a-z]\b|方程",
    }.items()
}


@dataclass(frozen=True)
class Demands:
    formulas: frozenset[str]
    kinds: frozenset[str]  # of number and of algebra, by the names in topics.tsv
    largest_given: float
    largest_answer: float
    steps: int
    length: int  # in letters; a Chinese character is as much to read as three
    has_pieces: bool  # whether it adds or subtracts areas or volumes
    is_one_distance: bool  # whether its only formula is the distance between two points, once and forwards


class Depth(IntEnum):
    ONE_FORMULA = 0
    A_FEW_STEPS = 1
    LONG_OR_BACKWARDS = 2


def outline(tree: str) -> tuple[set[str], Depth]:
    """A printed tree's formulas and depth. Parsing every tree of the bank would take seconds."""
    steps = SYMBOL.findall(tree)
    if "solve" in steps or len(steps) > MAX_SHORT_STEPS:
        depth = Depth.LONG_OR_BACKWARDS
    else:
        depth = Depth.ONE_FORMULA if len(steps) == 1 else Depth.A_FEW_STEPS
    return {step for step in steps if step in FORMULAS}, depth


def demands_of(row: Row) -> Demands:
    """
    >>> sorted(demands_of(Row("A 2.5 m by 40 cm shelf.", tree="rectangle_area({2.5}[m], {40}[cm])")).kinds)
    ['decimal', 'units']
    """
    tree, values = row.tree or "", [answer.value for answer in row.answers]
    symbols = SYMBOL.findall(tree)
    formulas = [FORMULAS[symbol] for symbol in symbols if symbol in FORMULAS]
    kinds = {kind for kind, pattern in KINDS_OF_NUMBER.items() if pattern.search(f"{row.text}\n{tree}")}
    if "fraction" not in kinds and any(abs(value - round(value)) > 1e-6 for value in values):
        kinds.add("decimal")
    if WITH_PI.intersection(symbols):
        kinds.add("pi")
    if _has_spare_number(row):
        kinds.add("spare")
    if any(map(_has_side_on_grid_line, ON_POINTS.findall(tree))):
        kinds.add("gridline")
    units = " ".join([*UNIT.findall(tree), *(answer.unit or "" for answer in row.answers)])
    if len(MEASURES.intersection(re.findall("[a-zA-Z]+", units))) > 1:
        kinds.add("units")
    if {"solve", "sqrt", " ^ "}.intersection(symbols):
        kinds |= _algebra_in(parse_tree(tree))
    pieces = sum(formula.finds in ("area", "volume") for formula in formulas)
    return Demands(
        formulas=frozenset(formula.name for formula in formulas),
        kinds=frozenset(kinds),
        largest_given=max(map(float, NUMERAL.findall(tree)), default=0),
        largest_answer=max(map(abs, values), default=0),
        steps=sum(symbol not in ("both", "solve") for symbol in symbols),
        length=len(row.text.encode()),
        has_pieces=pieces > 1 and bool({" + ", " - "}.intersection(symbols)),
        is_one_distance=[formula.name for formula in formulas] == ["point_distance"] and "solve" not in symbols,
    )


def _has_side_on_grid_line(coordinates: str) -> bool:
    """Such a side is found by counting squares, so the problem is no exercise in the formulas for points."""
    values = [re.sub(r"@\d+|[{}]", "", value) for value in coordinates.split(", ")]
    return any(len(set(values[axis::2])) < len(values) // 2 for axis in (0, 1))


def _has_spare_number(row: Row) -> bool:
    used = " ".join(LEAF.findall(row.tree or ""))
    return len(set(DIGITS.findall(row.text))) > len(set(DIGITS.findall(used)))


def is_daunting(row: Row) -> bool:
    """For a first problem: it has a number that isn't needed, or a large answer."""
    return _has_spare_number(row) or any(abs(answer.value) > LARGEST_FIRST_ANSWER for answer in row.answers)


def _algebra_in(tree: Tree) -> set[str]:
    """Backwards is one formula undone. In an equation, the unknown stands twice or inside a sum."""
    kinds = {"root"} if needs_roots(tree) else set()
    for equation in (node for _, node in walk(tree) if is_call(node, "solve")):
        holders = [node for _, node in walk(equation) for argument in node.args if argument == X]
        kinds.add("backwards" if len(holders) == 1 and is_call(holders[0], *FORMULAS) else "equation")
        if len(holders) > 1 and max(map(degree, equation.args)) > 1:
            kinds.add("quadratic")
    return kinds


def is_within(execution: Execution, formulas: Collection[str]) -> bool:
    """Whether it needs only these formulas and their shapes. Roots and π come with the first formula that has them."""
    tree = execution.tree
    taught = [FORMULAS[name] for name in formulas]
    shapes = {SHAPE_NAMED[name] for name in SHAPE_NAME.findall(execution.problem.masked.lower())}
    return (
        outline(str(tree))[0] <= set(formulas)
        and shapes - {"angle"} <= {formula.shape for formula in taught}  # a right angle is no topic of its own
        and (not uses_pi(tree) or any(uses_pi(definition(formula.name)) for formula in taught))
        and (not needs_roots(tree) or any("sqrt" in operators_of(formula) for formula in taught))
    )


def needs_roots(tree: Tree) -> bool:
    """Whether it takes a root, or solves for an unknown that is squared or cubed."""
    return any(
        is_call(node, "sqrt")
        or (is_call(node, "^") and constant_exponent(node.args[1]).denominator > 1)
        or (is_call(node, "solve") and max(degree(side) for side in node.args) > 1)
        for _, node in walk(tree)
    )
