"""A worksheet's lines to its items."""

from geotutor.importing.items import Item, Parsed
from geotutor.importing.worksheet.answer_section import apply_key, with_keys
from geotutor.importing.worksheet.exercises import exercises_in
from geotutor.importing.worksheet.lines import Line, labelled, tidied
from geotutor.importing.worksheet.outline import outline
from geotutor.importing.worksheet.passages import OPENERS, Stretch
from geotutor.importing.worksheet.standalone import Sheet


def read_worksheet(lines: list[Line]) -> Parsed:
    sheet = Sheet()
    passages: list[Stretch] = []
    for questions, key in with_keys(tidied(lines, sheet.left_out)):
        exercises, aside = exercises_in(questions)
        passages += aside
        first = len(sheet.items)
        sheet.read(outline(labelled(exercises)))
        if key:
            apply_key(sheet, key, first)
    set_aside = tuple(item for item in map(_as_item, passages) if item.text)
    return Parsed(tuple(sheet.items), tuple(sheet.skipped), tuple(dict.fromkeys(sheet.left_out)), set_aside)


def _as_item(passage: Stretch) -> Item:
    """As she would want it if she took it back: a worked example's question, without its title."""
    title = OPENERS["example"].match(passage.text)
    text = " ".join(((title and passage.text[title.end() :]) or passage.text).split())
    pictures = tuple(picture for line in passage.lines for picture in line.pictures)
    return Item(0, text, pictures=pictures, page=passage.page)
