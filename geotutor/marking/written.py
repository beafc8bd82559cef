"""The values in a typed answer: "7 x 4 = 28 sq m" holds one, and it is 28 m²."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from geotutor.marking.other_words import refuse_other_words
from geotutor.marking.respelling import cleaned, refuse_two_meanings
from geotutor.marking.typed_arithmetic import FUNCTIONS, ArithmeticRun, scan
from kg.formulas import FORMULAS
from kg.tables import Language, Words
from kg.units import NO_UNIT, Unit
from solver.errors import MAX_CHARACTERS, MAX_DEPTH, MAX_NODES, InputError, TreeSyntaxError
from solver.explaining.values import leaf_tree, with_unit
from solver.problem import Problem
from solver.trees.execution import Execution
from solver.trees.floats import TOO_LARGE, UNDEFINED, FloatValues
from solver.trees.nodes import Number, Tree, rewrite
from solver.trees.parser import BIG_EXPONENT, LONG_NUMBER, TOO_BIG, TOO_DEEP, parse_tree

BLANK = Words("Type your answer first.", "请先写出你的答案。")
TOO_LONG = Words(
    "That is too long for me: I stop at {characters:,} characters, {nodes} numbers and signs, or {depth} steps deep.",
    "太长了：最多{characters}个字符、{nodes}个数和符号、{depth}层运算。",
)
UNREADABLE = Words(
    "I couldn't read that. Type a number, like 12 or 3/4, or a sum, like 3 × 4.",
    "我没看懂。请写一个数（如12或3/4），或者一个算式（如3×4）。",
)
NOT_A_SUM = Words(
    "I can't read that sum. Use numbers, their units, π, √, brackets and + − × ÷ ².",
    "这个算式读不懂。请只用数、单位、π、√、括号和 + − × ÷ ²。",
)
RATIO_CUE = re.compile(r"\bratio|\bscale\b|之比|的比[是为值]?|比例|比是", re.I)
TRIGONOMETRIC: dict[str, Callable[[float], float]] = {
    "sin": lambda degrees: math.sin(math.radians(degrees)),
    "cos": lambda degrees: math.cos(math.radians(degrees)),
    "tan": lambda degrees: math.tan(math.radians(degrees)),
    "asin": lambda ratio: math.degrees(math.asin(ratio)),
    "acos": lambda ratio: math.degrees(math.acos(ratio)),
    "atan": lambda ratio: math.degrees(math.atan(ratio)),
}


@dataclass(frozen=True)
class Written:
    """One value, as the student wrote it."""

    tree: Tree  # plain arithmetic, without units
    unit: Unit = NO_UNIT
    is_percent: bool = False  # then the tree is the 25 of 25%
    follows_working: bool = False
    is_ratio: bool = False  # then the tree is its first term over its second
    spelling: str = ""  # how to show it, where the tree would not say what was typed
    before: str = ""  # the words on either side, which may say which part it answers
    after: str = ""

    def value(self, pi: float = math.pi) -> float:
        return _value_of(self.tree, pi)

    @property
    def decimal(self) -> str | None:
        """Its digits, if it is a plain decimal: the only form that can have been rounded."""
        is_plain = isinstance(self.tree, Number) and re.fullmatch(r"-?[\d.]+", self.tree.literal)
        return str(self.tree) if is_plain else None

    def shown(self, language: Language) -> str:
        tree = rewrite(self.tree, lambda node: leaf_tree(node) if isinstance(node, Number) else node)
        return self.spelling or with_unit(tree, self.unit, language).text + "%" * self.is_percent


@lru_cache(maxsize=256)  # it is held against the value of every known mistake
def _value_of(tree: Tree, pi: float) -> float:
    return FloatValues(pi).run(tree)


def read_values(typed: str, problem: Problem) -> list[Written]:
    """The value that each statement ends in. Raises InputError unless all of it is understood or harmless.

    >>> [value.shown("en") for value in read_values("A = 7x4 = 28 sq m, and 2 ft 6 in around", Problem())]
    ['28 m²', '2.5 ft']
    """
    return list(_values(typed, problem.text))


@lru_cache(maxsize=256)  # a guide tries one answer against each of its steps
def _values(typed: str, story: str) -> list[Written]:
    if RATIO_CUE.search(story):
        typed = re.sub(r"(?<=\d) to (?=\d+\W*$)", ":", typed)
    text, runs, outline = _scanned(typed, story)
    refuse_other_words(outline, story)
    chains: list[list[ArithmeticRun]] = []
    for run in runs:
        if run.is_continued and chains:
            chains[-1].append(run)
        else:
            chains.append([run])
    edges = [0, *(edge for chain in chains for edge in (chain[0].start, chain[-1].end)), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    return [replace(_result(chain, text), before=gaps[at], after=gaps[at + 1]) for at, chain in enumerate(chains)]


def read_working(typed: str) -> Tree:
    """One sum, typed as on paper and with no other words, as a tree with its units. Raises InputError otherwise.

    >>> print(read_working("2(3 cm + 4 cm) × √25 − square_area(1 1/2 cm)"))
    2 * (3[cm] + 4[cm]) * sqrt25 - square_area(3/2[cm])
    """
    _, runs, outline = _scanned(typed, "")
    if not re.fullmatch(r"[ =]*\(?#[ .]*", outline):
        raise InputError("unreadable", NOT_A_SUM)
    tree = _parsed(runs[0].tokens, runs[0].units)
    return rewrite(tree, lambda node: replace(node, given=False) if isinstance(node, Number) else node)


def _scanned(typed: str, story: str) -> tuple[str, list[ArithmeticRun], str]:
    if len(typed) > MAX_CHARACTERS:
        raise _too_long()
    refuse_two_meanings(typed)
    if not (text := cleaned(typed, story)).strip():
        raise InputError("empty", BLANK)
    runs, outline = scan(text, story)
    if sum(token not in "()" for run in runs for token in run.tokens) > MAX_NODES:
        raise _too_long()
    return text, runs, outline


def _too_long() -> InputError:
    return InputError("too_long", TOO_LONG, characters=MAX_CHARACTERS, nodes=MAX_NODES, depth=MAX_DEPTH)


def _result(chain: list[ArithmeticRun], text: str) -> Written:
    first, last = (len([token for token in run.tokens if token != "neg"]) for run in (chain[0], chain[-1]))
    run = chain[0 if first == 1 < last and ":" not in chain[-1].tokens else -1]  # 28 = 7 × 4
    is_rewritten = ":" in run.tokens or not TRIGONOMETRIC.keys().isdisjoint(run.tokens)
    spelling = text[run.start : run.end] * is_rewritten
    return replace(_written(run), follows_working=len(chain) > 1, is_ratio=":" in run.tokens, spelling=spelling)


def _written(run: ArithmeticRun) -> Written:
    tokens, units = list(run.tokens), _less_angles(run.tokens, run.units)
    is_percent = tokens[-1] == "%" or (tokens[:-1] in ([], ["neg"]) and tokens[-1].endswith("%}"))
    if is_percent:
        tokens[-1] = tokens[-1].replace("%", "")
    unit = NO_UNIT
    if len(units) == 1 and set(tokens[min(units) + 1 :]) <= {")"}:  # it stands last, and so belongs to the whole
        unit = units.popitem()[1]
    tree = _parsed(tokens, units)
    execution = Execution(tree, Problem())
    if execution.converts:  # 2 m × 50 cm
        return Written(Number(_digits(execution.values[0])), execution.targets[0].unit)
    bare = rewrite(tree, lambda node: Number(node.literal) if isinstance(node, Number) else node)
    return Written(bare, unit, is_percent)


def _less_angles(tokens: list[str], units: dict[int, Unit]) -> dict[int, Unit]:
    """The degrees of sin 30° are no unit of the result."""
    operands = (range(at, _operand_end(tokens, at + 1)) for at, token in enumerate(tokens) if token in TRIGONOMETRIC)
    inside = {place for operand in operands for place in operand}
    return {at: unit for at, unit in units.items() if not (at in inside and unit.dimension.angle)}


def _digits(value: float) -> str:
    return f"{value:.14f}".rstrip("0").rstrip(".")


def _parsed(typed: list[str], units: dict[int, Unit]) -> Tree:
    units = _less_angles(typed, units)
    tokens = []
    for at, token in enumerate(typed):
        if at in units and token[0] != "{":  # (3 + 4) cm
            tokens += [token, "*", f"1[{units[at]}]"]
        else:
            tokens.append(f"{token}[{units[at]}]" if at in units else token)
    # A bracket that opens or closes around words has no partner inside the run.
    while tokens[0] == "(" and tokens.count("(") > tokens.count(")"):
        tokens = tokens[1:]
    while ")" in (tokens[0], tokens[-1]) and tokens.count(")") > tokens.count("("):
        tokens = tokens[1:] if tokens[0] == ")" else tokens[:-1]
    while tokens[-1] == "(":
        tokens = tokens[:-1]
    for place in reversed(range(len(tokens))):
        if (name := tokens[place]) in FUNCTIONS or name == "neg":
            end = _operand_end(tokens, place + 1)
            while name == "neg" and tokens[end : end + 1] == ["^"]:
                end = _operand_end(tokens, end + 1)
            tokens[place:end] = [_applied(name, " ".join(tokens[place + 1 : end]))]
    *first, last = " ".join(tokens).split(":")
    if len(first) > 1:
        raise InputError("unreadable", UNREADABLE)
    return _tree(f"({first[0]}) / ({last})" if first else last)


def _applied(name: str, operand: str) -> str:
    """A sign or a function with its operand, in the tree language, which has no trigonometry of its own."""
    if name == "neg":
        return "{-" + operand[1:] if re.fullmatch(r"\{[^-{} ]+\}\S*", operand) else f"(0 - {operand})"
    if name not in TRIGONOMETRIC:
        return f"sqrt({operand})" if name == "sqrt" else f"(({operand}) ^ (1 / 3))"
    argument = FloatValues().run(_tree(operand))
    try:
        return f"({_digits(TRIGONOMETRIC[name](argument))} * 1)"
    except ValueError as error:
        raise InputError("undefined", UNDEFINED) from error


def _tree(text: str) -> Tree:
    try:
        return parse_tree(text)
    except TreeSyntaxError as error:
        if error.cause is BIG_EXPONENT:
            raise InputError("too_large", TOO_LARGE) from error
        raise (
            _too_long() if error.cause in (TOO_DEEP, TOO_BIG, LONG_NUMBER) else InputError("unreadable", UNREADABLE)
        ) from error


def _operand_end(tokens: list[str], start: int) -> int:
    depth = 0
    for place in range(start, len(tokens)):
        depth += (tokens[place] == "(") - (tokens[place] == ")")
        if depth <= 0 and tokens[place] not in FORMULAS:
            return place + 1
    return len(tokens)
