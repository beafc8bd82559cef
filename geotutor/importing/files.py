"""Telling what kind of file it is, and handing it to its reader. What it holds counts for more than its name."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePath

from charset_normalizer import from_bytes

from geotutor.importing.formats.archives import unzipped
from geotutor.importing.formats.delimited import is_table, read_delimited
from geotutor.importing.formats.latex import is_latex, latex_lines
from geotutor.importing.formats.markdown import is_markdown, markdown_lines
from geotutor.importing.formats.moodle import is_gift, read_gift
from geotutor.importing.formats.notation import as_meant
from geotutor.importing.formats.records import read_json_lines
from geotutor.importing.items import GAP, MAX_BYTES, Item, Parsed, Skipped, check_count, check_size, skipped
from geotutor.importing.worksheet import read_worksheet
from geotutor.importing.worksheet.lines import lines_of
from kg.tables import Words
from solver.errors import MAX_CHARACTERS, InputError

ENCODINGS = ["utf_8", "utf_16", "gb18030", "big5", "cp1252"]  # what people who write English or Chinese save
PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0...ftyp(?:hei|mif1)|II\*\0|MM\0\*", re.S)
MARKDOWN = (".md", ".markdown")
MAX_PICTURE_BYTES = 5 * MAX_BYTES  # counted once for each problem that shows them

NO_PROBLEMS = Words("There are no problems in it.", "里面没有找到题目。")
TOO_LONG = Words("It is over the limit of 2,000 characters for one problem.", "超过了一道题 2000 个字符的上限。")
TOO_MANY_PICTURES = Words("Its problems' pictures are over the limit of 50 MB.", "各题的图片合计超过了 50 MB 的上限。")
LOST_TEXT = Words(
    f"The problem is kept, but I can't read a sign or formula in it. Type that in place of {GAP}.",
    f"题目已保留，但其中有符号或公式读不了。请在 {GAP} 处补上。",
)
LOST_KEY = Words(
    "The problem is kept, but not its answer, which is an error or can't be read. Type it in.",
    "题目已保留，但它的答案是错误值或者读不了，没有导入。请手动输入。",
)
SCAN = Words(
    "This PDF is a scan in which I can't read any text. Use the original file, or paste the problems in.",
    "这个 PDF 是扫描件，里面的文字读不出来。请使用原始文件，或者把题目粘贴进来。",
)
SCANNED_PAGE = Words("Page {page} is a picture in which I can't read any text.", "第 {page} 页是图片，读不出文字。")
OTHER_KIND = Words(
    "That is not a text, CSV, Word (.docx), Excel (.xlsx), PDF or picture file. Save it as one, or paste its text.",
    "这不是文本、CSV、Word（.docx）、Excel（.xlsx）、PDF 或图片文件。请另存为其中一种，或者粘贴文字。",
)
OLD_OFFICE = Words(
    "That is an old Word or Excel file, or one with a password. Save it as .docx or .xlsx, with no password.",
    "这是旧版的 Word 或 Excel 文件，或者设有密码。请另存为没有密码的 .docx 或 .xlsx。",
)
DAMAGED = Words(
    "The file is damaged, or is not a text, Word, Excel or PDF file. Open it, and save it again.",
    "文件已损坏，或者不是文本、Word、Excel、PDF 文件。请打开它，重新保存一次。",
)


def read_file(data: bytes, name: str, pages: Collection[int] | None = None) -> Parsed:
    """Raises InputError if the file can't be read at all, holds nothing, or is past a limit.

    `pages` chooses among a PDF's, counting from 1.
    """
    return _within_limits(read_any(data, name, pages))


def read_pasted(text: str) -> Parsed:
    check_size(len(text.encode(errors="replace")))
    return _within_limits(_with_gaps_reported(_read_text(re.sub(r"\r\n?", "\n", text), "")))


def read_any(data: bytes, name: str, pages: Collection[int] | None = None) -> Parsed:
    """Items of any length, or none."""
    check_size(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("kind", OLD_OFFICE)
    if data.startswith(b"PK\3\4") or is_pdf(data):
        with _reading_document():
            return _with_gaps_reported(_read_pdf(data, pages) if is_pdf(data) else _read_office(data))
    if is_picture(data):
        return _with_gaps_reported(_read_photo(data))
    return _with_gaps_reported(_read_text(decoded(data), name))


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024] and not data.startswith(b"PK")


def is_picture(data: bytes) -> bool:
    return bool(PICTURE.match(data))


def pages_in(data: bytes) -> int:
    """How many pages a PDF has, found without reading them. Any other file has none."""
    check_size(len(data))
    if not is_pdf(data):
        return 0
    from geotutor.importing.formats.pdf.pages import page_count

    with _reading_document():
        return page_count(data)


def decoded(data: bytes) -> str:
    # A worksheet is full of signs and blanks, which the library would take for the mess of a wrong guess.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=10)
    best = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if best is None or "\0" in str(best) or re.match(r"\s*(?:\{\\rtf|<!doctype|<html|<\?xml)", str(best), re.I):
        raise InputError("kind", OTHER_KIND)
    return re.sub(r"\r\n?", "\n", str(best)).lstrip("\ufeff").rstrip("\x1a")


def _read_text(text: str, name: str) -> Parsed:
    suffix = PurePath(name).suffix.lower()
    if suffix == ".jsonl" or re.match(r'\s*+\[?\s*+\{\s*"', text):
        return read_json_lines(text)
    if suffix == ".gift" or is_gift(text):
        return read_gift(text)
    if suffix == ".tex" or is_latex(text):
        with _reading_document():
            return read_worksheet(latex_lines(text))
    if suffix in (".csv", ".tsv") or (suffix not in MARKDOWN and is_table(text)):
        return read_delimited(text)
    return read_worksheet(markdown_lines(text) if suffix in MARKDOWN or is_markdown(text) else lines_of(text))


def _read_office(data: bytes) -> Parsed:
    # These libraries take a second to import, which reading plain text need not wait for.
    from geotutor.importing.formats.word import word_lines
    from geotutor.importing.formats.workbooks import read_workbook

    names, package = unzipped(data)
    if any(name.startswith("word/") for name in names):
        return read_worksheet(word_lines(package))
    if "xl/workbook.xml" in names:
        return read_workbook(package)
    raise InputError("kind", OTHER_KIND)


def _read_pdf(data: bytes, pages: Collection[int] | None) -> Parsed:
    from geotutor.importing.formats.pdf import read_pdf

    pdf = read_pdf(data, pages)
    if pdf.scanned and not pdf.lines:
        raise InputError("scan", SCAN)
    parsed = read_worksheet(pdf.lines)
    faults = (*(skipped(0, SCANNED_PAGE, page=number) for number in pdf.scanned), *parsed.skipped)
    left_out = tuple(dict.fromkeys((*pdf.margins, *parsed.left_out)))
    return replace(parsed, skipped=faults, left_out=left_out, page_count=pdf.page_count)


def _read_photo(data: bytes) -> Parsed:
    from geotutor.importing.formats.pdf import photo_lines

    return read_worksheet(photo_lines(data))


def _with_gaps_reported(parsed: Parsed) -> Parsed:
    """Each problem that was read only in part is named. A key that was is dropped, as it would mark wrongly."""
    items, faults = [], []
    for item in map(_as_meant, parsed.items):
        has_lost_key = GAP in (item.answer or "")
        faults += [Skipped(item.number, LOST_TEXT)] * (GAP in item.text) + [
            Skipped(item.number, LOST_KEY)
        ] * has_lost_key
        items.append(replace(item, answer=None) if has_lost_key else item)
    in_order = sorted((*parsed.skipped, *dict.fromkeys(faults)), key=lambda fault: fault.number)
    return replace(parsed, items=tuple(items), skipped=tuple(in_order) if faults else parsed.skipped)


def _as_meant(item: Item) -> Item:
    if item.tree:  # it quotes the text's numbers as they stand
        return item
    part = item.part and replace(item.part, passages=tuple(as_meant(text, item.text) for text in item.part.passages))
    answer = item.answer and as_meant(item.answer, item.text)
    return replace(item, text=as_meant(item.text, item.text), answer=answer, part=part)


@contextmanager
def _reading_document() -> Iterator[None]:
    """The libraries for these formats raise nearly every kind of error on a damaged file."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError("damaged", DAMAGED) from error


def _within_limits(parsed: Parsed) -> Parsed:
    check_count(len(parsed.items))
    if not (parsed.items or parsed.skipped or parsed.set_aside):
        raise InputError("empty", NO_PROBLEMS)
    if sum(len(picture) for item in parsed.items for picture in item.pictures) > MAX_PICTURE_BYTES:
        raise InputError("too_large", TOO_MANY_PICTURES)
    items = tuple(item for item in parsed.items if len(item.text) <= MAX_CHARACTERS)
    too_long = (Skipped(item.number, TOO_LONG) for item in parsed.items if len(item.text) > MAX_CHARACTERS)
    return replace(parsed, items=items, skipped=(*parsed.skipped, *too_long))
