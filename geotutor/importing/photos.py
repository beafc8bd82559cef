"""The problems in a photo that someone wants solved now."""

from dataclasses import replace

from geotutor.importing.items import Item
from geotutor.importing.parts import with_parts_together
from geotutor.importing.worksheet import read_worksheet
from geotutor.importing.worksheet.sentences import is_figure_label, joined


def problems_in_photo(data: bytes) -> list[Item]:
    """Each has its figure, if it has one, cut out as its picture. A figure with no words is one item with no text.

    Raises InputError if the picture is damaged, blank or past a limit.
    """
    from geotutor.importing.formats.pdf import photo_lines  # its libraries take a second to import

    lines = photo_lines(data)
    prose = [line.text for line in lines if not is_figure_label(line.text)]
    if not prose:
        return [Item(1, "", pictures=(data,))]
    figures = tuple(picture for line in lines for picture in line.pictures)
    items = with_parts_together(read_worksheet(lines).items)
    if len(items) > 1 and any(line.text[:1].isdigit() or line.text[:1] in "(（" for line in lines if line.text):
        return items
    if len(items) > 1 and sum(line.follows_gap for line in lines[1:]) >= len(items) - 1:
        return items
    if len(items) == 1:
        return [replace(items[0], pictures=figures)]
    return [Item(1, joined(*(line.text for line in lines)), pictures=figures)]
