"""The drawings in a Word file: pictures, figures made of Word's shapes, and boxes of ordinary text.

A shape floats at some distance from its paragraph, and a file doesn't say where its paragraphs fall. So their heights
are estimated, and shapes that then stand together are one figure.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from geotutor.importing.formats.word.package import Element, WordPackage, attribute, child, name_of, setting
from geotutor.importing.formats.word.shapes import EMU, PlacedShape, cropped, drawn, length, members
from geotutor.importing.items import GAP
from geotutor.importing.pictures import LOST_PICTURE, checked_picture
from geotutor.importing.worksheet.lines import Line
from geotutor.importing.worksheet.numbering import first_label
from geotutor.importing.worksheet.sentences import has_givens, is_figure_label, is_title
from solver.errors import InputError

# In points.
TEXT_WIDTH = 450
PAGE_HEIGHT = 700
PAGE_MARGIN = 72
NEAR = 14
SMALLEST = 20  # a rule or a tick box is no figure
MAX_SHAPES = 2000


@dataclass
class Floor:
    """One paragraph or table: its lines, and the shapes that are tied to it."""

    top: float
    lines: list[Line]
    shapes: list[PlacedShape] = field(default_factory=list)


class Drawings:
    def __init__(self, package: WordPackage, lines_in: Callable[[Element], Iterable[Line]]) -> None:
        self._package, self._lines_in = package, lines_in
        self._pictures: dict[str, bytes | None] = {}

    def add(self, drawing: Element, floor: Floor) -> float:
        """Gives the height that it takes up in its line."""
        holder = next(iter(drawing), None)
        content = child(holder, "graphic", "graphicData")
        boxes = [list(self._lines_in(box)) for box in _outermost_boxes(drawing)]
        prose = [line for lines in boxes if not _is_label(lines) for line in lines]
        floor.lines += prose
        if content is None or not len(content) or name_of(content[0]) not in ("wsp", "pic", "wgp", "wpc") or prose:
            self._add_unplaced(
                drawing, [line for lines in boxes if _is_label(lines) for line in lines], bool(boxes), floor
            )
            return 0
        size = child(holder, "extent")
        frame = _placed(PlacedShape(content[0], 0, floor.top, length(size, "cx"), length(size, "cy")), holder)
        is_group = name_of(content[0]) in ("wgp", "wpc")
        floor.shapes += members(content[0], frame, self._filled) if is_group else [self._filled(frame)]
        return frame.height if name_of(holder) == "inline" else 0

    def _add_unplaced(self, drawing: Element, labels: list[Line], has_text: bool, floor: Floor) -> None:
        """A chart, or a drawing in Word's older form, of which only the ordinary pictures can be kept."""
        pictures = list(map(self._picture, drawing.iter("{*}blip", "{*}imagedata")))
        is_rule = any(attribute(each, "hr") for each in drawing)
        is_lost = None in pictures or not (pictures or has_text or is_rule) or any(line.text for line in labels)
        kept = Line("", pictures=tuple(filter(None, pictures)))
        floor.lines[0] = floor.lines[0].plus(kept).plus(_loss(line.text for line in labels) if is_lost else Line(""))

    def _filled(self, shape: PlacedShape) -> PlacedShape:
        lines = (line for box in _outermost_boxes(shape.element) for line in self._lines_in(box))
        link = child(shape.element, "blipFill", "blip")
        label = "\n".join(line.text for line in lines).strip()
        return replace(shape, label=label, picture=None if link is None else self._picture(link))

    def _picture(self, link: Element) -> bytes | None:
        key = attribute(link, "embed") or attribute(link, "id") or ""
        if key not in self._pictures:
            self._pictures[key] = None
            with suppress(InputError):
                self._pictures[key] = checked_picture(self._package.linked(key) or b"")
        return cropped(self._pictures[key], child(link.getparent(), "srcRect"))


def with_figures(floors: list[Floor]) -> list[Line]:
    """The lines, with each figure on the paragraph that its first shape is tied to."""
    figures: list[tuple[Floor, list[PlacedShape]]] = []
    for floor in floors:
        for shape in floor.shapes:
            near = [
                figure for figure in figures[-20:] if any(_is_beside(shape, other) for other in figure[1][-MAX_SHAPES:])
            ]
            for _, shapes in near[1:]:
                near[0][1].extend(shapes)
                shapes.clear()
            (near[0] if near else _begun(figures, floor))[1].append(shape)
    for floor, shapes in figures:
        if shapes and all(shape.label for shape in shapes) and any(_is_caption(shape.label) for shape in shapes):
            floor.lines += [Line(text, is_unbroken=True) for shape in shapes for text in shape.label.split("\n")]
        else:
            floor.lines[0] = floor.lines[0].plus(_figure(shapes))
    return [line for floor in floors for line in floor.lines]


def _is_caption(text: str) -> bool:
    """Whether a box that stands by no shape holds a title or a number, and not a measurement."""
    return bool(first_label(text + " ")) or not has_givens(text) or is_title(text)


def _begun(figures: list[tuple[Floor, list[PlacedShape]]], floor: Floor) -> tuple[Floor, list[PlacedShape]]:
    figures.append((floor, []))
    return figures[-1]


def _is_beside(shape: PlacedShape, other: PlacedShape) -> bool:
    """Two whole pictures stay two, however near they are."""
    are_pictures = name_of(shape.element) == name_of(other.element) == "pic"
    are_closed = min(shape.width, shape.height, other.width, other.height) > SMALLEST and not (
        shape.label or other.label
    )
    return not are_pictures and shape.distance(other) < (2 if are_closed else NEAR)


def _figure(shapes: list[PlacedShape]) -> Line:
    pictures = tuple(shape.picture for shape in shapes if shape.picture)
    labels = [shape.label for shape in shapes if shape.label]
    if len(pictures) == len(shapes):
        return Line("", pictures=pictures)
    is_adrift = all(shape.is_text_box for shape in shapes)  # labels of something that could not be placed
    if is_adrift or not all(shape.is_drawable for shape in shapes):
        return replace(_loss(labels), pictures=pictures)
    if len(shapes) == 1 and not labels and min(shapes[0].width, shapes[0].height) < SMALLEST:
        return Line("")
    return Line("", pictures=(drawn(shapes),))


def _loss(labels: Iterable[str]) -> Line:
    """If numbers went with the figure, the problem is not whole without it."""
    return Line(GAP * any(map(has_givens, labels)), losses=(LOST_PICTURE,))


def _placed(shape: PlacedShape, holder: Element) -> PlacedShape:
    paragraph = next(holder.iterancestors("{*}p"), None)
    across, down = child(holder, "positionH"), child(holder, "positionV")
    alignment = setting(paragraph, "pPr", "jc") if across is None else across.findtext("{*}align")
    left = (TEXT_WIDTH - shape.width) * {"center": 0.5, "right": 1}.get(alignment or "", 0)
    if across is None:
        return replace(shape, left=left)
    left += int(across.findtext("{*}posOffset") or 0) / EMU - PAGE_MARGIN * (across.get("relativeFrom") == "page")
    offset = 0 if down is None else int(down.findtext("{*}posOffset") or 0) / EMU
    if attribute(down, "relativeFrom") in ("page", "margin"):  # these can be placed only among themselves
        return replace(shape, left=left, top=offset - 2 * PAGE_HEIGHT * (1 + shape.top // PAGE_HEIGHT))
    return replace(shape, left=left, top=shape.top + offset)


def _is_label(lines: list[Line]) -> bool:
    return all(is_figure_label(line.text) and not (line.label or line.pictures) for line in lines)


def _outermost_boxes(drawing: Element) -> list[Element]:
    boxes = list(drawing.iter("{*}txbxContent"))
    return [box for box in boxes if not any(outer in boxes for outer in box.iterancestors("{*}txbxContent"))]
