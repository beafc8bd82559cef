"""Everything that is seen in a picture of a figure, before any label is attached."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
import shapely

from kg.tables import Words
from solver.diagrams.diagram import Diagram, FigureMark, Position
from solver.diagrams.faces import faces_of
from solver.diagrams.incidence import Incidence
from solver.diagrams.seeing.arrows import LONG, dimension_lines, heads_and_ticks, join_across_words, with_pointers
from solver.diagrams.seeing.assembly import assembled, figure_strokes, without_extensions
from solver.diagrams.seeing.dashes import find_dashed
from solver.diagrams.seeing.ink import (
    FILL_CONTRAST,
    LETTER,
    FigureInk,
    Mask,
    blots,
    find_ink,
    grown,
    painted,
    sampled,
    spots_of,
    square,
)
from solver.diagrams.seeing.label_finder import LabelFinder
from solver.diagrams.seeing.markings import angle_arcs, right_angles, side_marks
from solver.diagrams.seeing.second_look import reread
from solver.diagrams.seeing.strokes import Curve, Straight, Stroke, band, find_strokes
from solver.diagrams.seeing.writing import SURE, Word
from solver.errors import InputError
from solver.pictures.opening import Pixels

MAX_BLOTS, MAX_STROKES, MAX_INK = 400, 120, 0.3
NO_FIGURE = Words(
    "I can't find a geometry figure in that picture. Crop it to one figure with its labels.",
    "我在这张图片里找不到几何图形。请把图片裁剪到只剩一个图形和它的标注。",
)


@dataclass(frozen=True)
class Sighting:
    diagram: Diagram  # with its marks and shading, in the pixels of `ink`
    words: list[Word]
    rulers: list[Straight]  # dimension lines
    strokes: list[Stroke]
    arcs_in: dict[tuple[int, int, int], int]  # the angles that have arcs drawn in them
    height: float  # of a digit
    ink: FigureInk
    drawn: Mask  # the ink that is not writing
    is_whole: bool  # all of the drawing was made out


def look_at(pixels: Pixels) -> Sighting:
    """Raises InputError if the picture is of something else."""
    ink = find_ink(pixels)
    sighting, pen, is_all_read = _look(ink, [])
    mended = [] if is_all_read else reread(ink, ink.layers[pen], sighting.words, [*sighting.strokes, *sighting.rulers])
    return _look(ink, mended)[0] if mended else sighting


def _look(ink: FigureInk, known: list[Word]) -> tuple[Sighting, int, bool]:
    """Also which layer has the writing, and whether all of it seems to have been read."""
    shape = ink.mask.shape
    unread = ~painted([word.ink.spots for word in known], shape)
    pieces = [blots(layer & unread) for layer in ink.layers]
    if sum(map(len, pieces)) > MAX_BLOTS or ink.mask.sum() > MAX_INK * max(shape) ** 2:
        raise InputError("no_figure", NO_FIGURE)
    round_spots = grown(cv2.morphologyEx(ink.mask.view(np.uint8), cv2.MORPH_OPEN, square(13)), 15).view(bool)
    strokes: list[Stroke] = []
    loose = []
    for place, layer in enumerate(ink.layers):
        small = [blot for blot in pieces[place] if np.ptp(blot.real) < 130 and np.ptp(blot.imag) < LETTER]
        dashed, rest = find_dashed(small, layer & unread, layer & unread | round_spots, place)
        strokes += dashed
        loose.append(rest)
    lettering = LabelFinder(ink, loose, known)
    drawn = ink.mask & ~lettering.mask()
    for place, layer in enumerate(ink.layers):
        strokes += find_strokes(layer & drawn, drawn, place)
    if len(strokes) > MAX_STROKES or not any(stroke.length > 2 * LONG for stroke in strokes):
        raise InputError("no_figure", NO_FIGURE)
    strokes = _without_single_dashes(strokes)
    long = [stroke for stroke in strokes if stroke.length > LONG and not stroke.gap]
    lettering.drop_line_ends(
        [end for one in long for end in one.ends if sum(other.distance(end) < 14 for other in long) == 1]
    )
    dots = _dots(drawn, strokes)
    strokes, rulers, tips, heads = _without_rulers(strokes, lettering.words, drawn)
    dots = [dot for dot in dots if _is_a_point(dot, strokes) and all(abs(dot - head) > 36 for head in heads)]
    kept = figure_strokes(without_extensions(strokes, rulers, dots), dots)
    squares = right_angles(Incidence(assembled(kept, dots, tips)), drawn)
    square_sides = [side for _, sides in squares for side in sides]
    kept = [stroke for stroke in kept if not any(_is_same(stroke, side) for side in square_sides)]
    kept = figure_strokes([stroke for stroke in kept if not _is_pointer(stroke, kept, lettering, tips)], dots)
    diagram = assembled(kept, dots, tips)
    figure = Incidence(diagram)
    squares = right_angles(figure, drawn)

    def spare(explained: list[Stroke]) -> Mask:
        """A black arrow stays whole where it crosses a coloured line."""
        own = [[stroke for stroke in explained if stroke.layer == place] for place in range(len(ink.layers))]
        left: Mask = np.any(
            [layer & ~band(lines, shape, 2) for layer, lines in zip(ink.layers, own, strict=True)], axis=0
        )
        return left & ~lettering.mask() & ~band([*square_sides, *(Straight(dot, dot, 34) for dot in dots)], shape)

    outer = [stroke for stroke in strokes if any(stroke.distance(tip) < 12 for ruler in rulers for tip in ruler.ends)]
    explained = [*kept, *outer, *(replace(ruler, width=14) for ruler in rulers)]
    lettering.take_in(spare(explained))
    words, arrows = with_pointers(lettering.words, spare(explained), lettering.height)
    left = spare(kept) & ~painted(arrows, shape)
    arcs_in = angle_arcs(figure, left)
    width = float(np.median([stroke.width for stroke in kept] or [3]))
    marks = [*(mark for mark, _ in squares), *side_marks(figure, left, drawn, width)]
    points = (
        *diagram.points,
        *(replace(diagram.points[0], x=spot.real, y=spot.imag) for spot in figure.spots[len(diagram.points) :]),
    )
    diagram = replace(diagram, points=points, marks=tuple[FigureMark, ...](marks), shaded=_shaded(figure, ink))
    unknown = spare(explained) & ~painted(arrows, shape)
    is_whole = all(max(np.ptp(blot.real), np.ptp(blot.imag)) < 3 * LONG for blot in blots(unknown))
    words = lettering.doubted(words, unknown & ~band([Straight(tip, tip, 60) for tip in tips], shape))
    drawn = ink.mask & ~lettering.mask()
    sighting = Sighting(diagram, words, rulers, strokes, arcs_in, lettering.height, ink, drawn, is_whole)
    lines = band([stroke for stroke in strokes if stroke.length > 2.5 * LONG or stroke in kept], shape, 6)
    signs = band([*square_sides, *(Straight(tip, tip, 56) for ruler in rulers for tip in ruler.ends)], shape)
    return sighting, lettering.pen, _is_all_read(words, drawn & ink.layers[lettering.pen] & ~lines & ~signs)


def _is_all_read(words: list[Word], scraps: Mask) -> bool:
    """A letter that is left over from a unit shows a label in pieces, and so does any stray ink of a letter's size."""
    is_clear = all(word.is_understood and word.confidence > SURE and word.text not in (*"cmnt1",) for word in words)
    return is_clear and bool(words) and not any(len(blot) > 40 for blot in blots(scraps))


def _is_same(stroke: Stroke, side: Straight) -> bool:
    return stroke.length < side.length + 28 and bool(stroke.distance(side.path()).max() < 9)


def _without_single_dashes(strokes: list[Stroke]) -> list[Stroke]:
    dashed = [stroke for stroke in strokes if stroke.gap]
    return [
        stroke
        for stroke in strokes
        if stroke.gap
        or stroke.length > 1.3 * LONG
        or not any(line.distance(stroke.path()).max() < 5 for line in dashed)
    ]


def _dots(drawn: Mask, strokes: list[Stroke]) -> list[complex]:
    """Round spots, well thicker than a line."""
    width = float(np.median([stroke.width for stroke in strokes if stroke.length > LONG]))
    side = 2 * round(0.9 * width + 2.5) + 1
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
    dots = []
    for blot in blots(cv2.morphologyEx(drawn.view(np.uint8), cv2.MORPH_OPEN, disc).view(bool)):
        middle = complex(blot.mean())
        radius = math.sqrt(len(blot) / math.pi)
        rim = middle + (radius + 3) * np.exp(1j * np.linspace(0, math.tau, 40))
        if (
            abs(blot - middle).max() < 1.1 * radius + 0.6
            and radius > 1.15 * width + 2
            and sampled(drawn, rim).mean() < 0.4
        ):
            dots.append(middle)
    return dots


def _is_a_point(dot: complex, strokes: list[Stroke]) -> bool:
    """Whether it is a centre, or the end of a long line. An arrowhead can look like a dot too."""
    return any(
        abs(stroke.centre - dot) < 15 + 0.12 * stroke.radius
        if isinstance(stroke, Curve)
        else stroke.length > 1.5 * LONG and stroke.distance(dot) < 22
        for stroke in strokes
    )


def _without_rulers(
    strokes: list[Stroke], words: list[Word], drawn: Mask
) -> tuple[list[Stroke], list[Straight], list[complex], list[complex]]:
    """The other strokes, the dimension lines, the ends that have arrowheads, and all the other arrowheads."""
    strokes, interrupted = join_across_words(strokes, words)
    spare = drawn & ~band([stroke for stroke in strokes if stroke.length > LONG], drawn.shape, 1.5)
    rest, rulers, tips, arrows = [], [], [], []
    for stroke in strokes:
        if isinstance(stroke, Straight) and stroke.length > 30:
            heads, bars = heads_and_ticks(stroke, spare)
            others = [other for other in strokes if other is not stroke]
            if found := dimension_lines(stroke, heads, bars, others, words, stroke in interrupted):
                rulers += found
                continue
            arrows += [stroke.start + head.tip * stroke.direction for head in heads]
            tips += [stroke.end for head in heads if head.way > 0 and head.tip > stroke.length - 30]
            tips += [stroke.start for head in heads if head.way < 0 and head.tip < 30]
        rest.append(stroke)
    return rest, rulers, tips, [*tips, *arrows]


def _is_pointer(stroke: Stroke, strokes: list[Stroke], lettering: LabelFinder, tips: list[complex]) -> bool:
    """Whether it starts at a label, away from the figure, and has an arrowhead at its other end or a pen of its own."""
    if not stroke.ends or stroke.gap:
        return False
    is_other_pen = stroke.layer != max(strokes, key=lambda other: other.length).layer
    return any(
        (is_other_pen or head in tips)
        and tail not in tips
        and all(other is stroke or other.distance(tail) > 12 for other in strokes)
        and any(word.ink.distance(tail) < 0.7 * lettering.height and len(word.text) > 1 for word in lettering.words)
        for tail, head in (stroke.ends, stroke.ends[::-1])
    )


def _shaded(figure: Incidence, ink: FigureInk) -> tuple[Position, ...]:
    bare = spots_of(~grown(ink.mask, 7)[::3, ::3]) * 3
    tints = {}
    for face in faces_of(figure):
        inside = bare[shapely.contains_xy(face.shape, bare.real, bare.imag)]
        if len(inside):
            tints[face.inner_spot] = float(np.median(sampled(ink.tint, inside)))
    darkest = max(tints.values(), default=0)
    is_two_tone = bool(tints) and FILL_CONTRAST < min(tints.values()) < 0.5 * darkest
    return tuple(spot for spot, tint in tints.items() if tint > (0.6 * darkest if is_two_tone else FILL_CONTRAST))
