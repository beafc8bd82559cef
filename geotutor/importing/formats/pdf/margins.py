"""What is printed round the edge of a PDF's pages: running heads, page numbers, barcodes, logos and marks."""

import re
from collections import Counter

from geotutor.importing.formats.pdf.geometry import Block, Bounds, Ink, PdfPage
from geotutor.importing.worksheet.lines import is_furniture
from geotutor.importing.worksheet.passages import is_opener
from geotutor.importing.worksheet.sentences import asks, has_givens, is_rider, is_title

# Shares of the page's height or width.
MARGIN = 0.13
EDGE = 0.07
PAGE_NUMBER = re.compile(r"\W*(?:page )?\d{1,4}(?: ?(?:/|of) ?\d{1,4})?\W*", re.I)
BARCODE = re.compile(r"\*[A-Z\d]{2,}\*")
MARKS = re.compile(r"[(\[]\d\d?[)\]]")


def without_margins(pages: list[PdfPage]) -> dict[int, list[str]]:
    """Takes them off the pages. Gives the text that was taken off each."""
    texts = Counter(key for page in pages for key in {_text_key(block, page) for block in page.blocks})
    inks = Counter(key for page in pages for key in {_place_key(ink.bounds) for ink in page.inks})
    offsets = Counter(offset for page in pages for offset in {each for b in page.blocks for each in _offsets(b, page)})
    watermark = {
        key
        for page in pages
        for ink in page.inks
        if inks[key := _place_key(ink.bounds)] > max(len(pages) / 2, 1) and _is_under_text(ink, page)
    }
    taken = {}
    for page in pages:
        heads = [
            block
            for block in page.blocks
            if _is_marginal(block, page, texts[_text_key(block, page)], len(pages))
            or (
                _is_outermost(block, page)
                and _may_be_head(block)
                and any(offsets[n] > 1 for n in _offsets(block, page))
            )
        ]
        level = [head for head in heads if _inset(head.bounds, page) < MARGIN]
        gone = {*heads, *_marks(page)} | {
            block
            for block in page.blocks
            if _may_be_head(block) and block.words and any(abs(block.baseline - head.baseline) < 3 for head in level)
            if _is_outermost(block, page)
        }
        taken[page.number] = [block.text for block in page.blocks if block in gone and block.words]
        page.blocks = [block for block in page.blocks if block not in gone]
        page.inks = [ink for ink in page.inks if _place_key(ink.bounds) not in watermark]
        page.inks = [ink for ink in page.inks if not _is_ornament(ink.bounds, page, inks[_place_key(ink.bounds)])]
    return taken


def without_furniture(page: PdfPage) -> list[str]:
    """Takes off answer lines and totals that stand alone, which would pass for a column. Gives their text."""
    gone = [
        block
        for block in page.blocks
        if block.bounds.left > page.bounds.width / 3 and is_furniture(block.text)
        if not any(_is_just_before(other, block) or _is_just_before(block, other) for other in page.blocks)
    ]
    page.blocks = [block for block in page.blocks if block not in gone]
    return [block.text for block in gone if block.words > 1]


def _is_just_before(first: Block, second: Block) -> bool:
    return abs(first.baseline - second.baseline) < 3 and -1 < second.bounds.left - first.bounds.right < 3 * first.size


def _inset(bounds: Bounds, page: PdfPage) -> float:
    """How far it reaches in from the top or bottom edge."""
    return min(bounds.bottom, page.bounds.bottom - bounds.top) / page.bounds.height


def _side_inset(bounds: Bounds, page: PdfPage) -> float:
    return min(bounds.right, page.bounds.right - bounds.left) / page.bounds.width


def _text_key(block: Block, page: PdfPage) -> tuple[str, int]:
    text = block.text if block.label else re.sub(r"\d+", "", block.text).strip()
    return text, round(block.baseline / 4)


def _place_key(bounds: Bounds) -> tuple[int, ...]:
    return tuple(round(edge / 2) for edge in bounds)


def _offsets(block: Block, page: PdfPage) -> list[int]:
    """If it starts or ends with the printed page number: how far that is from the page's place in the file."""
    ends = re.findall(r"^\d{1,4}(?![.\d)])\b|(?<![.\d])\d{1,4}$", block.text)
    is_outer = ends and _inset(block.bounds, page) < 0.2 and _is_outermost(block, page)
    return [int(number) - page.number for number in ends] if is_outer else []


def _is_outermost(block: Block, page: PdfPage) -> bool:
    """Whether it is on the first or last line, with space between that and the rest."""
    steps = [other.baseline - block.baseline for other in page.blocks if abs(other.baseline - block.baseline) > 4]
    is_end = all(step > 0 for step in steps) or all(step < 0 for step in steps)
    return is_end and min(map(abs, steps), default=page.bounds.height) > 1.6 * page.size


def _may_be_head(block: Block) -> bool:
    is_large = block.is_heading and is_opener(block.text)
    return not (asks(block.text) or is_rider(block.text) or block.label or is_large or block.text.endswith((".", "。")))


def _is_marginal(block: Block, page: PdfPage, repeats: int, page_count: int) -> bool:
    inset, text = _inset(block.bounds, page), block.text
    if BARCODE.fullmatch(text):
        return True
    if PAGE_NUMBER.fullmatch(text) and not block.label and inset < 0.22:
        is_centred = abs(block.bounds.x - page.bounds.x) < 0.05 * page.bounds.width
        is_alone = sum(abs(other.baseline - block.baseline) < 4 for other in page.blocks) == 1
        is_clear = all(ink.bounds.distance(block.bounds) > page.size or ink.bounds.width > 300 for ink in page.inks)
        return inset < EDGE or (is_centred and is_alone and is_clear and _is_outermost(block, page))
    if not block.words or block.label or (asks(text) and block.words > 2) or is_rider(text):
        return False
    is_repeated = repeats > max(1, page_count / 4)
    if _side_inset(block.bounds, page) < MARGIN and block.size < page.size:
        return is_repeated
    is_name = (is_title(re.sub(r"\d+", "", text).strip()) or (repeats > 2 and not has_givens(text))) and not is_opener(
        text
    )
    return (inset < MARGIN and is_repeated and is_name) or (
        inset < EDGE and (is_repeated or block.size < 0.9 * page.size)
    )


def _is_under_text(ink: Ink, page: PdfPage) -> bool:
    is_shape = ink.kind in ("curve", "image") and ink.bounds.height > page.size
    return is_shape and any(
        block.words > 6 and not block.bounds.distance(ink.bounds.grown(-2)) for block in page.blocks
    )


def _is_ornament(bounds: Bounds, page: PdfPage, repeats: int) -> bool:
    inset = min(_inset(bounds, page), _side_inset(bounds, page))
    is_backdrop = bounds.width > page.bounds.width / 2 and bounds.height > page.bounds.height / 3
    return inset < EDGE or (repeats > 1 and (inset < MARGIN or is_backdrop))


def _marks(page: PdfPage) -> list[Block]:
    """What a question is worth, at the right margin: (3), [2], or a column of bare digits."""
    right = max((block.bounds.right for block in page.blocks), default=0)
    last = [
        block
        for block in page.blocks
        if block.bounds.left > 0.75 * page.bounds.width and block.bounds.right > right - 3 * page.size
    ]
    text_right = max((block.bounds.right for block in page.blocks if block.words > 4), default=right)
    digits = [block for block in last if re.fullmatch("[1-6]", block.text) and block.bounds.left > text_right]
    is_key = any(re.fullmatch(r"answers?|key|答案", block.text, re.I) for block in last)
    totals = [block for block in last if block.text.isdecimal() and block.bounds.left > 0.9 * page.bounds.width]
    return totals + [block for block in last if MARKS.fullmatch(block.text)] + digits * (len(digits) > 2 and not is_key)
