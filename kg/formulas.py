"""The tables of formulas, operators, shapes and quantities. Every part of the program reads them, so a new formula
is a new row. docs/reference/trees.md explains the columns."""

import re
from dataclasses import dataclass

from kg.tables import Words, read_table, words_in

NO_CUES = "(?!)"  # matches nothing


@dataclass(frozen=True)
class Term:
    """A shape or a quantity. `cues` matches the words that name it in a problem."""

    words: Words
    cues: re.Pattern[str]


@dataclass(frozen=True)
class ShapeTerm(Term):
    is_solid: bool
    adjective: str
    things: tuple[str, ...]  # everyday things of this shape, in English


@dataclass(frozen=True)
class Argument:
    name: str
    dimension: str
    letter: str
    label: Words

    @property
    def quantity(self) -> str:
        """What kind of thing it is: both diagonals of a rhombus are a `diagonal`."""
        return re.sub(r"_[ab]$", "", self.name)


@dataclass(frozen=True)
class Formula:
    name: str
    arguments: tuple[Argument, ...]
    result: str
    expression: str
    shape: str
    variety: str  # which kind or part of the shape, such as right, half or ring; empty for any and all of it
    finds: str  # area, perimeter, surface, lateral, volume, size, angle, count, coordinate or slope
    restates: str  # the quantity that it gives, if that is only its argument said another way
    first_grade: int
    letter: str
    relation: str  # the equation that a textbook states, where that is not `result = expression`
    conditions: tuple[str, ...]  # inequalities that hold for any real shape
    mistaken_for: tuple[tuple[str, str], ...]  # a mistake's code, and the expression that it works out
    label: Words
    short: Words  # the label, less the words that only tell it from other ways to find the same thing
    plain: Words  # what it finds, in a child's words
    why: Words  # why it is true, in a sentence
    rule: Words  # the conditions in words

    @property
    def describes_whole(self) -> bool:
        """Whether it measures all of the ordinary shape."""
        return not self.variety and self.finds in ("area", "perimeter", "surface", "volume")


@dataclass(frozen=True)
class Operator:
    name: str
    arity: int
    precedence: int  # 0 unless it is written between its arguments
    dimension: str  # how its dimension follows from theirs: alike, first, product, quotient, power, root or plain
    label: Words
    frame: Words  # in words, with a blank for each argument
    arguments: tuple[Words, ...]
    hint: Words


def _filled(cell: str) -> str:
    return "" if cell == "-" else cell


def _argument_labels(row: dict[str, str]) -> tuple[Words, ...]:
    return tuple(map(Words, row["arguments_en"].split("|"), row["arguments_zh"].split("|")))


def _cues(row: dict[str, str]) -> re.Pattern[str]:
    return re.compile(_filled(row["cues"]) or NO_CUES, re.I)


def formula_from(row: dict[str, str]) -> Formula:
    letter, *letters = row["letters"].split()
    slots = [slot.split(":") for slot in row["arguments"].split()]
    mistakes = (mistake.split("=") for mistake in _filled(row["mistaken_for"]).split())
    return Formula(
        name=row["name"],
        arguments=tuple(
            Argument(name, dimension, symbol, label)
            for (name, dimension), symbol, label in zip(slots, letters, _argument_labels(row), strict=True)
        ),
        result=row["result"],
        expression=row["expression"],
        shape=row["shape"],
        variety=_filled(row["variety"]),
        finds=row["finds"],
        restates=_filled(row["restates"]),
        first_grade=int(row["first_grade"]),
        letter=letter,
        relation=_filled(row["relation"]),
        conditions=tuple(_filled(row["conditions"]).split()),
        mistaken_for=tuple((code, expression) for code, expression in mistakes),
        label=words_in(row, "name"),
        short=words_in(row, "short" if _filled(row["short_en"]) else "name"),
        plain=words_in(row, "plain"),
        why=words_in(row, "why"),
        rule=words_in(row, "rule"),
    )


def _operators(used_in: str) -> dict[str, Operator]:
    return {
        row["name"]: Operator(
            name=row["name"],
            arity=int(row["arity"]),
            precedence=int(_filled(row["precedence"]) or 0),
            dimension=row["dimension"],
            label=words_in(row, "name"),
            frame=words_in(row, "frame"),
            arguments=_argument_labels(row),
            hint=words_in(row, "hint"),
        )
        for row in read_table("operators.tsv")
        if row["used_in"] == used_in
    }


def _shape_from(row: dict[str, str]) -> ShapeTerm:
    things = tuple(_filled(row["things"]).split())
    return ShapeTerm(words_in(row, "name"), _cues(row), row["is_solid"] == "yes", _filled(row["adjective"]), things)


FORMULAS = {row["name"]: formula_from(row) for row in read_table("formulas.tsv")}
SHAPES = {row["name"]: _shape_from(row) for row in read_table("shapes.tsv")}
QUANTITIES = {row["name"]: Term(words_in(row, "meaning"), _cues(row)) for row in read_table("quantities.tsv")}
OPERATORS = _operators("trees")
TABLE_OPERATORS = _operators("formulas")  # only the table's own expressions use these. Angles are in degrees.
ALL_OPERATORS = OPERATORS | TABLE_OPERATORS


def arity(name: str) -> int:
    """How many arguments a symbol of a tree takes: none, for a leaf."""
    if name in FORMULAS:
        return len(FORMULAS[name].arguments)
    return OPERATORS[name].arity if name in OPERATORS else 0


def formulas_of(shape: str) -> list[Formula]:
    return [formula for formula in FORMULAS.values() if formula.shape == shape]


def restating(quantity: str) -> Formula | None:
    """The formula that gives this quantity from another name for the same size: the radius, from the diameter."""
    return next((formula for formula in FORMULAS.values() if formula.restates and formula.restates == quantity), None)
