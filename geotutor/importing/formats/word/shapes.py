"""Word's own shapes, placed on the page and drawn as a picture. Sizes are in points."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from geotutor.importing.formats.word.outlines import Stroke, strokes_of
from geotutor.importing.formats.word.package import Element, attribute, child, name_of, setting
from geotutor.importing.pictures import MAX_SIDE, checked_picture

EMU = 12700  # to a point
SCALE = 2.8  # pixels to a point
BORDER = 6
# Pillow's own font has only ASCII and the degree sign.
RESPELT = {
    "厘米": " cm",
    "分米": " dm",
    "毫米": " mm",
    "千米": " km",
    "米": " m",
    "²": "^2",
    "³": "^3",
    "×": "x",
    "º": "°",
}
RESPELT |= {"？": "?", "＝": "=", "−": "-", "–": "-", "\xa0": " ", "\t": " "}


@dataclass(frozen=True)
class PlacedShape:
    element: Element
    left: float
    top: float
    width: float
    height: float
    label: str = ""
    picture: bytes | None = None

    @property
    def strokes(self) -> list[Stroke] | None:
        """Its outline on the page. None if it is of a kind that is not known here."""
        outline = strokes_of(child(self.element, "spPr"), self.width, self.height)
        return None if outline is None else [[self._on_page(*point) for point in stroke] for stroke in outline]

    @property
    def is_text_box(self) -> bool:
        return (
            bool(self.label) and setting(self.element, "spPr", "prstGeom", name="prst") == "rect" and self.height < 40
        )

    @property
    def is_drawable(self) -> bool:
        is_turned = bool(int(setting(self.element, "spPr", "xfrm", name="rot") or 0)) and self.picture is not None
        is_lost = name_of(self.element) == "pic" and self.picture is None
        return self.strokes is not None and not (is_turned or is_lost or re.search(r"[^ -~°\n]", _respelt(self.label)))

    def distance(self, other: "PlacedShape") -> float:
        across = max(self.left - other.left - other.width, other.left - self.left - self.width)
        return max(across, self.top - other.top - other.height, other.top - self.top - self.height)

    def _on_page(self, x: float, y: float) -> tuple[float, float]:
        frame = child(self.element, "spPr", "xfrm")
        x = (x - self.width / 2) * (-1 if attribute(frame, "flipH") in ("1", "true") else 1)
        y = (y - self.height / 2) * (-1 if attribute(frame, "flipV") in ("1", "true") else 1)
        turn = math.radians(int(attribute(frame, "rot") or 0) / 60_000)
        return (
            self.left + self.width / 2 + x * math.cos(turn) - y * math.sin(turn),
            self.top + self.height / 2 + x * math.sin(turn) + y * math.cos(turn),
        )


def length(element: Element | None, name: str) -> float:
    return int(attribute(element, name) or 0) / EMU


def members(group: Element, frame: PlacedShape, fill: Callable[[PlacedShape], PlacedShape]) -> Iterator[PlacedShape]:
    """The shapes and pictures in a group or canvas that stands at `frame`."""
    inner = child(group, "grpSpPr", "xfrm")
    origin, extent = child(inner, "chOff"), child(inner, "chExt")
    across = frame.width / (length(extent, "cx") or frame.width or 1)
    down = frame.height / (length(extent, "cy") or frame.height or 1)
    for element in group:
        place = child(element, "spPr" if name_of(element) in ("wsp", "pic") else "grpSpPr", "xfrm")
        if place is None:
            continue
        offset, size = child(place, "off"), child(place, "ext")
        left = frame.left + (length(offset, "x") - length(origin, "x")) * across
        top = frame.top + (length(offset, "y") - length(origin, "y")) * down
        shape = PlacedShape(element, left, top, length(size, "cx") * across, length(size, "cy") * down)
        yield from [fill(shape)] if name_of(element) in ("wsp", "pic") else members(element, shape, fill)


def cropped(picture: bytes | None, margins: Element | None) -> bytes | None:
    """Word keeps all of a picture, such as a screenshot of a whole page, however little of it is shown."""
    cuts = [max(float((attribute(margins, side) or "0").rstrip("%")), 0) / 100_000 for side in "ltrb"]
    if not (picture and any(cuts)) or max(cuts[0] + cuts[2], cuts[1] + cuts[3]) > 0.99:
        return picture
    with Image.open(BytesIO(picture)) as whole:
        width, height = whole.size
        return _kept(whole.crop((cuts[0] * width, cuts[1] * height, (1 - cuts[2]) * width, (1 - cuts[3]) * height)))


def _kept(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return checked_picture(file.getvalue())


def drawn(shapes: list[PlacedShape]) -> bytes:
    """Each must be drawable."""
    points = [point for shape in shapes for stroke in shape.strokes or () for point in stroke]
    left, top = (min(point[axis] for point in points) - BORDER for axis in (0, 1))
    width, height = max(x for x, _ in points) + 3 * BORDER - left, max(y for _, y in points) + BORDER - top
    scale = min(SCALE, MAX_SIDE / max(width, height))
    paper = Image.new("RGB", (math.ceil(width * scale), math.ceil(height * scale)), "white")
    moved = [replace(shape, left=shape.left - left, top=shape.top - top) for shape in shapes]
    for shape in moved:
        (_paste if shape.picture else _outline)(paper, shape, scale)
    for shape in moved:
        _write(ImageDraw.Draw(paper), shape, scale)
    return _kept(paper)


def _paste(paper: Image.Image, shape: PlacedShape, scale: float) -> None:
    with Image.open(BytesIO(shape.picture or b"")) as picture:
        size = max(round(shape.width * scale), 1), max(round(shape.height * scale), 1)
        layer = picture.convert("RGBA").resize(size)
    paper.paste(layer, (round(shape.left * scale), round(shape.top * scale)), layer)


def _outline(paper: Image.Image, shape: PlacedShape, scale: float) -> None:
    settings, pen = child(shape.element, "spPr"), ImageDraw.Draw(paper)
    line, fill = child(settings, "ln"), _fill(shape.element)
    for place, stroke in enumerate(() if shape.is_text_box else shape.strokes or ()):
        points = [(x * scale, y * scale) for x, y in stroke]
        if fill and not place and len(points) > 3 and math.dist(points[0], points[-1]) < 1:
            pen.polygon(points, fill=fill)
        if child(line, "noFill") is None:
            is_dashed = (setting(line, "prstDash") or "solid") != "solid"
            for piece in _dashes(points) if is_dashed else [points]:
                pen.line(piece, fill="black", width=3)
        for end, (tip, behind) in (("headEnd", points[:2]), ("tailEnd", points[:-3:-1])):
            if (setting(line, end, name="type") or "none") != "none":
                angle = math.atan2(behind[1] - tip[1], behind[0] - tip[0])
                barbs = [
                    (tip[0] + 16 * math.cos(angle + turn), tip[1] + 16 * math.sin(angle + turn)) for turn in (-0.4, 0.4)
                ]
                pen.polygon([tip, *barbs], fill="black")


def _fill(element: Element) -> str | None:
    """White or grey, since all that matters is what is shaded."""
    settings = child(element, "spPr")
    solid = child(settings, "solidFill")
    if solid is not None and len(solid):
        is_white = attribute(solid[0]) in ("FFFFFF", "ffffff", "bg1", "lt1", "window", "white") and not len(solid[0])
        return "white" if is_white else "silver"
    if child(settings, "noFill") is not None:
        return None
    is_themed = setting(element, "style", "fillRef", name="idx") not in (None, "0")
    if is_themed and setting(element, "style", "fillRef", "schemeClr") in ("lt1", "bg1"):
        return "white"
    return (
        "silver" if is_themed or any(child(settings, kind) is not None for kind in ("pattFill", "gradFill")) else None
    )


def _dashes(points: Stroke) -> Iterator[Stroke]:
    done = 0.0
    for (x, y), (next_x, next_y) in pairwise(points):
        count = max(round(math.dist((x, y), (next_x, next_y)) / 3), 1)
        steps = [(x + (next_x - x) * step / count, y + (next_y - y) * step / count) for step in range(count + 1)]
        yield from (steps[step : step + 2] for step in range(count) if (done + step) % 6 < 4)
        done += count


def _write(pen: ImageDraw.ImageDraw, shape: PlacedShape, scale: float) -> None:
    if not shape.label:
        return
    body, box = child(shape.element, "bodyPr"), child(shape.element, "txbx", "txbxContent")
    inset_x, inset_y = (int(attribute(body, name) or usual) / EMU for name, usual in (("lIns", 91440), ("tIns", 45720)))
    size = min(float(setting(box, "p", "r", "rPr", "sz") or 22) / 2, 40)
    is_centred, is_midway = setting(box, "p", "pPr", "jc") == "center", attribute(body, "anchor") == "ctr"
    x = shape.left + (shape.width / 2 if is_centred else inset_x)
    y = shape.top + (shape.height / 2 if is_midway else inset_y)
    anchor = ("m" if is_centred else "l") + ("m" if is_midway else "a")
    font = ImageFont.load_default(max(size * scale, 1))
    pen.text((x * scale, y * scale), _respelt(shape.label), "black", font, anchor)


def _respelt(label: str) -> str:
    return re.sub("|".join(RESPELT), lambda found: RESPELT[found[0]], label)
