"""What stands on a PDF page, and where. Sizes are in points, measured from the page's top left corner."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from geotutor.importing.worksheet.numbering import ItemNumber, first_label

TOUCHING = 3
THIN = 1.7  # the thickest stroke that is still a rule


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def grown(self, margin: float) -> "Bounds":
        return Bounds(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def holds(self, other: "Bounds") -> bool:
        is_across = self.left <= other.left + 1 and other.right - 1 <= self.right
        return is_across and self.top <= other.y <= self.bottom

    def distance(self, other: "Bounds") -> float:
        return max(
            self.left - other.right, other.left - self.right, self.top - other.bottom, other.top - self.bottom, 0
        )

    def is_level_with(self, other: "Bounds") -> bool:
        return self.top < other.bottom and other.top < self.bottom


def around(boxes: Iterable[Bounds]) -> Bounds:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Bounds(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(frozen=True, eq=False)
class Glyph:
    """A character; or a fraction or root that was built of several."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_bold: bool = False
    colour: object = None
    follows_space: bool = False
    is_built: bool = False

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def bounds(self) -> Bounds:
        return Bounds(self.left, self.baseline - 0.72 * self.size, self.right, self.baseline + 0.18 * self.size)


@dataclass(frozen=True, eq=False)
class Ink:
    """A line, a shape or an embedded picture."""

    bounds: Bounds
    kind: str  # as pdfplumber names it: line, rect, curve or image
    points: tuple[tuple[float, float], ...] = ()

    @property
    def is_horizontal(self) -> bool:
        return self.bounds.height <= THIN < self.bounds.width

    @property
    def is_vertical(self) -> bool:
        return self.bounds.width <= THIN < self.bounds.height


@dataclass(eq=False)
class Block:
    """Text on one baseline with no wide gap in it; or a figure; or a ruled table."""

    bounds: Bounds
    text: str = ""
    baseline: float = 0
    size: float = 0
    lead: str = ""  # the start of its text that stands out, in bold or in colour
    is_heading: bool = False
    is_figure: bool = False
    name: str = ""  # the number in a figure's caption
    cells: list[list[list["Block"]]] = field(default_factory=list)
    box: int = 0

    @property
    def label(self) -> ItemNumber | None:
        """The number or letter that starts it. A choice's capital letter doesn't count."""
        label = first_label(self.text + " ")
        return label if label and label.kind != "capital" else None

    @property
    def words(self) -> int:
        return len(re.findall(r"[A-Za-z]{2,}|[\u4e00-\u9fff]{1,2}", self.text))


@dataclass
class PdfPage:
    number: int
    bounds: Bounds
    size: float  # of most of its text
    blocks: list[Block]
    inks: list[Ink]
