"""A solid inside another: a pipe, a cavity, a shell, or one that just fits."""

from itertools import combinations

from geotutor.figures.composites import cues
from geotutor.figures.composites.bodies import (
    BOX_DEPTH,
    BOXES,
    ROUND,
    SolidPart,
    box,
    flat_faces,
    height_of,
    outlined,
    plan_of,
)
from geotutor.figures.composites.composite import THICKNESS, Composite, Drawn, Span, disc, shifted
from geotutor.figures.composites.cutouts import grid
from geotutor.figures.composites.pieces import FlatPart, Sum, is_same
from geotutor.figures.composites.stacks import CONE_HEIGHT
from geotutor.figures.sketch import MAX_RATIO, Patch, Polyline, Spot, edge, legible, polar
from geotutor.figures.solids import ROUND_DEPTH, on_floor
from kg.tables import Words

INSIDE = Words("{first} with {rest} inside", "{first}里有{rest}")
HOLLOWED = Words("{first} with {rest} hollowed out", "{first}里挖去{rest}")
PIPE = Words("a pipe, whose end is a ring", "空心圆柱，横截面是圆环")
HOSTS = BOXES + ROUND  # in a surface area, where nothing is taken away, the earlier holds the later
NARROWEST, WIDEST = 0.3, 0.8  # an inner size as a share of the outer, unless they are equal


def hollowed(total: Sum, text: str) -> Composite | None:
    if total.is_pipe:
        return _pipe(*total.pieces)
    solids = [piece for piece in total.pieces if piece.kind in ROUND + BOXES]
    if len(solids) != 2 or cues.CHANGES_LEVEL.search(text):
        return None
    host, inner = sorted(solids, key=lambda piece: (piece.count < 0, HOSTS.index(piece.kind), -plan_of(piece)[0]))
    is_shell = host.kind == inner.kind and bool(cues.HOLLOW.search(text))
    is_cavity, is_fitted = bool(cues.CAVITY.search(text)), bool(cues.FITTED.search(text))
    if total.dimension == "area":  # the wall of a hollow adds to the surface
        is_shown = inner.count > 0 and (is_cavity or is_shell)
    else:
        is_shown = inner.count < 0 and (is_cavity or is_shell or is_fitted)
    is_vetoed = cues.COMPARED.search(text) or (cues.RECAST.search(text) and not is_shell)
    if not is_shown or is_vetoed or host.count != 1 or inner.kind in BOXES:
        return None
    if host.kind in ("sphere", "hemisphere"):
        return _shell(host, inner, text) if is_shell and abs(inner.count) == 1 else None
    if host.kind in BOXES and inner.count < -2 and inner.kind != "sphere":
        return _pitted(host, inner) if is_cavity else None
    return _sunk(total, host, inner, text) if host.kind != "cone" else None


def _share(inner: float, outer: float) -> float:
    return 1 if is_same(inner, outer) else min(max(inner / outer, NARROWEST), WIDEST)


def _sunk(total: Sum, host: FlatPart, inner: FlatPart, text: str) -> Composite | None:
    """Into a cylinder or a box."""
    (length, width), height, count = plan_of(host), height_of(host), abs(inner.count)
    room, depth, is_box = min(length, width), height_of(inner), host.kind in BOXES
    is_snug, is_through = is_same(2 * inner.radius, room), is_same(depth * count, height)
    if (2 * inner.radius > room and not is_snug) or (depth * count > height and not is_through):
        return None
    if inner.kind == "cylinder" and (count > 1 or (is_snug and not is_box)):
        return None
    if (
        is_box
        and not is_through
        and inner.kind in ("cylinder", "cone")
        and any(is_same(depth, side) for side in (length, width))
    ):
        return None  # it runs along the box, not down into it
    if inner.kind == "sphere" and not (is_snug and is_through) and (count > 1 or not is_box):
        return None
    if inner.kind != "sphere" and count > 1 and not (count == 2 and cues.EACH_END.search(text)):
        return None
    if inner.kind in ("sphere", "hemisphere"):  # these can't be stretched
        if max(length, width, height) > MAX_RATIO * min(room, height):
            return None
        radius = max(inner.radius, min(room, height) / 10)
        reach = depth * radius / inner.radius
    else:
        across, down = _share(2 * inner.radius, room), _share(depth * count, height) / count
        length, width, shown = legible(length, width, height)
        height = max(shown, 0.4 * min(length, width))
        radius, reach = across * min(length, width) / 2, down * height
    lean = BOX_DEPTH if is_box else ROUND_DEPTH
    is_carved = inner.kind == "cone" and is_through and not cues.OPENING.search(text)
    if inner.kind == "sphere":
        levels = [height * (place + 0.5) / count for place in reversed(range(count))]
        bodies = [SolidPart("sphere", radius, level, 0, lean) for level in levels]
    else:
        bodies = [SolidPart(inner.kind, radius, height, -reach, lean), SolidPart(inner.kind, radius, 0, reach, lean)]
        is_from_below = is_carved or (inner.kind != "cylinder" and cues.FROM_BELOW.search(text))
        bodies = bodies if count == 2 else [bodies[bool(is_from_below)]]
    first, outer = bodies[0], SolidPart("cylinder", length / 2, 0, height)
    spokes = first.spokes(inner.sizes, first.level)
    if is_box:
        drawn, lines = box(length, width, height)
    else:
        own = spokes if is_snug else outer.spokes(host.sizes, 0 if first.level else height)
        drawn, lines = Drawn([outer.outline], own | {"height": outer.side}), _cylinder_lines(outer)
    for body in bodies:
        lines.append(outlined(body.outline, is_hidden=body.kind != "sphere"))
        lines += body.rim_lines(body.level, body.level == height) if body.level else [outlined(body.rim(0), True)]
        lines += [Polyline(body.rim(height - reach, 0, 180), "dashed")] * (body.kind == "cylinder")
    tall = drawn.spots["edge" if host.kind == "cube" else "height"] if is_through and count == 1 else first.axis
    pieces = {
        host: drawn,
        inner: Drawn([body.outline for body in bodies], spokes | {"height": tall, "slant": first.side}),
    }
    if is_snug and not is_box:  # the circle is then the end that is left whole
        pieces |= flat_faces(total.pieces, inner.radius, outer.rim(height - first.level), spokes)
    else:
        pieces |= flat_faces(total.pieces, inner.radius, first.rim(first.level), spokes)
    spans = [Span(CONE_HEIGHT, depth, first.axis)] * ("slant" in inner.sizes)
    if host.kind == inner.kind:
        spans.append(Span(THICKNESS, host.radius - inner.radius, _wall(outer, first)))
    patches = [Patch(drawn.outlines[0], "shade"), *(Patch(body.outline, "paper") for body in bodies)]
    name = HOLLOWED if cues.OPENING.search(text) or host.kind == inner.kind else INSIDE
    return Composite(name, pieces, lines, patches, spans, is_nested=True)


def _pitted(host: FlatPart, pit: FlatPart) -> Composite | None:
    """A block with rows of holes in its top."""
    (length, width), height, depth = plan_of(host), height_of(host), height_of(pit)
    moves = grid(-pit.count, complex(pit.radius, pit.radius), length, width)
    centres = [complex(move(0)) for move in moves]
    room = min(width, *(abs(one - other) for one, other in combinations(centres, 2)))
    if depth > height * 1.000001 or 2 * pit.radius > room or max(length, width) > MAX_RATIO * min(length, width):
        return None
    shown, radius = max(height, length / 5), max(pit.radius, min(length / 22, room / 2.5))
    reach = radius if pit.kind == "hemisphere" else _share(depth, height) * shown
    body = SolidPart(pit.kind, radius, shown, -reach, BOX_DEPTH)
    drawn, lines = box(length, width, shown)
    places = [shifted(on_floor(BOX_DEPTH)(centre)) for centre in reversed(centres)]  # the nearest is measured
    pits = Drawn([body.outline], body.spokes(pit.sizes, shown) | {"height": body.axis}).moved(*places)
    mouths = Drawn([body.rim(shown)]).moved(*places)
    lines += [*mouths.lines, outlined(pits.outlines[0], is_hidden=True)]
    patches = [
        Patch(drawn.outlines[0], "shade"),
        *(Patch(each, "paper") for each in (pits.outlines[0], *mouths.outlines)),
    ]
    return Composite(HOLLOWED, {host: drawn, pit: pits}, lines, patches, is_nested=True)


def _cylinder_lines(body: SolidPart) -> list[Polyline]:
    return [outlined(body.outline), *body.rim_lines(0), *body.rim_lines(body.reach, is_open_to_view=True)]


def _wall(outer: SolidPart, inner: SolidPart) -> Spot:
    return edge(inner.level * 1j - outer.radius, inner.level * 1j - inner.radius)


def _pipe(prism: FlatPart, end: FlatPart) -> Composite:
    wide, narrow = end.sizes["radius_a"], end.sizes["radius_b"]
    across, height = legible(2 * wide, prism.sizes["height"])
    height = max(min(height, 2.5 * across), 0.4 * across)  # any longer, and its end would be too small to label
    outer, bore = (
        SolidPart("cylinder", across / 2, 0, height),
        SolidPart("cylinder", across / 2 * _share(narrow, wide), height, -height),
    )
    spots = {
        part + suffix: spot
        for suffix, body in (("_a", outer), ("_b", bore))
        for part, spot in body.spokes({"diameter": 1} if f"diameter{suffix}" in end.sizes else {}, body.level).items()
    }
    pieces = {
        prism: Drawn([outer.outline], {"height": outer.side}),
        end: Drawn([(*outer.rim(height), *bore.rim(height)[::-1])], spots),
    }
    lines = [*_cylinder_lines(outer), outlined(bore.outline, is_hidden=True), *bore.rim_lines(height, True)]
    lines.append(Polyline(bore.rim(0, 0, 180), "dashed"))
    patches = [Patch(outer.outline, "shade"), Patch(bore.outline, "paper")]
    return Composite(PIPE, pieces, lines, patches, [Span(THICKNESS, wide - narrow, _wall(outer, bore))])


def _shell(host: FlatPart, inner: FlatPart, text: str) -> Composite | None:
    """A hollow ball, a bowl or a dome."""
    if inner.radius >= host.radius:
        return None
    way = 1 if cues.DOME.search(text) else -1
    outer, hollow = (SolidPart(host.kind, radius, 0, way * radius) for radius in (1, _share(inner.radius, host.radius)))
    is_bowl = host.kind == "hemisphere" and way < 0
    lines = [outlined(outer.outline), outlined(hollow.outline, is_hidden=True)]
    lines += [*outer.rim_lines(0, is_bowl), *(hollow.rim_lines(0, True) if is_bowl else [])]
    down = polar(1, 50 * way)
    below = Polyline((-1 + 1.12j * way, 1 + 1.12j * way))
    guides = tuple(Polyline((end.real, end), "thin") for end in below.points)
    own = {"radius": Spot(Polyline((0, down)), (Polyline((0, 0), "dot"),)), "diameter": Spot(below, guides)}
    pieces = {host: Drawn([outer.outline], own), inner: Drawn([hollow.outline], disc(inner, hollow.radius).spots)}
    wall = Span(THICKNESS, host.radius - inner.radius, edge(*(polar(size, 130 * way) for size in (hollow.radius, 1))))
    patches = [Patch(outer.outline, "shade"), Patch(hollow.outline, "paper")]
    return Composite(HOLLOWED, pieces, lines, patches, [wall], is_nested=True)
