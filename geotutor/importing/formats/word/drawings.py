"""The drawings in a Word paragraph: pictures, figures made of Word's shapes, and boxes of ordinary text."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from geotutor.importing.formats.word.package import Element, WordPackage, attribute
from geotutor.importing.items import GAP
from geotutor.importing.pictures import LOST_PICTURE, checked_picture
from geotutor.importing.worksheet.lines import Line
from geotutor.importing.worksheet.sentences import has_givens, is_figure_label
from solver.errors import InputError


class Drawings:
    def __init__(self, package: WordPackage, lines_in: Callable[[Element], Iterable[Line]]) -> None:
        self._package, self._lines_in = package, lines_in
        self._pictures: dict[str, bytes | None] = {}

    def read(self, drawings: list[Element]) -> tuple[Line, list[Line]]:
        """A line that holds their pictures, and the lines of the text boxes that are no part of a figure."""
        pictures: list[bytes | None] = []
        labels: list[str] = []
        prose: list[Line] = []
        for drawing in drawings:
            links = drawing.iter("{*}blip", "{*}imagedata")
            found = [self._picture(attribute(link, "embed") or attribute(link, "id") or "") for link in links]
            boxes = [list(self._lines_in(box)) for box in _outermost_boxes(drawing)]
            for lines in boxes:
                if all(is_figure_label(line.text) and not (line.label or line.pictures) for line in lines):
                    labels += [line.text for line in lines]
                else:
                    prose += lines
            pictures += found if found or boxes else [None]
        has_lost_numbers = any(map(has_givens, labels))
        losses = (LOST_PICTURE,) * (None in pictures or has_lost_numbers)
        return Line(f" {GAP}" * has_lost_numbers, pictures=tuple(filter(None, pictures)), losses=losses), prose

    def _picture(self, key: str) -> bytes | None:
        if key not in self._pictures:
            self._pictures[key] = None
            with suppress(InputError):
                self._pictures[key] = checked_picture(self._package.linked(key) or b"")
        return self._pictures[key]


def _outermost_boxes(drawing: Element) -> list[Element]:
    boxes = list(drawing.iter("{*}txbxContent"))
    return [box for box in boxes if not any(outer in boxes for outer in box.iterancestors("{*}txbxContent"))]
