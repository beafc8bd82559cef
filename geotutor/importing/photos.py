"""The problems in a photo that someone wants solved now."""

import re
from dataclasses import replace

from geotutor.importing.items import Item
from geotutor.importing.parts import with_parts_together
from geotutor.importing.worksheet import read_worksheet
from geotutor.importing.worksheet.numbering import first_label
from geotutor.importing.worksheet.sentences import asks, ends_sentence, has_givens, is_figure_label, joined
from kg.tables import Words
from solver.errors import InputError

SUM = re.compile(r"\d ?[+×÷] ?\d")
SEVERAL = Words(
    "That photo has {count} problems. Crop it to the one that you want.",
    "这张照片里有 {count} 道题，请裁剪到只剩一道。",
)


def only_problem_in(data: bytes) -> Item:
    """Raises InputError if there are several, since any one of them would be a guess."""
    items = problems_in_photo(data)
    if len(items) > 1:
        raise InputError("several_problems", SEVERAL, count=len(items))
    return items[0]


def problems_in_photo(data: bytes) -> list[Item]:
    """Each has its figure, if it has one, cut out as its picture. A figure with no words is one item with no text.

    Raises InputError if the picture is damaged, blank or past a limit.
    """
    from geotutor.importing.formats.pdf import photo_lines  # its libraries take a second to import

    lines = photo_lines(data)
    if all(is_figure_label(line.text) and not SUM.search(line.text) for line in lines):
        return [Item(1, "", pictures=(data,))]
    figures = tuple(picture for line in lines for picture in line.pictures)
    items = with_parts_together(read_worksheet(lines).items)
    if len(items) == 1:
        return [replace(items[0], pictures=figures)]
    texts = [line.text for line in lines]
    return items if _are_several(items, texts) else [Item(1, joined(*texts), pictures=figures)]


def _are_several(items: list[Item], lines: list[str]) -> bool:
    """One problem may have parts, or ask twice, and a line of it may happen to end with a sentence."""
    if len({item.pictures for item in items}) > 1:
        return True
    if len({item.number for item in items}) < 2:
        return False
    is_numbered = any((label := first_label(line + " ")) and label.kind == "number" for line in lines)
    return is_numbered or all(asks(item.text) and has_givens(item.text) and ends_sentence(item.text) for item in items)
