"""Telling a PDF's figures from its frames, tables and ornaments, and giving each figure its labels."""

import re
from collections.abc import Iterable

from geotutor.importing.formats.pdf.geometry import TOUCHING, Block, Bounds, Ink, PdfPage, around
from geotutor.importing.formats.pdf.printed_tables import gather_open_tables, ruled_table
from geotutor.importing.items import GAP
from geotutor.importing.worksheet.passages import CAPTION, is_opener
from geotutor.importing.worksheet.sentences import asks, ends_sentence, is_figure_label

# In units of the text's size.
SMALLEST = 1.8
NEAR = 1.3
FARTHEST_LABEL = 2.2
INLINE_HEIGHT = 3.3
NOT_TO_SCALE = re.compile(r"(?:\b(?:diagram|figure|not|drawn|to|scale|accurately)\b\W*)+", re.I)


def gather_figures(page: PdfPage) -> None:
    """Adds a block for each figure and ruled table, in place of the text that belongs to it."""
    _gather_side_boxes(page)
    prose = [block for block in page.blocks if _is_prose(block)]
    numbers = [block for block in page.blocks if block.label]
    panels = [ink for ink in page.inks if any(_encloses(ink, block) for block in prose) or _is_card(ink, numbers)]
    frames = [ink.bounds for ink in panels if ink.kind != "image"]
    clusters: list[list[Ink]] = []
    for cluster in _clusters(ink for ink in page.inks if ink not in panels):
        bounds = _extent(cluster)
        if table := ruled_table(cluster, page):
            page.blocks = [block for block in page.blocks if not bounds.holds(block.bounds)] + [table]
        elif _holds_text(bounds, prose, numbers) and (sides := _sides(cluster, bounds)):
            frames.append(bounds)
            clusters += _clusters(ink for ink in cluster if ink not in sides)
        else:
            clusters.append(cluster)
    drawings = [cluster for cluster in clusters if not _is_in_line(cluster, page)]
    figures = [_extent(cluster) for cluster in drawings if _is_figure(cluster, page)]
    strokes = [_extent(cluster) for cluster in drawings]
    for bounds in _merged([_with_strokes(figure, strokes, figures, page.size) for figure in figures], 0):
        page.blocks.append(Block(bounds, is_figure=True))
    _give_labels(page)
    gather_open_tables(page)
    _note_frames(page, frames)


def _gather_side_boxes(page: PdfPage) -> None:
    """A hint, a speech bubble or a price list in a small box is kept as a picture, so that it changes no text."""
    for ink in [
        ink for ink in page.inks if 3 * page.size < ink.bounds.height and ink.bounds.width < page.bounds.width / 3
    ]:
        inside = [block for block in page.blocks if ink.bounds.holds(block.bounds)]
        is_beside = any(b.words > 4 and b.bounds.is_level_with(ink.bounds) for b in page.blocks if b not in inside)
        is_work = any(block.label or asks(block.text) or is_opener(block.text) for block in inside)
        is_alone = ink.kind != "line" and not any(
            other.bounds.is_level_with(ink.bounds)
            and 0 <= other.bounds.distance(ink.bounds) < 1
            and other.kind == "rect"
            and not (ink.bounds.grown(2).holds(other.bounds) or other.bounds.holds(ink.bounds))
            for other in page.inks
        )
        if sum(block.words for block in inside) > 5 and is_beside and is_alone and not is_work:
            page.blocks = [block for block in page.blocks if block not in inside]


def _extent(inks: Iterable[Ink]) -> Bounds:
    return around(ink.bounds for ink in inks)


def _is_prose(block: Block) -> bool:
    is_title = (block.is_heading and len(block.text) > 7) or is_opener(block.text)
    return (block.words > 4 or is_title or (bool(block.label) and block.words > 1)) and not _is_note(block)


def _is_note(block: Block) -> bool:
    return bool(NOT_TO_SCALE.fullmatch(block.text.lstrip("(")))


def _encloses(ink: Ink, block: Block) -> bool:
    return ink.bounds.height > 0.8 * block.size and ink.bounds.holds(block.bounds)


def _is_card(ink: Ink, numbers: list[Block]) -> bool:
    """Whether it is a box with a question's number in its corner."""
    corner = Bounds(ink.bounds.left, ink.bounds.top, ink.bounds.left, ink.bounds.top)
    inside = (each for each in numbers if ink.bounds.height > 40 and ink.bounds.holds(each.bounds))
    return any(each.bounds.distance(corner) < 1.2 * each.size for each in inside) and _is_boxy(ink)


def _is_boxy(ink: Ink) -> bool:
    inner = ink.bounds.grown(-12)
    outer = ((x, y) for x, y in ink.points if not (inner.left < x < inner.right or inner.top < y < inner.bottom))
    return len({(x < inner.x, y < inner.y) for x, y in outer}) == 4


def _holds_text(bounds: Bounds, prose: list[Block], numbers: list[Block]) -> bool:
    return any(bounds.holds(block.bounds) for block in prose) or sum(bounds.holds(each.bounds) for each in numbers) > 1


def _sides(cluster: list[Ink], bounds: Bounds) -> list[Ink]:
    """The rules of a frame or of a table that lays out the page, and the corners that join them."""
    inner = bounds.grown(-TOUCHING * 2)
    rules = [ink for ink in cluster if ink.is_horizontal or ink.is_vertical]
    if len(rules) > 0.5 * len(cluster) or len(cluster) < 12:
        return [ink for ink in cluster if ink in rules or not inner.holds(ink.bounds)]
    return [ink for ink in rules if ink.bounds.width > bounds.width / 2 or ink.bounds.height > bounds.height / 2]


def _clusters(inks: Iterable[Ink]) -> list[list[Ink]]:
    """Groups of strokes that touch. A figure inside a frame does not touch it, so boxes alone can't tell."""
    groups: list[tuple[Bounds, list[Ink]]] = []
    for ink in inks:
        bounds, members, others = ink.bounds, [ink], []
        for group in groups:
            is_near = group[0].distance(ink.bounds) <= TOUCHING
            if is_near and (len(group[1]) > 200 or any(e.bounds.distance(ink.bounds) <= TOUCHING for e in group[1])):
                bounds = around((bounds, group[0]))
                group[1].extend(members)
                members = group[1]
            else:
                others.append(group)
        groups = [*others, (bounds, members)]
    return [members for _, members in groups]


def _merged(boxes: list[Bounds], margin: float) -> list[Bounds]:
    merged: list[Bounds] = []
    for box in boxes:
        while touching := [other for other in merged if other.distance(box) <= margin]:
            merged = [other for other in merged if other not in touching]
            box = around((box, *touching))
        merged.append(box)
    return merged


def _is_figure(cluster: list[Ink], page: PdfPage) -> bool:
    bounds = _extent(cluster)
    is_number_line = bounds.width > 8 * page.size and sum(ink.is_vertical for ink in cluster) > 3
    is_plain = len(cluster) < 9 and all(ink.kind == "rect" or ink.is_horizontal or ink.is_vertical for ink in cluster)
    is_answer_box = is_plain and bounds.width > 0.6 * page.bounds.width
    return (min(bounds.width, bounds.height) > SMALLEST * page.size or is_number_line) and not is_answer_box


def _with_strokes(figure: Bounds, strokes: list[Bounds], figures: list[Bounds], size: float) -> Bounds:
    """With the arrows and ticks that stand near it, but not an answer line or a rule across the page."""
    reach = figure.grown(3 * size)
    near = (
        each for each in strokes if each.distance(figure) < NEAR * size and each not in figures and reach.holds(each)
    )
    return around((figure, *near))


def _is_in_line(cluster: list[Ink], page: PdfPage) -> bool:
    """A formula that is a picture, or is drawn in outlines, can't be read. It leaves a gap in its sentence."""
    bounds = _extent(cluster)
    if not 0.35 * page.size < bounds.height < INLINE_HEIGHT * page.size or bounds.width < 2:
        return False
    level = [block for block in page.blocks if block.text and bounds.top < block.bounds.y < bounds.bottom]
    if any(bounds.holds(block.bounds) for block in level):
        return False
    before = [block for block in level if block.bounds.left < bounds.left < block.bounds.right + page.size]
    after = [block for block in level if bounds.right - 1 < block.bounds.left < bounds.right + page.size]
    is_ornament = all(ink.kind in ("rect", "line") for ink in cluster) or bounds.height < 0.5 * page.size
    is_hanging = any(block.words and not (ends_sentence(block.text) or block.is_heading) for block in before)
    is_start = any(block.words > 1 and not block.label and not block.text[0].isupper() for block in after)
    if is_ornament or not (is_hanging or (is_start and (before or bounds.width > 1.2 * page.size))):
        return False
    line = (before or after)[0]
    place = line.bounds._replace(left=bounds.left, right=bounds.right)
    page.blocks.append(Block(place, GAP, line.baseline, line.size))
    return True


def _give_labels(page: PdfPage) -> None:
    """Short text in or beside a figure is part of its picture. The second round takes a label's second line."""
    figures = [block for block in page.blocks if block.is_figure]
    drawn = {figure: figure.bounds for figure in figures}
    prose = [block for block in page.blocks if _is_prose(block) or block.label]
    for reach in (FARTHEST_LABEL, 0.5) if figures else ():
        for block in [block for block in page.blocks if block.text]:
            figure = min(figures, key=lambda each: drawn[each].distance(block.bounds))
            distance = drawn[figure].distance(block.bounds) / page.size
            if not block.words and block.bounds.is_level_with(drawn[figure]):
                distance /= 2  # a bare number beside a figure is its label, even at some distance
            caption = CAPTION.match(block.text)
            if caption and distance < 2.5 and block.bounds.y > drawn[figure].bottom:
                figure.name = caption["name"]
                page.blocks.remove(block)
            elif block.label:
                continue
            elif (distance < min(reach, NEAR if block.words > 1 else reach) and _is_label(block, prose)) or (
                distance < 12 and _is_note(block)
            ):
                figure.bounds = figure.bounds if distance > FARTHEST_LABEL else around((figure.bounds, block.bounds))
                page.blocks.remove(block)
        drawn = {figure: figure.bounds for figure in figures}
    for block in (block for block in page.blocks if figures and block.label):
        _move_above(block, min((figure.bounds for figure in figures), key=block.bounds.distance))


def _is_label(block: Block, prose: list[Block]) -> bool:
    """Short, and neither the last word of a paragraph nor the rest of a line."""
    for other in prose:
        step, shift = block.baseline - other.baseline, block.bounds.left - other.bounds.left
        is_next_line = 0 < step < 2 * block.size and -1 < shift < 2.5 * block.size and other.words > 2
        is_same_line = abs(step) < 2 and other.words > 1 and other.bounds.distance(block.bounds) < 1.5 * block.size
        if (is_next_line and not ends_sentence(other.text)) or is_same_line:
            return False
    return is_figure_label(block.text) and not (is_opener(block.text) or "____" in block.text or "...." in block.text)


def _move_above(block: Block, figure: Bounds) -> None:
    """A part's letter may stand under its figure. It is read before it."""
    is_under = block.bounds.top > figure.bottom - 2 and abs(block.bounds.x - figure.x) < figure.width / 3
    if (
        is_under
        and figure.distance(block.bounds) < 2.5 * block.size
        and block.label
        and block.label.written.strip() == block.text
    ):
        block.baseline = figure.top + block.size
        block.bounds = Bounds(figure.left, figure.top, figure.left + block.bounds.width, block.baseline)


def _note_frames(page: PdfPage, frames: list[Bounds]) -> None:
    """Shading is often laid a line at a time, so panels that touch are one. A border round the page is none."""
    boxes = _merged([frame for frame in frames if frame.height < 0.75 * page.bounds.height], 1)
    for block in page.blocks:
        places = (place for place, box in enumerate(boxes, 1) if box.holds(block.bounds))
        block.box = next((page.number * 1000 + place for place in places), 0)
