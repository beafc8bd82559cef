"""A sketch and its labels as a standalone SVG. It is shown as an image, so it brings its own background."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from xml.etree.ElementTree import Element, SubElement, tostring

from geotutor.figures.layout import FONT_SIZE, LABEL_HEIGHT, Box, Layout, label_width
from geotutor.figures.sketch import WHOLE, Points, Polyline, Sketch, bounds, middle, pixel, ring

CARD = 280 + 220j  # it grows where long labels need it to
MARGIN = 9
PAPER, BORDER, FACE, BASE_FACE, INK = "#fbfaf6", "#d9d6cc", "#e6eef8", "#cfdff3", "#334155"
TONES = {"face": FACE, "shade": BASE_FACE, "paper": PAPER}
COMPOSITE_ZOOM = 1.2  # it has more labels to hold
HUES = ("#1d4ed8", "#047857", "#7e22ce", "#854d0e")  # these tie a label to its line
HIGHLIGHT, HIGHLIGHT_PAPER, HIGHLIGHT_FACE = "#c2410c", "#fff3e0", "#fee3c4"
FONTS = "Arial, Helvetica, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif"
LETTER_FONTS = "'Times New Roman', 'Liberation Serif', serif"  # where an l can't be read as a 1


@dataclass(frozen=True)
class CardLabel:
    part: str
    letter: str
    rest: str
    is_highlighted: bool
    is_region: bool  # an area or a volume

    @property
    def width(self) -> float:
        return label_width(self.letter + self.rest)


def card(sketch: Sketch, labels: Sequence[CardLabel], description: str) -> str:
    """A label whose part the sketch doesn't have, such as an area, goes underneath."""
    unit = pixel(point for line in _lines_in_use(sketch, labels) for point in line.points)
    unit /= COMPOSITE_ZOOM if sketch.patches else 1
    sketch = sketch.moved(lambda point: point.conjugate() / unit)
    marked = [(label, sketch.spots[label.part]) for label in labels if label.part in sketch.spots]
    notes = [label for label in labels if label.part not in sketch.spots]
    lines = _lines_in_use(sketch, labels)
    layout = Layout(lines, middle(tuple(point for line in sketch.lines for point in line.points)))

    svg, paper, drawing = blank_card(description)
    paint = _composite if sketch.patches else _shape
    paint(drawing, sketch, next((note for note in notes if note.is_highlighted), None))
    for (label, spot), hue in zip(marked, cycle(HUES)):
        colour = HIGHLIGHT if label.is_highlighted else hue
        box, pointer = layout.place(spot, label.width)
        for aid in (*spot.aids, *([pointer] if pointer else [])):
            draw_line(drawing, aid, colour)
        draw_line(drawing, spot.line, colour, 4.5 if label.is_highlighted else 2.2)
        draw_label(svg, label, box, colour)

    extent = bounds(point for line in lines for point in line.points)
    low, high = bounds([*extent, *(corner for box in layout.boxes for corner in box.corners)])
    boxes = underneath(notes, complex(middle(extent).real, high.imag))
    for note, box in zip(notes, boxes, strict=True):
        draw_label(svg, note, box, HIGHLIGHT if note.is_highlighted else INK)
    fit_frame(svg, paper, *bounds([low, high, *(corner for box in boxes for corner in box.corners)]))
    return as_text(svg)


def blank_card(description: str) -> tuple[Element, Element, Element]:
    """The SVG, its background, and the group that lines go in."""
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img", "font-family": FONTS})
    SubElement(svg, "title").text = description
    paper = SubElement(svg, "rect", rx="12", fill=PAPER, stroke=BORDER)
    drawing = SubElement(svg, "g", {"fill": "none", "stroke-linejoin": "round", "stroke-linecap": "round"})
    return svg, paper, drawing


def as_text(svg: Element) -> str:
    return tostring(svg, encoding="unicode")


def _lines_in_use(sketch: Sketch, labels: Sequence[CardLabel]) -> list[Polyline]:
    spots = [sketch.spots[label.part] for label in labels if label.part in sketch.spots]
    return [*sketch.lines, *(line for spot in spots for line in (spot.line, *spot.aids))]


def _shape(drawing: Element, sketch: Sketch, note: CardLabel | None) -> None:
    """A highlighted note has no line of its own, so the highlight goes on all that it is about."""
    is_base = note is not None and note.part.startswith("base_")
    # An outline alone would show an area as if it were a perimeter.
    tint = HIGHLIGHT_FACE if note and note.is_region else None
    paint = tint if tint and not is_base else FACE
    for face in sketch.faces or [sketch.outline]:
        SubElement(drawing, "polygon", points=svg_points(face), fill=paint, stroke=paint)
    if sketch.faces:
        SubElement(drawing, "polygon", points=svg_points(sketch.outline), fill=tint or BASE_FACE)
    for line in sketch.lines:
        if note and ({*line.points} <= {*sketch.outline} if is_base else line.style == "solid"):
            draw_line(drawing, line, HIGHLIGHT, 4.5)
        else:
            draw_line(drawing, line, INK)


def _composite(drawing: Element, sketch: Sketch, note: CardLabel | None) -> None:
    """A highlighted note lights its own piece, or else the whole."""
    region = sketch.regions.get(note.part, ()) if note else ()
    is_whole = note is not None and note.part == WHOLE
    for patch in sketch.patches:
        paint = HIGHLIGHT_FACE if is_whole and patch.tone != "paper" else TONES[patch.tone]
        SubElement(drawing, "polygon", points=svg_points(patch.points), fill=paint)
    for outline in region if note and note.is_region else ():
        SubElement(drawing, "polygon", points=svg_points(outline), fill=HIGHLIGHT_FACE)
    for line in sketch.lines:
        draw_line(drawing, line, *((HIGHLIGHT, 3) if is_whole and line.style == "solid" else (INK, 1.5)))
    for outline in region:
        draw_line(drawing, Polyline(ring(outline)), HIGHLIGHT, 4.5)


def underneath(notes: Sequence[CardLabel], top: complex) -> list[Box]:
    """Side by side if they fit, or else one to a line."""
    widths, first = [note.width + 12 for note in notes], top + (LABEL_HEIGHT / 2 + 7) * 1j
    if sum(widths) > CARD.real - 2 * MARGIN:
        return [Box(first + place * (LABEL_HEIGHT + 3) * 1j, note.width) for place, note in enumerate(notes)]
    offsets = (sum(widths[:place]) + (width - sum(widths)) / 2 for place, width in enumerate(widths))
    return [Box(first + offset, note.width) for offset, note in zip(offsets, notes, strict=True)]


def fit_frame(svg: Element, paper: Element, low: complex, high: complex) -> tuple[complex, complex]:
    """Sizes the card to hold this box. Gives its top left corner and its size."""
    needed = high - low + 2 * MARGIN * (1 + 1j)
    width, height = round(max(needed.real, CARD.real)), round(max(needed.imag, CARD.imag))
    corner = (low + high - complex(width, height)) / 2
    svg.attrib |= {"viewBox": f"{corner.real:.1f} {corner.imag:.1f} {width} {height}"}
    svg.attrib |= {"width": str(width), "height": str(height)}
    paper.attrib |= _rectangle(Box((low + high) / 2, width - 1, height - 1))
    return corner, complex(width, height)


def draw_line(parent: Element, line: Polyline, colour: str, width: float = 1.5) -> None:
    width = {"thin": 1, "dot": 6}.get(line.style, width)
    # Two dashed lines that are drawn over each other from opposite ends would fill each other's gaps.
    points = min(line.points, line.points[::-1], key=lambda way: (round(way[0].real), round(way[0].imag)))
    style = {
        "points": svg_points(points if line.style == "dashed" else line.points),
        "stroke": colour,
        "stroke-width": f"{width:g}",
    }
    if line.style == "dashed":
        style |= {"stroke-dasharray": "5 4", "stroke-linecap": "butt"}
    SubElement(parent, "polyline", style)


def draw_label(parent: Element, label: CardLabel, box: Box, colour: str) -> None:
    style = {"x": f"{box.centre.real:.1f}", "y": f"{box.centre.imag + FONT_SIZE * 0.35:.1f}", "fill": colour}
    style |= {"text-anchor": "middle", "font-size": str(FONT_SIZE)}
    if label.is_highlighted:
        SubElement(parent, "rect", _rectangle(box), rx="4", fill=HIGHLIGHT_PAPER, stroke=colour)
        style["font-weight"] = "bold"
    letter_style = {"font-family": LETTER_FONTS, "font-style": "italic", "font-size": str(FONT_SIZE + 2)}
    letter = SubElement(SubElement(parent, "text", style), "tspan", letter_style)
    letter.text, letter.tail = label.letter, label.rest


def _rectangle(box: Box) -> dict[str, str]:
    corner, _ = box.corners
    sizes = {"x": corner.real, "y": corner.imag, "width": box.width, "height": box.height}
    return {name: f"{size:.1f}" for name, size in sizes.items()}


def svg_points(points: Points) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
