"""Pages as people name them in a print dialog."""

import re
import unicodedata

from kg.tables import Words
from solver.errors import InputError

NOT_PAGES = Words("Name the pages like this: 3-5, 9.", "请这样填写页码：3-5, 9。")
NO_SUCH_PAGE = Words("There is no page {page}: the PDF has {count}.", "没有第 {page} 页：这个 PDF 共 {count} 页。")
RANGE = re.compile(r"(\d{1,6})(-(\d{1,6})?)?")


def pages_named(text: str, count: int) -> list[int]:
    """Of `count` pages. No text means all of them.

    >>> pages_named("3–5, 9", 12), pages_named("11-", 12), pages_named(" ", 2)
    ([3, 4, 5, 9], [11, 12], [1, 2])
    """
    plain = re.sub(r"\s*(?:[-–—~至到]|to)\s*", "-", unicodedata.normalize("NFKC", text))
    pages: set[int] = set()
    for piece in re.findall(r"[^\s,;、]+", plain) or ["1-"]:
        if not (found := RANGE.fullmatch(piece)):
            raise InputError("pages", NOT_PAGES)
        first, last = int(found[1]), int(found[3] or (count if found[2] else found[1]))
        check_pages([first, last], count)
        pages.update(range(min(first, last), max(first, last) + 1))
    return sorted(pages)


def check_pages(pages: list[int], count: int) -> None:
    if absent := [number for number in pages if not 1 <= number <= count]:
        raise InputError("pages", NO_SUCH_PAGE, page=absent[0], count=count)
