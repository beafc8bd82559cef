"""The tables on a PDF page: grids of rules, and columns of values that only stand under their names."""

import re
from bisect import bisect
from itertools import pairwise, takewhile

from geotutor.importing.formats.pdf.geometry import TOUCHING, Block, Ink, PdfPage, around
from geotutor.importing.worksheet.sentences import asks, ends_sentence, has_givens

MAX_CELLS = 2000


def ruled_table(cluster: list[Ink], page: PdfPage) -> Block | None:
    """A grid of rules with names along its top or down its left side, and no figure in it."""
    edges = [ink.bounds for ink in cluster if ink.kind == "rect" and not (ink.is_horizontal or ink.is_vertical)]
    uprights = [ink.bounds for ink in cluster if ink.is_vertical]
    xs = _distinct([rule.x for rule in uprights] + [x for box in edges for x in (box.left, box.right)])
    levels = [ink.bounds.y for ink in cluster if ink.is_horizontal]
    ys = _distinct(levels + [y for box in edges for y in (box.top, box.bottom)])
    bounds = around(ink.bounds for ink in cluster)
    if len(xs) < 3 or len(ys) < 3 or len(xs) * len(ys) > MAX_CELLS:
        return None
    if any(
        ink.kind in ("curve", "image") and ink.bounds.height > page.size and bounds.holds(ink.bounds)
        for ink in page.inks
    ):
        return None
    cells: list[list[list[Block]]] = []
    for top, bottom in pairwise(ys):
        row: list[list[Block]] = []
        for x in xs[:-1]:
            walls = (box for box in uprights + edges if box.top < (top + bottom) / 2 < box.bottom)
            is_walled = any(min(abs(box.left - x), abs(box.right - x)) < 2 * TOUCHING for box in walls)
            row.append([] if is_walled or not row else row[-1])
        cells.append(row)
    for block in page.blocks:
        if bounds.holds(block.bounds) and ys[0] < block.bounds.y < ys[-1] and xs[0] < block.bounds.x < xs[-1]:
            cells[bisect(ys, block.bounds.y) - 1][bisect(xs, block.bounds.x) - 1].append(block)
    for names in (cells[0], [row[0] for row in cells]):
        texts = [" ".join(block.text for block in cell) for cell in names[1:]]
        if all(re.search(r"[^\W\d]", text) and not has_givens(text) for text in texts) and max(map(len, texts)) > 1:
            return Block(bounds, baseline=bounds.top + page.size, size=page.size, cells=cells)
    return None


def _distinct(places: list[float]) -> list[float]:
    kept: list[float] = []
    for place in sorted(places):
        kept += [place] * (not kept or place - kept[-1] > 2 * TOUCHING + 1)
    return kept


def gather_open_tables(page: PdfPage) -> None:
    """Puts a block in place of each row of names that has rows of short values under it."""
    rows: list[list[Block]] = []
    for block in sorted((block for block in page.blocks if block.text), key=lambda block: block.baseline):
        rows += [[]] * (not rows or block.baseline - rows[-1][0].baseline > 3)
        rows[-1].append(block)
    for place, row in enumerate(rows):
        names = sorted(row, key=lambda block: block.bounds.left)
        if len(names) < 2 or not all(name.words and _is_cell(name) and not has_givens(name.text) for name in names):
            continue
        steps = pairwise(rows[place : place + 40])
        body = [row for _, row in takewhile(lambda pair: _is_next_row(*pair), steps)]
        columns = [[min(names, key=lambda name: abs(name.bounds.x - cell.bounds.x)) for cell in row] for row in body]
        if body and max(map(len, body)) > 1 and all(len(set(row)) == len(row) for row in columns):
            cells = [[[name] for name in names]]
            for values, places in zip(body, columns, strict=True):
                cells.append([[cell for cell, at in zip(values, places, strict=True) if at is name] for name in names])
            members = [block for row in (names, *body) for block in row]
            bounds = around(block.bounds for block in members)
            page.blocks = [block for block in page.blocks if block not in members]
            page.blocks.append(Block(bounds, baseline=names[0].baseline, size=page.size, cells=cells))


def _is_cell(block: Block) -> bool:
    is_sentence = asks(block.text) or (ends_sentence(block.text) and not block.text.endswith((")", "）")))
    return len(block.text) < 30 and not (
        block.label or (is_sentence and block.words) or re.match(r"[A-E][.．)]", block.text)
    )


def _is_next_row(above: list[Block], row: list[Block]) -> bool:
    is_near = row[0].baseline - above[0].baseline < 3 * row[0].size
    return is_near and all(map(_is_cell, row)) and any(has_givens(block.text) for block in row)
