"""Flat shapes that share a side: a rectangle with round ends or a roof, and two paths that cross."""

from geotutor.figures.composites import cues
from geotutor.figures.composites.composite import (
    WHOLE_HEIGHT,
    WHOLE_LENGTH,
    Composite,
    Drawn,
    Span,
    half_disc,
    oblong,
    ruler,
)
from geotutor.figures.composites.pieces import FlatPart, Sum, is_same
from geotutor.figures.sketch import Move, Patch, Polyline, Spot, altitude, edge, legible, ring
from kg.tables import Words

JOINED = Words("{first} joined to {rest}", "{first}和{rest}拼在一起")
PATHS = Words("two paths that cross, shaded", "两条交叉的路，路涂色")
BETWEEN_PATHS = Words("{first} with two paths across it, and the rest shaded", "{first}里有两条交叉的路，其余部分涂色")


def with_ends(total: Sum, text: str) -> Composite | None:
    if len(total.pieces) != 2 or cues.RECAST.search(text) or cues.PLACED.search(text):
        return None
    body, end = sorted(total.pieces, key=lambda piece: not piece.is_oblong)
    if not body.is_oblong or body.count != 1:
        return None
    if end.kind in ("semicircle", "circle") and cues.ROUND_ENDS.search(text):
        count, shared = end.count * (2 if end.kind == "circle" else 1), 2 * end.radius
    elif end.kind == "triangle" and end.count == 1 and cues.ROOF.search(text) and not cues.NOT_A_ROOF.search(text):
        count, shared = 1, end.sizes.get("base", end.sizes.get("side", 0))
    else:
        return None
    (across_part, across), (up_part, up) = sorted(body.sides, key=lambda side: not is_same(side[1], shared))
    if not is_same(across, shared) or count not in ((1, 2, 4) if body.kind == "square" else (1, 2)):
        return None
    true_rise = end.sizes.get("height", shared * 3**0.5 / 2) if end.kind == "triangle" else shared / 2
    whole = up + true_rise * min(count, 2)
    across, up, rise = legible(across, up, true_rise)
    cap = _roof(across, rise) if end.kind == "triangle" else half_disc(rise := across / 2)

    def onto(turn: complex) -> Move:
        return lambda point: (point + 0.5j * up) * turn

    drawn = oblong([across_part, up_part], across, up)
    caps = cap.moved(*map(onto, (1, -1, 1j, -1j)[:count]))
    caps = Drawn(caps.outlines, {**caps.spots, **dict.fromkeys(("diameter", "base", "side"), drawn.spots[across_part])})
    corners = drawn.outlines[0]
    sides = [ring(corners)[place : place + 2] for place in (2, 0, 1, 3)]  # in the order that they get an end
    lines = [Polyline(side, "dashed" if place < count else "solid") for place, side in enumerate(sides)]
    lines += map(Polyline, caps.outlines)
    left = -across / 2 - 0.08 * (up + 2 * rise)
    reach = ruler(complex(left, -up / 2 - rise * (count > 1)), complex(left, up / 2 + rise), 0.02 * (up + 2 * rise))
    is_upright = end.kind == "triangle" or (count == 1 and cues.UPRIGHT.search(text))
    patches = [Patch(outline, "shade") for outline in (corners, *caps.outlines)]
    spans = [Span(WHOLE_HEIGHT if is_upright else WHOLE_LENGTH, whole, reach)] * (count < 4)
    standing = Composite(JOINED, {body: drawn, end: caps}, lines, patches, spans)
    return standing if is_upright else standing.turned()


def _roof(across: float, rise: float) -> Drawn:
    return Drawn([(across / 2, rise * 1j, -across / 2)], {"height": altitude(0, rise * 1j, across / 176)})


def crossing_paths(total: Sum, text: str) -> Composite | None:
    """Two strips less the patch that they share, or a field less that."""
    pieces = total.pieces
    if not cues.CROSSING.search(text) or not all(piece.is_oblong for piece in pieces):
        return None
    by_area = sorted(pieces, key=lambda piece: piece.sides[0][1] * piece.sides[1][1])
    patch, sign = by_area[0], -by_area[0].count
    field = by_area[-1] if sign < 0 else None
    strips = [piece for piece in by_area[1:] if piece is not field for _ in range(abs(piece.count))]
    if abs(sign) != 1 or len(strips) != 2 or any(strip.count * sign < 0 for strip in strips):
        return None
    along, over = sorted(strips, key=lambda strip: -strip.sides[0][1])
    (length_part, length), (deep_part, deep) = along.sides
    (width_part, width), (wide_part, wide) = over.sides
    if not _has_sides(patch, deep, wide) or (field and not (field.count == 1 and _has_sides(field, length, width))):
        return None
    if deep >= width or wide >= length:
        return None
    length, width = legible(length, width)
    widen = min(max(0.09 * length / max(deep, wide), 1), 0.5 * width / max(deep, wide))
    deep, wide = deep * widen, wide * widen
    ground = oblong(["across", "up"], length, width)
    across, up = ground.spots["across"], ground.spots["up"]
    first, second, middle = (oblong("ab", *size) for size in ((length, deep), (wide, width), (wide, deep)))
    left, top = (edge(*drawn.outlines[0][::step][:2]) for drawn, step in ((first, 3), (second, -1)))
    placed = {over: Drawn(second.outlines, {width_part: up, wide_part: top})}
    shown = first.outlines if along is not over else [*first.outlines, *second.outlines]
    placed[along] = Drawn(shown, {length_part: across, deep_part: left})
    patch_spots: list[Spot] = [left, top] if deep >= wide else [top, left]
    placed[patch] = Drawn(middle.outlines, dict(zip(dict(patch.sides), patch_spots, strict=False)))
    if field:
        placed = {field: Drawn(ground.outlines, dict(zip(dict(field.sides), (across, up), strict=False)))} | placed
    patches = [Patch(ground.outlines[0], "shade" if field else "paper")]
    patches += [Patch(strip.outlines[0], "paper" if field else "shade") for strip in (first, second)]
    return Composite(BETWEEN_PATHS if field else PATHS, placed, [*ground.lines, *first.lines, *second.lines], patches)


def _has_sides(piece: FlatPart, *sizes: float) -> bool:
    return all(is_same(own, size) for (_, own), size in zip(piece.sides, sorted(sizes, reverse=True), strict=True))
