"""A PDF as the lines of a worksheet. It only places characters and strokes, so the rest is told from the layout."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw

from geotutor.importing.formats.pdf.figures import gather_figures
from geotutor.importing.formats.pdf.geometry import Block, Bounds, Glyph, Ink, PdfPage
from geotutor.importing.formats.pdf.key_pages import answers_on_repeated_pages
from geotutor.importing.formats.pdf.margins import without_furniture, without_margins
from geotutor.importing.formats.pdf.maths import with_maths
from geotutor.importing.formats.pdf.pages import page_contents, page_count, rendered
from geotutor.importing.formats.pdf.paragraphs import lines_of_pages
from geotutor.importing.formats.pdf.scans import Paper, scanned_page
from geotutor.importing.formats.pdf.text import blocks_of, punctuate_labels, usual_size
from geotutor.importing.items import check_lines
from geotutor.importing.page_ranges import check_pages
from geotutor.importing.pictures import checked_picture
from geotutor.importing.worksheet.lines import Line
from kg.tables import Words
from solver.errors import InputError
from solver.pictures.opening import pixels_of

FIGURE_SCALE = 2.8  # pixels to a point: 200 to the inch
PAGE_SCALE = 1.4
ENOUGH_TO_COMPARE = 4  # pages: running heads alternate between left and right
MAX_SCANNED = 20  # pages, which take a few seconds each

TOO_MANY_SCANS = Words(
    "This PDF is a scan, and I read at most 20 scanned pages at a time. Choose its pages.",
    "这个 PDF 是扫描件，一次最多读 20 页，请选择页码。",
)


@dataclass(frozen=True)
class PdfText:
    lines: list[Line]
    margins: list[str]  # running heads and the like
    scanned: list[int]  # the pages that hold a picture in which no text can be read
    page_count: int


def read_pdf(data: bytes, wanted: Collection[int] | None = None) -> PdfText:
    """`wanted` counts pages from 1."""
    count = page_count(data)
    chosen = sorted(set(wanted or range(1, count + 1)))
    check_pages(chosen, count)
    others = sorted(set(range(1, count + 1)) - set(chosen), key=lambda number: abs(number - chosen[0]))
    pages: list[PdfPage] = []
    for contents in page_contents(data, chosen + others[: max(ENOUGH_TO_COMPARE - len(chosen), 0)]):
        pages.append(_page(*contents))
        check_lines(sum(len(page.blocks) for page in pages))
    pictured = {page.number for page in pages if any(ink.bounds.height > page.bounds.height / 2 for ink in page.inks)}
    pictured |= {page.number for page in pages if len(page.inks) > 200}  # text in outlines
    scans = [page.number for page in pages if page.number in pictured and page.number in chosen and not page.blocks]
    if len(scans) > MAX_SCANNED:
        raise InputError("too_large", TOO_MANY_SCANS)
    papers: dict[int, Paper] = {}
    for place, number in enumerate(page.number for page in pages):
        if number in scans:
            pages[place], papers[number] = scanned_page(np.asarray(rendered(data, number, FIGURE_SCALE)[0]), number)
    margins = without_margins(pages)
    punctuate_labels(pages)
    pages = [page for page in pages if page.number in chosen]
    scanned = [page.number for page in pages if page.number in scans and not page.blocks]
    pages = [page for page in pages if page.blocks]
    keys = answers_on_repeated_pages(pages)
    pages = [page for page in pages if page.number not in keys]
    for page in pages:
        gather_figures(page)
        margins[page.number] += without_furniture(page)
    render = lru_cache(maxsize=1)(lambda number: papers.get(number) or rendered(data, number, FIGURE_SCALE))
    lines = lines_of_pages(pages, lambda page, figure: _cut_out(*render(page.number), figure, page))
    for number, key in keys.items():
        place = next((at for at, line in enumerate(lines) if line.page > number), len(lines))
        lines[place:place] = [Line("Answers", is_heading=True, page=number)] * (number - 1 not in keys) + key
    return PdfText(lines, [text for number in chosen for text in margins.get(number, ())], scanned, count)


def photo_lines(data: bytes) -> list[Line]:
    """A photo is laid out like a scanned page, though it has no margins to leave out."""
    page, paper = scanned_page(pixels_of(data))
    punctuate_labels([page])
    gather_figures(page)
    without_furniture(page)
    return lines_of_pages([page], lambda _, figure: _cut_out(*paper, figure, page))


def page_picture(data: bytes, number: int) -> bytes:
    """The page as a JPEG, to show beside what was read from it."""
    return _saved(rendered(data, number, PAGE_SCALE)[0], "JPEG")


def _page(number: int, bounds: Bounds, glyphs: list[Glyph], inks: list[Ink]) -> PdfPage:
    size = usual_size(glyphs)
    glyphs, inks = with_maths(glyphs, inks, size)
    boxes = [ink.bounds for ink in inks if ink.is_vertical or (ink.kind == "rect" and ink.bounds.height > 2 * size)]
    walls = [(x, box.top, box.bottom) for box in boxes for x in {box.left, box.right}]
    return PdfPage(number, bounds, size, blocks_of(glyphs, walls, size), inks)


def _cut_out(paper: Image.Image, scale: float, figure: Block, page: PdfPage) -> bytes:
    """The figure as it is printed, without any text of the page that reaches into its corner."""
    left, top, right, bottom = figure.bounds.grown(4)
    edges = max(left, 0), max(top, 0), min(right, page.bounds.right), min(bottom, page.bounds.bottom)
    picture = paper.crop((edges[0] * scale, edges[1] * scale, edges[2] * scale, edges[3] * scale))
    for block in page.blocks:
        if block.words > 2 and block.bounds.distance(figure.bounds) < 4:
            corners = zip(block.bounds.grown(1), edges[:2] * 2, strict=True)
            ImageDraw.Draw(picture).rectangle([(edge - origin) * scale for edge, origin in corners], fill="white")
    return checked_picture(_saved(picture, "PNG"))


def _saved(picture: Image.Image, kind: str) -> bytes:
    file = BytesIO()
    picture.save(file, kind)
    return file.getvalue()
