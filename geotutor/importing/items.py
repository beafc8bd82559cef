"""What reading a teacher's file gives, and the limits on it."""

from dataclasses import dataclass

from kg.tables import Words
from solver.errors import InputError

MAX_BYTES = 10_000_000
MAX_PROBLEMS = 20_000

TOO_LARGE = Words("The file is over the limit of 10 MB.", "文件超过了 10 MB 的上限。")
TOO_MANY = Words("The file has more than the limit of {limit:,} problems.", "文件里的题目超过了 {limit} 道的上限。")


@dataclass(frozen=True)
class Item:
    number: int  # the row or question number that the teacher sees in her file; the parts of a question share it
    text: str
    answer: str | None = None
    tree: str | None = None  # as written: it may not parse
    pictures: tuple[bytes, ...] = ()


@dataclass(frozen=True)
class Skipped:
    number: int  # 0 for what stands before the first question
    reason: Words


@dataclass(frozen=True)
class Parsed:
    items: tuple[Item, ...]
    skipped: tuple[Skipped, ...]


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError("too_large", TOO_LARGE)


def check_count(count: int) -> None:
    if count > MAX_PROBLEMS:
        raise InputError("too_large", TOO_MANY, limit=MAX_PROBLEMS)
