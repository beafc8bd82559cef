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
    calls: dict[str, str]  # other words for its quantities. `a+b` means both, `a/b` the first that is free.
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
            dict(re.findall(r"(\w+):(\S+)", row["calls"])),
            tuple(
                Tie(tie["quantity"], tie["expression"], tie["backwards"] == "yes")
                for tie in ties
                if tie["object"] in (row["name"], row["includes"])
            ),
        )
        for row in read_table("objects.tsv")
    }


OBJECTS = _kinds()
