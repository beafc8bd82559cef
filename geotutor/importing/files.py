"""Telling what kind of file it is, and handing it to its reader. What it holds counts for more than its name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from charset_normalizer import from_bytes

from geotutor.importing.formats.delimited import is_table, read_delimited
from geotutor.importing.formats.records import is_gift, read_gift, read_json_lines
from geotutor.importing.items import MAX_BYTES, Parsed, Skipped, check_count, check_size
from geotutor.importing.worksheet import read_worksheet
from geotutor.importing.worksheet.lines import lines_of
from kg.tables import Words
from solver.errors import MAX_CHARACTERS, InputError

ENCODINGS = ["utf_8", "utf_16", "gb18030", "big5", "cp1252"]  # what people who write English or Chinese save
MAX_PICTURE_BYTES = 5 * MAX_BYTES  # counted once for each problem that shows them

NO_PROBLEMS = Words("There are no problems in it.", "里面没有找到题目。")
TOO_LONG = Words("It is over the limit of 2,000 characters for one problem.", "超过了一道题 2000 个字符的上限。")
TOO_MANY_PICTURES = Words("Its problems' pictures are over the limit of 50 MB.", "各题的图片合计超过了 50 MB 的上限。")
TOO_LARGE_UNZIPPED = Words("Unzipped, the file is over the limit of 10 MB.", "文件解压后超过了 10 MB 的上限。")
OTHER_KIND = Words(
    "That is not a text, CSV, Word (.docx), Excel (.xlsx) or PDF file. Save it as one of those, or paste its text.",
    "这不是文本、CSV、Word（.docx）、Excel（.xlsx）或 PDF 文件。请另存为其中一种，或者粘贴文字。",
)
OLD_OFFICE = Words(
    "That is an old Word or Excel file, or one with a password. Save it as .docx or .xlsx, with no password.",
    "这是旧版的 Word 或 Excel 文件，或者设有密码。请另存为没有密码的 .docx 或 .xlsx。",
)
DAMAGED = Words(
    "The file is damaged, or is not a text, Word, Excel or PDF file. Open it, and save it again.",
    "文件已损坏，或者不是文本、Word、Excel、PDF 文件。请打开它，重新保存一次。",
)


def read_file(data: bytes, name: str) -> Parsed:
    """Raises InputError if the file can't be read at all, holds nothing, or is past a limit."""
    return _within_limits(read_any(data, name))


def read_pasted(text: str) -> Parsed:
    check_size(len(text.encode(errors="replace")))
    return _within_limits(_read_text(re.sub(r"\r\n?", "\n", text), ""))


def read_any(data: bytes, name: str) -> Parsed:
    """Items of any length, or none."""
    check_size(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("kind", OLD_OFFICE)
    if data.startswith(b"PK\3\4") or b"%PDF-" in data[:1024]:
        with _reading_document():
            return _read_office(data) if data.startswith(b"PK") else _read_pdf(data)
    return _read_text(decoded(data), name)


def decoded(data: bytes) -> str:
    # A worksheet is full of signs and blanks, which the library would take for the mess of a wrong guess.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=10)
    best = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if best is None or "\0" in str(best) or re.match(r"\s*(?:\{\\rtf|<!doctype|<html|<\?xml)", str(best), re.I):
        raise InputError("kind", OTHER_KIND)
    return re.sub(r"\r\n?", "\n", str(best)).lstrip("\ufeff").rstrip("\x1a")


def _read_text(text: str, name: str) -> Parsed:
    if name.lower().endswith(".jsonl") or re.match(r'\s*+\[?\s*+\{\s*"', text):
        return read_json_lines(text)
    if name.lower().endswith(".gift") or is_gift(text):
        return read_gift(text)
    if name.lower().endswith((".csv", ".tsv")) or is_table(text):
        return read_delimited(text)
    return read_worksheet(lines_of(text))


def _read_office(data: bytes) -> Parsed:
    # These libraries take a second to import, which reading plain text need not wait for.
    from geotutor.importing.formats.word import word_lines
    from geotutor.importing.formats.workbooks import read_workbook

    with ZipFile(BytesIO(data)) as archive:
        names, package = archive.namelist(), _unzipped(archive)
    if any(name.startswith("word/") for name in names):
        return read_worksheet(word_lines(package))
    if "xl/workbook.xml" in names:
        return read_workbook(package)
    raise InputError("kind", OTHER_KIND)


def _unzipped(archive: ZipFile) -> bytes:
    """The same archive without compression, so that no reader can be led to unpack more than was measured."""
    members = {member.filename: member for member in archive.infolist()}.values()
    if sum(member.file_size for member in members) > MAX_BYTES:
        raise InputError("too_large", TOO_LARGE_UNZIPPED)
    copy = BytesIO()
    with ZipFile(copy, "w") as plain:
        for member in members:
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("Word and Excel compress in no other way")
            with archive.open(member) as file:
                plain.writestr(member.filename, file.read(member.file_size))
    return copy.getvalue()


def _read_pdf(data: bytes) -> Parsed:
    from geotutor.importing.formats.pdf import pdf_lines

    faults: list[Skipped] = []
    margins: list[str] = []
    parsed = read_worksheet(pdf_lines(data, faults, margins))
    return Parsed(parsed.items, (*faults, *parsed.skipped), (*dict.fromkeys(margins), *parsed.left_out))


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
    if not (parsed.items or parsed.skipped):
        raise InputError("empty", NO_PROBLEMS)
    if sum(len(picture) for item in parsed.items for picture in item.pictures) > MAX_PICTURE_BYTES:
        raise InputError("too_large", TOO_MANY_PICTURES)
    items = tuple(item for item in parsed.items if len(item.text) <= MAX_CHARACTERS)
    too_long = (Skipped(item.number, TOO_LONG) for item in parsed.items if len(item.text) > MAX_CHARACTERS)
    return replace(parsed, items=items, skipped=(*parsed.skipped, *too_long))
