"""Units of measure, with exact sizes."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import add, sub

from kg.tables import Language, read_table


@dataclass(frozen=True)
class Dimension:
    """Powers of the base quantities. `angle` only labels a result: no check compares it."""

    length: Fraction | int = 0
    mass: Fraction | int = 0
    time: Fraction | int = 0
    money: Fraction | int = 0
    angle: Fraction | int = 0

    def power(self, base: str) -> Fraction | int:
        power: Fraction | int = getattr(self, base)
        return power

    def __mul__(self, other: "Dimension") -> "Dimension":
        return Dimension(*map(add, self._powers, other._powers))

    def __truediv__(self, other: "Dimension") -> "Dimension":
        return Dimension(*map(sub, self._powers, other._powers))

    def __pow__(self, exponent: Fraction | int) -> "Dimension":
        return Dimension(*(power * exponent for power in self._powers))

    @property
    def _powers(self) -> tuple[Fraction | int, ...]:
        return self.length, self.mass, self.time, self.money, self.angle

    @property
    def physical(self) -> "Dimension":
        return Dimension(self.length, self.mass, self.time, self.money) if self.angle else self

    @property
    def is_plain(self) -> bool:
        """A count, a ratio or an angle."""
        return not (self.length or self.mass or self.time or self.money)

    @property
    def is_spatial(self) -> bool:
        """A length, an area or a volume."""
        return self.length > 0 and not (self.mass or self.time or self.money)


BASES = ("length", "mass", "time", "money")
PLAIN = Dimension()
DIMENSIONS = {
    "count": PLAIN,
    "length": Dimension(length=1),
    "area": Dimension(length=2),
    "volume": Dimension(length=3),
    "mass": Dimension(mass=1),
    "time": Dimension(time=1),
    "money": Dimension(money=1),
    "angle": Dimension(angle=1),
    "coordinate": PLAIN,  # unlike a count, it may be zero, negative or a fraction
}


@dataclass(frozen=True)
class UnitRow:
    """A row of the unit table."""

    name: str
    kind: str
    size: Fraction  # in metres, kilograms, seconds or whole coins; currencies are never exchanged
    edge: str  # the length unit that goes with it: cm for mL
    symbol: str
    name_zh: str
    spellings: str

    @property
    def base(self) -> str:
        return "length" if self.kind in ("area", "volume") else self.kind


MEASURES = {
    row["name"]: UnitRow(
        row["name"],
        row["dimension"],
        Fraction(row["size"]),
        row["edge"],
        row["symbol"],
        row["name_zh"],
        row["spellings"],
    )
    for row in read_table("units.tsv")
}


MULTIPLES = ("wan", "yi")  # a Chinese question can ask for its answer in 万 or 亿 of a unit


class UnitError(ValueError):
    pass


@dataclass(frozen=True)
class Unit:
    """A product of powers of measures.

    >>> Unit.parse("L").size / Unit.parse("cm^3").size
    Fraction(1000, 1)
    """

    powers: tuple[tuple[str, int], ...]

    @staticmethod
    def parse(name: str) -> "Unit":
        multiple, times, rest = name.partition("*")
        if times and multiple in MULTIPLES and "*" not in rest:
            return Unit.parse(rest).times(multiple)
        top, slash, bottom = name.partition("/")
        parts = [] if slash and top == "1" else [(top, 1)]
        powers = []
        for part, sign in [*parts, *([(bottom, -1)] if slash else [])]:
            match = re.fullmatch(r"(\w+)(?:\^([23]))?", part.strip())
            if not match or match[1] not in MEASURES or (match[2] and MEASURES[match[1]].kind != "length"):
                raise UnitError(f"{name!r} is not a unit that I know")
            powers.append((match[1], sign * int(match[2] or 1)))
        return Unit(tuple(powers))

    @cached_property
    def dimension(self) -> Dimension:
        dimension = PLAIN
        for name, power in self.powers:
            dimension *= DIMENSIONS[MEASURES[name].kind] ** power
        return dimension

    @cached_property
    def size(self) -> Fraction:
        size = Fraction(1)
        for name, power in self.powers:
            size *= MEASURES[name].size ** power
        return size

    @property
    def is_rate(self) -> bool:
        return any(power < 0 for _, power in self.powers)

    @property
    def is_writable(self) -> bool:
        """Whether the tree language can spell it: one measure, or one per another."""
        signs = [power > 0 for _, power in self.powers]
        fits = all(abs(power) <= (3 if MEASURES[name].kind == "length" else 1) for name, power in self.powers)
        return fits and len(set(signs)) == len(signs)

    def times(self, multiple: str) -> "Unit":
        return Unit((*self.powers, (multiple, 1)))

    def per(self, other: "Unit") -> "Unit":
        return Unit(self.powers + tuple((name, -power) for name, power in other.powers))

    def __str__(self) -> str:
        return self._join(
            [name if abs(power) == 1 else f"{name}^{abs(power)}" for name, power in self.powers], "1", "*"
        )

    def label(self, language: Language) -> str:
        """The unit as a pupil writes it: m² or 平方米."""
        if language == "zh":
            parts = [["", "平方", "立方"][abs(power) - 1] + MEASURES[name].name_zh for name, power in self.powers]
        else:
            parts = [MEASURES[name].symbol + ["", "²", "³"][abs(power) - 1] for name, power in self.powers]
        return self._join(parts, "个" if language == "zh" else "", "")

    def _join(self, parts: list[str], one: str, joint: str) -> str:
        top = [part for part, (_, power) in zip(parts, self.powers, strict=True) if power > 0]
        bottom = [part for part, (_, power) in zip(parts, self.powers, strict=True) if power < 0]
        return "/".join([joint.join(reversed(top)) or one, *bottom])


NO_UNIT = Unit(())
