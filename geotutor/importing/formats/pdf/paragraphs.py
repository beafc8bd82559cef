"""The blocks of a PDF's regions as lines: rows put together, wrapped rows joined, and figures given to their text."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from geotutor.importing.formats.grids import Cell, grid_lines
from geotutor.importing.formats.pdf.columns import PageRegion, regions_of
from geotutor.importing.formats.pdf.geometry import Block, PdfPage, around
from geotutor.importing.formats.pdf.text import next_to
from geotutor.importing.items import GAP
from geotutor.importing.worksheet.lines import Line, with_gaps
from geotutor.importing.worksheet.numbering import first_label, is_wrapped_unit
from geotutor.importing.worksheet.passages import FIGURE_NAME, is_opener
from geotutor.importing.worksheet.sentences import ends_sentence, is_whole, joined
from solver.reading.cues import MENTIONS_PICTURE
from solver.reading.numbers import WORDS

# A hyphen after one of these belongs to the word, wherever the line ends.
COMPOUNDS = {*WORDS, "half", "right", "cross", "non", "four", "equal", "square", "cone", "cube"}


@dataclass
class _PrintedRow:
    block: Block  # all of its blocks as one
    figures: list[Block] = field(default_factory=list)


def lines_of_pages(pages: list[PdfPage], picture_of: Callable[[PdfPage, Block], bytes]) -> list[Line]:
    pictures = {block: picture_of(page, block) for page in pages for block in page.blocks if block.is_figure}
    lines = _lines(pages, pictures, set())
    mentioned = {found["name"] for line in lines for found in FIGURE_NAME.finditer(line.text)}
    named: dict[str, list[bytes]] = {}
    for figure in (figure for figure in pictures if figure.name in mentioned):
        named.setdefault(figure.name, []).append(pictures[figure])
    return with_gaps(_with_named_figures(line, named) for line in (_lines(pages, pictures, named) if named else lines))


def _lines(pages: list[PdfPage], pictures: dict[Block, bytes], except_figures: Container[str]) -> list[Line]:
    lines: list[Line] = []
    for page in pages:
        blocks = _with_labels_hung([block for block in page.blocks if block.name not in except_figures])
        for region in regions_of(blocks, page.size):
            for line, is_wrapped in _region_lines(region, pictures):
                _append(lines, replace(line, page=page.number, is_aside=region.is_aside), is_wrapped)
    return lines


def _with_named_figures(line: Line, named: dict[str, list[bytes]]) -> Line:
    """A figure with a number goes to the text that names it, wherever it is printed."""
    pictures = (picture for found in FIGURE_NAME.finditer(line.text) for picture in named.get(found["name"], ()))
    return replace(line, pictures=(*line.pictures, *pictures))


def _append(lines: list[Line], line: Line, is_wrapped: bool | None) -> None:
    """`is_wrapped` is None at the top of a column or page, where only the words can tell."""
    place = next((at for at in range(len(lines) - 1, -1, -1) if lines[at].is_aside == line.is_aside), None)
    above = Line("") if place is None else lines[place]
    if is_wrapped is None:
        is_open = len(above.text) > 20 and not (ends_sentence(above.text) or above.is_heading or line.is_aside)
        is_wrapped = is_open and line.text[:1].islower() and not first_label(line.text)
        line = replace(line, follows_gap=not is_open)
    if is_wrapped and place is not None:
        lines[place] = replace(above, text=_unwrapped(above.text, line.text), pictures=above.pictures + line.pictures)
    else:
        lines.append(line)


def _unwrapped(above: str, below: str) -> str:
    """
    >>> _unwrapped("25 mil-", "limetres"), _unwrapped("is twenty-", "five"), _unwrapped("a 3-", "metre pole")
    ('25 millimetres', 'is twenty-five', 'a 3-metre pole')
    """
    if not (broken := re.search(r"(\w+)[-‐]$", above[-40:])):
        return joined(above, below)
    is_suffix = re.match(r"(?:ty|teen|th)s?\b|ty-", below)  # six-ty
    is_compound = (broken[1].lower() in COMPOUNDS and not is_suffix) or re.match(r"(?:shaped|sided|angled)\b", below)
    is_split = broken[1].isalpha() and len(broken[1]) > 1 and below[:1].islower() and not is_compound
    return above[: -1 if is_split else None] + below


def _with_labels_hung(blocks: list[Block]) -> list[Block]:
    """A number in the margin is one block with its text, or the gap between them would look like a gutter."""
    blocks = sorted(blocks, key=lambda block: -block.bounds.left)
    for block in list(blocks):
        label = first_label(block.text + " ")
        is_alone = (label and not block.words) or re.fullmatch(r"[•●▪■◦○□*–-]|[A-E]", block.text)
        if is_alone and len(block.text) < 9 and (following := next_to(block, blocks)):
            is_sibling = label and following.label and following.label.kind == label.kind
            if not is_sibling and (following.words or not following.label or (label and label.written == block.text)):
                blocks[blocks.index(block)] = replace(_as_one([block, following]), is_heading=following.is_heading)
                blocks.remove(following)
    return blocks


def _as_one(blocks: list[Block]) -> Block:
    blocks = sorted(blocks, key=lambda block: block.bounds.left)
    text = blocks[0].text
    for before, block in pairwise(blocks):
        gap = (block.bounds.left - before.bounds.right) / block.size
        is_inside = gap < -0.5  # a raised or stacked piece whose place in the line is unknown
        text = f"{text}\t{block.text}" if gap > 1.5 else f"{text} {GAP}" if is_inside else joined(text, block.text)
    main = max(blocks, key=lambda block: block.bounds.width)
    is_heading = all(block.is_heading or not block.words for block in blocks) and main.is_heading
    return replace(main, bounds=around(block.bounds for block in blocks), text=text, is_heading=is_heading)


def _rows(blocks: list[Block]) -> list[_PrintedRow]:
    """A stray digit that overlaps a line, such as half of a fraction with no bar, joins that line as a gap."""
    groups: list[list[Block]] = []
    strays = []
    for block in sorted((block for block in blocks if not block.is_figure), key=lambda block: block.baseline):
        if _is_stray(block, blocks):
            strays.append(block)
        elif (
            groups
            and not (block.cells or groups[-1][0].cells)
            and block.baseline - groups[-1][0].baseline < 0.55 * block.size
        ):
            groups[-1].append(block)
        else:
            groups.append([block])
    for stray in strays if groups else ():
        group = min(groups, key=lambda group: abs(group[0].baseline - stray.baseline))
        group += [replace(stray, text=GAP)] * (not any(GAP in block.text for block in group))
    return [_PrintedRow(_as_one(group)) for group in groups]


def _is_stray(block: Block, blocks: list[Block]) -> bool:
    if not re.fullmatch(r"[\dπ√]{1,4}", block.text):
        return False
    near = [each for each in blocks if each.words and each.bounds.distance(block.bounds) < 0.6 * each.size]
    steps = [abs(each.baseline - block.baseline) / each.size for each in near]
    return 0.25 < min(steps, default=0) < 0.85


def _region_lines(region: PageRegion, pictures: dict[Block, bytes]) -> Iterator[tuple[Line, bool | None]]:
    rows = _with_figures(_rows(region.blocks), [block for block in region.blocks if block.is_figure])
    texts = [row.block for row in rows if row.block.text]
    steps = [(below.baseline - above.baseline) / below.size for above, below in pairwise(texts)]
    leading = min([1.6, *(step for step in steps if step > 0.95)])
    edge = max((block.bounds.right for block in texts), default=0)
    for above, row in zip([None, *rows], rows, strict=False):
        block = row.block
        if block.cells:
            yield from ((replace(line, box=block.box) if line.text else line, False) for line in _table_lines(block))
            continue
        line = Line(block.text, is_heading=block.is_heading, pictures=tuple(map(pictures.__getitem__, row.figures)))
        line = replace(line, box=block.box)
        if above is None or not (above.block.text and block.text):
            yield line, None if above is None else False
        else:
            step = (block.baseline - above.block.baseline) / block.size
            yield replace(line, follows_gap=step > 1.3 * leading), _is_wrapped(above.block, block, step, edge)


def _is_wrapped(above: Block, block: Block, step: float, edge: float) -> bool:
    if ends_sentence(above.text) or above.is_heading or block.is_heading or is_opener(block.text) or above.words < 2:
        return False
    if (
        above.box != block.box
        or step > 2.4
        or _is_in_cells(above.text)
        or (is_whole(above.text) and is_whole(block.text) and not block.text[0].islower())
    ):
        return False
    if is_wrapped_unit(above.text, block.text):
        return True
    first_word = re.match(r"[A-Za-z\d.,]*.", block.text)
    is_full = above.bounds.right + (len(first_word[0] if first_word else "") * 0.55 + 1.5) * block.size > edge
    if label := first_label(block.text + " "):  # "…its side is" and then "12. Find its area."
        return label.kind == "number" and is_full and block.bounds.left > above.bounds.left + block.size
    is_prose = above.words > 4 and (block.bounds.left < above.bounds.left + 4 * block.size or block.words > 1)
    return is_prose and is_full and (step < 1.9 or not block.text[0].isupper())


def _is_in_cells(text: str) -> bool:
    return "\t" in text[8:] and len(text.rpartition("\t")[2]) < 30


def _with_figures(rows: list[_PrintedRow], figures: list[Block]) -> list[_PrintedRow]:
    """A figure beside text goes to the row that speaks of one, or else to the row nearest its top."""
    texts = [row for row in rows if row.block.text]
    for figure in sorted(figures, key=lambda figure: figure.bounds.left):
        bounds = figure.bounds
        beside = [row for row in texts if bounds.top - row.block.size < row.block.bounds.y < bounds.bottom]
        if speaking := [row for row in beside if MENTIONS_PICTURE.search(row.block.text)]:
            speaking[0].figures.append(figure)
        elif any(row.block.bounds.y > bounds.top for row in beside):
            min(beside, key=lambda row: abs(row.block.bounds.y - bounds.top - row.block.size)).figures.append(figure)
        else:
            rows.append(_PrintedRow(replace(figure, baseline=bounds.y), [figure]))
    return sorted(rows, key=lambda row: row.block.baseline)


def _table_lines(table: Block) -> Iterator[Line]:
    cells: dict[int, Cell] = {}
    for blocks in (blocks for row in table.cells for blocks in row):
        lines: list[Line] = []
        for line, is_wrapped in _region_lines(PageRegion(blocks), {}):
            _append(lines, line, bool(is_wrapped))
        cells[id(blocks)] = lines
    return grid_lines([[cells[id(blocks)] for blocks in row] for row in table.cells])
