"""A Word file's paragraphs and tables, as the lines of a worksheet."""

from collections.abc import Iterator

from geotutor.importing.formats.grids import Cell, grid_lines
from geotutor.importing.formats.notation import with_pictured_formulas
from geotutor.importing.formats.word.drawings import Drawings, Floor, with_figures
from geotutor.importing.formats.word.lists import Numbering
from geotutor.importing.formats.word.package import Element, WordPackage, child, name_of, setting
from geotutor.importing.formats.word.runs import Contents
from geotutor.importing.formats.word.styles import Styles
from geotutor.importing.worksheet.lines import Line, with_gaps
from geotutor.importing.worksheet.numbering import ItemNumber

FAR = 1000  # points: no figure reaches across a table
MAX_SPAN = 63  # Word's own limit on columns


def word_lines(data: bytes) -> list[Line]:
    package = WordPackage(data)
    return with_gaps(_BodyReader(package).lines(package.body))


class _BodyReader:
    def __init__(self, package: WordPackage) -> None:
        self.styles = Styles(package.part("styles"))
        self.numbering = Numbering(package.part("numbering"), self.styles)
        self.drawings = Drawings(package, self.lines)

    def lines(self, parent: Element) -> list[Line]:
        floors, top = [], 0.0
        run_on: list[Element] = []  # paragraphs whose ends are deleted or hidden, so that the next one continues them
        blocks = list(_within(parent, "p", "tbl"))
        for element in blocks:
            if name_of(element) == "tbl":
                floors.append(Floor(top, list(grid_lines(self._cells(element)))))
                top += FAR
            elif self._has_end(element) or element is blocks[-1]:
                floors.append(Floor(top, []))
                top += self._read_paragraph([*run_on, element], floors[-1])
                run_on = []
            else:
                run_on.append(element)
        return with_figures(floors)

    def _has_end(self, paragraph: Element) -> bool:
        settings = child(paragraph, "pPr")
        if settings is None or self.styles.look(settings, paragraph).is_seen:
            return True
        # A struck-out or white mark still ends its paragraph.
        is_gone = any(child(settings, "rPr", name) is not None for name in ("del", "moveFrom", "vanish"))
        return not is_gone and bool("".join(paragraph.itertext()).strip())

    def _read_paragraph(self, pieces: list[Element], floor: Floor) -> float:
        """Gives its height."""
        contents = [Contents(piece, self.styles) for piece in pieces]
        texts = [with_pictured_formulas(each.text_of(each.paragraph)) for each in contents]
        leader = next((piece for piece, text in zip(pieces, texts, strict=True) if text), pieces[-1])
        first, *rest = "".join(texts).split("\n")
        mark = self.numbering.mark(leader) if first or self._has_end(leader) else ""
        text, label = (first, mark) if isinstance(mark, ItemNumber) else (mark + first, None)
        floor.lines = [Line(text, is_heading=self.styles.is_heading(leader), is_unbroken=True, label=label)]
        floor.lines += map(Line, rest)
        heights = [self.drawings.add(drawing, floor) for each in contents for drawing in each.drawings]
        return max(heights, default=0) + self.styles.height(leader, "".join(texts))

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


def _within(parent: Element, *names: str) -> Iterator[Element]:
    """Its paragraphs, rows or cells, some of which a form or a tracked change may have wrapped."""
    for each in parent:
        if name_of(each) not in ("del", "moveFrom", "Fallback"):
            yield from [each] if name_of(each) in names else _within(each, *names)
