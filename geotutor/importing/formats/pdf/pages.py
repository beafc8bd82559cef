"""Opening a PDF: the characters and strokes that can be seen on a page, and pictures of it."""

import logging
import re
import threading
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from io import BytesIO
from statistics import mean, median_high
from typing import Any

import numpy as np
import pdfplumber
import pypdfium2
from pdfminer.pdftypes import resolve1
from PIL import Image

from geotutor.importing.formats.pdf.geometry import Bounds, Glyph, Ink
from geotutor.importing.formats.symbol_fonts import family_of, in_font, named_signs
from geotutor.importing.items import GAP, MAX_BYTES
from kg.tables import Words
from solver.errors import InputError

MAX_PAGES = 2000
MAX_PIXELS_A_SIDE = 2400
FAINT = 24  # of 255: the least contrast that can be read
# Fonts share these glyphs with dictionary radicals, and the PDF names the radical. NFKC knows only the others.
RADICALS = str.maketrans("⻓⻆⻋⻅⻉⻔⻚⻛⻜⻢⻥⻦⻘⻩⻮⻰⻄⺠⻨⻣⻝⻬", "长角车见贝门页风飞马鱼鸟青黄齿龙西民麦骨食齐")
BOLD = re.compile(r"bold|black|heavy|semib|demi|-medi|-bd|cmbx|sfbx|cmssbx|simhei", re.I)
# TeX's tall signs have no Unicode names. Brackets hang from their baseline, by this many times their size.
TALL_SIGNS = {0: ("(", 0.8), 1: (")", 0.8), 16: ("(", 1.1), 17: (")", 1.1), 18: ("(", 1.4), 19: (")", 1.4)}
TALL_SIGNS |= dict.fromkeys(range(112, 116), ("√", 0.0))
# Nor have the ligatures, quotes and dashes of TeX's fonts of bitmaps, which have no name themselves.
TEX_LETTERS = {16: "“", 17: "”", 21: "–", 22: "—", 27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl"}

LOCKED = Words("The PDF needs a password. Save a copy without one.", "这个 PDF 有密码，请另存一份没有密码的。")
TOO_MANY_PAGES = Words("The PDF is over the limit of 2,000 pages.", "PDF 超过了 2000 页的上限。")
PAGE_TOO_LARGE = Words(
    "Unzipped, page {page} is over the limit of 10 MB. Choose other pages.",
    "第 {page} 页解压后超过了 10 MB 的上限，请选择其他页。",
)

_pdfium = threading.Lock()  # it can serve only one thread at a time
logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # it logs every flaw that it reads past


def page_count(data: bytes) -> int:
    try:
        with _pdfium, closing(pypdfium2.PdfDocument(data)) as document:
            count = len(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise InputError("locked", LOCKED) from error
        raise
    if count > MAX_PAGES:
        raise InputError("too_large", TOO_MANY_PAGES)
    return count


def rendered(data: bytes, number: int, scale: float) -> tuple[Image.Image, float]:
    """A picture of the page, and its pixels to a point, which are fewer than `scale` on a very large page."""
    with _pdfium, closing(pypdfium2.PdfDocument(data)) as document:
        page = document[number - 1]
        scale = min(scale, MAX_PIXELS_A_SIDE / max(page.get_size()))
        with closing(page.render(scale=scale)) as bitmap:
            return bitmap.to_pil().convert("RGB"), scale


def page_contents(data: bytes, numbers: list[int]) -> Iterator[tuple[int, Bounds, list[Glyph], list[Ink]]]:
    with pdfplumber.open(BytesIO(data), pages=numbers) as document:
        for page in document.pages:
            _check_size(page)
            left, top, right, bottom = _shown_part(page)
            picture, scale = rendered(data, page.page_number, 2)
            paper = _Paper(np.asarray(picture.convert("L")), scale)
            objects = page.objects
            inks = [
                _ink(each, left, top) for kind in ("line", "rect", "curve", "image") for each in objects.get(kind, ())
            ]
            glyphs = _glyphs(objects.get("char", []), left, top, paper)
            seen = [ink for ink in inks if ink and (ink.kind == "image" or paper.shows(ink.bounds.grown(1)))]
            yield page.page_number, Bounds(0, 0, right - left, bottom - top), glyphs, seen
            page.close()


def _shown_part(page: Any) -> Bounds:
    """What is left after trimming. pdfplumber's own crop box is misplaced on a page that is turned."""
    whole, kept = (
        (min(x0, x1), -max(y0, y1), -max(x0, x1), min(y0, y1))
        for x0, y0, x1, y1 in (page.page_obj.mediabox, page.page_obj.cropbox)
    )
    trims = [max(inner - outer, 0) for inner, outer in zip(kept, whole, strict=True)]  # left, top, right, bottom
    left, top, right, bottom = (trims[side - page.rotation // 90] for side in range(4))
    edges = Bounds(*page.mediabox)
    return Bounds(edges.left + left, edges.top + top, edges.right - right, edges.bottom - bottom)


def _check_size(page: Any) -> None:
    """The parser would unpack any amount."""
    size = 0
    for stream in page.page_obj.contents:
        with suppress(zlib.error):
            size += len(zlib.decompressobj().decompress(resolve1(stream).get_rawdata() or b"", MAX_BYTES + 1))
        if size > MAX_BYTES:
            raise InputError("too_large", PAGE_TOO_LARGE, page=page.page_number)


class _Paper:
    """The page as printed, which tells what is hidden: white on white, covered up, or clipped away."""

    def __init__(self, shades: Any, scale: float) -> None:
        self.shades, self.scale = shades, scale

    def shows(self, bounds: Bounds) -> bool:
        left, top, right, bottom = (max(round(edge * self.scale), 0) for edge in bounds)
        patch = self.shades[top : bottom + 1, left : right + 1]
        return bool(patch.size) and int(patch.max()) - int(patch.min()) >= FAINT


def _ink(shape: dict[str, Any], left: float, top: float) -> Ink | None:
    if shape["object_type"] != "image" and not shape["stroke"] and _is_white(shape["non_stroking_color"]):
        return None
    bounds = Bounds(shape["x0"] - left, shape["top"] - top, shape["x1"] - left, shape["bottom"] - top)
    return Ink(bounds, shape["object_type"], tuple((x - left, y - top) for x, y in shape.get("pts", ())))


def _is_white(colour: object) -> bool:
    return colour in (1, (1,), (1, 1, 1), (0, 0, 0, 0))


def _glyphs(characters: list[dict[str, Any]], left: float, top: float, paper: _Paper) -> list[Glyph]:
    """Text that is turned, such as a watermark or a note up the margin, is left out."""
    fonts: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for before, character in zip([None, *characters], characters, strict=False):
        across, tilt = character["matrix"][:2]
        if character["text"].strip() and across > 0 and abs(tilt) < 0.05 * across:
            fonts[str(character["fontname"])].append(character | {"space": bool(before and before["text"].isspace())})
    glyphs = []
    for font, members in fonts.items():
        # A character's box hangs below its baseline by a share of its size that only its font knows.
        descent = median_high((each["matrix"][5] - each["y0"]) / (each["size"] or 1) for each in members)
        bitmap_size = 2 * mean(each["width"] for each in members)  # fonts of bitmaps state no true size
        is_bold = bool(BOLD.search(font))
        found = []
        for each in members:
            size = each["size"] if each["size"] > 2 else bitmap_size
            text, drop = _meaning(each["text"], font)
            width = min(each["adv"] * each["matrix"][0], each["width"])  # the box of a slanted letter is wider
            start = each["x0"] - left + descent * (each["width"] - width)
            place = start, start + width, each["bottom"] - top - descent * each["size"] + drop * size
            found.append(Glyph(text, *place, size, is_bold, each["non_stroking_color"], each["space"]))
        shown = [glyph for glyph in found if not glyph.text.isalnum() or paper.shows(_core(glyph))]
        # A font that this computer lacks prints nothing here, though its author saw it.
        is_missing = "+" not in font and not any(glyph.text.isalnum() for glyph in shown)
        glyphs += [glyph for glyph in found if not _is_white(glyph.colour)] if is_missing else shown
    return [
        glyph for glyph in glyphs if glyph.text.strip() and glyph.size > 2 and glyph.left > -1 and glyph.baseline > 0
    ]


def _core(glyph: Glyph) -> Bounds:
    bounds, margin = glyph.bounds, (glyph.right - glyph.left) / 5
    return bounds._replace(left=bounds.left + margin, right=bounds.right - margin)


def _meaning(text: str, font: str) -> tuple[str, float]:
    """What a character stands for, and how far below its stated place it stands. An unnamed one must not vanish."""
    code = re.fullmatch(r"\(cid:(\d+)\)", text)
    if "CMEX" in font.upper() or "MathExtension" in font:
        return TALL_SIGNS.get(int(code[1]) if code else ord(text[0]), (text if text in "()[]√" else GAP, 0.8))
    if code:
        return (TEX_LETTERS.get(int(code[1]), GAP) if font == "unknown" else GAP), 0
    if text.isascii() and (family_of(font) or "symbol") == "symbol" and not (text.isalpha() and family_of(font)):
        return (text if text.isprintable() else GAP), 0
    text = named_signs(text, font) if family_of(font) == "symbol" and not text.isascii() else in_font(text, font)
    compatible = "[\u2f00-\u2fdf\ufb00-\ufb06\U0001d400-\U0001d7ff]"  # radicals, ligatures and slanted letters
    text = re.sub(compatible, lambda found: unicodedata.normalize("NFKC", found[0]), text).translate(RADICALS)
    text = text[0] if "Math" in font and text == text[0] * 2 else text  # Word names its slanted letters twice
    return re.sub("[\ufffd˙]", GAP, text).replace("\xad", "-"), 0
