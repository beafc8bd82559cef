"""What reading a teacher's file gives, and the limits on it."""

from dataclasses import dataclass

from kg.tables import Words
from solver.errors import InputError

MAX_BYTES = 10_000_000
MAX_PROBLEMS = 20_000
MAX_LINES = 100_000  # lets a hopeless file be refused before its problems are counted
QUOTED = 60  # characters
GAP = "[?]"  # stands for what could not be read; the solver is never sure of a problem that has one

TOO_LARGE = Words("The file is over the limit of 10 MB.", "文件超过了 10 MB 的上限。")
TOO_MANY = Words("The file has more than the limit of {limit:,} problems.", "文件里的题目超过了 {limit} 道的上限。")
TOO_MANY_LINES = Words(
    "The file is too long: the limit is 20,000 problems, in at most 100,000 lines.",
    "文件太长：最多 20000 道题、100000 行。",
)


@dataclass(frozen=True)
class PartOrigin:
    """How an item stood in its question."""

    letter: str  # in brackets: (b), (2), (a)(ii)
    passages: tuple[str, ...]  # the text that it shares with other parts, and then its own, with its letter
    riders: tuple[str, ...] = ()  # how to answer, such as "Use π = 3.14."


@dataclass(frozen=True)
class Item:
    number: int  # the row or question number that the teacher sees in her file; the parts of a question share it
    text: str
    answer: str | None = None
    tree: str | None = None  # as written: it may not parse
    pictures: tuple[bytes, ...] = ()
    page: int = 0  # where it starts, in a PDF
    part: PartOrigin | None = None
    parts: tuple["Item", ...] = ()  # the items that were joined to make this one

    @property
    def label(self) -> str:
        """Its number, with its letter if it is a part: 4, or 4(b)."""
        return f"{self.number}{self.part.letter if self.part else ''}"


@dataclass(frozen=True)
class Skipped:
    """A row, or a piece of one, that was not taken."""

    number: int  # 0 for what belongs to no question
    reason: Words


@dataclass(frozen=True)
class Parsed:
    items: tuple[Item, ...]
    skipped: tuple[Skipped, ...]
    left_out: tuple[str, ...] = ()  # titles, name lines, general instructions and other columns: no fault of the file
    set_aside: tuple[Item, ...] = ()  # passages of a book or paper that are not exercises, for her to take back
    page_count: int = 0  # of a PDF, whichever pages were read


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError("too_large", TOO_LARGE)


def check_count(count: int) -> None:
    if count > MAX_PROBLEMS:
        raise InputError("too_large", TOO_MANY, limit=MAX_PROBLEMS)


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise InputError("too_large", TOO_MANY_LINES)


def skipped(number: int, reason: Words, **quoted: object) -> Skipped:
    """With the start of each quoted text in the reason's blanks."""
    starts = {name: str(text)[:QUOTED] + "…" * (len(str(text)) > QUOTED) for name, text in quoted.items()}
    return Skipped(number, Words(reason.say("en", **starts), reason.say("zh", **starts)))
