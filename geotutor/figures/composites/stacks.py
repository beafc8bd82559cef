"""Solids joined face to face: round ones of one radius, or one that stands on a box."""

import shapely

from geotutor.figures.composites import cues
from geotutor.figures.composites.attached import JOINED
from geotutor.figures.composites.bodies import (
    BOX_DEPTH,
    BOXES,
    ROUND,
    SolidPart,
    box,
    flat_faces,
    height_of,
    hull,
    outlined,
    plan_of,
)
from geotutor.figures.composites.composite import WHOLE_HEIGHT, WHOLE_LENGTH, Composite, Drawn, Span, ruler
from geotutor.figures.composites.pieces import FlatPart, Sum, is_same
from geotutor.figures.sketch import MAX_RATIO, Patch, Polyline, legible
from kg.tables import Words

ON_TOP = Words("{first} with {rest} on top", "{first}上面有{rest}")
CONE_HEIGHT = Words("height of the cone", "圆锥的高")
FLATTEST = {"cylinder": 0.75, "cone": 0.7}  # of the radius: any lower, and the rims run into each other


def stacked(total: Sum, text: str) -> Composite | None:
    solids = [piece for piece in total.pieces if piece.kind in ROUND + BOXES]
    if len(solids) < 2 or any(piece.count < 0 for piece in solids) or not cues.JOINED.search(text):
        return None
    # A hollow adds to a surface, just as a bump does.
    if cues.RECAST.search(text) or (total.dimension == "area" and cues.CAVITY.search(text)):
        return None
    if any(piece.kind in BOXES for piece in solids):
        return _on_a_box(total, solids)
    if not all(is_same(piece.radius, solids[0].radius) for piece in solids):
        return None
    order = _from_the_bottom(solids, text)
    return _column(total, order, text) if order else None


def _from_the_bottom(solids: list[FlatPart], text: str) -> list[FlatPart]:
    """A piece that is both ends stands twice."""
    middle = [piece for piece in solids if piece.kind == "cylinder" for _ in range(piece.count)]
    ends = [piece for piece in solids if piece.kind != "cylinder" for _ in range(piece.count)]
    if any(piece.kind == "sphere" for piece in ends):
        is_capsule = len(ends) == len(middle) == 1 and cues.TWO_DOMES.search(text)
        return [ends[0], middle[0], ends[0]] if is_capsule else []
    if len(middle) > 1 or len(ends) > 2:
        return []
    if len(ends) == 1:
        return [*ends, *middle] if cues.is_underneath(ends[0].kind, "cylinder", text) else [*middle, *ends]
    low, high = sorted(ends, key=lambda piece: piece.kind == "cone")
    if low.kind != high.kind and cues.is_underneath("cone", "hemisphere", text):
        low, high = high, low
    if low.kind == high.kind == "cone" and not middle and not cues.BASE_TO_BASE.search(text):
        return []
    return [low, *middle, high]


def _column(total: Sum, order: list[FlatPart], text: str) -> Composite:
    heights = [piece.radius if piece.kind == "sphere" else height_of(piece) for piece in order]
    across, *shown = legible(2 * order[0].radius, *heights)
    radius, level, bodies = across / 2, 0.0, []
    for place, (piece, height) in enumerate(zip(order, shown, strict=True)):
        kind = "hemisphere" if piece.kind == "sphere" else piece.kind
        height = radius if kind == "hemisphere" else max(height, FLATTEST[kind] * radius)
        is_hanging = place == 0 and kind != "cylinder"
        bodies.append(SolidPart(kind, radius, level + height * is_hanging, -height if is_hanging else height))
        level += height
    first, is_flat_on_top = bodies[0], bodies[-1].kind == "cylinder"
    outline = hull(*(point for body in bodies for point in body.outline))
    lines = [outlined(outline), *(line for body in bodies[1:] for line in body.rim_lines(body.level))]
    lines += first.rim_lines(0) if first.kind == "cylinder" else []
    lines += first.rim_lines(level, is_open_to_view=True) if is_flat_on_top else []
    marked = level if is_flat_on_top else first.level
    spokes = first.spokes({part: 1 for piece in total.pieces for part in piece.sizes}, marked)
    pieces = {}
    for piece, body in zip(order, bodies, strict=True):
        outlines = [each.outline for same, each in zip(order, bodies, strict=True) if same is piece]
        spots = {"height": body.side if body.kind == "cylinder" else body.axis, "slant": body.side}
        pieces[piece] = Drawn(outlines, spokes | spots)
    pieces |= flat_faces(total.pieces, order[0].radius, first.rim(marked), spokes)
    is_lying = len(order) == 3 and not cues.UPRIGHT.search(text)
    left = -radius - 0.09 * max(level, across)
    reach = ruler(left, left + level * 1j, 0.02 * max(level, across))
    spans = [Span(WHOLE_LENGTH if is_lying else WHOLE_HEIGHT, sum(heights), reach)]
    spans += [
        Span(CONE_HEIGHT, height, body.axis)
        for piece, height, body in zip(order, heights, bodies, strict=True)
        if "slant" in piece.sizes
    ]
    name = ON_TOP if len(order) == 2 and order[0] is not order[1] else JOINED
    named = dict(sorted(pieces.items(), key=lambda item: _rank(item[0], order)))
    standing = Composite(name, named, lines, [Patch(outline, "face")], spans)
    return standing.turned() if is_lying else standing


def _rank(piece: FlatPart, order: list[FlatPart]) -> int:
    """The piece that the others are joined to is named first."""
    return -1 if len(order) == 3 and piece is order[1] else order.index(piece) if piece in order else len(order)


def _on_a_box(total: Sum, solids: list[FlatPart]) -> Composite | None:
    base, top, *others = sorted(solids, key=lambda piece: piece.kind not in BOXES)
    if others or top.kind not in ("hemisphere", "cone", "cylinder") or (base.count, top.count) != (1, 1):
        return None
    sizes = (*plan_of(base), height_of(base), 2 * top.radius, height_of(top))
    if 2 * top.radius > min(plan_of(base)) * 1.000001 or max(sizes) > 2 * MAX_RATIO * min(sizes):
        return None
    drawn, edges = box(*sizes[:3])
    body = SolidPart(top.kind, top.radius, sizes[2], sizes[4], BOX_DEPTH)
    lines = [*(part for line in edges for part in _behind(line, body)), outlined(body.outline)]
    lines += body.rim_lines(body.level)
    lines += body.rim_lines(body.level + body.reach, is_open_to_view=True) if top.kind == "cylinder" else []
    spokes = body.spokes(top.sizes, body.level)
    pieces = {base: drawn, top: Drawn([body.outline], spokes | {"height": body.axis, "slant": body.side})}
    pieces |= flat_faces(total.pieces, top.radius, body.rim(body.level), spokes)
    return Composite(ON_TOP, pieces, lines, [Patch(drawn.outlines[0], "face"), Patch(body.outline, "shade")])


def _behind(line: Polyline, body: SolidPart) -> list[Polyline]:
    """What is seen of a line of the box, past the solid that stands on it."""
    cover = shapely.Polygon([(point.real, point.imag) for point in body.outline]).buffer(-body.radius / 100)
    seen = shapely.LineString([(point.real, point.imag) for point in line.points]).difference(cover)
    runs = (shapely.get_coordinates(run) for run in shapely.get_parts(seen))
    return [Polyline(tuple(complex(x, y) for x, y in run), line.style) for run in runs if len(run)]
