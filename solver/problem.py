"""A problem as it was read. A tree travels with this reading, and is never matched against a later one."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from kg.tables import Language
from kg.units import NO_UNIT, Unit
from solver.diagrams.diagram import Diagram
from solver.trees.nodes import Number

FORMAT_VERSION = 1  # fields added since are written only where they are used, so old problems are saved as they were
Span: TypeAlias = tuple[int, int]  # characters of the text as typed
DoubtCode: TypeAlias = Literal["number", "unit", "rounding", "lost"]


@dataclass(frozen=True)
class Given:
    """A number in the text, or in a label of the diagram."""

    leaf: Number
    span: Span  # with its unit, where the unit stands beside it
    in_words: bool = False
    label: int | None = None  # its place in `Diagram.labels`, which has its box. Its span is then the text's empty end.


@dataclass(frozen=True)
class Rounding:
    kind: Literal["places", "figures"]
    digits: int  # places may be negative: -2 is the nearest hundred
    direction: Literal["nearest", "up", "down"] = "nearest"
    multiple: int = 1  # of the last place: the nearest half is 5 tenths


@dataclass(frozen=True)
class Asked:
    """One value that the problem asks for. `kind` is a key of `DIMENSIONS`, "percent", or "" if unknown.

    A point is two values, of the forms x and y. A ratio is one: its first term over its second.
    """

    kind: str = ""
    unit: Unit = NO_UNIT
    span: Span | None = None  # the sentence or clause that asks. "Find its area and perimeter" gives both the same.
    part: str = ""  # its letter or numeral as printed, without brackets: a, ii, 1
    label: str = ""  # what it is, in the text's own words: "area of the triangle"
    form: Literal["", "ratio", "x", "y"] = ""
    rounding: Rounding | None = None  # where it differs from the problem's


@dataclass(frozen=True)
class Choice:
    """One option of a multiple choice."""

    letter: str
    span: Span
    values: tuple[Number, ...] = ()  # none, if it is not a number


@dataclass(frozen=True)
class Doubt:
    """Words that could change the answer, and that the reader did not understand. They rule out `solved`."""

    code: DoubtCode  # `lost` is a `[?]`, which an import or a photo leaves for what it could not read
    span: Span


@dataclass(frozen=True)
class Problem:
    text: str = ""
    language: Language = "en"
    givens: tuple[Given, ...] = ()
    asked: tuple[Asked, ...] = ()
    pi: str | None = None  # "3.14" or "22/7"; None keeps it exact
    rounding: Rounding | None = None
    masked: str = ""  # the tidied text with <n> for each given, which is what a model reads
    roots: tuple[tuple[int, str], ...] = ()  # "take √3 = 1.73" is (3, "1.73")
    choices: tuple[Choice, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    diagram: Diagram | None = None

    @property
    def pi_value(self) -> Fraction | None:
        return Fraction(self.pi) if self.pi else None

    def rounding_of(self, asked: Asked) -> Rounding | None:
        return asked.rounding or self.rounding

    def words_at(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def to_json(self) -> dict[str, Any]:
        return {
            "version": FORMAT_VERSION,
            "text": self.text,
            "language": self.language,
            "numbers": [_given_json(given) for given in self.givens],
            "asked": [_asked_json(asked) for asked in self.asked],
            "pi": self.pi,
            "rounding": _rounding_json(self.rounding),
            "masked": self.masked,
        } | _used(
            roots=[list(root) for root in self.roots],
            choices=[_choice_json(choice) for choice in self.choices],
            doubts=[{"code": doubt.code, "span": list(doubt.span)} for doubt in self.doubts],
            diagram=self.diagram and self.diagram.to_json(),
        )

    @staticmethod
    def from_json(stored: dict[str, Any]) -> "Problem":
        if stored["version"] != FORMAT_VERSION:
            raise ValueError(f"the problem has format {stored['version']}; this geotutor reads {FORMAT_VERSION}")
        return Problem(
            text=stored["text"],
            language=stored["language"],
            givens=tuple(map(_given_from, stored["numbers"])),
            asked=tuple(map(_asked_from, stored["asked"])),
            pi=stored["pi"],
            rounding=_rounding_from(stored["rounding"]),
            masked=stored["masked"],
            roots=tuple((int(root), str(value)) for root, value in stored.get("roots", ())),
            choices=tuple(map(_choice_from, stored.get("choices", ()))),
            doubts=tuple(Doubt(doubt["code"], _span(doubt["span"])) for doubt in stored.get("doubts", ())),
            diagram=Diagram.from_json(stored["diagram"]) if "diagram" in stored else None,
        )


def unit_name(unit: Unit) -> str | None:
    return str(unit) if unit.powers else None


def named_unit(name: str | None) -> Unit:
    return Unit.parse(name) if name else NO_UNIT


def _used(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _span(stored: list[int]) -> Span:
    return stored[0], stored[1]


def _given_json(given: Given) -> dict[str, Any]:
    leaf = given.leaf
    number = {"value": leaf.literal, "occurrence": leaf.occurrence, "unit": unit_name(leaf.unit)}
    place = {} if given.label is None else {"label": given.label}
    return number | {"span": list(given.span), "in_words": given.in_words} | place


def _given_from(stored: dict[str, Any]) -> Given:
    leaf = Number(stored["value"], named_unit(stored["unit"]), True, stored["occurrence"])
    return Given(leaf, _span(stored["span"]), stored["in_words"], stored.get("label"))


def _asked_json(asked: Asked) -> dict[str, Any]:
    return {"kind": asked.kind, "unit": unit_name(asked.unit)} | _used(
        span=asked.span and list(asked.span),
        part=asked.part,
        label=asked.label,
        form=asked.form,
        rounding=_rounding_json(asked.rounding),
    )


def _asked_from(stored: dict[str, Any]) -> Asked:
    return Asked(
        stored["kind"],
        named_unit(stored["unit"]),
        _span(stored["span"]) if "span" in stored else None,
        stored.get("part", ""),
        stored.get("label", ""),
        stored.get("form", ""),
        _rounding_from(stored.get("rounding")),
    )


def _rounding_json(rounding: Rounding | None) -> dict[str, Any] | None:
    if rounding is None:
        return None
    is_plain = rounding == Rounding(rounding.kind, rounding.digits)
    return {"kind": rounding.kind, "digits": rounding.digits} if is_plain else asdict(rounding)


def _rounding_from(stored: dict[str, Any] | None) -> Rounding | None:
    return Rounding(**stored) if stored else None


def _choice_json(choice: Choice) -> dict[str, Any]:
    values = [{"value": value.literal, "unit": unit_name(value.unit)} for value in choice.values]
    return {"letter": choice.letter, "span": list(choice.span), "values": values}


def _choice_from(stored: dict[str, Any]) -> Choice:
    values = tuple(Number(value["value"], named_unit(value["unit"])) for value in stored["values"])
    return Choice(stored["letter"], _span(stored["span"]), values)
