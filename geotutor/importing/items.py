"""What reading a teacher's file gives, and the limits on it."""

from dataclasses import dataclass

from kg.tables import Words
from solver.errors import InputError

MAX_BYTES = 10_000_000
MAX_PROBLEMS = 20_000
MAX_LINES = 100_000  # lets a hopeless file be refused before its problems are counted
QUOTED = 60  # characters

TOO_LARGE = Words("The file is over the limit of 10 MB.", "文件超过了 10 MB 的上限。")
TOO_MANY = Words("The file has more than the limit of {limit:,} problems.", "文件里的题目超过了 {limit} 道的上限。")
TOO_MANY_LINES = Words(
    "The file is too long: the limit is 20,000 problems, in at most 100,000 lines.",
    "文件太长：最多 20000 道题、100000 行。",
)


@dataclass(frozen=True)
class Item:
    number: int  # the row or question number that the teacher sees in her file; the parts of a question share it
    text: str
    answer: str | None = None
    tree: str | None = None  # as written: it may not parse
    pictures: tuple[bytes, ...] = ()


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
