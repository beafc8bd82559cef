"""Word and Excel files are zip archives, which must be measured before a library unpacks them."""

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from geotutor.importing.items import MAX_BYTES
from kg.tables import Words
from solver.errors import InputError

MAX_SHEET_BYTES = 15 * MAX_BYTES  # before their empty cells are taken out: a million rows of them
EMPTY_CELL = re.compile(rb'<c r="[^<>]{1,80}/>')
EMPTY_ROW = re.compile(rb'<row r="[^<>]{1,300}(?:/>|></row>)')
# Strict Open XML differs from the usual kind only in these names.
STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")

TOO_LARGE_UNZIPPED = Words("Unzipped, the file is over the limit of 10 MB.", "文件解压后超过了 10 MB 的上限。")


def unzipped(data: bytes) -> tuple[list[str], bytes]:
    """Its members' names, and the same archive without compression, so that no reader can be led to unpack more."""
    copy, size = BytesIO(), 0
    with ZipFile(BytesIO(data)) as archive, ZipFile(copy, "w") as plain:
        members = {member.filename: member for member in archive.infolist()}
        sheets = {name for name in members if name.startswith("xl/worksheets/")}
        _check(sum(member.file_size for name, member in members.items() if name not in sheets), MAX_BYTES)
        _check(sum(members[name].file_size for name in sheets), MAX_SHEET_BYTES)
        for name, member in members.items():
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("Word and Excel compress in no other way")
            with archive.open(member) as file:
                content = file.read(member.file_size)
            if name in sheets:
                content = EMPTY_ROW.sub(b"", EMPTY_CELL.sub(b"", content))
            _check(size := size + len(content), MAX_BYTES)
            if sheets and name.endswith((".xml", ".rels")):
                content = STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", content)
            plain.writestr(name, content)
    return list(members), copy.getvalue()


def _check(size: int, limit: int) -> None:
    if size > limit:
        raise InputError("too_large", TOO_LARGE_UNZIPPED)
