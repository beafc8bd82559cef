"""The values in a typed answer: "7 x 4 = 28 sq m" holds one, and it is 28 m²."""

import math
import re
from dataclasses import dataclass, replace

from geotutor.marking.typed_arithmetic import ROOTS, Run, cleaned, scan
from kg.tables import Language, Words
from kg.units import NO_UNIT, Unit
from solver.errors import MAX_CHARACTERS, MAX_DEPTH, MAX_NODES, InputError, TreeSyntaxError
from solver.explaining.values import leaf_tree, with_unit
from solver.problem import Problem
from solver.trees.execution import Execution
from solver.trees.floats import TOO_LARGE, FloatValues
from solver.trees.nodes import Number, Tree, rewrite
from solver.trees.parser import parse_tree

BLANK = Words("Type your answer first.", "请先写出你的答案。")
TOO_LONG = Words(
    "That is too long for me: I stop at {characters:,} characters, {nodes} numbers and signs, or {depth} steps deep.",
    "太长了：最多{characters}个字符、{nodes}个数和符号、{depth}层运算。",
)
UNREADABLE = Words(
    "I couldn't read that. Type a number, like 12 or 3/4, or a sum, like 3 × 4.",
    "我没看懂。请写一个数（如12或3/4），或者一个算式（如3×4）。",
)
# Taking only the number from one of these would mark something that the student did not say.
MISLEADING = re.compile(r"\d[eE][-+]?\d|\d\.\d+\.\d|(?:\bnot|n't|than|[<>≠]|不是|不等于|大于|小于) ?[$£€]?\d", re.I)


@dataclass(frozen=True)
class Written:
    """One value, as the student wrote it."""

    tree: Tree  # plain arithmetic, without units
    unit: Unit = NO_UNIT
    is_percent: bool = False  # then the tree is the 25 of 25%
    follows_working: bool = False

    def value(self, pi: float = math.pi) -> float:
        return FloatValues(pi).run(self.tree)

    @property
    def decimal(self) -> str | None:
        """Its digits, if it is a plain decimal: the only form that can have been rounded."""
        is_plain = isinstance(self.tree, Number) and re.fullmatch(r"-?[\d.]+", self.tree.literal)
        return str(self.tree) if is_plain else None

    def shown(self, language: Language) -> str:
        tree = rewrite(self.tree, lambda node: leaf_tree(node) if isinstance(node, Number) else node)
        return with_unit(tree, self.unit, language).text + "%" * self.is_percent


def read_values(typed: str, problem: Problem) -> list[Written]:
    """The value that each statement ends in. Raises InputError for a blank, for broken arithmetic and past a limit.

    >>> [value.shown("en") for value in read_values("A = 7x4 = 28 sq m, and 2 ft 6 in around", Problem())]
    ['28 m²', '2.5 ft']
    """
    if len(typed) > MAX_CHARACTERS:
        raise _too_long()
    if not (text := cleaned(typed)).strip():
        raise InputError("empty", BLANK)
    if MISLEADING.search(text):
        raise InputError("unreadable", UNREADABLE)
    runs = scan(text, problem.text)
    if sum(len(set(token) - set("()")) > 0 for run in runs for token in run.tokens) > MAX_NODES:
        raise _too_long()
    chains: list[list[Run]] = []
    for run in runs:
        if run.is_continued and chains:
            chains[-1].append(run)
        else:
            chains.append([run])
    return [_result(chain) for chain in chains]


def _too_long() -> InputError:
    return InputError("too_long", TOO_LONG, characters=MAX_CHARACTERS, nodes=MAX_NODES, depth=MAX_DEPTH)


def _result(chain: list[Run]) -> Written:
    is_backwards = len(chain[0].tokens) == 1 < len(chain[-1].tokens)  # 28 = 7 × 4
    return replace(_written(chain[0 if is_backwards else -1]), follows_working=len(chain) > 1)


def _written(run: Run) -> Written:
    tokens, units = list(run.tokens), dict(run.units)
    is_percent = tokens[-1] == "%" or (len(tokens) == 1 and tokens[0].endswith("%}"))
    if is_percent:
        tokens[-1] = tokens[-1].replace("%", "")
    unit = NO_UNIT
    if len(units) == 1 and set(tokens[min(units) + 1 :]) <= {")"}:  # it stands last, and so belongs to the whole
        unit = units.popitem()[1]
    tree = _parsed(
        [f"{token}[{units[at]}]" if at in units and token[0] == "{" else token for at, token in enumerate(tokens)]
    )
    execution = Execution(tree, Problem())
    if execution.converts:  # 2 m × 50 cm
        return Written(Number(f"{execution.values[0]:.12f}".rstrip("0").rstrip(".")), execution.targets[0].unit)
    bare = rewrite(tree, lambda node: Number(node.literal) if isinstance(node, Number) else node)
    return Written(bare, unit, is_percent)


def _parsed(tokens: list[str]) -> Tree:
    # A bracket that opens or closes around words has no partner inside the run.
    while tokens[0] == "(" and tokens.count("(") > tokens.count(")"):
        tokens = tokens[1:]
    while ")" in (tokens[0], tokens[-1]) and tokens.count(")") > tokens.count("("):
        tokens = tokens[1:] if tokens[0] == ")" else tokens[:-1]
    while tokens[-1] == "(":
        tokens = tokens[:-1]
    for place in reversed(range(len(tokens))):
        if tokens[place] in ROOTS:
            end = _operand_end(tokens, place + 1)
            under = " ".join(tokens[place + 1 : end])
            tokens[place:end] = [f"sqrt({under})" if tokens[place] == "sqrt" else f"(({under}) ^ (1 / 3))"]
    try:
        return parse_tree(" ".join(tokens))
    except TreeSyntaxError as error:
        if "exponent" in str(error):
            raise InputError("too_large", TOO_LARGE) from error
        raise (_too_long() if "limit" in str(error) else InputError("unreadable", UNREADABLE)) from error


def _operand_end(tokens: list[str], start: int) -> int:
    depth = 0
    for place in range(start, len(tokens)):
        depth += (tokens[place] == "(") - (tokens[place] == ")")
        if depth <= 0:
            return place + 1
    return len(tokens)
