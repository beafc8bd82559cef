"""A Word file's paragraphs and tables, as the lines of a worksheet."""

from collections.abc import Iterator
from dataclasses import replace

from geotutor.importing.formats.grids import Cell, grid_lines
from geotutor.importing.formats.word.drawings import Drawings
from geotutor.importing.formats.word.lists import Numbering
from geotutor.importing.formats.word.package import Element, WordPackage, child, name_of, setting
from geotutor.importing.formats.word.runs import Contents
from geotutor.importing.formats.word.styles import Styles
from geotutor.importing.worksheet.lines import Line, with_gaps
from geotutor.importing.worksheet.numbering import Label

MAX_SPAN = 63  # Word's own limit on columns


def word_lines(data: bytes) -> list[Line]:
    package = WordPackage(data)
    return with_gaps(_BodyReader(package).lines(package.body))


class _BodyReader:
    def __init__(self, package: WordPackage) -> None:
        self.styles = Styles(package.part("styles"))
        self.numbering = Numbering(package.part("numbering"), self.styles)
        self.drawings = Drawings(package, self.lines)

    def lines(self, parent: Element) -> Iterator[Line]:
        run_on: list[Element] = []  # paragraphs whose ends are deleted or hidden, so that the next one continues them
        for element in parent:
            name = name_of(element)
            if name == "p" and not self._has_end(element):
                run_on.append(element)
            elif name == "p":
                yield from self._paragraph([*run_on, element])
                run_on = []
            elif name == "tbl":
                yield from grid_lines(self._cells(element))
            elif name not in ("del", "moveFrom", "Fallback"):
                yield from self.lines(element)
        if run_on:
            yield from (line for line in self._paragraph(run_on) if line.text or line.pictures)

    def _has_end(self, paragraph: Element) -> bool:
        settings = child(paragraph, "pPr")
        if settings is None or self.styles.look(settings, paragraph).is_seen:
            return True
        # A struck-out or white mark still ends its paragraph.
        is_gone = any(child(settings, "rPr", name) is not None for name in ("del", "moveFrom", "vanish"))
        return not is_gone and bool("".join(paragraph.itertext()).strip())

    def _paragraph(self, pieces: list[Element]) -> Iterator[Line]:
        contents = [Contents(piece, self.styles) for piece in pieces]
        texts = [each.text_of(each.paragraph) for each in contents]
        leader = next((piece for piece, text in zip(pieces, texts, strict=True) if text), pieces[-1])
        first, *rest = "".join(texts).split("\n")
        mark = self.numbering.mark(leader)
        drawn, boxed = self.drawings.read([drawing for each in contents for drawing in each.drawings])
        text = (first if isinstance(mark, Label) else mark + first) + drawn.text
        label = mark if isinstance(mark, Label) else None
        yield replace(drawn, text=text, is_heading=self.styles.is_heading(leader), is_unbroken=True, label=label)
        yield from map(Line, rest)
        yield from boxed

    def _cells(self, table: Element) -> list[list[Cell]]:
        """A merged cell is the same list at each place that it covers."""
        rows: list[list[Cell]] = []
        for row in _within(table, "tr"):
            if child(row, "trPr", "del") is not None:
                continue
            cells: list[Cell] = [[] for _ in range(_count(row, "trPr", "gridBefore", usual=0))]
            for cell in (cell for cell in _within(row, "tc") if child(cell, "tcPr", "cellDel") is None):
                is_continued = (
                    child(cell, "tcPr", "vMerge") is not None and setting(cell, "tcPr", "vMerge") != "restart"
                )
                has_above = is_continued and rows and len(cells) < len(rows[-1])
                lines = rows[-1][len(cells)] if has_above else list(self.lines(cell))
                cells += [lines] * _count(cell, "tcPr", "gridSpan", usual=1)
            rows.append(cells)
        return rows


def _count(element: Element, *path: str, usual: int) -> int:
    return min(int(setting(element, *path) or usual), MAX_SPAN)


def _within(parent: Element, name: str) -> Iterator[Element]:
    """Its rows or cells, some of which a form may have wrapped."""
    for each in parent:
        yield from [each] if name_of(each) == name else _within(each, name)
