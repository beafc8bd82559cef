"""A worksheet's lines to its items."""

from geotutor.importing.items import Parsed
from geotutor.importing.worksheet.answer_section import apply_key, split_off_key
from geotutor.importing.worksheet.lines import Line, labelled, tidied
from geotutor.importing.worksheet.outline import outline
from geotutor.importing.worksheet.standalone import Sheet


def read_worksheet(lines: list[Line]) -> Parsed:
    sheet = Sheet()
    questions, key = split_off_key(tidied(lines, sheet.left_out))
    sheet.read(outline(labelled(questions)))
    if key:
        apply_key(sheet, key)
    return Parsed(tuple(sheet.items), tuple(sheet.skipped), tuple(dict.fromkeys(sheet.left_out)))
