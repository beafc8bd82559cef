"""Flat shapes inside another: a border, holes, and pieces out of the corners or an edge. What is left is shaded."""

import math
from collections.abc import Sequence
from itertools import accumulate

import shapely

from geotutor.figures.composites import cues
from geotutor.figures.composites.composite import GAP, Composite, Drawn, Span, disc, half_disc, oblong, ruler, shifted
from geotutor.figures.composites.pieces import FlatPart, Sum, is_same
from geotutor.figures.sketch import MAX_RATIO, Move, Patch, Points, Polyline, Spot, arc, bounds, edge, legible, polar
from kg.tables import Words
from solver.trees.nodes import Number, is_call, walk

INSIDE = Words("{first} with {rest} inside, and the rest shaded", "{first}里有{rest}，其余部分涂色")
AT_CORNERS = Words("{first} with {rest} at its corners, and the rest shaded", "{first}的角上有{rest}，其余部分涂色")
AT_A_CORNER = Words("{first} with {rest} at a corner, and the rest shaded", "{first}的一角有{rest}，其余部分涂色")
AT_EDGE = Words("{first} with {rest} at its edge, and the rest shaded", "{first}的边上有{rest}，其余部分涂色")
SMALLEST_HOLE, THINNEST_BORDER = 0.16, 0.07  # of the whole width


def cut_out(total: Sum, text: str) -> Composite | None:
    """The longer side lies along the page, unless the words call it a height."""
    if not (lying := _lying(total, text)):
        return None
    outer = next(iter(lying.pieces))
    if outer.kind != "rectangle":
        return lying
    longer = next(each.identity for each in outer.subject.arguments if each.part == outer.sides[0][0])
    if not (isinstance(longer, Number) and cues.is_height(longer.literal, text)):
        return lying
    return lying.turned() if lying.name is INSIDE and not cues.DOOR_IN_WALL.search(text) else None


def _lying(total: Sum, text: str) -> Composite | None:
    outer, *holes = sorted(total.pieces, key=lambda piece: -piece.count)
    if outer.count != 1 or not holes or holes[0].count > 0 or cues.COMPARED.search(text):
        return None
    if not (cues.INSIDE.search(text) or cues.BORDER.search(text)) or cues.PLACED.search(text):
        return None
    if outer.kind == "circle":
        return _in_circle(outer, holes[0], text) if len(holes) == 1 else None
    if not outer.is_oblong:
        return None
    hole, (across, up) = holes[0], (size for _, size in outer.sides)
    if len(holes) == 1 and hole.is_oblong and hole.count == -1:
        is_framed = cues.BORDER.search(text) and not (cues.CORNER.search(text) or cues.EDGE.search(text))
        if _is_worked_from(outer, hole) or _is_worked_from(hole, outer):
            return _border(outer, hole) if cues.BORDER.search(text) and _has_two_borders(outer, hole) else None
        if is_framed and is_same(across - hole.sides[0][1], up - hole.sides[1][1]):
            return _border(outer, hole)
    if across > MAX_RATIO * up or cues.NAMED_TRIANGLE.search(text):
        return None
    if any(hole.kind == "triangle" and "base" not in hole.sizes for hole in holes):
        return None
    frame = oblong([part for part, _ in outer.sides], across, up)
    is_inscribed = hole.kind == "circle" and cues.INSCRIBED.search(text) and not cues.QUARTERS.search(text)
    if (cues.CORNER.search(text) or cues.QUARTERS.search(text)) and not is_inscribed:
        placed = _at_corners(holes, across, up, text)
        name = AT_A_CORNER if placed and len(placed[0].outlines) == 1 else AT_CORNERS
    elif cues.HALVES.search(text):
        name, placed = AT_EDGE, _bitten(holes, across, up, text)
    elif len(holes) == 1 and hole.count == -1 and (edged := _against_edge(hole, across, up, text)) is not None:
        name, placed = AT_EDGE, edged
    else:
        name, placed = INSIDE, _spread(holes, across, up, text)
    frame = frame if name is INSIDE else _with_rulers(outer, frame)
    return _shaded(name, outer, frame, dict(zip(holes, placed, strict=True))) if placed else None


def _with_rulers(outer: FlatPart, frame: Drawn) -> Drawn:
    """A label beside a side that is partly cut away would seem to measure only what is left of it."""
    (long, across), (short, _) = outer.sides
    origin, right, _, top = frame.outlines[0]
    step = across / 18
    left, below = (
        ruler(origin - step, top - step, step / 3),
        ruler(origin - step * 1j, right - step * 1j, step / 3 * 1j),
    )
    return Drawn(frame.outlines, {short: left, long: below})


def _shaded(
    name: Words, outer: FlatPart, frame: Drawn, holes: dict[FlatPart, Drawn], spans: Sequence[Span] = ()
) -> Composite | None:
    """None unless the holes lie inside the frame and clear of each other."""
    outlines = [outline for drawn in holes.values() for outline in drawn.outlines]
    whole, *parts = map(_polygon, [*frame.outlines, *outlines])
    covered = shapely.union_all(parts).intersection(whole).area
    if covered < 0.998 * sum(part.area for part in parts) or covered > 0.99 * whole.area:
        return None
    lines = [line for drawn in (frame, *holes.values()) for line in drawn.lines]
    patches = [Patch(frame.outlines[0], "shade"), *(Patch(outline, "paper") for outline in outlines)]
    return Composite(name, {outer: frame} | holes, lines, patches, spans, is_nested=True)


def _polygon(outline: Points) -> shapely.Polygon:
    return shapely.Polygon([(point.real, point.imag) for point in outline])


def _is_worked_from(piece: FlatPart, other: FlatPart) -> bool:
    """Whether a side of it is the other's, with something added or taken away."""
    theirs = {measure.identity for measure in other.subject.arguments}
    own = (measure.identity for measure in piece.subject.arguments if is_call(measure.identity, "+", "-"))
    return any(node in theirs for side in own for _, node in walk(side))


def _has_two_borders(outer: FlatPart, inner: FlatPart) -> bool:
    """Each side differs by twice something. With once, a path may run along two sides or across the middle."""
    sides = [side.identity for piece in (outer, inner) for side in piece.subject.arguments]
    changes = [side for side in sides if is_call(side, "+", "-")]

    def is_twice(place: int) -> bool:
        before, change = changes[place].args
        is_repeated = is_call(before, "+", "-") and before.args[1] == change
        return is_repeated or (is_call(change, "*") and "2" in map(str, change.args))

    return len(changes) == len(outer.subject.arguments) and all(map(is_twice, range(len(changes))))


def _border(outer: FlatPart, inner: FlatPart) -> Composite | None:
    parts = [part for part, _ in outer.sides]
    own = parts if _is_worked_from(outer, inner) or _is_worked_from(inner, outer) else []
    own = own if own and outer.kind == inner.kind else [part for part, _ in inner.sides]
    gaps = [(outer.sizes[part] - inner.sizes[mine]) / 2 for part, mine in zip(parts, own, strict=True)]
    if min(gaps) <= 0:
        return None
    across, up = legible(*(size for _, size in outer.sides))
    widen = max(THINNEST_BORDER * across / max(gaps), 1)
    beside, above = (min(gap * widen, room * 0.4) for gap, room in zip(gaps, (across, up), strict=True))
    beside = above if is_same(*gaps) else beside
    spans = [
        Span(GAP, gaps[0], edge(complex(-across / 2, -up / 6), complex(beside - across / 2, -up / 6))),
        Span(GAP, gaps[1], edge(complex(across / 4, up / 2), complex(across / 4, up / 2 - above))),
    ]
    hole = oblong(own, across - 2 * beside, up - 2 * above, is_inner=True)
    return _shaded(INSIDE, outer, oblong(parts, across, up), {inner: hole}, spans)


def _in_circle(outer: FlatPart, hole: FlatPart, text: str) -> Composite | None:
    radius, count = outer.radius, -hole.count
    if hole.kind == "circle" and count == 1:
        if cues.OFF_CENTRE.search(text) or cues.HALVES.search(text) or hole.radius >= radius:
            return None
        inner = min(max(hole.radius, 0.25 * radius), (1 - 2 * THINNEST_BORDER) * radius)
        gap = Span(GAP, radius - hole.radius, edge(polar(inner, 225), polar(radius, 225)))
        # Two diameters through one centre would each seem to be the other's, so the outer one goes underneath.
        return _shaded(
            INSIDE, outer, _measured_outside(outer), {hole: disc(hole, inner, 115 * _by_radius(hole))}, [gap]
        )
    if not (drawn := _plain(hole, 2 * radius)) or hole.kind == "triangle" or (count > 1 and hole.kind != "circle"):
        return None
    away = min(radius - hole.radius, 0.58 * radius) if count > 1 else 0
    moves = [shifted(polar(away, 180 + 360 * place / count)) for place in range(count)]
    return _shaded(INSIDE, outer, _measured_outside(outer), {hole: drawn.moved(*moves)})


def _by_radius(piece: FlatPart) -> bool:
    return "diameter" not in piece.sizes


def _measured_outside(circle: FlatPart) -> Drawn:
    radius, drawn = circle.radius, disc(circle, circle.radius, -20)
    ends = complex(-radius, -1.12 * radius), complex(radius, -1.12 * radius)
    guides = tuple(Polyline((end.real, end - 0.05j * radius), "thin") for end in ends)
    return Drawn(drawn.outlines, {**drawn.spots, "diameter": Spot(Polyline(ends), guides)})


def _plain(hole: FlatPart, room: float, is_tall: bool = False) -> Drawn | None:
    """About the origin, and large enough to be seen."""
    sizes = hole.sizes
    if hole.is_oblong:
        (long, across), (short, up) = hole.sides[::-1] if is_tall else hole.sides
        drawn = oblong([long, short], across, up, is_inner=True)
    elif hole.kind == "circle":
        drawn = disc(hole, hole.radius)
    elif hole.kind == "rhombus" and is_same(*sizes.values()):
        corners = tuple(polar(sizes["diagonal_a"] / 2, turn) for turn in (0, 90, 180, 270))
        drawn = Drawn([corners], dict.fromkeys(sizes, Spot(Polyline(corners[::2], "dashed"))))
    elif hole.kind == "triangle" and "base" in sizes:
        foot, half = -0.5j * sizes["height"], sizes["base"] / 2
        spots = {"base": edge(foot - half, foot + half), "height": Spot(Polyline((foot, -foot), "dashed"))}
        drawn = Drawn([(foot - half, foot + half, -foot)], spots)
    else:
        return None
    size = _size(drawn)
    scale = max(SMALLEST_HOLE * room / max(size.real, size.imag) / math.sqrt(-hole.count), 1)
    return drawn.moved(lambda point: point * scale)


def _size(drawn: Drawn) -> complex:
    low, high = bounds(drawn.outlines[0])
    return high - low


def _against_edge(hole: FlatPart, across: float, up: float, text: str) -> list[Drawn] | None:
    """A notch, or a piece that is cut right across. None if it is neither, and empty if its place is unclear."""
    is_cut, is_notch = cues.CUT_OFF.search(text), cues.EDGE.search(text)
    if hole.kind == "triangle":
        spanning = [hole.sizes["base"]]
    else:
        spanning = [size for _, size in hole.sides] if hole.is_oblong else []
    is_on_end = not any(is_same(size, across) for size in spanning) and any(is_same(size, up) for size in spanning)
    is_across = is_on_end or any(is_same(size, across) for size in spanning)
    if not (is_across and is_cut):
        if not (is_notch and spanning):
            return [] if is_on_end else None
        if cues.SHORT_EDGE.search(text) or hole.kind == "triangle":
            return []
    is_tall = is_on_end and hole.is_oblong and is_same(spanning[0], up)
    if not (drawn := _plain(hole, 0 if is_across else across, is_tall)):
        return []
    if hole.kind == "triangle" and is_on_end:
        drawn = drawn.moved(lambda point: point * 1j)
    size = _size(drawn)
    return [drawn.moved(shifted((across - size.real) / 2 if is_on_end else (size.imag - up) / 2 * 1j))]


def _spread(holes: list[FlatPart], across: float, up: float, text: str) -> list[Drawn]:
    """In the middle, in a grid or in a row. A door, which is the narrowest oblong, stands on the floor."""
    oblongs = [hole for hole in holes if hole.is_oblong]
    if oblongs and cues.EDGE.search(text) and not cues.DOOR_IN_WALL.search(text):
        return []
    doors = oblongs if cues.DOOR_IN_WALL.search(text) else []
    door = max(doors, key=lambda hole: hole.sides[0][1] / hole.sides[1][1], default=None)
    shapes = [shape for hole in holes if (shape := _plain(hole, across, hole is door and _is_tall(hole, up)))]
    if len(shapes) < len(holes):
        return []
    if len(holes) == 1 and not door:
        return [shapes[0].moved(*grid(-holes[0].count, _size(shapes[0]), across, up))]
    copies = [place for place, hole in enumerate(holes) for _ in range(-hole.count)]
    widths = [_size(shapes[place]).real for place in copies]
    gap = (across - sum(widths)) / (len(copies) + 1)
    moves: list[list[Move]] = [[] for _ in holes]
    for place, width, end in zip(copies, widths, accumulate(width + gap for width in widths), strict=True):
        level = (_size(shapes[place]).imag - up) / 2 if holes[place] is door else 0
        moves[place].append(shifted(complex(end - width / 2 - across / 2, level)))
    return [shape.moved(*own) for shape, own in zip(shapes, moves, strict=True)]


def _is_tall(door: FlatPart, room: float) -> bool:
    """A narrow door is higher than it is wide. A wide one is given by its width and then its height."""
    (first, long), (_, short) = door.sides
    return long < room and (long > 1.5 * short or first == "width")


def grid(count: int, size: complex, across: float, up: float) -> list[Move]:
    """To the middle of each cell, in the rows that leave most room."""

    def room(rows: int) -> float:
        return min(across / math.ceil(count / rows) / size.real, up / rows / size.imag)

    rows = max(range(1, count + 1), key=room)
    columns = math.ceil(count / rows)
    cells = (divmod(place, columns) for place in range(count))
    return [
        shifted(complex(across * ((column + 0.5) / columns - 0.5), up * (0.5 - (row + 0.5) / rows)))
        for row, column in cells
    ]


def _at_corners(holes: list[FlatPart], across: float, up: float, text: str) -> list[Drawn]:
    hole, count, sizes = holes[0], -holes[0].count, holes[0].sizes
    if hole.kind == "circle" and count == 1 and cues.EVERY_CORNER.search(text):
        count = 4  # four quarters make the circle
    elif hole.kind == "circle" or not cues.CORNER.search(text):
        return []
    if len(holes) > 1 or count not in (1, 2, 4):
        return []
    if hole.is_oblong:
        (long, wide), (short, deep) = hole.sides
        corner = complex(wide, deep)
        drawn = Drawn([(0, wide, corner, deep * 1j)], {short: edge(wide, corner), long: edge(deep * 1j, corner)})
    elif hole.kind == "triangle":
        tips = sizes["base"], sizes["height"] * 1j
        drawn = Drawn([(0, *tips)], {"base": edge(0, tips[0]), "height": edge(0, tips[1])})
    elif hole.kind in ("quadrant", "circle"):
        spots = {"radius": edge(0, hole.radius), "angle": Spot(Polyline(arc(hole.radius / 4, 0, 90)), vertex=0)}
        drawn = Drawn([(0, *arc(hole.radius, 0, 90))], spots)
    else:
        return []
    scale = max(min(0.1 * across, 0.3 * up) / max(_size(drawn).real, _size(drawn).imag), 1)

    def into(x: int, y: int) -> Move:
        return lambda point: complex(x * (across / 2 - point.real * scale), y * (up / 2 - point.imag * scale))

    corners = (
        [(1, 1), (-1, -1), (-1, 1), (1, -1)] if cues.OPPOSITE.search(text) else [(1, 1), (-1, 1), (1, -1), (-1, -1)]
    )
    return [drawn.moved(*(into(*corner) for corner in corners[:count]))]


def _bitten(holes: list[FlatPart], across: float, up: float, text: str) -> list[Drawn]:
    """Semicircles on the short ends if they are as wide, and otherwise on the long sides."""
    hole = holes[0]
    count = -hole.count * {"semicircle": 1, "circle": 2}.get(hole.kind, 0)
    if len(holes) > 1 or count not in (1, 2):
        return []
    is_on_ends = is_same(2 * hole.radius, up) or (cues.SHORT_EDGE.search(text) and 2 * hole.radius < up)
    if count == 2 and not (is_on_ends or is_same(2 * hole.radius, across)):
        return []
    inward, depth = (-1j, across / 2) if is_on_ends else (1, up / 2)

    def onto(side: int) -> Move:
        return lambda point: (point - depth * 1j) * inward * side

    return [half_disc(hole.radius).moved(*map(onto, (1, -1)[:count]))]
