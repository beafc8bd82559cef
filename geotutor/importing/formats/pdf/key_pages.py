"""A key that is the worksheet printed again, with its answers filled in, as worksheet makers print it."""

import re
from collections import Counter, defaultdict

from geotutor.importing.formats.pdf.geometry import Block, PdfPage
from geotutor.importing.worksheet.lines import RULED, Line, is_furniture
from geotutor.importing.worksheet.numbering import ItemNumber
from geotutor.importing.worksheet.sentences import asks, is_title

LOOK_BACK = 12  # pages


def answers_on_repeated_pages(pages: list[PdfPage]) -> dict[int, list[Line]]:
    """The lines of a key, by the number of each page that is one."""
    keys: dict[int, list[Line]] = {}
    for place, page in enumerate(pages):
        earlier = (each for each in pages[max(place - LOOK_BACK, 0) : place] if each.number not in keys)
        if added := next(filter(None, (_added(page, original) for original in earlier)), None):
            keys[page.number] = _as_key(added, page)
    return keys


def _plain(block: Block) -> str:
    return RULED.sub("", block.text).strip()


def _added(page: PdfPage, original: PdfPage) -> list[tuple[Block, str]]:
    """The text that the page adds to the original; none unless it has all of the original's numbered problems."""
    wanted = Counter(_plain(block) for block in original.blocks if re.search(r"\d", block.text))
    numbers = {block.label.value for block in original.blocks if block.label and block.label.kind == "number"}
    if len(numbers) < 2 or len(page.blocks) < wanted.total():
        return []
    added = []
    for block in sorted(page.blocks, key=lambda block: block.lead == block.text):  # answers are often in colour
        text = _plain(block)
        same = text if wanted[text] else next((old for old in +wanted if _is_completed(old, text)), "")
        wanted[same] -= bool(same)
        is_old = not same and any(_plain(each) == text for each in original.blocks if not re.search(r"\d", each.text))
        if (rest := text.removeprefix(same).strip()) and not (is_old or is_furniture(rest) or asks(rest)):
            added += [(block, rest)] * (not (is_title(rest) and block.words > 1))
    return [] if +wanted else added


def _is_completed(old: str, new: str) -> bool:
    return len(old) > 8 and new.startswith(f"{old} ") and len(new) - len(old) < 25


def _as_key(added: list[tuple[Block, str]], page: PdfPage) -> list[Line]:
    """Each answer is for the nearest number above it in its column, and for the nearest part between the two."""
    labelled = [(block, block.label) for block in page.blocks if block.label]
    answers: dict[tuple[ItemNumber, ...], list[str]] = defaultdict(list)
    for block, text in sorted(added, key=lambda pair: (pair[0].baseline, pair[0].bounds.left)):
        corner = block.bounds.left + block.size, block.baseline + block.size / 2
        above = [pair for pair in labelled if pair[0].bounds.left < corner[0] and pair[0].baseline < corner[1]]
        above.sort(key=lambda pair: (round(pair[0].baseline / 5), pair[0].bounds.left))
        numbers = [place for place, (_, label) in enumerate(above) if label.kind == "number"]
        if numbers:
            answers[above[numbers[-1]][1], *(label for _, label in above[numbers[-1] + 1 :][-1:])].append(text)
    lines = []
    for (number, *parts), texts in answers.items():
        lines += [Line("" if parts else "; ".join(texts), label=number, page=page.number)]
        lines += [Line("; ".join(texts), label=part, page=page.number) for part in parts]
    return lines
