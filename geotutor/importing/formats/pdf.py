"""The text of a PDF, as the lines of a worksheet. A PDF only places letters, so the rest is told from their places."""

import logging
import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import pairwise
from statistics import median_low
from typing import Any

import pypdf

from geotutor.importing.formats.notation import GAP, fraction, from_symbol_font, raised
from geotutor.importing.items import Skipped, check_lines, check_size, skipped
from geotutor.importing.worksheet.lines import Line
from geotutor.importing.worksheet.numbering import first_label
from geotutor.importing.worksheet.sentences import asks, is_rider, is_title
from kg.tables import Words
from solver.errors import InputError

MAX_PAGES = 2000
# Fonts share these glyphs with dictionary radicals, and the PDF names the radical. NFKC knows only the others.
RADICALS = str.maketrans("⻓⻆⻋⻅⻉⻔⻚⻛⻜⻢⻥⻦⻘⻩⻮⻰⻄⺠⻨⻣⻝⻬", "长角车见贝门页风飞马鱼鸟青黄齿龙西民麦骨食齐")
PAGE_NUMBER = re.compile(r"(?:^|\s)(?:page )?\d{1,4}(?: ?(?:/|of) ?\d{1,4})?$", re.I)
SCAN = Words(
    "This PDF is a scan: it holds pictures of pages, and no text. Use the original file, or paste the problems in.",
    "这个 PDF 是扫描件，里面只有图片，没有文字。请使用原始文件，或者把题目粘贴进来。",
)
SCANNED_PAGE = Words("Page {page} has no text: it may be a scan.", "第 {page} 页没有文字，可能是扫描的。")
PICTURES = Words(
    "Pictures in a PDF are not read. Attach those that a problem needs.",
    "PDF 里的图片不会读取，请给需要的题目另外添加。",
)
LOST_LETTERS = Words(
    f"The problem is kept, but I can't read some of its characters. Type them in place of {GAP}.",
    f"题目已保留，但其中有些字符读不了。请在 {GAP} 处补上。",
)
LOCKED = Words("The PDF needs a password. Save a copy without one.", "这个 PDF 有密码，请另存一份没有密码的。")
TOO_MANY_PAGES = Words("The PDF is over the limit of 2,000 pages.", "PDF 超过了 2000 页的上限。")

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it logs every flaw that it reads past


@dataclass(frozen=True)
class Placed:
    """Some text, and where it starts. Sizes are in points, and `y` goes up the page."""

    text: str
    x: float
    y: float
    size: float


def pdf_lines(data: bytes, faults: list[Skipped], left_out: list[str]) -> list[Line]:
    reader = pypdf.PdfReader(BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise InputError("locked", LOCKED)
    if len(reader.pages) > MAX_PAGES:
        raise InputError("too_large", TOO_MANY_PAGES)
    size = 0
    for page in reader.pages:
        contents = page.get_contents()
        check_size(size := size + (0 if contents is None else len(contents.get_data())))
    pages = [_lines_of(page) for page in reader.pages]
    if not any(pages):
        raise InputError("scan", SCAN)
    check_lines(sum(map(len, pages)))
    illustrated = [number for number, page in enumerate(reader.pages, 1) if page.images]
    faults += [skipped(0, SCANNED_PAGE, page=number) for number in illustrated if not pages[number - 1]]
    faults += [Skipped(0, PICTURES)] * any(pages[number - 1] for number in illustrated)
    return _with_gaps(_without_margins(pages, [float(page.mediabox.top) for page in reader.pages], left_out))


def _lines_of(page: pypdf.PageObject) -> list[Placed]:
    pieces: list[Placed] = []

    def note(text: str, canvas: list[float], matrix: list[float], font: Any, size: float) -> None:
        _, _, across, up, x, y = pypdf.mult(matrix, canvas)
        size *= math.hypot(across, up)
        for place, row in enumerate(_letters(text).split("\n")):
            pieces.extend([Placed(row, x, y - place * 1.2 * size, size)] * bool(row))

    page.extract_text(visitor_text=note)
    lines: list[Placed] = []
    for previous, piece in zip([None, *pieces], pieces, strict=False):
        if (
            previous
            and lines
            and (piece.text.isspace() or abs(piece.y - lines[-1].y) < 0.75 * max(piece.size, lines[-1].size))
        ):
            text = _continued(lines[-1], previous, piece)
            lines[-1] = replace(piece if piece.size > lines[-1].size and piece.text.strip() else lines[-1], text=text)
        elif piece.text.strip():
            lines.append(piece)
    return lines


def _letters(text: str) -> str:
    """What the glyphs stand for. A font that doesn't say must not make a number vanish."""
    text = re.sub("[\u2f00-\u2fdf\ufb00-\ufb06]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = re.sub("[\uf020-\uf0ff]", lambda found: from_symbol_font(found[0]), text.translate(RADICALS))
    return re.sub("[\0-\x08\ue000-\uf8ff\ufffd]+", GAP, text)


def _continued(line: Placed, previous: Placed, piece: Placed) -> str:
    top, text = previous.text.strip(), piece.text
    if top and text.strip() and abs(piece.x - previous.x) < piece.size and previous.y - piece.y > 0.6 * piece.size > 0:
        before = line.text.rstrip()[: -len(top)]
        if max(len(top), len(text.strip())) < 5 and piece.y < line.y:
            return before + fraction(before, top, text)
    is_power = re.fullmatch(r"\s*(?:\d{1,2}|o)\s*", text) and re.search(r"[\w)] ?$", line.text[-2:])
    if is_power and piece.size < 0.9 * line.size and piece.y - line.y > 0.2 * line.size:
        return line.text + raised(text.lstrip())
    is_next_column = text.startswith(" ") and first_label(text.lstrip() + " ") and piece.x - previous.x > 3 * piece.size
    return line.text + "\t" * bool(is_next_column) + text


def _without_margins(pages: list[list[Placed]], heights: list[float], left_out: list[str]) -> list[list[Placed]]:
    """Without headers and footers: page numbers, small print at the very edge, and what most pages repeat there."""

    def pattern(line: Placed) -> tuple[str, int]:
        return PAGE_NUMBER.sub("", line.text.strip()), round(line.y / 4)

    repeats = Counter(found for page in pages for found in set(map(pattern, page)))
    usual_size = median_low(line.size for page in pages for line in page)

    def is_marginal(line: Placed, height: float) -> bool:
        inset, text = min(line.y, height - line.y) / (height or 1), line.text.strip()
        if inset > 0.12 or asks(text) or is_rider(text) or first_label(text):
            return False
        is_repeated = repeats[pattern(line)] > max(1, len(pages) / 2 - 1) and (
            inset < 0.07 or is_title(pattern(line)[0])
        )
        return is_repeated or (inset < 0.07 and (not pattern(line)[0] or line.size < 0.85 * usual_size))

    kept = []
    for page, height in zip(pages, heights, strict=True):
        kept.append([line for line in page if not is_marginal(line, height)])
        left_out += [" ".join(line.text.split()) for line in page if is_marginal(line, height)]
    return kept


def _with_gaps(pages: list[list[Placed]]) -> list[Line]:
    """A step down that is larger than the smallest usual one stands for a blank line."""
    steps = [[(a.y - b.y) / (b.size or 1) for a, b in pairwise(page)] for page in pages]
    tightest = min([1.6, *(step for page in steps for step in page if step > 0.9)])
    return [
        Line(line.text, follows_gap=step > 1.35 * tightest, losses=(LOST_LETTERS,) * (GAP in line.text))
        for page, drops in zip(pages, steps, strict=True)
        for line, step in zip(page, [0, *drops], strict=False)
    ]
