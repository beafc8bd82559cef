"""The formula table. The executor, the decoder and the pages all read it, so a new formula is a new row."""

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
    letter: str
    label: Words
    plain: Words  # what it finds, in a child's words
    conditions: tuple[str, ...]  # inequalities that hold for any real shape
    rule: Words  # the conditions in words


def formula_from(row: dict[str, str]) -> Formula:
    letter, *letters = row["letters"].split()
    slots = [slot.split(":") for slot in row["arguments"].split()]
    labels = map(Words, row["arguments_en"].split("|"), row["arguments_zh"].split("|"))
    return Formula(
        name=row["name"],
        arguments=tuple(
            Argument(name, dimension, symbol, label)
            for (name, dimension), symbol, label in zip(slots, letters, labels, strict=True)
        ),
        result=row["result"],
        expression=row["expression"],
        shape=row["shape"],
        letter=letter,
        label=words_in(row, "name"),
        plain=words_in(row, "plain"),
        conditions=() if row["conditions"] == "-" else tuple(row["conditions"].split()),
        rule=words_in(row, "rule"),
    )


def _terms(table: str, column: str) -> dict[str, Term]:
    return {
        row["name"]: Term(words_in(row, column), re.compile(NO_CUES if row["cues"] == "-" else row["cues"], re.I))
        for row in read_table(table)
    }


FORMULAS = {row["name"]: formula_from(row) for row in read_table("formulas.tsv")}
SHAPES = _terms("shapes.tsv", "name")
QUANTITIES = _terms("quantities.tsv", "meaning")

# The tree language's own operations, with the number of arguments that each takes.
OPERATORS = {"+": 2, "-": 2, "*": 2, "/": 2, "^": 2, "sqrt": 1, "ceil": 1, "floor": 1}
OPERATORS |= {"solve": 2, "both": 2, "compare": 2}
# Only the table's own expressions use these. Angles are in degrees.
TABLE_OPERATORS = {"sin": 1, "cos": 1, "tan": 1, "abs": 1, "gcd": 2, "lcm": 2}


def arity(name: str) -> int:
    """How many arguments a symbol takes: none, for a leaf."""
    return len(FORMULAS[name].arguments) if name in FORMULAS else OPERATORS.get(name, 0)


def formulas_of(shape: str) -> list[Formula]:
    return [formula for formula in FORMULAS.values() if formula.shape == shape]
