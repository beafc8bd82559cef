"""The kinds of object that deduction knows, and how the formulas tie each one's quantities together."""

import re
from dataclasses import dataclass

from kg.tables import Words, read_table, words_in


@dataclass(frozen=True)
class Tie:
    """One quantity of an object in terms of its others, such as a cone's slant from its radius and height."""

    quantity: str
    expression: str
    backwards: bool  # whether it may be solved for a quantity in the expression


@dataclass(frozen=True)
class ObjectKind:
    name: str
    shape: str
    label: Words
    cues: str  # a pattern for the words that name it; "" if none do
    things: re.Pattern[str] | None  # everyday things that are taken to have this shape, where none is named
    # Other words for its quantities: `a+b` means both, and `a/b` the first that is free. The word is ambiguous
    # unless the text tells a quantity marked `!` apart, as it must a right triangle's hypotenuse from its "sides".
    calls: dict[str, str]
    named_by: tuple[frozenset[str], ...]  # names that mean it together: a pyramid with a square base
    implied_by: frozenset[str]  # quantities that suggest it where no object is named
    or_else: str  # the kind to try if the text doesn't fit this one: a rectangular pool may be a cuboid
    ties: tuple[Tie, ...]

    @property
    def quantities(self) -> list[str]:
        named = (name for tie in self.ties for name in re.findall(r"[a-z_]+\b(?!\()", tie.expression))
        return list(dict.fromkeys([*named, *(tie.quantity for tie in self.ties)]))


def _kinds() -> dict[str, ObjectKind]:
    ties = read_table("relations.tsv")
    return {
        row["name"]: ObjectKind(
            row["name"],
            row["shape"],
            words_in(row, "name"),
            row["cues"].removeprefix("-"),
            re.compile(rf"(?<![a-z])(?:{row['things']})(?![a-z])", re.I) if row["things"] != "-" else None,
            dict(re.findall(r"(\w+):(\S+)", row["calls"])),
            tuple(frozenset(names.split("+")) for names in [row["name"], *row["named_by"].strip("-").split()]),
            frozenset(row["implied_by"].strip("-").split()),
            row["or_else"].strip("-"),
            tuple(
                Tie(tie["quantity"], tie["expression"], tie["backwards"] == "yes")
                for tie in ties
                if tie["object"] in (row["name"], row["includes"])
            ),
        )
        for row in read_table("objects.tsv")
    }


OBJECTS = _kinds()


def kind_named(*names: str) -> str | None:
    """The kind that these names mean together.

    >>> kind_named("cuboid", "open")
    'open_box'
    """
    return next((kind.name for kind in OBJECTS.values() if frozenset(names) in kind.named_by), None)
