"""A problem as it was read. A tree travels with this reading, and is never matched against a later one."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from kg.tables import Language
from kg.units import NO_UNIT, Unit
from solver.trees.nodes import Number

FORMAT_VERSION = 1
Span: TypeAlias = tuple[int, int]  # characters of the text as typed


@dataclass(frozen=True)
class Given:
    """A number in the text."""

    leaf: Number
    span: Span  # with its unit, where the unit stands beside it
    in_words: bool = False


@dataclass(frozen=True)
class Asked:
    """One thing that the question asks for. `kind` is a key of `DIMENSIONS`, "percent", or "" if unknown."""

    kind: str = ""
    unit: Unit = NO_UNIT


@dataclass(frozen=True)
class Rounding:
    kind: Literal["places", "figures"]
    digits: int  # places may be negative: -2 is the nearest hundred


@dataclass(frozen=True)
class Problem:
    text: str = ""
    language: Language = "en"
    givens: tuple[Given, ...] = ()
    asked: tuple[Asked, ...] = ()
    pi: str | None = None  # "3.14" or "22/7"; None keeps it exact
    rounding: Rounding | None = None
    masked: str = ""  # the tidied text with <n> for each given, which is what a model reads

    @property
    def pi_value(self) -> Fraction | None:
        return Fraction(self.pi) if self.pi else None

    def to_json(self) -> dict[str, Any]:
        return {
            "version": FORMAT_VERSION,
            "text": self.text,
            "language": self.language,
            "numbers": [
                {
                    "value": given.leaf.literal,
                    "occurrence": given.leaf.occurrence,
                    "unit": unit_name(given.leaf.unit),
                    "span": list(given.span),
                    "in_words": given.in_words,
                }
                for given in self.givens
            ],
            "asked": [{"kind": asked.kind, "unit": unit_name(asked.unit)} for asked in self.asked],
            "pi": self.pi,
            "rounding": self.rounding and {"kind": self.rounding.kind, "digits": self.rounding.digits},
            "masked": self.masked,
        }

    @staticmethod
    def from_json(stored: dict[str, Any]) -> "Problem":
        if stored["version"] != FORMAT_VERSION:
            raise ValueError(f"the problem has format {stored['version']}; this geotutor reads {FORMAT_VERSION}")
        return Problem(
            text=stored["text"],
            language=stored["language"],
            givens=tuple(
                Given(
                    Number(number["value"], named_unit(number["unit"]), True, number["occurrence"]),
                    (number["span"][0], number["span"][1]),
                    number["in_words"],
                )
                for number in stored["numbers"]
            ),
            asked=tuple(Asked(asked["kind"], named_unit(asked["unit"])) for asked in stored["asked"]),
            pi=stored["pi"],
            rounding=stored["rounding"] and Rounding(**stored["rounding"]),
            masked=stored["masked"],
        )


def unit_name(unit: Unit) -> str | None:
    return str(unit) if unit.powers else None


def named_unit(name: str | None) -> Unit:
    return Unit.parse(name) if name else NO_UNIT
